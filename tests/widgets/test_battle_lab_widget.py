import pytest

import hgtools as hg


def test_the_controls_set_the_battle_and_the_code_repeats_it(screen):
    shown = screen(hg.battle_lab("patrol corvette", "corsair", trials=20, max_rounds=8, jump_after=None))
    hg.load("scout courier").save("scout.toml")
    shown.use("add", "a", "scout.toml")
    shown.use("count", ["b", 0], "2")
    shown.use("order", ["a", "crew_skill"], "3")
    shown.use("order", ["b", "doctrine"], "fight")
    shown.use("term", "range", "short")
    assert "Press Fight" in shown.text(".hg-warning")
    shown.use("fight")
    terms = {"trials": 20, "max_rounds": 8, "seed": 1, "range": "short", "jump_after": None}
    sides = ["patrol corvette", "scout courier"], hg.Combatant("corsair", count=2)
    expected = hg.battle(*sides, crew_skill=(3, None), doctrine=(None, "fight"), **terms)
    assert shown.widget.result.trials.equals(expected.trials)
    assert shown.repeat().trials.equals(expected.trials)
    assert not shown.select(".hg-warning")
    for row in expected.summary().itertuples():
        assert f"{row.low:.1%} to {row.high:.1%}" in shown.text(f".hg-odds .hg-side-{row.Index}")
    shown.use("tell", 1)
    assert shown.select(".hg-log")[0].text == expected.log(1)
    for name, chart in {"Damage": hg.charts.damage_sources, "Survival": hg.charts.survival}.items():
        shown.use("chart", name)
        assert [list(each.y) for each in shown.widget.figure.data] == [list(each.y) for each in chart(expected).data]


def test_it_fights_the_designers_ship_as_it_now_is(screen):
    designer = hg.designer("patrol corvette")
    shown = screen(hg.battle_lab(designer, hg.Combatant("corsair", hull=20), trials=10, max_rounds=3))
    designer.set("name", "<script>$x$")
    designer.set("hull.tons", 200)
    assert "<script>$x$" in shown.text(".hg-entrant")
    shown.use("fight")
    assert "it breaks a rule" in shown.text(".hg-error")
    shown.use("term", "allow_invalid", True)
    shown.use("term", "seed", "")
    shown.use("fight")
    assert shown.widget.result.sides[0] == "<script>$x$"
    assert shown.repeat().trials.equals(shown.widget.result.trials)
    assert not shown.select("script")


def test_mistakes_are_shown_and_the_last_result_is_kept(screen):
    shown = screen(hg.battle_lab(trials=10, max_rounds=3))
    result = shown.widget.result
    for use, complaint in (
        (("term", "trials", "-5"), "rials"),
        (("count", ["a", 0], "1.5"), "count"),
        (("remove", ["a", 0]), "no ships"),
    ):
        shown.use(*use)
        shown.use("fight")
        assert complaint in shown.text(".hg-error")
        assert shown.widget.result is result
    with pytest.raises(hg.InputError, match="trials"):
        hg.battle_lab(trails=5)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda lab: lab.set_term("rnage", "short"), 'Did you mean "range"'),
        (lambda lab: lab.show_chart("losses"), "unknown chart"),
        (lambda lab: lab.remove(("b", 1)), "side b has no ship at place 1"),
        (lambda lab: lab.set_count(("a", 1), 2), "side a has no ship at place 1"),
    ],
)
def test_a_slip_in_python_gets_a_clear_error_and_changes_nothing(slip, message):
    lab = hg.battle_lab(trials=5)
    code = lab.code
    with pytest.raises(hg.InputError, match=message):
        slip(lab)
    lab.fight()
    assert lab.code == code
