"""What a referee would say of a ship: its drawbacks, and the ways to improve it."""

from collections.abc import Iterator, Mapping
from typing import Any

from hgtools.ledger.arrays import Flag, anywhere, both, either, total
from hgtools.ledger.kind import Advice, Upgrade
from hgtools.ledger.model import as_written
from hgtools.ships import parts
from hgtools.ships.weapons import weapon_points
from hgtools.ships.worksheet import Worksheet

_MOST_STEPS = 30
_DRIVES = {"m_drive": "manoeuvre drive", "r_drive": "reaction drive", "j_drive": "jump drive"}
_TURRET_WEAPONS = ("pulse laser", "beam laser", "particle beam", "sandcaster")
_BARBETTES = ("particle barbette", "fusion barbette")
_PROGRAMS = ("Evade", "Fire Control")
_SYSTEMS = ("fuel processor", "medical bay", "repair drones", "countermeasures suite")
_HULL_OPTIONS = ("reinforced", "radiation shielding")


def _disadvantages(ship: Worksheet) -> Iterator[tuple[str, Flag]]:
    spec = ship.spec
    modified: list[tuple[str, str, Any, Flag]] = [
        (slot, words, part.mods, ship.jump > 0 if slot == "j_drive" else True)
        for slot, words in (_DRIVES | {"power_plant": "power plant"}).items()
        if (part := getattr(spec, slot))
    ]
    if spec.turbo_drive:
        modified.append(("m_drive", "turbo drive", spec.turbo_drive.mods, ship.turbo > 0))
    for entry, count in zip(spec.weapons, ship.weapon_counts, strict=True):
        modified += [("weapons", entry.item, entry.mods, count > 0)]
        modified += [("weapons", each.item, each.mods, count > 0) for each in entry.weapons]
    for slot, words, mods, fitted in modified:
        table = ship.book.derived(parts.mods_for, slot)
        for name in () if isinstance(mods, Mapping) else mods:
            if name == "prototype" or table[name].steps < 0:
                yield f"{words}: {name}", fitted


def drawbacks(ship: Worksheet) -> Iterator[tuple[str, Flag]]:
    """Yield what is legal but unwelcome, with the candidates that have it."""
    spec, shape, options = ship.spec, ship.configuration, {row.name for row in ship.hull_options}
    yield from _disadvantages(ship)
    yield "no artificial gravity", "non-gravity" in options and not options & {"double hull", "hamster cage"}
    yield "light hull", "light" in options
    if ship.is_module or ship.is_station:
        return
    is_starship = ship.jump > 0
    yield "can't land", shape.streamlining == "no"
    yield "clumsy in an atmosphere", shape.streamlining == "partial"
    yield "can't manoeuvre", both(ship.thrust == 0, spec.r_drive.thrust <= 0 if spec.r_drive else True)
    scoops = either(
        shape.streamlining == "yes", total(each.count for each in ship.fitted if each.row.name == "fuel scoops") > 0
    )
    yield "can't skim fuel", both(is_starship, scoops == 0)
    yield "under four weeks of fuel", both(spec.fuel.weeks < ship.figures.plant_fuel_weeks, ship.on_firmpoints == 0)
    yield "unarmed", total(count for _, count, _ in ship.mounts) == 0
    yield "smaller bridge", bool(spec.bridge and spec.bridge.type == "smaller")
    if anywhere(ship.staterooms > 0):
        yield "no common areas", both(ship.staterooms > 0, ship.common_tons == 0)


def _rising(title: str, path: str, now: Any, most: int) -> Upgrade:
    levels = range(int(now) + 1, min(most, int(now) + _MOST_STEPS) + 1)
    return [(f"{title} {level}", {path: level}) for level in levels]


def _armaments(ship: Worksheet) -> Iterator[Upgrade]:
    weapons = as_written(ship.spec.weapons)
    for place, entry in enumerate(ship.spec.weapons):
        if mount := ship.book.mounts.find(entry.item):
            empty = int((1 if ship.on_firmpoints else mount.slots) - sum(each.count for each in entry.weapons))
            for name in _TURRET_WEAPONS if empty > 0 else ():
                filled = [*as_written(entry.weapons), f"{empty} x {name}"]
                yield [(f"{empty} x {name} in each {mount.name}", {f"weapons.{place}.weapons": filled})]
    free = int(weapon_points(ship) - ship.hardpoints_used)
    counts = sorted({free * step // _MOST_STEPS for step in range(1, _MOST_STEPS + 1)} - {0}) if free > 0 else []
    mount_name, guns = ("fixed mount", 1) if ship.on_firmpoints else ("triple turret", 3)
    entries = {
        f"{mount_name} ({name})": {"item": mount_name, "weapons": [f"{guns} x {name}"]} for name in _TURRET_WEAPONS
    }
    for words, added in (entries | {name: {"item": name} for name in _BARBETTES}).items():
        yield [(f"{count} x {words}", {"weapons": [*weapons, added | {"count": count}]}) for count in counts]


def _electronics(ship: Worksheet) -> Iterator[Upgrade]:
    better = [row.name for row in ship.book.sensors if row.dm > ship.sensors.dm]
    yield [(f"{name} sensors", {"sensors.grade": name}) for name in better]
    software = ship.book.software
    installed = ship.programs
    for package in _PROGRAMS:
        kept = [row.name for row in installed if row.package != package]
        rating = max((row.rating for row in installed if row.package == package), default=0)
        rows = [row for row in software if row.package == package and row.rating > rating]
        yield [(row.name, {"computer.software": [*kept, row.name]}) for row in rows]


def upgrades(ship: Worksheet) -> Iterator[Upgrade]:
    """Yield the usual ways to spend one design's spare tons and credits."""
    spec = ship.spec
    yield _rising("armour", "armour.points", spec.armour.points if spec.armour else 0, 2 * int(ship.tl) + 4)
    if not (ship.is_station or ship.is_module):
        for title, path, drive, now in (
            ("thrust", "m_drive.thrust", "manoeuvre", ship.thrust),
            ("jump", "j_drive.jump", "jump", ship.jump),
        ):
            yield _rising(title, path, now, max(row.rating for row in ship.book.drive_ratings if row.drive == drive))
    if ship.jump:
        parsecs = ship.parsecs + ship.jump
        yield [("fuel for one more jump", {"fuel.parsecs": parsecs})]
    yield from _armaments(ship)
    yield from _electronics(ship)
    for name in _HULL_OPTIONS:
        if name not in spec.hull.options:
            yield [(f"hull: {name}", {"hull.options": [*spec.hull.options, name]})]
    for name in _SYSTEMS:
        if all(entry.item != name for entry in spec.systems):
            yield [(name, {"systems": [*as_written(spec.systems), name]})]
    if not ship.on_firmpoints:
        rooms = int(ship.staterooms)
        yield [("one more stateroom", {"quarters.staterooms": rooms + 1})]


ADVICE = Advice(
    size="tons",
    spare="cargo_tons",
    paid="purchase_mcr",
    effects=("total_mcr", "cargo_tons", "power_needed", "crew", "firepower", "toughness", "profit_cr"),
    drawbacks=drawbacks,
    upgrades=upgrades,
    thrift={"power_plant": "all"},
)
