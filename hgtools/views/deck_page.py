"""A whole plan as one SVG: a title, the decks, and the legend."""

import textwrap
from collections.abc import Iterator
from math import ceil, log
from zlib import crc32

from hgtools.decks.plan import Plan
from hgtools.ledger.working import figure
from hgtools.views import deck_symbols as symbols
from hgtools.views.deck_drawing import ROCK, draw_deck, extent
from hgtools.views.deck_labels import Labeller
from hgtools.views.deck_svg import (
    DEPARTMENTS,
    FAINT,
    FONTS,
    INK,
    element,
    escaped,
    inked,
    path,
    placed,
    rect,
    text,
    text_width,
)

_MARGIN_PX, _LEAST_WIDTH_PX, _HEADING_PX = 28, 860, 26
_LEAST_SQUARE_PX, _MOST_SQUARE_PX = 22, 80
_PAGE_WIDTH_PX = 1200
_ENTRY_HEIGHT_PX = 21


def scale_words(plan: Plan) -> str:
    if plan.storeys == 1:
        return f"One square is {figure(plan.square_m)} m; two squares are a ton."
    return (
        f"One square is {figure(plan.square_m)} m and {figure(plan.tons_per_square)} tons; "
        f"each level is {plan.storeys:,} decks high."
    )


def _shortened(words: str, ems: float) -> str:
    kept = words[: int(4 * ems)]
    while text_width(kept) > ems:
        kept = kept[:-1]
    return words if kept == words else kept[:-1] + "\u2026"


def _legend(plan: Plan) -> Iterator[tuple[str, str]]:
    """Yield the picture and the words of each colour and symbol that the plan uses."""
    rooms = [room for deck in plan.decks for room in deck.rooms]
    uses, doors = {room.use for room in rooms}, {door.kind for deck in plan.decks for door in deck.doors}
    colours = {name: colour for name, (colour, covered) in DEPARTMENTS.items() if uses.intersection(covered)}
    for name, colour in (colours | ({"Rock": ROCK} if plan.rock_tons else {})).items():
        yield rect(-9, -7, 18, 14, fill=colour, stroke=INK, stroke_width=0.8), name
    marks = [(symbol, kind) for kind, symbol in symbols.DOORS.items() if kind in doors]
    marks += [(symbols.LIFT, "lift")] * ("lift" in uses) + [(symbols.AIRLOCK, "airlock")] * ("airlock" in uses)
    marks += [(placed(symbols.TURRET, (0.25, 0), -90, 0.7), "turret")] * ("turret" in uses)
    marks += [(placed(symbols.FIXED_MOUNT, (0.15, 0), 0, 0.6), "fixed mount")] * (plan.fixed_mounts > 0)
    for symbol, name in marks:
        yield placed(inked(symbol, 0.05), (0, 0), scale=22), {"hatch": "Access hatch"}.get(name, name.capitalize())
    if any(room.name == "Stateroom" and room.count == 1 for room in rooms):
        yield text("S1", 0, 4, 11, text_anchor="middle"), "Stateroom"


def _columns(entries: list[tuple[str, str]], width: float, top: float) -> tuple[str, float]:
    """Return entries set in columns, and where they end."""
    columns = max(2, int(width // (40 + 11.5 * max((text_width(words) for _, words in entries), default=0))))
    rows, pitch = ceil(len(entries) / columns), width / columns
    drawn = [
        placed(
            picture + text(_shortened(words, (pitch - 30) / 11.5), 17, 4, 11.5),
            (10 + at // rows * pitch, top + (at % rows + 0.5) * _ENTRY_HEIGHT_PX),
        )
        for at, (picture, words) in enumerate(entries)
    ]
    return "".join(drawn), top + rows * _ENTRY_HEIGHT_PX + 10 * bool(entries)


def _scale_bar(plan: Plan, square_px: float, right: float) -> str:
    count = 10 if square_px < 25 else 4 if square_px < 60 else 2
    left = right - count * square_px - 18
    bar = "".join(
        rect(left + at * square_px, 22, square_px, 6, fill="#ffffff" if at % 2 else INK, stroke=INK)
        for at in range(count)
    )
    ends = text("0", left, 16, 11) + text(f"{figure(count * plan.square_m)} m", right - 18, 16, 11)
    return bar + element("g", ends, text_anchor="middle")


def _decks(plan: Plan) -> tuple[str, float, float, Labeller]:
    """Return the decks in rows and columns, their width and where they end."""
    bounds = [extent(plan, deck) for deck in plan.decks]
    left = min(box.x0 for box in bounds)
    length, breadth = max(box.x1 for box in bounds) - left, max(box.height for box in bounds)
    columns = min((1, 2, 3), key=lambda n: abs(log(n * length / (ceil(len(bounds) / n) * breadth) / 1.05)) + 0.3 * n)
    columns = min(columns, len(bounds))
    square_px = max(_LEAST_SQUARE_PX, min(_MOST_SQUARE_PX, int(_LEAST_WIDTH_PX / (columns * length))))
    labeller, width = Labeller(square_px), max(_LEAST_WIDTH_PX, columns * length * square_px)
    top, zoom = 0.0, max(1, width / _PAGE_WIDTH_PX)
    # Several plans can share a notebook's page, where their clipping paths mustn't be confused.
    stamp, drawn = crc32(repr([deck.hulls for deck in plan.decks]).encode()), []
    heading_px = _HEADING_PX * zoom if len(bounds) > 1 else 0
    for first in range(0, len(bounds), columns):
        row = bounds[first : first + columns]
        above, below = -min(box.y0 for box in row) * square_px, max(box.y1 for box in row) * square_px
        for at in range(first, first + len(row)):
            x = (at - first) * width / columns
            if len(bounds) > 1:
                where = " (top)" if at == 0 else " (bottom)" if at == len(bounds) - 1 else ""
                heading = f"{'Deck' if plan.storeys == 1 else 'Level'} {at + 1}{where}"
                drawn.append(text(heading, x, top + 18 * zoom, 15 * zoom, font_weight="bold"))
            x += (width / columns - length * square_px) / 2 - left * square_px
            deck = draw_deck(plan, plan.decks[at], f"deck-{stamp:x}-{at + 1}", labeller)
            drawn.append(placed(deck, (round(x), round(top + heading_px + above))))
        top += heading_px + above + below
    return "".join(drawn), width, top, labeller


def draw_plan(plan: Plan) -> tuple[str, int, int]:
    """Return the SVG, and its width and height in pixels."""
    decks, decks_width, decks_height, labeller = _decks(plan)
    # Around large decks, the title and legend grow too.
    width = min(decks_width, _PAGE_WIDTH_PX)
    zoom = decks_width / width
    y = 76 + decks_height / zoom
    parts = [
        text(_shortened(plan.name, (width - 290) / 27), 0, 20, 24, font_weight="bold"),
        text(f"{plan.description}. Bow to the left.", 0, 42, 13, fill=FAINT),
        _scale_bar(plan, labeller.square_px / zoom, width),
        path([f"M0 54H{width:.0f}M0 {y - 8:.0f}H{width:.0f}"], stroke=INK),
        placed(decks, (0, 58), scale=1 / zoom),
    ]
    key = [
        (text(str(at), 0, 4, 11.5, font_weight="bold", text_anchor="middle"), name) for name, at in labeller.key.items()
    ]
    for entries in (key, list(_legend(plan))):
        drawn, y = _columns(entries, width, y)
        parts.append(drawn)
    for line in textwrap.wrap(" ".join([scale_words(plan), *plan.notes, f"Seed {plan.seed}."]), int(width / 6.6)):
        parts.append(text(line, 0, y := y + 15, 11, fill=FAINT))
    width, height = round(width + 2 * _MARGIN_PX), round(y + 2 * _MARGIN_PX)
    content = element("title", escaped(f"{plan.name}: deck plan")) + rect(0, 0, width, height, fill="#ffffff")
    content += placed("\n".join(parts), (_MARGIN_PX, _MARGIN_PX), font_family=FONTS, fill=INK)
    view, width, height = f"0 0 {width} {height}", round(width * zoom), round(height * zoom)
    svg = element("svg", content, xmlns="http://www.w3.org/2000/svg", viewBox=view, width=width, height=height)
    return svg, width, height
