"""Which zone each system is in: as a design states it, checked, and in the order of damage (Warships p. 102)."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from hgtools.catalogue.names import name_key, unknown
from hgtools.diagrams.anatomy import Anatomy, Part
from hgtools.diagrams.zones import Plan, barred_by, plan
from hgtools.ledger.arrays import Array, exceeds, tidy
from hgtools.ledger.working import figure

_COUNTED = re.compile(r"\s*(\d{1,9})\s*[xX\u00d7]\s+(.+)")
_PAGE = "(Warships p. 102)"


@dataclass(frozen=True)
class Item:
    """A line of a zone's order of damage."""

    part: Part
    targets: int
    """The hits that it takes to destroy it all."""
    pieces: int
    size: float


@dataclass(frozen=True)
class Layout:
    anatomy: Anatomy
    counts: Array
    """The pieces of each part in each zone."""
    complaints: list[str] = field(default_factory=list)
    """About placements that couldn't be carried out."""

    @property
    def plan(self) -> Plan:
        return self.anatomy.book.derived(plan, self.anatomy.zones)

    @property
    def unplaced(self) -> Array:
        left: Array = np.array([part.count for part in self.anatomy.parts], int) - self.counts.sum(axis=1)
        return left

    @property
    def loads(self) -> Array:
        return np.asarray(tidy(np.array([part.size for part in self.anatomy.parts], float) @ self.counts))

    def problems(self) -> list[str]:
        anatomy, found = self.anatomy, list(self.complaints)
        for zone, load, counts in zip(self.plan.zones, self.loads, self.counts.T, strict=True):
            if exceeds(load, anatomy.zone_limit):
                found.append(
                    f"Zone {zone.letters} holds {figure(load)} {anatomy.unit}, {figure(load - anatomy.zone_limit)} "
                    f"over the limit of {figure(anatomy.zone_limit)} {_PAGE}"
                )
            if not counts.any() and not self.unplaced.any():
                found.append(f"Zone {zone.letters} is empty, and every zone needs a system {_PAGE}")
            for part in (anatomy.parts[at] for at in np.flatnonzero(counts)):
                if arc := barred_by(part.battery, zone):
                    found.append(
                        f"The {part.name} can't reach its {arc} arc from zone {zone.letters} (Warships p. 101)"
                    )
        return list(dict.fromkeys(found))

    @cached_property
    def order(self) -> list[list[Item]]:
        """Each zone's systems, as fire reaches them: weapons from the lightest, and the rest from the largest."""
        ranks = {row.name: row.code for row in self.anatomy.book.damage_order}

        def place(item: Item) -> tuple[float, ...]:
            part, each = item.part, item.size / item.targets
            return ranks[part.category], *((*part.battery.weight, each) if part.battery else (-each,))

        return [sorted(self._items(counts), key=place) for counts in self.counts.T]

    def _items(self, counts: Array) -> list[Item]:
        items: dict[tuple[str, str, float], Item] = {}
        for at in np.flatnonzero(counts):
            part, pieces = self.anatomy.parts[at], int(counts[at])
            key = part.name, part.category, 0 if part.joined else part.size
            before = items.get(key, Item(part, 0, 0, 0))
            targets = 1 if part.joined else before.targets + pieces
            items[key] = Item(part, targets, before.pieces + pieces, float(tidy(before.size + pieces * part.size)))
        return list(items.values())

    def written(self) -> dict[str, list[str]]:
        """Return the placements as a design file has them."""
        written = {}
        for zone, items, counts in zip(self.plan.names, self.order, self.counts.T, strict=True):
            numbers = Counter[tuple[int, str]]()
            names = [item.part.name for item in items]
            for at in np.flatnonzero(counts):
                numbers[names.index(self.anatomy.parts[at].name), self.anatomy.exact_names[at]] += int(counts[at])
            written[zone] = [f"{number} x {name}" for (_, name), number in sorted(numbers.items())]
        return written


def _meant(anatomy: Anatomy, name: str) -> list[int]:
    """Return the parts with this name or, failing any, those of this sort."""
    key, parts = name_key(name), list(enumerate(anatomy.parts))
    for names in ([part.name for _, part in parts], anatomy.exact_names):
        if named := [at for at, each in enumerate(names) if name_key(each) == key]:
            return named
    return [at for at, part in parts if key in map(name_key, part.aliases)]


def _take(layout: Layout, parts: list[int], zone: int, wanted: int) -> int:
    """Put pieces in a zone, first those that may go there and in fewest other zones. Return how many were lacking."""
    zones, left = layout.plan.zones, layout.unplaced

    def freedom(at: int) -> tuple[bool, int]:
        battery = layout.anatomy.parts[at].battery
        return bool(barred_by(battery, zones[zone])), sum(not barred_by(battery, each) for each in zones)

    for at in sorted(parts, key=freedom):
        taken = min(wanted, left[at])
        layout.counts[at, zone] += taken
        wanted -= taken
    return int(wanted)


def by_hand(anatomy: Anatomy) -> Layout:
    """Return the placements that a design states. A name without a number shares what is left among its zones."""
    layout = Layout(anatomy, np.zeros((len(anatomy.parts), anatomy.zones), int))
    unnumbered: dict[tuple[int, ...], list[int]] = {}
    for zone_name, entries in anatomy.placements.items():
        if (zone := layout.plan.find(zone_name)) is None:
            zones = ", ".join(layout.plan.names)
            layout.complaints.append(f'This hull has no zone "{zone_name}": its zones are {zones} (Warships p. 101)')
            continue
        for entry in entries:
            counted = _COUNTED.fullmatch(entry)
            name = counted[2] if counted else entry
            if not (parts := _meant(anatomy, name)):
                layout.complaints.append(
                    f"Zone {zone_name}: {unknown('system', name, (p.name for p in anatomy.parts))}"
                )
            elif not counted:
                unnumbered.setdefault(tuple(parts), []).append(zone)
            elif lacking := _take(layout, parts, zone, int(counted[1])):
                layout.complaints.append(f'Zone {zone_name}: "{entry}" is {lacking:,} more than the design has left')
    for group, places in sorted(unnumbered.items(), key=lambda pair: len(pair[0])):
        share, odd = divmod(int(layout.unplaced[list(group)].sum()), len(places))
        for turn, zone in enumerate(places):
            if _take(layout, list(group), zone, max(share + (turn < odd), 1)):
                name = anatomy.parts[group[0]].name
                layout.complaints.append(f"Zone {layout.plan.names[zone]}: the design has no {name} left to put there")
    return layout
