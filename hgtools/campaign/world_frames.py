"""Turning rolled worlds into tidy columns: names, profiles (UWPs), trade codes and bases."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow

from hgtools.campaign.rolls import DEEP_SPACE as BOOK
from hgtools.campaign.rolls import cells
from hgtools.campaign.worlds import BASES, Columns
from hgtools.catalogue.table import Table
from hgtools.ledger.arrays import Array

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
"""Traveller's extended hexadecimal, which skips I and O."""
PROFILE = ("size", "atmosphere", "hydrographics", "population", "government", "law", "tl")
_TEMPLATE = b"X000000-0"
_PLACES = (1, 2, 3, 4, 5, 6, 8)


def named(table: Table, positions: Array) -> pd.Categorical[str]:
    """Return the names at some positions in a table. A position of -1 is missing."""
    return pd.Categorical.from_codes(positions, pd.Index(table.names), validate=False)


def _letters(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)


def profile_letters(worlds: Columns, kinds: Table) -> Array:
    """Return each world's UWP as a row of bytes."""
    letters = np.tile(np.frombuffer(_TEMPLATE, np.uint8), (len(worlds["kind"]), 1))
    letters[:, 0] = _letters("".join(BOOK.starports.names)).take(worlds["starport"])
    for place, name in zip(_PLACES, PROFILE, strict=True):
        letters[:, place] = _letters(DIGITS).take(worlds[name])
    for row in kinds:
        if row.size_code:
            letters[worlds["kind"] == row.code, _PLACES[0]] = ord(row.size_code)
    return letters


@cache
def _codes_allowing(digit: str) -> Array:
    """Return, for each value of a digit, a bit for each trade code that it doesn't rule out."""
    allowed = cells(BOOK.trade_codes, "tech" if digit == "tl" else digit)
    bits = [sum(1 << bit for bit, each in enumerate(allowed) if not each or value in each) for value in DIGITS]
    return np.array(bits, np.int32)


def trade_bits(worlds: Columns) -> Array:
    """Return a bit for each trade code that a world has."""
    bits: Array = _codes_allowing(PROFILE[0]).take(worlds[PROFILE[0]])
    for digit in PROFILE[1:]:
        bits &= _codes_allowing(digit).take(worlds[digit])
    return bits


def _spelt_out(bits: Array, names: Sequence[str], missing: Array) -> pd.Categorical[str]:
    """Return the names whose bits are set, with spaces between."""
    occurs = np.zeros(1 << len(names), bool)
    occurs[bits] = True
    labels = [" ".join(name for bit, name in enumerate(names) if each >> bit & 1) for each in np.flatnonzero(occurs)]
    codes = (occurs.cumsum() - 1).astype(np.int16).take(bits)
    codes[missing] = -1
    return pd.Categorical.from_codes(codes, pd.Index(labels, dtype=str), validate=False)


def _as_text(letters: Array, missing: Array) -> Any:
    """Hand rows of bytes to Arrow as they are: making millions of Python strings would take seconds."""
    offsets = np.arange(0, letters.size + 1, letters.shape[1], dtype=np.int64)
    buffers = [pyarrow.py_buffer(each) for each in (np.packbits(~missing, bitorder="little"), offsets, letters)]
    return pd.array(pyarrow.Array.from_buffers(pyarrow.large_string(), len(letters), buffers), dtype="str")


def world_columns(worlds: Columns, missing: Array) -> dict[str, Any]:
    """Return the columns that describe worlds, empty where `missing` says that a body is a gas giant."""

    def names(table: Table, column: str) -> pd.Categorical[str]:
        return named(table, np.where(missing, np.int8(-1), worlds[column]))

    return {
        "uwp": _as_text(worlds["letters"], missing),
        "starport": names(BOOK.starports, "starport"),
        **{digit: pd.arrays.IntegerArray(worlds[digit].astype(np.int16), missing.copy()) for digit in PROFILE},
        "temperature": names(BOOK.temperatures, "temperature"),
        "gravity_g": np.where(missing, np.nan, worlds["gravity_g"]),
        "trade_codes": _spelt_out(worlds["trade_bits"], BOOK.trade_codes.names, missing),
        "bases": _spelt_out(worlds["bases"], BASES, missing),
        "designation": names(BOOK.designations, "designation"),
    }
