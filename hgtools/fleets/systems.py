"""A design's weapons and defences, grouped into the weapon systems of a fleet sheet (pp. 111-113)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from math import inf

from hgtools.catalogue.names import listed
from hgtools.catalogue.table import Row
from hgtools.combat import odds
from hgtools.combat.armament import Battery, batteries, stocks
from hgtools.combat.tables import BANDS, DISTANT
from hgtools.errors import InputError
from hgtools.fleets.ratings import FITTINGS
from hgtools.fleets.tables import figures
from hgtools.ships.worksheet import Worksheet

_FITTING_BY_FAMILY = {"meson screen": "meson_screens", "nuclear damper": "dampers", "sandcaster": "sandcasters"}


class Manner(IntEnum):
    """How a system attacks, in the order that targets are chosen."""

    MISSILE = 0
    SPINAL = 1
    GUN = 2
    ION = 3
    DEFENCE = 4


@dataclass(frozen=True, slots=True)
class WeaponSystem:
    """All of a ship's weapons or screens of one type."""

    name: str
    manner: Manner
    count: int
    """Weapons, or the missiles in a salvo."""
    row: Row
    """The weapon, or a launcher's warhead."""
    weapon_class: Row
    damage: int = 0
    """An ion weapon's is its effect."""
    multiple: int = 1
    reach: int = DISTANT
    damage_dm: int = 0
    armoured_target_dm: int = 0
    hit_dms: tuple[int, ...] = (0,) * len(BANDS)
    """A spinal mount's, by range."""
    rounds: float = inf
    """Ammunition, for all its weapons together."""
    round_cr: float = 0
    hardened: bool = False
    gives: tuple[float, ...] = (0,) * len(FITTINGS)

    def times(self, number: int) -> WeaponSystem:
        gives = tuple(each * number for each in self.gives)
        return replace(self, count=self.count * number, rounds=self.rounds * number, gives=gives)


def merged(systems: list[WeaponSystem]) -> list[WeaponSystem]:
    """Return systems with the like ones made one, heaviest first."""
    alike: dict[WeaponSystem, WeaponSystem] = {}
    for system in systems:
        key = replace(system, count=0, rounds=0, gives=())
        if other := alike.get(key):
            gives = tuple(map(sum, zip(system.gives, other.gives, strict=True)))
            system = replace(key, count=system.count + other.count, rounds=system.rounds + other.rounds, gives=gives)
        alike[key] = system
    return sorted(
        alike.values(), key=lambda each: (each.manner >= Manner.ION, -each.damage * each.multiple * each.count)
    )


def weapon_systems(ship: Worksheet, ammunition: Mapping[str, int]) -> tuple[list[WeaponSystem], list[str]]:
    """Return a ship's systems, and a note on each weapon or warhead that the fleet rules have no figure for."""
    fitted, book = batteries(ship), ship.book
    aboard = _rounds_aboard(ship, fitted, ammunition)
    systems, unlisted = [], list[str]()
    for battery in fitted:
        if battery.use == "launcher" and battery.salvo:
            systems.append(_plain(ship, battery, Manner.MISSILE, int(battery.salvo)))
        elif system := _gun(ship, battery) or _defence(ship, battery):
            systems.append(system)
        elif battery.row.family != "black globe":
            unlisted.append(battery.row.name)
    loaded = []
    for system in (systems := merged(systems)):
        if system.manner == Manner.DEFENCE or not system.row.feed:
            loaded.append(system)
            continue
        share = system.count / sum(each.count for each in systems if each.row.feed == system.row.feed)
        rounds = {name: each * share for name, each in aboard.items() if book.ammunition[name].feed == system.row.feed}
        if system.manner == Manner.MISSILE:
            unlisted += [name for name in rounds if name not in book.fleet_warheads.by_name]
            loaded += _salvos(ship, system, {name: each for name, each in rounds.items() if name not in unlisted})
        else:
            round_cr = _round_cr(book.ammunition[system.row.feed])
            loaded.append(replace(system, rounds=sum(rounds.values()), round_cr=round_cr))
    return merged(loaded), [f"{name}: no figures in the fleet tables" for name in dict.fromkeys(unlisted)]


def _rounds_aboard(ship: Worksheet, fitted: list[Battery], stated: Mapping[str, int]) -> dict[str, int]:
    """What is stated for a weapon replaces all that the design has for it."""
    table = ship.book.ammunition
    feeds = {battery.row.feed for battery in fitted if battery.use in ("gun", "launcher")} - {""}
    for name in stated:
        if table[name].feed not in feeds:
            counted = f" Its weapons take {listed(sorted(feeds), 'and')}." if feeds else ""
            raise InputError(f'ammunition: it has no weapon that spends "{name}" in a fleet battle.{counted}')
    restated = {table[name].feed for name in stated}
    kept = {name: int(number) for name, number in stocks(ship, fitted).items() if table[name].feed not in restated}
    return {name: number for name, number in (kept | dict(stated)).items() if number}


def _round_cr(row: Row) -> float:
    return float(row.mcr * 1e6 / row.rounds_priced / row.attacks_each)


def _plain(ship: Worksheet, battery: Battery, manner: Manner, count: int) -> WeaponSystem:
    kind = battery.weapon_class
    kind = ship.book.weapon_classes["turret"] if kind.name == "fixed mount" else kind
    return WeaponSystem(
        battery.row.name, manner, count, battery.row, kind, hardened=ship.spec.weapons[battery.entry].hardened
    )


def _gives(**fittings: float) -> tuple[float, ...]:
    return tuple(float(fittings.get(name, 0)) for name in FITTINGS)


def _gun(ship: Worksheet, battery: Battery) -> WeaponSystem | None:
    book = ship.book
    if (listing := book.fleet_weapons.by_name.get(battery.row.name)) is None:
        return None
    mounts, count = int(battery.mounts), int(battery.mounts * battery.linked)
    gun = replace(_plain(ship, battery, Manner.GUN, count), reach=int(battery.reach), damage=listing.fleet_damage)
    multiple = int(gun.weapon_class.damage_multiple)
    if listing.ion_points:
        return replace(gun, manner=Manner.ION, damage=listing.ion_points)
    if gun.weapon_class.name == "spinal mount":
        factor = ship.spec.weapons[battery.entry].multiple or 1
        hit_dms = tuple(int(battery.dm + odds.range_dm(book, battery, band, ship.tons)) for band in BANDS)
        return replace(gun, manner=Manner.SPINAL, multiple=int(multiple * factor), hit_dms=hit_dms)
    improved = battery.lowest_face > 1 or battery.ap > battery.row.ap
    return replace(
        gun,
        multiple=multiple,
        damage_dm=figures(book).yield_dm * bool(improved),
        armoured_target_dm=listing.armoured_target_dm,
        gives=_gives(laser_turrets=mounts, linked_lasers=count - mounts) if battery.is_turret_laser else gun.gives,
    )


def _defence(ship: Worksheet, battery: Battery) -> WeaponSystem | None:
    count = int(battery.mounts * battery.linked)
    if listing := ship.book.fleet_salvo_defences.by_name.get(battery.row.name):
        gives = {"repulsors" if battery.use == "repulsor" else "point_defence": count * listing.salvo_points}
    elif fitting := _FITTING_BY_FAMILY.get(battery.row.family):
        gives = {fitting: count}
    else:
        return None
    return replace(_plain(ship, battery, Manner.DEFENCE, count), gives=_gives(**gives))


def _salvos(ship: Worksheet, launchers: WeaponSystem, rounds: dict[str, float]) -> list[WeaponSystem]:
    """Share a salvo among the warheads aboard in proportion to their numbers, as on the Pantheress's sheet."""
    warheads = ship.book.fleet_warheads
    salvos, places, left = list[WeaponSystem](), launchers.count, sum(rounds.values())
    for name in sorted(rounds, key=lambda name: -warheads[name].fleet_damage)[:places]:
        to_come = min(len(rounds), launchers.count) - len(salvos) - 1
        count = min(max(round(places * rounds[name] / left), 1), places - to_come) if to_come else places
        places, left, row = places - count, left - rounds[name], ship.book.ammunition[name]
        figures = {"damage": warheads[name].fleet_damage, "rounds": rounds[name], "round_cr": _round_cr(row)}
        salvos.append(replace(launchers, name=name, count=count, row=row, **figures))
    return salvos
