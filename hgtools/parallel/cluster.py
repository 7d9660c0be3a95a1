"""Connecting to a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from hgtools.errors import InputError
from hgtools.parallel.running import AnyExecutor

_CONNECT_SECONDS = 10


@contextmanager
def connected(scheduler: str | None) -> Iterator[AnyExecutor]:
    """Yield a client of the scheduler at an address; or, without one, no executor."""
    if scheduler is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask: install hgtools with its extra, as in pip install ".[cluster]"'
        ) from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler: no Dask scheduler answers at {scheduler} ({error})") from None
    with client:
        yield client
