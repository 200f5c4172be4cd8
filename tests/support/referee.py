"""The Referee screen, as a player uses it."""

from playwright.sync_api import expect

_PILES = """() => Object.fromEntries([...document.querySelectorAll("[data-pile]")].map((pile) => [
  pile.dataset.pile,
  [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card)]))"""


class Referee:
    def __init__(self, phone):
        self.phone, self.page = phone, phone.page

    def open(self, question, match=None, profile="liverpool", round=1):
        self.page.goto(
            f"/referee?match={match}" if match else f"/referee?profile={profile}&round={round}"
        )
        self.ask(question)

    def ask(self, question):
        """Go to a question by way of the list."""
        if self.page.locator("#leave").is_visible():
            self.phone.tap("#leave")
        self.page.locator(f"#questions [data-question={question}]").press("Enter")
        expect(self.page.locator("#question")).to_have_attribute("data-asks", question)

    def choose(self, name):
        self.phone.tap(self.page.locator("#whose button", has_text=name))

    def tap_cards(self, cards, pile=None):
        """Each card's suit is tapped before it, unless the pad has that suit already."""
        if pile:
            self.phone.tap(f'[data-pile="{pile}"] .title')
        for place, card in enumerate(cards.split()):
            rank = card.rstrip("CDHS")
            suit = self.page.locator(f"#pad [data-suit={card[-1]}][aria-pressed=false]")
            if rank != card and suit.count():
                self.phone.tap(suit, again=place > 0)
            self.phone.tap(f'[data-rank="{rank}"]', again=place > 0)

    def type_cards(self, cards, pile=None):
        if pile:
            self.phone.tap(f'[data-pile="{pile}"] .title')
        before = self.page.locator(".tray [data-card]").count()
        self.page.keyboard.type(f"{cards}\n")
        expect(self.page.locator(".tray [data-card]")).to_have_count(before + len(cards.split()))
        self.page.locator("#show-keys").dispatch_event("click")

    def piles(self):
        """The cards on the screen, by pile."""
        return self.page.evaluate(_PILES)

    def holds(self, pile, cards):
        shown = self.page.locator(f'[data-pile="{pile}"] [data-card]')
        expect(shown).to_have_count(len(cards.split()))
        assert self.piles()[pile] == cards.split()

    def says(self, headline, *phrases):
        expect(self.page.locator(".headline")).to_have_text(headline)
        for phrase in phrases:
            expect(self.page.locator(".answer")).to_contain_text(phrase)
