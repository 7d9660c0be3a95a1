"""All that a battle needs to know about one ship or squadron, as plain numbers."""

from dataclasses import dataclass
from math import inf
from typing import Any

from hgtools.catalogue.names import listed
from hgtools.combat import operations
from hgtools.combat.armament import Battery, batteries, stocks
from hgtools.combat.mounts import Group, mount_groups
from hgtools.combat.odds import Target, as_target
from hgtools.combat.operations import Software, best_system_dm, has_system
from hgtools.combat.orders import LOCATIONS, ROLES, Condition
from hgtools.combat.sensing import Signature, signature
from hgtools.combat.tables import figures
from hgtools.errors import InputError
from hgtools.ledger.design import Design
from hgtools.ships.drives import thrust_with, turbo_thrust_with
from hgtools.ships.fuel import fuel_tons
from hgtools.ships.worksheet import Worksheet

FULL_SOFTWARE, HALF_BANDWIDTH, BACKUP_COMPUTER, NO_SOFTWARE = range(4)
NEVER = -1
_LINKAGES = tuple(f"{grade} forced linkage apparatus" for grade in ("basic", "improved", "enhanced", "advanced"))

type Figures = dict[str, Any]


@dataclass(slots=True)
class Profile:
    """One ship, or a squadron of identical small craft."""

    name: str
    design: Design
    condition: Condition
    craft: int
    figures: Figures
    """Single numbers, which the roster stacks into an array of each."""
    groups: list[Group]
    stocks: dict[str, int]
    software: list[Software]
    """What runs at each level, from `FULL_SOFTWARE` to `NO_SOFTWARE`."""
    target: Target
    signature: Signature
    bulkheads: dict[str, bool]
    """For each location of a critical hit that the ship has, whether it is armoured."""

    @property
    def is_armed(self) -> bool:
        return any(group.used_for("gun") or group.used_for("launcher") for group in self.groups)


def profile_of(design: Design, condition: Condition, name: str, craft: int = 1) -> Profile:
    ship: Worksheet = design.evaluation.worksheet
    fitted = batteries(ship)
    every_role = {} if condition.crew_skill is None else dict.fromkeys(ROLES, condition.crew_skill)
    skills = every_role | condition.skills
    backup = ship.spec.computer and ship.spec.computer.backup
    spare_processing = ship.book.computers[backup.model].processing if backup and backup.model else 0
    levels = (ship.processing, ship.processing // 2, spare_processing, -1)
    software = [operations.load_software(ship, fitted, processing) for processing in levels]
    gunnery = operations.gunnery(ship, fitted, software[FULL_SOFTWARE], skills)
    numbers = (
        _structure(design, condition, craft)
        | _drives(ship, software[FULL_SOFTWARE])
        | _power(ship)
        | _crew(ship, software[FULL_SOFTWARE], skills)
        | _boarding(ship, skills)
        | _doctrine(ship, condition, fitted)
        | {"gunner": int(gunnery.skill), "fire_control_points": int(gunnery.fire_control_points)}
    )
    return Profile(
        name,
        design,
        condition,
        craft,
        numbers,
        mount_groups(ship, fitted, gunnery),
        _stocks(ship, fitted, condition, craft),
        software,
        as_target(ship, numbers["thrust"] + numbers["reaction_thrust"] > 0),
        signature(ship),
        _bulkheads(ship, fitted, condition),
    )


def _structure(design: Design, condition: Condition, craft: int) -> Figures:
    ship: Worksheet = design.evaluation.worksheet
    rules, hull = figures(ship.book), max(int(design.evaluation.figure("hull_points")), 1)
    for key, left, most in (("hull", condition.hull, hull), ("armour", condition.armour, ship.protection)):
        if left is not None and left > most:
            raise InputError(f"{key}: {left:,} is more than the {most:,.0f} points that it has when undamaged")
    shielded = any(row.name == "radiation shielding" for row in ship.hull_options)
    in_jump_drive = ship.j_drive.tons * rules.capacitor_share_of_jump_drive * rules.points_per_capacitor_ton
    return {
        "tons": float(ship.tons),
        "tl": int(ship.tl),
        "craft": craft,
        "hull_each": hull,
        "hull": hull * craft,
        "starting_hull": (condition.hull or hull) * craft,
        "armour": int(ship.protection if condition.armour is None else condition.armour),
        "radiation_factor": rules.radiation_step / rules.shielded_radiation_step if shielded else 1.0,
        "capacitors": float(in_jump_drive + ship.provided("points of globe capacitors")),
        "discharge": float(ship.tons * ship.plant.tons * rules.globe_discharge_factor),
        "price_cr": float(design.evaluation.figure("purchase_mcr")) * 1e6,
        "dogfight_dm": -int(ship.tons >= rules.dogfight_light_tons) - int(ship.tons // rules.dogfight_tons_per_dm),
    }


def _drives(ship: Worksheet, software: Software) -> Figures:
    spec, rules = ship.spec, figures(ship.book)
    manoeuvre, reaction = map(int, operations.drive_thrusts(ship, software))
    a_parsec = float(ship.drive_fuel_tons.get("j_drive", 0))
    charged = ship.provided("jump charges") > 0
    backup = spec.m_drive.backup.thrust if spec.m_drive and spec.m_drive.backup else 0
    return {
        "thrust": manoeuvre,
        "backup_thrust": min(max(backup, int(turbo_thrust_with(ship, ship.clamped_tons))), manoeuvre),
        "reaction_thrust": reaction,
        "reaction_fuel": int(reaction * spec.fuel.hours * rules.rounds_an_hour),
        "fuel_tons": float(fuel_tons(ship)),
        "jumps": bool(ship.jump > 0),
        "backup_jump": bool(spec.j_drive and spec.j_drive.backup),
        "jump_fuel_tons": 0.0 if charged else a_parsec,
        "traps_jumps": any("gravity well" in each.row.name for each in ship.fitted),
    }


def _power(ship: Worksheet) -> Figures:
    spec = ship.spec
    backup = spec.power_plant and spec.power_plant.backup
    return {
        "power": float(ship.power),
        "backup_power": float((backup.power or ship.power_needed) if backup else 0),
        "emergency_rounds": figures(ship.book).emergency_power_rounds * has_system(ship, "emergency power system"),
        "battery_power": float(ship.provided("Power in batteries")),
        "essential_power": float(operations.essential_power(ship)),
        "drive_power": float(ship.m_drive.power),
        "jump_power": float(ship.j_drive.power / max(int(ship.jump), 1)),
        "hardened_drive": bool(spec.m_drive and spec.m_drive.hardened),
        "hardened_computer": bool(spec.computer and "fib" in spec.computer.options),
    }


def _crew(ship: Worksheet, software: Software, skills: operations.Skills) -> Figures:
    spec, rules = ship.spec, figures(ship.book)
    bridge_dm, captain = operations.bridge_dm(ship), int(operations.skill(ship, "captain", skills))
    commands = has_system(ship, "command bridge") or bool(spec.bridge and spec.bridge.type == "command")
    holographic = bool(spec.bridge and "holographic controls" in spec.bridge.options)
    countermeasures = int(operations.countermeasures_dm(ship))
    backup = spec.sensors.backup
    return {
        "pilot": int(operations.pilot_skill(ship, software, skills)),
        "bridge_dm": bridge_dm,
        "backup_bridge": bool(spec.bridge and (spec.bridge.backup or spec.bridge.count > 1)),
        "initiative_dm": rules.holographic_initiative_dm * holographic,
        "tactics_dm": captain + int(software.rating("Battle System")) + rules.command_bridge_dm * commands,
        "leadership": captain if ship.crew > 1 else 0,
        "sensor_dm": int(operations.sensor_dm(ship, software, skills)),
        "sensor_skill": int(operations.skill(ship, "sensor_operator", skills)),
        "backup_sensors": bool(backup or spec.sensors.count > 1),
        "backup_sensor_dm": int(ship.book.sensors[backup.grade].dm - ship.sensors.dm) if backup else 0,
        "sensor_operators": int(operations.sensor_operators(ship)),
        "countermeasures_dm": countermeasures,
        "jams": bool(ship.sensors.jammers or countermeasures),
        "easily_jammed": has_system(ship, "improved signal processing"),
        "hand_off_factor": rules.core_hand_off_factor if ship.book.computers[ship.computer].core else 1,
        "engineer": int(operations.skill(ship, "engineer", skills)),
        "engineers": int(ship.crew_roles.get("engineer", 0)),
        "repair_drones": has_system(ship, "repair drones"),
        "astrogator": int(operations.skill(ship, "astrogator", skills)) + bridge_dm,
        "is_drone": bool(ship.crew == 0),
        "all_pilots": bool(ship.on_firmpoints),
        "frozen_watch": int(spec.crew.frozen_watch > 0),
    }


def _boarding(ship: Worksheet, skills: operations.Skills) -> Figures:
    marines = int(ship.crew_roles.get("marine", 0))
    linkages = [int(each.row.dm) for each in ship.fitted if each.row.name in _LINKAGES]
    trained = operations.skill(ship, "marine", skills) + best_system_dm(ship, "briefing room")
    return {
        "marines": marines,
        "people": int(ship.crew),
        "boarders": marines or int(ship.crew) // 2,
        "troop_skill": int(trained) if marines else NEVER,
        "troop_tl": int(ship.tl) if marines else 0,
        "armoury": has_system(ship, "armoury"),
        "breaching_dm": int(best_system_dm(ship, "breaching tube")),
        "booby_traps": bool(ship.provided("booby traps") > 0),
        "linkage": bool(linkages),
        "linkage_dm": max(linkages, default=0),
    }


def _is_civilian(ship: Worksheet, fitted: list[Battery]) -> bool:
    """Return whether its crew would sooner run or give up than fight to the end.

    Many warships have a commercial crew, so it must also have no marines, and be unarmed, slow or mostly hold.
    """
    rules = figures(ship.book)
    if ship.spec.crew.style == "military" or ship.crew_roles.get("marine", 0) or not ship.crew:
        return False
    armed = any(battery.use in ("gun", "launcher") for battery in fitted)
    is_slow = thrust_with(ship, 0) <= rules.civilian_thrust and not ship.is_station
    return bool(not armed or is_slow or ship.cargo_tons >= rules.civilian_cargo_share * ship.tons)


def _doctrine(ship: Worksheet, condition: Condition, fitted: list[Battery]) -> Figures:
    orders, rules = condition.doctrine, figures(ship.book)
    civilian = _is_civilian(ship, fitted)
    globes = [battery.row.family for battery in fitted if battery.use == "globe"]
    if orders.flicker and "black globe" not in globes:
        raise InputError("doctrine.flicker: it has no black globe generator")
    if orders.board == "always" and ship.crew < 2:
        raise InputError("doctrine.board: it has nobody to spare for a boarding party")
    safe_g = inf if ship.crew == 0 else rules.safe_g
    return {
        "wanted_band": NEVER if orders.range is None else ship.book.range_bands[orders.range].code,
        "targets": orders.targets,
        "lasers": orders.lasers,
        "flee_at": float(orders.flee if isinstance(orders.flee, float) else 1 if orders.flee == "always" else NEVER),
        "flees_if_harmless": orders.flee != "never",
        "flees_if_outmatched": orders.flee == "auto" and civilian,
        "surrender_at": float(orders.surrender if isinstance(orders.surrender, float) else NEVER),
        "surrenders_if_cornered": orders.surrender == "auto" and civilian,
        "civilian": civilian,
        "always_boards": orders.board == "always",
        "boards_the_weak": orders.board == "auto" and ship.crew_roles.get("marine", 0) > 0,
        "white_globe": "white globe" in globes,
        "flicker": 1 if orders.flicker is None else orders.flicker,
        "fighting_g": int(min(safe_g, 100) if orders.max_g is None else orders.max_g),
        "fleeing_g": int(min(max(safe_g, rules.fleeing_g), 100) if orders.max_g is None else orders.max_g),
    }


def _stocks(ship: Worksheet, fitted: list[Battery], condition: Condition, craft: int) -> dict[str, int]:
    """Return the rounds aboard. What the condition gives for a weapon replaces all that the design has for it."""
    rounds, table = stocks(ship, fitted), ship.book.ammunition
    feeds = {battery.row.feed for battery in fitted} - {""}
    for name in condition.ammunition:
        if table[name].feed not in feeds:
            fired = f" Its weapons take {listed(sorted(feeds), 'and')}." if feeds else ""
            raise InputError(f'ammunition: it has nothing that fires "{name}".{fired}')
    restated = {table[name].feed for name in condition.ammunition}
    kept = {name: 0 if table[name].feed in restated else number for name, number in rounds.items()}
    return {name: int(number) * craft for name, number in (kept | condition.ammunition).items()}


def _bulkheads(ship: Worksheet, fitted: list[Battery], condition: Condition) -> dict[str, bool]:
    spec = ship.spec
    parts = {
        "sensors": spec.sensors,
        "power_plant": spec.power_plant,
        "fuel": spec.fuel,
        "m_drive": spec.m_drive or spec.r_drive,
        "j_drive": spec.j_drive,
        "crew": spec.quarters,
        "bridge": spec.bridge,
    }
    present = {
        "weapon": bool(fitted),
        "armour": ship.protection > 0,
        "m_drive": parts["m_drive"] is not None,
        "cargo": ship.cargo_tons > 0,
        "j_drive": ship.jump > 0,
        "crew": ship.crew > 0,
    }
    for location, severity in condition.criticals.items():
        if severity and not present.get(location, True):
            raise InputError(f"criticals: it has no {location} to be hit")
    return {name: bool(getattr(parts.get(name), "armoured", False)) for name in LOCATIONS if present.get(name, True)}
