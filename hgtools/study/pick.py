"""Turning a row of a study back into a whole design."""

from collections.abc import Hashable
from typing import Any

import pandas as pd

from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, load
from hgtools.ledger.design import UNVARIED, Design, plain
from hgtools.study.memo import Varied, recall
from hgtools.study.table import choice_for_column


def _position(frame: pd.DataFrame, label: Hashable) -> int:
    try:
        position = frame.index.get_loc(label)
    except KeyError, TypeError, pd.errors.InvalidIndexError:
        hint = f"Labels are the frame's index, such as {frame.index[0]!r}." if len(frame) else "The frame is empty."
        raise InputError(f"no row has the label {label!r}. {hint}".replace("np.int64", "")) from None
    if not isinstance(position, int):
        raise InputError(f"several rows have the label {label!r}: use frame.reset_index(drop=True) first")
    return position


def _varied_by_position(frame: pd.DataFrame, base: Design) -> list[Varied]:
    """Return the choices of a frame that has lost its memo. A study puts them before `valid`."""
    headers = list(frame.columns)
    found = []
    for header in headers[: headers.index("valid")] if "valid" in headers[1:] else headers:
        if str(header).endswith("_choice"):
            raise InputError(
                f'the column "{header}" holds labels, and this frame has lost what they stand for: '
                "copy `attrs` from the study"
            )
        try:
            name = choice_for_column(base.system, header)
        except InputError:
            continue  # A column that a merge brought in.
        if name:
            found.append(Varied(header, base.system.choice_path(name), {}))
    return found


def pick(frame: pd.DataFrame, label: Hashable, base: DesignLike | None = None, *, resize: bool | None = None) -> Design:
    """Return the design in the row with this index label. It works after filtering and sorting too.

    A frame remembers its base, but a merge drops that: then give `base`, and `resize=False` if the study had it.
    """
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"expected a study's DataFrame, not {type(frame).__name__}")
    memo = recall(frame)
    if memo is None and base is None:
        raise InputError("this frame doesn't remember its base design (a merge or a CSV file drops it): give base=")
    design = load(memo.base if base is None and memo else base)  # type: ignore[arg-type]
    position = _position(frame, label)
    by_path: dict[str, Any] = {}
    for varied in memo.varied if memo else _varied_by_position(frame, design):
        if varied.column not in frame.columns:
            raise InputError(f'this frame has lost the column "{varied.column}", which the study varied')
        cell = plain(frame[varied.column].iloc[position])
        if isinstance(cell, list | dict) or not pd.isna(cell):
            by_path[varied.path] = varied.options.get(cell, cell) if varied.options else cell
    if (
        "name" in frame.columns
        and "name" not in by_path
        and isinstance(name := frame["name"].iloc[position], str)
        and name
    ):
        by_path["name"] = name
    by_path = {path: value for path, value in by_path.items() if value is not UNVARIED}
    return design.replace_paths(by_path, resize=(memo.resize if memo else True) if resize is None else resize)
