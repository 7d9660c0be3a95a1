"""Every row of the tables of parts is used by some legal design, and shows on its sheet."""

import pytest
from garage import part, suit, vehicle

import hgtools as hg

TABLES = hg.tables.vehicles
COMPANY = {
    "motorcycle": ("options", "motorcycle"),
    "tracks": ("options", "tracks"),
    "rails": ("options", "rails only"),
    "monorail": ("options", "maglev"),
    "life support": ("systems", "short term life support"),
    "hostile environment protection": ("systems", "hostile environment protection"),
    "vacuum environment protection": ("systems", "vacuum environment protection"),
    "organic core": ("systems", "organic core"),
}


def rows(table):
    return pytest.mark.parametrize("row", TABLES[table].to_dict("records"), ids=lambda row: row["name"])


def item_of(row):
    return row.get("item") or row["name"]


def entry_for(row):
    lost = dict.fromkeys(filter(None, row["lost"].split(";")), 1)
    sized = row.get("sized_by") not in (None, "", "hull")
    return part(item_of(row), **({"custom": lost} if lost else {}), **({"capacity": 1} if sized else {}))


def assert_some_legal_design_uses(row, base, **choices):
    frame = hg.sweep(base, chassis="all", **choices)
    for label in frame.index[frame.valid]:
        design = hg.pick(frame, label)
        if any(each.row.name == row["name"] for each in design.evaluation.worksheet.parts):
            assert item_of(row).casefold() in repr(design.sheet()).casefold()
            return
    pytest.fail(f"no legal design has {row['name']}: {set(frame.problem)}")


def with_company(row, **lists):
    lists = {"options": [], "systems": []} | lists
    for needed in filter(None, row["needs"].split(";")):
        lists[COMPANY[needed][0]].append(COMPANY[needed][1])
    return vehicle(spaces="auto", **lists)


def tls_for(row):
    return [row["tl"], max(row["tl"], 8)]


@rows("options")
def test_every_option(row):
    assert_some_legal_design_uses(row, with_company(row, options=[item_of(row)]), tl=tls_for(row))


@rows("systems")
def test_every_system(row):
    assert_some_legal_design_uses(row, with_company(row, systems=[entry_for(row)]), tl=tls_for(row))


@rows("suit_systems")
def test_every_suit_system(row):
    assert_some_legal_design_uses(row, suit(systems=[entry_for(row)]), tl=[max(row["tl"], 9)])


@rows("weapons")
def test_every_weapon(row):
    sheet = vehicle("large ship", 400, row["tl"]).add(row["name"]).sheet()
    assert sheet.valid
    assert sheet.cargo_spaces == 380 - row["spaces"]


@rows("suit_weapons")
def test_every_suit_weapon(row):
    sheet = suit("ultra-heavy", 15).add(row["name"]).sheet()
    assert not sheet.problems
    assert sheet.price_cr == 1_750_000 + row["cr"]


@rows("mounts")
def test_every_mount(row):
    design = vehicle("heavy ground", 40, max(row["tl"], 4)).add(item_of(row))
    assert design.sheet().valid
    assert design.evaluation.worksheet.mounts[0][0].name == row["name"]


@pytest.mark.parametrize(("table", "base"), [("performance", vehicle(spaces="auto")), ("suit_performance", suit())])
def test_every_row_of_performance(table, base):
    frame = hg.sweep(base, chassis="all", tl=range(17))
    used = {hg.pick(frame, label).evaluation.worksheet.performance.name for label in frame.index[frame.valid]}
    # The source gives these speeds below the TL of their chassis.
    assert set(TABLES[table].name) - used <= {"airship TL3", "heavy walker TL8"}


def test_every_modification():
    designs = [
        vehicle("heavy submersible", 100, modifications=dict.fromkeys(names, step))
        for step, names in (
            (1, ["depth"]),
            *((step, ["speed", "agility", "structure", "hull", "fuel", "efficiency"]) for step in (1, -1)),
        )
    ]
    designs += [
        vehicle("train", 100, train={"added_spaces": 1, "fuel_cars": 1}),
        vehicle(systems=[part("grav drive", speed_steps=1, agility_steps=1)]),
        suit("heavy", 9, modifications={"strength": 1, "dexterity": 1, "speed": 1, "duration": 1}),
        suit(modifications={"dexterity": -1, "speed": -1, "duration": -1}),
    ]
    assert all(design.sheet().valid for design in designs)
    lines = {line.item.partition(" (")[0].casefold() for design in designs for line in design.sheet().entries}
    assert {*TABLES.modifications.name, *TABLES.suit_modifications.name} <= lines


@pytest.mark.parametrize(
    ("table", "path"), [("controls", "controls.type"), ("seating", "crew.seating"), ("animals", "team.animal")]
)
def test_every_name_of_a_choice(table, path):
    base = vehicle("wagon", tl=12, crew={"passengers": 6})
    frame = hg.sweep(base, {path: list(TABLES[table].name)})
    assert frame.valid.all()
    assert len(frame[["total_mcr", "range_km"]].drop_duplicates()) >= len(frame) - 1  # A horse and a mule go as far.


def test_every_fire_control():
    frame = hg.sweep(vehicle(tl=12, weapons=["light autocannon"]), {"weapons.0.fire_control": range(6)})
    assert list(frame.valid) == [True] * 5 + [False]
    assert list((frame.total_mcr * 1e6).round()[:5] - 19_500) == [0, 10_000, 25_000, 50_000, 100_000]
