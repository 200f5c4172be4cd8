"""The entries of a match in players' words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from referee.rules.adjustments import ADJUSTMENT_RULES, DOUBLING
from referee.rules.card_text import read_card, read_cards
from referee.rules.cards import Card
from referee.rules.questions import statement
from referee.rules.words import listed
from referee.scoring.hands import hands_in
from referee.scoring.match import Entry, Match, standing


@dataclass(frozen=True)
class Dispute:
    """A saved ruling, with the table's decision if it overruled it."""

    ruling: Entry
    overrule: Entry | None

    @property
    def piles(self) -> list[tuple[Card, ...]]:
        return [read_cards(pile, suits_needed=False) for pile in self.ruling.data["cards"]]


def disputes(match: Match) -> list[Dispute]:
    entries = standing(match.entries)
    overrules = {entry.data["target"]: entry for entry in entries if entry.type == "overrule"}
    return [Dispute(entry, overrules.get(entry.key)) for entry in entries if entry.type == "ruling"]


def rules_changed(match: Match) -> list[str]:
    """A sentence for each setting that the table has changed in the game it is playing."""
    changes: dict[str, Any] = {}
    for entry in standing(match.entries):
        if entry.type == "game":
            changes.clear()
        elif entry.type == "rule":
            changes[entry.data["setting"]] = entry.data["value"]
    return [statement(setting, value) for setting, value in changes.items()]


def author(match: Match, entry: Entry) -> str:
    """Who made an entry: the player its phone speaks for, or else that phone by number."""
    if entry.by:
        return match.names[entry.by]
    if entry.device is None:
        return "a program or import"
    devices = list(dict.fromkeys(earlier.device for earlier in match.entries if earlier.device))
    return f"phone {devices.index(entry.device) + 1}"


def adjustment_label(rule: str | None, note: str) -> str:
    label = "Doubled" if rule == DOUBLING else ADJUSTMENT_RULES[rule].label if rule else ""
    return ": ".join(part for part in (label, note) if part)


def describe(match: Match, entry: Entry) -> str:
    """`Round 2: Ann went out, Bob 35 (was 53)`."""
    data = entry.data
    name = match.names.get(data.get("seat") or "", "Someone")
    if entry.type in ("undo", "overrule"):
        return _about_another(match, entry)
    text = (
        _scores(match, entry) if entry.type == "scores" else _WORDS[entry.type](match, data, name)
    )
    return f"Round {data['round']}: {text}" if "round" in data else text


def _about_another(match: Match, entry: Entry) -> str:
    by_key = {earlier.key: earlier for earlier in match.entries}
    target, restores = by_key[entry.data["target"]], False
    while target.type == "undo":
        target, restores = by_key[target.data["target"]], not restores
    verb = (
        "The table overruled"
        if entry.type == "overrule"
        else "Restored"
        if restores
        else "Took back"
    )
    return f"{verb} “{describe(match, target)}”"


def _scores(match: Match, entry: Entry) -> str:
    data = entry.data
    before = hands_in(match.entries[: entry.version - 1], data["round"]).by_seat
    parts = [f"{match.names[data['out']]} went out"] if data.get("out") else []
    parts += ["nobody went out"] if data.get("nobody_out") else []
    for seat, hand in data["hands"].items():
        changed = seat in before and before[seat].points != hand["points"]
        was = f" (was {before[seat].points})" if changed else ""
        parts.append(f"{match.names[seat]} {hand['points']}{was}")
    return ", ".join(parts)


def _adjust(match: Match, data: Mapping[str, Any], name: str) -> str:
    if data["rule"] == DOUBLING:
        return f"{name} opened and went out in one turn, doubling the others"
    return f"{name} {data['points']:+d} ({adjustment_label(data['rule'], data['note'])})"


def _buy(_: Match, data: Mapping[str, Any], name: str) -> str:
    cost = f" over the limit ({data['penalty']:+d})" if "penalty" in data else ""
    return f"{name} bought a card{cost}"


def _seats(match: Match, data: Mapping[str, Any], _: str) -> str:
    order = listed(match.names[seat] for seat in data["order"])
    return f"seats are {order}; {match.names[data['dealer']]} deals"


def _ruling(_: Match, data: Mapping[str, Any], name: str) -> str:
    about = f" for {name}" if data["seat"] else ""
    return f"ruling{about}: {data['headline']}"


def _totals(match: Match, data: Mapping[str, Any], _: str) -> str:
    totals = (f"{match.names[seat]} {total}" for seat, total in data["totals"].items())
    return f"Final totals: {', '.join(totals)}"


_WORDS: dict[str, Callable[[Match, Mapping[str, Any], str], str]] = {
    "adjust": _adjust,
    "seats": _seats,
    "totals": _totals,
    "buy": _buy,
    "end": lambda *_: "The match was ended early",
    "skip": lambda *_: "skipped",
    "rule": lambda _, data, name: f"house rule: {statement(data['setting'], data['value'])}",
    "game": lambda _, data, name: f"The game was changed to {data['profile']['name']}",
    "join": lambda _, data, name: f"{name} joined",
    "sit_out": lambda _, data, name: f"{name} sat out",
    "leave": lambda _, data, name: f"{name} left",
    "open": lambda _, data, name: f"{name} opened",
    "layoff": lambda _, data, name: f"{name} laid off the {read_card(data['card']).label}",
    "swap": lambda _, data, name: f"{name} swapped the {read_card(data['card']).label} for a wild",
    "ruling": _ruling,
}
