"""Reading the outcomes of one fleet match-up as a user wants them: by trial, by ship, by weapon and by class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hgtools.combat.engine import A_WINS, B_WINS
from hgtools.combat.state import NOBODY, Fate
from hgtools.contest.scoring import Places, Score, Sources, is_lost, repairs_cr, verdict_columns
from hgtools.contest.trials import Block
from hgtools.fleets.arena import Arena
from hgtools.fleets.runs import Array


@dataclass
class FleetScore(Score):
    craft: Array
    """How many craft of each class met each fate."""
    losses: list[Array]
    """For each class, the trials in which it lost none, one, two and so on."""


class Scorer:
    def __init__(self, arena: Arena, names: Sequence[str]) -> None:
        self.arena, roster = arena, arena.roster
        divisions = [(side, each) for side, force in zip("ab", roster.forces, strict=True) for each in force.divisions]
        kind_is_b, kind = np.array([side == "b" for side, _ in divisions]), roster.units.kind
        self.places = Places(kind_is_b[kind], names, roster.kinds.starting_hull[kind] * roster.units.size)
        on_fighters = roster.kinds.is_squadron[roster.arms.kind]
        weapons = [
            f"fighters' {one.name}" if small else one.name
            for one, small in zip(roster.arm_systems, on_fighters, strict=True)
        ]
        self.sources = Sources(weapons, roster.arms.kind, kind_is_b)
        keys = [(side, each.name, each.sheet.name, each.sheet.total_mcr) for side, each in divisions]
        self.classes = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        self._class: Array = np.array([self.classes[key] for key in keys])[kind]
        self.counts: Array = np.bincount(self._class, roster.units.size).astype(np.int64)

    def score_block(self, block: Block) -> FleetScore:
        outcomes = self.arena.fight(np.zeros(block.trials, np.intp), block.rolls())
        roster, verdict, is_b = self.arena.roster, outcomes.verdict, self.places.is_b
        units = {name: column.reshape(verdict.size, -1) for name, column in vars(outcomes.units).items()}
        fate, craft, kind, size = units["fate"], units["craft"], roster.kinds[roster.units.kind], roster.units.size
        is_own, sides = roster.units.carrier == NOBODY, (~is_b, is_b)
        # A ship still in the fight counts as the last to leave it.
        left = np.where(fate == Fate.FIGHTING, outcomes.rounds[:, None] + 1, units["out_round"]) * len(Fate) + fate
        last = np.array([(left * (is_own & kind.fights & side)).max(axis=1) % len(Fate) for side in sides])
        columns = verdict_columns(verdict, last, outcomes.rounds)

        lost = is_lost(fate, verdict[:, None] == np.where(is_b, B_WINS, A_WINS))
        hull_lost = self.places.starting_hull - units["hull"] - (size - craft) * kind.hull_each
        credits = kind.price_cr * np.where(lost, size, size - craft)
        credits += ~lost * repairs_cr(roster.book, hull_lost, units["severity"], kind.price_cr)
        if roster.book.settings.craft_in_price == "yes":
            credits *= is_own | ~lost.ravel()[units["carrier"]]
        lost_cr = np.array([credits[:, side].sum(axis=1) for side in sides]).T.ravel() + outcomes.sides.spent_cr
        by_side = {"hull": outcomes.sides.hull, "criticals": outcomes.sides.criticals}
        by_side |= {"ammunition": outcomes.sides.rounds_spent, "lost_cr": np.rint(lost_cr).astype(np.int64)}
        out = np.where(fate >= Fate.SURRENDERED, size, size - craft)
        by_side["ships_lost"] = np.array([out[:, side & is_own].sum(axis=1) for side in sides]).T.ravel()
        for name, figures in by_side.items():
            columns[f"a_{name}"], columns[f"b_{name}"] = figures[::2], figures[1::2]

        places, classes = np.arange(size.size), len(self.classes)
        fates = np.bincount((places * len(Fate) + fate).ravel(), minlength=size.size * len(Fate))
        by_class = np.bincount((self._class * len(Fate) + fate).ravel(), craft.ravel(), classes * len(Fate))
        by_class = by_class.reshape(classes, -1)
        for gone, count in (
            (Fate.SURRENDERED, units["abandoned"]),
            (Fate.DESTROYED, size - craft - units["abandoned"]),
        ):
            by_class[:, gone] += np.bincount(self._class, count.sum(axis=0))
        losses = [
            np.bincount(out[:, self._class == number].sum(axis=1), minlength=count + 1)
            for number, count in enumerate(self.counts)
        ]
        tallies = outcomes.tallies, outcomes.other_damage
        return FleetScore(columns, fates.reshape(size.size, -1), units["hull"].sum(axis=0), *tallies, by_class, losses)
