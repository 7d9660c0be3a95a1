"""Running the trials of any simulation in seeded blocks, so that a seed gives the same trials on any workers."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from math import ceil
from numbers import Real
from typing import Any

import numpy as np

from hgtools.dice.arguments import seed_from, whole_number
from hgtools.dice.rolls import Rolls
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.parallel.running import AnyExecutor, run, worker_count

DEFAULT_TRIALS = 10_000
MAX_TRIALS = 20_000_000
FINEST_PRECISION = 0.001
CONFIDENCE = 0.95
WINNERS = ("a", "b", "draw")
_SHARE_WORTH_SPLITTING = 0.2
_MOST_BLOCKS_ON_THREADS = 4


@dataclass(frozen=True)
class Block:
    """Trials that are run together, on their own stream of dice."""

    seed: int
    number: int
    trials: int

    def rolls(self) -> Rolls:
        return Rolls(self.seed, self.number)


@dataclass(frozen=True)
class Plan:
    """How many trials to run, and with what dice."""

    seed: int
    most_trials: int
    precision: float | None
    block_trials: int
    in_processes: bool

    def block_of(self, trial: int) -> tuple[Block, int]:
        """Return the block that holds a trial, and the trial's place in it."""
        number, place = divmod(trial, self.block_trials)
        return Block(self.seed, number, min(self.block_trials, self.most_trials - number * self.block_trials)), place

    def blocks(self) -> Iterator[Block]:
        return (self.block_of(first)[0] for first in range(0, self.most_trials, self.block_trials))


def block_count(trials: int, most_in_one: int) -> int:
    """Return an even number of blocks, so that a pair of workers finishes together; or one, for little work."""
    return 1 if trials <= _SHARE_WORTH_SPLITTING * most_in_one else 2 * ceil(trials / (2 * most_in_one))


def plan(trials: int | None, precision: float | None, seed: int | None, block_trials: int, *, is_duel: bool) -> Plan:
    """Check what a user asks for. With a precision, `trials` is the most that will be run.

    A duel's arrays are long enough for threads to share a few blocks, in less time than processes take to start.
    """
    if precision is not None and (not isinstance(precision, Real) or not FINEST_PRECISION <= precision < 1):
        raise InputError(
            f"precision: expected an interval's width from {FINEST_PRECISION} to below 1, not {precision!r}"
        )
    if trials is None:
        # Even odds give the widest interval: under 2 / sqrt(trials) + 1 / trials.
        trials = DEFAULT_TRIALS if precision is None else int(4 / precision**2 + 2 / precision) + 1
    seed, trials = seed_from(seed), whole_number("trials", trials, 1, MAX_TRIALS)
    if not is_duel:
        block_trials = ceil(trials / block_count(trials, block_trials))
    return Plan(
        seed,
        trials,
        precision,
        block_trials,
        in_processes=not is_duel or trials > _MOST_BLOCKS_ON_THREADS * block_trials,
    )


def interval(counts: Array, trials: int | Array, confidence: float = CONFIDENCE) -> tuple[Array, Array]:
    """Return the exact (Clopper-Pearson) confidence interval of some shares."""
    from scipy.special import betaincinv  # It is slow to import, and a battle's trials don't need it.

    tail, misses = (1 - confidence) / 2, trials - counts
    low = np.where(counts > 0, betaincinv(np.maximum(counts, 1), misses + 1, tail), 0)
    return low, np.where(misses > 0, betaincinv(counts + 1, np.maximum(misses, 1), 1 - tail), 1)


def run_blocks[Result](
    work: Callable[[Block], Result],
    winners: Callable[[Result], Array],
    planned: Plan,
    workers: int | None,
    executor: AnyExecutor,
) -> list[Result]:
    """Return each block's result, stopping at the first after which every winner's share is precise enough."""
    results, wins = [], np.zeros(len(WINNERS), np.int64)
    workers = worker_count(workers)
    if executor is None:
        workers = min(workers, ceil(planned.most_trials / planned.block_trials))
    finished: Any = run(
        work,
        planned.blocks(),
        workers=workers,
        size=lambda block: block.trials,
        total=planned.most_trials,
        unit="trials",
        executor=executor,
        in_processes=planned.in_processes,
    )
    with closing(finished):
        for result in finished:
            results.append(result)
            if planned.precision is not None:
                wins += np.bincount(winners(result), minlength=len(WINNERS))
                low, high = interval(wins, int(wins.sum()))
                if (high - low).max() <= planned.precision:
                    break
    return results
