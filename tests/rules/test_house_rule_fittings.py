"""The house rules that a design file can ask for: turbo drives, docking gear and a used price."""

import itertools

import pytest
from drawing_board import design, entry, figures, messages, sheet, used

import hgtools as hg
from hgtools.ships.drives import turbo_thrust_with

TRADER = hg.load("free trader")


def boosted(tl=15, turbo=2, **keys):
    return design(400, tl, thrust=4, turbo_drive={"thrust": turbo}, **keys)


@pytest.mark.parametrize(("tl", "factor"), [(13, 2), (14, 2), (15, 1)])
def test_a_turbo_is_sized_as_a_manoeuvre_drive(tl, factor):
    ship = boosted(tl).sheet()
    assert used(ship, item="turbo") == figures(8, 8 * 2 * factor, 80)
    assert (ship.valid, ship.thrust, ship.turbo, ship.effective_thrust, ship.power_needed) == (True, 4, 2, 6, 320)
    assert "(House rules)" in ship.explain("turbo")


def test_a_turbo_doubles_plant_fuel_and_maintenance():
    ship = boosted(fuel={"weeks": 8}, jump=1, architect_fee=False).sheet()
    # 320 Power is 16 tons of plant, which burn 2 tons in four weeks. Jump fuel isn't doubled.
    assert ship.fuel_tons == 40 + 2 * 2 * 2
    assert ship.maintenance_cr == 2 * -(-round(ship.total_mcr * 1e6) // 12_000)
    assert ship.fuel_cr == (2 * 40 + 2 * 2) * 500


def test_turbo_0_is_no_turbo():
    plain = design(400, 12, thrust=4).sheet()
    assert boosted(12, 0).sheet().to_dict() == plain.to_dict()


def test_a_turbo_needs_a_main_drive():
    assert "Thrust 0: this one is 1 too high" in messages(sheet(turbo_drive={"thrust": 1}))[0]


def test_a_load_slows_each_drive():
    tug = boosted()
    assert hg.campaign.towed_rating(tug, "thrust", [0, 400, 1200]).tolist() == [4 + 2, 2 + 1, 1 + 0]
    assert turbo_thrust_with(tug.evaluation.worksheet, 400) == 1


def test_a_turbo_fights_as_its_thrust():
    armed = {"weapons": [entry("single turret", weapons=["beam laser"])]}
    slow, fast = (design(400, thrust=thrust, **armed).sheet().firepower for thrust in (4, 6))
    assert boosted(**armed).sheet().firepower == fast > slow


def test_a_refit_can_keep_or_remove_a_turbo_but_not_install_one():
    plain, turbo = (boosted(turbo=rating, power_plant={"power": 400}) for rating in (0, 2))
    for old, new in ((plain, turbo), (turbo, turbo.replace(turbo=1, resize=False))):
        assert hg.refit(old, new).problems == (
            "a turbo drive goes in when the ship is built, never in a refit (House rules)",
        )
    assert hg.refit(turbo, turbo.add("workshop")).allowed
    assert hg.refit(turbo, plain).allowed


def test_a_turbo_is_not_a_list_entry():
    with pytest.raises(hg.InputError, match="turbo=1"):
        TRADER.add("turbo drive")


def test_docking_gear():
    gear = design(tl=18, systems=["hardened docking tube", "pressurized tube", "gravitic tunnel"])
    assert used(gear.sheet(), "Systems") == figures(1)
    (panel,) = [each for each in gear.sheet().panels if each.title == "Docking"]
    assert panel.rows == [
        ("Hardened tube", "2", "360"),
        ("Pressurised tube", "2 on each ship", "24"),
        ("Gravitic tunnel", "1", "6"),
    ]
    assert hg.campaign.docking_types(gear).total_crew.tolist() == [2, 4, 1]
    assert gear.replace(tl=17).sheet().problem == "system above the ship's TL"
    boat = sheet(30, systems=["standard hardened tube"])
    assert used(boat, "Systems") == figures()
    assert "Its hardened tube takes 2 people to set up, and the crew is 1." in boat.remarks


@pytest.mark.parametrize(
    ("trade", "hull_share", "refit_mcr"),
    [
        ({}, 1, 0),
        ({"age_years": 39.9}, 1, 0),
        ({"age_years": 40}, 0.1, 0),
        ({"age_years": 45, "refit_mcr": 8, "refit_age_years": 5}, 0.1, 6.4),
        ({"age_years": 45, "refit_mcr": 8, "refit_age_years": 21}, 0.1, 0),
        ({"age_years": 45, "refit_mcr": 8, "refit_age_years": 0, "discount": 0.5}, 0.05, 4),
    ],
)
def test_the_used_price_sets_the_mortgage_and_the_return(trade, hull_share, refit_mcr):
    new, old = TRADER.sheet(), TRADER.replace({"trade": trade}).sheet()
    paid_cr = (new.purchase_mcr * hull_share + refit_mcr) * 1e6
    assert old.paid_mcr * 1e6 == pytest.approx(paid_cr, abs=1)
    assert old.mortgage_cr == pytest.approx(paid_cr / 240, abs=1)
    assert (old.purchase_mcr, old.maintenance_cr) == (new.purchase_mcr, new.maintenance_cr)
    assert old.yearly_return == pytest.approx(12 * (new.profit_cr + new.mortgage_cr) / paid_cr, abs=2e-6)


def test_financing_leaves_the_return_alone():
    returns = hg.sweep(TRADER, {"trade.mortgage": [True, False], "trade.ship_shares": [0, 9]}, columns="yearly_return")
    assert returns.yearly_return.nunique() == 1


def test_the_bounty_is_on_the_used_price():
    old = TRADER.replace(age_years=50)
    assert hg.campaign.mortgage_bounty_mcr(old) == pytest.approx(TRADER.sheet().purchase_mcr / 1000, abs=1e-6)


@pytest.mark.parametrize(
    ("trade", "message"),
    [
        ({"age_years": -1}, "at least 0"),
        ({"age_years": 45, "price_mcr": 5}, "give one of them"),
        ({"age_years": 45, "refit_mcr": 5}, "give both"),
        ({"age_years": 45, "refit_age_years": 5}, "give both"),
        ({"refit_mcr": 5, "refit_age_years": 5}, "age_years too"),
    ],
)
def test_contradictory_keys(trade, message):
    with pytest.raises(hg.InputError, match=message):
        design(trade=trade)


def test_a_sweeps_rows_are_their_sheets():
    choices = {
        "tl": [12, 14, 15],
        "turbo": [0, 1, 2],
        "age_years": [10, 45],
        "refit_mcr": [8],
        "refit_age_years": [1, 20],
    }
    columns = ["valid", "effective_thrust", "fuel_tons", "maintenance_cr", "total_mcr", "paid_mcr", "yearly_return"]
    frame = hg.sweep(TRADER, choices, columns=columns)
    for row, values in zip(frame[columns].to_dict("records"), itertools.product(*choices.values()), strict=True):
        results = TRADER.replace(dict(zip(choices, values, strict=True))).sheet().results
        assert row == pytest.approx({name: results[name] for name in columns}, abs=2e-6), values
