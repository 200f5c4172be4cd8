"""What only a match's neighbours show: that it is a second page, or whose date lies between."""

from dataclasses import replace
from itertools import pairwise

from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.layout.tables import Draft, Facts
from referee.scoring.names import name_key


def join_pages(drafts: list[Draft], report: Report) -> list[Draft]:
    """The same players, in any order, with rounds that count on, are still playing one match."""
    joined: list[Draft] = []
    for draft in drafts:
        if joined and _carries_on(joined[-1], draft):
            report.say(f"The rounds from cells {draft.rounds[0].span} on were read as a next page.")
            joined[-1] = _joined(joined[-1], draft)
        else:
            joined.append(draft)
    return joined


def _keys(draft: Draft) -> list[str]:
    return [name_key(name.text) for name in draft.names]


def _carries_on(first: Draft, second: Draft) -> bool:
    if not first.rounds or not second.rounds or first.totals:
        return False
    last, following = first.rounds[-1].number, second.rounds[0].number
    # A title can't part them: it may be only a worksheet's name, or “Page 2”.
    same_match = not replace(first.facts, title="").differs_from(second.facts)
    counts_on = bool(last) and following == (last or 0) + 1
    return counts_on and same_match and sorted(set(_keys(first))) == sorted(_keys(second))


def _joined(first: Draft, second: Draft) -> Draft:
    seats = [_keys(second).index(key) for key in _keys(first)]
    return Draft(
        first.names,
        first.facts.over(second.facts),
        [*first.rounds, *(line.of_seats(seats) for line in second.rounds)],
        second.totals.of_seats(seats) if second.totals else None,
        [*first.bonuses, *(line.of_seats(seats) for line in second.bonuses)],
        below=second.below,
    )


def settle_dates_between(drafts: list[Draft], report: Report) -> list[Draft]:
    """A date between two matches is the lower one's, unless the dates are all written below."""
    if len(drafts) < 2 or drafts[0].facts.date or not drafts[-1].below.date:
        return drafts
    if not all(draft.lines for draft in drafts):
        return drafts
    tops = [min(line.cells[0].row for line in draft.lines) for draft in drafts]
    stacked = all(upper < lower for upper, lower in pairwise(tops))
    dates = [(draft.facts.date, top) for draft, top in zip(drafts[1:], tops[1:], strict=True)]
    if not stacked or not all(date and date.row < top for date, top in dates):
        return drafts
    report.say("Each date was taken for the match above it.")
    below = [*(draft.facts for draft in drafts[1:]), drafts[-1].below]
    return [_dated(draft, facts) for draft, facts in zip(drafts, below, strict=True)]


def _dated(draft: Draft, below: Facts) -> Draft:
    """A title that holds the date, such as `Christmas Eve, 24 Dec 2025`, goes with it."""

    def title_with_date(facts: Facts) -> str:
        return facts.title if facts.date and facts.title == facts.date.text else ""

    own = "" if title_with_date(draft.facts) else draft.facts.title
    title = own or title_with_date(below)
    return replace(draft, facts=replace(draft.facts, date=below.date, title=title))
