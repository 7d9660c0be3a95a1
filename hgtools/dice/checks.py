"""The odds of Traveller's checks: 2D plus a DM against a target. Any DM may be an array."""

import numpy as np

from hgtools.dice.distribution import Distribution, dice
from hgtools.ledger.arrays import Array, Value, at_least

AVERAGE = 8
_LOWEST, _HIGHEST = 2, 12
_NEEDED = np.arange(_HIGHEST + 2)
_CHANCES: Array = np.array([dice(2).chance_of_at_least(needed) for needed in range(_NEEDED.size)]).round(15)
_MARGINS = dice(2).mean_excess(_NEEDED)


def look_up(table: Array, position: Value) -> Value:
    """Return a table's entry, or the one at its nearer end for a position outside it."""
    if isinstance(position, np.ndarray):
        return table.take(position.astype(np.intp, copy=False), mode="clip")
    return float(table[min(max(int(position), 0), table.size - 1)])


def effect(dm: int, target: int = AVERAGE) -> Distribution:
    """Return the distribution of a check's Effect. It succeeds from 0."""
    return dice(2) + (dm - target)


def chance(dm: Value, target: float = AVERAGE) -> Value:
    """Return the chance that a check succeeds."""
    return look_up(_CHANCES, target - dm)


def mean_effect(dm: Value, target: float = AVERAGE) -> Value:
    """Return a check's mean Effect, counting a failure as 0."""
    needed = target - dm
    return look_up(_MARGINS, needed) + at_least(-needed, 0)


def mean_shortfall(dm: Value, target: float = AVERAGE) -> Value:
    """Return the mean amount by which a check fails, counting a success as 0."""
    # 2D is symmetrical, so failing by n is as likely as passing the mirrored check by n.
    return mean_effect(-dm, _LOWEST + _HIGHEST - target)
