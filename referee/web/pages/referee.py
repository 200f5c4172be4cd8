"""The Referee screen. Cards travel only in POST bodies, so no hand is left in an address or log."""

from typing import Any

from flask import Blueprint, Response, abort, jsonify, render_template, request
from marshmallow import Schema

from referee.rules.model.card_text import read_cards
from referee.services.rulings import open_case
from referee.store.matches import find_match, latest_matches
from referee.store.profiles import all_profiles
from referee.web.api.fields import Cards, Flag
from referee.web.api.ruling_requests import REQUESTS
from referee.web.live import live_context, poll
from referee.web.views.referee_state import round_state
from referee.web.views.verdict_view import VerdictView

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
        return _page(**live_context(find_match(match_id), "referee"))
    games = {
        profile.id: [
            round_state(profile.rules(number)) for number in range(1, len(profile.rounds) + 1)
        ]
        for profile in all_profiles()
    }
    latest = next(iter(latest_matches(1)), None)
    chosen = request.args.get("profile") or (latest and latest.sheet.profile.id)
    return _page(profiles=all_profiles(), games=games, chosen=chosen, latest=latest)


@blueprint.get("/matches/<match_id>/referee/live")
def live(match_id: str) -> Response:
    return poll("referee", match_id)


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
    piles = [meld.cards for meld in view.verdict.melds or view.plan.melds] or [
        tuple(card.bare for place, card in enumerate(meld.cards) if place not in meld.holes)
        for meld in view.plan.nearest
    ]
    return jsonify(
        melds=[[str(card) for card in pile] for pile in piles],
        message=" ".join(fault.message for fault in view.verdict.reasons),
    )


def _view(question: str) -> VerdictView:
    asked = REQUESTS[question]().load(request.get_json())
    return VerdictView(open_case(question, asked | {"whole_hand_rule": True}))


def _page(**context: Any) -> str:
    return render_template("referee/referee.html", questions=QUESTIONS, **context)
