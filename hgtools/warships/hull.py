"""Steps 1 and 2: the hull and its armour (pp. 53-59), and what is asked of a station or base (pp. 108-110)."""

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Flag, Value, anywhere, at_least, both, either, negate, product, tabulate
from hgtools.ledger.wording import capitalised, counted
from hgtools.ledger.working import figure, label
from hgtools.warships import parts
from hgtools.warships.faults import WarshipFault
from hgtools.warships.model import Armour, Facility
from hgtools.warships.worksheet import POINTS, Worksheet, page

_UNARMOURED = Armour.model_construct(weight="none")
_STATION = Facility()
_EQUIPMENT = {
    "weapons": ("weapon points",),
    "sensors": ("sensor sets",),
    "a hangar or docking clamps": ("hangar", "clamps"),
    "a workshop or factory": ("workshop",),
}


def fit_hull(ship: Worksheet) -> None:
    hull = ship.hull
    ship.ledger.add(
        "Hull",
        lambda: (
            f"{capitalised(hull.name)}, {figure(hull.hull_points)}"
            f"{f' + {figure(hull.bonus_points)}' if hull.bonus_points else ''} hull points"
        ),
        hull,
        mcr=hull.mcr,
    )


def _best_armour(book: Book, tracks: parts.Tracks, pl: int, weight: int) -> int:
    """Return the type that gives most protection in a weight and, of equals, the cheapest."""
    platings, weights = book.derived(parts.platings), len(book.armour_weights)

    def merit(material: Row) -> tuple[float, ...]:
        plating = platings[material.code * weights + weight]
        return plating.made, plating.protection, -plating.mcr_per_point

    return int(max(parts.allowed(book.armour_types, pl, tracks), key=merit, default=book.armour_types[0]).code)


def fit_armour(ship: Worksheet) -> None:
    armour, book = ship.spec.armour or _UNARMOURED, ship.book
    types, platings = book.armour_types, book.derived(parts.platings)
    ship.armour_weight = book.armour_weights[armour.weight].code
    weight = book.derived(parts.armour_weights)[ship.armour_weight]

    def best() -> Value:
        return tabulate(lambda *keys: book.derived(_best_armour, ship.tracks, *keys), ship.pl, ship.armour_weight)

    def plating_of(code: Value) -> Row:
        return platings[code * len(book.armour_weights) + ship.armour_weight]

    if armour.type is None:
        ship.armour_type = best()
    else:
        stated = types[armour.type].code
        serves = plating_of(stated).made, negate(ship.lacks_tech("armour_types", stated))
        ship.armour_type = ship.resizing.while_serving("armour.type", stated, best, ship.pl, *serves, names=types)
    ship.plating = plating_of(ship.armour_type)
    if anywhere(fitted := weight.priced_share > 0):
        _plate(ship, types[ship.armour_type], weight, fitted)


def _plate(ship: Worksheet, material: Row, weight: Row, fitted: Flag) -> None:
    priced_points = label(at_least(product(ship.points, weight.priced_share), ship.figures.least_armour_points), POINTS)
    ship.ledger.add(
        "Armour",
        lambda: capitalised(f"{weight.name} {material.name}"),
        material,
        hull_points=product(ship.points, weight.hull_share),
        mcr=product(priced_points, ship.plating.mcr_per_point),
    )
    ship.require(material, fitted, ship.lacks_tech("armour_types", ship.armour_type))
    ship.ledger.check(
        WarshipFault.ARMOUR_NOT_MADE,
        negate(ship.plating.made),
        material,
        lambda: (
            f"there is no {weight.name} {material.name} armour: it comes as "
            + ", ".join(row.weight for row in ship.book.armour if row.material == material.name)
        ),
    )
    ship.ledger.check(
        WarshipFault.ARMOUR_CLASS,
        weight.least_rank > ship.hull.class_rank,
        weight,
        lambda: (
            f"{weight.name} armour needs a hull of the {weight.least_class} class or larger; a {ship.hull.name} is "
            f"{counted(weight.least_rank - ship.hull.class_rank, 'class', 'classes')} smaller"
        ),
    )


def facility_of(ship: Worksheet) -> Row:
    """Return what sort of facility it is, if its hull is a station's."""
    return ship.book.facilities[(ship.spec.facility or _STATION).type]


def needs_major_shipyard(ship: Worksheet) -> Flag:
    return both(negate(ship.hull.is_station), ship.points > ship.figures.minor_shipyard_points)


def check_facility(ship: Worksheet) -> None:
    stated, facility, is_station = ship.spec.facility, facility_of(ship), ship.hull.is_station
    check = ship.ledger.check
    check(
        WarshipFault.FACILITY,
        both(stated is not None, negate(is_station)),
        page(108),
        lambda: f"a {facility.name} is built on a hull from Table 6-1, and a {ship.hull.name} is a ship's",
    )
    if anywhere(is_station):
        driven = both(is_station, either(ship.accelerates, ship.ftl_points > 0))
        if facility.mobile:
            check(WarshipFault.STATION_ENGINES, driven, facility, "a space station is towed, and seldom has drives")
        else:
            check(WarshipFault.IMMOBILE, driven, facility, f"this {facility.name} can't move: take out its drives")
    check(
        WarshipFault.NO_ENGINES,
        negate(either(is_station, ship.accelerates)),
        page(62),
        "it can't accelerate: it needs engines large enough to have a rating",
    )
    if stated and stated.mission:
        mission = ship.book.missions[stated.mission]
        unequipped: Flag = bool(mission.needs)
        for what in _EQUIPMENT.get(mission.needs, ()):
            unequipped = both(unequipped, ship.provided(what) == 0)
        check(WarshipFault.MISSION, unequipped, mission, f"the {mission.name} mission calls for {mission.needs}")
        check(
            WarshipFault.MISSION,
            mission.name == "shipyard" and not facility.may_be_shipyard,
            mission,
            f"a shipyard is a space station or a ground base, not this {facility.name}",
        )
