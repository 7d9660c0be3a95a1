"""Seeded rolls for many trials at once, each drawn from a table of its exact distribution."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from hgtools.dice.distribution import Distribution, dice
from hgtools.ledger.arrays import Array

STEPS = 2**16
"""A table has this many equally likely entries, so each chance is right to one part in 65,536."""
MOST_TABULATED_DICE = 24


@lru_cache(maxsize=256)
def _table(distribution: Distribution) -> Array:
    edges = np.rint(distribution.chances.cumsum() * STEPS).astype(np.intp)
    narrowest = np.int16 if abs(distribution.values).max() < 2**15 else np.int32
    return distribution.values.astype(narrowest).repeat(np.diff(edges, prepend=0))


_ONE_D, _TWO_D = _table(dice(1)), _table(dice(2))
_D3: Array = (_ONE_D + 1) // 2
_SHARES: Array = (np.arange(STEPS, dtype=np.float32) + 0.5) / STEPS


class Bank:
    """Several distributions, so that each trial can roll a different one."""

    def __init__(self, distributions: Sequence[Distribution]) -> None:
        self._distributions = list(distributions)
        distinct = list(dict.fromkeys(distributions))
        self.starts = np.array([distinct.index(each) * STEPS for each in distributions])
        self.entries: Array = np.concatenate([_table(each) for each in distinct])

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
        return steps

    def one_d(self, size: int) -> Array:
        return _ONE_D.take(self._steps(size))

    def two_d(self, size: int) -> Array:
        return _TWO_D.take(self._steps(size))

    def d3(self, size: int) -> Array:
        return _D3.take(self._steps(size))

    def share(self, size: int) -> Array:
        """Return numbers spread evenly between 0 and 1."""
        return _SHARES.take(self._steps(size))

    def of(self, bank: Bank, which: Array) -> Array:
        """Roll, for each trial, the distribution at that position in a bank."""
        places: Array = bank.starts.take(which) + self._steps(which.size)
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
