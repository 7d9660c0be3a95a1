"""What the handbook's components and software do for surveys and expeditions."""

from functools import reduce

import numpy as np
import pytest
from counted_dice import assert_follows, assert_share, at_least, dice, mapped, mixed
from test_expeditions import SCOUT, SURE, finds_fuel, stranded_exactly

import hgtools as hg

BARE = hg.load({"name": "Bare", "tl": 15, "hull": {"tons": 2000}, "sensors": {"grade": "military"}})


def with_(*items, ship=BARE):
    return reduce(lambda design, item: design.add(item), items, ship)


def surveyed(step, ship, **keys):
    return hg.campaign.survey(step, ship, trials=2000, seed=1, **keys)


@pytest.mark.parametrize(
    ("step", "items", "dm"),
    [
        ("distant sensors", ["small advanced observatory"], 3),
        ("distant sensors", ["small basic observatory", "small standard observatory", "improved signal processing"], 4),
        ("distant sensors", ["Science (general)", "chart room", "gravitational analysis suite"], 0),
        ("preliminary system", ["small advanced observatory"], 0),
        ("theory", ["Science (general)"], 1),
        ("theory", ["Science (general)", "Advanced Science (cosmology)"], 3),
        ("theory", ["Science (planetology)", "Science (any)", "Planetology/3", "Mentor/3", "Flight Operations/3"], 0),
        (
            "theory",
            ["chart room", "scientific suite", "Research Assist/2", "Advanced Science (general)"],
            2 + 1 + 2 + 2,
        ),
        ("detailed planet", ["chart room", "Planetology/2", "Science (planetology)"], 2 + 2),
        ("prediction", ["Science (cosmology)", "Planetology/3"], 3),
        ("rumours", ["Research Assist/3"], 0),
    ],
)
def test_equipment_adds_its_dm(step, items, dm):
    assert set(surveyed(step, with_(*items)).effect - surveyed(step, BARE).effect) == {dm}


def test_a_users_own_component_can_help(tmp_path):
    (tmp_path / "systems.csv").write_text("name,tons,mcr,dm,helps\ncore drill,2,1,2,planetology\n")
    ship = hg.load(BARE.to_dict() | {"systems": ["core drill"]}, rules=tmp_path)
    assert set(surveyed("detailed planet", ship).effect - surveyed("detailed planet", BARE).effect) == {2}


def test_an_observatory_and_mentor_save_time():
    plain = surveyed("distant sensors", BARE, sensors_dm=3)
    ship = with_("large advanced observatory", "small basic observatory", "Mentor/2")
    assert np.allclose(surveyed("distant sensors", ship).days, plain.days * (1 - plain.effect.clip(0) * 0.045))
    assert np.allclose(surveyed("distant sensors", ship, effect_multiplier=0).days, plain.days)
    assert np.allclose(surveyed("detailed planet", ship).days, surveyed("detailed planet", BARE).days * 0.8)


def test_an_observatory_surveys_the_next_stop():
    ship = with_("small advanced observatory", ship=SCOUT)
    trials = hg.expedition(ship, 3, skill=3, max_surveys=2, trials=20_000, seed=1).trials
    once = at_least(dice(2, 3 + 3), 14)
    assert_follows(trials.surveys, {1: once, 2: 1 - once})


def test_a_chart_room_helps_the_astrogator():
    def chain(effect):
        return -3 if effect <= -6 else -2 if effect < -1 else -1 if effect < 0 else min(effect + 1, 2) + (effect > 5)

    trials = hg.expedition(with_("chart room", ship=SCOUT), 2, skill=-3, trials=50_000, seed=1).trials
    jump_effect = mixed(mapped(dice(2, -3 + 2 - 2 - 4), chain), lambda dm: dice(2, -3 + dm - 4))
    assert_share(trials.ending == "misjumped", 1 - at_least(jump_effect, -2))


def test_a_gravitational_suite_finds_a_planet_to_sweep_beside():
    trials = hg.expedition(with_("gravitational analysis suite", ship=SCOUT), 4, reserve_weeks=0, **SURE).trials
    stranded = trials.ending == "stranded"
    assert_share(stranded, stranded_exactly(3, finds_fuel(-2 + 2)))
    assert_follows(((trials.days[stranded] - 3 * 28) * 24).round(), mapped(dice(1), lambda roll: roll * 10 * 2))


def test_the_handbooks_ramscoop_feeds_the_plant_but_fills_no_tank():
    trials = hg.expedition(with_("deep-space ramscoop", ship=SCOUT), 4, **SURE).trials
    assert set(trials.ending) == {"crossed"}
    assert_share(trials.sweeps == 1, finds_fuel(-2))


def test_containers_hold_fuel_and_bladders_need_a_hold():
    assert not hg.expedition(SCOUT.add("fuel/cargo container", capacity=10), 3, **SURE).trials.sweeps.any()
    bladder = SCOUT.add("collapsible fuel tank", capacity=100)
    assert 10 <= bladder.sheet().cargo_tons < 17
    assert [hg.expedition(bladder, width, **SURE).trials.sweeps.any() for width in (3, 4)] == [False, True]


def test_a_turbo_burns_its_doubled_fuel():
    trials = hg.expedition(SCOUT.replace(turbo=1, resize=False), 4, reserve_weeks=0, **SURE).trials
    assert set(trials.days[trials.ending == "stranded"].round(6)) == {12 * 7}  # Twice the fuel, burnt twice as fast.


def test_equipment_counts_can_be_swept():
    base = with_("small basic observatory", "deep-space ramscoop", "gravitational analysis suite", ship=SCOUT)
    last = len(base.spec.systems) - 1
    frame = hg.sweep(base, {f"systems.{last - back}.count": [0, 1] for back in range(3)})
    swept = hg.expeditions(frame, 4, trials=200, seed=1)
    picked = hg.expeditions([hg.pick(frame, label) for label in frame.index], 4, trials=200, seed=1)
    assert swept.mean_days.tolist() == picked.mean_days.tolist()
    assert swept.mean_days.nunique() == 8


def test_the_optimiser_finds_the_explorer_that_needs_no_stop():
    def crossed(frame):
        return hg.expeditions(frame, 4, base=SCOUT, skill=8, seed=1).crossed_share

    best = hg.optimise(SCOUT, tons=[200], parsecs=[2, 3, 4], maximise=crossed, top=1)
    assert (best.parsecs.item(), best.crossed.item()) == (4, 1)
