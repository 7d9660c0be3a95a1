"""The designs that ship with hgtools: finding one by a forgiving name, and what the book prints for it."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from hgtools.catalogue.book import data_folder, read_packaged_csv
from hgtools.catalogue.names import listed, name_key, words
from hgtools.errors import InputError
from hgtools.ledger.printed import Misprint, Printed

_FOLDER = "library"
_PRINTED_FIGURES = ("total_mcr", "purchase_mcr", "cargo_tons", "hull_points")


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


@cache
def _printed() -> dict[str, Printed]:
    misprints: dict[str, list[Misprint]] = {}
    for cells in read_packaged_csv(data_folder(_FOLDER) / "misprints.csv"):
        misprints.setdefault(cells.pop("file"), []).append(Misprint(**cells))
    return {
        cells["file"]: Printed(
            int(cells["page"]),
            {name: float(cells[name]) for name in _PRINTED_FIGURES},
            cells["reason"],
            tuple(misprints.get(cells["file"], ())),
        )
        for cells in read_packaged_csv(data_folder(_FOLDER) / "printed.csv")
    }


def printed_for(design: Shelved) -> Printed | None:
    """Return the book's figures, or None for one of hgtools' own examples."""
    return _printed().get(design.file)
