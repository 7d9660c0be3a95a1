"""A sweep in parts, in order, so that it may be larger than memory."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from hgtools.catalogue.spreadsheets import MAX_WORKBOOK_ROWS
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array, Flag, both
from hgtools.parallel.running import AnyExecutor, run
from hgtools.parallel.slabs import Slab, cut, rows_in
from hgtools.study.batch import SlabBatch
from hgtools.study.grid import Grid
from hgtools.study.measures import Asked, Measure, conditions_from, results_read
from hgtools.study.memo import remember
from hgtools.study.memory import check_memory
from hgtools.study.results import Results

MAX_ROWS = 10**11
_LEAST_PARQUET_BYTES = 0.5
_BLOCK_ROWS = 500_000
_LEAST_PART_ROWS = 100_000

type _Rows = tuple[Array, dict[str, Array]]
"""Some rows' numbers in the whole sweep, and their columns."""


def _joined(pieces: Sequence[_Rows]) -> _Rows:
    if len(pieces) == 1:
        return pieces[0]
    numbers, columns = zip(*pieces, strict=True)
    return np.concatenate(numbers), {name: np.concatenate([each[name] for each in columns]) for name in columns[0]}


@dataclass(frozen=True)
class _Sieve:
    grid: Grid
    results: Results
    conditions: Sequence[Measure]

    def __call__(self, block: Slab) -> list[_Rows]:
        """Return the rows that meet the conditions, from a run of consecutive rows."""
        spans = [
            range(part.start, part.stop) if axis in self.grid.structural_axes and isinstance(part, slice) else [part]
            for axis, part in enumerate(block)
        ]
        pieces = [rows for slab in product(*spans) if (rows := self._kept(slab))]
        if len(pieces) < 2:
            return pieces
        numbers, columns = _joined(pieces)
        order = np.argsort(numbers, kind="stable")
        return [(numbers[order], {name: column[order] for name, column in columns.items()})]

    def _kept(self, slab: Slab) -> _Rows | None:
        batch = SlabBatch(self.grid, slab)
        kept: Flag = True
        for condition in self.conditions:
            if not np.any(kept := both(kept, condition.holds(batch))):
                return None
        positions = batch.positions(kept) if self.conditions else None
        return batch.take(batch.row_numbers(), positions), batch.rows(self.results, positions)


def _check_size(grid: Grid, columns: int, *, filtered: bool, to: Path | None) -> None:
    if grid.rows > MAX_ROWS:
        raise InputError(f"{grid.rows:,} designs is more than a sweep's limit of {MAX_ROWS:,}: use optimise")
    if filtered:
        return
    suffix = to.suffix.casefold() if to else ""
    if suffix == ".xlsx" and grid.rows > MAX_WORKBOOK_ROWS:
        raise InputError(f"{to}: a workbook holds {MAX_WORKBOOK_ROWS:,} rows, not {grid.rows:,}: use .parquet or .csv")
    if to is None or suffix != ".parquet":
        # Text of this size is of no more use than a frame would be.
        check_memory(grid.rows, columns)
    elif (needed_gb := grid.rows * columns * _LEAST_PARQUET_BYTES / 1e9) > shutil.disk_usage(to.parent).free / 1e9:
        raise InputError(
            f"{to}: {grid.rows:,} designs would take about {needed_gb:,.0f} GB, and the disk hasn't room: "
            "keep only some rows with where=, or use optimise"
        )


def parts_where(
    grid: Grid, names: list[str], where: Asked, workers: int, executor: AnyExecutor, to: Path | None
) -> Iterator[pd.DataFrame]:
    """Return the rows that meet the conditions, in at least one part, for a file or not. Each keeps its label."""
    _check_size(grid, len({*names, *grid.echoed}), filtered=where is not None, to=to)
    grid.check()
    conditions = conditions_from(where, grid, names)
    results = Results(grid.base, grid.choices, [*names, *results_read(conditions, grid)])

    def frame(pieces: list[_Rows]) -> pd.DataFrame:
        numbers, columns = _joined(pieces or [(np.empty(0, np.int64), results.allocated(0))])
        part = results.frame(columns, grid.base.system.faults, pd.Index(numbers))
        remember(part, grid.base, grid.choices, resize=grid.resize)
        return part

    def parts() -> Iterator[pd.DataFrame]:
        blocks = cut(grid.shape, _BLOCK_ROWS, least_run=1)
        threads = workers if blocks.count > 1 else 1
        pieces: list[_Rows] = []
        given = False
        for found in run(
            _Sieve(grid, results, conditions), blocks, workers=threads, size=rows_in, total=grid.rows, executor=executor
        ):
            pieces += found
            if sum(len(numbers) for numbers, _ in pieces) >= _LEAST_PART_ROWS:
                yield frame(pieces)
                pieces, given = [], True
        if pieces or not given:
            yield frame(pieces)

    return parts()


def gathered(parts: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Return some parts as one frame, or refuse once it is clear that they won't fit."""
    kept, rows = [], 0
    for part in parts:
        kept.append(part)
        check_memory(rows := rows + len(part), len(part.columns))
    frame = pd.concat(kept)
    return frame.assign(**{name: frame[name].cat.remove_unused_categories() for name in ("problem", "warning")})
