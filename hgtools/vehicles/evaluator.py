"""The design sequence of a vehicle, ordered so that whatever sizes itself comes after what it serves."""

from hgtools.catalogue.book import Book
from hgtools.ledger.arrays import Value, anywhere, at_least, at_most, round_down, round_up
from hgtools.ledger.ledger import Ledger
from hgtools.ledger.resizing import Resizing
from hgtools.vehicles import lookups
from hgtools.vehicles.armour import fit_armour
from hgtools.vehicles.chassis import fit_chassis, most_spaces
from hgtools.vehicles.components import check_combinations, choose, choose_systems, close_accounts, install
from hgtools.vehicles.crew import fit_controls, seat_people
from hgtools.vehicles.entries import MAX_SPACES
from hgtools.vehicles.model import Vehicle
from hgtools.vehicles.movement import fit_movement
from hgtools.vehicles.weapons import fit_weapons
from hgtools.vehicles.worksheet import SPACES, VehicleBuild


def evaluate(spec: Vehicle, book: Book, ledger: Ledger, resizing: Resizing) -> VehicleBuild:
    """Run the rules. Nothing that a vehicle states is resized: what is left auto follows of itself."""
    if spec.chassis.spaces is not None:
        return _built(spec, book, ledger, spec.chassis.spaces)
    smallest = _smallest(spec, book)
    if type(ledger) is not Ledger:
        return _built(spec, book, ledger, ledger.given(smallest.size, SPACES))
    # A plain ledger keeps no more than the last trial's did, so the rules needn't run again.
    ledger.entries, ledger.failures = smallest.ledger.entries, smallest.ledger.failures
    return smallest


def _smallest(spec: Vehicle, book: Book) -> VehicleBuild:
    """Build on the smallest chassis that has a point of Hull and holds everything or, failing that, the largest.

    Some parts grow with the chassis, and none shrinks, so adding each shortfall in turn never overshoots.
    """
    chassis = book.chassis[spec.chassis.type]
    spaces = at_least(chassis.min_spaces, round_up(chassis.hull_spaces / chassis.points_each))
    while True:
        trial = _built(spec, book, Ledger(), spaces)
        most = at_most(most_spaces(trial), MAX_SPACES)
        wanted = at_most(spaces + round_up(at_least(0 - trial.spare, trial.spaces_short_for_mounts)), round_down(most))
        if not anywhere(wanted != spaces):
            return trial
        spaces = wanted


def _built(spec: Vehicle, book: Book, ledger: Ledger, spaces: Value) -> VehicleBuild:
    chassis = book.derived(lookups.padded, "chassis")[spec.chassis.type]
    performance = book.derived(lookups.by_tl, "performance").at(chassis.code, spec.tl)
    vehicle = VehicleBuild(spec, book, ledger, spec.tl, chassis.code, chassis, performance, spaces)
    vehicle.parts += [choose(vehicle, "options", name) for name in spec.chassis.options]
    choose_systems(vehicle, spec.systems)
    fit_chassis(vehicle)
    fit_armour(vehicle)
    fit_controls(vehicle)
    fit_weapons(vehicle)
    seat_people(vehicle)
    fit_movement(vehicle)
    for part in vehicle.parts:
        if part.entry is not None:
            install(vehicle, part)
    check_combinations(vehicle)
    close_accounts(vehicle)
    return vehicle
