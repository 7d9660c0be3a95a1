"""The house style for charts."""

import html
from collections.abc import Sequence
from math import floor, isfinite, log10
from numbers import Real
from typing import Any

import numpy as np

from hgtools.ledger.working import figure

CATEGORY_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7f7f7f", "#b8a800")
"""Okabe and Ito's palette, which colour-blind readers can tell apart, with grey for its black and a darker yellow."""
_VIRIDIS = (
    "#440154",
    "#482878",
    "#3e4989",
    "#31688e",
    "#26828e",
    "#1f9e89",
    "#35b779",
    "#6ece58",
    "#b5de2b",
    "#fde725",
)
SCALE = [[step / 9, colour] for step, colour in enumerate(_VIRIDIS)]
"""Spelt out, so that a theme can replace its colours and a drawing needn't import plotly."""
INK = "#222222"
PAPER = "white"
WIDTH_PIXELS = 1000
"""Of a chart in a file."""
GRID = "#e6e6e6"
_AXIS = {
    "gridcolor": GRID,
    "linecolor": "#999999",
    "zeroline": False,
    "ticks": "outside",
    "automargin": True,
    "separatethousands": True,
    "exponentformat": "none",
    "title": {"standoff": 12},
}

TEMPLATE: dict[str, Any] = {
    "layout": {
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": INK},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "colorway": CATEGORY_COLOURS,
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "hovermode": "closest",
        "title": {"x": 0.01, "xanchor": "left"},
        "margin": {"t": 90, "r": 30, "b": 70, "l": 70},
    },
    "data": {"bar": [{"marker": {"line": {"width": 0}}}]},
}


def as_text(words: object) -> str:
    """Return users' words so that plotly shows them as they are, not as markup, a template or mathematics."""
    return html.escape(str(words), quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def words_for(value: Any, digits: int | None = None) -> str:
    """Return a cell of a frame in words. With `digits`, a number's decimals stop at so many significant figures."""
    import pandas as pd  # Drawings use only this module's colours, and start sooner without it.

    if value is None or (np.isscalar(value) and pd.isna(value)) or value is pd.NA:
        return "none"
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if not isinstance(value, Real):
        return str(value)
    size = abs(float(value))
    return figure(value, min(max(digits - 1 - floor(log10(size)), 0), 6) if digits and size and isfinite(size) else 6)


def in_a_sentence(title: str) -> str:
    """Return a column's title without its unit or its first capital."""
    words = title.partition(" (")[0]
    return words if words.istitle() and " " in words else words[0].lower() + words[1:]


def series_colours(values: Sequence[Any]) -> list[str]:
    """Return a colour for each value: along the scale for numbers, and from the palette for names."""
    if len(values) > 1 and all(isinstance(value, Real) and not isinstance(value, bool) for value in values):
        import plotly.colors

        # The scale's last tenth is too pale on white.
        return list(plotly.colors.sample_colorscale(SCALE, np.linspace(0, 0.9, len(values)).tolist()))
    return [CATEGORY_COLOURS[place % len(CATEGORY_COLOURS)] for place in range(len(values))]


def page(title: str, subtitle: str = "", **settings: Any) -> dict[str, Any]:
    """Return the layout that every chart starts from."""
    heading = {"text": as_text(title), "subtitle": {"text": as_text(subtitle)}}
    return {"template": TEMPLATE, "title": heading, **settings}
