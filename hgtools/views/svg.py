"""A page of SVG. It is built as a tree, so users' words can only ever be text."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from hgtools.views.style import INK

GREY = "#666666"
RULE = "#bbbbbb"
MARGIN = 24
ROW_HEIGHT = 19
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_EMS_A_LETTER = 0.53

type Point = tuple[float, float]


def width_of(words: str, size: float = 12) -> float:
    """Return a generous guess: the reader's fonts aren't known."""
    return len(words) * size * _EMS_A_LETTER


def wrapped(words: str, width: float, size: float = 12, most_lines: int | None = None) -> list[str]:
    letters = max(int(width / (size * _EMS_A_LETTER)), 4)
    lines = textwrap.wrap(words, letters)
    if most_lines and len(lines) > most_lines:
        lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])[: letters - 1] + "\u2026"]
    return lines or [""]


class Page:
    """Things are drawn from the top down: `y` is how far they have come."""

    def __init__(self, width: float, title: str) -> None:
        self.width, self.y = width, float(MARGIN)
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", fill=INK)
        self._root.set("font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif")
        SubElement(self._root, "title").text = _NOT_XML.sub(" ", title)
        self.add("rect", width="100%", height="100%", fill="white")

    def add(self, tag: str, **attributes: object) -> Element:
        written = {
            name.replace("_", "-").rstrip("-"): f"{value:.1f}" if isinstance(value, float) else str(value)
            for name, value in attributes.items()
        }
        return SubElement(self._root, tag, written)

    def text(self, x: float, y: float, words: str, size: float = 12, anchor: str = "start", **style: object) -> None:
        self.add("text", x=x, y=y, font_size=size, text_anchor=anchor, **style).text = _NOT_XML.sub(" ", words)

    def line(self, start: Point, end: Point, stroke: str = RULE, **style: object) -> None:
        self.add("line", x1=start[0], y1=start[1], x2=end[0], y2=end[1], stroke=stroke, **style)

    def polygon(self, points: Iterable[Point], **style: object) -> None:
        self.add("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points), **style)

    def box(self, x: float, y: float, width: float = 10, height: float = 10) -> None:
        """Draw a box to tick or write in."""
        self.add("rect", x=x, y=y, width=width, height=height, fill="white", stroke=INK, stroke_width=0.8)

    def paragraph(self, words: str, size: float = 12, most_lines: int | None = None, **style: object) -> None:
        for line in wrapped(words, self.width - 2 * MARGIN, size, most_lines):
            self.y += size * 1.35
            self.text(MARGIN, self.y, line, size, **style)  # type: ignore[arg-type]

    def heading(self, words: str) -> None:
        self.y += 14
        self.paragraph(words, 14, font_weight="bold")
        self.y += 4

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]], shares: Sequence[float]) -> None:
        """Draw a table across the page. What follows a tab in a cell is in grey."""
        span = self.width - 2 * MARGIN
        widths = [span * share / sum(shares) for share in shares]
        for place, row in enumerate([header, *rows]):
            cells = [
                wrapped(cell.partition("\t")[0], width - 6, 12, 3) for cell, width in zip(row, widths, strict=True)
            ]
            height = ROW_HEIGHT + 14 * (max(map(len, cells)) - 1)
            if place % 2:
                self.add("rect", x=MARGIN, y=self.y, width=span, height=height, fill="#f2f2f2")
            x = MARGIN + 4.0
            for cell, lines, width in zip(row, cells, widths, strict=True):
                for number, line in enumerate(lines):
                    self.text(x, self.y + 14 + 14 * number, line, font_weight="normal" if place else "bold")
                if aside := cell.partition("\t")[2]:
                    self.text(x + 44, self.y + 14, aside, 10, fill=GREY)
                x += width
            self.y += height
            if not place:
                self.line((MARGIN, self.y), (MARGIN + span, self.y), INK)

    def finished(self) -> str:
        width, height = f"{self.width:.0f}", f"{self.y + MARGIN:.0f}"
        self._root.attrib |= {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
        return tostring(self._root, encoding="unicode")
