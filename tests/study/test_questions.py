import pytest

import hgtools as hg


def test_nothing_legal_gives_an_empty_frame_and_the_rule_in_the_way():
    with pytest.warns(hg.AnswerWarning, match=r"jump above the ship's TL \(rule\) blocks 100%(.|\n)*work with tl=12"):
        best = hg.optimise("free trader", tl=[10, 11], jump=3, tons=[300, 400], maximise="cargo_tons")
    assert best.empty


def test_why_not_counts_each_obstacle_and_finds_a_design_that_works():
    space = {"tons": range(200, 700, 100), "thrust": [1, 2]}
    found = hg.why_not("free trader", space, where="cargo_tons >= 200 and thrust >= 2", budget_mcr=80)
    frame = hg.sweep("free trader", space)
    dear, small, slow = frame.purchase_mcr > 80, frame.cargo_tons < 200, frame.thrust < 2
    assert found.table.set_index("obstacle")[["blocks", "alone"]].apply(tuple, axis=1).to_dict() == {
        "purchase_mcr <= 80": (dear.mean(), (dear & ~small & ~slow).mean()),
        "cargo_tons >= 200": (small.mean(), (small & ~dear & ~slow).mean()),
        "thrust >= 2": (slow.mean(), (slow & ~dear & ~small).mean()),
    }
    assert f"purchase_mcr = {frame.purchase_mcr[~small & ~slow].min():.3f}".rstrip("0") in found.message
    assert found.allowed_share == 0
    assert found.closest.sheet().valid


def test_why_not_mends_one_design():
    overfull = hg.load("free trader").add("fuel processor", tons=100)
    nearest = hg.why_not(overfull).nearest.sheet()
    assert nearest.valid
    assert (nearest.tl, nearest.thrust, nearest.jump) == (12, 1, 1)
    assert 200 < nearest.tons <= 250


@pytest.mark.parametrize(("payload", "thrust", "jump"), [(0, 1, 0), (50, 2, 2), (1234.5, 4, 3)])
def test_the_smallest_hull_is_the_first_that_fits(payload, thrust, jump):
    best = hg.smallest_hull(payload, thrust=thrust, jump=jump)
    sizes = hg.sweep(hg.pick(best, 0), tons=range(1, 5000)).query("valid and warning.isna() and cargo_tons >= @payload")
    assert best.loc[0, "tons"] == sizes["tons"].min()


def test_the_cheapest_hull_may_be_larger_for_a_cheaper_plant():
    small, cheap = (hg.smallest_hull(50, thrust=2, jump=2, cheapest=cheapest).loc[0] for cheapest in (False, True))
    assert (small["power_plant"], cheap["power_plant"]) == ("fusion TL12", "fusion TL8")
    assert cheap["total_mcr"] < small["total_mcr"]
    assert cheap["tons"] > small["tons"]


def test_sensitivity_prices_one_more_point():
    table = hg.sensitivity("scout courier")
    assert list(table.index) == ["tl", "thrust", "jump", "armour"]
    # 100 t x 1.25% x 1.2 streamlined, at MCr0.2 a ton.
    assert table.loc["armour", ["from", "to", "cargo_tons", "total_mcr"]].tolist() == pytest.approx([4, 5, -1.5, 0.3])
    assert table.loc["thrust", "power_needed"] == 10
    assert not table.loc["jump", "valid"]
    assert "more tons" in table.loc["jump", "problem"]


def test_sensitivity_takes_other_steps():
    assert hg.sensitivity("free trader", armor=-2).loc["armour", "cargo_tons"] == 200 * 0.0125 * 2 * 1.2


@pytest.mark.parametrize("name", ["free trader", "patrol corvette", "light fighter", "highport"])
def test_every_upgrade_is_legal_and_affordable(name):
    base = hg.load(name)
    table = hg.upgrades(base, budget_mcr=12, keep_tons=1)
    assert len(table)
    for row in table.itertuples():
        sheet = base.replace(row.changes).sheet()
        assert sheet.valid
        assert sheet.cargo_tons >= 1
        assert sheet.purchase_mcr - base.sheet().purchase_mcr == pytest.approx(row.purchase_mcr)
        assert row.purchase_mcr <= 12


def test_upgrades_buy_as_much_as_fits():
    # Each point is 3 tons and MCr0.6, less the standard design's 10%: five more cost MCr2.7, and six MCr3.24.
    assert "armour 7" in hg.upgrades("free trader", budget_mcr=3).index
    assert hg.upgrades("free trader", budget_mcr=30, maximise="firepower")["firepower"].is_monotonic_decreasing


def test_compare_gives_each_design_and_the_differences():
    scout = hg.load("scout courier")
    table = hg.compare(scout, scout.replace(armour=6))
    assert list(table.columns) == ["Scout/Courier", "Scout/Courier #2", "difference"]
    assert table.loc["protection"].tolist() == [4, 6, 2]
    assert table.loc["Armour", "difference"] == "+3 t, +MCr0.6"
    short = hg.compare([scout, scout.replace(armour=6), "scout courier"], differences_only=True)
    assert {"Armour", "total_mcr"} <= set(short.index)
    assert not {"Hull", "thrust"} & set(short.index)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: hg.compare("launch"), "from 2 to"),
        (lambda: hg.smallest_hull(-1), "payload_tons"),
        (lambda: hg.sensitivity("launch", sensors=1), "a choice that is a number"),
        (lambda: hg.upgrades("shuttle"), "breaks a rule already"),
        (lambda: hg.upgrades("launch", maximise="firepowr"), 'Did you mean "firepower"'),
    ],
)
def test_bad_questions_are_refused(ask, message):
    with pytest.raises(hg.InputError, match=message):
        ask()
