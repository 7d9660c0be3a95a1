"""The best candidates so far: the top few by one objective, or the Pareto front of several.

Ties go to the cheaper design, and then to the earlier in the grid, so the order of the work makes no difference.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

import numpy as np

from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.study.pareto import non_dominated, thinned

MOST_TIES = 100
"""Designs kept for each point of a front."""
MAX_FRONT = 1_000_000
_MOST_PIVOTS = 512


@dataclass(frozen=True)
class Bar:
    """What a candidate must not fall below. It is small enough to send with each job."""

    costs: Array
    """A row for each of some designs that beat whatever is worse on one objective and no better on any."""
    prices: Array
    """For each, the price above which an equal is of no use."""

    def passed(self, costs: Sequence[Array], prices: Array) -> Array:
        """Return the positions of the candidates that it can't rule out."""
        kept = thinned(costs, self.costs)
        for cost, price in zip(self.costs[self.prices < inf], self.prices[self.prices < inf], strict=True):
            dearer_equal = prices[kept] > price
            for each, bar in zip(costs, cost, strict=True):
                dearer_equal &= each[kept] == bar
            kept = kept[~dearer_equal]
        return kept


@dataclass(frozen=True)
class Standings:
    """A row for each design, best first. Less of each cost is better."""

    top: int | None
    """How many to keep, or None for the front."""
    costs: Array
    prices: Array
    places: Array

    @classmethod
    def empty(cls, top: int | None, objectives: int, axes: int) -> Standings:
        return cls(top, np.empty((0, objectives)), np.empty(0), np.empty((0, axes), np.int64))

    def __len__(self) -> int:
        return len(self.prices)

    def shortlist(self, costs: Sequence[Array], prices: Array) -> Array:
        """Return the positions of the candidates, given in the grid's order, that could be among the best."""
        if self.top is None:
            front = non_dominated(costs)
            front = front[np.lexsort([prices[front], *(cost[front] for cost in costs)])]
            return front[_ties_before(np.column_stack([cost[front] for cost in costs])) < MOST_TIES]
        chosen, undecided = [], np.arange(len(prices))
        places_left = self.top
        for key in (costs[0], prices):
            if len(undecided) > places_left:
                values = key[undecided]
                last = np.partition(values, places_left - 1)[places_left - 1]
                chosen.append(undecided[values < last])
                undecided, places_left = undecided[values == last], places_left - len(chosen[-1])
        return np.concatenate([*chosen, undecided[:places_left]])

    def joined(self, costs: Array, prices: Array, places: Array) -> Standings:
        """Return the standings once some more designs have entered. A design that is in already counts once."""
        if not len(prices):
            return self
        both = Standings(
            self.top, np.vstack([self.costs, costs]), np.hstack([self.prices, prices]), np.vstack([self.places, places])
        )
        if self.top is None:
            both = both._at(non_dominated(list(both.costs.T)))
        both = both._at(np.lexsort([*both.places.T[::-1], both.prices, *both.costs.T[::-1]]))
        both = both._at(np.flatnonzero(_differs_from_last(both.places)))
        if self.top is not None:
            return both._at(slice(self.top))
        if len(both) > MAX_FRONT:
            raise InputError(f"the front has over {MAX_FRONT:,} designs: use fewer objectives, or larger steps")
        return both._at(np.flatnonzero(both._ties_before < MOST_TIES))

    def _at(self, rows: Array | slice) -> Standings:
        return replace(self, costs=self.costs[rows], prices=self.prices[rows], places=self.places[rows])

    @cached_property
    def _ties_before(self) -> Array:
        return _ties_before(self.costs)

    @property
    def has_full_ties(self) -> bool:
        return self.top is None and bool((self._ties_before == MOST_TIES - 1).any())

    @cached_property
    def bar(self) -> Bar:
        if self.top is not None:
            return Bar(self.costs[self.top - 1 : self.top], self.prices[self.top - 1 : self.top])
        last_of_ties = np.flatnonzero(np.append(self._ties_before[1:] == 0, True)[: len(self)])
        rows = last_of_ties[:: len(last_of_ties) // _MOST_PIVOTS + 1]
        return Bar(self.costs[rows], np.where(self._ties_before[rows] == MOST_TIES - 1, self.prices[rows], inf))


def _ties_before(sorted_costs: Array) -> Array:
    rows = np.arange(len(sorted_costs))
    return np.asarray(rows - np.maximum.accumulate(np.where(_differs_from_last(sorted_costs), rows, 0)))


def _differs_from_last(rows: Array) -> Array:
    return np.append(True, (rows[1:] != rows[:-1]).any(axis=1))[: len(rows)]
