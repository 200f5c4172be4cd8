"""Checking what is put on the table, and the rulings saved beside it."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated

from referee.errors import RefereeError, quoted
from referee.hints import Between
from referee.rules.checks.layoff import judge_layoff
from referee.rules.checks.opening import judge_opening
from referee.rules.checks.suits import check_meld_suits, check_played_suit
from referee.rules.checks.swap import judge_swap, outcomes
from referee.rules.checks.tabled import read_tabled
from referee.rules.model.card_text import CardText, check_hand_size, read_card, read_cards
from referee.rules.model.cards import MOST_CARDS, Card
from referee.rules.model.question import Question
from referee.rules.model.verdict import Opened, Verdict, copy_faults
from referee.scoring.checks.draft import Draft
from referee.scoring.checks.requests import FromNow, Piles, Player
from referee.scoring.events import Key, Layoff, Note, Open, Overrule, Ruling, Sentences, Swap
from referee.scoring.round_sheet import RoundSheet


def check_open(
    draft: Draft, *, player: Player, round: FromNow = None, melds: Piles | None = None
) -> Open:
    """Without melds this only marks that the player has opened."""
    played = draft.played_round(round)
    seat = draft.seat_in(played, player)
    if any(tabled.seat == seat for tabled in played.table) or (seat in played.opened and not melds):
        raise RefereeError("already_opened", f"{draft.sheet.name(seat)} is already down.")
    _object_if_barred(draft, played, seat)
    check_hand_size(*melds or ())
    rules = played.rules_for(seat)
    if piles := [read_cards(text, suits_needed=False) for text in melds or ()]:
        for pile in piles:
            check_meld_suits(rules, pile)
        _object(draft, played, judge_opening(rules, piles), chain(*piles))
        draft.settle_objections()
    # The opening's reading is kept, so a wild whose meaning is open must be declared first.
    return Open(played.number, seat, tuple(read_tabled(rules, pile) for pile in piles))


def check_ruling(
    draft: Draft,
    *,
    question: Question,
    legal: bool,
    headline: Annotated[str, Between(1, 300)],
    round: FromNow = None,
    player: Player | None = None,
    reasons: Sentences = (),
    cards: Piles | None = None,
) -> Ruling:
    piles = tuple(read_cards(text, suits_needed=False) for text in cards or ())
    seat = draft.sheet.seat_of(player) if player else None
    return Ruling(draft.round(round).number, seat, question, legal, headline, tuple(reasons), piles)


def check_overrule(draft: Draft, *, target: Key, note: Note = "") -> Overrule:
    if not any(entry.key == target for entry in draft.sheet.match.of_kind(Ruling)):
        raise RefereeError("unknown_entry", f"This match has no saved ruling {quoted(target)}.")
    if any(entry.event.target == target for entry in draft.sheet.match.of_kind(Overrule)):
        raise RefereeError("already_overruled", "The table has already overruled that.")
    return Overrule(target, " ".join(note.split()))


def check_play(
    draft: Draft,
    *,
    meld: Key,
    card: CardText,
    round: FromNow = None,
    player: Player | None = None,
    result: CardText = "",
    opened: Opened | None = None,
) -> Layoff | Swap:
    """`result` picks among several outcomes. `opened` is for a player not marked as down."""
    played, laid, swap = (
        draft.played_round(round),
        read_card(card, suits_needed=False),
        draft.sender.type == "swap",
    )
    tabled = next((tabled for tabled in played.table if tabled.id == meld), None)
    if tabled is None:
        raise RefereeError("unknown_meld", f"{played.title} has no meld {quoted(meld)}.")
    seat = draft.seat_in(played, player) if player else None
    before, rules = tabled.meld, played.rules_for(seat or tabled.seat)
    check_played_suit(rules, laid, [before])
    opened = opened or ("earlier" if not seat or seat in played.opened else "no")
    verdict = (judge_swap if swap else judge_layoff)(rules, before, laid, opened)
    if not (options := outcomes(rules, before, laid, swap=swap)):
        raise RefereeError("does_not_fit", " ".join(fault.message for fault in verdict.reasons))
    if len(before.cards) >= MOST_CARDS:
        raise RefereeError("too_large", f"A meld has {MOST_CARDS} cards at most.")
    _object_if_barred(draft, played, seat)
    _object(draft, played, verdict, [laid])
    wanted = read_cards(result, suits_needed=False)
    after = [one for one in verdict.melds or options if wanted in ((), one.cards)]
    if not after:
        raise RefereeError("does_not_fit", "That play can't leave the meld like that.")
    if after[1:]:
        message = f"This can make {' or '.join(map(str, after))}. Say which, as the result."
        raise RefereeError("ambiguous_meld", message)
    return (Swap if swap else Layoff)(
        played.number, seat, meld, options[after[0]], before, after[0]
    )


def _object(draft: Draft, round: RoundSheet, verdict: Verdict, added: Iterable[Card]) -> None:
    """Object to the verdict's faults. Copies of a card are counted over the whole table."""
    new = [card.bare for card in added]
    lying = [card for tabled in round.table for card in tabled.meld.cards if card.bare in new]
    draft.objections += (fault for fault in verdict.reasons if fault.code != "too_many_copies")
    draft.objections += copy_faults(round.rules, new + lying)


def _object_if_barred(draft: Draft, round: RoundSheet, seat: str | None) -> None:
    if why := draft.sheet.why_barred(round, seat):
        draft.object("barred", why)
