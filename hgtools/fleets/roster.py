"""Every fleet of some match-ups, as arrays that a battle starts from.

A `kind` is a division of one of the fleets, and an `arm` is one of a kind's systems. A `battery` is all the like
weapons in a detachment, whatever ships they are on: they choose their targets together.
"""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.combat import odds, operations, sensing, tables
from hgtools.combat.armament import plain_battery
from hgtools.combat.orders import LOCATIONS
from hgtools.combat.state import NOBODY
from hgtools.combat.tables import ADJACENT, BAND_COUNT, BANDS
from hgtools.fleets.chart import read_position
from hgtools.fleets.forces import Detachment, Division, Force
from hgtools.fleets.orders import LASERS, TARGETS
from hgtools.fleets.runs import Array, Columns, starts_of
from hgtools.fleets.systems import Manner, WeaponSystem
from hgtools.fleets.tables import figures
from hgtools.ships.worksheet import Worksheet

NEVER = -1
NO_SOAK, SAND, MESON_SCREENS, DAMPERS, DAMPERS_AND_SAND = range(5)
"""What takes the damage of an attack."""
_FROM_SHEET = (
    "is_squadron", "thrust", "tl_dm", "fire_control", "launch_solution", "evade", "jamming", "crew_skill",
    "sensor_operators",
)  # fmt: skip

type Figures = dict[str, Any]


class Roster:
    def __init__(self, forces: Sequence[Force]) -> None:
        self.forces = forces
        self.book = book = forces[0].divisions[0].sheet.book
        self.rules = figures(book)
        self._kinds: list[Figures] = []
        self._arms: list[Figures] = []
        self.arm_systems: list[WeaponSystem] = []
        units, systems, batteries, kinds = zip(*map(self._enrol, forces), strict=True)
        self.kinds, self.arms = Columns.of(self._kinds), Columns.of(self._arms)
        self.units, self.systems = Columns.joined(units), Columns.joined(systems)
        """Those of each force in turn. A place is counted from the first of its own force."""
        self.unit_counts: Array = np.array([len(each) for each in units])
        self.system_counts: Array = np.array([len(each) for each in systems])
        self.unit_starts, self.system_starts = starts_of(self.unit_counts), starts_of(self.system_counts)
        self.division_kinds = _padded(kinds)
        self.battery_arms = _padded([[arm for arm, _ in each] for each in batteries])
        self.battery_weapons = _padded([[count for _, count in each] for each in batteries], 0)
        """By force and battery: one of its arms, and the weapons that it starts with."""
        self.divisions, self.batteries = self.division_kinds.shape[1], self.battery_arms.shape[1]
        self.battery_groups = self.kinds.group[self.arms.kind[self.battery_arms]]
        self.battery_launches = self.arms.manner[self.battery_arms] == Manner.MISSILE
        self.groups = max(len(force.detachments) for force in forces)
        rows = [
            _detachment(book, force, force.detachments[min(place, len(force.detachments) - 1)])
            for force in forces
            for place in range(self.groups)
        ]
        self.detachments = Columns.of(rows)
        """Each force has `groups` rows."""
        self.commands = Columns.of([_command(force) for force in forces])

    def _enrol(self, force: Force) -> tuple[Columns, Columns, list[tuple[int, int]], list[int]]:
        first_kind, first_arm, keys = len(self._kinds), len(self._arms), list[Any]()
        for place, division in enumerate(force.divisions):
            group = force.detachments.index(division.detachment)
            figures = _kind(self.book, division) | {"division": place, "group": group, "first_arm": len(self._arms)}
            attacks = sum(each.manner < Manner.DEFENCE for each in division.sheet.systems)
            for rank, system in enumerate(division.sheet.systems, 1):
                self._arms.append(_arm(self.book, system) | {"kind": len(self._kinds), "spared": attacks - rank})
                self.arm_systems.append(system)
                keys.append(_battery_key(division, group, figures["flicker"], system))
            self._kinds.append(figures)
        # A ship with no system at all still needs a row to point at.
        self._arms.append(_arm(self.book, blank := _blank(self.book)) | {"kind": first_kind, "spared": 0})
        self.arm_systems.append(blank)
        attacking = sorted(dict.fromkeys(key for key in keys if key[0] < Manner.DEFENCE), key=lambda key: key[:2])
        numbers = {key: number for number, key in enumerate(attacking)}
        battery_of_arm = np.array([numbers.get(key, len(numbers)) for key in keys], np.int64)

        units = _units(force, first_kind)
        arm_counts = np.array([len(each.sheet.systems) for each in force.divisions])[units.kind - first_kind]
        first_arms = np.array([each["first_arm"] for each in self._kinds[first_kind:]])[units.kind - first_kind]
        units.arm_count, units.first_system = arm_counts, starts_of(arm_counts)
        unit = np.arange(len(units)).repeat(arm_counts)
        arm = np.arange(unit.size) + (first_arms - units.first_system)[unit]
        battery = battery_of_arm[arm - first_arm]
        order = battery.argsort(kind="stable")
        systems = Columns(unit=unit, arm=arm, battery=np.where(battery < len(numbers), battery, NOBODY)).only(order)
        systems.by_unit = order.argsort()
        counts = np.array([each["count"] for each in self._arms[first_arm:]])[arm - first_arm] * units.size[unit]
        weapons = np.bincount(battery, counts, len(numbers) + 1)
        batteries = [(first_arm + keys.index(key), int(weapons[number])) for key, number in numbers.items()]
        return units, systems, batteries or [(len(self._arms) - 1, 0)], list(range(first_kind, len(self._kinds)))


def _padded(rows: Sequence[Sequence[int]], filler: int | None = None) -> Array:
    """Return rows of one length. By default a short one repeats its last entry."""
    width = max(map(len, rows))
    return np.array([[*row, *[row[-1] if filler is None else filler] * (width - len(row))] for row in rows])


def _blank(book: Book) -> WeaponSystem:
    return WeaponSystem("", Manner.DEFENCE, 0, book.weapons["sandcaster"], book.weapon_classes["turret"])


def _battery_key(division: Division, group: int, flicker: int, system: WeaponSystem) -> tuple[Any, ...]:
    """Systems with the same key do the same damage, weapon for weapon. The heaviest sort first."""
    sheet = division.sheet
    aim: Any = sheet.missile_offence if system.manner == Manner.MISSILE else sheet.offence
    aim = (sheet.crew_skill, sheet.fire_control) if system.manner == Manner.SPINAL else aim
    weapon = replace(system, count=0, rounds=0, hardened=False, gives=())
    return system.manner, -system.damage * system.multiple, group, division.doctrine.targets, aim, flicker, weapon


def _units(force: Force, first_kind: int) -> Columns:
    firsts = dict(zip(force.divisions, starts_of(np.array([len(each.sizes) for each in force.divisions])), strict=True))
    parts = []
    for kind, division in enumerate(force.divisions, first_kind):
        size, place = np.array(division.sizes), np.arange(len(division.sizes))
        carrier, ahead = np.full(size.size, NOBODY), np.zeros_like(size)
        if division.carrier:
            aboard, turn = np.divmod(place, size.size // len(division.carrier.sizes))
            carrier, ahead = firsts[division.carrier] + aboard, division.launched_before + turn * size
        is_flagship = (place == 0) & (division is force.flagship)
        parts.append(Columns(kind=place * 0 + kind, size=size, carrier=carrier, ahead=ahead, is_flagship=is_flagship))
    return Columns.joined(parts)


def _kind(book: Book, division: Division) -> Figures:
    sheet, condition, doctrine = division.sheet, division.condition, division.doctrine
    ship: Worksheet = sheet.designs[0].evaluation.worksheet
    rules, hull = tables.figures(book), condition.hull or sheet.hull
    target = odds.as_target(ship, sheet.thrust > 0)
    spinal = plain_battery(book, book.weapons["meson spinal mount"])
    in_jump_drive = ship.j_drive.tons * rules.capacitor_share_of_jump_drive * rules.points_per_capacitor_ton
    return {name: getattr(sheet, name) for name in _FROM_SHEET} | {
        **asdict(sensing.signature(ship)),
        "sensor_dm": int(operations.sensor_equipment_dm(ship)),
        "hull_each": hull if sheet.is_squadron else sheet.hull,
        "starting_hull": hull,
        "protection": sheet.protection if condition.armour is None else condition.armour,
        "price_cr": sheet.total_mcr * 1e6,
        "jumps": sheet.jump > 0,
        "is_small": sheet.tons < figures(book).small_target_tons,
        "fights": sheet.is_armed or bool(sheet.carried and condition.launch_craft),
        "carries": bool(sheet.carried and condition.launch_craft),
        "attacks": sum(each.manner < Manner.DEFENCE for each in sheet.systems),
        "fittings": list(map(float, sheet.fittings.values())),
        "antirad": "Antirad" in sheet.traits,
        "reflec": "Reflec" in sheet.traits,
        "hardened": "Hardened" in sheet.traits,
        "hardened_drive": bool(ship.spec.m_drive and ship.spec.m_drive.hardened),
        "shares_defence": "Fleet Defence" in sheet.traits and doctrine.formation == "close",
        "flicker": doctrine.flicker * ("Black Globe" in sheet.traits),
        "capacitors": float(in_jump_drive + ship.provided("points of globe capacitors")),
        "spinal_dm": int(odds.gun_dm(book, spinal, target)),
        "spinal_can_hit": bool(odds.can_fire(spinal, ADJACENT, target)),
        "targets": TARGETS.index(doctrine.targets),
        "lasers": LASERS.index(doctrine.lasers),
        "criticals": [condition.criticals.get(location, 0) for location in LOCATIONS],
        "launch_rate": division.launch_rate,
        # Each recovers a craft in a round (p. 63). A ship with none manages one, as it does in launching.
        "decks": max(sum(int(each.count) for each in ship.fitted if each.row.name == "recovery deck"), 1),
    }


def _arm(book: Book, system: WeaponSystem) -> Figures:
    row, rules, is_salvo = system.row, figures(book), system.manner == Manner.MISSILE
    flight: Array = tables.flight_rounds(book, row.thrust) if is_salvo else np.zeros(len(BANDS), np.int64)
    halvings = flight // tables.figures(book).salvo_halving_rounds * (is_salvo and not row.endures)
    points = rules.torpedo_points if row.family == "torpedo" else 1
    is_sanded = "sand" in row.stopped_by
    soak = (DAMPERS_AND_SAND if is_sanded else DAMPERS) if "nuclear damper" in row.stopped_by else SAND * is_sanded
    return {
        "manner": int(system.manner),
        "count": system.count,
        "salvos": system.rounds / max(system.count, 1),
        "round_cr": system.round_cr,
        "is_fed": bool(system.round_cr),
        "damage": system.damage,
        "multiple": system.multiple,
        "reach": system.reach,
        "damage_dm": system.damage_dm,
        "armoured_target_dm": system.armoured_target_dm,
        "hit_dms": np.resize(system.hit_dms, BAND_COUNT),
        "flight": np.resize(flight, BAND_COUNT),
        "halvings": np.resize(halvings, BAND_COUNT),
        "salvo_points": points / (1 - rules.multi_warhead_share * (is_salvo and row.warheads > 1)),
        "antiradiation": is_salvo and row.special == "antiradiation",
        "is_meson": row.family == "meson",
        "is_turret": system.weapon_class.name == "turret" and not is_salvo,
        "is_bay": system.weapon_class.name not in ("turret", "barbette"),
        "is_laser_turret": system.manner == Manner.GUN and any(system.gives),
        "radiation": "radiation" in row.traits,
        "soak": MESON_SCREENS if "meson screen" in row.stopped_by else soak,
        "criticals_max_tons": float(system.weapon_class.criticals_max_tons),
        "hardened": system.hardened,
        "gives": list(map(float, system.gives)),
    }


def _detachment(book: Book, force: Force, detachment: Detachment) -> Figures:
    doctrine, home = detachment.doctrine, detachment.home or detachment
    position = doctrine.position and read_position(book, doctrine.position)
    ships = sum(len(each.sizes) for each in force.divisions if each.detachment is detachment)
    is_apart = doctrine.position != force.detachments[0].doctrine.position
    return {
        "wanted_band": NEVER if doctrine.range is None else book.range_bands[doctrine.range].code,
        "flee_at": float(
            doctrine.flee if isinstance(doctrine.flee, float) else 1 if doctrine.flee == "always" else NEVER
        ),
        "flees_if_harmless": doctrine.flee != "never",
        "is_close": doctrine.formation == "close" and ships > 1,
        "is_reserve": bool(doctrine.reserve),
        "starts_behind": bool(home.doctrine.reserve and home is not force.detachments[0] and not is_apart),
        "has_terrain": doctrine.terrain is not None,
        "is_placed": bool(position),
        "km": position.km if position else 0j,
        "ring": position.ring if position else 0,
        "home": force.detachments.index(home),
        "sets_off": detachment.sets_off,
        "thrust": min(each.sheet.thrust for each in force.divisions if each.detachment is detachment),
    }


def _command(force: Force) -> Figures:
    tactics_dm, leadership = force.command_dms
    return {
        "tactics_dm": tactics_dm,
        "leadership": leadership,
        "dispersing": force.command.dispersing,
        "has_flagship": force.flagship is not None,
        "ships": sum(len(each.sizes) for each in force.own),
        "hull": sum(each.sheet.hull * sum(each.sizes) for each in force.own),
    }
