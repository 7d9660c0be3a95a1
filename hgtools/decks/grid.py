"""Whole decks as cells: the hulls set in place, the tubes between them, and the lifts."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from hgtools.decks.carving import OUTSIDE, RUINOUS, Cells, harm_per_square
from hgtools.decks.floors import Floor
from hgtools.decks.spaces import CORRIDOR, USES, Space

_SQUARES_TO_A_LIFT = 34
_WORST_SPARE_LIFT = 25
_ON_THE_KEEL = 2


class Grid:
    """Each cell's space, by side of the keel, frame and distance from the keel."""

    def __init__(self, length: int, depth: int, fine: int) -> None:
        self.fine = fine
        self.cells: Cells = np.full((2, length, depth), OUTSIDE, np.int32)
        self.cover = np.zeros((length, depth))
        self.numbers = {CORRIDOR: 0}
        self.floors: list[tuple[int, Floor]] = []
        self.necks: list[tuple[int, int]] = []

    def number(self, space: Space) -> int:
        return self.numbers.setdefault(space, len(self.numbers))

    @property
    def squares(self) -> float:
        return float(2 * self.cover.sum() / self.fine**2)

    def add(self, x: int, floor: Floor) -> None:
        outline = floor.outline
        self.floors.append((x, floor))
        self.cover[x : x + outline.length, : outline.depth] = outline.cover
        numbers = np.array([*map(self.number, floor.carving.numbers), OUTSIDE])
        self.cells[:, x : x + outline.length, : outline.depth] = numbers[floor.carving.cells]

    def join(self, x0: int, x1: int) -> None:
        """Run a corridor along the keel from one hull to the next."""
        self.necks.append((x0, x1))
        self.cells[:, x0:x1, : self.fine // 2] = self.number(CORRIDOR)
        self.cover[x0:x1, : self.fine // 2] = 1

    def lift_costs(self, base: int, y: int) -> NDArray[np.float64]:
        """Return the harm of a lift at `y`, with a passage to it from `base`, by side and square along the deck."""
        fine, corridor = self.fine, self.number(CORRIDOR)
        harms = np.array([*map(harm_per_square, self.numbers), 0]) / fine**2
        costs = harms[self.cells[:, :, base : y + fine]].sum(axis=2)
        costs += 30 * (self.cells[:, :, y : y + fine] == corridor).any(axis=2)
        costs += 50 * (self.cells[:, :, base - 1] != corridor) + RUINOUS * (self.cover[:, y + fine - 1] < 1)
        return np.asarray(costs.reshape(2, -1, fine).sum(axis=2))

    def keel_lift_costs(self) -> NDArray[np.float64]:
        """Return the harm of a lift in the main corridor itself, with a door at each end, by square along the deck."""
        fine, corridor = self.fine, self.number(CORRIDOR)
        flanks = self.cells[:, :, fine // 2]
        longer = (flanks == np.roll(flanks, fine, axis=1)) | (flanks == np.roll(flanks, -fine, axis=1))
        blocked = ((flanks == corridor) | ~longer).any(axis=0)
        in_corridor = (self.cells[0, :, 0] == corridor) & (self.cover[:, fine // 2] > 0)
        blocked |= ~(np.roll(in_corridor, fine) & np.roll(in_corridor, -fine))
        return np.asarray((6 + 30 * blocked + RUINOUS * ~in_corridor).reshape(-1, fine).mean(axis=1))

    def trim_dead_ends(self) -> None:
        """Give back to the tanks each end of the main corridor that runs only between them."""
        half = self.fine // 2
        fuel = np.array([*(space.use.name == "fuel" for space in self.numbers), False])
        for x, floor in self.floors:
            cells = self.cells[:, x : x + floor.outline.length]
            corridor = (cells[:, :, 0] == self.number(CORRIDOR)).all(axis=0)
            wet, flanked = fuel[cells[:, :, 0]].all(axis=0), fuel[cells[:, :, half]].all(axis=0)
            for step, is_open in ((1, floor.brief.open_bow), (-1, floor.brief.open_stern)):
                idle = np.logical_and.accumulate((wet | (corridor & flanked))[::step])[::step] & corridor
                if not is_open and not idle[corridor].all():
                    cells[:, idle, :half] = cells[:, idle, half : half + 1]


def _cut_lifts(decks: list[tuple[Grid, Floor]], x0: int, x1: int) -> None:
    """Sink shafts through all the decks of one hull, where they do least harm."""
    fine, y = decks[0][0].fine, max(floor.base for _, floor in decks)
    costs = np.sum([grid.lift_costs(floor.base, y) for grid, floor in decks], axis=0)
    costs = np.vstack([costs, np.sum([grid.keel_lift_costs() for grid, _ in decks], axis=0)])
    shafts = []
    for zone in np.array_split(np.arange(x0 // fine, x1 // fine), max(1, round((x1 - x0) / fine / _SQUARES_TO_A_LIFT))):
        zone_costs = costs[:, zone] + 0.15 * np.abs(zone - zone.mean())
        side, place = divmod(int(zone_costs.argmin()), len(zone))
        shafts.append((float(zone_costs.min()), side, int(zone[place])))
    best, *others = sorted(shafts)
    lift = Space("Lift", USES["lift"])
    for _, side, square in [best, *(shaft for shaft in others if shaft[0] < _WORST_SPARE_LIFT)]:
        for grid, floor in decks:
            cells, number = grid.cells[:, square * fine : (square + 1) * fine], grid.number(replace(lift))
            if side == _ON_THE_KEEL:
                cells[:, :, : fine // 2] = number
            else:
                cells[side, :, floor.base : y] = grid.number(CORRIDOR)
                cells[side, :, y : y + fine] = number


def assemble(hulls: list[list[Floor]]) -> list[Grid]:
    """Set the hulls in a row, joined on their main deck, and the decks of each one above another."""
    fine = hulls[0][0].outline.fine
    lengths = [max(floor.outline.length for floor in hull) for hull in hulls]
    depth = max(floor.outline.depth for hull in hulls for floor in hull)
    neck, count = fine * max(3, round(depth / fine / 2.5)), max(map(len, hulls))
    grids = [Grid(sum(lengths) + neck * (len(hulls) - 1), depth + 2 * fine, fine) for _ in range(count)]
    x, stern = 0, None
    for hull, length in zip(hulls, lengths, strict=True):
        decks = list(zip(grids[count // 2 - len(hull) // 2 :], hull, strict=False))
        for grid, floor in decks:
            spare = (length - floor.outline.length) // fine
            start = x + fine * (spare // 2 if floor.brief.shape.rounded else spare)
            grid.add(start, floor)
            if grid is grids[count // 2]:
                if stern is not None:
                    grid.join(stern, start)
                stern = start + floor.outline.length
        if len(decks) > 1:
            _cut_lifts(decks, x, x + length)
        x += length + neck
    for grid in grids:
        grid.trim_dead_ends()
    return grids
