"""Every row of the component tables fits some legal design, and shows on its sheet."""

import pytest
from drawing_board import entry, messages, sheet

import hgtools as hg
from hgtools.ledger.model import MAX_TL

BOOK = hg.read_rules(None)
HULLS = (2000, 40, 200, 200_000)
# Whatever some option needs beside it.
WELL_FOUND = {"thrust": 1, "sensors": {"grade": "advanced"}}
RATING_KEYS = {"m_drive": "thrust", "r_drive": "thrust", "j_drive": "jump"}


def _drive(name, rating, **keys):
    slot = BOOK.drives[name].slot
    if slot == "station":
        return {"kind": "station", "thrust": rating}
    return {slot: {RATING_KEYS[slot]: rating, **keys} | ({"type": name} if slot == "j_drive" else {})}


def _weapon(row, **keys):
    in_mount = row.weapon_class == "turret" and row.name not in BOOK.mounts.by_name
    return {"weapons": [entry("single turret", weapons=[row.name], **keys) if in_mount else entry(row.name, **keys)]}


def _system(row):
    system = entry(row.name, **({"capacity": 10} if row.sized_by == "capacity" else {}))
    companions = [entry("drop tank mount", capacity=10), "airlock"]
    keys = WELL_FOUND | {"systems": [system, *companions], "hull": {"modular_tons": 1}}
    return [keys, keys | {"jump": 1}]


def _mod(row):
    mods = [row.name]
    if row.slot == "weapons":
        return [_weapon(weapon, mods=mods) for weapon in BOOK.weapons if weapon.weapon_class == "barbette"]
    rating = {RATING_KEYS[row.slot]: 1} if row.slot in RATING_KEYS else {}
    return [{row.slot: rating | {"mods": mods}}]


def _rating(row):
    # The highest ratings take more fuel than any hull holds.
    return [_drive(row.drive, int(row.rating)) | {"fuel": {"parsecs": 1}}]


WAYS_TO_FIT = {
    "ammunition": lambda row: [{"systems": [row.name]}],
    "armour": lambda row: [{"armour": {"type": row.name, "points": 1}}],
    "bridge_options": lambda row: [{"bridge": {"options": [row.name]}}],
    "bridge_types": lambda row: [{"bridge": {"type": row.name}, "computer": {"software": ["virtual crew/0"]}}],
    "carried_vehicles": lambda row: [{"craft": [row.name]}],
    "computer_options": lambda row: [{"computer": {"options": [row.name]}}],
    "computers": lambda row: [{"computer": {"model": row.name}}],
    "configurations": lambda row: [{"hull": {"configuration": row.name}}],
    "drive_ratings": _rating,
    "hull_options": lambda row: [{"hull": {"options": [row.name], "spun_tons": 60 * bool(row.spun_price_share)}}],
    "mods": _mod,
    "mounts": lambda row: [_weapon(row)],
    "power_plants": lambda row: [{"power_plant": {"type": row.name}}],
    "sensors": lambda row: [{"sensors": {"grade": row.name}}],
    "software": lambda row: [
        *(
            _drive(drive.name, int(row.rating)) | {"fuel": {"parsecs": 1}}
            for drive in BOOK.drives
            if drive.software == row.package
        ),
        {"computer": {"software": [row.name]}},
    ],
    "systems": _system,
    "weapons": lambda row: [_weapon(row)],
}
# These have no line that names them.
UNNAMED = {("bridge_types", "standard"), ("bridge_types", "none")}


def test_every_table_that_a_search_lists_is_tried():
    assert set(hg.search().table) - {"drives"} <= set(WAYS_TO_FIT)
    assert {row.drive for row in BOOK.drive_ratings} == set(BOOK.drives.names) - {"turbo"}  # Rated as manoeuvre.


@pytest.mark.parametrize(
    ("table", "row"),
    [pytest.param(table, row, id=f"{table}-{row.name}") for table in WAYS_TO_FIT for row in getattr(BOOK, table)],
)
def test_a_component_fits_some_legal_design(table, row):
    tried = []
    for tons in HULLS:
        for keys in WAYS_TO_FIT[table](row):
            ship = sheet(tons, MAX_TL, **keys)
            if ship.valid:
                named = table == "drive_ratings" or (table, row.name) in UNNAMED
                assert named or any(row.name.lower() in line.item.lower() for line in ship.entries)
                return
            tried.append(ship)
    pytest.fail(str([messages(ship) for ship in tried]))
