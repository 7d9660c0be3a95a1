"""Studies, views and commands on vehicles and suits."""

import json
import random
import subprocess
import sys
from dataclasses import replace

import jsonschema
import pandas as pd
import pytest
from garage import part, suit, vehicle

import hgtools as hg
from hgtools.formats import components, kinds
from hgtools.formats.design_files import kind_and_book
from hgtools.formats.schema import json_schema
from hgtools.ledger.kind import Listing
from hgtools.vehicles.suit_kind import SUITS

TABLES = hg.tables.vehicles
EXAMPLES = ["ground car", "grav tank", "airship", "submersible", "walker", "drone", "powered suit"]


def odd_systems(pick, table):
    entries = []
    for row in pick.sample(TABLES[table].to_dict("records"), 5):
        entry = part(row["item"] or row["name"], count=pick.choice([1, 1, 2]))
        entry |= {"custom": dict.fromkeys(row["lost"].split(";"), 2)} if row["lost"] else {}
        entry |= {"capacity": pick.randint(1, 9)} if row.get("sized_by") not in (None, "", "hull") else {}
        entry |= {"extra_bands": pick.randint(0, 2)} if row["band_factor"] else {}
        entry |= {"features": ["encrypted"]} if "communicator" in entry["item"] else {}
        entries.append(entry)
    return entries


def odd_vehicle(pick):
    options = pick.sample([row.item or row.name for row in TABLES.options.itertuples()], pick.randint(0, 2))
    mounts = [
        part(pick.choice(["small turret", "large turret", "hardpoint", "ring mount", "bomb bay"]), weapons=[name])
        for name in pick.sample(list(TABLES.weapons.name), 2)
    ]
    crew = {"style": pick.choice(["civilian", "military"]), "passengers": 3}
    keys = {"systems": odd_systems(pick, "systems"), "weapons": mounts, "crew": crew}
    spans = {"spaces": range(1, 300), "tl": range(18), "armour": range(40), "passengers": range(30)}
    spans |= {f"{name}_steps": range(-4, 5) for name in ("speed", "agility", "hull", "structure", "fuel", "efficiency")}
    spans |= dict.fromkeys(["towing_steps", "depth_steps", "armour.retrofit", "train.fuel_cars"], range(5))
    spans |= dict.fromkeys(["wheels", "legs", "team.count", "crew.count"], range(1, 9))
    spans |= dict.fromkeys(["world.atmosphere", "world.size", "world.wind_kph", "systems.1.tl"], range(12))
    spans |= dict.fromkeys(["systems.0.count", "weapons.0.count", "weapons.1.weapons.0.count"], range(3))
    spans |= {"armour.allocation.front": range(-3, 4), "weapons.1.weapons.0.magazines": range(3)}
    spans |= {name: list(TABLES[name].name) for name in ("controls", "seating")}
    base = vehicle(spaces=pick.choice([8, 40, "auto"]), options=options, **keys)
    return base, spans, list(TABLES.chassis.name)


def odd_suit(pick):
    base = suit(systems=odd_systems(pick, "suit_systems"), weapons=pick.sample(list(TABLES.suit_weapons.name), 2))
    spans = {"tl": range(8, 18), "armour": range(40), "wearer_strength": range(15)}
    spans |= {f"{name}_steps": range(-4, 5) for name in ("speed", "dexterity", "duration")}
    spans |= dict.fromkeys(["strength_steps", "depth_steps", "systems.0.count", "weapons.0.count"], range(3))
    return base, spans, list(TABLES.suit_chassis.name)


@pytest.mark.parametrize("seed", range(40))
def test_a_row_equals_the_sheet_of_its_pick_saved_and_loaded(seed, tmp_path):
    pick = random.Random(seed)
    base, spans, chassis = (odd_vehicle if seed % 4 else odd_suit)(pick)
    choices = {name: pick.sample(spans[name], 2) for name in pick.sample(sorted(spans), 6)}
    choices |= {"chassis": chassis if seed % 3 else pick.sample(chassis, 2)}
    frame = hg.sweep(base, choices, columns="all")
    for label in pick.sample(range(len(frame)), 6):
        sheet = hg.load(hg.pick(frame, label).save(tmp_path / "picked.toml")).sheet()
        row = {name: None if pd.isna(cell) else cell for name, cell in frame.loc[label, list(sheet.results)].items()}
        assert row == pytest.approx(sheet.results)
        assert sheet.lines.cr.sum() == pytest.approx(sheet.price_cr, abs=1)
        assert sheet.valid == all(each.severity == "warning" for each in sheet.problems)
        assert sheet.headline in repr(sheet)
        json.dumps(sheet.to_dict(), allow_nan=False)
    table = hg.evaluate(frame.iloc[:, : len(choices)], base=base, columns="all")
    pd.testing.assert_frame_equal(table, frame, check_categorical=False)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_sound_and_every_study_takes_it(name):
    design = hg.load(name)
    sheet = design.sheet()
    assert not sheet.problems
    assert design.name.startswith("Example")
    assert "not from the book" in design.spec.notes
    jsonschema.validate(design.to_dict(), json_schema(design.book, design.system))
    assert hg.sensitivity(design).loc["armour", "to"] == sheet.armour + 1
    for upgrade in hg.upgrades(design, budget_mcr=1).to_dict("records"):
        better = design.replace(upgrade["changes"]).sheet()
        assert better.valid
        assert better.total_mcr - sheet.total_mcr == pytest.approx(upgrade["total_mcr"])
    assert hg.compare(design, design.replace(tl=15)).loc["tl", "difference"] == 15 - sheet.tl
    assert hg.charts.breakdown(design).data
    explorer = hg.explore(design)
    explorer.show(explorer.frame.index[explorer.frame.valid][0])
    assert explorer.picked.name == design.name
    assert explorer.picked.sheet().valid


def test_the_examples_leave_the_ships_loose_names_alone():
    names = [hg.load(name).name for name in ("launch", "tigress", "highport", "battle", "warp", "shipyard")]
    assert set(names) <= set(hg.library().query("kind not in ['vehicle', 'battle dress']").name)


def test_the_optimiser_finds_what_a_sweep_does():
    base = vehicle(spaces="auto", crew={"passengers": 4})
    space = {"chassis": "all", "tl": range(5, 13), "speed_steps": range(-5, 8)}
    wanted = hg.sweep(base, space).query("valid and warning.isna() and speed_kph >= 300 and range_km >= 1000")
    best = hg.optimise(base, space, where="speed_kph >= 300 and range_km >= 1000", minimise="total_mcr", top=3)
    assert list(best.total_mcr) == sorted(wanted.total_mcr)[:3]


def test_an_unlimited_range_is_on_the_front():
    frame = hg.sweep(vehicle("heavy grav", 40), {"systems": [[], ["fusion plant"]]}, tl=[9, 11], speed_steps=[0, 1])
    front = hg.pareto(frame, minimise="total_mcr", maximise=["range_km", "speed_kph"])
    assert set(front.range_km) == {3_000, float("inf")}
    fusion = hg.pick(frame, 4)
    assert set(hg.sensitivity(fusion).range_km) == {0}
    assert "unlimited" in fusion.sheet().explain("range")


def test_why_not_and_the_smallest_chassis():
    crowded = vehicle(spaces=5, crew={"passengers": 6})
    assert hg.why_not(crowded).nearest.sheet().valid
    assert "It would work with" in hg.why_not(suit("heavy", 9, weapons=["FGMP-14"], wearer_strength=12)).message
    assert hg.smallest_hull(2, crowded).spaces.item() == 7 + 8
    assert hg.smallest_hull(14, suit()).chassis.item() == "medium"


def test_add_and_remove():
    car = vehicle()
    fitted = car.add("Tracks").add("radio").add("ring mount", weapons=["light machinegun"])
    fitted = fitted.add("computer", custom={"cr": 100})
    assert fitted.sheet().price_cr == 24_000 + 2_000 + 3_750 + 200
    bare = fitted.remove("tracks").remove("radio").remove("ring mount").remove("computer")
    assert bare.sheet().results == car.sheet().results


def carrier(*craft):
    return hg.load({"name": "Carrier", "tl": 12, "hull": {"tons": 400}, "craft": list(craft)})


def test_a_ship_carries_a_vehicle_at_its_shipping_size_and_price(tmp_path):
    plain = carrier().sheet()
    file = vehicle("heavy grav", 40).save(tmp_path / "truck.toml")
    ship = hg.load(carrier().add(file, count=2).save(tmp_path / "carrier.toml")).sheet()
    assert plain.cargo_tons - ship.cargo_tons == 2 * 22
    assert ship.craft_mcr == 8
    assert ship.crew == plain.crew
    assert carrier("example ground car").sheet().craft_mcr == hg.load("ground car").sheet().total_mcr
    assert carrier("ATV", "air/raft").sheet().craft_mcr == 0.405
    overfull = vehicle(crew={"passengers": 12}).save(tmp_path / "overfull.toml")
    assert carrier(str(overfull)).sheet().warning == "carried craft is invalid"
    with pytest.raises(hg.InputError, match="takes no systems"):
        carrier(part("grav tank", systems=["workshop"]))


def test_a_kind_with_no_shipping_size_cant_be_carried(monkeypatch, tmp_path):
    file = suit().save(tmp_path / "suit.toml")
    monkeypatch.setattr("hgtools.vehicles.suit_kind.SUITS", replace(SUITS, shipping=""))
    with pytest.raises(hg.InputError, match=r"is a battle dress, .* can't carry it"):
        carrier(str(file))


def test_the_campaigns_rules_for_ships_refuse_a_vehicle():
    with pytest.raises(hg.InputError, match="is a vehicle"):
        hg.campaign.used_price_mcr(vehicle(), 40)


def test_house_rules(tmp_path):
    (tmp_path / "systems.csv").write_text("name,spaces,cr\nwinch,1,900\n")
    assert vehicle(systems=["winch"], rules=tmp_path).sheet().price_cr == 12_900
    assert list(hg.search("winch", tmp_path).goes_in) == ["[[systems]]"]
    assert "winch" in set(hg.tables_under(tmp_path).vehicles.systems.name)
    with pytest.raises(hg.InputError, match="another book's tables"):
        hg.search("winch", tmp_path, kind="ship")
    (tmp_path / "chassis.csv").write_text(
        "name,groups,cr_per_space,max_spaces,civilian_crew\nsnowmobile,light;land;powered,900,3,1\n"
    )
    with pytest.raises(hg.InputError, match='needs a row in the table "performance"'):
        vehicle("snowmobile", 2, rules=tmp_path).sheet()
    (tmp_path / "performance.csv").write_text("name,chassis,tl,speed_kph,range_km\nsled TL6,snowmobile,6,90,150\n")
    frame = hg.sweep(vehicle("snowmobile", 2, rules=tmp_path), speed_steps=[0, 1])
    assert list(frame.speed_kph) == [90, 99]
    assert hg.pick(frame, 1).sheet().price_cr == 1_980


@pytest.mark.parametrize("name", ["tables", "tables.xlsx"])
def test_untouched_templates_change_nothing(name, tmp_path):
    book = hg.read_rules(hg.write_templates(tmp_path / name, kind="vehicle"))
    assert (book.name, book.changes) == ("vehicles", {})


def test_search_serves_each_kind():
    assert set(hg.search("grav", kind="battle dress").name) == {"grav pack", "grav chute"}
    tracks = hg.search("tracks", kind="vehicle").iloc[0]
    assert (tracks["goes_in"], tracks["reference"]) == ("chassis.options", "Vehicle SRD, Tracks")
    assert "100% of the Base Cost" in tracks["figures"]


def test_a_kind_with_no_listing_is_listed_from_its_model(monkeypatch):
    plain = replace(kinds.SHIPS, listing=Listing())
    monkeypatch.setattr(components, "kind_and_book", lambda *asked: (plain, kind_and_book(*asked)[1]))
    found = hg.search().set_index(["table", "name"]).goes_in
    assert (found["armour", "crystaliron"], found["systems", "workshop"]) == ("armour.type", "[[systems]]")


def command(*words):
    return subprocess.run([sys.executable, "-m", "hgtools", *words], capture_output=True, text=True, check=False)


def test_commands():
    sheet = json.loads(command("evaluate", "example drone", "--format", "json").stdout)
    assert (sheet["kind"], sheet["crew"], sheet["shipping_tons"]) == ("vehicle", 0, 2)
    assert len(command("sweep", "ground car", "tl=9..10", "speed_steps=-1..1").stdout.splitlines()) == 7
    assert "wearer_strength" in json.loads(command("schema", "--kind", "battle dress").stdout)["properties"]
    wrong = command("parts", "--kind", "vehical")
    assert (wrong.returncode, 'Did you mean "vehicle"' in wrong.stderr) == (2, True)
