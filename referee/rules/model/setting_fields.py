"""How each setting's value is written in plain data, and which values it may take."""

from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin, get_type_hints

from marshmallow import ValidationError, fields, validate

from referee.errors import RefereeError, quoted
from referee.rules.model.card_text import read_cards
from referee.rules.model.cards import JOKER, Card
from referee.rules.model.contract import Contract, read_contract
from referee.rules.model.settings import FACE_VALUES, FEWEST_PLAYERS, MOST_PLAYERS, Settings
from referee.words import listed

NO_LIMIT = "unlimited"
MOST_DECKS = 6
MOST_CARD_POINTS = 500
NUMBER_RANGES = {
    "min_players": (FEWEST_PLAYERS, MOST_PLAYERS),
    "max_players": (FEWEST_PLAYERS, MOST_PLAYERS),
    "set_naturals": (0, 12),
    "run_naturals": (0, 14),
    "max_wilds": (0, 14),
    "rummy_penalty": (0, 5),
    "buys": (0, 20),
    "buys_per_match": (0, 99),
    "extra_cards": (0, 5),
    "perfect_cut": (-500, 0),
    "one_play": (-500, 0),
    "one_play_no_wild": (-500, 0),
    "extra_buy": (0, 500),
    "wrong_opening": (0, 500),
}
_MISSING: dict[str, Any] = {"required": "This is missing. Add it.", "null": "This needs a value."}


def whole_number(low: int, high: int, **options: Any) -> fields.Integer:
    wanted = low if low == high else f"a whole number from {low} to {high}"
    message = f"Use {wanted}, without quotes."
    return fields.Integer(
        strict=True,
        validate=validate.Range(low, high, error=message),
        error_messages={"invalid": message, **_MISSING},
        **options,
    )


def text_field(longest: int, **options: Any) -> fields.String:
    def check(text: str) -> None:
        if options.get("required") and not text.strip():
            raise ValidationError("This can't be blank.")
        if len(text) > longest:
            raise ValidationError(f"Use {longest} characters at most.")
        if any(character < " " or "\ud800" <= character <= "\udfff" for character in text):
            raise ValidationError("Use one line of plain text.")

    messages: dict[str, Any] = {"invalid": "Put this text in quotes.", **_MISSING}
    return fields.String(validate=check, error_messages=messages, **options)


class ContractField(fields.Field[Contract]):
    default_error_messages = _MISSING

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Contract:
        try:
            return read_contract(str(value))
        except RefereeError as error:
            raise ValidationError(error.message) from None


class _Choice(fields.Field[Any]):
    """One of a few words, in any letter case, or true or false."""

    default_error_messages = _MISSING

    def __init__(self, choices: Mapping[str, Any]) -> None:
        super().__init__()
        self.choices = choices

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        word = "_".join(str(value).lower().replace("-", " ").split())
        if word not in self.choices:
            raise ValidationError(f"{quoted(value)} won't do. Use {listed(self.choices, 'or')}.")
        return self.choices[word]


class _Limit(fields.Field[int | None]):
    default_error_messages = _MISSING

    def __init__(self, low: int, high: int) -> None:
        super().__init__()
        self.low, self.high = low, high

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int | None:
        if str(value).strip().lower() == NO_LIMIT:
            return None
        if not _within(value, self.low, self.high):
            raise ValidationError(
                f'Use a whole number from {self.low} to {self.high}, or "{NO_LIMIT}".'
            )
        return int(value)


class _Decks(fields.Field[tuple[tuple[int, int], ...]]):
    """A number of decks, or a table of the decks used from each number of players up."""

    default_error_messages = _MISSING

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> tuple[tuple[int, int], ...]:
        steps = value if isinstance(value, Mapping) else {FEWEST_PLAYERS: value}
        counts = {str(count): count for count in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)}
        if not steps or not all(
            str(players) in counts and _within(decks, 1, MOST_DECKS)
            for players, decks in steps.items()
        ):
            raise ValidationError(
                f"Use 1 to {MOST_DECKS} decks, or a table such as {{ 2 = 2, 5 = 3 }} "
                "for 2 decks from two players and 3 from five."
            )
        return tuple(sorted((counts[str(players)], decks) for players, decks in steps.items()))


class _WildCards(fields.Field[tuple[str, ...]]):
    default_error_messages = _MISSING

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> tuple[str, ...]:
        if not isinstance(value, list | tuple):
            raise ValidationError('Use a list of ranks or cards, such as ["2"] or ["AH", "AD"].')
        return tuple(str(card) for card in sorted({named_card(item) for item in value} - {JOKER}))


class _Values(fields.Field[tuple[tuple[str, int], ...]]):
    """Points by rank or by card. A rank that is left out has its face value."""

    default_error_messages = _MISSING

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> tuple[tuple[str, int], ...]:
        if not isinstance(value, Mapping):
            raise ValidationError("Use a table of points, such as { A = 15, JK = 25 }.")
        given: dict[Card, int] = {}
        for name, points in value.items():
            if not _within(points, 0, MOST_CARD_POINTS):
                problem = f"Use a whole number from 0 to {MOST_CARD_POINTS}, without quotes."
                raise ValidationError({str(name): [problem]})
            if named_card(name) in given:
                raise ValidationError({str(name): ["It is given twice. Remove one."]})
            given[named_card(name)] = points
        return tuple((dict(FACE_VALUES) | {str(c): given[c] for c in sorted(given)}).items())


def plain_value(setting: str, value: Any) -> Any:
    """A setting's value as TOML and JSON hold it."""
    if setting in ("decks", "values"):
        return {str(key): number for key, number in value}
    if setting == "wild_cards":
        return list(value)
    return NO_LIMIT if value is None else value


def _within(value: Any, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def named_card(name: Any) -> Card:
    try:
        (card,) = read_cards(str(name), suits_needed=False)
    except ValueError:
        problem = f"{quoted(name)} is not a rank or a card. Write one like 2, K, AH or JK."
        raise ValidationError(problem) from None
    return card.bare


def _field(name: str, hint: Any) -> fields.Field[Any]:
    if hint is bool:
        return _Choice({"true": True, "false": False})
    if hint is int:
        return whole_number(*NUMBER_RANGES[name])
    if hint == int | None:
        return _Limit(*NUMBER_RANGES[name])
    if get_origin(hint) is Literal:
        return _Choice({word: word for word in get_args(hint)})
    tables: dict[str, fields.Field[Any]] = {
        "decks": _Decks(),
        "wild_cards": _WildCards(),
        "values": _Values(),
    }
    return tables[name]


SETTING_FIELDS = {name: _field(name, hint) for name, hint in get_type_hints(Settings).items()}
