"""What the steps of the design sequence hand on to each other."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Flag, Value, both, exceeds, plus, product, total
from hgtools.ledger.kind import ABSENT
from hgtools.ledger.ledger import Ledger, Page, Text, words_of
from hgtools.ledger.resizing import Resizing
from hgtools.ledger.wording import counted
from hgtools.ledger.working import figure, quote
from hgtools.warships import parts
from hgtools.warships.faults import WarshipFault
from hgtools.warships.model import Warship, Weapon

POINTS = "{} points"
MCR = "MCr{}"
POWER = "{} Power"

type Endurance = Callable[[], Value]
"""Gives the days that a tank lasts, which few studies ask for."""


def page(number: int) -> str:
    return f"Warships p. {number}"


@dataclass(slots=True)
class Fitted:
    """Something that takes a place on the damage diagram."""

    name: Text
    category: str
    count: Value
    points_each: Value
    row: Row = field(default_factory=Row)
    aliases: tuple[str, ...] = ()
    divisible: bool = False
    """It is one installation, which can be split among zones."""
    weapon: Weapon | None = None


@dataclass(slots=True)
class Worksheet:
    """One design, or many at once: any `Value` may be an array."""

    spec: Warship
    book: Book
    ledger: Ledger
    resizing: Resizing
    figures: Row
    pl: Value
    tracks: parts.Tracks
    hull_code: Value
    hull: Row
    points: Value
    """The hull's points without its bonus: what percentages and coverage go by."""
    crew: Value
    people: Value

    armour_weight: Value = 0
    armour_type: Value = ABSENT
    plating: Row = field(default_factory=Row)

    engine: Value = ABSENT
    engine_points: Value = 0
    engine_power: Value = 0
    acceleration: Value = 0
    """On the main engines."""
    accelerates: Flag = False
    ftl_drive: Value = 0
    ftl_points: Value = 0
    ftl_power: Value = 0
    ftl_rating: Value = 0
    power_plant: Value = ABSENT
    plant_points: Value = 0
    power: Value = 0
    power_needed: Value = 0
    fuel_days: dict[str, Endurance] = field(default_factory=dict)
    """How long the main plant's tank lasts, and the main engines'."""

    fitted: list[Fitted] = field(default_factory=list)
    draws: list[tuple[str, Value]] = field(default_factory=list)
    """The section and power of each system, apart from engines and the FTL drive."""
    supplies: defaultdict[str, list[Value]] = field(default_factory=lambda: defaultdict(list))
    sensors: list[tuple[str, Row, Value, str]] = field(default_factory=list)
    """The name, row, number of sets and control of each sensor."""
    spare_points: Value = 0

    @property
    def available_points(self) -> Value:
        return plus(self.points, self.hull.bonus_points)

    def provided(self, what: str) -> Value:
        """Return how much of something the systems fitted so far give."""
        return total(self.supplies.get(what, ()))

    def install(self, section: str, item: Text, row: Page, points: Value, power: Value, mcr: Value) -> None:
        self.ledger.add(section, item, row, hull_points=points, power=power, mcr=mcr)
        self.draws.append((section, quote(power, POWER)))

    def require(self, row: Row, fitted: Flag = True, lacking: Flag | None = None) -> None:
        """Check a component's Progress Level and technologies. `lacking` is for a row that varies."""
        if (too_early := both(fitted, row.pl > self.pl)) is not False:
            self.ledger.check(
                WarshipFault.PROGRESS_LEVEL,
                too_early,
                row,
                lambda: f"{title_of(row)} needs PL{row.pl}, {figure(row.pl - self.pl)} above PL{figure(self.pl)}",
            )
        lacking = bool(parts.missing_tracks(row, self.tracks)) if lacking is None else lacking
        self.ledger.check(WarshipFault.TECHNOLOGY, both(fitted, lacking), row, lambda: self._tech_miss(row))

    def lacks_tech(self, table: str, code: Value) -> Flag:
        lacking: Flag = self.book.derived(parts.lacking_tech, table, self.tracks)[code].lacking
        return lacking

    def _tech_miss(self, row: Row) -> str:
        codes = parts.missing_tracks(row, self.tracks)
        tracks = map(self.book.tech_tracks.find, codes)
        names = [
            f"{code} ({track.aliases[0]})" if track and track.aliases else code
            for code, track in zip(codes, tracks, strict=True)
        ]
        joined = (" or " if getattr(row, "any_tech", False) else " and ").join(names)
        return f"{title_of(row)} needs technology {joined}, which this design doesn't have"

    def place(self, fitted: Fitted) -> None:
        """Keep something for the damage diagram, and check that a zone can hold it."""
        self.fitted.append(fitted)
        if fitted.divisible:
            return
        limit = self.hull.zone_limit
        self.ledger.check(
            WarshipFault.ZONE_LIMIT,
            both(fitted.count > 0, exceeds(fitted.points_each, limit)),
            page(103),
            lambda: (
                f"one {words_of(fitted.name)} takes {points_in_words(fitted.points_each)}, "
                f"{figure(fitted.points_each - limit)} more than a {self.hull.name}'s zone limit of {figure(limit)}"
            ),
        )

    def supply(self, what: str, count: Value, each: Value) -> None:
        self.supplies[what].append(product(count, each))


def title_of(row: Row) -> str:
    return str(getattr(row, "title", "") or row.name)


def points_in_words(points: Value) -> str:
    return counted(points, "hull point")
