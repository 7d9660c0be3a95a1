import math
import sys
from itertools import product
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hgtools as hg

SHIPS = [name for name, kind in hg.library()[["name", "kind"]].values if kind in ("ship", "module", "station")]
TURRETS = {"item": "triple turret", "weapons": ["2 x pulse laser", "missile rack"], "count": "fill"}
VALUES = {
    "tl": range(7, 18),
    "tons": [6, 35, 50, 99, 100, 150.5, 400, 1000, 5000, 5001, 60_000, 1_000_000],
    "configuration": ["standard", "streamlined", "sphere", "dispersed structure", "planetoid"],
    "armour": range(17),
    "armour_type": ["titanium steel", "crystaliron", "bonded superdense"],
    "thrust": range(12),
    "jump": range(7),
    "power_plant": ["fission", "fusion TL8", "fusion TL12", "fusion TL15"],
    "computer": ["computer/5", "computer/20", "core/60"],
    "sensors": ["basic", "military", "advanced"],
    "weeks": [1, 4, 26],
    "weapons": [[], [TURRETS], [{"item": "small missile bay"}, {"item": "fusion barbette", "count": 2}]],
    "hull.options": [[], ["reinforced"], ["light", "reflec"]],
    "crew.passengers.high": [0, 3, 25],
    "crew.style": ["commercial", "military"],
    "load": [0.1, 0.5, 1],
    "route": [1, 2, 5],
}


@st.composite
def spaces(draw):
    names = draw(st.lists(st.sampled_from(list(VALUES)), min_size=1, max_size=5, unique=True))
    return {
        name: draw(st.lists(st.sampled_from(VALUES[name]), min_size=1, max_size=3, unique_by=repr)) for name in names
    }


def assert_row_is_sheet(row, sheet):
    for name, expected in sheet.results.items():
        if name in row.index:
            missing = expected is None or (isinstance(expected, float) and math.isnan(expected))
            assert pd.isna(row[name]) if missing else row[name] == pytest.approx(expected, abs=2e-6), name


@given(st.sampled_from(SHIPS), spaces(), st.booleans(), st.randoms())
def test_any_row_equals_the_sheet_of_its_design_saved_and_loaded(tmp_path_factory, name, space, resize, random):
    frame = hg.sweep(name, space, resize=resize, columns="all").sample(frac=1, random_state=1)
    for label in random.sample(list(frame.index), min(len(frame), 3)):
        path = hg.pick(frame, label).save(tmp_path_factory.getbasetemp() / "picked.toml")
        assert_row_is_sheet(frame.loc[label], hg.load(path).sheet())


@pytest.mark.parametrize("name", SHIPS)
def test_a_library_ships_own_row_equals_its_sheet(name):
    design = hg.load(name)
    sheet, points = design.sheet(), design.to_dict().get("armour", {}).get("points", 0)
    own = {"tl": sheet.tl, "tons": sheet.tons, "thrust": sheet.thrust, "jump": sheet.jump, "armour": points}
    frame = hg.sweep(design, {choice: [value + 1, value] for choice, value in own.items()}, columns="all")
    assert_row_is_sheet(frame.iloc[-1], sheet)


@given(st.sampled_from(SHIPS), spaces())
def test_a_table_of_a_sweeps_rows_gives_the_same_results(name, space):
    frame = hg.sweep(name, space).sample(frac=1, random_state=2)
    pd.testing.assert_frame_equal(hg.evaluate(frame), frame, check_categorical=False, check_dtype=False)


def test_rows_come_in_the_order_of_product_with_the_choices_first():
    frame = hg.sweep("free trader", armour=[4, 0], configuration=["Sphere", "standard"], tl=[12, 15, 13])
    assert list(frame.columns[:4]) == ["armour", "configuration", "tl", "valid"]
    assert list(map(tuple, frame.iloc[:, :3].values)) == list(product([4, 0], ["sphere", "standard"], [12, 15, 13]))


def test_many_slabs_on_threads_equal_one_thread():
    space = {"armour": range(13), "tons": range(100, 4100), "weapons": VALUES["weapons"], "thrust": range(1, 7)}
    frame = hg.sweep("patrol corvette", space, workers=2)
    assert frame.equals(hg.sweep("patrol corvette", space, workers=1))
    for label in (0, 123_457, len(frame) - 1):
        assert_row_is_sheet(frame.loc[label], hg.pick(frame, label).sheet())


def test_a_faster_scout_gets_a_bigger_plant_unless_resizing_is_off():
    scout = hg.load("scout courier")
    resized, fixed = (hg.sweep(scout, thrust=[2, 6], resize=resize) for resize in (True, False))
    assert resized["power"].tolist() == pytest.approx(
        (60 * resized["power_needed"] / resized["power_needed"][0]).tolist()
    )
    assert resized["power_needed"].diff()[1] == 4 * 10
    assert fixed["power"].tolist() == [60, 60]


def test_narrow_integers_do_not_overflow():
    narrow = hg.evaluate(pd.DataFrame({"tons": np.array([100, 120], np.int8), "armour": np.int8(12)}), "scout courier")
    assert narrow["total_mcr"].tolist() == hg.sweep("scout courier", tons=[100, 120], armour=12)["total_mcr"].tolist()


def test_a_table_keeps_its_index_and_notes():
    table = pd.DataFrame({"comment": ["a", "b"], "Armor": [2, 6]}, index=["light", "heavy"])
    frame = hg.evaluate(table, base="free trader")
    assert frame[["comment", "protection"]].to_dict("index") == {
        "light": {"comment": "a", "protection": 2},
        "heavy": {"comment": "b", "protection": 6},
    }
    assert hg.pick(frame, "heavy").sheet().protection == 6


def test_pick_needs_its_base_after_a_merge():
    frame = hg.sweep("free trader", thrust=[1, 2]).merge(pd.DataFrame({"thrust": [1, 2], "note": ["slow", "quick"]}))
    with pytest.raises(hg.InputError, match="base="):
        hg.pick(frame, 1)
    assert hg.pick(frame, 1, base="free trader") == hg.load("free trader").replace(thrust=2)


def test_all_is_every_name_in_a_table():
    assert hg.sweep("free trader", sensors="all")["sensors"].tolist() == hg.tables.sensors["name"].tolist()


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"thurst": [1]}, 'Did you mean "thrust"'),
        ({"total_mcr": [1]}, "a result, not a choice"),
        ({"thrust": []}, "no values"),
        ({"thrust": [1, -1]}, "thrust.*at least 0"),
        ({"thrust": [1, 2.5]}, "thrust.*whole number"),
        ({"tons": [100, float("nan")]}, "tons.*finite"),
        ({"tons": [100, float("inf")]}, "tons.*finite"),
        ({"sensors": ["militery"]}, 'Did you mean "military"'),
        ({"thrust": "all"}, "among a table's names"),
        ({"thrust": [1], "m_drive.thrust": [2]}, "the same choice"),
        ({"weapons.3.count": [1]}, "Entries count from 0"),
        ({"tons": range(1, 10**6), "armour": range(1000), "weeks": range(1000)}, "999,999,000,000 designs.*optimise"),
    ],
)
def test_bad_choices_are_refused_clearly(choices, message):
    with pytest.raises(hg.InputError, match=message):
        hg.sweep("scout courier", choices)


def slow_front(points):
    def beats(one, other):
        return one != other and all(mine <= theirs for mine, theirs in zip(one, other, strict=True))

    return [not any(beats(other, point) for other in points) for point in points]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(0, 5), st.booleans()), min_size=1))
def test_pareto_keeps_the_valid_rows_that_nothing_beats(rows):
    frame = pd.DataFrame(rows, columns=["cost", "speed", "space", "valid"])
    valid = frame[frame["valid"]]
    expected = valid.index[slow_front([(cost, -speed, -space) for cost, speed, space, _ in valid.values.tolist()])]
    assert set(hg.pareto(frame, minimize="cost", maximise=["speed", "space"]).index) == set(expected)


def test_the_front_of_a_large_frame_is_its_running_best():
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(200_000, 2)), columns=["cost", "worth"])
    ordered = frame.sort_values("cost")
    expected = ordered[ordered["worth"] == ordered["worth"].cummax()]
    pd.testing.assert_frame_equal(hg.pareto(frame, "cost", "worth"), expected)


@pytest.mark.parametrize("place", [0, 3, 4])
def test_a_large_sweep_is_its_structures_swept_one_by_one(place):
    numbers = [("tons", range(100, 801)), ("tl", range(10, 16)), ("thrust", range(1, 5)), ("jump", range(2))]
    weapons = [[{"item": "single turret", "weapons": ["beam laser"], "count": count}] for count in range(1, 10)]
    options = [[], ["reinforced"]]
    choices = dict([*numbers[:place], ("weapons", weapons), *numbers[place:], ("hull.options", options)])
    frame = hg.sweep("free trader", choices, workers=2)
    assert len(frame) > 600_000
    for _, rows in frame.groupby(["weapons", "hull.options"]):
        structure = hg.pick(frame, rows.index[0]).to_dict()
        fixed = {"weapons": [structure["weapons"]], "hull.options": [structure["hull"].get("options", [])]}
        alone = hg.sweep("free trader", dict(numbers) | fixed)
        for column in ("tons", "tl", "jump", "total_mcr", "cargo_tons", "crew", "valid"):
            assert (rows[column].to_numpy() == alone[column].to_numpy()).all(), column
        assert rows["problem"].astype(object).fillna("").tolist() == alone["problem"].astype(object).fillna("").tolist()


@given(st.sampled_from(SHIPS), spaces(), st.sampled_from([2, 50]), st.randoms())
def test_lists_anywhere_among_the_choices_fill_a_large_frame_as_they_do_a_small_one(name, space, slab_rows, random):
    space = {"weapons": VALUES["weapons"], "thrust": range(7), "weeks": [1, 4, 26]} | space
    space = dict(random.sample(list(space.items()), len(space)))
    expected = hg.sweep(name, space)
    with patch("hgtools.study.grid.SLAB_ROWS", slab_rows), patch("hgtools.study.grid.LEAST_RUN", 1):
        pd.testing.assert_frame_equal(hg.sweep(name, space), expected)


def test_a_front_is_the_same_when_the_frame_is_taken_in_parts():
    frame = pd.DataFrame(np.random.default_rng(1).integers(30, size=(500, 3)), columns=["a", "b", "c"])
    beaten = [((frame <= row).all(axis=1) & (frame < row).any(axis=1)).any() for _, row in frame.iterrows()]
    with patch.object(sys.modules[hg.pareto.__module__], "_PART_ROWS", 64):
        assert sorted(hg.pareto(frame, ["a", "b", "c"]).index) == list(frame.index[~np.array(beaten)])


def test_a_front_works_out_a_result_that_the_sweep_lacks():
    choices = {"thrust": range(1, 6), "armour": range(9)}
    plain, full = hg.sweep("gazelle", choices), hg.sweep("gazelle", choices, columns="toughness")
    fronts = [hg.pareto(frame, minimise="total_mcr", maximise="toughness") for frame in (plain, full)]
    assert len(fronts[0]) > 1
    assert fronts[0]["toughness"].equals(fronts[1]["toughness"])
