"""`hg.fleet` and `hg.fleet_sheet`: fleets and ships as a user gives them, made ready for the fleet rules."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd

from hgtools.catalogue.files import about
from hgtools.combat.orders import Combatant
from hgtools.contest.battle import Orders, Ships, entrant, ships_in, title_of, under_one_book
from hgtools.errors import InputError
from hgtools.fleets.evaluation import squadron
from hgtools.fleets.forces import MAX_ENTRIES, Division, Force, muster
from hgtools.fleets.orders import Command, Condition
from hgtools.fleets.sheet import Card, FleetSheet
from hgtools.formats.design_files import Rules, read_rules
from hgtools.formats.scenarios import counted_ship, file_kind, read_fleet
from hgtools.ledger.design import plain
from hgtools.ledger.kind import Panel
from hgtools.ledger.model import validated
from hgtools.ledger.wording import capitalised, counted

type FleetLike = Fleet | Ships | Sequence[Ships]


@dataclass(frozen=True, repr=False, eq=False)
class Fleet(Card):
    """A checked fleet. It shows as the book's Fleet Sheet, followed by the sheet of each class."""

    name: str
    force: Force
    entries: tuple[Combatant, ...]

    @cached_property
    def ships(self) -> pd.DataFrame:
        """A row for each entry and each wave of carried craft, with the tons and price of them all."""
        rows = [
            {"class": each.name, "detachment": each.detachment.name, "carried": each.carrier is not None}
            | {"count": (count := sum(each.sizes)), "crew_skill": each.sheet.crew_skill}
            | {"tons": each.sheet.tons * count, "mcr": each.sheet.total_mcr * count}
            for each in self.force.divisions
        ]
        return pd.DataFrame(rows)

    @property
    def count(self) -> int:
        """Its ships and small craft, but not those carried."""
        return sum(sum(each.sizes) for each in self.force.own)

    @property
    def carried(self) -> int:
        """The armed craft that it carries."""
        return sum(sum(each.sizes) for each in self.force.divisions) - self.count

    @property
    def tons(self) -> float:
        return sum(each.sheet.tons * sum(each.sizes) for each in self.force.own)

    @property
    def total_mcr(self) -> float:
        """The sum of its ships' `purchase_mcr`."""
        return round(sum(each.sheet.total_mcr * sum(each.sizes) for each in self.force.own), 6)

    @property
    def flagship(self) -> str | None:
        return self.force.flagship.name if self.force.flagship else None

    @cached_property
    def sheets(self) -> list[FleetSheet]:
        """The sheet of each class, or of one squadron of it."""
        alike = {(each.name, each.sheet.crew_skill): each for each in self.force.divisions[::-1]}
        return [_sheet_of(each, each.sizes[0]) for each in self.force.divisions if each in alike.values()]

    def to_dict(self) -> dict[str, Any]:
        totals = {name: getattr(self, name) for name in ("name", "count", "carried", "tons", "total_mcr", "flagship")}
        return totals | {"ships": self.ships.to_dict("records"), "sheets": [each.to_dict() for each in self.sheets]}

    @property
    def subtitle(self) -> str:
        carrying = f" carrying {self.carried:,} armed craft" * bool(self.carried)
        flagship = f"; flagship {self.flagship}" if self.flagship else "; no flagship"
        totals = f"{self.tons:,.0f} tons, MCr{self.total_mcr:,.1f}"
        return f"Fleet sheet: {counted(self.count, 'ship')}{carrying}, {totals}{flagship}"

    @property
    def panels(self) -> list[Panel]:
        rows = [
            (row["class"], capitalised(row["detachment"]), str(row["crew_skill"]), f"{row['count']:,}")
            + (("", "") if row["carried"] else (f"{row['tons']:,.0f}", f"{row['mcr']:,.1f}"))
            for row in self.ships.to_dict("records")
        ]
        return [Panel("Ships", rows, ("Class", "With", "Crew Skill", "Number", "Tons", "MCr"), 2)]

    @property
    def lists(self) -> dict[str, tuple[str, ...]]:
        return {}

    @property
    def enclosures(self) -> list[FleetSheet]:
        return self.sheets


def _sheet_of(division: Division, craft: int) -> FleetSheet:
    sheet, armour = division.sheet, division.condition.armour
    sheet = replace(sheet, name=division.name, protection=sheet.protection if armour is None else armour)
    return squadron([(sheet, craft)], division.name) if sheet.is_squadron else sheet


def fleet(
    ships: FleetLike,
    *,
    name: str | None = None,
    crew_skill: int | None = None,
    doctrine: Orders = None,
    flagship: str | None = None,
    tactics: int | None = None,
    leadership: int | None = None,
    dispersing: bool | None = None,
    allow_invalid: bool = False,
    rules: Rules = None,
) -> Fleet:
    """Return a fleet, with its tons and price totalled, given a fleet file or some ships.

    Each ship is a design, a library name, a `(design, count)` pair or a `Combatant`. The other arguments replace
    what a file says of the whole fleet; a ship's own crew skill and doctrine come before the fleet's.
    """
    book = None if rules is None else read_rules(rules)
    stated: dict[str, Any] = {}
    if isinstance(ships, Fleet):
        entries, stated, allow_invalid = list(ships.entries), ships.force.command.written(), True
    else:
        entries = combatants_in(ships)
    path: Any = entries[0].design if len(entries) == 1 and file_kind(entries[0].design) == "fleet" else None
    if path:
        if entries[0] != Combatant(path):
            raise InputError(f"{path}: this is a whole fleet, and takes no count or condition")
        stated = read_fleet(path)
        entries = stated.pop("ships")
    with about(path) if path else nullcontext():
        if not entries:
            raise InputError("a fleet needs at least one ship")
        if len(entries) > MAX_ENTRIES:
            raise InputError(
                f"a fleet takes up to {MAX_ENTRIES} entries, not {len(entries):,}: give like ships a count"
            )
        for each in entries:
            if kind := file_kind(each.design):
                raise InputError(f"{each.design}: this is a {kind} file, where a ship is expected")
        entered = [entrant(each, Condition, {}, book, allow_invalid) for each in entries]
        source = under_one_book([design for design, _ in entered]).source
        written = validated(Command, plain(stated), source)
    given = {"name": name, "crew_skill": crew_skill, "doctrine": doctrine, "flagship": flagship}
    given |= {"tactics": tactics, "leadership": leadership, "dispersing": dispersing}
    command = validated(Command, plain({key: value for key, value in given.items() if value is not None}), source)
    command = written.model_copy(update=command.stated() | {"doctrine": command.doctrine.over(written.doctrine)})
    with about(path) if path else nullcontext():
        force = muster(entered, command)
    loaded = (replace(each, design=design) for each, (design, _) in zip(entries, entered, strict=True))
    return Fleet(command.name or title_of(entered), force, tuple(loaded))


def combatants_in(ships: Any) -> list[Combatant]:
    """Return ships as `Combatant`s. The same design listed plainly again and again is counted."""
    entries: list[Combatant] = []
    places: dict[Any, int] = {}
    for each in ships_in(ships):
        if isinstance(each, Fleet):
            raise InputError(f"{each.name}: this is a whole fleet, where a ship is expected")
        if isinstance(each, Combatant):
            entries.append(each)
        else:
            ship = counted_ship(each) if isinstance(each, str) else Combatant(each)
            place = places.setdefault(each if isinstance(each, str) else id(each), len(entries))
            if place == len(entries):
                entries.append(ship)
            else:
                entries[place] = replace(ship, count=entries[place].count + ship.count)
    return entries


def fleet_sheet(
    design: Ships | Sequence[Ships], crew_skill: int | None = None, *, count: int | None = None, rules: Rules = None
) -> FleetSheet:
    """Return the Fleet Ship Sheet of a design, or the squadron sheet of `count` small craft or of a list of them.

    Crew Skill is that of the design's `[crew]`: 1 unless it says otherwise.
    """
    entries = combatants_in(design)
    if count is not None:
        if len(entries) != 1:
            raise InputError("count: give each craft of a mixed squadron its own, as in [(design, 6), (other, 4)]")
        entries = [replace(entries[0], count=count)]
    if len(entries) == 1 and file_kind(entries[0].design) == "fleet":
        raise InputError(f"{entries[0].design}: this is a whole fleet: hg.fleet gives its sheets")
    own = fleet(entries, crew_skill=crew_skill, allow_invalid=True, rules=rules).force.own
    if any(each.condition.hull or any(each.condition.criticals.values()) for each in own):
        raise InputError("a fleet sheet is of an undamaged ship: leave out hull and criticals")
    if len(own) == 1 and (own[0].sheet.is_squadron or own[0].sizes == [1]):
        return _sheet_of(own[0], sum(own[0].sizes))
    if ships := [each.name for each in own if not each.sheet.is_squadron]:
        raise InputError(f"{ships[0]}: only small craft form a squadron; for several ships, use hg.fleet")
    return squadron([(_sheet_of(each, 1), sum(each.sizes)) for each in own], "Mixed squadron")
