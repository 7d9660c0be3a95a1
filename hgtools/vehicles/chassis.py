"""The chassis: its size, Base Cost, Hull and Structure, and what only some chassis have."""

from math import inf

from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    at_most,
    both,
    either,
    negate,
    plus,
    product,
    round_down,
    round_up,
    where,
)
from hgtools.ledger.wording import capitalised, counted
from hgtools.ledger.working import figure, label, quote
from hgtools.vehicles import lookups
from hgtools.vehicles.components import adjust, check_span, install, take_steps
from hgtools.vehicles.faults import VehicleFault
from hgtools.vehicles.model import Train
from hgtools.vehicles.worksheet import CR, VehicleBuild, srd

_PLAIN_TRAIN = Train()


def most_spaces(vehicle: VehicleBuild) -> Value:
    own = at_most(vehicle.chassis.max_spaces, vehicle.performance.max_spaces)
    return at_most(product(own, vehicle.factor("max_spaces_factor")), vehicle.overridden("max_spaces", inf, inf))


def fit_chassis(vehicle: VehicleBuild) -> None:
    chassis, spaces = vehicle.chassis, vehicle.size
    cr = product(spaces, chassis.cr_per_space, vehicle.factor("base_factor"))
    vehicle.add("Chassis", lambda: f"{capitalised(chassis.name)}, {vehicle.rooms(spaces)}", chassis, cr=cr)
    vehicle.base_cr = quote(cr, f"{CR} Base Cost")
    vehicle.require_tl(lambda: f"the {chassis.name} chassis", chassis.tl, chassis, fault=VehicleFault.CHASSIS_TL)
    least, most = chassis.min_spaces, most_spaces(vehicle)
    vehicle.ledger.check(
        VehicleFault.CHASSIS_SIZE,
        either(spaces < least, spaces > most),
        chassis,
        lambda: (
            f"this {chassis.name} chassis has {figure(least)} to {vehicle.rooms(most)}: {figure(spaces)} is "
            + (f"{figure(least - spaces)} too few" if spaces < least else f"{figure(spaces - most)} too many")
        ),
    )
    _hull_and_structure(vehicle)
    for part in vehicle.parts:
        if part.entry is None:
            install(vehicle, part)
    _open_body(vehicle)
    _wheels(vehicle)
    _legs(vehicle)
    _train(vehicle)
    _envelope(vehicle)


def _hull_and_structure(vehicle: VehicleBuild) -> None:
    chassis, figures, steps = vehicle.chassis, vehicle.figures, vehicle.spec.modifications
    points = product(vehicle.size, chassis.points_each)
    hull, structure = round_down(points / chassis.hull_spaces), round_up(points / chassis.structure_spaces)
    most_less = at_most(at_least(hull - 1, 0), vehicle.table("modifications")["decreased hull"].most)
    vehicle.hull = plus(hull, adjust(vehicle, steps.hull, "increased hull", "decreased hull", most_down=most_less))
    limits = (structure * figures.most_added_structure_share, structure * figures.most_removed_structure_share)
    vehicle.structure = plus(
        structure, adjust(vehicle, steps.structure, "increased structure", "decreased structure", *limits)
    )


def is_open_frame(vehicle: VehicleBuild) -> Flag:
    return both(vehicle.has("open frame"), negate(vehicle.has("enclosed")))


def _open_body(vehicle: VehicleBuild) -> None:
    if vehicle.has("open top") is True and vehicle.has("open cargo bed") is True:
        options = vehicle.table("options")
        apart = options["open top"].base_share + options["open cargo bed"].base_share
        cr = product(vehicle.base_cr, vehicle.figures.open_top_and_bed_share - apart)
        vehicle.add("Chassis", "Open top and cargo bed together save less", srd("Open Cargo Bed"), cr=cr)
    vehicle.ledger.check(
        VehicleFault.COMBINATION,
        both(vehicle.summed("closed_cars") > 0, vehicle.has("open body")),
        srd("Airfilm Train"),
        "the cars of an airfilm or maglev train can't be open",
    )


def _check_pairs(vehicle: VehicleBuild, what: str, number: Value, paired: Flag) -> None:
    vehicle.ledger.check(
        VehicleFault.RUNNING_GEAR,
        both(paired, number % 2 == 1),
        srd(what.capitalize()),
        lambda: f"{what} are added in pairs, and {figure(number)} leaves 1 over",
    )


def _wheels(vehicle: VehicleBuild) -> None:
    figures, stated = vehicle.figures, vehicle.spec.chassis.wheels
    wheeled = both(vehicle.is_a("ground"), negate(vehicle.has("tracks")))
    vehicle.require_chassis("wheels", stated is not None, wheeled, srd("Wheels"), "ground vehicles without tracks")
    if not anywhere(wheeled):
        return
    by_hull = lookups.band(vehicle.book, "wheels", vehicle.hull).wheels
    least = where(both(by_hull < figures.standard_wheels, vehicle.tl >= figures.one_wheel_tl), 1, by_hull)
    least = vehicle.overridden("wheels", least)
    usual = vehicle.overridden("wheels", at_least(by_hull, figures.standard_wheels))
    vehicle.wheels, vehicle.least_wheels = where(wheeled, usual if stated is None else stated, 0), least
    if stated is not None:
        most = vehicle.overridden("most_wheels", inf)
        check_span(vehicle, VehicleFault.RUNNING_GEAR, "a count of wheels", stated, least, most, "Wheels")
        _check_pairs(vehicle, "wheels", stated, stated > figures.standard_wheels)
    pairs = at_least(round_up((vehicle.wheels - figures.standard_wheels) / 2), 0)
    if anywhere(pairs > 0):
        cr = product(vehicle.base_cr, label(pairs, "{} extra pairs"), figures.wheel_pair_share)
        vehicle.add("Chassis", lambda: counted(vehicle.wheels, "wheel").capitalize(), srd("Wheels"), cr=cr)


def _legs(vehicle: VehicleBuild) -> None:
    figures, legs = vehicle.figures, vehicle.spec.chassis.legs
    if legs is None:
        return
    vehicle.require_chassis("legs", True, vehicle.is_a("walker"), srd("Legs"), "walkers")
    least, most = figures.standard_legs, figures.most_legs
    check_span(vehicle, VehicleFault.RUNNING_GEAR, "a count of legs", legs, least, most, "Legs")
    _check_pairs(vehicle, "legs", legs, True)
    pairs = vehicle.leg_pairs = label(at_least(round_up((legs - least) / 2), 0), "{} extra pairs")
    if anywhere(pairs > 0):
        vehicle.add(
            "Chassis",
            lambda: counted(legs, "leg"),
            srd("Legs"),
            product(pairs, at_least(product(vehicle.size, figures.leg_pair_spaces_share), 1)),
            product(vehicle.base_cr, pairs, figures.leg_pair_share),
        )


def _train(vehicle: VehicleBuild) -> None:
    figures, is_train, train = vehicle.figures, vehicle.is_a("train"), vehicle.spec.train or _PLAIN_TRAIN
    vehicle.require_chassis("[train]", vehicle.spec.train is not None, is_train, srd("Train"), "trains")
    take_steps(vehicle, "added locomotive space", train.added_spaces)
    take_steps(vehicle, "fuel car", train.fuel_cars)
    if not anywhere(is_train):
        return
    engine = most = figures.most_engine_spaces
    if train.engine_spaces is not None:
        engine = train.engine_spaces
        check_span(vehicle, VehicleFault.CHASSIS_SIZE, "the engine's size in Spaces", engine, 0, most, "Train")
    in_cars = at_least(vehicle.size - engine, 0)
    cr = product(in_cars, figures.car_cr_per_space, vehicle.factor("car_factor"))
    vehicle.add("Chassis", lambda: f"Cars, {vehicle.rooms(in_cars)}", srd("Train Cars"), cr=where(is_train, cr, 0))


def _envelope(vehicle: VehicleBuild) -> None:
    world, least = vehicle.spec.world, vehicle.figures.least_atmosphere
    vehicle.ledger.check(
        VehicleFault.WORLD,
        both(vehicle.is_a("aircraft"), world.atmosphere < least),
        srd("Aircraft"),
        lambda: f"an aircraft needs atmosphere {figure(least)}, {figure(least - world.atmosphere)} above this world's",
    )
    has_envelope, rigid = vehicle.is_a("envelope"), vehicle.has("rigid shell")
    factor = world.envelope_factor
    vehicle.require_chassis(
        "an envelope_factor", factor is not None, has_envelope, srd("Envelope Size"), "balloons and airships"
    )
    if not anywhere(has_envelope):
        return
    if factor is None:
        factor = lookups.band(vehicle.book, "atmospheres", world.atmosphere).envelope_tons
    vehicle.ledger.check(
        VehicleFault.WORLD,
        both(both(has_envelope, negate(rigid)), factor == 0),
        srd("Envelope Size"),
        lambda: (
            f"the source gives no envelope for atmosphere {figure(world.atmosphere)}, "
            "so supply your own world.envelope_factor"
        ),
    )
    inflated = product(world.size, vehicle.size, factor, vehicle.factor("envelope_factor"))
    vehicle.envelope_tons = label(where(has_envelope, where(rigid, vehicle.size, inflated), 0), "{} t of envelope")


def shipping_tons(vehicle: VehicleBuild) -> Value:
    packed = where(vehicle.has("rigid shell"), 1, vehicle.figures.deflated_envelope_share)
    return plus(
        product(vehicle.size, vehicle.chassis.shipping_tons_per_space, vehicle.factor("shipping_factor")),
        product(vehicle.envelope_tons, packed),
    )


def mass_kg(vehicle: VehicleBuild) -> Value:
    figures = vehicle.figures
    share = where(vehicle.has("open body"), figures.open_mass_share, 1)
    share = where(is_open_frame(vehicle), figures.open_frame_mass_share, share)
    return product(at_least(vehicle.hull, 1), figures.kg_per_hull, share)


def track_cr_per_km(vehicle: VehicleBuild, terrain_factor: Value = 1) -> Value:
    level = where(vehicle.is_a("train"), vehicle.figures.track_cr_per_km, vehicle.summed("track_cr_per_km"))
    return plus(product(level, terrain_factor, vehicle.factor("track_factor")), vehicle.summed("tunnel_cr_per_km"))
