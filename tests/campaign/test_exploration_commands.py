import subprocess
import sys

import pandas as pd
import pytest

import hgtools as hg


def command(*arguments):
    return subprocess.run([sys.executable, "-m", "hgtools", *map(str, arguments)], capture_output=True, text=True)


def test_a_system_can_be_had_again_from_its_seed(tmp_path):
    first = command("system", "--survey-index", 9, "--chart", tmp_path / "system.html")
    seed = int(first.stderr.split("--seed ")[1].split()[0])
    assert first.stdout.strip() == hg.campaign.tell(hg.campaign.star_systems(1, seed), survey_index=9)
    assert "Survey Index 9" in (tmp_path / "system.html").read_text(encoding="utf-8")


def test_survey():
    assert command("survey", "unique information", "--start", 2).stdout.split()[-3:] == ["8.0", "8", "8"]


def test_expedition(tmp_path):
    out = tmp_path / "rift.csv"
    done = command("expedition", "scout/courier", "free trader", "--parsecs", 12, "--seed", 1, "--out", out)
    expected = hg.expedition("scout/courier", 12, seed=1).summary().stranded_share[0]
    assert f"{expected:.1%}" in done.stdout
    assert pd.read_csv(out).stranded_share[0] == expected


def test_house_rules():
    text = command("house-rules", "scout/courier", "--age", 45, "--tow", 100, "--engineer", 2).stdout
    assert all(words in text for words in ("MCr3.694", "Cr5,000", "jump 1, Thrust 1", "37.7%"))


def test_commands_heed_the_design_file(tmp_path):
    ship = hg.load("scout/courier").replace(age_years=45, refit_mcr=10, refit_age_years=2, turbo=1)
    path = ship.save(tmp_path / "old.toml")
    assert f"Price at age 45: MCr{ship.sheet().purchase_mcr / 10 + 8:.3f}"[:-1] in command("house-rules", path).stdout
    assert "breaks a rule: A turbo drive needs TL13" in command("expedition", path, "--parsecs", 2).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["house-rules", "scout/courier", "--age", -1], "age_years"),
        (["house-rules", "scout/courier", "--engineer", 1], "--tow"),
        (["expedition", "launch", "--parsecs", 2], "jump drive"),
    ],
)
def test_bad_input_exits_2(arguments, message):
    done = command(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_prices_need_no_heavy_library():
    code = "import sys, hgtools.cli, hgtools as hg; hg.campaign.paint_cost_cr(100); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pandas", "scipy", "plotly"} & set(loaded)


@pytest.mark.parametrize(("book", "place"), [("deep_space", "page"), ("house_rules", "section")])
def test_every_table_loads_and_says_where_it_is_from(book, place):
    tables = hg.tables[book]
    assert book in dir(hg.tables)
    for name in tables:
        table = tables[name]
        assert table[place][table.source.isin(["Deep Space Exploration Handbook", "House rules"])].astype(bool).all()
