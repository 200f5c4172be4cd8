"""A match's result as plain text, to paste into a family chat."""

from datetime import date

from referee.scoring.sheet import Sheet
from referee.words import counted, listed, ordinal


def result_text(sheet: Sheet, title: str, day: date) -> str:
    """The result in short lines. It has no columns, as chats use letters of uneven width."""
    lines = [title, f"{sheet.profile.name}, {day_in_words(day)}", _outcome(sheet)]
    lines += (f"{ordinal(s.place)} {sheet.name(s.seat)}: {s.total}" for s in sheet.standings)
    return "\n".join(filter(None, lines))


def _outcome(sheet: Sheet) -> str:
    if winners := [sheet.name(seat) for seat in sheet.winners]:
        return f"{listed(winners)} {'shared the win' if winners[1:] else 'won'}!"
    played = counted(sum(round.over and round.scored for round in sheet.rounds), "round")
    return f"After {played}:" if sheet.current else f"Ended early, after {played}:"


def day_in_words(day: date) -> str:
    """`25 Dec 2026`."""
    return f"{day.day} {day:%b %Y}"
