"""From a table to its matches: where each starts, and which line holds its totals."""

import re
from dataclasses import replace

from referee.errors import quoted
from referee.exchange.pad import LastRow, ReadChoices
from referee.exchange.spreadsheets.cells.labels import is_carried_over, kind_of, round_number
from referee.exchange.spreadsheets.cells.report import Report, ambiguous
from referee.exchange.spreadsheets.layout.tables import (
    SCORED,
    Draft,
    Facts,
    Line,
    Table,
    fill_dittos,
)
from referee.exchange.spreadsheets.layout.whole_matches import (
    are_whole_matches,
    each_its_own,
    keep_running,
    one_match_a_line,
    starts_over,
)
from referee.rules.profiles.vetting import MOST_ROUNDS

_SHORTEST_MATCH = 5  # rounds, for a blank row alone to part two matches


def split_matches(table: Table, choices: ReadChoices, report: Report) -> list[Draft]:
    table, scores = fill_dittos(table), choices.scores
    lines = [line for line in table.lines if line.role in SCORED and line.has_scores]
    # Numbered lines that each have a day of their own may be numbered matches.
    days = {line.facts.date.text for line in lines if line.facts.date and line.label.isdigit()}
    if len(days) > max(1, len(lines) / 2) and are_whole_matches(lines, table, scores):
        return one_match_a_line(table, report)
    if lines and not any(line.role == "round" for line in lines):
        if are_whole_matches(lines, table, scores):
            return one_match_a_line(table, report)
        if all(line.facts.match for line in lines) and each_its_own(lines):
            for line in lines:  # some families call each round a game
                digits = re.sub(r"\D", "", line.facts.match)
                line.role, line.number = "round", round_number(digits)
                line.facts = replace(line.facts, match="")
    return _Splitter(table, choices.last_row, report).drafts()


def _sums(lines: list[Line], players: int) -> list[int]:
    return [sum(line.values[seat] or 0 for line in lines) for seat in range(players)]


def _agreement(line: Line, expected: list[int] | list[int | None]) -> float:
    """The share of a line's numbers that are as expected."""
    pairs = [pair for pair in zip(line.values, expected, strict=True) if any(pair)]
    return sum(mine == theirs for mine, theirs in pairs) / max(len(pairs), 1)


def _rises(lines: list[Line]) -> bool:
    """Whether the last line looks like running totals: up on the one before, and never down."""
    pairs = list(zip(lines[-2].values, lines[-1].values, strict=True)) if len(lines) > 1 else []
    steps = [(now or 0) - (last or 0) for last, now in pairs]
    return len(steps) > 2 and steps.count(0) == 1 and min(steps) == 0


def _are_nearly_sums(line: Line, rounds: list[Line], sums: list[int]) -> bool:
    """Whether a line that nobody went out of is the rounds above it, added up with slips."""
    if len(rounds) < 4 or 4 * sum(0 in other.values for other in rounds) < 3 * len(rounds):
        return False
    values = [value or 0 for value in line.values]
    if 0 in values or _agreement(line, rounds[-1].values):  # or a running total stood still
        return False
    near = all(value >= 0.6 * total for value, total in zip(values, sums, strict=True))
    return near and 0.8 * sum(sums) <= sum(values) <= 1.3 * sum(sums)


class _Splitter:
    """Walks down a table's lines, filling one match after another."""

    def __init__(self, table: Table, last_row: LastRow | None, report: Report) -> None:
        self.table, self.last_row, self.report = table, last_row, report
        self.lines = table.lines
        self.labelled = any(line.role == "round" for line in self.lines)
        self.found = [Draft(table.names, Facts())]
        self.caption = Facts()

    @property
    def draft(self) -> Draft:
        return self.found[-1]

    @property
    def _closed(self) -> bool:
        """Whether the match has its totals, below its rounds."""
        draft = self.draft
        return bool(draft.totals and draft.rounds and draft.rounds[0].precedes(draft.totals))

    def drafts(self) -> list[Draft]:
        for index, line in enumerate(self.lines):
            ahead = self.lines[index + 1 : index + 1 + _SHORTEST_MATCH]
            if line.role == "text":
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
        shared = self.table.facts
        if len(self.found) == 1:
            shared = shared.over(Facts(date=self.caption.date))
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
        tell = self.report.warn if like_a_round or unexplained else self.report.say
        tell(f"The numbers for {quoted(line.label)} were not read as scores.")

    def _adds_up(self, line: Line, ahead: list[Line]) -> bool:
        """Whether a line with no label that we know is the totals of the rounds before it."""
        if line.role == "round" or len(self.draft.rounds) > MOST_ROUNDS:
            return False
        rounds = [other for other in self.draft.rounds if other.has_scores]
        if not rounds or not any(line.values):
            return False
        sums = _sums(rounds, len(line.cells))
        if _agreement(line, rounds[-1].values) == 1:  # the last running totals, written again
            return self.labelled or line.values.count(0) != 1 or _rises(rounds)
        if len(rounds) < 2 or (0 not in line.values and keep_running([*rounds, line])):
            return False
        if _agreement(line, sums) == 1:
            # Of two players, one may have gone out every time, and this be one more such round.
            doubtful = line.values.count(0) == 1 and len(line.cells) == 2 and not self.labelled
            return not doubtful or self._ends_with_totals(line, ahead)
        if self.draft.totals or any(value == 0 < sums[s] for s, value in enumerate(line.values)):
            return False
        agreeing = sum(0 != total == line.values[seat] for seat, total in enumerate(sums))
        if 2 * agreeing >= max(len(sums), 4) and len(rounds) > 2 and not _rises([rounds[-1], line]):
            return True
        goes_on = bool(ahead) and ahead[0].role == "round" and ahead[0].number != 1
        large = all((value or 0) >= 0.7 * sums[seat] for seat, value in enumerate(line.values))
        return not goes_on and large if self.labelled else _are_nearly_sums(line, rounds, sums)

    def _ends_with_totals(self, line: Line, ahead: list[Line]) -> bool:
        """Only the last line can be the totals, and only its reader can say whether it is."""
        if ahead and ahead[0].role == "total":
            return False
        if ahead and ahead[0].role in SCORED and ahead[0].has_scores and not ahead[0].after_gap:
            return False
        if line.role == "unknown" and all(r.role == "unlabelled" for r in self.draft.rounds):
            return True
        if self.last_row is None:
            question = f"Are cells {line.span} one more round, or the totals of the rounds above?"
            raise ambiguous("last_row", question, "round", "total")
        return self.last_row == "total"

    def _take_totals(self, line: Line) -> None:
        draft = self.draft
        if not draft.rounds and draft.totals:
            self.found.append(Draft(self.table.names, Facts()))
        elif self._closed or self._is_grand_total(line):
            if not draft.totals or _agreement(line, draft.totals.values) < 1:
                self.report.warn(f"The further totals in cells {line.span} were not read.")
            return
        self.draft.totals = line
        if not self.draft.rounds:
            self.draft.facts = line.facts.over(self.caption)
            self.caption = Facts()

    def _is_grand_total(self, line: Line) -> bool:
        if len(self.found) == 1:
            return False
        own = _sums(self.draft.rounds, len(line.cells))
        if _agreement(line, own) >= 0.5 or not any(line.values):
            return False
        if self.found[-2].totals:
            return False
        rounds = [other for draft in self.found for other in draft.rounds]
        return _agreement(line, _sums(rounds, len(line.cells))) == 1

    def _is_a_round(self, line: Line) -> bool:
        """Whether to count a line that has no round's label, saying so where others have one."""
        if not line.has_scores or all(kind_of(cell.text) == "a_round" for cell in line.cells):
            return False  # blank, or places such as 1st and 2nd
        if not self.labelled:
            places = sorted(value for value in line.values if value is not None)
            if self.draft.totals and places and places[0] == 1 and places[-1] <= len(places):
                self.report.say(f"Cells {line.span} were taken for places, not scores.")
                return False
            return True
        filled = sum(bool(cell.text) for cell in line.cells)
        if self._closed or 2 * filled <= len(line.cells):
            self.report.warn(f"Cells {line.span} were not read: they are not labelled as a round.")
            return False
        if line.role == "unlabelled" or any(other.number for other in self.draft.rounds):
            self.report.warn(f"Cells {line.span} have no round's label, but were read as a round.")
        return True

    def _take_round(self, line: Line, ahead: list[Line]) -> None:
        if self.draft.rounds and self._starts_a_match(line, ahead):
            self.found.append(Draft(self.table.names, Facts()))
        elif self._closed and line.has_scores:
            self.draft.totals = None  # it was a subtotal
        about = replace(line.facts, note="")
        if not self.draft.rounds:
            about = about.over(self.caption)
        self.draft.facts = self.draft.facts.over(about)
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
                self.report.warn(
                    f"The date changes at cells {line.span} while the rounds count on, "
                    "so they were read as one match."
                )
                return False
            return new_day
        if new_day or self.caption.date or re.search(r"\d", self.caption.title[-3:]):
            return True
        if line.label and line.label == first.label != last.label:
            return not ahead or ahead[0].label == draft.rounds[1].label or not ahead[0].has_scores
        if self.labelled:
            return False
        if starts_over(draft.rounds, line):
            self.report.say(f"The running totals start over at cells {line.span}, as a new match.")
            return True
        if draft.totals and self._closed:
            carried = _sums([draft.totals, line], len(line.cells))
            return not ahead or _agreement(ahead[0], carried) < 1
        unbroken = [other for other in ahead[:-1] if other.has_scores and not other.after_gap]
        if line.after_gap and min(len(draft.rounds), len(unbroken) + 1) >= _SHORTEST_MATCH:
            self.report.warn(f"The blank row above cells {line.span} was taken to start a match.")
            return True
        return False
