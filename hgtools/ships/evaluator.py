"""The design sequence (p. 9), reordered so that whatever sizes itself comes after what it serves."""

from hgtools.catalogue.book import Book
from hgtools.ledger.arrays import tidy
from hgtools.ledger.ledger import Ledger
from hgtools.ledger.resizing import Resizing
from hgtools.ledger.working import figure, label
from hgtools.ships.armour import fit_armour
from hgtools.ships.breakaway import check_sections, fit_section_bridges
from hgtools.ships.bridge import fit_bridge
from hgtools.ships.computer import fit_computer
from hgtools.ships.craft import fit_craft
from hgtools.ships.crew import determine_crew
from hgtools.ships.drives import fit_drives
from hgtools.ships.faults import ShipFault
from hgtools.ships.fuel import fit_fuel_tanks
from hgtools.ships.house_rules import check_age
from hgtools.ships.hull import check_fixed_space, fit_hull
from hgtools.ships.model import Ship
from hgtools.ships.power import fit_power_plant
from hgtools.ships.quarters import fit_quarters
from hgtools.ships.remarks import remark_on_design
from hgtools.ships.sensors import fit_sensors
from hgtools.ships.special_systems import fit_systems
from hgtools.ships.weapons import fit_weapons
from hgtools.ships.worksheet import Worksheet, counted


def evaluate(spec: Ship, book: Book, ledger: Ledger, resizing: Resizing) -> Worksheet:
    ship = Worksheet(
        spec,
        book,
        ledger,
        resizing,
        book.figures,
        spec.tl,
        spec.hull.tons,
        spec.kind == "module",
        spec.kind == "station",
    )
    fit_hull(ship)
    fit_drives(ship)
    fit_bridge(ship)
    fit_section_bridges(ship)
    fit_sensors(ship)
    fit_craft(ship)
    later = fit_systems(ship)
    fit_weapons(ship)
    fit_armour(ship)
    fit_computer(ship)
    fit_power_plant(ship)
    fit_fuel_tanks(ship)
    for stage, rule, entry, row in later:
        if stage == "after the fuel":
            rule(ship, entry, row)
    check_sections(ship)
    check_fixed_space(ship)
    determine_crew(ship)
    fit_quarters(ship)
    if cranes := [(rule, entry, row) for stage, rule, entry, row in later if stage == "last"]:
        ship.tons_before_cranes = ship.tons - label(ledger.total("tons"), "{} t used")
        for rule, entry, row in cranes:
            rule(ship, entry, row)
    _allocate_cargo(ship)
    check_age(ship)
    if ledger.worded:
        remark_on_design(ship)
    return ship


def _allocate_cargo(ship: Worksheet) -> None:
    ship.cargo_tons = tidy(ship.tons - label(ship.ledger.total("tons"), "{} t used"))
    ship.ledger.check(
        ShipFault.OVERFULL,
        ship.cargo_tons < 0,
        25,
        lambda: (
            f"the components take {counted(ship.tons - ship.cargo_tons, 'ton')} of a {figure(ship.tons)}-ton "
            f"hull: needs {counted(-ship.cargo_tons, 'more ton')}"
        ),
    )
