"""A vehicle's Speed, Range and Agility."""

from math import inf

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    at_most,
    both,
    either,
    exceeds,
    negate,
    plus,
    product,
    round_up,
    tidy,
    where,
)
from hgtools.ledger.wording import times
from hgtools.ledger.working import figure, label
from hgtools.vehicles import lookups
from hgtools.vehicles.components import adjust, take_steps
from hgtools.vehicles.faults import VehicleFault
from hgtools.vehicles.model import Team
from hgtools.vehicles.worksheet import KPH, VehicleBuild, srd

MINUTES_AN_HOUR = 60
_ANIMALS = srd("Animal-powered Vehicles")
_TOWING = srd("Towing Limits")
_PLAIN_TEAM = Team()


def fit_movement(vehicle: VehicleBuild) -> None:
    steps = vehicle.spec.modifications
    vehicle.speed_change = adjust(
        vehicle, steps.speed, "increased speed", "decreased speed", most_down=vehicle.chassis.most_slower
    )
    _team(vehicle)
    _speed(vehicle)
    _range(vehicle)
    vehicle.agility = plus(
        vehicle.chassis.agility,
        vehicle.summed("agility"),
        adjust(vehicle, steps.agility, "increased agility", "decreased agility"),
        vehicle.table("controls")[vehicle.controls].agility,
        where(steps.towing > 0, vehicle.chassis.towing_agility, 0),
        product(vehicle.retrofit_steps, vehicle.figures.retrofit_agility),
    )
    vehicle.depth_factor = plus(1, take_steps(vehicle, "increased depth", steps.depth))
    vehicle.require_chassis(
        "increased depth", steps.depth > 0, vehicle.is_a("submersible"), srd("Light Submersible"), "submersibles"
    )
    for part in vehicle.parts:
        if part.about.moves_as and part.entry is not None:
            for name, taken in (("faster", part.entry.speed_steps), ("nimbler", part.entry.agility_steps)):
                if taken is not None:
                    take_steps(vehicle, f"{name} secondary drive", where(part.fitted, taken, 0), what=part.name)


def animal(vehicle: VehicleBuild) -> Row:
    return vehicle.book.animals[(vehicle.spec.team or _PLAIN_TEAM).animal or 0]


def walk_kph(vehicle: VehicleBuild) -> Value:
    stated = (vehicle.spec.team or _PLAIN_TEAM).walk_kph
    return animal(vehicle).walk_kph if stated is None else stated


def _team(vehicle: VehicleBuild) -> None:
    team, figures, by_muscle = vehicle.spec.team or _PLAIN_TEAM, vehicle.figures, vehicle.is_a("muscle")
    vehicle.require_chassis("[team]", vehicle.spec.team is not None, by_muscle, _ANIMALS, "bicycles and wagons")
    vehicle.require_chassis("an animal", team.animal is not None, vehicle.is_a("drawn"), _ANIMALS, "wagons")
    if not anywhere(vehicle.is_a("unpowered")):
        return
    needed = round_up(product(vehicle.size, vehicle.performance.strength_per_space, vehicle.factor("strength_factor")))
    needed = vehicle.strength_needed = label(needed, "{} STR needed")
    usual = where(vehicle.is_a("drawn"), animal(vehicle).pulling_strength, figures.average_strength)
    each = usual if team.strength is None else team.strength
    vehicle.team_count = round_up(needed / each) if team.count is None else team.count
    if team.count is not None:
        short = where(by_muscle, at_least(needed - product(team.count, each), 0), 0)
        vehicle.pace = label(at_least(1 - product(short, figures.loss_per_strength_short), 0), "{%} pace")
        vehicle.ledger.check(
            VehicleFault.WEAK_TEAM,
            short > 0,
            _ANIMALS,
            lambda: f"it needs STR {figure(needed)}, and its team is {figure(short)} short, which slows it",
        )


def _towing_share(vehicle: VehicleBuild) -> Value:
    """Enter the towing gear, and return the share of Speed that it leaves."""
    taken, figures = vehicle.spec.modifications.towing, vehicle.figures
    if not anywhere(taken > 0):
        return 1
    vehicle.require_chassis("towing", taken > 0, vehicle.chassis.towing_kg > 0, _TOWING, "ground vehicles")
    cr = product(vehicle.base_cr, at_least(taken - 1, 0), figures.towing_share)
    vehicle.add("Modifications", lambda: f"Towing{times(taken)}", _TOWING, cr=cr)
    return 1 - at_most(product(taken, vehicle.chassis.towing_speed_share), figures.towing_most_speed_share)


def towing_factor(vehicle: VehicleBuild) -> Value:
    taken = vehicle.spec.modifications.towing
    return where(taken > 0, 2.0 ** (taken - 1), 0)


def wind_kph(vehicle: VehicleBuild) -> Value:
    stated = vehicle.spec.world.wind_kph
    return vehicle.figures.wind_kph if stated is None else stated


def sailing_kph(vehicle: VehicleBuild, change: Value = 0) -> Value:
    """Return the Speed under sail or, for a balloon, adrift. `change` is added to its share of the wind."""
    figures, sails = vehicle.figures, vehicle.book.derived(lookups.by_tl, "sails").at(0, vehicle.tl)
    on_land, in_air = vehicle.is_a("land"), vehicle.is_a("air")
    small = plus(sails.small_wind_share, where(in_air, figures.air_small_wind_share, 0))
    large = plus(
        sails.large_wind_share,
        where(in_air, figures.air_large_wind_share, 0),
        where(on_land, figures.land_large_wind_share, 0),
    )
    share = where(vehicle.size < figures.small_sail_under_spaces, small, large)
    share = where(vehicle.performance.wind_share > 0, vehicle.performance.wind_share, share)
    increases = plus(vehicle.armour_steps, vehicle.retrofit_steps)
    return product(wind_kph(vehicle), plus(share, change), 1 - product(increases, figures.sail_armour_speed_share))


def _muscle_kph(vehicle: VehicleBuild, most_kph: Value) -> Value:
    """Return what the animals can run or the rider can pedal, up to what the vehicle will stand."""
    running = product(walk_kph(vehicle), vehicle.book.gaits["run"].walk_factor)
    walk = (vehicle.spec.team or _PLAIN_TEAM).walk_kph
    pedalling = most_kph if walk is None else product(walk, vehicle.figures.pedalling_factor)
    return at_most(product(where(vehicle.is_a("drawn"), running, pedalling), vehicle.pace), most_kph)


def _speed(vehicle: VehicleBuild) -> None:
    performance, chassis = vehicle.performance, vehicle.chassis
    speed = plus(
        product(
            performance.speed_kph, vehicle.factor("speed_factor"), plus(1, vehicle.speed_change), _towing_share(vehicle)
        ),
        vehicle.summed("added_kph"),
    )
    speed = _capped(vehicle, speed, performance.max_kph, performance, "this chassis")
    lost = plus(
        product(vehicle.armour_steps, vehicle.overridden("armour_kph", chassis.armour_kph)),
        product(vehicle.retrofit_steps, chassis.retrofit_kph),
    )
    speed = speed - lost
    if anywhere(by_muscle := vehicle.is_a("muscle")):
        speed = where(by_muscle, _muscle_kph(vehicle, speed), speed)
    if anywhere(by_wind := vehicle.is_a("wind")):
        speed = where(by_wind, sailing_kph(vehicle, vehicle.speed_change), speed)
    controls = vehicle.table("controls")[vehicle.controls]
    speed = label(tidy(_capped(vehicle, speed, controls.max_kph, controls, "these controls")), KPH)
    becalmed = both(by_wind, wind_kph(vehicle) == 0)
    vehicle.ledger.check(
        VehicleFault.IMMOBILE,
        both(negate(becalmed), speed <= 0),
        srd("Speed"),
        lambda: (
            f"it can't move: its Speed comes to {figure(speed)} km/h"
            + f", after {figure(lost)} lost to armour" * bool(lost)
        ),
    )
    vehicle.speed_kph = at_least(speed, 0)


def _capped(vehicle: VehicleBuild, speed: Value, most: Value, page: Row, what: str) -> Value:
    if not anywhere(most < inf):
        return speed
    vehicle.ledger.check(
        VehicleFault.SPEED_WASTED,
        both(vehicle.speed_change > 0, exceeds(speed, most)),
        page,
        lambda: f"{figure(speed)} km/h is {figure(speed - most)} above the {figure(most)} possible with {what}",
    )
    return at_most(speed, most)


def gait(vehicle: VehicleBuild, row: Row) -> tuple[Value, Value]:
    """Return a wagon's Speed at a gait, and how far the animals keep it up."""
    kph = at_most(product(walk_kph(vehicle), row.walk_factor, vehicle.pace), vehicle.speed_kph)
    return kph, product(kph, animal(vehicle).endurance, row.minutes_per_endurance) / MINUTES_AN_HOUR


def hours_aloft(vehicle: VehicleBuild) -> Value:
    return product(vehicle.tl, vehicle.figures.hot_air_hours_per_tl)


def _range(vehicle: VehicleBuild) -> None:
    steps, train, powered = vehicle.spec.modifications, vehicle.spec.train, vehicle.is_a("powered")
    tanks = adjust(vehicle, steps.fuel, "greater fuel capacity", "lower fuel capacity")
    engine = adjust(vehicle, steps.efficiency, "more fuel efficient", "reduced fuel efficiency")
    changed = either(steps.fuel != 0, steps.efficiency != 0)
    fuelled: Flag = both(powered, vehicle.summed("unlimited_range") == 0)
    vehicle.require_chassis("a change of fuel", changed, powered, srd("Increased Range"), "powered vehicles")
    vehicle.ledger.check(
        VehicleFault.COMBINATION,
        both(both(changed, powered), negate(fuelled)),
        srd("Increased Range"),
        "its Range is unlimited, so it has no fuel or efficiency to change",
    )
    share = plus(1, tanks, engine)
    vehicle.ledger.check(
        VehicleFault.IMMOBILE,
        negate(exceeds(share, 0)),
        srd("Decreased Range"),
        lambda: f"less fuel and efficiency take {figure((1 - share) * 100)}% of its Range, and leave none",
    )
    doubled = 1 if train is None else 2.0**train.fuel_cars
    km = product(vehicle.performance.range_km, vehicle.factor("range_factor"), at_least(share, 0), doubled)
    if anywhere(drawn := vehicle.is_a("drawn")):
        km = where(drawn, gait(vehicle, vehicle.book.gaits["walk"])[1], km)
    if anywhere(hot_air := vehicle.has("hot air")):
        km = where(hot_air, product(vehicle.speed_kph, hours_aloft(vehicle)), km)
    vehicle.range_km = where(either(fuelled, either(drawn, hot_air)), tidy(km), inf)


def off_road_kph(vehicle: VehicleBuild) -> Value:
    """Return the Speed across country: none for what can't leave the water or its rails."""
    on_roads = both(either(vehicle.is_a("ground"), vehicle.is_a("muscle")), negate(vehicle.has("off-road")))
    confined = either(either(vehicle.is_a("sea"), vehicle.is_a("train")), vehicle.summed("rails_only") > 0)
    return product(vehicle.speed_kph, where(confined, 0, where(on_roads, vehicle.figures.off_road_speed_share, 1)))


def runway_m(vehicle: VehicleBuild, column: str) -> Value:
    run = product(getattr(vehicle.performance, column), vehicle.factor("runway_factor"))
    return plus(run, product(vehicle.size, vehicle.summed("runway_m_per_space")))


def depth_m(vehicle: VehicleBuild, column: str) -> Value:
    figures = vehicle.figures
    by_world = product(vehicle.spec.world.size - figures.depth_world_size, figures.depth_share_per_size)
    return tidy(product(getattr(vehicle.performance, column), vehicle.depth_factor, plus(1, by_world)))
