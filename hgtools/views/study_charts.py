"""Charts of the best that a study's choices can give, and of all its designs at once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from hgtools.errors import InputError
from hgtools.ledger.kind import Kind
from hgtools.study.added_results import with_results
from hgtools.study.frames import column_in, names_in
from hgtools.study.memo import kind_of, recall
from hgtools.views.style import INK, SCALE, as_text, in_a_sentence, page, series_colours, words_for

MAX_CELLS = 250_000
MAX_CURVES = 24
MAX_LINES = 2_000
_LABELLED_UP_TO_CELLS = 200
_TICKS_UP_TO = 25


@dataclass(frozen=True)
class _Study:
    valid: pd.DataFrame
    kind: Kind
    name: str
    varied: list[str]
    """The choices that take more than one value."""

    def title(self, column: str) -> str:
        return as_text(self.kind.title(column))

    def heading(self, words: str) -> str:
        return f"{self.name}: {words}" if self.name else words[0].upper() + words[1:]

    def column(self, name: str | None, *taken: str) -> str:
        """Return the column named or, by default, the next choice."""
        if name is None and (name := next((each for each in self.varied if each not in taken), None)) is None:
            raise InputError("this study doesn't vary enough choices for the chart: name its columns")
        if (column := column_in(self.valid, name)) in taken:
            raise InputError(f'"{column}" is used twice')
        return column

    def best(self, value: str | None, by: list[str], minimise: bool | None) -> tuple[pd.Series[Any], str]:
        """Return the best of a result for each combination of some columns, and the words for it."""
        value = column_in(self.valid, value or self.kind.tradeoff[1])
        if not pd.api.types.is_numeric_dtype(self.valid[value]):
            raise InputError(f'"{value}" holds names, not numbers')
        if minimise is None:
            minimise = value in self.kind.columns and self.kind.columns[value].better == "less"
        groups = self.valid[value].groupby([self.valid[each] for each in by], observed=True)
        words = f"{'least' if minimise else 'most'} {in_a_sentence(self.kind.title(value))}"
        return (groups.min() if minimise else groups.max()), words


def _study(frame: pd.DataFrame) -> _Study:
    column_in(frame, "valid")
    memo = recall(frame)
    varied = [each.column for each in memo.varied if each.column in frame] if memo else []
    if not frame["valid"].any():
        commonest = f": the commonest problem is {frame['problem'].mode().iloc[0]}" if len(frame) else ""
        raise InputError(f"there is no valid design to draw{commonest}")
    differing = [name for name in varied if (frame[name] != frame[name].iloc[0]).any()]
    return _Study(frame[frame["valid"]], kind_of(frame), memo.base.name if memo else "", differing)


def _axis(study: _Study, values: pd.Index[Any]) -> tuple[Any, dict[str, Any]]:
    """Return the positions of some values along an axis, and its settings."""
    axis: dict[str, Any] = {"title": {"text": study.title(str(values.name))}}
    if pd.api.types.is_any_real_numeric_dtype(values.dtype):
        return values.to_numpy(), axis | ({"tickvals": values.to_numpy()} if len(values) <= _TICKS_UP_TO else {})
    return [as_text(words_for(value)) for value in values], axis | {"type": "category"}


def heatmap(
    frame: pd.DataFrame,
    x: str | None = None,
    y: str | None = None,
    value: str | None = None,
    *,
    minimise: bool | None = None,
    minimize: bool | None = None,
    title: str | None = None,
) -> go.Figure:
    """Colour each pair of two choices by the best `value` among its valid designs. A pair with none is blank.

    By default they are the study's first two choices, and less is better for prices and the like.
    """
    frame = with_results(frame, x, y, value)
    study = _study(frame)
    x = study.column(x, *([column_in(frame, y)] if y else []))
    y = study.column(y, x)
    if frame[x].nunique() * frame[y].nunique() > MAX_CELLS:
        raise InputError(f'"{x}" and "{y}" make more than {MAX_CELLS:,} cells: choose columns with fewer values')
    best, words = study.best(value, [y, x], minimize if minimise is None else minimise)
    every = {name: pd.Index(frame[name].dropna().drop_duplicates().sort_values()) for name in (x, y)}
    cells = best.unstack().reindex(index=every[y], columns=every[x]).to_numpy(dtype=np.float64)
    (across, x_axis), (up, y_axis) = _axis(study, every[x]), _axis(study, every[y])
    trace = go.Heatmap(
        x=across,
        y=up,
        z=np.where(np.isnan(cells), None, cells),  # type: ignore[call-overload]
        colorscale=SCALE,
        reversescale=words.startswith("least"),
        colorbar={"title": {"text": study.title(str(best.name)), "side": "right"}},
        hoverongaps=False,
        hovertemplate=f"{study.title(x)}: %{{x}}<br>{study.title(y)}: %{{y}}<br>"
        f"{study.title(str(best.name))}: %{{z:,.6~f}}<extra></extra>",
    )
    if cells.size <= _LABELLED_UP_TO_CELLS:
        labels = [["" if np.isnan(cell) else words_for(cell, digits=3) for cell in row] for row in cells]
        trace.update(text=labels, texttemplate="%{text}", xgap=1, ygap=1)
    by = " and ".join(in_a_sentence(study.kind.title(name)) for name in (x, y))
    subtitle = f"The best of {len(study.valid):,} valid designs. A blank cell has none."
    layout = page(title or study.heading(f"the {words}, by {by}"), subtitle, height=560)
    return go.Figure(trace, layout | {"xaxis": x_axis | {"showgrid": False}, "yaxis": y_axis | {"showgrid": False}})


def _coinciding(lines: Mapping[Any, pd.Series[Any]]) -> str:
    """Return the words for any curves that hide one another."""
    alike = defaultdict(list)
    for key, line in lines.items():
        alike[tuple(line.items())].append(words_for(key))
    groups = [f"{', '.join(keys[:-1])} and {keys[-1]}" for keys in alike.values() if len(keys) > 1]
    return f" One curve serves for {', and one for '.join(groups)}." if groups else ""


def curves(
    frame: pd.DataFrame,
    x: str | None = None,
    y: str | None = None,
    by: str | None = "tl",
    *,
    minimise: bool | None = None,
    minimize: bool | None = None,
    title: str | None = None,
) -> go.Figure:
    """Plot the best `y` of the valid designs against the choice `x`, with a curve for each value of `by`."""
    frame = with_results(frame, x, y, by)
    study = _study(frame)
    by = next(iter(study.kind.sliders)) if by == "tl" and by not in study.kind.columns else by
    by = None if by is None or (x and column_in(frame, x) == column_in(frame, by)) else column_in(frame, by)
    groups = [by] if by else []
    if by and x is None and study.varied == [by]:
        by, groups = None, []
    x = study.column(x, *groups)
    best, words = study.best(y, [*groups, x], minimize if minimise is None else minimise)
    lines = {key: line.droplevel(0) for key, line in best.groupby(level=0, observed=True)} if by else {None: best}
    if len(lines) > MAX_CURVES:
        raise InputError(f'by: "{by}" has {len(lines):,} values, and the limit is {MAX_CURVES} curves')
    hover = f"{study.title(x)}: %{{x}}<br>{study.title(str(best.name))}: %{{y:,.6~f}}"
    traces = [
        go.Scatter(
            x=_axis(study, line.index)[0],
            y=line.to_numpy(),
            name=as_text(words_for(key)) if by else "",
            mode="lines+markers" if len(line) <= _TICKS_UP_TO * 2 else "lines",
            line={"color": colour, "width": 2.5},
            hovertemplate=hover,
        )
        for (key, line), colour in zip(lines.items(), series_colours(list(lines)), strict=True)
    ]
    heading = study.heading(f"the {words}, by {in_a_sentence(study.kind.title(x))}")
    subtitle = f"The best of {len(study.valid):,} valid designs.{_coinciding(lines)}"
    layout = page(title or heading, subtitle, height=520)
    layout |= {"xaxis": _axis(study, best.index.unique(level=-1).sort_values())[1], "showlegend": bool(by)}
    layout |= {"yaxis": {"title": {"text": study.title(str(best.name))}}}
    return go.Figure(traces, layout | {"legend": {"title": {"text": study.title(by) if by else ""}}})


def _dimension(study: _Study, column: pd.Series[Any]) -> dict[str, Any]:
    dimension: dict[str, Any] = {"label": study.title(str(column.name))}
    codes, values = pd.factorize(column, sort=True, use_na_sentinel=False)
    if not pd.api.types.is_any_real_numeric_dtype(column.dtype):
        names = [as_text(words_for(value)) for value in values]
        return dimension | {"values": codes.astype(float), "tickvals": list(range(len(names))), "ticktext": names}
    ticks = {"tickvals": list(values)} if len(values) <= _TICKS_UP_TO // 2 else {}
    return dimension | ticks | {"values": column.to_numpy(dtype=np.float64), "tickformat": ",.3~f"}


def parallel(
    frame: pd.DataFrame,
    columns: Iterable[str] | None = None,
    color: str | None = None,
    *,
    colour: str | None = None,
    title: str | None = None,
) -> go.Figure:
    """Draw each valid design as a line across its choices and results. Drag along an axis to pick out some."""
    asked = names_in(columns)
    frame = with_results(frame, *asked, color, colour)
    study = _study(frame)
    names = [column_in(frame, name) for name in asked or dict.fromkeys([*study.varied, *study.kind.tradeoff])]
    rows = study.valid.sample(min(len(study.valid), MAX_LINES), random_state=0)
    shade = _dimension(study, rows[column_in(frame, color or colour or names[-1])])
    bar = {"title": {"text": shade["label"], "side": "right"}} | {
        key: shade[key] for key in ("tickvals", "ticktext") if key in shade
    }
    trace = go.Parcoords(
        dimensions=[_dimension(study, rows[name]) for name in names],
        line={"color": shade["values"], "colorscale": SCALE, "showscale": True, "colorbar": bar},
        labelfont={"size": 13, "color": INK},
        tickfont={"size": 12, "color": INK},
        rangefont={"size": 1, "color": "rgba(0,0,0,0)"},
    )
    sample = f"; a sample of {len(rows):,} is shown" if len(rows) < len(study.valid) else ""
    layout = page(title or study.heading("every valid design"), f"{len(study.valid):,} designs{sample}.", height=560)
    layout["title"] |= {"y": 0.94}
    return go.Figure(trace, layout | {"margin": {"t": 140, "l": 110, "b": 30}})
