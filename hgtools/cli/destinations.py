"""The files that --out and --chart name. What writes them is imported only if one is asked for."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def check_destinations(chart: Path | None, out: Path | None = None) -> None:
    if chart:
        from hgtools.views.charts import check_chart_path

        check_chart_path(chart)
    if out:
        from hgtools.formats.result_tables import check_table_path

        check_table_path(out)


def write_chart(chart: Path | None, draw: Callable[[Any], Any]) -> None:
    """Save what `draw` makes with `hgtools.charts`, if a chart was asked for."""
    if chart:
        from hgtools.views import charts

        charts.save(draw(charts), chart)
        print(f"Wrote the chart to {chart}", file=sys.stderr)


def write_rows(frame: pd.DataFrame, out: Path | None) -> None:
    if out:
        from hgtools.formats.result_tables import write_results

        write_results([frame], out)
        print(f"Wrote {len(frame):,} rows to {out}", file=sys.stderr)
