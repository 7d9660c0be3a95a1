"""Who and what works a design in battle: its crew, software, sensors and Power. Any `Value` may be an array."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hgtools.combat.armament import Battery
from hgtools.combat.tables import figures
from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    at_most,
    both,
    either,
    negate,
    plus,
    product,
    round_down,
    round_up,
    total,
    where,
)
from hgtools.ships.drives import thrust_with
from hgtools.ships.worksheet import Worksheet

type Skills = Mapping[str, Value]
"""Skill levels by role, in place of the design's."""

COMBAT_SOFTWARE = (
    "Virtual Crew", "Virtual Gunner", "Evade", "Advanced Fire Control", "Fire Control", "Launch Solution",
    "Electronic Warfare", "Broad Spectrum EW", "Screen Optimiser", "Auto-Repair", "Point Defence", "Battle System",
    "Battle Network", "Anti-Hijack",
)  # fmt: skip
"""The order in which packages get Bandwidth."""


def skill(ship: Worksheet, role: str, skills: Skills) -> Value:
    crew = ship.spec.crew
    return skills.get(role, crew.skills.get(role, crew.skill))


def has_system(ship: Worksheet, *names: str) -> Flag:
    return total([each.count for each in ship.fitted if _is_one_of(each.row.name, names)]) > 0


def best_system_dm(ship: Worksheet, *names: str) -> Value:
    best: Value = 0
    for each in ship.fitted:
        if _is_one_of(each.row.name, names):
            best = at_least(best, where(each.count > 0, each.row.dm, 0))
    return best


def _is_one_of(name: object, names: tuple[str, ...]) -> bool:
    return isinstance(name, str) and name in names  # A system whose version follows the TL has an array of names.


def gunners_needed(ship: Worksheet, fitted: list[Battery]) -> Value:
    """Return the gunners who can work every mount: a commercial crew, less a large ship's reduction (p. 23).

    Screens are left out, as one person can angle any number of them (p. 41).
    """
    by_entry = {battery.entry: battery for battery in fitted if battery.weapon_class.name != "screen"}.values()
    on_a_ship = total([product(each.mounts, each.weapon_class.commercial) for each in by_entry])
    reduction = ship.book.crew_reductions.band(ship.tons).crew_factor
    if anywhere(reduction < 1):
        on_a_ship = at_least(round_down(on_a_ship * reduction), at_most(on_a_ship, 1))
    is_boat = ship.tons <= ship.figures.small_craft_under_tons
    if ship.is_station or not anywhere(is_boat):
        return on_a_ship
    on_a_boat = total([product(each.mounts, each.weapon_class.small_craft_gunners) for each in by_entry])
    return where(both(is_boat, ship.jump == 0), on_a_boat, on_a_ship)


@dataclass(slots=True)
class Software:
    """The packages that run together within the Bandwidth."""

    spare_bandwidth: Value
    running: dict[str, Flag] = field(default_factory=dict)
    ratings: dict[str, Value] = field(default_factory=dict)

    def runs(self, package: str) -> Flag:
        return self.running.get(package, False)

    def rating(self, package: str) -> Value:
        return self.ratings.get(package, 0)


def load_software(ship: Worksheet, fitted: list[Battery], processing: Value) -> Software:
    """Run the best of each useful package that still fits, in the order of `COMBAT_SOFTWARE`."""
    software = Software(processing)
    listed = [ship.book.software[name] for name in ship.spec.computer.software] if ship.spec.computer else []
    for package in COMBAT_SOFTWARE:
        for program in sorted((row for row in listed if row.package == package), key=lambda row: -row.rating):
            useful, more_bandwidth = _need_for(ship, fitted, software, package)
            bandwidth = plus(program.bandwidth, more_bandwidth)
            starts = both(both(useful, negate(software.runs(package))), bandwidth <= software.spare_bandwidth)
            software.running[package] = either(software.runs(package), starts)
            software.ratings[package] = where(starts, program.rating, software.rating(package))
            software.spare_bandwidth = software.spare_bandwidth - where(starts, bandwidth, 0)
    return software


def _need_for(ship: Worksheet, fitted: list[Battery], software: Software, package: str) -> tuple[Flag, Value]:
    """Return whether a package would do anything, and the Bandwidth that it takes beyond its own."""
    uses = {battery.use for battery in fitted}
    match package:
        case "Virtual Crew" | "Virtual Gunner":
            missing = gunners_needed(ship, fitted) - ship.crew_roles.get("gunner", 0)
            if package == "Virtual Crew":
                return either(missing > 0, ship.crew_roles.get("pilot", 0) == 0), 0
            lots = round_up(missing / figures(ship.book).virtual_gunners_per_bandwidth)
            return both(missing > 0, negate(software.runs("Virtual Crew"))), at_least(lots - 1, 0)
        case "Advanced Fire Control":
            return "gun" in uses, 0
        case "Fire Control":
            return both(bool(uses), negate(software.runs("Advanced Fire Control"))), 0
        case "Launch Solution":
            return "launcher" in uses, 0
        case "Screen Optimiser":
            return "screen" in uses, 0
        case "Auto-Repair":
            return has_system(ship, "repair drones"), 0
    return True, 0


@dataclass(slots=True)
class Gunnery:
    """How the mounts are worked. Software, or else the pilot, stands in for missing gunners."""

    skill: Value
    crewed_share: Value = 1
    stand_in_share: Value = 0
    stand_in_skill: Value = 0
    fire_control_points: Value = 0
    """Left over to add to one attack."""

    @property
    def worked_share(self) -> Value:
        return plus(self.crewed_share, self.stand_in_share)


def gunnery(ship: Worksheet, fitted: list[Battery], software: Software, skills: Skills) -> Gunnery:
    level, points = skill(ship, "gunner", skills), software.rating("Fire Control")
    needed = gunners_needed(ship, fitted)
    missing = at_least(needed - ship.crew_roles.get("gunner", 0), 0)
    if not anywhere(missing > 0):
        return Gunnery(level, fire_control_points=points)
    virtual = either(software.runs("Virtual Crew"), software.runs("Virtual Gunner"))
    by_pilot = at_most(ship.crew_roles.get("pilot", 0), 1)
    stand_ins = where(virtual, missing, at_most(missing, where(points > 0, points, by_pilot)))
    stand_in_skill = where(
        virtual,
        plus(software.rating("Virtual Crew"), software.rating("Virtual Gunner")),
        where(points > 0, 0, level + figures(ship.book).pilot_gunnery_dm),
    )
    needed = at_least(needed, 1)
    spare_points = where(virtual, points, at_least(points - missing, 0))
    return Gunnery(level, 1 - missing / needed, stand_ins / needed, stand_in_skill, spare_points)


def bridge_dm(ship: Worksheet) -> int:
    return int(ship.book.bridge_types[ship.spec.bridge.type].dm) if ship.spec.bridge else 0


def _flight_skill(ship: Worksheet, role: str, software: Software, skills: Skills) -> Value:
    level = skill(ship, role, skills)
    if software.runs("Virtual Crew") is not False:
        level = where(ship.crew_roles.get("pilot", 0) == 0, software.rating("Virtual Crew"), level)
    return level


def pilot_skill(ship: Worksheet, software: Software, skills: Skills) -> Value:
    return _flight_skill(ship, "pilot", software, skills)


def drive_thrusts(ship: Worksheet, software: Software) -> tuple[Value, Value]:
    """Return the Thrust of the manoeuvre drive and of the reaction drive, if there is anyone to fly the ship."""
    if ship.is_station:
        return 0, 0
    flown = where(either(ship.crew_roles.get("pilot", 0) > 0, software.runs("Virtual Crew")), 1, 0)
    together = thrust_with(ship, ship.clamped_tons)
    if ship.spec.r_drive is None:
        return product(together, flown), 0
    reaction = at_most(at_least(ship.spec.r_drive.thrust, 0), together)
    return product(together - reaction, flown), product(reaction, flown, where(ship.spec.fuel.hours > 0, 1, 0))


def sensor_dm(ship: Worksheet, software: Software, skills: Skills) -> Value:
    """Return the DM to Electronics (sensors) checks (pp. 19, 21, 56)."""
    return plus(_flight_skill(ship, "sensor_operator", software, skills), sensor_equipment_dm(ship))


def sensor_equipment_dm(ship: Worksheet) -> Value:
    processing = best_system_dm(ship, "improved signal processing", "enhanced signal processing")
    return plus(ship.sensors.dm, processing, bridge_dm(ship))


def countermeasures_dm(ship: Worksheet) -> Value:
    """Return what a countermeasures suite adds to electronic warfare. The lesser one replaces the sensors' DM."""
    lesser = best_system_dm(ship, "countermeasures suite")
    replacing = where(lesser > 0, at_least(lesser - ship.sensors.dm, 0), 0)
    return at_least(replacing, best_system_dm(ship, "military countermeasures suite"))


def sensor_operators(ship: Worksheet) -> Value:
    """Return how many sensor actions the ship can take in a round (pp. 34, 52)."""
    by_size = round_down(ship.tons / figures(ship.book).tons_per_sensor_operator)
    stations = at_most(plus(1, ship.provided("extra sensor stations")), at_least(ship.crew, 1))
    return at_least(by_size, stations)


def essential_power(ship: Worksheet) -> Value:
    """Return the Power for basic systems at half strength, and sensors. Laboratories and the like are shut down."""
    sensors = total([power for section, power in ship.draws if section == "Sensors"])
    return plus(product(ship.basic_power, ship.figures.emergency_basic_power_share), sensors)
