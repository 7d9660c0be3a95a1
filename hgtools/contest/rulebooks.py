"""The two sets of combat rules, as a contest of many match-ups sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

import numpy as np

from hgtools.catalogue.names import unknown
from hgtools.combat.arena import Arena, lanes_a_block
from hgtools.combat.armament import batteries
from hgtools.combat.engine import A_WINS, B_WINS
from hgtools.combat.forces import MAX_PLACES, TooManyShips
from hgtools.combat.orders import Terms
from hgtools.combat.state import NOBODY
from hgtools.combat.tables import MEDIUM, VERY_LONG
from hgtools.contest.entries import Force
from hgtools.dice.rolls import Rolls
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.ledger.design import plain
from hgtools.ledger.model import validated

COMBATS = ("auto", "space", "fleet")
TERMS = frozenset(Terms.model_fields)


class Rulebook(Protocol):
    name: ClassVar[str]
    title: ClassVar[str]

    def takes(self, force: Force) -> bool: ...

    def build(self, force: Force) -> tuple[int, ...]:
        """Return a force's places and slots, then whatever else sorts it beside those that need the same rules."""

    def lanes(self, places: int, slots: int) -> int: ...

    def effort(self, a: Force, b: Force) -> float:
        """Return roughly how many duels could be fought in the time of one trial."""

    def within(self, rounds: int) -> Rulebook:
        """Return these rules with a fight stopped after so many rounds at most."""

    def standing_off(self, force: Force) -> Force | None:
        """Return a force with orders to keep as far away as it can fight, unless it has orders about the range."""

    def fight(self, matchups: Sequence[tuple[Force, Force]], lanes: Array, rolls: Rolls) -> tuple[Array, Array, Array]:
        """Return, by lane, whether the first side won, whether it lost, and its lead in the share of Hull left."""


@dataclass(frozen=True)
class SpaceCombat:
    terms: Terms
    name: ClassVar = "space"
    title: ClassVar = "the space combat rules"

    @staticmethod
    def takes(force: Force) -> bool:
        try:
            return bool(force.units)
        except TooManyShips:
            return False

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
        ships = []
        for design, condition in force.ships:
            weapons = [each for each in batteries(design.evaluation.worksheet) if each.use in ("gun", "launcher")]
            reach = min(max((int(each.reach) for each in weapons), default=-1), VERY_LONG)
            if condition.doctrine.range is None and reach >= MEDIUM:
                doctrine = condition.doctrine.model_copy(update={"range": design.book.range_bands[reach].name})
                condition = condition.model_copy(update={"doctrine": doctrine})
            ships.append((design, condition))
        return None if ships == list(force.ships) else Force(ships)

    def fight(self, matchups: Sequence[tuple[Force, Force]], lanes: Array, rolls: Rolls) -> tuple[Array, Array, Array]:
        arena = Arena([(a.units, b.units) for a, b in matchups], self.terms)
        outcomes, kinds, shape = arena.fight(lanes, rolls), arena.lineups.kinds, (2, arena.places, -1)
        own = (kinds >= 0) & (arena.lineups.carriers == NOBODY)
        whole = (arena.roster.ships.starting_hull[kinds] * own).reshape(shape).sum(axis=1)
        ours, theirs = (outcomes.units["hull"] * own[:, lanes]).reshape(shape).sum(axis=1) / whole[:, lanes]
        return outcomes.verdict == A_WINS, outcomes.verdict == B_WINS, np.asarray(ours - theirs)


def rulebook_for(forces: Sequence[Force], combat: str, terms: Mapping[str, Any]) -> Rulebook:
    """Return the rules asked for or, left to itself, space combat unless a side is too many ships for it."""
    if combat not in COMBATS:
        raise InputError(f"combat: {unknown('setting', combat, COMBATS)}")
    too_many = next((force for force in forces if not SpaceCombat.takes(force)), None)
    if too_many:
        raise InputError(f"{too_many.name}: space combat takes up to {MAX_PLACES} ships and squadrons a side")
    return SpaceCombat(validated(Terms, plain(terms), forces[0].first.source))
