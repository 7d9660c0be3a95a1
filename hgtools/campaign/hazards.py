"""Jump shadows and the dangers of stars (Deep Space Exploration Handbook, pp. 6-12 and 22-23)."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hgtools.campaign.arguments import (
    Trials,
    as_result,
    flags,
    numbers,
    numbers_or_result,
    positions_named,
    together,
    worksheet_of,
)
from hgtools.campaign.rolls import DEEP_SPACE as BOOK
from hgtools.campaign.rolls import amount, cells, seeded, throw
from hgtools.catalogue.book import printed_book
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array, tidy
from hgtools.ledger.design import Design
from hgtools.ships.model import BOOK as HIGH_GUARD

MAX_HOURS = 1000


def jump_shadow_au(body: ArrayLike) -> Any:
    """Return the typical jump shadow of a luminosity class ("III") or a kind of body ("white dwarf") (p. 12).

    Where the book gives a range, this is its outer edge.
    """
    return as_result(cells(BOOK.jump_shadows, "au")[positions_named(BOOK.jump_shadows, "kind of body", body)])


def jump_limit_au(diameter_km: ArrayLike) -> Any:
    """Return the 100-diameter limit of a body of ordinary density (p. 11)."""
    diameters = printed_book(HIGH_GUARD).figures.jump_limit_diameters
    return as_result(numbers("diameter_km", diameter_km) * diameters / BOOK.figures.km_per_au)


def supernova_front_years(parsecs: ArrayLike) -> Any:
    """Return how long a supernova's debris takes to arrive (p. 10). Ships in its own system are destroyed at once."""
    return as_result(numbers("parsecs", parsecs) * BOOK.figures.supernova_years_per_parsec)


def _cloud_dm(cloud: ArrayLike, name: str, condition: ArrayLike, if_true: str, if_false: str) -> Any:
    rows, holds = together(cloud=positions_named(BOOK.clouds, "cloud", cloud), **{name: flags(name, condition)})
    return as_result(np.where(holds, cells(BOOK.clouds, if_true)[rows], cells(BOOK.clouds, if_false)[rows]).astype(int))


def cloud_jump_dm(cloud: ArrayLike, passing_through: ArrayLike = False) -> Any:
    """Return the DM on a jump into or out of a "nebula", "protostar" or "T Tauri star", or through it (p. 9)."""
    return _cloud_dm(cloud, "passing_through", passing_through, "jump_through_dm", "jump_in_or_out_dm")


def cloud_sensors_dm(cloud: ArrayLike, dense: ArrayLike = False) -> Any:
    """Return the DM on sensor checks in a cloud. Only a nebula's depends on its density (p. 9)."""
    return _cloud_dm(cloud, "dense", dense, "dense_sensors_dm", "sensors_dm")


def perceived_gravity_g(field_g: ArrayLike, shield: ArrayLike | Design) -> Any:
    """Return the gravity felt inside a gravity shield at its best, or infinity where the field destroys it (p. 23).

    A design stands for the shield that it has.
    """
    if isinstance(shield, Design):
        fitted_names = [each.row.name for each in worksheet_of(shield).fitted if each.row.once == "gravity shield"]
        if not fitted_names:
            raise InputError(f"{shield.name} has no gravity shield")
        shield = fitted_names[0]
    field, rows = together(
        field_g=numbers("field_g", field_g), shield=positions_named(BOOK.gravity_shields, "gravity shield", shield)
    )
    fitted = BOOK.gravity_shields[rows]
    return as_result(np.where(field > fitted.limit_g, np.inf, tidy(field * (1 - fitted.reduction))))


def black_hole_damage(
    tons: ArrayLike | Design, distance_au: ArrayLike, *, trials: int = 10_000, seed: int | None = None
) -> pd.DataFrame:
    """Roll a round's `damage` to a ship near a black hole of the Sun's mass. There is none past 0.005 AU (p. 8)."""
    hull_tons = numbers_or_result("tons", tons, "tons")
    lanes = Trials(trials, {"tons": hull_tons, "distance_au": numbers("distance_au", distance_au)})
    damage = lanes["tons"] // amount(seeded(seed), BOOK.rolls["black hole damage divisor"], lanes.size)
    is_near = lanes["distance_au"] <= BOOK.figures.black_hole_damage_au
    return pd.DataFrame(lanes.labels() | {"damage": np.where(is_near, damage, 0).astype(np.int64)}, copy=False)


def protostar_rads(hours: ArrayLike = 1, *, trials: int = 10_000, seed: int | None = None) -> pd.DataFrame:
    """Roll the `rads` that reach a ship in some hours near a protostar's core, before any shielding (p. 9)."""
    lanes = Trials(trials, {"hours": numbers("hours", hours, most=MAX_HOURS, whole=True)})
    rng, protostar = seeded(seed), BOOK.clouds["protostar"]
    points: Array = np.zeros(lanes.size, np.int64)
    for hour in range(lanes["hours"].max()):
        points += throw(rng, protostar.dice, lanes.size) * (lanes["hours"] > hour)
    return pd.DataFrame(lanes.labels() | {"rads": points * int(protostar.times)}, copy=False)
