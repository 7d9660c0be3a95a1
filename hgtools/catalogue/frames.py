"""A book's tables as DataFrames."""

from typing import Any

import pandas as pd

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import name_key, unknown


def as_frame(book: Book, table: str) -> pd.DataFrame:
    """Return a table with its empty cells filled in with what they mean."""
    rows = [{column: cell for column, cell in vars(row).items() if column != "code"} for row in getattr(book, table)]
    frame = pd.DataFrame(rows)[list(dict.fromkeys([*book.text[table][0], "source"]))]
    for column in frame:
        if book.columns[str(column)].type == "list":
            frame[column] = frame[column].str.join(";").astype(str)
    return frame


class Tables:
    """Each table is an attribute. It is a fresh copy: to change the rules, pass tables of your own as `rules=`."""

    def __init__(self, book: Book) -> None:
        self._book = book

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name.startswith("_"):
            raise AttributeError(name)
        for table in self._book.text:
            if name_key(table) == name_key(name):
                return as_frame(self._book, table)
        raise AttributeError(unknown("table", name, self._book.text))

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.__getattr__(name)

    def __iter__(self) -> Any:
        return iter(self._book.text)

    def __dir__(self) -> list[str]:
        return list(self._book.text)

    def __repr__(self) -> str:
        return f"Tables: {', '.join(self)}"
