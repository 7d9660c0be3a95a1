import numpy as np
import pandas as pd
import pytest
from counted_dice import assert_follows, assert_share, at_least, dice, mapped, mixed
from scipy.stats import binomtest

import hgtools as hg

SCOUT = hg.load("scout/courier")
"""Jump-2, streamlined, with 23 tons of fuel. It burns 10 tons a parsec, and a ton in four weeks."""
SURE = {"skill": 8, "max_surveys": 0, "trials": 20_000, "seed": 1}
"""A crew that never misjumps, and looks for fuel only by sweeping."""
FUEL = 24 / 36 + 5 / 36 + 2 / 216
"""The chance that an object is a comet or a gas giant."""


def finds_fuel(dm):
    def objects(roll):
        return {0: 1} if roll < 8 else {1: 1} if roll < 10 else dice(1, sides=3) if roll < 12 else dice(1, roll - 12)

    return sum(chance * (1 - (1 - FUEL) ** count) for count, chance in mixed(dice(2, dm), objects).items())


def stranded_exactly(spare_tons, find):
    """Follow the odds of the days of plant fuel left, through one jump and then sweep after sweep."""
    searching, stranded = mapped(dice(6, 148), lambda hours: int(spare_tons * 28 - hours / 24)), 0
    while searching:
        after = mixed(searching, lambda left: mapped(dice(6), lambda days: left - days))
        stranded += sum(chance for left, chance in after.items() if left < 0)
        searching = {left: chance * (1 - find) for left, chance in after.items() if left >= 0}
    return stranded


def test_a_rift_within_range_takes_only_its_jumps():
    one = hg.expedition(SCOUT, 2, **SURE).trials
    assert set(one.ending) == {"crossed"}
    assert_follows((one.days * 24).round(), dice(6, 148))
    three = hg.expedition(SCOUT.replace(parsecs=5), 5, **SURE).trials
    assert (set(three.jumps), set(three.sweeps)) == ({3}, {0})
    assert_follows((three.days * 24).round(), dice(18, 3 * 148))


@pytest.mark.parametrize(("parsecs", "dm"), [(3, -1), (4, -2)])
def test_the_chance_of_being_stranded(parsecs, dm):
    trials = hg.expedition(SCOUT, parsecs, reserve_weeks=0, **SURE).trials
    assert_share(trials.ending == "stranded", stranded_exactly(3, finds_fuel(dm)))
    assert np.allclose(trials.days[trials.ending == "stranded"], 3 * 28)


def test_a_reserve_shortens_the_first_jump():
    trials = hg.expedition(SCOUT, 3, **SURE).trials
    assert_share(trials.ending == "stranded", stranded_exactly(13, finds_fuel(-1)))
    assert set(trials.parsecs_covered[trials.ending == "stranded"]) == {1}


def test_a_located_object_is_visited_and_then_helps_the_sweeps():
    trials = hg.expedition(SCOUT, 4, reserve_weeks=0, survey_index=12, **SURE).trials
    glitch = 5 / 36
    exact = glitch * stranded_exactly(3, finds_fuel(-2)) + (1 - FUEL - glitch) * stranded_exactly(3, finds_fuel(0))
    assert_share(trials.ending == "stranded", exact)
    assert_share(trials.sweeps == 0, FUEL)
    # Two jumps, a day to gather, and half a day to refine 20 tons and a week's fuel for the plant.
    assert trials.days[trials.sweeps == 0].mean() == pytest.approx(
        2 * 169 / 24 + 1 + (20 + 169 / 24 / 28) / 40, abs=0.02
    )


def test_distant_surveys_go_on_until_index_twelve():
    ship, once = SCOUT.replace(sensors="improved"), at_least(dice(2, 1 + 4), 14)
    trials = hg.expedition(ship, 3, skill=4, max_surveys=3, trials=20_000, seed=1).trials
    assert_follows(trials.surveys, {1: once, 2: (1 - once) * once, 3: (1 - once) ** 2})
    assert not hg.expedition(SCOUT, 3, skill=1, seed=1).trials.surveys.any()


def test_unrefined_fuel_risks_a_misjump():
    def misjump(dm):
        def chain(effect):
            return (
                -3 if effect <= -6 else -2 if effect < -1 else -1 if effect < 0 else min(effect + 1, 2) + (effect > 5)
            )

        return 1 - at_least(mixed(dice(2, -2 - 4), lambda effect: dice(2, chain(effect) + dm - 4)), -2)

    for ship, dm in ((SCOUT, 0), (SCOUT.remove("fuel processor"), -2)):
        trials = hg.expedition(ship, 4, skill=0, reserve_weeks=0, survey_index=12, trials=50_000, seed=1).trials
        assert_share(trials.ending[trials.refuellings == 1] == "misjumped", misjump(dm))


def test_ramscoops_collectors_and_bladders():
    scooping = hg.expedition(SCOUT.add("ramscoops"), 10, reserve_weeks=0, **SURE).trials
    assert set(scooping.ending) == {"crossed"}
    refill_days = (20 + 169 / 24 / 28) / (50 / 7 - 1 / 28)
    assert scooping.days.mean() == pytest.approx(5 * 169 / 24 + 4 * refill_days, abs=0.02)
    collecting = hg.expedition(SCOUT.add("collector").replace(parsecs=0), 8, **SURE).trials
    assert collecting.days.mean() == pytest.approx(4 * (7 + 169 / 24), abs=0.02)
    assert not hg.expedition(SCOUT.add("collapsible fuel tank", capacity=10), 3, **SURE).trials.sweeps.any()


def test_a_search_that_cannot_succeed_ends():
    ship = SCOUT.replace({"fuel.extra_tons": 200, "j_drive.jump": 1})
    result = hg.expedition(ship, 60, skill=8, max_surveys=0, reserve_weeks=600, trials=200, seed=1)
    assert set(result.trials.ending) <= {"stranded", "overdue"}
    assert result.summary().median_days.isna().all()


def test_the_summary_describes_the_trials():
    result = hg.expedition(SCOUT, [3, 5], trials=4000, seed=1)
    for row, (parsecs, trials) in zip(result.summary().itertuples(), result.trials.groupby("parsecs"), strict=True):
        days = trials.days[trials.ending == "crossed"]
        assert (row.parsecs, row.crossed_share) == (parsecs, len(days) / 4000)
        assert row.crossed_share + row.stranded_share + row.misjumped_share + row.overdue_share == pytest.approx(1)
        assert [row.median_days, row.p90_days] == list(np.quantile(days, [0.5, 0.9], method="inverted_cdf"))
        assert row.mean_days == pytest.approx(days.mean())
        interval = binomtest(int((trials.ending == "stranded").sum()), 4000).proportion_ci(method="wilson")
        assert [row.stranded_low, row.stranded_high] == pytest.approx(list(interval))
    assert hg.charts.expedition(result).data[1].y[-1] == pytest.approx(row.crossed_share, abs=0.005)


def test_workers_change_nothing():
    one, two = (hg.expedition(SCOUT, 3, trials=40_000, seed=4, workers=workers).trials for workers in (1, 2))
    pd.testing.assert_frame_equal(one, two)


def test_a_sweeps_rows_cross_as_their_own_designs_do():
    systems = [["fuel processor"], ["ramscoops"], ["improved signal processing", "fuel scoops"]]
    frame = hg.sweep(
        SCOUT, {"systems": systems}, tons=[100, 300], jump=[0, 1, 2], sensors=["civilian", "improved"],
        configuration=["streamlined", "standard"],
    ).sample(frac=0.8, random_state=1)  # fmt: skip
    swept = hg.expeditions(frame, 4, trials=200, seed=1)
    picked = hg.expeditions([hg.pick(frame, label) for label in frame.index], 4, trials=200, seed=1)
    for column in ("stranded_share", "median_days"):
        assert np.array_equal(swept[column], picked[column], equal_nan=True)
    assert swept.stranded_share.isna().equals(swept.jump == 0)
    assert "stranded_share" not in frame
    front = hg.pareto(swept, minimise=["total_mcr", "stranded_share"])
    assert hg.pick(front, front.index[0]).sheet().total_mcr == front.total_mcr.iloc[0]


def test_a_frame_without_its_base():
    frame = hg.sweep(SCOUT, weeks=[4, 52])
    expected = hg.expeditions(frame, 4, seed=1).stranded_share
    frame.attrs.clear()
    with pytest.raises(hg.InputError, match="base="):
        hg.expeditions(frame, 4)
    assert hg.expeditions(frame, 4, base=SCOUT, seed=1).stranded_share.equals(expected)
    assert expected[0] > expected[1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hg.expedition("launch", 3), "jump drive"),
        (lambda: hg.expedition("example warp ship", 3), "ordinary jump drive"),
        (lambda: hg.expedition(SCOUT.replace(parsecs=0), 3), "aren't enough for one parsec"),
        (lambda: hg.expedition(SCOUT, 0), "parsecs: expected at least 1"),
        (lambda: hg.expedition(SCOUT, 3, trials=0), "trials"),
        (lambda: hg.expeditions([], 3), "no designs"),
        (lambda: hg.expeditions([SCOUT], [3, 4]), "one number"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(hg.InputError, match=message):
        call()


def test_an_expedition_goes_by_the_users_own_tables(folder):
    (folder / "mine").mkdir()
    (folder / "mine" / "armour.csv").write_text("name,mcr_per_ton\ncrystaliron,0.4\n")
    usual, dearer = (hg.expeditions("scout/courier", 2, trials=10, rules=rules) for rules in (None, "mine"))
    assert dearer.total_mcr[0] - usual.total_mcr[0] == pytest.approx(6 * 0.2)
    with pytest.raises(hg.InputError, match="keeps the rules that it was made with"):
        hg.expeditions(hg.sweep("scout/courier", jump=[2]), 2, rules="mine")
