"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

DesignArgument = Annotated[str, typer.Argument(metavar="DESIGN", help="A library name or a design file.")]
RulesOption = Annotated[
    Path | None, typer.Option("--rules", metavar="PATH", help="A folder or workbook of your own tables.")
]
OutOption = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Write the results as .csv, .xlsx or .parquet.")
]
WhereOption = Annotated[
    list[str] | None,
    typer.Option("--where", metavar="EXPR", help='Keep the rows that meet a condition: "valid and total_mcr <= 150".'),
]
ColumnsOption = Annotated[
    list[str] | None, typer.Option("--columns", metavar="NAMES", help='More results, separated by commas, or "all".')
]
ResizeOption = Annotated[bool, typer.Option(help="Let the stated power, staterooms and so on follow each candidate.")]
WorkersOption = Annotated[int | None, typer.Option("--workers", help="Cores to use; by default, all.")]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Do the work on this Dask cluster.")
]
BudgetOption = Annotated[float | None, typer.Option("--budget", "--budget-mcr", metavar="MCR", help="The most to pay.")]
ThemeOption = Annotated[str, typer.Option("--theme", help="The charts' style: light, dark or print.")]
ChartOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a chart as .html, .png, .svg or .pdf.")]
