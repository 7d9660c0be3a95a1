"""Many battles at once, as arrays.

A lane is one trial of one match-up. Each side of each lane has the same number of places, filled or not, and a `unit`
is the ship or squadron in one place: `(side * places + place) * lanes + lane`. Every array here has an entry for each
unit along its last axis. A `foe` is a place on the other side.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import reduce
from typing import Any, Protocol

import numpy as np

from hgtools.catalogue.table import Row
from hgtools.combat.appraisal import Appraisal
from hgtools.combat.orders import LOCATIONS, Terms
from hgtools.combat.roster import Roster
from hgtools.combat.tables import BAND_COUNT
from hgtools.dice.rolls import Rolls
from hgtools.ledger.arrays import Array

SENSORS, POWER_PLANT, FUEL, WEAPON, ARMOUR, HULL, M_DRIVE, CARGO, J_DRIVE, CREW, BRIDGE = range(len(LOCATIONS))
NOBODY = -1
TALLIES = (
    "attacks", "hits", "damage", "power_drained", "armour", "sand", "screens", "shields", "globe",
    "launched", "jammed", "intercepted",
)  # fmt: skip


class Fate(IntEnum):
    FIGHTING = 0
    ABOARD = 1
    """A carried craft that has not been launched."""
    ABSENT = 2
    JUMPED = 3
    OUTRAN = 4
    SURRENDERED = 5
    BOARDED = 6
    DISABLED = 7
    DESTROYED = 8


@dataclass(frozen=True)
class Lineups:
    """The match-ups: each array is by side and place, then by match-up."""

    kinds: Array
    """-1 for an empty place."""
    carriers: Array
    """The place on its own side that a craft is launched from, or -1."""
    launch_rounds: Array


class Recorder(Protocol):
    def note(self, battle: Battles, event: str, units: Array, details: dict[str, Any]) -> None: ...


class Salvos:
    """Salvos in flight: a column of `table` for each."""

    target: Array
    launcher: Array
    arm: Array
    count: Array
    dm: Array
    launched: Array
    due: Array
    band: Array
    """The range at launch."""
    noticed: Array

    def __init__(self, table: Array | None = None) -> None:
        self.table: Array = np.zeros((9, 0), np.int64) if table is None else table
        self.target, self.launcher, self.arm, self.count, self.dm = self.table[:5]
        self.launched, self.due, self.band, self.noticed = self.table[5:]

    def __len__(self) -> int:
        return int(self.table.shape[1])

    def __add__(self, other: Salvos) -> Salvos:
        if len(self) and len(other):
            return Salvos(np.concatenate([self.table, other.table], axis=1))
        return self if len(self) else other

    def where(self, kept: Array) -> Salvos:
        return self if kept.all() else Salvos(self.table.take(kept.nonzero()[0], axis=1))


def among(flags: Array) -> Array:
    """Return the positions where something is so."""
    return flags.nonzero()[0]


def best_of(merits: Array) -> Array:
    """Return the first row with the most merit in each column. It is faster than `argmax`, for up to 255 rows."""
    countdown: Array = np.arange(len(merits), 0, -1, dtype=np.uint8)[:, None]
    marked: Array = (merits == merits.max(axis=0)) * countdown
    last: Array = marked.max(axis=0)
    return len(merits) - last.astype(np.intp)


class Battles:
    def __init__(
        self, roster: Roster, appraisal: Appraisal, terms: Terms, lineups: Lineups, matchups: Array, rolls: Rolls
    ) -> None:
        self.roster, self.appraisal, self.terms, self.rolls = roster, appraisal, terms, rolls
        self.ships, self.rules, self.has = roster.ships, roster.rules, roster.has
        self.switches = Row(**terms.switches)
        self.recorder: Recorder | None = None
        self.round = 0
        self.places = len(lineups.kinds) // 2
        self.salvos = Salvos()
        self.pending_criticals: list[tuple[Array, Array, Array]] = []
        self.dogfighting = self.anyone_hidden = self.anyone_grappled = self.anyone_patched = False
        self.tallies = {name: np.zeros(roster.arm_count + 1) for name in TALLIES}
        self.other_damage = {name: np.zeros(roster.size) for name in ("critical hits", "boarding")}
        """By the kind that suffers it."""

        kinds = lineups.kinds[:, matchups].ravel()
        self.kind = kind = kinds.clip(0)
        self.trial = np.tile(np.arange(matchups.size), 2 * self.places)
        self.carrier = lineups.carriers[:, matchups].ravel()
        self.launch_round = lineups.launch_rounds[:, matchups].ravel()
        self.has_craft = bool((self.carrier != NOBODY).any())
        self.fate = np.where(kinds < 0, Fate.ABSENT, np.where(self.carrier < 0, Fate.FIGHTING, Fate.ABOARD))
        self.active = self.fate == Fate.FIGHTING
        self.running = np.ones(kind.size, bool)
        """Whether its lane is undecided."""
        self._lay_out()
        self._add_condition(kind)
        self._add_performance()
        self._add_positions(roster.book.range_bands[terms.range].code)
        self.face_foes()

    def _zeros(self, *rows: int, dtype: type = np.int64) -> Array:
        return np.zeros((*rows, self.kind.size), dtype)

    def _add_condition(self, kind: Array) -> None:
        """What damage and expenditure change."""
        ships, zeros, slots = self.ships, self._zeros, len(self.roster.slots.mounts)
        self.hull, self.armour, self.craft = ships.starting_hull[kind], ships.armour[kind], ships.craft[kind]
        self.out_round, self.criticals = zeros(), zeros()
        self.sustained_steps, self.next_step_hull, self.uncounted_damage = zeros(), zeros(), zeros()
        self.irradiated = zeros(dtype=np.float32)
        self.severity, self.harm, self.repair_tries = (zeros(len(LOCATIONS), dtype=np.int8) for _ in range(3))
        """`harm` is the Severity whose effects are in force: a repair clears it."""
        self.patched_until = zeros(len(LOCATIONS), dtype=np.int16)
        self.mendable, self.newly_hurt = zeros(dtype=bool), zeros(dtype=bool)
        self.working = self.roster.slots.mounts.take(kind, axis=1)
        self.disabled, self.spoilt, self.salvos_fired = zeros(slots), zeros(slots, dtype=bool), zeros(slots)
        self.stock = self.roster.stocks.take(kind, axis=1)
        self.fuel_tons, self.leak_tons = ships.fuel_tons[kind], zeros(dtype=np.float64)
        self.reaction_fuel, self.emergency_rounds = ships.reaction_fuel[kind], ships.emergency_rounds[kind]
        self.battery_power, self.frozen_watch = ships.battery_power[kind], ships.frozen_watch[kind]
        self.computer, self.software_back = zeros(), zeros()
        self.ion = zeros(4 * self.has.ion)
        """The Power drained this round and in each of the next."""
        self.shield, self.absorbed, self.flicker = zeros(), zeros(dtype=np.float64), zeros()
        self.overloaded, self.overloads = zeros(2, dtype=bool), zeros(2, dtype=np.int8)
        self.strain_dm, self.lasting_strain_dm, self.conscious_from = zeros(), zeros(), zeros()
        self.last_jammed, self.sand_scattered_until, self.jump_broken_until = zeros() - 2, zeros(), zeros()
        self.boarders = ships.boarders[kind]

    def _add_performance(self) -> None:
        """What `systems.refresh` works out from the condition, for each unit marked `stale`."""
        zeros = self._zeros
        self.stale = np.ones(self.kind.size, bool)
        self.program, self.dm, self.attack_dm, self.evade_dm = zeros(), zeros(), zeros(), zeros()
        self.pilot_dm, self.sensor_dm, self.sight = zeros(), zeros(), zeros()
        self.thrust, self.compensated_thrust = zeros(), zeros()
        self.spare_power, self.can_jump = zeros(dtype=np.float64), zeros(dtype=bool)
        self.ready = self.working.copy()
        """Mounts with Power and ammunition."""
        self.pools = {name: zeros() for name in self.roster.pools}
        self.gun_share, self.missile_share = zeros(dtype=np.float32), zeros(dtype=np.float32)

    def _add_positions(self, band: int) -> None:
        """Where everyone is, and what they mean to do."""
        zeros, places = self._zeros, self.places
        self.band, self.progress = zeros(places, dtype=np.int8) + band, zeros(places, dtype=np.int16)
        self.detects = np.full((places, self.kind.size), self.terms.contact)
        """By its own sensors. `sees` adds what its friends hand off."""
        self.sees, self.ever_seen = self.detects.copy(), self.detects[0].copy()
        self.may_fire, self.menace = self.detects.copy(), zeros(dtype=np.float32)
        """`menace` is how dangerous it is for the Hull that it has left."""
        self.initiative, self.rank = zeros(dtype=np.float64), zeros(dtype=np.int8)
        self.foe, self.lock = zeros(), zeros() + NOBODY
        self.pair, self.wanted_band, self.called = zeros(), zeros(), zeros() + NOBODY
        self.rate = zeros(dtype=np.float32)
        """The damage a round that it can hope to do to its foe."""
        self.fleeing, self.outmatched, self.hunting, self.holds_fire = (zeros(dtype=bool) for _ in range(4))
        self.has_way_out, self.unaware, self.in_dogfight, self.silenced = (zeros(dtype=bool) for _ in range(4))
        self.cease_fire_hull = zeros() + NOBODY
        """A boarder stops shooting when its prize is down to this."""
        self.faster, self.harmless, self.alerted, self.has_choice = (zeros(dtype=bool) for _ in range(4))
        self.rounds_fled, self.move, self.spare_thrust, self.aid_dm = zeros(), zeros(), zeros(), zeros()
        self.dogfight_dm, self.dogfight_lead, self.tumble = zeros(), zeros(), zeros() + NOBODY
        self.left: dict[str, Array] = {}
        """The reactions still to be had this round."""
        self.guarding, self.launching = zeros(len(self.working)), zeros(len(self.working), dtype=bool)
        self.has_acted, self.grappled, self.securing = (zeros(dtype=bool) for _ in range(3))
        self.boarding_foe, self.boarding_due, self.boarding_dm = zeros() + NOBODY, zeros(), zeros()

    def _lay_out(self) -> None:
        self.lanes = lanes = self.kind.size // (2 * self.places)
        self.units = np.arange(self.kind.size)
        self.side = np.arange(2).repeat(self.places * lanes)
        self.place = np.tile(np.arange(self.places).repeat(lanes), 2)
        self._first_foe = np.tile(np.arange(lanes), 2 * self.places) + (1 - self.side) * self.places * lanes
        self._turns = np.empty(self.kind.size, np.intp)

    def drop_finished(self) -> None:
        """Keep only the lanes that are undecided."""
        kept, size = among(self.running), self.kind.size
        renumbered = self.running.cumsum() - 1
        self.salvos = self.salvos.where(self.running[self.salvos.target])
        self.salvos.table[:2] = renumbered[self.salvos.table[:2]]
        self.left = {}
        self.pools = {name: pool[kept] for name, pool in self.pools.items()}
        for name, array in vars(self).items():
            if isinstance(array, np.ndarray) and array.shape[-1] == size:
                vars(self)[name] = array.take(kept, axis=-1)
        self._lay_out()
        self.face_foes()

    def face_foes(self) -> None:
        self.foe_entry = self.foe * self.kind.size + self.units
        self.quarry = self.enemy_at(self.foe, slice(None))
        """The unit that is its `foe`."""

    def enemy_at(self, places: Array | int, units: Array | slice) -> Array:
        """Return the unit in a place on the side that each of some units faces."""
        return self._first_foe[units] + places * self.lanes

    def enemies(self, units: Array) -> Array:
        """Return, by foe, the units that some units face."""
        return self.enemy_at(np.arange(self.places)[:, None], units)

    def of_enemies(self, figures: Array) -> Array:
        """Return, by foe and for every unit, that enemy's figure."""
        by_foe = figures.reshape(2, self.places, 1, -1)[::-1].swapaxes(0, 1)
        return by_foe.repeat(self.places, axis=2).reshape(self.places, -1)

    def towards_foe(self, by_foe: Array) -> Array:
        """Return each unit's entry for its own foe."""
        return by_foe[0] if self.places == 1 else by_foe.take(self.foe_entry)  # type: ignore[no-any-return]

    def cells(self, units: Array, targets: Array, bands: Array) -> Array:
        cells: Array = self.kind.take(targets)
        cells += self.kind.take(units) * self.roster.size
        cells *= BAND_COUNT
        cells += bands
        return cells

    def side_total(self, figures: Array, combine: np.ufunc = np.add) -> Array:
        """Return, for each unit, the sum over its side."""
        if self.places == 1:
            return figures
        combined: Array = reduce(combine, figures.reshape(2, self.places, -1).swapaxes(0, 1))
        return combined.repeat(self.places, axis=0).ravel()

    def opposite(self, side_totals: Array) -> Array:
        """Return, for each unit, the other side's total."""
        return side_totals.reshape(2, -1)[::-1].ravel()

    def turns_among(self, flags: Array) -> Array:
        """Return each unit's place in its lane's order of initiative, counting only some. The rest have `NOBODY`."""
        turns = self.rank
        if self.places > 1:
            entries = self.rank * np.intp(self.lanes)
            entries.reshape(-1, self.lanes)[:] += np.arange(self.lanes)
            counted = np.empty(entries.size, np.int8)
            counted[entries] = flags
            turns = counted.reshape(-1, self.lanes).cumsum(axis=0, dtype=np.int8).take(entries) - 1
        return np.where(flags, turns, np.int8(NOBODY))

    def in_turns(self, units: Array) -> Iterator[Array]:
        """Yield the positions in a list of units, in batches in which no unit comes twice, earliest first."""
        waiting = np.arange(units.size)
        while waiting.size:
            self._turns[units[::-1]] = waiting[::-1]
            first = self._turns[units] == waiting
            if first.all():
                yield waiting
                return
            yield waiting[first]
            waiting, units = waiting[~first], units[~first]

    def retire(self, units: Array, fate: Fate) -> None:
        """Take units out of the fight."""
        if units.size:
            self.fate[units], self.active[units], self.out_round[units] = fate, False, self.round
            self.note(fate.name.lower(), units)

    def tally(self, name: str, arms: Array, amounts: Array | None = None) -> None:
        self.tallies[name] += np.bincount(arms, amounts, self.roster.arm_count + 1)

    def note(self, event: str, units: Array, **details: Any) -> None:
        """Tell whoever is keeping a log. A detail is one value, or an array with one for each of the units."""
        if self.recorder is not None:
            self.recorder.note(self, event, units, details)
