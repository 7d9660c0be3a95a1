"""Fleet Evaluation: from a design to its fleet sheet (pp. 110-114)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hgtools.catalogue.table import Row
from hgtools.combat import operations, tables
from hgtools.combat.armament import batteries
from hgtools.fleets import ratings
from hgtools.fleets.sheet import Carried, FleetSheet
from hgtools.fleets.systems import merged, weapon_systems
from hgtools.fleets.tables import figures
from hgtools.ledger.design import Design
from hgtools.ships.worksheet import Worksheet

_POWER_COLUMNS = ("power", "power_per_ton", "power_per_hull_ton", "power_per_capacity", "power_share")
_WORST_OF = ("thrust", "protection", "tl_dm", "fire_control", "launch_solution", "evade", "jamming", "crew_skill")
_MODELLED_HERE = ("recovery deck", "solar pulse generator", "Anti-Hijack")
"""Of what space combat passes over, those that the fleet rules use or have their own note on."""


def rating(ship: Worksheet, *packages: str) -> int:
    """Return the best rating among some software, whatever the Bandwidth."""
    return max((int(row.rating) for row in ship.programs if row.package in packages), default=0)


def has_command_bridge(ship: Worksheet) -> bool:
    bridge = ship.spec.bridge
    return bool(operations.has_system(ship, "command bridge") or (bridge and bridge.type == "command"))


def evaluate(design: Design, crew_skill: int | None, ammunition: Mapping[str, int] | None = None) -> FleetSheet:
    """Return the sheet of one ship, or of a squadron of one small craft."""
    ship: Worksheet = design.evaluation.worksheet
    skill = int(ship.spec.crew.skill if crew_skill is None else crew_skill)
    systems, unlisted = weapon_systems(ship, ammunition or {})
    is_squadron = bool(ship.tons < figures(ship.book).small_target_tons and not ship.is_station)
    carried = () if is_squadron else _carried(ship, skill)
    software = operations.load_software(ship, batteries(ship), ship.processing)
    on_duty = ship.tons // tables.figures(ship.book).tons_per_sensor_operator
    return FleetSheet(
        name=design.name,
        designs=(design,),
        crew_skill=skill,
        is_squadron=is_squadron,
        craft=1,
        tons=float(ship.tons),
        total_mcr=float(design.evaluation.figure("purchase_mcr")),
        thrust=int(sum(operations.drive_thrusts(ship, software))),
        jump=int(ship.jump),
        hull=max(int(design.evaluation.figure("hull_points")), 1),
        protection=int(ship.protection),
        tl_dm=ratings.tl_dm(figures(ship.book), int(ship.tl)),
        fire_control=rating(ship, "Fire Control", "Advanced Fire Control"),
        launch_solution=rating(ship, "Launch Solution"),
        evade=rating(ship, "Evade"),
        jamming=rating(ship, "Electronic Warfare"),
        auto_repair=rating(ship, "Auto-Repair"),
        sensor_operators=int(ship.crew_roles.get("sensor_operator", 0) or on_duty),
        traits=_traits(ship),
        systems=tuple(systems),
        carried=carried,
        not_modelled=tuple(dict.fromkeys([*unlisted, *_not_modelled(ship, carried)])),
    )


def squadron(members: Sequence[tuple[FleetSheet, int]], name: str) -> FleetSheet:
    """Return the sheet of small craft flying together. A mixed squadron has the worst of their figures (p. 102)."""
    sheets, craft = [sheet for sheet, _ in members], sum(count for _, count in members)

    def total(figure: str) -> float:
        return sum(float(getattr(sheet, figure)) * count for sheet, count in members)

    return replace(
        sheets[0],
        name=name,
        designs=tuple({sheet.name: sheet.designs[0] for sheet in sheets}.values()),
        craft=craft,
        tons=total("tons") / craft,
        total_mcr=total("total_mcr"),
        hull=int(total("hull")),
        sensor_operators=int(total("sensor_operators")),
        traits=tuple(trait for trait in sheets[0].traits if all(trait in sheet.traits for sheet in sheets)),
        systems=tuple(merged([system.times(count) for sheet, count in members for system in sheet.systems])),
        not_modelled=tuple(dict.fromkeys(note for sheet in sheets for note in sheet.not_modelled)),
        **{figure: min(getattr(sheet, figure) for sheet in sheets) for figure in _WORST_OF},
    )


def _traits(ship: Worksheet) -> tuple[str, ...]:
    options = [row.name for row in ship.hull_options]
    traits = {
        "Antirad": "radiation shielding" in options,
        "Black Globe": any(each.row.family == "black globe" for each in batteries(ship)),
        "Fleet Defence": rating(ship, "Point Defence") > 0,
        "Hardened": _hardened_share(ship) >= figures(ship.book).hardened_share,
        "Reflec": "reflec" in options,
    }
    return tuple(name for name, has in traits.items() if has)


def _draws_power(row: Row | None) -> bool:
    return row is not None and any(getattr(row, column, 0) for column in _POWER_COLUMNS)


def _hardened_share(ship: Worksheet) -> float:
    """Return the share that is hardened of the drives, sensors, and entries of weapons and systems that use Power."""
    spec = ship.spec
    powered = [
        *(drive.hardened for drive in (spec.m_drive, spec.j_drive) if drive),
        *([spec.sensors.hardened] if ship.sensors.power else []),
        *(spec.weapons[entry].hardened for entry in {each.entry for each in batteries(ship) if each.power}),
        *(entry.hardened for entry in spec.systems if _draws_power(ship.book.systems.by_name.get(entry.item))),
    ]
    return sum(powered) / max(len(powered), 1)


def _carried(ship: Worksheet, skill: int) -> tuple[Carried, ...]:
    rules, found = tables.figures(ship.book), dict[str, Carried]()
    tubes = [each for each in ship.fitted if each.row.name == "launch tube"]
    for entry in ship.spec.craft:
        design, count = entry.carried.design, int(entry.count)
        if design is None or design.kind != "ship" or not count:
            continue
        key = f"{entry.item} {entry.systems}"
        if before := found.get(key):
            found[key] = replace(before, count=before.count + count)
        elif (sheet := evaluate(design, skill)).is_armed:
            fitting = sum(int(each.count) for each in tubes if each.units / each.count >= entry.carried.tons)
            found[key] = Carried(sheet, count, fitting * rules.craft_per_launch_tube or rules.craft_without_tube)
    return tuple(found.values())


def _not_modelled(ship: Worksheet, carried: Sequence[Carried]) -> list[str]:
    """Return what a ship has that bears on combat and that the fleet rules don't use, each with the reason."""
    spec, book = ship.spec, ship.book
    aboard = [
        *(entry.item for entry in spec.weapons),
        *(entry.item for entry in spec.systems),
        *("pop-up mounting" for entry in spec.weapons if entry.pop_up),
        *(mod for entry in spec.weapons for mod in entry.mods),
        *(mod for entry in spec.weapons for held in entry.weapons for mod in held.mods),
        *spec.hull.options,
        *(row.name for row in ship.programs),
        *(mod for drive in (spec.m_drive, spec.j_drive) if drive for mod in drive.mods),
    ]
    rows = [*book.fleet_not_modelled, *(row for row in book.not_modelled if row.name not in _MODELLED_HERE)]
    notes = [f"{item}: {row.meaning}" for item in aboard for row in rows if row.name in item]
    notes += [f"{entry.item}: it is not in the book" for entry in spec.systems if entry.custom]
    parts = [spec.m_drive, spec.j_drive, spec.power_plant, spec.bridge, spec.computer, spec.sensors]
    if any(getattr(part, "backup", None) for part in parts):
        notes.append("backup systems: no effect under the fleet rules")
    if any(getattr(part, "armoured", False) for part in (*parts, spec.fuel, *spec.weapons, *spec.systems)):
        notes.append("armoured bulkheads: no effect under the fleet rules")
    if spec.r_drive:
        notes.append("reaction drive: its fuel lasts the battle, and the crew bears its Thrust")
    if spec.j_drive and spec.j_drive.type != "jump":
        notes.append(f"{spec.j_drive.type} drive: it escapes as a jump drive does")
    if spec.crew.skills:
        notes.append("skills by role: replaced by Crew Skill")
    if spec.crew.frozen_watch:
        notes.append("frozen watch: it is not revived")
    if ship.running_power > ship.power:
        notes.append("its shortage of Power: the fleet rules don't count Power")
    stays = [each.sheet.name for each in carried if each.sheet.carried]
    for entry in spec.craft:
        if (craft := entry.carried.design) and craft.kind == "module" and craft.spec.weapons:
            stays.append(craft.name)
    return notes + [f"{name}: what it carries stays aboard" for name in stays]
