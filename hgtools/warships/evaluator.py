"""The design sequence (p. 50), reordered so that whatever sizes itself comes after what it serves."""

from hgtools.catalogue.book import Book
from hgtools.ledger.arrays import plus, tidy_total
from hgtools.ledger.ledger import Ledger
from hgtools.ledger.resizing import Resizing
from hgtools.ledger.working import figure
from hgtools.warships import parts
from hgtools.warships.anatomy import remark_on_zones
from hgtools.warships.drives import fit_engines, fit_ftl_drive
from hgtools.warships.faults import WarshipFault
from hgtools.warships.hull import check_facility, fit_armour, fit_hull
from hgtools.warships.loads import embark_craft, load_ordnance
from hgtools.warships.model import Warship
from hgtools.warships.power import fit_power_plants
from hgtools.warships.systems import fit_systems
from hgtools.warships.weapons import fit_weapons
from hgtools.warships.worksheet import Worksheet, page, points_in_words


def evaluate(spec: Warship, book: Book, ledger: Ledger, resizing: Resizing) -> Worksheet:
    code = book.hulls[spec.hull.type].code
    hull = book.derived(parts.hulls)[code]
    crew = hull.crew if spec.crew is None else spec.crew
    tracks, people = spec.tech.tracks(book), plus(crew, spec.passengers)
    ship = Worksheet(
        spec, book, ledger, resizing, book.figures, spec.pl, tracks, code, hull, hull.hull_points, crew, people
    )
    fit_hull(ship)
    fit_engines(ship)
    fit_ftl_drive(ship)
    fit_weapons(ship)
    fit_systems(ship)
    load_ordnance(ship)
    embark_craft(ship)
    fit_power_plants(ship)
    # Nothing else depends on the armour, so in a sweep the rest is summed once for all of its choices.
    for resource in ("hull_points", "mcr"):
        ledger.total(resource)
    fit_armour(ship)
    check_facility(ship)
    _add_up(ship)
    if spec.zones and isinstance(code, int):
        # Placements made for one hull don't suit another, so a design that is resized into one loses them.
        resizing.while_serving("zones", 0, lambda: None, code)  # type: ignore[arg-type, return-value]
    if ledger.worded:
        remark_on_zones(ship)
    return ship


def _add_up(ship: Worksheet) -> None:
    available = ship.available_points
    ship.spare_points = tidy_total(ship.ledger.entries["hull_points"], out_of=available)
    ship.ledger.check(
        WarshipFault.OVERFULL,
        ship.spare_points < 0,
        page(101),
        lambda: (
            f"the systems take {points_in_words(available - ship.spare_points)} of a {ship.hull.name}'s "
            f"{figure(available)}: {figure(-ship.spare_points)} too many"
        ),
    )
