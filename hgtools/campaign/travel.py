"""Travel times, by the Core Rulebook."""

from math import nan

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Value, at_least, at_most, product, round_down, round_up, tidy, where
from hgtools.ledger.working import label, quote
from hgtools.ships.worksheet import Worksheet

MEAN_DIE = 3.5
_SECONDS_AN_HOUR = 3600


def transit_hours(figures: Row, distance_km: Value, thrust: Value) -> Value:
    """Return the time from rest to rest, turning over halfway. The thrust must be above zero."""
    seconds = 2 * (distance_km * 1000 / (thrust * float(figures.thrust_metres_per_second_squared))) ** 0.5
    return seconds / _SECONDS_AN_HOUR


def parsecs_a_jump(ship: Worksheet, jump: Value, thrust: Value) -> Value:
    """Return one jump's length on the ship's own tanks. Exotic drives have no fares, so they count as none."""
    drive = ship.spec.j_drive
    if drive is None or drive.type != "jump":
        return 0
    fuelled = where(ship.provided("jump charges") > 0, jump, at_most(jump, round_down(ship.parsecs)))
    return where(thrust > 0, quote(fuelled, "{} parsecs a jump"), 0)


def route_parsecs(ship: Worksheet, reach: Value) -> Value:
    return reach if ship.spec.trade.parsecs is None else ship.spec.trade.parsecs


def jumps_on_route(route: Value, reach: Value) -> Value:
    return label(at_least(round_up(route / at_least(reach, 1)), 1), "{} jumps")


def hours_to_jump_point(ship: Worksheet, thrust: Value) -> Value:
    figures = ship.figures
    distance_km = product(ship.spec.trade.world_size, figures.km_per_world_size, figures.jump_limit_diameters)
    return where(thrust > 0, tidy(transit_hours(figures, distance_km, at_least(thrust, 1))), nan)


def route_days(ship: Worksheet, reach: Value, thrust: Value) -> Value:
    """Return the mean time from port to port, without stopovers."""
    figures = ship.figures
    jump_hours = figures.jump_base_hours + figures.jump_hours_dice * MEAN_DIE
    hours = jumps_on_route(route_parsecs(ship, reach), reach) * jump_hours + 2 * hours_to_jump_point(
        ship, at_least(thrust, 1)
    )
    return where(reach > 0, tidy(hours / 24), nan)
