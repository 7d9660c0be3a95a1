"""Charts of a battle's result."""

from textwrap import wrap
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from hgtools.contest.results import ENDINGS, Result
from hgtools.errors import InputError
from hgtools.views.style import CATEGORY_COLOURS, INK, TEMPLATE, as_text

_BLUE, _ORANGE, _GREEN, _PINK, _SKY, _RED, _GREY, _OLIVE = CATEGORY_COLOURS
_SIDE_COLOURS = {"a": _BLUE, "b": _ORANGE, "draw": _GREY}
_ENDING_COLOURS = dict(zip(ENDINGS, (_RED, _PINK, _GREEN, _SKY, _GREY), strict=True))
_STOPPED = {"armour": "#b5b5b5", "sand": _OLIVE, "screens": _SKY, "shields": _GREEN, "globe": INK}
_MOST_SOURCES = 14
_NAME_WIDTH = 24

type Panel = tuple[str, list[Any], dict[str, Any], dict[str, Any]]
"""A title, the traces, and the x and y axes."""


def _names(result: Result) -> dict[str, str]:
    a, b = ("<br>".join(map(as_text, wrap(side, _NAME_WIDTH, max_lines=3))) for side in result.sides)
    return {"a": a, "b": b, "draw": "Draw"}


def _outcomes(result: Result) -> Panel:
    summary, names = result.summary(), _names(result)
    shares = result.endings()["share"].groupby(["winner", "ending"], observed=True).sum()
    traces = [
        go.Bar(
            x=[shares.get((winner, ending), 0) for winner in names],
            y=list(names.values()),
            name=ending,
            orientation="h",
            marker_color=colour,
            hovertemplate="%{x:.1%}",
        )
        for ending, colour in _ENDING_COLOURS.items()
        if ending in shares.index.get_level_values("ending")
    ]
    share, high = summary["share"], summary["high"]
    marks = {"y": list(names.values()), "showlegend": False, "hoverinfo": "skip"}
    errors = {"array": high - share, "arrayminus": share - summary["low"], "color": INK, "thickness": 1.5}
    traces.append(go.Scatter(x=share, error_x=errors, mode="markers", marker={"color": INK, "size": 1}, **marks))
    labels = [f" {each:.1%}" for each in share]
    traces.append(go.Scatter(x=high, text=labels, mode="text", textposition="middle right", cliponaxis=False, **marks))
    x = {"title": "Share of trials, with 95% interval", "tickformat": ".0%", "range": [0, 1.15], "dtick": 0.25}
    return "Who wins, and what becomes of the loser", traces, x, {"autorange": "reversed", "type": "category"}


def _survival(result: Result) -> Panel:
    shares, names = result.survival(), _names(result)
    traces = [
        go.Scatter(x=shares.index, y=shares[side], name=names[side], mode="lines", line=line, hovertemplate="%{y:.1%}")
        for side in ("a", "b")
        for line in [{"color": _SIDE_COLOURS[side], "width": 3, "dash": "solid" if side == "a" else "dash"}]
    ]
    y = {"title": "Share of trials", "tickformat": ".0%", "range": [-0.02, 1.02]}
    return "Still in the fight", traces, _round_axis("Round", len(shares)), y


def _round_axis(title: str, rounds: int) -> dict[str, Any]:
    return {"title": title} | ({"dtick": 1} if rounds <= 12 else {})


def _rounds(result: Result) -> Panel:
    trials, traces = result.trials, []
    for winner, name in _names(result).items():
        counts = np.bincount(trials["rounds"][trials["winner"] == winner])
        if counts.any():
            label = name if winner == "draw" else f"{name} wins"
            bars = {"x": counts.nonzero()[0], "y": counts[counts > 0] / len(trials), "width": 0.8}
            traces.append(go.Bar(**bars, name=label, marker_color=_SIDE_COLOURS[winner], hovertemplate="%{y:.1%}"))
    x = _round_axis("Rounds", int(trials["rounds"].max()))
    return "How long it takes", traces, x, {"title": "Share of trials", "tickformat": ".0%"}


def _damage_sources(result: Result) -> Panel:
    frame = result.damage[result.damage[["damage", *_STOPPED]].sum(axis=1) > 0]
    frame = frame.nlargest(_MOST_SOURCES, "damage").sort_index()
    labels = [f"{as_text(source)} ({side})" for side, source in zip(frame["side"], frame["source"], strict=True)]
    bars = {"y": labels, "orientation": "h", "hovertemplate": "%{x:,.1f}"}
    traces = [
        go.Bar(x=frame["damage"].where(frame["side"] == side, 0), name=f"dealt by {name}", marker_color=colour, **bars)
        for side, name, colour in zip("ab", _names(result).values(), _SIDE_COLOURS.values(), strict=False)
        if (frame["side"] == side).any()
    ]
    traces += [
        go.Bar(x=frame[defence], name=f"stopped by {defence}", marker_color=colour, **bars)
        for defence, colour in _STOPPED.items()
        if frame[defence].any()
    ]
    x = {"title": "Points in a mean trial", "rangemode": "tozero"}
    return "Damage by source", traces, x, {"autorange": "reversed", "type": "category"}


def _subtitle(result: Result) -> str:
    if not isinstance(result, Result):
        raise InputError(f"expected the result of a battle, not {type(result).__name__}")
    return f"{as_text(result.headline)}: {len(result.trials):,} trials, seed {result.seed}"


def _alone(result: Result, panel: Any, height: int = 480) -> go.Figure:
    subtitle = _subtitle(result)
    title, traces, x, y = panel(result)
    layout = {"template": TEMPLATE, "title": {"text": title, "subtitle": {"text": subtitle}}, "height": height}
    legend = {"traceorder": "normal"}
    return go.Figure(
        traces, layout | {"xaxis": x, "yaxis": y, "barmode": "stack", "showlegend": True, "legend": legend}
    )


def outcomes(result: Result) -> go.Figure:
    """Plot each side's share of the wins, divided by what became of the loser."""
    return _alone(result, _outcomes, 360)


def survival(result: Result) -> go.Figure:
    """Plot the share of trials in which each side is still unbeaten, round by round."""
    return _alone(result, _survival)


def rounds(result: Result) -> go.Figure:
    """Plot how many rounds the trials took."""
    return _alone(result, _rounds)


def damage_sources(result: Result) -> go.Figure:
    """Plot the damage that each weapon does in a mean trial, and what stops the rest."""
    return _alone(result, _damage_sources)


def battle(result: Result) -> go.Figure:
    """Plot a battle's outcomes, survival, rounds and damage, one above another."""
    title = _subtitle(result)
    panels = [panel(result) for panel in (_outcomes, _survival, _rounds, _damage_sources)]
    titles, heights = [title for title, *_ in panels], [2, 3, 3, 4]
    figure = make_subplots(len(panels), 1, subplot_titles=titles, row_heights=heights, vertical_spacing=0.09)
    for row, (_, traces, x, y) in enumerate(panels, 1):
        legend = f"legend{row}" if row > 1 else "legend"
        figure.add_traces([trace.update(legend=legend) for trace in traces], rows=row, cols=1)
        figure.update_xaxes(x, row=row).update_yaxes(y, row=row)
        top = figure.get_subplot(row, 1).yaxis.domain[1]
        figure.update_layout({legend: {"y": top, "yanchor": "top", "traceorder": "normal"}})
    return figure.update_layout(template=TEMPLATE, title=title, barmode="stack", height=1250, showlegend=True)
