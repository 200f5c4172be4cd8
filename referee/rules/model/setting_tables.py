"""The three settings that hold several values: the decks, the wild cards and the card values."""

from collections.abc import Collection, Mapping
from typing import Any

from referee.errors import quoted
from referee.rules.model.card_text import read_cards
from referee.rules.model.cards import JOKER, Card, rank_plural
from referee.rules.model.setting_kinds import (
    About,
    Setting,
    Span,
    bad_value,
    is_within,
    json_number,
)
from referee.words import counted, listed

FEWEST_PLAYERS, MOST_PLAYERS = 2, 10
TABLE_SIZES = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
DECKS = Span(1, 6)
CARD_POINTS = Span(0, 500)
FACE_VALUES = {"A": 15, **{str(n): n for n in range(2, 11)}, "J": 10, "Q": 10, "K": 10, "JK": 15}


def deck_table(about: About) -> Any:
    """Pairs of a number of players, and the decks used from that many up."""

    def say(steps: Mapping[str, int]) -> str:
        first, *more = steps.items()
        later = "".join(f"; {decks} for {players} or more players" for players, decks in more)
        return f"Play with {counted(first[1], 'deck')}{later}."

    def read(typed: Any, limited: bool) -> tuple[tuple[int, int], ...]:
        steps = typed if isinstance(typed, Mapping) else {FEWEST_PLAYERS: typed}
        sizes = set(map(str, TABLE_SIZES))
        if not steps or not all(
            str(players) in sizes and is_within(decks, DECKS, limited)
            for players, decks in steps.items()
        ):
            raise bad_value(
                f"Use 1 to {DECKS.high} decks, or a table such as {{ 2 = 2, 5 = 3 }} "
                "for 2 decks from two players and 3 from five."
            )
        return tuple(sorted((int(players), decks) for players, decks in steps.items()))

    usual = tuple({"2": decks} for decks in range(1, 5))
    words = "decks from each number of players up: { 2 = 2, 5 = 3 } is 2 decks, and 3 for five"
    schema = {"anyOf": [json_number(DECKS), _json_table(DECKS)]}
    return Setting(about, usual, say, read, words, schema, _as_table).with_default(((2, 2),))


def wild_list(about: About) -> Any:
    """Ranks such as "2", or cards such as "AH". Jokers are always wild."""

    def say(names: list[str]) -> str:
        groups = ["Jokers", *wild_groups(names)]
        return f"{listed(groups)} are wild." if names else "Only jokers are wild."

    def read(typed: Any, _: bool) -> tuple[str, ...]:
        if not isinstance(typed, list | tuple):
            raise bad_value('Use a list of ranks or cards, such as ["2"] or ["AH", "AD"].')
        return tuple(map(str, sorted(set(map(named_card, typed)) - {JOKER})))

    words = 'ranks or cards besides the jokers, such as ["2"] or ["AH", "AD"]'
    schema = {"type": "array", "items": {"type": "string"}}
    return Setting(about, ([], ["2"], ["AD", "AH"]), say, read, words, schema, list).with_default(
        ()
    )


def value_table(about: About) -> Any:
    """Points by rank or by card. A card's own beat its rank's; a rank left out has face value."""

    def say(values: Mapping[str, int]) -> str:
        by_points: dict[int, list[str]] = {}
        for name, points in values.items():
            by_points.setdefault(points, []).append(card_group(name))
        parts = [f"{listed(groups)} {points}" for points, groups in sorted(by_points.items())]
        return f"Cards left in hand cost: {'; '.join(parts)}."

    def read(typed: Any, limited: bool) -> tuple[tuple[str, int], ...]:
        if not isinstance(typed, Mapping):
            raise bad_value("Use a table of points, such as { A = 15, JK = 25 }.")
        given: dict[Card, int] = {}
        for name, points in typed.items():
            if not is_within(points, CARD_POINTS, limited):
                message = f"Use a whole number from 0 to {CARD_POINTS.high}, without quotes."
                raise bad_value(message, card=name)
            if (card := named_card(name)) in given:
                raise bad_value("It is given twice. Remove one.", card=name)
            given[card] = points
        return tuple((FACE_VALUES | {str(card): given[card] for card in sorted(given)}).items())

    words = "points by rank; JK is the joker, and a card such as AH may have its own"
    setting = Setting(about, (), say, read, words, _json_table(CARD_POINTS), _as_table)
    return setting.with_default(tuple(FACE_VALUES.items()))


def named_card(name: Any) -> Card:
    try:
        (card,) = read_cards(str(name), suits_needed=False)
    except ValueError:
        problem = f"{quoted(name)} is not a rank or a card. Write one like 2, K, AH or JK."
        raise bad_value(problem) from None
    return card.bare


def wild_groups(names: Collection[str]) -> list[str]:
    """`twos`, `red aces`."""
    red_aces = {"AD", "AH"} if {"AD", "AH"} <= set(names) else set()
    return [card_group(name) for name in names if name not in red_aces] + ["red aces"] * bool(
        red_aces
    )


def card_group(name: str) -> str:
    """`twos`, `the A♥`."""
    card = named_card(name)
    return f"the {card.label}" if card.suit else rank_plural(card.rank)


def _as_table(pairs: Any) -> dict[str, int]:
    return {str(key): number for key, number in pairs}


def _json_table(span: Span) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": json_number(span)}
