"""Star systems and single worlds as tidy frames (Deep Space Exploration Handbook, pp. 15-20)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hgtools.campaign import system_stages as stages
from hgtools.campaign.arguments import MAX_ROWS, Trials, as_result, one_whole, positions_named, row_named
from hgtools.campaign.rolls import DEEP_SPACE as BOOK
from hgtools.campaign.rolls import cells, in_batches, joined, links, seeded, throw
from hgtools.campaign.world_frames import named, world_columns
from hgtools.campaign.worlds import Columns, shape_worlds
from hgtools.dice.distribution import dice
from hgtools.dice.rolls import Rolls
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.parallel.memory import UNCHECKED_BYTES, free_bytes

MAX_SYSTEMS = 1_000_000
_BATCH_SYSTEMS = 5_000
_PEAK_BYTES_A_SYSTEM = 7_000
"""A system has about 40 bodies and moons, and their batches are copied into the frames."""


@dataclass(frozen=True, repr=False, eq=False)
class StarSystems:
    """Systems, numbered from 0, and what is in them. The frames share the columns `system` and `star`."""

    systems: pd.DataFrame
    stars: pd.DataFrame
    bodies: pd.DataFrame
    """Planets and belts, from the innermost outwards. The two worlds of a binary planet share an orbit."""
    moons: pd.DataFrame
    """Its `body` is a row's label in `bodies`, and is empty for the moons of a brown dwarf."""

    def __repr__(self) -> str:
        return f"<StarSystems: {', '.join(f'{len(frame):,} {name}' for name, frame in vars(self).items())}>"


def system_chance(region: ArrayLike) -> Any:
    """Return the exact chance that a hex has a star system, in a region from "cluster" to "void" (p. 15)."""
    chances = np.array([dice(row.dice).chance_of_at_least(row.target) for row in BOOK.regions])
    return as_result(chances[positions_named(BOOK.regions, "region", region)])


def occupied_hexes(hexes: int, region: str = "average", *, seed: int | None = None) -> Array:
    """Roll whether each of so many hexes has a star system (p. 15)."""
    row = row_named(BOOK.regions, "region", region)
    return np.asarray(throw(seeded(seed), row.dice, one_whole("hexes", hexes, most=MAX_ROWS)) >= row.target)


def star_systems(
    n: int = 1,
    seed: int | None = None,
    *,
    mainworld: str = "standard",
    others: str = "uninhabited",
    workers: int | None = None,
) -> StarSystems:
    """Create so many star systems, with their stars, planets, moons and UWPs.

    `mainworld` and `others` are the designations of each system's mainworld and of its other planets and belts:
    "standard" (the Core Rulebook's rolls), "uninhabited", "outpost", "colony", "independent", "freeport",
    "major world" or "trade port". The same `n` and `seed` give the same systems with any number of workers.
    """
    count = one_whole("n", n, least=1, most=MAX_SYSTEMS)
    if (needed_bytes := count * _PEAK_BYTES_A_SYSTEM) > UNCHECKED_BYTES and needed_bytes > (room_bytes := free_bytes()):
        raise InputError(
            f"n: making {count:,} systems would take about {needed_bytes / 1e9:.1f} GB, "
            f"and {room_bytes / 1e9:.1f} GB is free: ask for fewer at a time, each lot with its own seed"
        )
    designations = [row_named(BOOK.designations, "designation", name) for name in (mainworld, others)]

    def create(rng: Rolls, batch: range) -> tuple[Columns, ...]:
        return stages.create(rng, len(batch), *designations)

    batches = in_batches(create, count, _BATCH_SYSTEMS, seed=seed, workers=workers, unit="systems")
    _number_through(batches)
    systems, stars, bodies, moons = map(joined, zip(*batches, strict=True))
    return StarSystems(_systems(systems, bodies), _stars(stars), _bodies(bodies), _moons(moons))


def _number_through(batches: Sequence[tuple[Columns, ...]]) -> None:
    """Number each batch's systems and bodies on from the last batch's."""
    first_body = 0
    for batch, (_, stars, bodies, moons) in enumerate(batches):
        for part in (stars, bodies, moons):
            part["system"] += batch * _BATCH_SYSTEMS
        moons["body"] += first_body * (moons["body"] != stages.NONE)
        first_body += len(bodies["system"])


def _systems(systems: Columns, bodies: Columns) -> pd.DataFrame:
    def counted(system: Array) -> Array:
        return np.bincount(system, minlength=len(systems["stars"]))

    special = named(stages.SPECIALS, systems["special"]).remove_categories([stages.SPECIALS[0].name])
    columns = {
        "system": np.arange(len(special)),
        "arrangement": named(BOOK.arrangements, systems["arrangement"]),
        "special": special,
        "stars": systems["stars"].astype(np.int64),
        "bodies": counted(bodies["system"]),
        "gas_giants": counted(bodies["system"][stages.is_gas_giant(bodies["kind"])]),
    }
    return pd.DataFrame(columns, copy=False)


def _stars(stars: Columns) -> pd.DataFrame:
    shadows_au = cells(BOOK.jump_shadows, "au")[links(BOOK.star_kinds, "shadow", BOOK.jump_shadows)]
    columns = {
        "system": stars["system"],
        "star": stars["star"],
        "role": named(BOOK.star_roles, stars["role"]),
        "kind": named(BOOK.star_kinds, stars["kind"]),
        "spectral_class": named(BOOK.spectral_classes, stars["spectral_class"]),
        "jump_shadow_au": shadows_au[stars["kind"]],
        "density": named(BOOK.planetary_bodies, stars["density"]),
        "orbits": stars["orbits"],
        "moons": stars["moons"],
    }
    return pd.DataFrame(columns, copy=False)


def _bodies(bodies: Columns) -> pd.DataFrame:
    columns = {name: bodies[name] for name in ("system", "star", "orbit")} | {
        "zone": named(BOOK.zones, bodies["zone"]),
        "nature": named(BOOK.body_natures, bodies["nature"]),
        "kind": named(BOOK.body_kinds, bodies["kind"]),
        "anomaly": named(BOOK.anomalous_bodies, bodies["anomaly"]),
        "mainworld": bodies["mainworld"],
        "moons": bodies["moons"],
    }
    return pd.DataFrame(columns | world_columns(bodies, stages.is_gas_giant(bodies["kind"])), copy=False)


def _moons(moons: Columns) -> pd.DataFrame:
    columns = {name: moons[name] for name in ("system", "star")} | {
        "body": pd.arrays.IntegerArray(moons["body"], moons["body"] == stages.NONE),
        "moon": moons["moon"],
        "zone": named(BOOK.zones, moons["zone"]),
        "kind": named(BOOK.moons, moons["kind"]),
        "mainworld": moons["mainworld"],
    }
    return pd.DataFrame(columns | world_columns(moons, np.zeros(len(moons["moon"]), bool)), copy=False)


def roll_worlds(
    n: int = 1,
    seed: int | None = None,
    *,
    kind: ArrayLike = "terrestrial",
    zone: ArrayLike = "warm",
    designation: ArrayLike = "standard",
) -> pd.DataFrame:
    """Create `n` worlds of each kind, zone and designation given: stage 5 alone, for a referee who places them."""
    arguments = {
        "kind": positions_named(BOOK.body_kinds, "kind of body", kind),
        "zone": positions_named(BOOK.zones, "zone", zone),
        "designation": positions_named(BOOK.designations, "designation", designation),
    }
    if stages.is_gas_giant(arguments["kind"]).any():
        raise InputError("kind: a gas giant has no UWP")
    lanes, rng = Trials(one_whole("n", n, least=1, most=MAX_ROWS), arguments), seeded(seed)
    worlds = shape_worlds(rng, BOOK.body_kinds, lanes["kind"])
    stages.finish_worlds(rng, worlds, BOOK.body_kinds, lanes["zone"], lanes["designation"])
    columns = {"kind": named(BOOK.body_kinds, lanes["kind"]), "zone": named(BOOK.zones, lanes["zone"])}
    return pd.DataFrame(columns | world_columns(worlds, np.zeros(lanes.size, bool)), copy=False)
