"""Each verdict in a few words."""

from referee.rules.model.verdict import Verdict
from referee.rules.rulings.buy import BuyVerdict
from referee.rules.rulings.discard import DiscardVerdict
from referee.rules.rulings.plan import PlanVerdict
from referee.rules.rulings.score import ScoreVerdict
from referee.words import counted

_YES_AND_NO = {
    "meld": ("Legal meld", "Not a legal meld"),
    "opening": ("Legal way to go down", "Not a legal way to go down"),
    "plan": ("Your hand holds the contract", "Your hand can't make the contract"),
    "down": ("You can go down", "You can't go down"),
    "layoff": ("You can add it", "You can't add it"),
    "swap": ("You can take the wild", "You can't take the wild"),
    "out": ("There is a way out", "There is no way out"),
    "discard": ("It fits no meld: a safe discard", "That card can't be discarded"),
    "buy": ("", "Nobody buys it"),
    "score": ("", "That can't be a hand"),
}


def headline(question: str, verdict: Verdict) -> str:
    match verdict:
        case PlanVerdict(missing=int(missing)) if missing:
            return f"Not yet: {counted(missing, 'card')} short"
        case ScoreVerdict(points=int(points)):
            return counted(points, "point")
        case BuyVerdict(buyer=str(buyer), extra_cards=extra):
            cards = counted(extra, "extra card") if extra else "no extra card"
            return f"{buyer} gets it, with {cards}"
        case BuyVerdict(taken_by=str(player)):
            return f"{player} takes it, free"
        case DiscardVerdict(legal=True, penalty_cards=penalty) if penalty:
            return f"Rummy! It fits, and costs {counted(penalty, 'card')}"
        case DiscardVerdict(legal=True, fits=fits) if fits:
            return "It fits, but there is no penalty"
    yes, no = _YES_AND_NO[question]
    return yes if verdict.legal else no
