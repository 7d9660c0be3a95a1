"""Studies know nothing of warships, and must agree with their sheets all the same."""

import json
import random

import jsonschema
import pandas as pd
import pytest
from slipway import TABLES, odd_warship, warship

import hgtools as hg

ENDURANCE = hg.load("Endurance")
CHOICES = {
    "hull": TABLES.hulls.name.tolist(),
    "pl": [5, 6, 7, 8, 9],
    "armour": TABLES.armour_weights.name.tolist(),
    "armour_type": TABLES.armour_types.name.tolist(),
    "power_plant": TABLES.power_plants.name.tolist(),
    "engine": TABLES.engines.name.tolist(),
    "ftl_drive": TABLES.ftl_drives.name.tolist(),
    "acceleration": [0, 0.1, 1, 2.5, 4, 30],
    "engine_percent": [0, 5, 12.5, 50],
    "plant_points": [0, 3, 20.5, 400],
    "fuel_days": [0, 10, 365],
    "crew": [0, 2, 45],
    "ftl_percent": [5, 30, 50],
}


def assert_row_is_its_sheet(frame, label, tmp_path):
    results = hg.load(hg.pick(frame, label).save(tmp_path / "picked.toml")).sheet().results
    for name, value in results.items():
        cell = frame.loc[label, name]
        assert pd.isna(cell) if value is None else cell == pytest.approx(value, abs=1e-6), (name, label)


@pytest.mark.parametrize("seed", range(40))
def test_a_sweeps_row_equals_the_sheet_of_its_pick_saved_and_loaded(seed, tmp_path):
    chance = random.Random(seed)
    base = odd_warship(seed) if seed % 5 else ENDURANCE
    choices = {name: chance.sample(CHOICES[name], 3) for name in chance.sample(sorted(CHOICES), 4)}
    if base.spec.ftl_drive is None and "ftl_percent" in choices:
        choices["ftl_drive"] = ["hyperdrive", "none"]
    if base.spec.systems:
        choices["systems.0.count"] = [0, 3]
    frame = hg.sweep(base, choices, columns="all", resize=bool(seed % 7))
    for label in chance.sample(range(len(frame)), 6):
        assert_row_is_its_sheet(frame, label, tmp_path)


def test_a_table_of_candidates_equals_the_sweep():
    choices = {"hull": CHOICES["hull"], "pl": [6, 7, 9], "ftl_drive": ["none", "jump drive"], "weapons.0.guns": [1, 4]}
    swept = hg.sweep(ENDURANCE, choices, columns="all")
    table = hg.evaluate(swept[list(choices)].copy(), base=ENDURANCE, columns="all")
    pd.testing.assert_frame_equal(table, swept, check_categorical=False, check_dtype=False)


def test_the_bases_own_row_is_its_sheet_and_others_are_refitted():
    frame = hg.sweep(ENDURANCE, hull=["heavy cruiser", "battleship"], columns="berths").set_index("hull")
    assert frame.loc["heavy cruiser", "total_mcr"] == 364.63
    battleship = frame.loc["battleship"]
    assert battleship.berths == 1200
    assert 0 <= battleship.power - battleship.power_needed < 3.5
    assert ENDURANCE.replace(hull="battleship", resize=False).sheet().power == 294


def test_the_optimiser_finds_the_best_row_of_the_sweep():
    choices = {"hull": "all", "armour": "all", "acceleration": range(1, 7)}
    allowed = hg.sweep(ENDURANCE, choices).query("valid and warning.isna() and protection >= 5 and acceleration >= 4")
    best = hg.optimise(ENDURANCE, choices, where="protection >= 5 and acceleration >= 4", minimise="total_mcr", top=1)
    assert best.total_mcr.tolist() == [allowed.total_mcr.min()]
    front = hg.pareto(allowed, minimise="total_mcr", maximise="spare_hull_points")
    assert {allowed.total_mcr.idxmin(), allowed.spare_hull_points.idxmax()} <= set(front.index)


def test_questions_about_one_design():
    overfull = ENDURANCE.add("hangar", hull_points=200)
    obstacles = hg.why_not(overfull)
    assert "200 too many" in obstacles.message
    assert obstacles.nearest.sheet().valid
    assert obstacles.nearest.sheet().hull_points > 480
    # Acceleration 4 takes 20 more points of engine, and 6 of reactor for their power.
    assert hg.sensitivity(ENDURANCE).loc["acceleration", ["spare_hull_points", "total_mcr"]].tolist() == [-26, 11.5]
    roomy = ENDURANCE.replace(hull="armored cruiser")
    offers = hg.upgrades(roomy)
    assert {"heavy armour", "acceleration 4"} <= set(offers.index)
    assert all(roomy.replace(changes).sheet().valid for changes in offers.changes)
    assert hg.compare(ENDURANCE, roomy).loc["hull_points", "difference"] == 96
    assert hg.smallest_hull(100, ENDURANCE).spare_hull_points.iloc[0] >= 100
    assert ENDURANCE.remove("brig").sheet().spare_hull_points == 2


def test_the_chart_and_the_explorer_show_warships():
    explorer = hg.explore(ENDURANCE)
    assert explorer.frame.valid.any()
    assert hg.charts.tradeoff(explorer.frame).layout.xaxis.title.text.startswith("Total cost")


def test_curves_go_by_progress_level():
    curves = hg.charts.curves(hg.sweep(ENDURANCE, pl=[7, 8], acceleration=[1, 2, 3]), "acceleration", "total_mcr")
    assert len(curves.data) == 2


def test_working_shows_each_factor():
    assert "nearest to (11 points x 1.25 turret) x 2 triple = 28 points" in ENDURANCE.sheet().explain("turret A")
    for seed in range(30):
        sheet = odd_warship(seed).sheet()
        assert sheet.explain()
        assert sum(entry.amounts["mcr"] for entry in sheet.entries) == pytest.approx(sheet.total_mcr, abs=1e-4)
        json.dumps(sheet.to_dict(), allow_nan=False)


def test_the_commands(command, folder):
    assert json.loads(command("evaluate", "endurance", "--format", "json").out)["total_mcr"] == 364.63
    assert command("sweep", "endurance", "hull=frigate,battleship", "pl=7..8").out.count("\n") == 5
    assert "mass cannon" in command("parts", "cannon", "--kind", "warship").out
    assert command("house-rules", "endurance").status == 2
    assert command("report", "endurance", "--out", "report.html").status == 0
    assert "364.63" in (folder / "report.html").read_text(encoding="utf-8")
    drawn = command("damage-diagram", "endurance", "--hits", "3", "--aspect", "aft", "--out", "zones.svg")
    assert (drawn.status, "knocked_out" in drawn.out) == (0, True)
    assert (folder / "zones.svg").read_text().startswith("<svg")
    warship(weapons=["laser"], zones={"A": ["laser"]}).save("misplaced.toml")
    assert command("fire-diagram", "misplaced.toml").status == 1
    for arguments, words in ((["--out", "zones.png"], ".svg"), (["--aspect", "aft"], "--hits")):
        refused = command("damage-diagram", "endurance", *arguments)
        assert (refused.status, words in refused.err) == (2, True)


def test_the_schema_and_the_templates(command, folder):
    jsonschema.validate(ENDURANCE.to_dict(), json.loads(command("schema", "--kind", "warship").out))
    unedited = hg.load("Endurance", rules=hg.write_templates("tables", kind="warship"))
    assert not unedited.book.changes
    assert unedited.sheet().total_mcr == 364.63


@pytest.mark.parametrize(
    ("stated", "choice", "values", "accelerations"),
    [
        ({"acceleration": 3}, "engine_percent", [5, 10, 15], [1, 2, 3]),
        ({"hull_percent": 15}, "acceleration", [1, 2, 3], [1, 2, 3]),
        ({"hull_points": 60}, "engine_percent", [5, 10, 15], [1, 2, 3]),
        ({"acceleration": 3}, "engines.hull_points", [20, 40, 60], [1, 2, 3]),
        ({"acceleration": 2, "hull_percent": 5}, "engine_percent", [5, 10, 15], [2, 2, 3]),
    ],
)
def test_a_new_way_of_sizing_engines_replaces_the_bases(stated, choice, values, accelerations):
    base = warship(engines={"type": "induction engine"} | stated)
    frame = hg.sweep(base, {choice: values})
    assert frame.acceleration.tolist() == accelerations
    assert [hg.pick(frame, row).sheet().total_mcr for row in frame.index] == frame.total_mcr.tolist()
    assert [base.replace({choice: each}).sheet().acceleration for each in values] == accelerations


def test_a_share_of_the_hull_replaces_an_ftl_drives_hull_points_unless_resizing_is_off():
    base = warship(pl=8, ftl_drive={"type": "hyperdrive", "hull_points": 80})
    assert hg.sweep(base, ftl_percent=[5, 10]).ftl_rating.tolist() == [1, 2]
    assert hg.sweep(base, ftl_percent=[5, 10], resize=False).ftl_rating.tolist() == [4, 4]


def test_a_weight_alone_will_do_for_armour():
    assert warship(armour="Medium") == warship(armour={"weight": "medium"})
