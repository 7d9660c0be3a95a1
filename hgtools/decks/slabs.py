"""Packing one side of a deck from one end, a slab at a time.

A slab lies between two frames. Its rooms are stacked from the keel outwards, and what they leave is margin, for fuel.
Each slab is the cheapest of many, by what it costs in wrong areas, thin rooms, walls off the grid and passages.
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from math import inf, log
from typing import NamedTuple

from hgtools.decks.shapes import Outline
from hgtools.decks.spaces import CORRIDOR, ENGINES, FIGURES, MACHINERY, Space

_MOST_STACKED = 12
_LEAST_SHARE = 0.75
_SAFE_ERROR = 0.8 * FIGURES.tolerance


class Box(NamedTuple):
    """Cells on one side of the keel. Later boxes are laid over earlier ones."""

    space: Space
    x0: int
    x1: int
    y0: int
    y1: int


class Slab(NamedTuple):
    cost: float
    width: int
    cuts: tuple[int, ...]
    margin_squares: float
    passage: int
    """How far out a new passage behind it must run, if it needs one."""


def area_cost(space: Space, error: float) -> float:
    if 0 < error < space.spare:
        return 0.6 * error
    size = abs(error)
    return 3 * size if size <= _SAFE_ERROR else 6 + 20 * size


@dataclass
class Packer:
    """The packed end of one side of a deck."""

    outline: Outline
    x: int
    direction: int
    fuel: Space
    fuel_left: float
    inner_depth: int
    """Where the margin would best begin."""
    base: int = 0
    """Where rooms begin: at the keel, or beside the corridor."""
    boxes: list[Box] = field(default_factory=list)
    cost: float = 0
    passage_reach: int = 0
    """How far out the passage behind the last slab can run."""

    def pack(self, queue: list[Space], limit: int) -> list[Space]:
        """Place rooms in order until the frame `limit`, and return those that are left."""
        placed = 0
        while placed < len(queue):
            next_up = queue[placed : placed + _MOST_STACKED]
            best = None
            for width in self._widths(next_up, (limit - self.x) * self.direction):
                best = self._best_stack(next_up, width, limit, best)
            if best is None:
                break
            self._lay(best, next_up)
            placed += len(best.cuts)
        return queue[placed:]

    def _widths(self, queue: list[Space], room: int) -> list[int]:
        fine, squares = self.outline.fine, 0.0
        widest = fine * max(4, 2 * max(space.gross_squares for space in queue[:3]) ** 0.5)
        widths = {*range(fine, 4 * fine, fine // 2), *range(4 * fine, int(widest) + 1, fine)}
        band = self.outline.band(self.base)
        ahead = abs(band[self.x :: self.direction] - band[self.x])
        for space in queue[:3]:
            squares += space.gross_squares
            filled = int(ahead.searchsorted(squares))
            widths |= {filled - 1, filled, filled + 1}
        if queue[0].squares < 2:
            widths.add(fine // 2)
        return sorted(width for width in widths if 0 < width <= room)

    def _shape_cost(self, space: Space, width: int, squares: float) -> float:
        across = width / self.outline.fine
        deep = max(squares, 1e-3) / (across if self.base else across / 2)
        stretch = abs(log(deep / across))
        if not self.base and space.use.name in ENGINES:
            return 0.3 * max(0, stretch - 0.7) ** 2 + 2 * max(0, min(2, space.squares**0.5) - min(across, deep))
        if space.use.name == "launch tube":
            return 0.1 * abs(stretch - 1.5)
        cramped = max(0, min(1.9, 0.8 * space.squares**0.5) - min(across, deep))
        return 0.8 * max(0, stretch - 0.45) ** 2 + (12 if space.spare else 2.5) * cramped

    def _cut(self, areas: list[float], y: int, space: Space) -> tuple[int, float]:
        """Return where a room that starts at `y` should end, and what that costs."""
        fine, wanted = self.outline.fine, space.gross_squares
        exact = bisect_left(areas, areas[y] + wanted)
        below = exact - (exact - fine // 2) % fine
        best, least = exact, inf
        for end in (below, below + fine, exact - 1, exact):
            if y < end < len(areas):
                off_grid = (end - fine // 2) % fine
                cost = area_cost(space, (areas[end] - areas[y]) / wanted - 1)
                cost += 0 if not off_grid else 0.3 if 2 * off_grid == fine else 0.5
                if cost < least:
                    best, least = end, cost
        return best, least

    def _margin_cost(self, margin: float, wanted: float, rooms: float, width: int) -> float:
        fine = self.outline.fine
        sliver = 0.8 if 0 < margin < min(0.6 * width / fine, 0.4 * self.fuel.squares / 2 or inf) else 0
        if margin > self.fuel_left:
            return sliver + 0.3 + 7 * margin / rooms
        return sliver + 0.9 * abs(margin - min(wanted, self.fuel_left)) / (rooms + margin)

    def _best_stack(self, queue: list[Space], width: int, limit: int, best: Slab | None) -> Slab | None:
        outline, fine, y = self.outline, self.outline.fine, self.base
        far = self.x + self.direction * width
        areas = outline.strip(self.x, far)
        wanted_margin = areas[-1] - areas[min(self.inner_depth, outline.depth)]
        fixed_cost = 0 if far % fine == 0 else 0.3 if far % (fine // 2) == 0 else 0.5
        cuts: tuple[int, ...] = ()
        costs, enclosed, passage = 0.0, False, None
        for number, space in enumerate(queue, 1):
            if y >= outline.depth or (left := areas[-1] - areas[y]) <= 0:
                break
            if enclosed and self.base and y + fine > self.passage_reach and passage is None:
                if (limit - far) * self.direction < fine:
                    break
                passage = outline.strip(far, far + self.direction * fine)
                fixed_cost += 0.2 + 2 / width * fine / number
            if enclosed and self.base:
                beside = far + self.direction * fine // 2 if passage else self.x - self.direction * fine // 2
                if outline.skin[min(beside, outline.length - 1)] < y + 0.75 * fine:
                    break
            wanted, reach = space.gross_squares, min(y + fine, outline.depth)
            wraps = passage is not None and left > 3 * width / fine
            whole = left + (passage[-1] - passage[reach] if passage and wraps else 0)
            cost = costs + area_cost(space, whole / wanted - 1) + self._shape_cost(space, width, left)
            cost = fixed_cost + cost / number**0.8
            if not space.on_skin:
                cost += self._margin_cost(0, wanted_margin, areas[-1] - areas[self.base], width)
            if whole > _LEAST_SHARE * wanted and (best is None or cost < best.cost):
                to = 0 if passage is None else reach if wraps else outline.depth
                best = Slab(cost, width, (*cuts, outline.depth), 0, to)
            if space.on_skin or left <= wanted:
                break
            end, cost = self._cut(areas, y, space)
            costs += cost + self._shape_cost(space, width, areas[end] - areas[y])
            cuts, margin = (*cuts, end), areas[-1] - areas[end]
            cost = fixed_cost + costs / number**0.8
            if cost > (best.cost + 3 if best else inf):
                break
            cost += self._margin_cost(margin, wanted_margin, areas[end] - areas[self.base], width)
            if best is None or cost < best.cost:
                spare = passage[-1] - passage[end] if passage else 0
                best = Slab(cost, width, cuts, margin + spare, end if passage else 0)
            y, enclosed = end, enclosed or not space.use.through
        return best

    def _span(self, width: int) -> tuple[int, int]:
        near, self.x = self.x, self.x + self.direction * width
        return min(near, self.x), max(near, self.x)

    def _lay(self, slab: Slab, queue: list[Space]) -> None:
        fine, depth = self.outline.fine, self.outline.depth
        starts = (self.base, *slab.cuts)
        if (
            self.passage_reach
            and not slab.passage
            and not all(each.use.through for each in queue[: len(slab.cuts) - 1])
        ):
            last = self.boxes[-1]
            self.boxes.append(last._replace(y1=max(last.y1, min(slab.cuts[-1], self.passage_reach))))
        x0, x1 = self._span(slab.width)
        margin = self.fuel if slab.margin_squares <= self.fuel_left else MACHINERY
        self.fuel_left -= slab.margin_squares if margin is self.fuel else 0
        self.boxes.append(Box(margin, x0, x1, starts[-1], depth))
        self.boxes += [Box(space, x0, x1, y0, y1) for space, y0, y1 in zip(queue, starts, slab.cuts, strict=False)]
        self.cost += slab.cost * len(slab.cuts) ** 0.8
        self.passage_reach = 0
        if slab.passage:
            x0, x1 = self._span(fine)
            beyond = margin if slab.margin_squares else queue[len(slab.cuts) - 1]
            self.boxes += [Box(beyond, x0, x1, slab.passage, depth), Box(CORRIDOR, x0, x1, self.base, slab.passage)]
            self.passage_reach = depth if slab.margin_squares else slab.passage
