"""Each step of the design sequence, against sums done by hand from the book's tables."""

import pytest
from slipway import TABLES, line, messages, warship

import hgtools as hg

MISSILE = {"item": "medium gravitic missile", "warhead": "MRB", "guidance": "mass homing"}


@pytest.mark.parametrize(
    ("hull", "keys", "section", "expected"),
    [
        ("fighter", {"armour": {"type": "cerametal"}}, "Armour", (0, 0, 0.1)),
        ("destroyer", {"armour": {"weight": "light", "type": "cerametal"}}, "Armour", (0, 0, 0.4)),
        ("battleship", {"armour": {"weight": "super-heavy", "type": "alloy"}}, "Armour", (240, 0, 144)),
        (
            "frigate",
            {"power_plant": {"type": "fusion generator", "hull_points": 10, "fuel_days": 100}},
            "Fuel Tanks",
            (5, 0, 0.105),
        ),
        (
            "frigate",
            {"engines": {"type": "particle impulse", "hull_percent": 20, "count": 2}},
            "Engines",
            (24, 18, 8.2),
        ),
        ("fighter", {"engines": {"type": "particle impulse", "acceleration": 0.5}}, "Engines", (4, 3, 1.7)),
        (
            "frigate",
            {"engines": {"type": "planetary thruster", "hull_points": 6, "fuel_days": 10}},
            "Engines",
            (6, 0, 0.5),
        ),
        ("frigate", {"engines": {"type": "planetary thruster", "hull_points": 6}}, "Engines", (6, 6, 0.5)),
        ("frigate", {"ftl_drive": {"type": "jump drive", "fuel_percent": 30}}, "Fuel Tanks", (36, 0, 0.77)),
        ("frigate", {"ftl_drive": {"type": "hyperdrive", "hull_percent": 15}}, "FTL Drive", (18, 54, 41)),
        ("scout", {"ftl_drive": "stardrive"}, "FTL Drive", (3, 9, 5)),
        (
            "frigate",
            {"weapons": [{"item": "particle beam", "mount": "sponson", "guns": "twin"}]},
            "Weapons",
            (6, 10, 0.9375),
        ),
        (
            "frigate",
            {"weapons": [{"item": "heavy laser", "mount": "turret", "concealed": True}]},
            "Weapons",
            (9, 5, 3.75),
        ),
        ("frigate", {"weapons": [{"item": "minelayer", "hull_points": 12}]}, "Weapons", (15, 6, 0.2)),
        ("frigate", {"weapons": ["missile tube"], "ordnance": [MISSILE | {"count": 6}]}, "Ordnance", (0, 0, 1.62)),
        ("fighter", {"weapons": [{"item": "laser", "fire_control": "attack computer"}]}, "Command", (1, 0, 0.3)),
        ("frigate", {"systems": ["particle screen", "repair bots"]}, "Defences", (18, 24, 7.5)),
        ("battleship", {"systems": ["amazing computer core"]}, "Command", (16, 6, 15)),
        ("frigate", {"systems": ["mass detector", "ladar"]}, "Sensors", (6, 6, 0.6)),
        (
            "frigate",
            {
                "systems": ["hangar", "docking clamps"],
                "craft": ["2 x fighter", {"item": "cutter", "berth": "docking clamps"}],
            },
            "Installations",
            (24, 0, 0.7),
        ),
        ("frigate", {"systems": ["crew bunkroom", "2 x crew quarters"]}, "Support", (13, 0, 0.16)),
        (
            "frigate",
            {"systems": [{"item": "shrine", "count": 2, "custom": {"hull_points": 1.5, "power": 1, "mcr": 0.1}}]},
            "Installations",
            (3, 2, 0.2),
        ),
    ],
)
def test_a_section_adds_up(hull, keys, section, expected):
    assert line(warship(hull, **keys), section) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("hull", "keys", "result", "expected"),
    [
        ("frigate", {"engines": {"type": "induction engine", "hull_percent": 19}}, "acceleration", 3),
        ("frigate", {"engines": {"type": "fusion torch", "hull_percent": 20}}, "acceleration", 0.2),
        ("frigate", {"engines": {"type": "planetary thruster", "hull_percent": 40}}, "acceleration", 0.1),
        ("hauler", {"engines": {"type": "induction engine", "hull_points": 7}}, "acceleration", 2),
        ("frigate", {"ftl_drive": {"type": "jump drive", "fuel_percent": 30}}, "ftl_rating", 6),
        ("frigate", {"ftl_drive": {"type": "warpdrive", "hull_percent": 20}}, "ftl_rating", 8),
        ("battleship", {"ftl_drive": "drivewave"}, "ftl_rating", 30),
        ("frigate", {"ftl_drive": "spacefold drive"}, "ftl_rating", 48),
        ("frigate", {"ftl_drive": "stardrive"}, "power_plant", "mass reactor"),
        ("frigate", {"tech": {"without": ["D"]}}, "power_plant", "antimatter reactor"),
        ("frigate", {"armour": {"weight": "heavy"}, "tech": {"only": []}}, "armour_type", "reactive"),
        ("frigate", {"armour": {"weight": "medium", "type": "neutronite"}}, "protection", 4.5),
        ("frigate", {"systems": ["bunkroom", "2 x hydroponics bay", "1 x recycler"]}, "stores_days", 6000 // 22),
        ("frigate", {"systems": ["ablative shield", "3 x capacitor"]}, "shield_points", 30),
        (
            "frigate",
            {"systems": ["jammer"], "auxiliaries": [{"item": "solar cell", "hull_points": 4}]},
            "plant_points",
            0,
        ),
        ("frigate", {"engines": {"type": "ion engine", "hull_points": 12, "fuel_days": 90}}, "engine_fuel_days", 100),
        ("corvette", {}, "needs_major_shipyard", 0),
        ("industrial", {}, "needs_major_shipyard", 1),
    ],
)
def test_a_result(hull, keys, result, expected):
    assert getattr(warship(hull, **keys).sheet(), result) == expected


@pytest.mark.parametrize(
    ("hull", "keys", "summary", "words"),
    [
        ("frigate", {"weapons": ["blacklaser"]}, "above the Progress Level", "PL9, 2 above PL7 (Warships p. 73)"),
        ("frigate", {"weapons": [{"item": "laser", "mount": "bank"}]}, "above the Progress Level", "A bank needs PL8"),
        ("frigate", {"systems": ["stabilizer"], "tech": {"without": "X"}}, "technology not available", "X (energy"),
        ("frigate", {"facility": "outpost"}, "not a station's hull", "Table 6-1"),
        ("light post", {"facility": "ground base", "engines": {}}, "drives on a ground installation", "can't move"),
        ("frigate", {"armour": {"type": "alloy"}}, "armour not made in that weight", "no light alloy"),
        ("scout", {"armour": {"weight": "super-heavy"}}, "armour too heavy for the hull", "2 classes smaller"),
        (
            "frigate",
            {"power_plant": {"type": "fission generator", "hull_points": 6, "count": 2}},
            "below the minimum size",
            "needs 2 more",
        ),
        ("frigate", {"engines": {"acceleration": 9}}, "beyond the engines", "1 more than any induction engine"),
        (
            "frigate",
            {"ftl_drive": "stardrive", "power_plant": "antimatter reactor"},
            "drive needs a mass reactor",
            "p. 65",
        ),
        (
            "frigate",
            {"weapons": [{"item": "laser", "arcs": ["port", "aft"]}]},
            "more arcs than the mount has",
            "1 more",
        ),
        (
            "frigate",
            {"weapons": ["missile tube"], "ordnance": [MISSILE | {"warhead": "matter"}]},
            "warhead too large",
            "2 more",
        ),
        ("frigate", {"weapons": ["accelerator"], "ordnance": ["matter"]}, "warhead too large", "than the accelerator"),
        (
            "frigate",
            {"weapons": ["missile tube", "bomb bay"], "ordnance": [MISSILE | {"count": 7}]},
            "no room for the ordnance",
            "2 more",
        ),
        (
            "frigate",
            {
                "weapons": ["ordnance cell"],
                "ordnance": [MISSILE | {"count": 15}, {"item": "heavy bomb", "warhead": "CHE", "count": 3}],
            },
            "no room for the ordnance",
            "missiles and bombs come to 42",
        ),
        ("frigate", {"systems": ["cockpit"]}, "no command deck", "needs a command deck"),
        ("frigate", {"systems": ["good tac control"]}, "no computer core", "1 control computer"),
        ("cutter", {"systems": ["2 x cockpit", "2 x cockpit"]}, "too many of a system", "1 over the limit of 3"),
        ("frigate", {"systems": ["4 x deflection inducer"]}, "defence doesn't cover the hull", "needs 2 more"),
        ("frigate", {"craft": ["launch"]}, "no room for the craft", "8 more"),
        ("fighter", {"systems": ["4 x cargo hold"]}, "too many hull points", "2.5 too many (Warships p. 101)"),
        ("destroyer", {"weapons": ["hydrogen bore"]}, "too large for any zone", "6 more than a destroyer's zone limit"),
        ("frigate", {"ftl_drive": "stardrive", "power_plant": {"hull_points": 4}}, "too little power to run", "4 more"),
        (
            "frigate",
            {"weapons": ["4 x laser"], "power_plant": {"hull_points": 2}},
            "too little power for everything at once",
            "1 more",
        ),
        ("frigate", {}, "too little life support", "12 short"),
        ("frigate", {"systems": ["2 x bunkroom"]}, "too few berths", "20 short"),
        ("frigate", {}, "no engines", "can't accelerate"),
        ("light post", {"engines": {}}, "drives on a station", "towed"),
        ("frigate", {"weapons": [{"item": "graser", "arcs": ["zero port"]}]}, "heavy weapon in a zero arc", "medium"),
        ("frigate", {"systems": ["jammer", "stealth shield"]}, "defences that can't run together", "jammer and the"),
        ("light post", {"facility": {"mission": "defense"}}, "not equipped for its mission", "weapons"),
        (
            "light post",
            {"facility": {"type": "outpost", "mission": "shipyard"}, "systems": ["workshop"]},
            "not equipped for its mission",
            "not this outpost",
        ),
    ],
)
def test_a_broken_rule_is_named_with_its_miss(hull, keys, summary, words):
    [message] = messages(warship(hull, **keys), summary)
    assert words in message


def test_any_one_track_is_enough_for_armour_and_beams():
    assert (
        warship(pl=9, armour={"type": "crystallis"}, weapons=["string projector"], tech={"only": ["P", "G"]})
        .sheet()
        .valid
    )


def test_only_a_ground_base_can_do_without_life_support():
    for facility, warned in (("ground base", False), ("outpost", True), ("space station", True)):
        design = warship("medium bunker", facility={"type": facility, "defence_type": 1})
        assert bool(messages(design, "too little life support")) == warned
        assert "token defences" in repr(design.sheet())


def test_a_designed_craft_brings_its_price_and_its_faults(tmp_path):
    fighter = warship("fighter", engines={"acceleration": 4})
    carrier = warship(systems=["hangar"]).add(fighter.save(tmp_path / "fighter.toml"), count=3)
    assert line(carrier, "Craft")[2] == pytest.approx(3 * fighter.sheet().total_mcr)
    assert hg.load(carrier.save(tmp_path / "carrier.toml")).sheet().hangar_points == 30
    assert not carrier.add(fighter.add("hydrogen bore").save(tmp_path / "bad.toml")).sheet().valid


def _fittings():
    """Yield, for every row of the tables, the keys of a design that uses it."""
    for row in TABLES.armour.itertuples():
        yield {"armour": {"weight": row.weight, "type": row.material}}, row.name
    for table, key in (("power_plants", "power_plant"), ("engines", "engines"), ("ftl_drives", "ftl_drive")):
        yield from (({key: name}, name) for name in TABLES[table].name if name != "none")
    for name in (*TABLES.weapons.name, *TABLES.launchers.name):
        yield {"weapons": [name]}, name
    for key, table in (("mount", "mounts"), ("guns", "gun_groups")):
        for name in TABLES[table].name:
            yield {"weapons": [{"item": "laser", key: name}]}, "laser" if name in ("standard", "single") else name
    for table in ("support", "defences", "command", "sensors", "installations"):
        for row in TABLES[table].itertuples():
            match getattr(row, "links_to", ""):
                case "weapon":
                    yield {"weapons": [{"item": "laser", "fire_control": row.name}]}, row.name
                case "sensor":
                    yield {"systems": [{"item": "ladar", "control": row.name}]}, row.name
                case _:
                    yield {"systems": [row.name]}, row.name
    for row in TABLES.ordnance.itertuples():
        guidance = {} if row.role == "bomb" else {"guidance": "mass homing"}
        yield {"ordnance": [{"item": row.name, "warhead": "plasma"} | guidance]}, row.name
    yield from (({"ordnance": [{"item": "heavy bomb", "warhead": name}]}, name) for name in TABLES.warheads.name)
    for row in TABLES.guidance.itertuples():
        body = "light mine" if "mine" in row.carries else "chemical rocket"
        yield {"ordnance": [{"item": body, "warhead": "plasma", "guidance": row.name}]}, row.name


def test_every_row_of_the_tables_fits_some_legal_design():
    for keys, name in _fittings():
        systems = [*keys.pop("systems", ()), "command deck", "good computer core", "magazine"]
        sheet = warship("battleship", 9, systems=systems, **keys).sheet()
        assert sheet.valid, (name, sheet.problems)
        assert any(name.casefold() in entry.item.casefold() for entry in sheet.entries), name
        assert repr(sheet)
    for name in TABLES.hulls.name:
        assert warship(name, 6).sheet().valid, name
    for mission in TABLES.missions.name:
        for facility, defence in zip(TABLES.facilities.name.repeat(2), TABLES.defence_types.name, strict=True):
            assert (
                warship("fortress", facility={"type": facility, "mission": mission, "defence_type": defence})
                .sheet()
                .valid
            )


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"hull": "heavy crusier"}, 'Did you mean "heavy cruiser"'),
        ({"systems": ["laser"]}, "belongs under [[weapons]]"),
        ({"systems": ["Fire Control, Good"]}, 'fire_control = "good"'),
        ({"systems": [{"item": "brig", "hull_points": 4}]}, "size it with count"),
        ({"systems": [{"item": "brig", "control": "good"}]}, "that is for sensors"),
        ({"weapons": [{"item": "bomb rack", "mount": "turret"}]}, "takes no mount"),
        ({"weapons": [{"item": "laser", "guns": 5}]}, "at most 4"),
        ({"weapons": [{"item": "laser", "arcs": ["aft", "aft"]}]}, "only once"),
        ({"ordnance": ["light bomb"]}, "needs a warhead"),
        ({"ordnance": [MISSILE | {"guidance": "proximity"}]}, "suits a missile"),
        ({"craft": ["scout/courier"]}, "is a ship"),
        ({"zones": {"F": 3}}, "zones.F"),
    ],
)
def test_bad_input_says_what_is_wrong(keys, words):
    with pytest.raises(hg.InputError) as error:
        warship(**keys)
    assert words in str(error.value)


def test_house_rules_add_a_weapon_and_change_a_hull(tmp_path):
    (tmp_path / "weapons.csv").write_text("name,pl,role,hull points,power,mcr,firepower\nsunbeam,7,beam,6,9,3,M\n")
    (tmp_path / "hulls.csv").write_text("name,mcr\nheavy cruiser,90\n")
    design = hg.load("Endurance", rules=tmp_path).add("sunbeam", resize=True)
    assert line(design, "Weapons") == (106, 144, 115)
    assert line(design, "Hull")[2] == 90
    assert "sunbeam" in hg.fire_diagram(design).table.weapon.tolist()
