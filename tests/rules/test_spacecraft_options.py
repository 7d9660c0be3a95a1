"""Options (pp. 43-63, 83-84), exotic drives (pp. 79-81), and performance under load."""

import pytest
from drawing_board import design, entry, figures, sheet, used


# On a 1,000-ton ship with Thrust 4, jump-2, improved sensors and a 50-ton, MCr100 plant.
@pytest.mark.parametrize(
    ("item", "size", "expected"),
    [
        ("adjustable hull TL12", {}, (50, 5)),
        ("adjustable hull TL15", {}, (10, 50)),
        ("pressure hull", {}, (250, 450)),
        ("emergency power system", {}, (5, 10)),
        ("high-efficiency batteries TL10", {"tons": 3}, (3, 0.3)),
        ("advanced solar panel", {"tons": 10}, (10, 4)),
        ("enhanced solar coating", {"count": 400}, (0, 120)),
        ("concealed manoeuvre drive", {}, (10, 20)),
        ("solar sail", {}, (50, 10)),
        ("collapsible fuel tank", {"capacity": 200}, (2, 0.1)),
        ("drop tank mount", {"capacity": 500}, (2, 1)),
        pytest.param("fuel/cargo container", {"capacity": 100}, (105, 0.5), id="example-p49"),
        ("fuel processor", {"tons": 4}, (4, 0.2, 4)),
        ("fuel scoops", {}, (0, 1)),
        ("fuel tank compartment", {"tons": 10}, (0, 0.04)),
        ("metal hydride storage", {}, (205, 41)),
        ("mountable tank", {"capacity": 100}, (100, 0.1)),
        ("ramscoops", {}, (15, 3.75)),
        ("acceleration bench", {"count": 3}, (3, 0.03)),
        ("acceleration seat", {"count": 3}, (1.5, 0.09)),
        ("barracks", {"tons": 20}, (20, 1)),
        ("brig", {}, (4, 0.25)),
        ("cabin space", {}, (1.5, 0.075)),
        ("low berth", {"count": 11}, (5.5, 0.55, 2)),
        ("emergency low berth", {"count": 2}, (2, 2, 2)),
        ("multi-environment space", {"capacity": 40}, (42, 1, 2)),
        ("sensor station", {"count": 2}, (2, 1)),
        ("cargo crane", {"capacity": 149}, (2.5, 2.5)),
        ("cargo crane", {"capacity": 150}, (3, 3)),
        ("cargo crane", {"capacity": 151}, (3.5, 3.5)),
        ("external cargo mount", {"capacity": 500}, (0, 0.5)),
        ("interplanetary jump net", {"capacity": 500}, (5, 0.5)),
        ("interstellar jump net", {"capacity": 500}, (5, 1.5)),
        ("mining drones", {"count": 5}, (10, 1)),
        ("advanced probe drones", {"count": 5}, (1, 0.8)),
        ("repair drones", {}, (10, 2)),
        ("military countermeasures suite", {}, (15, 28, 2)),
        ("deep penetration scanners", {"tons": 25}, (25, 25, 25)),
        ("extended array", {}, (6, 8.6, 8)),
        ("rapid-deployment extended array", {}, (6, 17.2, 8)),
        ("extension net", {}, (10, 10)),
        ("aerofins", {}, (50, 5)),
        ("holographic hull", {}, (0, 100, 500)),
        ("tow cable", {}, (10, 0.05)),
        ("airlock", {"tons": 6}, (6, 0.6)),
        ("biosphere", {"tons": 3}, (3, 0.6, 3)),
        ("gourmet kitchen", {"tons": 6}, (6, 1.2)),
        ("zero-G room", {"tons": 9}, (9, 0.05)),
        ("concealed compartment", {"tons": 50}, (50, 1)),
        ("construction deck", {"capacity": 100}, (200, 100, 200)),
        ("docking space", {"capacity": 15, "count": 3}, (51, 12.75)),
        ("docking space", {"capacity": 30}, (33, 8.25)),
        ("full hangar", {"capacity": 10.2}, (21, 4.2)),
        ("grav screen", {}, (5, 5, 10)),
        ("laboratory", {"tons": 6}, (6, 1.5)),
        ("launch tube", {"capacity": 10}, (100, 50, 100)),
        ("recovery deck", {"capacity": 10}, (100, 50, 100)),
        ("medical bay", {"count": 2, "hardened": True}, (8, 6, 2)),
        ("stable", {}, (10, 0.025)),
        ("UNREP system", {"tons": 2}, (2, 1, 2)),
        ("vault", {"tons": 40}, (40, 20)),
        ("collector", {}, (25, 12.5)),
        ("jump filter", {}, (0, 5, 1)),
        ("gravity well generator TL16", {}, (100, 120, 500)),
        ("psionic capacitor", {"tons": 2}, (2, 20, 20)),
        ("psionic shielding", {}, (10, 5)),
        ("advanced psionic shielding", {}, (0, 10)),
        ("aquarium", {"count": 2, "custom": {"tons": 1, "mcr": 0.2, "power": 1}}, (2, 0.4, 2)),
    ],
)
def test_an_options_tons_price_and_power(item, size, expected):
    plant = {"type": "fusion TL15", "power": 1000}
    ship = sheet(
        1000, 18, thrust=4, jump=2, sensors={"grade": "improved"}, power_plant=plant, systems=[entry(item, **size)]
    )
    assert (used(ship, item=item), ship.valid) == (figures(*expected), True)


@pytest.mark.parametrize(("item", "tons"), [("ramscoops", 10), ("repair drones", 1), ("extension net", 1)])
def test_an_option_sized_by_the_hull_has_its_minimum(item, tons):
    assert used(sheet(40, systems=[item]), item=item)[0] == tons


@pytest.mark.parametrize(("hold_tons", "crane_tons"), [(152, 2.5), (152.5, 3), (153, 3), (153.5, 3.5), (304, 4)])
def test_an_unsized_crane_serves_the_hold_that_remains(hold_tons, crane_tons):
    bare = design(400)
    ship = bare.add("supplies", tons=bare.sheet().cargo_tons - hold_tons).add("cargo crane").sheet()
    assert ship.cargo_tons == hold_tons - crane_tons


def test_scoops_are_free_on_a_streamlined_hull():
    assert used(sheet(hull={"configuration": "streamlined"}, systems=["fuel scoops"]), item="scoops") == figures()


@pytest.mark.parametrize(
    ("system", "fuel_tons", "cargo_tons"),
    [
        (entry("mountable tank", capacity=20), 20, -20),
        (entry("metal hydride storage", capacity=20), 20, -40),
        (entry("metal hydride storage"), 0, -21),
        (entry("fuel/cargo container", capacity=20), 0, -21),
        (entry("collapsible fuel tank", capacity=20), 0, -0.2),
        (entry("fuel tank compartment", tons=5), -5, 0),
        (entry("collector"), -20, 20 - 7),
    ],
)
def test_what_a_tank_does_to_fuel_and_cargo(system, fuel_tons, cargo_tons):
    before, after = sheet(jump=1), sheet(jump=1, systems=[system])
    assert (after.fuel_tons - before.fuel_tons, after.cargo_tons - before.cargo_tons) == pytest.approx(
        (fuel_tons, cargo_tons)
    )
    assert after.problems == []


@pytest.mark.parametrize(
    ("configuration", "system", "what", "amount"),
    [
        pytest.param(
            "standard", entry("advanced solar coating", count=80), "Power from solar coating", 16, id="example-p44"
        ),
        ("close structure", entry("advanced solar coating", count=80), "Power from solar coating", 8),
        ("standard", entry("improved solar panel", tons=10), "Power from solar panels", 5),
        pytest.param(
            "standard", entry("deep penetration scanners", tons=25), "tons scanned an hour", 500, id="example-p55"
        ),
        ("standard", entry("ramscoops"), "tons of fuel collected a week", 50),
        ("standard", entry("stable"), "human-sized animals stabled", 20),
    ],
)
def test_what_an_option_provides(configuration, system, what, amount):
    ship = sheet(hull={"configuration": configuration}, systems=[system])
    assert (ship.facilities[what], ship.valid) == (amount, True)


def test_the_stores_of_a_fifty_thousand_ton_warship():
    assert sheet(50_000, crew={"style": "military"}).stores_tons == 500  # p. 53


@pytest.mark.parametrize(
    ("craft", "clamp"),
    [
        ("ship's boat", (1, 0.5)),
        ("pinnace", (5, 1)),
        ("scout courier", (10, 2)),
        ("patrol corvette", (20, 4)),
        ("midu", (50, 8)),
    ],
)
def test_a_clamp_is_chosen_by_its_craft(craft, clamp):
    assert used(sheet(5000, craft=[entry(craft, berth="docking clamp")]), item="clamp") == figures(*clamp)


CLAMPED = entry("scout courier", berth="docking clamp")


@pytest.mark.parametrize(
    ("keys", "effective", "loaded"),
    [
        ({"craft": [CLAMPED]}, (4, 2), (4, 2)),
        ({"craft": [CLAMPED | {"in_hull": True}]}, (6, 3), (6, 3)),
        ({"craft": [CLAMPED], "r_drive": {"thrust": 4}}, (4 + 3, 2), (4 + 3, 2)),
        ({"systems": [entry("drop tank mount", capacity=400), entry("drop tank", capacity=400)]}, (6, 3), (3, 1)),
        ({"systems": [entry("external cargo mount", capacity=200)]}, (6, 3), (4, 2)),
        ({"systems": [entry("external cargo mount", capacity=300)], "craft": [CLAMPED]}, (4, 2), (3, 1)),
        ({"systems": [entry("interstellar jump net", capacity=200)]}, (6, 3), (4, 2)),
        ({"systems": [entry("interplanetary jump net", capacity=200)]}, (6, 3), (4, 0)),
        ({"systems": [entry("tow cable", capacity=2000)]}, (6, 3), (1, 0)),
        ({"systems": ["concealed manoeuvre drive"]}, (3, 3), (3, 3)),
    ],
)
def test_thrust_and_jump_under_load(keys, effective, loaded):
    ship = sheet(400, thrust=6, jump=3, **keys)
    assert (ship.thrust, ship.jump) == (6, 3)
    assert (ship.effective_thrust, ship.effective_jump) == effective
    assert (ship.loaded_thrust, ship.loaded_jump) == loaded


@pytest.mark.parametrize(("rated_tons", "jump"), [(499, 1), (500, 2), (5000, 2)])
def test_a_drive_rated_for_its_load_keeps_its_rating_and_no_more(rated_tons, jump):
    assert sheet(400, j_drive={"jump": 2, "rated_tons": rated_tons}, craft=[CLAMPED]).effective_jump == jump


def test_drop_tanks_spoil_streamlining():
    ship = sheet(hull={"configuration": "streamlined"}, systems=[entry("drop tank mount", capacity=40)])
    assert any("doesn't count as streamlined" in remark for remark in ship.remarks)


def reach(ship):
    return next(dict(panel.rows) for panel in ship.panels if panel.title == "Performance")["Reach"]


@pytest.mark.parametrize(
    ("drive", "expected", "fuel_tons", "software_mcr", "how_far"),
    [
        ("hop", (80, 1200, 300), 300, 0, "30 parsecs"),
        ("skip", (80, 12_000, 300), 300, 0, "300 parsecs"),
        ("hyper", (140, 280, 140), 0, 0, "3 parsecs an hour"),
        ("warp", (140, 280, 140), 0, 0, "3 parsecs an hour"),
        ("fold", (75, 225, 1500), 0, 0.3, "3 parsecs"),
        pytest.param("time", (110, 550, 750), 75, 0, "6 hours", id="example-p80"),
    ],
)
def test_an_exotic_drive_of_rating_three(drive, expected, fuel_tons, software_mcr, how_far):
    ship = sheet(1000, 22, thrust=4, j_drive={"type": drive, "jump": 3}, fuel={"weeks": 0})
    assert (used(ship, "J-Drive"), used(ship, "Software")[1]) == (figures(*expected), software_mcr)
    assert (ship.fuel_tons, reach(ship), ship.problems) == (fuel_tons, how_far, [])


@pytest.mark.parametrize(("thrust", "how_far"), [(2, "2 parsecs an hour"), (None, "none")])
def test_a_hyperdrive_is_no_faster_than_the_ships_thrust(thrust, how_far):
    assert reach(sheet(1000, 22, thrust=thrust, j_drive={"type": "hyper", "jump": 3})) == how_far


def test_a_folding_drive_is_at_least_twenty_tons():
    assert used(sheet(100, 17, j_drive={"type": "fold", "jump": 1}), "J-Drive") == figures(20, 60, 50)


def test_hop_control_is_bought_for_a_plain_computer():
    ship = sheet(200, 17, j_drive={"type": "hop", "jump": 1}, computer={"model": "computer/35", "options": ["bis"]})
    assert (used(ship, item="Hop Control/1"), ship.valid) == (figures(0, 1), True)
