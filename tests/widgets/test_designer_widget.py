import json
import random
from pathlib import Path

import pytest

import hgtools as hg
from hgtools.formats.kinds import all_kinds
from hgtools.widgets.fields import fields_of
from hgtools.widgets.shelves import shelves

THRUST = ["m_drive", "thrust"]
PICKET = '# My own.\nname = "Picket"\ntl = 12\n\n[hull]\ntons = 200 # Small.\n'
KINDS = [name for kind in all_kinds() for name in kind.names]


def opened(screen, design, part):
    shown = screen(hg.designer(design))
    shown.use("toggle", part)
    return shown


def test_a_ship_is_built_from_nothing(screen):
    shown = opened(screen, None, "hull")
    shown.use("set", ["hull", "tons"], "200")
    shown.use("add", ["hull", "options"], "reinforced")
    shown.use("toggle", "j_drive")
    shown.use("add", ["j_drive"])
    shown.use("set", ["j_drive", "jump"], "2")
    shown.use("add", ["j_drive", "mods"], "best: decreased fuel")
    shown.use("toggle", "weapons")
    shown.use("add", ["weapons"], "double turret")
    shown.use("add", ["weapons", 0, "weapons"], "beam laser")
    shown.use("set", ["weapons", 0, "count"], "fill")
    shown.use("toggle", "craft")
    shown.use("add", ["craft"], "air/raft")
    shown.use("toggle", "crew")
    shown.use("add", ["crew", "extra"], "marine")
    keys = {
        "hull": {"tons": 200, "options": ["reinforced"]},
        "j_drive": {"jump": 2, "mods": {"best": "decreased fuel"}},
        "weapons": [{"item": "double turret", "weapons": ["beam laser"], "count": "fill"}],
        "craft": ["air/raft"],
        "crew": {"extra": {"marine": 1}},
    }
    assert shown.widget.design == shown.repeat() == hg.load({"name": "New ship", "tl": 12, "kind": "ship"} | keys)


@pytest.mark.parametrize("kind", KINDS)
def test_every_key_of_a_kind_has_a_control(screen, kind):
    shown = screen(hg.designer(kind=kind))
    fields = fields_of(shown.widget.design.system.model)
    offered = {json.loads(tag["data-at"])[0] for tag in shown.select("[data-action=set]")}
    for part in [json.loads(tag["data-at"]) for tag in shown.select("[data-action=toggle]")][1:]:
        shown.use("toggle", part)
        if shown.select(".hg-part-body > button[data-action=add]"):
            shown.use("add", [part])
        paths = [json.loads(tag["data-at"]) for tag in shown.select(".hg-part-body [data-at]")]
        offered |= {path[0] for path in paths}
        if fields[part].shape == "section":
            assert {path[1] for path in paths if path[1:]} == fields_of(fields[part].model).keys()
    assert offered == fields.keys()


def test_every_library_design_opens_with_its_lists():
    designer = hg.designer()
    for name in (name for names in shelves().values() for name in names):
        designer.act("open", name)
        for part in designer.design.to_dict().keys() & {"weapons", "systems", "craft", "sections"}:
            designer.act("toggle", part)
            assert designer.error == ""
        designer.set("notes", "Mine.")
        assert designer.design == hg.load(name).replace(notes="Mine.", resize=False)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_whatever_is_clicked_the_code_repeats_it_and_undo_takes_it_back(screen, kind, seed):
    chance = random.Random(seed)
    start = chance.choice(shelves()[kind][:4]) if seed and shelves().get(kind) else None
    shown = screen(hg.designer(start, kind=None if start else kind))
    first = shown.widget.design
    for step in range(16):
        heads = shown.select("[data-action=toggle]")
        tag = chance.choice((step % 4 and shown.select(".hg-part-body [data-action]")) or heads)
        values = [each["value"] for each in tag("option") if each["value"]] or ["", "0", "2", "3.5", "-1", "x"]
        value = None if tag.name == "button" else chance.choice([True] if tag.get("type") == "checkbox" else values)
        shown.use(tag["data-action"], json.loads(tag["data-at"]), value)
        assert shown.repeat() == shown.widget.design
    for _ in range(16):
        shown.widget.undo()
    assert (shown.widget.design, shown.widget.fault) == (first, "")


def test_a_users_own_component_is_on_offer(screen, folder):
    (folder / "mine").mkdir()
    (folder / "mine/systems.csv").write_text("name,tons,mcr\naquarium,3,0.5\n")
    shown = screen(hg.designer("scout courier", rules="mine"))
    before = shown.widget.design.sheet().cargo_tons
    shown.use("toggle", "systems")
    shown.use("add", ["systems"], "aquarium")
    assert shown.repeat().sheet().cargo_tons == before - 3


def test_an_entry_offers_only_the_keys_that_it_takes(screen):
    shown = opened(screen, "patrol corvette", "weapons")
    shown.use("add", ["weapons"], "meson spinal mount")
    paths = [json.loads(tag["data-at"]) for tag in shown.select("[data-at]")]
    assert [path for path in paths if path[-1] == "multiple"] == [["weapons", 2, "multiple"]]
    assert ["weapons", 2, "weapons"] not in paths


def test_the_bars_and_problems_follow_an_edit(screen):
    shown = opened(screen, "patrol corvette", "m_drive")
    assert "Tons 357 of 400, 43 left Power 275 of 300, 25 left" in shown.text(".hg-gauge")
    shown.use("set", THRUST, "6")  # Two more Thrust take 2% of 400 tons, and 20% of it in Power.
    assert "Tons 365 of 400, 35 left Power 355 of 300, 55 over" in shown.text(".hg-gauge")
    assert "needs 55 more" in shown.text(".hg-problem summary")
    assert "= 355" in shown.text(".hg-problem pre")


def test_an_unreadable_entry_is_shown_and_loses_no_edit(screen):
    shown = opened(screen, "patrol corvette", "m_drive")
    shown.use("set", THRUST, "-2")
    shown.use("set", ["m_drive", "armoured"], True)
    assert "m_drive.thrust: must be at least 0" in shown.text(".hg-error")
    assert [tag["value"] for tag in shown.select("[aria-invalid]")] == ["-2"]
    shown.use("save")
    assert "correct it or undo it" in shown.widget.error
    assert not list(Path().iterdir())
    shown.use("set", THRUST, "2")
    assert shown.widget.design.to_dict()["m_drive"] == {"armoured": True, "thrust": 2}
    assert not shown.select(".hg-error")


def test_it_is_edited_from_python_too(screen):
    designer = hg.designer("scout courier")
    designer.set("armour", 2)
    designer.set("weapons", ["single turret"])
    designer.add("weapons.0.weapons", "beam laser")
    weapons = [{"item": "single turret", "weapons": ["beam laser"]}]
    expected = hg.load("scout courier").replace(armour=2, weapons=weapons, resize=False)
    for mistake, complaint in (
        (lambda: designer.set("weapons.3.count", 1), "no entry 3"),
        (lambda: designer.remove("craft.9"), "no entry 9"),
        (lambda: designer.set("weapons", ["catapult"]), "catapult"),
        (lambda: designer.add("tl"), "single value"),
    ):
        with pytest.raises(hg.InputError, match=complaint):
            mistake()
    assert screen(designer).repeat() == expected


def test_opening_another_design_can_be_undone(screen):
    shown = opened(screen, "patrol corvette", "m_drive")
    shown.use("set", THRUST, "2")
    shown.use("open", value="Launch")
    shown.use("undo")
    assert shown.repeat().sheet().thrust == 2
    shown.use("redo")
    assert shown.widget.design == hg.load("launch")
    shown.use("open", value="nowhere.toml")
    assert "no such file" in shown.text(".hg-error")
    assert shown.widget.design == hg.load("launch")


def test_saving_over_its_own_file_keeps_the_comments_and_the_code_true(screen):
    Path("picket.toml").write_text(PICKET)
    shown = opened(screen, "picket.toml", "hull")
    shown.use("set", ["hull", "tons"], "300")
    shown.use("save")
    assert "tons = 300 # Small." in Path("picket.toml").read_text()
    shown.use("undo")
    assert shown.repeat().sheet().tons == 200
    shown.use("save")
    assert hg.load("picket.toml").sheet().tons == 200


@pytest.mark.parametrize("was_its_own", [False, True])
def test_another_file_is_replaced_only_when_asked(screen, was_its_own):
    shown, file = screen(hg.designer("launch")), Path("launch.toml")
    if was_its_own:
        shown.use("save")
    file.write_text(PICKET)
    with pytest.raises(hg.InputError, match="overwrite=True"):
        shown.widget.save()
    shown.use("save")
    shown.use("cancel")
    assert file.read_text() == PICKET
    assert not shown.select("[data-action=replace]")
    shown.use("save")
    shown.use("replace")
    assert hg.load(file) == hg.load("launch")


def test_a_file_name_gets_its_suffix_and_a_missing_folder_is_named(screen):
    shown = screen(hg.designer("launch"))
    shown.use("name", value="fleet/boat")
    shown.use("save")
    assert "the folder fleet doesn't exist" in shown.text(".hg-error")
    Path("fleet").mkdir()
    shown.use("save")
    assert hg.load("fleet/boat.toml") == hg.load("launch")


@pytest.mark.parametrize(
    ("contents", "complaint"),
    [
        (b"name = ", "x.toml: this isn't valid TOML"),
        (b"\xff\xfe", "x.toml: this isn't UTF-8"),
        (b" " * 2_000_001, "over the limit"),
        (f'{PICKET}[[craft]]\nitem = "boat.toml"'.encode(), "open it by its path"),
    ],
    ids=["syntax", "encoding", "size", "craft"],
)
def test_uploads(screen, contents, complaint):
    shown = screen(hg.designer())
    shown.use("upload", value="x.toml", contents=PICKET.encode("utf-8-sig"))
    shown.use("upload", value="x.toml", contents=contents)
    assert complaint in shown.widget.error
    assert shown.repeat().name == "Picket"


def test_users_words_stay_text(screen):
    words = """<script>alert('1')</script> "$x$" {{ 1 }} \\"""
    shown = screen(hg.designer())
    shown.use("set", ["name"], words)
    shown.use("set", ["notes"], f"</textarea>{words}")
    shown.use("toggle", "crew")
    shown.use("add", ["crew", "extra"], words)
    shown.use("set", ["crew", "extra", words], "3")
    assert not shown.select("script")
    assert shown.text("h3") == shown.repeat().name == words
    assert shown.widget.design.sheet().crew_roles[words] == 3
