"""The entries of a match in players' words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from referee.rules.model.adjustments import ADJUSTMENT_RULES, DOUBLING
from referee.rules.model.card_text import read_card, read_cards
from referee.rules.model.cards import Card
from referee.rules.model.questions import statement
from referee.scoring.hands import Hand, hands_before_each, hands_in
from referee.scoring.match import Entry, Match, standing
from referee.words import listed


@dataclass(frozen=True)
class LogLine:
    entry: Entry
    text: str  # `Round 2: Ann went out, Bob 35 (was 53)`
    author: str  # the player that its phone speaks for, or else that phone by number
    in_force: bool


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


def adjustment_label(rule: str | None, note: str) -> str:
    label = "Doubled" if rule == DOUBLING else ADJUSTMENT_RULES[rule].label if rule else ""
    return ": ".join(part for part in (label, note) if part)


def change_log(match: Match) -> list[LogLine]:
    """Every entry, oldest first."""
    before = hands_before_each(match.entries)
    return _lines(match, match.entries, lambda entry: before[entry.key])


def log_line(match: Match, entry: Entry) -> LogLine:
    """One entry's line, for much less work than the whole log."""

    def before(scores: Entry) -> dict[str, Hand]:
        return hands_in(match.entries[: scores.version - 1], scores.data["round"]).by_seat

    return _lines(match, [entry], before)[0]


def _lines(
    match: Match, entries: Iterable[Entry], before: Callable[[Entry], Mapping[str, Hand]]
) -> list[LogLine]:
    by_key = {entry.key: entry for entry in match.entries}
    in_force = {entry.key for entry in standing(match.entries)}
    devices = dict.fromkeys(entry.device for entry in match.entries if entry.device)
    phones = {device: f"phone {number}" for number, device in enumerate(devices, 1)}

    def author(entry: Entry) -> str:
        if entry.by:
            return match.names[entry.by]
        return phones[entry.device] if entry.device else "a program or import"

    def text(entry: Entry) -> str:
        if entry.type in ("undo", "overrule"):
            verb, target = _what_it_does(entry, by_key)
            return f"{verb} “{text(target)}”"
        data = entry.data
        if entry.type == "scores":
            words = _scores(match, data, before(entry))
        else:
            name = match.names.get(data.get("seat") or "", "Someone")
            words = _WORDS[entry.type](match, data, name)
        return f"Round {data['round']}: {words}" if "round" in data else words

    return [LogLine(entry, text(entry), author(entry), entry.key in in_force) for entry in entries]


def _what_it_does(entry: Entry, by_key: Mapping[str, Entry]) -> tuple[str, Entry]:
    """What an undo or an overruling does, and to which entry."""
    target, restores = by_key[entry.data["target"]], False
    while target.type == "undo":
        target, restores = by_key[target.data["target"]], not restores
    if entry.type == "overrule":
        return "The table overruled", target
    return "Restored" if restores else "Took back", target


def _scores(match: Match, data: Mapping[str, Any], before: Mapping[str, Hand]) -> str:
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
