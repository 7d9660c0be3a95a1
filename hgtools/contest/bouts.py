"""Fighting many match-ups at once, in shared arrays, under the rules that their size calls for."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import numpy as np

from hgtools.contest.entries import Force
from hgtools.contest.rulebooks import Rulebook, rulebook_for
from hgtools.contest.trials import Block
from hgtools.dice.arguments import seed_from
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.parallel.running import AnyExecutor, run, worker_count

MAX_FIGHTS = 200_000_000
_MARGIN_WORTH = 0.05
"""Beside a win, the worth of keeping all one's Hull and leaving the enemy none. It parts those who always win."""
_MOST_FORCES_A_JOB = 128
"""The tables of what each kind of ship can do to each other grow as the square of this."""
_SECONDS_WORTH_PROCESSES = 1.5
_MOST_FIGHTS_A_SECOND = 50_000
"""On one core, if all are short duels."""


@dataclass(frozen=True)
class Tally:
    """Sums over the trials of each match-up, for its first side."""

    sums: Array

    @classmethod
    def empty(cls, matchups: int) -> Tally:
        return cls(np.zeros((5, matchups)))

    @property
    def trials(self) -> Array:
        return np.asarray(self.sums[0], np.int64)

    @property
    def wins(self) -> Array:
        return np.asarray(self.sums[1], np.int64)

    @property
    def losses(self) -> Array:
        return np.asarray(self.sums[2], np.int64)

    @property
    def merit(self) -> Array:
        """The share of wins, and a little for the margin."""
        return self.sums[3] / self.sums[0]  # type: ignore[no-any-return]

    @property
    def lead(self) -> Array:
        """Its merit less its share of losses: what the other side's would be, with the sign changed."""
        return self.merit - self.sums[2] / self.sums[0]  # type: ignore[no-any-return]

    @property
    def margin(self) -> Array:
        """The share of its Hull that it has left, less the enemy's."""
        return (self.sums[3] - self.sums[1]) / self.sums[0] / _MARGIN_WORTH  # type: ignore[no-any-return]

    @property
    def advantage(self) -> Array:
        """From -2 to 2: its share of wins less losses, and its margin. It tells even in fights that were cut short."""
        return (self.sums[1] - self.sums[2]) / self.sums[0] + self.margin  # type: ignore[no-any-return]

    @property
    def merit_error(self) -> Array:
        """Its standard error, allowing for an upset that too few trials haven't shown."""
        variance = (self.sums[4] / self.sums[0] - self.merit**2).clip(0)
        return np.sqrt((variance + 1 / self.sums[0]) / self.sums[0])  # type: ignore[no-any-return]


@dataclass(frozen=True)
class _Job:
    rulebook: Rulebook
    matchups: list[tuple[Force, Force]]
    numbers: list[int]
    trials: list[int]
    block: Block


def _fight(job: _Job) -> tuple[list[int], Array]:
    lanes = np.arange(len(job.matchups)).repeat(job.trials)
    won, lost, margin = job.rulebook.fight(job.matchups, lanes, job.block.rolls())
    merit = won + _MARGIN_WORTH * margin
    return job.numbers, np.array([np.bincount(lanes, each) for each in (None, won, lost, merit, merit**2)])


@dataclass
class Ring:
    """Where a study's fights are held. Each gets dice that no earlier one had, the same on any workers."""

    seed: int
    workers: int
    executor: AnyExecutor
    combat: str
    terms: Mapping[str, Any]
    _streams: int = field(default=0, init=False)
    _seconds_fought: float = field(default=0, init=False)
    _processes: int = field(default=1, init=False)

    @classmethod
    def opened(
        cls, seed: int | None, workers: int | None, executor: AnyExecutor, combat: str, terms: Mapping[str, Any]
    ) -> Ring:
        return cls(seed_from(seed), worker_count(workers), executor, combat, terms)

    def rulebook(self, forces: Sequence[Force]) -> Rulebook:
        return rulebook_for(forces, self.combat, self.terms)

    def fight(self, rulebook: Rulebook, forces: Sequence[Force], pairs: Array, trials: int | Array) -> Tally:
        """Fight each pair, given by the forces' positions, so many times."""
        trials = np.broadcast_to(trials, len(pairs))
        if (fights := int(trials.sum())) > MAX_FIGHTS:
            raise InputError(f"that is {fights:,} fights, and the limit is {MAX_FIGHTS:,}: ask for fewer trials")
        tally = Tally.empty(len(pairs))
        jobs, started = self._jobs(rulebook, forces, pairs, trials), time.monotonic()
        firsts = list(islice(jobs, self.workers))
        finished: Any = run(
            _fight,
            chain(firsts, jobs),
            workers=self._workers_for(len(firsts), fights) if self.executor is None else self.workers,
            size=lambda job: job.block.trials,
            total=fights,
            unit="fights",
            executor=self.executor,
            in_processes=True,
        )
        with closing(finished):
            for numbers, sums in finished:
                tally.sums[:, numbers] += sums
        self._seconds_fought += time.monotonic() - started
        return tally

    def _workers_for(self, jobs: int, fights: int) -> int:
        """Processes take a while to start: add them only when a study proves long and has jobs for them."""
        if max(self._seconds_fought, fights / _MOST_FIGHTS_A_SECOND) > _SECONDS_WORTH_PROCESSES:
            self._processes = max(self._processes, jobs)
        return self._processes if jobs > 1 else 1

    def fight_each(self, rulebook: Rulebook, forces: Sequence[Force], trials: Mapping[Force, int]) -> list[Tally]:
        """Fight every force against each of some opponents, so many times."""
        pairs = np.indices((len(forces), len(trials))).T.reshape(-1, 2) + np.array([0, len(forces)])
        tally = self.fight(rulebook, [*forces, *trials], pairs, np.repeat(list(trials.values()), len(forces)))
        return [Tally(sums) for sums in np.split(tally.sums, len(trials), axis=1)]

    def _jobs(self, rulebook: Rulebook, forces: Sequence[Force], pairs: Array, trials: Array) -> Iterator[_Job]:
        """Put like with like: a block costs what its largest side does, and runs each rule that any ship needs."""
        builds = [rulebook.build(force) for force in forces]
        ranks = np.argsort(sorted(range(len(forces)), key=builds.__getitem__))
        places, slots = (np.array([build[part] for build in builds])[pairs].max(axis=1) for part in (0, 1))
        grades = np.ceil(1.5 * np.log2(places))
        # Pairs go in square tiles, so that a block holds few kinds of ship.
        tile = int(np.clip(np.sqrt(rulebook.lanes(1, 1) / trials.max(initial=1)), 1, _MOST_FORCES_A_JOB // 2))
        is_round_robin = len(pairs) > 2 * len(forces)
        first, second = (np.sort(ranks[pairs]) if is_round_robin else ranks[pairs] * [1, 0]).T
        order = np.lexsort([first, second // tile, first // tile, grades])
        for grade in np.unique(grades):
            those = order[grades[order] == grade]
            most_lanes = rulebook.lanes(int(places[those].max()), int(slots[those].max()))
            for counts in _packed(those.tolist(), pairs, trials, most_lanes):
                self._streams += 1
                matchups = [(forces[a], forces[b]) for a, b in pairs[list(counts)]]
                block = Block(self.seed, self._streams, sum(counts.values()))
                yield _Job(rulebook, matchups, list(counts), list(counts.values()), block)


def _packed(numbers: list[int], pairs: Array, trials: Array, most_lanes: int) -> Iterator[dict[int, int]]:
    """Yield, for each block, the trials of each pair in it."""
    total = int(trials[numbers].sum())
    room = size = -(-total // -(-total // most_lanes))
    counts: dict[int, int] = {}
    forces: set[int] = set()
    for number in numbers:
        left = int(trials[number])
        while left:
            counts[number] = taken = min(left, room)
            forces.update(pairs[number].tolist())
            left, room = left - taken, room - taken
            if not room or len(forces) >= _MOST_FORCES_A_JOB:
                yield counts
                counts, forces, room = {}, set(), size
    if counts:
        yield counts
