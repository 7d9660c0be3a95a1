import re
from urllib.parse import unquote

import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import hgtools as hg

SHARP = '=1+1 <script>alert("x")</script> [url]*y*'
SHIP = hg.load("scout courier").replace(name=SHARP, notes=SHARP).add(SHARP, custom={"tons": 1})
STUDY = hg.sweep(SHIP, tl=range(12, 16), armour=range(9))
ITEMS = [
    f"# Chapter *one*\n\n{SHARP} ![far](https://example.org/far.png)",
    SHIP,
    "gazelle",
    hg.compare(SHIP, "free trader"),
    STUDY,
    hg.optimise(SHIP, armour=range(9), maximise="protection"),
    hg.sensitivity(SHIP),
    pd.DataFrame({SHARP: [SHARP]}),
]


def test_a_page_is_self_contained_and_users_text_stays_text():
    page = BeautifulSoup(hg.report([*ITEMS, hg.charts.heatmap(STUDY)], title=SHARP), "html.parser")
    scripts = [script.extract().text for script in page("script")]
    assert sum("Plotly.newPlot(" in script for script in scripts[1:]) == 4
    assert 'alert("x")' not in [script.strip() for script in scripts]
    assert page.select("[src], link") == []
    assert page.title.text == page.h1.text == SHARP
    assert page.find("em").text == "one"
    assert all(words in page.text for words in ("Gazelle Close Escort", "The Pareto front", "unofficial fan work"))


def test_a_ship_alone_needs_no_script_and_can_be_a_fragment():
    fragment = hg.report("scout courier", fragment=True)
    assert "Crystaliron" in fragment
    assert not re.search("<script|<html|<body", fragment)


@pytest.mark.usefixtures("browser_path")
def test_markdown_comes_with_its_images(folder):
    text = hg.report([SHIP, hg.charts.breakdown(SHIP), SHARP], "my notes.md").read_text(encoding="utf-8")
    [image] = re.findall(r"!\[Chart\]\((.*)\)", text)
    assert (folder / unquote(image)).read_bytes().startswith(b"\x89PNG")
    assert "<script>" not in text
    assert "| Armour | Crystaliron, 4 points | 6 | 1.2 |" in text


@pytest.mark.usefixtures("browser_path")
@pytest.mark.parametrize(("name", "start"), [("sheet.png", b"\x89PNG"), ("sheet.pdf", b"%PDF")])
def test_a_sheet_comes_as_a_picture(folder, name, start):
    assert hg.report("scout courier", name).read_bytes().startswith(start)


def test_bbcode_has_only_its_own_tags(folder):
    text = hg.report(ITEMS, "post.bbcode").read_text(encoding="utf-8")
    assert set(re.findall(r"\[/?(\w+)\]", text)) == {"b", "i", "table", "tr", "th", "td", "list"}
    assert "[td]Crystaliron, 4 points[/td][td]6[/td][td]1.2[/td]" in text


def test_a_workbook_has_numbers_and_no_formulas(folder):
    workbook = openpyxl.load_workbook(hg.report([*ITEMS, SHIP], "ships.xlsx"))
    cells = [cell for sheet in workbook for row in sheet.iter_rows() for cell in row]
    assert SHARP in [cell.value for cell in cells]
    assert not any(cell.data_type == "f" for cell in cells)
    lines = pd.read_excel("ships.xlsx").set_index("Section")
    assert lines.drop("Total")["Tons"].sum() == lines.loc["Total", "Tons"] == 100


def test_the_command_takes_designs_studies_and_text(command, folder):
    (folder / "intro.md").write_text("Launch")
    command("sweep", "launch", "thrust=1..3", "--out", "study.parquet")
    assert (
        command("report", "intro.md", "launch", "pinnace", "study.parquet", "--compare", "--out", "a.html").status == 0
    )
    page = (folder / "a.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("<p>Launch</p>", "Launch: 3 variants", "Side by side"))
    assert "one of the inputs" in command("report", "intro.md", "--out", "intro.md").err


@pytest.mark.parametrize(
    ("items", "path", "message"),
    [
        ("scot courier", "a.html", "Did you mean"),
        ([42], "a.html", "not int"),
        ([], "a.html", "from 1 to"),
        ("launch", "a.doc", "a write-up is written as"),
        ([hg.charts.breakdown("launch")], "a.xlsx", "can't hold a chart"),
    ],
)
def test_a_bad_write_up_is_refused_and_writes_nothing(folder, items, path, message):
    with pytest.raises(hg.InputError, match=message):
        hg.report(items, path)
    assert not list(folder.iterdir())


def test_a_battle_is_written_up_with_its_odds_log_and_deck_plan():
    result = hg.battle(SHIP, "patrol corvette", trials=200, seed=3)
    page = BeautifulSoup(hg.report([result, result.log(7), hg.deckplan(SHIP)]), "html.parser")
    assert sum("Plotly.newPlot(" in script.extract().text for script in page("script")[1:]) == 1
    rows = [[cell.text.strip() for cell in row(["td", "th"])] for row in page.table("tr")]
    assert [row[0] for row in rows[1:]] == [SHARP, "Patrol Corvette", "Draw"]
    assert float(rows[2][1]) == 100 * (result.trials.winner == "b").sum() / 200
    assert "trial 7 of seed 3" in page.text
    assert page.img["src"].startswith("data:image/svg+xml")


def test_a_refit_is_written_up():
    scout = hg.load("scout courier")
    assert "add Medical bay" in hg.report(hg.refit(scout, scout.add("medical bay").remove("workshop")))


def test_the_command_writes_up_a_scenario_and_a_fleet(command, folder):
    (folder / "tonight.toml").write_text('a = "gazelle"\nb = "corsair"\ntrials = 50\nseed = 4\n')
    (folder / "guard.toml").write_text('name = "Home Guard"\nships = ["3 x gazelle"]\n')
    assert command("report", "tonight.toml", "guard.toml", "--out", "page.bbcode").status == 0
    text = (folder / "page.bbcode").read_text()
    assert "The odds, from 50 trials of seed 4" in text
    assert "Home Guard" in text


def test_a_fleet_battle_is_written_up_with_its_losses():
    result = hg.fleet_battle([("valiant", 2)], [("gazelle", 7)], trials=20, seed=1, allow_invalid=True)
    page = BeautifulSoup(hg.report(result), "html.parser")
    assert "Gazelle" in page.find("caption", string="Losses in a mean trial").parent.text


def test_a_tournament_and_a_counter_are_written_up():
    tournament = hg.tournament([SHIP, "corsair"], trials=20, seed=1)
    found = hg.counter("corsair", base="patrol corvette", armour=[0, 4], allow_warnings=True, budget_mcr=200, trials=20)
    page = BeautifulSoup(hg.report([tournament, found]), "html.parser")
    assert sum("Plotly.newPlot(" in script.extract().text for script in page("script")[1:]) == 2
    assert SHARP in page.pre.text
    assert "Patrol Corvette" in page.find(class_="hg-sheet").text
