"""The campaign's house rules that show on a sheet: a used ship's price, and docking gear."""

from functools import cache

from hgtools.catalogue.book import Book, printed_book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Value, plus, product, tidy, where
from hgtools.ledger.working import figure, quote
from hgtools.ships.faults import ShipFault
from hgtools.ships.worksheet import MCR, Worksheet, counted

SOURCE = "House rules"


@cache
def house_rules() -> Book:
    """Return their tables, which a ship that uses none of them needn't wait for."""
    return printed_book("house_rules")


def used_price(new_mcr: Value, age_years: Value, refit_mcr: Value, refit_age_years: Value) -> Value:
    book = house_rules()
    hull_share = where(age_years >= book.figures.old_ship_years, book.figures.old_ship_price_share, 1)
    refit_share: Value = 0
    for band in reversed(book.refit_values.rows):
        refit_share = where(refit_age_years <= band.within_years, band.share, refit_share)
    return tidy(plus(product(new_mcr, hull_share), product(refit_mcr, refit_share)))


def value_mcr(ship: Worksheet, purchase_mcr: Value) -> Value:
    """Return what the ship sells for: its purchase price, unless `[trade]` gives its age."""
    trade = ship.spec.trade
    if trade.age_years is None:
        return quote(purchase_mcr, MCR)
    refit = (
        (0, 0) if trade.refit_mcr is None or trade.refit_age_years is None else (trade.refit_mcr, trade.refit_age_years)
    )
    return used_price(quote(purchase_mcr, "MCr{} new"), trade.age_years, *refit)


def check_age(ship: Worksheet) -> None:
    age, refit_age = ship.spec.trade.age_years, ship.spec.trade.refit_age_years
    if age is not None and refit_age is not None:
        ship.ledger.check(
            ShipFault.REFIT_AGE,
            refit_age > age,
            SOURCE,
            lambda: f"a refit {counted(refit_age, 'year')} ago is older than the ship, which is {figure(age)}",
        )


def docking_seconds(docking: Row) -> Value:
    figures = house_rules().figures
    return plus(docking.player_turns * figures.player_turn_seconds, docking.ship_turns * figures.ship_turn_seconds)


def docking_fitted(ship: Worksheet) -> list[Row]:
    """Return the docking table's row for each type that one design has."""
    names = [each.row.name for each in ship.fitted if each.row.rule == "docking"]
    return list(dict.fromkeys(row for name in names if (row := house_rules().docking.find(name))))
