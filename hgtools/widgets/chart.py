"""A plotly chart that is redrawn in place.

plotly's FigureWidget sends each change as a message. Those sent before the page is ready are lost, and so are all
of them when the page is reloaded. This holds the whole figure as its state.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import anywidget
import plotly.graph_objects as go
import traitlets
from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from hgtools.widgets.surface import static


class Chart(anywidget.AnyWidget):
    """`clicked` is given the places of a trace and of its point."""

    # plotly.js puts itself in `module.exports`.
    _esm = f"const module = {{ exports: {{}} }};\n{get_plotlyjs()};\n{static('chart.js')}"
    drawn = traitlets.Unicode("{}").tag(sync=True)
    file_name = traitlets.Unicode().tag(sync=True)

    def __init__(self, file_name: str, clicked: Callable[[int, int], None] | None = None) -> None:
        super().__init__(file_name=file_name)
        self._figure: dict[str, Any] = {}
        if clicked:
            self.on_msg(lambda _chart, message, _buffers: clicked(message["trace"], message["point"]))

    def draw(self, traces: Sequence[Mapping[str, Any]], layout: Mapping[str, Any]) -> None:
        self._figure = {"data": traces, "layout": layout}
        self.drawn = to_json_plotly(self._figure)

    @property
    def figure(self) -> go.Figure:
        return go.Figure(self._figure)
