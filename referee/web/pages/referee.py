"""The Referee screen. Cards travel only in POST bodies, so no hand is left in an address or log."""

from typing import Any, cast

from flask import Response, abort, jsonify, render_template, request

from referee.rules.model.card_text import CardText, read_cards
from referee.rules.rulings.plan import PlanVerdict
from referee.schemas import load, object_of
from referee.scoring.checks.requests import REQUEST_FIELDS
from referee.services.rulings import open_case
from referee.store.matches import find_match, latest_matches
from referee.store.profiles import all_profiles
from referee.web.live import live_context, poll
from referee.web.views.referee_state import round_state
from referee.web.views.verdict_view import VerdictView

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


def live(match_id: str) -> Response:
    return poll("referee", match_id)


def cards() -> Response:
    """Typed text as cards: the browser never reads card text itself."""
    typed = load(
        object_of(text=REQUEST_FIELDS[CardText](required=True), suits_needed=bool)(),
        request.get_json(),
    )
    return jsonify(cards=[str(card) for card in read_cards(**typed)])


def verdict(question: str) -> Response:
    if question not in QUESTIONS:
        abort(404)
    view = VerdictView(open_case("down" if question == "plan" else question, request.get_json()))
    return jsonify(html=render_template("referee/_verdict.html", view=view))


def auto_plan() -> Response:
    """The builder's slots and the rest of the hand: an opening, or else the nearest to one."""
    plan = cast(PlanVerdict, open_case("down", request.get_json()).verdict)
    piles = [meld.cards for meld in plan.melds] or [
        tuple(card.bare for place, card in enumerate(meld.cards) if place not in meld.holes)
        for meld in plan.nearest
    ]
    return jsonify(
        melds=[[str(card) for card in pile] for pile in piles],
        message=" ".join(fault.message for fault in plan.reasons),
    )


def _page(**context: Any) -> str:
    return render_template("referee/referee.html", questions=QUESTIONS, **context)
