"""Exact distributions of whole numbers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from hgtools.ledger.arrays import Array


@dataclass(frozen=True, eq=False)
class Distribution:
    """The chance of each whole number that can come up. Adding two gives the sum of independent rolls."""

    values: Array
    """In rising order."""
    chances: Array

    @classmethod
    def of(cls, values: Array, chances: Array) -> Distribution:
        """Return the distribution of some outcomes, which may repeat and come in any order."""
        distinct, positions = np.unique(np.asarray(values, np.int64), return_inverse=True)
        summed = np.bincount(positions.ravel(), np.ravel(chances))
        return cls(distinct[summed > 0], summed[summed > 0])

    @classmethod
    def certain(cls, value: int) -> Distribution:
        return cls(np.array([value]), np.ones(1))

    @classmethod
    def mixture(cls, parts: Iterable[tuple[float, Distribution]]) -> Distribution:
        """Return the result of picking one of several distributions, each with its own chance."""
        values, chances = zip(*((part.values, chance * part.chances) for chance, part in parts), strict=True)
        return cls.of(np.concatenate(values), np.concatenate(chances))

    def __add__(self, other: Distribution | int) -> Distribution:
        if isinstance(other, int):
            return Distribution(self.values + other, self.chances)
        chances = np.convolve(self._without_gaps(), other._without_gaps())
        return Distribution.of(np.arange(chances.size) + self.values[0] + other.values[0], chances)

    def _without_gaps(self) -> Array:
        return np.bincount(self.values - self.values[0], self.chances)

    def map(self, function: Callable[[Array], Array]) -> Distribution:
        """Return the distribution of a function of the roll."""
        return Distribution.of(function(self.values), self.chances)

    def repeated(self, times: int) -> Distribution:
        """Return the sum of this many independent rolls."""
        if times < 2:
            return self if times else Distribution.certain(0)
        half = self.repeated(times // 2)
        return half + half + self if times % 2 else half + half

    def outcomes(self) -> Iterable[tuple[int, float]]:
        return zip(self.values.tolist(), self.chances.tolist(), strict=True)

    @cached_property
    def mean(self) -> float:
        return float(self.values @ self.chances)

    @cached_property
    def variance(self) -> float:
        return float((self.values - self.mean) ** 2 @ self.chances)

    def chance_of_at_least(self, least: float) -> float:
        return float(self.chances[self.values >= least].sum())

    def mean_excess(self, thresholds: Array) -> Array:
        """Return the mean amount by which the roll passes each threshold, counting 0 when it doesn't."""
        first_above = np.searchsorted(self.values, thresholds, side="right")
        chance_above = np.append(self.chances[::-1].cumsum()[::-1], 0)
        sum_above = np.append((self.values * self.chances)[::-1].cumsum()[::-1], 0)
        excess: Array = sum_above[first_above] - thresholds * chance_above[first_above]
        return excess


@lru_cache(maxsize=1024)
def dice(count: int, lowest_face: int = 1, factor: int = 1) -> Distribution:
    """Return the sum of six-sided dice, times a factor. Faces below `lowest_face` count as it."""
    die = Distribution.of(np.maximum(np.arange(1, 7), lowest_face), np.full(6, 1 / 6))
    summed = die.repeated(count)
    return Distribution(summed.values * factor, summed.chances)
