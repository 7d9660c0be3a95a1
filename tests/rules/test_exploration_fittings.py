"""The Deep Space Exploration Handbook's components, software and ships."""

import pytest
from drawing_board import design, entry, figures, messages, sheet, used

import hgtools as hg

HANDBOOK = "Deep Space Exploration Handbook"
SHIELDS = {"crude": 15, "early": 17, "basic": 19, "advanced": 21, "full": 22}
OBSERVATORIES = [
    (f"{size} {grade} observatory", {}, tl, (tons, mcr, 0), 24)
    for size, tons, prices in (
        ("small", 100, (25, 50, 125)),
        ("medium", 400, (100, 200, 500)),
        ("large", 1000, (250, 500, 1250)),
    )
    for grade, tl, mcr in zip(("basic", "standard", "advanced"), (7, 9, 13), prices, strict=True)
]
# On a 2,000-ton hull: the entry, its TL, its tons, MCr and Power, and its page.
SYSTEMS = [
    ("base module", {}, 12, (20, 3, 0), 21),
    ("stowed base module", {"count": 2}, 12, (56, 6, 0), 21),
    ("chart room", {}, None, (16, 1.25, 2), 21),
    ("gravitational analysis suite", {}, 13, (5, 12, 6), 22),
    *((f"{grade} gravity shield", {"mcr": 900}, tl, (240, 900, 0), 23) for grade, tl in SHIELDS.items()),
    ("hostile environment operations package", {}, None, (100, 200, 0), 23),
    ("retrofitted hostile environment operations package", {}, None, (200, 200, 0), 23),
    ("hostile environment operations support suite", {}, None, (32, 24, 0), 23),
    *OBSERVATORIES,
    ("deep-space ramscoop", {}, None, (40 + 10, 50 * 0.05, 50), 25),
    ("scientific operations suite", {}, None, (48, 38.4, 5), 25),
    ("scientific operations suite", {"tons": 51}, None, (51, 40.8, 6), 25),
]
# Bandwidth, TL and MCr.
SOFTWARE = {
    "Science (any)": (6, 11, 20),
    "Science (cosmology)": (6, 11, 20),
    "Science (planetology)": (6, 11, 20),
    "Science (general)": (9, 12, 25),
    **{f"Advanced Science ({field})": (12, 13, 30) for field in ("any", "cosmology", "planetology", "general")},
    "Mentor/1": (3, 8, 2),
    "Mentor/2": (5, 10, 3),
    "Mentor/3": (7, 12, 4),
    "Research Assist/1": (4, 9, 2),
    "Research Assist/2": (6, 11, 3),
    "Research Assist/3": (8, 13, 5),
    "Flight Operations/1": (4, 9, 6),
    "Flight Operations/2": (8, 11, 10),
    "Flight Operations/3": (12, 12, 15),
    "Planetology/1": (2, 9, 1),
    "Planetology/2": (3, 11, 3),
    "Planetology/3": (5, 13, 7),
}


@pytest.mark.parametrize(("item", "keys", "tl", "takes", "page"), SYSTEMS)
def test_a_component(item, keys, tl, takes, page):
    base = design(2000, tl or 7, systems=[entry(item, **keys)])
    ship = base.sheet()
    assert (used(ship, item=item), ship.problems) == (figures(*takes), [])
    assert f"({HANDBOOK} p. {page})" in ship.explain(item)
    assert f"{HANDBOOK}: {item} (p. {page})." in ship.remarks
    if tl:
        assert any(f'"{item}" needs TL{tl}' in each for each in messages(base.replace(tl=tl - 1).sheet()))


@pytest.mark.parametrize("name", SOFTWARE)
def test_a_program(name):
    bandwidth, tl, mcr = SOFTWARE[name]
    base = design(200, tl, computer={"software": [name]})
    ship = base.sheet()
    assert (used(ship, "Software", name), ship.bandwidth, ship.valid) == (figures(mcr=mcr), bandwidth, True)
    assert HANDBOOK in ship.explain(name)
    assert base.replace(tl=tl - 1).sheet().problem == "software above the ship's TL"


def test_what_recurs_in_high_guard_has_the_handbooks_figures():
    assert used(sheet(systems=[entry("fuel/cargo container", capacity=100)]), item="container") == figures(105, 0.5)
    pressed = sheet(systems=["pressure hull"])
    assert (used(pressed, "Hull"), pressed.protection) == (figures(50, 10 * 10, 40), 4)


def test_a_shields_price_can_be_swept():
    base = design(1000, systems=[entry("crude gravity shield", mcr=0)])
    assert hg.sweep(base, {"systems.0.mcr": [100, 350]}).total_mcr.diff().iloc[1] == pytest.approx(250)
    assert hg.campaign.perceived_gravity_g([8, 21], base).tolist() == [6, float("inf")]
    with pytest.raises(hg.InputError, match="no gravity shield"):
        hg.campaign.perceived_gravity_g(8, design())


@pytest.mark.parametrize(
    "system", [entry("workshop", mcr=1), entry("standard missile", mcr=1), entry("pond", mcr=1, custom={"tons": 1})]
)
def test_only_what_the_book_leaves_unpriced_takes_a_price(system):
    with pytest.raises(hg.InputError, match="takes no mcr"):
        design(systems=[system])


def test_limits():
    assert "needs 3 more" in messages(sheet(systems=[entry("scientific suite", tons=45)]))[0]
    both = sheet(systems=["hostile environment package", "retrofitted hostile environment package"])
    assert "only one" in messages(both)[0]


def test_a_refit_takes_the_larger_hostile_environment_package():
    old = design()
    assert "never in a refit" in hg.refit(old, old.add("hostile environment package")).problems[0]
    assert hg.refit(old, old.add("retrofitted hostile environment package")).cost_mcr == pytest.approx(20 * 1.1)


# Each line's tons and MCr by the 2022 rules.
SHIPS = {
    "Arladu": {
        "hull": (0, 60 * 0.05),
        "reaction drive": (60 * 0.04, 2.4 * 0.2),
        "plant": (15 / 15, 1),
        "fuel": (60 * 0.025 * 2 * 6 + 40 / 4, 0),
        "cockpit, computer, sensors": (2.5 + 1, 0.015 + 0.03 + 3),
        "cabin space": (6, 6 * 0.05),
    },
    "Randall": {
        "hull, package, heat shielding": (10, 10 * 1.2 + 20 + 20),
        "armour": (200 * 0.008 * 4 * 1.2, 7.68 * 0.5),
        "drives": (8 + 15, 8 * 2 + 15 * 1.5),
        "plant": (200 / 20, 10 * 2),
        "fuel": (40 + 40 / 4, 0),
        "bridge, stations, computer, sensors": (10 + 2 + 5, 1 + 1 + 10 + 5.3),
        "turrets": (2, 2 * (0.5 + 2 * 0.5)),
        "processor, support suite, drones, mineral detection, labs": (1 + 32 + 2 + 1 + 8, 0.05 + 24 + 1.6 + 5 + 2),
        "staterooms, berths, common areas": (24 + 2 + 6, 3 + 2 + 0.6),
        "software": (0, 0.2 + 30 + 7),
    },
    "Waka Ama": {
        "hull": (0, 15),
        "drives": (6 + 50, 6 * 2 + 50 * 1.5),
        "plant": (320 / 20, 16 * 2),
        "fuel": (180 + 2 * 10 / 4, 0),
        "bridge, computer, sensors": (10 + 3, 1.5 / 2 + 10 * 1.5 + 4.3),
        "turret, processor, scoops": (1 + 2, 0.5 + 0.1 + 1),
        "staterooms, berths, common areas": (8 + 2 + 4, 1 + 2 + 0.4),
        "software": (0, 0.6),
    },
    "Armstrong": {
        "hull": (0, 50 * 1.2),
        "drives": (10 + 80, (10 * 2 + 80 * 1.5) * 1.5),
        "plant": (600 / 20, 30 * 2),
        "fuel": (6 * 100 * 0.85 + 3 * 32 / 4, 0),
        "bridge, computer": (20, 5 + 30),
        "sensors with arrays, scanners": (5 * 3 + 1 + 1, 5.3 * 3 + 1 + 4),
        "turrets, barbette, magazine": (4 + 5 + 10, 4 * (0.5 + 2) + 4),
        "boats": (2 * 33, 66 * 0.25 + 2 * 7.58),
        "processor, drones, labs, workshop, medical bay": (5 + 2 + 8 + 6 + 4, 0.25 + 1.6 + 2 + 0.9 + 2),
        "staterooms, berths, brig, common areas": (48 + 4 + 4 + 48, 6 + 4 + 0.25 + 4.8),
        "software": (0, 0.3),
    },
    "Gurmashmar Nuur": {
        "hull": (0, 50 * 0.8),
        "drives": (20 + 155, 20 * 2 * 1.5 + 155 * 1.5),
        "plant": (760 / 20, 38 * 2),
        "fuel": (600 + 4 * 8 / 4, 0),
        "bridge, computer, sensors": (20 + 5, 5 + 30 + 5.3),
        "turrets, scoops, processor": (4 + 5, 4 * 1.5 + 1 + 0.25),
        "staterooms, berths, common areas": (32 + 2 + 16, 4 + 2 + 1.6),
        "software": (0, 0.6),
    },
    "Zarelinung": {
        "hull": (0, 75 * 0.8),
        "drives": (30 + 117.5, 30 * 2 + 117.5 * 1.5),
        "plant": (1200 / 20, 60 * 2),
        "fuel, collector": (6 * 28 / 4 + 50, 50 * 0.5),
        "bridge, core, sensors": (40 + 5, 7.5 + 45 + 5.3),
        "bay, turrets": (50 + 8 + 2, 12 + 8 * 1 + 2 * 2.5),
        "scientific suite, labs, library": (48 + 8 + 4, 48 * 0.8 + 2 + 4),
        "biosphere, gaming space, airlocks, hangar": (24 + 40 + 4 + 160, 4.8 + 0.24 + 0.4 + 32),
        "staterooms, berths, common areas": (32 + 2 + 256, 4 + 2 + 25.6),
        "software": (0, 30),
    },
}
PRINTED_MCR = dict(zip(SHIPS, (12.28, 844.7787, 126.4, 443.044, 422.325, 696.49), strict=True))


@pytest.mark.parametrize("name", SHIPS)
def test_a_handbook_ship(name):
    ship = hg.load(name).sheet()
    tons, mcr = map(sum, zip(*SHIPS[name].values(), strict=True))
    paid = mcr * (0.9 if name == "Gurmashmar Nuur" else 1)
    assert (ship.cargo_tons, ship.total_mcr, ship.purchase_mcr) == pytest.approx((ship.tons - tons, mcr, paid))
    assert ship.hull_points == ship.tons / 2.5
    # A cockpit is for hulls of up to 50 tons.
    assert ship.problem == ("bridge not allowed" if name == "Arladu" else None)
    assert ship.design.printed.source == HANDBOOK
    assert f"the book prints {PRINTED_MCR[name]};" in ship.book_notes[1]
    assert ", should be " in ship.book_notes[-1]


@pytest.mark.parametrize(
    ("loose", "name"),
    [("courier", "Scout/Courier"), ("far", "Empress Marava Far Trader"), ("survey", "Donosev Survey Scout")],
)
def test_short_names_still_find_high_guards_ships(loose, name):
    assert hg.load(loose).name == name
