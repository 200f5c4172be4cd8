"""The Referee screen. Cards travel only in POST bodies, so no hand is left in an address or log."""

from typing import Any

from flask import Blueprint, Response, abort, jsonify, render_template, request
from marshmallow import Schema

from referee.rules.card_text import read_cards
from referee.rules.contract import contract_in_brief
from referee.rules.profile import Rules
from referee.rules.rulings.plan import judge_plan
from referee.scoring.sheet import Sheet
from referee.store.matches import find_match, find_row, latest_matches, with_sheet
from referee.store.profiles import all_profiles
from referee.web.api.fields import Cards, Flag
from referee.web.api.ruling_requests import REQUESTS
from referee.web.asking import open_case
from referee.web.verdict_view import VerdictView

blueprint = Blueprint("referee", __name__)

QUESTIONS = {
    "meld": "Is this a legal meld?",
    "opening": "Is this a legal opening?",
    "plan": "Can I go down?",
    "layoff": "Can I add this?",
    "swap": "Can I take that joker?",
    "out": "Could I have gone out?",
    "buy": "Who gets the discard?",
    "discard": "Rummy! Did that card fit?",
    "score": "What do these cards cost?",
}


class TypedCardsSchema(Schema):
    text = Cards(required=True)
    suits_needed = Flag(required=True)


@blueprint.get("/referee")
def screen() -> str:
    if match_id := request.args.get("match"):
        stored = find_match(match_id)
        return _page(match=stored.row, **_in_match(stored.sheet))
    games = {
        profile.id: [_round(profile.rules(number)) for number in range(1, len(profile.rounds) + 1)]
        for profile in all_profiles()
    }
    latest = next(iter(latest_matches(1)), None)
    chosen = request.args.get("profile") or (latest and latest.sheet.profile.id)
    return _page(profiles=all_profiles(), games=games, chosen=chosen, latest=latest)


@blueprint.get("/matches/<match_id>/referee/live")
def live(match_id: str) -> Response:
    row = find_row(match_id)
    if request.args.get("revision") == str(row.revision):
        return jsonify(revision=row.revision)
    context = _in_match(with_sheet(row).sheet)
    html = render_template("referee/_in_match.html", **context)
    return jsonify(revision=row.revision, html=html, state=context["state"])


@blueprint.post("/referee/cards")
def cards() -> Response:
    """Typed text as cards: the browser never reads card text itself."""
    typed = TypedCardsSchema().load(request.get_json())
    return jsonify(cards=[str(card) for card in read_cards(**typed)])


@blueprint.post("/referee/verdict/<question>")
def verdict(question: str) -> Response:
    if question not in REQUESTS:
        abort(404)
    view = _view(question)
    return jsonify(html=render_template("referee/_verdict.html", view=view))


@blueprint.post("/referee/auto-plan")
def auto_plan() -> Response:
    """The builder's slots and the rest of the hand: an opening, or else the nearest to one."""
    view = _view("plan")
    piles = [meld.cards for meld in view.verdict.melds]
    if not piles:
        plan = judge_plan(view.case.rules, view.case.cards("hand"))
        piles = [meld.cards for meld in plan.melds] or [
            tuple(card.bare for place, card in enumerate(meld.cards) if place not in meld.holes)
            for meld in plan.nearest
        ]
    return jsonify(
        melds=[[str(card) for card in pile] for pile in piles],
        message=" ".join(fault.message for fault in view.verdict.reasons),
    )


def _view(question: str) -> VerdictView:
    return VerdictView(open_case(question, REQUESTS[question]().load(request.get_json())))


def _page(**context: Any) -> str:
    return render_template("referee/referee.html", questions=QUESTIONS, **context)


def _round(rules: Rules) -> dict[str, Any]:
    return {
        "number": rules.round,
        "contract": contract_in_brief(rules.contract),
        "slots": [[slot.in_words()[2:].capitalize(), slot.size] for slot in rules.contract],
        "exact": rules.settings.opening_sizes == "exact",
    }


def _in_match(sheet: Sheet) -> dict[str, Any]:
    round = sheet.next_round or sheet.rounds[-1]
    state = _round(round.rules) | {
        "match": sheet.match.id,
        "players": [
            {"id": seat, "name": sheet.name(seat), "opened": seat in round.opened}
            for seat in round.playing
        ],
        "table": [
            {"id": t.id, "player": sheet.name(t.seat), "cards": list(map(str, t.meld.cards))}
            for t in round.table
        ],
    }
    return {"sheet": sheet, "round": round, "state": state}
