"""Telling a count of wins and losses from the scores of a match."""

import re

from referee.exchange.spreadsheets.cells.grid import Column
from referee.exchange.spreadsheets.cells.labels import is_name, kind_of, words_of
from referee.exchange.spreadsheets.layout.blocks import Block

_RESULTS = re.compile(
    r"\b(?:wins|won|loss(?:es)?|lost|draws|drawn|ties|titles|trophies|victories|siege|gewonnen"
    r"|verloren|victoires|victorias|ganadas|perdidas)\b|%"
)
_SHORT = re.compile(r"w|win|l|lose|loss", re.IGNORECASE)  # alone, each may be a name
_LABELS = {"number", "day"}
_GAMES = re.compile(r"\b(?:games|matches|played|plays|spiele|parties|partidas)\b|^gp$")


def is_tally(block: Block, columns: list[Column]) -> bool:
    """Whether either edge labels counts. Down the side, no name may come twice, as in a log."""
    tops = [column.heading.text for column in columns if column.numbers and column.kind != "date"]
    if not block.header.texts:
        tops = [row.texts[-1] for row in block.captions if _RESULTS.match(row.texts[-1].lower())]
    words = ([c for c in row.filled()[:-1] if c.kind not in _LABELS] for row in block.scored)
    sides = [cells[0].text if cells else "" for cells in words]
    if not any(sides):
        return _are_counts(tops)
    if not all(sides) or len(set(sides)) < len(sides) or "a_round" in map(kind_of, sides):
        return False
    won_and_lost = {top[0].lower() for top in tops if _SHORT.fullmatch(top)} == {"w", "l"}
    return won_and_lost or _are_counts(tops) or _are_counts(sides)


def _are_counts(labels: list[str]) -> bool:
    """They must outweigh the labels that may be players or occasions."""
    kinds = set(map(kind_of, labels))
    words = [" ".join(words_of(label)) + "%" * ("%" in label) for label in labels]
    words = ["" if re.search(r"\b(?:rounds?|hands?)\b", label) else label for label in words]
    games = [bool(_GAMES.search(label)) for label in words]
    counts = [game or bool(_RESULTS.search(w)) for game, w in zip(games, words, strict=True)]
    others = sum(is_name(label) and not count for label, count in zip(labels, counts, strict=True))
    enough = any(games) or sum(counts) > bool(kinds & {"total", "points"})
    labelled = kinds & {*_LABELS, "a_round", "a_match"}
    return enough and sum(counts) + counts[0] > others and not labelled
