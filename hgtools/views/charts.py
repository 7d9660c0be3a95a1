"""Charts. Each takes a study's frame and returns a plotly Figure without showing it."""

from os import PathLike
from pathlib import Path

import pandas as pd
import plotly.graph_objects as go

from hgtools.catalogue.files import check_destination, replacing
from hgtools.catalogue.names import listed
from hgtools.errors import InputError
from hgtools.study.frames import Names, names_in
from hgtools.views import tradeoff as _tradeoff
from hgtools.views.battle_charts import battle as battle
from hgtools.views.battle_charts import damage_sources as damage_sources
from hgtools.views.battle_charts import outcomes as outcomes
from hgtools.views.battle_charts import rounds as rounds
from hgtools.views.battle_charts import survival as survival
from hgtools.views.weapon_charts import damage as damage
from hgtools.views.weapon_charts import weapons_against_armour as weapons_against_armour

SUFFIXES = (".html", ".png", ".svg", ".pdf")
_IMAGE_WIDTH_PIXELS = 1000


def tradeoff(
    frame: pd.DataFrame,
    x: str | None = None,
    y: str | None = None,
    color: str | None = None,
    facet: str | None = None,
    *,
    colour: str | None = None,
    minimise: Names = None,
    maximise: Names = None,
    minimize: Names = None,
    maximize: Names = None,
    title: str | None = None,
) -> go.Figure:
    """Plot the valid designs by two columns, with the Pareto front of each panel.

    Less is taken to be better for prices, tons of hull, TL, crew and Power needed, and more for the rest;
    `minimise` and `maximise` say otherwise. Past 20,000 designs it draws a sample, and the front of them all.
    """
    chart = _tradeoff.prepare(
        frame, x, y, color or colour, facet, names_in(minimise, minimize), names_in(maximise, maximize), title
    )
    return go.Figure([trace for trace, _ in _tradeoff.traces(chart)], _tradeoff.layout(chart))


def check_chart_path(path: Path) -> None:
    if path.suffix.casefold() not in SUFFIXES:
        raise InputError(f"{path}: charts are written as {listed(SUFFIXES)}")
    check_destination(path)


def save(figure: go.Figure, path: str | PathLike[str]) -> Path:
    """Write a chart as HTML that works offline or, with Chrome or Chromium installed, as PNG, SVG or PDF."""
    path = Path(path).expanduser()
    check_chart_path(path)
    suffix = path.suffix.casefold()
    with replacing(path) as draft:
        if suffix == ".html":
            figure.write_html(draft, include_plotlyjs=True, include_mathjax=False)
        else:
            draft.write_bytes(_image(figure, suffix[1:]))
    return path


def _image(figure: go.Figure, image_format: str) -> bytes:
    import kaleido  # Only pictures need it.

    options = {
        "format": image_format,
        "width": figure.layout.width or _IMAGE_WIDTH_PIXELS,
        "height": figure.layout.height or 600,
        "scale": 2 if image_format == "png" else 1,
    }
    try:
        return bytes(kaleido.calc_fig_sync(figure, opts=options, kopts={"mathjax": False}))
    except kaleido.errors.ChromeNotFoundError:
        raise InputError(
            "a picture needs Chrome or Chromium: install one, or run plotly_get_chrome; or save as .html"
        ) from None
