"""The actions step: sensor operators, engineers and the jump (Core Rulebook; pp. 27, 54-56, 74, 83)."""

import numpy as np

from hgtools.combat import criticals, sensing, tables
from hgtools.combat.critical_table import WORST, critical_table, entry_of
from hgtools.combat.detection import signatures_of
from hgtools.combat.state import (
    BRIDGE,
    CREW,
    FUEL,
    J_DRIVE,
    M_DRIVE,
    NOBODY,
    POWER_PLANT,
    SENSORS,
    WEAPON,
    Battles,
    Fate,
    among,
)
from hgtools.combat.systems import DRIVE_OVERLOAD, PLANT_OVERLOAD
from hgtools.combat.tables import LONG
from hgtools.dice.checks import AVERAGE
from hgtools.ledger.arrays import Array

_REPAIR_ORDER = np.array([POWER_PLANT, SENSORS, M_DRIVE, WEAPON, BRIDGE, J_DRIVE, FUEL])
_MOST_VITAL = _REPAIR_ORDER[[(jobs & -jobs).bit_length() - 1 for jobs in range(2**_REPAIR_ORDER.size)]]
_SEVERITIES = np.arange(WORST + 1)
_MOST_TRIES_COUNTED = 100
_MOST_REPAIRS = 3
"""Attempts in a round, each at a different location."""


def take_actions(b: Battles) -> None:
    able = b.active & ~b.unaware
    if b.has.reaction_drives:
        able &= b.conscious_from <= b.round
    _work_sensors(b, able)
    _repair(b, able)
    _overload(b, able)
    if "buffer" in b.pools:
        _recharge_shields(b)
    if b.terms.jump_after is not None:
        _jump(b, among(able & b.fleeing & b.can_jump & (b.rounds_fled >= b.terms.jump_after)))
    criticals.resolve(b)


def _work_sensors(b: Battles, able: Array) -> None:
    """Operators first lock on to the foe, then jam salvos, and then break the enemy's lock."""
    operators = b.ships.sensor_operators[b.kind] * (able & (b.sight >= 0))
    units = among((operators > 0) & (b.lock != b.foe) & (b.gun_share > 0) & ~b.fleeing)
    units = units[b.towards_foe(b.may_fire)[units] & b.active[b.quarry[units]]]
    operators[units] -= 1
    target = b.quarry[units]
    dm = b.sensor_dm[units]
    if b.has.stealth:
        dm = dm + sensing.stealth_dm(b.ships.tl[b.kind[units]], signatures_of(b, target))
    locked = units[b.rolls.two_d(units.size) + dm - b.flicker[target] >= AVERAGE]
    b.lock[locked] = b.foe[locked]
    b.note("locked", locked, target=b.quarry[locked])
    if len(b.salvos):
        _jam_salvos(b, operators, able)
    locks, own_place = np.where(b.active, b.lock, NOBODY).astype(np.int8), b.place.astype(np.int8)
    for place, lock in enumerate(b.of_enemies(locks)):
        _break_locks(b, among(lock == own_place), place, operators)


def _jamming_dm(b: Battles, units: Array) -> Array:
    dm: Array = b.sensor_dm[units] + b.ships.countermeasures_dm[b.kind[units]]
    return dm + b.roster.ratings["Electronic Warfare"][b.program[units]]


def _jam_salvos(b: Battles, operators: Array, able: Array) -> None:
    salvos, rules = b.salvos, b.rules
    needed = np.where(salvos.launched == b.round, rules.salvo_detection_target, AVERAGE)
    size_dm = (salvos.count // rules.missiles_per_detection_dm).clip(max=rules.most_salvo_detection_dm)
    salvos.noticed[:] |= b.rolls.two_d(len(salvos)) + b.sensor_dm[salvos.target] + size_dm >= needed
    noticed = among((salvos.noticed > 0) & able[salvos.target])
    for turn in b.in_turns(salvos.target[noticed]):
        those = noticed[turn]
        units = salvos.target[those]
        manned = operators[units] > 0
        automatic = b.roster.runs["Broad Spectrum EW"][b.program[units]] & (salvos.band[those] <= LONG)
        acting = among(manned | automatic)
        those, units, manned = those[acting], units[acting], manned[acting]
        operators[units] -= manned
        dm = _jamming_dm(b, units) - b.ships.sensor_skill[b.kind[units]] * ~manned
        effect = b.rolls.two_d(units.size) + dm - rules.missile_jamming_target
        removed = np.minimum(effect.clip(0), salvos.count[those])
        salvos.count[those] -= removed
        b.last_jammed[units] = b.round
        b.tally("jammed", salvos.arm[those], removed)
        b.note("jammed", units, arm=salvos.arm[those], count=removed, left=salvos.count[those])


def _break_locks(b: Battles, units: Array, place: int, operators: Array) -> None:
    units = units[b.ships.jams[b.kind[units]] & (operators[units] > 0)]
    holder, dm = b.enemy_at(place, units), _jamming_dm(b, units)
    operators[units] -= 1
    b.last_jammed[units] = b.round
    dm += dm.clip(0) * b.ships.easily_jammed[b.kind[holder]]
    broken = among(b.rolls.two_d(units.size) + dm > b.rolls.two_d(units.size) + b.sensor_dm[holder])
    b.lock[holder[broken]] = NOBODY
    b.note("unlocked", units[broken], target=holder[broken])


def _repair(b: Battles, able: Array) -> None:
    """Engineers and drones each try one repair, the most vital first. Auto-Repair adds to the first attempt."""
    if b.anyone_patched and b.round >= b.rules.rounds_an_hour:
        _lapse(b)
    if b.ships.frozen_watch.any():
        revived = among(
            able & (b.frozen_watch > 0) & (critical_table(b.roster.book).dm[entry_of(0, CREW, b.harm[CREW])] < 0)
        )
        b.harm[CREW][revived], b.frozen_watch[revived], b.stale[revived] = 0, 0, True
        b.note("revived", revived)
    units = among(b.mendable & able)
    if not units.size:
        return
    ships, kind = b.ships, b.kind[units]
    repairable = critical_table(b.roster.book).repairable
    # The jobs waiting, a bit for each location, with the most vital lowest.
    waiting = np.zeros(units.size, np.int64)
    for bit, location in enumerate(_REPAIR_ORDER):
        waiting += (repairable[entry_of(0, int(location), _SEVERITIES)] << bit).take(b.harm[location].take(units))
    b.mendable[units] = waiting > 0
    for attempt in range(_MOST_REPAIRS):
        those = among((waiting > 0) & (ships.engineers + ships.repair_drones > attempt)[kind])
        if not those.size:
            return
        units, kind, waiting = units[those], kind[those], waiting[those]
        by_drones = np.minimum(ships.engineer, b.rules.repair_drone_skill)
        dm = np.where(ships.engineers > attempt, ships.engineer, by_drones)[kind]
        if not attempt:
            dm += b.roster.ratings["Auto-Repair"][b.program[units]]
        _try_repair(b, units, _MOST_VITAL[waiting], dm)
        waiting &= waiting - 1


def _try_repair(b: Battles, units: Array, location: Array, dm: Array) -> None:
    places, harm, tries = location * b.kind.size + units, b.harm.ravel(), b.repair_tries.ravel()
    earlier = tries[places]
    dm = dm + b.dm[units] + (earlier - harm[places])
    if b.roster.weapon_repair_dm.any():
        dm += (location == WEAPON) * b.roster.weapon_repair_dm[b.kind[units]]
    tries[places] = earlier + (earlier < _MOST_TRIES_COUNTED)
    done = among(b.rolls.two_d(units.size) + dm >= AVERAGE)
    units, location, places = units[done], location[done], places[done]
    tries[places], b.stale[units] = 0, True
    if b.switches.repairs == "lower severity":
        b.severity.ravel()[places] = harm[places] = harm[places] - 1
    else:
        harm[places] = 0
        b.patched_until.ravel()[places] = b.round + b.rolls.one_d(units.size) * b.rules.rounds_an_hour
        b.anyone_patched = True
    b.leak_tons[units[location == FUEL]] = 0
    if (armed := units[among(location == WEAPON)]).size:
        for working, disabled, spoilt in zip(b.working, b.disabled, b.spoilt, strict=True):
            working[armed] += disabled[armed]
            disabled[armed], spoilt[armed] = 0, False
    b.note("repaired", units, location=location)


def _lapse(b: Battles) -> None:
    """A repair made under fire lasts 1D hours. Mended weapons and leaks hold."""
    location, units = np.divmod(among(b.patched_until.ravel() == b.round), b.kind.size)
    fails = (location != WEAPON) & (location != FUEL) & b.active[units]
    location, units = location[fails], units[fails]
    b.harm[location, units] = b.severity[location, units]
    b.stale[units] = b.mendable[units] = True
    b.note("lapsed", units, location=location)


def _overload(b: Battles, able: Array) -> None:
    """An idle engineer overloads the drive in a close chase, or a plant that is short, while the odds are good."""
    b.stale |= b.overloaded.any(axis=0)
    b.overloaded[:] = False
    chase = (b.fleeing | b.fleeing[b.quarry]) & (abs(b.thrust - b.thrust[b.quarry]) <= 1) & (b.thrust > 0)
    idle, rules = able & ~b.mendable, b.rules
    for system, location, wanted in (
        (DRIVE_OVERLOAD, M_DRIVE, chase),
        (PLANT_OVERLOAD, POWER_PLANT, b.spare_power < -1),
    ):
        units = among(idle & wanted)
        kind = b.kind[units]
        dm = b.ships.engineer[kind] + b.dm[units] + rules.overload_repeat_dm * b.overloads[system][units].astype(int)
        trying = among((dm > 0) & (b.ships.engineers[kind] > 0))
        if not trying.size:
            continue
        units = units[trying]
        effect = b.rolls.two_d(units.size) + dm[trying] - rules.overload_target
        b.overloads[system][units] += 1
        b.overloaded[system][units[effect >= 0]] = b.stale[units[effect >= 0]] = True
        mishap = effect <= rules.overload_mishap_effect
        b.note("overload", units, location=location, effect=effect, mishap=mishap)
        hurt = units[mishap]
        criticals.suffer(b, hurt, np.ones(hurt.size, np.int64), np.full(hurt.size, location))


def _recharge_shields(b: Battles) -> None:
    dm = b.ships.engineer[b.kind] + b.dm
    boosted = (b.rolls.two_d(b.kind.size) + dm >= b.rules.shield_boost_target) & (b.ships.engineers[b.kind] > 0)
    b.shield = np.minimum(b.shield + b.pools["regeneration"] * (1 + boosted), b.pools["buffer"])


def _jump(b: Battles, units: Array) -> None:
    """Astrogation chains into Engineer. A crew that fails either holds the jump, and tries again."""
    if not units.size:
        return
    ships, rules, kind = b.ships, b.rules, b.kind[units]
    plot = b.rolls.two_d(units.size) + ships.astrogator[kind] + b.dm[units] - rules.hurried_jump_target
    trapped = b.opposite(b.side_total(ships.traps_jumps[b.kind] & b.active, np.logical_or))[units]
    drive_dm = critical_table(b.roster.book).dm[entry_of(0, J_DRIVE, b.harm[J_DRIVE][units])]
    dm = ships.engineer[kind] + b.dm[units] + tables.task_chain_dm(b.roster.book, plot) + drive_dm
    dm += rules.jumpbreaker_dm * (b.jump_broken_until[units] >= b.round) + rules.gravity_well_dm * trapped
    away = (plot >= 0) & (b.rolls.two_d(units.size) + dm >= rules.hurried_jump_target)
    b.note("jump failed", units[~away])
    b.retire(units[away], Fate.JUMPED)
