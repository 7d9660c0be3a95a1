"""What a ship can still do: its Power, Thrust, software and DMs, worked out again whenever its condition changes."""

import numpy as np

from hgtools.combat.critical_table import WORST, critical_table, entry_of
from hgtools.combat.profile import HALF_BANDWIDTH, NO_SOFTWARE
from hgtools.combat.state import BRIDGE, CREW, J_DRIVE, M_DRIVE, POWER_PLANT, SENSORS, Battles, Fate, among
from hgtools.combat.tables import DISTANT
from hgtools.ledger.arrays import TOLERANCE, Array

DRIVE_OVERLOAD, PLANT_OVERLOAD = range(2)
_SALVOS_THAT_COUNT = 5
"""A ship with fewer salvos left than this thinks less of its launchers."""


def refresh(b: Battles) -> None:
    units = among(b.stale)
    b.stale[units] = False
    units = units[among(b.fate[units] <= Fate.ABOARD)]
    if not units.size:
        return
    kind = b.kind[units]
    supply = _plant_output(b, units, kind)
    drained = b.ion[0][units] if b.has.ion else 0
    _run_software(b, units, kind, supply > drained if b.has.ion else supply > 0, supply > 0)
    _set_dms(b, units, kind)
    ready, craft = _share_power(b, units, kind, supply, drained), b.craft[units]
    for slot, mounts in enumerate(ready):
        b.ready[slot][units] = mounts
    for name, amounts in b.roster.pools.items():
        b.pools[name][units] = craft * sum(amounts[slot][kind] * ready[slot] for slot in b.roster.pool_slots[name])
    full_guns = np.maximum(b.roster.full_pools["guns"] * b.ships.craft, 1)
    b.gun_share[units] = b.pools["guns"][units] / full_guns[kind] * (b.sight[units] >= 0)
    count_missiles(b, units)


def count_missiles(b: Battles, units: Array) -> None:
    if not b.roster.feeds:
        return
    kind = b.kind[units]
    left = sum(b.stock[row][units] * fired[kind] for row, fired in enumerate(b.appraisal.feed >= 0) if fired.any())
    salvo = np.minimum(b.pools["salvo"][units], left / _SALVOS_THAT_COUNT) * (b.sight[units] >= 0)
    b.missile_share[units] = salvo / np.maximum(b.roster.full_pools["salvo"] * b.ships.craft, 1)[kind]


def _entries(b: Battles, location: int, units: Array) -> Array:
    return entry_of(0, location, b.harm[location].take(units))


def _plant_output(b: Battles, units: Array, kind: Array) -> Array:
    ships, rules = b.ships, b.rules
    whole = ships.power[kind]
    output: Array = whole * (1 - critical_table(b.roster.book).power_lost[_entries(b, POWER_PLANT, units)])
    output *= 1 + rules.overload_power_share * b.overloaded[PLANT_OVERLOAD][units]
    if b.has.backups:
        output = np.maximum(output, ships.backup_power[kind])
    if b.switches.dry_tanks == "plant stops":
        output *= (b.fuel_tons[units] > 0) | (ships.fuel_tons[kind] == 0)
    if b.has.emergency_power:
        output = np.maximum(output, whole * rules.emergency_power_share * on_emergency_power(b, units))
    return output + b.battery_power[units] if b.has.batteries else output


def on_emergency_power(b: Battles, units: Array) -> Array:
    harm = b.harm[POWER_PLANT][units]
    return (harm >= b.rules.emergency_power_severity) & (harm < WORST) & (b.emergency_rounds[units] > 0)  # type: ignore[no-any-return]


def _run_software(b: Battles, units: Array, kind: Array, powered: Array, powered_if_hardened: Array) -> None:
    halved = critical_table(b.roster.book).halves_bandwidth[_entries(b, BRIDGE, units)]
    level = np.maximum(b.computer[units], halved * HALF_BANDWIDTH)
    running = (powered | (powered_if_hardened & b.ships.hardened_computer[kind])) & (b.software_back[units] <= b.round)
    b.program[units] = program = np.where(running, level, NO_SOFTWARE) * b.roster.size + kind
    b.evade_dm[units] = -b.roster.ratings["Evade"][program]


def _set_dms(b: Battles, units: Array, kind: Array) -> None:
    table, ships = critical_table(b.roster.book), b.ships
    dm = table.dm[_entries(b, CREW, units)] + b.strain_dm[units]
    if b.has.radiation:
        dm -= (b.irradiated[units] / (ships.hull[kind] * b.rules.radiation_step) + TOLERANCE).astype(np.int64)
    sensors = _entries(b, SENSORS, units)
    bridge_dm, sensor_dm, sight = table.dm[_entries(b, BRIDGE, units)], table.dm[sensors], table.sensor_reach[sensors]
    if b.has.backups:
        bridge_dm *= ~ships.backup_bridge[kind]
        switched = ships.backup_sensors[kind] & ((sight < DISTANT) | (sensor_dm < ships.backup_sensor_dm[kind]))
        sensor_dm, sight = (
            np.where(switched, ships.backup_sensor_dm[kind], sensor_dm),
            np.where(switched, DISTANT, sight),
        )
    globe_dm = -b.flicker[units] if "globe" in b.pools else 0
    b.dm[units], b.sight[units] = dm, sight
    b.attack_dm[units] = dm + globe_dm + b.roster.ratings["Advanced Fire Control"][b.program[units]]
    dm += bridge_dm
    b.pilot_dm[units] = dm + (ships.pilot + ships.bridge_dm)[kind] + table.dm[_entries(b, M_DRIVE, units)]
    b.sensor_dm[units] = dm + globe_dm + ships.sensor_dm[kind] + sensor_dm


def _share_power(b: Battles, units: Array, kind: Array, supply: Array, drained: Array | int) -> Array:
    """Power the drive and the weapons, and return the mounts that are ready. A running ship puts its drive first."""
    table, ships = critical_table(b.roster.book), b.ships
    thrust = (ships.thrust[kind] - table.thrust_lost[_entries(b, M_DRIVE, units)]).clip(0)
    if b.has.backups:
        thrust = np.maximum(thrust, ships.backup_thrust[kind])
    mounts = b.working.take(units, axis=1)
    if b.has.gun_ammunition:
        rows = b.roster.slot_stock.take(kind, axis=1)
        mounts *= (rows == 0) | (b.stock[rows, units] > 0)
    free = supply - ships.essential_power[kind]
    spare = free - drained - (ships.drive_power + b.roster.weapon_power)[kind]
    if (short := among(spare < -TOLERANCE)).size:
        shed = _Shedding(b, units[short], free[short], (free - drained)[short])
        thrust[short], mounts[:, short] = shed.load(thrust[short], mounts.take(short, axis=1))
    b.spare_power[units] = spare
    thrust += b.overloaded[DRIVE_OVERLOAD][units] & (thrust > 0)
    computing = b.program[units] < NO_SOFTWARE * b.roster.size
    b.compensated_thrust[units] = thrust
    if b.has.reaction_drives:
        thrust += _reaction_thrust(b, units, kind)
    if "globe" in b.pools:
        thrust = (thrust - b.flicker[units]).clip(0)
    manned = ~b.grappled[units]
    if b.has.drones:
        manned &= computing | ~ships.is_drone[kind]
    if b.has.reaction_drives:
        manned &= b.conscious_from[units] <= b.round
    b.thrust[units] = thrust * manned
    drive_works = ~table.bars_jump[_entries(b, J_DRIVE, units)] | ships.backup_jump[kind]
    fuelled = b.fuel_tons[units] + TOLERANCE >= ships.jump_fuel_tons[kind]
    powered = free - drained + TOLERANCE >= ships.jump_power[kind]
    b.can_jump[units] = ships.jumps[kind] & drive_works & fuelled & powered & computing & manned
    return mounts if manned.all() else mounts * (manned | b.grappled[units])  # type: ignore[no-any-return]


def _reaction_thrust(b: Battles, units: Array, kind: Array) -> Array:
    ships, table = b.ships, critical_table(b.roster.book)
    unspent_harm = (table.thrust_lost[_entries(b, M_DRIVE, units)] - ships.thrust[kind]).clip(0)
    borne = np.where(b.fleeing[units], ships.fleeing_g[kind], ships.fighting_g[kind])
    fuel = b.reaction_fuel[units] * (b.fuel_tons[units] > 0)
    return np.minimum(np.minimum((ships.reaction_thrust[kind] - unspent_harm).clip(0), borne), fuel)  # type: ignore[no-any-return]


class _Shedding:
    """Hands out too little Power. A hardened system draws on what there was before any ion hit (p. 30)."""

    def __init__(self, b: Battles, units: Array, before_ion: Array, after_ion: Array) -> None:
        self._b, self._units, self._kind = b, units, b.kind[units]
        self._before_ion, self._after_ion = before_ion, after_ion

    def _take(self, wanted: Array, power_each: Array, hardened: Array) -> Array:
        budget = np.where(hardened, self._before_ion, self._after_ion) + TOLERANCE
        given: Array = np.minimum(wanted, (budget / np.maximum(power_each, 1e-12)).clip(0, 1e15).astype(np.int64))
        self._before_ion = self._before_ion - given * power_each
        self._after_ion = self._after_ion - given * power_each
        return given

    def load(self, thrust: Array, mounts: Array) -> tuple[Array, Array]:
        ships, slots, kind = self._b.ships, self._b.roster.slots, self._kind
        a_thrust, hardened = (ships.drive_power / np.maximum(ships.thrust, 1))[kind], ships.hardened_drive[kind]
        first = self._take(thrust * self._b.fleeing[self._units], a_thrust, hardened)
        for slot, wanted in enumerate(mounts):
            mounts[slot] = self._take(wanted, slots.power[slot][kind], slots.hardened[slot][kind])
        return first + self._take(thrust - first, a_thrust, hardened), mounts


def pass_time(b: Battles) -> None:
    """End the round: leaks, batteries, ion effects and whatever else runs out."""
    if (leaking := among(b.leak_tons > 0)).size:
        had = b.fuel_tons[leaking]
        b.fuel_tons[leaking] = left = (had - b.leak_tons[leaking]).clip(0)
        needed = b.ships.jump_fuel_tons[b.kind[leaking]]
        b.stale[leaking] |= (had > 0) & ((left == 0) | ((left < needed) & (had >= needed)))
    b.stale |= b.software_back == b.round + 1
    if b.has.ion:
        b.stale |= b.ion[0] > 0
        b.ion[:-1], b.ion[-1] = b.ion[1:], 0
    if b.has.emergency_power:
        drawing = on_emergency_power(b, b.units)
        b.emergency_rounds -= drawing
        b.stale |= drawing
    if b.has.batteries:
        charge = b.spare_power.clip(0, b.ships.battery_power[b.kind])
        b.stale |= charge != b.battery_power
        b.battery_power = charge
    if b.has.reaction_drives:
        b.stale |= b.conscious_from == b.round + 1
