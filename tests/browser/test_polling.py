"""How long a page waits between polls."""

# Timers are noted and not started, so the page polls only when `FIRE` runs the last of them.
NOTE_TIMERS = "window.timers = []; setTimeout = (action, wait) => timers.push({ action, wait })"
FIRE = "async () => { await timers.at(-1).action(); return timers.at(-1).wait; }"


def test_a_page_waits_as_long_as_it_is_told_and_otherwise_a_second(new_phone, server):
    page = new_phone().page
    page.add_init_script(NOTE_TIMERS)
    page.goto(f"/matches/{server.new_match()}/screen")
    page.wait_for_function("() => timers.length")
    for answer, wait in (
        (lambda route: route.fulfill(json={"revision": 1, "wait": 321}), 321),
        (lambda route: route.abort(), 1000),
        (lambda route: route.fulfill(json={"revision": 1}), 1000),
    ):
        page.route("**/live?*", answer)
        assert page.evaluate(FIRE) == wait
