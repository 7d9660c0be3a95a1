"""Why a question has no answer: what is in the way, and the nearest design that would work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike
from hgtools.ledger.arrays import Array, Flag, Value, either, negate, total
from hgtools.ledger.design import Design
from hgtools.ledger.paths import value_at
from hgtools.ledger.working import figure
from hgtools.parallel.running import AnyExecutor
from hgtools.parallel.slabs import cut
from hgtools.study.batch import Batch, SlabBatch, batches_at
from hgtools.study.grid import Grid
from hgtools.study.measures import Measure, Written
from hgtools.study.question import Question, ask
from hgtools.study.solving import Solver

_COUNTED_ROWS = 2_000_000
_SAMPLE_ROWS = 100_000
_SAMPLE_STRUCTURES = 300
_SIZE_FACTORS = np.geomspace(0.1, 10, 41)
_MOST_LISTED = 5


@dataclass(frozen=True)
class Obstacles:
    """What stands between a question and an answer."""

    table: pd.DataFrame
    """For each rule and condition, the share of the candidates that it `blocks`, and that it blocks `alone`."""
    allowed_share: float
    closest: Design
    """The candidate that misses by least."""
    nearest: Design | None
    """A design that does work: `closest`, changed as little as was found possible, even outside the choices."""
    message: str

    def __repr__(self) -> str:
        return self.message


def _blocked(question: Question, batch: Batch) -> dict[tuple[str, str], Flag]:
    flags: dict[tuple[str, str], Flag] = {}
    for fault, failed in question.broken(batch):
        key = fault.summary, "rule" if fault.severity == "error" else "warning"
        flags[key] = either(flags.get(key, False), failed)
    return flags | {(each.text, "condition"): negate(each.holds(batch)) for each in question.conditions}


def _counted(grid: Grid, seed: int) -> list[Batch]:
    """Return the whole grid or, if it is large, a sample."""
    if grid.rows <= _COUNTED_ROWS and grid.structures <= _SAMPLE_STRUCTURES:
        return [SlabBatch(grid, slab) for slab in cut(grid.shape, _SAMPLE_ROWS, singly=grid.structural_axes)]
    places = np.random.default_rng(seed).integers(grid.shape, size=(_SAMPLE_ROWS, len(grid.shape)))
    places[:, grid.structural_axes] = places[np.arange(_SAMPLE_ROWS) % _SAMPLE_STRUCTURES][:, grid.structural_axes]
    return [batch for _, batch in batches_at(grid, places)]


def _tally(question: Question, seed: int) -> tuple[pd.DataFrame, float]:
    counts: dict[tuple[str, str], Array] = {}
    rows = allowed = 0
    batches = _counted(question.grid, seed)
    while batches:
        batch = batches.pop()
        flags = _blocked(question, batch)
        obstacles = batch.take(total([flag * 1 for flag in flags.values()]))
        rows, allowed = rows + len(obstacles), allowed + int(np.count_nonzero(obstacles == 0))
        for key, flag in flags.items():
            blocks = batch.take(flag)
            counts[key] = counts.get(key, 0) + np.array([blocks.sum(), (blocks & (obstacles == 1)).sum()])
    table = pd.DataFrame(
        [(*key, *(count / rows)) for key, count in counts.items() if count[0]],
        columns=["obstacle", "type", "blocks", "alone"],
    )
    return table.sort_values(["alone", "blocks", "obstacle"], ascending=False, ignore_index=True), allowed / rows


def _has(condition: Measure, batch: Batch) -> str:
    """Return the figures that a condition reads from one candidate."""
    read = {name: batch.lookup(name) for name in condition.columns} if isinstance(condition, Written) else {}
    return ", ".join(f"{name} = {figure(value, 3)}" for name, value in read.items() if isinstance(value, float | int))


def _misses(question: Question, place: Array, design: Design) -> list[str]:
    [(_, batch)] = batches_at(question.grid, place[np.newaxis])
    summaries = {fault.summary for fault in question.barred}
    return [problem.message for problem in design.sheet().problems if problem.summary in summaries] + [
        f"{each.text} (it has {has})" if (has := _has(each, batch)) else each.text
        for each in question.conditions
        if not each.holds(batch)
    ]


def _if_eased(question: Question, text: str, solver: Solver) -> str:
    """Return how near a condition comes to holding, among the designs that nothing else blocks."""
    for condition in (each for each in question.conditions if each.text == text and isinstance(each, Written)):
        others = replace(question, conditions=[each for each in question.conditions if each is not condition])
        for _, batch in batches_at(question.grid, solver.solve(others.seeking(condition.shortfall), 1, 1).places):
            return f", of which the nearest has {has}" if (has := _has(condition, batch)) else ""
    return ""


def _chosen(design: Design, name: str) -> Any:
    """Return a choice as the design states it or, if it is auto and a result too, as it comes out."""
    stated = value_at(design.spec, design.system.choice_path(name))
    return getattr(design.sheet(), name) if stated is None and name in design.system.columns else stated or 0


def _sizes_around(design: Design) -> Sequence[float]:
    size = _chosen(design, design.system.advice.size)
    sizes = [float(f"{each:.2g}") for each in size * _SIZE_FACTORS]
    return [round(each) for each in sizes] if isinstance(size, int) else sizes


def _widened(question: Question, place: Array, closest: Design) -> tuple[Grid, dict[str, Any]]:
    """Return a grid through a candidate that varies the kind's main choices freely, and that candidate's values."""
    grid = question.grid
    kind = grid.base.system
    free = ({} if kind.advice.sized_by else {kind.advice.size: _sizes_around(closest)}) | dict(kind.sliders)
    now = {name: _chosen(closest, name) for name in free}
    # To do without a drive altogether would be another ship, not a near one.
    named: dict[str, Any] = {name: np.unique([*filter(None, values), now[name]]) for name, values in free.items()}
    for name, values in (kind.advice.sized_by or {}).items():
        if isinstance(values, str):  # "all": the sizes are a table's rows, such as classes of hull.
            named[name], now[name] = values, _chosen(closest, name)
    for choice, at in zip(grid.choices, place, strict=True):
        if choice.column not in named:
            named[choice.path] = [choice.given(int(at))]
            if choice.form == "structure":
                named[choice.path] = {choice.labels[choice.values[at]]: choice.given(int(at))}
    return Grid(grid.base, list(named.items()), resize=grid.resize), now


def _distance(start: Mapping[str, float], batch: Batch) -> Value:
    """Return the number of choices changed, and a fraction for how far."""
    changes = ((batch.values[name], was) for name, was in start.items())
    return total((now != was) + np.abs(now - was) / (np.abs(now) + abs(was) + 1) / 4 for now, was in changes)


def _shown(choice: str | float) -> str:
    return f'"{choice}"' if isinstance(choice, str) else figure(choice)


def _nearest(question: Question, place: Array, closest: Design) -> tuple[Design | None, str]:
    try:
        grid, now = _widened(question, place, closest)
        start = now | {
            each.column: each.labels.index(now[each.column])
            for each in grid.choices
            if each.column in now and each.form == "name"
        }
        found = Solver().solve(replace(question, grid=grid).seeking(partial(_distance, start)), 1, 1).places
    except InputError:  # A tenfold hull can pass the limits of a design file.
        found = np.empty(0)
    if not len(found):
        return None, "No change to its size or main ratings alone would make it work."
    chosen = {choice.column: choice.given(int(at)) for choice, at in zip(grid.choices, found[0], strict=True)}
    changes = [f"{name}={_shown(chosen[name])} (not {_shown(was)})" for name, was in now.items() if chosen[name] != was]
    return grid.design_at(found[0]), f"It would work with {', '.join(changes)}."


def _share(share: float) -> str:
    return "under 0.1%" if 0 < share < 0.001 else "over 99.9%" if 0.999 < share < 1 else f"{figure(share * 100, 1)}%"


def obstacles_to(question: Question, solver: Solver) -> Obstacles:
    grid = question.grid
    table, allowed_share = _tally(question, solver.seed)
    unrestricted = replace(question, barred=frozenset(), conditions=())
    [place] = solver.solve(unrestricted.seeking(question.shortfall), 1, 1).places
    closest = grid.design_at(place)
    misses = _misses(question, place, closest)
    if not misses:
        lines = [f"Some designs are allowed: {_share(allowed_share or 1 / grid.rows)} of them."]
    else:
        none = "None" if solver.is_exact(grid) else "A search found that none"
        lines = [f"{none} of the {grid.rows:,} designs is allowed." if grid.rows > 1 else "This design isn't allowed."]
    for row in table.head(_MOST_LISTED * (grid.rows > 1)).to_dict("records"):
        lines.append(f"  {row['obstacle']} ({row['type']}) blocks {_share(row['blocks'])}")
        if row["alone"]:
            eased = _if_eased(question, row["obstacle"], solver) if misses else ""
            lines[-1] += f", and is all that blocks {_share(row['alone'])}{eased}"
    if not misses:
        return Obstacles(table, allowed_share, closest, closest, "\n".join(lines))
    chosen = [f"{choice.column}={choice.label(int(at))}" for choice, at in zip(grid.choices, place, strict=True)]
    nearest, advice = _nearest(question, place, closest)
    lines.append(f"The closest has {', '.join(chosen)}, and misses on:" if grid.rows > 1 else "It misses on:")
    return Obstacles(table, 0.0, closest, nearest, "\n".join([*lines, *(f"  {miss}" for miss in misses), advice]))


def why_not(
    base: DesignLike | None = None,
    vary: Mapping[str, Any] | None = None,
    *,
    method: str = "auto",
    seed: int = 0,
    workers: int | None = None,
    executor: AnyExecutor = None,
    **question: Any,
) -> Obstacles:
    """Return which conditions and rules block a question, and the nearest design that would work.

    It takes the arguments of `optimise`; with a design alone, it finds the nearest legal one.
    """
    question.pop("top", None)
    return obstacles_to(ask(base, vary, **question), Solver(method, seed, workers, executor))
