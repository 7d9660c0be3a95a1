"""Seeded rolls for many trials at once, each drawn from a table of its exact distribution."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from hgtools.dice.distribution import Distribution, dice
from hgtools.ledger.arrays import Array

STEPS = 2**16
"""A roll starts as one of this many equally likely steps, so each chance is right to one part in 65,536."""
MOST_TABULATED_DICE = 24


@lru_cache(maxsize=256)
def _table(distribution: Distribution) -> Array:
    """Return equally likely entries: as few as are exact, so that they stay in the processor's cache."""
    below = distribution.chances.cumsum()
    exact = (size for size in (1, 6, 36, 216, 1296, 7776) if abs(below * size - np.rint(below * size)).max() < 1e-9)
    edges = np.rint(below * next(exact, STEPS)).astype(np.intp)
    return distribution.values.repeat(np.diff(edges, prepend=0))


_TWO_D = _table(dice(2))


class Bank:
    """Several distributions, so that each trial can roll a different one."""

    def __init__(self, distributions: Sequence[Distribution]) -> None:
        self._distributions = list(distributions)
        distinct = list(dict.fromkeys(distributions))
        tables = [_table(each) for each in distinct]
        sizes, which = np.array([table.size for table in tables]), [distinct.index(each) for each in distributions]
        self.sizes: Array = sizes[which]
        self.starts: Array = (sizes.cumsum() - sizes)[which]
        self.entries: Array = np.concatenate(tables)

    def __reduce__(self) -> tuple[type[Bank], tuple[list[Distribution]]]:
        return Bank, (self._distributions,)  # The tables are far larger than what they are made from.


@lru_cache(maxsize=1)
def _plain_dice() -> Bank:
    return Bank([dice(count) for count in range(MOST_TABULATED_DICE + 1)])


class Rolls:
    """One stream of dice. The same seed and stream give the same rolls on any machine."""

    def __init__(self, seed: int, stream: int = 0) -> None:
        self._bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(stream,)))

    def _steps(self, size: int) -> Array:
        steps: Array = self._bits.random_raw(size // 4 + 1).astype("<u8", copy=False).view("<u2")[:size]
        return steps.astype(np.int64)

    def _below(self, limit: int | Array, size: int) -> Array:
        places = self._steps(size)
        places *= limit
        places >>= 16
        return places

    def one_d(self, size: int) -> Array:
        return self._below(6, size) + 1

    def two_d(self, size: int) -> Array:
        return _TWO_D.take(self._below(36, size))

    def d3(self, size: int) -> Array:
        return self._below(3, size) + 1

    def share(self, size: int) -> Array:
        """Return numbers spread evenly between 0 and 1."""
        return (self._steps(size) + 0.5) / STEPS  # type: ignore[no-any-return]

    def of(self, bank: Bank, which: Array) -> Array:
        """Roll, for each trial, the distribution at that position in a bank."""
        places: Array = bank.starts.take(which) + self._below(bank.sizes.take(which), which.size)
        return bank.entries.take(places)

    def many_d(self, counts: Array) -> Array:
        """Roll a different number of dice for each trial.

        Past two dozen dice, one roll of two dozen is stretched to the right mean and spread.
        """
        rolled = np.minimum(counts, MOST_TABULATED_DICE)
        sums = self.of(_plain_dice(), rolled)
        if (counts == rolled).all():
            return sums
        face = dice(1).mean
        stretched: Array = face * counts + (sums - face * rolled) * np.sqrt(counts / np.maximum(rolled, 1))
        return np.rint(stretched).astype(np.int64)
