"""Whatever is in a user's file, reading it gives a result or a clear error."""

import contextlib
import csv
import datetime
import json
import random

import openpyxl
import pandas as pd
import pytest
import tomlkit
from nested_values import places

import hgtools as hg

SEEDS = range(60)
NUMBERS = [0, -1, 0.5, 3, 51, 1e-300, 1e9, 1e17, 1e308, 2**63 - 1, float("nan"), float("inf")]
TEXTS = ["", " ", "-", "auto", "fill", "7", "1,5", "50%", "a;b", "=1+1", "x" * 2000, "a.toml", "launch", "0 x workshop"]
OTHERS = [True, datetime.date(1105, 1, 1), [], [[]], ["auto"], {}, {"a": {}}, {"best": "long range"}]
DESIGNS = ["patrol corvette", "modular cutter", "example highport", "example breakaway explorer", "example grav tank"]
SHIP_TABLES = [
    "armour", "armour_sizes", "bridges", "computers", "configurations", "constants", "crew_roles", "drive_ratings",
    "drives", "hull_options", "mods", "mounts", "power_plants", "sensors", "software", "switches", "systems", "weapons",
]  # fmt: skip


def mangle(tree, dice):
    for holder, key in dice.sample(list(places(tree)), dice.randint(1, 2)):
        alike = TEXTS if isinstance(holder[key], str) else NUMBERS
        holder[key] = dice.choice(dice.choice([alike, alike, TEXTS + NUMBERS + OTHERS]))
    return tree


def damaged(content, dice):
    start = dice.randrange(len(content))
    return content[:start] + dice.randbytes(dice.randint(0, 3)) + content[start + dice.choice([0, 1, 9, 10**6]) :]


def assert_sheet_or_refusal(ran):
    if ran.status == 2:
        assert ran.err.startswith("hgtools: ")
    else:
        assert json.loads(ran.out)["valid"] == (ran.status == 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_design_file(command, folder, seed):
    dice = random.Random(seed)
    keys = hg.load(dice.choice(DESIGNS)).to_dict()
    content = tomlkit.dumps(mangle(keys, dice)).encode() if seed % 4 else damaged(tomlkit.dumps(keys).encode(), dice)
    (folder / "a.toml").write_bytes(content)
    assert_sheet_or_refusal(command("evaluate", "a.toml", "--format", "json"))


@pytest.fixture(scope="module")
def templates(tmp_path_factory):
    hg.write_templates(path := tmp_path_factory.mktemp("rules") / "tables")
    return path


@pytest.mark.parametrize("seed", SEEDS)
def test_a_table_of_house_rules(command, folder, templates, seed):
    dice = random.Random(seed)
    name = f"{dice.choice(SHIP_TABLES)}.csv"
    header, *rows = csv.reader((templates / name).read_text(encoding="utf-8-sig").splitlines())
    column, value = dice.randrange(len(header)), dice.choice(dice.choice([NUMBERS, TEXTS]))
    for row in dice.choice([rows, [dice.choice(rows)]]):
        row[column] = value
    with (folder / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    assert_sheet_or_refusal(command("evaluate", "patrol corvette", "--rules", ".", "--format", "json"))


@pytest.mark.parametrize("figure", ["1e308", "1e-300"])
def test_a_figure_that_would_overflow_is_refused(folder, figure):
    (folder / "power_plants.csv").write_text(f"name,output_per_ton\nfusion TL12,{figure}\n")
    with pytest.raises(hg.InputError, match=f'row 2: column "output_per_ton": {figure} is out of range'):
        hg.read_rules(folder)


def test_a_workbook_whose_sheet_is_damaged_is_refused(folder):
    pd.DataFrame({"tl": range(9, 16)}).to_excel(path := folder / "a.xlsx")
    content = path.read_bytes()
    start = content.index(name := b"xl/worksheets/sheet1.xml") + len(name)
    path.write_bytes(content[:start] + b"\xff" + content[start + 1 :])
    with pytest.raises(hg.InputError, match="it is damaged"):
        hg.read_candidates(path)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_workbook_of_candidates(folder, seed):
    dice, workbook = random.Random(seed), openpyxl.Workbook()
    rows = [["name", "tl", "tons", "sensors", "hull.options"], ["A", 12, 200, "basic", "reinforced"], ["B", 13, 300]]
    for _ in range(seed % 3):
        row = dice.choice(rows)
        row[dice.randrange(len(row))] = dice.choice([*NUMBERS, *TEXTS, True, None, datetime.date(2020, 1, 2)])
    for row in rows:
        workbook.active.append(row)
    workbook.save(path := folder / "a.xlsx")
    if seed % 3 == 0:
        path.write_bytes(damaged(path.read_bytes(), dice))
    with contextlib.suppress(hg.InputError):
        assert len(hg.evaluate(hg.read_candidates(path), "free trader")) <= 2


@pytest.mark.parametrize("seed", SEEDS)
def test_a_parquet_file_of_candidates(command, folder, seed):
    content = pd.DataFrame({"tl": [12, 13], "sensors": ["basic", "military"]}).to_parquet()
    (folder / "a.parquet").write_bytes(damaged(content, random.Random(seed)))
    ran = command("batch", "a.parquet", "--base", "free trader")
    assert ran.err.startswith("hgtools: ") if ran.status else "total_mcr" in ran.out
