"""Measuring a plan from its rectangles, outlines and doors alone, by sampling points."""

from itertools import pairwise

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

NOBODY = -1


def _inside(outline, xs, ys):
    """The even-odd rule, for a column of x and a row of y."""
    inside = np.zeros((len(xs), len(ys)), bool)
    for (x0, y0), (x1, y1) in pairwise([*outline, outline[0]]):
        if x0 != x1:
            crossed = (xs >= min(x0, x1)) & (xs < max(x0, x1))
            inside[crossed] ^= ys < (y0 + (xs[crossed] - x0) * (y1 - y0) / (x1 - x0))[:, None]
    return inside


class Measured:
    """`owners[deck]` holds the row of `rooms` that each sample point is in."""

    def __init__(self, plan):
        self.plan, self.rooms = plan, plan.rooms
        corners = np.concatenate([outline for outlines in plan.outlines.values() for outline in outlines])
        self.step = 1 / (32 if plan.squares < 300 else 8)
        self.length, breadth = corners[:, 0].max(), np.ceil(corners[:, 1].max()) + 1
        self.xs = np.arange(-1, self.length + 1, self.step) + self.step / 2
        self.ys = np.arange(-breadth, breadth, self.step) + self.step / 2
        self.owners, self.overlap_squares, self.unclaimed_squares = {}, 0, 0
        for deck, outlines in plan.outlines.items():
            hull = np.any([_inside(outline, self.xs, self.ys) for outline in outlines], axis=0)
            owners, claims = np.full(hull.shape, NOBODY), np.zeros(hull.shape, int)
            for room, rectangles in self.rooms[self.rooms.deck == deck].rectangles.items():
                for x0, y0, x1, y1 in rectangles:
                    cells = slice(*self.xs.searchsorted([x0, x1])), slice(*self.ys.searchsorted([y0, y1]))
                    owners[cells] = room
                    claims[cells] += 1
            self.owners[deck] = np.where(hull, owners, NOBODY)
            self.overlap_squares += (hull & (claims > 1)).sum() * self.step**2
            self.unclaimed_squares += (hull & (claims == 0)).sum() * self.step**2
        owned = np.concatenate([owners[owners != NOBODY] for owners in self.owners.values()])
        self.squares = np.bincount(owned, minlength=len(self.rooms)) * self.step**2

    def room_at(self, deck, x, y):
        return self.owners[deck][int((x - self.xs[0]) / self.step + 0.5), int((y - self.ys[0]) / self.step + 0.5)]

    def of_use(self, *uses):
        return self.rooms[self.rooms.use.isin(uses)]

    def door_pairs(self):
        """The rooms on the two sides of each door."""
        pairs = []
        for deck, _, x0, y0, x1, y1 in self.plan.doors.itertuples(index=False):
            x, y, (dx, dy) = (x0 + x1) / 2, (y0 + y1) / 2, (self.step / 2, 0) if x0 == x1 else (0, self.step / 2)
            pairs.append((self.room_at(deck, x - dx, y - dy), self.room_at(deck, x + dx, y + dy)))
        return pairs

    def lift_pairs(self):
        """Lifts in the same place on neighbouring decks."""
        lifts = {(lift.deck, lift.rectangles): room for room, lift in self.of_use("lift").iterrows()}
        return [(room, lifts[deck + 1, place]) for (deck, place), room in lifts.items() if (deck + 1, place) in lifts]

    def groups(self, barred=()):
        """Number the groups of rooms that can reach each other, without entering those with a barred use."""
        shut = {NOBODY, *self.of_use(*barred).index}
        links = np.array([pair for pair in self.door_pairs() + self.lift_pairs() if shut.isdisjoint(pair)], int)
        graph = coo_array((np.ones(len(links)), tuple(links.reshape(-1, 2).T)), shape=(len(self.rooms),) * 2)
        return np.delete(connected_components(graph, directed=False)[1], list(shut - {NOBODY}))

    def neighbours(self):
        """Each pair of rooms that touch, both ways round. `NOBODY` is the space outside."""
        pairs = set()
        for owners in self.owners.values():
            for one, other in ((owners[1:], owners[:-1]), (owners[:, 1:], owners[:, :-1])):
                pairs |= set(zip(one[one != other].tolist(), other[one != other].tolist(), strict=True))
        return pairs | {(other, one) for one, other in pairs}
