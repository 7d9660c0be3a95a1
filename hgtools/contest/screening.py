"""Screening a space of designs without a fight: what a budget buys of each is rated against the opponent's ships."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import batched
from math import ceil

import numpy as np

from hgtools.combat.ratings import Attack, Defence, Opponent, as_opponent
from hgtools.contest.entries import Force
from hgtools.contest.tenders import Buyer
from hgtools.fleets.runs import run_starts, sum_before
from hgtools.ledger.arrays import Array, Value, anywhere, both, total
from hgtools.parallel.running import AnyExecutor, run
from hgtools.parallel.slabs import Slab, cut, rows_in
from hgtools.study.exhaustive import screened
from hgtools.study.grid import SLAB_ROWS, Grid
from hgtools.study.question import Question

_CLASSES_RATED = 3
"""The opponent's dearest classes stand for all of it."""
_LEAST_DAMAGE = 1e-3
_SLABS_PER_JOB = 8


@dataclass(frozen=True)
class Pool:
    """The strongest candidates of each size and Thrust in each structure, with a row of `places` for each."""

    places: Array
    strength: Array
    """Of one ship: the rounds that it lasts, over the rounds that it needs."""
    price_mcr: Array
    count: Array
    tons: Array
    thrust: Array

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, rows: Array) -> Pool:
        return Pool(*(getattr(self, each.name)[rows] for each in fields(self)))

    @classmethod
    def joined(cls, pools: Sequence[Pool]) -> Pool:
        return cls(*(np.concatenate([getattr(pool, each.name) for pool in pools]) for each in fields(cls)))

    @property
    def size_class(self) -> Array:
        return np.floor(2 * np.log2(self.tons)).astype(np.int64)  # type: ignore[no-any-return]

    def best_first(self) -> Pool:
        """Sort by Lanchester's square law: twice the ships deal twice the damage, for twice as long."""
        return self[np.lexsort([self.price_mcr, -self.strength * self.count**2])]

    def capped(self, counts: Array) -> Pool:
        return replace(self, count=np.minimum(self.count, counts)).best_first()

    def by_promise(self, grid: Grid) -> Array:
        """Return the rows in the order worth fighting: the best of all, in turn with the best of each sort.

        The ratings miss much of a fight, so that no armament, size or Thrust is passed over on their word alone.
        """
        choices = [self.places[:, axis] for axis in grid.structural_axes]
        sorts = [[], *([each] for each in self.places.T)]
        sorts += [[one, other] for one in [*choices, self.size_class] for other in (self.thrust, self.size_class)]
        turn = np.full(len(self), np.inf)
        for keys in sorts:
            rank, groups = _ranks_within(keys, len(self))
            turn = np.minimum(turn, (rank + 0.5) * groups * (1 if keys else 1 / 3))
        return np.argsort(turn, kind="stable")

    def kin_of(self, leaders: Array, grid: Grid) -> Array:
        """Return the rows in the order of their likeness to any of some that have fought well."""
        steps = np.array([1 if axis in grid.structural_axes else 3 / size for axis, size in enumerate(grid.shape)])
        nearest = np.full(len(self), np.inf)
        for standing, leader in enumerate(leaders):
            distance = np.minimum(abs(self.places - self.places[leader]) * steps, 1).sum(axis=1)
            nearest = np.minimum(nearest, distance + standing / len(leaders))
        return np.argsort(nearest, kind="stable")


def _ranks_within(keys: Sequence[Array], rows: int) -> tuple[Array, int]:
    """Return how many earlier rows have the same keys as each, and the number of different keys."""
    group = np.zeros(rows, np.int64)
    for key in keys:
        group = group * (int(key.max()) + 1) + key
    order = np.argsort(group, kind="stable")
    in_order, rank = group[order], np.empty(rows, np.int64)
    rank[order] = sum_before(in_order, np.ones_like(in_order))
    return rank, run_starts(in_order).size


@dataclass(frozen=True)
class _Screen:
    question: Question
    buyer: Buyer
    opponent: Force
    kept_of_a_sort: int

    def __call__(self, slabs: Sequence[Slab]) -> list[tuple[Pool, int]]:
        dearest = np.argsort(self.opponent.class_mcr, kind="stable")[::-1][:_CLASSES_RATED].tolist()
        foes = [
            (as_opponent(design.evaluation.worksheet), condition.count, design.evaluation.figure("hull_points"))
            for design, condition in (self.opponent.ships[each] for each in dearest)
        ]
        return [found for slab in slabs if (found := self._best_in(slab, foes))]

    def _best_in(self, slab: Slab, foes: list[tuple[Opponent, int, Value]]) -> tuple[Pool, int] | None:
        batch, allowed = screened(self.question, slab)
        if not anywhere(allowed):
            return None
        ship = batch.evaluation.worksheet
        if not (positions := batch.positions(both(allowed, batch.figure("hardpoints_used") > 0))).size:
            return None
        price, tons, jump, thrust = (
            batch.take(batch.figure(name), positions)
            for name in ("purchase_mcr", "tons", "effective_jump", "effective_thrust")
        )
        count = self.buyer.buy(price, tons, jump).count
        if not (bought := np.flatnonzero(count)).size:
            return None
        needs = total([number * hull / (Attack(ship, foe).damage + _LEAST_DAMAGE) for foe, number, hull in foes])
        suffers = total([number / Defence(ship, foe).rounds_lasted for foe, number, _ in foes])
        strength = batch.take(1 / (needs * suffers), positions)
        pool = Pool(positions, strength, price, count, tons, thrust.astype(np.int64).clip(0))[bought].best_first()
        sort = [pool.thrust, pool.size_class, (batch.take(batch.figure("effective_jump"), pool.places) > 0) * 1]
        pool = pool[_ranks_within(sort, len(pool))[0] < self.kept_of_a_sort]
        return replace(pool, places=batch.places(pool.places)), bought.size


def screen(
    question: Question, buyer: Buyer, opponent: Force, shortlist: int, workers: int, executor: AnyExecutor
) -> tuple[Pool | None, int]:
    """Return the pool, best first, and the number of candidates that are allowed, armed and within the budget."""
    grid = question.grid
    grid.check()
    slabs = cut(grid.shape, SLAB_ROWS, singly=grid.structural_axes, first=grid.driving_axes, least_run=1)
    kept = shortlist if grid.rows <= shortlist else ceil(shortlist / slabs.count) + 1
    jobs = run(
        _Screen(question, buyer, opponent, kept),
        batched(slabs, _SLABS_PER_JOB, strict=False),
        workers=slabs.threads_of(workers) if executor is None else workers,
        size=lambda job: sum(map(rows_in, job)),
        total=grid.rows,
        executor=executor,
    )
    found = [each for job in jobs for each in job]
    if not found:
        return None, 0
    return Pool.joined([pool for pool, _ in found]).best_first(), sum(number for _, number in found)
