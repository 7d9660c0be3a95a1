"""Steps 1 to 7 of the design sequence (pp. 8-21), with the book's worked examples, and mods (pp. 70-72)."""

import pytest
from drawing_board import design, entry, figures, sheet, used


@pytest.mark.parametrize(
    ("tons", "hull", "mcr", "points"),
    [
        pytest.param(2000, {}, 100, 800, id="example-p13-step-1"),
        pytest.param(2000, {"configuration": "streamlined"}, 120, 800, id="example-p13-step-2"),
        pytest.param(
            2000, {"configuration": "streamlined", "options": ["reinforced"]}, 180, 880, id="example-p13-step-3"
        ),
        pytest.param(6000, {"options": ["reinforced", "military"]}, 300 * 1.75, 2640, id="example-p13-note"),
        pytest.param(100, {"modular_tons": 30}, 5 * 1.3, 40, id="example-p44-at-the-true-hull-price"),
        (5, {}, 0.25, 2),
        (100, {"configuration": "sphere"}, 5.5, 40),
        (100, {"configuration": "close structure"}, 4, 40),
        (15, {"configuration": "dispersed structure", "options": ["reinforced"]}, 0.5625, 5),
        (1000, {"configuration": "planetoid"}, 4, 500),
        (1000, {"configuration": "buffered planetoid"}, 4, 600),
        (100, {"options": ["light", "non-gravity"]}, 1.25, 36),
        (24_999, {}, 1249.95, 9999),
        (25_000, {}, 1250, 12_500),
        (100_000, {}, 5000, 66_666),
        (1_000_000, {"options": ["reinforced"]}, 75_000, 733_333),
        (400, {"options": ["double hull"], "spun_tons": 102}, 20 * 1.25, 160),
        (400, {"options": ["hamster cage"], "spun_tons": 102}, 20 * 1.5, 160),
        (100, {"configuration": "sphere", "options": ["heat shielding", "radiation shielding", "reflec"]}, 28, 40),
    ],
)
def test_hull_price_and_points(tons, hull, mcr, points):
    ship = sheet(tons, hull=hull)
    assert (used(ship, "Hull")[1], ship.hull_points) == (pytest.approx(mcr), points)


@pytest.mark.parametrize(
    ("hull", "expected"),
    [
        ({"configuration": "planetoid"}, (200, 4, 200)),
        ({"configuration": "buffered planetoid"}, (350, 4, 200)),
        ({"options": ["non-gravity"]}, (0, 25, 100)),
        ({"options": ["double hull"], "spun_tons": 100}, (10, 55, 200)),
        ({"options": ["breakaway"]}, (20, 90, 200)),
        ({"options": ["basic stealth"]}, (20, 90, 200)),
        ({"options": ["improved stealth"]}, (0, 150, 200)),
        ({"options": ["enhanced stealth"]}, (0, 550, 200)),
        ({"options": ["advanced stealth"]}, (0, 1050, 200)),
    ],
)
def test_what_a_thousand_ton_hull_takes(hull, expected):
    assert used(sheet(1000, hull=hull), "Hull") == figures(*expected)


@pytest.mark.parametrize(
    ("tons", "material", "configuration", "expected"),
    [
        pytest.param(10, "crystaliron", "standard", (0.5, 0.1), id="example-p13"),
        (15, "titanium steel", "standard", (1.5, 0.075)),
        (16, "titanium steel", "standard", (1.2, 0.06)),
        (26, "titanium steel", "standard", (1.3, 0.065)),
        (99, "titanium steel", "sphere", (4.455, 0.22275)),
        (100, "bonded superdense", "close structure", (1.2, 0.6)),
        (100, "molecular bonded", "dispersed structure", (1, 1.5)),
        (1000, "crystaliron", "planetoid", (12.5, 2.5)),
    ],
)
def test_a_point_of_armour(tons, material, configuration, expected):
    ship = sheet(tons, 16, hull={"configuration": configuration}, armour={"points": 1, "type": material})
    assert used(ship, "Armour") == figures(*expected)


def test_innate_protection_adds_to_bought_armour():
    rock = sheet(1000, hull={"configuration": "buffered planetoid"}, armour={"points": 3})
    assert (rock.protection, sheet(systems=["pressure hull"], armour={"points": 1}).protection) == (7, 5)


def test_a_military_hull_doubles_the_armour_allowed():
    assert [sheet(6000, 14, hull={"options": ["military"]}, armour={"points": n}).valid for n in (28, 29)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("section", "drive", "expected"),
    [
        ("j_drive", {"jump": 1}, (10, 15, 10)),
        ("j_drive", {"jump": 1, "mods": ["size reduction"] * 2}, (8, 18.75, 10)),
        ("j_drive", {"jump": 4, "mods": ["increased size"]}, (18.75, 16.875, 40)),
        ("j_drive", {"jump": 4, "mods": ["late jump", "prototype"]}, (15, 135, 40)),
        ("j_drive", {"jump": 4, "mods": ["energy inefficient", "increased size"]}, (33.75, 247.5, 52)),
        ("j_drive", {"jump": 2, "mods": ["stealth jump", "energy efficient"]}, (10, 22.5, 15)),
        ("j_drive", {"jump": 2, "rated_tons": 400}, (25, 37.5, 80)),
        ("j_drive", {"jump": 2, "backup": {"jump": 1}}, (20, 30, 20)),
        ("m_drive", {"thrust": 2, "mods": ["energy efficient"] * 3}, (2, 6, 5)),
        ("m_drive", {"thrust": 2, "mods": ["orbital range"]}, (4, 44, 20)),
        ("m_drive", {"thrust": 2, "mods": ["size reduction"], "hardened": True}, (1.8, 6.6, 20)),
        ("m_drive", {"thrust": 2, "mods": ["size reduction"], "backup": {"thrust": 1}}, (2.8, 6.4, 20)),
        ("m_drive", {"thrust": 7, "mods": {"best": "size reduction"}}, (5.6, 17.5, 70)),
        ("m_drive", {"thrust": 9, "mods": {"best": "size reduction"}}, (9, 18, 90)),
        ("m_drive", {"thrust": 1, "mods": {"best": "size reduction"}}, (0.7, 3, 10)),
        ("r_drive", {"thrust": 16}, (32, 6.4)),
    ],
)
def test_a_drive_on_a_hundred_tons(section, drive, expected):
    ship = sheet(100, **{section: drive})
    assert used(ship, section.replace("_", "-").title()) == figures(*expected)
    assert ship.valid or ship.problem == "hull overfull"


def test_a_prototype_arrives_a_tech_level_early():
    assert sheet(200, 10, j_drive={"jump": 2, "mods": ["prototype", "late jump"]}).valid
    assert not sheet(200, 10, j_drive={"jump": 2, "mods": ["late jump"]}).valid


@pytest.mark.parametrize(
    ("plant", "expected", "output", "fuel_tons"),
    [
        ({"type": "fission", "power": 100}, (12.5, 5), 100, 2),
        ({"type": "chemical", "power": 42}, (8.4, 2.1), 42, 168),
        ({"type": "fusion TL8", "power": 300}, (30, 15), 300, 3),
        ({"type": "antimatter", "power": 50}, (0.5, 5), 50, 1),
        ({"type": "fusion TL12", "power": 165, "mods": ["increased power"]}, (10, 12.5), 165, 1),
        ({"type": "fusion TL12", "mods": ["increased power"]}, (3, 3.75), 50, 1),
        ({"type": "fusion TL8", "power": 75, "mods": ["energy inefficient"]}, (10, 3.75), 75, 1),
        ({"type": "fusion TL8", "power": 110, "mods": ["size reduction"]}, (9.9, 6.05), 110, 1),
        ({"type": "fusion TL8", "power": 100, "backup": {"type": "fission", "power": 80}}, (20, 9), 100, 1),
    ],
)
def test_a_power_plant(plant, expected, output, fuel_tons):
    ship = sheet(200, 20, power_plant=plant)
    assert used(ship, "Power Plant") == figures(*expected)
    assert (ship.power, ship.fuel_tons) == (output, fuel_tons)


@pytest.mark.parametrize(
    ("keys", "tank", "tons"),
    [
        pytest.param({"r_drive": {"thrust": 4}}, "reaction", 20, id="example-p18-an-hour"),
        pytest.param({"r_drive": {"thrust": 4}, "fuel": {"hours": 4}}, "reaction", 80, id="example-p18-four-hours"),
        ({"r_drive": {"thrust": 4, "mods": ["fuel efficient"] * 2}}, "reaction", 12),
        ({"jump": 3}, "jump fuel", 60),
        ({"j_drive": {"jump": 2, "mods": ["decreased fuel"] * 2}}, "jump fuel", 36),
        ({"j_drive": {"jump": 2, "rated_tons": 300}}, "jump fuel", 60),
        ({"fuel": {"parsecs": 2}}, "jump fuel", 40),
        ({"power_plant": {"power": 220}, "fuel": {"weeks": 6}}, "plant fuel", 3),
    ],
)
def test_a_fuel_tank_on_two_hundred_tons(keys, tank, tons):
    assert used(sheet(200, **keys), "Fuel Tanks", tank) == figures(tons)


def test_a_high_burn_thruster_adds_to_effective_thrust():
    ship = sheet(thrust=2, r_drive={"thrust": 3})
    assert (ship.thrust, ship.effective_thrust) == (2, 5)


@pytest.mark.parametrize(
    ("tons", "bridge", "expected"),
    [
        (50, {}, (3, 0.5)),
        (51, {}, (6, 0.5)),
        (100, {}, (10, 0.5)),
        (201, {}, (20, 1.5)),
        (1001, {}, (40, 5.5)),
        (100_000, {}, (60, 500)),
        (100_001, {}, (80, 500.5)),
        (1_000_000, {}, (240, 5000)),
        pytest.param(100, {"type": "smaller"}, (6, 0.25), id="example-p19"),
        (100_000, {"type": "smaller"}, (40, 250)),
        (200_000, {"type": "smaller"}, (60, 500)),
        (5, {"type": "cockpit"}, (1.5, 0.01)),
        (50, {"type": "dual cockpit"}, (2.5, 0.015)),
        (6000, {"type": "command", "options": ["holographic controls"], "count": 2}, (200, 2 * (37.5 + 30))),
        (200, {"options": ["detachable", "holographic controls"]}, (15, 1.75)),
        (200_000, {"options": ["detachable"]}, (96, 1500)),
        (400, {"options": ["holographic controls"], "backup": {"type": "smaller"}}, (30, 3.5)),
    ],
)
def test_a_bridge(tons, bridge, expected):
    ship = sheet(tons, bridge=bridge)
    assert ship.valid
    assert used(ship, "Bridge") == figures(*expected)


@pytest.mark.parametrize(("options", "mcr"), [([], 5), (["bis"], 7.5), (["fib"], 7.5), (["bis", "fib"], 10)])
def test_computer_options_add_to_its_price(options, mcr):
    assert used(sheet(computer={"model": "computer/20", "options": options}), "Computer") == figures(0, mcr)


@pytest.mark.parametrize(("model", "mcr"), [("computer/20", 0.4), ("core/40", 0)])
def test_a_core_includes_jump_control(model, mcr):
    assert used(sheet(1000, jump=4, computer={"model": model}), "Software") == figures(0, mcr)


def test_software_is_limited_by_the_ships_tl_and_not_the_computers():
    assert sheet(200, 12, computer={"model": "computer/5", "software": ["battle network/1"]}).problems == []


def test_every_suite_but_a_backup_draws_power():
    ship = sheet(sensors={"grade": "improved", "count": 2, "backup": {"grade": "military"}})
    assert used(ship, "Sensors") == figures(8, 12.7, 8)


def test_bulkheads_cover_installed_tons_and_no_backup():
    drive = {"thrust": 5, "mods": ["size reduction"], "armoured": True, "backup": {"thrust": 1}}
    ship = sheet(m_drive=drive, craft=[entry("launch", armoured=True)])
    assert used(ship, "Armoured Bulkheads") == figures(0.9 + 2.2, 0.62)


@pytest.mark.parametrize(
    ("keys", "purchase_mcr", "maintenance_cr"),
    [({}, 9.6253, 803), ({"architect_fee": False}, 9.53, 795), ({"standard_design": True}, 8.627, 719)],
)
def test_price_and_maintenance(keys, purchase_mcr, maintenance_cr):
    # Hull 5, plant 2, bridge 0.5, computer 0.03, three staterooms 1.5, and 0.5 of missiles that are never discounted.
    ship = sheet(
        100, systems=[entry("standard missile", count=24)], quarters={"staterooms": 3, "common_tons": 0}, **keys
    )
    assert (ship.total_mcr, ship.purchase_mcr, ship.maintenance_cr) == (9.53, purchase_mcr, maintenance_cr)


@pytest.mark.parametrize(("tl", "share"), [(9, 1), (11, 1), (12, 0.9), (15, 0.6), (16, 0.5), (20, 0.5)])
def test_construction_takes_a_day_a_megacredit_or_less(tl, share):
    ship = sheet(200, tl)
    assert ship.construction_days == pytest.approx(ship.total_mcr * share)


def test_a_very_large_ship_may_be_built_in_parts():
    ship = sheet(60_000, 11)
    assert any(f"as few as {ship.total_mcr / 10:,.0f} days" in remark for remark in ship.remarks)
    assert not any("in parts" in remark for remark in sheet(50_000).remarks)


def test_a_carried_craft_shares_its_carriers_discount_whatever_its_tl():
    bare = design(400, 9, standard_design=True, quarters={"staterooms": 4})
    carrier = bare.add("military gig", berth="none").sheet()
    assert carrier.purchase_mcr - bare.sheet().purchase_mcr == pytest.approx(15.187 * 0.9)
    assert carrier.valid
