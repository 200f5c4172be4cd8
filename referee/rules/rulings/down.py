"""Can I go down now, under every rule of this round?"""

from collections.abc import Sequence
from dataclasses import replace

from referee.rules.model.cards import Card
from referee.rules.model.profile import Rules
from referee.rules.rulings.out import judge_out
from referee.rules.rulings.plan import PlanVerdict, judge_plan
from referee.rules.solver.budget import NODES
from referee.rules.solver.outlines import Outline


def judge_down(rules: Rules, hand: Sequence[Card], budget: int = NODES) -> PlanVerdict:
    """The plan, unless the whole hand must go down at once: then going down is going out."""
    plan = judge_plan(rules, hand, budget)
    if not (plan.legal and rules.settings.whole_hand):
        return plan
    way = judge_out(rules, hand, (), "no", budget)
    if way.legal:
        return replace(plan, melds=way.melds, leftover=(way.discard,) if way.discard else ())
    nearest = tuple(Outline(meld.kind, meld.cards, ()) for meld in plan.melds)
    return replace(plan, legal=False, reasons=way.reasons, melds=(), nearest=nearest)
