"""Positions on the Fleet Manoeuvre Chart, and the ranges between them (pp. 122-124)."""

import cmath
import re
from dataclasses import dataclass

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.combat.tables import DISTANT, SHORT
from hgtools.errors import InputError
from hgtools.fleets.runs import Array

_QUADRANTS = "ABCD"


@dataclass(frozen=True)
class Position:
    name: str
    ring: int
    """Its range band from the fixed point."""
    km: complex
    """The middle of its sector."""


def read_position(book: Book, written: str) -> Position:
    """Return the position that a quadrant, a sector and a ring name, as in "C3D"."""
    rings = {row.chart_code: row for row in book.fleet_manoeuvre_chart}
    found = re.fullmatch(rf"([{_QUADRANTS}])(\d)([A-Z]+)", re.sub(r"[\s-]", "", written).upper())
    if not found or found[3] not in rings:
        expected = f'a quadrant from A to D, a sector and a ring ({", ".join(rings)}), as in "C3D"'
        raise InputError(f'expected {expected}, not "{written[:40]}"')
    ring, sector = rings[found[3]], int(found[2])
    if not 1 <= sector <= ring.sectors:
        raise InputError(
            f'"{written}": the {ring.name.title()} ring has no sector {sector}; its last is {ring.sectors}'
        )
    band = book.range_bands[ring.name]
    radius_km = (book.range_bands[band.code - 1].max_km + band.max_km) / 2
    turn = (_QUADRANTS.index(found[1]) + (sector - 0.5) / ring.sectors) / len(_QUADRANTS)
    return Position(found[0], band.code, cmath.rect(radius_km, turn * cmath.tau))


def range_between(book: Book, one_km: Array, other_km: Array, ring: Array) -> Array:
    """Return the band of the straight line between positions. Fleets in one sector are at Short range at most."""
    band = np.searchsorted([row.max_km for row in book.range_bands], abs(one_km - other_km))
    return np.clip(band, np.minimum(ring, SHORT), DISTANT)
