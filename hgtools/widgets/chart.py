"""A chart that is redrawn in place."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go


def blank_chart(file_name: str) -> Any:
    chart = go.FigureWidget(layout={"template": {}, "autosize": True})
    picture = {"filename": file_name, "scale": 2}
    unwanted = ["select2d", "lasso2d", "autoScale2d"]
    # FigureWidget has no public way to take plotly's configuration.
    chart._config = {"displaylogo": False, "toImageButtonOptions": picture, "modeBarButtonsToRemove": unwanted}
    return chart


def redraw(chart: Any, traces: Sequence[Mapping[str, Any]], layout: Mapping[str, Any]) -> None:
    """Replace all that a chart shows. One unchecked update is ten times as fast as adding traces, and can't flicker."""
    kept = 0
    while kept < min(len(traces), len(chart.data)) and chart.data[kept].type == traces[kept]["type"]:
        kept += 1
    if kept < len(chart.data):
        chart.data = chart.data[:kept]
    if kept < len(traces):
        chart.add_traces([{"type": trace["type"]} for trace in traces[kept:]])
    keys = {key for trace in (*chart._data, *traces) for key in trace} - {"type", "uid"}
    restyled = {key: [trace.get(key) for trace in traces] for key in keys}
    chart.plotly_update(restyled, dict.fromkeys(chart._layout) | dict(layout), list(range(len(traces))))
