"""Stations (pp. 64-69)."""

import math
from fractions import Fraction

import pytest
from drawing_board import design, entry, figures, sheet, used

import hgtools as hg


def station(tons=100_000, tl=13, **keys):
    return sheet(tons, tl, kind="station", **keys)


def test_a_station_keeping_drive():
    assert used(station(thrust=0), "M-Drive") == figures(250, 250, 10_000)


@pytest.mark.parametrize(
    ("tons", "centre_tons"), [(500, 10), (501, 20), (5001, 40), (20_001, 60), (2_500_000, 80), (2_500_001, 100)]
)
def test_a_control_centre(tons, centre_tons):
    mcr = math.ceil(tons / 100) * 0.1
    assert used(station(tons), "Bridge") == figures(centre_tons, mcr)
    assert used(station(tons, bridge={"type": "command"}), "Bridge") == figures(centre_tons, 2 * mcr)


def test_a_stations_airlocks_and_outside_docking():
    port = station(1999)
    assert (port.free_airlocks, port.facilities["tons of ship docked outside"]) == (3, 3998)


@pytest.mark.parametrize(
    ("item", "size", "expected", "crew", "what", "amount"),
    [
        ("low residential zone", {"tons": 250}, (250, 12.5, 3), 0, "residents", 125),
        ("medium residential zone", {"tons": 400}, (400, 40, 8), 0, "residents", 100),
        ("high residential zone", {"tons": 600}, (600, 150, 18), 0, "residents", 100),
        ("luxury residential zone", {"tons": 110}, (110, 82.5, 10), 0, "residents", 11),
        ("commercial zone", {"tons": 1000}, (1000, 200, 5), 0, "tons of commercial zones", 1000),
        pytest.param(
            "docking facility",
            {"capacity": 2000},
            (6000, 1500),
            60,
            "tons of ship docked inside",
            2000,
            id="example-p67",
        ),
        ("fuel refinery TL7", {"tons": 101}, (101, 10.1, 202), 3, "tons of fuel refined a day", 1010),
        ("fuel refinery TL10", {"tons": 100}, (100, 100, 100), 1, "tons of fuel refined a day", 1200),
        ("fuel refinery", {"tons": 100}, (100, 50, 100), 1, "tons of fuel refined a day", 1500),
        ("refinery fuel tank", {"capacity": 100}, (100, 5), 0, "tons of refined fuel stored", 100),
        ("basic manufacturing plant", {"tons": 100}, (100, 20, 100), 20, "tons of basic goods a day", 10),
        ("advanced manufacturing plant", {"tons": 100}, (100, 40, 200), 50, "tons of advanced goods a day", 4),
        ("specialist manufacturing plant", {"tons": 100}, (100, 100, 200), 34, "tons of specialist goods a day", 2),
        (
            "agricultural manufacturing plant",
            {"tons": 80},
            (80, 40, 80),
            8,
            "tons of agricultural goods a day, with the trade code",
            5,
        ),
        ("mineral refinery TL7", {"tons": 100}, (100, 50, 500), 10, "tons of minerals a day", 50),
        ("mineral refinery TL10", {"tons": 100}, (100, 100, 200), 5, "tons of minerals a day", 100),
        ("mineral refinery TL13", {"tons": 100}, (100, 200, 100), 2, "tons of minerals a day", 200),
        ("smelter", {"tons": 100}, (100, 50, 100), 0, "tons of raw materials a day", 10),
        pytest.param(
            "shipyard",
            {"capacity": 5000},
            (10_000, 5000, 10_000),
            1000,
            "tons of ship in the yard",
            5000,
            id="example-p69",
        ),
        ("jump shipyard", {"tons": 1000}, (1000, 750, 1000), 100, "tons of ship in the yard", 500),
    ],
)
def test_a_station_option(item, size, expected, crew, what, amount):
    port = station(systems=[entry(item, **size)])
    assert used(port, item=item) == figures(*expected)
    assert (port.crew_roles.get("general_crew", 0), port.facilities[what], port.valid) == (crew, amount, True)


def test_a_hundred_tons_of_minerals_split_as_in_the_book():
    made = station(systems=[entry("mineral refinery", tons=50)]).facilities
    minerals = ("common ore", "uncommon ore", "crystals and gems", "precious metals")
    assert [made[f"tons of {mineral} a day"] for mineral in minerals] == [50, 30, 15, 5]


def test_a_ship_may_carry_a_refinery_but_is_no_starport():
    ship = sheet(1000, systems=[entry("mineral refinery", tons=100)])
    assert (ship.valid, ship.crew_roles["general_crew"], ship.starport) == (True, 2, None)


PORT_SYSTEMS = ("docking facility", "fuel refinery TL7", "commercial zone", "low residential zone", "shipyard")
# Sensors; tons of each of those systems (a ton of that refinery makes ten a day); berthing; and the class below.
PORTS = {
    "A": ("improved", (100_000, 250, 25_000, 10_000, 25_000), 1000, "B"),
    "B": ("civilian", (50_000, 100, 5000, 2500, 10_000), 500, "C"),
    "C": ("civilian", (20_000, 0, 100, 100, 200), 100, "D"),
    "D": ("basic", (400, 0, 100, 0, 0), 10, "E"),
}


def port_with(grade, sizes):
    systems = [entry(item, tons=tons) for item, tons in zip(PORT_SYSTEMS, sizes, strict=True)]
    return station(300_000, sensors={"grade": grade}, systems=systems)


@pytest.mark.parametrize("name", PORTS)
def test_a_starport_class_needs_every_minimum(name):
    grade, sizes, berthing_cr, below = PORTS[name]
    port = port_with(grade, sizes)
    assert (port.starport, port.facilities["Cr of berthing fees, times 1D"]) == (name, berthing_cr)
    for short, tons in enumerate(sizes):
        if tons:
            lesser = port_with(grade, [each - (place == short) for place, each in enumerate(sizes)])
            # Class D asks for as much commercial space as class C.
            assert lesser.starport == ("E" if (name, short) == ("C", 2) else below)


def test_a_station_is_told_what_the_next_class_needs():
    assert "A class A starport would need improved sensors (p. 69)." in port_with("military", PORTS["A"][1]).remarks


def test_auto_common_areas_leave_residential_zones_to_a_remark():
    port = station(1000, systems=[entry("low residential zone", tons=200)], quarters={"staterooms": 2})
    assert port.common_tons == 4
    assert any("adds 100 tons (p. 65)" in remark for remark in port.remarks)


def test_the_example_highport_is_class_b():
    assert hg.load("example highport").sheet().starport == "B"


@pytest.mark.parametrize("tons", [10**9, 999_999_937, 987_654_321, 1_234_567_890, 4 * 10**9])
@pytest.mark.parametrize("standard_design", [False, True])
def test_a_billion_ton_station_is_exact_to_the_credit(tons, standard_design):
    keys = {"hull": {"configuration": "dispersed structure"}, "thrust": 0, "quarters": {"staterooms": 1_000_003}}
    port = design(
        tons, 12, kind="station", standard_design=standard_design, systems=["basic entertainment system"], **keys
    )
    plant_tons = math.ceil(Fraction(3 * tons, 10) / 15)
    # Hull, drive, plant, control centre, computer, staterooms with their common areas, and the Cr100 system.
    total_cr = (
        25_000 * tons + 2500 * tons + 10**6 * plant_tons + 10**5 * -(-tons // 100) + 30_000 + 700_000 * 1_000_003 + 100
    )
    purchase_cr = total_cr * (90 if standard_design else 101) // 100
    cargo_tons = tons - Fraction(tons, 400) - plant_tons + (-plant_tons // 10) - 100 - 6 * 1_000_003
    for result in (port.sheet(), next(hg.sweep(port, tons=[tons, 1000], resize=False).itertuples())):
        assert f"{result.total_mcr:.6f}".replace(".", "") == str(total_cr)
        assert f"{result.purchase_mcr:.6f}".replace(".", "") == str(purchase_cr)
        assert result.maintenance_cr == -(-purchase_cr // 12_000)
        assert result.hull_points == tons * 3 // 5
        assert f"{result.cargo_tons:.6f}" == f"{float(cargo_tons):.6f}"
