"""A month's accounts on one route, by the Core Rulebook. Dice are taken at their means."""

from functools import cached_property
from math import nan

from hgtools.campaign import travel
from hgtools.campaign.berths import Berths, berths_for_sale, hold_tons
from hgtools.dice.checks import chance
from hgtools.ledger.arrays import (
    Value,
    at_least,
    at_most,
    plus,
    product,
    round_down,
    round_nearest,
    round_up,
    tidy,
    total,
    where,
    whole,
)
from hgtools.ledger.kind import Figure
from hgtools.ledger.working import label, quote
from hgtools.ships import crew, house_rules, quarters
from hgtools.ships.worksheet import MCR, Worksheet

CR = "Cr{}"
_WEEKS_A_MONTH = 4
_MONTHS_A_YEAR = 12
_TINY = 1e-9


class Accounts:
    """Amounts are in credits a month. What depends on the load is a method that takes it."""

    def __init__(self, ship: Worksheet, figure: Figure) -> None:
        self.ship, self._figure, self._figures, self.trade = ship, figure, ship.figures, ship.spec.trade
        self.thrust = figure("effective_thrust")
        self.reach = travel.parsecs_a_jump(ship, figure("effective_jump"), self.thrust)
        self.route = travel.route_parsecs(ship, self.reach)

    @cached_property
    def berths(self) -> Berths:
        return berths_for_sale(self.ship)

    @cached_property
    def _paid_reach(self) -> Value:
        return at_most(self.reach, len(self.ship.book.fares) - 1)

    @cached_property
    def _jumps(self) -> Value:
        return travel.jumps_on_route(self.route, self._paid_reach)

    @cached_property
    def trips(self) -> Value:
        trips = quote(self.trade.jumps_a_month, "{} jumps a month") / self._jumps
        return label(where(self.reach > 0, trips, 0), "{} trips")

    def _fare(self, column: str) -> Value:
        """Return a month's takings from one berth or ton. Each jump of a trip pays for its own length."""
        fares, reach, full_jumps = self.ship.book.fares, self._paid_reach, self._jumps - 1
        last = at_most(self.route - full_jumps * reach, reach)
        per_trip = plus(product(full_jumps, getattr(fares[whole(reach)], column)), getattr(fares[whole(last)], column))
        return product(self.trips, per_trip)

    @cached_property
    def hold_tons(self) -> Value:
        return hold_tons(self.ship, self.berths)

    @cached_property
    def _mail_containers(self) -> Value:
        """The mean number on a trip: 1D of them if any is offered, as far as they fit."""
        if not self.trade.mail:
            return 0
        figures = self._figures
        armed = total(count for weapon_class, count, _ in self.ship.mounts if weapon_class.section == "Weapons") > 0
        needed = figures.mail_target - self.trade.mail_dm - where(armed, figures.mail_armed_dm, 0)
        offered = quote(chance(0, needed), "{%} chance")
        room = at_most(round_down(self.hold_tons / figures.mail_container_tons), 6)
        return label(product(offered, quote(room - room * (room - 1) / 12, "{} containers")), "{} containers")

    @cached_property
    def freight_tons(self) -> Value:
        mail_tons = product(self._mail_containers, self._figures.mail_container_tons)
        return label(tidy(self.hold_tons - mail_tons), "{} t of freight")

    @cached_property
    def full_passenger_cr(self) -> Value:
        classes = ("high", "middle", "basic", "low")
        return total(product(getattr(self.berths, each), self._fare(f"{each}_cr")) for each in classes)

    @cached_property
    def full_freight_cr(self) -> Value:
        return product(self.freight_tons, self._fare("freight_cr_per_ton"))

    @cached_property
    def mail_cr(self) -> Value:
        return product(self.trips, self._mail_containers, self._figures.mail_container_cr)

    @cached_property
    def paid_mcr(self) -> Value:
        trade = self.trade
        asked = (
            house_rules.value_mcr(self.ship, self._figure("purchase_mcr"))
            if trade.price_mcr is None
            else trade.price_mcr
        )
        return tidy(product(asked, 1 - trade.discount))

    def yearly_return(self) -> Value:
        """Return a year's profit before the mortgage, as a share of the price, however that is financed."""
        earned_cr = plus(*(quote(self._figure(f"{name}_cr"), f"Cr{{}} {name}") for name in ("profit", "mortgage")))
        return ratio(earned_cr * _MONTHS_A_YEAR, quote(self.paid_mcr * 1e6, "Cr{} paid"))

    @cached_property
    def mortgage_cr(self) -> Value:
        trade = self.trade
        if not trade.mortgage:
            return 0
        owed = at_least(quote(self.paid_mcr, MCR) - product(trade.ship_shares, self._figures.ship_share_mcr), 0)
        return round_up(label(round_nearest(owed * 1e6), "Cr{} owed") / self._figures.mortgage_divisor)

    @cached_property
    def fuel_cr(self) -> Value:
        ship, figures, bought = self.ship, self._figures, self.trade.fuel
        if bought == "skimmed":
            return 0
        per_parsec = quote(ship.drive_fuel_tons.get("j_drive", 0), "{} t a parsec")
        for_jumps = product(self.trips, self.route, where(ship.provided("jump charges") > 0, 0, per_parsec))
        burnt = label(plus(for_jumps, quote(ship.plant_fuel_tons, "{} t for the plant")), "{} t burnt")
        unrefined = burnt if bought == "unrefined" else 0
        if bought is None:
            days = quote(product(self._weeks_in_port, 7), "{} days in port")
            a_day = quote(ship.provided("tons of fuel processed a day"), "{} t a day")
            unrefined = label(at_most(burnt, product(a_day, days)), "{} t processed")
        return plus(
            product(unrefined, figures.unrefined_fuel_cr_per_ton),
            product(label(burnt - unrefined, "{} t"), figures.refined_fuel_cr_per_ton),
        )

    @cached_property
    def _weeks_in_port(self) -> Value:
        """A jump takes a week, and the rest of the month is spent in port."""
        return quote(_WEEKS_A_MONTH - where(self.reach > 0, self.trade.jumps_a_month, 0), "{} weeks in port")

    @cached_property
    def berthing_cr(self) -> Value:
        per_die = self.ship.book.starports[self.trade.starport].berthing_cr_per_die
        return product(self._weeks_in_port, travel.MEAN_DIE, per_die)

    @cached_property
    def hired_stewards_cr(self) -> Value:
        """The pay of any stewards that the passengers need beyond the crew's own."""
        needed = crew.stewards_for(self.ship, self.berths.high, self.berths.middle)
        hired = at_least(needed - self.ship.crew_roles.get("steward", 0), 0)
        return product(label(hired, "{} more stewards"), crew.salary_cr(self.ship, "steward"))

    def life_support_cr(self, load: Value) -> Value:
        return quarters.life_support_with(self.ship, product(self.berths.awake, load), product(self.berths.low, load))

    def break_even_load(self, costs_cr: Value) -> Value:
        """Return the load at which the profit is nil. It is over 1 if a full ship loses money."""
        empty_cr = self.life_support_cr(0)
        fixed_cr = plus(costs_cr, -1 * self.life_support_cr(self.trade.load), empty_cr, -1 * self.mail_cr)
        margin_cr = plus(self.full_passenger_cr, self.full_freight_cr, empty_cr - self.life_support_cr(1))
        return ratio(at_least(fixed_cr, 0), margin_cr)


def ratio(amount: Value, per: Value) -> Value:
    """Divide, giving NaN where there is nothing to divide by."""
    return where(per > _TINY, tidy(amount / where(per > _TINY, per, 1)), nan)
