from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from counted_dice import assert_share
from hypothesis import given, settings
from hypothesis import strategies as st

import hgtools as hg

campaign = hg.campaign
SCOUT = hg.load("scout/courier")


def test_paint():
    assert campaign.paint_cost_cr([10, 100, 101, 400]).tolist() == [5000, 5000, 10_000, 20_000]
    assert campaign.paint_cost_cr(200, colours=[1, 2, 5], extra_designs=2).tolist() == [12_000, 12_000, 18_000]
    assert campaign.paint_cost_cr(SCOUT, 3) == 6000


def test_used_price():
    assert campaign.used_price_mcr(200, [0, 39.9, 40, 300]).tolist() == [200, 200, 20, 20]
    ages = pd.Series([0, 1, 1.5, 5, 6, 10, 11, 20, 21])
    assert campaign.used_price_mcr(200, 50, 100, ages).tolist() == [120, 120, 100, 100, 70, 70, 45, 45, 20]
    assert campaign.used_price_mcr(200, 30, 10, 3) == 208
    assert campaign.used_price_mcr(SCOUT, 45) == pytest.approx(3.69405)  # MCr36.9405 new, p. 160.


def test_bounty():
    assert campaign.mortgage_bounty_mcr(50, [False, True]).tolist() == [0.5, 1]
    assert campaign.mortgage_bounty_mcr(50, True, hostile=True) == 0


def test_the_towing_example():
    assert campaign.towed_rating(600, 3, [0, 300, 301, 1200, 1201]).tolist() == [3, 2, 1, 1, 0]


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(1, 5000), st.integers(0, 9), st.integers(0, 20_000))
def test_towing_rounds_as_exact_fractions_do(tenths, rating, towed_tenths):
    exact = Fraction(tenths * rating, tenths + towed_tenths) // 1
    assert campaign.towed_rating(tenths / 10, rating, towed_tenths / 10) == exact


def test_a_design_as_a_tug():
    assert campaign.towed_rating(SCOUT, "jump", SCOUT) == 1
    assert campaign.towed_rating(SCOUT, "Thrust", [0, 100, 101]).tolist() == [2, 1, 0]
    assert campaign.towed_rating(hg.load("launch"), "jump", [0, 5]).tolist() == [0, 0]
    assert campaign.towed_rating(SCOUT.replace({"m_drive.rated_tons": 300}), "thrust", [200, 500]).tolist() == [2, 1]


def test_the_grid_must_be_over_sixty_percent():
    assert campaign.jump_grid_holds([0, 0.6, 0.1 * 6, 0.61, 1]).tolist() == [False, False, False, True, True]


def test_the_three_checks():
    assert campaign.towing_odds([0, 2, 6, -5]) == pytest.approx([(15 / 36) ** 3, (26 / 36) ** 3, 1, 0])
    exact = 21 / 36 * 21 / 36 * 10 / 36
    assert campaign.towing_odds(1, patching_dm=-2) == pytest.approx(exact)
    trials = campaign.towing_trials(1, patching_dm=-2, seed=1)
    assert_share(trials.ready, exact)
    assert_share(trials.patching, 10 / 36)
    assert trials.equals(campaign.towing_trials(1, patching_dm=-2, seed=1))


def test_docking():
    types = campaign.docking_types()
    assert types.total_crew.tolist() == [1, 2, 2, 4, 2, 1]
    assert types.seconds.tolist() == [6, 18, 18, 24, 360, 6]
    assert campaign.docking_seconds("Pressurized Tube") == 24
    assert (types.tl.tolist(), types.tons.tolist()) == ([0, 0, 0, 0, 0, 18], [0, 0, 0, 0, 1, 0])


def test_single_values_give_plain_numbers():
    results = campaign.paint_cost_cr(100), campaign.used_price_mcr(1, 1), campaign.towed_rating(1, 1, 1)
    assert [type(each) for each in results] == [float, float, int]


def test_narrow_integers_do_not_overflow():
    assert campaign.towed_rating(np.int8([120]), np.int8([6]), np.int8([120])).tolist() == [3]


def test_charts_show_the_rules():
    never, refitted = hg.charts.used_price(100, refit_mcr=20, refitted_at_years=45).data
    at = np.searchsorted(never.x, [10, 42, 45.5, 48, 70])
    assert never.y[at].tolist() == [100, 10, 10, 10, 10]
    assert refitted.y[at].tolist() == [100, 10, 30, 26, 10]
    jump = hg.charts.towing(SCOUT).data[0]
    assert jump.x[jump.y == 1].max() == pytest.approx(100)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: campaign.used_price_mcr(10, [5, -1]), "age_years: expected at least 0, not -1"),
        (lambda: campaign.used_price_mcr(10, np.nan), "age_years: expected a finite number"),
        (lambda: campaign.used_price_mcr(10, 50, 5), "refit_age_years: say how long ago"),
        (lambda: campaign.used_price_mcr(10, 5, 5, 6), "older than the ship"),
        (lambda: campaign.used_price_mcr([1, 2], [1, 2, 3]), "don't match"),
        (lambda: campaign.paint_cost_cr(0), "tons: expected more than 0"),
        (lambda: campaign.paint_cost_cr("scout"), "tons: expected a number"),
        (lambda: campaign.paint_cost_cr(None), "tons: expected a number"),
        (lambda: campaign.paint_cost_cr(100, 0), "colours: expected at least 1"),
        (lambda: campaign.paint_cost_cr(100, 2.5), "colours: expected a whole number"),
        (lambda: campaign.towed_rating(100, 2, -5), "towed_tons"),
        (lambda: campaign.towed_rating(100, "jump", 5), "after a ship"),
        (lambda: campaign.jump_grid_holds(70), "at most 1"),
        (lambda: campaign.mortgage_bounty_mcr(5, "no"), "True or False"),
        (lambda: campaign.docking_crew("shotline!!x"), 'Did you mean "shot line"'),
    ],
)
def test_values_outside_the_rules(call, message):
    with pytest.raises(hg.InputError, match=message):
        call()


def test_colours_may_be_spelt_the_american_way():
    assert hg.campaign.paint_cost_cr(250, colors=4) == 3 * (5000 + 2 * 1000)


@pytest.mark.parametrize("name", ["grav tank", "powered suit", "endurance"])
@pytest.mark.parametrize(
    "use",
    [
        hg.campaign.paint_cost_cr,
        hg.campaign.mortgage_bounty_mcr,
        hg.campaign.docking_types,
        hg.charts.towing,
        lambda design: hg.campaign.towed_rating(design, "jump", 100),
        lambda design: hg.campaign.black_hole_damage(design, 0.001),
        lambda design: hg.campaign.survey("theory", design),
        lambda design: hg.expedition(design, 3),
        lambda design: hg.detection("scout/courier", design),
        lambda design: hg.hand_offs("scout/courier", design),
        lambda design: hg.damage("pulse laser", design),
    ],
)
def test_rules_for_ships_refuse_other_kinds(name, use):
    design = hg.load(name)
    with pytest.raises(hg.InputError, match=f"is a {design.kind}, and these rules are for High Guard's ships"):
        use(design)
