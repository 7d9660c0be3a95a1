"""The forces that enter a contest: one ship, as many as a budget buys, or a whole fleet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property, partial
from typing import Any

from hgtools.catalogue.book import Book
from hgtools.catalogue.files import about
from hgtools.combat.forces import Unit, muster
from hgtools.combat.orders import MAX_COPIES, Combatant, Condition
from hgtools.contest.battle import Side, _for_each_side, entrants
from hgtools.contest.tenders import Buyer
from hgtools.contest.trials import whole_number
from hgtools.errors import InputError
from hgtools.formats.design_files import Rules
from hgtools.ledger.arrays import TOLERANCE
from hgtools.ledger.design import Design, plain
from hgtools.ledger.model import validated
from hgtools.ledger.working import figure
from hgtools.study.question import checked_budget

MAX_JUMP = 20

type Ships = Sequence[tuple[Design, Condition]]
type Purse = Callable[[int, Book], Buyer]
"""Gives a budget's buyer for a TL and a book."""


@dataclass(frozen=True, eq=False)
class Force:
    """One side of a match-up."""

    ships: Ships
    tenders: Sequence[Design] = field(default=())
    """They are paid for, and keep out of the fight."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Force, (self.ships, self.tenders)

    @classmethod
    def entered(cls, label: str, side: Side, orders: Mapping[str, Any], rules: Rules, allow_invalid: bool) -> Force:
        return cls(entrants(label, side, orders, rules, allow_invalid))

    @classmethod
    def of(cls, design: Design, orders: Mapping[str, Any], count: int = 1, tender: Design | None = None) -> Force:
        keys = {key: value for key, value in orders.items() if value is not None} | {"count": count}
        return cls([(design, validated(Condition, plain(keys), design.source))], [tender] if tender else [])

    @property
    def first(self) -> Design:
        return self.ships[0][0]

    @property
    def count(self) -> int:
        return sum(condition.count for _, condition in self.ships)

    @property
    def name(self) -> str:
        return " + ".join(
            f"{'' if condition.count == 1 else f'{condition.count:,} x '}{condition.name or design.name}"
            for design, condition in self.ships
        )

    def figures(self, column: str) -> list[float]:
        """Return a result column of each class."""
        return [float(design.evaluation.figure(column)) for design, _ in self.ships]

    @property
    def class_mcr(self) -> list[float]:
        prices = zip(self.figures("purchase_mcr"), self.ships, strict=True)
        return [price * condition.count for price, (_, condition) in prices]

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
        return muster(self.ships)

    def combatants(self) -> list[Combatant]:
        """Return its ships as `hg.battle` takes them."""
        keys = [each.name for each in fields(Combatant)[1:]]
        return [
            Combatant(design, **{key: value for key, value in condition.written().items() if key in keys})
            for design, condition in self.ships
        ]

    def for_budget(self, buyer: Buyer) -> Force:
        """Return as many of this force as a budget buys."""
        with about(self.name):
            if len(self.ships) == 1:
                [(design, condition)] = self.ships
                count, tender = buyer.order(design)
                bought = Force([(design, condition.model_copy(update={"count": count}))], [tender] if tender else [])
            elif min(self.figures("effective_jump")) < buyer.jump:
                raise InputError(
                    f"min_jump: tenders are bought for one design, so give a fleet jump-{buyer.jump} ships"
                )
            else:
                copies = int(min((buyer.budget_mcr + TOLERANCE) // self.cost_mcr, buyer.most_hulls // self.count))
                bought = Force(
                    [(each, one.model_copy(update={"count": one.count * copies})) for each, one in self.ships]
                )
            if not bought.count:
                carried = ", with a tender" if min(self.figures("effective_jump")) < buyer.jump else ""
                raise InputError(
                    f"MCr{figure(buyer.budget_mcr)} doesn't buy one{carried}: it costs MCr{figure(self.cost_mcr, 3)}"
                )
        return bought


def orders_of_each_side(crew_skill: Any, doctrine: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    skills, doctrines = _for_each_side("crew_skill", crew_skill), _for_each_side("doctrine", doctrine)
    return {"crew_skill": skills[0], "doctrine": doctrines[0]}, {"crew_skill": skills[1], "doctrine": doctrines[1]}


def purse_if_any(budget_mcr: float | None, max_count: int | None, min_jump: int) -> Purse | None:
    if budget_mcr is None and (max_count is not None or min_jump):
        raise InputError(f"{'min_jump' if min_jump else 'max_count'} is about what a budget buys: give budget_mcr")
    return None if budget_mcr is None else purse(budget_mcr, max_count, min_jump)


def purse(budget_mcr: float, max_count: int | None, min_jump: int) -> Purse:
    """Check what a user says of a budget."""
    min_jump = whole_number("min_jump", min_jump, 0, MAX_JUMP)
    most_hulls = MAX_COPIES if max_count is None else whole_number("max_count", max_count, 1, MAX_COPIES)
    return cache(partial(Buyer, checked_budget(budget_mcr), most_hulls, min_jump))
