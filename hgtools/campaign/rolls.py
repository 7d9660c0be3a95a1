"""Rolling on the books' tables, many times at once."""

import secrets
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from hgtools.catalogue.book import printed_book
from hgtools.catalogue.table import Row, Table
from hgtools.dice.rolls import Rolls
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.parallel.running import run, worker_count

DEEP_SPACE = printed_book("deep_space")
HOURS_PER_DAY = 24
_SIDES = 6


def _checked_seed(seed: int | None) -> int:
    """Return the user's seed, or a fresh one."""
    if seed is None:
        return secrets.randbits(64)
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"seed: expected a whole number from 0 up, not {repr(seed)[:60]}")
    return int(seed)


def seeded(seed: int | None) -> Rolls:
    return Rolls(_checked_seed(seed))


def in_batches[Result](
    work: Callable[[Rolls, range], Result], count: int, step: int, *, seed: int | None, workers: int | None, unit: str
) -> list[Result]:
    """Do some work a batch at a time. Each batch has its own dice, so the number of workers changes nothing."""
    root, batches = _checked_seed(seed), [range(start, min(start + step, count)) for start in range(0, count, step)]
    threads = min(worker_count(workers), len(batches))
    return list(
        run(
            lambda batch: work(Rolls(root, batch.start), batch),
            batches,
            workers=threads,
            size=len,
            total=count,
            unit=unit,
        )
    )


def joined(batches: Sequence[dict[str, Array]]) -> dict[str, Array]:
    """Join batches' columns, taking each out of its batch so that it is never held twice."""
    return {name: np.concatenate([batch.pop(name) for batch in batches]) for name in list(batches[0])}


def throw(rng: Rolls, dice: int, size: int, sides: int = _SIDES) -> Array:
    """Return so many totals of some dice, or of some D3s."""
    if sides != _SIDES:
        return sum((rng.d3(size) for _ in range(dice)), np.zeros(size, np.int16))
    if dice in (1, 2):
        return rng.one_d(size) if dice == 1 else rng.two_d(size)
    return rng.many_d(np.full(size, dice))


def effects(rng: Rolls, dms: Array, target: int) -> Array:
    """Return the Effect of a check for each DM."""
    return np.asarray(throw(rng, 2, len(dms)) + dms - target)


@cache
def cells(table: Table, column: str) -> Array:
    """Return a column of a table. Whole numbers are kept narrow, since millions are looked up at a time."""
    values = np.array([getattr(row, column) for row in table])
    return values.astype(np.int16) if values.dtype.kind == "i" else values


@cache
def links(table: Table, column: str, other: Table) -> Array:
    """Return where in another table the name in each row's cell is, or -1."""
    names = [getattr(row, column) for row in table]
    return np.array([other[name].code if name in other.names else -1 for name in names], np.int8)


def amount(rng: Rolls, row: Row, size: int) -> Array:
    """Roll the quantity that a row gives, such as 2D+3 or 1D x 10."""
    given = vars(row)
    total: Array = throw(rng, row.dice, size, given.get("sides", _SIDES)) + given.get("plus", 0)
    return total * row.times if given.get("times", 1) != 1 else total


def amounts(rng: Rolls, table: Table, positions: Array) -> Array:
    """Roll the quantity that each of many rows of a table gives."""
    totals = cells(table, "plus").take(positions)
    for row in table:
        if row.dice:
            lanes = np.flatnonzero(positions == row.code)
            totals[lanes] = amount(rng, row, len(lanes))
    return totals


@cache
def _by_roll(table: Table) -> Array:
    """Return the row for each roll from the table's lowest (down) and each further die (across)."""
    lowest = table[0].from_roll
    found = np.zeros((table[-1].to_roll - lowest + 1, _SIDES), np.int8)
    for row in table:
        first_face = max(vars(row).get("extended_roll", 0), 1)
        found[row.from_roll - lowest : row.to_roll - lowest + 1, first_face - 1 :] = row.code
    return found


def rows_at(table: Table, totals: Array) -> Array:
    """Return the row that each total gives. Totals off the table give its first or last row."""
    return np.asarray(_by_roll(table)[:, 0].take(totals - table[0].from_roll, mode="clip"))


def cells_at(table: Table, column: str, totals: Array) -> Array:
    return np.asarray(cells(table, column)[_by_roll(table)[:, 0]].take(totals - table[0].from_roll, mode="clip"))


def roll_on(rng: Rolls, table: Table, size: int, dm: Any = 0, *, within: tuple[int, int] | None = None) -> Array:
    """Roll 2D on a table, and a further die where it asks for one. Totals outside `within` are rolled again."""
    totals = throw(rng, 2, size) + dm
    while within and len(again := np.flatnonzero((totals < within[0]) | (totals > within[1]))):
        totals[again] = throw(rng, 2, len(again)) + np.broadcast_to(dm, size)[again]
    if "extended_roll" not in vars(table[0]):
        return rows_at(table, totals)
    found = _by_roll(table)
    return np.asarray(found[np.clip(totals - table[0].from_roll, 0, len(found) - 1), throw(rng, 1, size) - 1])
