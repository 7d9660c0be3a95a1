"""What a kind of design says about one of its ships so that it can be drawn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

from pydantic import Field, StrictStr

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import name_key
from hgtools.ledger.arrays import TOLERANCE, tidy
from hgtools.ledger.model import Several

FOUR_ARCS = ("forward", "port", "starboard", "aft")
ARCS = (*FOUR_ARCS, "zero-port", "zero-starboard")

type Placements = Annotated[dict[StrictStr, Several[Annotated[StrictStr, Field(max_length=300)]]], Field(max_length=40)]
"""What is in each zone: "hangar" for all that is left of it, or "2 x crew bunkroom"."""

_USUAL_ARCS = {
    1: (("forward",), ("port",), ("starboard",), ("aft",)),
    2: (("forward", "port"), ("forward", "starboard"), ("aft", "port"), ("aft", "starboard")),
    3: (("forward", "port", "starboard"), ("aft", "port", "starboard")),
}


@dataclass(frozen=True)
class Battery:
    """How one mount of a weapon is drawn and listed."""

    code: str
    """Empty for a gun that is coded by its weight among the others."""
    weapon: str
    symbol: str
    """Triangle, circle or square."""
    barrels: int
    arcs: tuple[str, ...]
    fixed: bool
    weight: tuple[float, ...]
    """Orders weapons from lightest to heaviest."""
    reach: str
    effect: str

    def bears(self, arc: str) -> bool:
        return arc in self.arcs or f"zero-{arc}" in self.arcs


@dataclass(frozen=True)
class Part:
    """Like pieces of one system, each of which goes in some zone."""

    name: str
    category: str
    count: int
    size: float
    """Of one piece."""
    aliases: tuple[str, ...] = ()
    joined: bool = False
    """Its pieces in one zone are one target, not one each."""
    whole_ship: bool = False
    """It all fails if any piece does."""
    battery: Battery | None = None

    def in_pieces(self, size: float) -> Iterator[Part]:
        """Yield it as one installation that can be divided among zones in steps of this size."""
        whole = self.count * self.size
        count = int(whole / size + TOLERANCE)
        if count:
            yield replace(self, count=count, size=size, joined=True)
        if (rest := float(tidy(whole - count * size))) > 0:
            yield replace(self, count=1, size=rest, joined=True)


def spread_round(
    part: Part, arcs_each: int, dealt: int = 0, patterns: Sequence[tuple[str, ...]] = ()
) -> Iterator[Part]:
    """Yield mounts that were given no arcs, facing each way in turn after the `dealt` of their sort before them."""
    assert part.battery
    patterns = patterns or ((("forward",),) if part.battery.fixed else _USUAL_ARCS.get(arcs_each, (FOUR_ARCS,)))
    for place, arcs in enumerate(patterns):
        if count := len(range((place - dealt) % len(patterns), part.count, len(patterns))):
            yield replace(part, count=count, battery=replace(part.battery, arcs=arcs))


@dataclass(frozen=True)
class Anatomy:
    name: str
    subtitle: str
    book: Book
    """The tables of zones and of the order of damage."""
    zones: int
    zone_limit: float
    unit: str
    """What sizes are measured in."""
    parts: tuple[Part, ...]
    placements: Mapping[str, Sequence[str]] = field(default_factory=dict)
    bleeds_through: bool = True
    is_ship: bool = True
    tracks: Mapping[str, int] = field(default_factory=dict)
    """The boxes on each damage track."""
    defence: str = ""
    house_rule: str = ""
    """Why these diagrams aren't part of the design's own rules, if they aren't."""

    @cached_property
    def exact_names(self) -> list[str]:
        """Each part's name, with a number where unlike parts share one: "laser turret [2]"."""
        sorts: dict[str, list[Part]] = {}
        for part in dict.fromkeys(replace(each, count=0) for each in self.parts):
            sorts.setdefault(name_key(part.name), []).append(part)
        alike = [(part, sorts[name_key(part.name)]) for part in self.parts]
        return [
            part.name + (f" [{others.index(replace(part, count=0)) + 1}]" if len(others) > 1 else "")
            for part, others in alike
        ]
