"""Crew numbers, pay and life support (pp. 22-25, 65, 85-99)."""

import pytest
from drawing_board import design, entry, sheet, under_switch

import hgtools as hg

MILITARY = {"style": "military"}
TURRET = entry("single turret", weapons=["beam laser"])


@pytest.mark.parametrize(
    ("tons", "keys", "roles"),
    [
        (100, {"thrust": 6, "crew": MILITARY}, {"pilot": 1}),
        (70, {"weapons": [TURRET, entry("fixed mount", weapons=["beam laser"])]}, {"pilot": 1, "gunner": 1}),
        (70, {"weapons": ["single turret"]}, {"pilot": 1}),
        (100, {"jump": 1}, {"pilot": 1, "astrogator": 1, "engineer": 1}),
        (101, {}, {"pilot": 1, "engineer": 1}),
        (499, {}, {"pilot": 1, "engineer": 1}),
        (500, {}, {"pilot": 1, "engineer": 1, "maintenance": 1}),
        (200, {"crew": MILITARY}, {"captain": 1, "pilot": 3, "engineer": 1, "medic": 1}),
        (400, {"craft": ["launch", "ATV", "gunship module", "scout courier"]}, {"pilot": 2, "engineer": 1}),
        (400, {"crew": {"passengers": {"high": 5, "middle": 51}}}, {"pilot": 1, "engineer": 1, "steward": 2}),
        (400, {"crew": {"passengers": {"low": 118}}}, {"pilot": 1, "engineer": 1, "medic": 1}),
        (400, {"crew": {"extra": {"marines": 118}}}, {"pilot": 1, "engineer": 1, "medic": 1, "marine": 118}),
        (400, {"crew": {"roles": {"pilot": 0, "gunner": 19}}}, {"engineer": 1, "gunner": 19, "officer": 1}),
        (400, {"crew": {"extra": {"engineer": 30}}}, {"pilot": 1, "engineer": 31}),
        # The plant is 100 tons; each reduced role is three quarters of 3, 10, 5 and 1, rounded down, but never to none.
        pytest.param(
            10_000,
            {},
            {"pilot": 1, "engineer": 2, "maintenance": 7, "administrator": 3, "sensor_operator": 1},
            id="example-p22",
        ),
        (1000, {"kind": "station", "craft": ["launch"]}, {"pilot": 1, "engineer": 1, "maintenance": 1}),
        (30, {"kind": "module", "weapons": [TURRET]}, {}),
    ],
)
def test_crew_by_role(tons, keys, roles):
    assert sheet(tons, **keys).crew_roles == roles


def test_a_million_ton_dreadnoughts_crew():
    ship = sheet(
        1_000_000,
        thrust=6,
        jump=4,
        weapons=[entry("meson spinal mount", multiple=10), TURRET | {"count": 1000}],
        crew=MILITARY,
    )
    # Drives 60,000 + 100,005 t and a plant of 815,000 / 20 t need 5,736 engineers; the five large roles are cut to 33%.
    reduced = {"engineer": 1892, "maintenance": 660, "gunner": 907, "administrator": 330, "sensor_operator": 131}
    assert ship.crew_roles == {"captain": 1, "pilot": 3, "astrogator": 1, **reduced, "medic": 32, "officer": 395}
    assert ship.valid


@pytest.mark.parametrize(
    ("weapon", "commercial", "military", "military_station"),
    [
        (TURRET, 1, 2, 3),
        (entry("fixed mount", weapons=["missile rack"]), 1, 2, 3),
        ("triple turret", 0, 0, 0),
        ("particle barbette", 1, 2, 3),
        ("small missile bay", 1, 1, 3),
        ("medium missile bay", 2, 2, 6),
        ("large missile bay", 4, 4, 12),
        (entry("particle spinal mount", improvement=2), 30, 30, 30),
        ("point defence laser battery type I", 0, 0, 0),
        ("black globe", 1, 2, 3),
        ("energy shield", 0, 0, 0),
    ],
)
def test_gunners(weapon, commercial, military, military_station):
    kinds = [{}, {"crew": MILITARY}, {"crew": MILITARY, "kind": "station"}]
    gunners = [sheet(5000, 16, weapons=[weapon], **keys).crew_roles.get("gunner", 0) for keys in kinds]
    assert gunners == [commercial, military, military_station]


@pytest.mark.parametrize(
    ("tons", "maintenance"), [(5000, 5), (5001, 3), (19_999, 15), (20_000, 13), (50_000, 25), (100_000, 33)]
)
def test_large_ships_need_fewer_hands(tons, maintenance):
    assert sheet(tons).crew_roles["maintenance"] == maintenance


def test_engineers_serve_backups_and_small_craft():
    # 30 t of drive and 5 t of plant are just one engineer's work.
    ship = design(500, m_drive={"thrust": 6}, power_plant={"power": 100})
    more = [ship.replace({"m_drive.backup": {"thrust": 1}}, resize=False), ship.add("launch")]
    assert [each.sheet().crew_roles["engineer"] for each in (ship, *more)] == [1, 2, 2]


@pytest.mark.parametrize(("setting", "engineers"), [("up", [2, 2]), ("nearest", [1, 2]), ("down", [1, 1])])
def test_the_engineer_rounding_switch(tmp_path, setting, engineers):
    rules = under_switch(tmp_path, "engineer_rounding", setting)
    ships = [hg.load(design(400, power_plant={"power": 20 * tons}), rules) for tons in (52, 53)]
    assert [ship.sheet().crew_roles["engineer"] for ship in ships] == engineers


@pytest.mark.parametrize(
    ("crew", "salaries_cr"),
    [
        ({}, 6000 + 5000 + 4000),
        ({"skill": 0}, 15_000),
        ({"skill": 3}, 30_000),
        ({"skills": {"pilot": 2}}, 9000 + 5000 + 4000),
        ({"salaries": {"engineer": 7000}, "skills": {"engineer": 2}}, 6000 + 5000 + 10_500),
        ({"extra": {"purser": 1, "xenologist": 2}}, 15_000 + 1500 + 2000),
        ({"frozen_watch": 3}, 15_000),
        (MILITARY, 10_000 + 18_000 + 5000 + 4000 + 4000),
    ],
)
def test_pay_rises_by_half_for_each_skill_level(crew, salaries_cr):
    assert sheet(jump=1, crew=crew).salaries_cr == salaries_cr


def test_a_skill_for_a_role_that_is_not_aboard_is_refused():
    with pytest.raises(hg.InputError, match='Did you mean "pilot"'):
        design(crew={"skills": {"pilto": 2}})


def test_departments():
    ship = sheet(jump=1, crew=MILITARY | {"extra": {"marine": 4, "cook": 1}})
    assert ship.departments == {"command": 1, "flight": 4, "engineering": 1, "medical": 1, "troops": 4, "other": 1}


@pytest.mark.parametrize(
    ("keys", "more_cr"),
    [
        ({}, 0),
        ({"crew": {"passengers": {"middle": 2}, "roles": {"steward": 0}}}, 2000),
        ({"crew": {"frozen_watch": 3, "passengers": {"low": 2}}, "systems": [entry("low berth", count=9)]}, 500),
        ({"systems": ["high stateroom", "luxury stateroom", "brig"]}, 9000),
        ({"systems": [entry("barracks", tons=4), entry("cabin space", tons=6), "stable"]}, 2000 + 1500 + 2500),
        ({"systems": [entry("biosphere", tons=5)]}, -2000),
    ],
)
def test_life_support(keys, more_cr):
    # Four staterooms and two crew.
    assert sheet(quarters={"staterooms": 4}, **keys).life_support_cr == 6000 + more_cr
