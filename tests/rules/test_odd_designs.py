"""What must hold of any design at all."""

import itertools
import json
import random
import re

import pandas as pd
import pytest
from drawing_board import design
from odd_designs import odd_design

import hgtools as hg


@pytest.mark.parametrize("seed", range(60))
def test_an_odd_designs_lines_add_up_to_its_totals(seed):
    ship = odd_design(seed).sheet()
    assert ship.lines.mcr.sum() == pytest.approx(ship.total_mcr, abs=1e-4)
    assert ship.lines.tons.sum() + ship.cargo_tons == pytest.approx(ship.tons, abs=1e-4)
    assert sum(ship.power_budget.values()) == pytest.approx(ship.lines.power.sum(), abs=1e-4)
    assert sum(ship.crew_roles.values()) == sum(ship.departments.values()) == ship.crew
    assert json.loads(json.dumps(ship.to_dict(), allow_nan=False))["name"] == "Test"


@pytest.mark.parametrize("seed", range(60))
def test_an_odd_designs_problems_match_its_verdict_and_cite_a_page(seed):
    ship = odd_design(seed).sheet()
    for severity, first in (("error", ship.problem), ("warning", ship.warning)):
        assert next((each.summary for each in ship.problems if each.severity == severity), None) == first
    assert all(re.search(r"(p\. \d+|House rules)\)$", problem.message) for problem in ship.problems)


def assert_rows_are_sheets(base, choices):
    frame = hg.sweep(base, choices, resize=False, columns=list(base.system.columns))
    for row, values in zip(frame.to_dict("records"), itertools.product(*choices.values()), strict=True):
        results = base.replace(dict(zip(choices, values, strict=True)), resize=False).sheet().results
        for name, result in results.items():
            if pd.isna(result):
                assert pd.isna(row[name]), (values, name)
            elif row[name] != result:
                assert row[name] == pytest.approx(result, abs=2e-6), (values, name)


@pytest.mark.parametrize("seed", range(40))
def test_an_odd_design_sweeps_as_it_evaluates_alone(seed):
    choices = {"tons": [30, 100, 120_000], "tl": [8, 15], "jump": [0, 2], "configuration": ["streamlined", "planetoid"]}
    assert_rows_are_sheets(odd_design(seed), choices)


@pytest.mark.parametrize("seed", range(40))
def test_an_odd_designs_counts_sweep_as_they_evaluate_alone(seed):
    base = odd_design(seed)
    paths = [f"{name}.0.count" for name in ("systems", "craft", "weapons") if getattr(base.spec, name)]
    if base.spec.weapons and base.spec.weapons[0].share is not None:
        paths.pop()
    assert_rows_are_sheets(base, dict.fromkeys([*paths, "bridge.count", "sensors.count"], (0, 2)))


def numbers_in(written, path=()):
    """Yield the path of each number in a design's keys."""
    if isinstance(written, dict | list):
        for key, each in written.items() if isinstance(written, dict) else enumerate(written):
            yield from numbers_in(each, (*path, str(key)))
    elif type(written) in (int, float):
        yield ".".join(path)


@pytest.mark.parametrize("seed", range(60))
def test_any_number_in_an_odd_design_can_be_swept(seed):
    base = odd_design(seed)
    paths = random.Random(seed).sample(list(numbers_in(base.to_dict())), 4)
    assert_rows_are_sheets(base, {path: (0.5, 1) if path.endswith("share") else (1, 3) for path in paths})


def test_stated_parsecs_keep_their_tank_where_a_sweep_removes_the_drive():
    base = design(200, j_drive={"jump": 2, "mods": ["decreased fuel"]}, fuel={"parsecs": 2, "weeks": 0})
    assert list(hg.sweep(base, jump=[0, 2], resize=False).fuel_tons) == [40, 38]


@pytest.mark.parametrize("seed", range(30))
def test_a_refit_between_odd_designs_accounts_for_every_ton(seed):
    old, new = odd_design(seed), odd_design(seed + 1)
    assert hg.refit(old, old).entries == ()
    tons_change = new.sheet().lines.tons.sum() - old.sheet().lines.tons.sum()
    assert hg.refit(old, new).changes.tons_change.sum() == pytest.approx(tons_change, abs=1e-3)
