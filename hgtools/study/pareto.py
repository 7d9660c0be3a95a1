"""The designs that nothing else beats."""

from collections.abc import Sequence
from typing import Any

import moocore
import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.study.added_results import with_results
from hgtools.study.frames import Names, column_in, names_in

_SAMPLE_ROWS = 5_000
_TRIAL_ROWS = 256
_PIVOTS = 512
_PART_ROWS = 2**20
"""A larger frame is taken a part at a time, so that its copies reuse the same memory."""


def _sorted_out(costs: Sequence[Array]) -> Array:
    if len(costs) == 1:
        return np.asarray(costs[0] == costs[0].min())
    return np.asarray(moocore.is_nondominated(np.column_stack(costs), keep_weakly=True))


def _beaten_by(costs: Sequence[Array], pivot: Sequence[Any] | Array) -> Array:
    no_better, worse = costs[0] >= pivot[0], costs[0] > pivot[0]
    for cost, bar in zip(costs[1:], pivot[1:], strict=True):
        no_better &= cost >= bar
        worse |= cost > bar
    return np.asarray(no_better & worse)


def _sample(costs: Sequence[Array], rows: int) -> list[Array]:
    chosen = np.random.default_rng(0).integers(len(costs[0]), size=rows)
    return [cost[chosen] for cost in costs]


def thinned(costs: Sequence[Array], pivots: Array) -> Array:
    """Return the positions left by the most useful of some strong designs, each a row of `pivots`.

    A few of them beat nearly all the rest, far faster than sorting would.
    """
    positions = np.arange(len(costs[0]))
    while len(pivots) and len(positions) > _TRIAL_ROWS:
        beaten = _beaten_by(_sample(costs, _TRIAL_ROWS), pivots.T[:, :, np.newaxis]).sum(axis=1)
        if beaten.max() < _TRIAL_ROWS / 20:
            break
        kept = np.flatnonzero(~_beaten_by(costs, pivots[beaten.argmax()]))
        positions, costs = positions[kept], [cost[kept] for cost in costs]
    return positions


def non_dominated(costs: Sequence[Array]) -> Array:
    """Return the positions that no other beats, where less of each cost is better. Ties are all kept."""
    positions = np.arange(len(costs[0]))
    if len(positions) > 4 * _SAMPLE_ROWS:
        sample = _sample(costs, _SAMPLE_ROWS)
        pivots = np.column_stack(sample)[_sorted_out(sample)]
        positions = thinned(costs, pivots[:_PIVOTS])
        costs = [cost[positions] for cost in costs]
    return positions[_sorted_out(costs)] if len(positions) else positions


def _front_among(objectives: Sequence[tuple[ExtensionArray, bool]], rows: Array) -> Array:
    """Return the front of some rows, best first. Each objective is a column, and whether less of it is better."""
    costs = [column.take(rows).to_numpy(dtype=np.float64) for column, _ in objectives]
    costs = [cost if less else -cost for cost, (_, less) in zip(costs, objectives, strict=True)]
    if not all(np.isfinite(cost).all() for cost in costs):
        known = np.logical_and.reduce([~np.isnan(cost) for cost in costs])
        rows, costs = rows[known], [np.nan_to_num(cost[known]) for cost in costs]
    kept = non_dominated(costs)
    return np.asarray(rows[kept[np.lexsort([cost[kept] for cost in reversed(costs)])]])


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
    signed = [(frame[name].array, name in minimise) for name in names]
    parts = range(0, max(len(frame), 1), _PART_ROWS)
    fronts = [_front_among(signed, first + np.flatnonzero(usable[first : first + _PART_ROWS])) for first in parts]
    return fronts[0] if len(fronts) == 1 else _front_among(signed, np.concatenate(fronts))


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
    less, more = names_in(minimise, minimize), names_in(maximise, maximize)
    frame = with_results(frame, *less, *more)
    less, more = ([column_in(frame, name) for name in names] for names in (less, more))
    return frame.iloc[front_positions(frame, less, more)]
