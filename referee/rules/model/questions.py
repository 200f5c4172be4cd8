"""Each setting in players' words: the question it answers, and each answer as a sentence."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from referee.rules.model.card_text import read_cards
from referee.rules.model.cards import rank_plural
from referee.rules.model.setting_fields import NO_LIMIT
from referee.words import counted, listed


@dataclass(frozen=True)
class Question:
    """`usual` holds the plain values that tables commonly play; `say` words any value."""

    text: str
    usual: tuple[Any, ...]
    say: Callable[[Any], str]


def _choice(text: str, /, **answers: str) -> Question:
    return Question(text, tuple(answers), answers.__getitem__)


def _yes_no(text: str, yes: str, no: str) -> Question:
    return Question(text, (True, False), lambda value: yes if value else no)


def _number(
    text: str, usual: tuple[Any, ...], sentence: str, noun: str, zero: str = "", no_limit: str = ""
) -> Question:
    def say(value: Any) -> str:
        if value == NO_LIMIT:
            return no_limit
        return zero if value == 0 else sentence.format(counted(abs(value), noun))

    return Question(text, usual, say)


def _card_group(name: str) -> str:
    (card,) = read_cards(name, suits_needed=False)
    return f"the {card.label}" if card.suit else rank_plural(card.rank)


def _say_wilds(names: list[str]) -> str:
    groups = list(map(_card_group, names))
    if {"AD", "AH"} <= set(names):
        groups = [_card_group(name) for name in names if name not in ("AD", "AH")] + ["red aces"]
    return f"{listed(['Jokers', *groups])} are wild." if names else "Only jokers are wild."


def _say_decks(steps: Mapping[str, int]) -> str:
    first, *more = steps.items()
    later = "".join(f"; {decks} for {players} or more players" for players, decks in more)
    return f"Play with {counted(first[1], 'deck')}{later}."


def _say_values(values: Mapping[str, int]) -> str:
    by_points: dict[int, list[str]] = {}
    for name, points in values.items():
        by_points.setdefault(points, []).append(_card_group(name))
    parts = [f"{listed(groups)} {points}" for points, groups in sorted(by_points.items())]
    return f"Cards left in hand cost: {'; '.join(parts)}."


QUESTIONS: dict[str, Question] = {
    "min_players": _number("How few can play?", (), "The game needs at least {}.", "player"),
    "max_players": _number("How many can play?", (), "The game takes up to {}.", "player"),
    "decks": Question("How many decks?", tuple({"2": n} for n in range(1, 5)), _say_decks),
    "jokers": _choice(
        "How many jokers?",
        none="Play without jokers.",
        **{f"{n}_per_deck": f"Each deck brings {counted(n, 'joker')}." for n in range(1, 5)},
        one_fewer_than_players="Use one joker fewer than there are players.",
    ),
    "direction": _choice(
        "Which way does play go?",
        left="Play and the deal move to the left.",
        right="Play and the deal move to the right.",
    ),
    "stock_runs_out": _choice(
        "What if the stock runs out?",
        reshuffle="When the stock runs out, all the discards but the top one are shuffled.",
        round_ends="When the stock runs out, the round ends with nobody out.",
    ),
    "wild_cards": Question("Which cards are wild?", ([], ["2"], ["AD", "AH"]), _say_wilds),
    "set_naturals": _number(
        "How many natural cards must a set have?",
        (0, 1, 2, 3),
        "A set needs at least {}.",
        "natural card",
        zero="A set has no minimum of natural cards.",
    ),
    "run_naturals": _number(
        "How many natural cards must a run have?",
        (0, 1, 2, 3, 4),
        "A run needs at least {}.",
        "natural card",
        zero="A run has no minimum of natural cards.",
    ),
    "max_wilds": _number(
        "How many wilds may one meld hold?",
        (NO_LIMIT, 1, 2, 3),
        "A meld may hold at most {}.",
        "wild card",
        zero="A meld may hold no wild cards.",
        no_limit="There is no cap on the number of wilds in a meld.",
    ),
    "wild_share": _choice(
        "May wilds outnumber the naturals in a meld?",
        any="Wilds may outnumber the naturals in a meld.",
        no_more_than_naturals="A meld may hold no more wilds than naturals.",
        fewer_than_naturals="The naturals in a meld must outnumber the wilds.",
    ),
    "adjacent_wilds": _yes_no(
        "May two wilds lie side by side in a run?",
        "Wilds may lie side by side in a run.",
        "Wilds may not lie side by side in a run.",
    ),
    "limits_bind_layoffs": _yes_no(
        "Do the wild limits still hold when laying off?",
        "The wild limits also hold when laying off.",
        "The wild limits hold only when opening.",
    ),
    "pair_wilds": _yes_no(
        "May a pair hold a wild?", "A pair may hold wilds.", "A pair must be two natural cards."
    ),
    "ace": _choice(
        "Where does the ace go in a run?",
        high="The ace is high only.",
        low_or_high="The ace is low or high, but no run goes round the corner.",
        round_the_corner="The ace is low or high, and runs may go round the corner.",
        low="The ace is low only.",
    ),
    "ace_at_both_ends": _yes_no(
        "May a run have an ace at each end?",
        "A run may reach 14 cards, with an ace at each end.",
        "A run stops at 13 cards.",
    ),
    "opening_sizes": _choice(
        "May you open with longer melds than the contract asks?",
        exact="Opening melds have exactly the contract's sizes.",
        at_least="Opening melds may be longer than the contract asks.",
    ),
    "same_rank_sets": _yes_no(
        "May you open with two sets of one rank?",
        "Two sets in an opening may be of one rank.",
        "Each set in an opening must be of a different rank.",
    ),
    "same_suit_runs": _choice(
        "May you open with two runs of one suit?",
        free="Two runs in an opening may be of one suit, even end to end.",
        not_end_to_end="Two runs of one suit in an opening may not lie end to end.",
        gap_of_two="Two runs of one suit in an opening need a gap of two cards or more.",
        banned="Each run in an opening must be in a different suit.",
    ),
    "lay_off_when_opening": _yes_no(
        "May you lay off in the turn you open?",
        "You may lay off in the turn you open.",
        "You may not lay off until the turn after you open.",
    ),
    "pair_layoffs": _yes_no(
        "May cards be added to a pair?",
        "A pair may be added to like any set.",
        "Nothing may be added to a pair.",
    ),
    "swap_from": _choice(
        "May you swap a natural for a wild on the table?",
        none="A wild that has been played stays where it is.",
        runs="You may swap a natural for a wild in a run, but not in a set.",
        sets="You may swap a natural for a wild in a set, but not in a run.",
        any="You may swap a natural for a wild in any meld.",
    ),
    "swap_when": _choice(
        "When may you swap for a wild?",
        later_turn="You may swap once you have opened on an earlier turn.",
        once_opened="You may swap as soon as you have opened.",
        any_time="You may swap even before you open.",
    ),
    "swapped_wild": _choice(
        "What happens to a wild that you swap out?",
        played="A wild that you swap out must be played in the same turn.",
        slides="A wild swapped out of a run slides to either end of that run.",
        kept="A wild that you swap out may stay in your hand.",
    ),
    "whole_hand": _yes_no(
        "Must the whole hand go down at once?",
        "The whole hand goes down at once.",
        "You may open with cards still in your hand.",
    ),
    "last_discard": _choice(
        "Must you discard to go out?",
        required="You must discard your last card to go out.",
        optional="You may go out with or without a discard.",
        forbidden="You go out with no discard.",
    ),
    "discard_wilds": _yes_no(
        "May a wild be discarded?", "A wild may be discarded.", "A wild is never discarded."
    ),
    "rummy_penalty": _number(
        "What does a call of “Rummy!” cost?",
        (0, 1, 2),
        "An opened player who discards a card that fits a meld draws {} if someone calls “Rummy!”",
        "card",
        zero="Discarding a card that fits a meld costs nothing.",
    ),
    "buys": _number(
        "How many buys does each player get in a round?",
        (NO_LIMIT, 0, 1, 2, 3, 4),
        "Each player has {} in a round.",
        "buy",
        zero="There is no buying.",
        no_limit="There is no limit on buys in a round.",
    ),
    "buys_per_match": _number(
        "Is there a limit on buys for the whole match?",
        (NO_LIMIT, 6, 10, 12),
        "Each player has {} for the whole match.",
        "buy",
        zero="There is no buying in the match.",
        no_limit="There is no limit on buys for the whole match.",
    ),
    "extra_cards": _number(
        "How many extra cards come with a buy?",
        (0, 1, 2),
        "A buy brings {} from the stock.",
        "extra card",
        zero="A buy brings no extra card.",
    ),
    "buy_priority": _choice(
        "Who gets a buy that several want?",
        first_to_call="The first to call gets the buy.",
        turn_order="The caller nearest in turn order gets the buy.",
        from_dealer="The caller who plays soonest after the dealer gets the buy.",
    ),
    "buy_on_turn": _yes_no(
        "May the player on turn buy the discard and still draw?",
        "The player on turn may take the discard, or buy it and still draw.",
        "The player on turn may take the discard free, but not buy it.",
    ),
    "buy_own_discard": _yes_no(
        "May you buy your own discard?",
        "You may buy your own discard.",
        "You may not buy your own discard.",
    ),
    "buy_after_opening": _yes_no(
        "May you buy after opening?",
        "You may buy after opening.",
        "You may buy only until you open.",
    ),
    "consecutive_buys": _yes_no(
        "May one player buy two cards running?",
        "One player may buy two cards running.",
        "Nobody buys two cards running before the player on turn draws.",
    ),
    "buy_needs_stock": _yes_no(
        "Does a buy need a card to be left in the stock?",
        "A buy that brings a stock card needs one to be left.",
        "An empty stock is refilled for a buy.",
    ),
    "values": Question("What do the cards cost?", (), _say_values),
    "ties": _choice(
        "What if totals are equal?",
        share="Equal totals share the place.",
        most_rounds_out="Of equal totals, whoever went out most often places higher.",
    ),
    "perfect_cut": _number(
        "Is there a bonus for cutting exactly the cards to be dealt?",
        (0, -25, -50),
        "A perfect cut takes {} off your score.",
        "point",
        zero="There is no bonus for a perfect cut.",
    ),
    "one_play": _number(
        "Is there a bonus for the whole hand in one play?",
        (0, -25, -50),
        "Laying down the whole hand in one play takes {} off your score.",
        "point",
        zero="There is no bonus for the whole hand in one play.",
    ),
    "one_play_no_wild": _number(
        "Is that bonus different with no wild?",
        (0, -50, -100),
        "The whole hand in one play with no wild takes {} off your score.",
        "point",
        zero="There is no special bonus for one play with no wild.",
    ),
    "doubling": _yes_no(
        "Does opening and going out in one turn double the others' scores?",
        "Opening and going out in one turn doubles the others' scores.",
        "Scores are never doubled.",
    ),
    "extra_buy": _number(
        "What does a buy over the limit cost?",
        (0, 25, 50),
        "A buy over the limit costs {}.",
        "point",
        zero="There is no penalty for a buy over the limit.",
    ),
    "wrong_opening": _number(
        "What does a wrong opening cost?",
        (0, 25, 50),
        "A wrong opening costs {}.",
        "point",
        zero="A wrong opening costs no points.",
    ),
    "wrong_opening_bars": _yes_no(
        "Does a wrong opening bar you from melding?",
        "After a wrong opening you may not meld in that round.",
        "After a wrong opening you may try again.",
    ),
}


def setting_name(key: str) -> str:
    """The setting that a key is about: `last_discard` for `round.7.last_discard`."""
    parts = key.split(".")
    return parts[-1] if parts[0] == "round" else parts[0]


def statement(key: str, value: Any) -> str:
    """The rule that a plain value under a setting key makes, as a sentence."""
    parts = key.split(".")
    if parts[0] == "values" and len(parts) == 2:
        return f"Count {counted(value, 'point')} for {_card_group(parts[1])}."
    sentence = QUESTIONS[setting_name(key)].say(value)
    return f"Round {parts[1]}: {sentence}" if parts[0] == "round" else sentence
