"""What the steps of a design hand on to each other."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row, Table
from hgtools.ledger.arrays import Flag, Value, anywhere, at_least, both, either, negate, product, total, where
from hgtools.ledger.ledger import Ledger, Page, Text, words_of
from hgtools.ledger.wording import counted
from hgtools.ledger.working import figure
from hgtools.vehicles import lookups
from hgtools.vehicles.faults import VehicleFault
from hgtools.vehicles.model import Vehicle

CR = "Cr{}"
SPACES = "{} Spaces"
SLOTS = "{} Slots"
KPH = "{} km/h"
KM = "{} km"


def srd(heading: str) -> str:
    """Return a reference to the source, which has headings but no pages."""
    return f"Vehicle SRD, {heading}"


@dataclass(slots=True)
class Part:
    """An option or a system, with the row of its figures that applies."""

    name: str
    table: str
    about: Row
    """Its first row, which has what is true of every version."""
    row: Row
    count: Value
    fitted: Flag
    entry: Any = None


@dataclass(slots=True)
class Armed:
    """A line of the table of weapons."""

    weapon: Row
    count: Value
    mount: str
    magazines: Value = 0
    fire_control: Value = 0


@dataclass
class Build:
    """One vehicle or suit, or many at once: any `Value` may be an array."""

    room: ClassVar[str]
    """The resource that components take up."""
    unit: ClassVar[str]
    chassis_table: ClassVar[str]
    systems_table: ClassVar[str]
    modifications_table: ClassVar[str]

    spec: Any
    book: Book
    ledger: Ledger
    tl: Value
    code: Value
    """The chassis' place in its table."""
    chassis: Row
    performance: Row
    size: Value
    """Its Spaces, or a suit's Slots."""

    parts: list[Part] = field(default_factory=list)
    armed: list[Armed] = field(default_factory=list)
    base_cr: Value = 0
    savings: list[float] = field(default_factory=list)
    """The most that each line saves any candidate, as a share of the Base Cost. Few sweeps near the price floor."""
    hull: Value = 0
    people: Value = 1
    armour: Value = 0
    protection: Value = 0
    speed_kph: Value = 0
    depth_factor: Value = 1
    spare: Value = 0

    @property
    def figures(self) -> Row:
        return self.book.figures

    def table(self, name: str) -> Table:
        return self.book.derived(lookups.padded, name)

    def add(self, section: str, item: Text, page: Page, room: Value = 0, cr: Value = 0) -> None:
        self.ledger.add(section, item, page, **{self.room: room, "cr": cr})
        if anywhere(cr < 0):
            self.savings.append(-float(np.min(cr / at_least(self.base_cr, 1))))

    def is_a(self, group: str) -> Flag:
        """Return which candidates' chassis has this name, or is in this group."""
        return self.book.derived(lookups.chassis_in, self.chassis_table, group)(self.code)

    def has(self, provided: str) -> Flag:
        """Return which candidates have something, from their chassis or from a part."""
        found = self.is_a(provided)
        for part in self.parts:
            if provided in part.about.provides:
                found = either(found, part.fitted)
        return found

    def _effects(self, column: str, neutral: float) -> list[Value]:
        cells = ((part.fitted, getattr(part.row, column)) for part in self.parts)
        return [where(fitted, cell, neutral) for fitted, cell in cells if anywhere(cell != neutral)]

    def factor(self, column: str) -> Value:
        """Return the product of a column over the parts fitted."""
        return product(*self._effects(column, 1))

    def summed(self, column: str) -> Value:
        return total(self._effects(column, 0))

    def overridden(self, column: str, usual: Value, neutral: float = 0) -> Value:
        """Return the figure that a part gives in place of the usual one."""
        for cell in self._effects(column, neutral):
            usual = where(cell != neutral, cell, usual)
        return usual

    def require_tl(
        self,
        what: Text,
        needed_tl: Value,
        page: Page,
        fitted: Flag = True,
        fault: VehicleFault = VehicleFault.COMPONENT_TL,
    ) -> None:
        self.ledger.check(
            fault,
            both(fitted, needed_tl > self.tl),
            page,
            lambda: (
                f"TL{figure(needed_tl)} is needed for {words_of(what)}, "
                f"{figure(needed_tl - self.tl)} above the design's TL{figure(self.tl)}"
            ),
        )

    def require_chassis(self, what: str, asked: Flag, allowed: Flag, page: Page, those: Text) -> None:
        self.ledger.check(
            VehicleFault.WRONG_CHASSIS,
            both(asked, negate(allowed)),
            page,
            lambda: f"the {self.chassis.name} chassis can't take {what}: that is for {words_of(those)}",
        )

    def rooms(self, number: Value) -> str:
        return counted(number, self.unit)


@dataclass
class VehicleBuild(Build):
    room: ClassVar = "spaces"
    unit: ClassVar = "Space"
    chassis_table: ClassVar = "chassis"
    systems_table: ClassVar = "systems"
    modifications_table: ClassVar = "modifications"

    spec: Vehicle
    structure: Value = 0
    wheels: Value = 0
    least_wheels: Value = 0
    leg_pairs: Value = 0
    """Beyond the first."""
    envelope_tons: Value = 0
    controls: Value = 0

    base_armour: Value = 0
    armour_steps: Value = 0
    retrofit_steps: Value = 0

    mounts: list[tuple[Row, Any]] = field(default_factory=list)
    """Each mount's row and entry."""
    spaces_short_for_mounts: Value = 0
    """The least by which the chassis must grow to be allowed its hardpoints, rings and pintles."""
    main_weapons: Value = 0
    turret_crew: Value = 0
    crew: Value = 0

    speed_change: Value = 0
    range_km: Value = 0
    agility: Value = 0
    strength_needed: Value = 0
    team_count: Value = 0
    pace: Value = 1
    """The share of its Speed and Range that the team's STR allows."""
