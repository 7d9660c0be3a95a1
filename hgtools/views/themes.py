"""Turning a chart in the house style into its dark or print form."""

import re
from math import sumprod
from typing import Any

import plotly.colors
import plotly.graph_objects as go

from hgtools.catalogue.names import unknown
from hgtools.errors import InputError
from hgtools.views.style import GRID, INK, PAPER

THEMES = ("light", "dark", "print")
DARK_PAPER = "#16191f"
_SWAPS = {"dark": {PAPER: DARK_PAPER, INK: "#e8e8e8", GRID: "#343944"}, "print": {INK: "#000000", GRID: "#d9d9d9"}}
_COLOUR = re.compile(r"#[0-9a-f]{6}|rgb\([\d., ]+\)")
_WHITE_IN_BLACK = 0.4
_LUMA = (0.299, 0.587, 0.114)
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "triangle-down", "star")
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
_HATCHINGS = ("", "/", ".", "\\", "x", "-", "|", "+")


def check_theme(theme: str) -> None:
    if theme not in THEMES:
        raise InputError(f"theme: {unknown('theme', theme, THEMES)}")


def _visible_on_dark(colour: str) -> str:
    """Mix a colour with white, the more the darker it is. A scale still runs from dark to light."""
    if not _COLOUR.fullmatch(colour):
        return colour
    parts = plotly.colors.hex_to_rgb(colour) if colour[0] == "#" else plotly.colors.unlabel_rgb(colour)
    white = _WHITE_IN_BLACK * (1 - sumprod(parts, _LUMA) / 255) ** 2
    return "#" + bytes(round(part + (255 - part) * white) for part in parts).hex()


def _recoloured(node: Any, theme: str, is_colour: bool = False) -> Any:
    if isinstance(node, dict):
        return {key: _recoloured(value, theme, "color" in key) for key, value in node.items()}
    if isinstance(node, list | tuple) and (is_colour or all(isinstance(each, dict) for each in node)):
        return [_recoloured(each, theme, is_colour) for each in node]
    if not (is_colour and isinstance(node, str)):
        return node
    return _SWAPS[theme].get(node) or (_visible_on_dark(node) if theme == "dark" else node)


def _mark_without_colour(figure: go.Figure) -> None:
    """Give each series its own symbol, dash or hatching, so that it can be told apart in grey."""
    series = [trace for trace in figure.data if trace.name and trace.type in ("scatter", "scattergl", "bar")]
    names = list(dict.fromkeys(trace.name for trace in series))
    for trace in series:
        place = names.index(trace.name)
        if trace.type == "bar":
            trace.marker.pattern = {"shape": _HATCHINGS[place % len(_HATCHINGS)], "solidity": 0.25}
            trace.marker.line = {"width": 1, "color": trace.marker.color}
        elif trace.marker.symbol != "circle-open":
            trace.marker.symbol = _SYMBOLS[place % len(_SYMBOLS)]
            trace.line.dash = _DASHES[place % len(_DASHES)]


def themed(figure: go.Figure, theme: str) -> go.Figure:
    """Return a copy of a chart for a "light" or "dark" page, or to "print", perhaps in grey."""
    check_theme(theme)
    if not isinstance(figure, go.Figure | go.FigureWidget):
        raise InputError(f"expected a chart, not {type(figure).__name__}")
    if theme == "light":
        return go.Figure(figure)
    changed = go.Figure(_recoloured(figure.to_dict(), theme))
    if theme == "print":
        _mark_without_colour(changed)
    return changed
