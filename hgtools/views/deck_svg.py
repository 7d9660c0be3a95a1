"""The few SVG elements that deck plans are made of, and their colours."""

import html
import re
from collections.abc import Iterable

from hgtools.decks.plan import Point, Rectangle
from hgtools.views.style import CATEGORY_COLOURS, INK

FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
FAINT = "#666666"
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def _tint(colour: str, strength: float) -> str:
    return "#" + "".join(f"{round(255 - (255 - part) * strength):02x}" for part in bytes.fromhex(colour[1:]))


_BLUE, _ORANGE, _GREEN, _PURPLE, _SKY, _RED, _GREY, _YELLOW = CATEGORY_COLOURS
DEPARTMENTS = {
    "Command and sensors": (_tint(_BLUE, 0.36), ("bridge", "sensors")),
    "Quarters": (_tint(_GREEN, 0.2), ("stateroom", "quarters", "low berths", "seating")),
    "Common areas": (_tint(_GREEN, 0.08), ("common area",)),
    "Facilities": (_tint(_PURPLE, 0.26), ("facility", "hull fitting")),
    "Weapons and screens": (_tint(_RED, 0.42), ("turret", "weapon bay", "spinal mount", "screen")),
    "Magazines": (_tint(_RED, 0.18), ("magazine",)),
    "Craft and docks": (_tint(_GREY, 0.24), ("hangar", "garage", "launch tube", "dock")),
    "Cargo": (_tint(_YELLOW, 0.13), ("cargo", "cargo gear", "module bay")),
    "Engineering": (_tint(_ORANGE, 0.4), ("drive", "jump drive", "power plant", "plant")),
    "Fuel": (_tint(_SKY, 0.2), ("fuel",)),
    "Life support and machinery": (_tint(_GREY, 0.42), ("machinery",)),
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
