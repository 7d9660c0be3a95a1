"""The exact optimiser: every slab of the grid is scored, or shown to hold nothing of use."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched

import numpy as np

from hgtools.ledger.arrays import Flag, Value, anywhere, both, either
from hgtools.ledger.kind import PRICE
from hgtools.ledger.ledger import Fault, Ledger, Page, Text
from hgtools.parallel.running import AnyExecutor, run
from hgtools.parallel.slabs import Slab, cut, rows_in
from hgtools.study.batch import SlabBatch
from hgtools.study.question import Question
from hgtools.study.standings import Bar, Standings

_SLAB_ROWS = 500_000
_UNMULTIPLIED_SLAB_ROWS = 125_000
_SLABS_PER_JOB = 4
_SLABS_PER_REMOTE_JOB = 32


class _AllRuledOut(Exception):
    pass


class _Screen(Ledger):
    """Stops the rules as soon as one of them rules out every candidate."""

    def __init__(self, barred: frozenset[Fault]) -> None:
        super().__init__()
        self._barred = barred

    def check(self, fault: Fault, failed: Flag, page: Page, message: Text) -> None:
        if failed is not False:
            if fault in self._barred and np.all(failed):
                raise _AllRuledOut
            super().check(fault, failed, page, message)


def _within_bar(costs: Sequence[Value], batch: SlabBatch, bar: Bar) -> Flag:
    """Return which candidates might pass the bar, as far as can be told before they are gathered."""
    if len(costs) > 1:
        ideal = np.array([np.fmin.reduce(cost, axis=None) for cost in costs])
        as_good = (bar.costs <= ideal).all(axis=1)
        if not as_good.any():
            return True
        return False if (bar.costs[as_good] < ideal).any() else batch.figure(PRICE) <= bar.prices[as_good].min()
    if not len(bar.prices):
        return True
    level = costs[0] == bar.costs[0, 0]
    better = costs[0] < bar.costs[0, 0]
    return either(better, both(level, batch.figure(PRICE) <= bar.prices[0])) if anywhere(level) else better


def screened(question: Question, slab: Slab) -> tuple[SlabBatch, Flag]:
    """Return a slab's candidates, and which are allowed. If none is, their results can't be read."""
    batch = SlabBatch(question.grid, slab, _Screen(question.barred))
    if question.is_unwanted(batch):
        return batch, False
    try:
        return batch, question.allowed(batch)
    except _AllRuledOut:
        return batch, False


def with_slab(standings: Standings, question: Question, slab: Slab, bar: Bar) -> Standings:
    """Return the standings once a slab's candidates have entered."""
    batch, allowed = screened(question, slab)
    if not anywhere(allowed):
        return standings
    values = question.costs(batch)
    if not anywhere(hopeful := both(allowed, _within_bar(values, batch, bar))):
        return standings
    positions = batch.positions(hopeful)
    *costs, prices = (
        batch.take(value, positions).astype(np.float64, copy=False) for value in (*values, batch.figure(PRICE))
    )
    kept = bar.passed(costs, prices)
    for cost in costs:
        kept = kept[~np.isnan(cost[kept])]
    if len(kept):
        kept = kept[standings.shortlist([cost[kept] for cost in costs], prices[kept])]
    return standings.joined(
        np.column_stack([cost[kept] for cost in costs]), prices[kept], batch.places(positions[kept])
    )


@dataclass(frozen=True)
class _Scoring:
    question: Question
    nobody: Standings

    def __call__(self, job: tuple[Sequence[Slab], Bar]) -> Standings:
        slabs, bar = job
        standings = self.nobody
        for slab in slabs:
            standings = with_slab(standings, self.question, slab, bar if len(bar.prices) else standings.bar)
        return standings


def best_of_all(question: Question, standings: Standings, workers: int, executor: AnyExecutor) -> Standings:
    """Return the true best of the whole grid."""
    grid = question.grid
    grid.check()
    rows = _UNMULTIPLIED_SLAB_ROWS * (2 if question.needs_frames else grid.multiplied_by)
    # Hull sizes stay together and TL and ratings come apart, as it is they that make whole slabs illegal.
    first = [*grid.driving_axes[1:], *grid.driving_axes[:1]]
    slabs = cut(grid.shape, min(rows, _SLAB_ROWS), singly=grid.structural_axes, first=first, least_run=1)
    workers = slabs.threads_of(workers) if executor is None else workers
    per_job = min(_SLABS_PER_JOB if executor is None else _SLABS_PER_REMOTE_JOB, slabs.count // (8 * workers) + 1)

    def jobs(order: Iterable[Slab]) -> Iterator[tuple[Sequence[Slab], Bar]]:
        # A job is made only when a worker is nearly ready for it, so it has the latest bar.
        for group in batched(order, per_job, strict=False):
            yield group, standings.bar

    for found in run(
        _Scoring(question, standings),
        jobs(slabs.scattered()),
        workers=workers,
        size=lambda job: sum(map(rows_in, job[0])),
        total=grid.rows,
        executor=executor,
    ):
        standings = standings.joined(found.costs, found.prices, found.places)
    return standings
