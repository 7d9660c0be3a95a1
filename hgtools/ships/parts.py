"""The book's tables regrouped for look-up: each is built once for a book, by `Book.derived`."""

import re
from collections.abc import Callable, Iterable

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row, Table
from hgtools.ledger.arrays import Array, Value
from hgtools.ledger.model import MAX_TL

_TL_SUFFIX = re.compile(r" TL\d+$")


def fittings(book: Book) -> Table:
    """Everything that a `weapons` entry can name."""
    return Table([*book.mounts, *(row for row in book.weapons if row.weapon_class != "turret")])


def turret_weapons(book: Book) -> Table:
    return Table([row for row in book.weapons if row.weapon_class == "turret"])


def interstellar_drives(book: Book) -> Table:
    return Table([row for row in book.drives if row.slot == "j_drive"])


def mods_for(book: Book, slot: str) -> Table:
    return Table([row for row in book.mods if row.slot == slot])


def system_versions(book: Book) -> dict[str, Table]:
    """The versions of each system that comes in several, by its name without the TL."""
    versions: dict[str, list[Row]] = {}
    for row in book.systems:
        if (family := _TL_SUFFIX.sub("", row.name)) != row.name:
            versions.setdefault(family, []).append(row)
    return {family: Table(rows) for family, rows in versions.items()}


def system_names(book: Book) -> Table:
    """Everything that a `systems` entry can name. A name without a TL stands for the latest version allowed."""
    families = [
        Row(**vars(versions[0]) | {"name": family, "aliases": ()})
        for family, versions in book.derived(system_versions).items()
    ]
    return Table([*families, *book.systems, *book.ammunition])


class BestByTL:
    """The best row that each Tech Level allows or, failing any, the one of lowest TL."""

    def __init__(self, table: Table, merit: Callable[[Row], float], among: Iterable[Row] | None = None) -> None:
        rows = list(table if among is None else among)
        earliest = min(rows, key=lambda row: row.tl)
        best = [max((row for row in rows if row.tl <= tl), key=merit, default=earliest) for tl in range(MAX_TL + 1)]
        self._positions = [table.rows.index(row) for row in best]
        self._array: Array = np.array(self._positions)

    def __call__(self, tl: Value) -> Value:
        if isinstance(tl, np.ndarray):
            return self._array.take(tl, mode="clip")
        return self._positions[min(max(int(tl), 0), MAX_TL)]


def latest_version(book: Book, family: str) -> BestByTL:
    return BestByTL(book.derived(system_versions)[family], lambda row: row.tl)


def code_of(table: Table, choice: str | Value) -> Value:
    """Return the code of a name. In a study, the choice is codes already."""
    return table.by_name[choice].code if isinstance(choice, str) else choice
