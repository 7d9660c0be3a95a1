"""Each error and warning, with its cause, the size of the miss and its page."""

import pytest
from drawing_board import design, entry, messages, sheet

from hgtools.ships.faults import ShipFault as Fault

SECTION = {"name": "Pod", "tons": 50}
BREAKAWAY = {"options": ["breakaway"]}


def armed(item, *weapons, **keys):
    return {"weapons": [entry(item, weapons=list(weapons), **keys)]}


def fitted(item, **keys):
    return {"systems": [entry(item, **keys)]}


# The fault; the tons, TL and other keys of a design with that problem; words from its message; and its page.
CASES = [
    (Fault.OVERFULL, 200, 12, fitted("supplies", tons=188.5), "needs 12.5 more tons", 25),
    (Fault.TURBO, 400, 15, {"thrust": 2, "turbo_drive": {"thrust": 3}}, "1 too high", None),
    (Fault.TURBO_TL, 400, 12, {"thrust": 2, "turbo_drive": {"thrust": 1}}, "needs TL13", None),
    (Fault.RATING, 400, 15, {"thrust": 8, "turbo_drive": {"thrust": 7}}, "up to Thrust 6", None),
    (Fault.REFIT_AGE, 200, 12, {"trade": {"age_years": 3, "refit_mcr": 1, "refit_age_years": 4}}, "4 years", None),
    (Fault.HULL_SIZE, 4, 12, {"bridge": {"type": "cockpit"}}, "needs 1 more ton", 10),
    (Fault.HULL_OPTION_TL, 200, 11, {"hull": {"options": ["advanced stealth"]}}, "needs TL14, 3 above", 14),
    (Fault.HULL_OPTION, 200, 15, {"hull": {"options": ["reinforced", "light"]}}, "can't be combined", 12),
    (Fault.HULL_OPTION, 200, 15, {"hull": {"options": ["basic stealth", "improved stealth"]}}, "can't be combined", 14),
    (Fault.HULL_OPTION, 200, 15, {"hull": {"options": ["reflec", "improved stealth"]}}, "can't be combined", 14),
    (
        Fault.HULL_OPTION,
        200,
        15,
        {"hull": {"options": ["double hull", "hamster cage"], "spun_tons": 60}},
        "can't be combined",
        12,
    ),
    (Fault.HULL_OPTION, 200, 15, {"hull": {"options": ["reflec"] * 2}}, "listed 2 times", 13),
    (
        Fault.HULL_OPTION,
        4000,
        15,
        {"hull": {"options": ["military"]}},
        "more than 5,000 tons: this one is 1,000 under",
        12,
    ),
    (Fault.HULL_OPTION, 5000, 15, {"hull": {"options": ["military"]}}, "this one is exactly that", 12),
    (Fault.HULL_OPTION, 500_100, 15, {"hull": {"options": ["non-gravity"]}}, "100 over", 12),
    (Fault.HULL_OPTION, 200, 15, {"hull": {"configuration": "planetoid", "options": ["light"]}}, "planetoid", 10),
    (Fault.HULL_OPTION, 200, 15, {"hull": {"options": ["double hull"], "spun_tons": 50}}, "needs 10 more", 12),
    (Fault.HULL_OPTION, 200, 15, {"hull": {"options": ["hamster cage"], "spun_tons": 210}}, "10 tons more", 12),
    (Fault.HULL_OPTION, 200, 15, {"hull": {"options": ["hamster cage"]}}, "needs hull.spun_tons", 12),
    (Fault.HULL_OPTION, 200, 15, {"hull": {"spun_tons": 60}}, "needs a double hull", 12),
    (Fault.HULL_OPTION, 200, 15, {"kind": "station", "hull": {"configuration": "streamlined"}}, "streamlined", 64),
    (Fault.MODULES, 200, 15, {"hull": {"modular_tons": 151}}, "1 too many", 44),
    (Fault.MODULES, 200, 15, {"hull": {"modular_tons": 20}} | fitted("module", tons=30), "needs 10 more", 44),
    (
        Fault.MODULES,
        200,
        15,
        {"hull": {"modular_tons": 150}, "armour": {"points": 15}, "thrust": 7} | fitted("module", tons=150),
        "take 57 tons of the 50 that aren't: 7 too many",
        44,
    ),
    (Fault.SECTIONS, 200, 15, {"sections": [SECTION]}, '"breakaway"', 12),
    (Fault.SECTIONS, 200, 15, {"hull": BREAKAWAY, "sections": [SECTION | {"bridge": "none"}]}, "needs a bridge", 12),
    (Fault.SECTIONS, 200, 15, {"hull": BREAKAWAY, "sections": [SECTION | {"power": 2}]}, "needs 3 more", 12),
    (Fault.SECTIONS, 200, 15, {"hull": BREAKAWAY, "sections": [SECTION | {"tons": 198}]}, "needs 3 more", 12),
    (
        Fault.SECTIONS,
        200,
        15,
        {"hull": BREAKAWAY, "thrust": 1, "sections": [SECTION | {"m_drive_tons": 5}]},
        "3 tons more",
        12,
    ),
    (Fault.ARMOUR_TL, 200, 12, {"armour": {"points": 1, "type": "superdense"}}, "needs TL14, 2 above", 13),
    (Fault.ARMOUR_LIMIT, 200, 12, {"armour": {"points": 13}}, "13 is 1 above", 13),
    (Fault.ARMOUR_LIMIT, 200, 15, {"armour": {"points": 11, "type": "titanium steel"}}, "11 is 2 above", 13),
    (Fault.ARMOUR_LIMIT, 200, 16, {"armour": {"points": 21}}, "21 is 1 above", 13),
    (
        Fault.ARMOUR_LIMIT,
        200,
        12,
        {"armour": {"points": 11}, "hull": {"configuration": "planetoid"}},
        "13 is 1 above",
        13,
    ),
    (Fault.RATING, 200, 20, {"thrust": 13}, "2 too high", 16),
    (Fault.RATING, 200, 20, {"r_drive": {"thrust": 17}}, "1 too high", 16),
    (Fault.THRUST_TL, 200, 11, {"thrust": 6}, "needs TL12, 1 above", 16),
    (Fault.THRUST_TL, 200, 12, {"m_drive": {"thrust": 6, "mods": ["size reduction"] * 2}}, "needs TL14, 2 above", 16),
    (Fault.THRUST_TL, 200, 11, {"m_drive": {"thrust": 1, "backup": {"thrust": 6}}}, "backup", 16),
    (Fault.JUMP_TL, 200, 10, {"jump": 2}, "needs TL11, 1 above", 16),
    (Fault.JUMP_TL, 200, 15, {"j_drive": {"type": "warp", "jump": 1}}, "needs TL17, 2 above", 80),
    (Fault.JUMP_HULL, 95, 12, {"jump": 1}, "needs 5 more tons", 10),
    (Fault.MODS, 200, 15, {"m_drive": {"thrust": 1, "mods": ["size reduction", "limited range"]}}, "not both", 70),
    (Fault.MODS, 200, 15, {"m_drive": {"thrust": 1, "mods": ["size reduction"] * 4}}, "1 more than any grade", 70),
    (
        Fault.MODS,
        200,
        15,
        {"m_drive": {"thrust": 1, "mods": ["orbital range", "increased size"]}},
        "3 disadvantages",
        70,
    ),
    (Fault.MODS, 200, 15, {"m_drive": {"thrust": 1, "mods": ["prototype"]}}, "0 disadvantages", 70),
    (Fault.MODS, 200, 15, armed("missile barbette", mods=["high yield"]), "can't take high yield", 72),
    (Fault.MODS, 200, 15, armed("fusion barbette", mods=["intense focus"]), "only laser and particle", 72),
    (
        Fault.MODS,
        200,
        15,
        armed("single turret", "beam laser", mods=["size reduction"]),
        "can't take size reduction",
        72,
    ),
    (Fault.MODS, 20_000, 15, armed("meson spinal mount", mods=["resilient"]), "takes an improvement", 71),
    (Fault.PLANT_TL, 200, 12, {"power_plant": {"type": "fusion TL15"}}, "needs TL15, 3 above", 17),
    (Fault.PLANT_FOR_JUMP, 200, 12, {"jump": 1, "power_plant": {"type": "fission"}}, "fusion or antimatter", 17),
    (Fault.POWER_TO_MANOEUVRE, 200, 12, {"thrust": 2, "power_plant": {"power": 59}}, "needs 1 more", 17),
    (Fault.POWER_TO_JUMP, 200, 12, {"jump": 2, "power_plant": {"power": 45}}, "needs 15 more", 17),
    (Fault.NO_BRIDGE, 200, 12, {"bridge": {"type": "none"}}, "Virtual Crew", 75),
    (Fault.BRIDGE, 50, 12, {"bridge": {"type": "smaller"}}, "already the smallest", 19),
    (Fault.BRIDGE, 60, 12, {"bridge": {"type": "cockpit"}}, "10 over", 19),
    (Fault.BRIDGE, 2000, 12, {"bridge": {"type": "command"}}, "3,000 under", 19),
    (Fault.BRIDGE, 200, 8, {"bridge": {"options": ["holographic controls"]}}, "needs TL9, 1 above", 51),
    (Fault.COMPUTER_TL, 200, 12, {"computer": {"model": "computer/30"}}, "needs TL14, 2 above", 20),
    (Fault.COMPUTER_OPTION, 200, 12, {"computer": {"options": ["fib", "fib"]}}, "twice", 20),
    (Fault.SOFTWARE_TL, 200, 12, {"computer": {"software": ["anti-hijack/3"]}}, "needs TL13, 1 above", 73),
    (
        Fault.JUMP_CONTROL,
        200,
        12,
        {"jump": 3, "computer": {"model": "computer/5", "options": ["bis"]}},
        "needs 5 more",
        20,
    ),
    (
        Fault.PROGRAM,
        200,
        12,
        {"computer": {"model": "computer/5", "options": ["bis"], "software": ["evade/1"]}},
        "needs 5 more",
        73,
    ),
    (
        Fault.BACKUP_COMPUTER,
        200,
        12,
        {"computer": {"model": "computer/10", "backup": {"model": "computer/10"}}},
        "10 against 10",
        20,
    ),
    (Fault.SENSORS_TL, 200, 12, {"sensors": {"grade": "advanced"}}, "needs TL15, 3 above", 21),
    (Fault.WEAPON_TL, 200, 12, armed("single turret", "fusion gun"), "needs TL14, 2 above", 28),
    (Fault.WEAPON_TL, 200, 8, armed("triple turret"), "needs TL9, 1 above", 28),
    (Fault.WEAPON_TL, 200, 9, armed("single turret", pop_up=True), "needs TL10, 1 above", 28),
    (Fault.WEAPON_TL, 20_000, 14, armed("meson spinal mount", improvement=3), "needs TL15, 1 above", 35),
    (Fault.MOUNT, 200, 12, armed("double turret", "3 x beam laser"), "1 too many", 28),
    (Fault.MOUNT, 50, 12, armed("fixed mount", "3 x beam laser"), "2 too many", 26),
    (Fault.MOUNT, 200, 12, armed("particle barbette", pop_up=True), "pop up", 28),
    (Fault.FIRMPOINT_MOUNT, 90, 12, armed("small missile bay"), "firmpoints", 26),
    (Fault.FIRMPOINT_MOUNT, 90, 12, armed("point defence laser battery type I"), "firmpoints", 26),
    (Fault.FIRMPOINT_MOUNT, 90, 12, armed("double turret"), "firmpoints", 26),
    (Fault.FIRMPOINT_MOUNT, 90, 12, armed("single turret", count=2), "1 too many", 26),
    (Fault.SPINAL_SIZE, 14_000, 12, armed("meson spinal mount"), "500 more than half the ship", 34),
    (Fault.SPINAL_SIZE, 100_000, 12, armed("railgun spinal mount", multiple=7), "3,500 more than its largest", 35),
    (Fault.HARDPOINTS, 299, 12, armed("single turret", count=3), "1 too many", 26),
    (Fault.FIRMPOINTS, 69, 12, armed("missile barbette"), "1 too many", 26),
    (Fault.SYSTEM_TL, 200, 12, fitted("countermeasures suite"), "needs TL13, 1 above", 55),
    (Fault.SYSTEM_TL, 200, 12, fitted("advanced missile"), "needs TL14, 2 above", 36),
    (Fault.SYSTEM_SIZE, 200, 12, fitted("vault", tons=41), "1 too many", 63),
    (Fault.SYSTEM_SIZE, 200, 12, fitted("airlock", tons=1.5), "needs 0.5 more", 58),
    (Fault.SYSTEM_SIZE, 400, 12, fitted("repair drones", tons=1), "needs 3 more", 54),
    (Fault.SYSTEM_SIZE, 200, 12, fitted("concealed compartment", tons=6, count=2), "2 too many", 61),
    (Fault.SYSTEM_SIZE, 200, 12, fitted("advanced solar coating", count=81), "1 too many", 45),
    (Fault.SYSTEM_SIZE, 200, 12, fitted("fuel tank compartment", tons=3), "2 tons larger", 49),
    (Fault.SYSTEM_SIZE, 200, 14, {"jump": 2} | fitted("collector", tons=8), "needs 1 more", 83),
    (Fault.SYSTEM, 200, 14, fitted("collector"), "needs a jump drive", 83),
    (Fault.SYSTEM, 200, 12, fitted("concealed manoeuvre drive"), "no manoeuvre drive", 48),
    (Fault.SYSTEM, 200, 12, {"sensors": {"grade": "improved"}} | fitted("distributed array"), "4,800 under", 55),
    (Fault.SYSTEM, 200, 12, {"sensors": {"grade": "military"}} | fitted("extended array"), "improved sensors", 55),
    (Fault.SYSTEM, 200, 12, {"sensors": {"grade": "improved"}} | fitted("extended array", count=2), "1 too many", 55),
    (
        Fault.SYSTEM,
        200,
        12,
        {"sensors": {"grade": "improved", "count": 0}} | fitted("mineral detection suite"),
        "has none",
        56,
    ),
    (Fault.SYSTEM, 5100, 12, fitted("basic forced linkage apparatus"), "100 over", 57),
    (
        Fault.SYSTEM,
        200,
        12,
        {"hull": {"configuration": "streamlined"}} | fitted("external cargo mount", capacity=9),
        "streamlined",
        52,
    ),
    (
        Fault.SYSTEM,
        200,
        12,
        {"hull": {"configuration": "streamlined"}} | fitted("advanced solar coating"),
        "streamlined",
        45,
    ),
    (Fault.SYSTEM, 200, 12, {"hull": {"options": ["reflec"]}} | fitted("advanced solar coating"), "reflec", 45),
    (Fault.SYSTEM, 200, 12, fitted("drop tank", capacity=40), "40 too many", 48),
    (Fault.SYSTEM, 200, 12, fitted("basic booby-trapped airlock", count=3), "1 too many", 59),
    (Fault.SYSTEM, 200, 12, fitted("pressure hull", count=2), "1 too many", 43),
    (Fault.POWER_FOR_ALL, 200, 12, {"thrust": 2, "power_plant": {"power": 60}}, "needs 20 more", 17),
    (
        Fault.BANDWIDTH,
        200,
        12,
        {"computer": {"model": "computer/10", "software": ["evade/1", "fire control/1"]}},
        "needs 5 more",
        73,
    ),
    (Fault.SOFTWARE_TL_UNCERTAIN, 200, 9, {"computer": {"software": ["fire control/2"]}}, "needs TL10, 1 above", 161),
    (Fault.JUMP_FUEL, 200, 12, {"jump": 2, "fuel": {"parsecs": 1}}, "needs 20 more tons", 18),
    (Fault.BEDS, 200, 12, {"quarters": {"staterooms": 1}, "crew": {"extra": {"marine": 3}}}, "3 short", 24),
    (
        Fault.LOW_BERTHS,
        200,
        12,
        {"crew": {"frozen_watch": 2, "passengers": {"low": 2}}} | fitted("low berth"),
        "3 short",
        24,
    ),
    (Fault.SENSOR_STATIONS, 8000, 12, fitted("sensor station"), "500 larger", 52),
    (Fault.CRAFT_HANDLING, 1000, 12, {"craft": ["launch"]} | fitted("launch tube", capacity=15), "needs 5 more", 62),
    (
        Fault.CRAFT_INVALID,
        1000,
        12,
        {"craft": [entry("launch", systems=[entry("supplies", tons=50)])]},
        "more tons (p. 25)",
        61,
    ),
    (Fault.MOBILE_STATION, 1000, 12, {"kind": "station", "thrust": 1}, "Thrust 0", 64),
    (Fault.MOBILE_STATION, 1000, 12, {"kind": "station", "r_drive": {"thrust": 1}}, "Thrust 0", 64),
    (Fault.UNPRICED, 1000, 15, fitted("crude gravity shield"), "as mcr", 23),
]


@pytest.mark.parametrize(("fault", "tons", "tl", "keys", "words", "page"), CASES, ids=[case[0].name for case in CASES])
def test_a_broken_rule_is_reported(fault, tons, tl, keys, words, page):
    ship = sheet(tons, tl, **keys)
    (message,) = messages(ship, fault.severity)
    assert (ship.problem or ship.warning) == fault.summary
    assert words in message
    assert message.endswith(f"p. {page})" if page else "(House rules)")


def test_every_fault_has_a_case():
    assert {case[0] for case in CASES} == set(Fault)


def test_just_these_faults_are_warnings():
    warnings = [case[0] for case in CASES[[case[0] for case in CASES].index(Fault.POWER_FOR_ALL) :]]
    assert {fault for fault in Fault if fault.severity == "warning"} == set(warnings)


@pytest.mark.parametrize(
    ("tons", "tl", "keys"),
    [
        pytest.param(200, 12, fitted("supplies", tons=176), id="exactly-full"),
        pytest.param(200, 6, {}, id="basic-sensors-and-free-software-at-any-tl"),
        pytest.param(
            200,
            12,
            {"jump": 2, "power_plant": {"power": 45}} | fitted("high-efficiency batteries"),
            id="batteries-jump",
        ),
        pytest.param(200, 12, {"bridge": {"type": "none"}, "computer": {"software": ["virtual crew/0"]}}, id="drone"),
        pytest.param(
            200, 12, {"jump": 2, "computer": {"model": "computer/10", "software": ["evade/1"]}}, id="jump-control-alone"
        ),
        pytest.param(
            200, 12, {"hull": {"options": ["radiation shielding"]}} | fitted("advanced solar coating"), id="solar"
        ),
        pytest.param(200, 12, {"hull": {"configuration": "planetoid", "options": ["reflec"]}}, id="coated-planetoid"),
        pytest.param(
            600_000, 12, {"kind": "station", "hull": {"options": ["non-gravity"]}}, id="huge-non-gravity-station"
        ),
        pytest.param(
            2000, 12, {"craft": ["launch", "pinnace"]} | fitted("launch tube", capacity=20), id="tube-fits-some"
        ),
        pytest.param(99, 12, {"crew": {"passengers": {"middle": 30}}}, id="small-craft-need-no-beds"),
    ],
)
def test_a_design_just_within_the_rules(tons, tl, keys):
    # At TL6 there is no computer, which is that design's only fault.
    assert [each.summary for each in sheet(tons, tl, **keys).problems] == [Fault.COMPUTER_TL.summary] * (tl < 7)


def test_every_problem_is_reported_at_once_and_the_sheet_is_still_worked_out():
    ship = design(100, 9, thrust=6, jump=6, armour={"points": 20}).add("large missile bay").sheet()
    faults = [Fault.ARMOUR_LIMIT, Fault.THRUST_TL, Fault.JUMP_TL, Fault.HARDPOINTS, Fault.OVERFULL]
    assert [problem.summary for problem in ship.problems] == [fault.summary for fault in faults]
    assert ship.lines.tons.sum() + ship.cargo_tons == 100
