"""The combat tables in the form that the rules look them up: each is built once for a book, by `Book.derived`."""

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Array

ADJACENT, CLOSE, SHORT, MEDIUM, LONG, VERY_LONG, DISTANT = BANDS = range(7)


def _figures(book: Book) -> Row:
    return Row(**{row.name: row.figure for row in book.combat_figures})


def figures(book: Book) -> Row:
    """Return combat's single figures, as attributes."""
    return book.derived(_figures)


def range_dms(book: Book) -> Array:
    return np.array([row.dm for row in book.range_bands])


def spinal_range_dms(book: Book) -> Array:
    """By the attacker's size band and then the range band, in one run."""
    return np.array([row.range_dms for row in book.spinal_ranges], dtype=np.int64).ravel()


def flight_rounds(book: Book, thrust: int) -> Array:
    """Rounds to impact from each band. A Thrust between two columns flies as the slower."""
    rows = sorted(book.missile_flight, key=lambda row: row.thrust)
    row = next((row for row in reversed(rows) if row.thrust <= thrust), rows[0])
    return np.array(row.flight_rounds, dtype=np.int64)
