"""How ships leave a battle, and when it is over."""

import numpy as np

from hgtools.combat.state import NOBODY, POWER_PLANT, SENSORS, Battles, Fate, among
from hgtools.combat.tables import GONE
from hgtools.combat.tactics import about_to_leave
from hgtools.ledger.arrays import Array


def _reach(b: Battles, units: Array, targets: Array) -> Array:
    """Return the farthest band at which each unit can hurt its target, or -1."""
    pairs = b.kind[units] * b.roster.size + b.kind[targets]
    reach = b.appraisal.reach[(b.missile_share[units] > 0) * b.roster.size**2 + pairs]
    return np.where(b.rate[units] > 0, np.minimum(reach, b.sight[units]), -1)  # type: ignore[no-any-return]


def _under_salvos(b: Battles) -> Array:
    flying = np.zeros(b.kind.size, bool)
    flying[b.salvos.target[b.salvos.count > 0]] = True
    return flying


def leave(b: Battles) -> None:
    """Take out the ships that have got away, given up or been left helpless."""
    _outrun(b)
    ships, kind = b.ships, b.kind
    threatened = b.active & ~b.opposite(b.harmless)
    units = among(threatened & b.outmatched & ~b.grappled)
    units = units[ships.surrenders_if_cornered[kind[units]]]
    battered = b.hull[units] <= b.rules.surrender_hull_share * ships.hull[kind[units]]
    leaving = about_to_leave(b, units)
    b.retire(units[(b.harmless[units] & ~b.has_way_out[units]) | (battered & ~leaving)], Fate.SURRENDERED)
    if (ships.surrender_at >= 0).any():
        b.retire(among(threatened & b.active & (b.hull <= (ships.surrender_at * ships.hull)[kind])), Fate.SURRENDERED)
    units = among(b.active & (b.thrust == 0) & (b.gun_share == 0) & (b.missile_share == 0))
    foes = b.enemies(units)
    wanted = (b.hunting[foes] & (b.quarry[foes] == units)).any(axis=0)
    passing = b.grappled[units] | (b.conscious_from[units] > b.round) | (b.software_back[units] > b.round)
    if b.has.ion:
        passing |= b.ion[0][units] > 0
    hurt = b.severity[:, units].any(axis=0)
    b.retire(units[hurt & ~wanted & ~passing & ~b.has_way_out[units]], Fate.DISABLED)


def _outrun(b: Battles) -> None:
    """A ship has escaped once it is beyond Distant range, or out of reach of enemies who can't gain on it."""
    units = among(b.fleeing & b.active & (b.thrust > 0))
    if not units.size:
        return
    foes, band = b.enemies(units), b.band[:, units]
    clear = (band == GONE) | ((band > _reach(b, foes, units)) & (b.thrust[foes] <= b.thrust[units]))
    clear &= b.fate[foes] != Fate.ABOARD
    away = (clear | (b.fate[foes] > Fate.ABOARD)).all(axis=0) & ~b.opposite(b.harmless)[units]
    b.retire(units[away & ~_under_salvos(b)[units]], Fate.OUTRAN)


def beaten(b: Battles) -> Array:
    """Return, by side and lane, whether none of its own ships is left in the fight. Carried craft don't count."""
    standing = b.active & (b.carrier == NOBODY) if b.has_craft else b.active
    return ~standing.reshape(2, b.places, -1).any(axis=1)


def stalled(b: Battles) -> Array:
    """Return the lanes in which nobody can hurt anybody, now or after a repair."""
    lively = b.rate > 0
    becalmed = (b.side_total(b.thrust * b.active) == 0) & ~b.unaware
    stuck = among(lively & becalmed & b.opposite(becalmed))
    foes = b.enemies(stuck)
    lively[stuck] = ((b.band[:, stuck] <= _reach(b, stuck, foes)) & b.active[foes]).any(axis=0) | b.mendable[stuck]
    lanes = ~lively.reshape(2 * b.places, -1).any(axis=0) & b.running[: b.lanes]
    if not lanes.any():
        return lanes
    armed = (b.appraisal.gun_rate[b.pair] > 0) & (b.working + b.disabled).any(axis=0)
    laid_low = b.mendable & (b.disabled.any(axis=0) | (b.harm[[POWER_PLANT, SENSORS]] > 0).any(axis=0))
    laid_low |= (b.conscious_from > b.round) | (b.software_back > b.round) | (b.ion.any(axis=0))
    boarding = b.ships.always_boards[b.kind] & (b.boarders > 0) & (b.thrust > b.thrust[b.quarry])
    pending = b.active & ((armed & laid_low) | boarding | b.grappled | _under_salvos(b))
    return lanes & ~pending.reshape(2 * b.places, -1).any(axis=0)  # type: ignore[no-any-return]
