import re

import pytest

from referee.rules.profiles.builtin import builtin_profile
from referee.scoring.fold import fold
from referee.scoring.match import Match
from referee.web.views.seats import seat_marks
from tests.support.api import ApiMatch


@pytest.mark.parametrize(
    ("names", "initials"),
    [
        ("Ann bob 李雷", "A B 李"),
        ("Ann Amy Bob", "An Am B"),
        ("Jon Joe Jo Joan", "Jn Je Jo Ja"),
        ("A a. A! Al", "A A2 A3 Al"),
    ],
)
def test_initials_and_colours_are_distinct_at_a_table(names, initials):
    seats = {f"s{number}": name for number, name in enumerate(names.split(), 1)}
    marks = seat_marks(fold(Match("m", builtin_profile("liverpool"), tuple(seats), "s1", seats)))
    assert list(marks.values()) == list(enumerate(initials.split()))


def test_the_list_of_players_gives_no_two_the_same_initial(client):
    for length in range(2, 20, 3):
        ApiMatch(client, ["A" + "n" * (length + more) for more in range(3)])
    drawn = re.findall('class="monogram".*?>(.*?)<', client.get("/players").text)
    assert len(set(drawn)) == 18
