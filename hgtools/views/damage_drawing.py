"""The damage diagram as SVG: a record sheet for the table."""

from collections.abc import Sequence

from hgtools.catalogue.table import Row
from hgtools.diagrams.placing import Item, Layout
from hgtools.diagrams.zones import ASPECTS
from hgtools.ledger.arrays import exceeds
from hgtools.ledger.wording import capitalised
from hgtools.ledger.working import figure
from hgtools.views.hull_plans import ALARM, Cell, columns_of, draw_hull, headed_page
from hgtools.views.style import CATEGORY_COLOURS, INK
from hgtools.views.svg import GREY, MARGIN, RULE, Page, width_of, wrapped

_COLOURS = {
    "Weapons": (ALARM, ("weapons",)),
    "Defences, sensors and comms": (CATEGORY_COLOURS[2], ("defences", "sensors", "comm systems")),
    "Drives, power and command": (
        CATEGORY_COLOURS[0],
        ("engines", "power plant", "FTL drive", "command and computers"),
    ),
}
_COLOUR_OF = {category: colour for colour, categories in _COLOURS.values() for category in categories}
_LEAST_WIDTH = 860
_HEADER = 27
_LINE = 15
_BOX_PITCH = 12
_BOXES_BESIDE = 3
_MOST_BOXES = 48
_MOST_TRACK_BOXES = 200


def _lines(item: Item, width: float) -> list[str]:
    words = capitalised(item.part.name) + (f" \u00d7{item.targets:,}" if item.targets > 1 else "")
    return wrapped(words + " *" * item.part.whole_ship, width - 84, 11.5, most_lines=3)


def _boxes_across(width: float) -> int:
    return int((width - 60) // _BOX_PITCH)


def _height(item: Item, width: float) -> float:
    below = _BOXES_BESIDE < item.targets <= _MOST_BOXES
    box_rows = -(-item.targets // _boxes_across(width)) if below else 0
    return _LINE * len(_lines(item, width)) + _BOX_PITCH * box_rows + 2


def _draw_item(page: Page, item: Item, cell: Cell, y: float) -> None:
    lines, x = _lines(item, cell.width), cell.x
    if colour := _COLOUR_OF.get(item.part.category):
        page.add("rect", x=x + 1, y=y + 1, width=4, height=_height(item, cell.width) - 2, fill=colour)
    for number, line in enumerate(lines):
        page.text(x + 48, y + 12 + _LINE * number, line, 11.5)
    page.text(x + cell.width - 6, y + 12, figure(item.size, 1), 10, "end", fill=GREY)
    if item.targets > _MOST_BOXES:
        page.box(x + 9, y + 2, 34, 12)
    elif item.targets <= _BOXES_BESIDE:
        for box in range(item.targets):
            page.box(x + 9 + box * _BOX_PITCH, y + 3)
    else:
        for row, box in (divmod(each, _boxes_across(cell.width)) for each in range(item.targets)):
            page.box(x + 48 + box * _BOX_PITCH, y + _LINE * len(lines) + 1 + row * _BOX_PITCH)


def _draw_zone(page: Page, cell: Cell, zone: Row, items: Sequence[Item], load: float, limit: float) -> None:
    broken = bool(exceeds(load, limit)) or not items
    frame = {"x": cell.x, "y": cell.y, "width": cell.width}
    page.add(
        "rect", **frame, height=cell.height, fill="white", stroke=ALARM if broken else INK, stroke_width=1 + broken
    )
    page.add("rect", **frame, height=_HEADER - 5, fill=ALARM if broken else "#37474f")
    page.text(cell.x + 7, cell.y + 16, zone.letters, 14, font_weight="bold", fill="white")
    page.text(cell.x + 14 + 11 * len(zone.letters), cell.y + 15, zone.title, 10.5, fill="white")
    page.text(cell.x + cell.width - 6, cell.y + 15, f"{figure(load, 1)}/{figure(limit, 1)}", 10, "end", fill="white")
    y = cell.y + _HEADER
    for item in items:
        _draw_item(page, item, cell, y)
        y += _height(item, cell.width)


def _draw_key(page: Page, layout: Layout) -> None:
    page.y += 16
    x = float(MARGIN)
    for title, (colour, _) in _COLOURS.items():
        page.add("rect", x=x, y=page.y - 11, width=4, height=13, fill=colour)
        page.text(x + 9, page.y, title, 11, fill=GREY)
        x += width_of(title, 11) + 26
    note = f"* All of it fails if any part is lost. Sizes are in {layout.anatomy.unit}."
    page.text(page.width - MARGIN, page.y, note, 11, "end", fill=GREY)


def _draw_hit_table(page: Page, layout: Layout) -> None:
    plan, bleeds = layout.plan, layout.anatomy.bleeds_through

    def cell(at: int, aspect: str) -> str:
        rolls = getattr(plan.zones[at], aspect).replace("-", "\u2013") or "\u00b7"
        onward = f"\tthen {plan.names[plan.onward(aspect, at)[1]]}"
        return str(rolls + onward * (bleeds and bool(getattr(plan.zones[at], aspect))))

    page.heading(f"Hit location: roll d{plan.die} in the column for the arc that the attack comes through")
    rows = [[zone.letters, *(cell(at, aspect) for aspect in ASPECTS)] for at, zone in enumerate(plan.zones)]
    page.table(["Zone", *ASPECTS.values()], rows, [1, *[2] * len(ASPECTS)])
    page.y += 4
    emptied = (
        "If the zone has nothing left, the hit goes on along its line of fire, and then to the nearest zone that has."
        if bleeds
        else "A hit on an emptied zone of a ground base is wasted, unless the weapon has an area effect."
    )
    page.paragraph(f"A hit reaches the first system left in its zone, from the top. {emptied}", 11, fill=GREY)


def _draw_tracks(page: Page, tracks: Sequence[tuple[str, int]]) -> None:
    page.heading("Damage")
    left = MARGIN + 100
    across = int((page.width - MARGIN - left) // (5 * _BOX_PITCH + 5)) // 2 * 10
    for title, boxes in tracks:
        page.text(MARGIN, page.y + 13, f"{title} {boxes:,}")
        if boxes > _MOST_TRACK_BOXES:
            page.line((left, page.y + 16), (page.width - MARGIN, page.y + 16), RULE)
            page.y += 24
            continue
        for row, box in (divmod(each, across) for each in range(boxes)):
            page.box(left + box * _BOX_PITCH + box // 5 * 5, page.y + 4 + row * 14)
        page.y += 6 + 14 * max(-(-boxes // across), 1)


def damage_svg(layout: Layout, problems: Sequence[str]) -> str:
    columns = columns_of(layout.plan)
    column_width = 400 if columns == 1 else 268
    page = headed_page(layout, "Damage diagram", max(columns * column_width + 3 * MARGIN, _LEAST_WIDTH), problems)
    width = column_width - 8
    heights = [_HEADER + 4 + max(sum(_height(item, width) for item in items), _LINE) for items in layout.order]
    top, cells = page.y, draw_hull(page, layout, column_width, heights)
    for x, anchor, side in ((MARGIN, "start", "\u2190 PORT"), (page.width - MARGIN, "end", "STARBOARD \u2192")):
        page.text(x, top + 50, side, 11, anchor, fill=GREY, letter_spacing=1)
    for cell, zone, items, load in zip(cells, layout.plan.zones, layout.order, layout.loads.tolist(), strict=True):
        _draw_zone(page, cell, zone, items, load, layout.anatomy.zone_limit)
    _draw_key(page, layout)
    _draw_hit_table(page, layout)
    _draw_tracks(page, list(layout.anatomy.tracks.items()))
    return page.finished()
