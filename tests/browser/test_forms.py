"""The editor's unsaved work, suggested names, and the look of the pages that are forms."""

from playwright.sync_api import expect

LONG_NAMES = [
    f"{name} Featherstone" for name in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Guy", "Hal")
]


def test_the_editor_keeps_unsaved_work_until_it_is_saved_or_discarded(phone, server):
    page, url = phone.page, "/rules/ours/edit"
    server.api("/profiles", {"name": "Ours", "based_on": "may-i", "wild_cards": ["2"]})
    page.goto(url)
    page.get_by_label("Name", exact=True).fill("Gran's")
    phone.tap("#rounds [data-contract] >> nth=1")  # the first tap after typing
    phone.press("Earlier")
    phone.press("Other runs")
    phone.press("two", "checkbox")
    phone.press("The ace is low only.", "radio")
    answers = "String(new URLSearchParams(new FormData(document.forms.editor)))"
    typed = page.evaluate(answers)
    page.goto("/rules")
    page.goto(url)
    expect(page.locator("#restored")).to_contain_text("not saved yet")
    assert page.evaluate(answers) == typed

    with page.expect_navigation():
        phone.press("Discard them")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Ours")
    expect(page.locator("#restored")).to_be_hidden()
    page.get_by_label("Name", exact=True).fill("Gran's")
    page.reload()
    phone.press("Save")
    page.wait_for_url("**/rules/ours")
    expect(page.locator("h1")).to_have_text("Gran's")
    assert page.evaluate("Object.keys(localStorage).join()").count("draft") == 0


def test_names_are_suggested_as_they_are_typed(phone, server):
    server.new_match(["Zoë", "Aunt Zelda", "Liz"])
    server.new_match(LONG_NAMES)
    server.new_match(list("IJKLM"))
    phone.page.goto("/matches/new")
    offered = phone.page.locator("[data-regular]:visible")
    expect(offered).to_have_count(12)
    phone.tap("#name")
    phone.type("z")
    expect(offered).to_have_text(["Aunt Zelda", "Zoë"])
    phone.type("oe")
    phone.tap(offered)
    expect(phone.page.locator(".seats bdi")).to_have_text(["Zoë"])
    expect(phone.page.locator("#name")).to_have_value("")
    phone.press("Show all 16")
    expect(offered).to_have_count(16)


def test_every_drawer_fits_a_small_screen_with_large_text(new_phone, server):
    phone, match = new_phone(320, 640, color_scheme="dark"), server.new_match(LONG_NAMES)
    server.record(match, "sit_out", player="s2")
    phone.enlarge_text()
    for url in ("/matches/new", f"/matches/{match}/more", "/history", "/rules/new?from=carioca"):
        phone.page.goto(url)
        phone.page.locator(".drawer").evaluate_all("all => all.forEach(one => one.hidden = false)")
        expect(phone.page.locator("select, details")).to_have_count(0)
        phone.check_layout() if "rules" in url else phone.audit()


def test_a_new_match_outlasts_a_reload_and_the_next_starts_empty(phone, server):
    page = phone.page
    page.goto("/matches/new")
    phone.press("Liverpool Rummy Change game")
    phone.press("Kalooki", "radio")
    expect(page.locator(".games")).to_be_hidden()
    page.focus("#name")
    phone.type("Ann\nBob\nCy\nD")
    phone.press("Move Cy up")
    phone.press("Bob deals", "radio")
    page.reload()
    expect(page.locator(".seats bdi")).to_have_text(["Ann", "Cy", "Bob"])
    expect(page.get_by_label("Bob deals")).to_be_checked()
    expect(page.locator("#name")).to_have_value("D")
    expect(page.locator("#game-name")).to_have_text("Kalooki")
    page.goto("/")
    phone.follow("New match")
    expect(page.locator("#pack")).to_contain_text("You will")
    expect(page.locator(".seats li")).to_have_count(0)


def test_a_new_match_shows_its_name_field_seats_and_start(phone, server):
    server.new_match(["Ann", "Bob", "Carol", "Dave", "Grandma Josephine"])
    server.new_match(["Eve", "Christina", "Christopher", "Di", "Uncle Maximilian"])
    phone.page.goto("/matches/new")
    parts = phone.page.locator("#name, .seats li, .thumb-bar button")
    covered = """all => all.filter((one) => {
      const { x, width, bottom } = one.getBoundingClientRect();
      return !one.contains(document.elementFromPoint(x + width / 2, bottom - 2));
    }).map((one) => one.outerHTML)"""
    for size in ((320, 568), (844, 390), (568, 320), (390, 844)):
        phone.resize(*size)
        assert parts.evaluate_all(covered) == [], size
    for name in ("Ann", "Bob", "Carol", "Dave"):
        phone.press(name)
    assert parts.evaluate_all(covered) == []
    assert phone.page.evaluate("scrollY") == 0


def test_the_totals_of_a_listed_match_stand_in_columns(phone, server):
    server.new_match(["Al", *LONG_NAMES[:2], "Bo", "Christina", "Di"])
    for url in ("/", "/history"):
        phone.page.goto(url)
        edges = "all => all.map((one) => Math.round(one.getBoundingClientRect().right))"
        assert len(set(phone.page.locator(".totals b").evaluate_all(edges))) == 2
