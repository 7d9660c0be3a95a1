from itertools import product

import numpy as np
import pytest

import hgtools as hg
from hgtools.formats.design_files import from_dict

COLUMNS = [
    "fighting_strength",
    "firepower",
    "gun_damage",
    "missile_damage",
    "salvo_size",
    "toughness",
    "missile_defence",
]
PULSE = {"item": "triple turret", "weapons": ["3 x pulse laser"]}
RACKS = {"item": "triple turret", "weapons": ["3 x missile rack"], "count": 4}


def rolls(count):
    return np.array([sum(fall) for fall in product(range(1, 7), repeat=count)])


def ship(**changes):
    keys = {"name": "Test", "tl": 12, "hull": {"tons": 400}, "m_drive": {"thrust": 4}, "weapons": [PULSE]}
    return from_dict(keys | changes, hg.load("launch").source)


def test_a_triple_pulse_turret_by_hand():
    # One round, so no lock: 2D + skill 1 + pulse 2 - evasion 1 against 8, for 2D + 4 + Effect - armour 6.
    effect = (rolls(2) + 2 - 8)[:, None]
    expected = np.where(effect >= 0, (rolls(2) + 4 + effect - 6).clip(0), 0).mean()
    assert ship(engagement={"range": "medium", "rounds": 1}).sheet().firepower == pytest.approx(expected, abs=1e-6)


def test_a_salvo_by_hand():
    # Twelve missiles less the two that the escort stops, Smart +1, evasion -1; 4D against armour 6.
    expected = (rolls(2) + 10 - 8).clip(0, 10).mean() * (rolls(4) - 6).clip(0).mean()
    sheet = ship(weapons=[RACKS], engagement={"rounds": 4}).sheet()
    assert sheet.salvo_size == 12
    assert sheet.firepower == pytest.approx(expected, abs=1e-6)


def test_launchers_fire_only_while_their_magazines_last():
    full = ship(weapons=[RACKS], engagement={"rounds": 4}).sheet().firepower
    assert ship(weapons=[RACKS]).sheet().firepower == pytest.approx(full / 2, abs=1e-5)
    stocked = ship(weapons=[RACKS], systems=[{"item": "missile storage", "tons": 4}])
    assert stocked.sheet().firepower == pytest.approx(full, abs=1e-5)


def test_weapons_need_power_gunners_and_range():
    battery = [PULSE | {"count": 4}]
    whole = ship(weapons=battery).sheet().firepower
    # Basic systems at half take 40, the drive 160 and each turret 13.
    assert ship(weapons=battery, power_plant={"power": 226}).sheet().firepower == pytest.approx(whole / 2, abs=1e-5)
    assert ship(weapons=battery, power_plant={"power": 200}).sheet().firepower == 0
    assert 0 < ship(weapons=battery, crew={"roles": {"gunner": 0}}).sheet().firepower < whole / 4
    assert ship(engagement={"range": "very long"}).sheet().firepower == 0


def test_a_ship_that_cannot_move_never_brings_short_ranged_guns_to_bear():
    guns = [{"item": "fusion barbette"}]
    frame = hg.sweep(ship(weapons=guns), thrust=[0, 1, 6], columns=COLUMNS)
    assert frame.firepower[0] == 0 < frame.firepower[1] < frame.firepower[2]
    assert frame.toughness.is_monotonic_increasing
    assert ship(weapons=guns, crew={"roles": {"pilot": 0}}).sheet().firepower == 0


def test_software_counts_only_within_the_bandwidth():
    def toughness(model, *software):
        return ship(computer={"model": model, "software": software}).sheet().toughness

    assert toughness("computer/5", "evade/1") == toughness("computer/5") < toughness("computer/10", "evade/1")


def test_armour_only_ever_helps_and_toughness_stays_finite():
    toughness = hg.sweep(ship(), armour=range(0, 200, 3), columns=COLUMNS).toughness
    assert toughness.is_monotonic_increasing
    assert np.isfinite(toughness).all()


@pytest.mark.parametrize("name", ["gazelle", "patrol corvette", "heavy fighter", "midu agashaam", "atlantic"])
def test_a_sweeps_rows_equal_their_sheets(name):
    base = hg.load(name)
    tons = base.spec.hull.tons
    varied = {"tons": [tons, tons * 3], "tl": [11, 15], "thrust": [0, 5], "armour": [0, 9], "target_armour": [0, 12]}
    for more in ({}, {"range": ["close", "long"], "computer": ["computer/5", "core/100"]}):
        frame = hg.sweep(base, **varied, **more, columns=COLUMNS)
        for label in frame.sample(6, random_state=1).index:
            sheet = hg.pick(frame, label).sheet()
            assert [getattr(sheet, column) for column in COLUMNS] == pytest.approx(frame.loc[label, COLUMNS].tolist())


@pytest.mark.parametrize("thrust", [1, 4, 6])
def test_fighting_strength_counts_the_chance_of_firing_first(thrust):
    # Both pilots have skill 1 and the escort has Thrust 4. A tie goes to the faster ship, or by lot.
    margin = rolls(2)[:, None] + thrust - rolls(2) - 4
    first = (margin > 0).mean() + (margin == 0).mean() * (np.sign(thrust - 4) + 1) / 2
    sheet = ship(m_drive={"thrust": thrust}).sheet()
    assert sheet.fighting_strength == pytest.approx(sheet.firepower * (sheet.toughness - 0.5 + first), abs=1e-5)
