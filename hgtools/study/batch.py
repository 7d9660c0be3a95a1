"""Some of a grid's candidates, run through the rules together. A result is worked out only if it is read."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import prod

import numpy as np
import pandas as pd

from hgtools.ledger.arrays import Array, Flag, Value, total, where
from hgtools.ledger.evaluation import Evaluation
from hgtools.ledger.ledger import FIRST_RANK, Ledger
from hgtools.parallel.slabs import Slab
from hgtools.study.expressions import Coded
from hgtools.study.grid import Grid
from hgtools.study.results import Results, spread

_SPARSE_SHARE = 1 / 16


class Batch:
    """Candidates whose choices broadcast to `shape`. A position counts through that shape in order."""

    def __init__(
        self, grid: Grid, values: Mapping[str, Value], shape: tuple[int, ...], ledger: Ledger | None = None
    ) -> None:
        self.grid, self.values, self.shape, self._ledger = grid, values, shape, ledger
        self._frames: dict[tuple[str, ...], pd.DataFrame] = {}

    @cached_property
    def evaluation(self) -> Evaluation:
        return self.grid.evaluate(self.values, self._ledger)

    def figure(self, column: str) -> Value:
        """Return a result or a choice, with names as codes."""
        return self.values[column] if column in self.grid.given else self.evaluation.figure(column)

    def lookup(self, name: str) -> Value | Coded:
        """Return a column as an expression reads it."""
        column, base = self.grid.column_named(name), self.grid.base
        value = self.figure(column)
        if choice := self.grid.echoed.get(column):
            if choice.form == "number":
                return value
            is_plain = all(isinstance(label, int | float) for label in choice.labels)
            return np.array(choice.labels).take(value) if is_plain else Coded(value, choice.labels)  # type: ignore[arg-type]
        if column in ("problem", "warning"):
            return Coded(where(value == 0, -1, FIRST_RANK - value), [fault.summary for fault in base.system.faults])
        if column != "valid" and (result := base.system.columns[column]).type == "name":
            return Coded(value, getattr(base.book, result.table).names)
        return value

    def _flat(self, value: Value | Flag) -> Array:
        if isinstance(value, np.ndarray) and value.shape == self.shape:
            return value.reshape(-1)
        flat = np.empty(self.shape, np.result_type(value))
        spread(flat, value)
        return flat.reshape(-1)

    def positions(self, flag: Flag) -> Array:
        return np.flatnonzero(self._flat(flag))

    def take(self, value: Value | Flag, positions: Array | None = None) -> Array:
        """Return a value for each candidate or, with `positions`, for those."""
        if positions is None:
            return self._flat(value)
        if len(positions) < prod(self.shape) * _SPARSE_SHARE:
            return np.asarray(np.broadcast_to(value, self.shape).flat[positions])
        return self._flat(value).take(positions)

    def rows(self, results: Results, positions: Array | None = None) -> dict[str, Array]:
        """Return the columns of a result, in its types."""
        return {
            name: self.take(self.figure(name), positions).astype(stored, copy=False)
            for name, stored in results.types.items()
        }

    def frame(self, names: Sequence[str]) -> pd.DataFrame:
        """Return every candidate, with its choices and these results."""
        if (key := tuple(names)) not in self._frames:
            results = Results(self.grid.base, self.grid.choices, names)
            self._frames[key] = results.frame(self.rows(results), self.grid.base.system.faults)
        return self._frames[key]


class SlabBatch(Batch):
    def __init__(self, grid: Grid, slab: Slab, ledger: Ledger | None = None) -> None:
        self._slab = slab
        shape = tuple(part.stop - part.start for part in slab if isinstance(part, slice))
        super().__init__(grid, grid.values(slab), shape, ledger)

    def row_numbers(self) -> Value:
        """Return each candidate's row in the whole sweep."""
        strides = [prod(self.grid.shape[axis + 1 :]) for axis in range(len(self._slab))]
        pairs = list(zip(self._slab, strides, strict=True))
        spans = [np.arange(part.start, part.stop) * stride for part, stride in pairs if isinstance(part, slice)]
        return total([*(part * stride for part, stride in pairs if isinstance(part, int)), *np.ix_(*spans)])

    def places(self, positions: Array) -> Array:
        """Return where in the grid some candidates are: a row for each, with its place along each axis."""
        places = np.empty((len(positions), len(self._slab)), np.int64)
        for axis, part in reversed(list(enumerate(self._slab))):
            if isinstance(part, slice):
                positions, within = np.divmod(positions, part.stop - part.start)
                places[:, axis] = within + part.start
            else:
                places[:, axis] = part
        return places


def batches_at(grid: Grid, places: Array) -> Iterator[tuple[Array, Batch]]:
    """Yield the candidates at scattered places, a structure at a time, with their rows in `places`."""
    groups = [np.arange(len(places))] if len(places) else []
    if grid.structural_axes and groups:
        structure = np.unique(places[:, grid.structural_axes], axis=0, return_inverse=True)[1].reshape(-1)
        order = np.argsort(structure, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(structure[order])) + 1)
    for rows in groups:
        values: dict[str, Value] = {
            choice.column: choice.values.item(places[rows[0], axis])
            if choice.form == "structure" or len(rows) == 1
            else choice.values[places[rows, axis]]
            for axis, choice in enumerate(grid.choices)
        }
        yield rows, Batch(grid, values, (len(rows),))
