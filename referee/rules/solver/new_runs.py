"""The ways to open one of the contract's runs on the way out."""

from functools import cache

from referee.rules.model.cards import KING
from referee.rules.solver.budget import Budget
from referee.rules.solver.layout import Layout
from referee.rules.solver.runs import SHIFT, Run, Runs, Shape, fillings
from referee.rules.solver.windows import allowance, run_windows

Shapes = tuple[Shape, ...]


class NewRuns:
    def __init__(self, layout: Layout, budget: Budget) -> None:
        self.layout, self.turn, self.budget = layout, layout.turn, budget
        self.rules = rules = layout.turn.rules
        self.rule = rules.settings.same_suit_runs
        self.ends_lay_off = self.turn.lays_off and self.rule != "not_end_to_end"
        self.spans: dict[tuple[str, int], dict[tuple[int, int], int]] = {}
        for slot in set(layout.run_slots):
            for window in run_windows(rules, slot):
                spans = self.spans.setdefault((window.suit, slot), {})
                spans[window.start, window.size] = window.allowance
        self._ways = cache(self._find_ways)

    def ways(
        self, suit: str, slot: int, cards: int, runs: Runs, most: int, rank: int | None
    ) -> list[tuple[Run, int]]:
        """Each run with the cards that it leaves, fewest wilds first; it is a home for `rank`."""
        opened = tuple(run.first for run in runs if run.new and self.rule != "free")
        if opened and self.rule == "banned":
            return []
        grows = self.turn.lays_off or self.turn.slides_own
        if grows and not (self.layout.take_all and self.rule == "free"):
            rank = None  # the card may have to be added to a run that opens elsewhere
        return self._ways(suit, slot, cards, opened, most, rank)

    def _find_ways(
        self, suit: str, slot: int, cards: int, opened: Shapes, most: int, rank: int | None
    ) -> list[tuple[Run, int]]:
        apart, take_all = not self.rules.settings.adjacent_wilds, self.layout.take_all
        spans = self.spans.get((suit, slot), {})
        shifts = self.layout.nearest_only and self.rule == "free"
        found = []
        for (start, size), allowed in spans.items():
            if shifts and not cards >> SHIFT[start] & 255 and (start + 1, size) in spans:
                continue  # the wild that it would begin with does as well at the top
            if rank and (rank - start) % KING >= size:
                continue
            if any(self.rules.runs_clash((start, size), (o.low - KING, o.size)) for o in opened):
                continue
            may_shorten = size > slot and self.ends_lay_off
            if may_shorten and not self._may_need(size, allowed, most):
                continue
            low, high = start + KING, start + KING + size - 1
            ways = fillings(low, high, cards, min(most, allowed), take_all=take_all, apart=apart)
            self.budget.spend(len(ways) // 4)
            for wilds, left in ways:
                shape = Shape(low, high, wilds)
                if not (may_shorten and self._could_be_shorter(shape)):
                    run = Run(shape, shape, wilds * self.turn.slides_own, True)
                    found.append((wilds.bit_count(), -size, run, left))
        return [(run, left) for _, _, run, left in sorted(found)]

    def _may_need(self, size: int, allowed: int, most: int) -> bool:
        """A run longer than the contract's is needed only where its ends can't be laid off."""
        shorter = allowance(self.rules, "run", size - 1)
        return shorter < 0 or shorter < min(allowed, most, size - 2)

    def _could_be_shorter(self, run: Shape) -> bool:
        wild_end = run.wilds & (1 << run.low | 1 << run.high)
        return run.wilds.bit_count() - bool(wild_end) <= allowance(self.rules, "run", run.size - 1)
