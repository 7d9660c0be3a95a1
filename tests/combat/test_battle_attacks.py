"""Simulated attacks against distributions counted here from the rules."""

import numpy as np
import pytest
from battle_bench import STAND, assert_follows, design, exactly, fight, hull_lost, mean, passes, rolled, tally, turret

import hgtools as hg

BARGE = 3000
"""Too large for a turret's critical hits or for one hit to take a tenth of its Hull. Attacks on it are +3."""


def shot(dm, armour=0, link=0, multiple=1):
    return lambda roll, damage: multiple * max(damage + link + roll + dm - 8 - armour, 0) * (roll + dm >= 8)


def salvo(count, dm, armour=0):
    return lambda roll, damage: max(damage - armour, 0) * min(max(roll + count + dm - 8, 0), count)


def launcher(warhead="standard missile", racks=1, **more):
    ship = design(weapons=[turret("3 x missile rack", count=racks)], **more)
    return hg.Combatant(ship, ammunition={warhead: 3 * racks})


@pytest.mark.parametrize(
    ("weapon", "band", "armour", "dice", "rule"),
    [
        (turret("3 x pulse laser"), "long", 4, 2, shot(1 + 2 + 3 - 2, armour=4, link=4)),
        (turret("beam laser"), "short", 6, 1, shot(1 + 4 + 3 + 1, armour=6)),
        (turret("2 x railgun"), "short", 9, 2, shot(1 + 3 + 1, armour=9 - 4, link=2)),
        ({"item": "particle barbette"}, "very long", 5, 4, shot(1 + 3 - 4, armour=5, multiple=3)),
        ({"item": "pulse laser barbette", "mods": ["accurate"]}, "medium", 8, 3, shot(1 + 3 + 3, 8, multiple=3)),
        (turret("beam laser", mods=["long range", "intense focus"]), "long", 5, 1, shot(1 + 4 + 3 - 2, armour=3)),
    ],
)
def test_one_shot(weapon, band, armour, dice, rule):
    target, expected = design(BARGE, armour=armour), exactly(rule, 2, dice)
    assert_follows(hull_lost(fight(design(weapons=[weapon]), target, range=band)), expected)
    assert hg.damage(weapon, target, band).distribution.to_dict() == pytest.approx(dict(expected))


def test_a_meson_bay_ignores_armour_and_finds_small_ships_hard_to_hit():
    gunship, target = design(weapons=["small meson gun bay"]), design(2000, armour=12)
    assert tally(fight(gunship, target), "hits") == pytest.approx(passes(1 + 2 - 2), abs=0.01)
    expected = exactly(shot(1 + 6, multiple=10), 2, 5)
    assert_follows(hull_lost(fight(gunship, design(50_000, armour=12))), expected)


def test_a_particle_spinal_mount_loses_a_share_to_armour():
    cruiser, target = design(20_000, weapons=["particle spinal mount"]), design(10**6, armour=10)
    # Skill 1, size +6, and -2 at Short range for a ship of this size, +1 for the range.
    unrounded = sum(chance * (28 + roll + 6 - 8) * 0.7 for roll, chance in rolled(2).items())
    assert hull_lost(fight(cruiser, target, range="short")).mean() / 1000 == pytest.approx(unrounded - 0.45, abs=0.15)
    assert fight(cruiser, design(1000, thrust=1)).trials.ending.eq("stalemate").all()


@pytest.mark.parametrize(
    ("attacker", "target", "dm"),
    [
        ({}, {"thrust": 1}, -1),
        ({}, {"computer": {"software": ["evade/2"]}}, -2),
        ({}, {"computer": {"model": "computer/10", "software": ["evade/2"]}}, 0),
        ({"computer": {"software": ["fire control/3"]}}, {}, 3),
        ({"computer": {"software": ["fire control/3", "advanced fire control/1"]}}, {}, 1),
        ({"crew": {"roles": {"gunner": 0}}}, {}, -2),
        ({"crew": {"roles": {"gunner": 0}}, "computer": {"software": ["virtual gunner/0"]}}, {}, -1),
        ({}, {"kind": "station"}, 4),
    ],
)
def test_attack_dms(attacker, target, dm):
    holding = hg.Combatant(design(**target), doctrine=STAND | {"range": "long"}, armour=0)
    if "thrust" in target:  # An armed ship holds the range that it is told to, and so has Thrust left to dodge.
        holding = hg.Combatant(design(weapons=[turret("beam laser")], **target), doctrine=STAND | {"range": "long"})
    result = fight(design(weapons=[turret("pulse laser")], **attacker), holding, range="long")
    assert tally(result, "hits") == pytest.approx(passes(1 + 2 - 2 + dm), abs=0.01)


def test_a_lock_and_a_pilots_aid_help_the_gunners():
    gunship = design(weapons=[turret("pulse laser")], sensors={"grade": "military"})
    locked = passes(1)
    second_round = locked * passes(1 + 2 + 3 - 2 + 2) + (1 - locked) * passes(1 + 2 + 3 - 2)
    hits = tally(fight(gunship, design(BARGE), rounds=2, range="long"), "hits")
    assert hits == pytest.approx(passes(1 + 2 + 3 - 2) + second_round, abs=0.01)

    chain = exactly(
        lambda roll: np.select([roll < 2, roll < 6, roll == 6, roll == 7, roll < 13], [-3, -2, -1, 1, 2]).item(), 2
    )
    flown = hg.Combatant(design(thrust=2, weapons=[turret("pulse laser")]), doctrine=STAND | {"range": "long"})
    aided = sum(chance * passes(1 + 2 - 2 + dm) for dm, chance in chain.items())
    assert tally(fight(flown, design(), range="long"), "hits") == pytest.approx(aided, abs=0.01)


def test_hundreds_of_turrets_do_the_mean_damage_of_one_each():
    cruiser = design(30_000, weapons=[turret("3 x pulse laser", count=300)])
    result = fight(cruiser, design(500_000, armour=12), trials=4000)
    assert tally(result, "attacks") == 300
    assert tally(result, "damage") == pytest.approx(300 * mean(exactly(shot(9, 12, 4), 2, 2)), rel=0.01)


def test_sand_reflec_and_auto_fire():
    def sanded(roll, damage, check, sand):
        return shot(1 + 2 + 3, armour=(sand + check - 7 + 2) * (check >= 7))(roll, damage)

    laser, caster = design(weapons=[turret("pulse laser")]), design(BARGE, weapons=[turret("3 x sandcaster")])
    assert_follows(hull_lost(fight(laser, caster)), exactly(sanded, 2, 2, 2, 1))
    dry = hg.Combatant(caster, ammunition={"sand canister": 0})
    assert_follows(hull_lost(fight(laser, dry)), exactly(shot(6), 2, 2))
    shiny = design(hull={"tons": BARGE, "options": ["reflec"]})
    assert_follows(hull_lost(fight(laser, shiny)), exactly(shot(6, armour=3), 2, 2))
    assert tally(fight(design(weapons=[turret("plasma-pulse cannon")]), design(BARGE), trials=100), "attacks") == 4


def test_a_meson_screen_takes_its_dice_times_the_effect():
    def screened(roll, damage, check, screen):
        return shot(7, armour=screen * 10 * max(check - 7, 0), multiple=10)(roll, damage)

    result = fight(design(weapons=["small meson gun bay"]), design(50_000, weapons=["meson screen"]))
    assert_follows(hull_lost(result), exactly(screened, 2, 5, 2, 2))


def test_shields_and_globes_absorb_hits():
    laser = design(weapons=[turret("pulse laser")])
    shielded = design(BARGE, weapons=["energy shield"])
    assert_follows(hull_lost(fight(laser, shielded)), exactly(shot(6, armour=10), 2, 2))
    globed = design(BARGE, weapons=["black globe generator"], systems=[{"item": "capacitor", "tons": 20}])
    result = fight(laser, hg.Combatant(globed, doctrine=STAND | {"flicker": 4}))
    assert tally(result, "globe") == pytest.approx(mean(exactly(shot(6), 2, 2)) * 4 / 6, rel=0.03)


def test_ion_hits_cost_power_and_no_hull():
    ion, victim = design(weapons=["large ion cannon bay"]), design(BARGE, weapons=[turret("pulse laser")])
    first = hg.Combatant(ion, skills={"pilot": 15, "gunner": 15})
    result = fight(first, victim, trials=500)
    assert (hull_lost(result) == 0).all()
    assert tally(result, "attacks", side="b") == 0
    hardened = design(BARGE, weapons=[turret("pulse laser", hardened=True)])
    assert tally(fight(first, hardened, trials=500), "attacks", side="b") == 1


@pytest.mark.parametrize(
    ("warhead", "dice", "rule"),
    [
        ("standard missile", 4, salvo(6, 1, armour=5)),
        ("advanced missile", 5, salvo(6, 2, armour=5)),
        ("multi-warhead missile", 3, salvo(18, 1, armour=5)),
        ("nuclear missile", 1, lambda roll, damage: salvo(6, 1, armour=5)(roll, damage * 10)),
    ],
)
def test_one_salvo(warhead, dice, rule):
    target, expected = design(20_000, armour=5), exactly(rule, 2, dice)
    assert_follows(hull_lost(fight(launcher(warhead, racks=2), target)), expected)
    assert hg.damage(f"6 x {warhead}", target).distribution.to_dict() == pytest.approx(dict(expected))


def test_point_defence_by_laser_and_battery():
    def defended(stops):
        return lambda roll, damage, defence: salvo(max(6 - stops(defence), 0), 1)(roll, damage)

    guard = hg.Combatant(design(20_000, weapons=[turret("3 x beam laser")]), doctrine=STAND | {"lasers": "defence"})
    result = fight(launcher(racks=2), guard)
    assert_follows(hull_lost(result), exactly(defended(lambda check: max(check + 1 + 2 - 8, 0)), 2, 4, 2))
    assert tally(result, "attacks", side="b") == 0
    battery = design(20_000, weapons=["point defence laser battery type I"])
    assert_follows(hull_lost(fight(launcher(racks=2), battery)), exactly(defended(lambda score: score), 2, 4, 2))
    torpedoes = fight(design(weapons=["medium torpedo bay"]), battery)
    assert tally(torpedoes, "intercepted") == pytest.approx(mean(exactly(lambda score: score // 2, 2)), rel=0.02)


def test_salvos_take_their_flight_time_and_dwindle():
    deaf = hg.Combatant(design(20_000), skills={"sensor_operator": -3})
    for band, rounds, arriving in [("long", 1, 12), ("very long", 4, 12), ("distant", 10, 3)]:
        assert tally(fight(launcher(racks=4), deaf, rounds, band, 200), "attacks") == 0
        assert tally(fight(launcher(racks=4), deaf, rounds + 1, band, 200), "attacks") == arriving


def test_electronic_warfare_removes_its_effect_from_a_noticed_salvo():
    target = design(20_000, sensors={"grade": "improved"}, computer={"software": ["electronic warfare/1"]})
    expected = passes(1 + 1 + 1, 6) * mean(exactly(lambda roll: max(roll + 3 - 10, 0), 2))
    assert tally(fight(launcher(racks=4), target, range="long"), "jammed") == pytest.approx(expected, rel=0.03)


def test_magazines_run_dry_after_a_reload():
    boat = design(weapons=[turret("3 x missile rack")], systems=[{"item": "missile storage", "tons": 1}])
    launched = [tally(fight(boat, design(20_000), rounds, trials=50), "launched") for rounds in (4, 5, 6, 50)]
    assert launched == [12, 12, 15, 24]
    result = fight(boat, design(20_000), 50, trials=50)
    assert set(result.trials.a_lost_cr) == {500_000}
    assert set(result.trials.cause) == {"harmless"}


def test_special_warheads():
    assert tally(fight(launcher("ion missile"), design(BARGE), trials=200), "power_drained") > 0
    seeker = hg.Combatant(design(weapons=["small torpedo bay"]), ammunition={"antiradiation torpedo": 9})
    assert tally(fight(seeker, design(BARGE), 3, trials=200), "hits") == 0
    countered = fight(launcher(racks=2), launcher("fragmentation missile", tons=20_000), trials=200)
    assert tally(countered, "intercepted") == 3
    runner = hg.Combatant(design(BARGE, thrust=1, j_drive={"jump": 1}), doctrine="flee")
    jumped = [
        fight(launcher(name, racks=4), runner, jump_after=0, trials=2000).trials.cause.eq("jumped").mean()
        for name in ("standard missile", "jumpbreaker missile")
    ]
    assert jumped[1] < 0.15 < 0.7 < jumped[0]


def test_a_squadron_rolls_once_and_multiplies_by_its_effect():
    def volley(roll, damage):
        effect = roll + 1 + 2 + 3 + 3 - 8  # Skill, pulse lasers, three more fighters, size.
        return max(damage - 3, 0) * min(max(effect, 1), 4) * (effect >= 0)

    fighter = design(10, weapons=[{"item": "fixed mount", "weapons": ["pulse laser"]}])
    result = fight(
        hg.Combatant(fighter, count=4), design(BARGE, armour=3), range="close", switches={"dogfights": "off"}
    )
    assert_follows(hull_lost(result), exactly(volley, 2, 2))


def test_a_dogfight_holds_sixty_rounds_and_the_nimbler_ship_wins_them():
    fighter = design(10, weapons=[{"item": "fixed mount", "weapons": ["pulse laser"]}])
    result = fight(fighter, design(2500, armour=12), range="close", trials=300)
    assert tally(result, "attacks") == 60
    assert tally(result, "hits") / 60 == pytest.approx(passes(1 + 2 + 2 + 2), abs=0.01)
