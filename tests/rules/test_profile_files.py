import re
from pathlib import Path

import pytest
from hypothesis import given, settings

from referee.rules import RefereeError, builtin_profile
from referee.rules.profiles.builtin import builtin_profiles
from referee.rules.profiles.data import dump_profile
from referee.rules.profiles.files import profile_toml, read_profile_file
from referee.rules.profiles.vetting import load_profile
from tests.rules.drawn_profiles import drawn_profiles
from tests.support.samples import sample
from tests.support.settings_table import with_settings_table

MANUAL = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
SHANGHAI = builtin_profile("shanghai")
TEXT = profile_toml(SHANGHAI)
SMALL = 'name = "Ours"\nrounds = [{ contract = "2S3", deal = 10 }]\n'


def read(content):
    return load_profile(read_profile_file(content.encode() if type(content) is str else content))


@pytest.mark.parametrize("profile", builtin_profiles(), ids=lambda profile: profile.id)
def test_a_built_in_game_survives_its_file(profile):
    assert read(profile_toml(profile)) == profile


@settings(max_examples=sample(20))
@given(drawn_profiles())
def test_any_profile_survives_its_file(profile):
    assert read(profile_toml(profile)) == profile


def shouted(text):
    kept = ("id ", "name ", "description ", "source ")
    return "\n".join(line if line.startswith(kept) else line.upper() for line in text.split("\n"))


SAVED_AS = {
    "Windows line ends": TEXT.replace("\n", "\r\n"),
    "old Mac line ends": TEXT.replace("\n", "\r"),
    "a byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": TEXT.encode("utf-16-be"),
    "Windows-1252": TEXT.encode("cp1252"),
    "capitals": shouted(TEXT),
    "True and False": TEXT.replace("true", "True").replace("false", "False"),
    "curly quotes": re.sub(r'"(.*?)"', r"“\1”", TEXT),
    "curly single quotes": re.sub(r'"(.*?)"', r"‘\1’", TEXT),
    "one curly quote": TEXT.replace('"low_or_high"\n', '"low_or_high”\n'),
    "no-break spaces": TEXT.replace(" = ", "\u00a0=\u00a0"),
    "a code fence": f"```toml\n{TEXT}```\n",
    "a real minus": TEXT.replace("= -", "= −"),
    "hyphens": TEXT.replace("wild_share", "wild-share").replace("_than_", " than "),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_is_read_however_it_was_saved(content):
    assert read(content) == SHANGHAI


@pytest.mark.parametrize("quotes", ['""', "“”"])
def test_mending_a_file_leaves_its_texts_alone(quotes):
    text = "Gran’s “TRUE” game, #1 – False"
    profile = read(f"{SMALL}doubling = TRUE\nsource = {quotes[0]}{text}{quotes[1]}\n")
    assert (profile.source, profile.settings.doubling) == (text, True)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (SMALL + "perfect_cutt = -50", "“perfect_cutt”.*Did you mean “perfect_cut”"),
        (SMALL + "colour = 1", "“colour”.*Remove it"),
        (SMALL + "[extras]\nx = 1", "“extras”"),
        (SMALL + 'ace = "middle"', "“ace”.*Use high, low_or_high, round_the_corner or low"),
        (
            SMALL + "ace = high",
            "Line 3, “ace = high”: Give a number, true or false, or words in quotes",
        ),
        (SMALL + "buys: 3", "Line 3.*name = value"),
        (SMALL + "buys = 3\nbuys = 4\n", "Line 4.*twice"),
        (SMALL + "buys = 3\nBUYS = 4", "“BUYS”.*twice"),
        (SMALL + 'source = "Gran\nbuys = 3', "Line 3.*Close the quotes"),
        (SMALL + "perfect_cut = 50", "“perfect_cut”.*-500 to 0"),
        (SMALL + "values.X = 5", "“values”.*“X” is not a rank"),
        (SMALL + "buys = " + "9" * 5000, "Line 3"),
        (SMALL.replace("deal = 10", "deal = 10, ace = 'low'"), "“rounds.1.ace”.*Move it"),
        (SMALL.replace("2S3", "two sets"), "“rounds.1.contract”.*2S3\\+R4"),
        ('name = "Ours"', "“rounds”: List the rounds"),
        ("format = 2", "newer Rummy Referee"),
        ("# nothing", "no rules in it"),
        (b"PK\x03\x04\x00\x00 a word processor's file", "not a plain text file"),
        ("a = " + "[" * 5000, "nests far deeper"),
        ("a." * 20000 + "a = 1", "nests far deeper"),
        ("#" * 70000, "64 KB"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_wrong_file_is_told_where_and_how_to_fix_it(content, says):
    with pytest.raises(RefereeError, match=says):
        read(content)


def test_the_manual_lists_every_setting_as_it_is_declared():
    assert with_settings_table(MANUAL) == MANUAL, "Run `make docs`."


@pytest.mark.parametrize("profile", builtin_profiles(), ids=lambda profile: profile.id)
def test_a_built_in_game_is_within_the_limits_of_a_new_one(profile):
    assert load_profile(dump_profile(profile)) == profile
