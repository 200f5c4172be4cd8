"""The bonuses and penalties that a profile can play."""

from typing import NamedTuple

from referee.rules.model.settings import Settings

DOUBLING = "doubling"
WRONG_OPENING = "wrong_opening"
EXTRA_BUY = "extra_buy"
FOR_GOING_OUT = ("one_play", "one_play_no_wild", DOUBLING)


class AdjustmentRule(NamedTuple):
    """`rule` is the setting that holds its points. Rules of one `feat` apply once in a round."""

    rule: str
    label: str
    feat: str | None = None


ADJUSTMENT_RULES = {
    rule.rule: rule
    for rule in (
        AdjustmentRule("perfect_cut", "Perfect cut", "cut"),
        AdjustmentRule("one_play", "Whole hand in one play", "one play"),
        AdjustmentRule("one_play_no_wild", "Whole hand in one play, no wild", "one play"),
        AdjustmentRule(DOUBLING, "Went down and out in one turn", "doubling"),
        AdjustmentRule(EXTRA_BUY, "Buy over the limit"),
        AdjustmentRule(WRONG_OPENING, "Went down wrongly"),
    )
}


def adjustments_played(settings: Settings) -> dict[str, int]:
    """The points of each rule in play. Doubling has none of its own: it changes the others'."""
    played = {rule: getattr(settings, rule) for rule in ADJUSTMENT_RULES if getattr(settings, rule)}
    if settings.doubling:
        played[DOUBLING] = 0
    if settings.wrong_opening_bars:
        played[WRONG_OPENING] = settings.wrong_opening
    return played
