"""Sliders that sweep a design and redraw its trade-off chart."""

import html
from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets
import pandas as pd
import plotly.graph_objects as go

from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.arrays import Array
from hgtools.ledger.design import Design
from hgtools.ledger.paths import value_at
from hgtools.study.pick import pick
from hgtools.study.sweep import sweep
from hgtools.views import tradeoff

_STEPS_EITHER_SIDE = 2
_MOST_PROBLEMS_LISTED = 4


class Explorer(widgets.VBox):  # type: ignore[misc]
    """`frame` is the sweep on show, `choices` what it varies, and `picked` the design last clicked."""

    def __init__(self, base: Design, ranges: Mapping[str, Any]) -> None:
        self.base, self.picked = base, base
        self.frame = pd.DataFrame()
        kind = base.system
        spans = {name: self._around_base(name, limits) for name, limits in kind.sliders.items()}
        spans |= {kind.choice_name(name): _span(name, values) for name, values in ranges.items()}
        self.sliders = {name: self._slider(name, span) for name, span in spans.items()}

        numbers = [name for name, column in kind.columns.items() if column.type != "name"]
        names = [name for name in kind.basic_columns if name in kind.columns and name not in numbers]
        x, y, colour = kind.explorer_axes
        self.x, self.y = (
            self._menu(title, [*self.sliders, *numbers], name) for title, name in (("Across", x), ("Up", y))
        )
        self.colour = self._menu("Colour", [*self.sliders, *numbers, *names], colour)
        self.figure = go.FigureWidget()
        self.status, self.sheet = widgets.HTML(), widgets.HTML()
        wrapping = widgets.Layout(flex_flow="row wrap")
        controls = [
            widgets.HBox(list(self.sliders.values()), layout=wrapping),
            widgets.HBox([self.x, self.y, self.colour], layout=wrapping),
        ]
        super().__init__([*controls, self.figure, self.status, self.sheet])
        self.redraw()
        for control in (*self.sliders.values(), self.x, self.y, self.colour):
            control.observe(lambda _: self.redraw(), "value")

    def _around_base(self, name: str, limits: range) -> range:
        value = int(value_at(self.base.spec, self.base.system.choice_path(name)) or 0)
        return range(
            max(value - _STEPS_EITHER_SIDE, min(limits.start, value)),
            min(value + _STEPS_EITHER_SIDE, max(limits[-1], value)) + 1,
            limits.step,
        )

    def _slider(self, name: str, span: range) -> Any:
        limits = self.base.system.sliders.get(name, span)
        return widgets.IntRangeSlider(
            value=(span.start, span[-1]),
            min=min(limits.start, span.start) if span.step == 1 else span.start,
            max=max(limits[-1], span[-1]) if span.step == 1 else span[-1],
            step=span.step,
            description=self.base.system.title(name),
            continuous_update=False,
            style={"description_width": "7em"},
            layout=widgets.Layout(width="26em"),
        )

    def _menu(self, title: str, names: list[str], chosen: str) -> Any:
        options = [(self.base.system.title(name), name) for name in dict.fromkeys(names)]
        return widgets.Dropdown(options=options, value=chosen, description=title)

    @property
    def choices(self) -> dict[str, range]:
        return {name: range(slider.value[0], slider.value[1] + 1, slider.step) for name, slider in self.sliders.items()}

    def redraw(self) -> None:
        """Sweep the sliders' ranges, and show the result."""
        axes = self.x.value, self.y.value, self.colour.value
        try:
            self.frame = sweep(
                self.base, self.choices, columns=[name for name in axes if name in self.base.system.columns]
            )
            chart = tradeoff.prepare(self.frame, *axes, None, None, None, None)
            traces = tradeoff.traces(chart)
        except InputError as error:
            self.status.value = f"<b>{html.escape(str(error))}</b>"
            return
        self._draw(traces, tradeoff.layout(chart))
        self.status.value = self._why_invalid() + " Click a point to see its sheet."

    def _draw(self, traces: list[tuple[dict[str, Any], Array]], layout: dict[str, Any]) -> None:
        figure = self.figure
        if figure.data:
            del layout["template"]
        figure.data = ()
        figure.add_traces([trace for trace, _ in traces])
        figure.update_layout(layout, xaxis_autorange=True, yaxis_autorange=True)
        self._rows_by_trace = [rows for _, rows in traces]
        for trace in figure.data:
            trace.on_click(self._clicked)

    def _why_invalid(self) -> str:
        counts = self.frame["problem"].value_counts()
        counts = counts[counts > 0]
        listed = "; ".join(
            f"{html.escape(str(problem))} ({count:,})" for problem, count in counts.head(_MOST_PROBLEMS_LISTED).items()
        )
        return (
            f"Left out: {listed}{'; and others' * (len(counts) > _MOST_PROBLEMS_LISTED)}."
            if listed
            else "Every design is valid."
        )

    def _clicked(self, _trace: Any, points: Any, _state: Any) -> None:
        if points.point_inds:
            self.show(int(self._rows_by_trace[points.trace_index][points.point_inds[0]]))

    def show(self, label: int) -> None:
        """Show the sheet of a row of `frame`, and make its design `picked`."""
        self.picked = pick(self.frame, label)
        self.sheet.value = self.picked.sheet()._repr_html_()


def _span(name: str, values: Any) -> range:
    span = range(values, values + 1) if type(values) is int else values
    if not isinstance(span, range) or span.step < 1 or not span:
        raise InputError(f"{name}: a slider takes a rising range, such as range(9, 16), not {values!r}")
    return span


def explore(
    base: DesignLike, vary: Mapping[str, range] | None = None, /, *, rules: Rules = None, **ranges: range
) -> Explorer:
    """Return sliders for tech level, thrust, jump and armour that redraw a trade-off chart with its Pareto front.

    Give a range to set where a slider starts, or to add one: `explore(scout, tons=range(100, 501, 100))`.
    """
    return Explorer(load(base, rules), {**(vary or {}), **ranges})
