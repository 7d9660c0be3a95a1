"""The designs that nothing else beats."""

from collections.abc import Sequence

import moocore
import numpy as np
import pandas as pd

from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.study.frames import Names, column_in, names_in

_SAMPLE_ROWS = 20_000
_PIVOTS = 24


def _sorted_out(costs: Sequence[Array]) -> Array:
    if len(costs) == 1:
        return np.asarray(costs[0] == costs[0].min())
    return np.asarray(moocore.is_nondominated(np.column_stack(costs), keep_weakly=True))


def _beaten_by(costs: Sequence[Array], pivot: Sequence[float]) -> Array:
    no_better, worse = costs[0] >= pivot[0], costs[0] > pivot[0]
    for cost, bar in zip(costs[1:], pivot[1:], strict=True):
        no_better &= cost >= bar
        worse |= cost > bar
    return np.asarray(no_better & worse)


def non_dominated(costs: Sequence[Array]) -> Array:
    """Return the positions that no other beats, where less of each cost is better. Ties are all kept."""
    positions = np.arange(len(costs[0]))
    if len(positions) > 2 * _SAMPLE_ROWS:
        # A few strong designs from a sample beat nearly all the rest, far faster than sorting them.
        sample = [cost[np.random.default_rng(0).integers(len(positions), size=_SAMPLE_ROWS)] for cost in costs]
        pivots = np.unique(np.column_stack(sample)[_sorted_out(sample)], axis=0)
        pivots = pivots[:: max(1, len(pivots) // _PIVOTS)]
        beaten = [_beaten_by(sample, pivot) for pivot in pivots]
        standing = np.ones(_SAMPLE_ROWS, dtype=bool)
        while True:
            best = int(np.argmax([np.count_nonzero(each & standing) for each in beaten]))
            if np.count_nonzero(beaten[best] & standing) <= np.count_nonzero(standing) / 10:
                break
            standing &= ~beaten[best]
            kept = np.flatnonzero(~_beaten_by(costs, pivots[best]))
            positions, costs = positions[kept], [cost[kept] for cost in costs]
    return positions[_sorted_out(costs)] if len(positions) else positions


def front_positions(frame: pd.DataFrame, minimise: Sequence[str], maximise: Sequence[str]) -> Array:
    """Return the positions of a frame's Pareto front, best first by the first objective."""
    names = [*minimise, *maximise]
    if not names:
        raise InputError('name something to minimise or maximise, such as minimise=["total_mcr"]')
    if both_ways := set(minimise) & set(maximise):
        raise InputError(f'"{both_ways.pop()}" can\'t be both minimised and maximised')
    for name in names:
        if not pd.api.types.is_numeric_dtype(frame[name]):
            raise InputError(f'"{name}" holds names, not numbers, so it can\'t be an objective')
    usable = (
        frame["valid"].to_numpy(dtype=bool, na_value=False)
        if "valid" in frame.columns
        else np.ones(len(frame), dtype=bool)
    )
    rows = np.flatnonzero(usable)
    costs = [
        frame[name].iloc[rows].to_numpy(dtype=np.float64, na_value=np.nan) * (1 if name in minimise else -1)
        for name in names
    ]
    if not (known := np.logical_and.reduce([~np.isnan(cost) for cost in costs])).all():
        rows, costs = rows[known], [cost[known] for cost in costs]
    kept = non_dominated([np.nan_to_num(cost, copy=False) for cost in costs])
    return np.asarray(rows[kept[np.lexsort([cost[kept] for cost in reversed(costs)])]])


def pareto(
    frame: pd.DataFrame,
    minimise: Names = None,
    maximise: Names = None,
    *,
    minimize: Names = None,
    maximize: Names = None,
) -> pd.DataFrame:
    """Return the valid rows that no other matches on every objective and beats on one.

    Rows keep their labels, so `pick` works on the result. They come best first by the first objective.
    """
    less, more = (
        [column_in(frame, name) for name in names_in(*lists)] for lists in ((minimise, minimize), (maximise, maximize))
    )
    return frame.iloc[front_positions(frame, less, more)]
