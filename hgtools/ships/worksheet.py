"""What the steps of the design sequence hand on to each other."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Flag, Value, at_least, both, plus, product, round_down, total, where
from hgtools.ledger.kind import ABSENT
from hgtools.ledger.ledger import Ledger, Page, Text
from hgtools.ledger.resizing import Resizing
from hgtools.ledger.wording import capitalised as capitalised
from hgtools.ledger.wording import counted as counted
from hgtools.ledger.wording import times as times
from hgtools.ledger.working import figure, label, quote
from hgtools.ships.faults import ShipFault
from hgtools.ships.model import Ship, TurretWeapon

if TYPE_CHECKING:
    from hgtools.ships.mods import Modified

TONS = "{} t"
MCR = "MCr{}"
POWER = "{} Power"
_TIMES = re.compile(r" x([1-9]\d{0,2}(?:,\d{3})*(?:\.\d+)?)(?=$|, | \(custom)(?![^(]*\))")


@dataclass(slots=True)
class Installed:
    """What a component takes."""

    tons: Value = 0
    mcr: Value = 0
    power: Value = 0


@dataclass(slots=True)
class Fitted:
    """A `systems` entry, sized."""

    row: Row
    count: Value
    tons: Value
    units: Value
    """Its size in what its figures are given for: pieces, tons or tons of capacity."""


@dataclass(slots=True)
class Worksheet:
    """One design, or many at once: any `Value` may be an array."""

    spec: Ship
    book: Book
    ledger: Ledger
    resizing: Resizing
    figures: Row
    tl: Value
    tons: Value
    is_module: bool
    is_station: bool

    configuration: Row = field(default_factory=Row)
    hull_options: list[Row] = field(default_factory=list)
    base_hull_mcr: Value = 0
    basic_power: Value = 0
    protection: Value = 0
    armour_type: Value = ABSENT

    thrust: Value = 0
    m_drive: Installed = field(default_factory=Installed)
    """Its Power includes a turbo drive's, since they run together."""
    turbo: Value = 0
    """The turbo drive's Thrust, as fitted."""
    jump: Value = 0
    j_drive: Installed = field(default_factory=Installed)
    drive_mods: dict[str, Modified] = field(default_factory=dict)
    drive_fuel_tons: dict[str, Value] = field(default_factory=dict)
    """Fuel for an hour at full thrust (`r_drive`) and for each parsec (`j_drive`)."""
    engines: list[Value] = field(default_factory=list)
    """Tons of each drive and power plant."""
    built_in: list[Value] = field(default_factory=list)
    """Tons of each bridge and of the hull's own structure and armour."""

    has_bridge: Flag = False
    sensors: Row = field(default_factory=Row)
    sensor_grade: Value = ABSENT
    computer: Value = ABSENT
    processing: Value = 0
    bandwidth: Value = 0

    on_firmpoints: Flag = False
    hardpoints_used: Value = 0
    mounts: list[tuple[Row, Value, Value]] = field(default_factory=list)
    """The class, number and tons apiece of each entry that needs gunners."""
    weapon_counts: list[Value] = field(default_factory=list)
    """The number fitted of each `weapons` entry."""
    turret_loads: list[list[tuple[TurretWeapon, Modified, Value]]] = field(default_factory=list)
    """For each line of turrets or fixed mounts, the weapons in one of them, with their mods and MCr apiece."""

    fitted: list[Fitted] = field(default_factory=list)
    small_craft: Value = 0
    small_craft_tons: Value = 0
    small_craft_engine_tons: Value = 0
    clamped_tons: Value = 0
    craft_mcr: Value = 0
    ammunition_mcr: Value = 0

    power_plant: Value = ABSENT
    plant: Installed = field(default_factory=Installed)
    plant_fuel_tons: Value = 0
    """For four weeks."""
    draws: list[tuple[str, Value]] = field(default_factory=list)
    """The section and Power of each component."""
    power: Value = 0
    power_needed: Value = 0
    running_power: Value = 0
    """Every draw but jump."""
    fuel_tons: Value = 0
    parsecs: Value = 0

    crew_roles: dict[str, Value] = field(default_factory=dict)
    crew: Value = 0
    staterooms: Value = 0
    common_tons: Value = 0
    tons_before_cranes: Value = 0
    cargo_tons: Value = 0

    @property
    def engine_tons(self) -> Value:
        return total(self.engines)

    @property
    def programs(self) -> list[Row]:
        """The software that the design lists for its main computer."""
        return [self.book.software[name] for name in self.spec.computer.software] if self.spec.computer else []

    def provided(self, what: str) -> Value:
        """Return how much of some facility the ship's systems give."""
        return total([_provided(each) for each in self.fitted if each.row.provides == what])

    def with_turbo(self, amount: Value, factor: Value) -> Value:
        """Return an amount multiplied for the candidates that have a turbo drive."""
        return product(amount, where(self.turbo > 0, factor, 1))

    def install(
        self,
        section: str,
        item: Text,
        page: Page,
        tons: Value,
        mcr: Value,
        power: Value = 0,
        armoured: bool = False,
        hardened: bool = False,
    ) -> Value:
        """Enter a component's line, with its hardening and its bulkheads, and return the line's MCr."""
        if hardened:
            mcr = product(mcr, self.figures.hardened_price_factor)
        words = (lambda: f"{item if isinstance(item, str) else item()}, hardened") if hardened else item
        self.ledger.add(section, words, page, tons=tons, mcr=mcr, power=power)
        self.draws.append((section, power))
        if armoured:
            row = self.book.systems["armoured bulkhead"]
            bulkhead_tons = label(product(quote(tons, TONS), self.figures.bulkhead_share), TONS)
            self.ledger.add(
                "Armoured Bulkheads", item, row, tons=bulkhead_tons, mcr=product(bulkhead_tons, row.mcr_per_ton)
            )
        return mcr

    def require_tl(self, fault: ShipFault, what: Text, needed_tl: Value, page: Page, fitted: Flag = True) -> None:
        """Check that a component is within the ship's TL."""
        too_high = both(fitted, needed_tl > self.tl)
        if too_high is not False:
            self.ledger.check(fault, too_high, page, lambda: self._tl_miss(what, needed_tl))

    def _tl_miss(self, what: Text, needed_tl: Value) -> str:
        name = what if isinstance(what, str) else what()
        return f"{name} needs TL{figure(needed_tl)}, {figure(needed_tl - self.tl)} above the ship's TL{figure(self.tl)}"


def _provided(fitted: Fitted) -> Value:
    amount = product(fitted.units, fitted.row.provides_each)
    if fitted.row.provides == "staterooms":
        # Rooms resized by `tons` are still a whole number of rooms.
        return at_least(round_down(amount), fitted.count)
    return amount if fitted.row.tons_per_provided == 1 else amount / fitted.row.tons_per_provided


def split_count(item: str) -> tuple[str, float]:
    """Return a line's words without what `times` added, and that number."""
    if (found := _TIMES.search(item)) is None:
        return item, 1
    return item[: found.start()] + item[found.end() :], float(found[1].replace(",", ""))


def increased(change: Value) -> Value:
    """Return the factor for a change such as -25%."""
    return plus(1, change)
