"""The fleet tables in the form that the rules look them up: each is built once for a book."""

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import unknown
from hgtools.catalogue.table import Row
from hgtools.combat.orders import LOCATIONS
from hgtools.combat.tables import written_dice
from hgtools.dice.rolls import Bank
from hgtools.errors import InputError
from hgtools.fleets.runs import Array

WORST = 6
HALTS = ("power", "sensors", "drive", "software", "jump")
HARMS = ("dm", "skill_dm", "thrust_lost", "systems_lost", *HALTS)
"""The lasting effects of critical hits, which add up until they are repaired."""
_REPAIR_ORDER = ("power_plant", "sensors", "bridge", "weapon", "m_drive", "j_drive")
_WIDEST_SCORE = 40


def _figures(book: Book) -> Row:
    return Row(**{row.name: row.figure for row in book.fleet_figures})


def figures(book: Book) -> Row:
    """Return the chapter's single figures, as attributes."""
    return book.derived(_figures)


def _ladder(book: Book, table: str, column: str) -> Array:
    rows = sorted(getattr(book, table), key=lambda row: row.roll)
    reached = np.searchsorted([row.roll for row in rows], np.arange(-_WIDEST_SCORE, _WIDEST_SCORE + 1), "right")
    return np.array([getattr(row, column) for row in rows]).take(reached - 1, mode="clip")


def by_score(book: Book, table: str, column: str, score: Array) -> Array:
    """Return the cells of the rows that some scores reach."""
    return book.derived(_ladder, table, column).take(score + _WIDEST_SCORE, mode="clip")


class CriticalTable:
    """The Critical Hit Effects table. An entry is `location * WORST + severity - 1`."""

    def __init__(self, book: Book) -> None:
        by_place = {(row.location, row.severity): row for row in book.fleet_critical_hits}
        wanted = [(location, severity) for location in LOCATIONS for severity in range(1, WORST + 1)]
        for location, severity in set(wanted) - set(by_place):
            raise InputError(f"fleet_critical_hits: it has no row for {location} at Severity {severity}")
        self.rows = rows = [by_place[place] for place in wanted]
        for halted in {each for row in rows for each in row.halts} - set(HALTS):
            raise InputError(f"fleet_critical_hits: {unknown('system to halt', halted, HALTS)}")
        self.harms: Array = np.array(
            [[harm in row.halts if harm in HALTS else getattr(row, harm) for harm in HARMS] for row in rows], np.int32
        )
        self.repairable: Array = np.array([row.repairable for row in rows])
        self.lasting: Array = self.harms.any(axis=1) | self.repairable
        self._specials = {name: np.array([row.special == name for row in rows]) for name in {r.special for r in rows}}
        self.quantities = Bank([written_dice(row.quantity) for row in rows])
        self.hull_rises = Bank([written_dice(row.hull_rise) for row in rows])
        self.locations: Array = np.argsort([row.roll for row in rows[::WORST]], kind="stable")
        """By the roll of 2D, less 2."""
        urgency = {location: place for place, location in enumerate(_REPAIR_ORDER)}
        self.repair_order = sorted(
            np.flatnonzero(self.repairable).tolist(),
            key=lambda entry: (urgency.get(rows[entry].location, len(urgency)), -entry),
        )
        self.crippling = [entry for entry, row in enumerate(rows) if {"power", "sensors"} & set(row.halts)]

    def having(self, special: str, entries: Array) -> Array:
        """Return which of some entries have a rule of their own."""
        return np.flatnonzero(self._specials[special].take(entries) if special in self._specials else [])


def critical_table(book: Book) -> CriticalTable:
    return book.derived(CriticalTable)
