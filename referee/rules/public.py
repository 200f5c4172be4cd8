"""The names that `referee.rules` offers to programs. `docs/api.md` describes them."""

from referee.errors import RefereeError
from referee.rules.checks.layoff import judge_layoff
from referee.rules.checks.meld import judge_meld
from referee.rules.checks.opening import judge_opening
from referee.rules.checks.swap import judge_swap
from referee.rules.checks.tabled import read_tabled
from referee.rules.model.card_text import read_card, read_cards
from referee.rules.profiles.builtin import builtin_profile
from referee.rules.rulings.buy import BuyCall, judge_buy
from referee.rules.rulings.discard import judge_discard
from referee.rules.rulings.out import judge_out
from referee.rules.rulings.plan import judge_plan
from referee.rules.rulings.score import judge_score

__all__ = [
    "BuyCall",
    "RefereeError",
    "builtin_profile",
    "judge_buy",
    "judge_discard",
    "judge_layoff",
    "judge_meld",
    "judge_opening",
    "judge_out",
    "judge_plan",
    "judge_score",
    "judge_swap",
    "read_card",
    "read_cards",
    "read_tabled",
]
