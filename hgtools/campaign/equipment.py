"""What a ship brings to a survey (Deep Space Exploration Handbook, pp. 21-26). Its worksheet may hold many designs.

A system or a program gives its `dm` to the checks that its row `helps`. Of each kind the best counts, and kinds add.
"""

from functools import reduce

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Flag, Value, at_least, plus, total, where
from hgtools.ships.worksheet import Worksheet

_SIGNAL_PROCESSING = ("improved signal processing", "enhanced signal processing")


def _best(values: list[Value]) -> Value:
    return reduce(at_least, [0, *values])


def has_system(ship: Worksheet, name: str) -> Flag:
    return total(each.count for each in ship.fitted if each.row.name == name) > 0


def check_dm(ship: Worksheet, check: str) -> Value:
    """Return the DM that a ship's systems and software give to "astrogation", "cosmology" and the like."""
    by_kind: dict[str, list[Value]] = {}
    for each in ship.fitted:
        if check in each.row.helps:
            by_kind.setdefault(each.row.provides, []).append(where(each.count > 0, each.row.dm, 0))
    for program in ship.programs:
        if check in program.helps:
            by_kind.setdefault(program.package, []).append(program.dm)
    return total(map(_best, by_kind.values()))


def equipment_dm(ship: Worksheet, method: Row) -> Value:
    """Return the DM that a ship's equipment gives to a row of the `surveys` table."""
    helped = _best([check_dm(ship, check) for check in method.checks])
    if method.skill != "sensors":
        return helped
    processing = [where(has_system(ship, name), ship.book.systems[name].dm, 0) for name in _SIGNAL_PROCESSING]
    return plus(ship.sensors.dm, _best(processing), helped)


def observatory_multiplier(ship: Worksheet) -> Value:
    """Return the Effect Multiplier of the best observatory aboard, or 0 (p. 24)."""
    return _best([where(each.count > 0, each.row.effect_multiplier, 0) for each in ship.fitted])


def time_factor(ship: Worksheet, method: Row) -> float:
    """Return the share of a survey's time that is left when Mentor guides the scientists (p. 26)."""
    return float(min([1, *(program.time_factor for program in ship.programs if method.skill == "science")]))
