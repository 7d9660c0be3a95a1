"""The forces that enter a contest: one ship, as many as a budget buys, or a whole fleet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property, partial
from typing import Any

from hgtools.catalogue.book import Book
from hgtools.catalogue.files import about
from hgtools.combat import orders as space_orders
from hgtools.combat.forces import TooManyShips, Unit, muster
from hgtools.combat.orders import Combatant, Condition
from hgtools.contest.battle import entrant, for_each_side
from hgtools.contest.fleets import Fleet, FleetLike, combatants_in, fleet
from hgtools.contest.tenders import Buyer
from hgtools.dice.arguments import whole_number
from hgtools.errors import InputError
from hgtools.fleets.forces import MAX_ENTRIES, MAX_UNITS
from hgtools.fleets.orders import MAX_COPIES
from hgtools.formats.design_files import Rules
from hgtools.formats.scenarios import file_kind
from hgtools.ledger.arrays import TOLERANCE
from hgtools.ledger.design import Design
from hgtools.ledger.working import figure
from hgtools.study.question import checked_budget

MAX_JUMP = 20

type Purse = Callable[[int, Book], Buyer]
"""Gives a budget's buyer for a TL and a book."""


@dataclass(frozen=True, eq=False)
class Force:
    """One side of a match-up. Its ships' conditions and its orders are checked by the rules that it fights under."""

    ships: Sequence[tuple[Design, Combatant]]
    orders: Mapping[str, Any]
    """What is said of the whole side, as `hg.fleet` takes it."""
    tenders: Sequence[Design] = ()
    """They are paid for, and keep out of the fight."""
    is_fleet: bool = False
    """Whether it was given as an `hg.fleet` or a fleet file."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Force, tuple(getattr(self, each.name) for each in fields(self))

    @classmethod
    def entered(cls, side: FleetLike, orders: Mapping[str, Any], rules: Rules, allow_invalid: bool) -> Force:
        orders, given = _stated(orders), [] if isinstance(side, Fleet) else combatants_in(side)
        if is_fleet := isinstance(side, Fleet) or any(file_kind(each.design) == "fleet" for each in given):
            whole = fleet(side, **orders, allow_invalid=allow_invalid, rules=rules)
            given, orders, allow_invalid = list(whole.entries), whole.force.command.written(), True
        if not 0 < len(given) <= MAX_ENTRIES:
            raise InputError(f"expected from 1 to {MAX_ENTRIES} entries on a side, not {len(given):,}")
        ships = []
        for each in given:
            design, _ = entrant(Combatant(each.design), Condition, {}, rules, allow_invalid)
            count = whole_number(f"{design.name}: count", each.count, 1, MAX_COPIES)
            ships.append((design, replace(each, design=design, count=count)))
        return cls(ships, orders, (), is_fleet)

    @classmethod
    def of(cls, design: Design, orders: Mapping[str, Any], count: int = 1, tender: Design | None = None) -> Force:
        return cls([(design, Combatant(design, count=count))], _stated(orders), [tender] if tender else [])

    @property
    def first(self) -> Design:
        return self.ships[0][0]

    @property
    def count(self) -> int:
        return sum(each.count for _, each in self.ships)

    @property
    def name(self) -> str:
        classes = (
            f"{each.count:,} x " * (each.count > 1) + f"{each.name or design.name}" for design, each in self.ships
        )
        return str(self.orders.get("name") or " + ".join(classes))

    def figures(self, column: str) -> list[float]:
        """Return a result column of each class."""
        return [float(design.evaluation.figure(column)) for design, _ in self.ships]

    @property
    def class_mcr(self) -> list[float]:
        return [price * each.count for price, (_, each) in zip(self.figures("purchase_mcr"), self.ships, strict=True)]

    @property
    def tenders_mcr(self) -> float:
        return sum(float(each.evaluation.figure("purchase_mcr")) for each in self.tenders)

    @cached_property
    def cost_mcr(self) -> float:
        return round(sum(self.class_mcr) + self.tenders_mcr, 6)

    @property
    def tl(self) -> int:
        return int(max(self.figures("tl")))

    @cached_property
    def thrust(self) -> int:
        return int(min(self.figures("effective_thrust")))

    @property
    def jump(self) -> int:
        """That of its slowest starship: the rest are taken to be carried."""
        return int(min(filter(None, self.figures("effective_jump")), default=0))

    @cached_property
    def units(self) -> list[Unit]:
        """Its ships and squadrons in space combat."""
        if max(each.count for _, each in self.ships) > space_orders.MAX_COPIES:
            raise TooManyShips
        orders = {key: value for key, value in self.orders.items() if key != "name"}
        return muster([entrant(each, Condition, orders, None, True) for _, each in self.ships])

    @cached_property
    def fleet(self) -> Fleet:
        return fleet([each for _, each in self.ships], **self.orders, allow_invalid=True)

    def combatants(self) -> list[Combatant]:
        """Return its ships as `hg.battle` takes them, each with the side's skill and doctrine unless it has its own."""
        shared = {key: self.orders[key] for key in ("crew_skill", "doctrine") if key in self.orders}
        return [
            replace(each, **{key: value for key, value in shared.items() if getattr(each, key) is None})
            for _, each in self.ships
        ]

    def for_budget(self, buyer: Buyer) -> Force:
        """Return as many of this force as a budget buys: ships of one design, or copies of a whole fleet."""
        must_be_carried, tender = min(self.figures("effective_jump")) < buyer.jump, None
        with about(self.name):
            if len(self.ships) == 1:
                count, tender = buyer.order(self.first)
                counts = [count]
            elif must_be_carried:
                raise InputError(f"min_jump: a carrier is bought for one design, so a fleet needs jump-{buyer.jump}")
            else:
                copies = int(min((buyer.budget_mcr + TOLERANCE) // self.cost_mcr, buyer.most_hulls // self.count))
                counts = [each.count * copies for _, each in self.ships]
            if not counts[0]:
                price = f"it costs MCr{figure(self.cost_mcr, 3)}{', and needs a carrier' * must_be_carried}"
                raise InputError(f"MCr{figure(buyer.budget_mcr)} doesn't buy one: {price}")
        ships = [(design, replace(each, count=count)) for (design, each), count in zip(self.ships, counts, strict=True)]
        return replace(self, ships=ships, tenders=[tender] if tender else [])


def _stated(orders: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in orders.items() if value is not None}


def orders_of_each_side(crew_skill: Any, doctrine: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    skills, doctrines = for_each_side("crew_skill", crew_skill), for_each_side("doctrine", doctrine)
    return {"crew_skill": skills[0], "doctrine": doctrines[0]}, {"crew_skill": skills[1], "doctrine": doctrines[1]}


def purse_if_any(budget_mcr: float | None, max_count: int | None, min_jump: int) -> Purse | None:
    """With no `max_count`, a budget buys all that it can, and the rules refuse a side that is too large for them."""
    if budget_mcr is None and (max_count is not None or min_jump):
        raise InputError(f"{'min_jump' if min_jump else 'max_count'} is about what a budget buys: give budget_mcr")
    return None if budget_mcr is None else purse(budget_mcr, max_count, min_jump, MAX_COPIES + 1)


def purse(budget_mcr: float, max_count: int | None, min_jump: int, usual_count: int) -> Purse:
    """Check what a user says of a budget."""
    min_jump = whole_number("min_jump", min_jump, 0, MAX_JUMP)
    most_hulls = usual_count if max_count is None else whole_number("max_count", max_count, 1, MAX_UNITS)
    return cache(partial(Buyer, checked_budget(budget_mcr), most_hulls, min_jump))
