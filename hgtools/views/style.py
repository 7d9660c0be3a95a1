"""The house style for charts."""

import html
from typing import Any

CATEGORY_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7f7f7f", "#b8a800")
"""Okabe and Ito's palette, which colour-blind readers can tell apart, with grey for its black and a darker yellow."""
SCALE = "Viridis"
INK = "#222222"
_AXIS = {
    "gridcolor": "#e6e6e6",
    "linecolor": "#999999",
    "zeroline": False,
    "ticks": "outside",
    "automargin": True,
    "separatethousands": True,
    "exponentformat": "none",
}

TEMPLATE: dict[str, Any] = {
    "layout": {
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": INK},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "colorway": CATEGORY_COLOURS,
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "hovermode": "closest",
        "title": {"x": 0.01, "xanchor": "left"},
        "margin": {"t": 90, "r": 30, "b": 60, "l": 70},
    }
}


def as_text(words: object) -> str:
    """Return users' words so that plotly shows them as they are, not as markup, a template or mathematics."""
    return html.escape(str(words), quote=False).replace("$", "&#36;").replace("%{", "%&#123;")
