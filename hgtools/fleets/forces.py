"""Turning a fleet's ships into the units that fight, and the detachments in which they move (pp. 114-117)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from hgtools.catalogue.files import about
from hgtools.catalogue.names import name_key, nearest, unknown
from hgtools.combat import tables
from hgtools.combat.forces import TooManyShips
from hgtools.combat.mounts import shared_out
from hgtools.errors import InputError
from hgtools.fleets.evaluation import evaluate, has_command_bridge, rating
from hgtools.fleets.orders import SMALL_TERRAIN, Command, Condition, Doctrine
from hgtools.fleets.sheet import FleetSheet
from hgtools.ledger.design import Design
from hgtools.ledger.wording import numbered

MAX_UNITS = 10_000
MAX_ENTRIES = 200
MAX_DETACHMENTS = 60
MOST_SQUADRONS_OF_A_TYPE = 3


@dataclass(eq=False)
class Detachment:
    """Ships that move as one."""

    name: str
    doctrine: Doctrine
    home: Detachment | None = None
    """Where its craft are launched."""
    sets_off: int = 0
    """It stays at home until this round, when the last of them is out."""


@dataclass(eq=False)
class Division:
    """Ships or squadrons that are alike, in one detachment."""

    name: str
    sheet: FleetSheet
    """For one ship or fighter."""
    condition: Condition
    doctrine: Doctrine
    sizes: list[int]
    """The craft in each unit."""
    detachment: Detachment
    carrier: Division | None = None
    launch_rate: int = 0
    launched_before: int = 0
    """The craft that leave each carrier ahead of these."""


@dataclass(eq=False)
class Force:
    """One side of a fleet battle."""

    command: Command
    divisions: list[Division] = field(default_factory=list)
    """In the order of their detachments."""
    detachments: list[Detachment] = field(default_factory=list)
    """The main body first."""
    flagship: Division | None = None
    """Its first ship is the flagship."""

    @property
    def own(self) -> list[Division]:
        """The divisions that aren't carried."""
        return [each for each in self.divisions if each.carrier is None]

    @cached_property
    def unit_names(self) -> list[str]:
        return numbered([each.name + " squadron" * (size > 1) for each in self.divisions for size in each.sizes])

    @property
    def command_dms(self) -> tuple[int, int]:
        """The DMs to its commander's Tactics (naval) and Leadership checks."""
        sheet = (self.flagship or max(self.own, key=lambda each: each.sheet.tons)).sheet
        tactics, leadership = (
            sheet.crew_skill if stated is None else stated for stated in (self.command.tactics, self.command.leadership)
        )
        aids = rating(sheet.designs[0].evaluation.worksheet, "Battle System")
        return tactics + aids + tables.figures(sheet.book).command_bridge_dm * bool(self.flagship), leadership

    @property
    def not_modelled(self) -> list[str]:
        notes = []
        for each in self.divisions:
            idle = ["black globe generator: it is off, unless the doctrine sets a flicker"]
            idle *= "Black Globe" in each.sheet.traits and not each.doctrine.flicker
            notes += [f"{each.sheet.name}, {note}" for note in (*each.sheet.not_modelled, *idle)]
        return list(dict.fromkeys(notes))


def muster(ships: Sequence[tuple[Design, Condition]], command: Command | None = None) -> Force:
    """Return a fleet in its divisions and detachments, with its armed craft."""
    force, found = Force(command or Command()), dict[Any, Detachment]()
    sheets = []
    for design, condition in ships:
        with about(condition.name or design.name):
            skill = force.command.crew_skill if condition.crew_skill is None else condition.crew_skill
            sheets.append(sheet := evaluate(design, skill, condition.ammunition))
            _check(sheet, condition)
    any_fights = any(sheet.is_armed or sheet.carried for sheet in sheets)
    for sheet, (_, condition) in zip(sheets, ships, strict=True):
        doctrine = condition.doctrine.over(force.command.doctrine)
        if doctrine.reserve is None:
            in_reserve = any_fights and not (sheet.is_armed or sheet.carried)
            doctrine = Doctrine.model_construct(reserve=in_reserve).over(doctrine)
        name = condition.name or sheet.name
        key = doctrine.course, sheet.name if sheet.is_squadron and not doctrine.reserve else None
        detachment = found.setdefault(key, Detachment(name, doctrine))
        sizes = _squadron_sizes(sheet, condition.count) if sheet.is_squadron else [1] * condition.count
        force.divisions.append(division := Division(name, sheet, condition, doctrine, sizes, detachment))
        force.divisions += _carried(division, found) if condition.launch_craft else []
    _order(force, list(found.values()))
    _check_whole(force)
    force.flagship = _flagship(force)
    return force


def _check(sheet: FleetSheet, condition: Condition) -> None:
    for key, left, most in (("hull", condition.hull, sheet.hull), ("armour", condition.armour, sheet.protection)):
        if left is not None and left > most:
            raise InputError(f"{key}: {left:,} is more than the {most:,} points that it has when undamaged")
    if sheet.is_squadron and any(condition.criticals.values()):
        raise InputError("criticals: small craft take none under the fleet rules")
    if condition.doctrine.flicker and "Black Globe" not in sheet.traits:
        raise InputError("doctrine.flicker: it has no black globe generator")


def _squadron_sizes(sheet: FleetSheet, count: int, most_in_one: int = 0) -> list[int]:
    squadrons = -(-count // max(most_in_one, tables.figures(sheet.book).squadron_size))
    return shared_out(count, min(squadrons, MOST_SQUADRONS_OF_A_TYPE))


def _carried(carrier: Division, found: dict[Any, Detachment]) -> list[Division]:
    """Return a division's craft: fighters in waves, each of which sets off once it is all out."""
    kept = {key: getattr(carrier.doctrine, key) for key in ("flee", "position", "targets", "lasers")}
    doctrine, home = Doctrine.model_construct(reserve=False, **kept), carrier.detachment
    divisions, launched = [], Counter[int]()
    for craft in carrier.sheet.carried:
        sheet, rate = craft.sheet, craft.launch_rate
        if sheet.is_squadron:
            waves = [(size, 1) for size in _squadron_sizes(sheet, craft.count, rate)]
        else:
            waves = [(1, craft.count)]
        for size, units in waves:
            if units * len(carrier.sizes) > MAX_UNITS:
                raise _too_many()
            before = launched[rate]
            launched[rate] += size * units
            sets_off = -(-launched[rate] // rate)
            # Waves that are ready at about the same time wait for each other.
            wing = found.setdefault((home, sheet.name, sets_off.bit_length()), Detachment(sheet.name, doctrine, home))
            wing.sets_off = max(wing.sets_off, sets_off)
            sizes = [size] * units * len(carrier.sizes)
            divisions.append(Division(sheet.name, sheet, Condition(), doctrine, sizes, wing, carrier, rate, before))
    return divisions


def _too_many() -> InputError:
    return TooManyShips(f"a fleet takes up to {MAX_UNITS:,} ships and squadrons, carried ones included")


def _order(force: Force, detachments: list[Detachment]) -> None:
    """Put the main body first, and name each detachment for what it is."""
    members = {each: [one for one in force.divisions if one.detachment is each] for each in detachments}

    def tons(detachment: Detachment) -> float:
        return sum(each.sheet.tons * sum(each.sizes) for each in members[detachment])

    force.detachments = sorted(
        detachments, key=lambda each: (bool(each.home), bool(each.doctrine.reserve), -tons(each))
    )
    force.divisions = [division for each in force.detachments for division in members[each]]
    for place, each in enumerate(force.detachments):
        kind = "wing" if each.home or members[each][0].sheet.is_squadron else "detachment"
        each.name = "main body" if not place else "reserve" if each.doctrine.reserve else f"{each.name} {kind}"
    for each, name in zip(force.detachments, numbered([each.name for each in force.detachments]), strict=True):
        each.name = name


def _check_whole(force: Force) -> None:
    if sum(len(each.sizes) for each in force.divisions) > MAX_UNITS:
        raise _too_many()
    if len(force.detachments) > MAX_DETACHMENTS:
        raise InputError(f"a fleet takes up to {MAX_DETACHMENTS} detachments and wings that move apart")
    if force.command.doctrine.flicker and not any("Black Globe" in each.sheet.traits for each in force.own):
        raise InputError("doctrine.flicker: no ship has a black globe generator")
    for each in force.own:
        if each.doctrine.terrain in SMALL_TERRAIN and not each.sheet.is_squadron:
            raise InputError(
                f"{each.name}: doctrine.terrain: only small craft can hide behind a {each.doctrine.terrain}"
            )


def _flagship(force: Force) -> Division | None:
    """Return the ship named, or else the largest with a command bridge."""
    able = [each for each in force.own if has_command_bridge(each.sheet.designs[0].evaluation.worksheet)]
    if (wanted := force.command.flagship) is None:
        return max(able, key=lambda each: each.sheet.tons, default=None)
    by_name = {each.sheet.name: each for each in force.own[::-1]} | {each.name: each for each in force.own[::-1]}
    named = [name for name in by_name if name_key(name) == name_key(wanted)] or nearest(wanted, by_name, cutoff=1)
    if len({by_name[name] for name in named}) != 1:
        raise InputError(f"flagship: {unknown('ship', wanted, by_name)}")
    if by_name[named[0]] not in able:
        raise InputError(f"flagship: {named[0]} has no command bridge, which a flagship needs (p. 115)")
    return by_name[named[0]]
