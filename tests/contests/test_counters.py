import json
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hgtools as hg
from hgtools.contest.tenders import Buyer

SMALL = {"tons": [200, 300, 400], "armour": [0, 4, 8, 12], "thrust": [2, 4]}
QUICK = {"shortlist": 10, "trials": 100, "seed": 1, "max_rounds": 20}


def fresh_share(ours, theirs, trials=2000, **terms):
    return (hg.battle(ours, theirs, trials=trials, seed=99, **terms).trials.winner == "a").mean()


@pytest.mark.parametrize("name", ["patrol corvette", "gazelle"])
def test_one_ship_of_no_greater_price_or_tl_beats_a_book_ship(name):
    found, theirs = hg.counter(name, max_count=1, shortlist=60, top=1, seed=1), hg.load(name).sheet()
    ours = found.design.sheet()
    assert (found.count, found.carrier, ours.problems) == (1, None, [])
    assert ours.purchase_mcr <= theirs.purchase_mcr
    assert ours.tl <= theirs.tl
    assert min(ours.effective_jump, ours.parsecs) >= theirs.jump
    assert 0.8 <= fresh_share(found.design, name) == pytest.approx(found.win_share, abs=0.03)
    # An enemy that keeps its distance may get a draw, as the result says, but it doesn't win.
    aloof = hg.Combatant(name, doctrine={"range": "very long"})
    assert fresh_share(aloof, found.design, 300) < 0.1
    assert fresh_share(found.design, aloof, 500) == pytest.approx(found.top.stand_off_share.iloc[0], abs=0.12)


def test_the_race_finds_what_fighting_every_candidate_does():
    vary = {"armour": range(9), "thrust": range(1, 5), "sensors": ["basic", "civilian", "military", "improved"]}
    frame = hg.sweep("patrol corvette", vary, where="valid and purchase_mcr <= 180")
    best = hg.win_rates(frame[frame.warning.isna()], "gazelle", trials=500, seed=1).win_share
    found = hg.counter("gazelle", "patrol corvette", vary, budget_mcr=180, min_jump=0, shortlist=40, seed=2)
    assert best.median() + 0.1 < best.max() - 0.07 < found.win_share
    assert found.interval[0] < found.win_share < found.interval[1]
    assert hg.pick(found.top, 0) == found.design


def test_fresh_odds_do_not_flatter_the_luckiest_of_equals():
    # The forty differ only in the target that their firepower is rated against.
    keys = {"target_tons": range(400, 440), "shortlist": 2, "top": 1, "trials": 60, "max_count": 1}
    shares = [hg.counter("patrol corvette", "patrol corvette", budget_mcr=200, seed=seed, **keys) for seed in range(8)]
    truth = fresh_share("patrol corvette", "patrol corvette")
    assert np.mean([each.win_share for each in shares]) == pytest.approx(truth, abs=0.07)


def test_boats_pay_for_a_carrier_that_can_lift_them():
    keys = {"base": "light fighter", "armour": [2], **QUICK}
    price, budget = (hg.load(name).sheet().purchase_mcr for name in ("light fighter", "corsair"))
    stranded, found = hg.counter("corsair", min_jump=0, **keys), hg.counter("corsair", **keys)
    assert (stranded.count, stranded.carrier) == (budget // price, None)
    assert 1 < found.count < stranded.count
    assert found.cost_mcr == pytest.approx(found.count * price + found.carrier.sheet().purchase_mcr)
    assert found.cost_mcr <= budget
    loaded = found.carrier.replace(
        systems=[], craft=[{"item": "light fighter", "count": found.count, "berth": "docking clamp"}], resize=False
    ).sheet()
    assert (loaded.problems, loaded.effective_jump, loaded.effective_thrust) == ([], 2, 1)
    assert hg.counter("corsair", max_count=4, **keys).count == 3
    with pytest.raises(hg.InputError, match="min_jump=0"):
        hg.counter("corsair", max_count=1, **keys)


@settings(max_examples=15)
@given(st.sampled_from(["light fighter", "system defence boat", "battle rider"]), st.floats(1, 60), st.integers(1, 6))
def test_a_purchase_with_its_carrier_keeps_to_the_budget(name, prices, jump):
    design = hg.load(name)
    price, tons = design.sheet().purchase_mcr, design.sheet().tons
    count, carrier = Buyer(price * prices, 1000, jump, 15, design.book).order(design)
    assert (carrier is None) == (count == 0)
    if count:
        sheet = carrier.sheet()
        assert sheet.problems == []
        assert count * price + sheet.purchase_mcr <= price * prices + 1e-6
        assert carrier.spec.j_drive.rated_tons >= sheet.tons + count * tons


def test_the_answer_has_no_warnings_even_if_the_base_has():
    keys = {"base": "gazelle", "armour": [3], "budget_mcr": 200, **QUICK}
    with pytest.raises(hg.InputError, match=r"(?s)takes Bandwidth 30.*allow_warnings"):
        hg.counter("patrol corvette", **keys)
    assert hg.counter("patrol corvette", allow_warnings=True, **keys).design.sheet().problems


def test_conditions_choices_and_top_are_kept_to():
    found = hg.counter("patrol corvette", vary=SMALL, tl=13, where="armour <= 8", budget_mcr=400, top=3, **QUICK)
    top = found.top
    assert len(top) == 3
    assert ((top.tl == 13) & (top.armour <= 8) & (top.jump == 3)).all()
    assert top["count"].tolist() == (400 // top.purchase_mcr).tolist()
    assert found.search[0] == 24
    assert hg.charts.counters(found).data[0].x.tolist() == top.win_share.tolist()


def test_a_seed_gives_the_same_answer_on_any_workers():
    def top(**how):
        return hg.counter("patrol corvette", vary=SMALL, budget_mcr=300, **QUICK, **how).top

    with ProcessPoolExecutor(1) as pool:
        pd.testing.assert_frame_equal(top(workers=1), top(executor=pool))


def test_a_fleet_is_answered_by_the_fleet_rules():
    opponent = hg.Combatant("patrol corvette", count=50)
    vary = {"tons": [400, 800], "armour": [0, 12], "weapons": [[{"item": "particle barbette", "count": "fill"}]]}
    found = hg.counter(opponent, vary=vary, shortlist=4, top=1, trials=20, seed=1)
    assert (found.combat, found.design.sheet().protection) == ("fleet", 12)
    assert "fleet rules" in str(found)
    assert found.count == 50 * 178.434 // found.design.sheet().purchase_mcr
    assert hg.fleet_battle(found.fleet, opponent, trials=20, seed=2).summary().share["a"] > 0.8


def test_a_navy_is_harder_to_counter_than_where_it_started():
    weapons = hg.role("duellist").vary["weapons"]
    vary = {"tons": [200, 400], "armour": [0, 12], "thrust": [1, 6]}
    vary["weapons"] = {name: weapons[name] for name in ("missile racks", "fusion barbettes", "particle barbettes")}
    found = hg.navy(400, vary=vary, shortlist=24, responses=3, seed=1, max_rounds=30)
    assert found.cost_mcr == pytest.approx((found.ships["count"] * found.ships.purchase_mcr).sum())
    assert found.cost_mcr <= 400
    assert all(design.sheet().problems == [] and design.sheet().jump == 2 for design in found.designs)
    best = found.best_counter
    assert fresh_share(best.fleet, found.fleet, 1000, max_rounds=30) == pytest.approx(best.win_share, abs=0.06)
    tried = found.tournament.win_share[found.history.fleet]
    assert (tried.max() >= tried[best.against.name].max() - 0.06).all()


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"budget_mcr": 1}, "MCr1 buys no armed design"),
        ({"budget_mcr": "lots"}, "budget_mcr"),
        ({"max_count": 0}, "max_count"),
        ({"top": 0}, "top"),
        ({"trials": 0.5}, "trials"),
        ({"min_jump": -1}, "min_jump"),
        ({"thurst": 4}, "thrust"),
        ({"where": "speed > 3"}, "speed"),
        ({"range": "far"}, "range"),
        ({"base": "example drone"}, "for High Guard ships"),
        ({"tons": range(100, 10**6), "armour": range(1000)}, "the limit is"),
    ],
)
def test_bad_input_is_named(keys, words):
    with pytest.raises(hg.InputError, match=words):
        hg.counter("patrol corvette", **keys)


def test_the_commands(command, folder):
    ran = command("tournament", "gazelle", "2 x patrol corvette", "--trials", 50, "--format", "json", "--out", "p.csv")
    assert json.loads(ran.out)["ratings"][0]["entrant"] == "2 x Patrol Corvette"
    assert len(pd.read_csv("p.csv")) == 2
    command("win-rates", "patrol corvette", "armour=0,8", "--against", "gazelle", "--out", "w.csv", "--chart", "w.html")
    assert pd.read_csv("w.csv").win_share.is_monotonic_increasing

    words = ["counter", "corsair", "--base", "light fighter", "armour=1,2", "--max-rounds", 9, "--save", "boat.toml"]
    answer = json.loads(command(*words, "--format", "json").out)
    prices = [hg.load(path).sheet().purchase_mcr for path in ("boat.toml", "boat-carrier.toml")]
    assert answer["cost_mcr"] == pytest.approx(answer["count"] * prices[0] + prices[1])
    again = command(*words)
    assert (again.status, "there already" in again.err) == (2, True)

    ran = command("navy", 400, "--base", "patrol corvette", "armour=0,8", "--responses", 1, "--save", "navy")
    assert "The best counter found" in ran.out
    assert hg.load(next((folder / "navy").iterdir())).sheet().protection == 8


def test_the_command_explains_an_impossible_budget_line_by_line(command):
    ran = command("counter", "gazelle", "armour=0,2", "--budget", "1")
    assert ran.status == 2
    assert ran.err.splitlines()[0] == "hgtools: MCr1 buys no armed design that is allowed."


def test_the_chart_of_answers_wraps_their_choices_and_leaves_room_for_the_bars():
    found = hg.counter("patrol corvette", max_count=1, shortlist=10, trials=20, seed=1)
    figure = hg.charts.counters(found)
    assert all("…" not in label for label in figure.data[0].y)
    assert figure.layout.legend.orientation == "h"
