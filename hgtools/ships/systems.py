"""Step 9: optional systems and ammunition (pp. 36-63, 66-69, 83-84).

An ordinary option is a row of the systems table, and `fit_as_listed` sizes it. The few with a rule of their
own name it in the table, and `special_systems` has the function.
"""

from functools import partial
from math import inf

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Flag, Value, anywhere, at_least, both, exceeds, negate, plus, product, round_up, total
from hgtools.ledger.working import figure, label
from hgtools.ships import parts
from hgtools.ships.faults import ShipFault
from hgtools.ships.limits import check_hull_size
from hgtools.ships.model import System
from hgtools.ships.sensors import has_sensors
from hgtools.ships.worksheet import TONS, Fitted, Worksheet, capitalised, counted, times


def system_row(ship: Worksheet, entry: System) -> Row:
    """Return an entry's row: for a name without its TL, the latest version that each candidate allows."""
    if versions := ship.book.derived(parts.system_versions).get(entry.item):
        return versions[ship.book.derived(parts.latest_version, entry.item)(ship.tl)]
    return ship.book.systems[entry.item]


def count_of(entry: System) -> Value:
    return 1 if entry.count is None else entry.count


def fit_custom(ship: Worksheet, entry: System) -> None:
    custom, count = entry.custom, count_of(entry)
    assert custom is not None
    if not anywhere(count > 0):
        return
    # An entry with tons is refused on reading unless its custom figures have some to scale.
    pieces = count if entry.tons is None else product(count, entry.tons / at_least(custom.tons, 1e-9))
    tons, mcr, power = (product(pieces, amount) for amount in (custom.tons, custom.mcr, custom.power))
    ship.install(
        "Systems", lambda: f"{entry.item}{times(count)} (custom)", 43, tons, mcr, power, entry.armoured, entry.hardened
    )
    ship.require_tl(ShipFault.SYSTEM_TL, f'"{entry.item}"', custom.tl, 8, count > 0)


def load_ammunition(ship: Worksheet, entry: System) -> None:
    row, rounds = ship.book.ammunition[entry.item], count_of(entry)
    if entry.tons is not None:
        rounds = label(product(rounds, entry.tons) / row.tons * row.rounds_stowed, "{} rounds")
    if not anywhere(rounds > 0):
        return
    mcr = rounds / row.rounds_priced * row.mcr
    tons = rounds / row.rounds_stowed * row.tons
    mcr = ship.install(
        "Ammunition", lambda: capitalised(row.name) + times(rounds), row, tons, mcr, 0, entry.armoured, entry.hardened
    )
    ship.ammunition_mcr = plus(ship.ammunition_mcr, mcr)
    ship.require_tl(ShipFault.SYSTEM_TL, f"the {row.name}", row.tl, row, rounds > 0)


def _terms(book: Book, item: str) -> frozenset[str]:
    """The columns that matter for a system: those that some version of it fills in."""
    rows = book.derived(parts.system_versions).get(item) or [book.systems[item]]
    return frozenset(column for row in rows for column, cell in vars(row).items() if cell and cell != inf)


def piece_size(ship: Worksheet, entry: System, row: Row) -> tuple[Value, Value]:
    """Return the tons of one piece, and its size in the unit that its figures are given for."""
    match row.sized_by:
        case "count":
            return (row.tons, 1) if entry.tons is None else (entry.tons, entry.tons / row.tons)
        case "capacity" if entry.capacity is not None:
            tons = product(entry.capacity, row.tons_per_capacity)
            return round_up(tons) if row.round_up else tons, entry.capacity
        case "capacity":
            assert entry.tons is not None
            return entry.tons, entry.tons / row.tons_per_capacity
        case "hull" if entry.tons is None:
            tons = tons_by_hull(ship, row)
            return tons, tons if anywhere(row.hull_share > 0) else 1
    tons = row.tons if entry.tons is None else entry.tons
    return tons, tons


def tons_by_hull(ship: Worksheet, row: Row, multiple: Value = 1) -> Value:
    tons = plus(product(ship.tons, row.hull_share, multiple), row.tons)
    return at_least(tons, row.min_tons) if anywhere(row.min_tons > 0) else tons


def fit_as_listed(ship: Worksheet, entry: System, row: Row, size: tuple[Value, Value] | None = None) -> None:
    """Size, price and check a system by the figures in its row. `size` overrides the entry's."""
    terms, count = ship.book.derived(_terms, entry.item), count_of(entry)
    piece_tons, piece_units = size or piece_size(ship, entry, row)
    tons, units = label(product(count, piece_tons), TONS), product(count, piece_units)
    by_column = {
        "per_ton": tons,
        "per_hull_ton": product(count, ship.tons) if terms & _BY_HULL_TON else 0,
        "per_capacity": units,
    }
    pieces = units if row.sized_by == "count" else count
    prices = [product(amount, getattr(row, f"mcr_{per}")) for per, amount in by_column.items() if f"mcr_{per}" in terms]
    draws = [
        product(amount, getattr(row, f"power_{per}")) for per, amount in by_column.items() if f"power_{per}" in terms
    ]
    if "mcr" in terms:
        prices.append(product(pieces, row.mcr))
    if entry.mcr is not None:
        prices.append(product(count, entry.mcr))
    if "price_share" in terms:
        prices.append(product(count, ship.base_hull_mcr, row.price_share))
    if "power" in terms:
        draws.append(product(round_up(tons / row.power_lot_tons) if "power_lot_tons" in terms else pieces, row.power))
    enter(ship, entry, Fitted(row, count, tons, units), total(prices), total(draws))
    if entry.tons is not None and terms & _SIZE_LIMITS:
        _check_size(ship, entry, row, piece_tons, count > 0)
    if "max_hull_share" in terms:
        _check_share(ship, entry, row)


_BY_HULL_TON = frozenset({"mcr_per_hull_ton", "power_per_hull_ton"})
_SIZE_LIMITS = frozenset({"min_tons", "max_tons", "hull_share"})


def enter(
    ship: Worksheet, entry: System, fitted: Fitted, mcr: Value, power: Value = 0, *, line_tons: Value | None = None
) -> None:
    """Put a sized system on the sheet, and check what its row asks of the ship."""
    row, present = fitted.row, fitted.count > 0
    if not anywhere(present):
        return
    ship.fitted.append(fitted)

    def words() -> str:
        size = entry.capacity if entry.capacity is not None else entry.tons
        return capitalised(row.name) + ("" if size is None else f" ({counted(size, 'ton')})") + times(fitted.count)

    tons = fitted.tons if line_tons is None else line_tons
    ship.install(row.section, words, row, tons, mcr, power, entry.armoured, entry.hardened)
    terms = ship.book.derived(_terms, entry.item)
    if "tl" in terms:
        ship.require_tl(ShipFault.SYSTEM_TL, lambda: f'"{row.name}"', row.tl, row, present)
    if terms & _PREREQUISITES:
        _check_prerequisites(ship, entry, row, present)


_PREREQUISITES = frozenset(
    {"from_hull_tons", "over_hull_tons", "under_hull_tons", "max_hull_tons", "barred", "needs_sensors", "once"}
)


def _check_prerequisites(ship: Worksheet, entry: System, row: Row, present: Flag) -> None:
    what, check = f'"{entry.item}"', partial(ship.ledger.check, ShipFault.SYSTEM)
    check_hull_size(ship, ShipFault.SYSTEM, what, row, present)
    for name in row.barred:
        check(
            both(present, ship.configuration.code == ship.book.configurations[name].code),
            row,
            f"{what} can't go on a {name} hull",
        )
    if row.needs_sensors:
        check(
            both(present, negate(has_sensors(ship, row.needs_sensors))),
            row,
            lambda: (
                f"{what} needs {row.needs_sensors} sensors or better, and the ship has "
                f"{ship.sensors.name if ship.spec.sensors.count else 'none'}"
            ),
        )
    if row.once:
        alike = total([each.count for each in ship.fitted if each.row.once == row.once])
        check(alike > 1, row, lambda: f"a ship takes only one {row.once}: {figure(alike - 1)} too many")


def _check_size(ship: Worksheet, entry: System, row: Row, tons: Value, present: Flag) -> None:
    least = tons_by_hull(ship, row) if row.sized_by == "hull" else row.min_tons
    ship.ledger.check(
        ShipFault.SYSTEM_SIZE,
        both(present, exceeds(least, tons)),
        row,
        lambda: f'"{entry.item}" is at least {counted(least, "ton")} here: needs {figure(least - tons)} more',
    )
    ship.ledger.check(
        ShipFault.SYSTEM_SIZE,
        both(present, exceeds(tons, row.max_tons)),
        row,
        lambda: f'"{entry.item}" is at most {counted(row.max_tons, "ton")}: {figure(tons - row.max_tons)} too many',
    )


def _check_share(ship: Worksheet, entry: System, row: Row) -> None:
    alike = total([each.units for each in ship.fitted if anywhere(each.row.max_hull_share == row.max_hull_share)])
    most, unit = product(ship.tons, row.max_hull_share), "unit" if row.sized_by == "count" else "ton"
    ship.ledger.check(
        ShipFault.SYSTEM_SIZE,
        exceeds(alike, most),
        row,
        lambda: f'this hull takes {counted(most, unit)} of "{entry.item}": {figure(alike - most)} too many',
    )
