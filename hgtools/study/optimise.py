"""Finding the best designs in a space."""

import warnings
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from hgtools.errors import AnswerWarning, InputError
from hgtools.formats.design_files import DesignLike, Rules
from hgtools.formats.roles import RoleLike
from hgtools.ledger.arrays import Array
from hgtools.ledger.ledger import Fault
from hgtools.parallel.running import AnyExecutor
from hgtools.study.batch import batches_at
from hgtools.study.measures import Asked, results_read
from hgtools.study.memo import remember
from hgtools.study.obstacles import obstacles_to
from hgtools.study.question import Question, ask
from hgtools.study.results import Results
from hgtools.study.solving import Solver
from hgtools.study.standings import MOST_TIES

DEFAULT_TOP = 10
MAX_TOP = 1_000_000
_PACKAGE = str(Path(__file__).parent.parent)


def optimise(
    base: DesignLike | None = None,
    vary: Mapping[str, Any] | None = None,
    *,
    where: Asked = None,
    minimise: Asked = None,
    maximise: Asked = None,
    minimize: Asked = None,
    maximize: Asked = None,
    top: int | None = None,
    role: RoleLike | None = None,
    budget_mcr: float | None = None,
    allow_warnings: bool = False,
    columns: str | Iterable[str] = (),
    resize: bool = True,
    rules: Rules = None,
    method: str = "auto",
    seed: int = 0,
    workers: int | None = None,
    executor: AnyExecutor = None,
    **choices: Any,
) -> pd.DataFrame:
    """Return the best legal designs, best first: the `top` (10) by one objective, or the Pareto front of several.

    Give choices as for `sweep`. Conditions and objectives are expressions, or functions of the frame. Designs with a
    warning that the base lacks are left out, unless `allow_warnings`. A `role` supplies a base, choices, conditions
    and an objective to start from, and `budget_mcr` caps the purchase price.

    Up to ten billion combinations the answer is exact; past that it comes from a search, and `proven` is false.
    `method` may be "exact" or "search" instead. If nothing fits, the frame is empty and a warning says why.
    """
    solver = Solver(method, seed, workers, executor)
    question = ask(
        base,
        vary,
        where=where,
        minimise=minimise,
        maximise=maximise,
        minimize=minimize,
        maximize=maximize,
        role=role,
        budget_mcr=budget_mcr,
        allow_warnings=allow_warnings,
        columns=columns,
        resize=resize,
        rules=rules,
        **choices,
    )
    objectives = len(question.objectives)
    if not objectives:
        raise InputError('name something to minimise or maximise, such as maximise="cargo_tons"')
    if top is not None and (not isinstance(top, Integral) or isinstance(top, bool) or not 1 <= top <= MAX_TOP):
        raise InputError(f"top: expected a whole number from 1 to {MAX_TOP:,}, not {top!r}")
    standings = solver.solve(question, None if objectives > 1 else top or DEFAULT_TOP, objectives)
    frame = frame_at(question, standings.places[:top])
    frame["proven"] = proven = solver.is_exact(question.grid)

    notes = []
    if not proven:
        notes.append(
            f"This is the best that a search with seed {seed} found among {question.grid.rows:,} combinations. "
            'It is not proven: narrow the choices, or pass method="exact" and wait.'
        )
    if standings.has_full_ties:
        notes.append(f"Where more than {MOST_TIES} designs tie on the front, the cheapest {MOST_TIES} are given.")
    if not len(frame):
        notes.append(str(obstacles_to(question, solver)))
    if notes:
        warnings.warn("\n".join(notes), AnswerWarning, skip_file_prefixes=(_PACKAGE,))
    return frame


optimize = optimise


def frame_at(question: Question, places: Array) -> pd.DataFrame:
    """Return the rows of some candidates, with their objectives and drawbacks."""
    grid, objectives = question.grid, question.objectives
    kind = grid.base.system
    results = Results(
        grid.base, grid.choices, [*question.names, *results_read([*question.conditions, *objectives], grid)]
    )
    arrays = results.allocated(len(places))
    scores = {measure.text: np.empty(len(places)) for measure in objectives if measure.text not in arrays}
    drawbacks: list[list[str]] = [[] for _ in places]
    faults: set[Fault] = set()
    for rows, batch in batches_at(grid, places):
        for name, column in batch.rows(results).items():
            arrays[name][rows] = column
        for measure in objectives:
            if measure.text in scores:
                scores[measure.text][rows] = measure.value(batch)
        failures = batch.evaluation.ledger.failures
        faults |= batch.evaluation.ledger.faults
        found = [*kind.advice.drawbacks(batch.evaluation.worksheet), *((each.summary, flag) for each, flag in failures)]
        for words, applies in found:
            for row in rows[batch.positions(applies)]:
                drawbacks[row].append(words)
    frame = results.frame(arrays, faults).assign(
        **scores, drawbacks=pd.array(["; ".join(dict.fromkeys(each)) for each in drawbacks], dtype="str")
    )
    remember(frame, grid.base, grid.choices, resize=grid.resize)
    return frame
