"""The limits that a table's row can set on the size of the ship that takes it."""

import operator
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Flag, Value, both
from hgtools.ledger.working import figure
from hgtools.ships.faults import ShipFault
from hgtools.ships.worksheet import Worksheet, counted

_LIMITS: dict[str, tuple[Callable[[Any, Any], Any], str]] = {
    "from_hull_tons": (operator.lt, "of at least"),
    "over_hull_tons": (operator.le, "of more than"),
    "under_hull_tons": (operator.ge, "of less than"),
    "max_hull_tons": (operator.gt, "of at most"),
}


def _miss(tons: Value, what: str, words: str, limit: float) -> str:
    miss = "exactly that" if tons == limit else f"{figure(abs(tons - limit))} {'under' if tons < limit else 'over'}"
    return f"{what} needs a hull {words} {counted(limit, 'ton')}: this one is {miss}"


def check_hull_size(
    ship: Worksheet,
    fault: ShipFault,
    what: str,
    row: Row,
    fitted: Flag = True,
    *,
    tons: Value | None = None,
    unlimited: bool = False,
) -> None:
    """Check the limits that a row sets, on the hull or on `tons` of it. `unlimited` waives its largest size."""
    cells, tons = vars(row), ship.tons if tons is None else tons
    for column, (fails, words) in _LIMITS.items():
        limit = cells.get(column, 0)
        if 0 < limit < inf and not (unlimited and column == "max_hull_tons"):
            ship.ledger.check(fault, both(fitted, fails(tons, limit)), row, partial(_miss, tons, what, words, limit))
