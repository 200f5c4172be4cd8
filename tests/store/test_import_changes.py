"""Correcting an import: names, near repeats, undoing it, and scoring while it is saved."""

import pytest

from referee.errors import RefereeError
from referee.services import import_undo
from referee.services.describing import describe_match
from referee.services.import_plan import plan_import
from referee.services.import_undo import undo_import
from referee.services.importing import carry_out
from referee.store.matches import latest_matches
from referee.store.players import all_players
from referee.store.statistics.imports import past_imports
from tests.exchange.pads import OTHER_POINTS, as_csv, table
from tests.support.history import bring_in, contents, play

pytestmark = pytest.mark.history_only

TOTALS = "Date,Ann,Bob,Cy\n2020-01-13,148,220,199\n2020-01-14,90,120,310\n"
TWO = [*table(), [], *table(OTHER_POINTS)]


@pytest.fixture(autouse=True)
def _store(app):
    with app.app_context():
        yield


def names():
    return [player.name for player in all_players()]


def test_a_new_name_can_be_said_to_be_a_known_player_and_the_file_is_known_again():
    play([], Ann=0, Robert=0)
    bring_in(TOTALS, same={"bob": "robert"})
    assert names() == ["Ann", "Cy", "Robert"]
    assert bring_in(TOTALS).new == []


@pytest.mark.parametrize(
    ("same", "mentions"),
    [
        ({"Bob": "Ann"}, "can't both be Ann"),
        ({"Bob": "Zed"}, "no player"),
        ({"Zed": "Ann"}, "Nobody"),
    ],
)
def test_a_name_that_can_not_be_that_player_is_refused(same, mentions):
    play([], Ann=0, Robert=0)
    with pytest.raises(RefereeError, match=mentions):
        bring_in(TOTALS, same=same)


def test_a_trophy_beside_a_name_makes_no_new_player():
    bring_in("Mum,Dad\n0,5\n7,0\n\nMum 🏆,Dad\n0,9\n3,0\n")
    assert names() == ["Dad", "Mum"]


@pytest.mark.parametrize(("old", "new"), [("220", "202"), ("Bob", "Rob"), ("01-13", "01-15")])
def test_final_totals_with_one_thing_corrected_are_pointed_out(old, new):
    bring_in(TOTALS)
    assert "nearly the same totals" in bring_in(TOTALS.replace(old, new)).warnings[0]


def test_other_totals_on_the_same_day_get_no_warning():
    bring_in(TOTALS)
    assert bring_in(TOTALS.replace("148,220", "150,230")).warnings == ()
    assert bring_in(TOTALS + "2020-01-14,90,120,300\n").warnings == ()


def test_undoing_an_import_leaves_the_history_as_it_was_and_the_file_can_come_again():
    play([1], Ann=0, Di=5)
    before = contents()
    bring_in(TWO, "pad.csv")
    (past,) = past_imports()
    assert (past.filename, past.matches, undo_import(past.id)) == ("pad.csv", 2, (2, 0))
    assert (contents(), past_imports()) == (before, [])
    assert len(bring_in(TWO).new) == 2


def test_undoing_keeps_other_imports_and_a_match_changed_since():
    changed = bring_in(TWO).new[0].row.id
    bring_in(TOTALS)
    describe_match(changed, title="", note="Gran's last game", day=None)
    assert undo_import(past_imports()[1].id) == (1, 1)
    assert len(latest_matches(9)) == 3


def test_scores_and_other_imports_are_saved_between_an_imports_batches(monkeypatch):
    def meanwhile(_doing, done, _of):
        if done == 1 and not others:
            others.extend([play([1], Ann=0, Di=5), bring_in(TWO)])

    monkeypatch.setattr(import_undo, "BATCH", 1)
    others, plan = [], plan_import(as_csv(TWO), "a.csv")
    carry_out(plan, meanwhile)
    assert (len(plan.new), len(latest_matches(9))) == (1, 3)
