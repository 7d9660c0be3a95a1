"""What each ship and fleet can still do, worked out again whenever its condition changes."""

from typing import Any

import numpy as np

from hgtools.combat.state import Fate, among
from hgtools.fleets import ratings
from hgtools.fleets.roster import DAMPERS, MESON_SCREENS
from hgtools.fleets.runs import Array, add_rows
from hgtools.fleets.state import DAMPER_POOL, DESTROYED, MESON_POOL, WORKING, Battles
from hgtools.fleets.tables import by_score
from hgtools.ledger.arrays import TOLERANCE

_FASTEST = 10**6


def refresh(b: Battles, units: Array) -> None:
    if not units.size:
        return
    b.stale[units] = False
    kind, side, group, exposures = b.kinds[b.kind[units]], b.side[units], b.group[units], b.exposures[units]
    harms = b.harms.take(units, axis=0).T.astype(np.int64, order="C")
    dm, skill_dm, thrust_lost, systems_lost, no_power, no_sensors, no_drive, no_software, no_jump = harms
    powered = no_power == 0
    skill = kind.crew_skill + b.morale[side] + skill_dm + by_score(b.book, "fleet_radiation", "skill_dm", exposures)
    software_runs = (no_software == 0) & (b.software_back[units] <= b.round)
    offence, missile_offence, defence = ratings.dms(kind, skill, software_runs)
    disorder_dm = b.disorder_dm[side]
    dm += disorder_dm - kind.flicker
    defence += disorder_dm + b.rules.close_formation_dm * b.detachments.is_close[group]
    b.skill[units], b.software_runs[units] = skill, software_runs
    b.offence[units], b.missile_offence[units] = offence + dm, missile_offence + dm
    b.defence[units] = defence + b.rules.breaking_off_dm * b.fleeing[group]
    b.armour[units] = ratings.armour(b.rules, b.protection[units])
    b.can_fire[units] = powered & (no_sensors == 0)
    b.can_jump[units] = powered & kind.jumps & (no_jump == 0)

    thrust = np.maximum(kind.thrust - thrust_lost - kind.flicker, 0) * (powered & (no_drive == 0))
    b.offline_if_hardened[units] = systems_lost
    if b.has.ion:
        drained = np.minimum(b.ion[0][units], thrust) * ~kind.hardened_drive
        thrust, systems_lost = thrust - drained, systems_lost + b.ion[0][units] - drained
    b.thrust[units], b.offline[units] = thrust, systems_lost

    craft = b.craft[units] * powered
    fittings = np.multiply(b.fittings.take(units, axis=0).T, craft, order="C")
    batteries, turrets, linked, repulsors, meson_screens, dampers, sand = fittings
    fit = 1 - by_score(b.book, "fleet_radiation", "defence_lost", exposures)
    jamming = ratings.electronic_warfare(b.rules, b.operators[units] * craft, kind.jamming * software_runs, skill)
    pools = (
        batteries + jamming * fit,
        ratings.laser_defence(turrets, linked, skill) * fit,
        repulsors * fit,
        ratings.screen_points(b.rules, meson_screens, skill),
        ratings.screen_points(b.rules, dampers, skill),
        sand,
    )
    for pool, points in zip(b.pools, pools, strict=True):
        pool[units] = points


def refresh_all(b: Battles) -> None:
    """Bring every unit up to date. A detachment has the Thrust of its slowest ship."""
    refresh(b, b.units[b.stale[b.units]])
    b.group_thrust[:] = _FASTEST
    np.minimum.at(b.group_thrust, b.group[b.units], b.thrust[b.units])
    b.group_thrust *= b.present


def mark_stale(b: Battles, sides: Array) -> None:
    """`sides` is true for each whose ships have all been affected."""
    if sides.any():
        b.stale |= sides.repeat(b.unit_counts)


def take_census(b: Battles) -> None:
    """Drop whatever is out of the fight, and count the weapons that are left."""
    active = (b.fate <= Fate.ABOARD) & b.running[b.side]
    b.units = among(active)
    systems = b.systems
    counts = b.mounts.take(systems) * ((b.craft + b.aboard) * active).take(b.owner.take(systems))
    counts *= b.salvos_left.take(systems) * np.maximum(counts, 1) >= 1 - TOLERANCE
    b.weapons = np.bincount(b.battery.take(systems), counts, b.weapons.size).reshape(b.weapons.shape)
    b.systems = systems[counts > 0]
    b.is_armed = b.weapons.any(axis=1)
    b.present[:] = False
    b.present[b.group[b.units]] = True


def is_ready(b: Battles, systems: Array, owner: Array, arm: Any) -> Array:
    """Return whether each system can attack now. A ship that must take some offline gives up its lightest."""
    offline = b.offline.take(owner)
    if b.has.ion:
        offline = np.where(arm.hardened, b.offline_if_hardened.take(owner), offline)
    working = (b.condition.take(systems) == WORKING) & (arm.spared >= offline)
    return working & b.can_fire.take(owner) & (b.fate.take(owner) == Fate.FIGHTING)


def irradiates(b: Battles, arm: Any, units: Array) -> Array:
    """Return whether each weapon's damage would expose a crew. A screen spares the one point that stops it."""
    target = b.kinds[b.kind[units]]
    screened = (arm.soak == MESON_SCREENS) & (b.pools[MESON_POOL][units] > 0)
    screened |= (arm.soak >= DAMPERS) & (b.pools[DAMPER_POOL][units] > 0)
    return arm.radiation & (arm.is_meson | ~target.antirad) & ~target.is_squadron & ~screened


def set_condition(b: Battles, systems: Array, condition: int) -> None:
    """Disable, destroy or mend some systems, with whatever they add to their ships' defences."""
    systems = np.unique(systems)
    systems = systems[b.condition[systems] < DESTROYED]
    owner, arm = b.owner[systems], b.arms[b.arm[systems]]
    change = int(condition == WORKING) - (b.condition[systems] == WORKING)
    add_rows(b.fittings, owner, arm.gives * change[:, None])
    if condition == DESTROYED:
        b.mounts[systems] = 0
        np.subtract.at(b.weapons_left, owner[arm.spared >= 0], 1)
    b.condition[systems], b.stale[owner] = condition, True
