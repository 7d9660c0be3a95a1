"""Missiles and torpedoes: launch, flight and attack (Core Rulebook; pp. 36-40)."""

import numpy as np

from hgtools.combat import criticals, defences, point_defence, systems
from hgtools.combat.defences import Hits
from hgtools.combat.state import Battles, Salvos, among
from hgtools.combat.tables import BAND_COUNT, LONG
from hgtools.dice.checks import AVERAGE
from hgtools.ledger.arrays import Array

_URGENT = 1e9
"""What makes a special warhead the first choice when its moment comes."""


def advance(b: Battles) -> Salvos:
    """Move the salvos on by a round, and take out those that arrive in it."""
    salvos = b.salvos
    if not len(salvos):
        return salvos
    tiring = among((b.round - salvos.launched) % b.rules.salvo_halving_rounds == 0)
    salvos.count[tiring] >>= ~b.roster.arms.endures[salvos.arm[tiring]]
    flying, due = (salvos.count > 0) & b.active[salvos.target], salvos.due <= b.round
    b.salvos = salvos.where(flying & ~due)
    return salvos.where(flying & due)


def would_launch(b: Battles) -> Array:
    """Return who has missiles and a shot. A ship that is closing from afar keeps them until they will do more."""
    waits = (b.move < 0) & (b.towards_foe(b.band) > LONG) & ~b.fleeing[b.quarry]
    return (b.missile_share > 0) & b.towards_foe(b.may_fire) & b.active & ~waits


def choose_warheads(b: Battles, units: Array, cell: Array, feed: int) -> Array:
    """Return the row of each unit's stocks that holds its best warhead for this target, or the empty row."""
    appraisal, kind = b.appraisal, b.kind[units]
    chosen, best = np.zeros(units.size, np.intp), np.zeros(units.size, np.float32)
    for row in among((appraisal.feed == feed).any(axis=1)):
        worth = appraisal.salvo_worth[row][cell] * ((b.stock[row][units] > 0) & (appraisal.feed[row] == feed)[kind])
        if b.has.special_warheads:
            worth = worth * _timeliness(b, units, appraisal.warhead[row][kind])
        chosen, best = np.where(worth > best, row, chosen), np.maximum(best, worth)
    return chosen


def _timeliness(b: Battles, units: Array, arm: Array) -> Array:
    """Return the factor on a warhead's worth for whether the target is doing what it is made for."""
    arms, target = b.roster.arms, b.quarry[units]
    jump_after = np.inf if b.terms.jump_after is None else b.terms.jump_after
    leaving = b.fleeing[target] & b.can_jump[target] & (b.rounds_fled[target] + 2 >= jump_after)
    sanded = b.pools["sand"][target] > 0 if "sand" in b.pools else False
    return np.select(
        [arms.antiradiation[arm], arms.jumpbreaker[arm], arms.shockwave[arm]],
        [b.last_jammed[target] >= b.round - 1, leaving * _URGENT, sanded],
        1,
    )


def launch(b: Battles, units: Array) -> Salvos:
    """Launch a salvo of each feed at each unit's foe. Return those that arrive at once."""
    fired = Salvos()
    quarry = b.quarry[units]
    units = units[b.active[quarry]]
    if not units.size:
        return fired
    band = b.band.take(b.foe_entry[units])
    cell = b.pair[units] * BAND_COUNT + band
    for feed in range(len(b.roster.feeds)):
        rows = choose_warheads(b, units, cell, feed)
        those = among(rows > 0)
        fired += _launch_feed(b, units[those], feed, rows[those], cell[those], band[those])
    systems.count_missiles(b, units)
    at_once = fired.due == b.round
    b.salvos += fired.where(~at_once)
    return fired.where(at_once)


def _launch_feed(b: Battles, units: Array, feed: int, rows: Array, cell: Array, band: Array) -> Salvos:
    slots, kind = b.roster.slots, b.kind[units]
    size = np.zeros(units.size, np.int64)
    for slot in b.roster.launcher_slots:
        mounts = b.ready[slot][units] * (slots.feed[slot] == feed)[kind]
        # A mount that has fired its load spends a round reloading from the magazine.
        fired = b.salvos_fired[slot][units]
        loaded, has_mounts = fired < slots.salvos_held[slot][kind], mounts > 0
        b.salvos_fired[slot][units] = np.where(has_mounts, (fired + 1) * loaded, fired)
        b.launching[slot][units] |= has_mounts
        size += mounts * loaded * slots.salvo[slot][kind]
    places = rows * b.kind.size + units
    size = np.minimum(size * b.craft[units], b.stock.take(places))
    b.stock.ravel()[places] -= size
    arm = b.appraisal.warhead.take(rows * b.roster.size + kind)
    dm = (
        b.appraisal.salvo_dm.take(rows * b.appraisal.salvo_dm.shape[1] + cell)
        + b.roster.ratings["Launch Solution"][b.program[units]]
    )
    now = np.full(units.size, b.round)
    due = now + b.roster.flight_rounds.take(arm * BAND_COUNT + band)
    salvos = Salvos(np.array([b.quarry[units], units, arm, size, dm, now, due, band, now * 0])).where(size > 0)
    b.tally("launched", salvos.arm, salvos.count)
    b.note("reloads", units[size == 0])
    b.note("launch", salvos.launcher, target=salvos.target, arm=salvos.arm, count=salvos.count, due=salvos.due)
    return salvos


def land(b: Battles, salvos: Salvos) -> None:
    """Take arriving salvos through point defence, and attack with what is left."""
    for turn in b.in_turns(salvos.target):
        batch = salvos if turn.size == len(salvos) else Salvos(salvos.table[:, turn])
        if not len(batch := batch.where(b.active[batch.target])):
            continue
        b.note("arrival", batch.launcher, target=batch.target, arm=batch.arm, count=batch.count)
        point_defence.intercept(b, batch)
        b.note("none left", batch.launcher[batch.count == 0])
        _attack(b, batch.where(batch.count > 0))


def _attack(b: Battles, salvos: Salvos) -> None:
    arms, arm, target, launcher = b.roster.arms, salvos.arm, salvos.target, salvos.launcher
    warheads, one = salvos.count * arms.warheads[arm], np.ones(arm.size, np.int64)
    dm = salvos.dm + warheads + b.evade_dm[target] + defences.dodge(b, target, one)
    if b.has.chaff:
        dm += b.rules.chaff_dm * _cast_chaff(b, target)
    roll = b.rolls.two_d(arm.size)
    effect = roll + dm - AVERAGE
    striking = np.minimum(effect + ((effect == 0) & (b.switches.salvo_effect_zero == "hits")), warheads)
    if b.has.special_warheads:
        striking *= ~arms.antiradiation[arm] | (b.last_jammed[target] >= b.round - 1)
    b.tally("attacks", arm, warheads)
    b.note("salvo", launcher, roll=roll, dm=dm, striking=striking)
    hit = among(striking > 0)
    arm, target, launcher, effect, striking = arm[hit], target[hit], launcher[hit], effect[hit], striking[hit]
    b.tally("hits", arm, striking)
    if b.has.special_warheads:
        b.jump_broken_until[target[arms.jumpbreaker[arm]]] = b.round + 1
        b.sand_scattered_until[target[arms.shockwave[arm]]] = b.round + 1
        striking *= np.where(arms.fragments[arm], b.craft[target].clip(max=b.rules.fragmentation_targets), 1)
    points = b.rolls.of(b.roster.damage_dice, arm)
    b.note("rolled", launcher, points=points, scale=striking)
    lost = defences.strike(b, Hits(launcher, target, arm, points, effect, one[hit], striking))
    b.note("dealt", launcher, lost=lost)
    criticals.wreck(b, target)
    if b.switches.salvo_criticals == "yes":
        great = among((effect >= b.rules.critical_effect) & (lost > 0))
        criticals.suffer(b, target[great], effect[great] - (b.rules.critical_effect - 1))


def _cast_chaff(b: Battles, units: Array) -> Array:
    rows = b.roster.stock_row["chaff canister"][b.kind[units]]
    cast: Array = (b.stock[rows, units] > 0) & (b.left["sand"][units] > 0)
    b.stock[rows, units] -= cast
    b.left["sand"][units] -= cast
    return cast
