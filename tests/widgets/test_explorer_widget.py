import numpy as np
import pytest

import hgtools as hg


def drawn(figure):
    return {trace.name: (list(trace.x), list(trace.y)) for trace in figure.data}


def click(explorer, trace, point):
    explorer.chart._handle_custom_msg({"trace": trace, "point": point}, [])


@pytest.fixture
def shown(screen):
    return screen(hg.explore("patrol corvette"))


def test_it_starts_with_four_sliders_around_the_ship(shown):
    around = {"tl": range(10, 15), "thrust": range(2, 7), "jump": range(1, 6), "armour": range(2, 7)}
    assert shown.widget.choices == around
    assert len(shown.widget.frame) == 625


def test_the_code_draws_the_same_chart_after_each_change(shown):
    explorer, seen = shown.widget, []
    for change in (
        lambda: setattr(explorer.sliders["jump"], "value", (1, 1)),
        lambda: setattr(explorer.y, "value", "salaries_cr"),
        lambda: setattr(explorer.where, "value", "cargo_tons >= 140"),
        lambda: shown.use("vary", value="configuration"),
        lambda: shown.use("tick", 0, False),
        lambda: explorer.fix("tl"),
        lambda: setattr(explorer.colour, "value", "fuel_tons"),
        lambda: shown.use("vary", value="weapons.0.count"),
        lambda: setattr(explorer.colour, "value", ""),
    ):
        change()
        assert explorer.error == ""
        assert drawn(explorer.figure) == drawn(shown.repeat())
        assert drawn(explorer.figure) not in seen
        seen.append(drawn(explorer.figure))


def test_every_choice_on_offer_can_be_varied():
    explorer = hg.explore("patrol corvette", tl=12, thrust=4, jump=3, armour=4)
    for name in [name for name in explorer._others if name not in explorer.sliders]:
        explorer.act("vary", name)
        assert "itself failed" not in explorer.error
        assert explorer.error or len(explorer.frame) > 1, name
        explorer.act("fix", name)
    assert len(explorer.frame) == 1


def test_choices_are_given_as_to_a_sweep(screen):
    arms = {"none": [], "<b>guns</b>": ["particle barbette"]}
    shown = screen(hg.explore("scout courier", {"weapons": arms}, tons=[100, 150.5], sensors="all", armor=2, tl=12))
    shown.widget.colour.value = "weapons"
    assert set(shown.widget.frame["weapons"]) == set(arms)
    assert set(shown.widget.frame["tons"]) == {100, 150.5}
    assert drawn(shown.widget.figure) == drawn(shown.repeat())
    assert "<b>guns</b>" in shown.text(".hg-tick")
    with pytest.raises(hg.InputError, match="thrust"):
        hg.explore("scout courier", thrsut=range(3))


def test_a_clicked_point_is_that_design_and_can_be_pinned_and_edited(shown):
    explorer = shown.widget
    for trace, point in ((0, 3), (len(explorer.figure.data) - 1, 2)):
        click(explorer, trace, point)
        sheet, points = explorer.picked.sheet(), explorer.figure.data[trace]
        assert (sheet.total_mcr, sheet.thrust) == (points.x[point], points.y[point])
        shown.use("pin")
    assert len(explorer.pinned) == len(shown.select("[data-action=unpin]")) == 2
    assert "Total cost (MCr) 198.26" in shown.text(".hg-comparison")
    shown.use("unpin", 0)
    shown.use("edit")
    assert explorer.pinned == [explorer.picked] == [explorer.designer.design]


def test_it_works_with_a_designer(screen):
    designer = hg.designer("patrol corvette")
    shown = screen(hg.explore(designer))
    designer.set("hull.tons", 600)
    shown.use("follow")
    assert set(shown.widget.frame["tons"]) == {600}
    assert drawn(shown.widget.figure) == drawn(shown.repeat())
    click(shown.widget, 0, 0)
    shown.use("edit")
    assert designer.design == shown.widget.picked


def test_an_empty_region_is_explained(screen):
    shown = screen(hg.explore("patrol corvette", tl=12, jump=range(4, 6)))  # Jump-4 needs TL13.
    assert "jump above the ship's TL 50" in shown.text(".hg-left-out")
    assert "It would work with" in shown.text(".hg-why")
    shown.widget.show_broken.value = True
    click(shown.widget, 0, 0)
    assert not shown.widget.picked.sheet().valid


def test_a_bad_condition_is_shown_and_the_chart_is_kept(shown):
    explorer, before = shown.widget, drawn(shown.widget.figure)
    explorer.where.value = "cargo_tns > 3"
    assert "cargo_tons" in shown.text(".hg-error")
    assert (drawn(explorer.figure), explorer.where.value) == (before, "cargo_tns > 3")
    explorer.where.value = "cargo_tons > 1000"
    assert "your condition 625" in shown.text(".hg-left-out")
    assert not shown.select(".hg-error")


def test_a_million_designs_are_drawn_as_the_whole_front_and_a_stated_sample():
    explorer = hg.explore("patrol corvette", tons=range(400, 16_400, 10))
    explorer.y.value = "cargo_tons"
    assert len(explorer.frame) == 1_000_000
    assert sum(len(trace.x) for trace in explorer.figure.data) < 6_000
    assert "a sample of 2,000" in explorer.figure.layout.title.subtitle.text
    valid = explorer.frame.query("valid").sort_values(["total_mcr", "cargo_tons"], ascending=[True, False])
    records = np.unique(np.maximum.accumulate(valid["cargo_tons"].to_numpy()))
    assert list(explorer.figure.data[-1].y) == records.tolist()
    explorer.act("vary", "weeks", range(1, 100))
    assert "99,000,000 designs" in explorer.error


def test_a_slip_in_python_gets_a_clear_error(shown):
    shown.widget.fix("Armor")
    assert "armour" not in shown.widget.choices
    with pytest.raises(hg.InputError, match="armour isn't being varied"):
        shown.widget.fix("armour")
    with pytest.raises(hg.InputError, match="no design is pinned at place 0"):
        shown.widget.unpin(0)
