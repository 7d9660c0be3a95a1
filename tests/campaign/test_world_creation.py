import pytest
from counted_dice import assert_follows, assert_share, at_least, dice, mapped, mixed

import hgtools as hg

SIZES = mapped(dice(2, -2), lambda size: max(size, 1))
TEMPERATURE_DMS = {2: -2, 3: -2, 4: -1, 5: -1, 14: -1, 8: 1, 9: 1, 10: 2, 13: 2, 15: 2, 11: 6, 12: 6}
ZONE_ROLLS = {
    "hot": dice(1, 6),
    "cold": dice(1),
    "warm": mixed(dice(1), lambda one: mapped(dice(1), lambda two: min(max(one, 2), 5) + min(max(two, 2), 5))),
}


def worlds(**arguments):
    return hg.campaign.roll_worlds(60_000, seed=3, **arguments)


def flux(dm, most=99):
    return mapped(dice(2, dm - 7), lambda total: min(max(total, 0), most))


def band(roll, highest_rolls):
    return next(name for name, top in highest_rolls.items() if roll <= top)


def temperatures(zone, air):
    bands = {"frozen": 2, "cold": 4, "temperate": 9, "hot": 11, "boiling": 99}
    return mapped(ZONE_ROLLS[zone], lambda roll: band(roll + TEMPERATURE_DMS.get(air, 0), bands))


def port(roll):
    return band(roll, {"X": 2, "E": 4, "D": 6, "C": 8, "B": 10, "A": 99})


def ports(populations, dm=0):
    return mixed(
        populations, lambda people: mapped(dice(2, dm + band(people, {-2: 2, -1: 4, 0: 7, 1: 9, 2: 99})), port)
    )


@pytest.mark.parametrize(
    ("kind", "sizes", "dm"),
    [("terrestrial", SIZES, 0), ("low-density terrestrial", SIZES, -2), ("super-Earth", {10: 1}, 4)],
)
def test_size_and_atmosphere(kind, sizes, dm):
    made = worlds(kind=kind)
    assert_follows(made["size"], sizes)
    assert_follows(made.atmosphere, mixed(sizes, lambda size: flux(size + dm, 15)))


@pytest.mark.parametrize("zone", ZONE_ROLLS)
def test_temperature_and_water(zone):
    def water(size, air):
        def given(temperature):
            heat_dm = {"hot": -2, "boiling": -6}.get(temperature, 0) * (air != 13)
            return flux(air - 4 * (air < 2 or air > 9) + heat_dm, 10) if size > 1 else {0: 1}

        return mixed(temperatures(zone, air), given)

    made, airs = worlds(zone=zone), mixed(SIZES, lambda size: flux(size, 15))
    assert_follows(made.temperature, mixed(airs, lambda air: temperatures(zone, air)))
    assert_follows(made.hydrographics, mixed(SIZES, lambda size: mixed(flux(size, 15), lambda air: water(size, air))))


def test_gravity_follows_density():
    def gravities(kind, size):
        made = worlds(kind=kind)
        return made.gravity_g[made["size"] == size]

    assert set(gravities("terrestrial", 8)) == {1}
    assert set(gravities("low-density terrestrial", 8)) == {0.9}
    assert set(gravities("high-density terrestrial", 8)) == {1.25}
    assert_follows(gravities("high-density terrestrial", 10), mapped(dice(2), lambda roll: round(1.4 + roll / 10, 2)))


@pytest.mark.parametrize(
    ("designation", "populations", "starports", "governments"),
    [
        ("uninhabited", {0: 1}, {"X": 1}, {0: 1}),
        ("standard", dice(2, -2), ports(dice(2, -2)), None),
        ("outpost", dice(1, sides=3), ports(dice(1, sides=3)), {1: 0.5, 6: 0.5}),
        ("colony", dice(1, 3, 3), ports(dice(1, 3, 3)), {6: 1}),
        ("independent", dice(1), ports(dice(1)), None),
        ("freeport", dice(1, 2, 3), mapped(dice(1, 4), port), {0: 0.5, 5: 0.5}),
        ("major world", dice(1, 6), ports(dice(1, 6), 2), None),
        ("trade port", dice(2, -2), mapped(dice(1, 5), port), None),
    ],
)
def test_designations(designation, populations, starports, governments):
    made = worlds(designation=designation)
    assert_follows(made.population, populations)
    assert_follows(made.starport, starports)
    assert_follows(
        made.government, governments or mixed(populations, lambda people: flux(people) if people else {0: 1})
    )


def test_law_and_tech_level():
    made = worlds()
    assert made.query("population == 0")[["government", "law", "tl"]].to_numpy().max() == 0
    made = made.query("population > 0")
    assert_follows(made.law[made.government == 7], flux(7))

    def dm(column, by_values):
        return sum(made[column].isin(values).astype(int) * each for each, values in by_values.items())

    dms = dm("starport", {6: ["A"], 4: ["B"], 2: ["C"], -4: ["X"]}) + dm("size", {2: [0, 1], 1: [2, 3, 4]})
    dms += dm("atmosphere", {1: [0, 1, 2, 3, *range(10, 16)]}) + dm("hydrographics", {1: [0, 9], 2: [10]})
    dms += dm("population", {1: [1, 2, 3, 4, 5, 8], 2: [9], 4: [10]})
    dms += dm("government", {1: [0, 5], 2: [7], -2: [13, 14]})
    least = dm("atmosphere", {3: [4, 7, 9], 5: [2, 3, 13, 14], 8: [0, 1, 10, 15], 9: [11], 10: [12]})
    assert made.tl.between((dms + 1).clip(lower=least), (dms + 6).clip(lower=least)).all()
    assert_follows((made.tl - dms)[dms >= least], dice(1))


def test_bases():
    made = worlds()

    def has(base, which):
        return made.query(which).bases.astype(str).str.contains(base)

    assert_share(has("naval", "starport == 'A'"), at_least(dice(2), 8))
    assert_share(has("scout", "starport == 'C'"), at_least(dice(2), 9))
    assert_share(has("highport", "starport == 'B' and tl >= 12 and population <= 6"), at_least(dice(2, 1), 8))
    assert_share(has("corsair", "starport == 'E' and law == 0"), at_least(dice(2, 2), 10))
    assert not has("naval", "starport == 'C'").any()


@pytest.mark.parametrize(
    ("code", "condition"),
    [
        ("Ag", "4 <= atmosphere <= 9 and 4 <= hydrographics <= 8 and 5 <= population <= 7"),
        ("Ba", "population == 0"),
        ("De", "2 <= atmosphere <= 9 and hydrographics == 0"),
        ("Fl", "atmosphere >= 10 and hydrographics >= 1"),
        ("Ga", "6 <= size <= 8 and atmosphere in [5, 6, 8] and 5 <= hydrographics <= 7"),
        ("Hi", "population >= 9"),
        ("Ht", "tl >= 12"),
        ("Ic", "atmosphere <= 1 and hydrographics >= 1"),
        ("In", "atmosphere in [0, 1, 2, 4, 7, 9, 10, 11, 12] and population >= 9"),
        ("Lo", "1 <= population <= 3"),
        ("Lt", "population >= 1 and tl <= 5"),
        ("Na", "atmosphere <= 3 and hydrographics <= 3 and population >= 6"),
        ("Ni", "4 <= population <= 6"),
        ("Po", "2 <= atmosphere <= 5 and hydrographics <= 3"),
        ("Ri", "atmosphere in [6, 8] and 6 <= population <= 8 and 4 <= government <= 9"),
        ("Va", "atmosphere == 0"),
        ("Wa", "(3 <= atmosphere <= 9 or atmosphere >= 13) and hydrographics == 10"),
    ],
)
def test_trade_codes(code, condition):
    made = worlds(designation=["standard", "major world"])
    expected = made.query(condition).index
    assert len(expected)
    assert made.index[made.trade_codes.str.contains(code)].equals(expected)


def test_belts_are_bare_rock():
    belt = hg.campaign.roll_worlds(200, kind="planetoid belt", designation="uninhabited")
    assert set(belt.uwp) == {"X000000-0"}
    assert set(belt.trade_codes) == {"As Ba Va"}


def test_a_gas_giant_is_refused():
    with pytest.raises(hg.InputError, match="no UWP"):
        hg.campaign.roll_worlds(kind="large gas giant")
