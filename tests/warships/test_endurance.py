"""The book's worked example, Warships pp. 102-107."""

import pytest
from slipway import line

import hgtools as hg

ENDURANCE = hg.load("Endurance")


def test_it_fills_its_hull_and_uses_all_its_power():
    sheet = ENDURANCE.sheet()
    assert (sheet.used_hull_points, sheet.hull_points, sheet.spare_hull_points) == (480, 480, 0)
    assert (sheet.power, sheet.power_needed, sheet.total_mcr) == (294, 294, 364.63)
    assert sheet.valid
    assert not sheet.problems
    assert not sheet.remarks


@pytest.mark.parametrize(
    ("section", "printed"),
    [
        ("Hull", [(0, 0, 100)]),
        ("Armour", [(20, 0, 10)]),
        ("Power Plant", [(84, 0, 29)]),
        ("Engines", [(60, 60, 32)]),
        ("FTL Drive", [(20, 60, 22)]),
        ("Support", [(10, 10, 2), (36, 0, 0.48), (16, 0, 0.16), (12, 0, 0.3), (15, 15, 4.5)]),
        ("Weapons", [(56, 66, 100), (8, 15, 7.5), (36, 54, 4.5)]),
        ("Defences", [(20, 40, 10), (4, 4, 0.4)]),
        ("Command", [(6, 0, 1.8), (2, 2, 0.2), (2, 4, 0.1), (2, 2, 2), (3, 0, 30), (2, 0, 0.95), (3, 0, 3.3)]),
        ("Sensors", [(4, 8, 0.4), (3, 6, 0.3), (4, 4, 0.4), (2, 0, 0.08), (2, 0, 0.04), (1, 1, 0.1)]),
        ("Installations", [(16, 0, 0.5), (17, 0, 0.9), (6, 0, 0.27), (4, 2, 0.2), (3, 0, 0.05), (1, 1, 0.2)]),
    ],
)
def test_each_section_matches_the_printed_lines(section, printed):
    assert line(ENDURANCE, section) == pytest.approx([sum(column) for column in zip(*printed, strict=True)])


def test_the_figures_in_the_books_text():
    sheet = ENDURANCE.sheet()
    assert (sheet.acceleration, sheet.ftl_rating, sheet.best_ftl_rating) == (3, 20, 43)
    assert (sheet.berths, sheet.stores_days, sheet.evacuation, sheet.cargo_m3) == (300, 1000, 300, 100)
    assert [each["contacts"] for each in sheet.tracking[:2]] == [320, 240]
    first_pass = ENDURANCE.replace(plant_points=72)
    assert (first_pass.sheet().power, first_pass.sheet().best_ftl_rating) == (252, 39)
    assert line(first_pass, "Power Plant")[2] == 26
    assert line(ENDURANCE.replace({"engines.count": 1}), "Engines")[2] == 31
    nine_staterooms = ENDURANCE.replace({"systems.3.count": 9, "crew": 306}, resize=False).sheet()
    assert (nine_staterooms.airlocks, nine_staterooms.stores_days) == (29, 850)


def test_the_sheet_says_where_the_book_differs():
    assert ENDURANCE.printed.figures["total_mcr"] == 373.33
    assert any("MCr38.7" in note and "MCr30" in note for note in ENDURANCE.sheet().book_notes)
    assert hg.library().set_index("name").loc["Endurance", "source"] == "Warships"


def test_the_books_zones_are_accepted_in_its_order_of_damage():
    diagram = hg.damage_diagram(ENDURANCE)
    assert diagram.problems == []
    assert diagram.loads == {"F": 57, "FP": 29.5, "FC": 91, "FS": 29.5, "AP": 51.5, "AC": 95, "AS": 51.5, "A": 55}
    assert diagram.table.query("zone == 'FC'").system.tolist() == [
        "matter beam turret A", "jammer", "multiband radar #1", "mass detector", "spectroanalyzer",
        "evacuation system", "crew quarters", "recycler unit", "mass reactor", "stardrive",
    ]  # fmt: skip
    assert diagram.table.query("zone == 'A'").system.tolist() == [
        "mass transceiver", "hangar", "evacuation system", "crew bunkroom", "crew quarters", "brig",
        "fabrication facility", "mass reactor",
    ]  # fmt: skip


def test_its_turrets_bear_as_the_book_says():
    table = hg.fire_diagram(ENDURANCE).table.drop(columns="weapon")
    # Four triple turrets bear forward, two aft, and three on each other arc.
    assert table.loc["SB"].tolist() == [6, 12, 9, 9, 6, 9, 9]
    assert table.loc["MB"].tolist() == [2, 3, 6, 6, 3, 0, 0]
    assert table.loc["TT"].tolist() == [1, 1, 0, 0, 0, 0, 0]
