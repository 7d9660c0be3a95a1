"""Charts of star systems, surveys and expeditions."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from hgtools.campaign.system_creation import StarSystems
from hgtools.campaign.telling import EVERYTHING, KnownBody, KnownStar, described, known_stars
from hgtools.contest.expeditions import Expedition
from hgtools.errors import InputError
from hgtools.views.style import CATEGORY_COLOURS, INK, TEMPLATE, as_text

_STAR_COLOURS = {"O": "#6f8cff", "B": "#8fb0ff", "A": "#c4d7ff", "F": "#fff8dc", "G": "#ffdf4d", "K": "#ffa23d"}
_STAR_COLOURS |= {"M": "#e8543a", "brown dwarf": "#8a5a44", "white dwarf": "white", "black hole": "black"}
_ZONE_COLOURS = {"hot": "#fbe3d6", "warm": "#dcf2e3", "cold": "#dcecf9", "outsystem": "#eeeeee"}
_MARKERS = {
    "terrestrial": {"symbol": "circle", "size": 15, "color": CATEGORY_COLOURS[0]},
    "gas giant": {"symbol": "circle", "size": 28, "color": CATEGORY_COLOURS[1]},
    "planetoids": {"symbol": "hash-open", "size": 15, "color": "#555555"},
}
_STAR_X = -0.4
_ROW_PIXELS, _ORBIT_PIXELS = 130, 88
_CURVE_POINTS = 400
_MOST_NAMED_STEPS = 8
_SHOWN_SHARE = 0.995


def _stars_trace(stars: list[KnownStar]) -> go.Scatter:
    colours = [_STAR_COLOURS.get(star.spectral_class or star.name, "#cccccc") for star in stars]
    return go.Scatter(
        x=[_STAR_X] * len(stars),
        y=list(range(len(stars))),
        mode="markers+text",
        marker={"size": [24 if "dwarf" in star.name else 44 for star in stars], "color": colours, "opacity": 1},
        marker_line={"color": INK, "width": 1},
        text=[star.name for star in stars],
        textposition="bottom center",
        hovertext=[described(star) for star in stars],
        hoverinfo="text",
        showlegend=False,
        cliponaxis=False,
    )


def _label(body: KnownBody) -> str:
    moons = f"{len(body.moons)} moon{'s' * (len(body.moons) > 1)}" if body.moons else ""
    return "<br>".join(filter(None, ["<b>mainworld</b>" * body.mainworld, body.uwp, moons]))


def _zone_bands(placed: list[tuple[int, int, KnownBody]]) -> Iterable[go.Bar]:
    for zone, colour in _ZONE_COLOURS.items():
        if spots := [(x, y) for x, y, body in placed if body.zone == zone]:
            yield go.Bar(
                base=[x - 0.5 for x, _ in spots],
                x=[1] * len(spots),
                y=[y + 0.1 for _, y in spots],
                orientation="h",
                width=0.85,
                name=zone,
                marker={"color": colour, "line": {"width": 0}},
                hoverinfo="skip",
            )


def star_system(systems: StarSystems, system: int = 0, survey_index: int = EVERYTHING) -> go.Figure:
    """Draw one system, a row for each star, with no more in the figure than a Survey Index reveals."""
    stars = known_stars(systems, system, survey_index)
    placed = [(x, y, body) for y, star in enumerate(stars) for x, body in enumerate(star.bodies, 1)]
    traces = [*_zone_bands(placed), _stars_trace(stars)]
    for group, marker in _MARKERS.items():
        if members := [each for each in placed if each[2].group == group]:
            x, y, bodies = zip(*members, strict=True)
            traces.append(
                go.Scatter(
                    x=x,
                    y=y,
                    name=group,
                    mode="markers+text",
                    marker=marker,
                    text=[_label(body) for body in bodies],
                    textposition="bottom center",
                    textfont={"size": 11},
                    hovertext=[described(body) for body in bodies],
                    hoverinfo="text",
                )
            )
    orbits, rows = max([8, *(x for x, _, _ in placed)]), max(len(stars), 1)
    layout = {
        "template": TEMPLATE,
        "title": f"System {system}, at Survey Index {survey_index}{'' if stars else ': no stars detected'}",
        "xaxis": {"title": "Known bodies, outwards from the star (not to scale)", "range": [-1.3, orbits + 0.6]},
        "yaxis": {"range": [rows - 0.4, -0.5], "tickvals": list(range(rows)), "ticktext": [s.role for s in stars]},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
        "barmode": "overlay",
        "height": 160 + _ROW_PIXELS * rows,
        "width": 250 + _ORBIT_PIXELS * (orbits + 2),
    }
    figure = go.Figure(traces, layout).update_xaxes(showgrid=False, tickvals=list(range(1, orbits + 1)))
    return figure.update_yaxes(showgrid=False, ticks="")


def _case_name(case: dict[Any, Any]) -> str:
    return ", ".join(f"{value:g} {name}" if name == "parsecs" else f"{name} {value:g}" for name, value in case.items())


def expedition(results: Expedition | Iterable[Expedition]) -> go.Figure:
    """Plot the share of trials that have crossed by each day. The legend gives the share that is stranded."""
    studies = list(results) if isinstance(results, list | tuple) else [results]
    curves = []
    for study in studies:
        if not isinstance(study, Expedition):
            raise InputError(f"expected the result of expedition(), or a list of them, not {type(study).__name__}")
        days = study.trials["days"].where(study.trials["ending"] == "crossed").to_numpy().reshape(len(study.cases), -1)
        stranded = study.summary()["stranded_share"]
        for case, row, share in zip(study.cases.to_dict("records"), days, stranded, strict=True):
            curves.append((f"{as_text(study.name)}, {_case_name(case)}: {share:.1%} stranded", row))
    arrivals = [arrived for _, row in curves if len(arrived := row[~np.isnan(row)])]
    last_day = 1.1 * max((np.quantile(arrived, _SHOWN_SHARE) for arrived in arrivals), default=1)
    day = np.linspace(0, last_day, _CURVE_POINTS)
    traces = [
        go.Scatter(x=day, y=np.searchsorted(np.sort(row), day, "right") / len(row), name=name, mode="lines")
        for name, row in curves
    ]
    layout = {
        "template": TEMPLATE,
        "title": "Crossing the rift",
        "xaxis": {"title": "Days since setting out", "hoverformat": ".0f"},
        "yaxis": {"title": "Share that has crossed", "tickformat": ".0%", "range": [0, 1.02]},
        "showlegend": True,
        "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
    }
    return go.Figure(traces, layout)


def survey(frame: pd.DataFrame) -> go.Figure:
    """Plot the median Survey Index after each step of `campaign.survey`, with bars that span 80% of the trials."""
    if not isinstance(frame, pd.DataFrame) or not {"trial", "step", "method", "days", "survey_index"} <= set(frame):
        raise InputError("expected the result of campaign.survey()")
    varied = list(frame.columns[list(frame).index("trial") + 1 : list(frame).index("step")])
    cases: Any = frame.groupby(varied) if varied else [((), frame)]
    traces: list[go.Scatter] = []
    for (values, rows), colour in zip(cases, cycle(CATEGORY_COLOURS)):
        steps = rows.groupby("step")
        low, middle, high = (steps["survey_index"].quantile(share, "nearest") for share in (0.1, 0.5, 0.9))
        traces.append(
            go.Scatter(
                x=steps["days"].mean(),
                y=middle,
                error_y={"array": high - middle, "arrayminus": middle - low, "thickness": 1, "color": colour},
                line={"color": colour},
                mode="lines+markers" if traces else "lines+markers+text",
                text=steps["method"].first() if len(steps) <= _MOST_NAMED_STEPS else None,
                textposition="top left",
                cliponaxis=False,
                name=_case_name(dict(zip(varied, values, strict=True))),
                hovertext=steps["method"].first(),
            )
        )
    layout = {
        "template": TEMPLATE,
        "title": "Survey Index after each step: the median, and the middle 80% of trials",
        "xaxis": {"title": "Mean days spent", "rangemode": "tozero"},
        "yaxis": {"title": "Survey Index", "rangemode": "tozero"},
    }
    return go.Figure(traces, layout)
