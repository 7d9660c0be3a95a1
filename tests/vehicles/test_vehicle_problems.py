"""Each broken rule gives its cause, the size of the miss and its place in the source; bad input says what is wrong."""

import re

import pytest
from garage import part, suit, vehicle

import hgtools as hg
from hgtools.vehicles.faults import VehicleFault as Fault

TANK = {"chassis": "heavy ground", "spaces": 40, "options": ["AFV"]}
BROKEN = [
    (vehicle("light grav", tl=6), Fault.CHASSIS_TL, "TL8 is needed for the light grav chassis, 2 above"),
    (vehicle(spaces=23), Fault.CHASSIS_SIZE, "1 to 20 Spaces: 23 is 3 too many"),
    (vehicle("train", 1_900, options=["airfilm"]), Fault.CHASSIS_SIZE, "1,800 Spaces: 1,900 is 100 too many"),
    (vehicle(spaces=4, options=["motorcycle"]), Fault.CHASSIS_SIZE, "1 too many"),
    (vehicle(options=["AFV"]), Fault.WRONG_CHASSIS, "heavy ground, heavy hover, heavy grav chassis"),
    (vehicle("light jet", options=["open top"]), Fault.WRONG_CHASSIS, "any but a winged one"),
    (vehicle("boat", modifications={"towing": 1}), Fault.WRONG_CHASSIS, "can't take towing"),
    (vehicle("wagon", modifications={"efficiency": -1}), Fault.WRONG_CHASSIS, "powered vehicles"),
    (vehicle(options=["tracks"], wheels=6), Fault.WRONG_CHASSIS, "without tracks"),
    (vehicle(systems=["nuclear damper"]), Fault.COMPONENT_TL, "3 above the design's TL9"),
    (vehicle(systems=[part("autopilot", tl=13)]), Fault.COMPONENT_TL, "TL of 13 is 4 above the most, 9"),
    (vehicle("boat", options=["hydrofoil", "multi-hull"]), Fault.COMBINATION, "only one of .* 1 too many"),
    (vehicle("light jet", options=["VTOL"], systems=["aquatic drive"]), Fault.COMBINATION, "vectored thrust"),
    (vehicle("light grav", options=["streamlined", "open top"]), Fault.COMBINATION, "open body"),
    (vehicle("train", 99, options=["maglev", "open cargo bed"]), Fault.COMBINATION, "can't be open"),
    (vehicle(systems=["vacuum protection"]), Fault.NEEDS, "needs life support"),
    (vehicle(controls="basic", systems=["linear robot brain"]), Fault.NEEDS, "advanced controls or better"),
    (vehicle(systems=[part("communicator", tl=6, features=["tightbeam"])]), Fault.NEEDS, "doesn't support"),
    (vehicle("heavy ground", 80, wheels=4), Fault.RUNNING_GEAR, "2 below the least, 6"),
    (vehicle("light walker", legs=5), Fault.RUNNING_GEAR, "in pairs"),
    (vehicle("light jet", world={"atmosphere": 0}), Fault.WORLD, "needs atmosphere 1"),
    (vehicle("airship", world={"atmosphere": 11}), Fault.WORLD, "source gives no envelope .* supply your own"),
    (vehicle("light jet", modifications={"speed": -5}), Fault.MODIFICATION, "2 more than the 3 allowed"),
    (vehicle(modifications={"structure": 1}), Fault.MODIFICATION, "1 more than the 0 allowed"),
    (vehicle(spaces=4, modifications={"hull": -2}), Fault.MODIFICATION, "1 more than the 1 allowed"),
    (vehicle(systems=[part("manipulator arm", strength=15)]), Fault.MODIFICATION, "3 above the most, 12"),
    (vehicle(systems=[part("communicator", extra_bands=3)]), Fault.MODIFICATION, "1 band past orbital"),
    (vehicle(armour=23), Fault.ARMOUR_LIMIT, "3 above the most .* 20"),
    (vehicle(**TANK, armour=121), Fault.ARMOUR_LIMIT, "1 above the most .* 120"),
    (vehicle(options=["open frame"], armour=4), Fault.ARMOUR_LIMIT, "3 above the most on an open frame, 1"),
    (vehicle(spaces=2, options=["motorcycle", "enclosed"], armour=9), Fault.ARMOUR_LIMIT, "1 above .* 8"),
    (vehicle(armour={"retrofit": 14}), Fault.ARMOUR_LIMIT, "2 above the most, 12"),
    (vehicle(armour={"allocation": {"front": 1, "rear": -1}}), Fault.ALLOCATION, "only an AFV"),
    (vehicle(**TANK, armour={"allocation": {"sides": 2, "rear": -2}}), Fault.ALLOCATION, "gain 2 more points"),
    (vehicle(**TANK, armour={"allocation": {"top": -5}}), Fault.ALLOCATION, "1 more than the 4"),
    (vehicle(weapons=[part("ring mount", weapons=["heavy machinegun"])]), Fault.MOUNT, "take 0.5 more"),
    (vehicle(tl=8, weapons=[part("small turret", weapons=["gatling laser"])]), Fault.MOUNT, "holds 6 Spaces"),
    (vehicle(weapons=[part("pintle mount", count=3)]), Fault.MOUNTS, "2 too many"),
    (vehicle(weapons=[part("hardpoint", capacity=2, count=4)]), Fault.MOUNTS, "3 more than the 5 allowed"),
    (vehicle("airship", armour=12), Fault.IMMOBILE, "-60 km/h, after 200 lost to armour"),
    (vehicle(modifications={"efficiency": -4}), Fault.IMMOBILE, "100% of its Range"),
    (vehicle(crew={"passengers": 12}), Fault.OVERFULL, "13 Spaces of 10: needs 3 more Spaces"),
    (vehicle("small ship", 20, crew={"count": 2}), Fault.SHORT_HANDED, "crew of 5, 3 more"),
    (vehicle("wagon", team={"count": 1, "strength": 38}), Fault.WEAK_TEAM, "STR 40, and its team is 2 short"),
    (vehicle(controls="primitive", modifications={"speed": 1}), Fault.SPEED_WASTED, "170 above the 50"),
    (suit(tl=8), Fault.CHASSIS_TL, "1 above"),
    (suit(armour=30), Fault.ARMOUR_LIMIT, "2 above .* 28"),
    (suit(modifications={"dexterity": 1}), Fault.MODIFICATION, "1 more than the 0 allowed"),
    (suit(modifications={"depth": 1}), Fault.NEEDS, "swimmer system"),
    (suit(systems=["flight pack"]), Fault.WRONG_CHASSIS, "ultra-light"),
    (suit(systems=["basic camo", "active camo"]), Fault.COMBINATION, "only one of"),
    (suit("heavy", weapons=[part("rocket pod", carried=True)]), Fault.MOUNT, "1 more than this chassis can carry"),
    (suit(weapons=["VRF gauss gun"]), Fault.MOUNT, "1 more than the largest mount point"),
    (suit(weapons=["mass driver cannon"]), Fault.OVERFULL, "needs 8 more Slots"),
    (suit(weapons=["PGMP-13"]), Fault.WEAK_WEARER, "STR 12, 1 more"),
]


@pytest.mark.parametrize(("design", "fault", "words"), BROKEN, ids=[words for *_, words in BROKEN])
def test_a_broken_rule_is_explained(design, fault, words):
    sheet = design.sheet()
    [problem] = [each for each in sheet.problems if each.summary == fault.summary]
    assert re.search(words, problem.message, re.IGNORECASE), problem.message
    assert re.search(r"\(Vehicle SRD, .+\)$", problem.message)
    assert sheet.valid == (fault.severity == "warning")
    assert problem.message in repr(sheet)


def test_every_fault_is_tried():
    assert {fault for _, fault, _ in BROKEN} == set(Fault)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"chassis": "ligth grav"}, 'chassis.type: unknown chassis .* "light grav"'),
        ({"spaces": 2.5}, "chassis.spaces: expected a whole number"),
        ({"options": ["trucks"]}, 'Did you mean "tracks"'),
        ({"hull": {"tons": 4}}, 'unknown key "hull"'),
        ({"systems": ["computer"]}, 'the source has lost the price of "computer"'),
        ({"systems": ["alien seat"]}, "the source has lost the Spaces"),
        ({"systems": ["holding tank"]}, "needs a capacity, in Spaces"),
        ({"systems": [part("fresher", capacity=2)]}, "takes no capacity"),
        ({"systems": [part("fresher", strength=2)]}, "manipulator arms"),
        ({"systems": [part("fresher", extra_bands=2)]}, "sensors and communicators"),
        ({"systems": [part("basic sensors", features=["uplink"])]}, "for communicators"),
        ({"systems": [part("radio", features=["uplnk"])]}, 'Did you mean "uplink"'),
        ({"systems": ["small turret"]}, r"belongs under \[\[weapons\]\]"),
        ({"weapons": [part("ring mount", fire_control=1)]}, "takes no fire_control"),
        ({"weapons": [part("fixed mount", pop_up=True)]}, "small turret"),
        ({"weapons": [part("9lb cannon", weapons=["9lb cannon"])]}, "only a mount holds them"),
        ({"weapons": [part("bomb bay", weapons=["heavy bomb", "medium bomb"])]}, "one type of weapon"),
        ({"armour": {"retrofit_tl": 12}}, "retrofit_tl goes with"),
    ],
)
def test_bad_input_names_its_cause(keys, words):
    with pytest.raises(hg.InputError, match=words):
        vehicle(**keys)
