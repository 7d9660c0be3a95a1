"""Stopping salvos as they arrive: counter-missiles, repulsors, batteries and lasers (pp. 34, 36-37, 40, 75, 104)."""

import numpy as np

from hgtools.combat.state import Battles, Salvos, among
from hgtools.combat.tables import BAND_COUNT
from hgtools.dice.checks import AVERAGE, mean_effect
from hgtools.dice.distribution import dice
from hgtools.ledger.arrays import Array

_BATTERIES = ("laser battery", "gauss battery")


def stand_to(b: Battles, arriving: Salvos, launching: Array) -> Array:
    """Roll the batteries' Intercept scores and hold lasers back for the salvos expected this round.

    Return who keeps its launchers for counter-missiles.
    """
    b.guarding[:], b.launching[:] = 0, False
    missiles, damage = _expected(b, arriving, launching)
    if b.places > 1:
        covers = _covers_friends(b, b.units)
        missiles, damage = (np.where(covers, b.side_total(each), each) for each in (missiles, damage))
    units = among((missiles > 0) & b.active & ~b.unaware)
    missiles, damage = missiles[units], damage[units]
    each_does = damage / missiles
    for name in _BATTERIES:
        if name in b.pools:
            b.left[name] = b.rolls.many_d(b.pools[name])
            missiles = missiles - b.pools[name][units] * dice(1).mean
    _reserve_lasers(b, units, missiles, each_does)
    countering = np.zeros(b.kind.size, bool)
    if b.has.counter_missiles:
        rows = (b.roster.stock_row[name][b.kind[units]] for name in ("fragmentation missile", "anti-torpedo missile"))
        countering[units] = sum(b.stock[row, units] for row in rows) > 0
        b.left["racks"] = b.pools["salvo"] * countering
    return countering


def _covers_friends(b: Battles, units: Array) -> Array:
    is_fighter: Array = b.ships.all_pilots[b.kind[units]] & (b.pools["guns"][units] > 0)
    return b.roster.runs["Point Defence"][b.program[units]] | is_fighter  # type: ignore[no-any-return]


def _expected(b: Battles, arriving: Salvos, launching: Array) -> tuple[Array, Array]:
    """Return the missiles due at each unit, with those that the enemy can launch and land at once, and their damage."""
    appraisal, units = b.appraisal, among(launching)
    arm = appraisal.warhead.max(axis=0)[b.kind[units]]
    at_once = among(b.roster.flight_rounds[arm, b.towards_foe(b.band)[units]] == 0)
    units = units[at_once]
    targets = np.concatenate([arriving.target, b.quarry[units]])
    counts = np.concatenate([arriving.count, b.pools["salvo"][units]])
    bites = appraisal.bite[np.concatenate([arriving.arm, arm[at_once]]), b.kind[targets]]
    return np.bincount(targets, counts, b.kind.size), np.bincount(targets, counts * bites, b.kind.size)


def _reserve_lasers(b: Battles, units: Array, missiles: Array, each_does: Array) -> None:
    """A laser defends when it has no shot, or would save a greater share of its own Hull than it takes of its foe's."""
    slots, kind, quarry = b.roster.slots, b.kind[units], b.quarry[units]
    cell = b.pair[units] * BAND_COUNT + b.towards_foe(b.band)[units]
    has_shot = b.towards_foe(b.may_fire)[units] & b.active[quarry]
    # In units of the foe's Hull, so that it compares with a shot's worth.
    saves = each_does * b.hull[quarry] / b.hull[units].clip(1)
    always, never = ((b.ships.lasers == use)[kind] for use in ("defence", "attack"))
    for slot in b.roster.laser_slots[::-1]:
        ready = b.ready[slot][units] * (slots.lasers[slot] > 0)[kind]
        stops = np.maximum(mean_effect(slots.skill[slot] + slots.lasers[slot] - 1), 0.01)[kind] * b.craft[units]
        worth = b.appraisal.gun_worth[slot][cell] * has_shot
        needed = np.minimum(np.ceil(missiles / stops).clip(0), ready) * (np.minimum(stops, missiles) * saves > worth)
        b.guarding[slot][units] = guarding = np.where(always | (worth == 0), ready, needed * ~never)
        missiles = missiles - guarding * stops
    b.left["lasers"] = b.guarding.copy()


def intercept(b: Battles, salvos: Salvos) -> None:
    """Thin out salvos, each at a different target."""
    everything = np.arange(len(salvos))
    if b.has.counter_missiles:
        _counter(b, salvos)
    if "repulsor" in b.pools:
        _repel(b, salvos)
    _shoot_down(b, salvos, everything, salvos.target)
    if b.places > 1:
        launcher_place = b.place[salvos.launcher]
        everyone = b.enemies(salvos.launcher)
        may_help: Array = _covers_friends(b, everyone) & b.active[everyone]
        for place in among(may_help.any(axis=1)):
            friends, covers = everyone[place], may_help[place]
            # Friends at the same range from the launcher are taken to be close enough to help.
            beside = b.band[launcher_place, friends] == b.band[launcher_place, salvos.target]
            those = among(covers & (friends != salvos.target) & beside & (salvos.count > 0))
            for turn in b.in_turns(friends[those]):
                _shoot_down(b, salvos, those[turn], friends[those[turn]])


def _remove(b: Battles, salvos: Salvos, those: Array, number: Array, by: str) -> Array:
    removed: Array = np.minimum(number, salvos.count[those])
    salvos.count[those] -= removed
    b.tally("intercepted", salvos.arm[those], removed)
    b.note("intercepted", salvos.launcher[those], by=by, count=removed)
    return removed


def _gunner_effect(b: Battles, units: Array, dm: Array | int = 0) -> Array:
    return b.rolls.two_d(units.size) + b.ships.gunner[b.kind[units]] + b.dm[units] + dm - AVERAGE  # type: ignore[no-any-return]


def _counter(b: Battles, salvos: Salvos) -> None:
    units, torpedo = salvos.target, b.roster.arms.torpedo[salvos.arm]
    kind, rows = b.kind[units], b.roster.stock_row
    row = np.where(torpedo, rows["anti-torpedo missile"][kind], rows["fragmentation missile"][kind])
    effect = _gunner_effect(b, units)
    each_stops = np.where(torpedo, (b.rolls.one_d(units.size) + effect) * (effect >= 0), 1)
    wanted = np.where(torpedo, np.ceil(salvos.count / dice(1).mean).astype(np.int64), salvos.count)
    in_stock, racks = b.stock[row, units], b.left["racks"][units]
    fired = np.minimum(in_stock, racks).clip(max=wanted)
    b.stock[row, units] -= fired
    b.left["racks"][units] -= fired
    b.stale[units[fired > 0]] = True
    _remove(b, salvos, np.arange(units.size), fired * each_stops, "counter-missiles")


def _repel(b: Battles, salvos: Salvos) -> None:
    those = among(b.left["repulsor"][salvos.target] > 0)
    units = salvos.target[those]
    strength = b.pools["repulsor strength"][units] / b.pools["repulsor"][units].clip(1)
    bays = np.minimum(b.left["repulsor"][units], np.ceil(salvos.count[those] / strength.clip(1)).astype(np.int64))
    b.left["repulsor"][units] -= bays
    # Each bay makes its own check, until the salvo is gone; past a dozen, the checks are shared.
    checks = bays.clip(max=12)
    removed = np.zeros(units.size)
    for check in range(checks.max(initial=0)):
        removed += (check < checks) * _gunner_effect(b, units).clip(0) * b.rolls.one_d(units.size)
    _remove(b, salvos, those, np.rint(removed * strength * bays / checks.clip(1)).astype(np.int64), "repulsors")


def _shoot_down(b: Battles, salvos: Salvos, those: Array, units: Array) -> None:
    arms, arm = b.roster.arms, salvos.arm[those]
    toughness, dm = 1 + arms.torpedo[arm], arms.interception_dm[arm]
    for name in _BATTERIES:
        if name in b.pools:
            is_gauss = name == "gauss battery"
            score = (b.left[name][units] + dm + (_gauss_dm(b, arms.thrust[arm]) if is_gauss else 0)).clip(0)
            cost = 1 if is_gauss else toughness
            removed = _remove(b, salvos, those, score // cost, "point defence batteries")
            b.left[name][units] -= removed * cost
            if is_gauss:
                _spend_gauss_rounds(b, units[removed > 0])
    slots, held = b.roster.slots, b.left["lasers"]
    for slot in b.roster.laser_slots:
        able = among((held[slot][units] > 0) & (salvos.count[those] > 0))
        if not able.size:
            continue
        guards, kind = units[able], b.kind[units[able]]
        on_guard, ready, incoming = held[slot][guards], b.ready[slot][guards], salvos.count[those[able]]
        mounts = np.minimum(on_guard, ready).clip(max=incoming)
        held[slot][guards] -= mounts
        own_dm = (slots.skill[slot] + slots.lasers[slot] - 1)[kind] + b.dm[guards] + dm[able]
        effect = (b.rolls.two_d(guards.size) + own_dm - AVERAGE).clip(0)
        _remove(b, salvos, those[able], effect // toughness[able] * mounts * b.craft[guards], "lasers")


def _gauss_dm(b: Battles, thrust: Array) -> Array:
    rules = b.rules
    fast = np.where(thrust >= rules.gauss_fast_thrust, rules.gauss_fast_dm, 0)
    return np.where(thrust >= rules.gauss_fastest_thrust, rules.gauss_fastest_dm, fast)  # type: ignore[no-any-return]


def _spend_gauss_rounds(b: Battles, units: Array) -> None:
    rows = b.roster.stock_row["gauss battery canister"][b.kind[units]]
    batteries = (b.ready[:, units] * (b.roster.pools["gauss battery"][:, b.kind[units]] > 0)).sum(axis=0)
    b.stock[rows, units] = (b.stock[rows, units] - batteries).clip(0)
    b.stale[units] = True
