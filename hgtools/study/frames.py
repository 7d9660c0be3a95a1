"""Reading a study's frame."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from hgtools.catalogue.names import name_key, unknown
from hgtools.errors import InputError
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
