from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import hgtools as hg
from hgtools.contest import rankings

SHIPS = ["patrol corvette", "gazelle", "system defence boat"]
CORVETTE, GAZELLE, BOAT = (hg.load(name).name for name in SHIPS)


@pytest.fixture(scope="module")
def three():
    return hg.tournament(SHIPS, trials=2000, seed=1)


def share(result, winner="a"):
    return (result.trials.winner == winner).mean()


def test_each_cell_is_what_a_battle_gives(three):
    for a, b in ((CORVETTE, GAZELLE), (BOAT, GAZELLE)):
        alone = hg.battle(a, b, trials=4000, seed=2)
        found = three.win_share.loc[a, b], three.win_share.loc[b, a], three.draw_share.loc[a, b]
        assert found == pytest.approx([share(alone, each) for each in ("a", "b", "draw")], abs=0.04)


def test_the_matrices_agree_with_each_other(three):
    wins, others = three.win_share, ~np.eye(3, dtype=bool)
    assert list(wins.index) == list(wins.columns) == [CORVETTE, GAZELLE, BOAT]
    assert np.isnan(np.diag(wins)).all()
    assert (wins + wins.T + three.draw_share).to_numpy()[others] == pytest.approx(1)
    assert ((three.low <= wins) & (wins <= three.high) & (three.high - three.low < 0.05)).to_numpy()[others].all()
    assert three.pairs().loc[(GAZELLE, CORVETTE), "win_share"] == wins.loc[GAZELLE, CORVETTE]


def test_it_says_what_counters_what(three):
    assert list(three.ratings.index) == [BOAT, GAZELLE, CORVETTE]
    assert three.equilibrium.to_dict() == {BOAT: 1}
    assert list(three.counters("patrol corvette").index) == [BOAT, GAZELLE]
    assert three.counters(CORVETTE).clear.all()
    assert three.counters(BOAT).empty
    assert three.ratings.best_counter[CORVETTE] == BOAT
    assert "space combat rules" in str(three)


def test_like_ships_are_evenly_matched_and_told_apart():
    result = hg.tournament(["patrol corvette"] * 2, trials=4000, seed=1)
    assert list(result.win_share) == [CORVETTE, f"{CORVETTE} #2"]
    assert result.win_share.iloc[0, 1] == pytest.approx(result.win_share.iloc[1, 0], abs=0.06)


def test_pairs_keep_their_results_apart_across_blocks():
    # The unarmed never win, and never beat each other, wherever they fall among the 140 entrants.
    frame = hg.sweep("patrol corvette", {"weapons.0.count": [0, 2], "weapons.1.count": [0]}, tons=range(400, 470))
    result = hg.tournament(frame, trials=2, seed=1, max_rounds=11)
    armed = frame["weapons.0.count"].to_numpy() > 0
    wins = result.win_share.fillna(0).to_numpy()
    assert len(wins) == 140
    assert wins[~armed].sum() == 0
    assert wins[armed][:, ~armed].mean() > 0.5


def test_a_seed_gives_the_same_result_on_any_workers():
    def held(**how):
        return hg.tournament([*SHIPS, "light fighter"], trials=50, seed=5, budget_mcr=400, **how).win_share

    with ProcessPoolExecutor(1) as pool:
        pd.testing.assert_frame_equal(held(workers=1), held(executor=pool))
    pd.testing.assert_frame_equal(held(workers=1), held(workers=3))


def test_a_budget_buys_whole_ships_and_whole_fleets():
    entrants = {"corvettes": "patrol corvette", "boats": "system defence boat", "both": SHIPS[::2]}
    result = hg.tournament(entrants, budget_mcr=700, trials=5, seed=1)
    # They cost 178.434 and 132.417.
    assert result.ratings["count"].to_dict() == {"corvettes": 3, "boats": 5, "both": 4}
    assert result.ratings.cost_mcr["both"] == pytest.approx(2 * (178.434 + 132.417))
    assert [each.count for each in result.side("both")] == [2, 2]
    assert hg.tournament(SHIPS, budget_mcr=700, max_count=2, trials=1).ratings["count"].tolist() == [2, 2, 2]
    carried = hg.tournament(SHIPS, budget_mcr=700, min_jump=3, trials=1).ratings.loc[BOAT]
    assert carried["count"] < 5
    assert carried["count"] * 132.417 < carried.cost_mcr <= 700


def test_sides_too_many_for_space_combat_fight_by_the_fleet_rules():
    result = hg.tournament(SHIPS[:2], budget_mcr=10_000, trials=60, seed=1)
    assert result.combat == "fleet"
    assert "fleet rules" in str(result)
    alone = hg.fleet_battle(result.side(CORVETTE), result.side(GAZELLE), trials=60, seed=2)
    assert result.win_share.loc[CORVETTE, GAZELLE] == pytest.approx(share(alone), abs=0.25)
    assert result.win_share.loc[GAZELLE, CORVETTE] == pytest.approx(share(alone, "b"), abs=0.25)
    assert hg.tournament(SHIPS[:2], trials=5, combat="fleet").combat == "fleet"
    assert hg.tournament([hg.fleet([("gazelle", 2)]), "3 x corsair"], trials=5).combat == "fleet"


def test_ratings_are_on_elos_scale():
    # Ten to one is 400 points, and so a hundred to one is 800.
    points = np.array([[0, 10, 100], [1, 0, 10], [1, 1, 0]]) * 1e5
    rating, error = rankings.ratings(points)
    assert rating == pytest.approx([1900, 1500, 1100], abs=0.1)
    # Of two who share 10,000 games, each is half their difference from the mean, which has a variance of 4 / 10,000.
    rating, error = rankings.ratings(np.array([[0, 5000], [5000, 0]]))
    assert error == pytest.approx(400 / np.log(10) * 0.01, rel=1e-3)


def test_the_equilibrium_of_rock_paper_and_scissors():
    # Each is played in proportion to the stakes between the other two. The fourth loses to all.
    lead = np.array([[0, -0.2, 0.3, 1], [0.2, 0, -0.5, 1], [-0.3, 0.5, 0, 1], [-1, -1, -1, 0]])
    assert rankings.equilibrium(lead) == pytest.approx([0.5, 0.3, 0.2, 0])


@given(arrays(np.int64, (7, 7), elements=st.integers(0, 50)))
def test_nothing_beats_the_equilibrium(wins):
    lead = (wins - wins.T) / 100
    mix = rankings.equilibrium(lead)
    assert mix.sum() == pytest.approx(1)
    assert (lead @ mix <= 1e-5).all()


def test_win_rates_are_added_to_a_studys_rows():
    frame = hg.sweep("patrol corvette", armour=[0, 4, 40]).set_axis(["thin", "book", "book"])
    rated = hg.win_rates(frame, against="gazelle", trials=3000, seed=1)
    assert "win_share" not in frame
    assert list(rated.index) == list(frame.index)
    thin, book, illegal = rated.win_share
    assert thin < book == pytest.approx(share(hg.battle("patrol corvette", "gazelle", trials=4000, seed=2)), abs=0.04)
    assert np.isnan(illegal)
    assert rated.win_low.iloc[1] < book < rated.win_high.iloc[1]
    assert hg.pick(rated, "thin").sheet().protection == 0
    assert rated.attrs["win_rates"] == {"against": GAZELLE, "trials": 3000, "seed": 1, "combat": "space"}
    assert hg.charts.tradeoff(rated, x="armour", y="win_share").data


def test_win_rates_for_a_budget_and_each_sides_skill():
    frame = hg.sweep("patrol corvette", tons=[400, 500, 4000])
    rated = hg.win_rates(frame, "gazelle", budget_mcr=400, trials=300, seed=1)
    assert rated["count"].tolist() == (400 // frame.purchase_mcr).tolist() == [2, 1, 0]
    assert rated.win_share.isna().tolist() == [False, False, True]
    green, elite = (
        hg.win_rates(frame[:1], "gazelle", crew_skill=each, trials=300, seed=1) for each in ((0, 3), (3, 0))
    )
    assert green.win_share[0] < 0.2 < 0.6 < elite.win_share[0]
    assert hg.win_rates(frame[:0], "gazelle").empty


@pytest.mark.parametrize(
    ("designs", "keys", "words"),
    [
        (["gazelle"], {}, "from 2 to 1,000"),
        (["gazelle"] * 1001, {}, "from 2 to 1,000"),
        ("gazelle", {}, "expected a list"),
        (["gazelle", "gazzele"], {}, "Gazelle Close Escort"),
        (["gazelle", "example drone"], {}, "for High Guard ships"),
        (hg.library(), {}, "give a list"),
        (SHIPS, {"trials": 0}, "trials"),
        (["gazelle"] * 20, {"trials": 10**7}, "the limit is"),
        (SHIPS, {"budget_mcr": 150}, "doesn't buy one"),
        (SHIPS, {"budget_mcr": -1}, "budget_mcr"),
        (SHIPS, {"budget_mcr": 1e9}, "max_count"),
        (SHIPS, {"max_count": 3}, "give budget_mcr"),
        (SHIPS, {"budget_mcr": 20_000, "combat": "space"}, "up to 40"),
        (SHIPS, {"combat": "naval"}, "combat"),
        (SHIPS, {"rnage": "long"}, "range"),
        (SHIPS, {"surprised": "a"}, "no side a"),
        (SHIPS, {"doctrine": "charge"}, "doctrine"),
    ],
)
def test_bad_input_is_named(designs, keys, words):
    with pytest.raises(hg.InputError, match=words):
        hg.tournament(designs, **keys)


def test_charts_show_names_as_text():
    result = hg.tournament({"<b>$x$": "gazelle", 2: "patrol corvette"}, trials=50, seed=1)
    heat = hg.charts.win_matrix(result).data[0]
    assert list(heat.y) == ["&lt;b&gt;&#36;x&#36;", "2"]
    assert heat.text[0][1] == f"{result.win_share.iloc[0, 1]:.0%}"
    assert hg.charts.ratings(result).data[0].x[0] == result.ratings.rating.iloc[0]
    assert "<b>" not in result._repr_html_()
