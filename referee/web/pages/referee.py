"""The Referee screen. Cards travel only in POST bodies, so no hand is left in an address or log."""

from typing import Any, cast

from flask import Response, abort, jsonify, render_template, request

from referee.rules.model.card_text import CardText, read_cards
from referee.rules.model.profile import Rules
from referee.rules.model.setting_tables import TABLE_SIZES
from referee.rules.model.settings import SETTINGS
from referee.rules.rulings.plan import PlanVerdict
from referee.schemas import load, object_of
from referee.scoring.checks.requests import REQUEST_FIELDS
from referee.services.rulings import open_case
from referee.store.matches import find_match, in_play, latest_matches, matches_in, revisions_in
from referee.store.profiles import all_profiles
from referee.web.live import live_context, poll
from referee.web.views.referee_state import referee_state, round_state
from referee.web.views.verdict_view import VerdictView
from referee.wording.changes import setting_name
from referee.wording.questions import QUESTIONS
from referee.wording.search import round_rules, search_rules


def screen() -> str:
    """The match or game that the address names, or else the latest match in progress, if any."""
    args, match_id = request.args, request.args.get("match")
    if not match_id and "profile" not in args:
        match_id = next(iter(revisions_in(in_play(1))), None)
    if not match_id:
        game = _game_rules()
        return _screen(rules=game, state=round_state(game))
    stored = find_match(match_id)
    context = live_context(stored, "referee")
    if (number := args.get("round", 0, int)) and number < stored.sheet.latest_round.number:
        earlier = stored.sheet.round(number)
        context |= {"earlier": earlier, "state": referee_state(stored.sheet, earlier)}
    return _screen(**context)


def _screen(**context: Any) -> str:
    return render_template("referee/referee.html", QUESTIONS=QUESTIONS, **context)


def choose() -> str:
    """Another round, match or game to rule on."""
    match_id = request.args.get("match")
    return render_template(
        "referee/choose.html",
        stored=find_match(match_id) if match_id else None,
        rules=None if match_id else _game_rules(),
        playing=matches_in(in_play(6)),
        profiles=all_profiles(),
    )


def rules() -> Response:
    """The round's rules that a search finds, or all those under a topic."""
    args = request.args
    if "match" in args:
        sheet = find_match(args["match"]).sheet
        asked = sheet.round(args.get("round", 1, int)).rules_for(args.get("player"))
    else:
        asked = _game_rules()
    setting = SETTINGS.get(setting_name(args.get("setting", "")))
    if topic := setting.about.topic.id if setting else args.get("topic"):
        found = [rule for rule in round_rules(asked) if rule.topic.id == topic]
        found.sort(key=lambda rule: not setting or SETTINGS.get(rule.setting) is not setting)
    else:
        found = search_rules(asked, args.get("q", ""))
    return jsonify(html=render_template("referee/_found.html", found=found))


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
    question = "down" if question == "plan" else question
    if question not in QUESTIONS:
        abort(404)
    view = VerdictView(open_case(question, request.get_json()))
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


def _game_rules() -> Rules:
    """The game, round and table size in the address; by default, round 1 of the last one played."""
    args, offered = request.args, {profile.id: profile for profile in all_profiles()}
    chosen = args.get("profile") or next((m.sheet.profile.id for m in latest_matches(1)), "")
    profile = offered.get(chosen) or next(iter(offered.values()))
    players = args.get("player_count", type=int)
    round = min(max(args.get("round", 1, int), 1), len(profile.rounds))
    return profile.rules(round, players if players in TABLE_SIZES else None)
