"""Dates as people spell them."""

import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from referee.exchange.spreadsheets.cells.values import number_in
from referee.text import normalized

# English, German, French, Spanish, Italian, Dutch and Portuguese, without accents.
_MONTH_NAMES = (
    "january januar janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz mars marzo maart marco mrt",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
_MONTHS = {
    name[:letters]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for letters in (3, 4, None)
    if name[:letters] not in ("jui", "set")
}
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er)?"
_MONTH = rf"(?<![^\W\d])(?P<month>{'|'.join(_MONTHS)})(?![^\W\d])"
_YEAR = r"['’]?(?P<year>\d{4}|\d{2})"
_GAP = r"(?:[\s,./-]|\bof\b|\bde\b){0,6}"
_SPELLINGS = [
    re.compile(rf"(?<!\d){spelling}(?!\d|:\d)")
    for spelling in (
        r"(?P<year>\d{4}) ?[-/._ 年] ?(?P<month>\d{1,2}) ?[-/._ 月] ?(?P<day>\d{1,2})日?",
        rf"(?P<first>\d{{1,2}}) ?(?P<mark>[-/._]) ?(?P<second>\d{{1,2}}) ?(?P=mark) ?{_YEAR}",
        r"(?P<first>\d{1,2}) (?P<second>\d{1,2}) (?P<year>\d{4})",
        rf"{_MONTH}{_GAP}{_DAY}(?!\d){_GAP}(?P<year>\d{{4}})",
        rf"{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}",
        rf"{_MONTH}{_GAP}{_DAY}(?!\d){_GAP}{_YEAR}",
        rf"(?P<year>\d{{4}}){_GAP}{_MONTH}{_GAP}{_DAY}",
        r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
    )
]
_TIME_OR_WEEKDAY = re.compile(
    r"t?\d\d?:\d\d\S*(?: ?[ap]m)?|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)"
    r"(?:day)?\b|\b(?:date|played|on|at|the)\b",
    re.IGNORECASE,
)
_OCCASION = re.compile(
    r"\b(?:christmas|xmas|easter|thanksgiving|new year|boxing day|halloween|birthday|holidays?"
    r"|vacation|reunion|weekend|camping|trip|weihnachten|ostern|paques|navidad)\b",
    re.IGNORECASE,
)
_SERIALS = range(10_000, 80_000)  # a spreadsheet's count of days: 1927 to 2119
_SERIAL_ZERO = date(1899, 12, 30)


class Spelled(NamedTuple):
    """A date read day first and month first, `None` where there is no such day."""

    dmy: date | None
    mdy: date | None
    alone: bool  # nothing else is in the text but a time or a weekday


def unaccented(text: str) -> str:
    """Lower case, without accents."""
    letters = normalized("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _day(year: str, month: str, day: str) -> date | None:
    full_year = int(year)
    if len(year) == 2:
        full_year += 2000 if full_year + 2000 <= date.today().year + 1 else 1900
    try:
        return date(full_year, _MONTHS.get(month) or int(month), int(day))
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def find_date(text: str) -> Spelled | None:
    """The first whole date in a text."""
    plain = " ".join(unaccented(text[:300]).replace("–", "-").split())
    if not any(map(str.isdigit, plain)):
        return None
    for spelling in _SPELLINGS:
        if found := spelling.search(plain):
            rest = _TIME_OR_WEEKDAY.sub("", f"{plain[: found.start()]} {plain[found.end() :]}")
            alone = not any(map(str.isalnum, rest))
            if "first" in spelling.groupindex:
                year, first, second = found.group("year", "first", "second")
                return Spelled(_day(year, second, first), _day(year, first, second), alone)
            day = _day(*found.group("year", "month", "day"))
            return Spelled(day, day, alone)
    return None


def is_year(text: str) -> bool:
    return bool(re.fullmatch(r"(?:19|20)\d\d", text))


def year_in(text: str) -> str:
    """`2023`, or a season such as `2023/24`."""
    found = re.search(r"\b((?:19|20)\d\d)\b(?: ?[-–/] ?(?:19|20)?(\d\d)\b(?![-/]))?", text)
    season = found and found[2] and int(found[2]) == (int(found[1]) + 1) % 100
    return found[0 if season else 1] if found else ""


def with_year(text: str, year: str) -> str:
    """`25/12/2019` for `25/12`, and `25 Dec 2019` for `25 Dec`."""
    mark = next((mark for mark in "./-" if mark in text), " ")
    return f"{text.rstrip('.')}{mark}{year}"


def names_a_time(text: str) -> bool:
    """Whether a text holds a year or a month, as `Easter 2020` and `Dec 24` do."""
    return bool(year_in(text) or re.search(_MONTH, unaccented(text)))


def names_an_occasion(text: str) -> bool:
    return bool(_OCCASION.search(unaccented(text)))


def first_day_of(text: str) -> date | None:
    """1 January for `1998` or `Summer 1998`, and 1 March for `March 1998`."""
    year, month = year_in(text), re.search(_MONTH, unaccented(text))
    return date(int(year[:4]), _MONTHS[month[0]] if month else 1, 1) if year else None


def date_in(text: str) -> Spelled | None:
    """The date in a cell that is meant for one, where a spreadsheet's day count also serves."""
    serial = number_in(re.sub(r"(?<=^\d{5})[.,]\d+$", "", text))
    if serial is not None and serial in _SERIALS:
        day = _SERIAL_ZERO + timedelta(days=serial)
        return Spelled(day, day, True)
    return find_date(text)


def in_words(day: date) -> str:
    return f"{day.day} {_MONTH_NAMES[day.month - 1].split()[0].title()} {day.year}"
