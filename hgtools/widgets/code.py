"""The line of Python that repeats what a widget shows."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any

from hgtools.errors import InputError
from hgtools.formats import library
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.design import Design


class Code(str):
    """Python, which is written into other Python as it stands."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def literal(value: Any) -> str:
    """Return a value as Python, with the double quotes that the manual uses."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{literal(key)}: {literal(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    return json.dumps(value, ensure_ascii=False) if type(value) is str else repr(value)


def call(function: str, /, *arguments: Any, **keywords: Any) -> Code:
    """Return a call, without the keywords that are None."""
    named = [f"{name}={literal(value)}" for name, value in keywords.items() if value is not None]
    return Code(f"{function}({', '.join([*map(literal, arguments), *named])})")


def _changes(old: Any, new: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if old == new:
        return
    is_table = isinstance(old, dict) and isinstance(new, dict)
    if is_table and (not path or (old.keys() <= new.keys() and all(map(str.isidentifier, new)))):
        for key in old | new:
            emptied: Any = [] if isinstance(old.get(key), list) else None
            yield from _changes(old.get(key), new.get(key, emptied), f"{path}.{key}".removeprefix("."))
    else:
        yield path, new


@dataclass(frozen=True)
class Start:
    """A design, with how `hg.load` finds it."""

    design: Design
    name: str | None
    """Its library name or its file, if it has one."""
    rules: str | None

    @classmethod
    def of(cls, given: DesignLike, rules: Rules = None) -> Start:
        design = load(given, rules)
        named_rules = fspath(rules) if isinstance(rules, str | PathLike) else design.book.label or None
        return cls(design, fspath(given) if isinstance(given, str | PathLike) else None, named_rules)

    def code_for(self, design: Design) -> Code:
        """Return the shortest Python that gives a design: as changes to this one or a library's, or else whole."""
        whole = call("hg.load", design.to_dict(), rules=self.rules)
        name, base = self.name, self.design
        if name is None:
            if design.name not in (each.name for each in library.shelf()):
                return whole
            name, base = design.name, load(design.name, design.book)
        loading = call("hg.load", name, rules=self.rules)
        if not (changes := dict(_changes(base.to_dict(), design.to_dict()))):
            return loading
        try:
            # Not every edit can be put so: `replace` can't take a key away.
            is_same = base.replace(changes, resize=False) == design
        except InputError:
            is_same = False
        return min(call(f"{loading}.replace", changes, resize=False), whole, key=len) if is_same else whole
