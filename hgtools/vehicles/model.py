"""The design file of a vehicle."""

from operator import attrgetter
from typing import Annotated, Any, ClassVar

from pydantic import Field, StrictStr

from hgtools.errors import InputError
from hgtools.ledger.model import (
    Amount,
    Auto,
    Count,
    CountedEntry,
    Entry,
    Named,
    Section,
    Several,
    Source,
    Switch,
    TechLevel,
    Typed,
    Words,
    one_of,
    refusal,
    whole_number,
)
from hgtools.vehicles import lookups
from hgtools.vehicles.entries import MAX_SPACES, Points, Spaces, Steps, System, Times, named_in, or_custom

MOUNT_KEYS = ("fire_control", "capacity", "gun_shield", "pop_up", "crew")
_WEAPON_KEYS = ("custom", "magazines")
PLAIN_MOUNT = "fixed mount"
"""Holds a weapon that is listed with no mount."""

type Shift = Annotated[int, *whole_number(10_000, least=-10_000)]
type Parts = Annotated[int, *whole_number(1_000, least=1)]
type Code = Annotated[int, *whole_number(15)]
type Kph = Annotated[float, Field(strict=True, ge=0, le=10_000)]


class Chassis(Typed):
    coded: ClassVar = {"type": "chassis"}

    type: Annotated[StrictStr, Named("chassis", attrgetter("chassis"))]
    spaces: Auto[Annotated[int, *whole_number(MAX_SPACES, least=1)]] = None
    options: Several[Annotated[StrictStr, named_in("chassis option", "options")]] = ()
    wheels: Auto[Parts] = None
    legs: Auto[Parts] = None


class Rated(Section):
    """Armour. Its rating alone will do."""

    rating: Auto[Points] = None

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        return {"rating": written} if isinstance(written, int | float) or written == "auto" else written


class Allocation(Section):
    """The points moved to each face of an AFV or, below zero, from it."""

    front: Shift = 0
    rear: Shift = 0
    sides: Shift = 0
    top: Shift = 0
    bottom: Shift = 0


class Armour(Rated):
    retrofit: Points = 0
    retrofit_tl: Auto[TechLevel] = None
    allocation: Allocation | None = None
    thin_turrets: Switch = False

    def model_post_init(self, context: Any, /) -> None:
        if self.retrofit_tl is not None and "retrofit" not in self.model_fields_set:
            raise InputError("retrofit_tl goes with retrofit, the points added")


class Modifications(Section):
    """Steps of each modification: below zero, steps down."""

    speed: Steps = 0
    agility: Steps = 0
    structure: Steps = 0
    hull: Steps = 0
    fuel: Steps = 0
    efficiency: Steps = 0
    towing: Annotated[int, *whole_number(20)] = 0
    depth: Times = 0


class Controls(Typed):
    coded: ClassVar = {"type": "controls"}

    type: Auto[Annotated[StrictStr, Named("controls", attrgetter("controls"))]] = None


class Crew(Section):
    coded: ClassVar = {"seating": "seating"}

    style: Annotated[StrictStr, one_of("crew style", "civilian", "military")] = "civilian"
    count: Auto[Count] = None
    passengers: Count = 0
    seating: Annotated[StrictStr, Named("seating", attrgetter("seating"))] = "standard"


class World(Section):
    """The world that it is built for."""

    size: Code = 8
    atmosphere: Code = 6
    wind_kph: Auto[Kph] = None
    envelope_factor: Auto[Annotated[float, Field(strict=True, gt=0, le=10_000)]] = None


class Team(Section):
    """The animals that draw a wagon, or the riders of a bicycle."""

    animal: Auto[Annotated[StrictStr, Named("animal", attrgetter("animals"))]] = None
    count: Auto[Parts] = None
    strength: Auto[Parts] = None
    walk_kph: Auto[Kph] = None


class Train(Section):
    engine_spaces: Auto[Points] = None
    added_spaces: Times = 0
    fuel_cars: Annotated[int, *whole_number(20)] = 0


class CustomWeapon(Section):
    """A weapon that isn't in the table."""

    kg: Amount
    cr: Amount = 0
    tl: TechLevel = 0
    damage: Words = ""


class Mounted(CountedEntry):
    custom: CustomWeapon | None = None
    item: Annotated[Words, *or_custom(named_in("weapon", "weapons"))]
    count: Count = 1
    magazines: Count = 0


class Mount(Entry):
    item: Annotated[StrictStr, named_in("mount or weapon", "mounts", "weapons")]
    weapons: Several[Mounted] = ()
    count: Count = 1
    fire_control: Annotated[int, *whole_number(10)] = 0
    capacity: Auto[Spaces] = None
    gun_shield: Switch = False
    pop_up: Switch = False
    crew: Auto[Parts] = None

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        """A weapon listed alone may have a mounted weapon's keys too."""
        if not isinstance(written, dict) or "weapons" in written or written.keys().isdisjoint(_WEAPON_KEYS):
            return super().from_shorthand(written)
        weapon = {key: written[key] for key in ("item", *_WEAPON_KEYS) if key in written}
        return {"item": PLAIN_MOUNT, "weapons": [weapon]} | {key: written[key] for key in written if key not in weapon}

    def model_post_init(self, context: Source, /) -> None:
        mounts = context.book.derived(lookups.items, "mounts")
        if self.weapons and self.item not in mounts.by_name:
            raise refusal(self.item, "weapons", "only a mount holds them")
        row = mounts.find(self.item) or mounts[PLAIN_MOUNT]
        for key in MOUNT_KEYS:
            if getattr(self, key) and key not in row.takes:
                others = [each.name for each in mounts if key in each.takes]
                raise refusal(self.item, key, f"that is for a {', '.join(others)}")
        if row.one_type and len({each.item for each in self.weapons}) > 1:
            raise InputError(f'a {row.name} holds one type of weapon: use a "general purpose bay"')


class Vehicle(Section):
    name: Words
    tl: TechLevel
    kind: Annotated[StrictStr, one_of("kind", "vehicle")]
    notes: Words = ""
    chassis: Chassis
    armour: Armour = Armour()
    modifications: Modifications = Modifications()
    controls: Controls = Controls()
    crew: Crew = Crew()
    world: World = World()
    team: Team | None = None
    train: Train | None = None
    weapons: Several[Mount] = ()
    systems: Several[System] = ()
