"""Step 13: price, maintenance and construction time (pp. 8, 25)."""

from hgtools.catalogue.book import Book
from hgtools.ledger.arrays import Value, anywhere, plus, product, round_nearest, round_up, tidy
from hgtools.ledger.working import quote
from hgtools.ships.parts import BestByTL
from hgtools.ships.worksheet import MCR, Worksheet


def total_mcr(ship: Worksheet) -> Value:
    return tidy(ship.ledger.total("mcr"))


def purchase_mcr(ship: Worksheet, total_mcr: Value) -> Value:
    """Return the price after a standard design's discount, which spares loaded rounds, or the architect's fee."""
    total_mcr = quote(total_mcr, MCR)
    if ship.spec.standard_design:
        rounds = quote(ship.ammunition_mcr, "MCr{} of rounds")
        discounted = total_mcr - rounds if anywhere(rounds > 0) else total_mcr
        return tidy(plus(discounted * (1 - ship.figures.standard_design_discount), rounds))
    return tidy(total_mcr * (1 + ship.figures.architect_fee_share)) if ship.spec.architect_fee else total_mcr


def maintenance_cr(ship: Worksheet, purchase_mcr: Value) -> Value:
    # Whole credits first: on a large ship, the noise in MCr x 1,000,000 is more than rounding's tolerance.
    credits = quote(round_nearest(purchase_mcr * 1e6), "Cr{}")
    return ship.with_turbo(round_up(credits / ship.figures.maintenance_divisor), ship.figures.turbo_maintenance_factor)


def _yard_speed(book: Book) -> BestByTL:
    return BestByTL(book.construction_times, lambda row: row.tl)


def construction_days(ship: Worksheet, total_mcr: Value) -> Value:
    yard = ship.book.construction_times[ship.book.derived(_yard_speed)(ship.tl)]
    return tidy(product(quote(total_mcr, MCR), ship.figures.construction_days_per_mcr, yard.time_factor))
