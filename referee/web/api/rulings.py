"""The API's rulings. They store nothing, and answer with a verdict's own attributes."""

from functools import cache
from typing import Any, NamedTuple, get_type_hints

from marshmallow import Schema, fields

from referee.rules.model.cards import Card
from referee.rules.rulings.second_opinion import TurningPoint
from referee.schemas import field_for
from referee.services.rulings import JUDGES, open_case
from referee.web.api.operations import body
from referee.wording.headlines import headline


class Opinion(NamedTuple):
    profile: str
    legal: bool
    headline: str


def rule(question: str) -> Any:
    case = open_case(question, body())
    verdict = case.verdict
    found = vars(verdict) | {"headline": headline(question, verdict)}
    if question == "layoff" and "hand" in case.request:
        found["stranded"] = [case.stranded(result) for result in verdict.melds]
    if case.explain:
        found["turns_on"] = case.turning_points()
        found["elsewhere"] = [
            Opinion(profile.id, other.legal, headline(question, other))
            for profile, other in case.other_opinions()
        ]
    return answer_schema(question).dump(found)


@cache
def answer_schema(question: str) -> Schema:
    added = {"headline": str, "turns_on": list[TurningPoint], "elsewhere": list[Opinion]}
    added |= {"stranded": list[list[Card]]} if question == "layoff" else {}
    hints = get_type_hints(get_type_hints(JUDGES[question])["return"]) | added
    own: dict[str, Any] = {name: field_for(hint, _AS_TEXT) for name, hint in hints.items()}
    if "card_values" in own:
        own["card_values"].data_key = "cards"
    return Schema.from_dict(own, name=f"{question.title()}Verdict")()


_AS_TEXT = {Card: fields.String}
