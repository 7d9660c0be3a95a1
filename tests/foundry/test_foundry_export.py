import json
from types import SimpleNamespace

import pytest
from tabletop import exported, hardware_of, named, odd_design, recalculated, totals

import hgtools as hg
from hgtools.formats.library import shelf

SHIPS = [each.name for each in shelf() if each.written.get("kind", "ship") in ("ship", "module", "station")]
FIGURES = ("tons", "cargo_tons", "total_mcr", "purchase_mcr", "hull_points", "protection", "thrust", "jump")


def figures(design):
    return [getattr(design.sheet(), name) for name in FIGURES]


def check_trip(design):
    sheet, actor = design.sheet(), exported(design)
    assert totals(actor) == pytest.approx((sheet.tons - min(sheet.cargo_tons, 0), sheet.total_mcr), abs=1e-3)
    whole = hg.from_foundry(actor)
    assert whole.design == design
    assert (whole.edits, whole.differences, whole.left_out) == ([], [], [])
    stripped = hg.from_foundry(actor | {"flags": {}})
    assert figures(stripped.design) == pytest.approx(figures(design), abs=1e-4, rel=0)
    assert stripped.design.kind == design.kind
    return stripped


@pytest.mark.parametrize("name", SHIPS)
def test_a_library_ship_makes_the_round_trip(name):
    design = hg.load(name)
    stripped = check_trip(design)
    assert stripped.differences == []
    assert stripped.design.sheet().crew_roles == design.sheet().crew_roles
    assert stripped.design.sheet().valid == design.sheet().valid


@pytest.mark.parametrize("seed", range(80))
def test_an_odd_design_makes_the_round_trip(seed):
    check_trip(odd_design(seed))


@pytest.mark.parametrize("name", SHIPS)
def test_foundry_works_out_the_same_figures_from_the_inputs(name):
    design = hg.load(name)
    actor = exported(design)
    systems = ["r-drive", "j-drive", "power"]
    systems += ["m-drive"] * (design.kind != "station") + ["armour"] * (not design.spec.sections)
    for item in (item for system in systems for item in hardware_of(actor, system)):
        part = item["system"]["hardware"]
        tons, mcr = recalculated(actor, item)
        assert (part["tons"], item["system"]["cost"]) == pytest.approx((tons, mcr * (1.5 if part["hardened"] else 1)))


def test_the_scout_has_the_books_figures_where_foundry_looks():
    actor = exported("scout/courier")
    craft = actor["system"]["spacecraft"]
    assert [craft[key] for key in ("dtons", "tl", "armour", "mdrive", "jdrive", "baseCost")] == [100, 12, 4, 2, 2, 6]
    assert (actor["system"]["hits"]["max"], craft["fuel"]["max"], craft["power"]["max"]) == (40, 23, 60)
    (computer,) = hardware_of(actor, "computer")
    assert (computer["system"]["tl"], computer["system"]["hardware"]["isComputerBis"]) == (7, True)
    assert named(actor, "Jump Control/2")["system"]["cost"] == 200_000
    assert named(actor, "Pilot")["system"]["role"]["positions"] == 1
    ids = [item["_id"] for item in actor["items"]]
    assert len(set(ids)) == len(ids)
    assert all(len(each) == 16 and each.isalnum() for each in ids)


def test_mounts_link_to_weapons_that_a_gunner_can_fire():
    turret = {"item": "triple turret", "weapons": ["pulse laser", "sandcaster", "pulse laser"], "count": 2}
    bay = {"item": "small fusion gun bay", "mods": ["accurate"]}
    actor = exported({"name": "A", "tl": 15, "hull": {"tons": 400}, "weapons": [turret, bay, "meson screen"]})
    laser, fusion = named(actor, "Pulse laser"), next(each for each in actor["items"][::-1] if each["type"] == "weapon")
    mounts = hardware_of(actor, "weapon")
    assert [(each["system"]["hardware"]["mount"], each["system"]["quantity"]) for each in mounts] == [
        ("turret3", 2),
        ("bay.small", 1),
    ]
    assert mounts[0]["system"]["hardware"]["weapons"][laser["_id"]] == {"active": True, "quantity": 2}
    assert (mounts[0]["system"]["cost"], laser["system"]["cost"]) == (1, 1_000_000)
    keys = ("damage", "spaceRange", "attackBonus", "power", "traits")
    assert [laser["system"]["weapon"][key] for key in keys] == ["2D6", "long", 2, 4, ""]
    assert [fusion["system"]["weapon"][key] for key in keys] == ["6D6", "medium", 1, 50, "ap 6, radiation"]
    assert hardware_of(actor, "defence")[0]["system"]["hardware"]["defenceType"] == "meson"
    actions = named(actor, "Gunner")["system"]["role"]["actions"].values()
    assert [action["weapon"] for action in actions] == [each["_id"] for each in mounts]


def test_notes_stay_text():
    notes = '<script>alert("x")</script> & co\nsecond line\n\nsecond paragraph'
    actor = exported({"name": "A", "tl": 12, "hull": {"tons": 100}, "notes": notes}, flags=False)
    assert "<script" not in actor["system"]["description"]
    assert hg.from_foundry(actor).design.spec.notes == notes


def test_a_custom_line_stays_custom_whatever_its_name():
    design = hg.load("scout/courier").add("library", count=2, hardened=True, custom={"tons": 1, "mcr": 2, "tl": 9})
    (entry,) = [each for each in check_trip(design).design.spec.systems if each.custom]
    assert entry == design.spec.systems[-1]


def test_a_turbo_drive_needs_no_flags():
    design = hg.load("scout/courier").replace({"turbo_drive": {"thrust": 1, "mods": ["size reduction"]}})
    assert check_trip(design).design.spec.turbo_drive == design.spec.turbo_drive


@pytest.mark.parametrize("item", [row.name for row in hg.read_rules(None).systems if row.rule == "priceless"])
def test_a_price_that_the_book_leaves_open_needs_no_flags(item):
    assert check_trip(hg.load("scout/courier").add(item, mcr=2.5, count=2, hardened=True)).custom == []


def test_another_kind_of_design_is_refused():
    ship = hg.load("launch")
    with pytest.raises(hg.InputError, match="Buggy is a vehicle: a Foundry spacecraft is a ship"):
        hg.to_foundry(hg.Design(ship.system, SimpleNamespace(name="Buggy", kind="vehicle"), ship.source))


def test_a_waived_fee_needs_no_flags():
    check_trip(hg.load({"name": "A", "tl": 12, "hull": {"tons": 100}, "architect_fee": False}))


def test_a_craft_from_a_file_keeps_its_price_and_not_its_path(folder):
    hg.load("launch").replace(name="Jolly boat").save("boat.toml")
    design = hg.load("free trader").add("boat.toml")
    actor = exported(design)
    assert "boat.toml" not in json.dumps(actor)
    imported = hg.from_foundry(actor)
    assert (imported.custom, imported.edits) == (["Jolly boat"], [])
    assert figures(imported.design) == pytest.approx(figures(design))


def test_house_rules_make_the_trip_when_they_are_given_again(folder):
    (folder / "rules").mkdir()
    (folder / "rules" / "constants.csv").write_text("name,value\nhull_mcr_per_ton,0.08\n")
    design = hg.load("scout/courier", rules="rules")
    actor = exported(design)
    assert totals(actor)[1] == pytest.approx(hg.load("scout/courier").sheet().total_mcr + 100 * 0.03 * 1.2)
    assert hg.from_foundry(actor, rules="rules").design == design
    assert "needs the house rules" in hg.from_foundry(actor).left_out[0]


def test_the_commands_make_the_round_trip(command, folder):
    assert command("export", "patrol corvette", "--to", "foundry", "--out", "a.json").status == 0
    assert json.loads(command("export", "patrol corvette").out) == json.loads((folder / "a.json").read_text())
    assert command("import", "a.json", "--out", "a.toml").status == 0
    assert hg.load("a.toml") == hg.load("patrol corvette")


def test_neither_command_writes_over_its_input(command, folder):
    hg.load("launch").save("design.json")
    hg.to_foundry("launch", "actor.json")
    (folder / "link.toml").symlink_to("actor.json")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for name, read, out in (
        ("export", "design.json", "design.json"),
        ("import", "actor.json", "actor.json"),
        ("import", "actor.json", "link.toml"),
    ):
        ran = command(name, read, "--out", out)
        assert (ran.status, "the file being read" in ran.err) == (2, True)
    assert before == {path: path.read_bytes() for path in folder.iterdir()}
