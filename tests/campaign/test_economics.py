import math

import pytest

import hgtools as hg

TRADER = hg.load("free trader")
# Its sheet: MCr45.792, 10 staterooms for 4 crew and 6 middle passengers, and 20 low berths.
MAIL_CONTAINERS = 3.5 / 36


def test_the_free_traders_month():
    sheet = TRADER.sheet()
    assert sheet.mortgage_cr == 45_792_000 / 240
    assert sheet.fuel_cr == (2 * 20 + 1) * 100
    assert sheet.berthing_cr == 2 * 3.5 * 500
    assert sheet.passenger_cr == 2 * 0.8 * (6 * 6500 + 20 * 700)
    assert sheet.mail_cr == round(2 * MAIL_CONTAINERS * 25_000)
    assert sheet.freight_cr == round(2 * 0.8 * (sheet.cargo_tons - 0.8 - 5 * MAIL_CONTAINERS) * 1000)
    life_support = 10 * 1000 + (sheet.crew + 0.8 * 6) * 1000 + 0.8 * 20 * 100
    assert sheet.costs_cr == 190_800 + 3816 + sheet.salaries_cr + 4100 + 3500 + life_support
    assert sheet.profit_cr == sheet.passenger_cr + sheet.freight_cr + sheet.mail_cr - sheet.costs_cr
    assert sheet.cost_per_ton_parsec_cr == pytest.approx(sheet.costs_cr / (2 * sheet.cargo_tons))


@pytest.mark.parametrize("name", ["free trader", "empress marava", "subsidised merchant"])
def test_at_the_break_even_load_there_is_no_profit(name):
    design = hg.load(name)
    assert design.replace(load=design.sheet().break_even_load).sheet().profit_cr == pytest.approx(0, abs=3)


@pytest.mark.parametrize(
    ("passengers", "berths"),
    [
        ({"high": 50}, [8, 0, 0, 20]),
        ({"middle": 50}, [0, 8, 0, 20]),
        ({"middle": 2, "basic": 50, "low": 50}, [0, 2, 12, 20]),
        ({"middle": 0, "low": 3}, [0, 0, 0, 3]),
    ],
)
def test_only_passengers_with_a_berth_of_their_class_pay(passengers, berths):
    roles = {"steward": 1, "medic": 0, "officer": 0}
    sheet = TRADER.replace({"crew.passengers": passengers, "crew.roles": roles}, resize=False).sheet()
    assert sheet.crew == 4  # They share two of the ten staterooms.
    assert [sheet.high_berths, sheet.middle_berths, sheet.basic_berths, sheet.low_berths] == berths
    assert sheet.passenger_cr == pytest.approx(2 * 0.8 * math.sumprod(berths, [9000, 6500, 2000, 700]))


def test_spare_staterooms_are_sold_where_no_passengers_are_stated():
    sheet = TRADER.replace({"crew.passengers": {}}, resize=False).sheet()
    assert (sheet.crew, sheet.middle_berths) == (3, 7)
    assert "1 more stewards x Cr2,000" in sheet.explain("costs_cr")


def test_a_long_route_is_paid_jump_by_jump():
    far = hg.load("empress marava")
    frame = hg.sweep(far, route=[1, 2, 3, 4], load=1, columns=["freight_cr", "freight_tons", "route_days"])
    a_ton = [2 * 1000, 2 * 1600, 1600 + 1000, 2 * 1600]
    assert (frame["freight_cr"] / frame["freight_tons"]).tolist() == pytest.approx(a_ton, rel=1e-4)
    assert frame["route_days"].diff().tolist()[1:] == pytest.approx([0, (148 + 21) / 24, 0], abs=1e-5)


@pytest.mark.parametrize("change", [{"jump": 0}, {"parsecs": 0}, {"thrust": 0}, {"trade.jumps_a_month": 0}])
def test_a_ship_that_goes_nowhere_earns_nothing(change):
    sheet = TRADER.replace(change).sheet()
    assert (sheet.revenue_cr, sheet.profit_cr) == (0, -sheet.costs_cr)
    assert sheet.to_dict()["break_even_load"] is None


@pytest.mark.parametrize(
    ("trade", "column", "expected"),
    [
        ({"ship_shares": 5}, "mortgage_cr", math.ceil(40_792_000 / 240)),
        ({"price_mcr": 24, "discount": 0.25}, "mortgage_cr", 75_000),
        ({"mortgage": False}, "mortgage_cr", 0),
        ({"fuel": "refined"}, "fuel_cr", 41 * 500),
        ({"fuel": "skimmed"}, "fuel_cr", 0),
        ({"starport": "a"}, "berthing_cr", 7000),
        ({"mail_dm": 4}, "mail_cr", round(2 * 15 / 36 * 3.5 * 25_000)),
        ({"mail": False}, "mail_cr", 0),
        ({"world_size": 8}, "hours_to_jump_point", 2 * math.sqrt(100 * 12_800_000 / 10) / 3600),
    ],
)
def test_the_terms_of_trade(trade, column, expected):
    assert getattr(TRADER.replace(trade=trade).sheet(), column) == pytest.approx(expected)


def test_fuel_beyond_what_the_processors_refine_in_port_is_bought_refined():
    sheet = TRADER.replace(tons=2000).sheet()
    burnt = sheet.fuel_tons + 200
    assert sheet.fuel_cr == 20 * 14 * 100 + (burnt - 280) * 500


def test_mail_takes_only_the_containers_that_fit():
    cramped = TRADER.remove("cargo crane").replace({"trade.mail_dm": 10})
    cramped = cramped.replace({"fuel.extra_tons": cramped.sheet().cargo_tons - 12})
    assert cramped.sheet().mail_cr == round(2 * (1 + 2 * 5) / 6 * 25_000)


def test_travel_time_by_distance_and_thrust():
    seconds = hg.campaign.travel_hours([10_000, 40_000], [[1], [4]]) * 3600
    assert seconds.ravel().tolist() == pytest.approx([2000, 4000, 1000, 2000])
    with pytest.raises(hg.InputError, match="thrust"):
        hg.campaign.travel_hours(1000, 0)
