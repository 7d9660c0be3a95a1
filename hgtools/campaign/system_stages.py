"""The six stages of creating star systems (Deep Space Exploration Handbook, pp. 15-20), for many at once.

Each stage fills dicts of arrays. Names are positions in their tables, with -1 for none.
"""

import numpy as np

from hgtools.campaign.rolls import DEEP_SPACE as BOOK
from hgtools.campaign.rolls import amounts, cells, links, roll_on
from hgtools.campaign.world_frames import profile_letters, trade_bits
from hgtools.campaign.worlds import Columns, add_climate, add_people, roll_moon_counts, shape_worlds
from hgtools.catalogue.table import Row, Table
from hgtools.dice.rolls import Rolls
from hgtools.ledger.arrays import Array

NONE = -1
SPECIALS = Table(
    [
        Row(**vars(row) | {"code": code})
        for code, row in enumerate([*BOOK.special_systems, *BOOK.highly_unusual_systems])
    ]
)
"""Both tables of special systems. The first row only leads to the second table, so it stands for an ordinary system."""
_BROWN_DWARF = BOOK.star_kinds["brown dwarf"].code
_UNINHABITED = BOOK.designations["uninhabited"].code
_HOT, _WARM, _COLD, _OUTSYSTEM = (BOOK.zones[name].code for name in ("hot", "warm", "cold", "outsystem"))


def _members(counts: Array) -> tuple[Array, Array]:
    """Return, for each member of groups of these sizes, its group and its place there, from 0."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, (np.arange(len(group)) - (np.cumsum(counts) - counts)[group]).astype(np.int16)


def _best_in_each(group: Array, score: Array) -> Array:
    """Return the position of the first highest score in each run of equal groups."""
    if not len(group):
        return np.zeros(0, np.intp)
    from_end = np.arange(len(group))[::-1]
    keys = np.maximum.reduceat(
        score.astype(np.int64) * len(group) + from_end, np.flatnonzero(np.diff(group, prepend=-1))
    )
    return np.asarray(from_end[keys % len(group)])


def _rolls_between(table: Table, first: int, last: int) -> tuple[int, int]:
    return table[first].from_roll, table[last].to_roll


def _arrange(rng: Rolls, count: int) -> Columns:
    table = BOOK.arrangements
    arrangement = roll_on(rng, table, count)
    special = np.zeros(count, np.int8)
    lanes = np.flatnonzero(arrangement == table["special"].code)
    first = roll_on(rng, BOOK.special_systems, len(lanes))
    second = roll_on(rng, BOOK.highly_unusual_systems, len(lanes)) + len(BOOK.special_systems)
    special[lanes] = np.where(first == BOOK.special_systems["highly unusual"].code, second, first)
    stated = links(SPECIALS, "arrangement", table)[special[lanes]]
    layout = arrangement.copy()
    layout[lanes] = np.where(
        stated == NONE, roll_on(rng, table, len(lanes), within=_rolls_between(table, 1, -1)), stated
    )
    return {"arrangement": arrangement, "special": special, "layout": layout, "stars": amounts(rng, table, layout)}


def _roll_stars(rng: Rolls, systems: Columns) -> Columns:
    """Stage 1."""
    system, place = _members(systems["stars"])
    roles = np.zeros((len(BOOK.arrangements), max(len(row.roles) for row in BOOK.arrangements)), np.int8)
    for row in BOOK.arrangements:
        roles[row.code, : len(row.roles)] = [BOOK.star_roles[name].code for name in row.roles]
    role, special = roles[systems["layout"][system], place], systems["special"][system]
    kind = np.where(
        place == 0,
        links(SPECIALS, "star", BOOK.star_kinds)[special],
        links(SPECIALS, "companions", BOOK.star_kinds)[special],
    )
    table = BOOK.main_sequence
    rolled = roll_on(rng, table, len(role), cells(BOOK.star_roles, "dm")[role])
    # A giant or unstable star was once a true star.
    has_class = cells(BOOK.star_kinds, "spectral")[kind]
    evolved = np.flatnonzero(has_class & (kind != BOOK.star_kinds["main sequence"].code))
    rolled[evolved] = roll_on(rng, table, len(evolved), within=_rolls_between(table, 1, -1))
    spectral_class = np.where(has_class, links(table, "name", BOOK.spectral_classes)[rolled], np.int8(NONE))
    kind[has_class & (spectral_class == NONE)] = _BROWN_DWARF
    return {
        "system": system,
        "star": place + 1,
        "role": role,
        "kind": kind,
        "spectral_class": spectral_class,
        "planets": cells(SPECIALS, "planets")[special],
    }


def _roll_bodies(rng: Rolls, stars: Columns) -> Columns:
    """Stage 2, and each world's Size and Atmosphere, by which stage 3 judges it."""
    role, kinds = stars["role"], BOOK.body_kinds
    dms = np.minimum(cells(BOOK.star_roles, "planets_dm")[role], cells(BOOK.star_kinds, "planets_dm")[stars["kind"]])
    density = roll_on(rng, BOOK.planetary_bodies, len(role), dms)
    density *= cells(BOOK.star_roles, "has_planets")[role] & (stars["planets"] != "none")
    stars |= {"density": density, "orbits": amounts(rng, BOOK.planetary_bodies, density)}
    host, place = _members(stars["orbits"])

    natures = BOOK.body_natures
    nature = roll_on(rng, natures, len(host))
    anomaly = np.full(len(host), NONE, np.int8)
    odd = np.flatnonzero(nature == natures["anomalous"].code)
    anomaly[odd] = roll_on(rng, BOOK.anomalous_bodies, len(odd))
    kind = links(natures, "name", kinds).take(nature)
    kind[odd] = links(natures, "name", kinds)[roll_on(rng, natures, len(odd), within=_rolls_between(natures, 1, -2))]
    unusual = np.flatnonzero(nature == natures["unusual"].code)
    kind[unusual] = links(BOOK.unusual_bodies, "name", kinds)[roll_on(rng, BOOK.unusual_bodies, len(unusual))]

    orbit_of = np.repeat(np.arange(len(host)), cells(kinds, "worlds").take(kind))
    placed = {"host": host, "orbit": place + 1, "nature": nature, "anomaly": anomaly}
    return {name: values[orbit_of] for name, values in placed.items()} | shape_worlds(rng, kinds, kind[orbit_of])


def is_gas_giant(kind: Array) -> Array:
    return np.asarray((cells(BOOK.body_kinds, "group") == "gas giant").take(kind))


def _habitability(worlds: Columns) -> Array:
    """Rank worlds by the TL that their air demands, then by Size. None ranks as low as 0."""
    least_tl = cells(BOOK.atmospheres, "least_tl")
    return np.asarray(
        (least_tl.max() - least_tl).take(worlds["atmosphere"]) * len(BOOK.world_sizes) + worlds["size"] + 1
    )


def _place_bodies(stars: Columns, bodies: Columns) -> Array:
    """Stages 3 and 4: each star's most habitable body is in its warm zone, and the best of those is the mainworld."""
    host = bodies["host"]
    score = _habitability(bodies) * ~is_gas_giant(bodies["kind"])
    warm = _best_in_each(host, score)
    warm_orbit = np.zeros(len(stars["role"]), np.int16)
    warm_orbit[host[warm]] = bodies["orbit"][warm]
    beyond = bodies["orbit"] - warm_orbit[host]
    zones = np.array([_HOT, _WARM, *[_COLD] * BOOK.figures.cold_zone_orbits, _OUTSYSTEM], np.int8)
    zone: Array = zones.take(beyond + 1, mode="clip")
    zone[(stars["planets"] == "outsystem")[host]] = _OUTSYSTEM
    bodies |= {"system": stars["system"][host], "star": stars["star"][host], "mainworld": np.zeros(len(host), bool)}
    bodies["mainworld"][warm[_best_in_each(bodies["system"][warm], score[warm])]] = True
    return zone


def finish_worlds(rng: Rolls, worlds: Columns, kinds: Table, zone: Array, designation: Array) -> None:
    """Stage 5."""
    add_climate(rng, worlds, zone)
    add_people(rng, worlds, designation)
    worlds |= {"letters": profile_letters(worlds, kinds), "trade_bits": trade_bits(worlds)}


def _roll_moons(rng: Rolls, stars: Columns, bodies: Columns) -> tuple[Columns, Array]:
    """Stage 6, for bodies and brown dwarfs. Return the moons and their zones."""
    table = BOOK.moon_counts
    rule = links(BOOK.body_kinds, "moons", table).take(bodies["kind"])
    rule[(rule == table["by size"].code) & (bodies["size"] < BOOK.figures.least_size_with_moons)] = table["none"].code
    bodies["moons"] = roll_moon_counts(rng, rule)
    stars["moons"] = roll_moon_counts(rng, links(BOOK.star_kinds, "moons", table)[stars["kind"]])

    dwarfs = np.flatnonzero(stars["moons"])
    at = np.searchsorted(bodies["host"], dwarfs)

    def parents(of_bodies: Array, of_dwarfs: Array | int) -> Array:
        return np.insert(of_bodies, at, of_dwarfs)

    counts = parents(bodies["moons"], stars["moons"][dwarfs])
    parent, place = _members(counts)
    moons = {name: np.repeat(parents(bodies[name], stars[name][dwarfs]), counts) for name in ("system", "star")}
    moons |= {"body": np.repeat(parents(np.arange(len(rule)), NONE), counts), "moon": place + 1}
    moons |= shape_worlds(rng, BOOK.moons, roll_on(rng, BOOK.moons, len(parent)))

    # Where a gas giant is the mainworld, its people live on a moon.
    candidates = np.flatnonzero(np.repeat(parents(bodies["mainworld"] & is_gas_giant(bodies["kind"]), False), counts))
    score = _habitability({name: moons[name][candidates] for name in ("size", "atmosphere")})
    moons["mainworld"] = np.zeros(len(parent), bool)
    moons["mainworld"][candidates[_best_in_each(parent[candidates], score)]] = True
    return moons, np.repeat(parents(bodies["zone"], _OUTSYSTEM), counts)


def create(rng: Rolls, count: int, mainworld: Row, others: Row) -> tuple[Columns, Columns, Columns, Columns]:
    """Return systems, and their stars, bodies and moons, given the designations of mainworlds and other bodies."""
    systems = _arrange(rng, count)
    stars = _roll_stars(rng, systems)
    bodies = _roll_bodies(rng, stars)
    zone = _place_bodies(stars, bodies)
    designation = np.where(bodies["mainworld"], np.int8(mainworld.code), np.int8(others.code))
    designation[is_gas_giant(bodies["kind"])] = _UNINHABITED
    finish_worlds(rng, bodies, BOOK.body_kinds, zone, designation)
    moons, zone = _roll_moons(rng, stars, bodies)
    designation = np.where(moons["mainworld"], np.int8(mainworld.code), np.int8(_UNINHABITED))
    finish_worlds(rng, moons, BOOK.moons, zone, designation)
    del systems["layout"], stars["planets"], bodies["host"]
    return systems, stars, bodies, moons
