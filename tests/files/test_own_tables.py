import pandas as pd
import pytest

import hgtools as hg

SCOUT = hg.load("scout courier")


@pytest.fixture
def rules(folder):
    (folder / "mine").mkdir()
    (folder / "mine/Armor.csv").write_text("My armour\nName;MCr per ton\ncrystaliron;0,4\n")
    (folder / "mine/systems.csv").write_text("name,tl,sized_by,tons,mcr\nshrine,7,count,2,0.5\n")
    return "mine"


def test_rows_are_replaced_and_added_and_nothing_global_changes(rules):
    changed = hg.load("scout courier", rules=rules).add("shrine").sheet()
    assert changed.total_mcr - SCOUT.sheet().total_mcr == pytest.approx(6 * 0.2 + 0.5)
    assert hg.tables_under(rules).armour.set_index("name").loc["crystaliron", "mcr_per_ton"] == 0.4
    assert hg.tables.armour.set_index("name").loc["crystaliron", "mcr_per_ton"] == 0.2
    with pytest.raises(hg.InputError, match="shrine"):
        SCOUT.add("shrine")


def test_a_design_saved_under_house_rules_refuses_to_load_without_them(rules, command):
    hg.load("scout courier", rules=rules).save("scout.toml")
    refused = command("evaluate", "scout.toml")
    assert refused.status == 2
    assert 'needs the house rules "mine"' in refused.err
    assert 'under the house rules "mine"' in command("evaluate", "scout.toml", "--rules", rules).out


def test_a_saved_study_keeps_its_rules(rules):
    frame = pd.read_parquet(hg.sweep("scout courier", armour=[2, 4], rules=rules, out="study.parquet"))
    assert hg.pick(frame, 1).sheet().total_mcr == frame.loc[1, "total_mcr"] > SCOUT.sheet().total_mcr


@pytest.mark.parametrize("name", ["tables", "tables.xlsx"])
def test_unedited_templates_change_nothing_and_are_never_overwritten(command, name):
    assert command("templates", name).status == 0
    assert hg.read_rules(name).changes == {}
    assert "may hold your changes" in command("templates", name).err


def test_a_switch_is_set_in_its_template(command, folder):
    command("templates", "tables")
    switches = pd.read_csv("tables/switches.csv").set_index("name")
    switches.loc["craft_in_price", "setting"] = "No"
    switches.to_csv("tables/switches.csv")
    assert SCOUT.sheet().total_mcr - hg.load(SCOUT, rules="tables").sheet().total_mcr == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("armor_kinds.csv", "name,tl\nx,1\n", "unknown table"),
        ("armor_types.csv", "name,tl\nx,1\n", 'as a table of the warships rules.*unknown column "tl"'),
        ("armour.csv", "name,hull_shar\nx,1\n", 'armour.csv: unknown column "hull_shar". Did you mean "hull_share"'),
        ("armour.csv", "name,tl\nx,high\n", 'row 2: column "tl": expected a number'),
        ("armour.csv", "name,tl\nx,1\nX,2\n", "row 3: .* has a row already"),
        ("switches.csv", "name,setting\nengineer_rounding,sideways\n", 'Choose from "up", "nearest" or "down"'),
    ],
)
def test_bad_tables_are_refused_clearly(folder, file, text, message):
    (folder / file).write_text(text)
    with pytest.raises(hg.InputError, match=message):
        hg.read_rules(".")


def test_in_an_extract_an_empty_cell_is_as_the_book_has_it(folder):
    (folder / "armour.csv").write_text(
        "name,tl,hull_share,Remarks\ncrystaliron,9,,ours\ntitanium steel,-,0.02,\nTotal,9,0.02,"
    )
    armour = hg.tables_under(".").armour
    assert armour[["tl", "hull_share"]].values.tolist()[:2] == [[0, 0.02], [9, 0.0125]]
    assert len(armour) == len(hg.tables.armour)
