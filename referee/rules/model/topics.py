"""The settings by topic, in the order that the rule book, the editor and a file give them."""

from typing import NamedTuple


class Topic(NamedTuple):
    id: str
    title: str
    settings: tuple[str, ...]


def _topic(id: str, title: str, settings: str) -> Topic:
    return Topic(id, title, tuple(settings.split()))


TOPICS = (
    _topic("players", "Players and pack", "min_players max_players decks jokers"),
    _topic("turn", "A turn", "direction stock_runs_out discard_wilds rummy_penalty"),
    _topic(
        "melds",
        "Melds and wilds",
        "wild_cards ace ace_at_both_ends set_naturals run_naturals max_wilds wild_share "
        "adjacent_wilds pair_wilds",
    ),
    _topic("opening", "Opening", "opening_sizes same_rank_sets same_suit_runs"),
    _topic("laying-off", "Laying off", "lay_off_when_opening limits_bind_layoffs pair_layoffs"),
    _topic("swapping", "Swapping for a wild", "swap_from swap_when swapped_wild"),
    _topic(
        "buying",
        "Buying",
        "buys buys_per_match extra_cards buy_priority buy_on_turn buy_own_discard "
        "buy_after_opening consecutive_buys buy_needs_stock",
    ),
    _topic("going-out", "Going out", "last_discard whole_hand"),
    _topic("card-values", "Card values", "values"),
    _topic(
        "winning",
        "Bonuses, penalties and winning",
        "ties perfect_cut one_play one_play_no_wild doubling extra_buy wrong_opening "
        "wrong_opening_bars",
    ),
)
