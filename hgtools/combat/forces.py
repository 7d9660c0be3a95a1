"""Turning a side's ships into the units that fight: squadrons, copies and carried craft (pp. 62, 102)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from hgtools.catalogue.files import about
from hgtools.combat.mounts import shared_out
from hgtools.combat.orders import DOCTRINES, Condition
from hgtools.combat.profile import Profile, profile_of
from hgtools.combat.state import NOBODY
from hgtools.combat.tables import figures
from hgtools.errors import InputError
from hgtools.ledger.design import Design
from hgtools.ledger.model import validated
from hgtools.ledger.wording import numbered
from hgtools.ships.worksheet import Worksheet

MAX_PLACES = 40
"""Both sides' turns are counted in a signed byte, so it can't pass 63."""
MOST_SQUADRONS_OF_A_TYPE = 4


class TooManyShips(InputError):
    """A side is past what the rules take."""


@dataclass(slots=True)
class Unit:
    name: str
    profile: Profile
    carrier: int = NOBODY
    """Its carrier's place in the side."""
    launch_round: int = 0


def muster(ships: Sequence[tuple[Design, Condition]]) -> list[Unit]:
    """Return a side's units, each carrier followed by its armed craft."""
    units: list[Unit] = []
    for design, condition in ships:
        name = condition.name or design.name
        with about(name):
            is_small = design.evaluation.worksheet.on_firmpoints
            sizes = _squadron_sizes(design, condition.count) if is_small else [1] * condition.count
            if max(sizes) > 1 and condition.criticals:
                raise InputError("criticals: a squadron has none; list the damaged craft by itself")
            profiles = {size: profile_of(design, condition, name, size) for size in set(sizes)}
            craft = _carried(design, condition) if condition.launch_craft else []
        for size in sizes:
            carrier = len(units)
            units.append(Unit(_named(name, size), profiles[size]))
            units += [Unit(_named(each.name, each.craft), each, carrier, ready) for each, ready in craft]
            if len(units) > MAX_PLACES:
                raise TooManyShips(f"a side takes up to {MAX_PLACES} ships and squadrons, carried ones included")
    for unit, name in zip(units, numbered([unit.name for unit in units]), strict=True):
        unit.name = name
    return units


def _named(name: str, craft: int) -> str:
    return name if craft == 1 else f"{name} squadron"


def _squadron_sizes(design: Design, count: int, most_in_one: int = 0) -> list[int]:
    squadrons = -(-count // (most_in_one or figures(design.book).squadron_size))
    return shared_out(count, min(squadrons, MOST_SQUADRONS_OF_A_TYPE))


def _carried(design: Design, condition: Condition) -> list[tuple[Profile, int]]:
    """Return the armed craft, in squadrons, with the round in which the last of each is launched."""
    ship: Worksheet = design.evaluation.worksheet
    rules = figures(ship.book)
    orders = {"crew_skill": condition.crew_skill, "doctrine": DOCTRINES["fight"]}
    aboard = validated(Condition, orders, design.source)
    launches: list[tuple[Profile, int]] = []
    launched_by_rate: dict[int, int] = {}
    for entry in ship.spec.craft:
        craft, count = entry.carried.design, int(entry.count)
        if craft is None or craft.kind != "ship" or not count or not profile_of(craft, aboard, craft.name).is_armed:
            continue
        tubes = [each for each in ship.fitted if each.row.name == "launch tube"]
        tube_count = sum(int(each.count) for each in tubes if each.units / each.count >= entry.carried.tons)
        rate = tube_count * rules.craft_per_launch_tube or rules.craft_without_tube
        if entry.carried.is_small_craft:
            sizes = _squadron_sizes(craft, count, min(rate, rules.squadron_size))
        else:
            sizes = [1] * min(count, MAX_PLACES)
        profiles = {size: profile_of(craft, aboard, craft.name, size) for size in set(sizes)}
        before = launched_by_rate.get(rate, 0)
        launches += [
            (profiles[size], -(-(before + out) // rate)) for size, out in zip(sizes, accumulate(sizes), strict=True)
        ]
        launched_by_rate[rate] = before + count
    return launches


def not_modelled(profile: Profile) -> list[str]:
    """Return what a ship has that bears on combat and that a battle doesn't use, each with the reason."""
    ship: Worksheet = profile.design.evaluation.worksheet
    spec = ship.spec
    drives = [drive for drive in (spec.m_drive, spec.j_drive) if drive]
    aboard = [
        *(entry.item for entry in spec.weapons),
        *(entry.item for entry in spec.systems),
        *("pop-up mounting" for entry in spec.weapons if entry.pop_up),
        *spec.hull.options,
        *(spec.computer.software if spec.computer else ()),
        *(mod for drive in drives for mod in drive.mods),
    ]
    notes = [f"{item}: {row.meaning}" for item in aboard for row in ship.book.not_modelled if row.name in item]
    notes += [f"{entry.item}: it is not in the book" for entry in spec.systems if entry.custom]
    launchers = [each for group in profile.groups for each in group.used_for("launcher")]
    notes += [f"{each.row.name}: its table gives it no salvo" for each in launchers if not each.row.salvo]
    screens = [each for group in profile.groups for each in group.batteries if each.use in ("screen", "point defence")]
    notes += [f"{each.row.name}: high yield is not applied to it" for each in screens if each.lowest_face > 1]
    if spec.j_drive and spec.j_drive.type != "jump":
        notes.append(f"{spec.j_drive.type} drive: it escapes as a jump drive does")
    for entry in spec.craft:
        craft = entry.carried.design
        if craft and (craft.spec.craft or (craft.kind == "module" and craft.spec.weapons)):
            notes.append(f"{craft.name}: what it carries stays aboard")
    fitted = sum(int(count) for weapon_class, count, _ in ship.mounts)
    if idle := fitted - sum(group.mounts for group in profile.groups):
        notes.append(f"{idle:,} of its {fitted:,} mounts: there is nobody to work them")
    return list(dict.fromkeys(notes))
