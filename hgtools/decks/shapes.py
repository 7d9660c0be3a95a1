"""Hull outlines. Each is symmetrical, and is given as its half-breadth from bow to stern."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from hgtools.catalogue.table import Row

type Floats = NDArray[np.float64]
type Profile = tuple[tuple[float, float], ...]
"""Corners, as shares of the length and of the greatest half-breadth."""


_COARSEST_BOAT_STEP = 4
"""A ship is a whole number of squares long. A boat has finer cells, and needn't be."""


@dataclass(frozen=True)
class Shape:
    profile: Profile
    slenderness: float
    """Length over breadth."""
    pointed: bool = False
    rounded: bool = False
    """Whether its decks are slices of a ball, each centred on the next."""


def _arc(start: float, end: float, from_degrees: float, to_degrees: float, steps: int = 12) -> Profile:
    angles = np.radians(np.linspace(from_degrees, to_degrees, steps + 1))
    along = (np.cos(angles[0]) - np.cos(angles)) / (np.cos(angles[0]) - np.cos(angles[-1]))
    return tuple(zip((start + (end - start) * along).tolist(), np.sin(angles).tolist(), strict=True))


BALL = Shape(_arc(0, 1, 0, 180, 64), 1, rounded=True)
CAVERN = Shape(((0, 0.3), (0.1, 0.7), (0.3, 1), (0.72, 1), (0.92, 0.72), (1, 0.42)), 1.5, rounded=True)
POD = Shape(((0, 0.62), (0.14, 1), (0.86, 1), (1, 0.62)), 1, rounded=True)
DRUM = Shape(_arc(0, 1, 12, 168, 48), 0.98, rounded=True)
HEAD = Shape(((0, 0.25), (0.35, 1), (0.88, 1), (1, 0.65)), 1.35, rounded=True)
CANISTER = Shape(((0, 0.7), (0.05, 1), (0.95, 1), (1, 0.7)), 2.8)
_WEDGE = Shape(((0, 0.05), (0.9, 1), (0.95, 1), (1, 0.72)), 1.6, pointed=True)
_NEEDLE = Shape(((0, 0.03), (0.08, 0.27), (0.22, 0.52), (0.56, 0.62), (0.82, 1), (0.94, 1), (1, 0.66)), 2.7, True)
_ARROW = Shape(((0, 0.04), (0.12, 0.34), (0.42, 0.72), (0.78, 1), (0.9, 1), (1, 0.6)), 2.3, pointed=True)
_LIFTING_BODY = Shape((*_arc(0, 0.5, 6, 90), (0.86, 1), (1, 0.62)), 2.1, pointed=True)
_DART = Shape(((0, 0.04), (0.14, 0.36), (0.5, 0.52), (0.86, 1), (0.95, 1), (1, 0.45)), 1.9, pointed=True)
_BULLET = Shape((*_arc(0, 0.26, 5, 90), (0.9, 1), (1, 0.72)), 3.6, pointed=True)
_SHUTTLE = Shape(
    (*((x, 0.68 * y) for x, y in _arc(0, 0.26, 5, 90)), (0.6, 0.68), (0.86, 1), (0.95, 1), (1, 0.6)), 2.9, True
)
_SLAB = Shape(((0, 0.25), (0.07, 0.55), (0.2, 0.78), (0.55, 0.78), (0.62, 1), (0.94, 1), (1, 0.75)), 2.7)
_CIGAR = Shape(((0, 0.22), (0.08, 0.6), (0.26, 1), (0.8, 1), (0.86, 0.78), (1, 0.7)), 2.9)
_BLOCKS = Shape(
    ((0, 0.26), (0.03, 0.42), (0.2, 0.42), (0.21, 0.72), (0.46, 0.72), (0.47, 1), (0.8, 1), (0.81, 0.66), (1, 0.66)),
    2.2,
)
_HAMMER = Shape(
    ((0, 0.3), (0.06, 0.8), (0.24, 0.8), (0.25, 0.55), (0.5, 0.55), (0.51, 1), (0.9, 1), (0.91, 0.7), (1, 0.7)), 2.4
)


def hull_shape(configuration: Row, kind: str, tons: float, hold_share: float, dice: Random) -> Shape:
    """Choose an outline for a hull that is all in one piece."""
    name = configuration.name
    if configuration.unusable_share:
        return CAVERN
    if name == "sphere":
        return BALL
    if kind == "module":
        return CANISTER
    if name in ("close structure", "dispersed structure"):
        return dice.choice([_BLOCKS, _HAMMER])
    if configuration.streamlining != "yes":
        return DRUM if kind == "station" else dice.choice([_SLAB, _CIGAR])
    if tons < 100:
        return _DART if hold_share < 0.25 else _BULLET if tons < 60 else _SHUTTLE
    if hold_share > 0.3:
        return _LIFTING_BODY
    return _WEDGE if tons < 200 else dice.choice([_NEEDLE, _ARROW])


class Outline:
    """A shape at a size, measured in cells, of which `fine` make the side of a square."""

    def __init__(self, shape: Shape, squares: float, fine: int, stretch: float = 1) -> None:
        along, across = np.array(shape.profile).T
        fullness = float(np.trapezoid(across, along))
        step = min(fine, _COARSEST_BOAT_STEP)
        length = (squares * shape.slenderness * stretch / fullness) ** 0.5 * fine
        self.fine, self.length = fine, max(2, round(length / step)) * step
        self.xs: Floats = along * self.length
        self.half_breadths: Floats = across * squares * fine**2 / (2 * fullness * self.length)
        self.depth = int(self.half_breadths.max()) + 1
        samples = np.interp((np.arange(4 * self.length) + 0.5) / 4, self.xs, self.half_breadths).reshape(-1, 4)
        self.skin: list[float] = samples.mean(axis=1).tolist()
        self.cover: Floats = np.clip(samples[:, :, None] - np.arange(self.depth), 0, 1).mean(axis=1)
        """How much of each cell on one side is inside the hull."""
        self._sums = np.zeros((self.length + 1, self.depth + 1))
        self._sums[1:, 1:] = self.cover.cumsum(axis=0).cumsum(axis=1) / fine**2

    def strip(self, x0: int, x1: int) -> list[float]:
        """Return the squares between two frames, from the keel out to each distance."""
        areas: list[float] = np.abs(self._sums[x1] - self._sums[x0]).tolist()
        return areas

    def band(self, y0: int, y1: int | None = None) -> Floats:
        """Return the squares between two distances from the keel, from the bow back to each frame."""
        outer = self.depth if y1 is None else min(y1, self.depth)
        return np.asarray(self._sums[:, outer] - self._sums[:, min(y0, self.depth)])

    def inner_depth(self, margin_squares: float) -> int:
        """Return the distance from the keel that leaves so many squares outside it, on one side."""
        return int(np.searchsorted(self._sums[-1], self._sums[-1, -1] - margin_squares))
