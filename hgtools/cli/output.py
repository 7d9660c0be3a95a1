"""Giving tables to the user: in a file, down a pipe as CSV, or on the terminal."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd

from hgtools.formats.result_tables import write_csv_parts, write_results
from hgtools.ledger.working import figure
from hgtools.study.memo import kind_of
from hgtools.views.sheets import printable

_TERMINAL_ROWS = 30
_WIDEST_CELL = 60


def _cell(value: object) -> str:
    if value is None or value != value:
        return ""
    return figure(value, 3) if isinstance(value, float | int) and not isinstance(value, bool) else str(value)


def print_aligned(table: pd.DataFrame) -> None:
    text = table.astype(object).map(_cell).to_string(index=False, max_colwidth=_WIDEST_CELL) if len(table) else ""
    print(*map(printable, text.splitlines()), sep="\n")


def deliver_table(table: pd.DataFrame, out: Path | None) -> None:
    """Give a small table whole, with its index as the first column."""
    table = table.reset_index()
    if out:
        write_results([table], out)
    elif sys.stdout.isatty():
        print_aligned(table)
    else:
        write_csv_parts([table], sys.stdout.buffer)


def deliver(parts: Iterable[pd.DataFrame], out: Path | None, last: Sequence[str] = ("problem",)) -> None:
    """Give a study's frame, in one part or more. A terminal gets its first rows and its main columns, then `last`."""
    designs = valid = 0

    def counted() -> Iterator[pd.DataFrame]:
        nonlocal designs, valid
        for part in parts:
            designs, valid = designs + len(part), valid + int(part["valid"].sum())
            yield part

    if out:
        write_results(counted(), out)
        print(f"Wrote {designs:,} designs, {valid:,} valid, to {out}", file=sys.stderr)
    elif sys.stdout.isatty():
        [head, *_] = (part.head(_TERMINAL_ROWS).copy() for part in counted())
        kind = kind_of(head)
        asked = [name for name in head if name in kind.columns and name not in kind.basic_columns]
        print_aligned(
            head[list(dict.fromkeys([*head.columns[: list(head).index("valid")], *kind.tradeoff, *asked, *last]))]
        )
        print(f"{designs:,} designs, {valid:,} valid. For every row and column, use --out FILE or a pipe.")
    else:
        write_csv_parts(parts, sys.stdout.buffer)
