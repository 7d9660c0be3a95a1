"""The few SVG elements that deck plans are made of, and their colours."""

import html
import re
from collections.abc import Iterable

from hgtools.decks.plan import Point, Rectangle

FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
INK, FAINT = "#222222", "#666666"
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
DEPARTMENTS = {
    "Command and sensors": ("#a3cce3", ("bridge", "sensors")),
    "Quarters": ("#ccece3", ("stateroom", "quarters", "low berths", "seating")),
    "Common areas": ("#ebf7f4", ("common area",)),
    "Facilities": ("#f2dce8", ("facility", "hull fitting")),
    "Weapons and screens": ("#edbb94", ("turret", "weapon bay", "spinal mount", "screen")),
    "Magazines": ("#f7e2d1", ("magazine",)),
    "Craft and docks": ("#e0e0e0", ("hangar", "garage", "launch tube", "dock")),
    "Cargo": ("#f6f4de", ("cargo", "cargo gear", "module bay")),
    "Engineering": ("#f5d999", ("drive", "jump drive", "power plant", "plant")),
    "Fuel": ("#ddf0fb", ("fuel",)),
    "Life support and machinery": ("#c9c9c9", ("machinery",)),
    "Corridors and airlocks": ("#ffffff", ("corridor", "airlock", "lift")),
}
"""Each part of the legend, with its colour and the uses of room that it covers."""
FILLS = {use: colour for colour, uses in DEPARTMENTS.values() for use in uses}


def number(value: float) -> str:
    return f"{round(value, 3):g}"


def element(tag: str, content: str = "", /, **attributes: float | str) -> str:
    """Return an element. Its content and attributes are markup: users' words go through `escaped` first."""
    written = "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def escaped(words: str) -> str:
    return html.escape(_NOT_TEXT.sub(" ", words))


def text(words: str, x: float, y: float, size: float, **attributes: float | str) -> str:
    return element("text", escaped(words), x=x, y=y, font_size=size, **attributes)


def text_width(words: str) -> float:
    """Return the width in ems, as the broadest of the fonts would have it."""
    return sum(
        0.33
        if letter in " iljft.,:;'/()-Ir"
        else 1
        if letter in "mwMW@%" or letter > "\u2e7f"
        else 0.72
        if letter.isupper()
        else 0.62
        for letter in words
    )


def line_data(points: Iterable[Point], closed: bool = False) -> str:
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points) + "Z" * closed


def box_data(box: Rectangle) -> str:
    return f"M{number(box.x0)} {number(box.y0)}H{number(box.x1)}V{number(box.y1)}H{number(box.x0)}Z"


def path(data: Iterable[str], **attributes: float | str) -> str:
    return element("path", d=joined, **attributes) if (joined := "".join(data)) else ""


def circle(centre: Point, radius: float, **attributes: float | str) -> str:
    return element("circle", cx=centre[0], cy=centre[1], r=radius, **attributes)


def rect(x: float, y: float, width: float, height: float, **attributes: float | str) -> str:
    return element("rect", x=x, y=y, width=width, height=height, **attributes)


def placed(content: str, centre: Point, degrees: float = 0, scale: float = 1, **attributes: float | str) -> str:
    """Return something drawn about the origin, moved into place."""
    moves = f"translate({number(centre[0])} {number(centre[1])})"
    moves += (f"rotate({number(degrees)})" if degrees else "") + (f"scale({scale:.5g})" if scale != 1 else "")
    return element("g", content, transform=moves, **attributes)


def inked(content: str, width: float, colour: str = INK) -> str:
    return element("g", content, fill="#ffffff", stroke=colour, stroke_width=width, stroke_linejoin="round")
