"""The rules of battle dress, against the source's tables and arithmetic."""

import pytest
from garage import line, mode, part, worn

import hgtools as hg


@pytest.mark.parametrize(
    ("chassis", "tl", "expected"),
    [
        ("ultra-light", 9, (4, 0, 0, 10, 6, 30, 12, 0.05, 10_000)),
        ("ultra-light", 14, (8, 2, 4, 14, 25, 125, 36, 0.05, 30_000)),
        ("light", 12, (10, 2, 2, 16, 10, 50, 16, 0.07, 80_000)),
        ("medium", 13, (16, 4, 4, 22, 12, 60, 18, 0.1, 300_000)),
        ("heavy", 10, (16, 3, -2, 22, 2, 10, 3, 0.15, 500_000)),
        ("ultra-heavy", 18, (26, 7, 2, 32, 8, 40, 16, 0.25, 1_750_000)),
    ],
)
def test_a_four_line_suit_has_its_tables_figures_and_all_its_armour(chassis, tl, expected):
    sheet = hg.load({"name": "Suit", "kind": "battledress", "tl": tl, "chassis": chassis}).sheet()
    names = ("slots", "strength", "dexterity", "armour", "walk_kph", "speed_kph", "duration_hours", "shipping_tons")
    assert (*(getattr(sheet, name) for name in names), sheet.price_cr - 50_000 * sheet.armour) == expected
    assert sheet.valid


def test_heavy_armour_costs_a_point_of_dex_for_two():
    assert [worn(armour=armour).dexterity for armour in (22, 23, 24, 25, 28)] == [4, 3, 3, 2, 1]
    assert worn(armour=28, systems=["armoured coveralls"]).protection == 30


def test_modifications_go_by_chassis_and_armour():
    steps = {"strength": 4, "dexterity": 2, "speed": 2, "duration": 3}
    up = worn("heavy", 9, 10, modifications=steps)
    assert (up.strength, up.dexterity, up.speed_kph, up.duration_hours, up.spare_slots) == (7, 0, 12, 7.5, 13)
    assert up.price_cr == 1_000_000 * (1 + 0.4 + 1 + 0.5) + 30_000
    down = worn("heavy", 9, 10, modifications={"dexterity": -2, "speed": -1, "duration": -5})
    assert (down.dexterity, down.speed_kph, down.duration_hours, down.price_cr) == (-4, 6.7, 1.5, 525_000)


def test_a_space_of_weapons_takes_eight_slots_unless_it_is_carried():
    arms = ["recoilless rifle", "gauss pistol", part("vehicle heavy machinegun", carried=True), "light machinegun"]
    sheet = worn("ultra-heavy", weapons=arms)
    assert [(each["mount"], line(sheet, each["weapon"])) for each in sheet.weapons] == [
        ("shoulder mount", (16, 8_000)),
        ("slotted", (1, 500)),
        ("carried", (0, 10_000)),
        ("arm mount", (4, 3_000)),
    ]


def test_systems():
    radio = part("advanced communicator", features=["uplink", "encrypted"])
    sheet = worn(systems=["stealth II", radio, part("basic sensors", extra_bands=2), "synaptic robot brain"])
    assert [line(sheet, name) for name in ("stealth", "advanced", "basic", "synaptic")] == [
        (0, 1_200_000),
        (5, 24_000),
        (1, 40_000),
        (0, 540_000),
    ]
    assert sheet.crew == 0


def test_mobility():
    sheet = worn(systems=["powered wheels", "grav pack", "swimmer system"], modifications={"depth": 1})
    assert [mode(sheet, name)[0] for name in ("On roads", "On grav pack", "Swimming")] == [120, 200, 60]
    assert (sheet.safe_depth_m, sheet.crush_depth_m) == (150, 375)
    assert mode(worn("ultra-light", systems=["flight pack"]), "On flight pack") == (300, 200)


def test_the_user_supplies_what_the_source_has_lost():
    with pytest.raises(hg.InputError, match=r"source has lost the price and Slots .* cr = \.\.\., slots = \.\.\."):
        worn(systems=["laser anti-missile system"])
    sheet = worn(systems=[part("laser anti-missile system", custom={"cr": 90_000, "slots": 4})])
    assert line(sheet, "laser") == (4, 90_000)
    assert "you supplied" in sheet.remarks[0]
