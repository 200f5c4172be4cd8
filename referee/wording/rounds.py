"""A round at a glance: sample cards for its contract, and how its rules differ."""

from itertools import cycle

from referee.rules.model.cards import HIGH_ACE, Card, rank_at
from referee.rules.model.contract import Contract
from referee.rules.model.profile import Rules
from referee.rules.model.settings import ROUND_SETTINGS, SETTINGS, plain_settings


def contract_example(contract: Contract) -> list[list[Card]]:
    """A pile for each meld. Twos and aces, often special, appear only in the longest runs."""
    ranks, runs = (
        cycle((8, 13, 5, 11, 9, 4)),
        cycle(zip("HSDCHS", (4, 9, 6, 3, 10, 4), strict=True)),
    )
    piles = []
    for slot in contract:
        if slot.kind == "set":
            rank = next(ranks)
            piles.append([Card(rank, "SHCD"[place % 4]) for place in range(slot.size)])
        else:
            suit, start = next(runs)
            start = min(start, max(3, HIGH_ACE - slot.size), HIGH_ACE + 1 - slot.size)
            piles.append([Card(rank_at(start + place), suit) for place in range(slot.size)])
    return piles


def round_notes(rules: Rules) -> list[str]:
    """A sentence for each setting in which this round differs from the game at large."""
    if rules.settings is rules.profile.settings:
        return []
    usual, own = plain_settings(rules.profile.settings), plain_settings(rules.settings)
    return [SETTINGS[name].say(own[name]) for name in ROUND_SETTINGS if own[name] != usual[name]]
