"""Refusing a study that memory wouldn't hold."""

from hgtools.errors import InputError
from hgtools.parallel.memory import UNCHECKED_BYTES, free_bytes

_MEMORY_SHARE = 0.75


def check_memory(rows: int, columns: int) -> None:
    """Refuse at once a result that wouldn't fit."""
    needed_bytes = rows * columns * 7  # Most columns take 8 bytes a row; names and verdicts take 1.
    if needed_bytes < UNCHECKED_BYTES:
        return
    room_bytes = free_bytes()
    if needed_bytes > room_bytes * _MEMORY_SHARE:
        raise InputError(
            f"{rows:,} designs would take about {needed_bytes // 10**8 / 10:,.1f} GB, "
            f"and {room_bytes / 1e9:,.1f} GB is free. "
            "Vary fewer choices, or take larger steps, "
            f"to get below {int(room_bytes * _MEMORY_SHARE / columns / 7):,} designs; "
            "or keep only some rows with where=, write them to a Parquet file with out=, or use optimise"
        )
