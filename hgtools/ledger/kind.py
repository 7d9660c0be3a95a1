"""The description of a kind of design: all that studies and views know about it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, Literal, Protocol

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import name_key, unknown
from hgtools.catalogue.table import Row
from hgtools.errors import InputError
from hgtools.ledger.arrays import Flag, Value
from hgtools.ledger.ledger import Fault, Ledger
from hgtools.ledger.model import Section, Source
from hgtools.ledger.paths import spelt_path
from hgtools.ledger.resizing import Resizing

type Upgrade = Sequence[tuple[str, Mapping[str, Any]]]
"""The words and the changes, by path, of each level of something that could be bought, from the least."""
type Result = Callable[[str], Any]
"""Gives a result of one design, as its sheet has it."""

ABSENT = -1
"""The rating of a drive that isn't fitted, and the code of a component that isn't."""
VERDICTS = ("valid", "problem", "warning")
PRICE = "total_mcr"
"""A result column of every kind."""


class Figure(Protocol):
    """Gives another result column of the same candidates."""

    def __call__(self, name: str, /) -> Value: ...

    def shared[Work](self, build: Callable[[Any, Figure], Work], /) -> Work:
        """Return working that several columns draw on, built once from the worksheet."""


@dataclass(frozen=True)
class Column:
    """A result."""

    title: str
    compute: Callable[[Any, Figure], Value]
    """Works it out from the kind's worksheet."""
    type: Literal["number", "whole", "name"] = "number"
    better: Literal["more", "less"] = "more"
    table: str = ""
    """For a name, the table that its codes refer to."""
    basic: bool = False
    """Every study has the basic columns. The rest are computed when someone asks for them."""
    as_chosen: bool = False
    """It is simply the choice of the same name, so a study that varies it knows it before the rules run."""
    shown: str = "{}"
    page: int | str = 0
    """Where its rule is, if its working can be shown: a page of the kind's main book, or another book's name."""


@dataclass(frozen=True)
class Resource:
    """Something that lines use up."""

    title: str
    shown: str


@dataclass(frozen=True)
class Panel:
    """A small table on a sheet, already in words."""

    title: str
    rows: Sequence[Sequence[str]]
    header: Sequence[str] = ()
    figures_from: int = 1
    """The first column that holds figures, which line up on the right."""


@dataclass(frozen=True)
class Advice:
    """What the optimiser and its questions need to know of a kind."""

    size: str
    """The choice, and the result, that is a design's size."""
    spare: str
    """The result that is the space left, below zero if the design is overfull."""
    paid: str
    """The result that a budget caps."""
    effects: tuple[str, ...]
    """The results that show what a change does."""
    drawbacks: Callable[[Any], Iterable[tuple[str, Flag]]]
    """Gives what is legal but unwelcome, and which of a worksheet's candidates have it."""
    upgrades: Callable[[Any], Iterable[Upgrade]]
    """Gives the ways to improve one design's worksheet."""
    thrift: Mapping[str, Any]
    """The choices that can make a design cheaper with no loss of performance."""
    sized_by: Mapping[str, Any] | None = None
    """The choices that set the size, with the values to try, if `size` is only a result."""


@dataclass(frozen=True)
class Listing:
    """How a kind's components are listed and searched. What it leaves out is read from the model."""

    tables: Sequence[str] = ()
    """The tables of components; by default, those with rows that the model names."""
    place: Callable[[str, Row], tuple[str, str]] | None = None
    """Gives where a table's row goes in a design file, and the key that sizes it."""
    phrases: Mapping[str, str | Callable[[Row], str]] = field(default_factory=dict)
    """The words for a column's cell, with {} for its value; by default, the column's name and the value."""
    not_figures: frozenset[str] = frozenset()
    """Columns that only the rules need."""
    sources: str = ""
    """A sentence on where the figures are from."""


@dataclass(frozen=True, eq=False)
class Kind:
    """A design system."""

    names: tuple[str, ...]
    """The values of a design file's `kind` that it answers to."""
    book: str
    """Its folder in `data/`."""
    home: str
    """Where another process finds it, as "module:name"."""
    model: type[Section]
    evaluate: Callable[[Any, Book, Ledger, Resizing], Any]
    """Runs the rules on a model, and returns a worksheet for the functions below."""
    faults: type[Fault]
    columns: Mapping[str, Column]
    resources: Mapping[str, Resource]
    sections: Sequence[str]
    """The order of a sheet's lines."""
    details: Mapping[str, Callable[[Any], Any]]
    """Results that aren't one figure, such as the crew by role."""
    headline: Callable[[Any], str]
    closing_rows: Callable[[Result], list[tuple[str, Mapping[str, float]]]]
    """What follows a sheet's lines, such as the space left and the total."""
    panels: Callable[[Any, Result], list[Panel]]
    short_names: Mapping[str, str]
    choice_titles: Mapping[str, str]
    shown: Mapping[str, str]
    """How the working writes the number under each key of a design file."""
    list_for: Callable[[str, Source], tuple[str, str]]
    """Gives the path of the list that holds a named component, and the name that it has there."""
    custom_list: str
    """The list that takes components that aren't in the book."""
    sliders: Mapping[str, range]
    """The choices that the explorer starts with, and their limits."""
    tradeoff: tuple[str, str]
    """The x and y of a chart, unless others are given."""
    drivers: tuple[str, ...]
    """The paths that most of the rules depend on, most first. Grids are cut along them, so that little is redone."""
    explorer_axes: tuple[str, str, str]
    """The x, y and colour that the explorer starts with."""
    advice: Advice
    zero_means_none: frozenset[str] = frozenset()
    """Paths where 0 leaves the section out, if the base has none."""
    listing: Listing = Listing()
    shipping: str = ""
    """The result that is the tons it takes aboard a design of another kind, if it can be carried there."""
    anatomy: Callable[[Any], Any] | None = None
    """Describes a design for its fire and damage diagrams, as a `diagrams.anatomy.Anatomy`, if it has them."""
    _paths: dict[str, str] = field(default_factory=dict, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return resolve_name, (self.home,)

    @cached_property
    def basic_columns(self) -> tuple[str, ...]:
        return (*VERDICTS, *(name for name, column in self.columns.items() if column.basic))

    @cached_property
    def _short_by_key(self) -> dict[str, str]:
        titled = {name_key(title): short for short, title in self.choice_titles.items()}
        return titled | {name_key(short): short for short in self.short_names}

    def choice_name(self, name: str) -> str:
        """Return a choice's short name or dotted path, as the kind spells it."""
        if name in self.short_names:
            return name
        if name not in self._paths:
            self._paths[name] = self._spelt_choice(name)
        return self._paths[name]

    def choice_if_any(self, text: str) -> str | None:
        """As `choice_name`, for text that is often something else, and so mustn't wait for a suggestion."""
        first = name_key(text.partition(".")[0])
        if first not in self._short_by_key and first not in map(name_key, self.model.__pydantic_fields__):
            return None
        try:
            return self.choice_name(text)
        except InputError:
            return None

    def _spelt_choice(self, name: str) -> str:
        if "." not in name and (short := self._short_by_key.get(name_key(name))):
            return short
        try:
            return spelt_path(self.model, name)
        except InputError:
            if "." in name:
                raise
        choices = [*self.short_names, *self.model.__pydantic_fields__]
        hint = " It is a result, not a choice." if name in self.columns else ""
        raise InputError(unknown("choice", name, choices) + hint)

    def choice_path(self, name: str, example: Any = None) -> str:
        """Return the path that a choice sets. A table given for `armour` means the section, not its points."""
        name = self.choice_name(name)
        if isinstance(example, Mapping | Section) and name in self.model.__pydantic_fields__:
            return name
        return self.short_names.get(name, name)

    def column_name(self, name: str) -> str | None:
        """Return the result column that a user means, if there is one."""
        if name in self.columns or name in VERDICTS:
            return name
        return next((each for each in (*VERDICTS, *self.columns) if name_key(each) == name_key(name)), None)

    def title(self, name: str) -> str:
        """Return the words for a result or a choice."""
        if name in self.columns:
            return self.columns[name].title
        return self.choice_titles.get(name) or name.replace("_", " ").replace(".", " ").capitalize()
