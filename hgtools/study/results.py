"""The result of a study: allocating its columns, filling them, and making the frame."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from math import inf, prod
from typing import Any

import numpy as np
import pandas as pd

from hgtools.catalogue.names import unknown
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array, Value
from hgtools.ledger.design import Design
from hgtools.ledger.kind import VERDICTS, Kind
from hgtools.ledger.ledger import Fault, Severity
from hgtools.study.choices import Choice

_SEVERITIES: dict[str, Severity] = {"problem": "error", "warning": "warning"}
_SHORT_RUN = 24


def result_columns(kind: Kind, extra: str | Iterable[str] = (), *, basic: bool = True) -> list[str]:
    """Return the basic columns, then those asked for. "all" asks for every one."""
    names = list(kind.basic_columns) if basic else []
    for name in [extra] if isinstance(extra, str) else extra:
        if name == "all":
            names += kind.columns
        elif column := kind.column_name(str(name)):
            names.append(column)
        else:
            raise InputError(f"columns: {unknown('result', name, kind.columns)}")
    return list(dict.fromkeys(names))


def change(before: float, after: float) -> float:
    """Return the difference in a result. One that stays unlimited hasn't changed."""
    return 0.0 if before == after == inf else round(after - before, 6)


@lru_cache(maxsize=256)
def _categories(labels: tuple[Any, ...], _types: tuple[type, ...]) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(list(labels))


def categorical(codes: Array, labels: Sequence[Any]) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, dtype=_categories(tuple(labels), tuple(map(type, labels))), validate=False)


def _code_type(labels: Sequence[Any]) -> type[np.signedinteger[Any]]:
    return np.int8 if len(labels) < 127 else np.int16 if len(labels) < 32767 else np.int32


def spread(target: Array, value: Value) -> None:
    """Broadcast a value into part of a column."""
    if isinstance(value, np.ndarray) and target.size > 4096 and value.shape != target.shape:
        value = _with_long_runs(value.astype(target.dtype, copy=False), target.shape)
    np.copyto(target, value, casting="unsafe")


def _with_long_runs(value: Array, shape: tuple[int, ...]) -> Array:
    """Spell out a value's last few axes if it would otherwise be copied a handful of cells at a time."""
    kept = len(shape) - 1
    while kept and (value.shape[kept - 1] == 1) == (value.shape[-1] == 1):
        kept -= 1
    if prod(shape[kept:]) >= _SHORT_RUN:
        return value
    while kept and prod(shape[kept:]) < _SHORT_RUN * 8:
        kept -= 1
    cells = prod(value.shape[kept:])
    order = np.broadcast_to(np.arange(cells).reshape(value.shape[kept:]), shape[kept:]).ravel()
    return value.reshape(-1, cells).take(order, axis=1, mode="clip").reshape(value.shape[:kept] + shape[kept:])


class Results:
    """The columns of a study: its choices, then its results. Until they make a frame, names are codes."""

    def __init__(self, base: Design, choices: Sequence[Choice], names: Sequence[str]) -> None:
        kind = base.system
        chosen = [choice.column for choice in choices]
        self.names = list(dict.fromkeys([*(column for column in chosen if column in kind.columns), *names]))
        self.echoed = [choice for choice in choices if choice.column not in self.names]
        """The choices that aren't results too."""
        self._labels: dict[str, Sequence[Any]] = {
            choice.column: choice.labels for choice in self.echoed if choice.form != "number"
        }
        types: dict[str, Any] = {choice.column: choice.values.dtype for choice in self.echoed}
        for name in self.names:
            if name in VERDICTS:
                types[name] = np.bool_ if name == "valid" else np.int8
            elif (column := kind.columns[name]).type == "name":
                self._labels[name] = getattr(base.book, column.table).names
            else:
                types[name] = np.int64 if column.type == "whole" else np.float64
        types |= {name: _code_type(labels) for name, labels in self._labels.items()}
        self.types = {name: types[name] for name in [*chosen, *self.names]}

    def allocated(self, rows: int) -> dict[str, Array]:
        return {name: np.empty(rows, stored) for name, stored in self.types.items()}

    def _finished(self, name: str, array: Array, faults: Collection[Fault]) -> Any:
        if name in _SEVERITIES:
            found = sorted((each for each in faults if each.severity == _SEVERITIES[name]), key=lambda each: -each.rank)
            codes = bytearray(b"\xff" * 256)
            for code, fault in enumerate(found):
                codes[fault.rank] = code
            # Translating bytes is several times as fast as indexing a table with them.
            return categorical(
                np.frombuffer(bytearray(array).translate(codes), np.int8), [fault.summary for fault in found]
            )
        if name not in self._labels:
            return array
        labels = self._labels[name]
        if all(isinstance(label, int | float) for label in labels):
            return np.array(labels)[array]
        return categorical(array, labels)

    def frame(
        self, arrays: Mapping[str, Array], faults: Iterable[Fault], index: pd.Index[Any] | None = None
    ) -> pd.DataFrame:
        """Return the frame. `faults` has at least those that its candidates have."""
        faults = set(faults)
        columns = {name: self._finished(name, arrays[name], faults) for name in self.types}
        return pd.DataFrame(columns, index=index, copy=False)
