"""A ship's weapons as the fire diagram has them: coded, by zone, and totalled by arc (Warships p. 101)."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from hgtools.diagrams.anatomy import ARCS, Battery
from hgtools.diagrams.placing import Layout

_GUN_CODES = ("MB", "SB", "TB")


@dataclass(frozen=True)
class Mounts:
    """Like mounts in one zone."""

    label: str
    battery: Battery
    count: int
    zone: int


@dataclass
class Tally:
    """All the mounts under one label."""

    battery: Battery
    mounts: int = 0
    barrels: Counter[str] = field(default_factory=Counter)

    def by_arc(self) -> list[int]:
        return [self.barrels[arc] for arc in ARCS]


def mounts_of(layout: Layout) -> list[Mounts]:
    """Return the mounts, heaviest first. Different weapons with one code are numbered."""
    armed = [
        (part, part.battery, counts)
        for part, counts in zip(layout.anatomy.parts, layout.counts, strict=True)
        if part.battery
    ]
    armed.sort(key=lambda each: each[1].weight, reverse=True)
    guns = list(dict.fromkeys(battery.weapon for _, battery, _ in armed if not battery.code))
    codes = {weapon: _GUN_CODES[min(place, len(_GUN_CODES) - 1)] for place, weapon in enumerate(guns)}
    armed = [(part, replace(each, code=each.code or codes[each.weapon]), counts) for part, each, counts in armed]
    sharing: dict[str, list[str]] = {}
    for code, weapon in dict.fromkeys((battery.code, battery.weapon) for _, battery, _ in armed):
        sharing.setdefault(code, []).append(weapon)
    numbers: Counter[tuple[Battery, int]] = Counter()
    for part, battery, counts in armed:
        # A weapon that runs through several zones is drawn once, in the foremost.
        for zone in np.flatnonzero(counts)[: 1 if part.joined else None].tolist():
            numbers[battery, zone] += 1 if part.joined else int(counts[zone])

    def label(battery: Battery) -> str:
        others = sharing[battery.code]
        return battery.code + (str(others.index(battery.weapon) + 1) if len(others) > 1 else "")

    return [Mounts(label(battery), battery, count, zone) for (battery, zone), count in numbers.items()]


def tallies(mounts: list[Mounts]) -> dict[str, Tally]:
    found: dict[str, Tally] = {}
    for each in mounts:
        tally = found.setdefault(each.label, Tally(each.battery))
        tally.mounts += each.count
        tally.barrels.update(dict.fromkeys(each.battery.arcs, each.count * each.battery.barrels))
    return found
