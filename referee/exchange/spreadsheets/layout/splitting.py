"""From a table to its matches: where each starts, and which line holds its totals."""

import re
from dataclasses import replace
from itertools import pairwise

from referee.errors import quoted
from referee.exchange.spreadsheets.cells.labels import ROMAN, is_carried_over
from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.cells.values import is_ditto
from referee.exchange.spreadsheets.layout.facts import Facts
from referee.exchange.spreadsheets.layout.patterns import (
    ends_running,
    keep_running,
    one_went_out,
    starts_over,
)
from referee.exchange.spreadsheets.layout.tables import SCORED, Draft, Line, Numbers, Table
from referee.exchange.spreadsheets.layout.whole_matches import whole_matches
from referee.rules.profiles.vetting import MOST_ROUNDS

_SHORTEST_MATCH = 5  # rounds, for a blank row alone to part two matches
_NUMBERED_CAPTION = re.compile(r"(?!.*\b(?:round|hand|in)\b).*\d.{0,2}", re.IGNORECASE)


def split_matches(table: Table, report: Report) -> list[Draft]:
    _fill_dittos(table.lines)
    _number_romans(table.lines)
    return whole_matches(table, report) or _Splitter(table, report).drafts()


def _fill_dittos(lines: list[Line]) -> None:
    """Replace each ditto mark by that player's score in the line before."""
    for above, at in pairwise(i for i, line in enumerate(lines) if line.role in SCORED):
        if any(is_ditto(cell.text) for cell in lines[at].cells):
            pairs = zip(lines[at].cells, lines[above].cells, strict=True)
            cells = [c._replace(text=other.text) if is_ditto(c.text) else c for c, other in pairs]
            lines[at] = replace(lines[at], cells=cells)


def _number_romans(lines: list[Line]) -> None:
    """Where a line is labelled II, those labelled I, V and X are rounds too."""
    if any(line.label == "II" for line in lines):
        for line in (line for line in lines if line.label in ROMAN):
            line.role, line.number = "round", ROMAN.index(line.label) + 1


def _is_labelled(line: Line) -> bool:
    """`Final` may be the last round, or the totals."""
    return line.role == "round" and line.label.lower() != "final"


def _goes_on(ahead: list[Line]) -> bool:
    return bool(ahead) and ahead[0].role == "round" and ahead[0].number != 1


def _sums(lines: list[Line], players: int) -> list[int]:
    return [sum(line.values[seat] or 0 for line in lines) for seat in range(players)]


def _agreement(line: Line, expected: Numbers) -> float:
    """The share of a line's numbers that are as expected."""
    pairs = [pair for pair in zip(line.values, expected, strict=True) if any(pair)]
    return sum(mine == theirs for mine, theirs in pairs) / max(len(pairs), 1)


class _Splitter:
    """Walks down a table's lines, filling one match after another."""

    def __init__(self, table: Table, report: Report) -> None:
        self.table, self.report = table, report
        self.labelled = any(map(_is_labelled, table.lines))
        self.found = [Draft(table.names)]
        self.caption = Facts()

    @property
    def draft(self) -> Draft:
        return self.found[-1]

    @property
    def _has_totals_below(self) -> bool:
        draft = self.draft
        return bool(draft.totals and draft.rounds and draft.rounds[0].precedes(draft.totals))

    def drafts(self) -> list[Draft]:
        for index, line in enumerate(self.table.lines):
            ahead = self.table.lines[index + 1 : index + 1 + _SHORTEST_MATCH]
            if line.mark == "start" and self.draft.lines:
                self.found.append(Draft(self.table.names))
            if line.mark in ("start", "join") and line.has_scores and line.role != "total":
                self._take_round(line, ahead)
            elif line.role == "text":
                self.caption = line.facts.over(self.caption)
            elif line.role == "total" or (line.role in SCORED and self._adds_up(line, ahead)):
                self._take_totals(line)
            elif line.role == "bonus":
                self.draft.bonuses.append(line)
            elif self._is_aside(line, ahead):
                self._pass_over(line)
            elif line.role in SCORED and (line.role == "round" or self._is_a_round(line)):
                self._take_round(line, ahead)
        self.draft.facts = self.draft.facts.over(Facts(note=self.caption.note))
        self.draft.below = self.caption
        date_below = self.caption.date if len(self.found) == 1 else None
        shared = self.table.facts.over(Facts(date=date_below))
        return [replace(draft, facts=draft.facts.over(shared)) for draft in self.found]

    def _is_aside(self, line: Line, ahead: list[Line]) -> bool:
        """A line such as Place or Age, or one that comes before round 1 and is no round itself."""
        if line.role == "aside" or self.draft.rounds:
            return line.role == "aside"
        following = next((other for other in ahead if other.role == "round"), None)
        before_the_first = line.role == "unknown" and following and following.number == 1
        return bool(before_the_first) or is_carried_over(line.label)

    def _pass_over(self, line: Line) -> None:
        """Seats, places and what is worked out from the totals need no warning."""
        numbers = [value for value in line.values if value]
        if not numbers:
            return
        like_a_round = not self.draft.totals and line.values.count(0) == 1
        unexplained = not self.draft.lines and max(numbers) > len(line.cells)
        self.report.passed_over(f"for {quoted(line.label)}", warn=like_a_round or unexplained)

    def _adds_up(self, line: Line, ahead: list[Line]) -> bool:
        """Whether a line with no label that we know is the totals of the rounds before it."""
        if _is_labelled(line) or len(self.draft.rounds) > MOST_ROUNDS:
            return False
        rounds = [other for other in self.draft.rounds if other.has_scores]
        if not rounds or not any(line.values):
            return False
        sums = _sums(rounds, len(line.cells))
        if _agreement(line, rounds[-1].values) == 1:  # the last running totals, written again
            last = self.labelled and not _goes_on(ahead)
            return last or not one_went_out(line.values) or ends_running(rounds)
        if len(rounds) < 2 or (0 not in line.values and keep_running([*rounds, line])):
            return False
        if _agreement(line, sums) == 1:
            by_chance = 0 in line.values or line.role == rounds[-1].role
            doubtful = by_chance and one_went_out(line.values) and not self.labelled
            return not doubtful or self._is_totals_with_a_zero(line, ahead)
        went_out = any(value == 0 < sums[seat] for seat, value in enumerate(line.values))
        return not self.draft.totals and not went_out and self._nearly(line, rounds, sums, ahead)

    def _nearly(self, line: Line, rounds: list[Line], sums: list[int], ahead: list[Line]) -> bool:
        """Whether a line that nobody went out of is the rounds above it, added up with slips."""
        values = [value or 0 for value in line.values]
        pairs = list(zip(values, sums, strict=True))
        half_agree = 2 * sum(0 != total == value for value, total in pairs) >= max(len(sums), 4)
        if half_agree and len(rounds) > 2 and not ends_running([rounds[-1], line]):
            return True
        if self.labelled:
            return not _goes_on(ahead) and all(value >= 0.7 * total for value, total in pairs)
        if len(rounds) < 4 or 4 * sum(0 in other.values for other in rounds) < 3 * len(rounds):
            return False
        if 0 in values or _agreement(line, rounds[-1].values):  # or a running total stood still
            return False
        near = all(value >= 0.6 * total for value, total in pairs)
        return near and 0.8 * sum(sums) <= sum(values) <= 1.3 * sum(sums)

    def _is_totals_with_a_zero(self, line: Line, ahead: list[Line]) -> bool:
        """One player may have gone out every time, and this be one more such round."""
        if len(line.cells) > 2:
            if ahead and ahead[0].is_scored and not ahead[0].after_gap:
                self.report.warn(f"Cells {line.span} add up the rows above, so were no round.")
            return True
        if ahead and (ahead[0].role == "total" or (ahead[0].is_scored and not ahead[0].after_gap)):
            return False
        if line.role == "unknown" and all(r.role == "unlabelled" for r in self.draft.rounds):
            return True
        question = f"Are cells {line.span} one more round, or the totals of the rounds above?"
        return self.report.ask("last_row", question, "round", "total") == "total"

    def _take_totals(self, line: Line) -> None:
        draft = self.draft
        if not draft.rounds and draft.totals:
            self.found.append(Draft(self.table.names))
        elif self._has_totals_below or self._is_grand_total(line):
            if not draft.totals or _agreement(line, draft.totals.values) < 1:
                self.report.warn(f"The further totals in cells {line.span} were not read.")
            return
        self.draft.totals = line
        if not self.draft.rounds:
            self.draft.facts = line.facts.over(self.caption)
            self.caption = Facts()

    def _is_grand_total(self, line: Line) -> bool:
        if len(self.found) == 1 or self.found[-2].totals:
            return False
        rounds = [other for draft in self.found for other in draft.rounds]
        return _agreement(line, _sums(rounds, len(line.cells))) == 1

    def _is_a_round(self, line: Line) -> bool:
        """Whether to count a line that has no round's label, saying so where others have one."""
        if not line.has_scores or all(cell.kind == "a_round" for cell in line.cells):
            return False  # blank, or places such as 1st and 2nd
        if not self.labelled:
            places = sorted(value for value in line.values if value is not None)
            if self.draft.totals and places and places[0] == 1 and places[-1] <= len(places):
                self.report.say(f"Cells {line.span} were taken for places, not scores.")
                return False
            return True
        filled = sum(bool(cell.text) for cell in line.cells)
        if self._has_totals_below or 2 * filled <= len(line.cells):
            self.report.warn(f"Cells {line.span} were not read: they are not labelled as a round.")
            return False
        if line.role == "unlabelled" or any(other.number for other in self.draft.rounds):
            self.report.warn(f"Cells {line.span} have no round's label, but were read as a round.")
        return True

    def _take_round(self, line: Line, ahead: list[Line]) -> None:
        if self.draft.rounds and not line.mark and self._starts_a_match(line, ahead):
            self.found.append(Draft(self.table.names))
        elif self._has_totals_below and line.has_scores:
            self.draft.totals = None  # it was a subtotal
        caption = Facts() if self.draft.rounds else self.caption
        self.draft.facts = self.draft.facts.over(line.facts._replace(note="")).over(caption)
        self.draft.rounds.append(line)
        self.caption = Facts()

    def _starts_a_match(self, line: Line, ahead: list[Line]) -> bool:
        draft = self.draft
        first, last = draft.rounds[0], draft.rounds[-1]
        if line.facts.differs_from(draft.facts, by_date=False):
            return True
        new_day = line.facts.differs_from(last.facts if last.facts.date else draft.facts)
        if line.number is not None and last.number is not None:
            if line.number == first.number or line.number == 1 < last.number != 2:
                return True
            if new_day and line.number > last.number and len(draft.rounds) < MOST_ROUNDS:
                self.report.warn(f"The date changes at cells {line.span}, but the match goes on.")
                return False
            return new_day
        if new_day or self.caption.date or _NUMBERED_CAPTION.fullmatch(self.caption.title):
            return True
        if line.label and line.label == first.label != last.label:
            return not ahead or ahead[0].label == draft.rounds[1].label or not ahead[0].has_scores
        return not self.labelled and self._figures_start_again(line, ahead)

    def _figures_start_again(self, line: Line, ahead: list[Line]) -> bool:
        """With no labels: running totals that start over, a totals row, or a blank one."""
        draft = self.draft
        if starts_over(draft.rounds, line):
            self.report.say(f"The running totals start over at cells {line.span}, as a new match.")
            return True
        named = bool(line.facts.match)
        if draft.rounds[1:] and all(bool(other.facts.match) != named for other in draft.rounds):
            self.report.warn(f"Only some rows name their match. Cells {line.span} start one.")
            return True
        if draft.totals and self._has_totals_below:
            carried = _sums([draft.totals, line], len(line.cells))
            return not ahead or _agreement(ahead[0], carried) < 1
        unbroken = [other for other in ahead[:-1] if other.has_scores and not other.after_gap]
        if line.after_gap and min(len(draft.rounds), len(unbroken) + 1) >= _SHORTEST_MATCH:
            self.report.warn(f"The blank row above cells {line.span} was taken to start a match.")
            return True
        return False
