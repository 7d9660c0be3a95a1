"""The vehicle rules, against the source's tables and arithmetic."""

from math import inf

import pytest
from garage import built, line, mode, panel, part, vehicle

import hgtools as hg

# chassis, Spaces, TL: price, Structure, Hull, Agility, Shipping Size, Speed, Range, crew
CHASSIS = [
    ("bicycle", 5, 7, 1_000, 1, 1, -1, 0.5, 50, inf, 1),
    ("wagon", 12, 4, 2_400, 3, 3, -1, 6, 20, 7 * 12 / 2, 1),
    ("unpowered boat", 7, 3, 1_400, 2, 1, -1, 3.5, 30 * 0.25, inf, 4),
    ("unpowered ship", 101, 4, 505_000, 21, 25, -2, 50.5, 30 * 0.4, inf, 6 * 6),
    ("balloon", 6, 6, 1_200, 2, 1, -2, 0.6 + 8 * 6 * 20 / 100, 15, inf, 1),
    ("light ground", 9, 7, 10_800, 5, 4, 0, 4.5, 160, 400, 1),
    ("heavy ground", 41, 9, 123_000, 21, 20, -1, 20.5, 150, 500, 1),
    ("train", 605, 6, 605 * 4_000 + 575 * 2_000, 61, 60, -4, 60.5, 120, 600, 2),
    ("light hover", 10, 8, 200_000, 3, 2, 1, 5, 200, 500, 1),
    ("heavy hover", 100, 12, 4_000_000, 34, 33, 1, 50, 300, 1_400, 3),
    ("light grav", 7, 13, 350_000, 4, 3, 1, 3.5, 600, 4_000, 1),
    ("heavy grav", 50, 10, 5_000_000, 25, 25, 1, 25, 350, 2_000, 1),
    ("light helicopter", 6, 7, 150_000, 2, 1, 1, 6, 150, 2_000, 1),
    ("heavy helicopter", 40, 11, 2_000_000, 14, 13, -1, 80, 200, 4_000, 2),
    ("airship", 102, 5, 2_040_000, 21, 20, -4, 51 + 8 * 102 * 20 / 100, 100, 4_000, 3),
    ("light aeroplane", 5, 4, 100_000, 2, 1, 1, 5, 150, 300, 1),
    ("heavy aeroplane", 100, 11, 3_000_000, 34, 33, -1, 200, 600, 5_000, 2),
    ("light jet", 18, 8, 1_800_000, 5, 4, 1, 18, 500, 2_000, 1),
    ("heavy jet", 102, 9, 20_400_000, 77, 76, -1, 204, 600, 7_000, 2),
    ("light aerodyne", 9, 10, 270_000, 3, 2, 2, 9, 400, 600, 1),
    ("heavy aerodyne", 20, 12, 1_200_000, 7, 6, 1, 20, 500, 1_000, 2),
    ("light walker", 10, 8, 100_000, 3, 2, 1, 10, 50, 150, 1),
    ("heavy walker", 20, 15, 400_000, 7, 6, -1, 30, 250, 750, 1),
    ("boat", 20, 9, 40_000, 7, 6, 0, 10, 90, 800, 1),
    ("small ship", 101, 5, 404_000, 51, 50, -3, 50.5, 40, 2_000, 5),
    ("large ship", 500, 15, 4_000_000, 250, 250, -6, 500, 100, 10_000, 20),
    ("light submersible", 9, 12, 450_000, 5, 4, -2, 18, 80, 200, 1),
    ("heavy submersible", 100, 6, 10_000_000, 100, 100, -4, 300, 20, 1_000, 5),
]


@pytest.mark.parametrize("case", CHASSIS, ids=lambda case: case[0])
def test_a_bare_chassis_has_its_tables_figures(case):
    sheet = built(*case[:3])
    names = ("price_cr", "structure", "hull", "agility", "shipping_tons", "speed_kph", "range_km", "crew")
    assert sheet.valid
    assert [getattr(sheet, name) for name in names] == pytest.approx(case[3:])
    assert sheet.cargo_tonnes == (case[1] - sheet.crew) / 4


def test_all_28_chassis_are_tried():
    assert [case[0] for case in CHASSIS] == list(hg.tables.vehicles.chassis.name)


# chassis, Spaces, TL, options: price as a multiple of the plain chassis', Speed, Range, Agility, Spaces taken
OPTIONS = [
    ("light ground", 2, 7, ["motorcycle"], 2, 240, 400, 1, 0),
    ("light ground", 2, 7, ["motorcycle", "enclosed"], 2.5, 240, 400, 1, 0),
    ("light ground", 2, 9, ["monowheel"], 4, 400, 500, 2, 0),
    ("light ground", 10, 9, ["tracks", "off-road"], 2.5, 90, 500, 0, 0),
    ("light ground", 10, 9, ["rails only"], 1.25, 300, 500, 0, 0),
    ("light ground", 10, 9, ["open top"], 0.9, 200, 500, 0, 0),
    ("light ground", 10, 9, ["open cargo bed"], 0.8, 200, 500, 0, 0),
    ("light ground", 10, 9, ["open top", "open cargo bed"], 0.75, 200, 500, 0, 0),
    ("light ground", 10, 9, ["open frame"], 0.5, 200, 500, 0, 0),
    ("heavy ground", 41, 9, ["AFV"], 2, 135, 500, -1, 5),
    ("heavy ground", 40, 9, ["maglev"], 3, 450, inf, -1, 4),
    ("heavy ground", 30, 9, ["tracks", "tunnelling"], 2 + 25 / 3, 75, 500, -1, 0),
    ("heavy hover", 50, 8, ["AFV"], 2, 150, 750, 1, 5),
    ("heavy grav", 50, 8, ["AFV", "airframe"], 5, 1_500, 500, 1, 10),
    ("light helicopter", 8, 7, ["floats", "extended environment"], 2.1, 135, 2_000, -1, 0),
    ("light aerodyne", 8, 7, ["extended environment"], 3, 200, 300, 2, 0),
    ("light aeroplane", 8, 12, ["tilt rotor"], 3, 550, 4_800, 3, 0),
    ("light jet", 8, 9, ["VTOL", "supersonic"], 5, 2_800, 2_800, 4, 0),
    ("heavy jet", 80, 10, ["tilt jet", "STOL"], 4.5, 600, 7_000, 0, 0),
    ("airship", 100, 12, ["vacustat", "Magnus effect"], 5.5, 390, 12_000, -2, 0),
    ("airship", 100, 8, ["lifting body"], 4, 280, 8_000, -4, 0),
    ("airship", 100, 8, ["cyclo-crane"], 1.5, 14, 8_000, -4, 0),
    ("boat", 10, 6, ["hydrofoil"], 4, 180, 400, 0, 0),
    ("small ship", 50, 7, ["wave-piercing hull"], 3, 66, 4_500, -3, 3),
    ("heavy submersible", 100, 10, ["supercavitating drive"], 7, 50, 1_500, -4, 30),
    ("light submersible", 10, 12, ["supercavitating drive"], 5, 80, 200, -2, 5),
]


@pytest.mark.parametrize("case", OPTIONS, ids=lambda case: f"{case[0]}: {' + '.join(case[3])}")
def test_chassis_options(case):
    plain, sheet = built(*case[:3]), built(*case[:4])
    assert sheet.valid
    taken = plain.cargo_spaces - sheet.cargo_spaces
    got = sheet.price_cr / plain.price_cr, sheet.speed_kph, sheet.range_km, sheet.agility, taken
    assert got == pytest.approx(case[4:])


def test_a_four_line_file_is_the_smallest_vehicle_with_a_point_of_hull():
    for name in hg.tables.vehicles.chassis.name:
        sheet = hg.load({"name": "Least", "kind": "Vehicle", "tl": 10, "chassis": name.upper()}).sheet()
        assert not sheet.problems
        assert sheet.hull >= 1
        smaller = sheet.design.replace(spaces=sheet.spaces - 1).sheet()
        assert smaller.hull == 0 or not smaller.valid


def test_auto_spaces_allow_for_parts_that_grow_with_the_chassis():
    # A driver, 40 passengers, a quarter for the plant and a tenth for the AFV: 64 - 16 - 7 is 41.
    sheet = built("heavy grav", "auto", 12, ["AFV"], crew={"passengers": 40}, systems=["fusion plant"])
    assert (sheet.spaces, sheet.cargo_spaces, sheet.range_km) == (64, 0, inf)
    assert built("light grav", "auto", crew={"passengers": 40}).problem == "overfull"


def test_steps_of_the_universal_modifications():
    up = built(
        "heavy ground",
        40,
        modifications={"speed": 3, "agility": 2, "structure": 2, "hull": 3, "fuel": 1, "efficiency": 2},
    )
    assert (up.speed_kph, up.agility, up.structure, up.hull, up.range_km) == (195, 1, 22, 23, 765)
    assert (up.price_cr, up.cargo_spaces) == (120_000 * 3.7, 40 - 1 - 3 - 4)
    down = built(
        "heavy ground", 40, modifications={"speed": -1, "agility": -1, "structure": -1, "hull": -1, "fuel": -2}
    )
    assert (down.speed_kph, down.agility, down.structure, down.hull, down.range_km) == (135, -2, 19, 19, 400)
    assert (down.price_cr, down.cargo_spaces) == (120_000 * 0.45, 40 - 1 + 1 + 1)


def test_savings_stop_at_a_quarter_of_the_base_cost():
    assert built(options=["open frame"], modifications={"speed": -5, "agility": -2}).price_cr == 3_000


def test_a_helicopters_speed_is_capped_before_its_armour_slows_it():
    sheet = built("heavy helicopter", 60, 9, armour=8, modifications={"speed": 20})
    assert (sheet.speed_kph, sheet.warning) == (380, None)
    sheet = built("light helicopter", 10, 13, modifications={"speed": 15})
    assert (sheet.speed_kph, sheet.warning) == (700, "added speed is above the maximum")


@pytest.mark.parametrize(
    ("chassis", "options", "armour", "share", "speed"),
    [
        ("heavy ground", [], 20, 0.4, 150 - 40),
        ("heavy ground", [], 9, 0.2, 150 - 20),
        ("heavy grav", [], 12, 0.2, 350 - 50),
        ("heavy jet", [], 8, 0.1, 600 - 100),
        ("heavy ground", ["AFV"], 120, 1.4, 135 - 70),
        ("heavy hover", ["AFV"], 24, 0.2, 150 - 30),
        ("unpowered ship", [], 12, 0.2, 30 * 0.55 * 0.8),
    ],
)
def test_armour_costs_a_tenth_and_some_speed_for_each_base_rating(chassis, options, armour, share, speed):
    sheet = built(chassis, 40, 9, options, armour=armour)
    assert sheet.valid
    assert (line(sheet, "crystaliron")[1], sheet.speed_kph) == pytest.approx((sheet.base_cr * share, speed))


def test_a_retrofit_goes_by_the_tl_of_the_world_that_does_it():
    sheet = built(tl=7, armour={"retrofit": 10, "retrofit_tl": 12})
    assert (sheet.armour, sheet.protection, sheet.speed_kph, sheet.agility) == (3, 13, 120, -2)
    assert sheet.price_cr == 12_000 * 3


def test_allocation_and_turret_faces():
    armour = {"rating": 40, "allocation": {"front": 20, "sides": -5, "bottom": -10}}
    tank = vehicle("heavy ground", 40, 9, ["AFV"], armour=armour, weapons=["small turret"])
    assert list(tank.sheet().armour_faces.values()) == [60, 40, 35, 40, 30, 60, 35]
    assert tank.replace({"armour.thin_turrets": True}).sheet().armour_faces["turret front"] == 8
    assert panel(tank.sheet(), "Armour")["Turret or shield hit on"] == "6+ on 1D"


@pytest.mark.parametrize(
    ("entry", "spaces", "cr"),
    [
        ("light autocannon", 1, 7_500),
        (part("modular fixed mount", weapons=["light autocannon"], capacity=3), 3, 22_500),
        (part("ring mount", weapons=["light machinegun"], gun_shield=True), 0.5, 750 + 3_000 + 18 * 200),
        (part("powered pintle mount", weapons=["heavy machinegun"], count=2), 2, 23_000),
        (part("gun port", count=4), 0, 1_000),
        (part("bomb bay", weapons=["8 x medium bomb"]), 4, 20_000 + 9_600),
        (part("general purpose bay", capacity=6), 6, 60_000),
        (part("hardpoint", weapons=["2 x medium missile"], count=3), 0, 30_000 + 12_000),
        (part("small turret", weapons=["75mm cannon"], fire_control=2), 7, 150_000 + 160_000 + 25_000),
        (part("small turret", weapons=["75mm cannon"], pop_up=True), 14, 150_000 + 160_000 + 70_000),
        (part("large turret", weapons=["120mm cannon"], crew=2), 18, 500_000 + 40_000 + 400_000),
        (part("fixed mount", weapons=[part("light autocannon", magazines=3)]), 4, 7_500),
        (part("fixed mount", weapons=[part("harpoon", custom={"kg": 260, "cr": 900})]), 2, 900),
    ],
)
def test_mounts(entry, spaces, cr):
    sheet = built("heavy ground", 60, weapons=[entry])
    assert sheet.valid
    assert tuple(sheet.lines.query("section == 'Weapons'")[["spaces", "cr"]].sum()) == (spaces, cr)


@pytest.mark.parametrize(
    ("entry", "spaces", "cr"),
    [
        (part("lab space +3", capacity=3), 9, 90_000),
        (part("general purpose lab", capacity=2), 4, 20_000),
        (part("long term life support"), 3, 150_000),
        (part("short term life support", capacity=21), 2, 20_000),
        (part("full galley", capacity=25), 9, 14_500),
        (part("operating theatre", capacity=2), 18, 90_000),
        (part("operating theatre", capacity=2, tl=7), 10, 40_000),
        (part("electrostatic armour"), 3, 30_000),
        (part("hostile environment protection"), 1, 300_000),
        (part("stealth II"), 0, 3_000_000),
        (part("external power"), 3, 60_000),
        (part("fusion plant"), 15, 1_875_000),
        (part("refuelling station"), 7, 105_000),
        (part("refrigeration", capacity=25), 3, 4_500),
        (part("vehicle bay", capacity=2.5), 25, 0),
        (part("water cannon", capacity=4), 5, 2_000),
        (part("manipulator arm", strength=10, dexterity=5), 0, 70_000),
        (part("autopilot"), 0, 7_000),
        (part("standard sensors", extra_bands=2), 1.5, 15_000 * 2 * 4),
        (part("standard sensors", tl=5), 0.5, 15_000),
        (part("communicator", tl=8, extra_bands=1, features=["Tight-beam", "satellite uplink"]), 2.5, 36_000),
        (part("meson communicator", extra_bands=2), 4, 200_000),
        (part("computer", custom={"cr": 500}), 0, 1_000),
        (part("alien seat", count=2, custom={"spaces": 3}), 6, 0),
        (part("winch", count=2, custom={"spaces": 0.5, "cr": 300}), 1, 600),
    ],
    ids=lambda each: each["item"] if isinstance(each, dict) else "",
)
def test_systems_in_a_tl12_truck_of_hull_30_with_twelve_aboard(entry, spaces, cr):
    sheet = built("heavy ground", 60, 12, crew={"passengers": 11}, systems=[entry])
    assert sheet.valid
    assert line(sheet, entry["item"]) == (spaces, cr)


def test_prices_by_hull_count_at_least_one_point():
    assert line(built("light grav", 1, systems=["stealth I"]), "stealth") == (0, 50_000)


def test_weapons_on_hardpoints_cost_a_class_of_stealth():
    jet = vehicle("light jet", systems=["stealth II"])
    assert (jet.sheet().stealth, jet.add("hardpoint", weapons=["medium missile"]).sheet().stealth) == (2, 1)


def test_crews_and_seats():
    guns = [part("large turret", weapons=["75mm cannon"], count=2), part("pintle mount", weapons=["light machinegun"])]
    military = {"style": "military"}
    assert built("small ship", 100, weapons=guns, crew=military).crew == 20 + 2 * 5
    assert built("train", 100, weapons=guns, crew=military).crew == 4 + 3
    tank = built("heavy ground", 60, weapons=guns, crew=military, systems=["ejection seat"])
    assert (tank.crew, line(tank, "crew seat")) == (4, (1, 0))
    bus = built("heavy ground", 20, crew={"passengers": 40, "seating": "triple"})
    assert line(bus, "40 passengers") == (14, 100_000)


def test_automation_takes_the_crews_place_and_brings_its_controls():
    for item, controls in (("basic drone controller", "basic"), ("linear robot brain", "advanced")):
        sheet = built(systems=[item])
        assert (sheet.valid, sheet.crew, sheet.controls) == (True, 0, controls)
    cyborg = built(tl=12, systems=["organic core"])
    assert (cyborg.agility, cyborg.price_cr) == (2, 12_000 * 2 + 50_000 + 250_000)


def test_a_tl3_train_has_primitive_controls():
    sheet = built("train", 100, 3, modifications={"speed": 5})
    assert (sheet.valid, sheet.controls, sheet.speed_kph, sheet.agility) == (True, "primitive", 50, -5)


def test_trains():
    train = built("train", 130, 9, ["airfilm"], train={"fuel_cars": 2, "added_spaces": 1})
    assert (train.speed_kph, train.range_km, train.cargo_spaces) == (280, 3_200, 130 - 2 - 60 + 1)
    assert (train.price_cr, train.track_cr_per_km) == (520_000 * 1.6 + 100 * 4_000, 200_000)
    tube = built("train", 130, 13, ["grav rail", "tube"], systems=["life support", "vacuum protection"])
    assert (tube.valid, tube.speed_kph, tube.range_km, tube.track_cr_per_km) == (True, 8_000, inf, 10_300_000)


def test_wheels_legs_and_towing():
    assert line(built("heavy ground", 102), "8 wheels") == (0, 306_000 / 2)
    assert mode(built(), "Off-road") == (50, 500, -2)
    assert mode(built(wheels=6), "Off-road") == (50, 500, -1)
    assert mode(built(options=["off-road"]), "Rough terrain") == (180, 500, -2)
    walker = built("heavy walker", 30, 10, legs=6)
    assert (line(walker, "6 legs"), panel(walker, "Operation")["Height (m)"]) == ((6, 600_000), "13")
    tractor = built("heavy ground", 20, modifications={"towing": 8})
    assert (tractor.towing_kg, tractor.speed_kph, tractor.agility, tractor.price_cr) == (256_000, 45, -2, 102_000)


def test_an_animals_run_is_four_times_its_walk():
    cart = built("wagon", 10, 7)
    assert [mode(cart, gait)[:2] for gait in ("Walk", "Trot", "Run")] == [(7, 42), (14, 42), (28, 5.6)]
    assert panel(cart, "Operation")["Team (horse)"] == "2"
    short = built("wagon", 6, 7, team={"animal": "mule", "count": 1})
    assert (short.speed_kph, short.range_km, short.warning) == (19.2, 33.6, "too little STR to pull it")
    assert built("wagon", 10, 7, ["rail wheels"]).strength_needed == 20
    assert built("bicycle", 1, 7, team={"walk_kph": 6}).speed_kph == 12


def test_sails():
    windy = {"wind_kph": 100}
    assert built("unpowered ship", 20, 6, world=windy, modifications={"speed": 2}).speed_kph == 65
    sailing = {"world": windy, "systems": ["wind power"]}
    assert mode(built("heavy ground", 20, 6, **sailing), "Under sail") == (30, None, -3)
    assert mode(built("light grav", 4, 8, **sailing), "Under sail") == (60, None, 0)


def test_secondary_drives():
    amphibian = built("heavy ground", 40, systems=[part("aquatic drive", speed_steps=5, agility_steps=1)])
    assert (mode(amphibian, "Afloat"), amphibian.price_cr) == ((120, 400, -3), 120_000 * 3)
    assert mode(built("light aeroplane", systems=["ground drive"]), "On roads") == (200, 250, -1)
    assert mode(built(systems=["grav drive"]), "On grav drive") == (400, 1_000, 0)
    assert mode(built("light hover", options=["jump jets"]), "On jump jets") == (50, 100, 1)
    assert mode(built("unpowered boat", options=["outboard motor"]), "Outboard motor") == (10, 100, -1)
    assert mode(built(options=["rail conversion"]), "On rails") == (150, 500, 0)


def test_envelopes_runways_and_depths():
    balloon = built("balloon", 4, 5, ["hot air"], world={"size": 5, "atmosphere": 4})
    assert (balloon.envelope_tons, balloon.shipping_tons, balloon.range_km) == (2_000, 20.4, 90)
    assert built("airship", 100, 12, ["vacustat"]).shipping_tons == 150
    assert built("airship", 10, world={"atmosphere": 11, "envelope_factor": 5}).envelope_tons == 400
    assert built("airship", 13, options=["cyclo-crane"]).slung_kg == 5_000
    plane = built("light aeroplane", 8, 7, ["STOL", "folding wings"])
    assert (plane.takeoff_m, plane.landing_m, plane.shipping_tons) == (150, 200, 6)
    assert panel(built("heavy jet", 20, options=["tilt jet"]), "Operation")["Vertical take-off radius (m)"] == "60"
    diver = built("light submersible", modifications={"depth": 2}, world={"size": 6})
    assert (diver.safe_depth_m, diver.crush_depth_m) == (960, 2_880)


@pytest.mark.parametrize(("tl", "bonus"), [(5, 1), (7, 2), (9, 3), (11, 4)])
def test_weathervaning_eases_with_tl(tl, bonus):
    assert panel(built("airship", 20, tl), "Weathervaning")["41-60 km/h"] == ("-2", f"+{2 + bonus}", "2")


def test_mass_and_size_dm():
    assert [built(options=each).mass_kg for each in ([], ["open top"], ["open frame"])] == [2_500, 1_250, 250]
    sizes = hg.sweep(vehicle("heavy submersible"), spaces=[10, 11, 25, 26, 50, 51, 150, 151], columns="size_dm")
    assert list(sizes.size_dm) == [0, 1, 1, 2, 2, 3, 3, 4]


def test_ratings_that_go_by_tl():
    sheet = built(tl=11, systems=["electrostatic armour", "life support", "insidious protection"])
    effects = panel(sheet, "Equipment")
    assert "high energy: 22" in effects["Electrostatic armour"]
    assert "each round: 4" in effects["Electrostatic armour"]
    assert effects["Insidious environment protection"] == "Days of protection: 10"


@pytest.mark.parametrize(
    ("chassis", "mount", "count", "spaces"),
    [
        ("light jet", "hardpoint", 8, 8),  # Hardpoints hold up to half of the Spaces.
        ("heavy ground", "pintle mount", 3, 30),  # One for each 5 Hull, at 2 Spaces a point.
        ("heavy jet", "pintle mount", 4, 27),  # Hull 20, at 3 points for 4 Spaces.
        ("airship", "ring mount", 2, 50),
    ],
)
def test_auto_spaces_are_the_fewest_that_allow_the_mounts(chassis, mount, count, spaces):
    design = vehicle(chassis, "auto", weapons=[part(mount, count=count, weapons=["light machinegun"])])
    assert (design.sheet().spaces, design.sheet().valid) == (spaces, True)
    assert design.replace(spaces=spaces - 1).sheet().problem == "too many mounts"
    assert hg.sweep(design, {"weapons.0.count": [1, count]}).spaces.iloc[1] == spaces


def test_a_weapon_listed_alone_takes_magazines_and_figures_of_its_own():
    own = part("rail gun of mine", custom={"kg": 300, "cr": 700}, magazines=1, count=2, fire_control=1)
    sheet = built(weapons=[own])
    assert line(sheet, "rail gun of mine") == (4, 1400)
    assert line(sheet, "extra magazine") == (2, 0)
    assert line(sheet, "fire control") == (0, 20_000)


def test_the_price_is_explained_by_the_name_of_its_column():
    assert "MCr0.012" in built().explain("total_mcr")
