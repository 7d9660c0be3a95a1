"""Armour (pp. 12-13)."""

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Flag, Value, anywhere, at_most, both, negate, plus, product, total
from hgtools.ledger.working import figure, label
from hgtools.ships.faults import ShipFault
from hgtools.ships.model import Armour
from hgtools.ships.parts import BestByTL, code_of
from hgtools.ships.worksheet import TONS, Worksheet, capitalised, counted

_UNARMOURED = Armour()


def _lightest(book: Book) -> BestByTL:
    return BestByTL(book.armour, lambda row: -row.hull_share)


def fit_armour(ship: Worksheet) -> None:
    armour, types = ship.spec.armour or _UNARMOURED, ship.book.armour
    innate = plus(
        ship.configuration.protection,
        *[each.row.protection * (each.count > 0) for each in ship.fitted if vars(each.row).get("protection")],
    )
    ship.protection = plus(armour.points, innate)

    def lightest() -> Value:
        return ship.book.derived(_lightest)(ship.tl)

    if armour.type is None:
        ship.armour_type = lightest()
    else:
        stated = types[armour.type]
        serves = negate(_over_limit(ship, stated, armour.points, ship.protection))
        ship.armour_type = ship.resizing.while_serving(
            "armour.type", code_of(types, armour.type), lightest, ship.tl, serves, names=types
        )

    material = types[ship.armour_type]
    own_armour = [section for section in ship.spec.sections if section.armour is not None]
    for section in own_armour:
        assert section.armour is not None
        _plate(ship, material, section.tons, section.armour, innate, f", {section.name}")
    main_tons = ship.tons - total([section.tons for section in own_armour]) if own_armour else ship.tons
    _plate(ship, material, main_tons, armour.points, innate, "")


def _limit(ship: Worksheet, material: Row) -> Value:
    limit = at_most(plus(ship.tl, material.max_over_tl), material.max_protection)
    return product(limit, *[row.armour_limit_factor for row in ship.hull_options])


def _over_limit(ship: Worksheet, material: Row, points: Value, protection: Value) -> Flag:
    return both(points > 0, protection > _limit(ship, material))


def _plate(ship: Worksheet, material: Row, hull_tons: Value, points: Value, innate: Value, where: str) -> None:
    if not anywhere(points > 0):
        return
    size = ship.book.armour_sizes.band(hull_tons)
    tons = label(
        product(hull_tons, material.hull_share, points, ship.configuration.armour_factor, size.armour_factor), TONS
    )
    ship.built_in.append(tons)
    ship.ledger.add(
        "Armour",
        lambda: f"{capitalised(material.name)}, {counted(points, 'point')}{where}",
        13,
        tons=tons,
        mcr=product(tons, material.mcr_per_ton),
    )
    ship.require_tl(ShipFault.ARMOUR_TL, lambda: f"{material.name} armour", material.tl, 13, points > 0)
    protection = plus(points, innate)
    ship.ledger.check(
        ShipFault.ARMOUR_LIMIT,
        _over_limit(ship, material, points, protection),
        13,
        lambda: (
            f"Protection {figure(protection)} is {figure(protection - _limit(ship, material))} above the most that "
            f"{material.name} gives at TL{figure(ship.tl)}, {figure(_limit(ship, material))}"
        ),
    )
