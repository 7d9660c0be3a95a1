"""A set of fleet match-ups, made ready once and then fought any number of times, anywhere."""

from collections.abc import Sequence

import numpy as np

from hgtools.dice.rolls import Rolls
from hgtools.fleets.appraisal import Appraisal
from hgtools.fleets.engine import Outcomes, fight
from hgtools.fleets.forces import Force
from hgtools.fleets.orders import Terms
from hgtools.fleets.roster import Roster
from hgtools.fleets.runs import Array
from hgtools.fleets.state import Battles, Recorder

_MOST_LANES = 10_000
_ENTRIES_A_BLOCK = 2_000_000


class Arena:
    def __init__(self, matchups: Sequence[tuple[Force, Force]], terms: Terms) -> None:
        """A force may be in any number of the match-ups, and on either side."""
        numbers = {force: number for number, force in enumerate(dict.fromkeys(f for each in matchups for f in each))}
        self.terms = terms
        self.roster = Roster(list(numbers))
        self.forces: Array = np.array([numbers[force] for sides in matchups for force in sides])
        self.appraisal = Appraisal(self.roster, self.forces, terms)

    @property
    def block_lanes(self) -> int:
        """How many lanes are fought together. It depends on the match-ups alone, so that a seed's trials do too."""
        roster = self.roster
        by_side = (roster.unit_counts + roster.system_counts)[self.forces].mean()
        plans = (roster.batteries + 2 * roster.groups) * roster.divisions // 8 + roster.groups**2
        return int(np.clip(_ENTRIES_A_BLOCK // (2 * (by_side + plans)), 1, _MOST_LANES))

    def fight(self, matchups: Array, rolls: Rolls, recorder: Recorder | None = None) -> Outcomes:
        """Fight a lane for each entry of `matchups`, which gives that lane's match-up."""
        pairings = (2 * matchups[:, None] + np.arange(2)).ravel()
        battles = Battles(self.roster, self.appraisal, self.terms, pairings, self.forces[pairings], rolls)
        battles.recorder = recorder
        return fight(battles)
