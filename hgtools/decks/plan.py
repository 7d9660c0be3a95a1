"""A finished plan, as plain geometry. Lengths are in squares: x runs aft from the bow, and the keel is at y = 0."""

from dataclasses import dataclass
from typing import NamedTuple

type Point = tuple[float, float]


class Rectangle(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def centre(self) -> Point:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2


@dataclass(frozen=True)
class Room:
    name: str
    use: str
    section: str
    tons: float
    squares: float
    count: int
    """How many pieces it holds, such as staterooms or low berths."""
    items: tuple[str, ...]
    """The lines of the sheet that it holds, or holds part of."""
    rectangles: tuple[Rectangle, ...]
    """The room is the part of these that is inside the hull."""
    clear: Rectangle
    """Its largest open area, for a label or furniture."""
    skin: tuple[tuple[Point, Point], ...]
    """The longest stretch of hull that it touches on each side."""


@dataclass(frozen=True)
class Door:
    start: Point
    end: Point
    kind: str
    """A "door", an "iris valve", or a "hatch" into a tank or machinery."""
    rooms: tuple[int, int]
    """Places in its deck's list of rooms."""


@dataclass(frozen=True)
class Deck:
    hulls: tuple[tuple[Point, ...], ...]
    """The outline of each hull."""
    necks: tuple[Rectangle, ...]
    """The tubes between the hulls of a dispersed structure."""
    rooms: tuple[Room, ...]
    walls: tuple[tuple[Point, Point], ...]
    doors: tuple[Door, ...]


@dataclass(frozen=True)
class Plan:
    name: str
    description: str
    seed: int
    square_m: float
    tons_per_square: float
    storeys: int
    """How many real decks each drawn deck stands for."""
    tons: float
    """What is drawn: all but the hull itself and its armour."""
    rock_tons: float
    fixed_mounts: int
    """Weapons that take no room."""
    notes: tuple[str, ...]
    decks: tuple[Deck, ...]
