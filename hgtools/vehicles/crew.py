"""A vehicle's controls, crew and seats."""

from hgtools.ledger.arrays import (
    Value,
    anywhere,
    at_least,
    at_most,
    both,
    negate,
    plus,
    product,
    round_up,
    total,
    where,
)
from hgtools.ledger.wording import capitalised, counted, times
from hgtools.ledger.working import figure, label
from hgtools.vehicles.faults import VehicleFault
from hgtools.vehicles.worksheet import Part, VehicleBuild, srd

_CREWS = srd("Crew Sizes")


def _auto_controls(vehicle: VehicleBuild) -> Value:
    """Return basic controls, or primitive ones before their TL, or the least that a robot brain needs."""
    table = vehicle.table("controls")
    too_early = both(vehicle.is_a("powered"), vehicle.tl < table["basic"].tl)
    code = where(too_early, table["primitive"].code, table["basic"].code)
    for part in vehicle.parts:
        if part.about.controls:
            needed = table[part.about.controls]
            code = where(both(part.fitted, table[code].grade < needed.grade), needed.code, code)
    return code


def fit_controls(vehicle: VehicleBuild) -> None:
    table, stated = vehicle.table("controls"), vehicle.spec.controls.type
    row = table[_auto_controls(vehicle) if stated is None else stated]
    vehicle.controls = row.code
    cr = plus(row.cr, product(vehicle.base_cr, row.base_share))
    vehicle.add("Controls", lambda: capitalised(row.name), row, cr=cr)
    # Reins and tillers are older than the table's basic controls.
    is_tiller = both(vehicle.is_a("unpowered"), row.code == table["basic"].code)
    vehicle.require_tl(lambda: f"{row.name} controls", row.tl, row, negate(is_tiller))
    for part in vehicle.parts:
        if part.about.controls:
            _check_controls(vehicle, part)


def _check_controls(vehicle: VehicleBuild, part: Part) -> None:
    table = vehicle.table("controls")
    fitted, needed = table[vehicle.controls], table[part.about.controls]
    vehicle.ledger.check(
        VehicleFault.NEEDS,
        both(part.fitted, fitted.grade < needed.grade),
        part.row,
        lambda: f'"{part.name}" needs {needed.name} controls or better, not {fitted.name}',
    )


def _sailors(vehicle: VehicleBuild) -> Value:
    figures, spaces = vehicle.figures, vehicle.size
    watch = at_least(figures.sail_crew_tl - vehicle.tl, 1)
    small = round_up(product(watch, figures.small_sail_crew_share))
    large = product(watch, round_up(spaces / figures.sail_crew_spaces))
    return where(spaces < figures.small_sail_under_spaces, small, large)


def _needed(vehicle: VehicleBuild) -> Value:
    chassis, needed = vehicle.chassis, vehicle.chassis.civilian_crew
    if vehicle.spec.crew.style == "military":
        weapons = where(vehicle.is_a("train"), total([each.count for each in vehicle.armed]), vehicle.main_weapons)
        needed = plus(chassis.military_crew, product(weapons, chassis.crew_per_weapon))
    if anywhere(sails := vehicle.is_a("sailboat")):
        needed = where(sails, _sailors(vehicle), needed)
    # Someone has to drive while the turrets are manned.
    return where(vehicle.has("automation"), vehicle.turret_crew, at_least(needed, plus(vehicle.turret_crew, 1)))


def seat_people(vehicle: VehicleBuild) -> None:
    stated, needed = vehicle.spec.crew, _needed(vehicle)
    crew = vehicle.crew = label(needed if stated.count is None else stated.count, "{} crew")
    vehicle.ledger.check(
        VehicleFault.SHORT_HANDED,
        crew < needed,
        _CREWS,
        lambda: f"it needs a crew of {figure(needed)}, {figure(needed - crew)} more than it has",
    )
    others, seats = (
        total([product(part.count, getattr(part.row, column)) for part in vehicle.parts])
        for column in ("people", "seats")
    )
    vehicle.people = plus(crew, stated.passengers, others)
    in_hull = at_least(crew - vehicle.turret_crew, 0)
    unseated = at_least(in_hull - seats, 0)
    if anywhere(unseated > 0):
        vehicle.add("Accommodation", lambda: f"Crew seat{times(unseated)}", _CREWS, unseated)
    seating = vehicle.table("seating")[stated.seating]
    if anywhere(stated.passengers > 0):
        riding = stated.passengers - at_most(at_least(seats - in_hull, 0), stated.passengers)
        vehicle.add(
            "Accommodation",
            lambda: f"{counted(stated.passengers, 'passenger')}, {seating.name} seating",
            seating,
            round_up(riding / seating.people),
            where(stated.passengers > 0, product(vehicle.size, seating.cr_per_vehicle_space), 0),
        )
        vehicle.require_tl(lambda: f"{seating.name} seating", seating.tl, seating, stated.passengers > 0)
