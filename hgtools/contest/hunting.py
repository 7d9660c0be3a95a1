"""The search for what best beats an opponent: a space of designs and a budget, screened and then raced."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from hgtools.catalogue.files import about
from hgtools.combat.forces import MAX_PLACES
from hgtools.contest.battle import check_kind_fights
from hgtools.contest.bouts import Ring
from hgtools.contest.entries import Force
from hgtools.contest.odds import choice_in_words
from hgtools.contest.racing import Race
from hgtools.contest.rulebooks import Rulebook, SpaceCombat, takes
from hgtools.contest.screening import Pool, screen
from hgtools.contest.tenders import Buyer
from hgtools.errors import InputError, NoAnswerError
from hgtools.formats import roles
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.arrays import Array
from hgtools.ledger.design import Design
from hgtools.ledger.working import figure
from hgtools.study.grid import named_choices
from hgtools.study.measures import Asked, conditions_from
from hgtools.study.obstacles import obstacles_to
from hgtools.study.optimise import frame_at
from hgtools.study.question import Question, ask
from hgtools.study.solving import Solver

ROLE = "duellist"
MAX_CANDIDATES = 500_000_000
MAX_SHORTLIST = 20_000
USUAL_MAX_COUNT = 1000
_KEPT_ON_A_BASE = ("tons", "power_plant", "hull.options")
_DEAREST_MCR_A_TON, _CHEAPEST_MCR_A_TON = 2.5, 0.12
_GENERATIONS = 2
_LEADERS = 12


def _usual_choices(base: Design, buyer: Buyer, *, whole_ship: bool) -> dict[str, Any]:
    """Return the role's choices, less those that the TL or the budget rules out, so as not to spend time on them."""
    vary = dict(roles.role(ROLE).vary)
    for name, table in (("sensors", base.book.sensors), ("power_plant", base.book.power_plants)):
        vary[name] = [each for each in vary[name] if table[each].tl <= buyer.tl][-3:] or vary[name][:1]
    if not whole_ship:
        return {name: values for name, values in vary.items() if name not in _KEPT_ON_A_BASE}
    least = min(buyer.budget_mcr / buyer.most_hulls / _DEAREST_MCR_A_TON, vary["tons"][-1] / 2)
    vary["tons"] = [tons for tons in vary["tons"] if least <= tons <= buyer.budget_mcr / _CHEAPEST_MCR_A_TON]
    vary["tons"] = vary["tons"] or roles.role(ROLE).vary["tons"][:1]
    return vary | ({"jump": [0, buyer.jump]} if buyer.jump and buyer.most_hulls > 1 else {})


def space_of(
    base: DesignLike | None,
    vary: Mapping[str, Any] | None,
    choices: Mapping[str, Any],
    *,
    where: Asked,
    buyer: Buyer,
    allow_warnings: bool,
    rules: Rules,
) -> tuple[Question, Buyer]:
    """Return the candidates and the conditions on them, and the buyer at their TL."""
    role = roles.role(ROLE)
    design = load(role.base if base is None else base, rules)
    with about("base"):
        check_kind_fights(design)
    if base is None:
        design = design.replace(tl=buyer.tl, jump=buyer.jump)
        design = design.add("fuel scoops") if buyer.jump else design
    named = named_choices(vary, choices)
    given = ask(design, dict(named) if vary is None else vary, **({} if vary is None else choices)).grid
    tls = next((choice.values for choice in given.choices if choice.path == "tl"), [design.spec.tl])
    buyer = replace(buyer, tl=int(max(tls)), book=design.book)
    if vary is None and (base is None or all(choice.path == "tl" for choice in given.choices)):
        named = role.replace(vary=_usual_choices(design, buyer, whole_ship=base is None)).choices_under(named, design)
    question = ask(design, dict(named), where=where, budget_mcr=buyer.budget_mcr, allow_warnings=allow_warnings)
    if question.grid.rows > MAX_CANDIDATES:
        raise InputError(
            f"the choices make {question.grid.rows:,} candidates, and the limit is {MAX_CANDIDATES:,}: use larger steps"
        )
    return question if allow_warnings else replace(question, barred=frozenset(design.system.faults)), buyer


@dataclass(frozen=True)
class Found:
    """The best answers to an opponent, best first."""

    forces: list[Force]
    places: Array
    rulebook: Rulebook
    allowed: int
    raced: int

    def with_only(self, force: Force, place: Array) -> Found:
        return replace(self, forces=[force], places=place[np.newaxis])


@dataclass(frozen=True)
class Hunt:
    question: Question
    buyer: Buyer
    ring: Ring
    orders: Mapping[str, Any]
    """The candidates' skill and doctrine."""
    shortlist: int

    def force_at(self, place: Array, name: str | None = None, budget_share: float = 1) -> Force:
        """Return what the budget, or a share of it, buys of a candidate. It may be no ships."""
        design = self.question.grid.design_at(place)
        design = design.with_paths({"name": name} if name else {})
        count, tender = self.buyer.order(design) if budget_share == 1 else self.buyer.share(budget_share).order(design)
        return Force.of(design, self.orders, count, tender) if count else Force([], {})

    def fitted(self, force: Force, rulebook: Rulebook) -> Force:
        """Return as many of a candidate as the rules can take."""
        while force.count > 1 and not takes(rulebook, force):
            room = rulebook.most_units // rulebook.units(Force.of(force.first, self.orders))
            fewer = max(min(room, force.count - 1), 1)
            force = Force.of(force.first, self.orders, *self.buyer.order(force.first, fewer))
        return force

    def pool_against(self, opponent: Force) -> tuple[Pool, int]:
        pool, allowed = screen(
            self.question, self.buyer, opponent, self.shortlist, self.ring.workers, self.ring.executor
        )
        if pool is None:
            raise NoAnswerError(self._why_none)
        return pool, allowed

    @cached_property
    def _why_none(self) -> str:
        question, buyer = self.question, self.buyer
        needs = ["hardpoints_used > 0", *([f"effective_jump >= {buyer.jump}"] if buyer.jump else [])]
        conditions = [*question.conditions, *conditions_from(needs, question.grid, question.names)]
        why = obstacles_to(replace(question, conditions=conditions), Solver(workers=self.ring.workers))
        hints = ["min_jump=0 lets it do without a jump drive or a carrier."] * (buyer.jump > 0)
        hints += ["allow_warnings=True lets it have warnings."] * bool((why.table["type"] == "warning").any())
        return "\n".join([f"MCr{figure(buyer.budget_mcr, 3)} buys no armed design that is allowed.", str(why), *hints])

    def _rulebook_for(self, opponent: Force, favourite: Array) -> Rulebook:
        """Return the rules for a whole search. Left to itself, it goes by the candidate that the screen likes best."""
        return self.ring.rulebook([opponent, *([self.force_at(favourite)] if self.ring.combat == "auto" else [])])

    def best_against(self, opponent: Force, top: int, rulebook: Rulebook | None = None) -> Found:
        """Race the most promising candidates, and then those most like the leaders."""
        grid, (pool, allowed) = self.question.grid, self.pool_against(opponent)
        rulebook = rulebook or self._rulebook_for(opponent, pool.places[0])
        if isinstance(rulebook, SpaceCombat):
            is_small = pool.tons < grid.base.evaluation.worksheet.figures.small_craft_under_tons
            pool = pool.capped(np.where(is_small, pool.count, MAX_PLACES))
        race = Race(self.ring, rulebook, opponent, self.shortlist)

        def untried(rows: Iterable[int]) -> Iterator[tuple[int, Force]]:
            fresh = (int(row) for row in rows if row not in race.forces)
            return ((row, self.fitted(self.force_at(pool.places[row]), rulebook)) for row in fresh)

        race.enter(untried(pool.by_promise(grid)), max(self.shortlist, top), top)
        leaders = race.qualify(max(top, _LEADERS))
        for _ in range(_GENERATIONS):
            if len(race.forces) < len(pool):
                race.enter(untried(pool.kin_of(np.array(leaders[:_LEADERS]), grid)), self.shortlist // 3 + 1, 1)
                leaders = race.qualify(max(top, _LEADERS))
        best = race.final(top)
        return Found([race.forces[row] for row in best], pool.places[best], rulebook, allowed, len(race.forces))

    def frame_of(self, places: Array, forces: list[Force]) -> pd.DataFrame:
        """Return some candidates as a study's rows, with what is bought of each."""
        frame = frame_at(self.question, places)
        return frame.assign(
            count=[force.count for force in forces],
            carrier_mcr=[force.tenders_mcr for force in forces],
            cost_mcr=[force.cost_mcr for force in forces],
        )

    def choices_in_words(self, place: Array) -> str:
        varied = zip(self.question.grid.choices, place, strict=True)
        return "; ".join(
            choice_in_words(each.column, each.label(int(at)))
            for each, at in varied
            if len(each.values) > 1 and each.column != "tons"
        )
