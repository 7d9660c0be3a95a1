"""The tables regrouped for look-up: each is built once for a book, by `Book.derived`."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row, Table
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array, Flag, Value, total, whole
from hgtools.ledger.model import MAX_TL

BOOK = "vehicles"


def _blanks(book: Book) -> dict[str, Any]:
    return {name: column.parse("") for name, column in book.columns.items()}


def padded(book: Book, table: str) -> Table:
    """A table whose rows have every column of the book, so that one rule can serve several tables.

    A suit's Slots are read as Spaces.
    """
    rows = []
    for row in getattr(book, table):
        cells = book.derived(_blanks) | vars(row)
        if table != "suit_weapons" and "slots" in vars(row):
            cells |= {"spaces": cells["slots"], "spaces_per_band": cells["slots_per_band"]}
        rows.append(Row(**cells | {"item": cells["item"] or row.name}))
    return Table(rows)


def _suits(row: Row, chassis: Row) -> bool:
    words = {chassis.name, *chassis.groups}
    return (not row.chassis or not words.isdisjoint(row.chassis)) and words.isdisjoint(row.not_for)


class ChassisFlags:
    """Something that is true of some chassis."""

    def __init__(self, flags: Sequence[bool]) -> None:
        self._flags, self._array = flags, np.array(flags)

    def __call__(self, chassis: Value) -> Flag:
        if not isinstance(chassis, np.ndarray):
            return self._flags[int(chassis)]
        flags: Array = self._array.take(chassis)
        return True if flags.all() else flags if flags.any() else False


def chassis_in(book: Book, table: str, group: str) -> ChassisFlags:
    return ChassisFlags([group == row.name or group in row.groups for row in book.derived(padded, table)])


class Versions:
    """The rows of one item. The latest that suits the chassis and the TL applies or, failing any, the earliest."""

    def __init__(self, rows: Sequence[Row], chassis: Table) -> None:
        self.first, self.table = rows[0], Table(rows)
        suited = [tuple(place for place, row in enumerate(rows) if _suits(row, each)) for each in chassis]
        self.suits = ChassisFlags([bool(places) for places in suited])
        by_tl = cache(self._by_tl)
        self._places = [by_tl(places or next(filter(None, suited), (0,))) for places in suited]
        self._array: Array = np.array(self._places)
        self._by_chassis = any(places != self._places[0] for places in self._places)

    def _by_tl(self, places: tuple[int, ...]) -> list[int]:
        found = [min(places, key=lambda place: self.table[place].tl)] * (MAX_TL + 1)
        for place in sorted(places, key=lambda place: self.table[place].tl):
            start = int(self.table[place].tl)
            found[start:] = [place] * len(found[start:])
        return found

    def at(self, chassis: Value, tl: Value) -> Row:
        if len(self.table) == 1:
            return self.first
        chassis = chassis if self._by_chassis else 0
        if not isinstance(chassis, np.ndarray) and not isinstance(tl, np.ndarray):
            return self.table[self._places[int(chassis)][int(tl)]]
        places = self._array.take(np.asarray(whole(chassis) * (MAX_TL + 1) + whole(tl)))
        return self.table[places if places.min() < places.max() else places.item(0)]


def _rows_by_item(book: Book, table: str) -> dict[str, list[Row]]:
    by_item: dict[str, list[Row]] = {}
    for row in book.derived(padded, table):
        by_item.setdefault(row.item, []).append(row)
    return by_item


def versions(book: Book, table: str, item: str, chassis_table: str) -> Versions:
    return Versions(book.derived(_rows_by_item, table)[item], book.derived(padded, chassis_table))


def by_tl(book: Book, table: str, chassis_table: str = "chassis") -> Versions:
    """A whole table as versions: each chassis' performance, or the armour of each TL."""
    chassis = book.derived(padded, chassis_table)
    found = Versions(book.derived(padded, table).rows, chassis)
    for row in chassis:
        if not found.suits(row.code):
            raise InputError(f'the chassis "{row.name}" needs a row in the table "{table}"')
    return found


def items(book: Book, *tables: str) -> Table:
    """What a design file can name from some tables: the first row of each item, under the item's name."""
    return Table(
        [
            Row(**vars(rows[0]) | {"name": item})
            for table in tables
            for item, rows in book.derived(_rows_by_item, table).items()
        ]
    )


def features(book: Book, systems_table: str) -> Table:
    return Table([row for row in book.features if row.slot == systems_table])


def suit_arms(book: Book) -> Table:
    """A suit's own weapons, then vehicles'. Where both have a name, the vehicle's is "vehicle NAME"."""
    own = book.derived(padded, "suit_weapons")
    others = [
        Row(**vars(row) | {"name": f"vehicle {row.name}", "aliases": ()}) if own.find(row.name) else row
        for row in book.derived(padded, "weapons")
    ]
    return Table([*own, *others])


def _in_order(book: Book, table: str) -> Table:
    return Table(sorted(book.derived(padded, table), key=lambda row: row.starts_at))


def band(book: Book, table: str, value: Value) -> Row:
    """Return the row of a table of bands that a Hull, an atmosphere or a DM falls in."""
    rows = book.derived(_in_order, table)
    return rows[total([(value >= row.starts_at) * 1 for row in rows.rows[1:]])]


def blank_row(book: Book, **cells: Any) -> Row:
    """Return a row for a part of the user's own."""
    return Row(**book.derived(_blanks) | {"source": "your own figures"} | cells)
