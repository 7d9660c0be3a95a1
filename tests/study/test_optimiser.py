from unittest.mock import patch

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hgtools as hg
from hgtools.study import exhaustive

BASES = ["scout courier", "free trader", "patrol corvette", "gazelle", "light fighter"]
GUNS = {"none": [], "lasers": [{"item": "triple turret", "weapons": ["3 x pulse laser"], "count": "fill"}]}
AXES = {
    "tons": range(10, 1000, 70),
    "tl": range(9, 16),
    "thrust": range(1, 7),
    "jump": range(4),
    "armour": range(0, 13, 3),
    "configuration": ["standard", "streamlined", "planetoid"],
    "weapons": GUNS,
}
CONDITIONS = ["total_mcr <= 150", "protection >= 4", "cargo_tons > 20 or thrust > 4", "not jump in (0, 3)", "tl < 20"]
OBJECTIVES = ["cargo_tons", "total_mcr", "thrust", "hull_points", "crew", "cargo_tons - total_mcr"]

pytestmark = pytest.mark.filterwarnings("ignore::hgtools.AnswerWarning")
spaces = st.lists(st.sampled_from(list(AXES)), min_size=2, max_size=4, unique=True).map(
    lambda names: {name: AXES[name] for name in names}
)


def many_slabs():
    """Make even a small grid many slabs, so that the bar and the screens come into play."""
    return patch.object(exhaustive, "_SLAB_ROWS", 40)


def brute_force(base, space, condition):
    return hg.sweep(base, space).query(f"valid and ({condition})")


@many_slabs()
@given(
    st.sampled_from(BASES),
    spaces,
    st.sampled_from(CONDITIONS),
    st.sampled_from(OBJECTIVES),
    st.booleans(),
    st.integers(1, 30),
)
def test_the_top_designs_are_brute_forces(base, space, condition, objective, less, top):
    rows = brute_force(base, space, condition)
    rows = rows.assign(cost=rows.eval(objective) * (1 if less else -1))
    expected = rows.sort_values(["cost", "total_mcr"], kind="stable").head(top)
    goal = {"minimise" if less else "maximise": objective}
    best = hg.optimise(base, space, where=condition, top=top, allow_warnings=True, **goal)
    assert best[list(space)].values.tolist() == expected[list(space)].values.tolist()
    assert best["proven"].all()


@many_slabs()
@given(
    st.sampled_from(BASES),
    spaces,
    st.sampled_from(CONDITIONS),
    st.sets(st.sampled_from(OBJECTIVES[:1] + OBJECTIVES[2:4]), min_size=1),
)
def test_the_front_is_brute_forces(base, space, condition, more):
    expected = hg.pareto(brute_force(base, space, condition), "total_mcr", sorted(more))
    front = hg.optimise(base, space, where=condition, minimise="total_mcr", maximise=sorted(more), allow_warnings=True)
    assert front[list(space)].values.tolist() == expected[list(space)].values.tolist()


@many_slabs()
def test_many_ties_on_a_front_give_the_cheapest_hundred():
    space = {"tons": range(200, 1000, 10), "armour": range(9), "thrust": [1, 2], "jump": [1, 2]}
    with pytest.warns(hg.AnswerWarning, match="cheapest 100"):
        front = hg.optimise("free trader", space, maximise=["thrust", "jump"])
    tied = hg.sweep("free trader", space).query("valid and thrust == 2 and jump == 2")
    assert front["total_mcr"].tolist() == sorted(tied["total_mcr"])[:100]


def test_functions_see_a_frame_with_the_results_that_they_ask_for():
    space = {"tons": range(200, 700, 100), "jump": [1, 2, 3]}
    by_text = hg.optimise("free trader", space, where="profit_cr > 0", maximise="cargo_tons / total_mcr")

    def value_for_money(frame):
        return frame["cargo_tons"] / frame["total_mcr"]

    by_function = hg.optimize("free trader", space, where=lambda frame: frame.profit_cr > 0, maximize=value_for_money)
    assert len(by_text) > 1
    assert by_function["value_for_money"].tolist() == by_text["cargo_tons / total_mcr"].tolist()


def test_a_warning_that_the_base_lacks_rules_a_design_out():
    space = {"parsecs": [0, 1, 2], "staterooms": [0, 2, 4]}
    assert hg.optimise("scout courier", space, maximise="cargo_tons").loc[0, list(space)].tolist() == [2, 2]
    bare = hg.optimise("scout courier", space, maximise="cargo_tons", allow_warnings=True).loc[0]
    assert bare[list(space)].tolist() == [0, 0]
    assert "too little fuel for a full jump; more people than beds" in bare["drawbacks"]


def test_a_warning_that_the_base_has_is_allowed_but_does_not_hide_a_new_one():
    thirsty = hg.load("scout courier").replace(parsecs=1)
    best = hg.optimise(thirsty, staterooms=[0, 2, 4], maximise="cargo_tons")
    assert best["staterooms"].tolist() == [2, 4]


def test_the_answer_lists_drawbacks():
    base = hg.load("free trader").replace({"hull.options": ["non-gravity"], "j_drive.mods": ["late jump"]})
    [drawbacks] = hg.optimise(base, configuration=["dispersed structure"], minimise="total_mcr")["drawbacks"]
    assert {"jump drive: late jump", "no artificial gravity", "can't land"} <= set(drawbacks.split("; "))


def test_a_search_says_that_it_is_unproven_and_repeats_with_its_seed():
    space = {"tons": range(100, 2000), "armour": range(13), "thrust": range(1, 7), "jump": range(1, 4), "weapons": GUNS}
    question = {"where": "protection >= 4", "budget_mcr": 200, "maximise": "cargo_tons * jump", "top": 3}
    with pytest.warns(hg.AnswerWarning, match="not proven"):
        found = hg.optimise("free trader", space, method="search", seed=5, **question)
    pd.testing.assert_frame_equal(found, hg.optimise("free trader", space, method="search", seed=5, **question))
    rows = hg.sweep("free trader", space).query("valid and protection >= 4 and purchase_mcr <= 200")
    assert not found["proven"].any()
    assert found["cargo_tons * jump"].tolist() == (rows.cargo_tons * rows.jump).nlargest(3).tolist()


def test_a_space_too_large_to_finish_is_searched():
    space = {"tons": range(100, 10**6), "armour": range(100), "weeks": range(4, 1000), "fuel.extra_tons": range(10**4)}
    best = hg.optimise("free trader", space, where="cargo_tons >= 100", minimise="tons", top=1).loc[0]
    assert not best["proven"]
    assert best["tons"] == hg.smallest_hull(100, "free trader", armour=0).loc[0, "tons"]


@pytest.mark.parametrize("role", ["trader", "patrol", "fighter", "line warship", "explorer"])
@pytest.mark.parametrize("tl", [12, 15])
def test_a_role_gives_a_ship_that_people_would_fly(role, tl):
    budget = {"fighter": 30, "line warship": 30_000}.get(role, 300)
    sheet = hg.pick(hg.optimise(role=role, budget_mcr=budget, tl=tl, top=1), 0).sheet()
    assert (sheet.problems, sheet.tl) == ([], tl)
    assert sheet.purchase_mcr <= budget
    assert sheet.thrust >= {"trader": 1, "explorer": 2, "fighter": 6}.get(role, 4)
    assert role == "fighter" or sheet.parsecs >= sheet.jump >= 1


def test_any_part_of_a_role_can_be_overridden():
    role = hg.role("Explorer")
    assert "parsecs >= 2 * jump" in repr(role)
    best = hg.optimise(role=role.replace(where=[]), jump=2, tons=[400], minimise="parsecs", where="parsecs > 2", top=1)
    assert best.loc[0, ["tons", "jump", "parsecs"]].tolist() == [400, 2, 3]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "name something to minimise or maximise"),
        ({"maximise": "cargo_tonnes"}, 'maximise: unknown column.*Did you mean "cargo_tons"'),
        ({"maximise": "computer"}, "a name, not a number"),
        ({"maximise": "crew", "minimise": "Crew"}, "an objective twice"),
        ({"maximise": "crew", "where": "armour > 2"}, "doesn't vary"),
        ({"maximise": "crew", "where": "crew"}, "not a condition"),
        ({"maximise": "crew", "where": lambda frame: 3}, "True or False for each row"),
        ({"maximise": "crew", "top": 0}, "top: expected"),
        ({"maximise": "crew", "budget_mcr": "lots"}, "budget_mcr: expected"),
        ({"maximise": "crew", "method": "guess"}, "unknown method"),
        ({"role": "pirate"}, 'Choose from "duellist"'),
        ({"maximise": "crew", "executor": "cluster"}, "executor: expected"),
    ],
)
def test_a_bad_question_is_refused_clearly(arguments, message):
    with pytest.raises(hg.InputError, match=message):
        hg.optimise("scout courier", thrust=[1, 2], **arguments)
