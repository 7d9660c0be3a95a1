"""Whole battles: fairness, seeds, results, logs, charts and the command."""

import json
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
import pytest
from battle_bench import design, turret
from scipy.stats import binomtest

import hgtools as hg
from hgtools.combat.arena import Arena
from hgtools.combat.engine import A_WINS, OUT_OF_TIME
from hgtools.combat.forces import muster
from hgtools.combat.orders import Terms
from hgtools.contest.battle import entrants
from hgtools.dice.rolls import Rolls
from hgtools.ledger.model import validated

CORVETTE = hg.load("patrol corvette")


def share(a, b, **more):
    return hg.battle(a, b, **{"trials": 6000, "seed": 1, "workers": 1, "allow_invalid": True} | more).summary().share


def mustered(name):
    return muster(entrants("a", name, {}, None, False))


@pytest.fixture(scope="module")
def result():
    return hg.battle(CORVETTE, "gazelle", trials=2000, seed=3)


@pytest.mark.parametrize("side", ["patrol corvette", "heavy fighter", "kinunir", ["corsair", "empress marava"]])
def test_mirror_matches_are_even(side):
    shares = share(side, side)
    assert shares["a"] == pytest.approx(shares["b"], abs=0.045)


def test_swapping_sides_swaps_the_result():
    assert share(CORVETTE, "gazelle")["a"] == pytest.approx(share("gazelle", CORVETTE)["b"], abs=0.03)


def test_more_armour_skill_or_friends_win_more():
    by_armour = [share(CORVETTE.replace(armour=points), CORVETTE)["a"] for points in (0, 4, 8)]
    by_skill = [share(CORVETTE, CORVETTE, crew_skill=(skill, 1))["a"] for skill in (0, 1, 3)]
    for shares in (by_armour, by_skill):
        assert shares[0] < shares[1] - 0.1 < shares[2] - 0.2
    assert share([CORVETTE] * 2, CORVETTE, trials=500)["a"] > 0.9


def test_every_pair_of_library_ships_fights_to_an_end():
    frame = hg.library()
    ships = sorted((mustered(name) for name in frame.name[frame.kind.isin(["ship", "station"])]), key=len)
    terms = validated(Terms, {}, CORVETTE.source)
    by_size = {}
    for pair in combinations_with_replacement(ships, 2):
        by_size.setdefault(min(len(pair[1]), 3), []).append(pair)
    for pairs in by_size.values():
        outcomes = Arena(pairs, terms).fight(np.arange(len(pairs)), Rolls(1))
        assert (outcomes.units["hull"] >= 0).all()
        assert (outcomes.verdict == OUT_OF_TIME).mean() < 0.05


def test_match_ups_fought_together_keep_their_own_odds():
    names = [("patrol corvette", "gazelle"), ("corsair", "empress marava"), ("heavy fighter", "corsair")]
    arena = Arena([(mustered(a), mustered(b)) for a, b in names], validated(Terms, {}, CORVETTE.source))
    verdicts = arena.fight(np.arange(9000) % 3, Rolls(2)).verdict.reshape(-1, 3)
    assert (verdicts == A_WINS).mean(axis=0) == pytest.approx([share(a, b)["a"] for a, b in names], abs=0.035)


def test_a_seed_gives_the_same_trials_on_any_workers():
    keys = {"trials": 60_000, "seed": 5, "max_rounds": 2, "range": "medium"}
    alone = hg.battle("corsair", "empress marava", workers=1, **keys)
    with ProcessPoolExecutor(1) as pool:
        others = [hg.battle("corsair", "empress marava", **how, **keys) for how in ({"workers": 3}, {"executor": pool})]
    for other in others:
        pd.testing.assert_frame_equal(alone.trials, other.trials)
        pd.testing.assert_frame_equal(alone.damage, other.damage)
    late = alone.trials.query("winner == 'draw'").index[-1]
    assert f"Far Trader {alone.trials.b_hull[late]}." in alone.log(late)
    unseeded = hg.battle(CORVETTE, CORVETTE, trials=50)
    assert unseeded.trials.equals(hg.battle(CORVETTE, CORVETTE, trials=50, seed=unseeded.seed).trials)


def test_intervals_are_scipys_and_precision_narrows_them(result):
    row = result.summary().loc["a"]
    assert (row.low, row.high) == pytest.approx(tuple(binomtest(row.trials, 2000).proportion_ci()))
    precise = hg.battle(CORVETTE, CORVETTE, precision=0.012, seed=1).summary()
    assert 0.008 < (precise.high - precise.low).max() <= 0.012


def test_the_tables_agree_with_each_other(result):
    trials, ships = result.trials, result.ships.set_index("ship")
    assert result.endings().share.sum() == pytest.approx(1)
    assert result.survival().iloc[-1].tolist() == pytest.approx(result.summary().share[:2].tolist(), abs=0.002)
    assert ships.hull_left["Patrol Corvette"] == pytest.approx(trials.a_hull.mean())
    assert result.damage.query("side == 'b'").damage.sum() == pytest.approx(160 - trials.a_hull.mean())
    assert (trials.a_lost_cr[trials.a_hull == 0] >= CORVETTE.sheet().purchase_mcr * 1e6).all()
    assert any("drop tank" in note for note in result.not_modelled)


@pytest.mark.parametrize("trial", [0, 7, 1999])
def test_a_log_tells_that_very_trial(result, trial):
    log, row = result.log(trial), result.trials.loc[trial]
    assert log.endswith(f"{result.sides['ab'.index(row.winner)]} wins after {row.rounds} rounds.")
    launched = re.findall(r"Patrol Corvette launches (\d+)", log)
    assert sum(map(int, launched)) == row.a_ammunition


def test_doctrines_suit_their_ships():
    harmless = hg.battle("free trader", "yacht", trials=20, seed=1).trials
    assert (set(harmless.ending), set(harmless.rounds)) == ({"stalemate"}, {0})
    robbed = hg.battle("corsair", "free trader", trials=500, seed=1, jump_after=None)
    assert (set(robbed.trials.cause), set(robbed.trials.rounds)) == ({"surrendered"}, {1})
    defiant = hg.Combatant("free trader", doctrine={"surrender": "never"})
    assert hg.battle("corsair", defiant, trials=500, seed=1).trials.cause.eq("boarded").mean() > 0.5
    magazine = [{"item": "missile storage", "tons": 30}]
    boat = design(thrust=6, weapons=[turret("3 x missile rack", count=4)], systems=magazine)
    assert hg.battle(boat, "corsair", trials=200, seed=1).trials.a_hull.eq(160).all()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"trials": 0}, "trials: expected a whole number from 1"),
        ({"range": "lng"}, 'Did you mean "long"'),
        ({"precision": 0}, "precision"),
        ({"allow_invalid": "no"}, "true or false"),
        ({"seed": -1}, "seed"),
        ({"crew_skill": (1, 2, 3)}, "a pair"),
        ({"doctrine": "ram"}, 'unknown doctrine "ram"'),
        ({"switches": {"dogfights": "maybe"}}, "setting of dogfights"),
        ({"a": []}, "side a: expected from 1"),
        ({"a": "gunship module"}, "can't fight"),
        ({"a": CORVETTE.replace(armour=30)}, "breaks a rule"),
        ({"a": hg.Combatant(CORVETTE, hull=161)}, "more than the 160"),
        ({"a": hg.Combatant(CORVETTE, skills={"cook": 1})}, 'unknown role "cook"'),
        ({"a": hg.Combatant(CORVETTE, doctrine={"flee": 30})}, "a share of the Hull"),
        ({"b": hg.Combatant("corsair", ammunition={"missile": 3})}, "nothing that fires"),
        ({"b": hg.Combatant("system defence boat", criticals={"jump drive": 3})}, "no j_drive"),
        ({"b": hg.Combatant("corsair", count=41)}, "up to 40"),
    ],
)
def test_nonsense_is_refused(keys, message):
    with pytest.raises(hg.InputError, match=message):
        hg.battle(**{"a": CORVETTE, "b": "corsair"} | keys)


def test_charts_show_the_results_figures(result):
    bars = [trace for trace in hg.charts.outcomes(result).data if trace.type == "bar"]
    assert np.sum([trace.x for trace in bars], axis=0) == pytest.approx(result.summary().share.to_numpy())
    assert sum(trace.y.sum() for trace in hg.charts.rounds(result).data) == pytest.approx(1)
    assert hg.charts.survival(result).data[0].y.tolist() == result.survival().a.tolist()
    dealt = [trace.x.sum() for trace in hg.charts.damage_sources(result).data[:2]]
    assert dealt == pytest.approx(result.damage.groupby("side").damage.sum().tolist())
    assert hg.charts.weapons_against_armour("pulse laser", [0, 5]).data[0].y[1] == hg.damage("pulse laser", 5).mean
    marked_up = hg.battle(hg.Combatant(CORVETTE, name="<b>Ours"), "corsair", trials=10)
    assert "<b>" not in str(hg.charts.battle(marked_up).to_dict()) + marked_up._repr_html_()


def command(folder, *arguments):
    return subprocess.run(
        [sys.executable, "-m", "hgtools", "battle", *arguments], capture_output=True, text=True, cwd=folder, check=False
    )


def test_the_command_fights_a_scenario(tmp_path):
    (tmp_path / "game").mkdir()
    CORVETTE.save(tmp_path / "game" / "ours.toml")
    scenario = (
        'Range = "medium"\nseed = 4\n[a]\ndesign = "ours.toml"\nhull = 90\n[[b]]\ndesign = "corsair"\ncount = 2\n'
    )
    (tmp_path / "game" / "tonight.toml").write_text(scenario, encoding="utf-8-sig", newline="\r\n")
    done = command(tmp_path, "game/tonight.toml", "--trials", "300", "--format", "json", "--out", "trials.csv")
    sides = hg.Combatant(CORVETTE, hull=90), ["corsair", "corsair"]
    expected = hg.battle(*sides, range="medium", seed=4, trials=300)
    assert [row["share"] for row in json.loads(done.stdout)["summary"]] == expected.summary().share.tolist()
    assert pd.read_csv(tmp_path / "trials.csv").a_hull.tolist() == expected.trials.a_hull.tolist()
    refused = command(tmp_path, "corsair", "free trader", "--range", "near")
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a = "corsair"', r"no \[b\]"),
        ('a = "corsair"\nb = "yacht"\nrnage = "long"', 'Did you mean "range"'),
        ('a = "corsair"\n[b]\nhull = 3', "side b: design"),
        ('a = "corsair"\n[b]\ndesign = "yacht"\nrange = "short"', "go above"),
        ("a = corsair", "valid TOML"),
    ],
)
def test_a_bad_scenario_says_what_is_wrong(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(hg.InputError, match=message):
        hg.read_scenario(tmp_path / "bad.toml")


def test_a_launcher_with_no_salvo_fires_nothing(tmp_path):
    (tmp_path / "weapons.csv").write_text("name,salvo\nmissile rack,-\n")
    corvette = hg.load("patrol corvette", rules=tmp_path)
    assert corvette.sheet().salvo_size == 0
    assert corvette.sheet().toughness > hg.load("patrol corvette").sheet().toughness
    for fight in (hg.battle, hg.fleet_battle):
        result = fight(corvette, "gazelle", rules=tmp_path, trials=20, seed=1)
        assert result.damage["launched"].sum() == 0
        assert any("missile rack" in note for note in result.not_modelled)


@pytest.mark.parametrize("kind", ["warship", "vehicle"])
def test_other_kinds_of_design_are_refused(kind):
    design = hg.load(hg.library().query("kind == @kind")["name"].iloc[0])
    for ask in (hg.battle, hg.fleet_battle, hg.counter):
        with pytest.raises(hg.InputError, match=f'for High Guard ships and stations, .* "{kind}"'):
            ask(CORVETTE, design)


def test_the_log_gives_the_cause_of_a_critical_hit_that_nobody_fired():
    result = hg.battle("mercenary cruiser", "corsair", trials=200, seed=1, max_rounds=1)
    unscathed = result.trials.query("b_criticals > 0 and b_hull == 160")
    assert "Corsair botches an overload of its manoeuvre drive" in str(result.log(unscathed.index[0]))


@pytest.mark.parametrize("side", ["2 x corsair", ("corsair", 2), [("corsair", 2)], [(2, "corsair")], {"corsair": 2}])
def test_a_side_takes_counts_as_a_fleet_does(side):
    counted, listed = (hg.battle(each, "gazelle", trials=50, seed=1) for each in (side, ["corsair", "corsair"]))
    assert len(counted.ships) == len(listed.ships) >= 3
    assert counted.trials.equals(listed.trials)
