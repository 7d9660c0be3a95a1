"""The design file of a warship, station, outpost or ground base."""

from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field, StrictStr, ValidationInfo

from hgtools.catalogue.book import Book, printed_book
from hgtools.diagrams.anatomy import ARCS, Placements
from hgtools.errors import InputError
from hgtools.ledger.model import (
    Auto,
    CountedEntry,
    Named,
    Section,
    Several,
    Source,
    Suggested,
    Switch,
    TechLevel,
    Typed,
    Words,
    one_of,
    whole_number,
)
from hgtools.warships import entries, parts

BOOK = "warships"
MAX_POINTS = 1_000_000


def _named(what: str, table: str) -> Named:
    return Named(what, attrgetter(table))


def _among(what: str, *derivation: Any) -> Named:
    return Named(what, lambda book: book.derived(*derivation))


type Count = Annotated[int, *whole_number(MAX_POINTS)]
type Points = Annotated[float, Field(strict=True, ge=0, le=MAX_POINTS)]
type Percent = Annotated[float, Field(strict=True, ge=0, le=100)]
type Installations = Annotated[int, *whole_number(MAX_POINTS, least=1)]
type Label = Annotated[StrictStr, Field(min_length=1, max_length=200)]
type Track = Annotated[StrictStr, _named("technology", "tech_tracks")]


class Tech(Section):
    """The technologies to be had: all of them, unless this says otherwise."""

    only: Several[Track] | None = None
    without: Several[Track] = ()

    def tracks(self, book: Book) -> parts.Tracks:
        return frozenset(book.tech_tracks.names if self.only is None else self.only) - frozenset(self.without)


class Hull(Typed):
    coded: ClassVar = {"type": "hulls"}

    type: Annotated[StrictStr, _named("hull", "hulls")]


def _defence_type(written: Any) -> Any:
    return f"type {written}" if type(written) is int else written


class Facility(Typed):
    type: Annotated[StrictStr, _named("facility", "facilities")] = "space station"
    mission: Annotated[StrictStr, _named("mission", "missions")] | None = None
    defence_type: (
        Annotated[
            StrictStr,
            _named("defence type", "defence_types"),
            BeforeValidator(_defence_type, json_schema_input_type=int | str),
        ]
        | None
    ) = None


class Armour(Section):
    coded: ClassVar = {"weight": "armour_weights", "type": "armour_types"}

    weight: Annotated[StrictStr, _named("armour weight", "armour_weights")] = "light"
    type: Auto[Annotated[StrictStr, _named("armour type", "armour_types")]] = None

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        return {"weight": written} if isinstance(written, str) else written


class Machine(Section):
    """Machinery of any size, in one or more like installations."""

    hull_points: Auto[Points] = None
    count: Auto[Installations] = None


class Fuelled(Machine):
    fuel_days: Auto[Points] = None


class PowerPlant(Fuelled, Typed):
    coded: ClassVar = {"type": "power_plants"}

    type: Auto[Annotated[StrictStr, _named("power plant", "power_plants")]] = None


class Engines(Fuelled, Typed):
    coded: ClassVar = {"type": "engines"}

    type: Auto[Annotated[StrictStr, _named("engine", "engines")]] = None
    acceleration: Auto[Points] = None
    hull_percent: Auto[Percent] = None


class FtlDrive(Machine, Typed):
    coded: ClassVar = {"type": "ftl_drives"}

    type: Annotated[StrictStr, _named("FTL drive", "ftl_drives")]
    hull_percent: Auto[Percent] = None
    fuel_percent: Auto[Percent] = None


class Entry(CountedEntry):
    def written(self) -> Any:
        """A saved entry is always a table, with its item first."""
        return {"item": vars(self)["item"]} | Section.written(self)


class Auxiliary(Fuelled, Entry):
    """A power plant or engine of another type than the main one."""

    item: Annotated[StrictStr, _among("power plant or engine", parts.auxiliaries)]


def _guns(written: Any) -> Any:
    group = printed_book(BOOK).gun_groups.find(written) if isinstance(written, str) else None
    return group.guns if group else written


class Weapon(Entry):
    item: Annotated[StrictStr, _among("weapon or launcher", parts.armament)]
    name: Label | None = None
    count: Count = 1
    mount: Annotated[StrictStr, _named("mount", "mounts")] = "standard"
    guns: Annotated[int, *whole_number(4, least=1), BeforeValidator(_guns, json_schema_input_type=int | str)] = 1
    concealed: Switch = False
    arcs: Auto[Several[Annotated[StrictStr, one_of("arc", *ARCS)]]] = None
    fire_control: Annotated[StrictStr, _among("fire control", parts.controls, "weapon")] | None = None
    code: Annotated[StrictStr, Field(min_length=1, max_length=6)] | None = None
    hull_points: Points | None = None

    def model_post_init(self, context: Source, /) -> None:
        entries.check_weapon(self, context.book)


class Ordnance(Entry):
    item: Annotated[StrictStr, _among("missile, bomb, mine or warhead", parts.rounds)]
    count: Count = 1
    warhead: Annotated[StrictStr, _named("warhead", "warheads")] | None = None
    guidance: Annotated[StrictStr, _named("guidance", "guidance")] | None = None

    def model_post_init(self, context: Source, /) -> None:
        entries.check_ordnance(self, context.book)


class Custom(Section):
    """The figures of one piece of something that isn't in the book."""

    hull_points: Points = 0
    power: Points = 0
    mcr: Points = 0
    pl: TechLevel = 0


_SYSTEM = _among("system", parts.systems)


def _system_or_custom(name: str, info: ValidationInfo[Source]) -> str:
    # `custom` is missing from the keys read so far only if it failed its own checks.
    if (info.data or {}).get("custom", "bad") is not None:
        return name
    if elsewhere := entries.home_of(name, info.context.book):
        raise InputError(elsewhere)
    return _SYSTEM.match(name, info.context.book)


class System(Entry):
    custom: Custom | None = None
    item: Annotated[Label, AfterValidator(_system_or_custom), Suggested(_SYSTEM)]
    name: Label | None = None
    count: Auto[Count] = None
    hull_points: Auto[Points] = None
    control: Annotated[StrictStr, _among("sensor control", parts.controls, "sensor")] | None = None

    def model_post_init(self, context: Source | None, /) -> None:
        if context:  # The rules make entries of their own, for what every ship must have.
            entries.check_system(self, context.book)


class Craft(Entry):
    item: Words
    count: Count = 1
    berth: Annotated[StrictStr, one_of("berth", "hangar", "docking clamps")] = "hangar"

    def model_post_init(self, context: Source, /) -> None:
        vars(self)["item"], vars(self)["carried"] = entries.carried_by(self.item, context)

    if TYPE_CHECKING:

        @property
        def carried(self) -> entries.Carried: ...


class Warship(Section):
    name: Words
    kind: Annotated[StrictStr, one_of("kind", "warship")]
    pl: TechLevel
    notes: Words = ""
    crew: Auto[Count] = None
    passengers: Count = 0
    tech: Tech = Tech()
    hull: Hull
    facility: Facility | None = None
    armour: Armour | None = None
    power_plant: PowerPlant = PowerPlant()
    engines: Engines | None = None
    ftl_drive: FtlDrive | None = None
    auxiliaries: Several[Auxiliary] = ()
    weapons: Several[Weapon] = ()
    ordnance: Several[Ordnance] = ()
    systems: Several[System] = ()
    craft: Several[Craft] = ()
    zones: Placements | None = None
