"""Travel times, by the Core Rulebook."""

from math import nan
from typing import Any

from numpy.typing import ArrayLike

from hgtools.campaign.arguments import as_result, numbers, together
from hgtools.catalogue.book import printed_book
from hgtools.catalogue.table import Row
from hgtools.errors import InputError
from hgtools.ledger.arrays import Value, at_least, at_most, product, round_down, round_up, tidy, where
from hgtools.ledger.design import Design
from hgtools.ledger.working import label, quote
from hgtools.ships.model import BOOK
from hgtools.ships.worksheet import Worksheet

MEAN_DIE = 3.5
_SECONDS_AN_HOUR = 3600


def travel_hours(distance_km: ArrayLike, thrust: ArrayLike | Design) -> Any:
    """Return the time from rest to rest, turning over halfway. A design stands for its effective Thrust."""
    rating = thrust.sheet().effective_thrust if isinstance(thrust, Design) else thrust
    km, gravities = together(distance_km=numbers("distance_km", distance_km), thrust=numbers("thrust", rating))
    if (gravities == 0).any():
        raise InputError("thrust: expected more than 0")
    return as_result(_transit_hours(printed_book(BOOK).figures, km, gravities))


def _transit_hours(figures: Row, distance_km: Value, thrust: Value) -> Value:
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
    return where(thrust > 0, tidy(_transit_hours(figures, distance_km, at_least(thrust, 1))), nan)


def route_days(ship: Worksheet, reach: Value, thrust: Value) -> Value:
    """Return the mean time from port to port, without stopovers."""
    figures = ship.figures
    jump_hours = figures.jump_base_hours + figures.jump_hours_dice * MEAN_DIE
    hours = jumps_on_route(route_parsecs(ship, reach), reach) * jump_hours + 2 * hours_to_jump_point(
        ship, at_least(thrust, 1)
    )
    return where(reach > 0, tidy(hours / 24), nan)
