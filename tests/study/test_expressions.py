import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hgtools as hg
from hgtools.cli.choices import parse_choices

SPACE = {"thrust": range(1, 5), "armour": [0, 4], "sensors": ["basic", "advanced"], "weapons.0.count": [0, 1]}
WHOLE = hg.sweep("scout courier", SPACE)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 < thrust <= 3", WHOLE.thrust.isin([2, 3])),
        ("not (thrust ** 2 - 1) % 3 == 0", WHOLE.thrust == 3),
        ("-thrust // 2 == -1 or Armor != 0", (WHOLE.thrust <= 2) | (WHOLE.armour == 4)),
        ("sensors in ('Basic', 'military')", WHOLE.sensors == "basic"),
        ("thrust not in [1, 2] and `weapons.0.count` == 1", (WHOLE.thrust > 2) & (WHOLE["weapons.0.count"] == 1)),
        ('problem == "sensors above the ship\'s TL"', WHOLE.sensors == "advanced"),
        ("problem == 'none'", WHOLE.valid),
        ("cargo_tons / armour > 1e9", (WHOLE.armour == 0) & (WHOLE.cargo_tons > 0)),
    ],
)
def test_a_condition_means_what_it_says(text, expected):
    assert hg.sweep("scout courier", SPACE, where=text).index.tolist() == WHOLE.index[expected].tolist()


@pytest.mark.parametrize(
    "text",
    [
        "open('made', 'w')",
        "thrust.real > 0",
        "thrust[0] > 0",
        "(lambda: 1)() > 0",
        "[each for each in (1,)] == 1",
        "thrust if valid else 0",
        "(x := 1) > 0",
        "thrust = 1",
        "thrust & 1",
        "f'{thrust}' == 'a'",
        "1) or (1",
        "(" * 500 + "1" + ")" * 500,
        "1 + " * 1000 + "1 > 0",
    ],
    ids=lambda text: text[:20],
)
def test_anything_else_is_refused_and_never_run(text, folder):
    with pytest.raises(hg.InputError, match=r"^where: "):
        hg.sweep("scout courier", SPACE, where=text)
    assert not list(folder.iterdir())


WORDS = "thrust sensors valid problem 'basic' 0 9**9**9 1e999 2.5 ( ) [ ] , + - * / // % ** < == in not and or ` . true"


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join) | st.text(max_size=20))
def test_any_text_gives_rows_or_a_clear_error(text):
    with contextlib.suppress(hg.InputError):
        assert set(hg.sweep("scout courier", SPACE, where=text).index) <= set(WHOLE.index)


@settings(max_examples=400)
@given(
    st.sampled_from(["tons", "thrust", "sensors", "hull.options", "weapons.0.count"]),
    st.text("0129.:,-e TLnaif", max_size=12),
)
def test_any_range_gives_rows_or_a_clear_error(name, text):
    scout = hg.load("scout courier")
    with contextlib.suppress(hg.InputError):
        choices = parse_choices(scout, [f"{name}={text}"])
        assert len(hg.sweep(scout, {name: values[:50] for name, values in choices.items()})) > 0
