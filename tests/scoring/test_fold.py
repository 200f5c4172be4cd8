import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rules import RefereeError, builtin_profile
from referee.scoring.checks import CHECKS, read_request
from referee.scoring.checks.draft import Draft
from referee.scoring.codec import KINDS, decode
from referee.scoring.events import Adjust, Undo
from referee.scoring.fold import fold
from referee.scoring.hands import Hands
from referee.scoring.match import Match
from referee.wording.log import change_log, log_line
from tests.support.samples import sample

NAMES = {"s1": "Ann", "s2": "Bob", "s3": "Cy", "s4": "Di"}
SEATS, ROUNDS = st.sampled_from(list(NAMES)), st.integers(1, 3)


def entry(type, **fields):
    return st.fixed_dictionaries({"type": st.just(type), **fields})


POINTS = st.fixed_dictionaries({"points": st.integers(1, 99)})
SCORING = st.one_of(
    entry("scores", round=ROUNDS, hands=st.dictionaries(SEATS, POINTS, min_size=1)),
    entry("adjust", round=ROUNDS, player=SEATS, points=st.integers(-50, 50), note=st.just("why")),
    entry("buy", round=ROUNDS, player=SEATS),
    entry("undo", target=st.integers(0, 20).map(str)),
)
ANYTHING = st.one_of(
    SCORING,
    entry("scores", round=ROUNDS, out=SEATS),
    entry("scores", round=ROUNDS, nobody_out=st.just(True)),
    entry("adjust", round=ROUNDS, player=SEATS, rule=st.just("doubling")),
    *(entry(type, player=SEATS) for type in ("join", "leave", "sit_out", "open")),
    entry("seats", order=st.permutations(list(NAMES)), dealer=SEATS),
    entry("rule", setting=st.just("direction"), value=st.just("right")),
    entry("game", profile=st.just("carioca")),
    *(entry(type) for type in ("skip", "end", "undo")),
)


def played(requests, seats):
    match = Match("m", builtin_profile("kalooki"), seats, "s1", NAMES)
    for request in requests:
        request = {**request, "key": str(match.version), "overrule": True}
        with suppress(RefereeError):
            sender, check = read_request(request)
            draft = Draft(fold(match), sender, datetime(2026, 1, 1))
            new = draft.entry(check(draft))
            match = replace(match, entries=(*match.entries, new))
    return match


@settings(max_examples=sample(75))
@given(st.lists(SCORING, min_size=5, max_size=25))
def test_the_sheet_is_the_sum_of_the_entries_standing(requests):
    match = played(requests, tuple(NAMES))

    def stands(entry):
        undos = (e for e in match.entries if e.event == Undo(entry.key))
        return not any(map(stands, undos))

    cells, totals = {}, dict.fromkeys(NAMES, 0)
    for one in filter(stands, match.entries):
        for seat, hand in getattr(one.event, "hands", {}).items():
            cells[one.event.round, seat] = hand.points
        if isinstance(one.event, Adjust):
            totals[one.event.seat] += one.event.points
    for (_, seat), points in cells.items():
        totals[seat] += points
    assert fold(match).totals == totals


@settings(max_examples=sample(125))
@given(st.lists(ANYTHING, min_size=8, max_size=30))
def test_any_run_of_entries_folds_to_a_sheet_that_makes_sense(requests):
    match = played(requests, ("s1", "s2", "s3"))
    sheet = fold(match)
    for round in sheet.rounds:
        assert (
            {round.dealer, round.first, *round.hands.by_seat}
            <= set(round.playing)
            <= set(sheet.seats)
        )
        assert {adjustment.seat for adjustment in round.adjustments} <= set(sheet.seats)
        assert not round.hands.out or round.hands.by_seat[round.hands.out].points == 0
    assert change_log(match) == [log_line(match, one) for one in match.entries]
    for stored in (one.encoded() for one in match.entries):
        event = decode(stored["type"], json.loads(json.dumps(stored["data"])))
        assert event == match.entries[stored["version"] - 1].event
    assert all(line.text for line in change_log(match))


def test_the_log_of_a_much_corrected_hand_reads_each_entry_once(monkeypatch):
    corrections = [
        {"type": "scores", "round": 1, "hands": {"s1": {"points": points}}}
        for points in range(5, 505, 5)
    ]
    match, applied, apply = played(corrections, ("s1", "s2", "s3")), [], Hands.apply
    monkeypatch.setattr(Hands, "apply", lambda *both: applied.append(apply(*both)))
    assert change_log(match)[-1].text.endswith("500 (was 495)")
    assert len(applied) == 100


@settings(max_examples=sample(50))
@given(st.lists(ANYTHING, min_size=3, max_size=15), ANYTHING)
def test_undoing_the_latest_entry_leaves_the_sheet_as_it_was(requests, last):
    before = played(requests, ("s1", "s2", "s3"))
    after = played([*requests, last, {"type": "undo", "target": str(before.version)}], before.seats)
    assert replace(fold(after), match=before) == fold(before)


def test_every_kind_of_entry_has_a_check():
    assert CHECKS.keys() == KINDS.keys()
