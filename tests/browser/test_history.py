import re
from pathlib import Path

from playwright.sync_api import expect

from tests.exchange.pads import as_csv, table

SAMPLE = Path(__file__).parents[1] / "exchange" / "samples" / "two-matches.csv"


def test_an_old_pad_comes_in_and_shows_on_every_page_of_history(phone):
    phone.resize(320, 640)
    page = phone.page
    page.goto("/import")
    page.locator("[type=file]").set_input_files(SAMPLE)
    phone.press("Read the file")
    expect(page.locator("h1")).to_have_text("Is this right?")
    phone.audit()
    phone.press("Add 2 matches")
    expect(page.locator("h1")).to_have_text("Imported")
    for path, text in (
        ("/history", "José won"),
        ("/leaderboard", "only 2 matches"),
        ("/records", "Lowest match"),
        ("/players/1", "Head to head"),
    ):
        page.goto(path)
        expect(page.locator("main")).to_contain_text(text)
        phone.audit()


def preview(phone, rows):
    phone.page.goto("/import")
    file = {"name": "pad.csv", "mimeType": "text/csv", "buffer": as_csv(rows)}
    phone.page.locator("[type=file]").set_input_files(file)
    phone.press("Read the file")


def test_add_heeds_a_game_changed_in_the_preview(phone):
    page = phone.page
    preview(phone, table())
    phone.tap(page.get_by_text("Change the game"))
    phone.tap("[name=profile][value=carioca]")
    page.select_option("[name=column-4]", "skip")
    phone.press("Read it again")
    expect(page.locator("article")).to_contain_text("Carioca")
    expect(page.locator("article")).not_to_contain_text("José")
    page.wait_for_timeout(500)  # any sooner, the same spot makes a double tap
    phone.press("Add 1 match")
    phone.tap(page.get_by_text("See the history"))
    expect(page.locator(".match-link")).to_contain_text("Carioca")


def test_ten_players_and_fifteen_rounds_print_on_one_page(phone):
    page = phone.page
    points = [[(seat + round) % 10 * 15 for seat in range(10)] for round in range(15)]
    preview(phone, table(points, names=[f"Cousin {letter}" for letter in "ABCDEFGHIJ"]))
    phone.press("Add 1 match")
    phone.tap(page.get_by_text("See the history"))
    page.goto(page.locator("a.match-link").get_attribute("href") + "/print")
    expect(page.locator("tbody tr")).to_have_count(15)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_long_names_print_whole(server, phone):
    names = ["Jonathan", "Christopher", "Bartholomew", "Wilhelmina", "Maximilian", "Konstantinos"]
    page = phone.page
    page.set_viewport_size({"width": 690, "height": 1000})  # A4, inside its margins
    page.emulate_media(media="print")
    for seated in (names[:4], [*names, "Alexandria", "Evangelina"]):
        page.goto(f"/matches/{server.new_match(seated)}/print")
        lines = page.locator("thead bdi").evaluate_all("""(names) => names.map((name) => {
          const text = document.createRange();
          text.selectNodeContents(name);
          return text.getClientRects().length;
        })""")
        assert lines == [1] * len(seated)


def test_a_second_table_is_warned_chooses_its_rounds_and_joins_the_big_screen(
    server, phone, new_phone
):
    server.new_match()
    screen = new_phone(1280, 720).page
    screen.goto("/leaderboard/screen")
    page = phone.page
    page.goto("/matches/new")
    phone.tap("#name")
    phone.type("Di\nEd\nAnn")
    expect(page.get_by_text("Ann is already playing")).to_be_in_viewport()
    phone.tap("#rounds-tile")
    page.wait_for_timeout(500)  # any sooner, the same spot makes a double tap
    phone.tap("[data-rounds-of]:enabled [value='1']")
    page.reload()
    expect(page.locator("#rounds-tile")).to_contain_text("6 of 7")
    phone.press("Start")
    expect(page.locator('[data-round-card="2"]')).to_be_visible()
    expect(screen.locator(".board bdi")).to_have_text(["Ann", "Bob", "Cy", "Di", "Ed"])


def test_the_result_is_copied_on_plain_http(server, phone):
    match = server.new_match()
    server.score(match, 1, Ann=0, Bob=35, Cy=8)
    page = phone.page
    page.goto(f"/matches/{match}/more")
    phone.tap(page.get_by_text("The result, for a chat"))
    phone.press("Copy")
    phone.audit()
    phone.tap(page.get_by_text("Date, title and note"))
    page.locator("textarea[name=note]").press("ControlOrMeta+v")
    assert "2nd Cy: 8\n3rd Bob: 35" in page.locator("textarea[name=note]").input_value()
