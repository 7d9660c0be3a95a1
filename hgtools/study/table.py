"""Evaluating a table of unrelated candidates."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from hgtools.catalogue.names import listed, name_key, nearest
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.arrays import Array
from hgtools.ledger.design import Design
from hgtools.ledger.kind import Kind
from hgtools.ledger.ledger import Fault
from hgtools.parallel.running import run, worker_count
from hgtools.study.candidates import Candidates, Structure
from hgtools.study.choices import MAX_STRUCTURES, BadValue, Choice, table_choice
from hgtools.study.memo import Memo, recall, remember
from hgtools.study.memory import check_memory
from hgtools.study.results import Results, result_columns

CHUNK_ROWS = 32_768
_LABELS = ("name", "notes")
_MISSPELT_FROM_LIKENESS = 0.75


@dataclass(frozen=True)
class Chunk:
    structure: Structure
    unvaried: frozenset[str]
    rows: slice | Array
    size: int


def choice_for_column(kind: Kind, header: object) -> str | None:
    """Return the choice that a column sets; None for a result, a name or a note; or refuse a misspelt one."""
    name = str(header)
    if name_key(name) in map(name_key, _LABELS):
        return None
    try:
        choice = kind.choice_name(name)
    except InputError as error:
        if "." in name and name_key(name.partition(".")[0]) in map(name_key, kind.model.__pydantic_fields__):
            raise InputError(f'column "{name}": {error}') from None
        known = [*kind.short_names, *kind.model.__pydantic_fields__]
        alike = [each for each in nearest(name, known, cutoff=_MISSPELT_FROM_LIKENESS) if each not in _LABELS]
        if alike and not kind.column_name(name):
            raise InputError(
                f'column "{name}" looks like a misspelt choice. Did you mean {listed(alike)}? If it is a note, '
                "rename it"
            ) from None
        return None
    return None if choice in kind.columns and choice not in kind.short_names else choice


def _choices(base: Design, table: pd.DataFrame, memo: Memo | None) -> dict[Any, Choice]:
    """Return the choice in each column that has one. In a study's own frame, the results aren't choices."""
    remembered = {each.column: each for each in memo.varied} if memo else {}
    choices = {}
    for header in table.columns:
        varied = remembered.get(header)
        name = (
            (header if header in base.system.short_names else varied.path)
            if varied
            else choice_for_column(base.system, header)
        )
        if name is None or (memo and not varied and header in base.system.columns and "valid" in table.columns):
            continue
        choices[header] = table_choice(base, name, table[header], varied.options if varied else {})
        choices[header].column = varied.column if varied else choices[header].column
    return choices


def _chunks(candidates: Candidates, rows: int) -> Iterator[Chunk]:
    """Group the rows that share a structure and the same empty cells, and cut the groups to size."""
    gappy = [choice for choice in candidates.choices if choice.unvaried is not None]
    keys = [choice.values for choice in candidates.structural] + [choice.unvaried for choice in gappy]
    if not keys:
        candidates.prepare(())
        for start in range(0, rows, CHUNK_ROWS):
            yield Chunk((), frozenset(), slice(start, start + CHUNK_ROWS), min(CHUNK_ROWS, rows - start))
        return
    groups = pd.DataFrame(dict(enumerate(keys))).groupby(list(range(len(keys)))).indices
    if len(groups) > MAX_STRUCTURES:
        raise InputError(
            f"the lists and switches make {len(groups):,} combinations, and the limit is {MAX_STRUCTURES:,}"
        )
    for members in groups.values():
        structure = tuple(choice.values.item(members[0]) for choice in candidates.structural)
        unvaried = frozenset(
            choice.path for choice in gappy if choice.unvaried is not None and choice.unvaried[members[0]]
        )
        candidates.prepare(structure, unvaried)
        for start in range(0, len(members), CHUNK_ROWS):
            part = np.asarray(members[start : start + CHUNK_ROWS])
            yield Chunk(structure, unvaried, part, len(part))


def evaluate(
    candidates: pd.DataFrame | Mapping[str, Any] | Iterable[Mapping[str, Any]],
    base: DesignLike | None = None,
    *,
    resize: bool = True,
    columns: str | Iterable[str] = (),
    rules: Rules = None,
    workers: int | None = None,
) -> pd.DataFrame:
    """Return the results of each row of a table that has a column for each choice that varies.

    The index is kept, and so is any column that is neither a choice nor a result. The options are `sweep`'s.
    """
    table = _as_frame(candidates)
    memo = recall(table)
    if base is None and memo is None:
        raise InputError("say which design the candidates are variants of: evaluate(candidates, base=...)")
    design = load(memo.base if base is None and memo else base, rules)  # type: ignore[arg-type]
    kind, threads = design.system, worker_count(workers)
    stale = [
        name for header in table.columns if (name := kind.column_name(str(header))) and name not in kind.short_names
    ]
    names = result_columns(kind, [*([columns] if isinstance(columns, str) else columns), *stale])
    check_memory(len(table), len(names))
    try:
        by_header = _choices(design, table if len(table) else table.iloc[:, :0], memo)
        if len(table) and not by_header:
            raise InputError(f"no column is a choice, such as {listed(list(kind.short_names)[:4])} or a dotted path")
        checked = Candidates(design, list(by_header.values()), resize=resize)
        chunks = list(_chunks(checked, len(table)))
    except BadValue as error:
        raise InputError(f"row {table.index[error.position or 0]}: {error}") from None

    results = Results(design, checked.choices, names)
    arrays = results.allocated(len(table))

    def fill(chunk: Chunk) -> set[Fault]:
        values = [choice.values[chunk.rows] for choice in checked.arrays]
        evaluation = checked.evaluate(
            chunk.structure, [each if chunk.size > 1 else each.item() for each in values], chunk.unvaried
        )
        for name in results.names:
            arrays[name][chunk.rows] = evaluation.figure(name)
        for choice in results.echoed:
            arrays[choice.column][chunk.rows] = choice.values[chunk.rows]
        return evaluation.ledger.faults

    threads = threads if len(chunks) > 1 and len(table) / len(chunks) > CHUNK_ROWS / 4 else 1
    faults = run(fill, chunks, workers=threads, size=lambda chunk: chunk.size, total=len(table))
    frame = results.frame(arrays, chain.from_iterable(faults), table.index)
    for choice in results.echoed:
        if choice.unvaried is not None:
            frame[choice.column] = frame[choice.column].mask(choice.unvaried)
    carried = [header for header in table.columns if header not in by_header and not kind.column_name(str(header))]
    for position, header in enumerate(carried):
        frame.insert(position, header, table[header])
    remember(frame, design, checked.choices, resize=resize)
    return frame


def _as_frame(candidates: Any) -> pd.DataFrame:
    try:
        table = candidates if isinstance(candidates, pd.DataFrame) else pd.DataFrame(candidates)
    except (TypeError, ValueError) as error:
        raise InputError(f"expected a DataFrame of candidates, with a column for each choice ({error})") from None
    if not table.columns.is_unique:
        raise InputError(f'the column "{table.columns[table.columns.duplicated()][0]}" appears twice')
    return table
