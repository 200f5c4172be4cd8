"""The table screen, and the mistakes that people make on it."""

import pytest
from playwright.sync_api import expect

from tests.support.budgets import expect_round, expect_totals, open_table

EIGHT = [
    "Grandma Wilhelmina-Josephine",
    "Uncle Bartholomew the Third",
    "Maximiliana",
    "Christopher James",
    "عبد الرحمن",
    "<b>Zoë</b>",
    "W" * 40,
    "李小龙",
]
BOTTOM_OF = "part => document.querySelector(part).getBoundingClientRect().bottom"
TOP_OF = """parts =>
  Math.min(...[...document.querySelectorAll(parts)].map(one => one.getBoundingClientRect().top))"""


@pytest.fixture
def match(phone, server):
    match = server.new_match()
    open_table(phone, match)
    return match


def double_tap(phone, selector):
    box = phone.page.locator(selector).bounding_box()
    phone.page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_hand_by_sum_and_by_cards_and_the_cards_behind_a_score(phone, match):
    phone.tap("#player-s1")
    phone.keypad("10+10+15 ")
    phone.press("Tap cards")
    for rank in ("K", "JK", "9", "7"):
        phone.tap(f'[data-rank="{rank}"]')
    phone.tap("#ranks [data-erase]")
    phone.audit()
    phone.press("Save")
    expect_totals(phone, 0, 35, 34)
    phone.tap("#cell-1-s3")
    expect(phone.page.locator("#hands .card")).to_have_count(3)
    phone.tap('[data-rank="7"]')
    phone.press("Save")
    expect_totals(phone, 0, 35, 41)


def test_a_blank_hand_is_left_blank(phone, server, match):
    phone.tap("#player-s1")
    phone.keypad(" 8 ")
    expect(phone.page.locator("#prompt")).to_have_text("Still counting: Bob")
    phone.wait_for_delivery()
    assert server.api(f"/matches/{match}")["rounds"][0]["points"] == {
        "Ann": 0,
        "Bob": None,
        "Cy": 8,
    }
    phone.tap("#player-s2")
    phone.keypad("35 ")
    expect_round(phone, 2)


def test_nobody_went_out(phone, match):
    phone.press("Nobody went out")
    phone.keypad("4 35 8 ")
    expect_totals(phone, 4, 35, 8)
    expect(phone.page.locator("#spoken")).to_have_text(
        "Round 1: nobody went out, Ann 4, Bob 35, Cy 8. Now round 2: 1 set + 1 run"
    )


def test_the_wrong_player_out_is_put_right_from_the_sheet(phone, server, match):
    server.score(match, 1, Ann=0, Bob=35, Cy=8)
    expect_round(phone, 2)
    phone.tap("#cell-1-s1")
    phone.tap("#went-out [value=s2]")
    phone.keypad("35 ")
    expect_totals(phone, 35, 0, 8)


def test_a_refused_score_stays_in_the_panel_until_fixed_or_overruled(phone, server):
    open_table(phone, server.new_match(profile="progressive"))
    phone.tap("#player-s1")
    phone.keypad("37 10 ")
    expect(phone.page.locator("#detail-s2")).to_contain_text("No cards add up to Bob's 37")
    expect(phone.page.locator("#hand-s2")).to_have_value("37")
    phone.audit()
    phone.press("Record anyway")
    expect_totals(phone, 0, 37, 10)
    expect(phone.page.locator('[data-round="1"] th')).to_contain_text("overruled")


def test_a_buy_recorded_over_the_limit_costs_what_the_refusal_said(phone, server):
    match = server.new_match(profile="kalooki")
    for _ in range(3):
        server.record(match, "buy", round=1, player="Bob")
    open_table(phone, match)
    phone.tap("#buy-s2")
    expect(phone.page.locator("#notices")).to_contain_text("Buying anyway costs 50 points")
    phone.press("Record anyway")
    expect_totals(phone, 0, 50, 0)
    phone.tap("[data-undo]")
    expect_totals(phone, 0, 0, 0)


def test_a_refusal_says_when_it_is_about_another_match(phone, server, match):
    other = server.new_match(options={"buys": 1})
    server.record(other, "buy", round=1, player="Bob")
    open_table(phone, other)
    phone.tap("#buy-s2")
    notices = phone.page.locator("#notices")
    expect(notices).to_contain_text("Not recorded: Round 1: Bob bought a card")
    expect(notices.get_by_role("link")).to_have_count(0)
    open_table(phone, match)
    expect(notices.get_by_role("link")).to_have_attribute("href", f"/matches/{other}")
    phone.audit()


def test_a_penalty_is_for_the_round_in_play_and_doubling_for_the_last(phone, server):
    match = server.new_match(profile="kalooki")
    server.score(match, 1, Ann=35, Bob=0, Cy=8)
    open_table(phone, match)
    phone.press("Bonus or penalty")
    round = phone.page.locator("#adjust-round [aria-pressed=true]")
    for chosen, number in (("doubling", "1"), ("wrong_opening", "2"), ("doubling", "1")):
        phone.tap(f"#adjust-rule [value={chosen}]")
        expect(round).to_have_text(number)
    phone.press("3")
    phone.tap("#adjust-rule [value=extra_buy]")
    expect(round).to_have_text("3")


def test_a_double_tap_counts_one_buy_and_one_undo(phone, server, match):
    double_tap(phone, "#buy-s2")
    expect(phone.page.locator("#buy-s2")).to_contain_text("1 so far")
    phone.tap("#buy-s3")
    expect(phone.page.locator("#spoken")).to_contain_text("Round 1: Cy bought")  # once redrawn
    phone.page.evaluate("document.querySelector('#undo').scrollIntoView()")
    double_tap(phone, "#undo")
    expect(phone.page.locator("#undo-what")).to_contain_text("Round 1: Bob bought")
    phone.wait_for_delivery()
    assert server.api(f"/matches/{match}")["version"] == 3


@pytest.mark.parametrize("page", ["log", "more"])
def test_a_double_tap_does_not_land_on_the_next_page(new_phone, server, page):
    """The clock stands still, so the second tap is in time however slowly the page loads."""
    phone, match = new_phone(), server.new_match()
    server.score(match, 1, Ann=0, Bob=35, Cy=8)
    phone.context.add_init_script("Date.now = () => 1e12")
    phone.page.goto(f"/matches/{match}/{page}")
    box = phone.page.locator("#undo-1" if page == "log" else "nav a >> nth=0").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with phone.page.expect_navigation():
        phone.page.touchscreen.tap(*spot)
    phone.page.evaluate("addEventListener('click', () => { document.title = 'Tapped'; })")
    phone.page.touchscreen.tap(*spot)
    assert phone.page.title() != "Tapped"
    assert server.api(f"/matches/{match}")["version"] == (2 if page == "log" else 1)
    phone.tap("h1")
    expect(phone.page).to_have_title("Tapped")


def test_a_double_tap_on_a_name_types_nothing(phone, match):
    double_tap(phone, "#player-s3")
    expect(phone.page.locator("#went-out [aria-pressed=true]")).to_have_text("Cy")
    expect(phone.page.locator("#hand-s1")).to_be_focused()
    expect(phone.page.locator("#hand-s1")).to_have_value("")


def test_back_closes_the_panel_and_keeps_what_was_typed(phone, match):
    phone.tap("#player-s1")
    phone.keypad("35 1")
    phone.page.go_back()
    expect(phone.page.locator("#player-s2")).to_contain_text("typed, not saved")
    phone.page.locator("#player-s1").press("Enter")
    phone.keypad("0 ")
    expect_totals(phone, 0, 35, 10)


def test_a_draft_put_aside_gives_way_to_what_is_recorded(phone, server, match):
    phone.tap("#player-s1")
    phone.keypad("5 15")
    phone.press("Close")
    server.score(match, 1, Bob=50)
    expect_totals(phone, 0, 50, 0)
    phone.tap("#player-s1")
    expect(phone.page.locator("#hand-s2")).to_have_value("50")
    phone.press("Save")
    expect_totals(phone, 0, 50, 15)


def test_typing_over_the_zero_changes_that_player_and_asks_who_went_out(phone, server, match):
    server.score(match, 1, Ann=0, Bob=35, Cy=8)
    expect_round(phone, 2)
    phone.tap("#cell-1-s1")
    phone.keypad("25 ")
    expect(phone.page.locator("#detail-s1")).to_contain_text("Say who went out")
    phone.tap("#went-out [value=s3]")
    phone.page.locator("#next").press("Enter")
    expect_totals(phone, 25, 35, 0)


def test_a_round_skipped_on_another_phone_closes_its_panel(phone, server, match):
    phone.tap("#player-s1")
    phone.keypad("5")
    server.record(match, "skip")
    expect(phone.page.locator("#toast")).to_have_text("Round 1 is no longer being played.")
    expect_round(phone, 2)


def test_a_bonus_for_going_out_is_offered_to_whoever_just_did(phone, server):
    match = server.new_match(profile="kalooki")
    server.score(match, 1, Ann=35, Bob=0, Cy=8)
    open_table(phone, match)
    phone.press("Bonus or penalty")
    phone.press("Record")
    expect_totals(phone, 70, 0, 16)


def test_an_abandoned_correction_is_never_saved_later(phone, server, match):
    server.score(match, 1, Ann=0, Bob=35, Cy=8)
    expect_round(phone, 2)
    phone.tap("#cell-1-s2")
    phone.keypad("99")
    phone.press("Close")
    phone.tap("#cell-1-s3")
    phone.keypad("9 ")
    expect_totals(phone, 0, 35, 9)


def test_a_penalty_shows_in_its_cell_and_can_be_removed_there(phone, server, match):
    server.score(match, 1, Ann=0, Bob=35, Cy=8)
    expect_round(phone, 2)
    phone.press("Bonus or penalty")
    panel = phone.page.locator("#adjust-panel")
    for field, choice in {"player": "s2", "round": "1", "rule": "-"}.items():
        phone.tap(f'#adjust-{field} [value="{choice}"]')
    panel.get_by_label("Points").fill("50")
    panel.get_by_label("What for").fill("Made the tea")
    phone.audit()
    phone.press("Record")
    expect_totals(phone, 0, "−15", 8)
    phone.tap("#cell-1-s2")
    expect(phone.page.locator("#detail-s2")).to_contain_text("Made the tea: −50")
    phone.press("Remove")
    expect_totals(phone, 0, 35, 8)


def type_a_penalty(phone):
    phone.press("Bonus or penalty")
    phone.tap('#adjust-rule [value="+"]')
    phone.page.get_by_label("Points").fill("50")
    phone.page.get_by_label("What for").fill("Peeked")


def test_a_penalty_goes_to_nobody_until_a_player_is_tapped(phone, match):
    type_a_penalty(phone)
    phone.press("Record")
    expect(phone.page.locator("#adjust-panel [role=alert]")).to_have_text("Tap who it is for.")
    phone.tap("#adjust-player [value=s3]")
    phone.press("Record")
    expect_totals(phone, 0, 0, 50)


def test_a_half_typed_penalty_survives_closing_and_a_reload_and_counts_once(phone, match):
    type_a_penalty(phone)
    phone.press("Close")
    phone.press("Bonus or penalty")
    phone.tap("#adjust-player [value=s2]")
    phone.page.reload()
    expect(phone.page.get_by_label("What for")).to_have_value("Peeked")
    phone.press("Record")
    expect_totals(phone, 0, 50, 0)
    phone.page.reload()
    phone.press("Bonus or penalty")
    expect(phone.page.get_by_label("Points")).to_have_value("")


def test_a_round_by_keyboard_alone(new_phone, server):
    laptop = new_phone(1280, 800, has_touch=False)
    open_table(laptop, server.new_match())
    laptop.page.locator("#player-s2").focus()
    laptop.type("\n3.5\n")
    expect(laptop.page.locator("#detail-s1")).to_contain_text("“3.5” is not a score")
    laptop.type("20 + 15\n8\n")
    expect_totals(laptop, 35, 0, 8)
    expect(laptop.page.locator("#player-s2")).to_be_focused()


def test_a_latecomer_and_a_new_dealer_from_the_more_page(phone, server, match):
    server.score(match, 1, Ann=0, Bob=35, Cy=8)
    phone.follow("More")
    phone.tap("text=Someone joins")
    phone.page.get_by_label("Name").fill("Di")
    phone.audit()
    phone.press("Join the match")
    expect_totals(phone, 0, 35, 8, 35)
    phone.follow("More")
    phone.tap("text=Change the seats")
    phone.press("Move Di up")
    phone.tap(phone.page.get_by_label("Di deals"))
    phone.press("Save the seats")
    expect(phone.page.locator('[data-round-card="2"] dd')).to_have_text(["10 cards", "Di", "Cy"])


def eight_at_round_7(server):
    match = server.new_match(EIGHT)
    for round in range(1, 7):
        server.score(match, round, **{name: 45 * seat for seat, name in enumerate(EIGHT)})
    return match


def test_eight_players_fit_above_the_fold(phone, server):
    open_table(phone, eight_at_round_7(server))
    expect(phone.page.locator('[data-round-card="7"] .wilds')).to_have_text("Wild Jokers")
    phone.tap("#buy-s1")
    expect(phone.page.locator("#spoken")).to_contain_text("bought")  # once redrawn
    assert phone.page.evaluate(BOTTOM_OF, "#adjust") <= phone.page.evaluate(TOP_OF, ".tabs, #toast")


@pytest.mark.parametrize("count", [5, 6, 8])
def test_every_total_is_in_view_on_a_short_screen(phone, server, count):
    match = server.new_match(EIGHT[:count], "shanghai", overrule=True)
    for round in range(1, 10):
        server.score(match, round, **{name: 55 * seat for seat, name in enumerate(EIGHT[:count])})
    open_table(phone, match)
    for width, height in ((320, 568), (375, 667), (844, 390)):
        phone.resize(width, height)
        fold = height if width > height else phone.page.evaluate(TOP_OF, ".tabs")
        assert phone.page.evaluate(BOTTOM_OF, ".players ul") <= fold, (width, height)
        phone.check_layout()


def test_the_panels_suit_a_phone_on_its_side(phone, server):
    phone.resize(844, 390)
    match = eight_at_round_7(server)
    open_table(phone, match)
    phone.press("Bonus or penalty")
    record = phone.page.evaluate(TOP_OF, "#adjust-panel .primary")
    assert phone.page.evaluate(BOTTOM_OF, "#adjust-round") <= record
    phone.press("Close")
    server.record(match, "end")
    phone.press("Picture")
    expect(phone.page.get_by_role("link", name="Save the picture")).to_be_in_viewport(ratio=1)
    assert phone.page.locator("canvas").bounding_box()["height"] > 600


def test_the_big_screen_names_the_dealer_in_full(phone, server):
    phone.resize(1024, 768)
    phone.page.goto(f"/matches/{server.new_match(['Uncle Maximilian', *EIGHT[1:]])}/screen")
    name = phone.page.locator(".now bdi", has_text="Uncle Maximilian")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


# Slides the sheet a little at a time. Gives the most columns seen at once, or 0 if any is cut.
WHOLE_COLUMNS = """() => {
  const frame = document.querySelector("#sheet");
  let most = 0;
  for (let left = 0; left < frame.scrollWidth; left += 23) {
    frame.scrollTo(left, 0);
    const [heading, ...cells] = [...frame.querySelectorAll("tfoot tr > *")].map((cell) =>
      cell.getBoundingClientRect());
    const [from, to] = [heading.right, frame.getBoundingClientRect().right - 1];
    const seen = cells.filter((cell) => cell.right > from + 2 && cell.left < to - 2);
    if (seen.some((cell) => cell.left < from - 2 || cell.right > to + 2)) return 0;
    most = Math.max(most, seen.length);
  }
  return most;
}"""
LEAST_ROOM_BESIDE_A_TOTAL = """() => Math.min(...[...document.querySelectorAll("tfoot span")].map(
  (total) => total.parentNode.getBoundingClientRect().right - total.getBoundingClientRect().right
))"""


def test_six_players_fit_the_sheet_and_more_slide_by_whole_columns(phone, server):
    match = server.new_match(EIGHT[:6], "progressive", overrule=True)
    for round in range(1, 9):
        server.score(match, round, **{name: 55 * seat for seat, name in enumerate(EIGHT[:6])})
    open_table(phone, match)
    assert phone.page.evaluate(WHOLE_COLUMNS) == 6
    assert phone.page.evaluate(LEAST_ROOM_BESIDE_A_TOTAL) >= 3.9
    phone.resize(320, 568)
    open_table(phone, eight_at_round_7(server))
    assert phone.page.evaluate(WHOLE_COLUMNS) >= 4
    assert phone.page.evaluate(LEAST_ROOM_BESIDE_A_TOTAL) >= 3.9


def test_nothing_to_tap_lies_under_a_notch(new_phone, server):
    phone, match = new_phone(780, 360), server.new_match()
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 47, "right": 47}})
    open_table(phone, match)
    phone.tap("#buy-s1")
    phone.tap("#player-s2")
    boxes = phone.page.locator(":is(a, button):visible").evaluate_all(
        "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
    )
    assert all(box["left"] >= 47 and box["right"] <= 780 - 47 for box in boxes)


def test_a_tie_names_both_winners_and_its_picture_can_be_saved(phone, server):
    match = server.new_match()
    for round in range(1, 8):
        hands = {"Ann": {"points": 5}, "Bob": {"points": 5}, "Cy": {"points": 20}}
        server.record(match, "scores", round=round, hands=hands, nobody_out=True)
    open_table(phone, match)
    phone.press("Picture")
    expect(phone.page.get_by_role("img", name="Ann and Bob shared the win")).to_be_visible()
    phone.audit()
    with phone.page.expect_download() as saved:
        phone.press("Save the picture", "link")
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


def test_long_names_never_break_the_layout(new_phone, server):
    phone = new_phone(color_scheme="dark")

    def check():
        for text, width, height in ((1, 320, 568), (2, 390, 700), (2, 320, 700)):
            phone.enlarge_text(text)
            phone.resize(width, height, "dark")
            phone.check_layout()
        phone.audit()  # where there is least room

    match = eight_at_round_7(server)
    table = f"/matches/{match}"
    for url in ("/", "/matches/new", f"{table}/more", f"/referee?match={match}", table):
        phone.page.goto(url)
        check()
    phone.tap("#player-s1")
    check()
    phone.keypad("5 " * 7)
    expect(phone.page.locator(".places .total").last).to_have_text("1895")
    check()


def test_the_pack_counts_each_player_once(phone):
    phone.page.goto("/matches/new")
    phone.tap("#name")
    with phone.page.expect_response(
        lambda response: "/pack?" in response.url and "=D&" in response.url
    ) as answer:
        phone.type("A\nB\nC\nD\n")
    assert answer.value.json() == {"pack": "2 decks, 4 jokers"}


def test_a_refused_round_can_be_put_aside_and_resumed_from_any_typed_hand(phone, server):
    open_table(phone, server.new_match(profile="progressive"))
    phone.tap("#player-s1")
    phone.keypad("37 10 ")
    expect(phone.page.locator("#detail-s2")).to_contain_text("No cards add up")
    phone.press("Close")
    expect(phone.page.locator("#player-s1")).to_contain_text("went out, not saved")
    phone.tap("#player-s2")
    phone.keypad("35 ")
    phone.page.keyboard.press("Enter")
    expect_totals(phone, 0, 35, 10)


def test_erasing_a_recorded_score_does_not_pass_for_a_change(phone, server, match):
    server.score(match, 1, Ann=0, Bob=35, Cy=8)
    expect_round(phone, 2)
    phone.tap("#cell-1-s3")
    phone.tap("#digits [data-erase]")
    phone.press("Save")
    expect(phone.page.locator("#detail-s3")).to_contain_text("can't be left blank")


def test_a_match_ended_early_carries_on_from_its_result(phone, server, match):
    server.record(match, "end")
    phone.press("Carry on playing")
    expect_round(phone, 1)
    phone.wait_for_delivery()
    assert server.api(f"/matches/{match}")["status"] == "playing"
