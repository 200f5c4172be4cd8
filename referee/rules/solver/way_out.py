"""The search for a way to place every card of a hand.

It settles where each natural ends up, a suit at a time and lowest card first, and leaves to the
sets what the runs don't take. Wilds are only a number. The order of the moves comes afterwards.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from referee.rules.model.cards import ACE, KING, RANKS, SUITS, Card, rank_at
from referee.rules.model.meld import Meld
from referee.rules.solver.budget import Budget
from referee.rules.solver.hand import Hand, card_count
from referee.rules.solver.layout import Layout
from referee.rules.solver.new_runs import NewRuns
from referee.rules.solver.plays import Discard, Play, Purse, RunPlay, Task, Way
from referee.rules.solver.runs import SHIFT, Growth, Run, places_in
from referee.rules.solver.sets import ANY_NUMBER, without
from referee.rules.solver.turn import Turn
from referee.rules.solver.windows import allowance


def find_way_out(turn: Turn, hand: Hand, table: Sequence[Meld], budget: Budget) -> Way:
    """What becomes of each meld and which card is discarded, or None if the hand can't go out."""
    wilds = len(hand.wilds)
    if _counts_rule_it_out(turn, card_count(hand.naturals), wilds):
        return None
    layout = Layout(turn, hand, table)
    # Without limits on wilds the search is far quicker, and its "no" holds with them too.
    if turn.contract and not layout.take_all:
        lenient = Layout(turn.lenient(), hand, table)
        if lenient.take_all and _search(lenient, wilds, budget) is None:
            return None
    return _search(layout, wilds, budget)


def _counts_rule_it_out(turn: Turn, naturals: int, wilds: int) -> bool:
    """With no lay-offs, melds of exact sizes take just so many cards, and so many wilds."""
    settings = turn.rules.settings
    if turn.lays_off or settings.opening_sizes == "at_least":
        return False
    discards = settings.last_discard != "forbidden"
    over = naturals + wilds - sum(size for _, size in turn.contract)
    room = sum(allowance(turn.rules, *slot) for slot in turn.contract)
    return over < 0 or (over > discards and not turn.slides) or wilds > room + discards


def _search(layout: Layout, wilds: int, budget: Budget) -> Way:
    settings = layout.turn.rules.settings
    discards = settings.last_discard != "forbidden"
    search = _Search(layout, budget)
    own = wilds if layout.opens_from_own_wilds else ANY_NUMBER
    purse = Purse(wilds, own, -ANY_NUMBER if layout.any_wild_fits else wilds)
    way = search.begin_suit(Task(0, layout.run_slots, 0, discards), purse)
    kept = settings.swapped_wild == "kept"
    if way is None and discards and settings.discard_wilds and (wilds or kept):
        purse = purse.spend(1, opening=not kept)
        way = search.begin_suit(Task(0, layout.run_slots, 0, False), purse)
        return None if way is None else [*way, Discard(None)]
    return way


class _Search:
    def __init__(self, layout: Layout, budget: Budget) -> None:
        self.layout, self.turn, self.budget = layout, layout.turn, budget
        self.settings = layout.turn.rules.settings
        self.growth = Growth(layout.turn, budget, layout.take_all, layout.nearest_only)
        self.new_runs = NewRuns(layout, budget)
        self.failed: dict[object, list[Purse]] = {}
        self.pool_blamed = 0  # failures so far that other counts in the pool might have avoided
        # How a new run was split into opening and lay-offs can often be forgotten.
        self.forgets = (
            self.turn.lays_off
            and not self.turn.counts_bind
            and self.settings.same_suit_runs in ("free", "banned")
        )
        self.overflow = cache(layout.overflow)
        self.set_wilds = cache(layout.set_wilds)
        self.least_set_wilds = layout.set_wilds(0, sum(layout.cards))

    def _once(self, task: Task, rest: object, purse: Purse, search: Callable[[], Way]) -> Way:
        """Search, unless this position has failed before with wilds at least as good."""
        self.budget.spend()
        suit, slots, pool, may_discard = task
        any_counts = (suit, slots, self.overflow(pool), may_discard, rest)
        if any(map(purse.no_better_than, self.failed.get(any_counts, ()))):
            return None
        if any(map(purse.no_better_than, self.failed.get((task, rest), ()))):
            self.pool_blamed += 1
            return None
        blamed = self.pool_blamed
        way = search()
        if way is None:
            exact = self.layout.set_counts_matter and self.pool_blamed > blamed
            self.failed.setdefault((task, rest) if exact else any_counts, []).append(purse)
        return way

    def begin_suit(self, task: Task, purse: Purse) -> Way:
        return self._once(task, None, purse, lambda: self._try_suit(task, purse))

    def _try_suit(self, task: Task, purse: Purse) -> Way:
        layout = self.layout
        if task.suit == len(SUITS):
            if task.run_slots or (task.may_discard and self.settings.last_discard == "required"):
                return None
            self.pool_blamed += 1
            return self._share_out(task.pool, ACE, layout.set_slots, purse, ())
        cards, runs = layout.cards[task.suit], layout.runs[task.suit]
        choose = task.may_discard and layout.discard_first
        must = choose and self.settings.last_discard == "required" and not layout.later[task.suit]
        way = None if must else self._place(task, cards, runs, purse)
        for rank in reversed(RANKS) if choose else ():
            if way is None and cards >> SHIFT[rank] & 255:
                way = self._discard(task, rank, cards, runs, purse)
        return way

    def _discard(
        self, task: Task, rank: int, cards: int, runs: tuple[Run, ...], purse: Purse
    ) -> Way:
        way = self._place(task._replace(may_discard=False), cards - (1 << SHIFT[rank]), runs, purse)
        return None if way is None else [*way, Discard(Card(rank, self.layout.suits[task.suit]))]

    def _place(self, task: Task, cards: int, runs: tuple[Run, ...], purse: Purse) -> Way:
        layout = self.layout
        most = purse.left + layout.freed_later[task.suit] - self.least_set_wilds
        most += self.growth.refund(runs, cards)
        wanted = layout.runs_wanted(task.suit, cards, runs, task.may_discard)
        room = layout.wilds_a_meld * (len(task.run_slots) + len(layout.set_slots) or 1)
        if most < 0 or purse.own < 0 or wanted > len(task.run_slots) or purse.surplus > room:
            self.budget.spend()
            return None
        if self._too_few(task, cards + layout.later[task.suit], most + self.least_set_wilds):
            self.budget.spend()
            self.pool_blamed += 1
            return None
        shapes = tuple([run.now if run.new else run for run in runs]) if self.forgets else runs
        return self._once(
            task, (cards, shapes), purse, lambda: self._try_homes(task, cards, runs, purse, most)
        )

    def _too_few(self, task: Task, cards: int, wilds: int) -> bool:
        """Are the cards not yet played too few for the rest of the contract?"""
        slots = self.layout.set_slots
        if not (slots or task.run_slots):
            return False
        held = card_count(cards)
        return (
            max(0, sum(task.run_slots) - held) + self.set_wilds(task.pool, cards) > wilds
            or sum(task.run_slots) + sum(slots) - held - card_count(task.pool) > wilds
        )

    def _try_homes(
        self, task: Task, cards: int, runs: tuple[Run, ...], purse: Purse, most: int
    ) -> Way:
        """Try every home for the suit's lowest card that needs one; `most` wilds can help."""
        layout = self.layout
        rank = self._next_rank(task, cards, runs)
        if rank is None:
            return self._end_suit(task, cards, runs, purse)
        for index, run, left, spent in self.growth.homes(runs, rank, cards, most):
            grown = tuple(sorted((*runs[:index], run, *runs[index + 1 :])))
            if (way := self._place(task, left, grown, purse.spend(spent))) is not None:
                return way
        unit = 1 << SHIFT[rank]
        if layout.ranks_to_open(task.pool + unit) <= len(layout.set_slots):
            way = self._place(task._replace(pool=task.pool + unit), cards - unit, runs, purse)
            if way is not None:
                return way
        for after, run, left in self._openings(task, cards, runs, min(most, purse.own), rank):
            wilds = run.first.wilds.bit_count()
            homes = [(0, run, left, 0)]
            if (cards - left) >> SHIFT[rank] & 255 == 0:
                homes = list(self.growth.homes((run,), rank, left, most - wilds))
            for _, home, rest, spent in homes:
                paid = purse.spend(wilds + spent, opening=wilds)
                way = self._place(after, rest, tuple(sorted((*runs, home))), paid)
                if way is not None:
                    return way
        if task.may_discard and not layout.discard_first:
            return self._discard(task, rank, cards, runs, purse)
        return None

    def _next_rank(self, task: Task, cards: int, runs: tuple[Run, ...]) -> int | None:
        """A card that a set is sure to take can wait: a run may want it on its way to another."""
        held = [rank for rank, count in enumerate(cards.to_bytes(KING, "little"), ACE) if count]
        if self.layout.any_wild_fits:
            swaps = {rank_at(place) for run in runs for place in places_in(run.swappable)}
            for rank in held:
                if rank in swaps or not self.layout.has_a_set(rank, task.pool):
                    return rank
            if not self.turn.slides or all(map(self.growth.paddings, runs)):
                return None  # or else such a card may give a sliding wild somewhere to go
        return held[0] if held else None

    def _openings(
        self, task: Task, cards: int, runs: tuple[Run, ...], most: int, rank: int | None
    ) -> Iterator[tuple[Task, Run, int]]:
        suit = self.layout.suits[task.suit]
        for slot in sorted(set(task.run_slots)):
            after = task._replace(run_slots=without(task.run_slots, slot))
            for run, left in self.new_runs.ways(suit, slot, cards, runs, most, rank):
                yield after, run, left

    def _end_suit(self, task: Task, cards: int, runs: tuple[Run, ...], purse: Purse) -> Way:
        """Count the wilds that these runs must and may take at their ends, and move on."""
        plays: list[Play] = []
        for run in runs:
            paddings = self.growth.paddings(run)
            if not paddings:
                return None
            purse = purse.spend(min(paddings), room=len(paddings) - 1)
            plays.append(RunPlay(self.layout.suits[task.suit], run, paddings))
        way = self._open_rest(task, cards, tuple(run for run in runs if run.new), purse)
        return None if way is None else way + plays

    def _open_rest(self, task: Task, cards: int, opened: tuple[Run, ...], purse: Purse) -> Way:
        """Go on to the next suit, or first open a run that no card was in need of."""
        layout, rule = self.layout, self.settings.same_suit_runs
        most = min(purse.own, purse.left + layout.freed_later[task.suit] - self.least_set_wilds)
        if most < 0:
            return None
        way = self.begin_suit(task._replace(suit=task.suit + 1, pool=task.pool + cards), purse)
        if way is not None or not task.run_slots or (opened and rule == "banned"):
            return way

        def open_another() -> Way:
            for after, run, left in self._openings(task, cards, opened, most, None):
                wilds, paddings = run.first.wilds.bit_count(), self.growth.paddings(run)
                paid = purse.spend(wilds, opening=wilds, room=len(paddings) - 1)
                way = self._open_rest(after, left, tuple(sorted((*opened, run))), paid)
                if way is not None:
                    return [*way, RunPlay(layout.suits[task.suit], run, paddings)]
            return None

        spans = frozenset(run.first[:2] for run in opened if rule != "free")
        return self._once(task, (cards, spans), purse, open_another)

    def _share_out(
        self, pool: int, rank: int, slots: tuple[int, ...], purse: Purse, taken: tuple[int, ...]
    ) -> Way:
        """Give the pool to the sets, a rank at a time. `taken` are the ranks opened so far."""
        while rank <= KING and not (pool & 255 or self.layout.sets.places[rank]):
            pool, rank = pool >> 8, rank + 1
        if purse.own < 0 or purse.left + self.layout.freed_later[-1] < 0:
            return None
        self.budget.spend()
        tried = self.failed.setdefault((pool, rank, slots), [])
        if any(map(purse.no_better_than, tried)):
            return None
        tried.append(purse)
        if rank <= KING:
            for sharing in self.layout.sets.sharings(rank, pool & 255, slots):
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
        for play in self.layout.sets.openings(spare_rank, slots[0], 0):
            paid = purse.spend(play.opens_with[1], play.opens_with[1], play.room)
            if (way := self._share_out(0, rank, slots[1:], paid, (*taken, spare_rank))) is not None:
                return [play, *way]
        return None
