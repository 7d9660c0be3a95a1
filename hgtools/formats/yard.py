"""Jobs that take two ship designs, each given as `load` takes it."""

from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules, load, read_rules
from hgtools.formats.kinds import SHIPS
from hgtools.ledger.design import Design
from hgtools.ships.modules import with_module
from hgtools.ships.refit import Refit, plan_refit


def _ships(first: DesignLike, second: DesignLike, rules: Rules) -> tuple[Design, Design]:
    book = None if rules is None else read_rules(rules)
    one = load(first, book)
    other = load(second, book if book or isinstance(second, Design) else one.book)
    for design in (one, other):
        if design.system is not SHIPS:
            raise InputError(f"{design.name} is a {design.kind}, not a ship")
    if one.book.changes != other.book.changes:
        raise InputError(
            f"{one.name} and {other.name} are under different rules: give rules= to put both under the same"
        )
    return one, other


def refit(old: DesignLike, new: DesignLike, *, rules: Rules = None) -> Refit:
    """Return what changes between two designs, whether the rules allow it, and its starport, cost and time."""
    return plan_refit(*_ships(old, new, rules))


def fit_module(ship: DesignLike, module: DesignLike, *, rules: Rules = None) -> Design:
    """Return a ship with a module in its modular space, and the module's contents listed as its own.

    To swap modules, fit another to the same bare ship.
    """
    return with_module(*_ships(ship, module, rules))
