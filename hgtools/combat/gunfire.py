"""The attack step: direct fire."""

from dataclasses import dataclass, fields

import numpy as np

from hgtools.combat import criticals, defences, tactics
from hgtools.combat.critical_table import WORST
from hgtools.combat.defences import Hits
from hgtools.combat.state import NOBODY, Battles, among, best_of
from hgtools.combat.tables import CLOSE, SHORT
from hgtools.dice.checks import AVERAGE
from hgtools.ledger.arrays import Array

_NO_SHOT = np.iinfo(np.int64).max


@dataclass(slots=True)
class Aim:
    """Some units, each with its target and what all its guns share."""

    units: Array
    target: Array
    cell: Array
    dm: Array
    cease_fire_hull: Array
    """It stops firing when the target is down to this."""
    called: Array
    arcless: Array
    """Whether its fixed mounts can't bear."""

    def shift(self, those: Array, other: Aim) -> None:
        for field in fields(self):
            getattr(self, field.name)[those] = getattr(other, field.name)


def fire_guns(b: Battles, units: Array, farthest: int) -> None:
    """Fire the guns of at most one unit from each lane, at enemies no farther than a band."""
    entry = b.foe_entry[units]
    firing: Array = b.active[b.quarry[units]]
    firing &= b.may_fire.take(entry)
    firing &= b.band.take(entry) <= farthest
    firing |= b.has_choice[units]
    firing &= b.gun_share[units] > 0
    units = units[among(firing)]
    if not units.size:
        return
    aim, choosers = _aim(b, units, b.foe[units]), among(b.has_choice[units])
    for slot in b.roster.gun_slots:
        if choosers.size:
            _choose_targets(b, aim, choosers, slot, farthest)
        _fire_slot(b, aim, slot)


def _choose_targets(b: Battles, aim: Aim, those: Array, slot: int, farthest: int) -> None:
    """Pick the best target for each new type of gun, and another whenever one is destroyed."""
    kind, standing = b.kind[aim.units], b.active[aim.target]
    choosing: Array = b.roster.first_alike[slot][kind] == slot
    choosing |= ~standing
    choosing &= b.roster.pools["guns"][slot][kind] > 0
    kept = among(choosing[those])
    those = those[kept]
    if not those.size:
        return
    units = aim.units[those]
    foes, bands, may_fire = b.enemies(units), b.band.take(units, axis=1), b.may_fire.take(units, axis=1)
    worth = b.appraisal.gun_worth[slot].take(b.cells(units, foes, bands))
    may_fire &= b.active.take(foes)
    may_fire &= bands <= farthest
    merit = tactics.appeal(b, units, foes, bands, worth)
    merit *= may_fire
    chosen = _aim(b, units, best_of(merit))
    chosen.cease_fire_hull[~merit.any(axis=0)] = _NO_SHOT
    aim.shift(those, chosen)


def _aim(b: Battles, units: Array, foe: Array) -> Aim:
    entry, rules = foe * b.kind.size + units, b.rules
    target, band = b.enemy_at(foe, units), b.band.take(entry)
    dm = b.attack_dm[units] + b.aid_dm[units] + b.evade_dm[target] + rules.lock_dm * (b.lock[units] == foe)
    cease_fire_hull, called = np.zeros_like(units), np.full(units.size, NOBODY)
    arcless = np.zeros(units.size, bool)
    if b.has.boarders and (hunters := among(b.hunting[units])).size:
        at_prize: Array = target == b.quarry[units]
        hunters = hunters[at_prize[hunters]]
        boarders, is_near = units[hunters], band[hunters] <= SHORT
        cease_fire_hull[hunters] = b.cease_fire_hull[boarders].clip(0)
        called[hunters] = np.where(is_near, b.called[boarders], NOBODY)
        dm += rules.called_shot_dm * (called != NOBODY)
    if b.dogfighting:
        dm += np.where(band <= CLOSE, b.dogfight_dm[units], rules.into_dogfight_dm * b.in_dogfight[target])
        arcless = b.silenced[units] & (band <= CLOSE)
    if b.has.squadrons:
        dm += b.craft[units] - 1
    return Aim(units, target, b.cells(units, target, band), dm, cease_fire_hull, called, arcless)


def _fire_slot(b: Battles, aim: Aim, slot: int) -> None:
    arm = b.appraisal.gun[slot][aim.cell]
    those = among(arm >= 0)
    if not those.size:
        return
    units, arm = aim.units[those], arm[those]
    mounts = b.ready[slot][units]
    if b.roster.feeds:
        mounts = (mounts - b.guarding[slot][units]) * ~b.launching[slot][units]
    if b.dogfighting:
        mounts *= ~(aim.arcless[those] & b.roster.slots.fixed[slot][b.kind[units]])
    shots = b.roster.arms.shots
    for shot in range(shots.max()):
        target = aim.target[those]
        firing: Array = b.hull[target] > aim.cease_fire_hull[those]
        firing &= mounts > 0
        if shot:
            firing &= shots[arm] > shot
        if not firing.all():
            kept = among(firing)
            those, arm, mounts = those[kept], arm[kept], mounts[kept]
        if not those.size:
            return
        _attack(b, aim, slot, those, arm, mounts)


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
        kind = b.kind[target]
        small_enough: Array = b.ships.tons[kind] <= arms.criticals_max_tons[arm]
        great = great[small_enough[great]]
        great = great.repeat(mounts[great].clip(max=WORST)) if b.has.volleys else great
        hitting = those[hit]
        called = aim.called[hitting][great]
        criticals.suffer(b, target[great], effect[great] - (b.rules.critical_effect - 1), called)


def _spend_ammunition(b: Battles, units: Array, rows: Array, mounts: Array) -> None:
    b.stock[rows, units] = left = (b.stock[rows, units] - mounts * b.craft[units]).clip(0)
    b.stale[units[(left == 0) & (rows > 0)]] = True
