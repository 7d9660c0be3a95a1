"""Commands that evaluate many designs."""

import re
import sys
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hgtools.catalogue.files import about
from hgtools.cli.options import ColumnsOption, DesignArgument, OutOption, ResizeOption, RulesOption, WhereOption
from hgtools.errors import InputError
from hgtools.formats.design_files import load
from hgtools.ledger.design import Design
from hgtools.views.sheets import printable

if TYPE_CHECKING:
    import pandas as pd

    from hgtools.study.expressions import Expression

_NUMBER = r"(-?\d{1,15}(?:\.\d{1,9})?)"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?:(?:\.\.|:){_NUMBER})?")
_MAX_LISTED = 1_000_000
_TERMINAL_ROWS = 30


def _range(name: str, first: str, last: str, step: str | None) -> range | list[float]:
    start, end, stride = Decimal(first), Decimal(last), Decimal(step or 1)
    if stride <= 0 or end < start:
        raise InputError(f"{name}: a range runs upwards, as in 9..15 or 100..1000:100")
    if all(number == int(number) for number in (start, stride)):
        return range(int(start), int(end) + 1, int(stride))
    if (count := int((end - start) / stride) + 1) > _MAX_LISTED:
        raise InputError(f"{name}: {count:,} values is more than the limit of {_MAX_LISTED:,}")
    return [float(start + place * stride) for place in range(count)]


def parse_choices(base: Design, arguments: list[str]) -> dict[str, Any]:
    """Return the choices in arguments such as tl=9..15, tons=100..1000:100 and armour=0,4,8."""
    from hgtools.formats.candidate_tables import typed

    choices: dict[str, Any] = {}
    for argument in arguments:
        written, equals, text = argument.partition("=")
        if not equals or not text.strip():
            raise InputError(f'"{argument}" isn\'t a choice: write tl=9..15, tons=100..1000:100 or armour=0,4,8')
        name = base.system.choice_name(written.strip())
        if name in choices:
            raise InputError(f"{name} is given twice")
        parts = [part.strip() for part in text.split(",") if part.strip()]
        if any(re.fullmatch(r"0\d\d(\.\..*)?", part) for part in parts):
            raise InputError(f'{name}: commas separate values, so write "{text}" without thousands marks')
        spans = [
            _range(name, *match.groups()) if (match := _RANGE.fullmatch(part)) else [typed(part, name)]
            for part in parts
        ]
        if len(spans) > 1 and sum(map(len, spans)) > _MAX_LISTED:
            raise InputError(f"{name}: a list takes up to {_MAX_LISTED:,} values")
        choices[name] = spans[0] if len(spans) == 1 else [value for span in spans for value in span]
    return choices


def _conditions(where: list[str] | None) -> list[Expression]:
    from hgtools.study.expressions import Expression

    with about("--where"):
        return [Expression(text) for text in where or ()]


def _wanted_columns(base: Design, columns: list[str] | None, mentioned: list[str | None]) -> list[str]:
    asked = [name.strip() for names in columns or () for name in names.split(",")]
    return asked + [name for name in mentioned if name and base.system.column_name(name)]


def _filtered(frame: pd.DataFrame, conditions: list[Expression]) -> pd.DataFrame:
    from hgtools.study.frames import rows_where

    with about("--where"):
        for condition in conditions:
            frame = rows_where(frame, condition)
    return frame


def deliver(frame: pd.DataFrame, base: Design, out: Path | None) -> None:
    """Write the results to a file; or print them, as CSV unless someone is reading the terminal."""
    from hgtools.formats.result_tables import write_csv, write_results

    summary = f"{len(frame):,} designs, {int(frame['valid'].sum()):,} valid"
    if out:
        write_results(frame, out)
        print(f"Wrote {summary}, to {out}", file=sys.stderr)
    elif sys.stdout.isatty():
        shown = list(
            dict.fromkeys(
                [
                    *frame.columns[: list(frame.columns).index("valid")],
                    *base.system.tradeoff,
                    *(name for name in frame if name in base.system.columns and name not in base.system.basic_columns),
                    "problem",
                ]
            )
        )
        table = frame[shown].head(_TERMINAL_ROWS).to_string(index=False, na_rep="") if len(frame) else ""
        print(*map(printable, table.splitlines()), sep="\n")
        print(f"{summary}. For every row and column, use --out FILE or a pipe.")
    else:
        write_csv(frame, sys.stdout.buffer)


def sweep(
    design: DesignArgument,
    choices: Annotated[
        list[str],
        typer.Argument(metavar="CHOICE...", help="tl=9..15, tons=100..1000:100, armour=0,4,8 or weapons.0.count=1,2"),
    ],
    where: WhereOption = None,
    out: OutOption = None,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a trade-off chart as .html, .png, .svg or .pdf.")
    ] = None,
    x: Annotated[str | None, typer.Option("--x", metavar="COLUMN", help="The chart's x axis.")] = None,
    y: Annotated[str | None, typer.Option("--y", metavar="COLUMN", help="The chart's y axis.")] = None,
    colour: Annotated[
        str | None,
        typer.Option(
            "--colour", "--color", metavar="COLUMN", help="What colours the points; by default, the first choice."
        ),
    ] = None,
    facet: Annotated[str | None, typer.Option(metavar="COLUMN", help="Draw a panel for each value of this.")] = None,
    columns: ColumnsOption = None,
    resize: ResizeOption = True,
    rules: RulesOption = None,
) -> None:
    """Evaluate every combination of some choices."""
    from hgtools.formats.result_tables import check_table_path
    from hgtools.study.sweep import sweep as run_sweep

    if not chart and any((x, y, colour, facet)):
        raise InputError("--x, --y, --colour and --facet go with --chart FILE")
    if out:
        check_table_path(out)
    if chart:
        from hgtools.views import charts

        charts.check_chart_path(chart)
    base, conditions = load(design, rules), _conditions(where)
    wanted = _wanted_columns(
        base, columns, [x, y, colour, facet, *(name for each in conditions for name in each.names)]
    )
    frame = _filtered(run_sweep(base, parse_choices(base, choices), columns=wanted, resize=resize), conditions)
    if chart:
        charts.save(charts.tradeoff(frame, x, y, colour or frame.columns[0], facet), chart)
        print(f"Wrote the chart to {chart}", file=sys.stderr)
    deliver(frame, base, out)


def batch(
    table: Annotated[
        Path, typer.Argument(help="A CSV, xlsx or Parquet file with a column for each choice that varies.")
    ],
    base: Annotated[str, typer.Option("--base", metavar="DESIGN", help="The design that the rows are variants of.")],
    where: WhereOption = None,
    out: OutOption = None,
    columns: ColumnsOption = None,
    resize: ResizeOption = True,
    rules: RulesOption = None,
) -> None:
    """Evaluate each row of a table of candidates."""
    from hgtools.formats.candidate_tables import read_candidates
    from hgtools.formats.result_tables import check_table_path
    from hgtools.study.table import evaluate

    if out:
        check_table_path(out)
        if out.resolve() == table.resolve():
            raise InputError(f"{out}: this is the table being read; write the results to another file")
    design, conditions = load(base, rules), _conditions(where)
    candidates = read_candidates(table)
    wanted = _wanted_columns(design, columns, [name for each in conditions for name in each.names])
    with about(table):
        frame = evaluate(candidates, design, columns=wanted, resize=resize)
    deliver(_filtered(frame, conditions), design, out)
