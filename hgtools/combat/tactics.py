"""What each ship decides at the start of a round: whom to fight, at what range, and whether to run or board."""

import numpy as np

from hgtools.combat.state import J_DRIVE, M_DRIVE, NOBODY, WEAPON, Battles, Fate, among, best_of
from hgtools.combat.tables import ADJACENT, DISTANT, GONE, SHORT
from hgtools.ledger.arrays import Array

_FAINT = 1e-6
_HALVED = 0.5 ** np.arange(GONE + 2, dtype=np.float32)
_PAIRS_AT_ONCE = 50_000
"""As many as stay in the processor's cache."""


def _rates(b: Battles, units: Array | slice, pair: Array) -> Array:
    rate: Array = b.appraisal.gun_rate.take(pair) * b.gun_share[units]
    return rate + b.appraisal.missile_rate.take(pair) * b.missile_share[units] if b.roster.feeds else rate


def appeal(b: Battles, units: Array, foes: Array, bands: Array, damage: Array, least: float = 0) -> Array:
    """Rank enemies by the doctrine: left to itself, a ship goes for whatever is most dangerous for its Hull.

    `least` is added to the damage that it hopes to do, so as to rank those that it can't hurt too.
    """
    hull: Array = b.hull.take(foes).astype(np.float32)
    merit: Array = np.minimum(damage, hull)
    merit += least
    merit *= b.menace.take(foes)
    for choice in set(b.ships.targets.tolist()) - {"auto"}:
        if choice == "largest":
            stated = b.ships.tons[b.kind[foes]]
        else:
            stated = 1 / hull.clip(1) if choice == "weakest" else 0.1**bands
        merit = np.where((b.ships.targets == choice)[b.kind[units]], stated * ((damage > 0) + least), merit)
    return merit


def _best_foes(b: Battles, units: Array) -> Array:
    foes, bands = b.enemies(units), b.band.take(units, axis=1)
    pairs: Array = b.kind.take(foes)
    pairs += b.kind[units] * b.roster.size
    merit = appeal(b, units, foes, bands, _rates(b, units, pairs), _FAINT)
    # One that is out of reach appeals less, and the present foe more, so that a ship doesn't dither.
    pairs += (b.missile_share[units] > 0) * b.roster.size**2
    merit *= _HALVED.take(bands - b.appraisal.reach.take(pairs), mode="clip")
    merit[b.foe[units], np.arange(units.size)] *= 2
    merit *= b.active.take(foes)
    if b.anyone_hidden or b.anyone_grappled:
        merit *= np.where(b.sees.take(units, axis=1) & ~b.grappled[foes], 1, _FAINT)
    return best_of(merit)


def _choose_foes(b: Battles, choosing: Array) -> None:
    b.menace = ((b.rate + 1) / np.maximum(b.hull, 1)).astype(np.float32)
    b.has_choice = b.opposite(b.side_total(b.active.astype(np.int8))) > 1
    units = among(b.active & ((choosing & b.has_choice) | ~b.active[b.quarry]) & (b.boarding_foe == NOBODY))
    step = _PAIRS_AT_ONCE // b.places
    for first in range(0, units.size, step):
        b.foe[units[first : first + step]] = _best_foes(b, units[first : first + step])
    b.face_foes()


def weigh_up(b: Battles) -> None:
    """Pick each unit's foe, and work out how the fight is going for it."""
    if b.places > 1:
        _choose_foes(b, b.active)
    _compare_sides(b)


def review_round(b: Battles) -> None:
    """As `weigh_up`, but a unit keeps a foe that it can still hurt: it chooses afresh when the next round starts."""
    if b.places > 1:
        _choose_foes(b, _rates(b, slice(None), b.kind * b.roster.size + b.kind[b.quarry]) == 0)
    _compare_sides(b)


def _compare_sides(b: Battles) -> None:
    b.pair = b.kind * b.roster.size + b.kind[b.quarry]
    present = b.active | (b.fate == Fate.ABOARD) if b.has_craft else b.active
    b.rate = _rates(b, slice(None), b.pair) * present
    ours, hull = b.side_total(b.rate), b.side_total(b.hull * present)
    b.outmatched = b.opposite(ours * hull) > b.rules.outmatched_ratio * ours * hull
    b.faster = b.thrust > b.opposite(b.side_total(b.thrust * b.active, np.maximum))
    b.has_way_out = b.faster if b.terms.jump_after is None else b.faster | b.can_jump
    b.harmless = ours == 0


def decide(b: Battles) -> None:
    ships, kind = b.ships, b.kind
    fleeing = (b.harmless & ships.flees_if_harmless[kind]) | (
        b.outmatched & b.has_way_out & ships.flees_if_outmatched[kind]
    )
    if (ships.flee_at >= 0).any():
        fleeing |= b.hull <= (ships.flee_at * ships.hull)[kind]
    fleeing &= b.active & ~b.unaware
    changed = among((fleeing != b.fleeing) & b.active)
    b.note("flight", changed, fleeing=fleeing[changed])
    b.stale[changed], b.fleeing = True, fleeing
    b.rounds_fled += fleeing
    missiles = b.missile_share > 0
    wanted = b.appraisal.preferred_band[(2 * missiles + missiles[b.quarry]) * b.roster.size**2 + b.pair]
    b.wanted_band = np.where(b.rate > 0, np.minimum(wanted, b.sight), DISTANT)
    if b.has.boarders:
        _hunt_prizes(b)
    b.wanted_band[fleeing] = GONE


def _hunt_prizes(b: Battles) -> None:
    """A boarder shoots away its prize's guns and drives from Short range, then closes to dock."""
    ships, kind, quarry = b.ships, b.kind, b.quarry
    theirs = kind[quarry]
    tempting = ships.boards_the_weak[kind] & b.outmatched[quarry] & ships.civilian[theirs]
    if not (tempting.any() or ships.always_boards.any() or b.hunting.any()):
        return
    tempting &= (ships.marines[theirs] < b.boarders) & ~ships.all_pilots[theirs]
    catchable = (b.thrust > b.thrust[quarry]) | (ships.always_boards[kind] & (b.rate > 0) & (b.thrust > 0))
    hunting = (ships.always_boards[kind] | tempting) & catchable & (b.boarders > 0) & ~b.fleeing & b.active
    hunting &= b.craft[quarry] == 1
    b.note("hunt", among(hunting & ~b.hunting))
    b.hunting = hunting | (b.boarding_foe != NOBODY)
    b.called[:], b.cease_fire_hull[:], b.holds_fire[:] = NOBODY, NOBODY, False
    units = among(hunting)
    prize = quarry[units]
    toothless, could_jump = b.rate[prize] == 0, b.can_jump[prize] & (b.terms.jump_after is not None)
    caught = b.thrust[prize] < b.thrust[units]
    b.wanted_band[units] = np.where(toothless | (b.thrust[prize] == 0) | (b.rate[units] == 0), ADJACENT, SHORT)
    b.called[units] = np.where(toothless, np.where(could_jump, J_DRIVE, M_DRIVE), WEAPON)
    b.holds_fire[units] = toothless & ((caught & ~could_jump) | (b.towards_foe(b.band)[units] < SHORT))
    cornered = ships.surrenders_if_cornered[b.kind[prize]] & b.outmatched[prize] & ~about_to_leave(b, prize)
    spared_share = np.where(cornered, b.rules.surrender_hull_share, b.rules.prize_hull_share * toothless)
    # Critical hits follow a volley and can wreck the prize, so one that can't shoot back takes a single hit a round.
    whole, left = ships.hull[b.kind[prize]], b.hull[prize]
    a_round = np.where(toothless, 1, b.rules.prize_hull_share * whole)
    b.cease_fire_hull[units] = np.maximum(spared_share * whole, left - a_round)


def about_to_leave(b: Battles, units: Array) -> Array:
    """Return who is pulling away from the enemy, or can jump within a round."""
    return b.faster[units] | (b.has_way_out[units] & (b.rounds_fled[units] + 1 >= (b.terms.jump_after or 0)))


def clear_to_fire(b: Battles) -> None:
    """Work out whom each unit may attack this round."""
    b.may_fire = b.sees & (b.band <= b.sight.astype(np.int8)) & ~b.unaware
    if b.has.boarders:
        b.may_fire.ravel()[b.foe_entry] &= ~b.holds_fire & (b.hull[b.quarry] > b.cease_fire_hull)
    if b.anyone_grappled:
        # Nobody fires on a ship that its own side is boarding, nor does that ship on the one alongside.
        alongside = b.of_enemies(b.boarding_foe) == b.place
        b.may_fire &= ~alongside & ~b.of_enemies(b.grappled & (b.boarding_foe == NOBODY))
