"""Checking the whole numbers that a simulation is given: its trials, seed and so on."""

from numbers import Integral
from typing import Any

from hgtools.errors import InputError


def whole_number(what: str, given: Any, least: int, most: int) -> int:
    is_whole = isinstance(given, Integral) or (isinstance(given, float) and given.is_integer())
    if isinstance(given, bool) or not is_whole or not least <= given <= most:
        raise InputError(f"{what}: expected a whole number from {least:,} to {most:,}, not {given!r}")
    return int(given)
