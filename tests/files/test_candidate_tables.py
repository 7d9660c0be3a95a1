import contextlib

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hgtools as hg

CLEAN = "name,tl,tons,armour,jump,fuel.extra_tons\nAlpha,12,1000,4,2,12.5\nBeta,13,200,,1,0\n"
FORMS = {
    "semicolons": "name;tl;tons;armour;jump;fuel.extra_tons\nAlpha;12;1.000;4;2;12,5\nBeta;13;200;;1;0\n",
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "headers": CLEAN.replace("name,tl,tons,armour,jump", "Name,Tech Level,TONS, Armor ,Jump"),
    "title": "My ships,,,,,\n\n" + CLEAN.replace("\nBeta", "\n,,,,,\nBeta") + ",,,,,\n",
    "totals": CLEAN + "Total,25,1200,4,3,12.5\n",
    "units": 'name,tl,tons,armour,jump,fuel.extra_tons\nAlpha,TL12,"1,000",4,J-2,12.5\nBeta,tl 13,200 tons,,J1,0\n',
}


def results(path):
    return hg.evaluate(hg.read_candidates(path), "free trader").reset_index(drop=True)


@pytest.fixture
def clean(folder):
    (folder / "clean.csv").write_text(CLEAN)
    return results("clean.csv")


def test_an_empty_cell_means_the_bases_value(clean):
    assert clean[["name", "tons", "protection", "jump"]].values.tolist() == [["Alpha", 1000, 4, 2], ["Beta", 200, 2, 1]]
    assert hg.pick(clean, 1).name == "Beta"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("form", FORMS)
def test_a_table_as_people_save_it_reads_as_a_clean_one(clean, folder, form, encoding):
    (folder / "saved.csv").write_bytes(FORMS[form].encode(encoding))
    pd.testing.assert_frame_equal(results("saved.csv"), clean)


def test_a_workbook_reads_as_a_clean_table(clean):
    workbook = openpyxl.Workbook()
    header = ["Name", "TL", "Tons", "Armor", "Jump", "fuel.extra_tons"]
    for row in (["Ships"], [], header, ["Alpha", "TL12", 1000, 4, 2, 12.5], [], ["Beta", 13, 200, None, "J-1", 0]):
        workbook.active.append(row)
    workbook.create_sheet("Notes").append(["Ask the referee"])
    workbook.save("saved.xlsx")
    pd.testing.assert_frame_equal(results("saved.xlsx"), clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tl,thrust\n12,1\n12,fast\n", "row 3: .*thrust"),
        ("tl,thrust\n12,1\n\n12,-2\n", "row 4: .*thrust: must be at least 0"),
        ("tl,thurst\n12,1\n", 'column "thurst" looks like a misspelt choice'),
        ("tl;tons\n12;1.000\n", 'row 2, column "tons": "1.000" could be a thousands or a decimal mark'),
        ("tl,Tech Level\n12,13\n", 'two columns are both "tl"'),
        ("tl,thrust\n", "a header but no rows"),
        ("colour,size\nred,big\n", "no column is a choice"),
    ],
)
def test_a_bad_table_is_named_by_row_and_column(command, folder, text, message):
    (folder / "bad.csv").write_text(text)
    ran = command("batch", "bad.csv", "--base", "free trader")
    assert ran.status == 2
    assert pd.Series([ran.err]).str.contains(f"^hgtools: bad.csv: .*{message}").item(), ran.err


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_results_go_out_in_each_format_and_text_stays_text(command, folder, suffix):
    (folder / "in.csv").write_text("name,thrust\n=1+1,1\n<b>,2\n")
    assert command("batch", "in.csv", "--base", "free trader", "--out", f"out.{suffix}").status == 0
    frame = {"csv": pd.read_csv, "xlsx": pd.read_excel, "parquet": pd.read_parquet}[suffix](f"out.{suffix}")
    assert frame["name"].tolist() == ["'=1+1" if suffix == "csv" else "=1+1", "<b>"]
    assert frame["total_mcr"].tolist() == hg.sweep("free trader", thrust=[1, 2])["total_mcr"].tolist()


CELLS = ["", "tl", "thrust", "name", "12", "-1", "1e400", "nan", "1,5", '"', "J-2", "a;b", "true", "\0", "auto"]


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=5), st.sampled_from(",;\t"))
def test_any_table_gives_results_or_a_clear_error(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("\n".join(separator.join(row) for row in [["tl", "thrust"], *rows]))
    with contextlib.suppress(hg.InputError):
        assert len(results(path)) <= len(rows)


@pytest.mark.parametrize(("name", "encoding"), [("甲摈凛彻甲", "utf-8"), ("Bêta", "cp1252"), ("Жезл", "utf-16")])
def test_a_name_survives_its_encoding(folder, name, encoding):
    (folder / "named.csv").write_bytes(CLEAN.replace("Alpha", name).encode(encoding))
    assert hg.read_candidates("named.csv")["name"].tolist() == [name, "Beta"]


def test_notes_keep_their_own_headers(folder):
    (folder / "noted.csv").write_text("thrust,note,Notes\n1,cheap,007\n")
    assert results("noted.csv")[["note", "Notes"]].values.tolist() == [["cheap", "007"]]
