"""A design being edited. Its keys are kept as they were entered, even while they can't be read."""

import json
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from hgtools.catalogue.book import Book, printed_book
from hgtools.errors import InputError
from hgtools.formats.design_files import Rules, read_rules
from hgtools.formats.kinds import kind_named
from hgtools.ledger.design import Design
from hgtools.ledger.model import Section, as_written, validated
from hgtools.widgets.code import Start
from hgtools.widgets.fields import Field, Path, field_at, fields_of

OWN_ITEM = "something of your own"
_FIRST_SIZE = 100


def _spelt_out(value: Any) -> Any:
    """Return part of a design as tables and lists, with no shorthand."""
    if isinstance(value, Section | dict):
        stated = value.stated() if isinstance(value, Section) else value
        return {key: _spelt_out(each) for key, each in stated.items() if each is not None}
    return [_spelt_out(each) for each in value] if isinstance(value, tuple) else as_written(value)


def first_value(field: Field, book: Book) -> Any:
    """Return what a key starts as when it is added."""
    match field.shape:
        case "section":
            return {key: first_value(each, book) for key, each in fields_of(field.model).items() if each.required}
        case "number":
            return as_written(min(max(field.least, 1), field.most))
        case "name" | "text":
            return next(iter(field.names(book)), "Unnamed")
        case "switch":
            return not field.default
        case "list":
            return [first_value(field.each, book)]
    return {}


def blank(kind_name: str, rules: Rules) -> Start:
    """Return the least design of a kind."""
    kind = kind_named(kind_name)
    book = printed_book(kind.book) if rules is None else read_rules(rules)
    keys = first_value(Field("section", model=kind.model), book) | {"name": f"New {kind_name}", "kind": kind_name}
    keys |= {name: limits[(len(limits) - 1) // 2] for name, limits in kind.sliders.items() if name in keys}
    if size := kind.short_names.get(kind.advice.size):
        *above, key = size.split(".")
        _holder(keys, tuple(above))[key] = _FIRST_SIZE
    return Start.of(keys, rules)


def _holder(keys: Any, path: Path) -> Any:
    for key in path:
        keys = keys.setdefault(key, {}) if isinstance(keys, dict) else keys[key]
    return keys


def _check_entries(keys: Any, path: Path) -> None:
    for depth, key in enumerate(path):
        if isinstance(key, int) and key >= len(keys or ()):
            raise InputError(f"{'.'.join(map(str, path[:depth]))} has no entry {key}. Entries count from 0.")
        keys = keys[key] if isinstance(key, int) else (keys or {}).get(key)


def _typed(field: Field, entered: Any) -> Any:
    """Return what was entered as the key's type. What isn't of that type is kept, for the model to refuse."""
    if not isinstance(entered, str) or field.shape in ("name", "text"):
        return entered
    try:
        return as_written(float(entered)) if field.shape == "number" else json.loads(entered)
    except ValueError:
        return entered


@dataclass(frozen=True)
class Draft:
    start: Start
    keys: dict[str, Any]
    design: Design
    """The last design that could be read."""
    fault: str = ""
    """Why the keys can't be read."""

    @classmethod
    def of(cls, start: Start) -> Draft:
        return cls(start, _spelt_out(start.design.spec), start.design)

    def _field(self, path: Path) -> Field:
        return field_at(self.design.system.model, path)

    def _copy_for(self, path: Path) -> dict[str, Any]:
        _check_entries(self.keys, path)
        return deepcopy(self.keys)

    def _with(self, keys: dict[str, Any]) -> Draft:
        first = self.start.design
        try:
            design = Design(first.system, validated(first.system.model, keys, first.source), first.source)
            _ = design.evaluation
        except InputError as error:
            return replace(self, keys=keys, fault=str(error))
        return Draft(self.start, _spelt_out(design.spec), first if design == first else design)

    def set(self, path: Path, entered: Any) -> Draft:
        """Give a key a value. Nothing leaves it to its default."""
        if entered in ("", None):
            return self.remove(path)
        keys = self._copy_for(path)
        _holder(keys, path[:-1])[path[-1]] = _typed(self._field(path), entered)
        return self._with(keys)

    def remove(self, path: Path) -> Draft:
        keys = self._copy_for(path)
        holder = _holder(keys, path[:-1])
        if isinstance(path[-1], int) or path[-1] in holder:
            del holder[path[-1]]
        if not holder and self._field(path[:-1]).shape != "section":
            del _holder(keys, path[:-2])[path[-2]]
        return self._with(keys)

    def add(self, path: Path, name: str = "") -> Draft:
        """Add a section, an entry of a list or a row of a table."""
        field, book = self._field(path), self.design.book
        if field.shape == "section":
            return self.set(path, first_value(field, book))
        if field.inner is None:
            raise InputError(f"{'.'.join(map(str, path))} is a single value: set it instead")
        if field.shape == "table":
            return self.set((*path, name), first_value(field.each, book))
        if field.instead and name.startswith(prefix := f"{field.instead[0]}: "):
            return self.set(path, {field.instead[0]: name.removeprefix(prefix)})
        entry = name if field.each.shape != "section" else first_value(field.each, book)
        if isinstance(entry, dict) and name:
            entry["item"] = name
            if name == OWN_ITEM:
                entry["custom"] = first_value(fields_of(field.each.model)["custom"], book)
        entries = _holder(self._copy_for(path), path)
        return self.set(path, [*(entries if isinstance(entries, list) else ()), entry])
