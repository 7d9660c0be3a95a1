import functools
import json
import pickle
import tomllib

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hgtools as hg

PLAIN = 'name = "Plain"\ntl = 12\nhull.tons = 200\n'
LIBRARY = hg.library()["name"].tolist()


def written(folder, text, name="ship.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.parametrize("name", LIBRARY)
def test_a_saved_design_loads_as_itself(name, folder):
    design = hg.load(name)
    path = design.save("saved.toml")
    assert tomllib.loads(path.read_text(encoding="utf-8"))["format"] == 1
    assert hg.load(path) == design == pickle.loads(pickle.dumps(design))


@pytest.mark.parametrize("name", ["scout courier", "Scout/Courier", "SCOUT-COURIER", "scout couriers"])
def test_library_names_are_forgiving(name):
    assert hg.load(name).name == "Scout/Courier"


def test_an_ambiguous_name_lists_its_matches():
    with pytest.raises(hg.InputError, match=r"matches several.*Scout/Courier"):
        hg.load("scout")


def test_spelling_case_and_a_byte_order_mark_make_no_difference(folder):
    british = PLAIN + 'armour.points = 2\nsystems = ["medical bay", "armoury"]\n'
    american = (
        '\ufeffName = "Plain"\r\nTL = 12\r\nHull.Tons = 200\r\narmor.points = 2\r\nsystems = ["Medical-Bays", "ARMORY"]'
    )
    assert hg.load(written(folder, british)) == hg.load(written(folder, american, "other.toml"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN + "m_drive.thurst = 2", 'm_drive: unknown key "thurst". Did you mean "thrust"'),
        (PLAIN + 'systems = ["medicl bay"]', 'systems.0.item: unknown system "medicl bay". Did you mean "medical bay"'),
        (PLAIN + 'm_drive.thrust = "two"', "m_drive.thrust: expected a whole number"),
        (PLAIN + "m_drive.thrust = true", "m_drive.thrust: expected a whole number, not true"),
        (PLAIN + "armour.points = -1", "armour.points: must be at least 0"),
        (PLAIN + "fuel.weeks = nan", "fuel.weeks: expected a finite number"),
        (PLAIN + "fuel.extra_tons = inf", "fuel.extra_tons: expected a finite number"),
        (PLAIN + 'craft = ["ship.toml"]', "this craft carries itself"),
        (PLAIN + 'craft = ["gone.toml"]', "gone.toml: no such file"),
        (PLAIN + "format = 2", "version 2, and this hgtools reads up to 1"),
        (PLAIN + "hull = [", "this isn't valid TOML"),
        (PLAIN + 'kind = "boat"', 'unknown kind "boat"'),
        ('name = "Plain"\ntl = 12', "hull: this key is required"),
        ("#" * 2_100_000, "the limit is 2 MB"),
    ],
    ids=lambda text: text[-24:],
)
def test_bad_input_gets_one_message_and_status_2(command, folder, text, message):
    ran = command("evaluate", written(folder, text))
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert ran.err.startswith("hgtools: ship.toml: ")
    assert message in ran.err


def test_a_carried_file_is_found_after_saving_elsewhere(folder):
    (folder / "fleet").mkdir()
    written(folder, 'name = "Boat"\ntl = 12\nhull.tons = 20\n', "boat.toml")
    carrier = hg.load(written(folder, PLAIN + 'craft = ["boat.toml"]'))
    saved = carrier.save("fleet/carrier.toml")
    assert '"../boat.toml"' in saved.read_text()
    assert hg.load(saved).sheet().total_mcr == carrier.sheet().total_mcr
    with pytest.raises(hg.InputError, match="can't be saved over it"):
        carrier.save("boat.toml")


def test_changes_make_a_new_design():
    scout = hg.load("scout courier")
    changed = scout.add("medical bay").remove("workshop").sheet()
    assert changed.total_mcr - scout.sheet().total_mcr == pytest.approx(2 - 0.9)
    assert changed.cargo_tons - scout.sheet().cargo_tons == 6 - 4
    with pytest.raises(AttributeError, match="replace"):
        scout.tl = 15
    with pytest.raises(hg.InputError, match="unknown entry"):
        scout.remove("medical bay")


def test_the_schema_accepts_the_librarys_ships_and_refuses_a_misspelt_key(command):
    validator = jsonschema.Draft202012Validator(json.loads(command("schema").out))
    for design in map(hg.load, LIBRARY):
        if design.kind in ("ship", "module", "station"):
            validator.validate(design.to_dict())
    assert not validator.is_valid(tomllib.loads(PLAIN + "m_drive.thurst = 2"))


ANNOTATED = """\
# Captain Vance's pride.
Name = "Plain"  # a working name
tl = 12
format = 1
m_drive.thrust = 2  # enough to run

[hull]
tons = 200  # as the yard quoted

[Armor]
type = "auto"  # whatever is best
points = 2

# Sick bay first.
[[systems]]
item = "Medical Bays"  # for Doc

# Then the stores, which hold "# spares".
[[systems]]
item = "workshop"
"""
COMMENTS = [line[line.index("#") :] for line in ANNOTATED.splitlines() if "#" in line]


def test_saving_a_loaded_design_changes_nothing(folder):
    assert hg.load(written(folder, ANNOTATED)).save("again.toml").read_text() == ANNOTATED


def test_saving_a_changed_design_changes_only_those_values(folder):
    saved = hg.load(written(folder, ANNOTATED)).replace(armour=4, tons=300, thrust=3).save("ship.toml")
    assert saved.read_text() == ANNOTATED.replace("s = 2\n", "s = 4\n").replace("200", "300").replace("t = 2", "t = 3")


def test_a_removed_entry_takes_its_comments_to_the_end_and_leaves_the_others(folder):
    design = hg.load(written(folder, ANNOTATED)).replace({"systems.1.count": 2}).remove("medical bay")
    kept, _, strays = design.save("ship.toml").read_text().partition("\n# Comments that lost their place")
    sick_bay = '# Sick bay first.\n[[systems]]\nitem = "Medical Bays"  # for Doc\n\n'
    assert kept == ANNOTATED.replace(sick_bay, "") + "count = 2\n"
    assert strays.splitlines()[1:] == ["# Sick bay first.", "# for Doc"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_what_is_added_goes_above_the_next_sections_comments(folder, newline):
    text = PLAIN + '\n# Stores\n[[systems]]\nitem = "workshop"\n\n# People\n[crew] # few\nstyle = "military"\n# End\n'
    (folder / "ship.toml").write_text(text, newline=newline)
    design = hg.load("ship.toml").replace({"systems.0.count": 2, "crew.extra.cook": 1}).add("library")
    expected = (
        text.replace("\n# Stores", "format = 1\n\n# Stores")
        .replace("\n# People", 'count = 2\n\n[[systems]]\nitem = "library"\n\n# People')
        .replace("# End", "extra = {cook = 1}\n# End")
    )
    assert design.save("ship.toml").read_bytes().decode() == expected.replace("\n", newline)


def test_a_header_within_text_is_left_alone(folder):
    text = f'format = 1\n{PLAIN}notes = """\n\n# Orders\n[sealed] #0\n"Go""""\n\n[armour]\npoints = 1\n'
    assert hg.load(written(folder, text)).replace(armour=2).save("ship.toml").read_text() == text[:-2] + "2\n"


def test_a_list_that_was_emptied_can_be_added_to_by_hand(folder):
    text = hg.load(written(folder, PLAIN + '[[craft]]\nitem = "launch"\n')).remove("launch").save("a.toml").read_text()
    assert len(hg.load(written(folder, text + '[[craft]]\nitem = "pinnace"\n')).spec.craft) == 1


@pytest.mark.parametrize(
    ("typed", "cause"), [("tl =\u00a012", "no-break space"), ("tl = \u201c12\u201d", "left double quotation mark")]
)
def test_a_character_that_only_looks_right_is_named(folder, typed, cause):
    with pytest.raises(hg.InputError, match=f"line 2.*retype the {cause}"):
        hg.load(written(folder, PLAIN.replace("tl = 12", typed)))


CHANGES = [
    lambda design: design.add("triple turret", weapons=["2 x beam laser"]),
    lambda design: design.add("library"),
    lambda design: design.add("launch"),
    lambda design: design.add("reinforced"),
    lambda design: design.replace(jump=1),
    lambda design: design.replace(systems=[]),
    lambda design: design.replace(systems=design.to_dict().get("systems", [])[1:]),
    lambda design: design.replace({"m_drive": None, "notes": "# not a comment"}),
    lambda design: design.replace({"m_drive.thrust": 1, "m_drive.mods": ["size reduction"], "crew.extra.marine": 2}),
]


@given(st.lists(st.sampled_from(CHANGES), min_size=1, max_size=4), st.sampled_from(["\n", "\r\n"]))
def test_any_changes_are_saved_with_every_comment(tmp_path_factory, changes, newline):
    path = tmp_path_factory.getbasetemp() / "annotated.toml"
    path.write_text(ANNOTATED, newline=newline)
    design = functools.reduce(lambda design, change: change(design), changes, hg.load(path))
    assert hg.load(design.save(path)) == design
    assert [comment for comment in COMMENTS if comment not in path.read_text()] == []
