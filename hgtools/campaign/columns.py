"""The result columns that say what a ship earns."""

from collections.abc import Callable
from typing import Literal

from hgtools.campaign import travel
from hgtools.campaign.accounts import CR, Accounts, ratio
from hgtools.ledger.arrays import Value, plus, product, round_nearest, total
from hgtools.ledger.kind import Column, Figure
from hgtools.ledger.working import quote
from hgtools.ships.house_rules import SOURCE
from hgtools.ships.worksheet import MCR, Worksheet

_CORE = "Core Rulebook"
_COSTS = ("mortgage_cr", "maintenance_cr", "salaries_cr", "fuel_cr", "berthing_cr")
_TAKINGS = ("passenger_cr", "freight_cr", "mail_cr")

type _FromAccounts = Callable[[Accounts, Figure], Value]


def _column(title: str, compute: _FromAccounts, **more: object) -> Column:
    def from_ship(ship: Worksheet, figure: Figure) -> Value:
        return compute(figure.shared(Accounts), figure)

    return Column(title, from_ship, **more)  # type: ignore[arg-type]


def _money(title: str, compute: _FromAccounts, better: Literal["more", "less"] = "more") -> Column:
    def rounded(accounts: Accounts, figure: Figure) -> Value:
        return round_nearest(compute(accounts, figure))

    return _column(f"{title} (Cr a month)", rounded, type="whole", better=better, shown=CR, page=_CORE)


def _sum(figure: Figure, names: tuple[str, ...]) -> Value:
    return total(quote(figure(name), f"Cr{{}} {name.removesuffix('_cr')}") for name in names)


def _costs(accounts: Accounts, figure: Figure) -> Value:
    life_support = quote(accounts.life_support_cr(accounts.trade.load), "Cr{} life support")
    return plus(_sum(figure, _COSTS), life_support, accounts.hired_stewards_cr)


COLUMNS = {
    "paid_mcr": _column(
        "Price paid (MCr)", lambda accounts, _: accounts.paid_mcr, better="less", shown=MCR, page=SOURCE
    ),
    "mortgage_cr": _money("Mortgage", lambda accounts, _: accounts.mortgage_cr, "less"),
    "fuel_cr": _money("Fuel", lambda accounts, _: accounts.fuel_cr, "less"),
    "berthing_cr": _money("Berthing", lambda accounts, _: accounts.berthing_cr, "less"),
    "costs_cr": _money("All costs", _costs, "less"),
    "high_berths": _column("High berths for sale", lambda accounts, _: accounts.berths.high, type="whole"),
    "middle_berths": _column("Middle berths for sale", lambda accounts, _: accounts.berths.middle, type="whole"),
    "basic_berths": _column("Basic berths for sale", lambda accounts, _: accounts.berths.basic, type="whole"),
    "low_berths": _column("Low berths for sale", lambda accounts, _: accounts.berths.low, type="whole"),
    "freight_tons": _column("Freight space (tons)", lambda accounts, _: accounts.freight_tons),
    "passenger_cr": _money("Fares", lambda accounts, _: product(accounts.full_passenger_cr, accounts.trade.load)),
    "freight_cr": _money("Freight", lambda accounts, _: product(accounts.full_freight_cr, accounts.trade.load)),
    "mail_cr": _money("Mail", lambda accounts, _: accounts.mail_cr),
    "revenue_cr": _money("Revenue", lambda _, figure: _sum(figure, _TAKINGS)),
    "profit_cr": _money("Profit", lambda _, figure: _sum(figure, ("revenue_cr",)) - _sum(figure, ("costs_cr",))),
    "yearly_return": _column(
        "Yearly return on the price", lambda accounts, _: accounts.yearly_return(), shown="{%}", page=_CORE
    ),
    "break_even_load": _column(
        "Break-even load", lambda accounts, figure: accounts.break_even_load(figure("costs_cr")), better="less"
    ),
    "cost_per_ton_parsec_cr": _column(
        "Cost of a ton-parsec (Cr)",
        lambda accounts, figure: ratio(
            figure("costs_cr"), product(figure("cargo_tons"), accounts.trips, accounts.route)
        ),
        better="less",
    ),
    "hours_to_jump_point": _column(
        "Time to the jump point (hours)",
        lambda accounts, _: travel.hours_to_jump_point(accounts.ship, accounts.thrust),
        better="less",
    ),
    "route_days": _column(
        "Time from port to port (days)",
        lambda accounts, _: travel.route_days(accounts.ship, accounts.reach, accounts.thrust),
        better="less",
    ),
}
SHORT_NAMES = {"route": "trade.parsecs", "load": "trade.load"} | {
    name: f"trade.{name}" for name in ("age_years", "refit_mcr", "refit_age_years")
}
