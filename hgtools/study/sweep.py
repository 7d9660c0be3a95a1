"""Sweeping every combination of some choices."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, overload

import pandas as pd

from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.arrays import Value
from hgtools.ledger.design import Design
from hgtools.ledger.ledger import Fault
from hgtools.parallel.running import AnyExecutor, run, worker_count
from hgtools.parallel.slabs import Slab, rows_in
from hgtools.study.batch import SlabBatch
from hgtools.study.filling import Filler
from hgtools.study.grid import Grid, named_choices
from hgtools.study.measures import Asked
from hgtools.study.memo import remember
from hgtools.study.memory import check_memory
from hgtools.study.results import Results, result_columns
from hgtools.study.stream import gathered, parts_where

type _Scored = tuple[Slab, dict[str, Value], set[Fault]]


@overload
def sweep(
    base: DesignLike, vary: Mapping[str, Any] | None = None, *, out: str | PathLike[str], **more: Any
) -> Path: ...
@overload
def sweep(
    base: DesignLike, vary: Mapping[str, Any] | None = None, *, out: None = None, **more: Any
) -> pd.DataFrame: ...
def sweep(
    base: DesignLike,
    vary: Mapping[str, Any] | None = None,
    *,
    where: Asked = None,
    out: str | PathLike[str] | None = None,
    resize: bool = True,
    columns: str | Iterable[str] = (),
    rules: Rules = None,
    workers: int | None = None,
    executor: AnyExecutor = None,
    **choices: Any,
) -> pd.DataFrame | Path:
    """Return a row for every combination of the choices, in the order of `itertools.product`.

    Give choices by short name (`thrust=range(1, 7)`) or, in `vary`, by dotted path. Designs that break a rule
    stay in the frame with `valid` false. What the base states for its power, staterooms and so on follows each
    candidate, unless `resize` is false. `columns` asks for results beyond the basic ones, or "all".

    `where` keeps only the rows that meet a condition. With `out`, the rows go to a Parquet, CSV or xlsx file a part
    at a time, and its path is returned. Either way, the grid may be larger than memory.
    """
    design = load(base, rules)
    workers, names = worker_count(workers), result_columns(design.system, columns)
    grid = Grid(design, named_choices(vary, choices), resize=resize)
    if out is not None:
        from hgtools.formats.result_tables import check_table_path, write_results  # Only files need pyarrow.

        check_table_path(path := Path(out).expanduser())
        write_results(parts_where(grid, names, where, workers, executor, path), path)
        return path
    if where is not None:
        return gathered(parts_where(grid, names, where, workers, executor, None))
    return _whole(grid, names, workers, executor)


def sweep_in_parts(base: Design, vary: Mapping[str, Any], *, to: Path | None, **options: Any) -> Iterator[pd.DataFrame]:
    """As `sweep` with each of its options given, but a part at a time, for a file or a pipe."""
    grid = Grid(base, named_choices(vary, {}), resize=options["resize"])
    names, workers = result_columns(base.system, options["columns"]), worker_count(options["workers"])
    return parts_where(grid, names, options["where"], workers, options["executor"], to)


def _score(grid: Grid, columns: Sequence[str], slab: Slab) -> _Scored:
    """Return a slab's columns, each only as large as the axes that it depends on."""
    batch = SlabBatch(grid, slab)
    return slab, {column: batch.figure(column) for column in columns}, batch.evaluation.ledger.faults


def _whole(grid: Grid, names: list[str], workers: int, executor: AnyExecutor) -> pd.DataFrame:
    check_memory(grid.rows, len({*names, *grid.echoed}))
    grid.check()
    results = Results(grid.base, grid.choices, names)
    arrays, slabs = results.allocated(grid.rows), grid.slabs(workers)
    filler = Filler(arrays, grid.shape, grid.alternating_axes)

    def fill(scored: _Scored) -> set[Fault]:
        slab, figures, faults = scored
        filler.write(slab, figures)
        return faults

    score = partial(_score, grid, list(arrays))
    running = partial(run, jobs=slabs, size=rows_in, total=grid.rows)
    filled: Iterator[Any]
    if executor is None:
        filled = running(lambda slab: fill(score(slab)), workers=slabs.threads_of(workers))
    else:
        filled = map(fill, running(score, workers=workers, executor=executor))
    faults: set[Fault] = set().union(*filled)
    filler.finish(workers)
    frame = results.frame(arrays, faults)
    remember(frame, grid.base, grid.choices, resize=grid.resize)
    return frame
