"""A progress bar for long work."""

import sys
import time
from typing import Any

_SHOW_AFTER_SECONDS = 2


class Progress:
    """A bar that appears only once work has gone on for a while, and only where someone is watching."""

    def __init__(self, total: int, unit: str) -> None:
        self._total, self._unit, self._done = total, unit, 0
        self._show_at = time.monotonic() + _SHOW_AFTER_SECONDS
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
