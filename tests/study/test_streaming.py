import signal
import subprocess
import sys
import time

import pandas as pd
import pytest

import hgtools as hg

SPACE = {
    "tons": range(100, 3100),
    "armour": range(13),
    "configuration": ["standard", "sphere"],
    "thrust": range(1, 7),
    "hull.options": {"plain": [], "tough": ["reinforced"]},
}


@pytest.fixture(scope="module")
def whole():
    return hg.sweep("free trader", SPACE)


def assert_same(frame, expected):
    names = [name for name in expected if expected[name].dtype == "category"]
    assert len(frame)
    assert frame.assign(
        **{name: frame[name].cat.set_categories(expected[name].cat.categories) for name in names}
    ).equals(expected)


def test_where_keeps_the_rows_and_labels_of_the_whole_sweep(whole):
    frame = hg.sweep("free trader", SPACE, where="valid and armor >= 4 and configuration == 'Sphere'")
    assert_same(frame, whole.query("valid and armour >= 4 and configuration == 'sphere'"))


def test_where_takes_a_function(whole):
    assert_same(hg.sweep("free trader", SPACE, where=lambda rows: rows.crew == 7), whole[whole.crew == 7])


def test_a_streamed_file_opens_with_its_base(whole, folder):
    frame = pd.read_parquet(hg.sweep("free trader", SPACE, where="cargo_tons > 300", out="big.parquet"))
    assert_same(frame, whole.query("cargo_tons > 300"))
    assert hg.pick(frame, frame.index[-1]) == hg.pick(whole, frame.index[-1])


def test_no_rows_still_makes_a_file_with_its_columns(whole, folder):
    frame = pd.read_parquet(hg.sweep("free trader", SPACE, where="tons < 0", out="none.parquet"))
    assert (len(frame), list(frame)) == (0, list(whole))


def test_a_streamed_csv_has_one_header(whole, folder):
    frame = pd.read_csv(hg.sweep("free trader", SPACE, where="thrust == 2", out="some.csv"), usecols=["total_mcr"])
    assert frame["total_mcr"].tolist() == whole.query("thrust == 2")["total_mcr"].tolist()


def test_too_many_rows_for_a_workbook_are_refused_at_once(folder):
    with pytest.raises(hg.InputError, match="a workbook holds 1,048,575 rows"):
        hg.sweep("free trader", SPACE, tl=[12, 13], out="big.xlsx")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_an_interrupt_leaves_the_old_file_and_nothing_else(folder):
    (folder / "big.parquet").write_text("the old one")
    choices = ["tons=100..100000", "armour=0..12", "thrust=1..9", "weeks=1..100", "--where", "valid"]
    process = subprocess.Popen(
        [sys.executable, "-m", "hgtools", "sweep", "free trader", *choices, "--out", "big.parquet"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while len(list(folder.iterdir())) < 2 and process.poll() is None:
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"big.parquet": "the old one"}
