"""The melds that players have put on the table in a round."""

from collections.abc import Iterable, Mapping
from typing import Any

from referee.rules.checks.layoff import placings
from referee.rules.checks.swap import swaps
from referee.rules.model.card_text import read_card, read_cards
from referee.rules.model.meld import Meld
from referee.scoring.match import Entry
from referee.scoring.sheet import RoundSheet, TabledMeld


def plain_meld(meld: Meld) -> dict[str, Any]:
    return {"kind": meld.kind, "cards": [str(card) for card in meld.cards]}


def lay_table(round: RoundSheet, entries: Iterable[Entry]) -> None:
    """Fill in who has opened, and their melds as they now lie."""
    for entry in entries:
        data = entry.data
        if entry.type == "open" and data["seat"] in round.playing:
            round.opened[data["seat"]] = entry.key
            round.table += [
                TabledMeld(f"m{entry.version}-{place}", data["seat"], _stored_meld(meld))
                for place, meld in enumerate(data["melds"], 1)
            ]
        elif entry.type in ("layoff", "swap"):
            for tabled in round.table:
                if tabled.id == data["meld"]:
                    tabled.meld = _played_on(round, tabled.meld, entry)


def _stored_meld(data: Mapping[str, Any]) -> Meld:
    return Meld(data["kind"], read_cards(data["cards"]))


def _played_on(round: RoundSheet, meld: Meld, entry: Entry) -> Meld:
    if meld == _stored_meld(entry.data["before"]):
        return _stored_meld(entry.data["after"])
    # An earlier play on this meld was taken back: this one stays if it still has a place.
    card = read_card(entry.data["card"])
    if entry.type == "layoff":
        return next((result for result, _ in placings(round.rules, meld, card)), meld)
    return next((result for result, _ in swaps(round.rules, meld, card)[0]), meld)
