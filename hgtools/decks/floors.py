"""One deck of one hull. It is packed from both ends, and the hull is resized until the middle just holds the rest."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, inf
from random import Random

import numpy as np

from hgtools.decks.carving import Carving
from hgtools.decks.ordering import Brief, Order, ordered
from hgtools.decks.shapes import Floats, Outline
from hgtools.decks.slabs import Box, Packer, area_cost
from hgtools.decks.spaces import CORRIDOR, MACHINERY, Space, total_squares
from hgtools.errors import InputError

_MARGIN_SHARE = 0.75
_LEAST_TRIES, _MOST_TRIES, _HOPELESS_TRIES = 15, 75, 300
_POOR_COST = 5
_FINALISTS = 5


@dataclass
class Floor:
    """One try at a deck."""

    brief: Brief
    order: Order
    outline: Outline
    sides: tuple[list[Box], list[Box]]
    base: int
    """The distance from the keel to the far side of the main corridor."""
    shortfall: float = 0
    """The squares by which the hull should grow."""
    packing_cost: float = inf

    @cached_property
    def carving(self) -> Carving:
        return Carving(self.outline, self.sides)

    @property
    def host(self) -> Space:
        """The room that is made larger by what turrets and airlocks will take."""
        fuel, middle = self.order.fuel, self.order.middle
        return middle if middle and middle.squares > 2 * fuel.squares else fuel

    @property
    def allowance(self) -> float:
        return total_squares(self.brief.blisters) * (1.5 if self.host is self.order.fuel else 1)

    def cost(self, *, carved: bool = False) -> float:
        """Measure the deck as it would be drawn, and return what its faults cost."""
        if self.packing_cost == inf:
            return inf
        drawn, cost, spaces = self.carving.squares(), self.packing_cost, self.brief.spaces
        if not carved:
            drawn[self.host] = drawn.get(self.host, 0) - self.allowance
        for space in spaces + (self.brief.blisters if carved else []):
            squares = drawn.get(space, 0) + (drawn.get(space.weapon, 0) if space.weapon else 0)
            if squares < 0.3 * space.gross_squares:
                return inf
            weight = 0.8 if space in (self.order.fuel, self.order.middle) else 0.3
            cost += weight * area_cost(space, squares / space.gross_squares - 1)
        waste = 14 * drawn[MACHINERY] + 8 * drawn[CORRIDOR] + 3 * self.carving.lopsided_squares()
        return cost + waste / total_squares(spaces)

    def carve(self) -> float:
        """Cut out the weapons, turrets and airlocks, and return the finished deck's cost."""
        for space in self.brief.spaces:
            if space.weapon and space.weapon not in self.carving.numbers:
                self.carving.cut_weapon(space, space.weapon)
        blisters = self.brief.blisters
        return 0.3 * self.carving.cut_blisters(blisters, self.base) / (len(blisters) + 1) + self.cost(carved=True)


def _lay_spinal(order: Order, bow: Packer, stern_x: int, open_stern: bool) -> tuple[int, list[Box]] | None:
    """Run a spinal mount down the keel between two corridors. Return where rooms can begin, and its boxes."""
    outline, fine, mount, start = bow.outline, bow.outline.fine, order.spinal, bow.x
    assert mount is not None
    for half in range(fine // 2, outline.depth - 2 * fine, fine if bow.fuel_left > mount.squares / 6 else 1):
        keel = outline.band(0, half)
        end = int(keel.searchsorted(keel[start] + mount.gross_squares / 2))
        if end + fine <= stern_x:
            break
    else:
        return None
    clear = next((x for x in range(start, end, fine) if outline.skin[x] >= half + 2.5 * fine), start)
    flanks = outline.band(half)
    spare = flanks[clear] - flanks[start] + keel[stern_x] - keel[end + fine]
    filler = order.fuel if spare <= bow.fuel_left else MACHINERY
    bow.fuel_left -= spare if filler is order.fuel else 0
    bow.x = clear
    breech = int(keel.searchsorted(keel[start] + (mount.weapon or mount).squares / 2))
    return half + fine, [
        Box(filler, start, clear, half, outline.depth),
        Box(filler, end, stern_x, 0, half),
        Box(mount.weapon or mount, start, end, 0, half),
        Box(mount, min(breech, end - 1), end, 0, half),
        Box(CORRIDOR, clear, stern_x, half, half + fine),
        Box(CORRIDOR, end, end + fine, 0, half),
        Box(CORRIDOR, end, stern_x if open_stern else end, 0, fine // 2),
    ]


def _nearest(areas: Floats, wanted: float, fine: int, offset: int = 0) -> int:
    """Return the cut that gives an area, on the grid if that is near enough."""
    errors = np.abs(areas - wanted) / max(wanted, 1e-9)
    return int((errors + 0.03 * ((np.arange(len(areas)) - offset) % fine > 0)).argmin())


def _fill_middle(floor: Floor, gaps: list[tuple[int, int]], fuel_squares: float) -> int:
    """Give the space between the packed ends to the middle room and the rest of the fuel. Count the slivers."""
    brief, outline, base, fine = floor.brief, floor.outline, floor.base, floor.outline.fine
    middle, fuel = floor.order.middle, floor.order.fuel
    wanted = middle.squares + floor.allowance * (middle is floor.host) if middle else 0
    fuel_squares += floor.allowance * (fuel is floor.host)
    filler = fuel if fuel_squares > 0.04 * fuel.squares > 0 or (fuel.squares and not middle) else middle or MACHINERY
    first, last = max(x0 for x0, _ in gaps), min(x1 for _, x1 in gaps)
    in_one_piece = middle is not None and (not middle.use.divisible or (brief.only_deck and middle.use.through))
    crossed = brief.boat or (in_one_piece and not floor.order.spinal)
    if brief.boat and not middle and not (floor.order.stern and (floor.order.bow or any(floor.order.fore))):
        base = 0  # There is nothing beyond the fuel for a corridor to lead to.
    beside, keel = outline.band(base), outline.band(0, base)
    # The room lies aft of `start`. From `tail` aft, the fuel flanks it beyond `reach`.
    start, tail, reach = 0, 0, outline.depth
    if middle and filler is fuel:
        areas = np.sum([np.clip(beside[x1] - beside, 0, beside[x1] - beside[x0]) for x0, x1 in gaps], axis=0)
        areas += 2 * crossed * np.clip(keel[last] - keel, 0, max(0, keel[last] - keel[first]))
        thin = fuel_squares < 2.5 * outline.skin[min(first, outline.length - 1)] / fine
        if (brief.boat or thin) and not middle.on_skin:
            tail = max(0, last - fine * ceil(fuel_squares / (1.5 if brief.boat else 3.5)))
            flanks = np.sum([outline.strip(min(max(x0, tail), x1), x1) for x0, x1 in gaps], axis=0)
            reach = max(
                fine // 2 + 1, _nearest(flanks[-1] - flanks, max(areas[0] - wanted, fuel_squares / 2), fine, fine // 2)
            )
        else:
            start = _nearest(areas, wanted, fine)
    floor.shortfall, first, slivers = fuel_squares + wanted, max(first, start), 0
    for boxes, (x0, x1) in zip(floor.sides, gaps, strict=True):
        cut = min(max(x0, start), x1)
        boxes.append(Box(filler, x0, x1, base, outline.depth))
        floor.shortfall -= beside[x1] - beside[x0]
        if middle:
            boxes += [Box(middle, cut, x1, base, reach), Box(middle, cut, min(tail, x1), base, outline.depth)]
        if middle and crossed and first < last:
            boxes.append(Box(middle, first, last, 0, base))
            floor.shortfall -= keel[last] - keel[first]
        slivers += sum(0 < width < fine * (0.5 if brief.boat else 1.6) for width in (cut - x0, x1 - cut))
        slivers += sum(0 < skin - reach < fine / 2 for skin in outline.skin[max(x0, tail) : x1]) > fine
    return slivers


def _pack(brief: Brief, order: Order, outline: Outline) -> Floor:
    fine, fuel = outline.fine, order.fuel
    inner_depth = max(outline.inner_depth(_MARGIN_SHARE * fuel.squares / 2), 0 if brief.boat else fine * 7 // 2)
    floor = Floor(brief, order, outline, ([], []), fine // 2)

    def refuse(left: list[Space]) -> Floor:
        floor.shortfall = total_squares(left) + 0.04 * total_squares(brief.spaces)
        return floor

    halves = {space.share(0.5): space for space in order.stern + order.bow}
    queue = list(halves)
    stern = Packer(outline, outline.length, -1, fuel, fuel.squares / 2, inner_depth)
    left = stern.pack(queue[: len(order.stern)], 0)
    bow = Packer(outline, 0, 1, fuel, stern.fuel_left, inner_depth)
    if left := left + bow.pack(queue[len(order.stern) :], stern.x):
        return refuse(left * 2)
    ends = [box._replace(space=halves.get(box.space, box.space)) for box in stern.boxes + bow.boxes]
    keel = [Box(CORRIDOR, bow.x, stern.x, 0, floor.base)]
    if order.spinal:
        if (laid := _lay_spinal(order, bow, stern.x, brief.open_stern)) is None:
            return refuse([])
        floor.base, keel = laid
    elif (
        not order.bow
        and not brief.open_bow
        and bow.fuel_left > (tip := outline.band(0)[2 * fine])
        and stern.x > 4 * fine
    ):
        keel.append(Box(fuel, 0, 2 * fine, 0, outline.depth))
        bow.x, bow.fuel_left = 2 * fine, bow.fuel_left - tip
    gaps, cost, fuel_left = [], stern.cost + bow.cost, 0.0
    for boxes, forward, astern in zip(floor.sides, order.fore, order.aft, strict=True):
        aft = Packer(outline, stern.x, -1, fuel, bow.fuel_left, inner_depth, floor.base)
        left += aft.pack(astern, bow.x)
        fore = Packer(outline, bow.x, 1, fuel, aft.fuel_left, inner_depth, floor.base)
        left += fore.pack(forward, aft.x)
        boxes += ends + keel + aft.boxes + fore.boxes
        gaps.append((fore.x, aft.x))
        cost, fuel_left = cost + aft.cost + fore.cost, fuel_left + fore.fuel_left
    if left:
        return refuse(left)
    slivers = _fill_middle(floor, gaps, fuel_left)
    floor.packing_cost = cost / (len(brief.spaces) + 1) ** 0.7 + 0.5 * slivers
    return floor


def lay_floor(brief: Brief, dice: Random) -> Floor:
    """Return the best of several tries, each with its own order of rooms and proportions."""
    wanted = total_squares(brief.spaces + brief.blisters)
    squares = wanted * (1 if brief.boat else 1.06)
    enough = _LEAST_TRIES + 900 // (len(brief.spaces) + 15)
    finalists: list[tuple[float, int, Floor]] = []
    for tries in range(_HOPELESS_TRIES):
        if finalists and tries >= (enough if finalists[0][0] < _POOR_COST else _MOST_TRIES):
            break
        if tries % 3 == 0:
            order = ordered(brief, dice, min(0.3 + tries / 15, 3))
            stretch = 1 if brief.shape.slenderness <= 1 else dice.uniform(0.92, 1.1 + min(tries, 60) / 200)
        floor = _pack(brief, order, Outline(brief.shape, squares, brief.fine, stretch))
        if (cost := floor.cost()) < inf:
            finalists = sorted([*finalists, (cost, tries, floor)])[:_FINALISTS]
        change = floor.shortfall if cost < inf else max(floor.shortfall, 0.02 * wanted)
        squares = min(max(0.9 * wanted, squares + change + dice.uniform(-0.003, 0.003) * wanted), 3 * wanted + 30)
    if not finalists:
        raise InputError("its rooms can't be arranged in a hull of this shape: try another seed or scale")
    return min((floor for _, _, floor in finalists), key=Floor.carve)
