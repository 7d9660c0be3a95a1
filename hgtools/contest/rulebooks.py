"""The two sets of combat rules, as a contest of many match-ups sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol

import numpy as np

from hgtools.catalogue.files import about
from hgtools.catalogue.names import unknown
from hgtools.combat.arena import Arena, lanes_a_block
from hgtools.combat.armament import batteries
from hgtools.combat.engine import A_WINS, B_WINS
from hgtools.combat.forces import MAX_PLACES, TooManyShips
from hgtools.combat.orders import Doctrine, Terms
from hgtools.combat.state import NOBODY
from hgtools.combat.tables import MEDIUM, VERY_LONG
from hgtools.contest.battle import under_one_book
from hgtools.contest.entries import Force
from hgtools.dice.rolls import Rolls
from hgtools.errors import InputError
from hgtools.fleets import arena as fleet_arena
from hgtools.fleets import orders as fleet_orders
from hgtools.fleets.forces import MAX_UNITS
from hgtools.ledger.arrays import Array
from hgtools.ledger.design import plain
from hgtools.ledger.model import validated

COMBATS = ("auto", "space", "fleet")
TERMS = frozenset([*Terms.model_fields, *fleet_orders.Terms.model_fields])

type Matchups = Sequence[tuple[Force, Force]]


class Rulebook(Protocol):
    name: ClassVar[str]
    title: ClassVar[str]
    most_units: ClassVar[int]
    """Ships and squadrons on a side."""

    def units(self, force: Force) -> int:
        """Return a force's ships and squadrons, or more than `most_units` if it has too many to count."""

    def build(self, force: Force) -> tuple[int, ...]:
        """Return a force's places and slots, then whatever else sorts it beside those that need the same rules."""

    def lanes(self, places: int, slots: int) -> int: ...

    def effort(self, a: Force, b: Force) -> float:
        """Return roughly how many duels could be fought in the time of one trial."""

    def within(self, rounds: int) -> Rulebook:
        """Return these rules with a fight stopped after so many rounds at most."""

    def standing_off(self, force: Force) -> Force | None:
        """Return a force with orders to keep as far away as it can fight, unless it has orders about the range."""

    def fight(self, matchups: Matchups, lanes: Array, rolls: Rolls) -> tuple[Array, Array, Array]:
        """Return, by lane, whether the first side won, whether it lost, and its lead in the share of Hull left."""


def _standing_off(force: Force, model: type[Doctrine | fleet_orders.Doctrine]) -> Force | None:
    ships, shared = [], model.from_shorthand(force.orders.get("doctrine", {}))
    for design, ship in force.ships:
        weapons = [each for each in batteries(design.evaluation.worksheet) if each.use in ("gun", "launcher")]
        reach = min(max((int(each.reach) for each in weapons), default=-1), VERY_LONG)
        own = model.from_shorthand(ship.doctrine or {})
        doctrine = own if own and model is Doctrine else {**shared, **own}
        is_free = doctrine.get("range") in (None, "auto") and reach >= MEDIUM
        far = replace(ship, doctrine={**doctrine, "range": design.book.range_bands[reach].name}) if is_free else ship
        ships.append((design, far))
    return None if ships == list(force.ships) else replace(force, ships=ships)


@dataclass(frozen=True)
class SpaceCombat:
    terms: Terms
    name: ClassVar = "space"
    title: ClassVar = "the space combat rules"
    most_units: ClassVar = MAX_PLACES

    @staticmethod
    def units(force: Force) -> int:
        try:
            return len(force.units)
        except TooManyShips:
            return MAX_PLACES + 1

    def build(self, force: Force) -> tuple[int, ...]:
        groups = [unit.profile.groups for unit in force.units]
        uses = {battery.use for each in groups for group in each for battery in group.batteries}
        return len(force.units), max(map(len, groups)), "launcher" in uses, "sand" in uses

    def lanes(self, places: int, slots: int) -> int:
        return lanes_a_block(places, slots)

    def effort(self, a: Force, b: Force) -> float:
        ours, theirs = len(a.units), len(b.units)
        return (ours * theirs + max(ours, theirs)) / 2 + max(ours, theirs) ** 2 / 20

    def within(self, rounds: int) -> Rulebook:
        return SpaceCombat(self.terms.model_copy(update={"max_rounds": min(rounds, self.terms.max_rounds)}))

    def standing_off(self, force: Force) -> Force | None:
        return _standing_off(force, Doctrine)

    def fight(self, matchups: Matchups, lanes: Array, rolls: Rolls) -> tuple[Array, Array, Array]:
        arena = Arena([(a.units, b.units) for a, b in matchups], self.terms)
        outcomes, kinds, shape = arena.fight(lanes, rolls), arena.lineups.kinds, (2, arena.places, -1)
        own = (kinds >= 0) & (arena.lineups.carriers == NOBODY)
        whole = (arena.roster.ships.starting_hull[kinds] * own).reshape(shape).sum(axis=1)
        ours, theirs = (outcomes.units["hull"] * own[:, lanes]).reshape(shape).sum(axis=1) / whole[:, lanes]
        return outcomes.verdict == A_WINS, outcomes.verdict == B_WINS, np.asarray(ours - theirs)


@dataclass(frozen=True)
class FleetCombat:
    terms: fleet_orders.Terms
    name: ClassVar = "fleet"
    title: ClassVar = "the fleet rules"
    most_units: ClassVar = MAX_UNITS

    @staticmethod
    def units(force: Force) -> int:
        if max(each.count for _, each in force.ships) > fleet_orders.MAX_COPIES:
            return MAX_UNITS + 1
        try:
            return sum(len(each.sizes) for each in force.fleet.force.divisions)
        except TooManyShips:
            return MAX_UNITS + 1

    def build(self, force: Force) -> tuple[int, ...]:
        """A lane takes only the room that its own ships need, so fleets of any size can share a block."""
        divisions = force.fleet.force.divisions
        return 1, sum(len(each.sizes) * (1 + len(each.sheet.systems)) + 2 * len(divisions) for each in divisions)

    def lanes(self, places: int, slots: int) -> int:
        return fleet_arena.lanes_a_block(slots)

    def effort(self, a: Force, b: Force) -> float:
        return 2 + (self.build(a)[1] + self.build(b)[1]) / 6

    def within(self, rounds: int) -> Rulebook:
        return FleetCombat(self.terms.model_copy(update={"max_rounds": min(rounds, self.terms.max_rounds)}))

    def standing_off(self, force: Force) -> Force | None:
        return _standing_off(force, fleet_orders.Doctrine)

    def fight(self, matchups: Matchups, lanes: Array, rolls: Rolls) -> tuple[Array, Array, Array]:
        outcomes = fleet_arena.Arena([(a.fleet.force, b.fleet.force) for a, b in matchups], self.terms).fight(
            lanes, rolls
        )
        ours, theirs = (outcomes.sides.hull / outcomes.sides.starting_hull).reshape(-1, 2).T
        return outcomes.verdict == A_WINS, outcomes.verdict == B_WINS, np.asarray(ours - theirs)


def takes(rulebook: Rulebook | type[SpaceCombat], force: Force) -> bool:
    return rulebook.units(force) <= rulebook.most_units


def rulebook_for(forces: Sequence[Force], combat: str, terms: Mapping[str, Any]) -> Rulebook:
    """Return the rules asked for. Left to itself, that is space combat, unless a side is a fleet or too many ships."""
    if combat not in COMBATS:
        raise InputError(f"combat: {unknown('setting', combat, COMBATS)}")
    source = under_one_book([design for force in forces for design, _ in force.ships]).source
    rulebook: Rulebook
    if combat == "space" or (
        combat == "auto" and all(not each.is_fleet and takes(SpaceCombat, each) for each in forces)
    ):
        rulebook = SpaceCombat(validated(Terms, plain(terms), source))
    else:
        with about("under the fleet rules"):
            rulebook = FleetCombat(validated(fleet_orders.Terms, plain(terms), source))
    for force in forces:
        if not takes(rulebook, force):
            raise InputError(
                f"{force.name}: {rulebook.title} take up to {rulebook.most_units:,} ships and squadrons a side, "
                "carried ones included; max_count limits what a budget buys"
            )
    return rulebook
