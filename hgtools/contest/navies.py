"""`hg.navy`: a fleet for a budget that is hard to counter, found by repeated best responses."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from hgtools.combat.orders import Combatant
from hgtools.contest.battle import Orders
from hgtools.contest.bouts import Ring
from hgtools.contest.counters import Counter, answer, fresh_trials, terms_and_choices
from hgtools.contest.entries import Force, purse
from hgtools.contest.hunting import MAX_SHORTLIST, ROLE, USUAL_MAX_COUNT, Hunt, space_of
from hgtools.contest.rankings import equilibrium
from hgtools.contest.rulebooks import Rulebook, takes
from hgtools.contest.telling import Told, odds_in_words
from hgtools.contest.tournaments import Tournament
from hgtools.contest.trials import MAX_TRIALS
from hgtools.dice.arguments import whole_number
from hgtools.errors import InputError
from hgtools.formats import roles
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.arrays import Array
from hgtools.ledger.design import Design
from hgtools.ledger.wording import counted
from hgtools.ledger.working import figure
from hgtools.parallel.running import AnyExecutor
from hgtools.study.measures import Asked

MAX_RESPONSES = 26
_LEAST_SHARE = 0.1
"""A class with less of the equilibrium than this is left out of a mixed fleet."""


@dataclass(frozen=True, repr=False, eq=False)
class Navy(Told):
    """Of the fleets that a counter was sought for, the one whose best counter does worst."""

    force: Force
    ships: pd.DataFrame
    """A study's row for each class, with its name, count and cost."""
    choices: tuple[str, ...]
    best_counter: Counter
    """With odds from fresh trials."""
    history: pd.DataFrame
    """A row for each fleet that was tried, with the response that was found to it."""
    tournament: Tournament
    """Of every fleet that came up."""

    @property
    def fleet(self) -> list[Combatant]:
        """Its warships, as a side for `hg.battle` or `hg.fleet_battle`."""
        return self.force.combatants()

    @property
    def designs(self) -> list[Design]:
        """Its classes, and then their carriers."""
        return [*(design for design, _ in self.force.ships), *self.force.tenders]

    @property
    def cost_mcr(self) -> float:
        return self.force.cost_mcr

    @property
    def combat(self) -> str:
        return self.tournament.combat

    @property
    def seed(self) -> int:
        return self.tournament.seed

    def lines(self) -> list[str]:
        """Return the result in words."""
        best, lines, responses = self.best_counter, [], counted(len(self.history), "best response")
        for row, choices in zip(self.ships.to_dict("records"), self.choices, strict=True):
            carried = f", and a carrier at MCr{figure(row['carrier_mcr'], 1)}" * bool(row["carrier_mcr"])
            lines += [f"  {row['count']:,} x {row['name']} at MCr{figure(row['purchase_mcr'], 1)}{carried}"]
            lines += [f"    {choices}"] * bool(choices)
        return [
            f"A navy for MCr{figure(best.budget_mcr, 1)}, after {responses}, seed {self.seed}:",
            *lines,
            f"The best counter found is {best.force.name}:",
            *[f"    {best.choices}"] * bool(best.choices),
            f"It wins {odds_in_words(best.win_share, *best.interval)} of {best.trials:,} fresh trials "
            f"by {best.rulebook.title}, with a margin of {best.top['margin'].iloc[0]:+.0%} in Hull left.",
            "If the enemy can't know your choice, pick by lot:",
            *(f"  {share:4.0%}  {name}" for name, share in self.tournament.equilibrium.items()),
        ]


class _ArmsRace:
    """The fleets so far, each of one class or a mix, and how each has done against each other."""

    def __init__(self, hunt: Hunt, rulebook: Rulebook) -> None:
        self._hunt, self._rulebook = hunt, rulebook
        self.forces: list[Force] = []
        self.parts: list[list[tuple[Array, Force]]] = []
        """Each fleet's classes, with their places in the grid."""
        self.pure: dict[tuple[int, ...], int] = {}
        self.wins, self.lead = np.zeros((0, 0), np.int64), np.zeros((0, 0))
        self._trials = 0

    def _enter(self, parts: list[tuple[Array, Force]]) -> None:
        ships, tenders = ([each for _, part in parts for each in getattr(part, key)] for key in ("ships", "tenders"))
        force = replace(parts[0][1], ships=ships, tenders=tenders)
        if len(parts) > 1:
            name = " + ".join(f"{part.count:,} x {part.first.name.split()[1]}" for _, part in parts)
            force = replace(force, orders={**force.orders, "name": name})
        if not takes(self._rulebook, force) or any(force.name == each.name for each in self.forces):
            return
        self._trials = self._trials or fresh_trials(None, self._rulebook, [(force, force)] * 25)
        [tally] = self._hunt.ring.fight_each(self._rulebook, self.forces, {force: self._trials})
        self.wins, self.lead = np.pad(self.wins, (0, 1)), np.pad(self.lead, (0, 1))
        self.wins[:-1, -1], self.wins[-1, :-1] = tally.wins, tally.losses
        self.lead[:-1, -1], self.lead[-1, :-1] = tally.lead, -tally.lead
        self.forces.append(force)
        self.parts.append(parts)

    def add_class(self, place: Array) -> int:
        """Enter a whole budget of one design, and return its position."""
        if (key := tuple(place)) not in self.pure:
            tons = self._hunt.question.grid.design_at(place).spec.hull.tons
            name = f"Class {chr(ord('A') + len(self.pure))} ({figure(tons)} t)"
            self._enter([(place, self._hunt.fitted(self._hunt.force_at(place, name), self._rulebook))])
            self.pure[key] = len(self.forces) - 1
        return self.pure[key]

    def add_mix(self) -> None:
        """Enter the fleet that divides the budget as the classes' equilibrium does, the dearest ships bought first."""
        pure = np.array(list(self.pure.values()))
        shares = equilibrium(self.lead[np.ix_(pure, pure)])
        wanted = {int(row): share for row, share in zip(pure, shares, strict=True) if share >= _LEAST_SHARE}
        parts, left = [], 1.0
        for row in sorted(wanted, key=lambda row: self.forces[row].count):
            [(place, whole)], share = self.parts[row], left * wanted[row] / sum(wanted.values())
            del wanted[row]
            if (part := self._hunt.force_at(place, whole.first.name, share)).count:
                parts.append((place, part))
                left -= part.cost_mcr / self._hunt.buyer.budget_mcr
        if len(parts) > 1:
            self._enter(parts)

    def worst_foes(self) -> tuple[Array, Array]:
        """Return, for each fleet, the other single class that does best against it, and that one's lead."""
        pure = np.array(list(self.pure.values()))
        lead = np.where(np.eye(len(self.forces)), -np.inf, self.lead)[pure]
        return pure[lead.argmax(axis=0)], lead.max(axis=0)

    def tournament(self) -> Tournament:
        forces = {force.name: force for force in self.forces}
        return Tournament(forces, self.wins, self._trials, self._hunt.ring.seed, self._rulebook, None)


def navy(
    budget_mcr: float,
    base: DesignLike | None = None,
    vary: Mapping[str, Any] | None = None,
    *,
    where: Asked = None,
    max_count: int | None = None,
    min_jump: int | None = None,
    responses: int = 5,
    allow_warnings: bool = False,
    shortlist: int = 150,
    trials: int | None = None,
    seed: int | None = None,
    combat: str = "auto",
    crew_skill: int | None = None,
    doctrine: Orders = None,
    rules: Rules = None,
    workers: int | None = None,
    executor: AnyExecutor = None,
    **more: Any,
) -> Navy:
    """Return a fleet for a budget that is hard to counter, and the best counter that was found to it.

    It seeks a counter to the safest fleet so far, up to `responses` times, and tries each counter and their equilibrium
    mix as the fleet in turn. The TL and `min_jump` are the base's: 12 and 2 by default. It uses the fleet rules
    if the budget buys too many of the base for space combat. The rest is as for `counter`.
    """
    responses = whole_number("responses", responses, 1, MAX_RESPONSES - 1)
    shortlist = whole_number("shortlist", shortlist, 1, MAX_SHORTLIST)
    trials = None if trials is None else whole_number("trials", trials, 1, MAX_TRIALS)
    (terms, choices), orders = terms_and_choices(more), {"crew_skill": crew_skill, "doctrine": doctrine}
    if terms.get("surprised") is not None:
        raise InputError("surprised: a navy has no side a or b; use contact=False for an ambush by either")
    ring = Ring.opened(seed, workers, executor, combat, terms)
    first = Force.entered(load(roles.role(ROLE).base if base is None else base, rules), orders, None, True)
    min_jump = first.jump if min_jump is None else min_jump
    buyer = purse(budget_mcr, max_count, min_jump, USUAL_MAX_COUNT)(first.tl, first.first.book)
    question, buyer = space_of(
        base, vary, choices, where=where, buyer=buyer, allow_warnings=allow_warnings, rules=rules
    )
    hunt = Hunt(question, buyer, ring, orders, shortlist)
    copies = int(np.clip(buyer.budget_mcr // first.cost_mcr, 1, buyer.most_hulls))
    rulebook = ring.rulebook([Force.of(question.grid.base, orders, copies if combat == "auto" else 1)])
    opening = hunt.pool_against(first)[0].places[0]

    race, tried, searches = _ArmsRace(hunt, rulebook), dict[int, int](), {}
    safest = race.add_class(opening)
    while len(tried) < responses and safest not in tried:
        found = hunt.best_against(race.forces[safest], 2, rulebook)
        # A fleet of one class may be its own best answer.
        others = [place for place in found.places if race.pure.get(tuple(place)) != safest]
        tried[safest], searches[safest] = race.add_class(next(iter(others), found.places[0])), found
        race.add_mix()
        safest = int(race.worst_foes()[1].argmin())

    foes, leads = race.worst_foes()
    best = min(tried, key=lambda row: leads[row])
    [(place, foe)] = race.parts[foes[best]]
    counter = answer(hunt, searches[best].with_only(foe, place), race.forces[best], trials)
    places, parts = np.array([place for place, _ in race.parts[best]]), [part for _, part in race.parts[best]]
    ships = hunt.frame_of(places, parts)
    ships.insert(0, "name", [part.first.name for part in parts])
    tournament = race.tournament()
    history = [
        {"fleet": race.forces[row].name, "response": race.forces[response].name}
        | {"response_share": race.wins[response, row] / tournament.trials if response != row else np.nan}
        for row, response in tried.items()
    ]
    words = tuple(map(hunt.choices_in_words, places))
    return Navy(race.forces[best], ships, words, counter, pd.DataFrame(history), tournament)
