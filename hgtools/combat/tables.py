"""The combat tables in the form that the rules look them up: each is built once for a book, by `Book.derived`."""

import re

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.dice.distribution import Distribution, dice
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array

ADJACENT, CLOSE, SHORT, MEDIUM, LONG, VERY_LONG, DISTANT = BANDS = range(7)
GONE = 7
"""Beyond Distant range, where no attack reaches."""
BAND_COUNT = 8
MOST_THRUST = 500
THRUST_SPAN = 2 * MOST_THRUST + 1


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


def moves(book: Book) -> tuple[Array, Array]:
    """Return the band and the Thrust left over after any Thrust is spent from any band, each in one run.

    A position is `band * THRUST_SPAN + MOST_THRUST + thrust`, where Thrust that opens the range counts up.
    """
    costs = _band_costs(book)
    bands, left = (
        each.ravel() for each in np.meshgrid(np.arange(BAND_COUNT), np.arange(THRUST_SPAN) - MOST_THRUST, indexing="ij")
    )
    for _ in range(BAND_COUNT):
        step = ((left >= costs[bands]) & (bands < GONE)).astype(int) - ((left <= -costs[bands]) & (bands > ADJACENT))
        bands, left = bands + step, left - step * costs[bands]
    left = np.where(bands == ADJACENT, left.clip(0), left.clip(max=costs[GONE]))
    return bands.astype(np.int8), left.astype(np.int16)


def _band_costs(book: Book) -> Array:
    return np.array([*(max(row.thrust, 1) for row in book.range_bands), book.range_bands[DISTANT].thrust])


def journeys(book: Book) -> Array:
    """Return the Thrust needed to get from each band to each other, below zero for closing, in one run."""
    costs, bands = _band_costs(book), range(BAND_COUNT)
    return np.array([costs[here:there].sum() - costs[there + 1 : here + 1].sum() for here in bands for there in bands])


def written_dice(text: str) -> Distribution:
    """Return the distribution of a table's "3", "D3", "2D" or "1Dx10"."""
    found = re.fullmatch(r"(?:(\d{1,3})?(D3?)?)(?:x(\d{1,3}))?", text, re.IGNORECASE)
    if not found:
        raise InputError(f'expected a number or dice such as D3, 2D or 1Dx10, not "{text}"')
    number, die, factor = int(found[1] or bool(found[2])), (found[2] or "").upper(), int(found[3] or 1)
    if not die:
        return Distribution.certain(number * factor)
    one = dice(1) if die == "D" else dice(1).map(lambda face: (face + 1) // 2)
    return one.repeated(number).map(lambda rolled: rolled * factor)


def _task_chain(book: Book) -> tuple[Array, Array]:
    return np.array([row.roll for row in book.task_chain]), np.array([row.dm for row in book.task_chain])


def task_chain_dm(book: Book, effect: Array) -> Array:
    """Return the DM that one check's Effect gives the next."""
    least_effects, dms = book.derived(_task_chain)
    return dms.take(least_effects.searchsorted(effect, side="right") - 1, mode="clip")
