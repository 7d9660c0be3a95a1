"""Arrays that hold runs of different lengths end to end, and tables whose rows are picked by the array."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

type Array = Any
"""A NumPy array. Under NumPy's own types, the checker takes minutes over lookups nested as deeply as these."""


def starts_of(lengths: Array) -> Array:
    return lengths.cumsum() - lengths


def spread(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Return every position in some runs, and the run that each is in."""
    run = np.arange(lengths.size).repeat(lengths)
    return np.arange(run.size) + (starts - starts_of(lengths)).take(run), run


def run_starts(keys: Array) -> Array:
    """Return the positions at which a key differs from the one before."""
    differs = np.ones(keys.size, bool)
    np.not_equal(keys[1:], keys[:-1], out=differs[1:])
    return differs.nonzero()[0]


def sum_before(keys: Array, amounts: Array) -> Array:
    """Return the sum of the earlier amounts with the same key. Equal keys lie together; no amount is negative."""
    before = starts_of(amounts)
    at_start = before.copy()
    at_start[1:] *= keys[1:] != keys[:-1]
    return before - np.maximum.accumulate(at_start)


def served(keys: Array, wanted: Array, stock: Array) -> Array:
    """Return what each gets when those with one key draw in turn on that key's stock."""
    wanted = np.minimum(wanted, stock)
    return np.minimum(wanted, np.maximum(stock - sum_before(keys, wanted), 0))


def add_rows(table: Array, rows: Array, amounts: Array) -> None:
    """Add each row of `amounts` to a row of a table, which may come twice. Most cells are 0, and are skipped."""
    cells = (amounts.ravel() != 0).nonzero()[0]
    which, column = np.divmod(cells, table.shape[1])
    np.add.at(table.ravel(), rows[which] * table.shape[1] + column, amounts.take(cells))


class Columns:
    """A table with an array for each column. `table[rows]` gathers a column when it is first read."""

    def __init__(self, **columns: Array) -> None:
        self.__dict__ = columns

    @classmethod
    def of(cls, rows: Sequence[Mapping[str, Any]]) -> Self:
        return cls(**{name: np.array([row[name] for row in rows]) for name in rows[0]})

    @classmethod
    def joined(cls, tables: Sequence[Columns]) -> Self:
        return cls(**{name: np.concatenate([vars(each)[name] for each in tables]) for name in vars(tables[0])})

    def only(self, rows: Array | slice) -> Self:
        return type(self)(**{name: _rows_of(column, rows) for name, column in vars(self).items()})

    def where(self, kept: Array) -> Self:
        return self.only(slice(None) if kept.all() else kept.nonzero()[0])

    def __getitem__(self, rows: Array) -> Any:
        return _Picked(self, rows)

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> Any: ...
        def __setattr__(self, column: str, cells: Any) -> None: ...


def _rows_of(column: Array, rows: Array | slice) -> Array:
    return column[rows] if isinstance(rows, slice) else column.take(rows, axis=0)


class _Picked:
    def __init__(self, table: Columns, rows: Array) -> None:
        self._table, self._rows = table, rows

    def __getattr__(self, column: str) -> Array:
        cells: Array = getattr(self._table, column).take(self._rows, axis=0)
        self.__dict__[column] = cells
        return cells
