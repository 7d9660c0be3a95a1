"""A piece of a widget that Python writes as HTML, and whose controls report back.

A form has hundreds of controls, which come and go with each edit: too many to make an ipywidget of each.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import anywidget
import jinja2
import traitlets

from hgtools.ledger.working import figure


def static(name: str) -> str:
    return (files("hgtools.widgets") / "static" / name).read_text(encoding="utf-8")


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("hgtools.widgets"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["figure"] = figure
    return templates


def rendered(template: str, **values: Any) -> str:
    return _templates().get_template(f"{template}.html").render(values)


class Surface(anywidget.AnyWidget):
    """A control with `data-action` calls `act` with that action, its `data-at` (JSON) and its value, if it has them."""

    _esm = static("surface.js")
    _css = static("widgets.css")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, act: Callable[..., None]) -> None:
        super().__init__()
        self._act = act
        self.on_msg(self._received)

    def _received(self, _surface: Surface, message: Mapping[str, Any], buffers: list[memoryview]) -> None:
        self._act(message["action"], *message["arguments"], *map(bytes, buffers))

    def download(self, name: str, text: str) -> None:
        """Have the browser save some text as a file."""
        self.send({"name": name, "text": text})
