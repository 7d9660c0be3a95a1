"""The fire diagram as SVG, in the symbols of Warships p. 101."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle

from hgtools.diagrams.anatomy import ARCS, FOUR_ARCS
from hgtools.diagrams.firing import Mounts, Tally, mounts_of, tallies
from hgtools.diagrams.placing import Layout
from hgtools.ledger.wording import capitalised
from hgtools.views.hull_plans import Cell, columns_of, draw_hull, headed_page
from hgtools.views.style import CATEGORY_COLOURS, INK
from hgtools.views.svg import GREY, MARGIN, RULE, Page, width_of

_DIRECTIONS = {"forward": (0, -1), "port": (-1, 0), "starboard": (1, 0), "aft": (0, 1)}
_SYMBOLS = {"triangle": "standard mount", "circle": "turret or sponson", "square": "launcher or rack"}
_GLYPH = 104
_RADIUS = 16
_TIP = 39
_BARREL_PITCH = 6.5
_LEAST_WIDTH = 860
_SIDE_LABELS = 145
_DRAWN_SINGLY = 2
_EMPTY_ZONE_HEIGHT = 44


def _symbol(page: Page, symbol: str, x: float, y: float, radius: float, colour: str) -> None:
    style = {"fill": "white", "stroke": colour, "stroke_width": 2, "class_": "mount" if radius == _RADIUS else "key"}
    if symbol == "circle":
        page.add("circle", cx=x, cy=y, r=radius, **style)
    elif symbol == "square":
        page.add("rect", x=x - radius * 0.9, y=y - radius * 0.9, width=radius * 1.8, height=radius * 1.8, **style)
    else:
        base = y + radius * 0.65
        page.polygon([(x, y - radius * 1.45), (x + radius * 1.3, base), (x - radius * 1.3, base)], **style)


def _draw_mount(page: Page, mounts: Mounts, x: float, y: float, colour: str) -> None:
    battery = mounts.battery
    for arc, (across, along) in _DIRECTIONS.items():
        if not battery.bears(arc):
            continue
        for barrel in range(battery.barrels):
            aside = (barrel - (battery.barrels - 1) / 2) * _BARREL_PITCH

            def at(
                out: float, wide: float = 0, across: int = across, along: int = along, aside: float = aside
            ) -> tuple[float, float]:
                return x + across * out + abs(along) * (aside + wide), y + along * out + abs(across) * (aside + wide)

            page.line(at(0), at(_TIP - 5), colour, stroke_width=1.5, class_=f"arrow {arc}")
            page.polygon([at(_TIP), at(_TIP - 7, 2.8), at(_TIP - 7, -2.8)], fill=colour)
        if mark := "z" * (f"zero-{arc}" in battery.arcs) + "f" * battery.fixed:
            page.text(x + across * (_TIP + 6), y + along * (_TIP + 7) + 4, mark, 13, "middle", font_weight="bold")
    _symbol(page, battery.symbol, x, y, _RADIUS, colour)
    size = min(12, (23 if battery.symbol == "triangle" else 30) / max(len(mounts.label), 1) / 0.74)
    page.text(x, y + 4 + (battery.symbol == "triangle"), mounts.label, round(size, 1), "middle", font_weight="bold")
    if mounts.count > 1:
        page.text(x + 16, y + 30, f"\u00d7{mounts.count:,}", 12, font_weight="bold")


def _glyphs(mounts: Sequence[Mounts], zone: int) -> list[Mounts]:
    """Return what is drawn in a zone: each mount, or one with a number if there are many."""
    here = [each for each in mounts if each.zone == zone]
    if sum(each.count for each in here) > 2 * _DRAWN_SINGLY:
        return here
    return [replace(each, count=1) for each in here for _ in range(each.count)]


def _draw_zone(
    page: Page, cell: Cell, name: str, glyphs: list[Mounts], across: int, colours: Mapping[str, str]
) -> None:
    page.add("rect", x=cell.x, y=cell.y, width=cell.width, height=cell.height, rx=6, fill="#f7f9fa", stroke=RULE)
    page.text(cell.x + 6, cell.y + 14, name, 11, fill=GREY)
    rows = [glyphs[start : start + across] for start in range(0, len(glyphs), across)]
    for down, row in enumerate(rows):
        for place, mounts in enumerate(row):
            x = cell.x + cell.width / 2 + (place - (len(row) - 1) / 2) * _GLYPH
            y = cell.y + cell.height / 2 + (down - (len(rows) - 1) / 2) * _GLYPH
            _draw_mount(page, mounts, x, y, colours[mounts.label])


def _bearing(totals: Mapping[str, Tally], arc: str) -> list[str]:
    return [f"{tally.barrels[arc]:,} {label}" for label, tally in totals.items() if tally.barrels[arc]] or ["nothing"]


def _label_end(page: Page, totals: Mapping[str, Tally], arc: str) -> None:
    page.y += 20
    page.text(page.width / 2, page.y, arc.upper(), 13, "middle", font_weight="bold", letter_spacing=1)
    bearing = _bearing(totals, arc)
    for start in range(0, len(bearing), 8):
        page.y += 16
        page.text(page.width / 2, page.y, ", ".join(bearing[start : start + 8]), 12, "middle")


def _label_side(page: Page, totals: Mapping[str, Tally], arc: str, middle: float) -> None:
    x, anchor = (MARGIN, "start") if arc == "port" else (page.width - MARGIN, "end")
    lines = [(arc.upper(), 13, "bold"), *((words, 12, "normal") for words in _bearing(totals, arc))]
    if (close := _bearing(totals, f"zero-{arc}")) != ["nothing"]:
        lines += [("", 12, "normal"), (f"Zero-{arc}", 12, "bold"), *((words, 12, "normal") for words in close)]
    for place, (words, size, weight) in enumerate(lines):
        page.text(x, middle + 16 * (place - len(lines) / 2 + 1), words, size, anchor, font_weight=weight)


def _draw_key(page: Page) -> None:
    page.y += 26
    x = MARGIN + 8.0
    for symbol, words in _SYMBOLS.items():
        _symbol(page, symbol, x, page.y - 4, 6, INK)
        page.text(x + 14, page.y, words, 11, fill=GREY)
        x += width_of(words, 11) + 44
    page.text(
        page.width - MARGIN, page.y, "An arrow for each barrel.  z: zero range too.  f: fixed.", 11, "end", fill=GREY
    )


def _draw_table(page: Page, layout: Layout, totals: Mapping[str, Tally]) -> None:
    page.heading("Barrels that bear on each arc" if totals else "No weapons")
    if not totals:
        return
    shown = [arc for arc in ARCS if arc in FOUR_ARCS or any(tally.barrels[arc] for tally in totals.values())]
    titles = dict(zip(ARCS, ("Fwd", "Port", "Stbd", "Aft", "Z-port", "Z-stbd"), strict=True))
    rows = [
        [label, capitalised(tally.battery.weapon), f"{tally.mounts:,}", tally.battery.reach, tally.battery.effect]
        + [f"{tally.barrels[arc]:,}" if tally.barrels[arc] else "\u00b7" for arc in shown]
        for label, tally in totals.items()
    ]
    header = ["Code", "Weapon", "Mounts", "Range", "Damage", *(titles[arc] for arc in shown)]
    page.table(header, rows, [1, 3.6, 1.15, 1.4, 3.9, *[1] * len(shown)])
    codes = layout.anatomy.book.fire_codes
    used = dict.fromkeys(tally.battery.code for tally in totals.values() if tally.battery.code in codes.by_name)
    page.y += 4
    page.paragraph("; ".join(f"{code}: {codes[code].title}" for code in used), 11, fill=GREY)


def fire_svg(layout: Layout, problems: Sequence[str]) -> str:
    mounts, plan = mounts_of(layout), layout.plan
    totals, columns = tallies(mounts), columns_of(plan)
    glyphs = [_glyphs(mounts, zone) for zone in range(len(plan.zones))]
    across = 2 if max(map(len, glyphs)) > 1 else 1
    column_width = max(across * _GLYPH + 12, 150)
    page = headed_page(layout, "Fire diagram", max(columns * column_width + 2 * _SIDE_LABELS, _LEAST_WIDTH), problems)
    page.y += 8
    top = page.y
    _label_end(page, totals, "forward")
    heights = [max(-(-len(here) // across) * _GLYPH + 6, _EMPTY_ZONE_HEIGHT) for here in glyphs]
    arcs = page.add(
        "path", stroke=RULE, stroke_dasharray="6 5", fill="none"
    )  # Under the hull, whose size isn't known yet.
    cells = draw_hull(page, layout, column_width, heights)
    _label_end(page, totals, "aft")
    left, right = MARGIN, page.width - MARGIN
    arcs.set("d", f"M{left} {top:.0f}L{right:.0f} {page.y:.0f}M{right:.0f} {top:.0f}L{left} {page.y:.0f}")
    for side in ("port", "starboard"):
        _label_side(page, totals, side, (top + page.y) / 2)
    colours = dict(zip(totals, cycle(CATEGORY_COLOURS)))
    for cell, name, here in zip(cells, plan.names, glyphs, strict=True):
        _draw_zone(page, cell, name, here, across, colours)
    _draw_key(page)
    _draw_table(page, layout, totals)
    return page.finished()
