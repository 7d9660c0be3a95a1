"""Figures that users of other programs have reported as wrong, or been unable to reproduce."""

import pytest
from drawing_board import entry, figures, sheet, under_switch, used

import hgtools as hg


@pytest.mark.parametrize(
    ("tons", "keys", "section", "expected"),
    [
        (
            100,
            {"hull": {"configuration": "streamlined"}, "armour": {"points": 4, "type": "crystaliron"}},
            "Armour",
            (6, 1.2),
        ),
        (200, {"jump": 2}, "J-Drive", (15, 22.5, 40)),
        (200, {"bridge": {"type": "smaller"}}, "Bridge", (6, 0.5)),
        (200, {"j_drive": {"jump": 2, "mods": ["size reduction"]}}, "J-Drive", (13.5, 24.75, 40)),
        (200, {"m_drive": {"thrust": 6, "mods": ["size reduction"] * 3}}, "M-Drive", (8.4, 36, 120)),
        (200, {"weapons": ["fixed mount"]}, "Weapons", (0, 0.1)),
        (200, {"systems": [entry("docking clamp type I", count=10)]}, "Craft", (10, 5)),
        (200, {"thrust": 2}, "M-Drive", (4, 8, 40)),
        (200, {"thrust": 0}, "M-Drive", (1, 2, 5)),
    ],
)
def test_a_reported_line(tons, keys, section, expected):
    assert used(sheet(tons, **keys), section) == figures(*expected)


def test_the_corvettes_upkeep_is_on_its_whole_price():
    ship = hg.load("patrol corvette").sheet()
    assert (ship.power_budget["basic"], ship.purchase_mcr, ship.maintenance_cr) == (80, 178.434, 14_870)


def test_the_corvette_can_be_priced_without_its_craft(tmp_path):
    ship = hg.load("patrol corvette", rules=under_switch(tmp_path, "craft_in_price", "no")).sheet()
    assert ship.purchase_mcr == pytest.approx(178.434 - 0.9 * (7.58 + 11.58))
    assert ship.craft_mcr == pytest.approx(7.58 + 11.58)


def test_a_close_structure_has_no_bonus_to_hull_points():
    assert sheet(50_000, hull={"configuration": "close structure", "options": ["reinforced"]}).hull_points == 27_500


def test_free_airlocks_are_for_each_full_hundred_tons():
    assert [sheet(tons).free_airlocks for tons in (99, 150, 200)] == [0, 1, 2]


def test_metal_hydride_is_priced_by_the_fuel():
    assert used(sheet(systems=[entry("metal hydride storage", capacity=20)]), item="hydride") == figures(40, 4)


def test_the_valiants_hull_points():
    assert sheet(30_000, hull={"options": ["reinforced"]}).hull_points == 16_500


def test_the_shuttle_cannot_run_everything_at_once():
    ship = hg.load("shuttle").sheet()
    assert ship.power_budget["basic"] + ship.power_budget["manoeuvre"] == 47.5
    assert (ship.power, ship.warning) == (45, "too little Power to run everything")
