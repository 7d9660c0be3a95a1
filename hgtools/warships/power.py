"""Step 3, done last so that it can be sized to the need: the power plant (pp. 58-61)."""

from functools import partial

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    both,
    either,
    exceeds,
    negate,
    plus,
    product,
    round_up,
    tabulate,
    tidy,
    total,
)
from hgtools.ledger.working import figure, label, quote
from hgtools.warships import machinery, parts
from hgtools.warships.drives import ftl_row
from hgtools.warships.faults import WarshipFault
from hgtools.warships.model import Fuelled
from hgtools.warships.worksheet import POWER, Endurance, Worksheet, page


def _best_plant(book: Book, tracks: parts.Tracks, pl: int, hull: int, needs_mass_reactor: int) -> int:
    rows = parts.allowed(book.derived(parts.machines, "power_plants"), pl, tracks)
    suited = [row for row in rows if row.mass_reactor or not needs_mass_reactor]
    return machinery.best_machine(book, "power_plants", suited or rows, hull, lambda row: row.power_per_point)


def _plant_type(ship: Worksheet, needs_mass_reactor: Flag) -> Value:
    book, stated = ship.book, ship.spec.power_plant.type

    def best() -> Value:
        choices = ship.pl, ship.hull_code, needs_mass_reactor * 1
        return tabulate(lambda *keys: book.derived(_best_plant, ship.tracks, *keys), *choices)

    if stated is None:
        return best()
    code = book.power_plants[stated].code
    serves = (
        negate(ship.lacks_tech("power_plants", code)),
        either(book.power_plants[code].mass_reactor, negate(needs_mass_reactor)),
    )
    return ship.resizing.while_serving("power_plant.type", code, best, ship.pl, *serves, names=book.power_plants)


def _fit_plant(ship: Worksheet, path: str, plant: Fuelled, row: Row, points: Value) -> tuple[Value, Value, Endurance]:
    """Return a plant's hull points, power and days of fuel."""
    points, count = machinery.installed(ship, path, plant, row, points, is_stated=plant.hull_points is not None)
    power = label(product(points, row.power_per_point), POWER)
    if anywhere(points > 0):
        machinery.enter(ship, "Power Plant", row, points, count, 0, lambda: f"{figure(power)} power")
    return points, power, machinery.fit_fuel(ship, row, points, plant.fuel_days)


def fit_power_plants(ship: Worksheet) -> None:
    running = total([ship.engine_power, *(power for _, power in ship.draws)])
    ship.power_needed = label(tidy(at_least(running, quote(ship.ftl_power, POWER))), "{} Power needed")
    extra_power: list[Value] = []
    needs_mass_reactor = ftl_row(ship).needs_mass_reactor
    for place, entry in enumerate(ship.spec.auxiliaries):
        if (extra := ship.book.derived(parts.auxiliaries)[entry.item]).role == "plant":
            points = extra.least_points if entry.hull_points is None else entry.hull_points
            extra_power.append(_fit_plant(ship, f"auxiliaries.{place}", entry, extra, points)[1])
            ship.require(extra, points > 0)
            needs_mass_reactor = both(needs_mass_reactor, negate(both(extra.mass_reactor, points > 0)))

    plant = ship.spec.power_plant
    ship.power_plant = _plant_type(ship, needs_mass_reactor)
    row = ship.book.derived(parts.machines, "power_plants")[ship.power_plant]
    wanted = at_least(ship.power_needed - total(extra_power), 0) if extra_power else ship.power_needed
    points = wanted / row.power_per_point
    if plant.hull_points is None:
        points = round_up(points)
    else:
        need = at_least(points, row.least_points)
        points = machinery.in_proportion(ship, "power_plant.hull_points", plant.hull_points, need)
    ship.plant_points, power, ship.fuel_days["plant"] = _fit_plant(ship, "power_plant", plant, row, points)
    ship.power = tidy(total([power, *extra_power]))
    ship.require(row, machinery.is_fitted(ship.plant_points), ship.lacks_tech("power_plants", ship.power_plant))
    ship.ledger.check(
        WarshipFault.MASS_REACTOR,
        both(needs_mass_reactor, negate(row.mass_reactor)),
        page(65),
        lambda: f"a {ftl_row(ship).name} runs only from a mass reactor, not a {row.name}",
    )
    _check_power(ship)


def _check_power(ship: Worksheet) -> None:
    """A ship may shut systems off to run others, but must be able to move and breathe, and to use its FTL drive."""
    if not anywhere(short := exceeds(ship.power_needed, ship.power)):
        return
    under_way = plus(ship.engine_power, ship.provided("life support power"))

    def miss(what: str, needed: Value) -> str:
        return f"{what} {figure(needed)} power, {figure(needed - ship.power)} more than the {figure(ship.power)} made"

    check = ship.ledger.check
    for what, needed in (("engines and life support take", under_way), ("the FTL drive takes", ship.ftl_power)):
        check(WarshipFault.NO_POWER, exceeds(needed, ship.power), page(60), partial(miss, what, needed))
    check(WarshipFault.POWER, short, page(101), partial(miss, "running everything takes", ship.power_needed))
