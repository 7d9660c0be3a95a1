"""Reading a study's frame."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from hgtools.catalogue.names import name_key, unknown
from hgtools.errors import InputError
from hgtools.ledger.arrays import Value
from hgtools.ledger.kind import VERDICTS
from hgtools.study.expressions import Coded, Expression, Lookup, as_operand
from hgtools.study.memo import kind_of

type Names = str | Iterable[str] | None


def column_in(frame: pd.DataFrame, name: Any) -> str:
    """Return the column that a user means, however it is spelt."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"expected a study's DataFrame, not {type(frame).__name__}")
    if isinstance(name, str) and name in frame.columns:
        return name
    for column in frame.columns:
        if name_key(str(column)) == name_key(str(name)):
            return column
    if result := kind_of(frame).column_name(str(name)):
        raise InputError(f'this frame has no "{result}": ask the study for it with columns=["{result}"]')
    raise InputError(unknown("column", name, map(str, frame.columns)))


def names_in(*lists: Names) -> list[str]:
    """Return the names in some arguments, each of which is one name, several or none."""
    return [name for names in lists if names is not None for name in ([names] if isinstance(names, str) else names)]


def lookup_in(frame: pd.DataFrame) -> Lookup:
    """Return what gives an expression a frame's columns."""
    faults = [fault.summary for fault in kind_of(frame).faults]

    def lookup(name: str) -> Value | Coded:
        column = column_in(frame, name)
        return as_operand(frame[column], faults if column in VERDICTS else ())

    return lookup


def rows_where(frame: pd.DataFrame, condition: Expression) -> pd.DataFrame:
    return frame.loc[np.broadcast_to(condition.holds(lookup_in(frame)), len(frame))]
