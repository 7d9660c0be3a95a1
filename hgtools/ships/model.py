"""The design file of a ship, module or station."""

from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictStr, ValidationInfo, WrapValidator

from hgtools.catalogue.book import Book, printed_book
from hgtools.catalogue.names import unknown
from hgtools.catalogue.table import Table
from hgtools.errors import InputError
from hgtools.ledger.model import (
    MAX_COUNT,
    MAX_ENTRIES,
    Amount,
    Auto,
    Count,
    CountedEntry,
    Entry,
    Named,
    Rating,
    Section,
    Several,
    Size,
    Source,
    Suggested,
    Switch,
    TechLevel,
    Words,
    one_of,
    whole_number,
)
from hgtools.ships import parts
from hgtools.ships.engagement import Engagement
from hgtools.ships.entries import Carried, carried_by, check_system, check_weapon
from hgtools.ships.trade import Trade

BOOK = "high_guard"


def _mods(slot: str) -> Named:
    def table(book: Book) -> Table:
        return Table([*book.derived(parts.mods_for, slot), book.grades["prototype"]])

    return Named("advantage or disadvantage", lambda book: book.derived(table))


def _advantages(slot: str) -> Named:
    def table(book: Book) -> Table:
        return Table([row for row in book.derived(parts.mods_for, slot) if row.steps > 0])

    return Named("advantage", lambda book: book.derived(table))


def _or_best(slot: str) -> tuple[Any, ...]:
    """Let a list of mods be `{ best = NAME }` instead."""
    advantages = _advantages(slot)

    def validate(written: Any, as_list: Any, info: ValidationInfo[Source]) -> Any:
        if not isinstance(written, dict):
            return as_list(written)
        match list(written.items()):
            case [(str(key), str(name))] if key.casefold() == "best":
                return {"best": advantages.match(name, info.context.book)}
        raise InputError('expected a list of names, or { best = "NAME" }')

    best = Annotated[dict[Literal["best"], Annotated[str, advantages]], Field(min_length=1)]
    return (WrapValidator(validate, json_schema_input_type=list[Annotated[str, _mods(slot)]] | best),)


type ManoeuvreMods = Annotated[Several[Annotated[StrictStr, _mods("m_drive")]], *_or_best("m_drive")]
type ReactionMods = Annotated[Several[Annotated[StrictStr, _mods("r_drive")]], *_or_best("r_drive")]
type JumpMods = Annotated[Several[Annotated[StrictStr, _mods("j_drive")]], *_or_best("j_drive")]
type PlantMods = Annotated[Several[Annotated[StrictStr, _mods("power_plant")]], *_or_best("power_plant")]
type WeaponMods = Annotated[Several[Annotated[StrictStr, _mods("weapons")]], *_or_best("weapons")]
type BridgeType = Annotated[StrictStr, Named("bridge type", attrgetter("bridge_types"))]
type ArmourPoints = Annotated[int, *whole_number(1000)]


class Component(Section):
    """Something that can have bulkheads and be hardened."""

    armoured: Switch = False
    hardened: Switch = False

    def model_post_init(self, context: Any, /) -> None:
        _refuse_second_backup(self)


def _refuse_second_backup(section: Section) -> None:
    backup = vars(section).get("backup")
    if backup is not None and backup.backup is not None:
        raise InputError("a backup can't have a backup of its own")


class Hull(Section):
    coded: ClassVar = {"configuration": "configurations"}

    tons: Size
    configuration: Annotated[StrictStr, Named("configuration", attrgetter("configurations"))] = "standard"
    options: Several[Annotated[StrictStr, Named("hull option", attrgetter("hull_options"))]] = ()
    modular_tons: Amount = 0
    spun_tons: Amount = 0


class Armour(Section):
    coded: ClassVar = {"type": "armour"}

    points: ArmourPoints = 0
    type: Auto[Annotated[StrictStr, Named("armour type", attrgetter("armour"))]] = None


class ManoeuvreDrive(Component):
    thrust: Rating
    mods: ManoeuvreMods = ()
    rated_tons: Auto[Size] = None
    backup: ManoeuvreDrive | None = None


class TurboDrive(Component):
    """A second manoeuvre drive, by the campaign's house rules. Thrust 0 means none."""

    thrust: Rating
    mods: ManoeuvreMods = ()
    rated_tons: Auto[Size] = None


class ReactionDrive(Component):
    thrust: Rating
    mods: ReactionMods = ()
    rated_tons: Auto[Size] = None
    backup: ReactionDrive | None = None


class JumpDrive(Component):
    jump: Rating
    type: Annotated[StrictStr, Named("drive", lambda book: book.derived(parts.interstellar_drives))] = "jump"
    mods: JumpMods = ()
    rated_tons: Auto[Size] = None
    backup: JumpDrive | None = None


class PowerPlant(Component):
    coded: ClassVar = {"type": "power_plants"}

    type: Auto[Annotated[StrictStr, Named("power plant", attrgetter("power_plants"))]] = None
    power: Auto[Amount] = None
    mods: PlantMods = ()
    backup: PowerPlant | None = None


class Fuel(Section):
    parsecs: Auto[Annotated[float, Field(strict=True, ge=0, le=10_000)]] = None
    weeks: Annotated[float, Field(strict=True, ge=0, le=100_000)] = 4
    hours: Annotated[float, Field(strict=True, ge=0, le=100_000)] = 1
    extra_tons: Amount = 0
    armoured: Switch = False


class Bridge(Component):
    type: BridgeType = "standard"
    options: Several[Annotated[StrictStr, Named("bridge option", attrgetter("bridge_options"))]] = ()
    count: Count = 1
    backup: Bridge | None = None


class Computer(Section):
    coded: ClassVar = {"model": "computers"}

    model: Auto[Annotated[StrictStr, Named("computer", attrgetter("computers"))]] = None
    options: Several[Annotated[StrictStr, Named("computer option", attrgetter("computer_options"))]] = ()
    software: Several[Annotated[StrictStr, Named("software", attrgetter("software"))]] = ()
    backup: Computer | None = None

    def model_post_init(self, context: Any, /) -> None:
        _refuse_second_backup(self)


class Sensors(Component):
    coded: ClassVar = {"grade": "sensors"}

    grade: Annotated[StrictStr, Named("sensor grade", attrgetter("sensors"))] = "basic"
    count: Count = 1
    backup: Sensors | None = None


class TurretWeapon(CountedEntry):
    item: Annotated[StrictStr, Named("turret weapon", lambda book: book.derived(parts.turret_weapons))]
    count: Count = 1
    mods: WeaponMods = ()


def _mounted_first(name: Any, info: ValidationInfo[Source]) -> Any:
    book = info.context.book
    if isinstance(name, str) and (weapon := book.derived(parts.turret_weapons).find(name)):
        raise InputError(f'a {weapon.name} goes in a mount: item = "single turret", weapons = ["{weapon.name}"]')
    return name


def _or_fill(written: Any, as_count: Any) -> Any:
    return "fill" if isinstance(written, str) and written.casefold() == "fill" else as_count(written)


class Weapon(Entry):
    item: Annotated[
        StrictStr, Named("mount or weapon", lambda book: book.derived(parts.fittings)), BeforeValidator(_mounted_first)
    ]
    weapons: Several[TurretWeapon] = ()
    count: Annotated[Count, WrapValidator(_or_fill, json_schema_input_type=Count | Literal["fill"])] = 1
    share: Annotated[float, Field(strict=True, ge=0, le=1)] | None = None
    mods: WeaponMods = ()
    multiple: Annotated[int, *whole_number(MAX_COUNT, least=1)] | None = None
    improvement: Annotated[int, *whole_number(3)] | None = None
    pop_up: Switch = False
    armoured: Switch = False
    hardened: Switch = False

    def model_post_init(self, context: Source, /) -> None:
        check_weapon(self, context.book)


class Custom(Section):
    """The figures of one piece of something that isn't in the book."""

    tons: Amount = 0
    mcr: Amount = 0
    power: Amount = 0
    tl: TechLevel = 0


_SYSTEM = Named("system", lambda book: book.derived(parts.system_names))


def _system_or_custom(name: str, info: ValidationInfo[Source]) -> str:
    # `custom` is missing from the keys read so far only if it failed its own checks.
    if (info.data or {}).get("custom", "bad") is not None:
        return name
    if info.context.book.derived(parts.fittings).find(name):
        raise InputError(f'"{name}" belongs under [[weapons]]')
    return _SYSTEM.match(name, info.context.book)


class System(Entry):
    custom: Custom | None = None
    item: Annotated[Words, AfterValidator(_system_or_custom), Suggested(_SYSTEM)]
    count: Count | None = None
    tons: Amount | None = None
    capacity: Amount | None = None
    mcr: Amount | None = None
    """The price of one, where the book sets none."""
    armoured: Switch = False
    hardened: Switch = False

    def model_post_init(self, context: Source, /) -> None:
        check_system(self, context.book)

    def written(self) -> Any:
        return {"item": self.item} | super().written()


class Craft(Entry):
    read_on_loading: ClassVar = frozenset({"systems"})

    item: Words
    count: Count = 1
    berth: Annotated[StrictStr, one_of("berth", "docking space", "full hangar", "docking clamp", "none")] = (
        "docking space"
    )
    in_hull: Switch = False
    armoured: Switch = False
    systems: Several[System] = ()

    def model_post_init(self, context: Source, /) -> None:
        vars(self)["item"], vars(self)["carried"] = carried_by(self, context)

    if TYPE_CHECKING:

        @property
        def carried(self) -> Carried: ...


class Quarters(Section):
    staterooms: Auto[Count] = None
    occupancy: Auto[Annotated[int, *whole_number(2, least=1)]] = None
    common_tons: Auto[Amount] = None
    armoured: Switch = False


class Passengers(Section):
    high: Count = 0
    middle: Count = 0
    basic: Count = 0
    low: Count = 0


def _by_role[Number](numbers: dict[str, Number]) -> dict[str, Number]:
    by_role = {Crew.entry_named(name): number for name, number in numbers.items()}
    if len(by_role) < len(numbers):
        raise InputError("a role is given twice")
    return by_role


def _computed_roles(numbers: dict[str, int], info: ValidationInfo[Source]) -> dict[str, int]:
    computed = [row.name for row in info.context.book.crew_roles if row.computed]
    for role in numbers.keys() - computed:
        raise InputError(f"{unknown('computed role', role, computed)} Other roles go in crew.extra.")
    return numbers


type ByRole[Number] = Annotated[dict[Words, Number], Field(max_length=MAX_ENTRIES), AfterValidator(_by_role)]
type SkillLevel = Annotated[int, *whole_number(15)]


class Crew(Section):
    style: Annotated[StrictStr, one_of("crew style", "commercial", "military")] = "commercial"
    extra: ByRole[Count] = Field(default_factory=dict)
    roles: Annotated[ByRole[Count], AfterValidator(_computed_roles)] = Field(default_factory=dict)
    passengers: Passengers = Passengers()
    frozen_watch: Count = 0
    skill: SkillLevel = 1
    skills: ByRole[SkillLevel] = Field(default_factory=dict)
    salaries: ByRole[Amount] = Field(default_factory=dict)

    @classmethod
    def entry_named(cls, key: str) -> str:
        role = printed_book(BOOK).crew_roles.find(key)
        return str(role.name) if role else key

    def model_post_init(self, context: Source | None, /) -> None:
        if context is None or not (self.skills or self.salaries):
            return
        aboard = [*(row.name for row in context.book.crew_roles if row.computed), *self.extra]
        for role in (self.skills.keys() | self.salaries.keys()) - set(aboard):
            raise InputError(unknown("role in skills or salaries", role, aboard))


class BreakawaySection(Section):
    """A part that can break away, with its share of the joined ship's drives and plant."""

    name: Words
    tons: Size
    m_drive_tons: Amount = 0
    j_drive_tons: Amount = 0
    power: Auto[Amount] = None
    armour: ArmourPoints | None = None
    bridge: BridgeType = "standard"


class Ship(Section):
    name: Words
    tl: TechLevel
    kind: Annotated[StrictStr, one_of("kind", "ship", "module", "station")] = "ship"
    standard_design: Switch = False
    architect_fee: Switch = True
    notes: Words = ""
    hull: Hull
    armour: Armour | None = None
    m_drive: ManoeuvreDrive | None = None
    turbo_drive: TurboDrive | None = None
    r_drive: ReactionDrive | None = None
    j_drive: JumpDrive | None = None
    power_plant: PowerPlant | None = None
    fuel: Fuel = Fuel()
    bridge: Bridge | None = None
    computer: Computer | None = None
    sensors: Sensors = Sensors()
    weapons: Several[Weapon] = ()
    systems: Several[System] = ()
    craft: Several[Craft] = ()
    sections: Several[BreakawaySection] = ()
    quarters: Quarters = Quarters()
    crew: Crew = Crew()
    trade: Trade = Trade()
    engagement: Engagement = Engagement()
