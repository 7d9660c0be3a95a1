"""What power plants, engines and FTL drives share: installations, ratings and fuel tanks (pp. 58-66)."""

from collections.abc import Callable, Iterator

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    at_most,
    both,
    exceeds,
    negate,
    plus,
    product,
    round_up,
    tidy,
    where,
)
from hgtools.ledger.wording import capitalised, times
from hgtools.ledger.working import figure, label, quote
from hgtools.warships import parts
from hgtools.warships.faults import WarshipFault
from hgtools.warships.model import Machine
from hgtools.warships.worksheet import POINTS, Endurance, Fitted, Worksheet, page, points_in_words

PERCENTS = (5, 10, 15, 20, 30, 40, 50)
"""The shares of the hull that the tables give ratings for."""


def best_machine(book: Book, table: str, rows: list[Row], hull: int, merit: Callable[[Row], float]) -> int:
    """Return the best of some rows whose smallest installation suits a hull or, failing any, the smallest."""
    room = book.hulls[hull].hull_points * book.figures.auto_machine_hull_share
    best = max(
        rows,
        key=lambda row: (-max(row.least_points, room), merit(row), -row.base_mcr),
        default=book.derived(parts.machines, table)[0],
    )
    return int(best.code)


def breakpoints(ship: Worksheet, row: Row) -> Iterator[tuple[Value, Value]]:
    """Yield the hull points that reach each column of a table, with its rating. The book's rounded shares will do."""
    hull = ship.hull
    for percent in PERCENTS:
        rounded = percent // 10 * hull.ten_percent + percent % 10 // 5 * hull.five_percent
        exact = ship.points * ship.ledger.given(percent / 100, "{%}")
        yield where(exceeds(exact, rounded), quote(rounded, POINTS), exact), getattr(row, f"at{percent}")


def rating_of(ship: Worksheet, row: Row, points: Value) -> Value:
    rating: Value = 0
    for needed, listed in breakpoints(ship, row):
        rating = at_least(rating, product(listed, negate(exceeds(needed, points))))
    return quote(rating, "{}")


def is_fitted(points: Value) -> Flag:
    """Return which candidates have some machinery: as a plain flag if all or none do, to spare the checks work."""
    return where(points > 0, True, False)  # type: ignore[return-value]


def in_proportion(ship: Worksheet, path: str, stated: Value, need: Value) -> Value:
    """Return stated hull points, which follow a need by whole points."""

    def by_whole_points(points: Value) -> Value:
        return stated if points is stated else stated + round_up(points - stated)

    return ship.resizing.in_proportion(path, stated, need, by_whole_points)  # type: ignore[arg-type]


def installed(
    ship: Worksheet, path: str, machine: Machine, row: Row, points: Value, *, is_stated: bool
) -> tuple[Value, Value]:
    """Return the hull points of some machinery, and the number of installations that they are divided among.

    Too few points are a fault if the design states them, and are otherwise made up.
    """
    fitted, limit = is_fitted(points), ship.hull.zone_limit

    def fewest() -> Value:
        return at_least(round_up(at_least(points, row.least_points) / limit), 1)

    if machine.count is None:
        count = fewest()
    else:
        serves = (
            negate(exceeds(points, machine.count * limit)),
            negate(exceeds(machine.count * row.least_points, points)),
        )
        count = ship.resizing.while_serving(f"{path}.count", machine.count, fewest, 0, *serves)
    count = quote(product(count, fitted * 1), "{} installations")
    least = product(count, row.least_points)
    if not is_stated:
        return label(at_least(points, least), POINTS), count
    ship.ledger.check(
        WarshipFault.TOO_SMALL,
        exceeds(least, points),
        row,
        lambda: (
            f"each {row.name} takes at least {points_in_words(row.least_points)}, so {figure(count)} can't be "
            f"made of {figure(points)}: needs {figure(least - points)} more"
        ),
    )
    return label(points, POINTS), count


def enter(
    ship: Worksheet, section: str, row: Row, points: Value, count: Value, power: Value, rated: Callable[[], str]
) -> None:
    """Enter machinery's line, and keep it for the damage diagram."""
    ship.ledger.add(
        section,
        lambda: f"{capitalised(row.name)}{times(count)}, {rated()}",
        row,
        hull_points=points,
        power=power,
        mcr=plus(product(count, row.base_mcr), product(points, row.mcr_per_point)),
    )
    category = {"Power Plant": "power plant", "Engines": "engines", "FTL Drive": "FTL drive"}[section]
    ship.place(Fitted(lambda: row.name, category, count, points / at_least(count, 1), aliases=(category,)))


def fit_tank(ship: Worksheet, row: Row, points: Value, rated: Callable[[], str]) -> None:
    if not anywhere(points > 0):
        return
    figures = ship.figures
    ship.ledger.add(
        "Fuel Tanks",
        lambda: f"{capitalised(row.name)} fuel, {rated()}",
        page(60),
        hull_points=points,
        mcr=plus(
            where(points > 0, figures.tank_base_mcr, 0),
            product(points, plus(figures.tank_mcr_per_point, row.fuel_mcr_per_point)),
        ),
    )
    ship.place(Fitted(lambda: f"{row.name} fuel", "fuel tanks", 1, points, aliases=("fuel tank",), divisible=True))


def fit_fuel(ship: Worksheet, row: Row, points: Value, days: Value | None) -> Endurance:
    """Fit the tank that runs some machinery for so many days, in whole points, and return how long it does last."""
    burns: Flag = row.fuel_days > 0
    ship.ledger.remark(
        both(days is not None, negate(burns)), lambda: f"The {row.name} burns no fuel, so it has no tank."
    )
    if days is None:
        burns, days = both(burns, negate(row.fuel_optional)), ship.figures.usual_fuel_days
    if not anywhere(burns):
        return lambda: 0
    days_a_point = where(burns, row.fuel_days, 1)
    tank = label(round_up(product(quote(points, POINTS), days, burns * 1) / days_a_point), POINTS)
    most_days = ship.figures.most_store_days

    def lasts() -> Value:
        return at_most(tidy(product(tank, days_a_point) / where(points > 0, points, 1)), most_days)

    fit_tank(ship, row, tank, lambda: f"{figure(lasts(), 1)} days")
    return lasts
