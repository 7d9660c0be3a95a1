"""What the fire and damage diagrams share: their heading, and the zones laid out inside a hull."""

from collections.abc import Sequence
from dataclasses import dataclass

from hgtools.diagrams.placing import Layout
from hgtools.diagrams.zones import Plan
from hgtools.views.style import CATEGORY_COLOURS, INK
from hgtools.views.svg import GREY, Page

type Point = tuple[float, float]

ALARM = CATEGORY_COLOURS[5]
_GAP = 8
_PLATING = 10
_NOSE = 46
_MOST_PROBLEMS = 12


@dataclass(frozen=True)
class Cell:
    x: float
    y: float
    width: float
    height: float


def columns_of(plan: Plan) -> int:
    return int(max(zone.right for zone in plan.zones))


def headed_page(layout: Layout, title: str, width: float, problems: Sequence[str]) -> Page:
    anatomy = layout.anatomy
    title += " (house rule)" if anatomy.house_rule else ""
    page = Page(width, f"{anatomy.name}: {title}")
    page.y -= 12
    page.paragraph(anatomy.name, 24, most_lines=2, font_weight="bold")
    page.y += 4
    page.paragraph(". ".join(filter(None, (title, anatomy.subtitle, anatomy.defence))) + ".", 13)
    if anatomy.house_rule:
        page.paragraph(anatomy.house_rule, fill=GREY, font_style="italic")
    for problem in problems[:_MOST_PROBLEMS]:
        page.paragraph(problem, fill=ALARM, font_weight="bold")
    if more := len(problems[_MOST_PROBLEMS:]):
        page.paragraph(f"And {more:,} more problems.", fill=ALARM, font_weight="bold")
    return page


def _outline(points: Sequence[Point]) -> list[Point]:
    """Return the convex hull. Importing SciPy's would double the time that a diagram's command takes."""

    def bulges(before: Point, corner: Point, after: Point) -> bool:
        return (corner[0] - before[0]) * (after[1] - before[1]) > (corner[1] - before[1]) * (after[0] - before[0])

    outline: list[Point] = []
    for backwards in (False, True):
        half: list[Point] = []
        for point in sorted(points, reverse=backwards):
            while len(half) > 1 and not bulges(half[-2], half[-1], point):
                half.pop()
            half.append(point)
        outline += half[:-1]
    return outline


def draw_hull(page: Page, layout: Layout, column_width: float, heights: Sequence[float]) -> list[Cell]:
    """Draw a hull, bow up, round zones of at least these heights, and return where they are."""
    zones, nose = layout.plan.zones, _NOSE * layout.anatomy.is_ship
    edges = {0: page.y + nose + 2.5 * _PLATING}
    for edge in range(1, max(zone.back for zone in zones) + 1):
        ending = [
            edges[zone.front] + height + _GAP for zone, height in zip(zones, heights, strict=True) if zone.back == edge
        ]
        edges[edge] = max([edges[edge - 1], *ending])
    left = (page.width - columns_of(layout.plan) * column_width + _GAP) / 2
    cells = [
        Cell(
            left + zone.left * column_width,
            edges[zone.front],
            (zone.right - zone.left) * column_width - _GAP,
            edges[zone.back] - edges[zone.front] - _GAP,
        )
        for zone in zones
    ]
    corners = [
        (x, y)
        for cell in cells
        for x in (cell.x - _PLATING, cell.x + cell.width + _PLATING)
        for y in (cell.y - _PLATING, cell.y + cell.height + _PLATING)
    ]
    stern = max(y for _, y in corners)
    for side in (-0.25, 0.25) if nose else ():
        x, half = page.width / 2 + side * column_width, column_width / 9
        nozzle = [(x - half, stern), (x + half, stern), (x + 1.3 * half, stern + 14), (x - 1.3 * half, stern + 14)]
        page.polygon(nozzle, fill="#9aa5ad", stroke=INK)
    outline = _outline([*corners, (page.width / 2, edges[0] - _PLATING - nose)])
    page.polygon(outline, fill="#e3e9ed", stroke=INK, stroke_width=1.6, stroke_linejoin="round")
    page.y = stern + 18
    return cells
