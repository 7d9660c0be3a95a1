"""`hg.fleet_battle`: many trials of one fight, by the Fleet Battles rules."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd

from hgtools.catalogue.files import about
from hgtools.contest.battle import Orders, for_each_side, marked, told_apart, under_one_book
from hgtools.contest.fleet_scoring import Scorer
from hgtools.contest.fleets import Fleet, FleetLike, fleet
from hgtools.contest.results import FleetResult
from hgtools.contest.score_frames import damage_frame, losses_frame, ships_frame, trials_frame
from hgtools.contest.trials import WINNERS, Plan, plan, run_blocks
from hgtools.fleets.arena import Arena
from hgtools.fleets.log import Log
from hgtools.fleets.orders import Terms
from hgtools.formats.design_files import Rules, read_rules
from hgtools.ledger.design import plain
from hgtools.ledger.model import validated
from hgtools.parallel.running import AnyExecutor

DEFAULT_TRIALS = 1_000


def fleet_battle(
    a: FleetLike,
    b: FleetLike,
    *,
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    range: str | None = None,
    crew_skill: int | tuple[int | None, int | None] | None = None,
    doctrine: Orders | tuple[Orders, Orders] = None,
    max_rounds: int = 100,
    surprised: str | None = None,
    jump_after: int | None = 10,
    switches: Mapping[str, str | bool] | None = None,
    allow_invalid: bool = False,
    rules: Rules = None,
    workers: int | None = None,
    executor: AnyExecutor = None,
) -> FleetResult:
    """Fight two fleets many times over. Each is a fleet file, an `hg.fleet`, a design, or a list of designs, names,
    `(design, count)` pairs and `Combatant`s.

    It runs 1,000 trials, or `trials`; with `precision`, it stops once every share's 95% interval is that narrow. The
    fleets start at Long range, unless `range` or their positions say otherwise. `crew_skill` and `doctrine` are for
    both fleets or, as a pair, for each. A fleet that has run for `jump_after` rounds can jump; None means never.
    `switches` changes the rulings in `hg.tables.fleet_switches`.
    """
    book = None if rules is None else read_rules(rules)
    fleets = []
    defaults = zip(for_each_side("crew_skill", crew_skill), for_each_side("doctrine", doctrine), strict=True)
    for label, side, (skill, orders) in zip("ab", (a, b), defaults, strict=True):
        with about(f"side {label}"):
            fleets.append(fleet(side, crew_skill=skill, doctrine=orders, allow_invalid=allow_invalid, rules=book))
    ours, theirs = (each.force for each in fleets)
    first = under_one_book([force.divisions[0].sheet.designs[0] for force in (ours, theirs)])
    stated = {"range": range, "max_rounds": max_rounds, "surprised": surprised, "jump_after": jump_after}
    terms = validated(Terms, plain(stated | {"switches": {} if switches is None else switches}), first.source)
    arena = Arena([(ours, theirs)], terms)
    trials = DEFAULT_TRIALS if trials is precision is None else trials
    planned = plan(trials, precision, seed, arena.block_lanes, is_duel=False)
    names = [name for side in marked(ours.unit_names, theirs.unit_names) for name in side]
    scorer, titles = Scorer(arena, names), told_apart(*(each.name for each in fleets))
    scores = run_blocks(scorer.score_block, lambda each: each.columns["winner"], planned, workers, executor)
    frame = trials_frame(scores)
    return FleetResult(
        frame,
        titles,
        planned.seed,
        ships_frame(scorer.places, scores, len(frame)),
        damage_frame(scorer.sources, scores, len(frame)),
        tuple(dict.fromkeys(ours.not_modelled + theirs.not_modelled)),
        partial(_tell, arena, planned, names, titles),
        _totals(fleets, titles),
        losses_frame(scorer, scores, len(frame)),
    )


def _totals(fleets: list[Fleet], titles: tuple[str, str]) -> pd.DataFrame:
    rows = [(title, one.count, one.carried, one.tons, one.total_mcr) for title, one in zip(titles, fleets, strict=True)]
    return pd.DataFrame(rows, pd.Index(WINNERS[:2], name="side"), ["name", "ships", "carried", "tons", "mcr"])


def _tell(arena: Arena, planned: Plan, names: list[str], titles: tuple[str, str], trial: int) -> list[str]:
    """Fight a trial's block again, with the same dice, and record that lane."""
    block, lane = planned.block_of(trial)
    log = Log(lane, names, titles)
    arena.fight(np.zeros(block.trials, np.intp), block.rolls(), log)
    return log.lines
