import io
import json
import subprocess
import sys

import pandas as pd
import pytest

import hgtools as hg

SHARP = '<script>alert("x")</script> | *y*'


def table(ran):
    assert ran.status == 0, ran.err
    return pd.read_csv(io.StringIO(ran.out))


def test_evaluate_prints_one_json_object(command):
    ran = command("evaluate", "scout courier", "--format", "json")
    sheet = json.loads(ran.out, parse_constant=pytest.fail)
    assert (ran.status, sheet["name"], sheet["hull_points"], sheet["problems"]) == (0, "Scout/Courier", 40, [])
    assert sum(line["mcr"] for line in sheet["lines"]) == pytest.approx(sheet["total_mcr"])
    assert sum(sheet["crew_roles"].values()) == sheet["crew"]


def test_a_broken_rule_is_status_1_with_the_sheet(command):
    hg.load("scout courier").add("fuel processor", tons=23.5).save("full.toml")
    ran = command("evaluate", "full.toml")
    assert ran.status == 1
    assert "needs 12.5 more tons (p. 25)" in ran.out
    assert "Crystaliron" in ran.out


def test_explain_gives_the_factors_and_the_page(command):
    assert "100 t x 1.25% x 4 points x 1.2 streamlined = 6 t" in command("evaluate", "scout courier", "--explain").out


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_a_name_stays_text(command, form):
    hg.load("launch").replace(name=SHARP, notes=SHARP).save("sharp.toml")
    out = command("evaluate", "sharp.toml", "--format", form).out
    assert "alert" in out
    assert "<script>" not in out


def test_a_sheet_imports_no_heavy_library():
    code = "import sys, hgtools.cli, hgtools as hg; repr(hg.load('tigress').sheet()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "hgtools.ships" in loaded
    assert not {"pandas", "scipy", "plotly", "pyarrow"} & set(loaded)


def test_sweep_prints_csv_down_a_pipe(command):
    frame = table(command("sweep", "free trader", "tl=TL12", "tons=200..400:100", "armor=0,4", "--where", "tons > 200"))
    expected = hg.sweep("free trader", tl=12, tons=[300, 400], armour=[0, 4])
    assert list(frame) == list(expected)
    assert frame["total_mcr"].tolist() == expected["total_mcr"].tolist()


@pytest.mark.parametrize(
    "arguments",
    [
        ["sweep", "launch", "thrust=1..3"],
        ["optimise", "launch", "thrust=1..3", "--maximise", "thrust"],
        ["sensitivity", "launch"],
        ["compare", "launch", "pinnace"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_terminal_gets_an_aligned_table(command, monkeypatch, arguments):
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda _: True)
    header, first, *_ = command(*arguments).out.splitlines()
    assert "," not in header
    assert len(header) == len(first)


def test_sweep_draws_a_chart_that_works_offline(command, folder):
    assert command("sweep", "free trader", "thrust=1..3", "--chart", "chart.html", "--out", "rows.csv").status == 0
    page = (folder / "chart.html").read_text(encoding="utf-8")
    assert "Pareto front" in page
    assert "<script src" not in page


def test_optimise_saves_the_winner(command):
    best = table(command("optimize", "--role", "trader", "--budget", 80, "jump=2", "--top", 3, "--save", "best.toml"))
    sheet = hg.load("best.toml").sheet()
    assert (len(best), sheet.jump, sheet.profit_cr) == (3, 2, best["profit_cr"].max())


def test_optimise_says_why_nothing_fits(command):
    ran = command("optimise", "free trader", "jump=5,6", "--maximise", "jump")
    assert (ran.status, ran.out) == (1, "")
    assert "jump above the ship's TL" in ran.err


def test_the_other_questions_match_their_functions(command):
    assert table(command("hull", 50, "thrust=2"))["tons"].tolist() == hg.smallest_hull(50, thrust=2)["tons"].tolist()
    assert table(command("sensitivity", "launch", "tons=10"))["to"].tolist() == [30]
    assert table(command("upgrades", "launch", "--budget", 2))["upgrade"].tolist() == list(
        hg.upgrades("launch", 2).index
    )
    assert table(command("compare", "launch", "pinnace")).set_index("figure").loc["tons", "difference"] == "20.0"


def test_parts_finds_components_as_search_does(command):
    found = hg.search("fuel")["name"]
    assert "fuel processor" in found.tolist()
    assert all(name in command("parts", "fuel").out for name in found[:3])


def test_lab_never_overwrites_a_users_notebook(command, folder):
    (folder / "mine").mkdir()
    (folder / "mine/01-first-ship.ipynb").write_text("my work")
    assert command("lab", "mine", "--no-launch").status == 0
    assert (folder / "mine/01-first-ship.ipynb").read_text() == "my work"
    assert (folder / "mine/02-the-yard.ipynb").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["evaluate", "missing.toml"], "missing.toml: no such file"),
        (["sweep", "launch", "thrust"], "isn't a choice"),
        (["sweep", "launch", "thrust=6..1"], "runs upwards"),
        (["sweep", "launch", "tons=1,000"], "without thousands marks"),
        (["sweep", "launch", "thrust=1", "--out", "rows.txt"], "results are written as"),
        (["sweep", "launch", "thrust=1", "--out", "no/rows.csv"], "doesn't exist"),
        (["sweep", "launch", "thrust=1", "--x", "tons"], "go with --chart"),
        (["sweep", "launch", "tons=1..1000000", "armour=0..999", "weeks=1..50"], "50,000,000,000 designs would take"),
        (["optimise", "thrust=1..3", "--maximise", "thrust"], "give a base design, or a role"),
    ],
)
def test_bad_arguments_get_status_2(command, arguments, message):
    ran = command(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
