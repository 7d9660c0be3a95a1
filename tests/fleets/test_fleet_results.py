"""Fleets as users give them, and the results that they get."""

import json
import re
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest

import hgtools as hg
from hgtools.dice.rolls import Rolls
from hgtools.fleets.arena import Arena
from hgtools.fleets.orders import Terms
from hgtools.ledger.model import validated

ESCORTS = [("gazelle", 4), ("patrol corvette", 3)]
RAIDERS = [("gazelle", 4), ("chrysanthemum", 1), ("light fighter", 6)]
FILE = """\
format = 1
name = "Home Guard"
crew_skill = 2
doctrine = { formation = "close" }

[[ships]]
design = "gazelle"
count = 4

[[ships]]
design = "kokirrak"
name = "Resolute"
crew_skill = 3
"""


def agree(one, other, trials):
    return abs(one - other) <= 4 * (2 * max(one * (1 - one), 0.01) / trials) ** 0.5


@pytest.mark.parametrize(
    ("side", "initiative"),
    [
        (ESCORTS, "per ship"),
        (RAIDERS, "per fleet"),
        (["light carrier", "valiant"], "per ship"),
        ("gazelle", "simultaneous"),
    ],
)
def test_a_mirror_match_is_even(side, initiative):
    a, b, _ = hg.fleet_battle(side, side, trials=2_000, seed=3, switches={"initiative": initiative}).summary()["trials"]
    assert a + b > 500
    assert abs(a - b) <= 4 * (a + b) ** 0.5


def test_swapping_sides_swaps_the_result():
    one, other = (hg.fleet_battle(*sides, trials=2_000, seed=4) for sides in ((ESCORTS, RAIDERS), (RAIDERS, ESCORTS)))
    assert 0.05 < one.summary().loc["a", "share"] < 0.95
    assert agree(one.summary().loc["a", "share"], other.summary().loc["b", "share"], 2_000)
    assert one.trials["a_ships_lost"].mean() == pytest.approx(other.trials["b_ships_lost"].mean(), rel=0.1)


def test_numbers_and_skill_win():
    assert hg.fleet_battle(("gazelle", 12), ("gazelle", 8), trials=200, seed=1).summary().loc["a", "share"] > 0.8
    assert hg.fleet_battle(ESCORTS, ESCORTS, trials=200, seed=1, crew_skill=(1, 3)).summary().loc["b", "share"] > 0.9


def test_match_ups_fought_together_come_out_as_they_do_alone():
    sides, trials = [ESCORTS, RAIDERS, "gazelle", ("heavy fighter", 5)], 1_000
    forces, pairs = [hg.fleet(each).force for each in sides], [(0, 1), (2, 2), (3, 0), (1, 3)]
    arena = Arena([(forces[a], forces[b]) for a, b in pairs], validated(Terms, {}, hg.load("gazelle").source))
    verdicts = arena.fight(np.tile(np.arange(len(pairs)), trials), Rolls(1)).verdict.reshape(trials, -1)
    for (a, b), together in zip(pairs, (verdicts == 0).mean(axis=0), strict=True):
        assert agree(hg.fleet_battle(sides[a], sides[b], seed=2).summary().loc["a", "share"], together, trials)


def test_a_seed_gives_the_same_trials_on_any_workers():
    def trials(**more):
        return hg.fleet_battle("midu agashaam", "gazelle", max_rounds=3, trials=10_050, seed=5, **more).trials

    with ProcessPoolExecutor(1) as pool:
        for more in ({"workers": 2}, {"executor": pool}):
            pd.testing.assert_frame_equal(trials(workers=1), trials(**more))


def test_precision():
    summary = hg.fleet_battle("gazelle", "gazelle", precision=0.05, seed=1).summary()
    assert (summary["high"] - summary["low"]).max() <= 0.05


def test_a_log_is_that_very_trial_and_the_tables_add_up():
    result = hg.fleet_battle(ESCORTS, RAIDERS, trials=40, seed=6)
    for trial in (0, 17, 39):
        row, log = result.trials.loc[trial], result.log(trial)
        assert f"after {row['rounds']} rounds" in log
        assert len(re.findall(r"^Round \d+$", log, re.MULTILINE)) == row["rounds"]
        assert row["winner"] == "draw" or f"{result.sides['ab'.index(row['winner'])]} wins" in log
    ships = result.ships.query("side == 'b' and not ship.str.contains('Gig')")
    assert ships["hull_left"].sum() == pytest.approx(result.trials["b_hull"].mean())
    own = result.losses.query("side == 'b' and design != 'Military Gig'")
    assert own["lost"].sum() == pytest.approx(result.trials["b_ships_lost"].mean())
    unescorted = hg.fleet_battle(("corsair", 9), ("midu agashaam", 1), trials=40, seed=6)
    assert unescorted.damage.query("side == 'b'")["damage"].sum() == pytest.approx(
        9 * 160 - unescorted.trials["a_hull"].mean()
    )


def test_every_way_of_giving_a_fleet_agrees(folder):
    (folder / "short.toml").write_text('ships = ["3 x gazelle", "corsair"]')
    gazelle = hg.load("gazelle")
    ways = [
        [(gazelle, 3), "corsair"],
        [(3, "gazelle"), ["corsair", 1]],
        [hg.Combatant("gazelle", count=3), "corsair"],
        [gazelle, gazelle, "corsair", gazelle],
        {"gazelle": 3, "corsair": 1},
        folder / "short.toml",
        hg.fleet("short.toml"),
    ]
    first, *others = (hg.fleet_battle(way, ("gazelle", 3), trials=30, seed=1).trials for way in ways)
    assert all(first.equals(each) for each in others)


def test_a_fleet_is_totalled(folder):
    (folder / "guard.toml").write_text(FILE)
    fleet, price = hg.fleet("guard.toml"), hg.library().set_index("name")["purchase_mcr"]
    assert (fleet.name, fleet.count, fleet.carried, fleet.tons, fleet.flagship) == (
        "Home Guard",
        5,
        4,
        201_600,
        "Resolute",
    )
    assert fleet.total_mcr == pytest.approx(4 * price["Gazelle Close Escort"] + price["Kokirrak Dreadnought"])
    assert [each.crew_skill for each in hg.fleet(fleet, crew_skill=0).sheets] == [0, 3, 0]
    assert hg.fleet_battle(fleet, "corsair", trials=1).fleets.loc["a", "mcr"] == fleet.total_mcr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format = 2\nfuture = 1\nships = ['gazelle']", "upgrade it"),
        ("kind = 'fleet'", "needs ships"),
        ("[[ships]]\ndesign = 'gazelle'\nflagship = 'gazelle'", r"above the first \[\[ships"),
        ("[[ships]]\ndesign = 'gazelle'\ncont = 2", 'entry 1: unknown key "cont"'),
        ("ships = ['gazele escrot']", "unknown library design"),
        ("ships = ['bad.toml']", "whole fleet|fleet file"),
        ("flagship = 'gazelle'\nships = ['gazelle']", "no command bridge"),
        ("ships = ['0 x gazelle']", "count: must be at least 1"),
        ("ships = ['10001 x corsair']", "up to 10,000"),
        ("doctrine = { position = 'A3M' }\nships = ['gazelle']", "no sector 3"),
        ("doctrine = { position = 'A1M' }\nships = ['gazelle']", "both fleets"),
        ("doctrine = { terrain = 'planetoid' }\nships = ['gazelle']", "only small craft"),
        ("doctrine = { flicker = 1 }\nships = ['gazelle']", "black globe"),
        ("doctrine = 'board'\nships = ['gazelle']", "unknown doctrine"),
        ("ships = [{ design = 'gazelle', skills = { gunner = 2 } }]", "give crew_skill"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(folder, command, text, words):
    (folder / "bad.toml").write_text(text)
    ran = command("fleet", "bad.toml", "corsair")
    assert ran.status == 2
    assert re.search(words, ran.err)


def test_the_command_fights_and_prints_sheets(folder, command):
    (folder / "guard.toml").write_text(FILE)
    told = json.loads(command("fleet", "guard.toml", "2 x valiant", "--trials=20", "--seed=1", "--format=json").out)
    same = hg.fleet_battle("guard.toml", ("valiant", 2), trials=20, seed=1)
    assert told["losses"] == same.losses.to_dict("records")
    assert json.loads(command("fleet", "tigress", "--skill=3", "--format=json").out)["offence"] == 7
    assert json.loads(command("fleet", "10 x heavy fighter", "--format=json").out)["hull"] == 220
    assert "flagship Resolute" in command("fleet", "guard.toml", "--format=html").out
    assert command("fleet", "tigress", "--seed=0").status == 2


def test_own_tables_give_a_weapon_fleet_figures(folder):
    (folder / "ours").mkdir()
    (folder / "ours" / "fleet_weapons.csv").write_text("name,fleet_damage\ntachyon cannon barbette,2\n")
    assert [each.damage for each in hg.fleet_sheet("example warp ship", rules="ours").weapons] == [2, 1]


def test_the_losses_chart_has_a_whole_bar_for_each_class():
    result = hg.fleet_battle(ESCORTS, RAIDERS, trials=50, seed=1)
    bars = [trace for trace in hg.charts.losses(result).data if trace.type == "bar"]
    assert np.sum([trace.x for trace in bars], axis=0) == pytest.approx([1] * len(result.losses))
    assert "Losses by class" in hg.charts.battle(result).to_json()
    with pytest.raises(hg.InputError, match="fleet_battle"):
        hg.charts.losses(hg.battle("gazelle", "corsair", trials=1))
