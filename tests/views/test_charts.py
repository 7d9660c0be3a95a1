import os
import subprocess
import sys

import numpy as np
import pytest

import hgtools as hg

FRAME = hg.sweep(
    "patrol corvette", tl=range(11, 15), thrust=range(1, 8), jump=range(1, 5), sensors=["basic", "military"]
)
VALID = FRAME[FRAME["valid"]]
SHARP = "<script>$x$</script>"
CHARTS = {
    "tradeoff": lambda frame, ship: hg.charts.tradeoff(frame, color="sensors", facet="jump"),
    "heatmap": lambda frame, ship: hg.charts.heatmap(frame),
    "curves": lambda frame, ship: hg.charts.curves(frame),
    "parallel": lambda frame, ship: hg.charts.parallel(frame),
    "breakdown": lambda frame, ship: hg.charts.breakdown(ship),
    "comparison": lambda frame, ship: hg.charts.comparison(ship, "gazelle"),
    "sensitivity": lambda frame, ship: hg.charts.sensitivity(ship),
}


def test_the_tradeoff_shows_the_valid_designs_and_their_front():
    designs, front = hg.charts.tradeoff(FRAME, x="total_mcr", y="thrust").data
    assert sorted(designs.x) == sorted(VALID["total_mcr"])
    cheapest = VALID.groupby("thrust")["total_mcr"].min()
    assert dict(zip(front.y, front.x, strict=True)) == cheapest.to_dict()


def test_a_large_sweep_is_sampled_and_says_so():
    figure = hg.charts.tradeoff(hg.sweep("free trader", tons=range(200, 10_200), armour=range(5)), y="protection")
    assert len(figure.data[0].x) == 20_000
    assert "a sample of 20,000 is shown" in figure.layout.title.subtitle.text


def test_a_heat_map_has_the_best_of_each_cell():
    [cells] = hg.charts.heatmap(FRAME, "tl", "jump", "total_mcr").data
    for tl, jump in np.ndindex(4, 4):
        prices = VALID.query(f"tl == {11 + tl} and jump == {1 + jump}")["total_mcr"]
        assert cells.z[jump][tl] == (prices.min() if len(prices) else None)


def test_there_is_a_curve_for_each_tl():
    curves = {curve.name: list(curve.y) for curve in hg.charts.curves(FRAME, "jump", "cargo_tons").data}
    assert curves == {str(tl): rows.groupby("jump")["cargo_tons"].max().tolist() for tl, rows in VALID.groupby("tl")}


def test_parallel_axes_are_the_choices_then_the_results():
    [lines] = hg.charts.parallel(FRAME).data
    assert [axis.label for axis in lines.dimensions][::5] == ["Tech Level", "Cargo (tons)"]
    assert list(lines.dimensions[3].ticktext) == ["basic", "military"]
    assert sorted(lines.dimensions[4].values) == sorted(VALID["total_mcr"])


def test_a_breakdown_adds_up_to_the_sheet():
    tons, mcr, _ = hg.charts.breakdown("scout courier").data
    assert (sum(tons.x), sum(mcr.x)) == pytest.approx((100, 41.045))
    assert dict(zip(tons.y, tons.x, strict=True))["J-Drive"] == 10
    assert len(hg.charts.breakdown("scout courier", "Cost").data) == 1


def test_the_power_breakdown_says_what_is_needed_at_once():
    ship = {"name": "Mule", "tl": 12, "hull": {"tons": 200}, "m_drive": {"thrust": 2}, "j_drive": {"jump": 1}}
    figure = hg.charts.breakdown(ship, "power")
    assert sum(figure.data[0].x) == 40 + 40 + 20
    assert "It needs 80 Power at once, and makes 90." in figure.layout.title.subtitle.text


@pytest.mark.parametrize("resize", [True, False])
@pytest.mark.parametrize(
    "draw",
    [
        lambda frame: hg.charts.tradeoff(frame, y="Firepower", color="toughness"),
        lambda frame: hg.charts.heatmap(frame, value="toughness"),
        lambda frame: hg.charts.curves(frame, y="firepower"),
        lambda frame: hg.charts.parallel(frame, iter(["tl", "firepower"]), "toughness"),
    ],
)
def test_a_chart_works_out_a_result_that_the_study_lacks(draw, resize):
    space = {"tl": [12, 14], "thrust": [2, 4, 6], "weapons.0.weapons": {"none": [], "beams": ["3 x beam laser"]}}
    plain, full = (
        hg.sweep("patrol corvette", space, columns=columns, resize=resize).iloc[::-1].iloc[1:]
        for columns in ([], ["firepower", "toughness"])
    )
    assert draw(plain).to_json() == draw(full).to_json()
    assert "firepower" not in plain


def test_curves_that_hide_one_another_are_named():
    frame = hg.sweep("free trader", tl=[12, 13, 14], tons=[200, 300])
    assert "One curve serves for 12, 13 and 14." in hg.charts.curves(frame, y="hull_points").layout.title.subtitle.text


def test_the_dark_scale_runs_from_dim_to_bright():
    [cells] = hg.charts.themed(hg.charts.heatmap(FRAME), "dark").data
    greys = [np.dot(list(bytes.fromhex(colour[1:])), [0.299, 0.587, 0.114]) for _, colour in cells.colorscale]
    assert greys == sorted(greys)
    assert greys[0] > 80


def test_a_choice_within_a_list_is_titled_by_its_item():
    frame = hg.sweep("free trader", {"systems.2.count": [0, 10]})
    assert hg.charts.tradeoff(frame, x="systems.2.count").layout.xaxis.title.text == "Low berth: count"


@pytest.mark.parametrize("theme", ["light", "dark", "print"])
@pytest.mark.parametrize("chart", CHARTS)
def test_no_chart_shows_a_column_name_or_runs_a_name(chart, theme):
    ship = hg.load("patrol corvette").replace(name=SHARP)
    frame = hg.sweep(ship, tl=[12, 13], thrust=[1, 2], jump=[1, 2], sensors=["basic", "military"])
    figure = hg.charts.themed(CHARTS[chart](frame, ship), theme)
    text = figure.to_json(engine="json").encode().decode("unicode_escape")
    assert "&lt;script&gt;&#36;x" in text
    assert [word for word in ("<script>", "total_mcr", "cargo_tons", "profit_cr") if word in text] == []
    assert (figure.layout.template.layout.paper_bgcolor == "white") == (theme != "dark")


def test_in_print_each_series_has_a_mark_of_its_own():
    curves = hg.charts.themed(hg.charts.curves(FRAME), "print").data
    assert len({curve.line.dash for curve in curves}) == len(curves) == 4


@pytest.mark.usefixtures("browser_path")
def test_pictures_are_written_together(folder):
    files = hg.charts.save(hg.charts.breakdown("launch"), ["a.png", "b.svg", "c.pdf"], theme="dark")
    assert [file.read_bytes()[:4] for file in files] == [b"\x89PNG", b"<svg", b"%PDF"]


def test_without_a_browser_the_message_says_what_to_install(folder):
    code = """
import choreographer.browsers.chromium as chromium, hgtools as hg
chromium.Chromium.find_browser = lambda *arguments, **options: None
for write in (lambda: hg.charts.save(hg.charts.breakdown("launch"), "a.png"), lambda: hg.report("launch", "b.png")):
    try: write()
    except hg.InputError as error: print(error)
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120, env=os.environ)
    assert ran.stdout.count("needs Chrome or Chromium") == 2, ran.stderr
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: hg.charts.tradeoff(FRAME.drop(columns="sensors"), y="firepower"), r'columns=\["firepower"\]'),
        (lambda: hg.charts.heatmap(FRAME, "tl", "tl"), "used twice"),
        (lambda: hg.charts.heatmap(FRAME[~FRAME["valid"]]), "no valid design.*commonest problem"),
        (lambda: hg.charts.curves(FRAME, y="sensors"), "names, not numbers"),
        (lambda: hg.charts.breakdown("launch", "weight"), "unknown resource"),
        (lambda: hg.charts.save(hg.charts.breakdown("launch"), "a.gif"), "charts are written as"),
        (lambda: hg.charts.themed(hg.charts.breakdown("launch"), "sepia"), "unknown theme"),
    ],
)
def test_a_bad_chart_is_refused_clearly(draw, message):
    with pytest.raises(hg.InputError, match=message):
        draw()
