"""Worker processes, for work in so many small steps that threads would only take turns.

They are loky's: the standard library's would run a user's script again in each worker.
"""

import multiprocessing
import signal
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from hgtools.parallel.memory import free_bytes

_IDLE_SECONDS = 60
_BYTES_A_WORKER = 500_000_000
_SETTINGS = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "4e9"}
"""A core each. loky would take the memory that a large block leaves for the next as a leak."""


def may_start_processes() -> bool:
    """A process that is itself someone's worker already has its share of the cores."""
    return multiprocessing.parent_process() is None


def as_many_as_fit(workers: int) -> int:
    """A hosted notebook may show many cores and allow little memory."""
    return min(workers, max(free_bytes() // _BYTES_A_WORKER, len(multiprocessing.active_children()), 1))


@contextmanager
def worker_processes(workers: int) -> Iterator[Executor]:
    """Yield a pool that stays ready for the next study, unless this one is interrupted or stops early."""
    from loky import get_reusable_executor  # Most studies need none.

    pool = get_reusable_executor(
        workers,
        timeout=_IDLE_SECONDS,
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
        env=_SETTINGS,
    )
    try:
        yield pool
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
