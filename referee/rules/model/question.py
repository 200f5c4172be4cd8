"""The name of each ruling, as the API and stored rulings have it."""

from typing import Literal

Question = Literal[
    "meld", "opening", "plan", "down", "layoff", "swap", "out", "discard", "buy", "score"
]
