"""Reading rooms, walls and doors off a deck's cells."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hgtools.decks.carving import OUTSIDE, Cells
from hgtools.decks.grid import Grid
from hgtools.decks.plan import Deck, Door, Point, Rectangle, Room
from hgtools.decks.spaces import CORRIDOR, SEALED, Space

_SLIVER_SQUARES = 0.45


class Wall(NamedTuple):
    """A straight run of cell edges between two rooms."""

    rooms: tuple[int, int]
    athwart: bool
    at: int
    start: int
    end: int


class Joins:
    """Things in groups that can be merged."""

    def __init__(self, count: int) -> None:
        self._leaders = list(range(count))

    def leader(self, member: int) -> int:
        while (above := self._leaders[member]) != member:
            self._leaders[member] = self._leaders[above]
            member = above
        return member

    def join(self, one: int, other: int) -> bool:
        """Merge two groups, and return whether they were apart."""
        one, other = self.leader(one), self.leader(other)
        self._leaders[one] = other
        return one != other


def _runs(values: NDArray[np.integer]) -> Iterator[tuple[int, int, int, int]]:
    """Yield each run of a value that isn't negative, along the rows: its row, start, end and value."""
    padded = np.pad(values, ((0, 0), (1, 1)), constant_values=-1)
    rows, edges = np.nonzero(padded[:, 1:] != padded[:, :-1])
    found = padded[rows, edges + 1]
    kept = np.flatnonzero(found >= 0)
    return zip(rows[kept].tolist(), edges[kept].tolist(), edges[kept + 1].tolist(), found[kept].tolist(), strict=True)


def _columns_by_room(rooms: Cells) -> dict[int, list[tuple[int, int, int]]]:
    columns = defaultdict(list)
    for x, y0, y1, room in _runs(rooms):
        columns[room].append((x, y0, y1))
    return columns


def _connected(cells: Cells) -> tuple[Cells, list[int]]:
    """Number the connected parts of each space. Return the cells' parts, and each part's space."""
    runs = list(_runs(cells))
    run_at = np.full(cells.shape, OUTSIDE, np.int64)
    for number, (x, y0, y1, _) in enumerate(runs):
        run_at[x, y0:y1] = number
    alike, joins = (cells[1:] == cells[:-1]) & (cells[1:] != OUTSIDE), Joins(len(runs))
    for pair in np.unique(run_at[1:][alike] * len(runs) + run_at[:-1][alike]).tolist():
        joins.join(*divmod(pair, len(runs)))
    parts: dict[int, int] = {}
    part_of = [parts.setdefault(joins.leader(number), len(parts)) for number in range(len(runs))]
    return np.array([*part_of, OUTSIDE], np.int32)[run_at], [runs[leader][3] for leader in parts]


def _walls(rooms: Cells) -> list[Wall]:
    count, walls = int(rooms.max()) + 1, []
    for athwart, cells in ((True, rooms), (False, rooms.T)):
        low, high = np.minimum(cells[1:], cells[:-1]), np.maximum(cells[1:], cells[:-1])
        pairs = np.where((low != high) & (low != OUTSIDE), low * count + high, -1)
        walls += [Wall(divmod(pair, count), athwart, at + 1, start, end) for at, start, end, pair in _runs(pairs)]
    return walls


def _without_slivers(cells: Cells, areas: NDArray[np.float64], spaces: list[Space]) -> Cells:
    """Give each scrap of a space to the neighbour that it shares most wall with."""
    rooms, owners = _connected(cells)
    inside = rooms != OUTSIDE
    squares, whole = np.bincount(rooms[inside], areas[inside]), np.bincount(cells[inside], areas[inside])
    scraps = {
        room
        for room, owner in enumerate(owners)
        if squares[room] < _SLIVER_SQUARES and (squares[room] < 0.1 * whole[owner] or not spaces[owner].tons)
    }
    for wall in sorted(_walls(rooms), key=lambda wall: wall.end - wall.start):
        for scrap, neighbour in (wall.rooms, wall.rooms[::-1]):
            if scrap in scraps and neighbour not in scraps and spaces[owners[neighbour]].use.name != "lift":
                owners[scrap] = owners[neighbour]
    return np.array([*owners, OUTSIDE], np.int32)[rooms]


def _clear_area(columns: list[tuple[int, int, int]]) -> tuple[int, int, int, int]:
    """Return a large rectangle within some runs of cells (frame, start, end), preferring one that is not thin."""
    best, most, growing = (0, 0, 0, 0), -1.0, dict[tuple[int, int], int]()
    by_frame = defaultdict(list)
    for x, y0, y1 in columns:
        by_frame[x].append((y0, y1))
    for x, runs in by_frame.items():
        before, growing = growing if x - 1 in by_frame else {}, dict.fromkeys(runs, x)
        for (low, high), x0 in before.items():
            for y0, y1 in runs:
                if (span := (max(low, y0), min(high, y1)))[0] < span[1]:
                    growing[span] = min(x0, growing.get(span, x0))
        for (y0, y1), x0 in growing.items():
            if (worth := (x + 1 - x0) * (y1 - y0) * min(x + 1 - x0, y1 - y0) ** 0.3) > most:
                best, most = (x0, y0, x + 1, y1), worth
    return best


class Survey:
    """A deck's cells with both sides together, divided into rooms."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.fine, self.keel = grid, grid.fine, grid.cover.shape[1]
        self.cover = np.hstack([grid.cover[:, ::-1], grid.cover])
        areas, spaces = self.cover / self.fine**2, list(grid.numbers)
        cells = _without_slivers(np.hstack([grid.cells[0, :, ::-1], grid.cells[1]]), areas, spaces)
        self.rooms, owners = _connected(cells)
        self.spaces = [spaces[owner] for owner in owners]
        inside = self.rooms != OUTSIDE
        self.squares = np.bincount(self.rooms[inside], areas[inside])
        self.shares = self.squares / np.bincount(cells[inside], areas[inside])[owners]

    def _point(self, x: float, y: float) -> Point:
        return x / self.fine, (y - self.keel) / self.fine

    def _rectangle(self, x0: int, y0: int, x1: int, y1: int) -> Rectangle:
        return Rectangle(*self._point(x0, y0), *self._point(x1, y1))

    def _ends(self, wall: Wall, start: float, end: float) -> tuple[Point, Point]:
        if wall.athwart:
            return self._point(wall.at, start), self._point(wall.at, end)
        return self._point(start, wall.at), self._point(end, wall.at)

    def _rectangles(self, columns: list[tuple[int, int, int]], outer: list[int]) -> tuple[Rectangle, ...]:
        """Merge runs into few rectangles, letting those at the skin run on past it."""
        low, high = min(y0 for _, y0, _ in columns), max(y1 for _, _, y1 in columns)
        boxes: dict[tuple[int, int, int], int] = {}
        for x, y0, y1 in columns:
            span = low if y0 == self.keel - outer[x] else y0, high if y1 == self.keel + outer[x] else y1
            boxes[(x + 1, *span)] = boxes.pop((x, *span), x)
        return tuple(self._rectangle(x0, y0, x1, y1) for (x1, y0, y1), x0 in boxes.items())

    def _skins(self, outer: list[int]) -> dict[int, list[tuple[Point, Point]]]:
        skins = defaultdict(list)
        frames, breadths = np.arange(len(outer)), self.grid.cover.sum(axis=1)
        for sign in (-1, 1):
            edge = self.rooms[frames, self.keel + sign * np.array(outer) - (sign > 0)]
            longest = {room: (x0, x1) for _, x0, x1, room in sorted(_runs(edge[None]), key=lambda run: run[2] - run[1])}
            for room, (x0, x1) in longest.items():
                ends = (x0, self.keel + sign * float(breadths[x0])), (x1, self.keel + sign * float(breadths[x1 - 1]))
                skins[room].append((self._point(*ends[0]), self._point(*ends[1])))
        return skins

    def _all_rooms(self) -> Iterator[Room]:
        columns = _columns_by_room(self.rooms)
        whole_columns = _columns_by_room(np.where(self.cover > 0.7, self.rooms, OUTSIDE))
        outer = (self.grid.cover > 0).sum(axis=1).tolist()
        skins = self._skins(outer)
        counted = defaultdict[Space, float](float)
        for room, space in enumerate(self.spaces):
            share, before = float(self.shares[room]), round(counted[space])
            counted[space] += space.count * share
            yield Room(
                space.name,
                space.use.name,
                space.section,
                space.tons * share,
                float(self.squares[room]),
                max(1, round(counted[space]) - before),
                space.items,
                self._rectangles(columns[room], outer),
                self._rectangle(*_clear_area(whole_columns[room] or columns[room])),
                tuple(skins[room]),
            )

    def _door(self, wall: Wall) -> Door:
        width = min(self.fine, wall.end - wall.start)
        origin = self.keel + self.fine // 2 if wall.athwart else 0
        middle = (wall.start + wall.end - width) / 2
        on_grid = [at for at in range(wall.start, wall.end - width + 1) if (at - origin) % self.fine == 0]
        start = min(
            on_grid, key=lambda at: (abs(at - middle), abs(at + width / 2 - self.keel) * wall.athwart), default=middle
        )
        uses = [self.spaces[room].use for room in wall.rooms]
        sealed = any(use.name in SEALED for use in uses)
        kind = "hatch" if sealed else "iris valve" if any(use.iris for use in uses) else "door"
        return Door(*self._ends(wall, start, start + width), kind, wall.rooms)

    def _reluctance(self, wall: Wall) -> float:
        """Rank a wall as a place for a door: corridors first, then rooms that people cross, and tanks last."""
        one, other = (self.spaces[room] for room in wall.rooms)
        length = (wall.end - wall.start) / self.fine
        rank = 0.0 if one.weapon is other or other.weapon is one else 0.5
        for space in (one, other):
            private = {"stateroom": 9, "lift": 9, "fuel": 30, "machinery": 29}.get(space.use.name, 4)
            rank += 0 if space is CORRIDOR else 1 if space.use.through else private
        on_keel = wall.athwart and wall.start < self.keel < wall.end
        return rank + (0 if length >= 1 else 2 if length >= 0.5 else 12) - 0.2 * on_keel - min(length, 4) / 100

    def _doors(self) -> Iterator[Door]:
        """Open each room on to its corridors, then add the fewest doors that join up the deck."""
        joins, done = Joins(len(self.spaces)), set()
        usable = _walls(np.where(self.cover > 0.6, self.rooms, OUTSIDE))
        for wall in sorted(usable, key=self._reluctance) + sorted(_walls(self.rooms), key=self._reluctance):
            one, other = (self.spaces[room] for room in wall.rooms)
            wide = wall.end - wall.start >= self.fine and wall.rooms not in done
            fed = one.weapon is other or other.weapon is one
            busy = CORRIDOR in (one, other) and one.use.through and other.use.through
            if joins.join(*wall.rooms) or (wide and (fed or busy)):
                done.add(wall.rooms)
                yield self._door(wall)

    def deck(self) -> Deck:
        hulls = []
        for x, floor in self.grid.floors:
            side = list(
                zip(
                    ((floor.outline.xs + x) / self.fine).tolist(),
                    (floor.outline.half_breadths / self.fine).tolist(),
                    strict=True,
                )
            )
            hulls.append((*side, *((x, -y) for x, y in reversed(side))))
        return Deck(
            tuple(hulls),
            tuple(Rectangle(x0 / self.fine, -0.5, x1 / self.fine, 0.5) for x0, x1 in self.grid.necks),
            tuple(self._all_rooms()),
            tuple(self._ends(wall, wall.start, wall.end) for wall in _walls(self.rooms)),
            tuple(self._doors()),
        )
