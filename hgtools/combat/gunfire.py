"""The attack step: direct fire."""

from dataclasses import dataclass

import numpy as np

from hgtools.combat import criticals, defences
from hgtools.combat.critical_table import WORST
from hgtools.combat.defences import Hits
from hgtools.combat.state import NOBODY, Battles, among
from hgtools.combat.tables import CLOSE, SHORT
from hgtools.dice.checks import AVERAGE
from hgtools.ledger.arrays import Array


@dataclass(slots=True)
class Aim:
    """Some units, each with its target and the DMs that all its guns share."""

    units: Array
    target: Array
    cell: Array
    dm: Array
    called: Array | None
    arcless: Array | None
    """Whether its fixed mounts can't bear."""


def fire_guns(b: Battles, units: Array, farthest: int) -> None:
    """Fire the guns of at most one unit from each lane, at enemies no farther than a band."""
    if b.places == 1:
        units = units[among(b.may_fire[0][units] & (b.band[0][units] <= farthest))]
        aim = _aim(b, units, 0)
    for slot in b.roster.gun_slots:
        if b.places > 1:
            aim = _aim(b, *_choose_targets(b, units[b.ready[slot][units] > 0], slot, farthest))
        if aim.units.size:
            _fire_slot(b, aim, slot)


def _choose_targets(b: Battles, units: Array, slot: int, farthest: int) -> tuple[Array, Array]:
    """Return the units that have something to fire a slot at, and the place of the best target for each."""
    if not units.size:
        return units, units
    foes, bands = b.foes[:, units], b.band[:, units]
    worth = b.appraisal.gun_worth[slot][b.cells(units, foes, bands)]
    worth = np.where((b.ships.targets == "auto")[b.kind[units]], np.minimum(worth, b.hull[foes]), worth > 0)
    merit = worth * b.priority[:, units] * (b.may_fire[:, units] & b.active[foes] & (bands <= farthest))
    found = among(merit.any(axis=0))
    return units[found], merit.argmax(axis=0)[found]


def _aim(b: Battles, units: Array, foe: Array | int) -> Aim:
    target, band, rules = b.foes[foe, units], b.band[foe, units], b.rules
    dm = b.attack_dm[units] + b.aid_dm[units] + b.evade_dm[target] + rules.lock_dm * (b.lock[units] == foe)
    called = arcless = None
    if b.has.boarders:
        called = np.where((band <= SHORT) & (b.foe[units] == foe), b.called[units], NOBODY)
        dm += rules.called_shot_dm * (called != NOBODY)
    if b.dogfighting:
        dm += np.where(band <= CLOSE, b.dogfight_dm[units], rules.into_dogfight_dm * b.in_dogfight[target])
        arcless = b.silenced[units] & (band <= CLOSE)
    if b.has.squadrons:
        dm += b.craft[units] - 1
    return Aim(units, target, b.cells(units, target, band), dm, called, arcless)


def _fire_slot(b: Battles, aim: Aim, slot: int) -> None:
    arm, mounts = b.appraisal.gun[slot][aim.cell], b.ready[slot][aim.units]
    if b.roster.feeds:
        mounts = (mounts - b.guarding[slot][aim.units]) * ~b.launching[slot][aim.units]
    firing = (arm >= 0) & (mounts > 0)
    if b.has.boarders:
        firing &= (b.hull[aim.target] > b.cease_fire_hull[aim.units]) | (aim.target != b.quarry[aim.units])
    if aim.arcless is not None:
        firing &= ~(aim.arcless & b.roster.slots.fixed[slot][b.kind[aim.units]])
    shots = b.roster.arms.shots
    for shot in range(shots.max()):
        those = among(firing & b.active[aim.target] & (shots[arm] > shot if shot else True))
        if not those.size:
            return
        _attack(b, aim, slot, those, arm[those], mounts[those])


def _attack(b: Battles, aim: Aim, slot: int, those: Array, arm: Array, mounts: Array) -> None:
    arms, units, target = b.roster.arms, aim.units[those], aim.target[those]
    dm = aim.dm[those] + b.appraisal.gun_dm[slot][aim.cell[those]] - b.spoilt[slot][units]
    if b.has.fire_control:
        dm += b.left["fire control"][units] // mounts
        b.left["fire control"][units] %= mounts
    dm += defences.dodge(b, target, mounts)
    if b.has.gun_ammunition:
        _spend_ammunition(b, units, arms.stock[arm], mounts)
    roll = b.rolls.two_d(units.size)
    effect = roll + dm - AVERAGE
    b.tally("attacks", arm, mounts if b.has.volleys else None)
    b.note("shot", units, target=target, arm=arm, mounts=mounts, roll=roll, dm=dm)
    hit = among(effect >= 0)
    units, target, arm, mounts, effect = units[hit], target[hit], arm[hit], mounts[hit], effect[hit]
    b.tally("hits", arm, mounts if b.has.volleys else None)
    points, scale = b.rolls.of(b.roster.damage_dice, arm) + arms.link[arm] + effect, arms.multiple[arm] * mounts
    causes_criticals = effect >= b.rules.critical_effect
    if b.has.squadrons:
        # A squadron's Effect counts the weapons that strike, as a salvo's does (p. 103).
        squadron = b.craft[units] > 1
        points -= squadron * effect
        scale = np.where(squadron, arms.multiple[arm] * effect.clip(1, b.craft[units] * mounts), scale)
        causes_criticals &= ~squadron
    b.note("rolled", units, points=points, scale=scale)
    lost = defences.strike(b, Hits(units, target, arm, points, effect, mounts, scale))
    b.note("dealt", units, lost=lost)
    criticals.wreck(b, target)
    if (great := among(causes_criticals & (lost > 0))).size:
        great = great[b.ships.tons[b.kind[target[great]]] <= arms.criticals_max_tons[arm[great]]]
        great = great.repeat(mounts[great].clip(max=WORST)) if b.has.volleys else great
        called = None if aim.called is None else aim.called[those[hit[great]]]
        criticals.suffer(b, target[great], effect[great] - (b.rules.critical_effect - 1), called)


def _spend_ammunition(b: Battles, units: Array, rows: Array, mounts: Array) -> None:
    b.stock[rows, units] = left = (b.stock[rows, units] - mounts * b.craft[units]).clip(0)
    b.stale[units[(left == 0) & (rows > 0)]] = True
