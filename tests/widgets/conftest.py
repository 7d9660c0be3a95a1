import json
from functools import lru_cache

import pytest
from bs4 import BeautifulSoup

import hgtools as hg
from hgtools.widgets.surface import Surface


@lru_cache(maxsize=8)
def parsed(html):
    return BeautifulSoup(html, "html.parser")


class Screen:
    """A widget as its user meets it, with no browser: its controls are found in its HTML and report as they do."""

    def __init__(self, widget):
        self.widget = widget

    def _pages(self, widget=None):
        widget = widget or self.widget
        if isinstance(widget, Surface):
            yield widget, parsed(widget.html)
        for child in getattr(widget, "children", ()):
            yield from self._pages(child)

    def select(self, selector):
        return [tag for _, page in self._pages() for tag in page.select(selector)]

    def text(self, selector=None):
        tags = self.select(selector) if selector else [page for _, page in self._pages()]
        return " ".join(" ".join(tag.get_text(" ") for tag in tags).split())

    def use(self, action, at=None, value=None, contents=None):
        for surface, page in self._pages():
            for tag in page.select(f"[data-action={action}]:not([disabled])"):
                if json.loads(tag.get("data-at", "null")) != at or (tag.name == "button") != (value is None):
                    continue
                if tag.name == "select" and value not in [each.get("value", each.text) for each in tag("option")]:
                    continue
                message = {"action": action, "arguments": [each for each in (at, value) if each is not None]}
                surface._handle_custom_msg(message, [memoryview(contents)] if contents else [])
                assert "hgtools itself failed" not in self.widget.error
                return
        pytest.fail(f"no control for {action} at {at} takes {value!r}")

    def repeat(self):
        """Run the line of code on show."""
        return eval(self.select(".hg-code code")[0].text, {"hg": hg})


@pytest.fixture
def screen(folder):
    return Screen
