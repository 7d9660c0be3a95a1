"""Initiative, and the Manoeuvre Step: whom to engage and at what range, breaking off, launching and moving."""

import numpy as np

from hgtools.combat import tables
from hgtools.combat.state import NOBODY, Fate, among
from hgtools.combat.tables import BAND_COUNT, DISTANT, GONE, MOST_THRUST, THRUST_SPAN
from hgtools.dice.checks import AVERAGE
from hgtools.fleets import readiness
from hgtools.fleets.roster import NEVER
from hgtools.fleets.runs import Array, starts_of
from hgtools.fleets.state import Battles

PATIENCE_ROUNDS = 2
"""After this many in which nothing happens, a fleet seeks the range where it does most harm, whatever it suffers."""
_FEW_PARTS, _REVIEW_ROUNDS = 20, 4
"""A fleet of more divisions and batteries than this takes stock only every so often, unless it must."""
_BANDS = np.arange(BAND_COUNT)


def roll_initiative(b: Battles) -> None:
    """Give each unit its turn. When the sides tie on a score, a coin says whose ships go first."""
    if b.switches.initiative == "simultaneous":
        return
    sides = b.force.size
    tactics = b.rolls.two_d(sides) + b.commands.tactics_dm - AVERAGE
    b.note_sides("tactics", b.sides, effect=tactics)
    dm, everyone = b.skill + b.offence + b.group_thrust[b.group], np.arange(b.side.size)
    if b.switches.initiative == "per fleet":
        own = everyone[b.carrier == NOBODY]
        score = (b.rolls.two_d(sides) + np.rint(b.side_totals(own, dm[own]) / b.commands.ships).astype(int))[b.side]
    else:
        score = b.rolls.two_d(dm.size) + dm
    score += tactics[b.side]
    b.note("initiative", everyone, score=score)
    lane, behind = b.side >> 1, score.max() - score
    width = int(behind.max()) + 1
    coins: Array = b.rolls.one_d(sides // 2 * width) & 1
    slot = 2 * (lane * width + behind) + ((b.side & 1) ^ coins[lane * width + behind])
    taken = np.full(sides * width, NOBODY)
    taken[slot] = b.side
    slots = among(taken != NOBODY)
    turns = np.diff(taken[slots], prepend=NOBODY).astype(bool).cumsum()
    taken[slots] = turns
    firsts = turns[starts_of(np.bincount(slots // (2 * width)))]
    b.turn = (taken[slot] - firsts[lane]).astype(np.int16)
    b.turns = int(b.turn.max()) + 1


def weigh_up(b: Battles) -> None:
    """Choose each detachment's quarry and range, in the lanes where a battery or a division has dropped out."""
    roster, units = b.roster, b.units
    whole = b.hull[units] + b.aboard[units] * b.kinds.hull_each[b.kind[units]]
    hull = np.bincount(b.division[units], whole, b.force.size * roster.divisions).reshape(b.force.size, -1)
    impatient = b.quiet_rounds >= PATIENCE_ROUNDS
    parts = np.count_nonzero(hull, axis=1) + np.count_nonzero(b.weapons, axis=1)
    situation = 4 * parts + 2 * b.holds_missiles + impatient
    quarry = (np.arange(b.force.size) ^ 1).repeat(roster.groups) * roster.groups + b.quarry
    pressing = (b.present & ~b.present[quarry]).reshape(-1, roster.groups).any(axis=1) | (b.quiet_rounds > 0)
    changed = (
        (situation != b.situation) & b.running & (pressing | (parts <= _FEW_PARTS) | (b.round % _REVIEW_ROUNDS == 0))
    )
    b.situation[changed] = situation[changed]
    if not (sides := among(changed.reshape(-1, 2).any(axis=1).repeat(2))).size:
        return
    count, groups, places = sides.size, b.groups_of(sides), np.arange(roster.groups)
    force, enemy = b.force[sides], roster.kinds[roster.division_kinds[b.force[sides ^ 1]]]
    weapons = b.weapons[sides] * ~(b.holds_missiles[sides, None] & roster.battery_launches[force])
    ours = ((roster.battery_groups[force][:, None, :] == places[:, None]) * weapons[:, None, :]).astype(np.float32)
    theirs = ((enemy.group[:, :, None] == places) * hull[sides ^ 1][:, :, None]).astype(np.float32)
    by_division = ours @ b.appraisal.prospects[b.pairing[sides]].reshape(count, roster.batteries, -1)
    # By side, own detachment, enemy detachment and range: the damage expected, weighted by the Hull that is there.
    harm = (by_division.reshape(count, -1, roster.divisions) @ theirs).reshape(count, roster.groups, BAND_COUNT, -1)
    harm = harm.swapaxes(2, 3)
    suffered = harm[np.arange(count) ^ 1].swapaxes(1, 2)
    b.can_harm[sides] = harm.any(axis=(1, 2, 3))
    b.danger_band[groups] = ((suffered > 0) * (_BANDS + 1)).max(axis=3) - 1

    best = harm.max(axis=3)
    quarry = np.where(best.any(axis=2), best.argmax(axis=2), theirs.sum(axis=1).argmax(axis=1)[:, None])
    at_quarry = np.arange(count)[:, None], places, quarry
    harm, suffered = harm[at_quarry], suffered[at_quarry] * ~impatient[sides, None, None]
    most = harm.max(axis=2, keepdims=True)
    worthwhile = (harm >= tables.figures(b.book).worthwhile_damage_share * most) & (_BANDS < DISTANT)
    merit = harm / (suffered + 0.05 * suffered.max(axis=2, keepdims=True) + 1e-6) * worthwhile
    merit *= 1 - 1e-4 * abs(_BANDS - b.band[groups, quarry][:, :, None])
    ordered = b.detachments.wanted_band[groups]
    b.quarry[groups] = quarry
    b.wanted_band[groups] = np.where((ordered == NEVER) & merit.any(axis=2), merit.argmax(axis=2), ordered)


def break_off(b: Battles) -> None:
    """Detachments run as their doctrine says, or when their side can do no harm and the enemy can."""
    detachments, groups = b.detachments, b.roster.groups
    harmless = ~b.can_harm & (b.salvos_flying == 0)
    fleeing = detachments.flees_if_harmless & harmless.repeat(groups)
    if (detachments.flee_at != NEVER).any():
        own = b.units[b.carrier[b.units] == NOBODY]
        fleeing |= (b.side_totals(own, b.hull[own]) / b.commands.hull).repeat(groups) <= detachments.flee_at
    fleeing &= b.present & b.aware.repeat(groups)
    changed = among((fleeing != b.fleeing) & b.present)
    b.fleeing, b.rounds_fled = fleeing, (b.rounds_fled + 1) * fleeing
    b.note_sides("flight", changed // groups, group=changed, fleeing=fleeing[changed])
    readiness.mark_stale(b, np.bincount(changed // groups, minlength=b.force.size) > 0)


def launch_craft(b: Battles) -> None:
    units = b.units[b.aboard[b.units] > 0]
    carrier, kind, size = b.carrier[units], b.kinds[b.kind[units]], b.muster.size[units]
    due = np.clip(kind.launch_rate * b.round - b.muster.ahead[units] - (size - b.aboard[units]), 0, b.aboard[units])
    launched = np.minimum(due, kind.launch_rate) * ((b.fate[carrier] == Fate.FIGHTING) & ~b.fleeing[b.group[carrier]])
    launched *= b.aware[b.side[units]]
    b.aboard[units] -= launched
    b.craft[units] += launched
    b.hull[units] += launched * kind.hull_each
    units, launched = units[launched > 0], launched[launched > 0]
    b.fate[units], b.stale[units], b.quiet_rounds[b.side[units]] = Fate.FIGHTING, True, 0
    b.note("launched", units, count=launched)


def move(b: Battles) -> None:
    """Spend each detachment's Thrust. A range changes by the sum of what those at its two ends spend (p. 116)."""
    sides, count = b.sides, b.roster.groups
    groups, place = b.groups_of(sides), np.arange(sides.size)[:, None]
    detachments, quarry, wanted = b.detachments, b.quarry[groups], b.wanted_band[groups]
    band, progress, thrust = b.band[groups], b.progress[groups], b.group_thrust[groups] * b.aware[sides, None]
    present, fleeing, enemy_present = b.present[groups], b.fleeing[groups], b.present[groups][place[:, 0] ^ 1]

    armed = np.zeros(b.present.size, bool)
    armed[b.groups_of_batteries(sides)[b.weapons[sides] > 0]] = True
    is_reserve = detachments.is_reserve[groups]
    hangs_back = is_reserve & ((armed[groups] & ~is_reserve).any(axis=1, keepdims=True) | ~armed[groups])
    pressed = ((band < DISTANT) & enemy_present[:, None, :]).any(axis=2)
    steers = (wanted != NEVER) & ~fleeing & ~hangs_back & ~detachments.has_terrain[groups]
    at_quarry = place, np.arange(count), quarry
    needed = (
        b.book.derived(tables.journeys).take(band[at_quarry] * BAND_COUNT + wanted, mode="clip") - progress[at_quarry]
    )
    steady = thrust * (fleeing | (hangs_back & pressed))
    leader = np.where(b.round < detachments.sets_off[groups], detachments.home[groups], np.arange(count))
    leader *= ~b.dispersing[sides, None] | (detachments.sets_off[groups] > 0)
    leader = np.where(present[place, leader], leader, np.arange(count))
    spent = np.where(steers, needed.clip(-thrust, thrust), steady)[place, leader]

    # Of two that are after each other, the faster sees what the slower does and answers it.
    foe = place ^ 1, quarry
    coin = (b.rolls.one_d(sides.size // 2).repeat(2)[:, None] ^ place) & 1
    edge = 2 * (thrust * THRUST_SPAN - abs(needed)) + coin
    answers = steers & (~steers[foe] | (quarry[foe] != np.arange(count)) | (edge > edge[foe]))
    spent = np.where(answers, (needed - spent[foe]).clip(-thrust, thrust), spent)[place, leader] * present

    change = (progress + spent[:, :, None] + spent[place[:, 0] ^ 1][:, None, :]).clip(-MOST_THRUST, MOST_THRUST)
    new_band, new_progress = (
        each.take(band * THRUST_SPAN + MOST_THRUST + change) for each in b.book.derived(tables.moves)
    )
    shifted = (new_band != band) | ((new_progress != progress) & (band < GONE) | (new_progress < progress))
    shifted &= (present & ~hangs_back)[:, :, None] & (present & ~hangs_back)[place[:, 0] ^ 1][:, None, :]
    b.band[groups], b.progress[groups] = new_band, new_progress
    b.quiet_rounds[sides] = np.where(
        shifted.any(axis=(1, 2)), b.quiet_rounds[sides].clip(max=PATIENCE_ROUNDS), b.quiet_rounds[sides]
    )
    if b.recorder:
        told = present & (leader == np.arange(count))
        b.note_sides("moved", groups[told] // count, group=groups[told], thrust=spent[told])
