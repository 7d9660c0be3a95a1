"""What damage leads to: lost ships and fighters, critical hits, and their repair (pp. 114, 119-121)."""

import numpy as np

from hgtools.combat.state import HULL, NOBODY, WEAPON, Fate, among
from hgtools.fleets import ratings, readiness
from hgtools.fleets.runs import Array, Columns, add_rows, run_starts, sum_before
from hgtools.fleets.state import DESTROYED, DISABLED, WORKING, Battles
from hgtools.fleets.tables import WORST, critical_table

_NOBODY = np.zeros(0, np.int64)


def start_as_stated(b: Battles) -> None:
    """Give ships the criticals that they come with. Their Hull and armour are stated apart."""
    if b.kinds.criticals.any():
        stated = b.kinds.criticals[b.kind]
        units, location = stated.nonzero()
        b.severity[location, units] = stated[units, location]
        entry = location * WORST + stated[units, location] - 1
        _impair(b, units, entry, b.rolls.of(critical_table(b.book).quantities, entry))
        b.new_faults[:] = 0


def resolve(b: Battles, hits: Columns) -> None:
    """Settle the damage of one turn. A critical hit on the hull can bring on more."""
    units, extra = _distinct(hits.target), hits.target[hits.extra]
    b.quiet_rounds[b.side[units]] = 0
    if b.has.globes:
        _overload_globes(b)
    if b.has.squadrons:
        is_squadron = b.kinds.is_squadron[b.kind[units]]
        _lose_fighters(b, units[is_squadron])
        ships, extra = units[~is_squadron], extra[~b.kinds.is_squadron[b.kind[extra]]]
    else:
        ships = units
    on_hull = _NOBODY
    while ships.size:
        b.retire(ships[b.hull[ships] == 0], Fate.DESTROYED)
        whole = b.kinds.hull_each[b.kind[ships]]
        passed = (whole - b.hull[ships]) * b.rules.critical_steps // whole
        rolled = np.concatenate([ships.repeat(passed - b.thresholds_passed[ships]), extra])
        b.thresholds_passed[ships] = passed
        rolled, on_hull = rolled[b.hull[rolled] > 0], on_hull[b.hull[on_hull] > 0]
        if not rolled.size + on_hull.size:
            break
        np.add.at(b.criticals, rolled, 1)
        location = critical_table(b.book).locations.take(b.rolls.two_d(rolled.size) - 2)
        ships, on_hull = _suffer(b, np.append(rolled, on_hull), np.append(location, np.full(on_hull.size, HULL)))
        extra = _NOBODY
    readiness.refresh(b, units[b.stale[units] & (b.fate[units] == Fate.FIGHTING)])


def _distinct(units: Array) -> Array:
    units = np.sort(units[run_starts(units)])
    return units[run_starts(units)]


def _overload_globes(b: Battles) -> None:
    units = among(b.globe_points > 0)
    units = units[b.globe_points[units] > b.kinds.capacitors[b.kind[units]] / b.rules.globe_capacitor_divisor]
    units = units[b.hull[units] > 0]
    b.note("burst", units)
    _lose_hull(b, units, b.hull[units])
    b.retire(units, Fate.DESTROYED)


def _lose_hull(b: Battles, units: Array, points: Array) -> None:
    lost = np.minimum(points, b.hull[units])
    b.hull[units] -= lost
    b.other_damage["critical hits"] += np.bincount(b.kind[units], lost, len(b.kinds))


def _lose_fighters(b: Battles, units: Array) -> None:
    craft = -(-b.hull[units] // b.kinds.hull_each[b.kind[units]])
    lost = b.craft[units] - craft
    b.craft[units] = craft
    b.stale[units] |= lost > 0
    b.note("thinned", units, lost=lost, left=craft)
    gone = units[craft == 0]
    b.retire(gone[b.aboard[gone] == 0], Fate.DESTROYED)
    b.fate[gone[b.aboard[gone] > 0]] = Fate.ABOARD


def _suffer(b: Battles, units: Array, location: Array) -> tuple[Array, Array]:
    """Apply some critical hits. Return the ships to look at again, and one for each rise in the Hull's Severity."""
    table = critical_table(b.book)
    key = np.sort(units * 16 + location)
    units, location = key >> 4, key & 15
    place = location * b.side.size + units
    severity = np.minimum(b.severity.take(place) + 1 + sum_before(key, np.ones_like(key)), WORST)
    b.severity.ravel()[place] = severity  # The last, and so the highest, stands.
    entry = location * WORST + severity - 1
    quantity = b.rolls.of(table.quantities, entry)
    b.note("critical", units, entry=entry, quantity=quantity)
    _impair(b, units, entry, quantity)
    if (hit := table.having("armour lost", entry)).size:
        np.subtract.at(b.protection, units[hit], quantity[hit])
        b.protection[units[hit]] = b.protection[units[hit]].clip(0)
    hit = table.having("hull lost", entry)
    points = ratings.rounded_up(b.kinds.hull_each[b.kind[units[hit]]] * quantity[hit] / 100)
    firsts = run_starts(units[hit])
    holed = units[hit[firsts]]
    if holed.size:
        _lose_hull(b, holed, np.add.reduceat(points, firsts))
    on_hull = units.repeat(b.rolls.of(table.hull_rises, entry))
    return _distinct(np.append(holed, on_hull)), on_hull


def _impair(b: Battles, units: Array, entry: Array, quantity: Array) -> None:
    """Apply whatever outlasts a hit. The same entry twice on one ship comes together."""
    table = critical_table(b.book)
    b.stale[units] = True
    if (hit := table.having("operators lost", entry)).size:
        np.multiply.at(b.operators, units[hit], 1 - quantity[hit] / 100)
    if (hit := table.having("software lost", entry)).size:
        b.software_back[units[hit]] = b.round + 1 + quantity[hit]
    if (hit := among(entry // WORST == WEAPON)).size:
        _hit_systems(b, units[hit], entry[hit], quantity[hit])
    firsts = run_starts(units * table.lasting.size + entry)
    units, entry = units[firsts], entry[firsts]
    location, level = np.divmod(entry, WORST)
    place, bit = location * b.side.size + units, (1 << level).astype(np.uint8)
    hit = among(table.lasting[entry] & (b.faults.take(place) & bit == 0))
    units, place = units[hit], place[hit]
    for faults in (b.faults, b.new_faults):
        np.add.at(faults.ravel(), place, bit[hit])
    b.is_faulty[units] = True
    add_rows(b.harms, units, table.harms.take(entry[hit], axis=0))


def _hit_systems(b: Battles, units: Array, entry: Array, quantity: Array) -> None:
    table = critical_table(b.book)
    systems, which = b.systems_of(units)
    whole = among(b.condition[systems] < DESTROYED)
    order = whole[(which[whole] + b.rolls.share(whole.size)).argsort(kind="stable")]
    order = order[sum_before(which[order], np.ones_like(order)) < quantity[which[order]]]
    systems, entry = systems[order], entry[which[order]]
    b.note("system hit", b.owner[systems], arm=b.arm[systems], entry=entry)
    spoilt, disabled, destroyed = (
        systems[table.having(f"weapon {effect}", entry)] for effect in ("spoilt", "disabled", "destroyed")
    )
    b.spoilt[spoilt], b.spoilt_system[b.owner[spoilt]], b.disabled_system[b.owner[disabled]] = 1, spoilt, disabled
    readiness.set_condition(b, disabled, DISABLED)
    readiness.set_condition(b, destroyed, DESTROYED)


def repair(b: Battles) -> None:
    """Mend what was hit before this round, most vital first. Each repair costs its Severity."""
    table = critical_table(b.book)
    units = b.units[b.is_faulty[b.units]]
    units = units[b.fate[units] == Fate.FIGHTING]
    faults = b.faults.take(units, 1) & ~b.new_faults.take(units, 1)
    b.new_faults[:, units] = 0
    points = b.rules.repairs_per_skill * b.skill[units] * ~b.dispersing[b.side[units]]
    for entry in table.repair_order:
        location, level = divmod(entry, WORST)
        if not (which := among((faults[location] >> level & 1 > 0) & (points > level))).size:
            continue
        mended = units[which]
        points[which] -= level + 1
        b.faults[location, mended] ^= 1 << level
        b.harms[mended] -= table.harms[entry]
        b.stale[mended], b.quiet_rounds[b.side[mended]] = True, 0
        b.note("repaired", mended, entry=entry)
        if table.rows[entry].special == "weapon spoilt":
            systems = b.spoilt_system[mended]
            b.spoilt[systems[systems != NOBODY]] = 0
        elif table.rows[entry].special == "weapon disabled":
            systems = b.disabled_system[mended]
            readiness.set_condition(b, systems[systems != NOBODY], WORKING)
    b.is_faulty[units] = b.faults.take(units, 1).any(axis=0)


def beyond_repair(b: Battles, units: Array) -> Array:
    """Return the ships that have lost power or sight, and whose crews haven't the skill to restore it."""
    table = critical_table(b.book)
    units = units[~b.can_fire[units]]
    points = b.rules.repairs_per_skill * (b.skill[units] - b.morale[b.side[units]])
    lost = np.zeros(units.size, bool)
    for entry in table.crippling:
        location, level = divmod(entry, WORST)
        lost |= (b.faults[location, units] >> level & 1 > 0) & ((points <= level) | ~table.repairable[entry])
    return units[lost]
