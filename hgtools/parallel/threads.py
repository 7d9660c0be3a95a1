"""Running jobs on threads, in order, with progress. NumPy lets go of the interpreter while it works."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import cache
from typing import Any

import numpy as np

from hgtools.errors import InputError

_PROGRESS_AFTER_SECONDS = 2
_MOST_DEFAULT_WORKERS = 8


def worker_count(workers: int | None) -> int:
    if workers is None:
        return min(os.process_cpu_count() or 1, _MOST_DEFAULT_WORKERS)
    if type(workers) is not int or not 1 <= workers <= 256:
        raise InputError(f"workers: expected a whole number from 1 to 256, not {workers!r}")
    return workers


class Progress:
    """A bar that appears only once work has gone on for a while, and only where someone is watching."""

    def __init__(self, total: int, unit: str) -> None:
        self._total, self._unit, self._done = total, unit, 0
        self._show_at = time.monotonic() + _PROGRESS_AFTER_SECONDS
        self._bar: Any = None

    def advance(self, amount: int) -> None:
        self._done += amount
        if self._bar is not None:
            self._bar.update(amount)
        elif time.monotonic() > self._show_at:
            from tqdm.auto import tqdm  # Importing it takes longer than most studies.

            watched = "ipykernel" in sys.modules or sys.stderr.isatty()
            self._bar = tqdm(
                total=self._total,
                initial=self._done,
                unit=f" {self._unit}",
                unit_scale=True,
                leave=False,
                disable=not watched,
            )

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@cache
def _keep_freed_memory() -> None:
    """Have the allocator reuse a slab's scratch memory: asking the system for it each time doubles a sweep's cost.

    glibc keeps up to twice the largest block under 32 MiB that it has seen freed. Elsewhere this does nothing.
    """
    np.empty(31 * 2**20, np.uint8)


def _in_order[Job, Result](
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int
) -> Iterator[tuple[Job, Result]]:
    if workers == 1:
        yield from ((job, work(job)) for job in jobs)
        return
    # Only a few jobs are queued at a time, so that memory stays flat and an interrupt takes effect at once.
    queued: deque[tuple[Job, Future[Result]]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for job in jobs:
            queued.append((job, pool.submit(work, job)))
            if len(queued) > 2 * workers:
                done, future = queued.popleft()
                yield done, future.result()
        yield from ((done, future.result()) for done, future in queued)
    finally:
        pool.shutdown(cancel_futures=True)


def run[Job, Result](
    work: Callable[[Job], Result],
    jobs: Iterable[Job],
    *,
    workers: int,
    size: Callable[[Job], int],
    total: int,
    unit: str = "designs",
) -> Iterator[Result]:
    """Yield each job's result, in the jobs' order."""
    _keep_freed_memory()
    with closing(Progress(total, unit)) as progress:
        for job, result in _in_order(work, jobs, workers):
            progress.advance(size(job))
            yield result
