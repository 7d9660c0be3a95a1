"""The values that a study gives one path of its base design."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd

from hgtools.catalogue.names import unknown
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.ledger.design import UNVARIED, Design, plain
from hgtools.ledger.kind import VERDICTS
from hgtools.ledger.model import as_written
from hgtools.ledger.paths import owner
from hgtools.ledger.working import figure

MAX_VALUES = 100_000_000
"""For one choice of a sweep."""
MAX_STRUCTURES = 100_000


@dataclass
class Choice:
    """One varied path, with a value for each place along its axis."""

    column: str
    path: str
    form: Literal["number", "name", "structure"]
    """Numbers and names go to the rules as arrays. A structure is evaluated once for each of its `options`."""
    values: Array
    """The numbers, the names' codes in their table, or positions in `options`."""
    labels: Sequence[Any] = ()
    """What the result's column calls each code or option."""
    options: Sequence[Any] = ()
    unvaried: Array | None = field(default=None, repr=False)
    """In a table, the rows that leave this choice as the base has it."""

    def given(self, position: int) -> Any:
        """Return one value as `Design.replace` takes it."""
        value = self.values.item(position)
        return value if self.form == "number" else self.labels[value] if self.form == "name" else self.options[value]

    def label(self, position: int) -> str:
        value = self.values.item(position)
        return figure(value) if self.form == "number" else str(self.labels[value])


def describe(value: Any) -> str:
    """Return a short label for part of a design."""
    if isinstance(value, Mapping):
        keys = {key: each for key, each in value.items() if key not in ("item", "count")}
        count = f"{value['count']} x " if "count" in value else ""
        details = ", ".join(
            describe(each) if key in ("weapons", "mods") else f"{key} {describe(each)}" for key, each in keys.items()
        )
        return (
            f"{count}{value['item']}{f' ({details})' if details else ''}"
            if "item" in value
            else count + details or "default"
        )
    if isinstance(value, list):
        return " + ".join(map(describe, value)) or "none"
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value is None else figure(value) if isinstance(value, float) else str(value)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _listed(name: str, values: Any) -> tuple[Sequence[Any] | Array, list[Any] | None]:
    """Return a choice's values as a sequence, with the labels that a dict gives them."""
    if isinstance(values, Mapping):
        return list(values.values()), list(values)
    if isinstance(values, range):
        if (values.stop - values.start) // values.step > MAX_VALUES or max(abs(values.start), abs(values.stop)) > 2**62:
            raise InputError(f"{name}: {values} is too large: a choice takes up to {MAX_VALUES:,} values")
        return np.arange(values.start, values.stop, values.step), None
    if isinstance(values, np.ndarray | pd.Series | pd.Index) and values.ndim == 1:
        return np.asarray(values), None
    if isinstance(values, np.ndarray) and values.ndim == 0:
        return [values.item()], None
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values], None
    if isinstance(values, Set):
        return sorted(
            values, key=lambda value: (not _is_number(value), value if _is_number(value) else str(value))
        ), None
    listed = values if isinstance(values, Sequence) else list(islice(values, MAX_VALUES // 10 + 1))
    if listed is not values and len(listed) > MAX_VALUES // 10:
        raise InputError(
            f"{name}: more than {MAX_VALUES // 10:,} values come from this iterator: pass a range or an array"
        )
    return listed, None


def _every_name(base: Design, name: str) -> Sequence[str]:
    path = base.system.choice_path(name)
    section, _ = owner(base.system.model, path)
    if section is None or not (table := section.coded.get(path.rpartition(".")[2])):
        raise InputError(f'{name}: "all" is for a choice among a table\'s names, such as power_plant')
    return tuple(getattr(base.book, table).names)


def grid_choice(base: Design, name: str, values: Any) -> Choice:
    """Return an axis of a sweep. A dict of values names each one, and "all" is every name in a table."""
    listed, labels = _listed(name, _every_name(base, name) if isinstance(values, str) and values == "all" else values)
    if len(listed) == 0:
        raise InputError(f"{name}: there are no values to try")
    if labels is None and not isinstance(listed, np.ndarray) and all(map(_is_number, listed)):
        listed = np.array(listed, dtype=None if all(abs(each) < 2**62 for each in listed) else np.float64)
    if isinstance(listed, np.ndarray) and listed.dtype.kind in "iuf":
        return _of_numbers(base, name, listed)
    return _of_options(base, name, plain(listed), np.arange(len(listed)), labels)


def table_choice(base: Design, name: str, column: pd.Series[Any], known_options: Mapping[Any, Any]) -> Choice:
    """Return a column of a table of candidates. `known_options` gives the value behind each label of a sweep's."""
    numbers = column.to_numpy() if pd.api.types.is_any_real_numeric_dtype(column.dtype) else None
    if numbers is not None and numbers.dtype.kind in "iuf" and not known_options:
        return _of_numbers(base, name, numbers)
    try:
        positions, distinct = pd.factorize(column, use_na_sentinel=False)
        options = plain(list(distinct))
    except TypeError:  # Lists and dicts can't be hashed.
        positions, _ = pd.factorize(column.map(repr))
        options = plain(list(column.iloc[np.unique(positions, return_index=True)[1]]))
    if known_options and all(isinstance(label, str | Real) and label in known_options for label in options):
        return _of_options(base, name, [known_options[label] for label in options], positions, options)

    unvaried = np.array([option is UNVARIED for option in options])
    stated = [option for option in options if option is not UNVARIED]
    if not stated or not (all(map(_is_number, stated)) or all(isinstance(option, str) for option in stated)):
        return _of_options(base, name, options, positions, None)
    options = [stated[0] if option is UNVARIED else option for option in options]
    if _is_number(stated[0]):
        choice = _of_numbers(
            base, name, np.array(options, dtype=None if max(map(abs, options)) < 2**62 else np.float64)[positions]
        )
    else:
        choice = _of_options(base, name, options, positions, None)
    choice.unvaried = unvaried[positions] if unvaried.any() else None
    return choice


def _column_for(base: Design, name: str, path: str) -> str:
    """Return a choice's column. A whole section, such as `crew`, can't share the name of a result."""
    column = base.system.choice_name(name)
    is_result = column in base.system.columns or column in VERDICTS
    return f"{column}_choice" if is_result and base.system.short_names.get(column) != path else column


def _of_numbers(base: Design, name: str, numbers: Array) -> Choice:
    path = base.system.choice_path(name)
    if not owner(base.system.model, path)[1]:
        distinct, positions = np.unique(numbers, return_inverse=True)
        return _of_options(base, name, distinct.tolist(), positions, None)
    if numbers.dtype.itemsize < 8 and numbers.dtype.kind == "f":
        numbers = numbers.astype(str).astype(np.float64)  # So that float32's 0.1 is 0.1.
    return Choice(_column_for(base, name, path), path, "number", numbers)


def _of_options(base: Design, name: str, options: list[Any], positions: Array, labels: list[Any] | None) -> Choice:
    options = [as_written(option) for option in options]
    path = base.system.choice_path(name, next((option for option in options if isinstance(option, Mapping)), None))
    section, takes_arrays = owner(base.system.model, path)
    column = _column_for(base, name, path)
    table_name = section.coded.get(path.rpartition(".")[2]) if section and takes_arrays else None
    if (
        table_name
        and labels is None
        and all(isinstance(option, str) and option.casefold() != "auto" for option in options)
    ):
        table = getattr(base.book, table_name)
        rows = [table.find(option) for option in options]
        if None in rows:
            raise BadValue(
                f"{column}: {unknown('name', options[rows.index(None)], table.names)}", positions == rows.index(None)
            )
        return Choice(column, path, "name", np.array([row.code for row in rows])[positions], table.names)

    if len(options) > MAX_STRUCTURES:
        raise InputError(f"{column}: {len(options):,} alternatives is more than the limit of {MAX_STRUCTURES:,}")
    if labels is not None:
        column = f"{column}_choice" if column in base.system.columns else column
        return Choice(column, path, "structure", positions, plain(labels), options)
    by_text = {repr(option): option for option in options}
    place = {text: position for position, text in enumerate(by_text)}
    distinct = list(by_text.values())
    is_plain = all(isinstance(option, bool) for option in distinct) or all(map(_is_number, distinct))
    labels = distinct if is_plain else made_distinct([describe(option) for option in distinct])
    return Choice(
        column, path, "structure", np.array([place[repr(option)] for option in options])[positions], labels, distinct
    )


def made_distinct(labels: list[str]) -> list[str]:
    seen: dict[str, int] = {}
    for position, label in enumerate(labels):
        seen[label] = seen.get(label, 0) + 1
        labels[position] += f" #{seen[label]}" if seen[label] > 1 else ""
    return labels


class BadValue(InputError):
    """A value that a choice can't take, with the places along its axis that have it."""

    def __init__(self, message: str, places: Array | None = None) -> None:
        super().__init__(message)
        self.position = None if places is None else int(places.argmax())
