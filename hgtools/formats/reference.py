"""The tables for looking things up in, and for starting house rules from."""

from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from hgtools.catalogue.book import Book, printed_book
from hgtools.catalogue.files import about, replacing
from hgtools.catalogue.frames import Tables
from hgtools.catalogue.names import name_key
from hgtools.catalogue.spreadsheets import WORKBOOKS
from hgtools.errors import InputError
from hgtools.formats.design_files import Rules, kind_and_book, read_rules
from hgtools.formats.kinds import DEFAULT_KIND, all_kinds
from hgtools.formats.result_tables import write_workbook

OTHER_BOOKS = ("deep_space", "house_rules", *(kind.book for kind in all_kinds() if kind.book != DEFAULT_KIND.book))
"""Folders of `data/` whose tables are reached by way of the folder's name."""


class Shelf(Tables):
    """A book's tables, with each other book's as a further attribute: `tables.deep_space.regions`."""

    def __getattr__(self, name: str) -> Any:
        for book in OTHER_BOOKS:
            if name_key(book) == name_key(name):
                return Tables(self._book if book == self._book.name else printed_book(book))
        return super().__getattr__(name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *dict.fromkeys(OTHER_BOOKS)]

    def __repr__(self) -> str:
        return f"{super().__repr__()}. Other books: {', '.join(dict.fromkeys(OTHER_BOOKS))}"


tables = Shelf(read_rules(None))


def tables_under(rules: Rules) -> Tables:
    """Return the tables with a user's own laid over them."""
    return Shelf(read_rules(rules))


def _as_typed(book: Book, table: str) -> pd.DataFrame:
    """Return a table with its empty cells left empty, and its numbers as numbers."""
    frame = pd.DataFrame(book.text[table])
    for column in frame:
        if book.columns[str(column)].type not in ("text", "list", "flag"):
            frame[column] = [float(text) if text not in ("", "inf") else text or None for text in frame[column]]
    return frame


def write_templates(path: str | PathLike[str], *, kind: str | None = None) -> Path:
    """Write the book's tables as a folder of CSV files or an .xlsx workbook, to edit and pass as `rules=`.

    The book is High Guard, unless `kind` names another kind of design.
    """
    path, (_, book) = Path(path).expanduser(), kind_and_book(kind, None)
    is_workbook = path.suffix.casefold() in WORKBOOKS
    files = [path] if is_workbook else [path / f"{table}.csv" for table in book.text]
    if existing := [file for file in files if file.exists()]:
        raise InputError(f"{existing[0]} exists, and may hold your changes: choose another name")
    if is_workbook:
        with replacing(path) as draft:
            write_workbook({table: _as_typed(book, table) for table in book.text}, draft)
        return path
    with about(path):
        path.mkdir(parents=True, exist_ok=True)
    for table, file in zip(book.text, files, strict=True):
        with replacing(file) as draft:
            pd.DataFrame(book.text[table]).to_csv(draft, index=False)
    return path
