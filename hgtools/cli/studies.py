"""Commands that evaluate many designs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hgtools.catalogue.files import about
from hgtools.cli.choices import column_names, parse_choices
from hgtools.cli.options import (
    ColumnsOption,
    DesignArgument,
    OutOption,
    ResizeOption,
    RulesOption,
    SchedulerOption,
    ThemeOption,
    WhereOption,
    WorkersOption,
)
from hgtools.errors import InputError
from hgtools.formats.design_files import load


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
    theme: ThemeOption = "light",
    columns: ColumnsOption = None,
    resize: ResizeOption = True,
    rules: RulesOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Evaluate every combination of some choices. Without --chart, there may be more than fit in memory."""
    from hgtools.cli.output import deliver
    from hgtools.formats.result_tables import check_table_path
    from hgtools.parallel.cluster import connected
    from hgtools.study.sweep import sweep as whole_sweep
    from hgtools.study.sweep import sweep_in_parts

    if not chart and any((x, y, colour, facet, theme != "light")):
        raise InputError("--x, --y, --colour, --facet and --theme go with --chart FILE")
    if out:
        check_table_path(out)
    if chart:
        from hgtools.views import charts

        charts.check_chart_path(chart)
    base = load(design, rules)
    vary = parse_choices(base, choices)
    wanted = column_names(columns) + [name for name in (x, y, colour, facet) if name and base.system.column_name(name)]
    with connected(scheduler) as executor:
        options = {
            "where": where or None,
            "columns": wanted,
            "resize": resize,
            "workers": workers,
            "executor": executor,
        }
        if not chart:
            deliver(sweep_in_parts(base, vary, to=out, **options), out)
            return
        frame = whole_sweep(base, vary, out=None, **options)
    charts.save(charts.tradeoff(frame, x, y, colour or frame.columns[0], facet), chart, theme=theme)
    print(f"Wrote the chart to {chart}", file=sys.stderr)
    deliver([frame], out)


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
    from hgtools.cli.output import deliver
    from hgtools.formats.candidate_tables import read_candidates
    from hgtools.formats.result_tables import check_table_path
    from hgtools.study.expressions import Expression
    from hgtools.study.frames import rows_where
    from hgtools.study.table import evaluate

    if out:
        check_table_path(out)
        if out.resolve() == table.resolve():
            raise InputError(f"{out}: this is the table being read; write the results to another file")
    design = load(base, rules)
    with about("--where"):
        conditions = [Expression(text) for text in where or ()]
    candidates = read_candidates(table)
    wanted = column_names(columns) + [
        name for each in conditions for name in each.names if design.system.column_name(name)
    ]
    with about(table):
        frame = evaluate(candidates, design, columns=wanted, resize=resize)
    with about("--where"):
        for condition in conditions:
            frame = rows_where(frame, condition)
    deliver([frame], out)
