"""The search for a way to place every card of a hand.

It settles where each natural ends up, a suit at a time and lowest card first, and leaves to the
sets what the runs don't take. Wilds are only a number. The order of the moves comes afterwards.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.rules.cards import ACE, KING, RANKS, SUITS, Card
from referee.rules.meld import Meld
from referee.rules.rulings.opening import runs_clash
from referee.rules.solver.budget import Budget
from referee.rules.solver.hand import Hand
from referee.rules.solver.runs import SHIFT, Growth, Run, Shape, fillings, places_in
from referee.rules.solver.sets import ANY_NUMBER, SetPlay, Sets, without
from referee.rules.solver.turn import Turn
from referee.rules.solver.windows import allowance, run_windows


class RunPlay(NamedTuple):
    suit: str
    run: Run
    paddings: dict[int, Shape]


class Discard(NamedTuple):
    card: Card | None  # None for a wild


Play = RunPlay | SetPlay | Discard
Way = list[Play] | None


class Purse(NamedTuple):
    """The wilds. `left` may dip below zero while a swap that frees one is still to come."""

    left: int
    own: int  # those that the opening may still use
    surplus: int  # those that no meld has room for yet

    def spend(self, count: int, opening: int = 0, room: int = 0) -> "Purse":
        surplus = max(-ANY_NUMBER, self.surplus - count - room)
        return Purse(self.left - count, self.own - opening, surplus)


class Task(NamedTuple):
    """Where the search stands, apart from the runs and cards of the suit in hand."""

    suit: int  # a place in the search's order of suits
    run_slots: tuple[int, ...]
    pool: int  # the naturals left to the sets, packed by rank
    may_discard: bool


def find_way_out(turn: Turn, hand: Hand, table: Sequence[Meld], budget: Budget) -> Way:
    """What becomes of each meld and which card is discarded, or None if the hand can't go out."""
    settings = turn.rules.settings
    search = _Search(turn, hand, table, budget)
    wilds = len(hand.wilds)
    own = ANY_NUMBER if turn.swaps_first or not search.frees_wilds else wilds
    purse = Purse(wilds, own, -ANY_NUMBER if search.any_wild_fits else wilds)
    slots = tuple(sorted(size for kind, size in turn.contract if kind == "run"))
    discards = settings.last_discard != "forbidden"
    way = search.begin_suit(Task(0, slots, 0, discards), purse)
    kept = settings.swapped_wild == "kept"
    if way is None and discards and settings.discard_wilds and (wilds or kept):
        way = search.begin_suit(Task(0, slots, 0, False), purse.spend(1, opening=not kept))
        return None if way is None else [*way, Discard(None)]
    return way


class _Search:
    def __init__(self, turn: Turn, hand: Hand, table: Sequence[Meld], budget: Budget) -> None:
        self.turn, self.rules, self.budget = turn, turn.rules, budget
        settings = self.rules.settings
        self.growth = Growth(turn, budget)
        runs = {suit: self._tabled(table, suit) for suit in SUITS}
        self.suits = sorted(
            SUITS, key=lambda suit: (len(runs[suit]), -hand.in_suit(suit).bit_count())
        )
        self.runs = [runs[suit] for suit in self.suits]
        self.cards = [hand.in_suit(suit) for suit in self.suits]
        self.later = [sum(self.cards[index + 1 :]) for index in range(len(SUITS))]
        tabled_wilds = sum(len(meld.wilds) for meld in table if meld.kind in turn.swaps_from)
        self.sets = Sets(turn, table, len(hand.wilds) + tabled_wilds)
        self.set_slots = tuple(sorted(size for kind, size in turn.contract if kind == "set"))
        self.capacity = [0, *map(self.sets.capacity, RANKS)]
        ranks = sum(self.cards).to_bytes(KING, "little")
        from_sets = sum(min(self.sets.swappable(rank), ranks[rank - 1]) for rank in RANKS)
        from_runs = [0 if turn.slides else n for n in map(_freeable, self.runs, self.cards)]
        self.freed_later = [from_sets + sum(from_runs[i + 1 :]) for i in range(len(SUITS))]
        self.frees_wilds = bool(from_sets or any(from_runs))
        new_sets_grow = [turn.takes_layoffs(size) for size in self.set_slots]
        self.new_sets_grow = bool(new_sets_grow) and all(new_sets_grow)
        self.any_wild_fits = not turn.counts_bind and (
            any(new_sets_grow) or ANY_NUMBER in self.capacity
        )
        self.pool_matters = bool(self.set_slots or from_sets or turn.counts_bind)
        # Where a wild can do whatever a natural can, a run takes every card it passes.
        self.take_all = not (
            turn.opening_limits
            or (turn.lays_off and (turn.counts_bind or turn.apart_binds))
            or (turn.slides and (turn.contract or any(map(_freeable, self.runs, self.cards))))
            or (turn.contract and self.frees_wilds and not turn.swaps_first)
        )
        # Where a run's two ends are independent too, only the nearest end needs trying.
        self.nearest_only = self.take_all and (
            settings.ace in ("high", "low")
            or (settings.ace == "low_or_high" and settings.ace_at_both_ends)
        )
        self.clashes = settings.same_suit_runs != "free"
        self.failed: dict[tuple[object, ...], list[Purse]] = {}

    def _tabled(self, table: Sequence[Meld], suit: str) -> tuple[Run, ...]:
        shapes = sorted(Shape.of(m) for m in table if m.kind == "run" and m.suit == suit)
        swaps = "run" in self.turn.swaps_from
        return tuple(Run(shape, shape, shape.wilds * swaps, False) for shape in shapes)

    def _seen(self, purse: Purse, *position: object) -> bool:
        """Has this position failed with wilds at least as good? If not, it is noted as tried."""
        self.budget.spend()
        tried = self.failed.setdefault(position, [])
        for left, own, surplus in tried:
            if purse.left <= left and purse.own <= own and purse.surplus >= surplus:
                return True
        tried.append(purse)
        return False

    def begin_suit(self, task: Task, purse: Purse) -> Way:
        if self._seen(purse, task):
            return None
        if task.suit == len(SUITS):
            must_discard = task.may_discard and self.rules.settings.last_discard == "required"
            if task.run_slots or must_discard:
                return None
            return self._share_out(task.pool, ACE, self.set_slots, purse, ())
        cards, runs = self.cards[task.suit], self.runs[task.suit]
        if (way := self._place(task, cards, runs, purse)) is not None or not task.may_discard:
            return way
        task = task._replace(may_discard=False)
        for rank in reversed(RANKS):
            if cards >> SHIFT[rank] & 255:
                way = self._place(task, cards - (1 << SHIFT[rank]), runs, purse)
                if way is not None:
                    return [*way, Discard(Card(rank, self.suits[task.suit]))]
        return None

    def _place(self, task: Task, cards: int, runs: tuple[Run, ...], purse: Purse) -> Way:
        """Try every home for the suit's lowest card that needs one."""
        most = purse.left + self.freed_later[task.suit] + _freeable(runs, cards)
        if most < 0 or purse.own < 0 or self._seen(purse, task, cards, runs):
            return None
        rank = self._next_rank(task, cards, runs)
        if rank is None:
            return self._end_suit(task, cards, runs, purse)
        for index, run, left, spent in self._onto(runs, rank, cards, most, self.nearest_only):
            grown = tuple(sorted((*runs[:index], run, *runs[index + 1 :])))
            if (way := self._place(task, left, grown, purse.spend(spent))) is not None:
                return way
        unit = 1 << SHIFT[rank]
        if self._sets_may_take(task.pool + unit):
            way = self._place(self._pooled(task, unit), cards - unit, runs, purse)
            if way is not None:
                return way
        for after, run, left in self._openings(task, cards, runs, min(most, purse.own), rank):
            wilds = run.first.wilds.bit_count()
            homes = [(0, run, left, 0)]
            if (cards - left) >> SHIFT[rank] & 255 == 0:
                reach = most - wilds + run.swappable.bit_count()
                homes = list(self._onto((run,), rank, left, reach, False))
            for _, home, rest, spent in homes:
                paid = purse.spend(wilds + spent, opening=wilds)
                if (
                    way := self._place(after, rest, tuple(sorted((*runs, home))), paid)
                ) is not None:
                    return way
        return None

    def _next_rank(self, task: Task, cards: int, runs: tuple[Run, ...]) -> int | None:
        """A card that a set is sure to take can wait: a run may want it on its way to another."""
        waits = self.take_all and self.any_wild_fits
        for rank, count in enumerate(cards.to_bytes(KING, "little"), ACE):
            if count and not (
                waits
                and (
                    self.capacity[rank] == ANY_NUMBER
                    or (self.new_sets_grow and task.pool >> SHIFT[rank] & 255 > self.capacity[rank])
                )
                and not any((p - rank) % KING == 0 for r in runs for p in places_in(r.swappable))
            ):
                return rank
        return None

    def _onto(
        self, runs: tuple[Run, ...], rank: int, cards: int, most: int, nearest_only: bool
    ) -> Iterator[tuple[int, Run, int, int]]:
        """Ways to put this rank on a run: (which, the run, the cards left, the wilds spent)."""
        ends = []
        for index, run in enumerate(runs):
            if index and run == runs[index - 1]:
                continue
            low, high, wilds = run.now
            for place in places_in(run.swappable):
                if (place - rank) % KING == 0:
                    now = Shape(low, high, wilds ^ 1 << place)
                    swapped = Run(now, run.first, run.swappable ^ 1 << place, run.new)
                    yield index, swapped, cards - (1 << SHIFT[rank]), -1
            for place in self.growth.ends_for(run, rank):
                ends.append((max(place - high, low - place), place > high, index, place))
        sides = set()
        for _, side, index, place in sorted(ends):
            if not (nearest_only and side in sides):
                sides.add(side)
                for grown in self.growth.reach(runs[index], place, cards, most, self.take_all):
                    yield index, *grown

    def _openings(
        self, task: Task, cards: int, runs: tuple[Run, ...], most: int, rank: int | None
    ) -> Iterator[tuple[Task, Run, int]]:
        """Ways to open one more run in this suit, as a home for `rank`."""
        turn, apart = self.turn, not self.rules.settings.adjacent_wilds
        opened = [(run.first.low - KING, run.first.size) for run in runs if run.new]
        holds_rank = not (turn.lays_off or turn.slides_own) or (self.take_all and not self.clashes)
        for slot in sorted(set(task.run_slots)):
            after = task._replace(run_slots=without(task.run_slots, slot))
            spans = {
                (window.start, window.size): window.allowance
                for window in run_windows(self.rules, slot)
                if window.suit == self.suits[task.suit]
            }
            found = []
            for (start, size), allowed in spans.items():
                if rank and holds_rank and (rank - start) % KING >= size:
                    continue
                if self.clashes and any(runs_clash(self.rules, (start, size), o) for o in opened):
                    continue
                low, high = start + KING, start + KING + size - 1
                ways = fillings(
                    low, high, cards, min(most, allowed), take_all=self.take_all, apart=apart
                )
                self.budget.spend(len(ways) // 4)
                for wilds, left in ways:
                    shape = Shape(low, high, wilds)
                    if size == slot or not self._could_be_shorter(shape):
                        found.append((wilds.bit_count(), left.bit_count(), shape, left))
            for _, _, shape, left in sorted(found):
                yield after, Run(shape, shape, shape.wilds * turn.slides_own, True), left

    def _could_be_shorter(self, run: Shape) -> bool:
        """Could an end be left out of the opening and laid off instead?"""
        if not self.turn.lays_off or self.rules.settings.same_suit_runs == "not_end_to_end":
            return False
        wild_end = run.wilds & (1 << run.low | 1 << run.high)
        return run.wilds.bit_count() - bool(wild_end) <= allowance(self.rules, "run", run.size - 1)

    def _sets_may_take(self, pool: int) -> bool:
        counts = pool.to_bytes(KING, "little")
        return sum(map(int.__gt__, counts, self.capacity[1:])) <= len(self.set_slots)

    def _pooled(self, task: Task, cards: int) -> Task:
        return Task(task.suit, task.run_slots, task.pool + cards, task.may_discard)

    def _end_suit(self, task: Task, cards: int, runs: tuple[Run, ...], purse: Purse) -> Way:
        closed = self._close(task, runs, purse)
        if closed is None:
            return None
        opened = tuple(run for run in runs if run.new and self.clashes)
        way = self._open_rest(task, cards, opened, closed[1])
        return None if way is None else way + closed[0]

    def _close(
        self, task: Task, runs: tuple[Run, ...], purse: Purse
    ) -> tuple[list[Play], Purse] | None:
        """Count the wilds that these runs must and may take at their ends."""
        plays: list[Play] = []
        for run in runs:
            paddings = self.growth.paddings(run)
            if not paddings:
                return None
            purse = purse.spend(min(paddings), room=len(paddings) - 1)
            plays.append(RunPlay(self.suits[task.suit], run, paddings))
        return plays, purse

    def _open_rest(self, task: Task, cards: int, opened: tuple[Run, ...], purse: Purse) -> Way:
        """Go on to the next suit, or first open a run that no card was in need of."""
        most = min(purse.own, purse.left + self.freed_later[task.suit])
        if most < 0 or self._seen(purse, task, cards, opened, "rest"):
            return None
        pool = task.pool + cards
        way = self.begin_suit(Task(task.suit + 1, task.run_slots, pool, task.may_discard), purse)
        if way is not None:
            return way
        for after, run, left in self._openings(task, cards, opened, most, None):
            wilds = run.first.wilds.bit_count()
            if closed := self._close(task, (run,), purse.spend(wilds, opening=wilds)):
                both = tuple(sorted((*opened, run))) if self.clashes else ()
                if (way := self._open_rest(after, left, both, closed[1])) is not None:
                    return way + closed[0]
        return None

    def _share_out(
        self, pool: int, rank: int, slots: tuple[int, ...], purse: Purse, taken: tuple[int, ...]
    ) -> Way:
        """Give the pool to the sets, a rank at a time. `taken` are the ranks opened so far."""
        while rank <= KING and not (pool & 255 or self.sets.places[rank]):
            pool, rank = pool >> 8, rank + 1
        if purse.own < 0 or purse.left + self.freed_later[-1] < 0:
            return None
        if self._seen(purse, pool, rank, slots):
            return None
        if rank <= KING:
            for sharing in self.sets.sharings(rank, pool & 255, slots):
                wilds = sharing.opening_wilds
                paid = purse.spend(wilds - sharing.freed, wilds, sharing.room)
                ranks = taken if sharing.slots == slots else (*taken, rank)
                way = self._share_out(pool >> 8, rank + 1, sharing.slots, paid, ranks)
                if way is not None:
                    return [*sharing.plays, *way]
            return None
        if not slots:
            return [] if purse.left >= 0 >= purse.surplus else None
        spare_rank = max(set(RANKS) - set(taken))
        for play in self.sets.openings(spare_rank, slots[0], 0):
            paid = purse.spend(play.opens_with[1], play.opens_with[1], play.room)
            if (way := self._share_out(0, rank, slots[1:], paid, (*taken, spare_rank))) is not None:
                return [play, *way]
        return None


def _freeable(runs: tuple[Run, ...], cards: int) -> int:
    """The most wilds that these cards can swap out of these runs."""
    return sum(
        cards >> SHIFT[place] & 255 > 0
        for run in runs
        if run.swappable
        for place in places_in(run.swappable)
    )
