"""Steps 4 and 5: engines and the FTL drive (pp. 62-67)."""

from collections.abc import Mapping
from functools import reduce

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import (
    TOLERANCE,
    Value,
    anywhere,
    at_least,
    both,
    either,
    exceeds,
    negate,
    plus,
    product,
    round_down,
    tabulate,
    tidy,
    where,
)
from hgtools.ledger.working import figure, label, quote
from hgtools.warships import machinery, parts
from hgtools.warships.faults import WarshipFault
from hgtools.warships.model import Engines, Fuelled
from hgtools.warships.worksheet import POINTS, POWER, Endurance, Worksheet

_ANY_ACCELERATION = 10 * TOLERANCE


def scale_of(book: Book, row: Row) -> Value:
    return where(row.pl6_scale, book.figures.pl6_scale_divisor, 1)


def _best_engine(book: Book, tracks: parts.Tracks, pl: int, hull: int) -> int:
    rows = parts.allowed(book.derived(parts.machines, "engines"), pl, tracks)
    return machinery.best_machine(book, "engines", rows, hull, lambda row: row.at20 / scale_of(book, row))


def _share(ship: Worksheet, percent: Value) -> Value:
    return product(ship.points, quote(percent / 100, "{%}"))


def _points_for(ship: Worksheet, row: Row, acceleration: Value) -> Value:
    """Return the fewest hull points that give an acceleration or, if none do, the engine's best."""
    wanted = acceleration * scale_of(ship.book, row)
    points: Value = 0
    reached: Value = 0
    for needed, listed in machinery.breakpoints(ship, row):
        points = where(both(exceeds(wanted, reached), listed > reached), needed, points)
        reached = at_least(reached, listed)
    return points


def _engine_type(ship: Worksheet, engines: Engines) -> Value:
    book = ship.book

    def best() -> Value:
        return tabulate(lambda *keys: book.derived(_best_engine, ship.tracks, *keys), ship.pl, ship.hull_code)

    if engines.type is None:
        return best()
    stated = book.engines[engines.type].code
    has_tech = negate(ship.lacks_tech("engines", stated))
    return ship.resizing.while_serving("engines.type", stated, best, ship.pl, has_tech, names=book.engines)


def _stated_points(ship: Worksheet, section: str, asked: Mapping[str, Value]) -> list[Value]:
    sizes = [_share(ship, asked["hull_percent"])] if "hull_percent" in asked else []
    if "hull_points" in asked:
        sizes.append(machinery.in_proportion(ship, f"{section}.hull_points", asked["hull_points"], ship.points))
    return sizes


def _engine_points(ship: Worksheet, asked: Mapping[str, Value], row: Row) -> Value:
    """Return the largest of the sizes that the design asks for or, if it asks for none, the least with a rating."""
    sizes = _stated_points(ship, "engines", asked)
    if "acceleration" in asked or not sizes:
        sizes.append(_points_for(ship, row, asked.get("acceleration", _ANY_ACCELERATION)))
    return reduce(at_least, sizes)


def _fit_engine(
    ship: Worksheet, path: str, engine: Fuelled, row: Row, points: Value, *, is_stated: bool
) -> tuple[Value, Value, Endurance]:
    """Return an engine's hull points, acceleration and days of fuel. Only one type of engine runs at a time."""
    points, count = machinery.installed(ship, path, engine, row, points, is_stated=is_stated)
    listed = machinery.rating_of(ship, row, points)
    acceleration = tidy(listed / scale_of(ship.book, row))
    on_fuel = both(row.fuel_optional, False if engine.fuel_days is None else engine.fuel_days > 0)
    power = label(product(points, row.power_per_point, negate(on_fuel) * 1), POWER)

    def rated() -> str:
        return f"acceleration {figure(acceleration)}" + (f" ({figure(listed)} at PL6 scale)" if row.pl6_scale else "")

    if anywhere(points > 0):
        machinery.enter(ship, "Engines", row, points, count, power, rated)
    ship.engine_power = at_least(quote(power, POWER), ship.engine_power)
    ship.accelerates = either(ship.accelerates, acceleration > 0)
    return points, acceleration, machinery.fit_fuel(ship, row, points, engine.fuel_days)


def fit_engines(ship: Worksheet) -> None:
    if engines := ship.spec.engines:
        ship.engine = _engine_type(ship, engines)
        row = ship.book.derived(parts.machines, "engines")[ship.engine]
        sizes = ship.resizing.unless_restated(
            "engines",
            acceleration=engines.acceleration,
            hull_percent=engines.hull_percent,
            hull_points=engines.hull_points,
        )
        ship.engine_points, reached, ship.fuel_days["engines"] = _fit_engine(
            ship, "engines", engines, row, _engine_points(ship, sizes, row), is_stated="hull_points" in sizes
        )
        ship.acceleration = reached
        ship.require(row, machinery.is_fitted(ship.engine_points), ship.lacks_tech("engines", ship.engine))
        if (asked := sizes.get("acceleration")) is not None:
            ship.ledger.check(
                WarshipFault.ACCELERATION,
                exceeds(asked, reached),
                row,
                lambda: (
                    f"acceleration {figure(asked)} is {figure(asked - reached)} more than any {row.name} gives, "
                    f"{figure(reached)}"
                ),
            )
            # An illegal design keeps what it asked for, so that its row in a study leads back to it.
            ship.acceleration = at_least(reached, asked)
    for place, entry in enumerate(ship.spec.auxiliaries):
        if (extra := ship.book.derived(parts.auxiliaries)[entry.item]).role == "engine":
            stated = entry.hull_points
            points = _points_for(ship, extra, _ANY_ACCELERATION) if stated is None else stated
            points, *_ = _fit_engine(ship, f"auxiliaries.{place}", entry, extra, points, is_stated=stated is not None)
            ship.require(extra, points > 0)


def ftl_row(ship: Worksheet) -> Row:
    return ship.book.derived(parts.machines, "ftl_drives")[ship.ftl_drive]


def _ftl_points(ship: Worksheet, asked: Mapping[str, Value], row: Row) -> Value:
    least = product(ship.points, row.hull_share)
    points = reduce(at_least, [*_stated_points(ship, "ftl_drive", asked), least])
    ship.ledger.remark(
        both(row.fixed_size, bool(asked)),
        lambda: f"The {row.name} always takes {figure(row.hull_share * 100)}% of the hull, whatever size is stated.",
    )
    return where(row.fixed_size, least, points)


def fit_ftl_drive(ship: Worksheet) -> None:
    if (drive := ship.spec.ftl_drive) is None:
        return
    ship.ftl_drive = ship.book.ftl_drives[drive.type].code
    row = ftl_row(ship)
    sizes = ship.resizing.unless_restated("ftl_drive", hull_percent=drive.hull_percent, hull_points=drive.hull_points)
    points = _ftl_points(ship, sizes, row)
    points, count = machinery.installed(ship, "ftl_drive", drive, row, points, is_stated="hull_points" in sizes)
    if not anywhere(points > 0):
        return
    ship.ftl_points, ship.ftl_power = points, label(product(points, row.power_per_point), POWER)
    fuel_percent = ship.figures.usual_jump_fuel_percent if drive.fuel_percent is None else drive.fuel_percent
    fuel = label(where(row.by_fuel, _share(ship, fuel_percent), 0), POINTS)
    by_table = machinery.rating_of(ship, row, where(row.by_fuel, fuel, points))
    ship.ftl_rating = where(row.by_starfall, ship.hull.starfall_ly, where(row.by_power, ship.ftl_power, by_table))

    def rated() -> str:
        return f"{figure(ship.ftl_rating)} {row.unit}" if row.rated_by != "referee" else str(row.unit)

    machinery.enter(ship, "FTL Drive", row, points, count, ship.ftl_power, rated)
    machinery.fit_tank(ship, row, fuel, lambda: f"{figure(fuel_percent)}% of the hull")
    ship.require(row, points > 0, ship.lacks_tech("ftl_drives", ship.ftl_drive))
    ship.ledger.remark(
        both(drive.fuel_percent is not None, negate(row.by_fuel)),
        lambda: f"The {row.name} burns no fuel, so it has no tank.",
    )


def best_ftl_rating(ship: Worksheet) -> Value:
    """Return the drive's rating with all of the ship's power behind it."""
    row = ftl_row(ship)
    rating, power = quote(ship.ftl_rating, "{} light-years"), quote(ship.power, POWER)
    spare = at_least(power - quote(ship.ftl_power, POWER), 0)
    further = round_down(spare / ship.figures.power_per_extra_ly)
    return tidy(plus(rating, where(row.by_starfall, further, where(row.by_power, spare, 0))))
