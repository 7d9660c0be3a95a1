"""A table whose rows are found by name or code, one at a time or as arrays."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf, nextafter
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from hgtools.catalogue.names import name_key

type Selector = str | float | NDArray[Any]


class Row:
    """One row of a table, with a cell for each attribute, and its place in the table as `code`."""

    def __init__(self, **cells: Any) -> None:
        self.__dict__ = cells

    def __repr__(self) -> str:
        return f"Row({vars(self)})"

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> Any: ...


class Rows(Row):
    """A row for each candidate. A cell is gathered into an array when a rule first reads it."""

    def __init__(self, table: Table, positions: NDArray[Any]) -> None:
        self._table = table
        self._positions = positions

    def __getattr__(self, column: str) -> Any:
        cells = self._table.column(column)
        if isinstance(cells, np.ndarray):
            cells = cells.take(self._positions)
        self.__dict__[column] = cells
        return cells


class Table:
    """Rows that rules index with a name, a position or an array of positions."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = tuple(rows)
        self._columns: dict[str, Any] = {}

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, selector: Selector) -> Row:
        if type(selector) is str:
            return self.by_name[selector]
        if isinstance(selector, np.ndarray):
            return Rows(self, selector)
        return self.rows[int(selector)]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(row.name for row in self.rows)

    @cached_property
    def by_name(self) -> dict[str, Row]:
        return {row.name: row for row in self.rows}

    @cached_property
    def _by_key(self) -> dict[str, Row]:
        aliases = {name_key(alias): row for row in self.rows for alias in getattr(row, "aliases", ())}
        return aliases | {name_key(row.name): row for row in self.rows}

    def find(self, name: str) -> Row | None:
        """Return the row that a user means by this name, however it is spelt."""
        return self.by_name.get(name) or self._by_key.get(name_key(name))

    def column(self, column: str) -> Any:
        """Return a column as an array or, to spare the rules some work, as the one value in all its rows."""
        if column not in self._columns:
            cells = [getattr(row, column) for row in self.rows]
            self._columns[column] = cells[0] if len(set(cells)) == 1 else np.array(cells)
        return self._columns[column]

    @cached_property
    def _band_starts(self) -> list[float]:
        over = [getattr(row, "over_tons", 0) for row in self.rows]
        return [nextafter(tons, inf) if tons else float(row.from_tons) for row, tons in zip(self, over, strict=True)][
            1:
        ]

    def band_position(self, tons: float | NDArray[Any]) -> int | NDArray[Any]:
        """Return which row of a table of size bands applies."""
        if not isinstance(tons, np.ndarray):
            return bisect_right(self._band_starts, tons)
        lowest, highest = (bisect_right(self._band_starts, end) for end in (tons.min(), tons.max()))
        if lowest == highest:
            return lowest
        # Counting the few thresholds passed is twenty times as fast as np.searchsorted.
        passed = np.full(tons.shape, lowest, dtype=np.uint8)
        for start in self._band_starts[lowest:highest]:
            passed += (tons >= start).view(np.uint8)
        return passed.astype(np.intp)

    def band(self, tons: float | NDArray[Any]) -> Row:
        """Return the row of a table of size bands that applies."""
        return self[self.band_position(tons)]
