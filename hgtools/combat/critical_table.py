"""The Critical Hits table as arrays. An `entry` is a row's position: see `entry_of`."""

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.combat.orders import LOCATIONS
from hgtools.combat.tables import DISTANT, written_dice
from hgtools.dice.rolls import Bank
from hgtools.ledger.arrays import Array

WORST = 6
_UNHARMED = {"meaning": "", "special": "", "quantity": "", "hull_rise": "", "sensor_reach": ""}
_FIGURES = ("dm", "power_lost", "thrust_lost", "repairable")


def entry_of(is_large: Array | int, location: Array | int, severity: Array) -> Array:
    return (is_large * len(LOCATIONS) + location) * (WORST + 1) + severity.astype(np.intp, copy=False)


def _changes_systems(row: Row) -> bool:
    is_passing = row.special in ("", "damage", "armour lost", "slow leak", "leak", "weapon spoilt")
    return bool(row.dm or row.power_lost or row.thrust_lost or row.sensor_reach or not is_passing)


class CriticalTable:
    def __init__(self, book: Book) -> None:
        rows = {(row.over_tons > 0, row.location, row.severity): row for row in book.critical_hits}
        unharmed = Row(**_UNHARMED, dm=0, power_lost=0.0, thrust_lost=0, repairable=False)
        self.rows = [
            rows.get((is_large, location, severity)) or rows.get((False, location, severity), unharmed)
            for is_large in (False, True)
            for location in LOCATIONS
            for severity in range(WORST + 1)
        ]
        self.large_over_tons = max(row.over_tons for row in book.critical_hits)
        self.dm, self.power_lost, self.thrust_lost, self.repairable = (
            np.array([getattr(row, column) for row in self.rows]) for column in _FIGURES
        )
        bands = {row.name: row.code for row in book.range_bands} | {"": DISTANT}
        self.sensor_reach = np.array([bands.get(row.sensor_reach, -1) for row in self.rows])
        self.specials = list(dict.fromkeys(["", *(row.special for row in self.rows)]))
        self.special = np.array([self.specials.index(row.special) for row in self.rows])
        self.bars_jump = np.array([row.special == "no jump" for row in self.rows])
        self.halves_bandwidth = np.array([row.special == "bandwidth halved" for row in self.rows])
        self.changes_systems = np.array([_changes_systems(row) for row in self.rows])
        self.raises_hull = np.array([bool(row.hull_rise) for row in self.rows])
        known = {text: written_dice(text) for row in self.rows for text in (row.quantity, row.hull_rise)}
        self.quantities = Bank([known[row.quantity] for row in self.rows])
        self.hull_rises = Bank([known[row.hull_rise] for row in self.rows])


def critical_table(book: Book) -> CriticalTable:
    return book.derived(CriticalTable)
