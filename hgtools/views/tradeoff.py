"""The trade-off chart: each valid design as a point, with the Pareto front."""

from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.ledger.kind import Kind
from hgtools.study.frames import Names, column_in, names_in
from hgtools.study.memo import kind_of, recall
from hgtools.study.pareto import front_positions
from hgtools.views.style import CATEGORY_COLOURS, INK, SCALE, as_text, in_a_sentence, page, series_colours, words_for

MAX_POINTS = 20_000
MAX_FACETS = 24
MAX_COLOUR_NAMES = 24
_MAX_LEGEND_NUMBERS = 12
_WEBGL_FROM_POINTS = 2_000
_FACETS_ACROSS = 3
_FRONT_MARKERS_UP_TO = 200


@dataclass(frozen=True)
class Facet:
    """One panel's designs, as positions in the frame."""

    title: str
    points: Array
    front: Array


@dataclass(frozen=True)
class Tradeoff:
    """What the chart shows, before anything is drawn."""

    frame: pd.DataFrame
    kind: Kind
    x: str
    y: str
    color: str | None
    minimised: list[str]
    facets: list[Facet]
    valid_designs: int
    title: str
    hover_columns: list[str]

    @property
    def subtitle(self) -> str:
        shown, designs = sum(len(facet.points) for facet in self.facets), len(self.frame)
        words = f"{self.valid_designs:,} valid design{'' if self.valid_designs == 1 else 's'} of {designs:,}"
        if not self.valid_designs and "problem" in self.frame and designs:
            return f"{words}. The commonest problem: {self.frame['problem'].mode().iloc[0]}."
        sample = f"; a sample of {shown:,} is shown, with the front of them all" if shown < self.valid_designs else ""
        ways = " and ".join(
            f"{'less' if name in self.minimised else 'more'} {in_a_sentence(self.kind.title(name))}"
            for name in (self.x, self.y)
        )
        return f"{words}{sample}. The front has {ways}."


def prepare(
    frame: pd.DataFrame,
    x: str | None,
    y: str | None,
    color: str | None,
    facet: str | None,
    minimise: Names,
    maximise: Names,
    title: str | None,
) -> Tradeoff:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"expected a study's DataFrame, not {type(frame).__name__}")
    kind, memo = kind_of(frame), recall(frame)
    x, y = column_in(frame, x or kind.tradeoff[0]), column_in(frame, y or kind.tradeoff[1])
    color, facet = (name and column_in(frame, name) for name in (color, facet))
    less, more = ([column_in(frame, name) for name in names_in(names)] for names in (minimise, maximise))
    for name in {*less, *more} - {x, y}:
        raise InputError(f'"{name}" isn\'t on an axis: the front is of x and y')
    minimised = [
        name
        for name in (x, y)
        if name in less or (name not in more and name in kind.columns and kind.columns[name].better == "less")
    ]

    valid = np.flatnonzero(frame["valid"].to_numpy(dtype=bool)) if "valid" in frame else np.arange(len(frame))
    groups: dict[str, Array] = {"": valid}
    if facet and len(valid):
        codes, values = pd.factorize(frame[facet].iloc[valid], sort=True, use_na_sentinel=False)
        if len(values) > MAX_FACETS:
            raise InputError(f'facet: "{facet}" has {len(values):,} values, and the limit is {MAX_FACETS} panels')
        groups = {f"{kind.title(facet)}: {words_for(value)}": valid[codes == code] for code, value in enumerate(values)}

    axes, random = list(dict.fromkeys([x, y])), np.random.default_rng(0)
    facets = []
    for name, rows in groups.items():
        front = rows[
            front_positions(
                frame[axes].iloc[rows],
                [each for each in axes if each in minimised],
                [each for each in axes if each not in minimised],
            )
        ]
        front = front[~frame[axes].iloc[front].duplicated().to_numpy()]
        front = front[np.argsort(frame[x].to_numpy()[front], kind="stable")]
        allowed = ceil(MAX_POINTS * len(rows) / max(len(valid), 1))
        facets.append(
            Facet(name, rows if len(rows) <= allowed else np.sort(random.choice(rows, allowed, replace=False)), front)
        )
    varied = [each.column for each in memo.varied if each.column in frame] if memo else []
    subject = f"{memo.base.name}: {in_a_sentence(kind.title(y))}" if memo else kind.title(y).partition(" (")[0]
    title = title or f"{subject} against {in_a_sentence(kind.title(x))}"
    hover = list(dict.fromkeys(["name"] * ("name" in frame) + varied + [color] * bool(color)))
    return Tradeoff(
        frame,
        kind,
        x,
        y,
        color,
        minimised,
        facets,
        len(valid),
        title,
        [name for name in hover if name and name not in axes],
    )


def _hover_cells(column: pd.Series[Any] | pd.Index[Any], rows: Array) -> Array:
    if pd.api.types.is_any_real_numeric_dtype(column.dtype):
        return np.asarray(column.to_numpy()[rows])
    codes, values = pd.factorize(column.take(rows), use_na_sentinel=False)
    return np.asarray(np.array([as_text(words_for(value)) for value in values], dtype=object)[codes])


def _hover(chart: Tradeoff, rows: Array) -> dict[str, Any]:
    frame, title = chart.frame, chart.kind.title
    cells = [_hover_cells(frame.index, rows), *(_hover_cells(frame[name], rows) for name in chart.hover_columns)]
    lines = [f"{as_text(title(chart.x))}: %{{x:,.6~f}}", f"{as_text(title(chart.y))}: %{{y:,.6~f}}"]
    lines += [f"{as_text(title(name))}: %{{customdata[{place}]}}" for place, name in enumerate(chart.hover_columns, 1)]
    return {
        "customdata": np.column_stack(cells),
        "hovertemplate": "<br>".join([*lines, "Row %{customdata[0]}<extra></extra>"]),
    }


def _points(chart: Tradeoff, rows: Array) -> dict[str, Any]:
    x, y = (chart.frame[name].to_numpy(dtype=np.float64)[rows] for name in (chart.x, chart.y))
    return {"x": x, "y": y, **_hover(chart, rows)}


def _colour_groups(chart: Tradeoff) -> dict[Any, str] | None:
    """Return the colour of each value, or None if there are so many numbers that a scale suits them."""
    if chart.color is None:
        return None
    column = chart.frame[chart.color].iloc[np.concatenate([facet.points for facet in chart.facets])]
    values = list(pd.factorize(column, sort=True, use_na_sentinel=False)[1])
    if pd.api.types.is_any_real_numeric_dtype(column.dtype) and len(values) > _MAX_LEGEND_NUMBERS:
        return None
    if len(values) > MAX_COLOUR_NAMES:
        raise InputError(f'color: "{chart.color}" has {len(values):,} names, and the limit is {MAX_COLOUR_NAMES}')
    return dict(zip(values, series_colours(values), strict=True))


def traces(chart: Tradeoff) -> list[tuple[dict[str, Any], Array]]:
    """Return each trace, with the positions in the frame of its points."""
    shown = sum(len(facet.points) for facet in chart.facets)
    common = {"type": "scattergl" if shown > _WEBGL_FROM_POINTS else "scatter"}
    dot = {"size": 5 if shown > _WEBGL_FROM_POINTS else 8, "opacity": 0.75}
    groups, symbols = _colour_groups(chart), ("circle", "square", "diamond")
    found, in_legend = [], set()

    def add(panel: int, rows: Array, name: str, **style: Any) -> None:
        axes = {"xaxis": f"x{panel + 1}" if panel else "x", "yaxis": f"y{panel + 1}" if panel else "y"}
        legend = {"name": as_text(name), "legendgroup": name, "showlegend": bool(name) and name not in in_legend}
        found.append((common | axes | legend | _points(chart, rows) | {"mode": "markers"} | style, rows))
        in_legend.add(name)

    for panel, facet in enumerate(chart.facets):
        if chart.color is None:
            add(panel, facet.points, "Designs", marker=dot | {"color": CATEGORY_COLOURS[0]})
        elif groups is None:
            add(
                panel,
                facet.points,
                "",
                marker=dot
                | {
                    "color": chart.frame[chart.color].to_numpy(dtype=np.float64)[facet.points],
                    "coloraxis": "coloraxis",
                },
            )
        else:
            column = chart.frame[chart.color].iloc[facet.points]
            is_names = not pd.api.types.is_any_real_numeric_dtype(column.dtype)
            for place, (value, colour) in enumerate(groups.items()):
                if len(rows := facet.points[(column.isna() if pd.isna(value) else column == value).to_numpy()]):
                    symbol = symbols[place // len(CATEGORY_COLOURS) if is_names else 0]
                    add(
                        panel,
                        rows,
                        words_for(value),
                        marker=dot | {"color": colour, "symbol": symbol},
                        legendrank=place,
                    )
        # A staircase: between two designs on the front, the better y isn't to be had.
        line = {"color": INK, "width": 1.5, "shape": "hv" if chart.x in chart.minimised else "vh"}
        rings = {"size": 11 if len(facet.front) <= _FRONT_MARKERS_UP_TO else 4, "color": INK, "symbol": "circle-open"}
        add(panel, facet.front, "Pareto front", mode="lines+markers", line=line, marker=rings)
    return found


def layout(chart: Tradeoff) -> dict[str, Any]:
    title = chart.kind.title
    across = min(len(chart.facets), _FACETS_ACROSS if len(chart.facets) != 4 else 2)
    down = ceil(len(chart.facets) / across)
    colour_title = as_text(title(chart.color)) if chart.color else ""
    has_scale = chart.color is not None and _colour_groups(chart) is None
    settings: dict[str, Any] = page(chart.title, chart.subtitle) | {
        "height": 220 + 300 * down,
        "legend": {"orientation": "h", "y": -0.2 / down, "title": {"text": ""}}
        if has_scale
        else {"title": {"text": colour_title}, "tracegroupgap": 0, "orientation": "v", "y": 1},
        "coloraxis": {"colorscale": SCALE, "colorbar": {"title": {"text": colour_title}}},
        "annotations": [],
    }
    for panel, facet in enumerate(chart.facets):
        row, column = divmod(panel, across)
        number = str(panel + 1) if panel else ""
        left, top = column / across, 1 - row / down
        width, height = 1 / across - 0.03 * (across > 1), (1 - 0.2 * (down > 1)) / down
        top -= 0.04 / down * bool(facet.title)
        is_lowest = panel + across >= len(chart.facets)
        settings[f"xaxis{number}"] = {
            "domain": [left, left + width],
            "anchor": f"y{number}",
            "title": {"text": as_text(title(chart.x)) if is_lowest else ""},
        } | ({"matches": "x"} if panel else {})
        settings[f"yaxis{number}"] = {
            "domain": [max(top - height, 0), top],
            "anchor": f"x{number}",
            "title": {"text": "" if column else as_text(title(chart.y))},
            "showticklabels": not column,
        } | ({"matches": "y"} if panel else {})
        if facet.title:
            settings["annotations"].append(
                {
                    "text": as_text(facet.title),
                    "x": left + width / 2,
                    "y": top,
                    "xref": "paper",
                    "yref": "paper",
                    "xanchor": "center",
                    "yanchor": "bottom",
                    "showarrow": False,
                }
            )
    return settings
