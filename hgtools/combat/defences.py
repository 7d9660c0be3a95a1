"""What stands between a hit and the Hull: globes, shields, armour, sand and screens (pp. 29-31, 41-42, 83)."""

from dataclasses import dataclass

import numpy as np

from hgtools.combat import criticals
from hgtools.combat.odds import stopped_by
from hgtools.combat.roster import SCREENS
from hgtools.combat.state import Battles, Fate, among
from hgtools.dice.checks import AVERAGE
from hgtools.dice.distribution import dice
from hgtools.ledger.arrays import Array

_REACTIONS = ("sand", "repulsor", *SCREENS)
_ALWAYS_ON = 6


@dataclass(slots=True)
class Hits:
    """Attacks that have hit, each on a different target."""

    attacker: Array
    target: Array
    arm: Array
    points: Array
    """The damage roll, with whatever is added to it."""
    effect: Array
    mounts: Array
    """How many attacks the roll stands for, each of which must be met by a reaction of its own."""
    scale: Array
    """What the damage is multiplied by in the end."""


def make_ready(b: Battles, units: Array | slice = slice(None)) -> None:
    """Give ships their reactions for a round."""
    aware = ~b.unaware[units]
    fresh = {name: b.pools[name][units] * aware for name in _REACTIONS if name in b.pools}
    fresh["dodges"] = b.spare_thrust[units].copy()
    if b.has.fire_control:
        running = b.roster.runs["Fire Control"][b.program[units]]
        fresh["fire control"] = b.ships.fire_control_points[b.kind[units]] * running
    for name, amount in fresh.items():
        if isinstance(units, slice):
            b.left[name] = amount
        else:
            b.left[name][units] = amount


def react(b: Battles, pool: str, units: Array, needed: Array) -> Array:
    """Spend reactions, and return who had enough. A few reactions against a volley have that chance of meeting it."""
    left = b.left[pool][units]
    b.left[pool][units] = np.maximum(left - needed, 0)
    if not b.has.volleys:
        return left >= needed
    return left > needed * b.rolls.share(units.size)


def dodge(b: Battles, targets: Array, attacks: Array) -> Array:
    """Return the DM for evasive action, which costs a point of Thrust for each attack."""
    return react(b, "dodges", targets, attacks) * -b.ships.pilot.clip(0)[b.kind[targets]]  # type: ignore[no-any-return]


def strike(b: Battles, hits: Hits) -> Array:
    """Take hits through their targets' defences, and return the Hull points that each costs."""
    arms, arm, target = b.roster.arms, hits.arm, hits.target
    if "globe" in b.pools:
        _absorb(b, hits)
    if "buffer" in b.pools:
        _shield(b, hits)
    armour = (b.armour[target] + b.roster.armour_bias[arm * b.roster.size + b.kind[target]]).clip(0)
    if b.has.loss_per_armour:
        armour = stopped_by(armour, arms.loss_per_armour[arm], hits.points)
    if b.has.ion:
        armour *= ~arms.ion[arm]
    _stop(b, "armour", hits, armour)
    if "sand" in b.pools:
        _cast_sand(b, hits)
    radiates = arms.radiation[arm]
    for position, name in enumerate(SCREENS):
        if name in b.pools:
            radiates[_angle_screens(b, hits, position)] = False
    damage = hits.points * hits.scale
    if b.has.ion:
        _drain(b, hits, damage)
    lost = criticals.lose_hull(b, target, damage)
    b.tally("damage", arm, lost)
    if b.has.radiation:
        exposed = among(radiates & (lost > 0))
        _irradiate(b, target[exposed], arm[exposed], lost[exposed])
    return lost


def _stop(b: Battles, defence: str, hits: Hits, points: Array, those: Array | slice = slice(None)) -> None:
    stopped = np.minimum(points, hits.points[those])
    hits.points[those] -= stopped
    b.tally(defence, hits.arm[those], stopped * hits.scale[those])
    b.note("stopped", hits.attacker[those], by=defence, points=stopped)


def _absorb(b: Battles, hits: Hits) -> None:
    target, kind = hits.target, b.kind[hits.target]
    rate = np.where(b.ships.white_globe[kind] & b.left["globe on"][target], _ALWAYS_ON, b.flicker[target])
    caught = among(b.rolls.one_d(target.size) > _ALWAYS_ON - rate)
    b.absorbed[target[caught]] += hits.points[caught] * hits.scale[caught]
    _stop(b, "globe", hits, hits.points[caught], caught)
    burst = target[caught][b.absorbed[target[caught]] > b.ships.capacitors[kind[caught]]]
    b.note("burst", burst)
    b.other_damage["critical hits"] += np.bincount(b.kind[burst], b.hull[burst], b.roster.size)
    b.hull[burst] = 0
    b.retire(burst, Fate.DESTROYED)


def set_globes(b: Battles) -> None:
    """Run each globe while its capacitors could take two rounds of the enemy's fire, and otherwise discharge them."""
    kind = b.kind
    threat = b.opposite(b.side_total(b.rate))
    on = (b.pools["globe"] > 0) & (threat > 0) & (b.ships.capacitors[kind] - b.absorbed > 2 * threat) & ~b.unaware
    on &= b.ships.white_globe[kind] | ((b.ships.flicker[kind] > 0) & ~b.fleeing)
    flicker = b.ships.flicker[kind] * (on & ~b.ships.white_globe[kind])
    changed = among((flicker != b.flicker) & b.active)
    b.note("flicker", changed, rate=flicker[changed])
    b.stale[changed], b.flicker, b.left["globe on"] = True, flicker, on
    b.absorbed = (b.absorbed - b.ships.discharge[kind] * ~on).clip(0)


def _shield(b: Battles, hits: Hits) -> None:
    buffer = np.minimum(b.shield[hits.target], b.pools["buffer"][hits.target])
    taken = np.minimum(buffer, hits.points * hits.scale)
    b.shield[hits.target] = buffer - taken
    _stop(b, "shields", hits, taken // hits.scale)


def _cast_sand(b: Battles, hits: Hits) -> None:
    those = among(b.roster.arms.sanded[hits.arm] & (hits.points > 0) & (b.left["sand"][hits.target] > 0))
    if not those.size:
        return
    units, needed = hits.target[those], hits.mounts[those]
    kind = b.kind[units]
    rows = b.roster.stock_row["sand canister"][kind]
    available = np.minimum(b.left["sand"][units], b.stock[rows, units]) * (b.sand_scattered_until[units] < b.round)
    b.left["sand"][units] = available
    b.stock[rows, units] -= np.minimum(available, needed)
    effect = b.rolls.two_d(units.size) + b.ships.gunner[kind] + b.dm[units] - AVERAGE
    cast = react(b, "sand", units, needed) & (effect >= 0)
    _stop(b, "sand", hits, cast * (b.rolls.one_d(units.size) + effect + b.roster.sand_bonus[kind]), those)


def _angle_screens(b: Battles, hits: Hits, position: int) -> Array:
    """Meet hits with as many screens of one type as they call for. Return those whose radiation is stopped."""
    name, arms = SCREENS[position], b.roster.arms
    screen = next(row for row in b.roster.book.weapons if row.family == name)
    suits = ~arms.ion[hits.arm] if name == "deflector" else arms.screen[hits.arm] == position
    those = among(suits & (hits.points > 0) & (b.left[name][hits.target] > 0))
    if not those.size:
        return those
    units, attacks = hits.target[those], hits.mounts[those]
    in_fives = arms.destructive[hits.arm[those]] & (name == "nuclear damper")
    wanted = np.ceil(hits.points[those] / (dice(screen.dice).mean * screen.dice_factor)).astype(np.int64)
    wanted = np.where(in_fives, np.maximum(wanted, b.rules.dampers_per_destructive_die), wanted)
    used = np.minimum(wanted, (b.left[name][units] // attacks).clip(1))
    by_crew = b.ships.gunner[b.kind[units]] + b.dm[units]
    dm = np.where(b.roster.runs["Screen Optimiser"][b.program[units]], by_crew.clip(0), by_crew)
    effect = b.rolls.two_d(units.size) + dm - AVERAGE
    count = np.where(in_fives, used // b.rules.dampers_per_destructive_die, used * screen.dice)
    angled = react(b, name, units, used * attacks) & (effect >= 0) & (count > 0)
    points = b.rolls.many_d(count) * np.where(in_fives, 10, int(screen.dice_factor))
    _stop(b, "screens", hits, angled * effect * points, those)
    return those[angled] if name != "deflector" else those[:0]


def _drain(b: Battles, hits: Hits, damage: Array) -> None:
    """Ion damage comes off Power, until the end of the round in which the target next attacks."""
    those = among(b.roster.arms.ion[hits.arm] & (damage > 0))
    units, power = hits.target[those], damage[those]
    lasting = np.where(hits.effect[those] >= b.rules.ion_lasting_effect, b.rolls.d3(units.size), 1)
    rounds = lasting + b.has_acted[units]
    b.ion[:, units] += power * (np.arange(len(b.ion))[:, None] < rounds)
    b.stale[units] = True
    b.tally("power_drained", hits.arm[those], power)
    b.note("drained", hits.attacker[those], power=power)
    damage[those] = 0


def _irradiate(b: Battles, units: Array, arms: Array, lost: Array) -> None:
    kind = b.kind[units]
    step = b.ships.hull[kind] * b.rules.radiation_step
    before = b.irradiated[units]
    b.irradiated[units] = after = before + lost * np.where(b.roster.arms.meson[arms], 1, b.ships.radiation_factor[kind])
    worse = among(np.floor(after / step + 1e-7) > np.floor(before / step + 1e-7))
    b.stale[units[worse]] = True
    b.note("irradiated", units[worse], steps=(after / step + 1e-7)[worse])
