"""The library against the figures worked out line by line from the book's sheets."""

import csv
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import hgtools as hg
from hgtools.cli import app
from hgtools.ledger.working import figure

EXPECTED = list(csv.DictReader(Path(__file__).with_name("expected.csv").read_text(encoding="utf-8").splitlines()))
PRINTED = ("total_mcr", "purchase_mcr", "cargo_tons", "hull_points")
each_ship = pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"].removesuffix(".toml"))


def test_the_library_has_the_books_49_ships_and_marks_its_own():
    library = hg.library()
    assert set(library.query("source == 'High Guard 2022'").name) == {row["name"] for row in EXPECTED}
    assert len(EXPECTED) == 49
    examples = library.query("source == 'hgtools example'")
    assert len(examples.query("kind in ['ship', 'station']")) == 4
    assert examples.valid.all()


@each_ship
def test_a_book_ship_gives_its_expected_figures(row):
    ship = hg.load(row["name"]).sheet()
    for name in (*PRINTED, "maintenance_cr", "crew"):
        assert getattr(ship, name) == pytest.approx(float(row[name]), abs=1e-6, rel=0), name
    assert ship.valid == (row["valid"] == "true")


@each_ship
def test_a_book_ships_sheet_says_where_the_book_differs(row):
    ship = hg.load(row["name"]).sheet()
    text = " ".join(repr(ship).split())
    printed = {name: float(row[f"printed_{name}"]) for name in PRINTED if row[f"printed_{name}"]}
    assert ship.design.printed.figures == printed
    differing = [book for name, book in printed.items() if abs(book - float(row[name])) > 1e-3]
    for book in differing:
        assert f"the book prints {figure(book)};" in text
    if differing:
        assert f"p. {row['page']} of High Guard 2022, differs: {row['differs']}." in text
    else:
        assert f"agree with the book's sheet, p. {row['page']}" in text


def test_a_misprinted_line_is_shown_with_its_arithmetic():
    notes = " ".join(hg.load("patrol corvette").sheet().book_notes)
    assert "printed 20 t, should be 24 t (400 x 1.25% x 4 x 1.2 = 24" in notes


def test_a_changed_book_ship_is_no_longer_set_against_the_book():
    assert hg.load("patrol corvette").replace(thrust=3).sheet().book_notes == []


def test_the_command_gives_the_scouts_printed_price():
    result = CliRunner().invoke(app, ["evaluate", "scout courier", "--format", "json"])
    assert (result.exit_code, json.loads(result.stdout)["purchase_mcr"]) == (0, 36.9405)
