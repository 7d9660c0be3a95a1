"""Losing Hull points, and critical hits (Core Rulebook; p. 27)."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

import numpy as np

from hgtools.combat.critical_table import WORST, critical_table, entry_of
from hgtools.combat.profile import BACKUP_COMPUTER
from hgtools.combat.state import ARMOUR, HULL, NOBODY, WEAPON, Battles, Fate, among
from hgtools.ledger.arrays import Array


def lose_hull(b: Battles, units: Array, points: Array) -> Array:
    """Take damage off the Hull of some different units, and return how much each lost."""
    before = b.hull[units]
    lost: Array = np.minimum(points, before)
    b.hull[units], b.newly_hurt[units] = before - lost, True
    return lost


def wreck(b: Battles, units: Array) -> None:
    """Take out those with no Hull left, and the fighters that squadrons have lost (p. 102)."""
    hull = b.hull[units]
    if b.has.squadrons:
        craft = -(-hull // b.ships.hull_each[b.kind[units]])
        fewer = among((craft < b.craft[units]) & (craft > 0))
        b.craft[units[fewer]], b.stale[units[fewer]] = craft[fewer], True
        b.note("thinned", units[fewer], craft=craft[fewer])
    if not hull.all():
        wrecked = units[among(hull == 0)]
        b.retire(wrecked[b.active[wrecked]], Fate.DESTROYED)


def suffer(b: Battles, units: Array, severity: Array, location: Array | None = None) -> None:
    """Queue a critical hit on each unit: in the given location, or a random one where that is `NOBODY`."""
    if units.size:
        b.pending_criticals.append((units, severity, np.full(units.size, NOBODY) if location is None else location))


def resolve(b: Battles) -> None:
    """Deal the queued critical hits, then one for each tenth of the Hull lost, until they cause no more."""
    if b.pending_criticals:
        units, severity, location = map(np.concatenate, zip(*b.pending_criticals, strict=True))
        b.pending_criticals = []
        for turn in b.in_turns(units):
            standing = b.active[units]
            turn = turn[standing[turn]]
            _hit(b, units[turn], severity[turn], location[turn])
    hurt = units = among(b.newly_hurt)
    while (units := _past_next_step(b, units)).size:
        b.sustained_steps[units] += 1
        _set_next_step(b, units)
        _hit(b, units, 1, None)
    b.newly_hurt[hurt] = False


def _past_next_step(b: Battles, units: Array) -> Array:
    past: Array = b.hull[units] <= b.next_step_hull[units]
    past &= b.active[units]
    return units[among(past)]


def _set_next_step(b: Battles, units: Array) -> None:
    whole = b.ships.hull[b.kind[units]]
    steps = b.rules.sustained_damage_steps
    steps_left = steps - 1 - b.sustained_steps[units]
    hull: Array = steps_left * whole // steps
    b.next_step_hull[units] = hull - b.uncounted_damage[units]


def start_as_stated(b: Battles) -> None:
    """Give ships the damage that they come with. Their Hull and armour are already as stated."""
    whole = b.ships.hull[b.kind]
    b.sustained_steps = (whole - b.hull) * b.rules.sustained_damage_steps // whole
    _set_next_step(b, b.units)
    b.next_step_hull[b.craft > 1] = -1  # A squadron loses fighters instead.
    for location in among(b.roster.starting_criticals.any(axis=1)):
        severity = b.roster.starting_criticals[location][b.kind]
        units = among(severity > 0)
        b.severity[location, units] = b.harm[location, units] = severity[units]
        b.mendable[units] = True
        if location not in (HULL, ARMOUR):
            _take_effect(b, units, _entries(b, units, location, severity[units]), _random_slots(b, units))


def _entries(b: Battles, units: Array, location: Array | int, severity: Array) -> Array:
    is_large = b.ships.tons > critical_table(b.roster.book).large_over_tons
    return entry_of(is_large[b.kind[units]] if is_large.any() else 0, location, severity)


def _hit(b: Battles, units: Array, severity: Array | int, called: Array | None) -> None:
    kind, table = b.kind[units], critical_table(b.roster.book)
    location = b.rolls.of(b.roster.locations, kind)
    if called is not None:
        location = np.where(called == NOBODY, location, called)
        if b.has.squadrons and (squadron := b.ships.craft[kind] > 1).any():
            _lose_fighter(b, units[squadron])
            units, kind, location, severity = (
                np.asarray(each)[~squadron] for each in (units, kind, location, severity)
            )
    slots = np.zeros(units.size, np.intp)
    at_weapons = among(location == WEAPON)
    slots[at_weapons] = _random_slots(b, units[at_weapons])
    severity = _lessened(b, kind, location, slots, severity)
    if b.has.armoured_weapons and not severity.all():
        units, location, slots, severity = (each[severity > 0] for each in (units, location, slots, severity))
    b.criticals[units] += 1
    places = location * b.kind.size + units
    before = b.severity.ravel()[places]
    severity = np.maximum(severity, before + 1)
    severity = np.minimum(severity, WORST)
    b.severity.ravel()[places] = b.harm.ravel()[places] = severity
    b.repair_tries.ravel()[places] = b.patched_until.ravel()[places] = 0
    # A location that can get no worse takes the Hull's worst result instead.
    entries = _entries(b, units, np.where(before == WORST, HULL, location), severity)
    b.mendable[units] |= table.repairable[entries]
    b.stale[units] |= table.changes_systems[entries]
    _take_effect(b, units, entries, slots, location)
    if (rising := among(table.raises_hull[entries])).size:
        burning = units[rising]
        raised = np.minimum(b.severity[HULL][burning] + b.rolls.of(table.hull_rises, entries[rising]), WORST)
        b.severity[HULL][burning] = raised
        _take_effect(b, burning, entry_of(0, HULL, raised), slots[rising], np.full(burning.size, HULL))


def _lessened(b: Battles, kind: Array, location: Array, slots: Array, severity: Array | int) -> Array:
    """Apply armoured bulkheads, which leave at least Severity 1, and Resilient weapons (pp. 43, 72)."""
    armoured = b.roster.bulkheads.ravel()[location * b.roster.size + kind]
    if not b.has.armoured_weapons:
        return np.maximum(severity - armoured.astype(np.int64), 1)  # type: ignore[no-any-return]
    at_weapon, table = location == WEAPON, b.roster.slots
    armoured |= at_weapon & table.armoured[slots, kind]
    lessened: Array = (
        np.maximum(severity - armoured.astype(np.int64), 1) + at_weapon * table.severity_change[slots, kind]
    )
    return lessened.clip(0)


def _lose_fighter(b: Battles, units: Array) -> None:
    each = b.ships.hull_each[b.kind[units]]
    b.criticals[units] += 1
    b.note("fighter hit", units)
    _damage(b, units, (b.hull[units] - 1) % each + 1, units)


def _take_effect(b: Battles, units: Array, entries: Array, slots: Array, location: Array | None = None) -> None:
    """Apply what happens at once. Lasting effects follow from `harm`, in `systems`."""
    table = critical_table(b.roster.book)
    quantity, special = b.rolls.of(table.quantities, entries), table.special[entries]
    if location is not None:
        b.note("critical", units, entry=entries, quantity=quantity, slot=slots, location=location)
    for code in among(np.bincount(special)):
        if effect := _EFFECTS.get(table.specials[code]):
            those = among(special == code)
            effect(b, units[those], quantity[those], slots[those])


def _random_slots(b: Battles, units: Array) -> Array:
    """Pick a working mount at random. On a large ship, each weapon system is as likely as any other."""
    if not units.size:
        return units
    weights, kind = b.working.take(units, axis=1), b.kind[units]
    is_large = b.ships.tons[kind] > critical_table(b.roster.book).large_over_tons
    if is_large.any():
        leads = b.roster.first_alike.take(kind, axis=1) == np.arange(len(weights))[:, None]
        weights = np.where(is_large, leads & (weights > 0), weights)
    edges = list(accumulate(weights.astype(np.int64, copy=False)))
    picked = b.rolls.share(units.size) * edges[-1]
    return sum((edge <= picked for edge in edges[:-1]), np.zeros_like(units))


def _damage(b: Battles, units: Array, points: Array, _: Array) -> None:
    lost = lose_hull(b, units, points)
    b.other_damage["critical hits"] += np.bincount(b.kind[units], lost, b.roster.size)
    if b.switches.critical_cascade == "no":
        b.uncounted_damage[units] += lost
        b.next_step_hull[units] -= lost
    wreck(b, units)


def _lose_armour(b: Battles, units: Array, points: Array, _: Array) -> None:
    b.armour[units] = (b.armour[units] - points).clip(0)


def _leak(a_round: bool, b: Battles, units: Array, tons: Array, _: Array) -> None:
    b.leak_tons[units] = tons if a_round else tons / b.rules.rounds_an_hour


def _lose_fuel(b: Battles, units: Array, percent: Array, _: Array) -> None:
    b.fuel_tons[units] *= 1 - percent.clip(max=100) / 100


def _spoil(b: Battles, units: Array, _: Array, slots: Array) -> None:
    b.spoilt[slots, units] = True


def _knock_out(for_good: bool, b: Battles, units: Array, number: Array, slots: Array) -> None:
    while units.size:
        places = slots * b.kind.size + units
        hit = b.working.take(places) > 0
        b.working.ravel()[places] -= hit
        if not for_good:
            b.disabled.ravel()[places] += hit
        more = among(number > 1)
        units, number = units[more], number[more] - 1
        slots = _random_slots(b, units)


def _knock_out_share(for_good: bool, b: Battles, units: Array, percent: Array, slots: Array) -> None:
    """A share of one weapon system goes. A fraction of a mount is that chance of one."""
    working = b.working[:, units]
    in_system: Array = b.roster.first_alike.take(b.kind[units], axis=1) == slots
    share: Array = percent.clip(max=100) / 100
    exact: Array = working * share
    exact *= in_system
    lost = (exact + b.rolls.share(exact.size).reshape(exact.shape)).astype(np.int64)
    b.working[:, units] = working - lost
    if not for_good:
        b.disabled[:, units] += lost


def _stop_software(b: Battles, units: Array, *_: Array) -> None:
    b.software_back[units] = b.round + 2


def _destroy_computer(b: Battles, units: Array, *_: Array) -> None:
    b.computer[units] = np.maximum(b.computer[units] + 1, BACKUP_COMPUTER).clip(max=BACKUP_COMPUTER + 1)


_EFFECTS: dict[str, Callable[[Battles, Array, Array, Array], None]] = {
    "damage": _damage,
    "armour lost": _lose_armour,
    "slow leak": partial(_leak, False),
    "leak": partial(_leak, True),
    "fuel lost": _lose_fuel,
    "weapon spoilt": _spoil,
    "weapon disabled": partial(_knock_out, False),
    "weapon destroyed": partial(_knock_out, True),
    "share disabled": partial(_knock_out_share, False),
    "share destroyed": partial(_knock_out_share, True),
    "software off": _stop_software,
    "computer destroyed": _destroy_computer,
}
