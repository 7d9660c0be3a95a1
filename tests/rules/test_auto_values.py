"""What a design gets for the values that it leaves out."""

import pytest
from drawing_board import entry, figures, sheet, used


def test_a_three_line_file_gives_a_working_ship():
    ship = sheet(200, 12)
    assert ship.problems == []
    # Plant 3, fuel 1, bridge 10, two staterooms 8, common areas 2.
    assert (ship.crew_roles, ship.cargo_tons) == ({"pilot": 1, "engineer": 1}, 176)


@pytest.mark.parametrize(
    ("tl", "material"),
    [
        (6, "titanium steel"),
        (9, "titanium steel"),
        (10, "crystaliron"),
        (14, "bonded superdense"),
        (16, "molecular bonded"),
    ],
)
def test_auto_armour_is_the_lightest_allowed(tl, material):
    ship = sheet(200, tl, armour={"points": 2})
    assert (ship.armour_type, ship.valid) == (material, tl >= 7)


@pytest.mark.parametrize(
    ("tl", "keys", "plant"),
    [
        (5, {}, "fission"),
        (7, {}, "fission"),
        (7, {"jump": 1}, "fusion TL8"),
        (11, {}, "fusion TL8"),
        (14, {}, "fusion TL12"),
        (20, {}, "antimatter"),
        (15, {"power_plant": {"mods": ["size reduction"]}}, "fusion TL12"),
        (11, {"power_plant": {"mods": ["prototype", "increased size"]}}, "fusion TL12"),
    ],
)
def test_auto_plant_is_the_most_powerful_allowed(tl, keys, plant):
    assert sheet(200, tl, **keys).power_plant == plant


@pytest.mark.parametrize(
    ("tons", "keys", "needed", "power"),
    [
        (5, {}, 1, 15),
        (150, {}, 30, 30),
        (200, {"thrust": 3, "jump": 1}, 100, 105),
        (200, {"thrust": 1, "jump": 3}, 100, 105),
        (200, {"jump": 3, "systems": [entry("high-efficiency batteries", tons=2)]}, 100, 105),
        (200, {"weapons": ["single turret"], "sensors": {"grade": "improved"}}, 45, 45),
    ],
)
def test_auto_power_is_the_fewest_whole_tons(tons, keys, needed, power):
    ship = sheet(tons, 12, **keys)
    assert (ship.power_needed, ship.power) == (needed, power)


@pytest.mark.parametrize(
    ("tons", "tl", "jump", "computer", "model"),
    [
        (200, 12, 0, {}, "computer/5"),
        (200, 12, 2, {}, "computer/10"),
        (200, 12, 2, {"options": ["bis"]}, "computer/5"),
        (200, 12, 2, {"software": ["evade/1", "fire control/1"]}, "computer/15"),
        (5000, 12, 2, {"software": ["evade/2", "fire control/4"]}, "computer/20"),
        (5001, 12, 2, {"software": ["evade/2", "fire control/4"]}, "core/40"),
        (200, 10, 1, {"software": ["advanced fire control/1"]}, "core/40"),
        (6000, 15, 6, {}, "computer/30"),
        (6000, 9, 1, {"software": ["evade/3", "fire control/5"]}, "core/40"),
    ],
)
def test_auto_computer_is_the_cheapest_that_serves(tons, tl, jump, computer, model):
    assert sheet(tons, tl, jump=jump, computer=computer).computer == model


@pytest.mark.parametrize(
    ("tons", "keys", "staterooms", "common_tons"),
    [
        (99, {}, 0, 0),
        (200, {"crew": {"passengers": {"high": 2, "middle": 3, "basic": 1, "low": 4}}}, 3 + 6, 9),
        (200, {"crew": {"style": "military"}}, 3, 3),
        (200, {"crew": {"extra": {"marine": 5}}, "quarters": {"occupancy": 2}}, 4, 4),
        (200, {"crew": {"extra": {"marine": 5}}, "systems": ["barracks"]}, 2, 2),
        (200, {"crew": {"extra": {"marine": 5}}, "systems": [entry("barracks", tons=3)]}, 4, 4),
        (200, {"systems": ["high stateroom"]}, 1, 2.5),
        (200, {"systems": [entry("high stateroom", tons=9)]}, 1, 3.25),
        (200, {"systems": [entry("luxury stateroom", count=3)]}, 0, 7.5),
        (200, {"kind": "module", "crew": {"extra": {"marine": 5}}}, 0, 0),
        (200, {"kind": "station", "quarters": {"staterooms": 5}}, 5, 10),
    ],
)
def test_auto_staterooms_and_common_areas(tons, keys, staterooms, common_tons):
    ship = sheet(tons, **keys)
    assert (ship.staterooms, ship.common_tons) == (staterooms, common_tons)


def test_a_module_has_only_what_it_states():
    module = sheet(30, kind="module")
    assert used(module) == figures(0, 0.75, 0)
    assert (module.valid, module.hull_points, module.crew, module.computer, module.power_plant) == (
        True,
        0,
        0,
        None,
        None,
    )


@pytest.mark.parametrize(("tl", "mcr"), [(9, 0.003), (12, 0.01)])
def test_a_system_named_without_its_tl_is_the_latest_allowed(tl, mcr):
    assert used(sheet(200, tl, systems=["loading belt"]), "Systems") == figures(1, mcr, 1)
