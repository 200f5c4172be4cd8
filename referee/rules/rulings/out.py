"""Could I have gone out?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.rules.cards import Card, labels
from referee.rules.meld import Meld
from referee.rules.profile import Rules
from referee.rules.rulings.layoff import fits, placings
from referee.rules.solver.budget import NODES, Budget
from referee.rules.solver.hand import Hand
from referee.rules.solver.moves import Move, play_out
from referee.rules.solver.obstacles import obstacles
from referee.rules.solver.turn import Turn
from referee.rules.solver.way_out import find_way_out
from referee.rules.verdict import Opened, Verdict, copy_faults

__all__ = ["Move", "OutVerdict", "judge_out", "stranded_by"]


@dataclass(frozen=True, kw_only=True)
class OutVerdict(Verdict):
    """`table` has the given melds in order as they end up, then the new ones."""

    moves: tuple[Move, ...] = ()
    table: tuple[Meld, ...] = ()
    discard: Card | None = None
    warnings: tuple[str, ...] = ()


def judge_out(
    rules: Rules,
    hand: Sequence[Card],
    table: Sequence[Meld],
    opened: Opened = "earlier",
    budget: int = NODES,
) -> OutVerdict:
    """The moves that empty the hand this turn, if any do."""
    turn = Turn.of(rules, opened)
    cards = sorted(card.bare for card in hand)
    if faults := copy_faults(rules, [*cards, *(card for meld in table for card in meld.cards)]):
        return OutVerdict(legal=False, reasons=tuple(faults), table=tuple(table))
    way = find_way_out(turn, Hand.of(rules, cards), table, Budget(budget))
    if way is None:
        faults = obstacles(rules, cards, table, opened)
        return OutVerdict(legal=False, reasons=tuple(faults), table=tuple(table))
    moves, after = play_out(turn, cards, table, way)
    return OutVerdict(
        legal=True,
        melds=after[len(table) :],
        moves=moves,
        table=after,
        discard=next((move.card for move in moves if move.kind == "discard"), None),
        warnings=tuple(_warnings(rules, table, moves)),
    )


def stranded_by(rules: Rules, meld: Meld, result: Meld, hand: Sequence[Card]) -> tuple[Card, ...]:
    """The naturals of `hand` that this run would take had the wild gone on its other end.

    They are laid directly or in a chain of naturals; `result` is `meld` with the wild laid off.
    """
    if meld.kind != "run":
        return ()
    wild = result.cards[-1] if result.cards[:-1] == meld.cards else result.cards[0]
    if not wild.as_rank:
        return ()
    naturals = frozenset(card.bare for card in hand if not rules.is_wild(card))
    others = [other for other in fits(rules, meld, wild.bare)[0] if other != result]
    lost = {card for other in others for card in _chained(rules, other, naturals)}
    return tuple(sorted(lost - _chained(rules, result, naturals)))


def _chained(rules: Rules, run: Meld, naturals: frozenset[Card]) -> set[Card]:
    """The cards that can be laid on the run, one after another."""
    laid: set[Card] = set()
    seen, waiting = {run}, [run]
    while waiting:
        run = waiting.pop()
        for card in naturals:
            if card.suit == run.suit:
                for longer, _ in placings(rules, run, card):
                    laid.add(card)
                    if longer not in seen:
                        seen.add(longer)
                        waiting.append(longer)
    return laid


def _warnings(rules: Rules, table: Sequence[Meld], moves: Sequence[Move]) -> Iterator[str]:
    """A sentence for each wild that must go on the end where the moves put it."""
    melds = list(table)
    for number, move in enumerate(moves):
        if move.meld is None:
            melds += move.melds
            continue
        before, melds[move.meld] = melds[move.meld], move.melds[0]
        wild = move.card
        if wild is None or not wild.as_suit:
            continue
        to_come = [m.card for m in moves[number + 1 :] if m.card and m.meld == move.meld]
        for wrong in fits(rules, before, wild.bare)[0]:
            if wrong != move.melds[0] and (lost := stranded_by(rules, before, wrong, to_come)):
                yield (
                    f"Play the {wild.label} as the {wild.face.label}: on the other end of the "
                    f"{before.name} it would strand the {labels(lost)}."
                )
