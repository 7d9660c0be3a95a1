import re

import numpy as np
import pytest
from counted_dice import assert_follows, assert_share, at_least, dice, mapped, mixed

import hgtools as hg

campaign = hg.campaign


def last(steps, *ship, **arguments):
    return campaign.survey(steps, *ship, trials=30_000, seed=2, **arguments).groupby("trial").tail(1)


def gains(target, dm=0, factor=1):
    return mapped(dice(2, dm - target), lambda effect: max(effect, 0) * factor)


@pytest.mark.parametrize(
    ("method", "count", "hours", "index"),
    [
        ("unique information", 0, 0, {6: 1}),
        ("rumours", 1, 24, {0: 1}),
        ("records", 1, 24, {0: 1}),
        ("prediction", 1, 24, {0: 1}),
        ("theory", 2, 24, gains(12, 1)),
        ("distant sensors", 2, 24, gains(8, 2, factor=2)),
        ("preliminary comet", 2, 1, gains(6, 2)),
        ("preliminary planet", 6, 1, gains(6, 2)),
        ("preliminary gas giant", 12, 1, gains(6, 2)),
        ("preliminary system", 3, 24, gains(6, 2)),
        ("detailed comet", 1, 24, {0: 1 / 36, 10: 35 / 36}),
        ("detailed planet", 3, 24, {0: 1 / 36, 10: 35 / 36}),
        ("detailed belt", 3, 72, {0: 1 / 36, 10: 35 / 36}),
        ("focussed expedition", 0, 0, {10: 1}),
    ],
)
def test_each_way_to_raise_the_index(method, count, hours, index):
    result = last(method, science_dm=1, sensors_dm=2)
    assert_follows(result.survey_index, index)
    assert_follows((result.days * 24).round(), mapped(dice(count), lambda roll: roll * hours))


def test_each_source_helps_the_theory_once():
    sure = last(["rumours", "rumours", "records", "theory"], carouse_dm=6, investigate_dm=6)
    assert_follows(sure.survey_index, gains(12, 4))
    odds = mixed({0: 21 / 36, 2: 15 / 36}, lambda dm: gains(12, dm))
    assert_follows(last(["prediction", "theory"]).survey_index, odds)


def test_only_the_best_distant_survey_counts():
    once = gains(8, factor=2)
    odds = mixed(once, lambda first: mapped(once, lambda second: 3 + max(first, second)))
    result = last(["distant sensors"] * 2, start=3)
    assert_follows(result.survey_index, odds)
    assert_follows(result.days, dice(4))


def test_a_second_system_survey_adds_half():
    odds = mixed(gains(6), lambda first: mapped(gains(6), lambda second: 8 + first + second // 2))
    assert_follows(last(["system", "system"], start=8).survey_index, odds)


def test_surveys_of_one_object_stop_at_ten_and_lower_nothing():
    assert_follows(last("preliminary planet", start=8).survey_index, mapped(gains(6), lambda gain: min(8 + gain, 10)))
    assert set(last(["preliminary planet", "detailed planet"], start=12).survey_index) == {12}


def test_a_ships_sensors_and_best_signal_processing_count():
    ship = hg.load("scout/courier").replace(sensors="improved")
    ship = ship.add("improved signal processing").add("enhanced signal processing")
    assert_follows(last("distant sensors", ship).effect, dice(2, 1 + 4 - 8))
    assert_follows(last("theory", ship).effect, dice(2, -12))


def test_an_observatory_saves_time_down_to_a_tenth():
    plain, helped, best = (last("distant sensors", sensors_dm=7, effect_multiplier=each) for each in (0, 3, 100))
    assert np.allclose(helped.days, plain.days * (1 - 0.03 * plain.effect))
    assert np.allclose(best.days, plain.days / 10)


def test_array_arguments_become_columns():
    result = last("distant sensors", sensors_dm=[[0], [4]], start=[0, 1])
    assert result.groupby(["sensors_dm", "start"]).survey_index.max().tolist() == [8, 9, 16, 17]


def test_revealed():
    assert campaign.revealed(0) == []
    assert campaign.revealed(5)[-1] == "gas giants"
    assert campaign.revealed(30) == campaign.revealed(12)


@pytest.fixture(scope="module")
def made():
    return campaign.star_systems(600, seed=5)


def test_a_system_is_told_level_by_level(made):
    stars, bodies = made.stars, made.bodies
    number = min(
        set(stars.system[stars.kind == "brown dwarf"])
        & set(stars.system[(stars.role == "primary") & (stars.spectral_class == "K")])
        & set(bodies.system[(bodies.kind == "small gas giant") & (bodies.star == 1) & bodies.anomaly.isna()])
        & set(bodies.system[(bodies.kind == "terrestrial") & bodies.mainworld & (bodies.atmosphere > 0)])
    )
    home = next(bodies[(bodies.system == number) & bodies.mainworld].itertuples())
    first_known = {"Primary": 1, "main sequence": 2, "K main": 3, "brown dwarf": 4, "gas giant": 5, "terrestrial": 6}
    first_known |= {"has an atmosphere": 7, r"Size \d+-\d": 8, f"Size {home.size}, Atmosphere {home.atmosphere},": 9}
    first_known |= {"Population": 9, home.uwp: 10, "mainworld": 10}
    told = [campaign.tell(made, number, index) for index in range(13)]
    drawn = [hg.charts.star_system(made, number, index).to_json() for index in range(13)]
    for texts in (told, drawn):
        found = {words: min(at for at, text in enumerate(texts) if re.search(words, text)) for words in first_known}
        assert found == first_known


def test_estimates_hold_the_truth(made):
    for number in range(15):
        worlds = made.bodies[(made.bodies.system == number) & made.bodies.uwp.notna()]
        worlds = worlds[worlds.mainworld | ~worlds.anomaly.isin(["eccentric orbit", "transient"])]
        bands = re.findall(r"Atmosphere (\d+)-(\d+)", campaign.tell(made, number, 8))
        assert all(int(low) <= air <= int(high) for (low, high), air in zip(bands, worlds.atmosphere, strict=True))


@pytest.mark.parametrize(("kind", "index"), [("terrestrial", 11), ("planetoid belt", 12)])
def test_bodies_on_wild_orbits_are_rogues(made, kind, index):
    rogues = made.bodies.query("anomaly in ['transient', 'eccentric orbit'] and kind == @kind and not mainworld")
    before, after = (campaign.tell(made, rogues.system.iloc[0], each).count(kind) for each in (index - 1, index))
    assert after > before


def test_remote_detection_p13():
    assert campaign.detection_index("brown dwarf", [0, 1, 2, 9]).tolist() == [4, 5, 6, 6]
    assert campaign.detection_index(["gas giant", "comet"], 5).tolist() == [11, 12]


@pytest.mark.parametrize(
    ("location", "parsecs", "dm"),
    [("deep space", 2, -2), ("known object", 1, 1), ("system hex", 0, 4), ("oort cloud", 0, 6), ("Kuiper belt", 0, 8)],
)
def test_sweeps_p14(location, parsecs, dm):
    def objects(roll):
        return {0: 1} if roll < 8 else {1: 1} if roll < 10 else dice(1, sides=3) if roll < 12 else dice(1, roll - 12)

    sweeps, found = campaign.rogue_sweeps(location, parsecs, trials=30_000, seed=1)
    assert_follows(sweeps.objects, mixed(dice(2, dm), objects))
    assert_follows(sweeps.days, dice(6))
    assert set(sweeps.trial[sweeps.fuel]) == set(found.trial[found.fuel])


def test_natures_of_rogues_p14():
    rare = ["extremely unusual object", "wreck", "dangerous object", "gravity or radiation anomaly"]
    rare += ["once-inhabited body", "dense gas cloud", "large comet", "dwarf planet", "planetoid cluster", "planet"]
    odds = dict.fromkeys([*rare, "gas giant", "highly unusual large body"], 1 / 216)
    odds |= {"sensor glitch": 5 / 36, "tiny comet": 24 / 36, "comet": 5 / 36}
    assert_follows(campaign.rogue_sweeps("Kuiper belt", trials=30_000, seed=1).objects.nature, odds)


def test_gravitic_examples_p22():
    stars = campaign.gravitic_search("star", 30, seed=1)
    assert_follows(stars.hours, mapped(dice(1), lambda roll: roll * 300))
    assert stars.detected.all()
    assert campaign.gravitic_dm("planet", [3, 4, 8]).tolist() == [0, -1, -2]
    assert campaign.gravitic_odds("planet", [3, 8], dm=1) == pytest.approx([1, at_least(dice(2, -1), 10)])
    both = campaign.gravitic_search(["planet", "star"], 8, 1, seed=1)
    assert_share(both.detected[both.body == "planet"], 3 / 36)
    assert both.detected[both.body == "star"].all()


def test_printed_examples():
    assert campaign.sweeps_to_cross(1) == 2000
    assert campaign.jump_limit_au(1_392_000) == pytest.approx(0.93, abs=0.005)
    assert campaign.jump_limit_au(13_300_000) / 100 == pytest.approx(0.089, abs=0.0005)  # Printed as 0.9 AU.
    assert campaign.jump_shadow_au(["Ia", "III", "V", "white dwarf", "black hole"]).tolist() == [
        1750,
        200,
        0.93,
        0.007,
        1.6,
    ]
    assert campaign.supernova_front_years([1, 3]).tolist() == [33, 99]
    assert campaign.perceived_gravity_g([40, 50, 51], "early").tolist() == [4, 5, np.inf]
    assert campaign.cloud_jump_dm([["nebula"], ["protostar"]], [False, True]).tolist() == [[-4, -2], [-8, -4]]
    assert campaign.cloud_sensors_dm([["nebula"], ["T Tauri"]], [False, True]).tolist() == [[-2, -6], [-4, -4]]


def test_rolled_hazards():
    damage = campaign.black_hole_damage(hg.load("scout/courier"), [0.005, 0.006], seed=1)
    assert_follows(damage.damage[damage.distance_au == 0.005], mapped(dice(1), lambda roll: 100 // roll))
    assert not damage.damage[damage.distance_au == 0.006].any()
    for hours, rows in campaign.protostar_rads([1, 2], seed=1).groupby("hours"):
        assert_follows(rows.rads / 100, dice(3 * hours))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: campaign.survey("distant sensor sweep"), 'Did you mean "distant sensors"'),
        (lambda: campaign.survey([]), "steps"),
        (lambda: campaign.survey("theory", "scout/courier"), "hg.load"),
        (lambda: campaign.survey("theory", trials=10**9), "limit"),
        (lambda: campaign.survey("theory", science_dm=[1, 2], start=[1, 2, 3]), "don't match"),
        (lambda: campaign.survey("theory", science_dm=[]), "no values"),
        (lambda: campaign.jump_shadow_au("quasar"), "unknown kind of body"),
        (lambda: campaign.jump_shadow_au([["V"], "V"]), "differ in length"),
        (lambda: campaign.supernova_front_years(-1), "parsecs: expected at least 0"),
        (lambda: campaign.tell(campaign.star_systems(2), 2), "system: expected at most 1"),
        (lambda: campaign.tell(campaign.star_systems(2).stars), "result of star_systems"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(hg.InputError, match=message):
        call()
