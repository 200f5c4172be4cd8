"""The API's rulings. They store nothing."""

from typing import Any

from referee.services.rulings import open_case
from referee.web.api.blueprint import api_blueprint
from referee.web.api.ruling_answers import ANSWERS
from referee.web.api.ruling_requests import REQUESTS
from referee.wording.headlines import headline

blueprint = api_blueprint("rulings")


def answer(question: str, request: dict[str, Any]) -> dict[str, Any]:
    case = open_case(question, request)
    verdict = case.verdict
    found = vars(verdict) | {"headline": headline(question, verdict)}
    if question == "layoff" and "hand" in request:
        found["stranded"] = [case.stranded(result) for result in verdict.melds]
    if request["explain"]:
        found["turns_on"] = case.turning_points()
        found["elsewhere"] = [
            {"profile": profile.id, "legal": other.legal, "headline": headline(question, other)}
            for profile, other in case.other_opinions()
        ]
    return found


def _add_route(question: str) -> None:
    @blueprint.route(f"/{question}", methods=["POST"], endpoint=question)
    @blueprint.doc(summary=f"The {question} ruling.")
    @blueprint.arguments(REQUESTS[question])
    @blueprint.response(200, ANSWERS[question])
    def rule(request: dict[str, Any]) -> dict[str, Any]:
        return answer(question, request)


for name in REQUESTS:
    _add_route(name)
