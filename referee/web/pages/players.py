"""The players: each one's figures, and renaming, merging and retiring them."""

from datetime import datetime, timedelta

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.errors import RefereeError
from referee.services.players import check_merge, merge_players, rename_player, set_retired
from referee.store.models import now
from referee.store.players import all_players, find_player
from referee.store.statistics import players as statistics
from referee.web.dates import local
from referee.web.errors import status_of
from referee.web.views.form_chart import TREND_MATCHES, form_chart
from referee.web.views.seats import marks_for


def everyone() -> str:
    players = all_players()
    return render_template(
        "history/players.html",
        players=players,
        marks=marks_for({player.name: player.name for player in players}),
        played=statistics.matches_by_player(),
    )


def player(player_id: int) -> str:
    found = find_player(player_id)
    outings = statistics.latest_placings(player_id)
    new_year = local(datetime(now().year, 1, 1))
    return render_template(
        "history/player.html",
        player=found,
        summary=statistics.summary(player_id),
        scores=statistics.scores_by_game(player_id),
        contracts=statistics.costly_contracts(player_id),
        rivals=statistics.head_to_head(player_id),
        outings=outings,
        years=statistics.year_by_year(player_id, new_year.utcoffset() or timedelta()),
        chart=form_chart([outing.beaten for outing in outings]),
        trend_matches=TREND_MATCHES,
    )


def edit(player_id: int, error: RefereeError | None = None) -> str:
    return render_template(
        "history/edit_player.html",
        player=find_player(player_id),
        players=all_players(),
        error=error,
    )


def rename(player_id: int) -> ResponseReturnValue:
    try:
        rename_player(player_id, request.form.get("name", ""))
    except RefereeError as error:
        return edit(player_id, error), status_of(error)
    return redirect(url_for(".player", player_id=player_id), 303)


def merge(player_id: int) -> ResponseReturnValue:
    """Ask for confirmation, then merge. A merge can't be undone."""
    try:
        player, kept = find_player(player_id), find_player(abs(request.form.get("into", 0, int)))
        if "sure" not in request.form:
            check_merge(player, kept)
            return render_template("history/merge.html", player=player, kept=kept)
        message = f"{player.name}'s matches are now {kept.name}'s."
        merge_players(player_id, kept.id)
    except RefereeError as error:
        return edit(player_id, error), status_of(error)
    flash(message)
    return redirect(url_for(".player", player_id=kept.id), 303)


def retire(player_id: int) -> ResponseReturnValue:
    set_retired(player_id, request.form.get("retired") == "yes")
    return redirect(url_for(".player", player_id=player_id), 303)
