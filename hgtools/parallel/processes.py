"""Worker processes, for work in so many small steps that threads would only take turns.

They are loky's: the standard library's would run a user's script again in each worker.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager, suppress

from hgtools.errors import InputError
from hgtools.parallel.memory import free_bytes

_IDLE_SECONDS = 60
_BYTES_A_WORKER = 500_000_000
_SAFE_PATH = "PYTHONSAFEPATH"
_SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "4e9",  # It would take the memory that a block leaves for the next as a leak.
    _SAFE_PATH: "1",
}
_starting = threading.Lock()


def may_start_processes() -> bool:
    """A process that is itself someone's worker already has its share of the cores."""
    return multiprocessing.parent_process() is None


def as_many_as_fit(workers: int) -> int:
    """A hosted notebook may show many cores and allow little memory. Workers that are running have theirs already."""
    return min(workers, max(free_bytes() // _BYTES_A_WORKER, len(multiprocessing.active_children()), 1))


def _end_with(parent_id: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent_id).wait()
    os._exit(1)


def _serve(parent_id: int) -> None:
    """Leave interrupts to the parent. If it is killed, don't wait for ever to hand it a result."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=[parent_id], daemon=True).start()


@contextmanager
def _ignoring_the_current_folder() -> Iterator[None]:
    """loky's helpers start with this process's environment, and would import a `random.py` among a user's designs."""
    with _starting:
        before, os.environ[_SAFE_PATH] = os.environ.get(_SAFE_PATH), "1"
        try:
            yield
        finally:
            del os.environ[_SAFE_PATH]
            os.environ.update({} if before is None else {_SAFE_PATH: before})


@contextmanager
def worker_processes(workers: int) -> Iterator[Executor]:
    """Yield a pool that stays ready for the next study, unless this one is interrupted or stops early."""
    from loky import get_reusable_executor  # Most studies need none.

    with _ignoring_the_current_folder():
        pool = get_reusable_executor(
            workers, timeout=_IDLE_SECONDS, initializer=_serve, initargs=(os.getpid(),), env=_SETTINGS
        )
        pool.submit(int)  # The first job starts the processes.
    try:
        yield pool
    except BrokenExecutor as error:
        raise InputError("a worker process was ended, most likely for lack of memory: try fewer workers") from error
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
