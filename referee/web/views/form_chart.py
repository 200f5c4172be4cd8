"""The geometry of a player's form: how much of the table they beat, match by match."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

LEFT, RIGHT, TOP, BOTTOM = 58, 330, 12, 132
TREND_MATCHES = 5


@dataclass(frozen=True)
class FormChart:
    levels: list[tuple[float, str]]  # y, label
    dots: list[tuple[float, float]]
    trend: list[tuple[float, float]]  # at each match, the average of the last few


def form_chart(shares: Sequence[float]) -> FormChart | None:
    if len(shares) < 2:
        return None

    def point(index: int, share: float) -> tuple[float, float]:
        x = LEFT + (RIGHT - LEFT) * index / (len(shares) - 1)
        return round(x, 1), round(BOTTOM - (BOTTOM - TOP) * share, 1)

    return FormChart(
        levels=[(TOP, "First"), ((TOP + BOTTOM) / 2, "Middle"), (BOTTOM, "Last")],
        dots=[point(index, share) for index, share in enumerate(shares)],
        trend=[
            point(index, fmean(shares[: index + 1][-TREND_MATCHES:]))
            for index in range(len(shares))
        ],
    )
