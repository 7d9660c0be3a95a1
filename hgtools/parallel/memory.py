"""How much memory a result may take."""

from pathlib import Path

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
UNCHECKED_BYTES = 200e6
"""Work that needs less than this shouldn't wait for psutil."""


def free_bytes() -> int:
    """Return what the machine has free, or less under a limit such as a hosted notebook's."""
    import psutil

    process, room = psutil.Process(), [psutil.virtual_memory().available]
    if psutil.LINUX and (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
        room.append(limit - process.memory_info().vms)
    if _CONTAINER_LIMIT.exists() and (written := _CONTAINER_LIMIT.read_text().strip()).isdigit():
        room.append(int(written) - process.memory_info().rss)
    return max(0, min(room))
