"""Creating worlds: the Core Rulebook's rolls, with the Deep Space Exploration Handbook's modifiers (pp. 17-20).

Worlds are dicts of arrays, with names as positions in their tables.
"""

import numpy as np

from hgtools.campaign.rolls import DEEP_SPACE as BOOK
from hgtools.campaign.rolls import amount, amounts, cells, cells_at, rows_at, throw
from hgtools.catalogue.table import Row, Table
from hgtools.dice.rolls import Rolls
from hgtools.ledger.arrays import Array

type Columns = dict[str, Array]

BASES = ("highport", "military", "naval", "scout", "corsair")
SOCIAL = ("starport", "population", "government", "law", "tl", "bases")
_WETTEST = BOOK.hydrographics[-1].to_roll


def _rolled(rng: Rolls, name: str, dms: Array, most: int | None = None) -> Array:
    return np.asarray(np.clip(amount(rng, BOOK.rolls[name], len(dms)) + dms, 0, most))


def shape_worlds(rng: Rolls, kinds: Table, kind: Array) -> Columns:
    """Roll Size and Atmosphere, which don't depend on where a world is. `kinds` is the table of bodies or of moons."""
    size = amounts(rng, kinds, kind)
    if kinds is BOOK.body_kinds:
        size = np.maximum(size, (cells(kinds, "group") == "terrestrial").take(kind))
    atmosphere = _rolled(rng, "atmosphere", size + cells(kinds, "atmosphere_dm").take(kind), len(BOOK.atmospheres) - 1)
    return {
        "kind": kind,
        "size": size,
        "atmosphere": (atmosphere * (size > 0)).astype(np.int16),
        "gravity_g": _gravity_g(rng, kinds, kind, size),
    }


def _gravity_g(rng: Rolls, kinds: Table, kind: Array, size: Array) -> Array:
    as_size = size + cells(kinds, "gravity_steps").take(kind)
    gravity: Array = cells(BOOK.world_sizes, "gravity_g").take(as_size, mode="clip")
    off_the_table = np.flatnonzero(as_size >= len(BOOK.world_sizes))
    extra = amount(rng, BOOK.rolls["dense world gravity"], len(off_the_table)) * BOOK.figures.dense_world_g_per_point
    gravity[off_the_table] = np.round(gravity[off_the_table] + extra, 2)
    gravity[(cells(kinds, "size_code") != "").take(kind)] = np.nan  # The book gives no figure for a super-Earth.
    return gravity


def add_climate(rng: Rolls, worlds: Columns, zone: Array) -> None:
    """Roll temperature and Hydrographics."""
    temperature = np.zeros(len(zone), np.int8)
    for row in BOOK.zones:
        if not row.frozen:
            lanes = np.flatnonzero(zone == row.code)
            faces = sum(np.clip(throw(rng, 1, len(lanes)), row.low_face, row.high_face) for _ in range(row.dice))
            dms = cells(BOOK.atmospheres, "temperature_dm").take(worlds["atmosphere"][lanes])
            temperature[lanes] = rows_at(BOOK.temperatures, faces + dms + row.plus)
    wet = np.flatnonzero(worlds["size"] > BOOK.figures.largest_dry_size)
    air = worlds["atmosphere"][wet]
    for_heat = cells(BOOK.temperatures, "hydrographics_dm").take(temperature[wet])
    for_heat *= ~cells(BOOK.atmospheres, "keeps_water").take(air)
    hydrographics = np.zeros_like(worlds["size"])
    hydrographics[wet] = _rolled(
        rng, "hydrographics", air + cells(BOOK.atmospheres, "hydrographics_dm").take(air) + for_heat, _WETTEST
    )
    worlds |= {"zone": zone, "temperature": temperature, "hydrographics": hydrographics}


def add_people(rng: Rolls, worlds: Columns, designation: Array) -> None:
    """Roll the rest of each world's profile, and its bases."""
    worlds |= {"designation": designation} | {name: np.zeros(len(designation), np.int8) for name in SOCIAL}
    for row in BOOK.designations:
        if row.dice and len(lanes := np.flatnonzero(designation == row.code)):
            physical = {name: worlds[name][lanes] for name in ("size", "atmosphere", "hydrographics")}
            for name, values in _society(rng, row, physical).items():
                worlds[name][lanes] = values


def _society(rng: Rolls, designation: Row, world: Columns) -> Columns:
    count = len(world["size"])
    population = amount(rng, designation, count)
    peopled = population > 0
    if designation.governments:
        codes = np.array(designation.governments, np.int16)
        government = codes[(rng.share(count) * len(codes)).astype(np.intp)] * peopled
    else:
        government = _rolled(rng, "government", population) * peopled
    port_dm = 0 if designation.ignores_population else cells_at(BOOK.populations, "starport_dm", population)
    port_roll = throw(rng, designation.starport_dice, count) + designation.starport_plus + port_dm
    society = {
        "population": population,
        "government": government,
        "law": _rolled(rng, "law", government) * peopled,
        "starport": rows_at(BOOK.starports, port_roll),
    }
    society["tl"] = _tech_level(rng, world | society) * peopled
    return society | {"bases": _bases(rng, society)}


def _tech_level(rng: Rolls, world: Columns) -> Array:
    dms = (
        cells(BOOK.starports, "tl_dm")[world["starport"]]
        + cells(BOOK.world_sizes, "tl_dm")[world["size"]]
        + cells(BOOK.atmospheres, "tl_dm")[world["atmosphere"]]
        + cells_at(BOOK.hydrographics, "tl_dm", world["hydrographics"])
        + cells_at(BOOK.populations, "tl_dm", world["population"])
        + cells_at(BOOK.governments, "tl_dm", world["government"])
    )
    return np.asarray(np.maximum(_rolled(rng, "tl", dms), cells(BOOK.atmospheres, "least_tl")[world["atmosphere"]]))


def _bases(rng: Rolls, society: Columns) -> Array:
    """Return a bit for each of `BASES` that a world has."""
    dms = {
        "highport": cells_at(BOOK.tech_levels, "highport_dm", society["tl"])
        + cells_at(BOOK.populations, "highport_dm", society["population"]),
        "corsair": cells_at(BOOK.law_levels, "corsair_dm", society["law"]),
    }
    bits = np.zeros(len(society["tl"]), np.int8)
    for bit, base in enumerate(BASES):
        present = throw(rng, 2, len(bits)) + dms.get(base, 0) >= cells(BOOK.starports, base)[society["starport"]]
        bits |= present.view(np.int8) << bit
    return bits


def roll_moon_counts(rng: Rolls, parent: Array) -> Array:
    """Return how many moons each parent has, given its row of `moon_counts` (p. 20)."""
    table = BOOK.moon_counts
    groups = cells(table, "group_plus").take(parent)
    groups += throw(rng, 1, len(parent), sides=3) * cells(table, "group_dice").take(parent)
    parent_of_group = np.repeat(np.arange(len(parent)), groups)
    in_group = amounts(rng, table, parent[parent_of_group])
    return np.bincount(parent_of_group, in_group, len(parent)).astype(np.int16)
