"""A packed deck as cells, and what is then cut out of its rooms: weapons from their magazines, turrets and airlocks."""

from math import ceil

import numpy as np
from numpy.typing import NDArray

from hgtools.decks.shapes import Outline
from hgtools.decks.slabs import Box, area_cost
from hgtools.decks.spaces import CORRIDOR, ENGINES, MACHINERY, SEALED, Space

type Cells = NDArray[np.int32]
OUTSIDE = -1
RUINOUS = 1000.0
_PRECIOUS = ("stateroom", "bridge", "turret", "airlock", "lift", "spinal mount")


def harm_per_square(space: Space) -> float:
    """Return what it costs a space to have a square cut out of it."""
    precious, lost_share = space.use.name in _PRECIOUS, 1 / max(space.squares, 1)
    harm = 10 * lost_share + 400 * lost_share**2 + 20 * precious if space.squares or precious else 0.05
    return harm * (0.3 if space.use.name == "fuel" else 1)


def _way_in_cost(room: Space) -> float:
    if room is CORRIDOR:
        return 0
    return 3 if room.use.name in ENGINES else 1.5 if room.use.through else 25 if room.use.name in _PRECIOUS else 7


class Carving:
    """Each cell's space, by side of the keel, frame and distance from the keel."""

    def __init__(self, outline: Outline, sides: tuple[list[Box], list[Box]]) -> None:
        self.outline, self.fine = outline, outline.fine
        self.numbers = {CORRIDOR: 0, MACHINERY: 1}
        self.cells: Cells = np.zeros((2, outline.length, outline.depth), np.int32)
        for cells, boxes in zip(self.cells, sides, strict=True):
            for space, x0, x1, y0, y1 in boxes:
                cells[x0:x1, y0:y1] = self._number(space)
        self.cells[:, outline.cover == 0] = OUTSIDE

    def _number(self, space: Space) -> int:
        return self.numbers.setdefault(space, len(self.numbers))

    def squares(self) -> dict[Space, float]:
        cover = np.broadcast_to(self.outline.cover, self.cells.shape)
        areas = np.bincount(self.cells.ravel() + 1, cover.ravel(), len(self.numbers) + 1)[1:] / self.fine**2
        return dict(zip(self.numbers, areas.tolist(), strict=True))

    def lopsided_squares(self) -> float:
        """Return the area on one side whose mirror image has another use."""
        uses = np.array([space.use.code for space in self.numbers])[self.cells]
        return float(self.outline.cover[uses[0] != uses[1]].sum() / self.fine**2)

    def cut_weapon(self, magazine: Space, weapon: Space) -> None:
        """Divide a room between a weapon, on the skin, and its magazine. The smaller is cut out of the larger."""
        where = _, xs, ys = np.nonzero(self.cells == self.numbers[magazine])
        areas = self.outline.cover[xs, ys] / self.fine**2
        small, large = sorted((weapon, magazine), key=lambda space: space.squares)
        wanted = areas.sum() * small.squares / magazine.gross_squares
        rows = -ys if small is weapon else ys
        first_x, side = xs[rows == rows.min()].min(), wanted**0.5
        widths = [self.fine * ceil(side), self.fine * max(1, int(side)), self.fine * ceil(2 * side) // 2]
        least, chosen = np.inf, xs[:0]
        for width in [self.outline.length] if small.squares > large.squares / 2 else widths:
            x0 = min(first_x, xs.max() + 1 - width)
            order = np.lexsort((xs, rows, (xs < x0) | (xs >= x0 + width)))
            ragged = np.diff(rows[order], append=-1) == 0
            errors = (np.abs(areas[order].cumsum() / wanted - 1) + 0.08 * ragged)[:-1]
            if errors.min() < least - 0.02:
                least, chosen = errors.min(), order[: errors.argmin() + 1]
        self.cells[where] = self._number(large)
        self.cells[tuple(axis[chosen] for axis in where)] = self._number(small)

    def _blister_sites(self, blister: Space, side: int, base: int) -> list[tuple[float, int, int, int, int]]:
        """Return each place for a blister: its cost, its frames, where it begins, and where its passage begins."""
        fine, outline, spaces = self.fine, self.outline, list(self.numbers)
        width = fine * (1 if blister.squares < 3 else 2 if blister.squares < 9 else 3)
        harms = np.array([*map(harm_per_square, spaces), 0])[self.cells[side]] / fine**2
        sealed = [*(space.use.name in SEALED for space in spaces), True]
        rows, sites = self.cells[side].tolist(), []
        for x in range(0, outline.length - width + 1, fine // 2):
            areas = np.array(outline.strip(x, x + width))
            y = start = int(np.abs(areas[-1] - areas - blister.squares).argmin())
            while start > 0 and sealed[rows[x + fine // 2][start - 1]]:
                start -= 1
            way_in = {row[max(start - 1, 0)] for row in rows[x : x + fine]}
            cost = harms[x : x + width, y:].sum() + harms[x : x + fine, start:y].sum() + 0.25 * (y - start) / fine
            cost += max(_way_in_cost(spaces[room]) for room in way_in) + 10 * (len(way_in) > 1) + (x % fine > 0)
            cost += area_cost(blister, (areas[-1] - areas[y]) / blister.squares - 1) + RUINOUS * (y <= base)
            cost += 3 * abs(outline.skin[x] - outline.skin[x + width - 1]) / width
            if way_in == {self.numbers[CORRIDOR]}:
                # At the end of a passage, it mustn't take the only way into the rooms on either side.
                for beside in (rows[x - 1], rows[(x + width) % outline.length]):
                    cut_off = set(beside[y:]) - {beside[max(0, y - fine)]}
                    cost += 20 * (start == y and not all(sealed[room] for room in cut_off))
            sites.append((float(cost), x, x + width, y, start))
        return sites

    def cut_blisters(self, blisters: list[Space], base: int) -> float:
        """Put turrets and airlocks on the skin in pairs, with passages through any fuel. Return what that costs."""
        fine, length, total = self.fine, self.outline.length, 0.0
        taken: tuple[list[int], list[int]] = ([], [])
        for place, blister in enumerate(blisters):
            side = place % 2
            aim = taken[0][-1] if side else length * (0.15 + 0.7 * (place // 2 + 0.5) / ceil(len(blisters) / 2))
            cost, x0, x1, y, start = min(
                (cost + (5 + 7 * side) * abs(x - aim) / length + _crowding(x, taken[side], fine), x, end, y, start)
                for cost, x, end, y, start in self._blister_sites(blister, side, base)
            )
            for cells, space in (
                (self.cells[side, x0 : x0 + fine, start:y], CORRIDOR),
                (self.cells[side, x0:x1, y:], blister),
            ):
                cells[cells != OUTSIDE] = self._number(space)
            taken[side].append(x0)
            total += cost
        return total


def _crowding(x: int, others: list[int], fine: int) -> float:
    return sum(4 - abs(x - other) / fine for other in others if abs(x - other) < 4 * fine)
