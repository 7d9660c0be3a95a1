"""Racing candidates against one opponent: all get a few trials, and those that stay close to the lead get more."""

from collections.abc import Iterable
from math import sqrt

import numpy as np

from hgtools.contest.bouts import Ring, Tally
from hgtools.contest.entries import Force
from hgtools.contest.rulebooks import Rulebook
from hgtools.ledger.arrays import Array

_DUELS_A_HEAT_FOR_EACH_PLACE = 64
_LEAST_TRIALS, _MOST_TRIALS = 3, 3000
_MOST_HEAT_GROWTH = 5
"""A heat between fleets may take this many times as long as one between single ships."""
_LEAST_FIELD = 12
_ERRORS_BEHIND = 2.5
"""How many standard errors part a candidate that is out of the race from one that is close."""
_STAND_OFF_WORTH, _KEEPING_UP_WORTH = 0.03, 0.015
"""Beside a win, the worth of the advantage when the opponent keeps its distance, and of being no slower than it."""
_TRIALS_FOR_ONE_STAND_OFF = 5
_ROUNDS_IN_A_HEAT = 25


def stances(rulebook: Rulebook, opponent: Force, trials: int) -> dict[Force, int]:
    """Return the trials against an opponent as it is, and keeping its distance, which it may not think of."""
    aloof = rulebook.standing_off(opponent)
    return {opponent: trials} | ({aloof: -(-trials // _TRIALS_FOR_ONE_STAND_OFF)} if aloof else {})


class Race:
    """Candidates go by a number of the caller's. The work is set by the inputs alone, so that a seed repeats it."""

    def __init__(self, ring: Ring, rulebook: Rulebook, opponent: Force, shortlist: int) -> None:
        self._ring, self._rulebook, self._opponent = ring, rulebook, opponent
        self._heat_duels = _DUELS_A_HEAT_FOR_EACH_PLACE * shortlist
        self.forces: dict[int, Force] = {}
        self._sums: dict[int, Array] = {}
        self._running: list[int] = []

    def enter(self, candidates: Iterable[tuple[int, Force]], most: int, least: int) -> None:
        """Take up to so many candidates, or fewer if they are fleets that take long to fight."""
        duels = 0.0
        for entered, (number, force) in enumerate(candidates, 1):
            self.forces[number] = force
            self._running.append(number)
            duels += _LEAST_TRIALS * self._rulebook.effort(force, self._opponent)
            too_long = duels > 2 * _MOST_HEAT_GROWTH * self._heat_duels and entered >= max(least, _LEAST_FIELD)
            if too_long or entered >= most:
                return

    def _heat(self, rulebook: Rulebook) -> None:
        forces = [self.forces[number] for number in self._running]
        effort = sum(rulebook.effort(force, self._opponent) for force in forces)
        duels = self._heat_duels * min(sqrt(effort / len(forces)), _MOST_HEAT_GROWTH)
        trials = int(np.clip(duels / effort, _LEAST_TRIALS, _MOST_TRIALS))
        tallies = self._ring.fight_each(rulebook, forces, stances(rulebook, self._opponent, trials))
        for number, sums in zip(self._running, np.transpose([each.sums for each in tallies], (2, 0, 1)), strict=True):
            self._sums[number] = self._sums.get(number, 0) + sums

    def _narrow(self, rulebook: Rulebook, to: int) -> list[int]:
        """Run heats, each dropping the hopeless and at least two in three, and return those left, best first."""
        while True:
            self._heat(rulebook)
            forces = [self.forces[number] for number in self._running]
            tally, *stand_off = map(Tally, np.stack([self._sums[number] for number in self._running], axis=-1))
            merit = tally.merit + sum(_STAND_OFF_WORTH * each.advantage for each in stand_off)
            merit += [_KEEPING_UP_WORTH * (force.thrust >= self._opponent.thrust) for force in forces]
            ranked, error = np.lexsort([[force.cost_mcr for force in forces], -merit]), tally.merit_error
            last = ranked[:to][-1]
            is_close = merit + _ERRORS_BEHIND * np.hypot(error, error[last]) >= merit[last]
            self._running = [self._running[each] for each in ranked[is_close[ranked]][: max(ranked.size // 3, to)]]
            if len(self._running) <= to:
                return list(self._running)

    def qualify(self, to: int) -> list[int]:
        """Return the leaders after heats of short fights: a few that drag on would take longer than all the rest."""
        if len(self._running) <= to:
            return list(self._running)
        return self._narrow(self._rulebook.within(_ROUNDS_IN_A_HEAT), to)

    def final(self, to: int) -> list[int]:
        """Return the winners after fights of full length, with the heats forgotten."""
        self._sums.clear()
        return self._narrow(self._rulebook, to) if len(self._running) > 1 else list(self._running)
