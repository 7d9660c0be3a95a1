"""Finding objects between the stars (Deep Space Exploration Handbook, pp. 13-14 and 22)."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hgtools.campaign.arguments import Trials, as_result, modifiers, numbers, positions_named, together
from hgtools.campaign.rolls import DEEP_SPACE as BOOK
from hgtools.campaign.rolls import amount, amounts, cells, effects, roll_on, rows_at, seeded, throw
from hgtools.campaign.world_frames import named
from hgtools.dice.checks import chance
from hgtools.dice.rolls import Rolls
from hgtools.ledger.arrays import Array, round_down, round_up

MAX_PARSECS = 10_000


class Sweeps(NamedTuple):
    sweeps: pd.DataFrame
    """A row for each sweep: its `days`, how many `objects` it found, and whether any of them has `fuel`."""
    objects: pd.DataFrame
    """A row for each object found."""


def detection_index(body: ArrayLike, parsecs: ArrayLike = 0) -> Any:
    """Return the Survey Index that detects a rogue "brown dwarf", "planet" or "comet" from afar (p. 13)."""
    rows, distance = together(
        body=positions_named(BOOK.remote_detection, "rogue body", body), parsecs=numbers("parsecs", parsecs, whole=True)
    )
    rogue = BOOK.remote_detection[rows]
    return as_result(np.minimum(rogue.survey_index + rogue.index_per_parsec * distance, rogue.most_index).astype(int))


def sweeps_to_cross(parsecs: ArrayLike = 1) -> Any:
    """Return how many sweeps map a single strip of space of this length (p. 14)."""
    length_au = numbers("parsecs", parsecs, most=MAX_PARSECS) * BOOK.figures.hex_au
    return as_result(np.asarray(round_up(length_au / BOOK.figures.sweep_spacing_au), np.int64))


def sweep_once(rng: Rolls, locations: Array, parsecs_to_system: Array) -> tuple[Array, Array, Array]:
    """Sweep from each place. Return the days that each took and, for each object found, its sweep and its nature."""
    table, size = BOOK.detectable_objects, len(locations)
    dms = cells(BOOK.sweep_locations, "dm")[locations] + parsecs_to_system * BOOK.figures.sweep_dm_per_parsec
    totals = throw(rng, 2, size) + dms
    counts = amounts(rng, table, rows_at(table, totals)) + np.maximum(totals - table[-1].to_roll, 0)
    found_by = np.repeat(np.arange(size), counts)
    return amount(rng, BOOK.rolls["sweep days"], size), found_by, roll_on(rng, BOOK.detected_objects, len(found_by))


def rogue_sweeps(
    location: ArrayLike = "deep space",
    parsecs_to_system: ArrayLike = 0,
    *,
    trials: int = 10_000,
    seed: int | None = None,
) -> Sweeps:
    """Roll short-range sweeps for rogue objects (p. 14).

    `location` is the best that applies of "deep space", "known object", "system hex", "Oort cloud" and "Kuiper belt".
    """
    arguments = {
        "location": positions_named(BOOK.sweep_locations, "location", location),
        "parsecs_to_system": numbers("parsecs_to_system", parsecs_to_system, most=MAX_PARSECS, whole=True),
    }
    lanes, table = Trials(trials, arguments), BOOK.detected_objects
    days, found_by, natures = sweep_once(seeded(seed), lanes["location"], lanes["parsecs_to_system"])
    has_fuel = (cells(table, "fuel") != "none")[natures]
    sweeps: dict[str, Any] = lanes.labels() | {
        "days": days.astype(np.int64),
        "objects": np.bincount(found_by, minlength=lanes.size),
        "fuel": np.bincount(found_by[has_fuel], minlength=lanes.size) > 0,
    }
    if "location" in sweeps:
        sweeps["location"] = named(BOOK.sweep_locations, sweeps["location"])
    objects = {
        "trial": found_by,
        "nature": named(table, natures),
        "fuel": has_fuel,
        "lasting": cells(table, "lasting")[natures],
    }
    return Sweeps(pd.DataFrame(sweeps, copy=False), pd.DataFrame(objects, copy=False))


def _gravitic_arguments(body: ArrayLike, parsecs: ArrayLike, dm: ArrayLike = 0) -> dict[str, Array]:
    return {
        "body": positions_named(BOOK.gravitic_ranges, "object", body),
        "parsecs": numbers("parsecs", parsecs, most=MAX_PARSECS),
        "dm": modifiers("dm", dm),
    }


def _range_dm(body: Array, parsecs: Array) -> Array:
    """Return the DM for each multiple of the automatic range. It is 0 only within that range."""
    ranges = parsecs / cells(BOOK.gravitic_ranges, "automatic_parsecs")[body]
    return np.asarray(np.where(ranges > 1, round_down(ranges) * BOOK.figures.gravitic_dm_per_range, 0), np.int64)


def gravitic_dm(body: ArrayLike, parsecs: ArrayLike) -> Any:
    """Return the DM for distance on a gravitational analysis suite's check; 0 where it needs none (p. 22)."""
    rows, distance, _ = together(**_gravitic_arguments(body, parsecs))
    return as_result(_range_dm(rows, distance))


def gravitic_odds(body: ArrayLike, parsecs: ArrayLike, dm: ArrayLike = 0) -> Any:
    """Return the exact chance that a gravitational analysis suite detects a kind of object (p. 22)."""
    rows, distance, own = together(**_gravitic_arguments(body, parsecs, dm))
    for_range = _range_dm(rows, distance)
    return as_result(np.where(for_range == 0, 1.0, chance(for_range + own, BOOK.figures.gravitic_target)))


def search_once(rng: Rolls, bodies: Array, parsecs: Array, dms: Array) -> tuple[Array, Array]:
    """Return the hours that each search with a gravitational analysis suite takes, and whether it succeeds."""
    for_range = _range_dm(bodies, parsecs)
    hours = amount(rng, BOOK.rolls["gravitic hours per parsec"], len(bodies)) * parsecs
    return hours, (for_range == 0) | (effects(rng, dms + for_range, BOOK.figures.gravitic_target) >= 0)


def gravitic_search(
    body: ArrayLike, parsecs: ArrayLike, dm: ArrayLike = 0, *, trials: int = 10_000, seed: int | None = None
) -> pd.DataFrame:
    """Roll searches with a gravitational analysis suite: the `hours` that each takes, and whether it `detected`."""
    lanes, rng = Trials(trials, _gravitic_arguments(body, parsecs, dm)), seeded(seed)
    hours, detected = search_once(rng, lanes["body"], lanes["parsecs"], lanes["dm"])
    searches: dict[str, Any] = lanes.labels() | {"hours": hours, "detected": detected}
    if "body" in searches:
        searches["body"] = named(BOOK.gravitic_ranges, searches["body"])
    return pd.DataFrame(searches, copy=False)
