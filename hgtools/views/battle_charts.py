"""Charts of a battle's result."""

from textwrap import shorten, wrap
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from hgtools.contest.results import ENDINGS, FleetResult, Result
from hgtools.errors import InputError
from hgtools.views.style import CATEGORY_COLOURS, INK, TEMPLATE, as_text

_BLUE, _ORANGE, _GREEN, _PINK, _SKY, _RED, _GREY, _OLIVE = CATEGORY_COLOURS
_SIDE_COLOURS = {"a": _BLUE, "b": _ORANGE, "draw": _GREY}
_ENDING_COLOURS = dict(zip(ENDINGS, (_RED, _PINK, _GREEN, _SKY, _GREY), strict=True))
_STOPPED = {"armour": "#b5b5b5", "sand": _OLIVE, "screens": _SKY, "shields": _GREEN, "globe": INK}
_LONGEST_SIDE = 34
_MOST_SOURCES = 14
_MOST_CLASSES = 20
_NAME_WIDTH, _CLASS_WIDTH = 24, 40
_UNBEATEN = "#dcdcdc"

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


def _losses(result: FleetResult) -> Panel:
    frame = result.losses.nlargest(_MOST_CLASSES, "mcr").sort_index()
    count = frame["count"]
    classes = zip(count, frame["class"], frame["side"], strict=True)
    labels = [
        f"{number:,} x {as_text(shorten(name, _CLASS_WIDTH, placeholder='...'))} ({side})"
        for number, name, side in classes
    ]
    bars = {"y": labels, "orientation": "h", "hovertemplate": "%{customdata:,.1f} of them"}
    colours = {ending: _ENDING_COLOURS[ending] for ending in ENDINGS[:-1]} | {"unbeaten": _UNBEATEN}
    traces = [
        go.Bar(x=frame[fate] / count, customdata=frame[fate], name=fate, marker_color=colour, **bars)
        for fate, colour in colours.items()
        if frame[fate].any()
    ]
    middle, half = (frame["high"] + frame["low"]) / count / 2, (frame["high"] - frame["low"]) / count / 2
    errors = {"array": half, "color": INK, "thickness": 1.5}
    marks = {"mode": "markers", "marker": {"color": INK, "symbol": "line-ew-open"}, "hoverinfo": "skip"}
    traces.append(
        go.Scatter(x=middle.where(half > 0), y=labels, error_x=errors, name="lost in 9 trials of 10", **marks)
    )
    x = {"title": "Share of the class in a mean trial", "tickformat": ".0%", "range": [-0.01, 1.01]}
    dearest = f", for the {len(frame)} dearest" if len(frame) < len(result.losses) else ""
    return f"Losses by class{dearest}", traces, x, {"autorange": "reversed", "type": "category", "dtick": 1}


def _subtitle(result: Result) -> str:
    if not isinstance(result, Result):
        raise InputError(f"expected the result of a battle, not {type(result).__name__}")
    sides = " against ".join(
        shorten(side, _LONGEST_SIDE, placeholder="\u2026") if len(result.headline) > 2 * _LONGEST_SIDE else side
        for side in result.sides
    )
    return f"{as_text(sides)}: {len(result.trials):,} trials, seed {result.seed}"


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


def losses(result: FleetResult) -> go.Figure:
    """Plot what becomes of each class of ship in a fleet battle."""
    if not isinstance(result, FleetResult):
        raise InputError(f"expected the result of hg.fleet_battle, not {type(result).__name__}")
    return _alone(result, _losses, max(220 + 26 * min(len(result.losses), _MOST_CLASSES), 360))


def battle(result: Result) -> go.Figure:
    """Plot a battle's outcomes, survival, rounds and damage, one above another, with a fleet battle's losses."""
    title = _subtitle(result)
    panels = [panel(result) for panel in (_outcomes, _survival, _rounds, _damage_sources)]
    heights = [2.0, 3, 3, 4]
    if isinstance(result, FleetResult):
        panels.insert(1, _losses(result))
        heights.insert(1, max(min(len(result.losses), _MOST_CLASSES) / 3, 2.5))
    titles, pixels = [title for title, *_ in panels], round(65 * sum(heights) + 118 * len(panels))
    figure = make_subplots(len(panels), 1, subplot_titles=titles, row_heights=heights, vertical_spacing=112 / pixels)
    for row, (_, traces, x, y) in enumerate(panels, 1):
        legend = f"legend{row}" if row > 1 else "legend"
        figure.add_traces([trace.update(legend=legend) for trace in traces], rows=row, cols=1)
        figure.update_xaxes(x, row=row).update_yaxes(y, row=row)
        top = figure.get_subplot(row, 1).yaxis.domain[1]
        figure.update_layout({legend: {"y": top, "yanchor": "top", "traceorder": "normal"}})
    return figure.update_layout(template=TEMPLATE, title=title, barmode="stack", height=pixels, showlegend=True)
