"""The book's guidance (p. 100), measured from the drawn geometry of every library ship and of random ones."""

from math import hypot

import numpy as np
import pytest
from plan_geometry import NOBODY, Measured
from plan_subjects import random_design

import hgtools as hg
from hgtools.catalogue.book import data_folder

SHELF = [hg.load(str(file)) for file in sorted(data_folder("library").iterdir()) if file.name.endswith(".toml")]
SHIPS = {design.name: design for design in SHELF if design.kind in ("ship", "module", "station")}
SEALED = ("fuel", "machinery")
WEAPONS = ("turret", "weapon bay", "spinal mount")


@pytest.fixture(scope="module", params=[*SHIPS, *range(16)])
def subject(request):
    design = SHIPS.get(request.param) or random_design(request.param)
    return design, Measured(hg.deckplan(design))


def drawn_lines(design):
    """The sheet's lines that the book wants on a plan."""
    lines = design.sheet().lines
    hidden = lines.section.isin(["Hull", "Armour", "Armoured Bulkheads"]) & ~lines.item.str.startswith("Modular hull")
    return lines[~hidden & (lines.tons > 0)]


def test_two_squares_a_ton(subject):
    design, measured = subject
    tons = drawn_lines(design).tons.sum() + max(0, design.sheet().cargo_tons)
    book_squares = measured.squares.sum() * (measured.plan.square_m / 1.5) ** 3
    assert book_squares == pytest.approx(2 * tons, rel=0.1)
    assert measured.rooms.tons.sum() == pytest.approx(tons)


def test_every_line_of_the_sheet_has_a_place(subject):
    design, measured = subject
    assert set(drawn_lines(design).item) <= {line for lines in measured.rooms.lines for line in lines}


def test_stated_squares_are_the_drawn_ones(subject):
    _, measured = subject
    # Sampling can misplace a room's edge on the skin by half a step.
    spans = np.array([np.ptp(np.reshape(boxes, (-1, 2)), axis=0).sum() for boxes in measured.rooms.rectangles])
    assert (abs(measured.squares - measured.rooms.squares) <= measured.step * spans).all()


def test_most_of_the_tonnage_is_in_rooms_of_the_right_size(subject):
    _, measured = subject
    rooms = measured.rooms.assign(drawn_tons=measured.squares * measured.plan.tons_per_square)
    rooms = rooms[(rooms.tons > 0) & (rooms.use != "stateroom")]
    assert (rooms.drawn_tons - rooms.tons).abs().sum() <= 0.1 * rooms.tons.sum()


def test_rooms_fill_the_hull_without_overlapping(subject):
    _, measured = subject
    assert measured.overlap_squares == 0
    assert measured.unclaimed_squares < 0.1


def test_each_door_is_between_two_rooms(subject):
    _, measured = subject
    assert all(one != other and NOBODY not in (one, other) for one, other in measured.door_pairs())


def test_every_room_can_be_reached_and_never_by_way_of_a_tank(subject):
    _, measured = subject
    assert len(set(measured.groups())) == 1
    assert len(set(measured.groups(barred=SEALED))) == 1


def test_lifts_line_up(subject):
    _, measured = subject
    joined = {room for pair in measured.lift_pairs() for room in pair}
    assert joined == set(measured.of_use("lift").index)
    assert bool(joined) == (measured.plan.decks > 1)


def test_bridge_forward_and_drives_aft(subject):
    _, measured = subject
    assert not measured.of_use("bridge").x.min() > 0.4 * measured.length
    assert (measured.of_use("drive").x > 0.6 * measured.length).all()


def test_airlocks_hangars_and_turrets_are_on_the_skin(subject):
    design, measured = subject
    touching = measured.neighbours()
    assert all((room, NOBODY) in touching for room in measured.of_use("airlock", "hangar", "garage", "turret").index)
    assert len(measured.of_use("airlock")) or design.sheet().tons < 500


def test_magazines_open_on_to_their_weapons(subject):
    design, measured = subject
    rooms, lines = measured.rooms, drawn_lines(design)
    doors = {pair for ends in measured.door_pairs() for pair in (ends, ends[::-1])}
    for family in ("missile", "torpedo", "sand"):
        if lines[lines.section == "Weapons"].item.str.contains(family, case=False).any():
            alike = rooms[[family in " ".join(each).lower() for each in rooms.lines]]
            launchers = alike[alike.use.isin(WEAPONS)].index
            for magazine in alike[alike.use == "magazine"].index:
                assert any((magazine, weapon) in doors for weapon in launchers)


@pytest.mark.parametrize("name", ["scout/courier", "free trader", "patrol corvette", "mercenary cruiser", "yacht"])
def test_staterooms_are_rooms_to_sleep_in(name):
    measured = Measured(hg.deckplan(name))
    cabins = measured.rooms[measured.rooms.name == "Stateroom"]
    assert len(cabins) == hg.load(name).sheet().staterooms
    assert cabins.squares.between(5.4, 8.8).all()
    assert len(set(measured.groups(barred=("stateroom", *SEALED)))) == 1
    for rectangles in cabins.rectangles:
        corners = np.array(rectangles)
        assert (corners[:, 2:].max(axis=0) - corners[:, :2].min(axis=0)).min() >= 1.5


def outlines(configuration, tons=800):
    design = {"name": "Test", "tl": 13, "hull": {"tons": tons, "configuration": configuration}, "j_drive": {"jump": 2}}
    return hg.deckplan(design).outlines


def test_a_sphere_has_round_decks_with_the_largest_in_the_middle():
    radii = []
    for [outline] in outlines("sphere").values():
        centre = np.mean([min(outline)[0], max(outline)[0]])
        distances = [hypot(x - centre, y) for x, y in outline]
        assert max(distances) < 1.1 * min(distances)
        radii.append(max(distances))
    assert radii[0] < max(radii) > radii[-1]


def test_a_streamlined_hull_comes_to_a_point():
    for [outline] in outlines("streamlined").values():
        xs, ys = np.array(outline).T
        assert ys[xs == xs.min()].max() < 0.15 * ys.max()
        assert np.ptp(xs) > 1.3 * np.ptp(ys)


def test_a_dispersed_structure_is_several_hulls_joined_by_tubes():
    breadths = [np.ptp(np.array(each)[:, 1]) for each in max(outlines("dispersed structure").values(), key=len)]
    assert breadths.count(1) == len(breadths) // 2 >= 2


@pytest.mark.parametrize("configuration", ["sphere", "dispersed structure", "buffered planetoid"])
def test_a_billion_tons(configuration):
    hull = {"tons": 1e9, "configuration": configuration}
    measured = Measured(hg.deckplan({"name": "Moon", "kind": "station", "tl": 15, "hull": hull}))
    usable_tons = 0.65e9 if "planetoid" in configuration else 1e9
    assert measured.squares.sum() * (measured.plan.square_m / 1.5) ** 3 == pytest.approx(2 * usable_tons, rel=0.1)
    assert measured.squares.sum() < 7000
    assert len(set(measured.groups())) == 1
