"""Running jobs in order, with progress: on threads or processes, on any executor, or on a Dask cluster.

Threads are the default, as NumPy lets go of the interpreter while it works.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from functools import cache, partial
from pickle import PicklingError
from typing import Any

import numpy as np

from hgtools.errors import InputError
from hgtools.parallel.processes import as_many_as_fit, may_start_processes, worker_processes
from hgtools.parallel.progress import Progress

type AnyExecutor = Executor | Any
"""A `concurrent.futures` executor, or a Dask client."""

_QUEUED_PER_WORKER = 2


def worker_count(workers: int | None) -> int:
    if workers is None:
        return os.process_cpu_count() or 1
    if type(workers) is not int or not 1 <= workers <= 256:
        raise InputError(f"workers: expected a whole number from 1 to 256, not {workers!r}")
    return workers


@cache
def _keep_freed_memory() -> None:
    """Have the allocator reuse a slab's scratch memory: asking the system for it each time doubles a sweep's cost.

    glibc keeps up to twice the largest block under 32 MiB that it has seen freed. Elsewhere this does nothing.
    """
    np.empty(31 * 2**20, np.uint8)


def _do[Job, Result](work: Callable[[Job], Result], job: Job) -> Result:
    _keep_freed_memory()
    return work(job)


def _queued[Job, Result](
    submit: Callable[[Job], Future[Result]], jobs: Iterable[Job], depth: int
) -> Iterator[tuple[Job, Result]]:
    """Keep only a few jobs waiting, so that memory stays flat and an interrupt takes effect at once."""
    waiting: deque[tuple[Job, Future[Result]]] = deque()
    try:
        for job in jobs:
            waiting.append((job, submit(job)))
            if len(waiting) > depth:
                yield waiting[0][0], waiting[0][1].result()
                waiting.popleft()
        while waiting:
            yield waiting[0][0], waiting[0][1].result()
            waiting.popleft()
    finally:
        for _, future in waiting:
            future.cancel()


def _in_order[Job, Result](
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int, executor: AnyExecutor, in_processes: bool
) -> Iterator[tuple[Job, Result]]:
    in_processes = in_processes and executor is None and workers > 1 and may_start_processes()
    if in_processes:
        workers = as_many_as_fit(workers)
    if executor is None and workers == 1:
        yield from ((job, _do(work, job)) for job in jobs)
    elif executor is None:
        with (worker_processes if in_processes else ThreadPoolExecutor)(workers) as pool:
            yield from _queued(lambda job: pool.submit(_do, work, job), jobs, _QUEUED_PER_WORKER * workers)
    elif isinstance(executor, Executor):
        yield from _queued(lambda job: executor.submit(_do, work, job), jobs, _QUEUED_PER_WORKER * workers)
    elif hasattr(executor, "nthreads"):
        # Dask runs a job again elsewhere if its worker dies. `pure` would have it hash every job.
        threads = max(workers, sum(executor.nthreads().values()))
        yield from _queued(partial(executor.submit, partial(_do, work), pure=False), jobs, _QUEUED_PER_WORKER * threads)
    else:
        raise InputError(
            f"executor: expected a concurrent.futures executor or a Dask client, not {type(executor).__name__}"
        )


def run[Job, Result](
    work: Callable[[Job], Result],
    jobs: Iterable[Job],
    *,
    workers: int,
    size: Callable[[Job], int],
    total: int,
    unit: str = "designs",
    executor: AnyExecutor = None,
    in_processes: bool = False,
) -> Iterator[Result]:
    """Yield each job's result, in the jobs' order. Except on threads, the work, jobs and results must pickle."""
    finished: Any = _in_order(work, jobs, workers, executor, in_processes)
    with closing(Progress(total, unit)) as progress, closing(finished):
        try:
            for job, result in finished:
                progress.advance(size(job))
                yield result
        except PicklingError as error:
            raise InputError(
                f"executor: the work can't be sent to another process ({error}): "
                "write a lambda as an expression, or as a function in a module"
            ) from None
