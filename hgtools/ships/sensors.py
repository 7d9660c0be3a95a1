"""Step 7: sensors (p. 21)."""

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Flag, Value, anywhere, both, either, negate, product
from hgtools.ships.faults import ShipFault
from hgtools.ships.model import Sensors
from hgtools.ships.parts import BestByTL, code_of
from hgtools.ships.worksheet import Worksheet, capitalised, times

PAGE = 21


def _best(book: Book) -> BestByTL:
    return BestByTL(book.sensors, lambda row: row.dm)


def fit_sensors(ship: Worksheet) -> None:
    sensors, grades = ship.spec.sensors, ship.book.sensors
    code: Value = code_of(grades, sensors.grade)
    allowed = either(grades[code].any_tl, grades[code].tl <= ship.tl)
    code = ship.resizing.unless_barred(
        "sensors.grade", code, lambda: ship.book.derived(_best)(ship.tl), ship.tl, allowed, grades
    )
    ship.sensor_grade, ship.sensors = code, grades[code]
    _install(ship, sensors, ship.sensors, is_backup=False)
    if sensors.backup:
        _install(ship, sensors.backup, grades[sensors.backup.grade], is_backup=True)


def has_sensors(ship: Worksheet, grade: str) -> Flag:
    """Return whether the ship has a suite of this grade or better."""
    return both(ship.spec.sensors.count > 0, ship.sensors.dm >= ship.book.sensors[grade].dm)


def _install(ship: Worksheet, sensors: Sensors, suite: Row, *, is_backup: bool) -> None:
    count = sensors.count
    if not anywhere(count > 0):
        return

    def words() -> str:
        return capitalised(f"{'backup ' if is_backup else ''}{suite.name} sensors{times(count)}")

    power = 0 if is_backup else product(suite.power, count)
    ship.install(
        "Sensors",
        words,
        PAGE,
        product(suite.tons, count),
        product(suite.mcr, count),
        power,
        sensors.armoured,
        sensors.hardened,
    )
    ship.require_tl(
        ShipFault.SENSORS_TL,
        lambda: f"the {suite.name} sensor suite",
        suite.tl,
        PAGE,
        both(count > 0, negate(suite.any_tl)),
    )
