"""Input that once held up every phone."""

import unicodedata
from datetime import datetime

import pytest

from referee.rules import RefereeError, builtin_profile
from referee.scoring.events import Skip, Undo
from referee.scoring.match import Entry, Match
from referee.scoring.names import clean_name, name_key
from referee.scoring.points import read_points
from referee.services import rulings
from referee.wording.log import change_log

pytestmark = pytest.mark.history_only


def test_long_text_is_refused_before_it_is_normalised(monkeypatch):
    text = "a" + "\u0301\u0316" * 60_000
    with monkeypatch.context() as patch:
        patch.delattr(unicodedata, "normalize")
        for read in (clean_name, read_points):
            with pytest.raises(RefereeError, match="too long"):
                read(text)
        assert name_key(text) == text


def test_a_chain_of_undos_is_followed_once():
    class Counted(Undo):
        reads = 0

        def __getattribute__(self, name):
            Counted.reads += name == "target"
            return super().__getattribute__(name)

    events = [Skip(1), *(Counted(str(n)) for n in range(400))]
    entries = tuple(Entry(n + 1, str(n), e, datetime.min) for n, e in enumerate(events))
    log = change_log(Match("m", builtin_profile("liverpool"), (), "", {}, entries))
    assert [line.text.split()[0] for line in log[-3:]] == ["Restored", "Took", "Restored"]
    assert Counted.reads < 10 * len(events)


def test_second_opinions_stop_when_the_requests_time_is_up(client, monkeypatch):
    body = {"profile": "liverpool", "round": 1, "hand": "9s 9c 9d 5h jk jk", "explain": True}
    full = client.post("/api/v1/rulings/plan", json=body).json
    monkeypatch.setattr(rulings, "SECOND_OPINION_SECONDS", -1)
    late = client.post("/api/v1/rulings/plan", json=body).json
    assert full["turns_on"]
    assert late == full | {"turns_on": [], "elsewhere": []}
