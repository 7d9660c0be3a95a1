"""Deck plans as users meet them: files, notebooks, the command, and mistakes."""

import os
import struct
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import hgtools as hg
from hgtools.ledger.design import Design
from hgtools.ledger.model import Section

SVG = "{http://www.w3.org/2000/svg}"
SCOUT = hg.load("scout/courier")


def words(svg):
    return " ".join(element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text"))


def run(*arguments, **environment):
    command = [sys.executable, "-m", "hgtools", "deckplan", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)


def test_the_picture_names_its_rooms_and_its_scale():
    plan = hg.deckplan(SCOUT)
    assert plan._repr_svg_() == plan.svg
    for expected in (
        "Scout/Courier",
        "Bridge",
        "Workshop",
        "Air/raft",
        "S4",
        "Iris valve",
        "1.5 m",
        "6 tons of armour",
    ):
        assert expected in words(plan.svg)


@pytest.mark.parametrize("name", ["mercenary cruiser", "tigress", "ultralight fighter"])
def test_every_room_is_named_on_the_plan_or_in_its_key(name):
    plan = hg.deckplan(name)
    rooms = plan.rooms[~plan.rooms.use.isin(["corridor", "machinery"])]
    assert [each for each in set(rooms.name) if each not in words(plan.svg)] == []


def test_the_picture_has_the_rectangles_of_the_table():
    plan = hg.deckplan("free trader")
    floors = [each.get("d") for each in ElementTree.fromstring(plan.svg).iter(f"{SVG}path") if len(each)]
    assert floors == [
        "".join("M{0:g} {1:g}H{2:g}V{3:g}H{0:g}Z".format(*box) for box in boxes) for boxes in plan.rooms.rectangles
    ]


def test_a_seed_gives_its_own_plan_in_any_process(tmp_path):
    assert run("gazelle", "--out", tmp_path / "plan.svg", "--seed", 3, PYTHONHASHSEED="7").returncode == 0
    assert (tmp_path / "plan.svg").read_text(encoding="utf-8") == hg.deckplan("gazelle", seed=3).svg
    assert list(hg.deckplan("gazelle", seed=3).rooms.rectangles) != list(
        hg.deckplan("gazelle", seed=4).rooms.rectangles
    )


def test_each_format(tmp_path):
    plan = hg.deckplan(SCOUT)
    png = plan.save(tmp_path / "plan.PNG").read_bytes()
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">I", png[16:20])[0] == 2 * int(ElementTree.fromstring(plan.svg).get("width"))
    assert plan.svg in plan.save(str(tmp_path / "plan.html")).read_text(encoding="utf-8")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["plan.PNG", "plan.html"]


def test_users_words_stay_text(tmp_path):
    name = '<script>"A&B"</script>\x07'
    custom = {"item": "<b>Still</b> &amp;", "custom": {"tons": 10}}
    plan = hg.deckplan({"name": name, "tl": 12, "hull": {"tons": 100}, "systems": [custom]})
    assert name[:-1] in words(plan.svg)
    assert custom["item"] in words(plan.svg)
    page = plan.save(tmp_path / "plan.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert "<b>" not in page


def test_an_overfull_ship_is_drawn_whole_and_says_so():
    plan = hg.deckplan(SCOUT.add("laboratory", count=10))
    assert "Overfull by 29 tons" in words(plan.svg)  # 40 tons of laboratories, where 11 were spare.
    assert plan.rooms.tons.sum() == pytest.approx(100 - 6 + 29)


def test_a_chosen_scale():
    plan = hg.deckplan("leviathan", square_m=3)
    assert (plan.square_m, plan.tons_per_square) == (3, 4)
    assert plan.squares == pytest.approx(hg.deckplan("leviathan").tons / 4, rel=0.1)


@pytest.mark.parametrize(
    ("design", "options", "message"),
    [
        (SCOUT, {"seed": -1}, "seed: expected a whole number"),
        (SCOUT, {"seed": "one"}, "seed: expected a whole number"),
        (SCOUT, {"square_m": 2}, "a multiple of 1.5"),
        (SCOUT, {"square_m": float("nan")}, "a multiple of 1.5"),
        (SCOUT, {"square_m": 15}, "too few"),
        ("tigress", {"square_m": 1.5}, "the limit is 50,000"),
        ({"name": "Speck", "kind": "module", "tl": 12, "hull": {"tons": 1}}, {}, "Speck: there is too little"),
    ],
)
def test_what_cannot_be_drawn(design, options, message):
    with pytest.raises(hg.InputError, match=message):
        hg.deckplan(design, **options)


def test_another_kind_of_design_is_refused():
    class Cart(Section):
        name: str = "Handcart"
        kind: str = "vehicle"

    with pytest.raises(hg.InputError, match=r"Handcart: deck plans are for High Guard ships.*vehicle"):
        hg.deckplan(Design(SCOUT.system, Cart(), SCOUT.source))


@pytest.mark.parametrize(("name", "message"), [("plan.gif", ".svg, .png"), ("nowhere/plan.svg", "doesn't exist")])
def test_the_command_refuses_a_bad_file(tmp_path, name, message):
    result = run("scout/courier", "--out", tmp_path / name)
    assert result.returncode == 2
    assert message in result.stderr.replace('"', "")
    assert not list(tmp_path.iterdir())
