"""The book's tables regrouped for look-up: each is built once for a book, by `Book.derived`."""

import re
from collections.abc import Iterable

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row, Table
from hgtools.errors import InputError

type Tracks = frozenset[str]
"""The codes of the technologies that a design may use."""

SYSTEM_SECTIONS = {
    "support": "Support",
    "defences": "Defences",
    "command": "Command",
    "sensors": "Sensors",
    "installations": "Installations",
}
DAMAGE_TYPES = ("low_impact", "high_impact", "energy")
_DICE = re.compile(r"(\d{0,3})d(\d{1,3})([+-]\d{1,3})?")


def filled(book: Book, rows: Iterable[Row], **more: object) -> list[Row]:
    """Give rows every column of the book, so that one rule can read those of several tables."""
    blank = {name: column.parse("") for name, column in book.columns.items()}
    return [Row(**blank | vars(row) | more) for row in rows]


def hulls(book: Book) -> Table:
    """Each hull, with the figures of its class."""
    classes = [book.size_classes[row.size_class] for row in book.hulls]
    return Table(
        [
            Row(**vars(size_class) | vars(row), class_rank=size_class.code, is_station=row.role == "station")
            for row, size_class in zip(book.hulls, classes, strict=True)
        ]
    )


def systems(book: Book) -> Table:
    """Everything that a `systems` entry can name. Controls for weapons and sensors go with what they serve."""
    rows = [
        row for table, title in SYSTEM_SECTIONS.items() for row in filled(book, getattr(book, table), section=title)
    ]
    return Table([row for row in rows if not row.links_to])


def controls(book: Book, serving: str) -> Table:
    """The computers that a weapon or a sensor can have, by quality."""
    rows = [row for row in book.command if row.links_to == serving]
    return Table(
        [
            Row(**vars(row) | {"name": row.quality or row.name, "aliases": (row.name,), "title": row.name})
            for row in rows
        ]
    )


def armament(book: Book) -> Table:
    return Table(filled(book, [*book.weapons, *book.launchers]))


def auxiliaries(book: Book) -> Table:
    return Table([*filled(book, book.power_plants, role="plant"), *filled(book, book.engines, role="engine")])


def rounds(book: Book) -> Table:
    """Everything that an `ordnance` entry can name: a body, or a bare warhead for a gun that fires them."""
    return Table([*book.ordnance, *filled(book, book.warheads, role="warhead")])


def machines(book: Book, table: str) -> Table:
    """Power plants, engines or FTL drives, with a flag for each way of rating a drive."""
    return Table(
        [
            Row(**vars(row), **{f"by_{what}": row.rated_by == what for what in ("fuel", "size", "starfall", "power")})
            for row in filled(book, getattr(book, table))
        ]
    )


def mean_roll(dice: str) -> float:
    """Return the mean of a roll such as 2d4+1, which can't come to less than 0."""
    if (found := _DICE.fullmatch(dice.replace(" ", "").casefold())) is None or not int(found[2]):
        raise InputError(f'armour: expected dice such as d6+1, not "{dice}"')
    count, sides, added = int(found[1] or 1), int(found[2]), int(found[3] or 0)
    chances = np.ones(1)
    for _ in range(count):
        chances = np.convolve(chances, np.full(sides, 1 / sides))
    return round(float(np.maximum(np.arange(len(chances)) + count + added, 0) @ chances), 6)


def platings(book: Book) -> Table:
    """A row for every type of armour in every weight, type by type, whether it is made or not."""
    made = {(row.material, row.weight): row for row in book.armour}
    rows = []
    for material in book.armour_types:
        for weight in book.armour_weights:
            row = made.get((material.name, weight.name))
            rows.append(
                Row(
                    printed=row,
                    made=row is not None or not weight.priced_share,
                    mcr_per_point=row.mcr_per_point if row else 0,
                    protection=sum(mean_roll(getattr(row, each)) for each in DAMAGE_TYPES) / 3 if row else 0,
                )
            )
    return Table(rows)


def armour_weights(book: Book) -> Table:
    return Table([Row(**vars(row), least_rank=book.size_classes[row.least_class].code) for row in book.armour_weights])


def missing_tracks(row: Row, tracks: Tracks) -> list[str]:
    """Return the technologies for want of which a component can't be had."""
    missing = [track for track in getattr(row, "tech", ()) if track not in tracks]
    return [] if getattr(row, "any_tech", False) and len(missing) < len(row.tech) else missing


def lacking_tech(book: Book, table: str, tracks: Tracks) -> Table:
    return Table([Row(lacking=bool(missing_tracks(row, tracks))) for row in getattr(book, table)])


def allowed(rows: Iterable[Row], pl: int, tracks: Tracks) -> list[Row]:
    return [row for row in rows if row.pl <= pl and not missing_tracks(row, tracks)]
