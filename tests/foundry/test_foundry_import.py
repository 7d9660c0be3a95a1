import json
import random

import pytest
from nested_values import places
from tabletop import exported, hand_made, hardware, hardware_of, named, software, weapon

import hgtools as hg

# Hull 12, shielding 5, armour 1.2, drives 26.5, plant 6, bridge 1, computer 0.16, sensors 3, turret 2.5,
# berths 5.1, common area 0.9, processor 0.1, air/raft and its space 1.5, software 1.2.
MARIGOLD_MCR = 66.16


def test_a_hand_made_actor_is_recognised():
    imported = hg.from_foundry(hand_made())
    sheet, keys = imported.design.sheet(), imported.design.to_dict()
    assert (imported.custom, imported.differences, imported.left_out) == ([], [], [])
    assert (sheet.total_mcr, sheet.cargo_tons, sheet.valid) == (MARIGOLD_MCR, 61, True)
    assert keys["weapons"] == [{"item": "double turret", "weapons": ["2 x pulse laser"]}]
    assert keys["craft"] == [{"item": "air/raft", "berth": "docking space"}]
    assert keys["fuel"] == {"parsecs": 2, "weeks": 4}
    assert keys["quarters"] == {"staterooms": 8, "common_tons": 9}
    assert keys["computer"] == {"model": "computer/10", "software": ["Evade/1"]}


def test_unknown_parts_are_kept_and_listed(command, folder):
    links = {"ray": {"quantity": 1}}
    actor = hand_made(
        hardware("Aquarium", "general", 1.5, 0.2, 2, power=1),
        software("Pirate Radio", 50_000),
        hardware("Turret", "weapon", 1, 0.2, mount="turret1", weapons=links),
        weapon("ray", "Death Ray", 3_000_000, 9),
        {"name": "Cutlass", "type": "weapon", "system": {"weapon": {"scale": "traveller"}}},
        {"name": "Spices", "type": "cargo", "system": {"quantity": "2D6"}},
    )
    (folder / "a.json").write_text(json.dumps(actor))
    ran = command("import", "a.json", "--out", "a.toml")
    sheet = hg.load("a.toml").sheet()
    assert (sheet.total_mcr, sheet.cargo_tons) == pytest.approx((MARIGOLD_MCR + 0.4 + 0.05 + 3.2, 61 - 4))
    assert ran.status == 0
    assert "Kept as custom lines:\n  Death Ray\n  Aquarium\n  Pirate Radio\n" in ran.out
    assert "Cargo: the actor has 61 tons; the design has 57 tons" in ran.out
    assert "Left out:\n  Cutlass: in the locker\n  Spices: goods aboard\n" in ran.out


@pytest.mark.parametrize(
    ("mount", "name", "item"),
    [
        ("barbette", "Particle Beam", "particle barbette"),
        ("bay.small", "Missile Bay", "small missile bay"),
        ("bay.large", "Meson Gun Bay (Large)", "large meson gun bay"),
        ("spinal", "Meson Gun", "meson spinal mount"),
    ],
)
def test_a_large_weapon_is_known_by_its_name_and_mount(mount, name, item):
    actor = hand_made(hardware("Main gun", "weapon", mount=mount, weapons={"big": {}}), weapon("big", name, 1))
    assert hg.from_foundry(actor).design.spec.weapons[-1].item == item


def test_a_known_part_takes_the_books_price_and_says_so():
    imported = hg.from_foundry(hand_made(hardware("Work-shop", "general", 6, 5)))
    assert imported.design.sheet().total_mcr == pytest.approx(MARIGOLD_MCR + 0.9)
    assert "Workshop: the actor has MCr5; the design has MCr0.9" in imported.differences


def test_foundrys_own_words_may_be_typed_in_any_case():
    actor = hand_made()
    actor["items"][0]["type"] = "Hardware"
    actor["items"][0]["system"]["hardware"]["system"] = "ARMOR"
    assert hg.from_foundry(actor).design == hg.from_foundry(hand_made()).design


def test_a_rating_without_its_item_is_listed():
    actor = {"type": "spacecraft", "system": {"spacecraft": {"dtons": 100, "jdrive": 2}}}
    assert "Jump: the actor has 2; the design has 0" in hg.from_foundry(actor).differences


def test_a_description_becomes_plain_text():
    actor = hand_made()
    actor["system"]["description"] = "<h1>Old</h1><p>R&amp;D <b>ship</b><script>x()</script></p>"
    assert hg.from_foundry(actor).design.spec.notes == "Old\n\nR&D ship"


def test_edits_in_foundry_win_over_the_flags():
    original = hg.load("free trader").replace({"crew.passengers.middle": 3})
    actor = exported(original)
    actor["name"] = "Beowulf"
    hardware_of(actor, "m-drive")[0]["system"]["hardware"] |= {"rating": "2", "tons": 4}
    named(actor, "Stateroom")["system"]["quantity"] = 12
    named(actor, "Pilot")["system"]["role"]["positions"] = "2"
    actor["items"].remove(named(actor, "Astrogator"))
    actor["items"].remove(hardware_of(actor, "armour")[0])
    actor["items"].append(hardware("Shrine", "general", 2, 0.1))
    imported = hg.from_foundry(actor)
    sheet = imported.design.sheet()
    assert (sheet.name, sheet.thrust, sheet.staterooms, sheet.protection) == ("Beowulf", 2, 12, 0)
    assert (sheet.crew_roles["pilot"], sheet.crew_roles.get("astrogator")) == (2, None)
    assert imported.custom == ["Shrine"]
    assert {"Shrine: added", "Crystaliron: removed", "Stateroom: quantity"} <= set(imported.edits)
    assert imported.design.spec.crew.passengers.middle == 3


def test_edits_that_a_design_cant_hold_are_listed():
    actor = exported("patrol corvette")
    named(actor, "Pulse laser")["system"]["weapon"]["damage"] = "9D6"
    hardware_of(actor, "bridge")[0]["system"]["cost"] = 7
    actor["system"]["hits"]["damage"] = 12
    imported = hg.from_foundry(actor)
    assert imported.design == hg.load("patrol corvette")
    assert imported.edits == ["The ship: hits.damage", "Bridge: cost", "Pulse laser: weapon.damage"]
    assert imported.differences == ["Bridge: the actor has MCr7; the design has MCr2"]


def _as_text(value):
    if isinstance(value, dict):
        return {key: _as_text(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_as_text(each) for each in value]
    return str(value) if type(value) in (int, float) else value


def test_numbers_as_text_and_a_byte_order_mark_change_nothing(folder):
    (folder / "a.json").write_text(json.dumps(_as_text(exported("mercenary cruiser"))), encoding="utf-8-sig")
    imported = hg.from_foundry("a.json")
    assert (imported.design, imported.edits, imported.differences) == (hg.load("mercenary cruiser"), [], [])


def test_flags_cant_name_a_file(folder):
    hg.load("launch").save("boat.toml")
    actor = exported("scout/courier")
    actor["flags"]["hgtools"]["design"] = json.dumps(hg.load("scout/courier").to_dict() | {"craft": ["boat.toml"]})
    imported = hg.from_foundry(actor)
    assert 'unknown craft "boat.toml"' in imported.left_out[0]
    assert imported.design.sheet().total_mcr == hg.load("scout/courier").sheet().total_mcr


def _ship(craft, items="[]"):
    return f'{{"type": "spacecraft", "system": {{"spacecraft": {{{craft}}}}}, "items": {items}}}'


BAD_FILES = {
    "isn't valid JSON": "name = 'Scout'",
    "recursion limit": "[" * 100_000,
    "isn't a Foundry actor": "[1, 2]",
    'the type is "vehicle"': '{"type": "vehicle"}',
    "dtons is missing": '{"type": "spacecraft"}',
    "dtons: expected a number of at most 18 digits, not nan": _ship('"dtons": NaN'),
    "dtons: expected a number such as": _ship('"dtons": "1,000"'),
    "dtons: expected at least": _ship('"dtons": -5'),
    "hull.tons: must be at most": _ship('"dtons": 1e15'),
    'Did you mean "streamlined"': _ship('"dtons": 100, "configuration": "streemlined"'),
    "items: expected a list": _ship('"dtons": 100', "{}"),
    'item 1, "Pod": system.cost': _ship('"dtons": 9', '[{"name": "Pod", "type": "hardware", "system": {"cost": []}}]'),
    "the limit is 5,000": _ship('"dtons": 100', json.dumps([{}] * 5001)),
    "the limit is 20 MB": " " * 21_000_000,
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(command, folder, message):
    (folder / "a.json").write_text(BAD_FILES[message])
    ran = command("import", "a.json", "--out", "a.toml")
    assert ran.status == 2
    assert ran.err.startswith("hgtools: a.json: ")
    assert message in ran.err
    assert not (folder / "a.toml").exists()


ODD_VALUES = [
    None, True, 0, -1, 0.5, 3, 51, 1e-300, 1e9, 1e17, 1e308, 10**400, float("nan"), float("inf"), [], [[]], {},
    {"a": {}}, "", " ", "7", "NaN", "x" * 2000, "<![x", "\x00\x1b", "(((", "Backup", "weapon", "power", "fuel", "role",
    "hardware", "spinal", "turret4", "command", "Module", "Launch", "Barracks", "Double hull", "Hop drive",
    "Docking space", "Modular hull (0 tons)", "sizeReduction 99", "energyInefficient 9", "Standard missile",
]  # fmt: skip


def mangled(seed):
    dice = random.Random(seed)
    name = dice.choice(["", "", "scout/courier", "patrol corvette", "modular cutter", "gunship module"])
    actor = exported(name, flags=dice.random() < 0.5) if name else hand_made()
    for holder, key in dice.sample(list(places(actor)), dice.randint(1, 5)):
        alike = [each for each in ODD_VALUES if isinstance(each, str) == isinstance(holder[key], str)]
        holder[key] = dice.choice(dice.choice([ODD_VALUES, alike]))
    return actor


@pytest.mark.parametrize("seed", range(100))
def test_a_mangled_actor_gives_a_design_or_a_clear_error(command, folder, seed):
    (folder / "a.json").write_text(json.dumps(mangled(seed)))
    ran = command("import", "a.json", "--out", "a.toml")
    if ran.status:
        assert (ran.status, ran.err[:17]) == (2, "hgtools: a.json: ")
    else:
        assert hg.load("a.toml") == hg.from_foundry("a.json").design
        assert "\x1b" not in ran.out
