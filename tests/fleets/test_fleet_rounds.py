"""What happens between attacks: criticals, repair, radiation, morale, movement, launching and leaving."""

import re

import numpy as np
import pytest
from fleet_yard import fight, many, near, ship, tally, turrets

import hgtools as hg

GUN = ship(many("small particle beam bay"))
SHIELDED = ["radiation shielding"]
TWO_D = np.convolve(np.ones(6), np.ones(6)) / 36


def test_a_tenth_of_the_hull_brings_a_critical_and_one_in_six_is_on_the_hull():
    # 45 damage is a tenth of 440 and more, and not of 480.
    trials = 6_000
    assert set(fight(GUN, ship(tons=1_200), trials=50).trials["b_criticals"]) == {0}
    result = fight(GUN, ship(tons=1_100), trials=trials).trials
    assert set(result["b_criticals"]) == {1}
    assert set(440 - 45 - result["b_hull"]) == {0, 5, 9, 14, 18, 22, 27}
    assert near((result["b_hull"] < 395).mean(), 1 / 6, trials)


@pytest.mark.parametrize(
    ("weapon", "tons", "criticals"),
    [
        ("particle barbette", 2_000, 1),
        ("particle barbette", 2_100, 0),
        ("small particle beam bay", 10_000, 1),
        ("small particle beam bay", 10_100, 0),
        ("medium particle beam bay", 100_000, 1),
        ("medium particle beam bay", 100_100, 0),
        ("large particle beam bay", 500_000, 1),
    ],
)
def test_extra_criticals_and_the_ships_that_ignore_them(weapon, tons, criticals):
    def scored(fire_control):
        attacker = ship(many(weapon), software=[f"fire control/{fire_control}"])
        return fight(attacker, ship(tons=tons), switches={"extra_criticals": True}).trials.loc[0, "b_criticals"]

    assert (scored(2), scored(3)) == (0, criticals)


def test_repair_costs_severity():
    def rounds_silent(skill, **criticals):
        return 3 - tally(
            fight(hg.Combatant(GUN, criticals=criticals, crew_skill=skill), ship(tons=400_000), rounds=3), "attacks"
        )

    assert rounds_silent(1, power_plant=4) == 1
    assert rounds_silent(1, power_plant=4, sensors=5) == 2
    assert rounds_silent(2, power_plant=4, sensors=5) == 1
    beyond = fight(hg.Combatant(GUN, criticals={"sensors": 6}), ship(), rounds=3)
    assert beyond.trials.loc[0, ["winner", "ending", "rounds"]].tolist() == ["b", "disabled", 1]


def test_five_rounds_of_radiation_disable_a_crew():
    def lasts(attacker, *weapons, **more):
        target = ship(
            *weapons,
            *(turrets("railgun", mods=[mod]) for mod in ("high yield", "long range")),
            turrets("railgun", mods=["high yield", "long range"]),
            turrets("railgun"),
            **more,
        )
        return fight(attacker, target, rounds=9, range="long").trials.loc[0, "rounds"]

    mesons = ship(many("small meson gun bay", 5))
    assert [lasts(GUN), lasts((GUN, 3)), lasts(GUN, options=SHIELDED)] == [5, 5, 9]
    assert [lasts(mesons, options=SHIELDED), lasts((mesons, 3), many("meson screen"))] == [5, 9]


def test_morale_follows_2d_with_a_flagships_dm():
    trials, bays = 8_000, many("small meson gun bay", 4)
    target = ship(many("meson screen"), turrets("railgun"))
    # The margin is 0 for 150 damage, less 45 screened. Only a's Crew Skill of 2 becoming 3 changes that, to 240.
    flagship = ship(bays, systems=["command bridge"])
    for attacker, dm in ((ship(bays), 0), (flagship, 1)):
        result = fight(
            attacker, hg.Combatant(target, crew_skill=2), 2, trials=trials, crew_skill=2, switches={"morale": True}
        )
        second_round = hg.fleet_sheet(target).hull - result.trials["b_hull"] - (150 - 55)
        assert near((second_round > 150).mean(), TWO_D[10 - dm :].sum() * (1 - TWO_D[10]), trials)


@pytest.mark.parametrize(("thrusts", "rounds"), [((3, 2), 2), ((2, 0), 5), ((1, 1), 5)])
def test_thrust_adds_up_to_leave_long_range(thrusts, rounds):
    a, b = (ship(many("small fusion gun bay"), thrust=thrust) for thrust in thrusts)
    closing = ({"range": "medium"},) * 2
    assert [tally(fight(a, b, each, "long", doctrine=closing), "attacks") for each in (rounds - 1, rounds)] == [0, 1]


def test_the_slowest_ship_sets_the_pace_unless_it_is_detached():
    fast, slow = ship(many("small fusion gun bay"), thrust=5), ship(thrust=2, name="Slow")
    closing, anchored = ({"range": "medium"}, {}), ship(thrust=0, options=SHIELDED)
    assert tally(fight([fast, slow], anchored, 5, "long", doctrine=closing), "attacks") == 1
    behind = hg.Combatant(slow, doctrine="reserve")
    assert tally(fight([fast, behind], anchored, 5, "long", doctrine=closing), "attacks") == 4


def test_the_faster_fleet_keeps_its_range():
    sniper, brawler = (
        ship(many("small particle beam bay"), thrust=4),
        ship(many("large railgun bay", 5), thrust=4, options=SHIELDED),
    )
    result = hg.fleet_battle(sniper, brawler, trials=20, seed=1, max_rounds=4, allow_invalid=True)
    assert (tally(result, "attacks"), tally(result, "attacks", "b")) == (4, 0)


def test_breaking_off():
    def flight(runner, **more):
        result = fight(
            ship(many("small fusion gun bay"), thrust=2), runner, 30, doctrine=({}, {"flee": "always"}), **more
        )
        return result, result.trials.loc[0, ["winner", "cause", "rounds"]].tolist()

    assert flight(ship(thrust=3, options=SHIELDED))[1] == ["a", "outran", 5]
    result, ending = flight(ship(many("meson spinal mount"), jump=1, options=SHIELDED), jump_after=3)
    assert ending == ["a", "jumped", 3]
    assert (tally(result), tally(result, "attacks", "b")) == (3 * (6 + 1) * 10, 0)


def test_a_fleet_breaks_off_at_its_stated_losses():
    prey = ship(tons=400_000, options=SHIELDED)
    log = fight(ship(many("large particle beam bay", 8)), prey, 4, doctrine=({}, {"flee": 0.96})).log()
    assert log.index("Round 3") < log.index("Fleet b breaks off") < log.index("Round 4")


def test_tubes_launch_ten_a_round_and_the_rest_die_with_the_carrier():
    result = fight(
        "fleet carrier", ship(many("meson screen"), turrets("railgun"), tons=400_000, options=SHIELDED), 3, "long"
    )
    assert re.findall(r"(\d+) craft launched", result.log()) == ["30"] * 3
    assert result.damage.set_index("source").loc["fighters' standard missile", "launched"] == 30 + 60 + 90
    killer = ship(many("meson spinal mount", multiple=20), tons=900_000)
    result = fight("fleet carrier", killer, 1, crew_skill=(1, 6))
    assert result.losses.query("side == 'a'")["lost"].tolist() == [1, 270]
    assert "launched" not in fight(hg.Combatant("fleet carrier", launch_craft=False), GUN).log().split("missiles")[0]


def test_a_carrier_that_jumps_recovers_one_fighter_for_each_deck_and_round():
    # It is below its threshold after round 1, with 30 fighters out; three decks work for four rounds.
    hunter = ship(many("large meson gun bay", 20), many("meson screen"), thrust=9, tons=400_000, options=SHIELDED)
    orders = ({"flee": 0.999}, {"targets": "largest"})
    result = fight("fleet carrier", hunter, 6, doctrine=orders, jump_after=4)
    fighters = result.losses.set_index("class").loc["Heavy Fighter"]
    assert fighters[["captured", "escaped", "destroyed"]].tolist() == [30 - 12, 270 + 12, 0]


def test_battle_riders_are_launched_one_a_round_and_outlive_their_tender():
    tender = ship(tons=300_000, craft=[many("battle rider", 3)])
    result = fight(tender, ship(tons=900_000, armour=30), 2)
    assert result.damage.set_index("source").loc["meson spinal mount", "attacks"] == 1 + 2
    killer = ship(many("meson spinal mount", multiple=40), tons=900_000)
    doomed = fight(tender, killer, 1, crew_skill=(1, 6), doctrine=({}, {"targets": "largest"}))
    assert doomed.losses.query("side == 'a'")["lost"].tolist() == [1, 2]
    assert doomed.trials.loc[0, "cause"] == "round limit"


def test_dispersal_follows_the_task_chain():
    trials = 6_000
    scattering = hg.fleet(ship(many("small meson gun bay", 2)), dispersing=True, allow_invalid=True)
    dealt = hg.fleet_sheet(ship()).hull - fight(scattering, ship(), trials=trials).trials["b_hull"]
    effect = np.arange(4, 25) + 2 - 8 - 10
    chances = np.convolve(TWO_D, TWO_D)
    for damage, band in ((3 * 20 * 0.5, effect < 0), (4 * 20 * 0.75, effect == 0), (5 * 20 * 0.75, effect > 0)):
        assert near((dealt == damage).mean(), chances[band].sum(), trials)


@pytest.mark.parametrize(
    ("a", "b", "band"),
    [("C3D", "A1M", "Distant"), ("A1M", "a1m", "Short"), ("A1M", "C1M", "Long"), ("B1C", "B2L", "Long")],
)
def test_positions_on_the_chart_give_the_range(a, b, band):
    gun = ship(many("large particle beam bay"), thrust=0, software=["fire control/5"])
    log = fight(gun, gun, range=None, doctrine=({"position": a}, {"position": b})).log()
    assert f"fleet b is at {band} range" in log


def test_fleets_that_cannot_hurt_each_other_draw():
    assert hg.fleet_battle("free trader", "yacht", trials=1).trials.loc[0, "cause"] == "harmless"
    sandy = ship(turrets("pulse laser"), turrets("sandcaster", 50, 3))
    assert fight(sandy, sandy, 100).trials.loc[0, ["cause", "rounds"]].tolist() == ["harmless", 0]


@pytest.mark.parametrize("ships", [1, 3])
def test_a_fleet_that_must_detect_the_enemy_fires_once_any_ship_does(ships):
    # Basic sensors -4, Crew Skill +1, basic stealth -2, a running power plant +1 and active sensors +2: 10+ on 2D.
    hunter, trials = ship(many("small particle beam bay"), tons=1_000), 4_000
    quarry = ship(tons=4_000, options=["basic stealth"])
    result = fight((hunter, ships), quarry, trials=trials, switches={"detection": "rolled"})
    assert near((result.trials["b_hull"] < 1_600).mean(), 1 - (5 / 6) ** ships, trials)
    assert "the enemy." in str(result.log(0))
    assert (fight((hunter, ships), quarry, trials=50).trials["b_hull"] < 1_600).all()


def test_a_fleet_that_is_found_fights_back_in_the_next_round():
    keen = ship(many("small particle beam bay"), tl=15, sensors={"grade": "advanced"}, options=["advanced stealth"])
    blind = ship(many("small particle beam bay"), tl=11)
    shots = [tally(fight(keen, blind, rounds=n, switches={"detection": "rolled"}), "attacks", "b") for n in (1, 2)]
    assert shots == [0, 1]
