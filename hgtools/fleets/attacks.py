"""The Attack Step: guns, spinal mounts, missiles and ion weapons, and the defences that meet them (pp. 112-119)."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from hgtools.combat.state import Fate, among
from hgtools.dice.checks import AVERAGE
from hgtools.fleets import criticals, readiness, targeting
from hgtools.fleets.roster import DAMPERS, DAMPERS_AND_SAND, MESON_SCREENS, SAND
from hgtools.fleets.runs import Array, Columns, served
from hgtools.fleets.state import DAMPER_POOL, LASER_POOL, MESON_POOL, REPULSOR_POOL, SALVO_POOL, SAND_POOL, Battles
from hgtools.fleets.systems import Manner

_ROUNDING = 1e-4
_SALVO_COLUMNS = ("system", "owner", "target", "count", "band", "hoped", "offence", "skill")


def attack_step(b: Battles) -> None:
    """Declare every target, and then let each ship fire in its turn."""
    none = Columns(**dict.fromkeys(_SALVO_COLUMNS, np.zeros(0, np.int64)))
    arriving = Columns.joined([none, *b.salvos.pop(b.round, [])])
    np.subtract.at(b.salvos_flying, b.side[arriving.target] ^ 1, 1)
    arriving = arriving.where(b.running[b.side[arriving.target]])
    declared = arriving, *targeting.declare(b, arriving)
    np.subtract.at(b.salvo_damage_due, arriving.target, arriving.hoped)
    b.spent[:] = 0
    craft = b.craft.copy()
    for arrivals, *shots in zip(*_in_waves(b, declared), strict=True):
        salvos, guns, ion = (_still_firing(b, each, craft) for each in shots)
        hits = []
        if len(salvos):
            arrivals = Columns.joined([arrivals, _launch(b, salvos)])
        if len(arrivals := arrivals.where(b.fate.take(arrivals.target) == Fate.FIGHTING)):
            hits.append(_strike(b, arrivals.only(arrivals.target.argsort(kind="stable"))))
        if len(guns):
            hits.append(_fire(b, guns))
        if len(ion):
            _drain(b, ion)
        if hits:
            criticals.resolve(b, Columns.joined(hits))


def _in_waves(b: Battles, declared: Sequence[Columns]) -> list[Iterator[Columns]]:
    """Cut each lane's order of initiative into as few waves as settle every ship's damage before it fires."""
    owners = [each.owner for each in declared]
    turns = [b.turn[each] for each in owners]
    last_hit = np.full(b.turn.size, -1, np.int16)
    for shots, turn in zip(declared, turns, strict=True):
        np.maximum.at(last_hit, shots.target, np.where(turn < b.turn[shots.target], turn, np.int16(-1)))
    firing = np.concatenate([each[last_hit[each] >= 0] for each in owners[1:]])
    lanes = b.force.size // 2
    waits_for = np.full((b.turns, lanes), -1, np.int16)
    np.maximum.at(waits_for.ravel(), b.turn[firing].astype(np.intp) * lanes + (b.side[firing] >> 1), last_hit[firing])
    wave_start = np.zeros(lanes, np.int16)
    for turn, row in enumerate(waits_for):
        row[:] = starts = row >= wave_start
        wave_start[starts] = turn
    waves = waits_for.cumsum(axis=0, dtype=np.int16)
    return [
        _split(shots, waves[turn, b.side[owner] >> 1], int(waves[-1].max()) + 1)
        for shots, owner, turn in zip(declared, owners, turns, strict=True)
    ]


def _split(shots: Columns, wave: Array, waves: int) -> Iterator[Columns]:
    shots, ends = shots.only(wave.argsort(kind="stable")), np.bincount(wave, minlength=waves).cumsum().tolist()
    return (shots.only(slice(start, end)) for start, end in zip([0, *ends], ends, strict=False))


def _still_firing(b: Battles, shots: Columns, declared_craft: Array) -> Columns:
    """Return the shots that the round's earlier damage has left, and spend their ammunition."""
    if not len(shots):
        return shots
    owner, shots.arm = shots.owner, b.arm.take(shots.system)
    is_ready = readiness.is_ready(b, shots.system, owner, b.arms[shots.arm])
    count = shots.count * (is_ready & (b.fate.take(shots.target) == Fate.FIGHTING))
    if b.has.squadrons:
        count = np.rint(count * b.craft[owner] / declared_craft[owner]).astype(np.int64)
    shots.count = count
    shots = shots.where(count > 0)
    if (fed := among(b.arms.is_fed[shots.arm])).size:
        owner, arm, count = shots.owner[fed], b.arms[shots.arm[fed]], shots.count[fed]
        np.subtract.at(b.salvos_left, shots.system[fed], count / (arm.count * (b.craft[owner] + b.aboard[owner])))
        np.add.at(b.rounds_spent, side := b.side.take(owner), count.astype(float))
        np.add.at(b.spent_cr, side, count * arm.round_cr)
    return shots


def _defence(b: Battles, shots: Columns, arm: Any, target: Any) -> Array:
    superiority: Array | int = 0
    if b.has.terrain:
        group = b.group[shots.target]
        lead = b.group_thrust[group] - b.group_thrust[b.group[shots.owner]]
        superiority = lead.clip(0) * (b.detachments.has_terrain[group] & ~b.fleeing[group])
    return b.gunnery.defence(arm, target, b.defence[shots.target], shots.band, superiority)


def _fire(b: Battles, shots: Columns) -> Columns:
    arm, target, owner = b.arms[shots.arm], b.kinds[b.kind[shots.target]], shots.owner
    margin = b.offence[owner] - b.spoilt[shots.system] - _defence(b, shots, arm, target)
    armour = b.gunnery.armour(arm, target, b.armour[shots.target])
    dm, multiplier = b.gunnery.gun(arm, target, margin, armour, shots.band)
    if (spinal := among(arm.manner == Manner.SPINAL)).size:
        dm[spinal], multiplier[spinal] = 0, _roll_to_hit(b, shots.only(spinal))
    b.tally("attacks", shots.arm, shots.count)
    shots.skill = b.skill[owner]
    return _land(b, shots, arm, target, margin, dm, armour, multiplier)


def _roll_to_hit(b: Battles, shots: Columns) -> Array:
    owner, target = shots.owner, shots.target
    ship, foe = b.kinds[b.kind[owner]], b.kinds[b.kind[target]]
    dm = b.skill[owner] + ship.fire_control * b.software_runs[owner] - ship.flicker - b.spoilt[shots.system]
    dm += b.arms.hit_dms[shots.arm, shots.band] + foe.spinal_dm - foe.evade * b.software_runs[target]
    roll = b.rolls.two_d(owner.size)
    b.note("aimed", owner, roll=roll, dm=dm, system=shots.system, target=target)
    return roll + dm >= AVERAGE


def _launch(b: Battles, shots: Columns) -> Columns:
    """Send salvos on their way, and return those that arrive at once."""
    flight = b.arms.flight[shots.arm, shots.band]
    b.tally("launched", shots.arm, shots.count)
    b.tally("attacks", shots.arm, shots.count)
    b.note("launch", shots.owner, arm=shots.arm, target=shots.target, count=shots.count, flight=flight)
    shots.offence, shots.skill = b.missile_offence[shots.owner] - b.spoilt[shots.system], b.skill[shots.owner]
    shots.count = shots.count >> b.arms.halvings[shots.arm, shots.band]
    salvos = Columns(**{name: getattr(shots, name) for name in _SALVO_COLUMNS})
    for rounds in among(np.bincount(flight)[1:] > 0).tolist():
        b.salvos[b.round + rounds + 1].append(flying := salvos.where(flight == rounds + 1))
        np.add.at(b.salvo_damage_due, flying.target, flying.hoped)
        np.add.at(b.salvos_flying, b.side[flying.target] ^ 1, 1)
    return salvos.where(flight == 0)


def _strike(b: Battles, salvos: Columns) -> Columns:
    salvos.arm, units = b.arm[salvos.system], salvos.target
    arm, target = b.arms[salvos.arm], b.kinds[b.kind[units]]
    margin = salvos.offence - _defence(b, salvos, arm, target)
    points = b.pools[SALVO_POOL][units] + b.pools[LASER_POOL][units] * b.guarding[units] + b.borrowed_defence[units]
    wanted = salvos.count * arm.salvo_points
    taken = _draw(b, SALVO_POOL, units, wanted, stock=points)
    taken += _draw(b, REPULSOR_POOL, units, wanted - taken, b.gunnery.repulsor_effectiveness(margin))
    salvos.stopped = (taken / arm.salvo_points + _ROUNDING).astype(np.int64)
    salvos.count = salvos.count - salvos.stopped
    b.tally("intercepted", salvos.arm, salvos.stopped)
    dm, multiplier = b.gunnery.missile(margin)
    return _land(b, salvos, arm, target, margin, dm, b.gunnery.armour(arm, target, b.armour[units]), multiplier)


def _draw(
    b: Battles, pool: int, units: Array, wanted: Array, worth: Array | None = None, stock: Array | None = None
) -> Array:
    """Return what a pool stops of each attack in turn. One of its points may be `worth` more or less than one."""
    left = np.maximum((b.pools[pool][units] if stock is None else stock) - b.spent[pool][units], 0)
    taken = served(units, wanted if worth is None else wanted / np.maximum(worth, 1e-9) * (worth > 0), left)
    np.add.at(b.spent[pool], units, taken)
    return taken if worth is None else taken * worth


def _land(
    b: Battles, shots: Columns, arm: Any, target: Any, margin: Array, dm: Array, armour: Array, multiplier: Array
) -> Columns:
    """Take armour, screens, sand and globes off some attacks, and the rest off the Hull. Return those that hurt."""
    units, scale = shots.target, shots.count * arm.multiple * multiplier
    before, after = b.gunnery.through(arm, dm, armour)
    damage = np.floor(after * scale + _ROUNDING)
    b.tally("hits", shots.arm, shots.count * (multiplier > 0))
    b.tally("armour", shots.arm, (before - after) * scale)
    screened, sanded, globed = np.zeros((3, units.size))
    for pool, soaks in ((MESON_POOL, arm.soak == MESON_SCREENS), (DAMPER_POOL, arm.soak >= DAMPERS)):
        if (met := among(soaks & (b.pools[pool][units] > 0))).size:
            screened[met] = _draw(b, pool, units[met], damage[met])
            b.tally("screens", shots.arm[met], screened[met])
    if (met := among(((arm.soak == SAND) | (arm.soak == DAMPERS_AND_SAND)) & (b.pools[SAND_POOL][units] > 0))).size:
        worth = b.gunnery.sand_multiplier(b.skill[units[met]], margin[met])
        sanded[met] = _draw(b, SAND_POOL, units[met], damage[met] - screened[met], worth)
        b.tally("sand", shots.arm[met], sanded[met])
    left = damage - screened - sanded
    if b.has.globes:
        globed = left * b.rules.globe_share * target.flicker
        np.add.at(b.globe_points, units, globed)
        b.tally("globe", shots.arm, globed)
    dealt = (left - globed + _ROUNDING).astype(np.int64)
    lost = served(units, dealt, b.hull[units])
    np.subtract.at(b.hull, units, lost)
    b.tally("damage", shots.arm, lost)
    if b.recorder:
        working = {"each": after, "multiplier": multiplier, "screens": screened, "sand": sanded, "globe": globed}
        b.note("shot", shots.owner, **vars(shots), **working, dm=dm, armour=armour, damage=damage, dealt=dealt)
    hurt = among(lost > 0)
    if (rays := hurt[arm.radiation[hurt]]).size:
        np.add.at(b.irradiated, units[rays[readiness.irradiates(b, b.arms[shots.arm[rays]], units[rays])]], 1)
    extra = (margin + shots.skill >= b.rules.extra_critical_total) & (target.tons <= arm.criticals_max_tons)
    return Columns(target=units[hurt], extra=extra[hurt] & (b.switches.extra_criticals == "yes"))


def _drain(b: Battles, shots: Columns) -> None:
    arm, target = b.arms[shots.arm], b.kinds[b.kind[shots.target]]
    points = shots.count * arm.damage * ~target.hardened
    lasts = b.offence[shots.owner] >= b.rules.lasting_ion_ratio * _defence(b, shots, arm, target)
    np.add.at(b.ion[1], shots.target, points)
    np.add.at(b.ion[2], shots.target, points * lasts)
    for name, amounts in (("attacks", shots.count), ("hits", shots.count), ("power_drained", points)):
        b.tally(name, shots.arm, amounts)
    b.note("ion fire", shots.owner, arm=shots.arm, target=shots.target, count=shots.count, points=points)
