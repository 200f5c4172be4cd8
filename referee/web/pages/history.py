"""History: the list of matches, the leaderboard, the records, and a match's date and title."""

from datetime import date
from math import ceil

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.errors import RefereeError, quoted
from referee.exchange.record import FIRST_DAY, LAST_DAY
from referee.services.matches import describe_match
from referee.store.matches import find_match, find_row
from referee.store.players import all_players, find_player
from referee.store.statistics import history
from referee.store.statistics import players as statistics
from referee.store.statistics.records import longest_streak, records_by_game
from referee.web.dates import match_day, viewer_zone
from referee.web.errors import status_of
from referee.web.live import live_context
from referee.web.views.race_chart import race_chart
from referee.web.views.seats import Mark, marks_for


def matches() -> ResponseReturnValue:
    error, count, listed, page, pages = None, 0, [], 1, 1
    try:
        filters = _filters()
        count = history.count_matches(filters)
        page, pages = _paging(count)
        listed = history.list_matches(filters, page)
    except RefereeError as refusal:
        error = refusal
    return render_template(
        "history/matches.html",
        chosen={
            k: v for k in ("player", "profile", "since", "until") if (v := request.args.get(k))
        },
        players=all_players(),
        games=history.games_played(),
        deleted=history.count_deleted(),
        listed=[(match.row, match.scores, _marks_by_name(match)) for match in listed],
        count=count,
        page=page,
        pages=pages,
        error=error,
    ), status_of(error) if error else 200


def deleted() -> str:
    page, pages = _paging(history.count_deleted())
    return render_template(
        "history/deleted.html", matches=history.deleted_matches(page), page=page, pages=pages
    )


def leaderboard() -> str:
    return render_template(
        "history/leaderboard.html",
        ranked=statistics.leaderboard(),
        even=statistics.EVEN_MATCHES,
    )


def records() -> str:
    return render_template("history/records.html", streak=longest_streak(), games=records_by_game())


def printed(match_id: str) -> str:
    stored = find_match(match_id)
    held_cards = [
        (round.number, stored.sheet.name(seat), hand.cards)
        for round in stored.sheet.rounds
        for seat, hand in round.hands.by_seat.items()
        if hand.cards
    ]
    context = live_context(stored, "watch") | {"chart": race_chart(stored.sheet)}
    return render_template("history/print.html", held_cards=held_cards, **context)


def describe(match_id: str) -> ResponseReturnValue:
    form, row = request.form, find_row(match_id)
    try:
        day = _day(form.get("day", ""), "day")
        describe_match(
            match_id,
            title=form.get("title", row.title),
            note=form.get("note", row.note),
            day=None if day == match_day(row) else day,
        )
    except RefereeError as error:
        page = render_template("history/about.html", match=find_match(match_id).row, error=error)
        return page, status_of(error)
    return redirect(url_for("table.table", match_id=match_id), 303)


def _marks_by_name(match: history.Listed) -> dict[str, Mark]:
    scored = {score.name for score in match.scores}
    names = (seat.player.name for seat in match.row.seats)
    return marks_for({name: name for name in names if name in scored})


def _filters() -> history.Filters:
    args = request.args
    since, until = (_day(args.get(name, ""), name) for name in ("since", "until"))
    if since and until and since > until:
        raise RefereeError("bad_date", "The first day is after the last one. Swap them.")
    player = args.get("player") and find_player(abs(args.get("player", 0, type=int))).id
    return history.Filters(player or None, args.get("profile"), since, until, viewer_zone())


def _day(typed: str, field: str) -> date | None:
    if not typed.strip():
        return None
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError:
        message = f"{quoted(typed)} is not a date. Write it like 2025-12-24."
        raise RefereeError("bad_date", message, field=field) from None
    if not FIRST_DAY <= day <= LAST_DAY:
        raise RefereeError("bad_date", f"Check the year in {quoted(typed)}.", field=field)
    return day


def _paging(count: int) -> tuple[int, int]:
    """The page asked for, or the nearest that there is, and how many there are."""
    pages = max(1, ceil(count / history.PAGE))
    return min(max(1, request.args.get("page", 1, type=int)), pages), pages
