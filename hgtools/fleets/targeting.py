"""Declaring targets (p. 117).

Each battery takes the enemy division where it expects most damage, and gives each of its ships in turn just enough
weapons to kill it. Whatever is left when every kill is expected goes round again, and only then at unarmed ships.
A fleet told to spread its fire first gives each ship a dose of radiation.
"""

from typing import Any

import numpy as np

from hgtools.combat.state import Fate, among
from hgtools.combat.tables import BAND_COUNT, DISTANT
from hgtools.fleets import readiness
from hgtools.fleets.appraisal import LONG_SHOT, soak_table
from hgtools.fleets.orders import LASERS, TARGETS
from hgtools.fleets.roster import SAND
from hgtools.fleets.runs import Array, Columns, served, spread, starts_of, sum_before
from hgtools.fleets.state import DAMPER_POOL, LASER_POOL, MESON_POOL, REPULSOR_POOL, SALVO_POOL, SAND_POOL, Battles
from hgtools.fleets.systems import Manner
from hgtools.ledger.arrays import TOLERANCE

_WEAKEST, _LARGEST, _RANDOM, _SPREAD = (TARGETS.index(name) for name in ("weakest", "largest", "random", "spread"))
_AUTO, _ATTACK, _DEFENCE, _AS_NEEDED = (LASERS.index(name) for name in ("auto", "attack", "defence", "as needed"))
_HARMLESS_PRIORITY = 1e-3
_TINY = 1e-12


def declare(b: Battles, arriving: Columns) -> tuple[Columns, Columns, Columns]:
    """Return the round's shots of missiles, of guns and spinal mounts, and of ion weapons, each in order of target."""
    systems = b.systems[_has_targets(b).take(b.battery.take(b.systems))]
    owner, arm = b.owner.take(systems), b.arms[b.arm.take(systems)]
    ready = arm.count * b.craft.take(owner) * readiness.is_ready(b, systems, owner, arm)
    fed = among(arm.is_fed)
    everyone = arm.count[fed] * (b.craft[owner[fed]] + b.aboard[owner[fed]])
    ready[fed] = np.minimum(ready[fed], b.salvos_left[systems[fed]] * everyone + TOLERANCE)
    if b.fleeing.any():
        ready *= (arm.manner != Manner.SPINAL) | ~b.fleeing[b.group[owner]]
    if not b.aware.all():
        ready *= b.aware[b.side[owner]]
    if b.round == 1 and b.terms.surprised:
        ready *= (b.side[owner] & 1) != "ab".index(b.terms.surprised)

    def fire(chosen: Array, *queues: Array, is_salvo: bool = False) -> Columns:
        picked = among(chosen & (ready > 0))
        return _Fire(b, targets, systems[picked], ready[picked], is_salvo).at(*queues)

    targets = _targets(b)
    hull: Array = b.hull[targets].astype(float)
    wanted = (hull - b.salvo_damage_due[targets]) * b.kinds.fights[b.kind[targets]]
    salvos = fire(arm.manner == Manner.MISSILE, wanted, is_salvo=True)
    launching = b.sides_with(salvos.owner)
    _note_missiles_held(b, launching, owner[(arm.manner == Manner.MISSILE) & (ready > 0)])
    _set_guard(b, arriving, salvos, _threatens_missiles(b, launching | b.sides_with(arriving.owner)))
    attacks = (arm.manner == Manner.SPINAL) | (arm.manner == Manner.GUN) & ~(arm.is_laser_turret & b.guarding[owner])
    guns = fire(attacks, wanted, hull)
    if not b.has.ion:
        return salvos, guns, guns.only(slice(0))
    kind = b.kinds[b.kind[targets]]
    effect = np.minimum(kind.thrust + kind.attacks, b.rules.most_ion_effect)
    return (
        salvos,
        guns,
        fire(arm.manner == Manner.ION, (effect * kind.fights * kind.hull_each * b.craft[targets]).astype(float)),
    )


def _has_targets(b: Battles) -> Array:
    """Return whether each battery is near enough to an enemy detachment that it can hurt."""
    sides = b.sides
    in_reach = b.band[b.groups_of_batteries(sides)] <= b.appraisal.reach[b.pairing[sides]]
    found = np.zeros(b.weapons.shape, bool)
    found[sides] = (in_reach & b.present[b.groups_of(sides ^ 1)][:, None, :]).any(axis=2)
    return found.ravel()


def _targets(b: Battles) -> Array:
    """Return the units that can be shot at, by division. Within one the order is kept, so that fire concentrates."""
    units: Array = b.units[b.fate[b.units] == Fate.FIGHTING]
    if not (b.kinds.targets == _RANDOM).any():
        return units
    scatters = b.side_totals(units, b.kinds.targets[b.kind[units]] == _RANDOM) > 0
    return units[(b.division[units] + b.rolls.share(units.size) * scatters[b.side[units] ^ 1]).argsort(kind="stable")]


def _note_missiles_held(b: Battles, launching: Array, loaded: Array) -> None:
    """A side whose whole salvo is worth firing at nobody plans without its missiles."""
    if not loaded.size:
        return
    b.holds_missiles &= ~launching
    if (idle := ~launching & (b.salvos_flying == 0) & b.running).any():
        loaded = loaded[idle[b.side[loaded]]]
        group, waiting = b.group[loaded], b.units[b.aboard[b.units] > 0]
        to_come = b.sides_with(waiting[b.fate[b.carrier[waiting]] == Fate.FIGHTING])
        b.holds_missiles |= b.sides_with(loaded[b.band[group, b.quarry[group]] < DISTANT]) & ~to_come


def _threatens_missiles(b: Battles, firing: Array) -> Array:
    """Return whether each side has missiles to fear. Those kept back for a whole round would idle lasers for ever."""
    in_use = firing | (b.salvos_flying > 0)
    b.last_salvo_round[in_use] = b.round
    carries = (b.roster.battery_launches[b.force] & (b.weapons > 0)).any(axis=1)
    return in_use | (carries & (b.last_salvo_round == b.round - 1))


def _set_guard(b: Battles, arriving: Columns, salvos: Columns, threatening: Array) -> None:
    """Hold back the lasers of each ship that will need them, and let unthreatened ships lend their defences."""
    units = b.units
    incoming = np.zeros(b.side.size)
    for each in (arriving, salvos.where(b.arms.flight[b.arm[salvos.system], salvos.band] == 0)):
        np.add.at(incoming, each.target, each.count * b.arms.salvo_points[b.arm[each.system]])
    incoming, use = incoming[units], b.kinds.lasers[b.kind[units]]
    pools = b.pools[SALVO_POOL][units] + b.pools[REPULSOR_POOL][units] * (b.switches.repulsors == "fixed")
    wary = (use == _AUTO) & threatening[b.side[units] ^ 1]
    b.guarding[units] = (use == _DEFENCE) | wary | ((use == _AS_NEEDED) & (incoming > pools))
    if b.has.shared_defence:
        b.borrowed_defence[units] = 0
        is_spare = b.kinds.shares_defence[b.kind[units]] & (incoming == 0) & (b.fate[units] == Fate.FIGHTING)
        helpers, needy = units[is_spare & b.software_runs[units]], units[incoming > pools]
        group, helpers_in = b.group[needy], np.bincount(b.group[helpers], minlength=b.present.size)
        turn = sum_before(group, np.ones_like(group))
        helped = turn < helpers_in[group]
        needy, helpers = needy[helped], helpers[(starts_of(helpers_in)[group] + turn)[helped]]
        b.guarding[helpers] |= b.kinds.lasers[b.kind[helpers]] == _AS_NEEDED
        lent = b.pools[SALVO_POOL][helpers] + b.pools[REPULSOR_POOL][helpers]
        b.borrowed_defence[needy] = lent + b.pools[LASER_POOL][helpers] * b.guarding[helpers]
        b.note("covered", needy, helper=helpers, points=b.borrowed_defence[needy])


class _Fire:
    """Shares out some systems' weapons. They are numbered end to end, and a `claim` gives a run of them a target."""

    def __init__(self, b: Battles, targets: Array, systems: Array, ready: Array, is_salvo: bool) -> None:
        self._b, self._targets, self._systems, self._ready, self._is_salvo = b, targets, systems, ready, is_salvo
        self._left: Array = np.bincount(b.battery[systems], ready, b.weapons.size)
        self._ends: Array = self._left.cumsum()
        nothing = np.zeros(0, np.int64)
        self._claims = [Columns(place=nothing, first=nothing, count=nothing, hoped=np.zeros(0))]

    def at(self, *queues: Array) -> Columns:
        """Return the shots. Each queue gives the damage wanted on each target, and takes what the last left over."""
        if self._systems.size:
            self._survey()
            if self._dosing.any():
                self._expose_crews(queues[0])
            for wanted in queues:
                self._share_out(wanted)
        return self._shots()

    def _expose_crews(self, wanted: Array) -> None:
        """Give each ship the least that irradiates it, allowing for sand at its best."""
        b = self._b
        least = np.minimum(wanted, 1 + b.pools[SAND_POOL][self._targets] - self._soaks[SAND])
        doses = least.copy()
        self._share_out(doses, dosing=True)
        wanted -= least - doses

    def _survey(self) -> None:
        b, targets, roster = self._b, self._targets, self._b.roster
        self._soaks = soak_table(*(b.pools[pool][targets] for pool in (MESON_POOL, DAMPER_POOL, SAND_POOL)))
        if self._is_salvo:
            lasers = b.pools[LASER_POOL][targets] * (b.kinds.lasers[b.kind[targets]] != _ATTACK)
            self._screen: Array = b.pools[SALVO_POOL][targets] + b.pools[REPULSOR_POOL][targets] + lasers
        enemy = b.kinds[roster.division_kinds[b.force[np.arange(b.force.size) ^ 1]]]
        self._enemy_groups, self._enemy_tons = enemy.group, enemy.tons
        # Between equal damage, the ship that is worth more for its Hull goes first.
        worth = np.log1p(enemy.price_cr / enemy.hull_each)
        self._priority = np.where(enemy.fights, 1, _HARMLESS_PRIORITY) * (1 + 1e-4 * worth)
        spreads = b.arms.radiation & (b.arms.manner == Manner.GUN) & (b.kinds.targets[b.arms.kind] == _SPREAD)
        self._dosing: Array = spreads[roster.battery_arms][b.force]

    def _share_out(self, wanted: Array, dosing: bool = False) -> None:
        b, shape = self._b, self._b.weapons.shape
        self._wanted = wanted
        places = among(wanted > 0)
        counts = np.bincount(b.division[self._targets[places]], minlength=b.force.size * b.roster.divisions)
        self._queue, self._next = places, starts_of(counts).reshape(shape[0], -1)
        self._last = self._next + counts.reshape(shape[0], -1)
        to_aim: Array = (self._left.reshape(shape) > 0) & (self._dosing | (not dosing))
        sides = among(to_aim.any(axis=1))
        while sides.size and places.size:
            battery = to_aim[sides].argmax(axis=1)
            to_aim[sides, battery] = self._aim(sides, battery, dosing)
            sides = sides[to_aim[sides].any(axis=1)]

    def _aim(self, sides: Array, battery: Array, dosing: bool) -> Array:
        """Aim one battery of each side at one division, and return whether it has more to aim."""
        b, roster = self._b, self._b.roster
        arm = b.arms[arms := roster.battery_arms[b.force[sides], battery]]
        ship, slot, foes = b.kinds[arm.kind], sides * roster.batteries + battery, sides ^ 1
        left, turn = self._left[slot][:, None], self._next[foes]
        band = b.band.take((sides * roster.groups + ship.group)[:, None] * roster.groups + self._enemy_groups[sides])
        row = (b.pairing[sides] * roster.batteries + battery)[:, None] * BAND_COUNT + band
        rate = b.appraisal.rates.take(row * roster.divisions + np.arange(roster.divisions)) * (turn < self._last[foes])
        place = self._queue.take(turn, mode="clip")
        wanted, barrier = self._wanted[place], self._soaks[arm.soak[:, None], place]
        if dosing:
            rate *= (rate > LONG_SHOT) & readiness.irradiates(b, b.arms[arms[:, None]], self._targets[place])
        if self._is_salvo:
            left = self._left.reshape(b.weapons.shape)[sides].sum(axis=1, keepdims=True)
            barrier += rate * self._screen[place] / arm.salvo_points[:, None]
            rate *= self._worth_launching(sides, arm, ship, band)
        used = np.clip(np.ceil((wanted + barrier) / (rate + _TINY)), 1, left)
        merit = np.minimum(used * rate - barrier, wanted) / used
        # Guns fire even if they expect to be stopped, since that wears down the defences for the rest.
        merit = np.maximum(merit, 0 if self._is_salvo else rate * 1e-6)
        if ship.targets.any():
            order = ship.targets[:, None]
            by_order = [1 / np.maximum(b.hull[self._targets[place]], 1), self._enemy_tons[sides]]
            by_order.append(
                b.rolls.share(merit.size).reshape(merit.shape) ** (1 / np.maximum(self._last[foes] - turn, 1))
            )
            chosen = np.select([order == _WEAKEST, order == _LARGEST, order == _RANDOM], by_order)
            merit = np.where(
                (chosen > 0) & (merit > 1e-3), 1e6 + 1e6 * chosen / chosen.max(axis=1, keepdims=True).clip(_TINY), merit
            )
        division = (merit * self._priority[sides]).argmax(axis=1)
        aims = among(merit[np.arange(sides.size), division] > 0)
        self._claim(slot[aims], foes[aims], division[aims], rate[aims, division[aims]], b.arms[arms[aims]], dosing)
        more = np.zeros(sides.size, bool)
        more[aims] = self._left[slot[aims]] > 0
        return more

    def _worth_launching(self, sides: Array, arm: Columns, ship: Columns, band: Array) -> Array:
        """Missiles that would dwindle on the way are kept while the range is closing."""
        b = self._b
        dwindles = np.take_along_axis(arm.halvings, band, 1) > 0
        if not dwindles.any():
            return ~dwindles
        group = (sides * b.roster.groups + ship.group)[:, None]
        return ~dwindles | (b.progress[group, self._enemy_groups[sides]] >= 0)

    def _claim(self, slot: Array, foes: Array, division: Array, rate: Array, arm: Any, dosing: bool) -> None:
        """Give the next ships of a division enough weapons to kill each, until the battery has none left."""
        b, left, turn = self._b, self._left[slot], self._next[foes, division]
        hull = 1 if dosing else b.kinds.starting_hull[b.roster.division_kinds[b.force[foes], division]]
        likely_kills = (left / np.ceil(hull / rate)).astype(np.int64)
        turns, which = spread(turn, np.minimum(self._last[foes, division] - turn, likely_kills + 2))
        place, rate, soak = self._queue[turns], rate[which], arm.soak[which]
        wanted, soaked = self._wanted[place], self._soaks[soak, place]
        stopped = self._screen[place] / arm.salvo_points[which] if self._is_salvo else 0
        needed = np.ceil((wanted + soaked) / rate + stopped - 1e-4).clip(1)
        count = served(which, needed, left[which])
        kills, dealt = count == needed, np.maximum(count - stopped, 0) * rate
        if self._is_salvo:
            # The tail of a salvo is kept back if it can't get through.
            count *= kills | (dealt > soaked) | (turns == turn[which])
            self._screen[place] = np.maximum(self._screen[place] - count * arm.salvo_points[which], 0)
        hoped = np.where(kills, wanted, np.clip(dealt - soaked, 0, wanted))
        self._wanted[place], self._soaks[soak, place] = wanted - hoped, np.maximum(soaked - dealt, 0)
        first = (self._ends[slot] - left)[which] + sum_before(which, count)
        claim = Columns(place=place, first=first.astype(np.int64), count=count.astype(np.int64), hoped=hoped)
        self._claims.append(claim.where(count > 0))
        self._next[foes, division] += np.bincount(which, kills, slot.size).astype(np.int64)
        self._left[slot] -= np.bincount(which, count, slot.size)

    def _shots(self) -> Columns:
        """Cut each claim where one ship's weapons end and the next's begin."""
        b, claims = self._b, Columns.joined(self._claims)
        claims = claims.only(self._targets[claims.place].argsort(kind="stable"))
        ends: Array = self._ready.cumsum()
        stop = claims.first + claims.count
        first, last = ends.searchsorted(claims.first, "right"), ends.searchsorted(stop, "left")
        rows, claim = spread(first, last - first + 1)
        end = ends[rows]
        count = np.minimum(stop[claim], end) - np.maximum(claims.first[claim], end - self._ready[rows])
        target, system = self._targets[claims.place], self._systems[rows]
        band = b.band[b.group[b.owner[self._systems[first]]], b.kinds.group[b.kind[target]]]
        shots = Columns(system=system, owner=b.owner.take(system), target=target[claim], count=count, band=band[claim])
        if self._is_salvo:
            shots.hoped = (claims.hoped / claims.count)[claim] * count
        return shots
