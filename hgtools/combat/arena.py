"""A set of match-ups, made ready once and then fought any number of times, anywhere."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from hgtools.combat.appraisal import Appraisal
from hgtools.combat.engine import Outcomes, fight
from hgtools.combat.forces import Unit
from hgtools.combat.orders import Terms
from hgtools.combat.roster import Roster
from hgtools.combat.state import NOBODY, Battles, Lineups, Recorder
from hgtools.dice.rolls import Rolls
from hgtools.ledger.arrays import Array

type Matchup = tuple[Sequence[Unit], Sequence[Unit]]

_MOST_LANES, _LEAST_LANES = 50_000, 500
_ENTRIES_A_BLOCK = 2_400_000


def lanes_a_block(places: int, slots: int) -> int:
    """Return how many lanes are fought together, given the most units on a side and groups of mounts on a unit."""
    # What a unit keeps for each enemy is in narrow types, and takes a quarter of the room that a slot does.
    entries = 2 * places * (ceil(places / 4) + slots + 4)
    return min(max(_ENTRIES_A_BLOCK // entries // _LEAST_LANES, 1) * _LEAST_LANES, _MOST_LANES)


class Arena:
    def __init__(self, matchups: Sequence[Matchup], terms: Terms) -> None:
        profiles = {id(unit.profile): unit.profile for sides in matchups for side in sides for unit in side}
        kinds = {key: kind for kind, key in enumerate(profiles)}
        self.terms = terms
        self.roster = Roster(list(profiles.values()))
        self.appraisal = Appraisal(self.roster, list(profiles.values()))
        self.places = max(len(side) for sides in matchups for side in sides)
        table = np.full((3, 2 * self.places, len(matchups)), NOBODY)
        for matchup, sides in enumerate(matchups):
            for side, units in enumerate(sides):
                for place, unit in enumerate(units, side * self.places):
                    table[:, place, matchup] = kinds[id(unit.profile)], unit.carrier, unit.launch_round
        self.lineups = Lineups(*table)

    @property
    def block_lanes(self) -> int:
        """How many lanes are fought together. It depends on the match-ups alone, so that a seed's trials do too."""
        return lanes_a_block(self.places, len(self.roster.slots.mounts))

    def fight(self, matchups: Array, rolls: Rolls, recorder: Recorder | None = None) -> Outcomes:
        """Fight a lane for each entry of `matchups`, which gives that lane's match-up."""
        battles = Battles(self.roster, self.appraisal, self.terms, self.lineups, matchups, rolls)
        battles.recorder = recorder
        return fight(battles)
