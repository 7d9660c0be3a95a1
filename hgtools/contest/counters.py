"""`hg.counter`: the design, and how many to buy, that best beats a ship or a fleet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from hgtools.combat.orders import Combatant
from hgtools.contest.battle import Orders
from hgtools.contest.bouts import Ring
from hgtools.contest.entries import Force, orders_of_each_side, purse
from hgtools.contest.fleets import FleetLike
from hgtools.contest.hunting import MAX_SHORTLIST, USUAL_MAX_COUNT, Found, Hunt, space_of
from hgtools.contest.odds import odds_columns
from hgtools.contest.racing import stances
from hgtools.contest.rulebooks import TERMS, Rulebook
from hgtools.contest.telling import Told, odds_in_words
from hgtools.contest.trials import MAX_TRIALS
from hgtools.dice.arguments import whole_number
from hgtools.formats.design_files import DesignLike, Rules, read_rules
from hgtools.ledger.design import Design
from hgtools.ledger.working import figure
from hgtools.parallel.running import AnyExecutor
from hgtools.study.measures import Asked

MAX_TOP = 100
_USUAL_TRIALS, _FEWEST_TRIALS = 2000, 50
_DUELS_FOR_FRESH_ODDS = 200_000
_LONGEST_NAME = 60


@dataclass(frozen=True, repr=False, eq=False)
class Counter(Told):
    """What best beats an opponent. Its odds come from trials that played no part in choosing it."""

    force: Force
    against: Force
    top: pd.DataFrame
    """The winner and the runners-up, as a study's rows, in the order of the race."""
    choices: str
    budget_mcr: float
    trials: int
    seed: int
    rulebook: Rulebook
    search: tuple[int, int, int]
    """The numbers of candidates: in all, allowed, and raced."""

    @property
    def design(self) -> Design:
        return self.force.first

    @property
    def count(self) -> int:
        return self.force.count

    @property
    def carrier(self) -> Design | None:
        """The tender that is paid for, if the design can't jump as far as it must."""
        return next(iter(self.force.tenders), None)

    @property
    def cost_mcr(self) -> float:
        return self.force.cost_mcr

    @property
    def win_share(self) -> float:
        return float(self.top["win_share"].iloc[0])

    @property
    def interval(self) -> tuple[float, float]:
        """The win share's exact 95% interval."""
        return float(self.top["win_low"].iloc[0]), float(self.top["win_high"].iloc[0])

    @property
    def combat(self) -> str:
        """The rules that were used: "space" or "fleet"."""
        return self.rulebook.name

    @property
    def fleet(self) -> list[Combatant]:
        """The answer as a side for `hg.battle` or `hg.fleet_battle`."""
        return self.force.combatants()

    def lines(self) -> list[str]:
        """Return the result in words."""
        row, (candidates, allowed, raced) = self.top.iloc[0], self.search
        lines = [
            f"Against {self.against.name}, MCr{figure(self.budget_mcr, 1)} buys:",
            f"  {self.count:,} x {figure(row['tons'])}-ton TL{row['tl']} design at MCr{figure(row['purchase_mcr'], 1)}",
        ]
        lines += [f"  with {self.choices}"] * bool(self.choices)
        if self.carrier:
            tons, price = figure(self.carrier.spec.hull.tons), figure(row["carrier_mcr"], 1)
            lines.append(f"  and a {tons}-ton carrier for jump-{self.carrier.spec.j_drive.jump} at MCr{price}")
        draws = f", and draws {row['draw_share']:.1%}" * bool(row["draw_share"])
        lines.append(
            f"It wins {odds_in_words(self.win_share, *self.interval)} of {self.trials:,} fresh trials "
            f"by {self.rulebook.title}{draws}."
        )
        if "stand_off_share" in row:
            lines.append(f"If the opponent keeps its distance, it wins {row['stand_off_share']:.0%}.")
        slower = ["slower than the opponent, which can refuse battle"] * (self.force.thrust < self.against.thrust)
        if drawbacks := "; ".join(filter(None, [*slower, row["drawbacks"]])):
            lines.append(f"Drawbacks: {drawbacks}.")
        return [
            *lines,
            f"Candidates: {candidates:,} in all, {allowed:,} allowed and {raced:,} raced; seed {self.seed}.",
        ]


def fresh_trials(trials: int | None, rulebook: Rulebook, pairs: list[tuple[Force, Force]]) -> int:
    """Return the trials asked for or, by default, as many as take a few seconds."""
    if trials is not None:
        return trials
    affordable = _DUELS_FOR_FRESH_ODDS / sum(rulebook.effort(a, b) for a, b in pairs)
    return int(np.clip(affordable // _FEWEST_TRIALS * _FEWEST_TRIALS, _FEWEST_TRIALS, _USUAL_TRIALS))


def terms_and_choices(keywords: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    terms = {key: value for key, value in keywords.items() if key in TERMS}
    return terms, {key: value for key, value in keywords.items() if key not in terms}


def counter(
    opponent: FleetLike,
    base: DesignLike | None = None,
    vary: Mapping[str, Any] | None = None,
    *,
    budget_mcr: float | None = None,
    where: Asked = None,
    max_count: int | None = None,
    top: int = 5,
    min_jump: int | None = None,
    allow_warnings: bool = False,
    shortlist: int = 300,
    trials: int | None = None,
    seed: int | None = None,
    combat: str = "auto",
    crew_skill: int | tuple[int | None, int | None] | None = None,
    doctrine: Orders | tuple[Orders, Orders] = None,
    allow_invalid: bool = False,
    rules: Rules = None,
    workers: int | None = None,
    executor: AnyExecutor = None,
    **more: Any,
) -> Counter:
    """Return the design, and how many of it, that best beats a ship or a fleet for a budget: by default, its price.

    Left to itself it tries `hg.role("duellist")` at the opponent's TL. Keywords such as `tl=12` or `thrust=6` replace
    those choices; `vary` replaces them all. On a `base` of your own, only the choices that you give vary; with none,
    its Thrust, armour, sensors, software and weapons do.

    The answer has no warnings, and makes `min_jump` (the opponent's jump) or pays for a carrier, which counts towards
    `max_count`. The evaluator screens every candidate, about `shortlist` of them race, and the `top` few then fight
    `trials` fresh trials. Other keywords are as for `tournament`; the answer is side a.
    """
    top, shortlist = whole_number("top", top, 1, MAX_TOP), whole_number("shortlist", shortlist, 1, MAX_SHORTLIST)
    trials = None if trials is None else whole_number("trials", trials, 1, MAX_TRIALS)
    (terms, choices), (ours, theirs) = terms_and_choices(more), orders_of_each_side(crew_skill, doctrine)
    ring, book = Ring.opened(seed, workers, executor, combat, terms), None if rules is None else read_rules(rules)
    against = Force.entered(opponent, theirs, book, allow_invalid)
    if book is None and against.first.book.changes:
        book = against.first.book
    budget_mcr = against.cost_mcr if budget_mcr is None else budget_mcr
    min_jump, usual_count = against.jump if min_jump is None else min_jump, max(USUAL_MAX_COUNT, against.count)
    buyer = purse(budget_mcr, max_count, min_jump, usual_count)(against.tl, against.first.book)
    question, buyer = space_of(base, vary, choices, where=where, buyer=buyer, allow_warnings=allow_warnings, rules=book)
    ring.rulebook([against, Force.of(question.grid.base, ours)])  # So that a mistake shows before the work starts.
    hunt = Hunt(question, buyer, ring, ours, shortlist)
    found = hunt.best_against(against, top)
    if base is None:
        named = hunt.force_at(found.places[0], f"Counter to {against.name}"[:_LONGEST_NAME])
        found = replace(found, forces=[hunt.fitted(named, found.rulebook), *found.forces[1:]])
    return answer(hunt, found, against, trials)


def answer(hunt: Hunt, found: Found, against: Force, trials: int | None) -> Counter:
    """Give a race's winners fresh trials. They keep the race's order, or the luckiest would come first again."""
    ring, rulebook = hunt.ring, found.rulebook
    trials = fresh_trials(trials, rulebook, [(force, against) for force in found.forces])
    tally, *stand_off = ring.fight_each(rulebook, found.forces, stances(rulebook, against, trials))
    odds = odds_columns(tally).assign(margin=tally.margin)
    if stand_off:
        odds["stand_off_share"] = stand_off[0].wins / stand_off[0].trials
    frame = hunt.frame_of(found.places, found.forces).assign(**{name: odds[name] for name in odds.columns})
    search, choices = (hunt.question.grid.rows, found.allowed, found.raced), hunt.choices_in_words(found.places[0])
    return Counter(found.forces[0], against, frame, choices, hunt.buyer.budget_mcr, trials, ring.seed, rulebook, search)
