"""The fire and damage diagrams, and what hits do."""

import subprocess
import sys
from collections import Counter
from itertools import product
from xml.etree import ElementTree

import pytest
from scipy.stats import binom
from slipway import TABLES, warship

import hgtools as hg

ENDURANCE = hg.load("Endurance")
ASPECTS = ("forward", "port", "starboard", "aft", "high_low")
TRIALS = 100_000
CLOSE = 4 * 0.5 / TRIALS**0.5


def crammed(hull):
    """Return a legal design with hardly a point to spare."""
    points = TABLES.hulls.set_index("name").hull_points[hull]
    turrets = {"item": "laser", "mount": "sponson", "count": int(points // 8)}
    design = warship(hull, weapons=[turrets], systems=["jammer", "autosupport"], engines={})
    return design.add("cargo space", count=int(design.sheet().spare_hull_points))


def texts(diagram):
    return [each.text for each in ElementTree.fromstring(diagram.svg).iter() if each.text]


@pytest.mark.parametrize(
    ("hull", "zones"),
    [
        ("cutter", "F A"),
        ("trader", "F FC AC A"),
        ("corvette", "F FC P S AC A"),
        ("light cruiser", "F FP FC FS AP AC AS A"),
        ("battleship", "F FC FP FS P CF S AP CA AS AC A"),
        ("fortress ship", "F FFP FFC FFS FP FC FS P PC CF SC S AP CA AS AAP AC AAS AAC A"),
    ],
)
def test_a_full_hull_is_placed_within_the_rules(hull, zones):
    design = crammed(hull)
    diagram, limit = hg.damage_diagram(design), TABLES.hulls.set_index("name").zone_limit[hull]
    assert design.sheet().valid
    assert set(diagram.loads) == set(zones.split())
    assert all(0 < load <= limit for load in diagram.loads.values())
    assert sum(diagram.loads.values()) == pytest.approx(design.sheet().used_hull_points)
    assert diagram.problems == []
    again = hg.damage_diagram(design.replace(zones=diagram.zones))
    assert (again.loads, again.problems) == (diagram.loads, [])
    for aspect in ASPECTS:
        spans = [[int(end) for end in rolls.split("-")] for rolls in diagram.hit_locations[aspect] if rolls]
        assert sorted(face for span in spans for face in range(span[0], span[-1] + 1)) == list(
            range(1, diagram.hit_locations.die.iloc[0] + 1)
        )


def test_automatic_placement_minds_arcs_and_keeps_a_shield_whole():
    table = hg.damage_diagram(ENDURANCE, "auto").table
    zones = table.groupby("system").zone.agg(set)
    assert zones["matter beam turret A"] | zones["fixed plasma torpedo"] <= {"F", "FP", "FC", "FS"}
    assert zones["matter beam turret X"] <= {"A", "AP", "AC", "AS"}
    assert len(zones["deflection inducer"]) == 1
    assert len(zones["mass reactor"]) == 4
    assert zones["command deck"] <= {"FC", "AC"}


def test_what_is_placed_by_hand_stays_and_the_rest_is_placed_round_it():
    diagram = hg.damage_diagram(ENDURANCE, {"fore": ["stardrive", "3 x Crew Bunkrooms"]})
    assert diagram.problems == []
    assert "1 x stardrive" in diagram.zones["F"]
    assert sum(diagram.loads.values()) == 460


@pytest.mark.parametrize(
    ("zones", "words"),
    [
        ({"F": ["power plant", "stardrive"]}, "Zone F holds 104 points, 8 over the limit of 96"),
        ({"AC": ["matter beam turret A"]}, "can't reach its forward arc from zone AC"),
        ({"FC": ["matter beam turret X"]}, "can't reach its aft arc from zone FC"),
        ({"P": ["brig"]}, 'no zone "P"'),
        ({"F": ["14 x crew bunkroom"]}, "is 2 more than"),
        ({"F": ["hanger"]}, 'Did you mean "hangar"'),
        ({"F": ["brig"], "A": ["brig"]}, "no brig left"),
    ],
)
def test_a_placement_that_breaks_a_rule_is_reported(zones, words):
    design = ENDURANCE.replace(zones=zones)
    diagram = hg.damage_diagram(design)
    assert any(words in problem for problem in diagram.problems)
    assert any(words in remark for remark in design.sheet().remarks)
    assert words in " ".join(texts(diagram))


def test_a_new_hull_drops_the_old_ones_zones_unless_told_not_to_resize():
    assert hg.damage_diagram(ENDURANCE.replace(hull="battleship")).problems == []
    assert ENDURANCE.replace(hull="battleship", resize=False).spec.zones == ENDURANCE.spec.zones
    assert ENDURANCE.replace(armour="light").spec.zones == ENDURANCE.spec.zones


def test_a_zone_may_not_be_empty():
    assert hg.damage_diagram(warship("fighter"), {"F": ["cockpit"]}).problems[0].startswith("Zone A is empty")


def test_weapons_are_hit_lightest_first_and_the_rest_largest_first():
    names = ["plasma cannon", "graser", "heavy laser", "laser", "cabin", "crew bunkroom", "jammer"]
    design = warship(weapons=names[:4], systems=[f"1 x {name}" for name in names[4:6]] + names[6:])
    order = hg.damage_diagram(design, {"F": names}).table.query("zone == 'F'").system.tolist()
    assert order == ["laser", "plasma cannon", "heavy laser", "graser", "jammer", "crew bunkroom", "cabin"]


def test_the_fire_diagram_has_the_books_symbols_and_an_arrow_for_each_barrel():
    design = warship(
        weapons=[
            {"item": "graser", "mount": "fixed", "guns": 2},
            {"item": "heavy laser", "mount": "turret", "guns": 3, "arcs": ["aft", "port", "zero-port"]},
            {"item": "laser", "arcs": "starboard"},
            {"item": "matter torpedo"},
            {"item": "bomb bay", "arcs": "forward"},
            {"item": "missile rack", "arcs": "forward"},
            {"item": "missile tube", "arcs": "forward", "code": "SAM"},
        ]
    )
    diagram = hg.fire_diagram(design)
    drawn = list(ElementTree.fromstring(diagram.svg).iter())
    arrows = Counter(each.get("class").split()[1] for each in drawn if each.get("class", "").startswith("arrow"))
    assert arrows == {"forward": 6, "port": 3, "aft": 3, "starboard": 1}
    shapes = Counter(each.tag.partition("}")[2] for each in drawn if each.get("class") == "mount")
    assert shapes == {"polygon": 3, "circle": 1, "rect": 3}
    assert (texts(diagram).count("f"), texts(diagram).count("z")) == (1, 1)
    assert diagram.table.weapon.to_dict() == {
        "MB": "graser", "SB": "heavy laser", "TB": "laser", "TT": "matter torpedo", "BB": "bomb bay",
        "ASM": "missile rack", "SAM": "missile tube",
    }  # fmt: skip


def test_users_words_stay_text():
    words = '</text><script>alert("&")</script>\x00'
    design = warship(weapons=[{"item": "laser", "name": "<b>gun", "code": "<i>"}], zones={words: [words]}).replace(
        name=words
    )
    for diagram in (hg.fire_diagram(design), hg.damage_diagram(design)):
        assert words[:-1] in texts(diagram)[1]
        tags = {each.tag.partition("}")[2] for each in ElementTree.fromstring(diagram.svg).iter()}
        assert tags <= {"svg", "title", "rect", "text", "line", "polygon", "circle", "path"}


def test_the_nth_system_of_a_zone_falls_with_binomial_odds():
    losses = hg.damage_diagram(ENDURANCE).simulate(6, "forward", trials=TRIALS, seed=1)
    # Table 2-4: from ahead, 3 faces of a d12 hit F and 2 hit FC. Six hits can't empty either, or the zones before them.
    for system, place, faces in (
        ("fixed plasma torpedo", 1, 3),
        ("hi-res video", 2, 3),
        ("jammer", 2, 2),
        ("mass detector", 4, 2),
    ):
        assert losses.knocked_out[system] == pytest.approx(binom.sf(place - 1, 6, faces / 12), abs=CLOSE)
    assert losses.hit["hangar"] == 0


@pytest.mark.parametrize("depth", [1, 2])
def test_bleeding_through_matches_every_sequence_of_rolls(depth):
    zones = {"F": ["laser", "1 x jammer"], "A": ["brig", "cockpit", "power plant"]}
    diagram = hg.damage_diagram(warship("cutter", crew=1, weapons=["laser"], systems=["jammer", "brig"]), zones)
    exact = Counter()
    for rolls in product(range(1, 7), repeat=2):
        fore, aft = ["laser", "jammer"], ["brig", "mass reactor", "cockpit"]
        for roll in rolls:
            for _ in range(depth):
                exact[((fore or aft) if roll <= 5 else (aft or fore)).pop(0)] += 1 / 36
    losses = diagram.simulate(2, depth=depth, trials=TRIALS, seed=2)
    assert losses.knocked_out.to_dict() == pytest.approx({name: exact[name] for name in losses.index}, abs=CLOSE)


def test_a_whole_ship_installation_fails_with_any_part():
    design = warship("cutter", crew=1, systems=["2 x jammer", "2 x radio transceiver"])
    diagram = hg.damage_diagram(design, {zone: ["jammer", "radio transceiver"] for zone in "FA"})
    assert diagram.simulate(1, "port").loc["jammer", ["knocked_out", "share_lost"]].tolist() == [1, 0.5]
    assert diagram.simulate(2, "port").loc["radio transceiver", "knocked_out"] == 0


def test_only_area_weapons_bleed_through_a_ground_base():
    def last_standing(facility, **options):
        design = warship("light post", facility=facility, systems=["6 x cabin"])
        zones = {zone: ["cabin"] for zone in ("F", "FC", "P", "S", "AC")} | {"A": ["cabin", "command deck"]}
        return hg.damage_diagram(design, zones).simulate(7, "forward", **options).hit["command deck"]

    # From ahead, no roll hits A.
    assert (last_standing("ground base"), last_standing("ground base", area=True), last_standing("outpost")) == (
        0,
        1,
        1,
    )


def test_a_seed_gives_the_same_losses_on_any_number_of_workers():
    diagram = hg.damage_diagram(ENDURANCE)
    one, two, other = (
        diagram.simulate(20, "High", trials=60_000, seed=seed, workers=workers)
        for seed, workers in ((3, 1), (3, 2), (4, 1))
    )
    assert one.equals(two)
    assert not one.equals(other)


@pytest.mark.parametrize("options", [{"hits": -1}, {"hits": 1.5}, {"aspect": "up"}, {"trials": 0}, {"depth": 0}])
def test_a_run_of_hits_refuses_nonsense(options):
    with pytest.raises(hg.InputError, match=next(iter(options))):
        hg.damage_diagram(ENDURANCE).simulate(**{"hits": 1} | options)


@pytest.mark.parametrize("name", ["light fighter", "scout/courier", "patrol corvette", "midu agashaam", "valiant"])
def test_a_traveller_ship_has_both_diagrams_as_a_house_rule(name):
    sheet, damage, fire = hg.load(name).sheet(), hg.damage_diagram(name), hg.fire_diagram(name)
    outside = sheet.lines.query("section in ('Hull', 'Armour', 'Armoured Bulkheads')").tons.sum()
    assert sum(damage.loads.values()) == pytest.approx(sheet.tons - outside)
    assert damage.problems == []
    assert all("(house rule)" in diagram.svg for diagram in (damage, fire))
    assert damage.simulate(1, trials=100).hit.sum() == pytest.approx(1)


def test_a_traveller_ships_barrels_are_counted():
    turrets = {"item": "triple turret", "weapons": ["2 x pulse laser", "beam laser"], "count": 4}
    ship = hg.load({"name": "Test", "tl": 14, "hull": {"tons": 20_000}, "weapons": [turrets, "meson gun spinal mount"]})
    table = hg.fire_diagram(ship).table[["mounts", "forward", "port", "aft"]]
    assert table.to_numpy().tolist() == [[1, 1, 0, 0], [4, 6, 12, 6]]


def test_runs_of_hits_are_fresh_unless_seeded():
    simulate = hg.damage_diagram("endurance").simulate
    assert simulate(5, trials=1e3, seed=1).equals(simulate(5, trials=1000, seed=1))
    assert not simulate(5, trials=1000).equals(simulate(5, trials=1000))


def test_a_diagram_placed_by_hand_imports_no_heavy_library():
    script = "import sys, hgtools as hg; hg.fire_diagram('endurance').svg; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "hgtools.views.fire_drawing" in loaded
    assert not {"pandas", "plotly", "scipy"} & set(loaded)
