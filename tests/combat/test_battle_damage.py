"""Critical hits, repairs, Power, movement, detection and boarding, against figures worked out here."""

from functools import cache

import numpy as np
import pytest
from battle_bench import STAND, assert_follows, design, exactly, fight, hull_lost, passes, rolled, tally, turret

import hgtools as hg
from hgtools.combat import criticals
from hgtools.combat.arena import Arena
from hgtools.combat.forces import muster
from hgtools.combat.orders import LOCATIONS, Terms
from hgtools.combat.state import Battles
from hgtools.contest.battle import entrants
from hgtools.dice.rolls import Rolls
from hgtools.ledger.model import validated

LASER = [turret("pulse laser")]
WHOLE = {"thrust": 4, "armour": 10, "weapons": LASER, "j_drive": {"jump": 1}}


def struck(ship, *hits, lanes=40_000):
    """The state of a ship after some critical hits, each a Severity and a location or None."""
    sides = [muster(entrants("a", ship, {}, None, True)) for _ in "ab"]
    arena = Arena([sides], validated(Terms, {}, ship.source))
    state = Battles(arena.roster, arena.appraisal, arena.terms, arena.lineups, np.zeros(lanes, int), Rolls(1))
    criticals.start_as_stated(state)
    for severity, location in hits:
        called = location and np.full(state.kind.size, LOCATIONS.index(location))
        criticals.suffer(state, state.units, np.full(state.kind.size, severity), called)
        criticals.resolve(state)
    return state


def test_locations_follow_two_dice_and_absent_systems_are_rolled_again():
    assert_follows(struck(design(2000, **WHOLE), (1, None)).severity.argmax(axis=0) + 2, rolled(2))
    present = {roll: chance for roll, chance in rolled(2).items() if roll not in (5, 6, 8, 10)}
    expected = {roll: chance / sum(present.values()) for roll, chance in present.items()}
    assert_follows(struck(design(2000), (1, None)).severity.argmax(axis=0) + 2, expected)


def test_severities_climb_and_do_what_the_table_says():
    ship = design(2000, **WHOLE)
    assert_follows(800 - struck(ship, (3, "hull")).hull, rolled(3))
    assert_follows(800 - struck(ship, (2, "hull"), (1, "hull")).hull, rolled(5))
    assert_follows(10 - struck(ship, (2, "armour")).armour, {1: 1 / 3, 2: 1 / 3, 3: 1 / 3})
    assert_follows(800 - struck(ship, (5, "cargo")).hull, rolled(1))
    assert_follows(800 - struck(ship, (6, "sensors"), (1, "sensors")).hull, rolled(6))
    assert not struck(ship, (3, "weapon")).working.any()
    armoured = design(2000, m_drive={"thrust": 4, "armoured": True})
    assert [struck(armoured, (level, "m_drive"), lanes=5).severity.max() for level in (1, 4)] == [1, 3]


def test_a_large_ship_loses_a_share_of_a_weapon_system():
    cruiser = design(20_000, weapons=[turret("pulse laser", count=160)])
    assert_follows(struck(cruiser, (2, "weapon")).disabled.sum(axis=0), {16: 1 / 3, 32: 1 / 3, 48: 1 / 3})


def test_effect_six_causes_a_critical_unless_the_ship_is_too_large():
    gunship = design(weapons=[turret("beam laser")])
    assert fight(gunship, design(2000)).trials.b_criticals.gt(0).mean() == pytest.approx(passes(7, 14), abs=0.01)
    assert not fight(gunship, design(2001)).trials.b_criticals.any()


def test_each_tenth_of_the_hull_costs_a_critical():
    result = fight(design(weapons=[{"item": "particle barbette", "count": 4}]), design(2500), rounds=5, trials=3000)
    standing = result.trials.b_hull > 0
    assert (result.trials.b_criticals == hull_lost(result) // 100)[standing].all()
    assert tally(result, "damage") == pytest.approx(hull_lost(result).mean())


def test_radiation_spoils_a_crews_aim_unless_it_is_shielded():
    beams = hg.Combatant(design(20_000, weapons=[{"item": "particle barbette", "count": 16}]), skills={"pilot": 15})

    def accuracy(*options):
        result = fight(beams, design(hull={"tons": 2500, "options": options}, weapons=LASER), 2, "long", 3000)
        return tally(result, "hits", side="b") / tally(result, "attacks", side="b")

    assert accuracy() < accuracy("radiation shielding") - 0.05


def test_a_repair_is_an_engineers_check_less_the_severity():
    dark = hg.Combatant(design(weapons=LASER), criticals={"power plant": 4}, skills={"engineer": 3})
    assert tally(fight(dark, design(3000), rounds=2), "attacks") == pytest.approx(passes(3 - 4), abs=0.01)


def test_power_goes_to_as_many_mounts_as_it_covers():
    # Basic systems at half take 40, and each turret 5.
    short = design(weapons=[turret("pulse laser", count=4)], power_plant={"power": 50})
    assert tally(fight(short, design(3000), trials=20), "attacks") == 2
    charged = short.add("high-efficiency batteries TL10", tons=0.5)
    assert tally(fight(charged, design(30_000), rounds=3, trials=20), "attacks") == 4 + 4 + 2
    backed = hg.Combatant(
        design(weapons=LASER, systems=["emergency power system"], crew={"roles": {"engineer": 0}}),
        criticals={"power": 4},
    )
    assert tally(fight(backed, design(30_000), rounds=9, trials=20), "attacks") == 5


@pytest.mark.parametrize(("thrust", "theirs", "first_shot"), [(2, 0, 5), (5, 0, 2), (4, 1, 4), (6, 4, 5)])
def test_closing_from_long_range_takes_ten_points_of_thrust(thrust, theirs, first_shot):
    hunter, prey = design(thrust=thrust, weapons=[turret("beam laser")]), design(3000, thrust=theirs)
    attacks = [tally(fight(hunter, prey, first_shot + late, "long", 20), "attacks") for late in (-1, 0)]
    assert attacks == [0, 1]


def test_initiative_decides_who_fires_first():
    def duellist(pilot):
        return hg.Combatant(design(weapons=["fusion barbette"]), hull=1, skills={"gunner": 15, "pilot": pilot})

    chances = exactly(lambda mine, theirs: np.sign(mine + 2 - theirs), 2, 2)
    share = fight(duellist(3), duellist(1)).summary().share["a"]
    assert share == pytest.approx(chances[1] + chances[0] / 2, abs=0.01)
    assert fight(duellist(3), duellist(1), switches={"damage timing": "simultaneous"}).summary().share["draw"] == 1
    assert fight(duellist(15), duellist(0), surprised="a").summary().share["b"] == 1


def test_escape_by_thrust_and_by_jump():
    slow_gun = design(thrust=1, weapons=[turret("beam laser")])
    assert set(fight(slow_gun, design(thrust=2), 50, "long", 50, doctrine="auto").trials.cause) == {"outran"}
    runner = hg.Combatant(design(j_drive={"jump": 1}), doctrine="flee")
    result = fight(design(weapons=[turret("beam laser")], thrust=1), runner, 3, "very long", jump_after=3)
    chain = {0: 1, **dict.fromkeys(range(1, 6), 2), 6: 3, 7: 3}
    expected = sum(chance * passes(1 + chain[roll - 5], 6) for roll, chance in rolled(2).items() if roll >= 5)
    assert result.trials.ending.eq("escaped").mean() == pytest.approx(expected, abs=0.01)
    assert set(result.trials.query("ending == 'escaped'").winner) == {"a"}


def test_uncompensated_thrust_can_black_a_pilot_out():
    rocket = design(50, weapons=[turret("missile rack")], r_drive={"thrust": 4})
    flat_out = hg.Combatant(rocket, doctrine={"flee": "always", "max_g": 4})
    assert tally(fight(flat_out, design(3000)), "launched") == pytest.approx(passes(1 + 1), abs=0.01)


def test_detection_follows_the_sensors_chapter():
    searcher = design(weapons=LASER, sensors={"grade": "military"})
    hidden = design(tl=14, hull={"tons": 400, "options": ["enhanced stealth"]}, thrust=3)
    odds = hg.detection(searcher, hidden)
    # Skill 1, stealth -4, two TLs behind -2, then the plant +1, Thrust +3, active sensors +2 and the transponder +6.
    assert odds["dm"].tolist()[:5] == [-5, -4, -1, 1, 7]
    assert odds["long"].tolist() == pytest.approx([passes(dm) for dm in odds["dm"]])
    assert odds["very distant"]["transponder"] == pytest.approx(passes(7, 14))
    assert hg.detection(hidden.replace(tl=15), searcher)["dm"]["powered down"] == 1 - 4 + 3
    result = fight(searcher, design(), contact=False)
    assert tally(result, "attacks") == pytest.approx(passes(1 + 1 + 2), abs=0.01)


def test_a_stealthed_ship_must_be_found_again_when_the_range_opens():
    watcher = design(weapons=LASER, sensors={"grade": "military"})
    sneak = hg.Combatant(design(hull={"tons": 3000, "options": ["enhanced stealth"]}, thrust=2), doctrine="flee")
    result = fight(watcher, sneak, range="short")
    assert tally(result, "attacks") == pytest.approx(passes(1 - 4 + 2), abs=0.01)


def test_hand_offs_as_in_the_books_example():
    host = design(computer={"model": "computer/15", "software": ["evade/1"]})
    idle, busy = design(), design(computer={"model": "computer/10", "software": ["evade/1"]})
    assert hg.hand_offs(host, [idle, busy, idle]).receives.tolist() == [True, False, True]
    assert hg.hand_offs(host, [idle] * 8).receives.sum() == 5


def test_boarding_follows_the_table():
    # Marines against a crew with none: better armour +1, skill +2, and the defenders' -2.
    advantage = 1 + 2 + 2 - 1 - 3  # Less a booby trap, and less for being outnumbered four to one.
    differences = exactly(lambda ours, theirs: ours - theirs, 2, 2)

    @cache
    def captures(bonus, rolls_left=40):
        def after(margin):
            if abs(margin) > 3 or not rolls_left:
                return margin > 3
            return captures(2 * int(np.sign(margin)), rolls_left - 1)

        return sum(chance * after(difference + advantage + bonus) for difference, chance in differences.items())

    raider = hg.Combatant(design(thrust=2, crew={"extra": {"marine": 5}}), doctrine="board")
    prize = design(3000, systems=["basic booby-trapped airlock"], crew={"extra": {"steward": 20}})
    result = fight(raider, prize, rounds=300, range="adjacent", trials=20_000)
    assert result.trials.cause.eq("boarded").mean() == pytest.approx(captures(0), abs=0.012)
    assert set(result.trials.ending) == {"captured", "stalemate"}


def test_carried_fighters_launch_ten_a_tube_a_round():
    wing = {"item": "heavy fighter", "count": 20}
    carrier = design(20_000, craft=[wing], systems=[{"item": "launch tube", "capacity": 50}], tl=15)
    standing_off = hg.Combatant(carrier, doctrine=STAND)
    assert [tally(fight(standing_off, design(50_000), rounds, trials=20), "launched") for rounds in (1, 2)] == [10, 30]
    stowed = hg.Combatant(carrier, launch_craft=False)
    assert set(fight(stowed, design(50_000), trials=20).trials.rounds) == {0}


@pytest.mark.parametrize(("turbo", "gets_away"), [({}, False), ({"turbo_drive": {"thrust": 2}}, True)])
def test_a_turbo_drive_still_works_when_the_main_drive_is_lost(turbo, gets_away):
    runner = hg.Combatant(design(thrust=3, tl=15, **turbo), criticals={"m_drive": 6}, doctrine="flee")
    chaser = design(thrust=1, weapons=[turret("beam laser")])
    ships = fight(runner, chaser, rounds=3, range="very long", trials=50).ships
    assert ships.escaped[0] == gets_away
