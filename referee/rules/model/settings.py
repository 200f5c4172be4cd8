"""Every setting that a game of Contract Rummy can differ in."""

from dataclasses import dataclass
from typing import Literal

FEWEST_PLAYERS = 2
MOST_PLAYERS = 10
MOST_ROUNDS = 30

Jokers = Literal[
    "none", "1_per_deck", "2_per_deck", "3_per_deck", "4_per_deck", "one_fewer_than_players"
]
FACE_VALUES = (
    ("A", 15),
    *((str(rank), rank) for rank in range(2, 11)),
    *((rank, 10) for rank in "JQK"),
    ("JK", 15),
)


@dataclass(frozen=True)
class Settings:
    """The rules in force. `None` means no limit.

    A stored profile that lacks a setting gets the default here, so a new setting's default
    must be the behaviour from before it existed, and no default may ever change.
    """

    # The table
    min_players: int = 3
    max_players: int = 8
    decks: tuple[tuple[int, int], ...] = ((2, 2),)  # (from this many players, decks)
    jokers: Jokers = "2_per_deck"
    direction: Literal["left", "right"] = "left"
    stock_runs_out: Literal["reshuffle", "round_ends"] = "reshuffle"

    # Wilds; jokers are always wild
    wild_cards: tuple[str, ...] = ()  # ranks such as "2", or cards such as "AH"
    set_naturals: int = 0
    run_naturals: int = 0
    max_wilds: int | None = None
    wild_share: Literal["any", "no_more_than_naturals", "fewer_than_naturals"] = "any"
    adjacent_wilds: bool = True
    limits_bind_layoffs: bool = False
    pair_wilds: bool = True  # a pair is a set of two cards

    # Melds and opening
    ace: Literal["high", "low", "low_or_high", "round_the_corner"] = "low_or_high"
    ace_at_both_ends: bool = True
    opening_sizes: Literal["exact", "at_least"] = "exact"
    same_rank_sets: bool = True
    same_suit_runs: Literal["free", "not_end_to_end", "gap_of_two", "banned"] = "free"

    # After opening
    lay_off_when_opening: bool = False
    pair_layoffs: bool = True
    swap_from: Literal["none", "runs", "sets", "any"] = "none"
    swap_when: Literal["later_turn", "once_opened", "any_time"] = "later_turn"
    swapped_wild: Literal["played", "slides", "kept"] = "played"

    # Discarding and going out
    whole_hand: bool = False
    last_discard: Literal["required", "optional", "forbidden"] = "required"
    discard_wilds: bool = True
    rummy_penalty: int = 0

    # Buying
    buys: int | None = None
    buys_per_match: int | None = None
    extra_cards: int = 1
    buy_priority: Literal["first_to_call", "turn_order", "from_dealer"] = "turn_order"
    buy_on_turn: bool = False
    buy_own_discard: bool = False
    buy_after_opening: bool = True
    consecutive_buys: bool = True
    buy_needs_stock: bool = False

    # Scoring; a bonus or penalty of 0 is not played
    values: tuple[tuple[str, int], ...] = FACE_VALUES  # a card's own value beats its rank's
    ties: Literal["share", "most_rounds_out"] = "share"
    perfect_cut: int = 0
    one_play: int = 0
    one_play_no_wild: int = 0
    doubling: bool = False
    extra_buy: int = 0
    wrong_opening: int = 0
    wrong_opening_bars: bool = False


# The settings that one round may set for itself.
ROUND_SETTINGS = ("buys", "extra_cards", "opening_sizes", "whole_hand", "last_discard")
