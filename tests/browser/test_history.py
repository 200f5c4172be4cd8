from pathlib import Path

from playwright.sync_api import expect

SAMPLE = Path(__file__).parents[1] / "sheets" / "samples" / "two-matches.csv"


def test_an_old_pad_comes_in_and_shows_on_every_page_of_history(new_phone):
    phone = new_phone(320, 640)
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
