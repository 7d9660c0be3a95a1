"""Refusing a study that memory wouldn't hold."""

from pathlib import Path

from hgtools.errors import InputError

_UNCHECKED_BYTES = 200e6
_MEMORY_SHARE = 0.75
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def _free_bytes() -> int:
    """Return what the machine has free, or less under a limit such as a hosted notebook's."""
    import psutil  # Small studies shouldn't wait for it.

    process, room = psutil.Process(), [psutil.virtual_memory().available]
    if psutil.LINUX and (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
        room.append(limit - process.memory_info().vms)
    if _CONTAINER_LIMIT.exists() and (written := _CONTAINER_LIMIT.read_text().strip()).isdigit():
        room.append(int(written) - process.memory_info().rss)
    return max(0, min(room))


def check_memory(rows: int, columns: int) -> None:
    """Refuse at once a result that wouldn't fit."""
    needed_bytes = rows * columns * 7  # Most columns take 8 bytes a row; names and verdicts take 1.
    if needed_bytes < _UNCHECKED_BYTES:
        return
    free_bytes = _free_bytes()
    if needed_bytes > free_bytes * _MEMORY_SHARE:
        raise InputError(
            f"{rows:,} designs would take about {needed_bytes // 10**8 / 10:,.1f} GB, "
            f"and {free_bytes / 1e9:,.1f} GB is free. "
            "Vary fewer choices, or take larger steps, "
            f"to get below {int(free_bytes * _MEMORY_SHARE / columns / 7):,} designs; "
            "or keep only some rows with where=, write them to a Parquet file with out=, or use optimise"
        )
