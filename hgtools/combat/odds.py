"""The DMs of an attack and its exact mean damage. Any `Value` may be an array."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.combat import tables
from hgtools.combat.armament import Battery
from hgtools.combat.tables import BANDS, CLOSE, DISTANT, figures
from hgtools.dice.checks import AVERAGE, look_up, mean_shortfall
from hgtools.dice.distribution import dice
from hgtools.ledger.arrays import (
    Array,
    Flag,
    Value,
    anywhere,
    at_least,
    at_most,
    both,
    negate,
    plus,
    product,
    round_down,
    where,
)
from hgtools.ships.worksheet import Worksheet

_DMS = np.arange(-5, 46)
"""From the DM that can't hit to one that no crew reaches."""
_SOAKS = np.arange(-40, 261)
"""Points taken off a damage roll: below zero where linked weapons add more than armour stops."""


@dataclass(slots=True)
class Target:
    """What an attacker's odds depend on."""

    tons: Value
    protection: Value
    tl: Value
    manoeuvres: Flag = True
    is_station: Flag = False
    reflec: Flag = False
    bonded: Flag = False
    """Molecular bonded armour, which tachyons don't pierce."""


def as_target(ship: Worksheet, manoeuvres: Flag) -> Target:
    reflec = any(row.name == "reflec" for row in ship.hull_options)
    bonded = ship.armour_type == ship.book.armour["molecular bonded"].code
    return Target(ship.tons, ship.protection, ship.tl, manoeuvres, ship.is_station, reflec, bonded)


def _target_dm(book: Book, weapon: Row, target: Target) -> Value:
    """Return the DMs that guns and salvos share (pp. 30, 66)."""
    dm = where(target.is_station, figures(book).station_dm, 0)
    if "orbital strike" in weapon.traits:
        dm = plus(dm, where(target.manoeuvres, figures(book).orbital_strike_dm, 0))
    if "orbital bombardment" in weapon.traits:
        dm = plus(dm, where(target.manoeuvres, figures(book).orbital_bombardment_dm, 0))
    return dm


def gun_dm(book: Book, gun: Battery, target: Target) -> Value:
    """Return the DMs for the weapon and for the size and nature of its target (pp. 32, 34)."""
    rules, kind = figures(book), gun.weapon_class
    dm = plus(
        gun.dm,
        at_most(round_down(target.tons / rules.tons_per_size_dm), rules.most_size_dm),
        _target_dm(book, gun.row, target),
    )
    if kind.small_target_tons:
        small = where(target.tons <= kind.small_target_tons, kind.small_target_dm, 0)
        dm = plus(dm, where(target.tons <= kind.tiny_target_tons, kind.tiny_target_dm, small))
    return dm


def range_dm(book: Book, gun: Battery, band: Value, own_tons: Value) -> Value:
    dm = look_up(book.derived(tables.range_dms), band)
    if gun.weapon_class.name != "spinal mount":
        return dm
    position = book.spinal_ranges.band_position(own_tons) * len(BANDS) + band
    return plus(dm, look_up(book.derived(tables.spinal_range_dms), position))


def can_fire(gun: Battery, band: Value, target: Target) -> Flag:
    if not gun.weapon_class.least_target_tons:
        return band <= gun.reach
    return both(band <= gun.reach, negate(both(target.tons < gun.weapon_class.least_target_tons, target.manoeuvres)))


def armour_bias(book: Book, weapon: Row, ap: Value, target: Target) -> Value:
    """Return what is added to the target's Protection against a weapon: reflec, less its AP (pp. 14, 82)."""
    if weapon.family == "tachyon":
        ap = where(target.bonded, 0, ap)
    is_laser = weapon.family == "laser" or weapon.name == "bomb-pumped torpedo"
    return where(both(is_laser, target.reflec), figures(book).reflec_protection, 0) - at_most(ap, 10_000)


def stopped_by(armour: Array | int, loss_per_armour: Array | float, points: Array) -> Array:
    """Return what armour takes off a damage roll: its Protection or, for some spinal mounts, a share (p. 36)."""
    share = np.ceil(points * loss_per_armour * armour - 1e-9).astype(np.int64)
    return np.where(loss_per_armour > 0, share, armour)


def link_bonus(gun: Battery) -> Value:
    return product(gun.linked - 1, gun.dice)


def damage_multiple(gun: Battery) -> int:
    """An ion barbette's x10 stands in for its multiple, as the Fleet Damage table shows."""
    return 1 if "ion" in gun.row.traits and gun.row.dice_factor > 1 else int(gun.weapon_class.damage_multiple)


@lru_cache(maxsize=512)
def _mean_hits(count: int, lowest_face: int, factor: int) -> Array:
    """Return the mean damage of one attack for each of `_DMS` and `_SOAKS`, in one run."""
    roll, two_d = dice(count, lowest_face, factor), dice(2)
    effects = np.arange(_DMS[-1] + two_d.values[-1] - AVERAGE + 1)
    chances = np.zeros((_DMS.size, effects.size))
    for rolled, chance in two_d.outcomes():
        hits = np.flatnonzero(_DMS + rolled >= AVERAGE)
        chances[hits, _DMS[hits] + rolled - AVERAGE] = chance
    excess = roll.mean_excess(np.arange(_SOAKS[0] - effects[-1], _SOAKS[-1] + 1))
    means: Array = np.einsum("de,es->ds", chances, excess[effects[::-1, None] + np.arange(_SOAKS.size)])
    return means.ravel()


def _mean_hit(count: Value, lowest_face: Value, factor: int, position: Value) -> Value:
    if not isinstance(count, np.ndarray) and not isinstance(lowest_face, np.ndarray):
        return look_up(_mean_hits(int(count), int(lowest_face), factor), position)
    mean: Value = 0
    for each_count in np.unique(count).tolist():
        for each_face in np.unique(lowest_face).tolist():
            applies = both(count == each_count, lowest_face == each_face)
            mean = where(applies, _mean_hit(each_count, each_face, factor, position), mean)
    return mean


def _place(value: Value, among: Array) -> Value:
    lowest = int(among[0])
    return at_most(at_least(value - lowest, 0), among.size - 1)


@dataclass(slots=True)
class Shot:
    """One mount's attack on a target, ready to be tried with any DM."""

    gun: Battery
    dm: Value
    soak: Value
    factor: Value

    @classmethod
    def at(cls, book: Book, gun: Battery, target: Target) -> Shot:
        armour = at_least(target.protection + armour_bias(book, gun.row, gun.ap, target), 0)
        factor: Value = damage_multiple(gun) * max(gun.row.auto, 1)
        if "ion" in gun.row.traits:
            armour = 0
        elif gun.row.loss_per_armour:
            armour, factor = 0, factor * at_least(1 - armour * gun.row.loss_per_armour, 0)
        return cls(gun, gun_dm(book, gun, target), armour - link_bonus(gun), factor)

    def mean_damage(self, dm: Value, more_soak: Value = 0) -> Value:
        """Return the mean damage in a round, misses included. For an ion weapon it is Power."""
        gun = self.gun
        position = _place(self.dm + dm, _DMS) * _SOAKS.size + _place(plus(self.soak, more_soak), _SOAKS)
        return product(_mean_hit(gun.dice, gun.lowest_face, int(gun.row.dice_factor), position), self.factor)


def salvo_dm(book: Book, warhead: Row, own_tl: Value, band: Value, target: Target) -> Value:
    """Return a salvo's DMs for its guidance, the range at launch and its target. Its size comes on top."""
    rules = figures(book)
    dm = plus(_target_dm(book, warhead, target), warhead.dm, where(band == DISTANT, rules.distant_launch_dm, 0))
    if "smart" in warhead.traits:
        smart = at_most(at_least(at_least(own_tl, warhead.tl) - target.tl, rules.smart_least_dm), rules.smart_most_dm)
        dm = plus(dm, where(band > CLOSE, smart, 0))
    if warhead.family == "torpedo":
        dm = plus(dm, where(target.tons < rules.torpedo_small_target_tons, rules.torpedo_small_target_dm, 0))
    return dm


def mean_warhead_hits(warheads: Value, dm: Value) -> Value:
    """Return the mean number of a salvo's warheads that strike: the attack's Effect, up to their number."""
    return warheads - mean_shortfall(dm) + mean_shortfall(dm + warheads)


@lru_cache(maxsize=64)
def _mean_warheads(count: int, factor: int) -> Array:
    return dice(count, 1, factor).mean_excess(np.arange(6 * count * factor + 1))


def mean_warhead_damage(book: Book, warhead: Row, target: Target) -> Value:
    """Return the mean damage to the Hull of one warhead that strikes."""
    if "ion" in warhead.traits or not anywhere(warhead.dice > 0):
        return 0
    armour = target.protection + armour_bias(book, warhead, warhead.ap, target)
    return look_up(_mean_warheads(warhead.dice, int(warhead.dice_factor)), armour)
