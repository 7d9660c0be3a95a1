"""The designer's form: a control for each key that a part of a draft can take."""

import dataclasses
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import name_key
from hgtools.errors import InputError
from hgtools.formats.components import search
from hgtools.formats.design_files import Origin
from hgtools.ledger.model import Section, as_written, validated
from hgtools.ledger.sheet import Sheet
from hgtools.ledger.working import figure
from hgtools.study.choices import describe
from hgtools.widgets.draft import OWN_ITEM, Draft, first_value
from hgtools.widgets.fields import Field, Path, fields_of, title_of
from hgtools.widgets.shelves import shelves

GENERAL = "general"
"""The part that holds the keys outside any section."""
PARTS = ("section", "list", "table")


@dataclass
class Control:
    path: Path
    title: str
    field: Field
    value: Any
    """As it is stated, or None."""
    is_at_fault: bool
    unstated: str = ""
    """What holds if nothing is stated."""
    options: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """The label of each name on offer."""
    figures: str = ""
    """What the book says of the chosen component."""
    within: list[Control] = dataclasses.field(default_factory=list)


@dataclass(frozen=True)
class Part:
    key: str
    title: str
    summary: str
    is_at_fault: bool
    control: Control | None
    """Only the open part has its controls."""


@dataclass(frozen=True)
class _Catalogue:
    figures: dict[tuple[str, int], str]
    """By name and page, since tables share names such as "standard"."""
    by_list: dict[str, list[str]]


def _catalogue(book: Book) -> _Catalogue:
    parts = search("", book)
    figures = {
        (part["name"], part["page"]): f"{part['figures']} ({part['reference']})".strip()
        for part in parts.to_dict("records")
    }
    return _Catalogue(figures, {str(place).strip("[]"): list(rows["name"]) for place, rows in parts.groupby("goes_in")})


@lru_cache(maxsize=1024)
def _keys_taken(model: type[Section], entry_json: str, book: Book) -> frozenset[str]:
    """Return the keys that mean something for an entry, by trying each: a turret has no use for `multiple`."""
    entry, fields = json.loads(entry_json), fields_of(model)

    def takes(keys: dict[str, Any]) -> bool:
        try:
            validated(model, entry | keys, Origin(book))
        except InputError:
            return False
        return True

    taken = {key for key, each in fields.items() if key not in entry and takes({key: first_value(each, book)})}
    # An entry that no one key can mend has a fault in what it states, which says nothing about the rest.
    return frozenset({*entry, *taken} if taken or takes({}) else fields)


def _summary(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(_summary(each) for each in value)
    if not isinstance(value, dict):
        return describe(value)
    if "item" in value:
        return f"{value['count']} x {value['item']}" if value.get("count", 1) != 1 else str(value["item"])
    words = []
    for key, each in value.items():
        name = key.replace("_", " ")
        if isinstance(each, int | float) and not isinstance(each, bool):
            is_unit = name.endswith("s")
            words.append(
                f"{figure(each)} {name}" if is_unit else f"{name.upper() if len(name) == 2 else name} {figure(each)}"
            )
        elif each:
            words.append(name if each is True or key == "backup" else _summary(each))
    return ", ".join(words)


class Form:
    def __init__(self, draft: Draft, sheet: Sheet) -> None:
        self._sheet = sheet
        self._draft, self._kind, self._book = draft, draft.design.system, draft.design.book
        self._catalogue = self._book.derived(_catalogue)
        self._faults = [complaint.partition(":")[0] for complaint in draft.fault.split("; ")]
        self._fitted = {name_key(line.section) for line in sheet.entries}
        self._results = {path: name for name, path in self._kind.short_names.items() if name in self._kind.columns}

    def parts(self, opened: str | None) -> list[Part]:
        fields, keys = fields_of(self._kind.model), self._draft.keys
        plain = {key: each for key, each in fields.items() if each.shape not in PARTS}
        general = Control((), "General", Field("section"), keys, False)
        general.within = [self._control((key,), each, keys.get(key)) for key, each in plain.items()]
        is_at_fault = any(each.is_at_fault for each in general.within)
        summary = _summary({key: keys[key] for key in plain if key in keys and key != "notes"})
        found = [Part(GENERAL, "General", summary, is_at_fault, general if opened == GENERAL else None)]
        for key, each in fields.items():
            if key not in plain:
                control = self._control((key,), each, keys.get(key)) if key == opened else None
                is_at_fault = any(fault.partition(".")[0] == key for fault in self._faults)
                summary = _summary(keys.get(key, [])) or self._if_unstated(key, each)
                found.append(Part(key, title_of(self._kind, key), summary, is_at_fault, control))
        return found

    def _if_unstated(self, key: str, field: Field) -> str:
        is_fitted = key in self._draft.keys or name_key(key) in self._fitted
        return "default" if field.shape == "section" and (is_fitted or not field.optional) else "none"

    def _control(self, path: Path, field: Field, value: Any, default: Any = None) -> Control:
        dotted = ".".join(map(str, path))
        control = Control(path, title_of(self._kind, str(path[-1])), field, value, dotted in self._faults)
        default = field.default if default is None else default
        match field.shape:
            # A part that needs no key, such as the bridge, is offered without being added first.
            case "section" if (
                value is not None or not field.optional or not (path[1:] or first_value(field, self._book))
            ):
                control.within = self._keys(path, field, value or {})
            case "list":
                control.options = self._additions(dotted, field)
                if isinstance(value, list):
                    control.within = [self._control((*path, at), field.each, each) for at, each in enumerate(value)]
            case "table":
                control.within = [self._control((*path, key), field.each, each) for key, each in (value or {}).items()]
            case "name" | "text":
                control.options = self._options(field)
                row = field.named and field.named.table(self._book).find(str(value or default or ""))
                control.figures = self._catalogue.figures.get((row.name, getattr(row, "page", 0)), "") if row else ""
        if field.shape == "switch":
            control.value = default if value is None else value
        elif field.auto:
            result = dotted in self._results and value is None and getattr(self._sheet, self._results[dotted])
            control.unstated = f"auto: {describe(result)}" if result else "auto"
        elif field.shape in ("number", "name") and default is not None:
            control.unstated = str(as_written(default))
        return control

    def _keys(self, path: Path, field: Field, stated: dict[str, Any]) -> list[Control]:
        fields = fields_of(field.model)
        taken = _keys_taken(field.model, json.dumps(stated), self._book) if "item" in fields else fields
        return [
            self._control((*path, key), each, stated.get(key), getattr(field.default, key, None))
            for key, each in fields.items()
            if key in taken and not (key == path[-1] and each.model is field.model)  # A backup has no backup.
        ]

    def _options(self, field: Field) -> dict[str, str]:
        rows = field.named.table(self._book) if field.named else ()
        return {
            row.name: f"{row.name} (TL{tl})" if (tl := getattr(row, "tl", 0)) and "TL" not in row.name else row.name
            for row in rows
        }

    def _additions(self, dotted: str, field: Field) -> dict[str, str]:
        if field.each.shape != "section":
            key, other = field.instead or ("", Field("other"))
            instead = [f"{key}: {name}" for name in other.names(self._book)]
            return self._options(field.each) | dict(zip(instead, instead, strict=True))
        keys = fields_of(field.each.model)
        if "item" not in keys:
            return {}
        carried = [
            *self._catalogue.by_list.get(dotted, ()),
            *(name for kind in self._kind.names for name in shelves().get(kind, ())),
        ]
        options = self._options(keys["item"]) or dict(zip(carried, carried, strict=True))
        own = {OWN_ITEM: f"{OWN_ITEM}\u2026"} if "custom" in keys else {}
        return own | dict(sorted(options.items(), key=lambda option: option[0].casefold()))
