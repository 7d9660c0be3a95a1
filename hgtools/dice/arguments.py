"""Checking the whole numbers that a simulation is given: its trials, seed and so on."""

import secrets
from numbers import Integral
from typing import Any

from hgtools.errors import InputError


def whole_number(what: str, given: Any, least: int, most: int) -> int:
    is_whole = isinstance(given, Integral) or (isinstance(given, float) and given.is_integer())
    if isinstance(given, bool) or not is_whole or not least <= given <= most:
        raise InputError(f"{what}: expected a whole number from {least:,} to {most:,}, not {given!r}")
    return int(given)


def seed_from(seed: int | None) -> int:
    """Return the user's seed, or a fresh one that is short enough to report."""
    return secrets.randbelow(10**9) if seed is None else whole_number("seed", seed, 0, 2**63)
