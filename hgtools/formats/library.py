"""The designs that ship with hgtools: finding one by a forgiving name, and what the book prints for it."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from hgtools.catalogue.book import TextRow, data_folder, read_packaged_csv
from hgtools.catalogue.names import listed, name_key, words
from hgtools.errors import InputError
from hgtools.ledger.printed import Misprint, Printed

_FOLDER = "library"
_NOT_FIGURES = ("file", "source", "page", "reason")


@dataclass(frozen=True)
class Shelved:
    """A library design, not yet checked."""

    file: str
    name: str
    written: dict[str, Any]

    @property
    def spellings(self) -> tuple[str, str]:
        return self.name, self.file.removesuffix(".toml")


@cache
def shelf() -> tuple[Shelved, ...]:
    files = sorted(
        (file for file in data_folder(_FOLDER).iterdir() if file.name.endswith(".toml")), key=lambda file: file.name
    )
    contents = [tomllib.loads(file.read_text(encoding="utf-8")) for file in files]
    return tuple(Shelved(file.name, written["name"], written) for file, written in zip(files, contents, strict=True))


@cache
def _by_key() -> dict[str, Shelved]:
    return {name_key(spelling): each for each in shelf() for spelling in each.spellings}


def find(name: str) -> Shelved | None:
    """Return the design with this name or, failing that, the only one whose name has all these words."""
    if exact := _by_key().get(name_key(name)):
        return exact
    wanted = set(words(name)) - {"class", "the"}
    matches = [
        each
        for each in shelf()
        if wanted and wanted <= {word for spelling in each.spellings for word in words(spelling)}
    ]
    if len(matches) > 1:
        raise InputError(f'"{name}" matches several library designs: {listed([each.name for each in matches], "and")}')
    return matches[0] if matches else None


def _rows_of(prefix: str) -> list[TextRow]:
    """Return the rows of the library's tables whose names start so: each book has its own."""
    files = sorted(data_folder(_FOLDER).iterdir(), key=lambda file: file.name)
    tables = [file for file in files if file.name.startswith(prefix) and file.name.endswith(".csv")]
    return [cells for table in tables for cells in read_packaged_csv(table)]


@cache
def _printed() -> dict[str, Printed]:
    misprints: dict[str, list[Misprint]] = {}
    for cells in _rows_of("misprints"):
        misprints.setdefault(cells.pop("file"), []).append(Misprint(**cells))
    return {
        cells["file"]: Printed(
            cells.get("source", "High Guard 2022"),
            int(cells["page"]),
            {name: float(text) for name, text in cells.items() if text and name not in _NOT_FIGURES},
            cells["reason"],
            tuple(misprints.get(cells["file"], ())),
        )
        for cells in _rows_of("printed")
    }


def printed_for(design: Shelved) -> Printed | None:
    """Return the book's figures, or None for one of hgtools' own examples."""
    return _printed().get(design.file)
