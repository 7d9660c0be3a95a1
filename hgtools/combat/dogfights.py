"""Dogfights: six-second rounds at Close or Adjacent range (Core Rulebook; p. 103)."""

import numpy as np

from hgtools.combat.state import Battles, among, best_of
from hgtools.combat.tables import CLOSE
from hgtools.ledger.arrays import Array

_HOPELESS_DM = -12
"""A ship this clumsy keeps its spare Thrust for evasion, as no amount would win it the dogfight."""
_GREATEST_LEAD = 100
_ADRIFT_DM = -(10**9)
"""A ship with no Thrust loses to any that has some."""


def _rivals(b: Battles, units: Array) -> Array:
    """Return which enemies are dogfighting each unit."""
    foes = b.enemies(units)
    return (b.band.take(units, axis=1) <= CLOSE) & b.active[foes] & ~(b.grappled[foes] & b.grappled[units])  # type: ignore[no-any-return]


def begin(b: Battles) -> None:
    """Find who is in a dogfight at the end of the manoeuvre step."""
    b.dogfighting = b.switches.dogfights != "off" and bool(((b.band <= CLOSE) & b.active).any())
    if b.dogfighting:
        near = among((b.band <= CLOSE).any(axis=0) & b.active)
        b.in_dogfight[:] = False
        b.in_dogfight[near] = _rivals(b, near).any(axis=0)
        b.dogfight_lead *= b.in_dogfight


def still_fighting(b: Battles) -> Array:
    """Return the units in lanes where someone in a dogfight has a gun that can do any good there."""
    units = among(b.in_dogfight & b.active)
    rivals, foes = _rivals(b, units), b.enemies(units)
    cells = b.cells(units, foes, b.band.take(units, axis=1))
    spared = (foes == b.quarry[units]) & (b.hull[foes] <= b.cease_fire_hull[units])
    targets = rivals & b.may_fire.take(units, axis=1) & ~spared
    shoots = np.zeros(units.size, bool)
    for slot in b.roster.gun_slots:
        has_shot = (b.appraisal.gun[slot][cells] >= 0) & targets
        shoots |= has_shot.any(axis=0) & (b.ready[slot][units] > 0)
    lively = np.zeros(b.lanes, bool)
    lively[units[shoots] % b.lanes] = True
    b.in_dogfight[units] = rivals.any(axis=0)
    return b.in_dogfight & b.active & np.tile(lively, 2 * b.places)


def contest(b: Battles, fighting: Array) -> None:
    """Make the opposed Pilot checks. The winner gains on its attacks and turns the loser's fixed mounts away."""
    units = among(fighting)
    rivals, size_dm = _rivals(b, units), b.ships.dogfight_dm[b.kind[units]]
    committed = b.spare_thrust[units] * (size_dm > _HOPELESS_DM)
    b.left["dodges"][units] -= committed
    dm = b.pilot_dm[units] + size_dm + committed + b.dogfight_lead[units] - (rivals.sum(axis=0) - 1)
    dm += _ADRIFT_DM * (b.thrust[units] == 0)
    totals = np.zeros(b.kind.size, np.int64)
    totals[units] = b.rolls.two_d(units.size) + dm
    foe = b.foe[units]
    rival = b.enemy_at(np.where(rivals[foe, np.arange(units.size)], foe, best_of(rivals)), units)
    margin = totals[units] - totals[rival]
    b.dogfight_dm[units] = np.sign(margin) * b.rules.dogfight_winner_dm
    b.dogfight_lead[units], b.silenced[units] = margin.clip(0, _GREATEST_LEAD), margin <= 0
    b.note("dogfight", units, target=rival, margin=margin)
