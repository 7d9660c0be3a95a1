"""Fitting weapons, screens and ammunition (pp. 26-42, 81-83)."""

import pytest
from drawing_board import entry, figures, sheet, under_switch, used

import hgtools as hg

LASERS = entry("triple turret", weapons=["3 x beam laser"])


@pytest.mark.parametrize(
    ("weapon", "expected", "hardpoints"),
    [
        (entry("fixed mount", weapons=["3 x pulse laser"]), (0, 3.1, 12), 1),
        (entry("double turret"), (1, 0.5, 1), 1),
        (entry("triple turret", weapons=["pulse laser", "sandcaster", "missile rack"], count=2), (2, 6, 10), 2),
        (entry("quad turret", weapons=["4 x beam laser"]), (1, 4, 18), 1),
        (LASERS | {"pop_up": True}, (2, 3.5, 13), 1),
        (LASERS | {"hardened": True}, (1, 3.75, 13), 1),
        (LASERS | {"mods": ["long range", "energy efficient"]}, (1, 1 + 1.5 * 1.5, 10), 1),
        (LASERS | {"mods": ["increased size"]}, (1.2, 1 + 1.5 * 0.75, 13), 1),
        (LASERS | {"mods": {"best": "long range"}}, (1, 1 + 1.5 * 1.25, 13), 1),
        (entry("double turret", weapons=[entry("beam laser", mods=["accurate"]), "beam laser"]), (1, 1.625, 9), 1),
        (entry("missile barbette"), (5, 4, 0), 1),
        (entry("particle barbette", mods=["size reduction"] * 3), (3.5, 12, 15), 1),
        (entry("small meson gun bay"), (50, 50, 20), 1),
        (entry("medium particle beam bay", mods=["energy inefficient"]), (100, 30, 65), 1),
        (entry("large missile bay"), (500, 25, 20), 5),
        (entry("small improved repulsor bay"), (50, 33, 50), 1),
        (entry("point defence laser battery type III"), (20, 20, 30), 1),
        pytest.param(entry("meson spinal mount", multiple=2), (15_000, 4000, 2000), 150, id="example-p35"),
        (entry("particle spinal mount", improvement=2), (2975, 1200, 1000), 30),
        (entry("railgun spinal mount", multiple=7, improvement=3), (19_600, 4550, 3500), 196),
        (entry("solar pulse generator"), (0, 25_000, 2000), 0),
    ],
)
def test_a_weapon_on_hardpoints(weapon, expected, hardpoints):
    ship = sheet(50_000, 18, weapons=[weapon])
    assert used(ship, "Weapons") == figures(*expected)
    assert (ship.hardpoints_used, ship.valid) == (hardpoints, True)


@pytest.mark.parametrize(
    ("screen", "expected"),
    [
        ("meson screen", (10, 20, 30)),
        ("nuclear damper", (10, 10, 20)),
        ("black globe generator", (50, 100, 30)),
        ("white globe generator", (50, 1000, 100)),
        ("deflector screen", (5, 5, 10)),
        ("advanced energy shield", (10, 60, 100)),
    ],
)
def test_a_screen_needs_no_hardpoint(screen, expected):
    ship = sheet(200, 20, weapons=[screen])
    assert (used(ship, "Screens"), ship.hardpoints_used) == (figures(*expected), 0)


@pytest.mark.parametrize(("tons", "points"), [(5, 1), (34, 1), (35, 2), (69, 2), (70, 3), (99, 3), (100, 1), (299, 2)])
def test_firmpoints_and_hardpoints(tons, points):
    assert sheet(tons).hardpoints == points


@pytest.mark.parametrize(
    ("weapon", "expected", "firmpoints"),
    [
        (entry("fixed mount", weapons=["pulse laser"]), (0, 1.1, 3), 1),
        (entry("single turret", weapons=["plasma gun"]), (1, 2.7, 1 + 5), 1),
        (entry("fixed mount", weapons=["fusion gun"], mods=["energy efficient"]), (0, 2.3, 7), 1),
        (entry("particle barbette"), (5, 8, 12), 3),
        (entry("torpedo barbette"), (7, 3, 2), 3),
        (entry("missile barbette"), (7, 4, 0), 3),
    ],
)
def test_a_weapon_on_firmpoints(weapon, expected, firmpoints):
    ship = sheet(70, weapons=[weapon])
    assert used(ship, "Weapons") == figures(*expected)
    assert (ship.hardpoints_used, ship.valid) == (firmpoints, True)


def test_a_five_ton_fighter():
    ship = sheet(
        5,
        12,
        thrust=6,
        armour={"points": 2},
        bridge={"type": "cockpit"},
        weapons=[entry("fixed mount", weapons=["pulse laser"])],
    )
    # Armour 0.5, drive 0.3, plant 1, fuel 1, cockpit 1.5.
    assert (ship.problems, ship.cargo_tons, ship.crew) == ([], 0.7, 1)
    assert ship.total_mcr == pytest.approx(0.25 + 0.1 + 0.6 + 1 + 0.01 + 0.03 + 1.1)


def fill(item, **keys):
    return entry(item, count="fill", **keys)


@pytest.mark.parametrize(
    ("tons", "weapons", "mounts"),
    [
        (
            1000,
            [fill("triple turret"), entry("particle barbette", count=3)],
            ["Triple turret [empty] x7", "Particle barbette x3"],
        ),
        (
            1000,
            [fill("single turret", share=0.25), fill("fixed mount")],
            ["Single turret [empty] x2", "Fixed mount [empty] x8"],
        ),
        (1200, [fill("large missile bay")], ["Large missile bay x2"]),
        (
            1_000_000,
            [fill("fixed mount"), "meson spinal mount"],
            ["Fixed mount [empty] x9,925", "Meson spinal mount (TL12, 1x)"],
        ),
        (70, [fill("triple turret"), fill("fixed mount")], ["Fixed mount [empty] x3"]),
        (70, [fill("single turret"), fill("fixed mount")], ["Single turret [empty]", "Fixed mount [empty] x2"]),
        (69, [fill("particle barbette")], []),
    ],
)
def test_fill_takes_the_points_that_are_left(tons, weapons, mounts):
    ship = sheet(tons, weapons=weapons)
    assert [line.item for line in ship.entries if line.section == "Weapons"] == mounts
    assert ship.valid


def test_an_adjustable_hull_hides_any_weapon_for_nothing():
    ship = sheet(
        systems=["adjustable hull"], weapons=[entry("particle barbette", pop_up=True), LASERS | {"pop_up": True}]
    )
    assert (ship.valid, used(ship, "Weapons")) == (True, figures(6, 10.5, 28))


def test_mods_on_an_empty_mount_are_remarked_on():
    assert any("empty mount" in each for each in sheet(weapons=[entry("single turret", mods=["accurate"])]).remarks)


@pytest.mark.parametrize(
    ("store", "expected"),
    [
        (entry("standard missile", count=24), (2, 0.5)),
        (entry("nuclear missile", tons=3), (3, 1.35)),
        (entry("sand canister", count=40), (2, 0.05)),
        (entry("standard torpedo", count=6), (2, 0.9)),
        (entry("railgun spinal mount round", count=2), (40, 0.4)),
        (entry("large mass driver bay round"), (20, 0.2)),
        (entry("missile storage", tons=10), (10, 0)),
    ],
)
def test_ammunition_brings_its_own_space(store, expected):
    assert used(sheet(systems=[store]), "Ammunition") == figures(*expected)


def test_a_globe_stores_damage_in_the_jump_drive_and_bought_capacitors():
    ship = sheet(1000, jump=2, weapons=["black globe"], systems=[entry("capacitor", tons=4)])
    assert ship.facilities["points of globe capacitors"] == (55 * 0.2 + 4) * 50


@pytest.mark.parametrize(("setting", "mcr"), [("no", 287.5), ("yes", 312.5)])
def test_the_surcharge_switch_gives_the_tigresss_printed_turrets(tmp_path, setting, mcr):
    ship = hg.load("tigress", rules=under_switch(tmp_path, "surcharge_on_mounts", setting)).sheet()
    assert used(ship, "Weapons", "beam laser")[1] == mcr
