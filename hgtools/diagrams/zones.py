"""A hull's zones: where they lie, and the rolls that hit them (Warships pp. 25-27, 101)."""

import re
from dataclasses import dataclass
from math import dist

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import name_key, unknown
from hgtools.catalogue.table import Row, Table
from hgtools.diagrams.anatomy import Battery
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array

ASPECTS = {"forward": "Forward", "port": "Port", "starboard": "Starboard", "aft": "Aft", "high_low": "High/low"}
_HEADINGS = {"forward": (0, 1), "port": (1, 0), "starboard": (-1, 0), "aft": (0, -1), "high_low": (0, 0)}
_OPPOSITE = {"forward": "aft", "aft": "forward", "port": "starboard", "starboard": "port"}
_ASPECT_NAMES = Table([Row(name=name, aliases=("high", "low") if name == "high_low" else ()) for name in ASPECTS])


def aspect_named(name: object) -> str:
    if (row := _ASPECT_NAMES.find(str(name))) is None:
        raise InputError(f"aspect: {unknown('aspect', name, [title.lower() for title in ASPECTS.values()])}")
    return str(row.name)


def _centre(zone: Row) -> tuple[float, float]:
    return (zone.left + zone.right) / 2, (zone.front + zone.back) / 2


def barred_by(battery: Battery | None, zone: Row) -> str:
    """Return the arc that a weapon couldn't reach from a zone, if there is one."""
    for facing in filter(None, (zone.end, zone.side)) if battery else ():
        assert battery
        if battery.bears(_OPPOSITE[facing]) and not battery.bears(facing):
            return _OPPOSITE[facing]
    return ""


@dataclass(frozen=True)
class Plan:
    zones: tuple[Row, ...]

    @property
    def names(self) -> list[str]:
        return [zone.letters for zone in self.zones]

    @property
    def die(self) -> int:
        return int(self.zones[0].die)

    def find(self, name: str) -> int | None:
        spellings = [(zone.letters.casefold(), name_key(zone.title)) for zone in self.zones]
        wanted = (name.strip().casefold(), name_key(name))
        return next((at for at, each in enumerate(spellings) if wanted[0] == each[0] or wanted[1] == each[1]), None)

    def struck(self, aspect: str) -> Array:
        """Return the zone that each face of the die hits."""
        faces = []
        for at, zone in enumerate(self.zones):
            if rolls := re.fullmatch(r"(\d{1,3})(?:[-\u2013](\d{1,3}))?", getattr(zone, aspect)):
                faces += [(face, at) for face in range(int(rolls[1]), int(rolls[2] or rolls[1]) + 1)]
        if sorted(face for face, _ in faces) != list(range(1, self.die + 1)):
            raise InputError(
                f"zones: the {aspect} rolls for {len(self.zones)} zones must give each of 1-{self.die} once"
            )
        return np.array([at for _, at in sorted(faces)])

    def chances(self, aspect: str) -> Array:
        return np.bincount(self.struck(aspect), minlength=len(self.zones)) / self.die

    def onward(self, aspect: str, start: int) -> list[int]:
        """Return the order in which a hit tries the zones: its own, those in its line of fire, then the nearest."""
        (x, y), (across, along) = _centre(self.zones[start]), _HEADINGS[aspect]
        middle = np.mean([_centre(zone) for zone in self.zones], axis=0)

        def remoteness(at: int) -> tuple[bool, bool, float, float]:
            zone = self.zones[at]
            other = _centre(zone)
            ahead = (other[0] - x) * across + (other[1] - y) * along > 0
            in_line = zone.left <= x <= zone.right if along else zone.front <= y <= zone.back
            return at != start, not (ahead and in_line), dist((x, y), other) - ahead / 2, dist(middle, other)

        return sorted(range(len(self.zones)), key=remoteness)


def plan(book: Book, zones: int) -> Plan:
    return Plan(tuple(row for row in book.zones if row.zones == zones))
