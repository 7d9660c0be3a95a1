"""An immutable design of any kind."""

import json
from collections.abc import Mapping
from enum import Enum
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import name_key, unknown
from hgtools.errors import InputError
from hgtools.ledger.evaluation import Evaluation
from hgtools.ledger.kind import Kind
from hgtools.ledger.model import Section, Source, validated
from hgtools.ledger.paths import rewritten, value_at
from hgtools.ledger.printed import Printed
from hgtools.ledger.resizing import Following, Resizing
from hgtools.ledger.sheet import Sheet


class Unvaried(Enum):
    """An empty cell in a table of candidates: the choice is left as the base has it."""

    CELL = "as the base"

    def __repr__(self) -> str:
        return str(self.value)

    __str__ = __repr__


UNVARIED = Unvaried.CELL


def plain(value: Any) -> Any:
    """Return a value with NumPy's numbers and text turned into Python's."""
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [plain(each) for each in value]
    return str(value) if isinstance(value, PathLike) else value


def _is_named(item: str, name: str) -> bool:
    """Return whether a name means this item. One without a TL means any version."""
    return name_key(name) in (name_key(item), name_key(item.partition(" TL")[0]))


class Design:
    """A tree of choices. Every method returns a new design and leaves this one as it is."""

    system: Kind
    spec: Any
    """The checked contents of its file."""
    source: Source
    printed: Printed | None
    """What the book prints for it, if it is an unchanged library design."""

    def __init__(self, system: Kind, spec: Section, source: Source, printed: Printed | None = None) -> None:
        vars(self).update(system=system, spec=spec, source=source, printed=printed)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a design can't be changed in place: use design.replace({name}=...)")

    def __reduce__(self) -> tuple[Any, ...]:
        return Design, (self.system, self.spec, self.source, self.printed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Design) and (self.json, self.book.changes) == (other.json, other.book.changes)

    def __hash__(self) -> int:
        return hash(self.json)

    def __repr__(self) -> str:
        return f"<Design {self.name!r}: {self.system.headline(self.evaluation.worksheet)}>"

    def _repr_html_(self) -> str:
        return self.sheet()._repr_html_()

    @property
    def name(self) -> str:
        return str(self.spec.name)

    @property
    def kind(self) -> str:
        return str(self.spec.kind)

    @property
    def book(self) -> Book:
        return self.source.book

    @cached_property
    def evaluation(self) -> Evaluation:
        return Evaluation(self.system, self.spec, self.book, Resizing())

    @cached_property
    def json(self) -> str:
        return json.dumps(self.to_dict())

    def to_dict(self) -> dict[str, Any]:
        """Return the design's choices, as its file has them."""
        return dict(self.spec.written())

    def sheet(self) -> Sheet:
        """Return the design's lines, totals, crew and problems."""
        return Sheet(self)

    def replace(self, changes: Mapping[str, Any] | None = None, /, *, resize: bool = True, **choices: Any) -> Design:
        """Return this design with some choices changed, given by short name or, in a dict, by dotted path.

        As in a sweep, the power, staterooms and so on that it states follow the change, unless `resize` is false.
        """
        by_path: dict[str, Any] = {}
        for name, value in [*(changes or {}).items(), *choices.items()]:
            path = self.system.choice_path(name, value)
            if path in by_path:
                raise InputError(f"{path} is given twice")
            by_path[path] = plain(value)
        return self.replace_paths(by_path, resize=resize)

    def replace_paths(self, by_path: Mapping[str, Any], *, resize: bool) -> Design:
        """As `replace`, for paths that are spelt exactly."""
        for path in self.system.zero_means_none.intersection(by_path):
            if by_path[path] == 0 and value_at(self.spec, path) is None:
                section = path.partition(".")[0]
                by_path = {other: value for other, value in by_path.items() if other.partition(".")[0] != section}
        changed = self.with_paths(by_path)
        if not resize:
            return changed
        resizing = self.following(by_path)
        Evaluation(self.system, changed.spec, self.book, resizing)
        return changed.with_paths(
            {path: value for path, value in resizing.settled.items() if value != value_at(changed.spec, path)}
        )

    def with_paths(self, by_path: Mapping[str, Any]) -> Design:
        """Return this design with the values at some exactly spelt paths changed, and nothing else."""
        if not by_path:
            return self
        spec = validated(self.system.model, rewritten(self.spec, by_path), self.source)
        return Design(self.system, spec, self.source)

    def following(self, varied: Mapping[str, Any] | frozenset[str]) -> Resizing:
        """Return the resizing for candidates that differ from this design at the given paths."""
        return Following(self.evaluation.resizing.basis, varied)

    def add(self, item: str | PathLike[str], *, resize: bool = False, **keys: Any) -> Design:
        """Return this design with one more weapon, system, craft, program or option.

        `keys` are those of its entry in a design file: `add("triple turret", weapons=["3 x beam laser"])`.
        """
        path, name = (self.system.custom_list, plain(item)) if "custom" in keys else self._list_for(item)
        entry = {"item": name, **plain(keys)} if keys else name
        return self.replace_paths({path: [*(value_at(self.spec, path) or ()), entry]}, resize=resize)

    def remove(self, item: str | PathLike[str], *, resize: bool = False) -> Design:
        """Return this design without any entry for the named item."""
        path, name = self.system.custom_list, plain(item)
        if not any(_is_named(entry.item, name) for entry in value_at(self.spec, path)):
            path, name = self._list_for(item)
        entries = value_at(self.spec, path) or ()
        names = [getattr(entry, "item", entry) for entry in entries]
        kept = [entry for entry, each in zip(entries, names, strict=True) if not _is_named(each, name)]
        if len(kept) == len(entries):
            raise InputError(f"{self.name}: {path}: {unknown('entry', name, names)}")
        return self.replace({path: kept}, resize=resize)

    def _list_for(self, item: str | PathLike[str]) -> tuple[str, str]:
        if not isinstance(item, str | PathLike):
            raise InputError(f"expected a component's name or a file's path, not {item!r}")
        return self.system.list_for(plain(item), self.source)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the design as a TOML file, and return its path."""
        from hgtools.formats.saving import save

        return save(self, Path(path))
