import re

import numpy as np
import pandas as pd
import pytest
from counted_dice import assert_follows, assert_share, dice, mapped, mixed, table

import hgtools as hg

NATURES = {"unusual": 2, "planetoid belt": 4, "terrestrial": 7, "small gas giant": 9, "large gas giant": 11}
DENSITIES = {"none": 1, "single": 2, "very sparse": 3, "sparse": 5, "typical": 8, "dense": 10, "very dense": 11}
DENSITIES["crowded"] = 12


@pytest.fixture(scope="module")
def made():
    return hg.campaign.star_systems(100_000, seed=1)


@pytest.fixture(scope="module")
def stars(made):
    return made.stars.merge(made.systems[["system", "special"]])


def test_arrangements(made):
    rolls = {"special": 2, "close and distant trinary": 4, "close binary": 6, "solo": 8, "distant binary": 10}
    assert_follows(made.systems.arrangement, table(rolls | {"trinary with a distant pair": 11, "multiple": 12}))
    assert_follows(made.systems.query("arrangement == 'multiple'").stars, dice(1, 3, sides=3))


@pytest.mark.parametrize(
    ("arrangement", "roles"),
    [
        ("solo", ["primary"]),
        ("close binary", ["primary", "close"]),
        ("distant binary", ["primary", "distant"]),
        ("close and distant trinary", ["primary", "close", "distant"]),
        ("trinary with a distant pair", ["primary", "distant", "close"]),
    ],
)
def test_each_arrangement_has_its_stars(made, arrangement, roles):
    chosen = made.systems.system[made.systems.arrangement == arrangement]
    assert made.stars.role[made.stars.system.isin(chosen)].tolist() == roles * len(chosen)


def test_special_systems(made):
    first = table(
        {"": 2, "pre-giant": 3, "brown dwarfs": 5, "empty": 8, "white dwarf": 10, "giant": 11, "unstable": 12}
    )
    second = table(
        {"black hole": 2, "anomaly": 4, "nebula or protostar": 9, "complex multiple": 11, "neutron star": 12}
    )
    is_special = made.systems.arrangement == "special"
    assert_follows(made.systems.special[is_special], mixed(first, lambda name: {name: 1} if name else second))
    assert made.systems.special[~is_special].isna().all()


def test_special_systems_have_their_effects(made, stars):
    bodies = made.bodies.merge(made.systems[["system", "special"]])
    assert not bodies.special.isin(["empty", "nebula or protostar"]).any()
    assert set(bodies.zone[bodies.special.isin(["white dwarf", "giant", "neutron star"])]) == {"outsystem"}
    assert set(stars.kind[stars.special == "brown dwarfs"]) == {"brown dwarf"}
    giants = stars[stars.special == "giant"]
    assert set(giants.jump_shadow_au) == {200}
    assert giants.spectral_class.notna().all()


@pytest.mark.parametrize(("role", "dm"), [("primary", 0), ("close", -1), ("distant", -2)])
def test_star_types(stars, role, dm):
    ordinary = stars[stars.special.isna() & (stars.role == role)]
    odds = table({"brown dwarf": 2, "M": 6, "K": 8, "G": 10, "F": 11, "hot": 12}, dm)
    odds = mixed(odds, lambda name: {"A": 4 / 6, "B": 1 / 6, "O": 1 / 6} if name == "hot" else {name: 1})
    assert_follows(ordinary.spectral_class.astype(object).fillna(ordinary.kind.astype(object)), odds)


@pytest.mark.parametrize(
    ("role", "kind", "dm"),
    [("primary", "main sequence", 0), ("distant", "main sequence", -4), ("primary", "brown dwarf", -2)],
)
def test_numbers_of_bodies(stars, role, kind, dm):
    counts = {"none": {0: 1}, "single": {1: 1}, "very sparse": dice(1, sides=3), "sparse": dice(1, 1)}
    counts |= {"typical": dice(2), "dense": dice(2, 3), "very dense": dice(3), "crowded": dice(4)}
    chosen = stars[stars.special.isna() & (stars.role == role) & (stars.kind == kind)]
    assert_follows(chosen.density, table(DENSITIES, dm))
    assert_follows(chosen.orbits, mixed(table(DENSITIES, dm), counts.get))


def test_natures_of_bodies(made):
    orbits = made.bodies.drop_duplicates(["system", "star", "orbit"])
    assert_follows(orbits.nature, table(NATURES | {"anomalous": 12}))
    unusual = {"low-density gas giant": 3, "planetoid cluster": 5, "low-density terrestrial": 6, "super-Earth": 7}
    unusual |= {"high-density terrestrial": 8, "unstable terrestrial": 10, "binary planet": 12}
    assert_follows(orbits.kind[orbits.nature == "unusual"], table(unusual))
    anomalous = {"unusual composition": 3, "retrograde orbit": 5, "inclined orbit": 6, "eccentric orbit": 7}
    anomalous |= {"transient": 8, "Trojan": 10, "impossible": 12}
    odd = orbits[orbits.nature == "anomalous"]
    assert_follows(odd.anomaly, table(anomalous))
    ordinary = {"planetoid belt": 5, "terrestrial": 15, "small gas giant": 9, "large gas giant": 5}
    assert_follows(odd.kind, {kind: ways / 34 for kind, ways in ordinary.items()})
    assert (made.bodies.kind == "binary planet").sum() == 2 * (orbits.kind == "binary planet").sum()


def groups_of(groups, each):
    def in_all(count):
        return mixed(in_all(count - 1), lambda total: mapped(each, lambda more: total + more)) if count else {0: 1}

    return mixed(groups, in_all)


@pytest.mark.parametrize(
    ("which", "odds"),
    [
        ("kind == 'terrestrial' and size <= 2 or kind == 'planetoid belt'", {0: 1}),
        ("kind == 'terrestrial' and size >= 3", dice(1, -1, 3)),
        ("kind == 'super-Earth'", groups_of(dice(1, -1, 3), dice(1, sides=3))),
        ("kind == 'small gas giant'", groups_of(dice(1, sides=3), dice(1, -1))),
        ("kind == 'large gas giant'", groups_of(dice(1, 1, 3), dice(2, -2))),
    ],
)
def test_numbers_of_moons(made, which, odds):
    assert_follows(made.bodies.query(which).moons, odds)


def test_moons(made):
    kinds = table({"asteroids": 4, "dwarf": 6, "small": 8, "planet-sized": 10, "large": 11, "huge": 12})
    sizes = {"asteroids": {0: 1}, "dwarf": {1: 1}, "small": dice(1, sides=3), "planet-sized": dice(1, 1)}
    sizes |= {"large": dice(2, -2), "huge": {10: 1}}
    assert_follows(made.moons.kind, kinds)
    assert_follows(made.moons["size"], mixed(kinds, sizes.get))
    assert_follows(made.stars.query("kind == 'brown dwarf'").moons, groups_of(dice(1, 1, 3), dice(2, -2)))


def test_the_frames_agree_across_batches(made):
    orbiting = made.moons[made.moons.body.notna()]
    parents = orbiting.body.to_numpy(int)
    assert np.array_equal(np.bincount(parents, minlength=len(made.bodies)), made.bodies.moons)
    for column in ("system", "star", "zone"):
        assert made.bodies[column].array.take(parents).equals(orbiting[column].array)
    assert len(made.moons) - len(orbiting) == made.stars.moons.to_numpy().sum()
    assert np.array_equal(np.bincount(made.stars.system), made.systems.stars)
    assert made.systems.bodies.sum() == len(made.bodies)
    assert made.moons.system.is_monotonic_increasing


def test_zones_run_outwards_from_one_mainworld(made):
    bodies = made.bodies
    assert (bodies.groupby("system").mainworld.sum() == 1).all()
    assert (bodies.assign(step=bodies.zone.cat.codes).groupby(["system", "star"]).step.diff().dropna() >= 0).all()
    intact = bodies.system.isin(made.systems.system[made.systems.special.isna()])
    assert set(bodies.zone[bodies.mainworld & intact]) == {"warm"}
    assert set(bodies.temperature[bodies.zone == "outsystem"].dropna()) == {"frozen"}
    assert bodies.population[~bodies.mainworld].max() == 0
    assert_follows(bodies.population[bodies.mainworld].dropna(), dice(2, -2))


def test_a_breathable_world_is_preferred_as_mainworld(made):
    bodies = made.bodies.assign(breathable=made.bodies.atmosphere.isin([5, 6, 8]).astype(bool))
    assert np.array_equal(bodies.groupby("system").breathable.any(), bodies.breathable[bodies.mainworld])


def test_people_of_a_gas_giant_live_on_a_moon(made):
    giants = made.bodies[made.bodies.mainworld & made.bodies.uwp.isna() & (made.bodies.moons > 0)]
    homes = made.moons[made.moons.mainworld]
    assert homes.body.tolist() == giants.index.tolist()
    assert_follows(homes.population, dice(2, -2))


def test_uwps_spell_out_the_digits(made):
    letters = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
    for world in made.bodies.dropna(subset="uwp").head(5000).itertuples():
        size = "S" if world.kind == "super-Earth" else letters[world.size]
        rest = (world.atmosphere, world.hydrographics, world.population, world.government, world.law)
        assert world.uwp == f"{world.starport}{size}{''.join(letters[each] for each in rest)}-{letters[world.tl]}"
    assert made.bodies.uwp.isna().equals(made.bodies.kind.str.contains("gas giant").astype(bool))


def test_the_seed_decides_and_the_workers_do_not():
    one, two = (hg.campaign.star_systems(11_000, seed=7, workers=workers) for workers in (1, 2))
    pd.testing.assert_frame_equal(one.bodies, two.bodies)
    assert not one.systems.equals(hg.campaign.star_systems(11_000, seed=8).systems)
    assert not np.array_equal(one.systems.bodies[:5000], one.systems.bodies[5000:10_000])


def test_any_single_system_can_be_made_and_told():
    made = [hg.campaign.star_systems(1, seed=seed) for seed in range(120)]
    assert any(each.bodies.empty for each in made)
    for each in made:
        assert len(re.findall(r"^ *\d+\. ", hg.campaign.tell(each), re.MULTILINE)) == len(each.bodies)


def test_designations_reach_the_worlds():
    made = hg.campaign.star_systems(500, seed=1, mainworld="Major World", others="outposts").bodies.dropna(subset="uwp")
    assert set(made.population[made.mainworld]) == set(range(7, 13))
    assert set(made.population[~made.mainworld]) == {1, 2, 3}


@pytest.mark.parametrize(
    ("region", "chance"),
    [
        ("cluster", 5 / 6),
        ("dense", 4 / 6),
        ("average", 1 / 2),
        ("sparse", 2 / 6),
        ("very sparse", 1 / 6),
        ("rift", 1 / 36),
        ("void", 1 / 216),
    ],
)
def test_regions(region, chance):
    assert hg.campaign.system_chance([region])[0] == pytest.approx(chance)
    assert_share(hg.campaign.occupied_hexes(50_000, region, seed=1), chance)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"n": 0}, "n: expected at least 1"),
        ({"n": 2.5}, "whole number"),
        ({"n": 10**9}, "at most 1,000,000"),
        ({"n": "many"}, "n: expected a number"),
        ({"seed": -1}, "seed"),
        ({"mainworld": "colonny"}, 'Did you mean "colony"'),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(hg.InputError, match=message):
        hg.campaign.star_systems(**arguments)
