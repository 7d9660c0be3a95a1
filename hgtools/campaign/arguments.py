"""Checking arguments that may be numbers, names or arrays of either."""

from collections.abc import Mapping
from math import inf
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hgtools.catalogue.names import listed, unknown
from hgtools.catalogue.table import Row, Table
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.ledger.design import Design
from hgtools.ships.worksheet import Worksheet

MAX_ROWS = 20_000_000
MAX_DM = 100
_LARGEST = 1e15


def _as_array(name: str, given: Any) -> Array:
    try:
        return np.asarray(given)
    except ValueError:
        raise InputError(f"{name}: the lists within it differ in length") from None


def numbers(name: str, given: Any, *, least: float = 0, most: float = inf, whole: bool = False) -> Array:
    """Return an argument as 64-bit numbers, or say which of its values is outside the rules."""
    array = _as_array(name, given)
    try:
        values = array.astype(np.float64) if array.dtype.kind in "iufO" and given is not None else None
    except TypeError, ValueError, OverflowError:
        values = None
    if values is None:
        raise InputError(f"{name}: expected a number or an array of numbers, not {repr(given)[:60]}")
    for wrong, expected in (
        (~np.isfinite(values), "a finite number"),
        (values < least, f"at least {least:,}"),
        (values > min(most, _LARGEST), f"at most {min(most, _LARGEST):,.0f}"),
        (whole and values != np.floor(values), "a whole number"),
    ):
        if np.any(wrong):
            raise InputError(f"{name}: expected {expected}, not {values[wrong].flat[0]:g}")
    return values.astype(np.int64) if whole else values


def one_whole(name: str, given: Any, *, least: int = 0, most: float = inf) -> int:
    """Return an argument that must be a single whole number."""
    values = numbers(name, given, least=least, most=most, whole=True)
    if values.ndim:
        raise InputError(f"{name}: expected one number, not several")
    return int(values)


def modifiers(name: str, given: ArrayLike) -> Array:
    return numbers(name, given, least=-MAX_DM, most=MAX_DM, whole=True)


def flags(name: str, given: ArrayLike) -> Array:
    if (values := _as_array(name, given)).dtype != bool:
        raise InputError(f"{name}: expected True or False, not {repr(given)[:60]}")
    return values


def row_named(table: Table, what: str, name: object) -> Row:
    if (row := table.find(name) if isinstance(name, str) else None) is None:
        raise InputError(unknown(what, name, table.names))
    return row


def positions_named(table: Table, what: str, given: ArrayLike) -> Array:
    """Return where in a table each name is, however it is spelt."""
    names, inverse = np.unique(_as_array(what, given).astype(str), return_inverse=True)
    return np.asarray(np.array([row_named(table, what, str(name)).code for name in names], np.intp)[inverse])


def worksheet_of(ship: Design) -> Worksheet:
    if not isinstance(ship, Design):
        raise InputError(f'ship: expected a ship\'s design, such as hg.load("scout/courier"), not {repr(ship)[:60]}')
    if not isinstance(worksheet := ship.evaluation.worksheet, Worksheet):
        raise InputError(f"{ship.name} is a {ship.kind}, and these rules are for High Guard's ships")
    return worksheet


def numbers_or_result(name: str, given: ArrayLike | Design, result: str) -> Array:
    """Return an argument's numbers or, if it is a ship, one of its results."""
    if isinstance(given, Design):
        worksheet_of(given)
        given = getattr(given.sheet(), result)
    return numbers(name, given)


def together(**arrays: Array) -> tuple[Array, ...]:
    """Return arrays broadcast to one shape."""
    try:
        return np.broadcast_arrays(*arrays.values())
    except ValueError:
        shapes = ", ".join(f"{name} has shape {array.shape}" for name, array in arrays.items() if array.ndim)
        raise InputError(f"the arrays don't match: {shapes}") from None


def as_result(values: ArrayLike) -> Any:
    """Return an array or, if every argument was a single value, a plain Python one."""
    array = np.asarray(values)
    return array if array.ndim else array.item()


class Trials:
    """So many trials of each combination of some arguments, laid end to end."""

    def __init__(self, trials: int, arguments: Mapping[str, Array], rows_each: int = 1) -> None:
        each = one_whole("trials", trials, least=1)
        cases = together(**arguments)
        self._varying = [name for name, values in arguments.items() if values.ndim]
        self.size = cases[0].size * each
        if not self.size:
            raise InputError(f"{listed(self._varying)} has no values")
        if self.size * rows_each > MAX_ROWS:
            raise InputError(f"trials: that makes {self.size * rows_each:,} rows, and the limit is {MAX_ROWS:,}")
        self._values = {name: np.repeat(values, each) for name, values in zip(arguments, cases, strict=True)}

    def __getitem__(self, name: str) -> Array:
        return self._values[name]

    def labels(self) -> dict[str, Array]:
        """Return the columns that tell trials apart: a running number, and the arguments that were arrays."""
        return {"trial": np.arange(self.size)} | {name: self[name] for name in self._varying}
