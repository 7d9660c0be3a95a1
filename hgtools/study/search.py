"""A seeded search of a space too large to finish. What it finds is not proven to be the best.

Differential evolution finds a good region, and exact sweeps of the slabs around its best designs then climb from it.
"""

from collections.abc import Iterator
from contextlib import closing
from itertools import combinations

import numpy as np

from hgtools.ledger.arrays import Array
from hgtools.ledger.kind import PRICE
from hgtools.parallel.progress import Progress
from hgtools.parallel.slabs import Slab
from hgtools.study.batch import batches_at
from hgtools.study.exhaustive import with_slab
from hgtools.study.grid import Grid
from hgtools.study.question import Question
from hgtools.study.standings import Standings

_POPULATION = 600
_POPULATION_WITH_STRUCTURES = 100
"""Each structure is a run of the rules to itself, so these generations cost more."""
_GENERATIONS = 80
_BLENDS = 4
_NEIGHBOURS = 200_000
_MOST_CLIMBS = 30
_CLIMBERS = 8
_WORST_COST = 1e12


class _Search:
    def __init__(self, question: Question, standings: Standings) -> None:
        self.question, self.standings = question, standings

    def score(self, places: Array) -> tuple[Array, Array]:
        """Enter some candidates, and return their costs and their shortfalls."""
        question = self.question
        costs = np.empty((len(places), self.standings.costs.shape[1]))
        prices, shortfalls, allowed = np.empty(len(places)), np.empty(len(places)), np.empty(len(places), bool)
        for rows, batch in batches_at(question.grid, places):
            for objective, cost in enumerate(question.costs(batch)):
                costs[rows, objective] = cost
            prices[rows], allowed[rows] = batch.figure(PRICE), question.allowed(batch)
            shortfalls[rows] = question.shortfall(batch)
        allowed &= ~np.isnan(costs).any(axis=1)
        self.standings = self.standings.joined(costs[allowed], prices[allowed], places[allowed])
        return costs, np.where(allowed, 0, 1 + shortfalls)

    def evolve(self, weights: Array, random: np.random.Generator, progress: Progress) -> None:
        from scipy.optimize import Bounds, differential_evolution  # It takes half a second to import.

        grid, best = self.question.grid, np.nan_to_num(self.standings.costs, posinf=0, neginf=0)
        spans = np.ptp(best, axis=0) if len(best) else np.zeros(len(weights))
        scaled = weights / np.where(spans > 0, spans, 1)

        def energy(members: Array) -> Array:
            costs, shortfalls = self.score(members.T.astype(np.int64))
            progress.advance(1)
            blend = np.clip(np.nan_to_num(costs), -_WORST_COST, _WORST_COST) @ scaled
            # arcsinh keeps the order, and keeps any allowed design well below any other.
            return np.where(shortfalls > 0, 1000 + shortfalls, np.arcsinh(blend))

        members = _POPULATION_WITH_STRUCTURES if grid.structural_axes else _POPULATION
        differential_evolution(
            energy,  # type: ignore[arg-type]
            Bounds(0, np.array(grid.shape) - 1),
            integrality=[True] * len(grid.shape),
            init=random.integers(grid.shape, size=(members, len(grid.shape))),
            maxiter=_GENERATIONS - 1,
            tol=0,
            polish=False,
            vectorized=True,
            updating="deferred",
            rng=random,
        )

    def climb(self) -> None:
        tried: set[tuple[int, ...]] = set()
        for _ in range(_MOST_CLIMBS):
            places = self.standings.places
            leaders = places[:1] if self.standings.top else places[:: len(places) // _CLIMBERS + 1]
            fresh = [place for place in map(tuple, leaders.tolist()) if place not in tried]
            if not fresh or len(tried) > _MOST_CLIMBS:
                return
            tried.update(fresh)
            for slab in (slab for place in fresh for slab in _around(self.question.grid, place)):
                self.standings = with_slab(self.standings, self.question, slab, self.standings.bar)


def _around(grid: Grid, place: tuple[int, ...]) -> Iterator[Slab]:
    """Yield slabs through a place: a box about it, a plane for each pair of axes, and each other structure's box."""
    free = [axis for axis, length in enumerate(grid.shape) if length > 1 and axis not in grid.structural_axes]

    def box(axes: tuple[int, ...], rows: int, centre: tuple[int, ...] = place) -> Slab:
        slab: list[int | slice] = list(centre)
        for count, axis in enumerate(sorted(axes, key=lambda axis: grid.shape[axis])):
            width = min(grid.shape[axis], int(rows ** (1 / (len(axes) - count))))
            start = min(max(centre[axis] - width // 2, 0), grid.shape[axis] - width)
            slab[axis], rows = slice(start, start + width) if width > 1 else centre[axis], rows // width
        return tuple(slab)

    yield box(tuple(free), _NEIGHBOURS)
    for pair in combinations(free, 2):
        yield box(pair, _NEIGHBOURS // 10)
    for axis in grid.structural_axes:
        for option in range(0, grid.shape[axis], grid.shape[axis] // 100 + 1):
            yield box(tuple(free), _NEIGHBOURS // 10, (*place[:axis], option, *place[axis + 1 :]))


def best_found(question: Question, standings: Standings, seed: int) -> Standings:
    """Return the best that the search finds. The same seed finds the same."""
    search, random = _Search(question, standings), np.random.default_rng(seed)
    objectives = standings.costs.shape[1]
    weightings = [*np.eye(objectives), *(random.dirichlet(np.ones(objectives), _BLENDS if objectives > 1 else 1))]
    with closing(Progress(len(weightings) * _GENERATIONS, "generations")) as progress:
        for weights in weightings:
            search.evolve(weights, random, progress)
    search.climb()
    return search.standings
