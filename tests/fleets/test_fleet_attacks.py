"""One round's damage, against the book's examples and against sums done by hand."""

from math import ceil

import pytest
from fleet_yard import fight, many, near, ship, tally, turrets
from hypothesis import given
from hypothesis import strategies as st

import hgtools as hg

BAYS = ship(many("small particle beam bay", 50), tl=15, software=["advanced fire control/3"])
CARRIER = ship(armour=10, tl=15, software=["evade/2"])
MISSILES = ship(many("small missile bay", 10))


def test_the_books_fifty_particle_bays():
    assert tally(fight(BAYS, CARRIER)) == 2_000
    assert tally(fight(BAYS, CARRIER, switches={"dm_difference": "once"})) == 1_500


@given(
    weapon=st.sampled_from(
        [("particle barbette", 4, 3), ("medium particle beam bay", 8, 20), ("small meson gun bay", 5, 10)]
    ),
    count=st.integers(1, 12),
    armour=st.integers(0, 30),
    fire_control=st.integers(1, 5),
    skills=st.tuples(st.integers(0, 4), st.integers(0, 12)),
    band=st.sampled_from([("medium", 0), ("long", -2)]),
)
def test_any_battery_does_what_the_steps_give(weapon, count, armour, fire_control, skills, band):
    (item, base, multiple), rating = weapon, 0 if "meson" in weapon[0] else ceil(armour / 3.5)
    margin = ceil(skills[0] / 2) + fire_control - ceil(skills[1] / 2)
    effectiveness = sum(0.25 for least in (-5, -3, -1, 1, 3, 5) if margin + band[1] >= least)
    expected = int(max(base + margin - rating, 0) * (base > rating / 2) * multiple * count * effectiveness)
    attacker = ship(many(item, count), software=[f"fire control/{fire_control}"])
    assert tally(fight(attacker, ship(armour=armour), range=band[0], crew_skill=skills)) == expected


def test_armour_8_stops_damage_4_whatever_the_dms():
    attacker = ship(turrets("particle beam", 10), tl=15, software=["fire control/5"])
    assert tally(fight(attacker, ship(armour=25))) == 0
    assert tally(fight(attacker, ship(armour=25), switches={"armour_cutoff": False})) == (4 + 7 - 8) * 10 * 1.5


def test_fusion_bays_high_yield_reflec_and_reach():
    assert tally(fight(ship(many("small fusion gun bay", 2)), ship(armour=7))) == (6 + 1 - 2) * 20 * 0.75
    assert tally(fight(ship(many("small fusion gun bay", 2)), ship())) == 6 * 20 * 0.75
    assert tally(fight(ship(turrets("particle beam", 8, mods=["high yield"])), ship())) == (4 + 1) * 8 * 0.75
    assert tally(fight(ship(turrets("particle beam", 8)), ship(armour=7, options=["reflec"]))) == (4 - 3) * 8 * 0.75
    assert tally(fight(ship(many("small fusion gun bay", 2)), ship(), range="long")) == 0


def test_bays_are_poor_against_small_craft_and_excess_damage_carries():
    boat = ship(tons=50, name="Boat")
    result = fight(ship(many("medium particle beam bay")), (boat, 10))
    assert tally(result) == 8 * 20 * 0.5
    assert result.losses.set_index("class").loc["Boat", "lost"] == 80 // 20


def test_screens_and_then_sand():
    target = ship(many("nuclear damper", 2), turrets("sandcaster", 10, 3), turrets("railgun"))
    result = fight(ship(many("small fusion gun bay", 10)), target)
    assert (tally(result, "screens"), tally(result, "sand"), tally(result)) == (90, 30 * 0.75, 450 - 90 - 23)
    twice = fight((ship(many("small fusion gun bay", 10)), 2), target, rounds=2)
    assert (tally(twice, "screens"), tally(twice, "sand")) == (2 * 90, 2 * 30 * 0.75)
    mesons = fight(ship(many("small meson gun bay", 10)), ship(many("meson screen", 3), turrets("railgun"), armour=20))
    assert tally(mesons) == 375 - 135


@pytest.mark.parametrize(
    ("tons", "band", "needed"), [(400_000, "long", 3), (400_000, "medium", 1), (6_000, "medium", 5)]
)
def test_a_spinal_mount_hits_as_2d_does(tons, band, needed):
    attacker, trials = ship(many("meson spinal mount", multiple=2)), 4_000
    result = fight(attacker, ship(tons=tons, software=["evade/1"]), range=band, trials=trials, crew_skill=2)
    # Crew Skill 2, +6 for size, -1 for Evade; -2 at Long range, and -4 against 10,000 tons or less.
    chance = sum(one + other >= needed for one in range(1, 7) for other in range(1, 7)) / 36
    assert near(tally(result, "hits"), chance, trials)
    assert tally(result) == pytest.approx(tally(result, "hits") * min(12_000, tons / 2.5))


def test_a_spinal_mount_cannot_hit_a_small_ship():
    assert tally(fight(ship(many("meson spinal mount")), ship(tons=1_000)), "attacks") == 0


def defended(*weapons, **more):
    """Under 7,500 tons it has no electronic warfare."""
    return ship(*weapons, turrets("railgun"), tons=7_000, **more)


def test_salvo_defence_stops_missiles_and_half_as_many_torpedoes():
    target = defended(many("point defence laser battery type II", 5), many("medium repulsor bay", 6))
    result = fight(MISSILES, target)
    assert (tally(result, "intercepted"), tally(result)) == (100, 20 * (4 - 1))
    assert tally(fight(ship(many("small torpedo bay", 20)), target), "intercepted") == 50
    many_headed = hg.Combatant(MISSILES, ammunition={"multi-warhead missile": 120})
    assert tally(fight(many_headed, target), "intercepted") == 80
    assert tally(fight(MISSILES, target, switches={"repulsors": "literal"}), "intercepted") == 40


def test_lasers_either_defend_or_attack():
    target = defended(turrets("pulse laser", 4, 3))
    guarding, attacking = (fight(MISSILES, target, doctrine=({}, {"lasers": use})) for use in ("auto", "attack"))
    assert (tally(guarding, "intercepted"), tally(guarding, "attacks", "b")) == (4 * 3, 0)
    assert (tally(attacking, "intercepted"), tally(attacking, "attacks", "b")) == (0, 12)
    assert tally(fight(MISSILES, (target, 3)), "attacks", "b") == 0
    assert tally(fight(MISSILES, (target, 3), doctrine=({}, {"lasers": "as needed"})), "attacks", "b") == 2 * 12


def test_lasers_meet_the_last_salvo_and_then_attack():
    last = hg.Combatant(MISSILES, ammunition={"standard missile": 120})
    result = fight([last, ship()], defended(turrets("pulse laser", 4, 3)), rounds=3, range="long")
    assert (tally(result, "intercepted"), tally(result, "attacks", "b")) == (12, 12)


def test_missiles_that_are_never_fired_idle_lasers_for_one_round_only():
    result = fight(ship(turrets("missile rack")), defended(turrets("pulse laser", 4, 3)), rounds=3)
    assert (tally(result, "attacks"), tally(result, "attacks", "b")) == (0, 2 * 12)


def test_spread_fire_irradiates_every_crew_that_is_not_shielded():
    guns, orders = ship(turrets("particle beam", 20)), ({"targets": "spread"}, {})
    massed, spread = (fight(guns, (ship(), 10), rounds=5, doctrine=each) for each in (None, orders))
    assert [each.trials.loc[0, "b_ships_lost"] for each in (massed, spread)] == [5 // 2, 10]  # Two take its only gun.
    shielded = ship(tons=150, options=["radiation shielding"])  # Hull 60, which is 20 x 4 x 0.75.
    assert fight(guns, (shielded, 10), doctrine=orders).trials.loc[0, "b_ships_lost"] == 1
    mixed = fight(guns, [(ship(options=["radiation shielding"]), 10), (ship(), 10)], rounds=5, doctrine=orders)
    assert mixed.trials.loc[0, "b_ships_lost"] == 10


def test_close_formation_adds_defence_and_shares_it():
    pair = (defended(many("point defence laser battery type III", 2), software=["point defence/1"]), 2)
    apart, close = (fight(MISSILES, pair, doctrine=({}, {"formation": each})) for each in ("short", "close"))
    assert (tally(apart, "intercepted"), tally(apart)) == (24, 96 * 3)
    assert (tally(close, "intercepted"), tally(close)) == (48, 72 * 2)


def test_an_antiradiation_torpedo_halves_the_defensive_dm():
    attacker = hg.Combatant(ship(many("small torpedo bay")), ammunition={"antiradiation torpedo": 3})
    assert tally(fight(attacker, defended(tl=15, software=["evade/2"]))) == 3 * (6 - 5 // 2)


@pytest.mark.parametrize(
    ("band", "flight", "arrive"), [("medium", 0, 120), ("long", 1, 120), ("very long", 4, 120), ("distant", 10, 30)]
)
def test_missiles_take_time_and_dwindle(band, flight, arrive):
    assert tally(fight(MISSILES, defended(), rounds=flight + 1, range=band)) == arrive * 3
    assert not flight or tally(fight(MISSILES, defended(), rounds=flight, range=band)) == 0


def test_magazines_run_out_and_a_fleet_with_no_weapon_left_loses():
    result = fight(MISSILES, ship(), rounds=30)
    assert result.trials.loc[0, ["winner", "cause", "rounds", "a_ammunition"]].tolist() == ["b", "unarmed", 12, 1_440]


def test_an_unarmed_ship_does_not_keep_a_fleet_in_the_fight():
    boat, killer = ship(many("small missile bay"), tons=1_000), ship(many("large particle beam bay", 3))
    result = fight([boat, "free trader"], killer, 9, "very long", switches={"initiative": "simultaneous"})
    assert (tally(result, "launched"), *result.trials.loc[0, ["winner", "rounds"]]) == (12, "b", 1)


def test_fire_moves_on_once_a_kill_is_expected():
    # Each bay does 45, so four kill a ship with 160 Hull.
    result = fight(ship(many("small particle beam bay", 22)), (ship(tons=400, name="Prey"), 10))
    prey = result.ships.query("side == 'b'")
    assert prey["destroyed"].tolist() == [1] * 5 + [0] * 5
    assert (prey["hull_left"] == 160).sum() == 4


@pytest.mark.parametrize(("order", "hit"), [("auto", "Soft"), ("largest", "Large"), ("weakest", "Small")])
def test_choice_of_targets(order, hit):
    foes = [
        ship(tons=tons, armour=armour, name=name)
        for name, tons, armour in [("Small", 5_000, 7), ("Soft", 20_000, 0), ("Large", 90_000, 7)]
    ]
    result = fight(ship(many("small particle beam bay")), foes, doctrine=({"targets": order}, {}))
    assert result.ships.query("hull_left < hull")["ship"].tolist() == [hit]


def test_random_targets_are_even():
    foes, trials = [(ship(name="One"), 3), ship(name="Other")], 2_000
    result = fight(ship(many("small particle beam bay")), foes, trials=trials, doctrine=({"targets": "random"}, {}))
    shares = result.ships.query("side == 'b'").eval("(hull - hull_left) / 45")
    assert all(near(share, 1 / 4, trials) for share in shares)


def test_the_books_ion_example():
    attacker, target = ship(many("medium ion cannon bay", 60), turrets("railgun")), ship(tons=30_000, thrust=3)
    assert hg.fleet_sheet(target).hull == 15_000
    log = fight(attacker, target, rounds=2, doctrine=({}, {"range": "adjacent"})).log()
    assert "30,000 ion effect" in log
    assert "Fleet b closes at Thrust 3" in log.split("Round 2")[0]
    assert "Fleet b closes at Thrust 1" in log.split("Round 2")[1]


def test_a_black_globe_takes_its_share_until_it_bursts():
    def globed(bays):
        target = ship(many("black globe generator"), turrets("railgun"), jump=2)
        return fight(ship(many("small particle beam bay", bays)), target, doctrine=({}, {"flicker": 2}))

    # Its jump drive of 5,005 tons holds 50,050 points, so it can take 500 in a round.
    assert (tally(globed(20)), tally(globed(20), "globe")) == (900 * 0.6, 900 * 0.4)
    assert [globed(bays).trials.loc[0, "ending"] for bays in (27, 28)] == ["stalemate", "destroyed"]


def test_terrain_adds_the_lead_in_thrust():
    def dealt(thrust):
        return tally(
            fight(ship(many("small particle beam bay", 2)), ship(thrust=thrust), doctrine=({}, {"terrain": "planet"}))
        )

    assert [dealt(1), dealt(3)] == [6 * 20 * 0.75, (6 - 2) * 20 * 0.5]


def test_initiative_decides_who_fires_first():
    duellist, trials = ship(many("large particle beam bay"), tons=1_000), 6_000
    result = fight(duellist, hg.fleet(duellist, tactics=3, allow_invalid=True), trials=trials)
    # Each adds 2D for Tactics and 2D for Initiative, and b has 2 more.
    chances = {0: 1.0}
    for sign in (1, -1) * 4:
        chances = {
            total: sum(chances.get(total - sign * face, 0) for face in range(1, 7)) / 6 for total in range(-30, 31)
        }
    a_first = sum(chance for total, chance in chances.items() if total > 2) + chances[2] / 2
    assert near(result.summary().loc["a", "share"], a_first, trials)
    assert result.summary().loc["draw", "trials"] == 0
    together = fight(duellist, duellist, trials=50, switches={"initiative": "simultaneous"})
    assert set(together.trials["winner"]) == {"draw"}


def test_a_surprised_fleet_loses_its_first_attacks():
    result = fight(BAYS, BAYS, surprised="b")
    assert (tally(result, "attacks"), tally(result, "attacks", "b")) == (50, 0)
