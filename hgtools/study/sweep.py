"""Sweeping every combination of some choices."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.arrays import Array
from hgtools.parallel.running import run, worker_count
from hgtools.parallel.slabs import Slab, rows_in
from hgtools.study.grid import Grid, named_choices
from hgtools.study.memo import remember
from hgtools.study.results import Results, check_memory, result_columns, spread

_THREADS_FROM_SLAB_ROWS = 20_000


def sweep(
    base: DesignLike,
    vary: Mapping[str, Any] | None = None,
    /,
    *,
    resize: bool = True,
    columns: str | Iterable[str] = (),
    rules: Rules = None,
    workers: int | None = None,
    **choices: Any,
) -> pd.DataFrame:
    """Return a row for every combination of the choices, in the order of `itertools.product`.

    Give choices by short name (`thrust=range(1, 7)`) or, in `vary`, by dotted path. Designs that break a rule
    stay in the frame with `valid` false. What the base states for its power, staterooms and so on follows each
    candidate, unless `resize` is false. `columns` asks for results beyond the basic ones, or "all".
    """
    design = load(base, rules)
    threads = worker_count(workers)
    names = result_columns(design.system, columns)
    grid = Grid(design, named_choices(vary, choices), resize=resize)
    check_memory(grid.rows, len({*names, *(choice.column for choice in grid.choices)}))
    grid.check()
    results = Results(design, grid.choices, names, grid.rows)
    results.allocate()

    def fill(slab: Slab) -> None:
        def part(column: Array) -> Array:
            return column.reshape(grid.shape)[*slab, ...]

        values = grid.values(slab)
        results.fill(part, grid.evaluate(values))
        for choice in results.echoed:
            spread(part(results.arrays[choice.column]), values[choice.column])

    slabs = grid.slabs(threads)
    if len(slabs) == 1 or grid.rows / len(slabs) < _THREADS_FROM_SLAB_ROWS:
        threads = 1
    for _ in run(fill, slabs, workers=threads, size=rows_in, total=grid.rows):
        pass
    frame = results.frame()
    remember(frame, design, grid.choices, resize=resize)
    return frame
