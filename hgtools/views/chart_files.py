"""Writing charts to files."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import overload

import plotly.graph_objects as go

from hgtools.catalogue.files import check_destination, replacing
from hgtools.catalogue.names import listed
from hgtools.errors import InputError
from hgtools.views.themes import themed

SUFFIXES = (".html", ".png", ".svg", ".pdf")

type _Where = str | PathLike[str]


def check_chart_path(path: Path) -> None:
    if path.suffix.casefold() not in SUFFIXES:
        raise InputError(f"{path}: charts are written as {listed(SUFFIXES)}")
    check_destination(path)


@overload
def save(figure: go.Figure, path: _Where, *, theme: str = "light") -> Path: ...
@overload
def save(figure: Sequence[go.Figure], path: list[_Where], *, theme: str = "light") -> list[Path]: ...
def save(figure: go.Figure, path: _Where | list[_Where], *, theme: str = "light") -> Path | list[Path]:
    """Write a chart as HTML that works offline or, with Chrome or Chromium installed, as PNG, SVG or PDF.

    Lists of charts and paths are much quicker than a call for each. `theme` is "light", "dark" or "print".
    """
    several = isinstance(path, list | tuple)
    paths = [Path(each).expanduser() for each in (path if isinstance(path, list | tuple) else [path])]
    given = figure if isinstance(figure, list | tuple) else [figure] * len(paths)
    if len(given) != len(paths):
        raise InputError(f"there are {len(given)} charts and {len(paths)} paths")
    for each in paths:
        check_chart_path(each)
    files = {each: (themed(chart, theme), each.suffix.casefold()[1:]) for chart, each in zip(given, paths, strict=True)}
    if len({each.resolve() for each in files}) < len(paths):
        raise InputError("a path is given twice")
    contents = {
        each: chart.to_html(include_plotlyjs=True, include_mathjax=False, config={"displaylogo": False}).encode()
        for each, (chart, form) in files.items()
        if form == "html"
    }
    if pictures := {each: wanted for each, wanted in files.items() if each not in contents}:
        from hgtools.views.browser import chart_pictures  # Only pictures need a browser.

        contents |= zip(pictures, chart_pictures(list(pictures.values())), strict=True)
    for each, content in contents.items():
        with replacing(each) as draft:
            draft.write_bytes(content)
    return paths if several else paths[0]
