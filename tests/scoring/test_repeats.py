"""Two phones that record one thing."""

from datetime import datetime, timedelta

import pytest

from referee.errors import RefereeError
from referee.services.matches import record_entry

pytestmark = pytest.mark.history_only

NOON = datetime(2026, 3, 1, 12)
BUY = {"type": "buy", "round": 1, "player": "Bob"}
PENALTY = {"type": "adjust", "round": 1, "player": "Bob", "points": 25, "note": "Peeked"}


@pytest.fixture
def is_asked(app, match):
    def is_asked(first, second, seconds=3):
        with app.app_context():
            record_entry(match.id, {"key": "1", "device": "ann", **first}, NOON)
            later = NOON + timedelta(seconds=seconds)
            try:
                record_entry(match.id, {"key": "2", "device": "cy", **second}, later)
            except RefereeError as error:
                return error.code == "repeated"
        return False

    return is_asked


@pytest.mark.parametrize(
    ("first", "second", "seconds"),
    [
        (BUY, BUY, 3),
        (BUY, BUY | {"seen": 1}, 3),
        (BUY, BUY | {"overrule": True}, 3),
        (BUY, BUY | {"seen": 0}, 600),  # it waited on a phone with no connection
        (PENALTY, PENALTY | {"note": "Looked"}, 3),
    ],
)
def test_the_second_phone_is_asked(is_asked, first, second, seconds):
    assert is_asked(first, second, seconds)


@pytest.mark.parametrize(
    ("first", "second", "seconds"),
    [
        (BUY, BUY | {"another": True}, 3),
        (BUY, BUY | {"seen": 1}, 30),
        (BUY, BUY | {"player": "Cy"}, 3),
        (BUY, BUY | {"device": "ann"}, 3),
        (BUY, BUY | {"device": None}, 3),
        (BUY | {"device": None}, BUY, 3),
        (PENALTY, PENALTY | {"points": 50}, 3),
    ],
)
def test_anything_else_is_counted(is_asked, match, first, second, seconds):
    assert not is_asked(first, second, seconds)
    assert match.get()["version"] == 2
