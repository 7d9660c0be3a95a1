"""A rule book: the tables in one folder of `data/`."""

import csv
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from hgtools.catalogue.columns import ColumnType
from hgtools.catalogue.names import name_key
from hgtools.catalogue.table import Row, Table

type TextRow = dict[str, str]


def data_folder(name: str) -> Traversable:
    """Return a folder of the packaged data."""
    return files("hgtools_data") / name


def read_packaged_csv(file: Traversable) -> list[TextRow]:
    return list(csv.DictReader(file.read_text(encoding="utf-8").splitlines()))


class Book:
    """The tables that a design is judged by. Each is an attribute, parsed on first use.

    `changes` holds the user's own rows, already merged into `text`; it is empty for the book as printed.
    """

    def __init__(
        self,
        name: str,
        text: Mapping[str, Sequence[TextRow]],
        columns: Mapping[str, ColumnType],
        changes: Mapping[str, Sequence[TextRow]] | None = None,
        label: str = "",
    ) -> None:
        self.name = name
        self.text = text
        self.columns = columns
        self.changes = changes or {}
        self.label = label
        self._derived: dict[Hashable, Any] = {}

    def __getattr__(self, table: str) -> Table:
        if table not in self.__dict__.get("text", ()):
            raise AttributeError(table)
        parsed = Table([self.make_row(code, cells) for code, cells in enumerate(self.text[table])])
        self.__dict__[table] = parsed
        return parsed

    def __reduce__(self) -> tuple[Any, ...]:
        return changed_book, (self.name, self.changes, self.label)

    def make_row(self, code: int, cells: TextRow) -> Row:
        parsed = {column: self.columns[column].parse(text) for column, text in ({"source": ""} | cells).items()}
        return Row(code=code, **parsed)

    @cached_property
    def figures(self) -> Row:
        """The book's single figures, from its `constants` table, as attributes."""
        return Row(**{row.name: row.value for row in self.constants})

    @cached_property
    def settings(self) -> Row:
        """The setting of each of the book's `switches`, as attributes."""
        return Row(**{row.name: row.setting for row in self.switches})

    def derived[*Keys, Result](self, build: Callable[[Book, *Keys], Result], *keys: *Keys) -> Result:
        """Return something worked out from the tables alone, computing it only once."""
        key = (build, *keys)
        try:
            result: Result = self._derived[key]
        except KeyError:
            result = self._derived[key] = build(self, *keys)
        return result


@cache
def printed_book(name: str) -> Book:
    """Return a packaged book, without house rules."""
    text = {
        file.name.removesuffix(".csv"): read_packaged_csv(file)
        for file in sorted(data_folder(name).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".csv")
    }
    described = [cells for table in list(text) if table.startswith("_columns") for cells in text.pop(table)]
    columns = {cells["column"]: ColumnType(**cells) for cells in described}
    return Book(name, text, columns)


def cite(row: Row) -> str:
    """Return where a row is printed: "p. 13" in High Guard, otherwise with its source."""
    if row.source == "High Guard 2022":
        return f"p. {row.page}"
    return f"{row.source} p. {row.page}" if vars(row).get("page") else str(row.source)


def row_key(cells: TextRow) -> tuple[str, str]:
    """Return what identifies a row. The same advantage has a row for each slot that takes it."""
    return name_key(cells["name"]), cells.get("slot", "")


def changed_book(name: str, changes: Mapping[str, Sequence[TextRow]], label: str) -> Book:
    """Return a packaged book with some rows replaced or added."""
    printed = printed_book(name)
    if not label:
        return printed
    text = dict(printed.text)
    for table, rows in changes.items():
        merged = list({row_key(cells): cells for cells in [*text[table], *rows]}.values())
        if "from_tons" in merged[0]:
            merged.sort(key=lambda cells: float(cells.get("over_tons") or cells["from_tons"] or 0))
        text[table] = merged
    return Book(name, text, printed.columns, changes, label)
