"""Many fleet battles at once, as arrays.

A lane is one trial of one match-up, and has two sides: `2 * lane` and the next, so that `side ^ 1` is the enemy. The
units (ships and squadrons) of all sides lie end to end, and so do their systems: nothing is padded, and the work grows
with the number of ships. A `group` is a detachment of a side: `side * roster.groups + detachment`.
"""

from collections import defaultdict
from typing import Any, Protocol

import numpy as np

from hgtools.catalogue.table import Row
from hgtools.combat.orders import LOCATIONS
from hgtools.combat.state import NOBODY, TALLIES, Fate
from hgtools.dice.rolls import Rolls
from hgtools.fleets.appraisal import Appraisal
from hgtools.fleets.damage import Gunnery
from hgtools.fleets.orders import Terms
from hgtools.fleets.roster import Roster
from hgtools.fleets.runs import Array, Columns, spread, starts_of
from hgtools.fleets.systems import Manner
from hgtools.fleets.tables import HARMS

SALVO_POOL, LASER_POOL, REPULSOR_POOL, MESON_POOL, DAMPER_POOL, SAND_POOL = POOLS = range(6)
WORKING, DISABLED, DESTROYED = range(3)
"""The state of a system."""


class Recorder(Protocol):
    def note(self, battle: Battles, event: str, sides: Array, details: dict[str, Any]) -> None: ...


class Battles:
    def __init__(
        self, roster: Roster, appraisal: Appraisal, terms: Terms, pairings: Array, forces: Array, rolls: Rolls
    ) -> None:
        """`pairings` and `forces` have an entry for each side."""
        self.roster, self.appraisal, self.terms, self.rolls = roster, appraisal, terms, rolls
        self.book, self.rules, self.kinds, self.arms = roster.book, roster.rules, roster.kinds, roster.arms
        self.switches = Row(**terms.switches)
        self.gunnery = Gunnery(self.book, self.switches)
        self.recorder: Recorder | None = None
        self.round, self.turns = 0, 1
        self.has = Row(
            craft=(roster.units.carrier != NOBODY).any(),
            squadrons=self.kinds.is_squadron.any(),
            globes=self.kinds.flicker.any(),
            ion=(self.arms.manner == Manner.ION).any(),
            shared_defence=self.kinds.shares_defence.any(),
            terrain=roster.detachments.has_terrain.any(),
        )
        self.tallies = {name: np.zeros(len(self.arms)) for name in TALLIES}
        self.other_damage = {"critical hits": np.zeros(len(self.kinds))}
        self.pairing, self.force = pairings, forces
        self._enter_sides()
        self._enter_units()
        self._enter_systems()

    def _enter_sides(self) -> None:
        count, groups = self.force.size, self.roster.groups
        self.sides: Array = np.arange(count)
        """Those still fighting. `units` and `systems` are such lists too."""
        self.running: Array = np.ones(count, bool)
        self.commands = self.roster.commands[self.force]
        self.morale, self.disorder_dm, self.dispersal_ends, self.quiet_rounds = np.zeros((4, count), np.int64)
        self.dispersing: Array = self.commands.dispersing.copy()
        self.dispersal_works, self.can_harm, self.holds_missiles, self.is_armed = np.zeros((4, count), bool)
        self.situation: Array = np.full(count, NOBODY)
        """A number that changes when a side should think again."""
        self.salvos_flying, self.last_salvo_round = np.zeros((2, count), np.int64)
        self.aware: Array = np.full(count, self.switches.detection == "assumed")
        """Whether it knows where the enemy is."""
        self.weapons: Array = np.zeros((count, self.roster.batteries))
        """In each battery, counting those that can yet be repaired or launched."""

        self.detachments = self.roster.detachments[(self.force[:, None] * groups + np.arange(groups)).ravel()]
        self.group_thrust, self.quarry, self.wanted_band, self.rounds_fled = np.zeros((4, count * groups), np.int64)
        self.present, self.fleeing = np.zeros((2, count * groups), bool)
        self.band: Array = self.appraisal.bands[self.pairing].reshape(-1, groups)
        """From each group to each enemy detachment."""
        self.progress: Array = np.zeros_like(self.band)
        """The Thrust spent towards the next band; below zero for closing."""
        self.danger_band: Array = np.zeros_like(self.band)
        """The farthest at which that detachment can hurt the group, or -1."""

    def _enter_units(self) -> None:
        roster = self.roster
        self.unit_counts: Array = roster.unit_counts[self.force]
        self.first_units = starts_of(self.unit_counts)
        rows, self.side = spread(roster.unit_starts[self.force], self.unit_counts)
        self.muster = roster.units[rows]
        """What each unit started as."""
        self.kind: Array = self.muster.kind
        kind, count = self.kinds[self.kind], rows.size
        is_carried = self.muster.carrier != NOBODY
        self.units: Array = np.arange(count)
        self.carrier: Array = np.where(is_carried, self.muster.carrier + self.first_units[self.side], NOBODY)
        self.group: Array = self.side * roster.groups + kind.group
        self.division: Array = self.side * roster.divisions + kind.division
        self.fate: Array = np.where(is_carried, Fate.ABOARD, Fate.FIGHTING).astype(np.int8)
        self.aboard: Array = self.muster.size * is_carried
        self.craft: Array = self.muster.size - self.aboard
        self.hull: Array = kind.starting_hull * self.craft
        self.protection: Array = kind.protection.copy()
        self.fittings: Array = kind.fittings.copy()
        self.operators: Array = kind.sensor_operators.astype(float)
        self.weapons_left: Array = kind.attacks.copy()
        self.thresholds_passed: Array = (
            (kind.hull_each - kind.starting_hull) * self.rules.critical_steps // kind.hull_each
        )
        self.out_round, self.criticals, self.exposures, self.software_back = np.zeros((4, count), np.int64)
        self.severity, self.faults, self.new_faults = np.zeros((3, len(LOCATIONS), count), np.uint8)
        """A fault is a bit for each Severity whose effect stands."""
        self.is_faulty, self.guarding, self.can_fire, self.can_jump, self.software_runs = np.zeros((5, count), bool)
        self.harms: Array = np.zeros((count, len(HARMS)), np.int32)
        self.spoilt_system, self.disabled_system = np.full((2, count), NOBODY)
        self.ion: Array = np.zeros((3, count * self.has.ion), np.int64)
        """The ion effect in this round, and the points that tell in each of the next two."""
        self.irradiated, self.abandoned = np.zeros((2, count), np.int64)
        self.globe_points, self.salvo_damage_due, self.borrowed_defence = np.zeros((3, count))

        # What `readiness.refresh` works out for a unit that is stale.
        self.stale: Array = np.ones(count, bool)
        self.skill, self.offence, self.missile_offence, self.defence, self.armour = np.zeros((5, count), np.int64)
        self.thrust, self.offline, self.offline_if_hardened = np.zeros((3, count), np.int64)
        self.pools, self.spent = np.zeros((2, len(POOLS), count))
        self.turn: Array = np.zeros(count, np.int16)
        """Its place in the order of initiative. Allies with no enemy between them share one."""

    def _enter_systems(self) -> None:
        roster = self.roster
        counts: Array = roster.system_counts[self.force]
        self.first_systems = starts_of(counts)
        rows, side = spread(roster.system_starts[self.force], counts)
        fitted = roster.systems[rows]
        self.arm: Array = fitted.arm
        self.owner: Array = fitted.unit + self.first_units[side]
        self.battery: Array = side * roster.batteries + fitted.battery
        self.systems: Array = np.flatnonzero(fitted.battery != NOBODY)
        """Those that may yet attack, in the order of their batteries."""
        self.salvos_left: Array = self.arms.salvos[self.arm]
        self.mounts: Array = self.arms.count[self.arm]
        """On each craft. A system that is destroyed has none."""
        self.condition, self.spoilt = np.zeros((2, rows.size), np.int8)
        self.rounds_spent, self.spent_cr = np.zeros((2, self.force.size))
        self.salvos: dict[int, list[Columns]] = defaultdict(list)
        """Those in flight, by the round in which they arrive."""

    def systems_of(self, units: Array) -> tuple[Array, Array]:
        """Return every system of some units, and which of the units has each."""
        side = self.side[units]
        first = self.roster.system_starts[self.force[side]] + self.muster.first_system[units]
        rows, which = spread(first, self.muster.arm_count[units])
        return self.roster.systems.by_unit[rows] + self.first_systems[side][which], which

    def groups_of(self, sides: Array) -> Array:
        return sides[:, None] * self.roster.groups + np.arange(self.roster.groups)

    def groups_of_batteries(self, sides: Array) -> Array:
        return sides[:, None] * self.roster.groups + self.roster.battery_groups[self.force[sides]]

    def side_totals(self, units: Array, amounts: Array | None = None) -> Array:
        return np.bincount(self.side[units], amounts, self.force.size)

    def sides_with(self, units: Array) -> Array:
        found = np.zeros(self.force.size, bool)
        found[self.side.take(units)] = True
        return found

    def retire(self, units: Array, fate: Fate) -> None:
        units = units[self.fate[units] <= Fate.ABOARD]
        self.fate[units], self.out_round[units] = fate, self.round
        self.note(fate.name.lower(), units)

    def tally(self, name: str, arms: Array, amounts: Array) -> None:
        self.tallies[name] += np.bincount(arms, amounts, len(self.arms))

    def note(self, event: str, units: Array, **details: Any) -> None:
        if self.recorder:
            self.recorder.note(self, event, self.side[units], details | {"unit": units})

    def note_sides(self, event: str, sides: Array, **details: Any) -> None:
        if self.recorder:
            self.recorder.note(self, event, sides, details | {"side": sides})
