"""`hg.win_rates`: how each row of a study fares against one opponent."""

from typing import Any

import numpy as np
import pandas as pd

from hgtools.contest.battle import Orders
from hgtools.contest.bouts import Ring
from hgtools.contest.entries import Force, orders_of_each_side, purse_if_any
from hgtools.contest.fleets import FleetLike
from hgtools.contest.odds import odds_columns
from hgtools.contest.trials import MAX_TRIALS
from hgtools.dice.arguments import whole_number
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, load
from hgtools.parallel.progress import Progress
from hgtools.parallel.running import AnyExecutor
from hgtools.study.memo import recall
from hgtools.study.pick import pick

MAX_ROWS = 50_000


def win_rates(
    frame: pd.DataFrame,
    against: FleetLike,
    *,
    trials: int = 1000,
    seed: int | None = None,
    budget_mcr: float | None = None,
    max_count: int | None = None,
    min_jump: int = 0,
    combat: str = "auto",
    crew_skill: int | tuple[int | None, int | None] | None = None,
    doctrine: Orders | tuple[Orders, Orders] = None,
    allow_invalid: bool = False,
    base: DesignLike | None = None,
    workers: int | None = None,
    executor: AnyExecutor = None,
    **terms: Any,
) -> pd.DataFrame:
    """Return a study's frame with `win_share`, its 95% interval (`win_low`, `win_high`) and `draw_share` added.

    Each legal row fights the opponent `trials` times as side a; the others get no figures. With `budget_mcr` it is as
    many as that buys, given in `count`. `base` is for a frame that has lost its own. The rest is as for `tournament`.
    """
    if not isinstance(frame, pd.DataFrame) or "valid" not in frame:
        raise InputError("expected a study's DataFrame, with its valid column")
    trials, ring = whole_number("trials", trials, 1, MAX_TRIALS), Ring.opened(seed, workers, executor, combat, terms)
    ours, theirs = orders_of_each_side(crew_skill, doctrine)
    buyer_for, numbered = purse_if_any(budget_mcr, max_count, min_jump), frame.reset_index(drop=True)
    rows = np.flatnonzero(numbered["valid"].to_numpy(bool) | allow_invalid)
    if rows.size > MAX_ROWS:
        raise InputError(
            f"the frame has {rows.size:,} designs to fight, and the limit is {MAX_ROWS:,}: "
            "filter or sample it, or let hg.counter find the best"
        )
    base, memo = None if base is None else load(base), recall(frame)
    home = base or (memo.base if memo else None)
    book = home.book if home and home.book.changes else None
    opponent = Force.entered(against, theirs, book, allow_invalid)
    forces, counts, progress = {}, np.zeros(len(frame), np.int64), Progress(rows.size, "designs")
    for row in rows.tolist():
        force = Force.entered(pick(numbered, row, base), ours, None, allow_invalid)
        counts[row], tender = buyer_for(force.tl, force.first.book).order(force.first) if buyer_for else (1, None)
        if counts[row]:
            forces[row] = Force.of(force.first, ours, int(counts[row]), tender) if buyer_for else force
        progress.advance(1)
    progress.close()
    rulebook = ring.rulebook([opponent, *forces.values()])
    [tally] = ring.fight_each(rulebook, list(forces.values()), {opponent: trials})
    odds = odds_columns(tally).set_axis(list(forces)).reindex(numbered.index)
    added = ({"count": counts} if buyer_for else {}) | {name: odds[name].to_numpy() for name in odds.columns}
    rated = frame.assign(**added)
    rated.attrs["win_rates"] = {"against": opponent.name, "trials": trials, "seed": ring.seed, "combat": rulebook.name}
    return rated
