"""What a frame remembers about its study, as JSON text in `attrs`, so that any row can become a design again."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import pandas as pd

from hgtools.catalogue.book import changed_book
from hgtools.errors import InputError
from hgtools.formats.design_files import Origin, from_dict
from hgtools.formats.kinds import DEFAULT_KIND, all_kinds, kind_named
from hgtools.ledger.design import UNVARIED, Design
from hgtools.ledger.kind import Kind
from hgtools.ledger.paths import value_at
from hgtools.study.choices import Choice

KEY = "hgtools"
FORMAT = 1


@dataclass(frozen=True)
class Varied:
    column: str
    path: str
    options: dict[Any, Any]
    """The value behind each label, if the column holds labels."""


@dataclass(frozen=True)
class Memo:
    base: Design
    resize: bool
    varied: tuple[Varied, ...]

    @cached_property
    def kind(self) -> Kind:
        """The base's kind, titling a choice within a list by its item: "Low berth: count", not "Systems 1 count"."""
        kind, titles = self.base.system, {}
        for each in self.varied:
            found = re.fullmatch(r"(.*\.\d+)\.(.+)", each.column)
            if found and isinstance(item := value_at(self.base.spec, f"{found[1]}.item"), str):
                titles[each.column] = f"{item[:1].upper()}{item[1:]}: {found[2].replace('_', ' ').replace('.', ' ')}"
        return replace(kind, choice_titles={**kind.choice_titles, **titles}) if titles else kind


def remember(frame: pd.DataFrame, base: Design, choices: Sequence[Choice], *, resize: bool) -> None:
    varied = [
        {"column": choice.column, "path": choice.path}
        | (
            {"options": _options(choice)}
            if choice.form == "structure" and (choice.column not in base.system.columns)
            else {}
        )
        for choice in choices
    ]
    rules = {"name": base.book.label, "tables": base.book.changes} if base.book.changes else None
    rest = json.dumps({"format": FORMAT, "resize": resize, "varied": varied, "rules": rules})
    frame.attrs[KEY] = f'{rest[:-1]}, "base": {base.json}}}'


def _options(choice: Choice) -> list[Any]:
    return [
        [label, {"unvaried": True} if option is UNVARIED else {"value": option}]
        for label, option in zip(choice.labels, choice.options, strict=True)
    ]


@lru_cache(maxsize=32)
def _parsed(text: str) -> Memo:
    memo = json.loads(text)
    if memo["format"] > FORMAT:
        raise InputError(f"this study is version {memo['format']}, and this hgtools reads up to {FORMAT}: upgrade it")
    rules = memo["rules"] or {"name": "", "tables": {}}
    book = changed_book(
        kind_named(memo["base"].get("kind", DEFAULT_KIND.names[0])).book, rules["tables"], rules["name"]
    )
    varied = tuple(
        Varied(
            each["column"],
            each["path"],
            {label: option.get("value", UNVARIED) for label, option in each.get("options", ())},
        )
        for each in memo["varied"]
    )
    return Memo(from_dict(memo["base"], Origin(book)), memo["resize"], varied)


def recall(frame: pd.DataFrame) -> Memo | None:
    text = frame.attrs.get(KEY)
    return _parsed(text) if isinstance(text, str) else None


def kind_of(frame: pd.DataFrame) -> Kind:
    """Return the kind of design that a frame holds: by its memo or, after a merge, by its columns."""
    if memo := recall(frame):
        return memo.kind
    return max(all_kinds(), key=lambda kind: len(kind.columns.keys() & set(frame.columns)))
