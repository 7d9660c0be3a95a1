"""One deck as SVG."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import atan2, degrees, dist, pi
from random import Random

import numpy as np

from hgtools.decks.plan import Deck, Plan, Point, Rectangle, Room
from hgtools.ledger.working import figure
from hgtools.views import deck_symbols as symbols
from hgtools.views.deck_labels import Labeller, title
from hgtools.views.deck_svg import FILLS, INK, box_data, element, escaped, inked, line_data, path, placed

ROCK = "#cfc8bd"
_OPEN_TO_SPACE = ("hangar", "garage", "launch tube", "dock", "cargo", "module bay", "hull fitting")


def rock_outline(plan: Plan, deck: Deck) -> list[Point]:
    """Return a lumpy ring around a planetoid's deck, about as large as its share of the rock."""
    if not plan.rock_tons:
        return []
    xs, ys = np.array(deck.hulls[0]).T
    centre, angles, dice = (xs.min() + xs.max()) / 2, np.linspace(0, 2 * pi, 56, endpoint=False), Random(plan.seed)
    edge = np.linspace(0, len(xs), 400)
    along, across = (np.interp(edge, np.arange(len(xs) + 1), np.append(each, each[0])) for each in (xs - centre, ys))
    inner = np.interp(angles, np.arctan2(across, along), np.hypot(along, across), period=2 * pi)
    lumps = 1 + sum(np.sin(waves * angles + dice.uniform(0, 2 * pi)) / waves**0.6 / 2.4 for waves in (2, 3, 5, 8, 13))
    thickness = inner.mean() * (min(2, 1 + plan.rock_tons / plan.tons) ** 0.5 - 1)
    radii = inner + np.maximum(thickness * lumps, 0.7)
    return list(zip((centre + radii * np.cos(angles)).tolist(), (radii * np.sin(angles)).tolist(), strict=True))


def extent(plan: Plan, deck: Deck) -> Rectangle:
    """Return a deck's bounds, with room for what stands out of its hull."""
    xs, ys = zip(*(point for outline in (*deck.hulls, rock_outline(plan, deck)) for point in outline), strict=True)
    spare = min(1.7, 0.09 * (max(xs) - min(xs)))
    return Rectangle(min(xs) - spare / 2, min(ys) - spare / 2, max(xs) + spare, max(ys) + spare / 2)


def _side(outline: Sequence[Point], sign: float) -> tuple[list[float], list[float]]:
    """Return the x and y of one side of an outline, from bow to stern."""
    xs, ys = zip(*sorted(point for point in outline if point[1] * sign > 0), strict=True)
    return list(xs), list(ys)


def _hull_at(deck: Deck, x: float) -> Sequence[Point]:
    return min(deck.hulls, key=lambda outline: max(outline[0][0] - x, x - outline[len(outline) // 2][0]))


def _facing_out(outline: Sequence[Point], x: float, sign: float) -> tuple[Point, float]:
    """Return a point on one side of an outline, and the turn that makes a symbol there face outwards."""
    before, here, after = np.interp([x - 0.2, x, x + 0.2], *_side(outline, sign)).tolist()
    return (x, here), degrees(atan2(after - before, 0.4)) + 180 * (sign > 0)


def _openings(room: Room) -> Iterator[tuple[float, float, float]]:
    """Yield where each of a room's doors to space begins and ends, and its side."""
    for (x0, y), (x1, _) in room.skin if room.use == "airlock" or room.use in _OPEN_TO_SPACE else ():
        if x1 - x0 >= 0.9 or room.use == "airlock":
            half = min(0.5, (x1 - x0) / 2) if room.use == "airlock" else min(0.3 * (x1 - x0), 2.5)
            yield (x0 + x1) / 2 - half, (x0 + x1) / 2 + half, y


def _guns(room: Room) -> Iterator[tuple[float, float]]:
    """Yield the place and side of each weapon to show on the skin."""
    if room.use in ("turret", "weapon bay") and room.skin:
        (x0, y), (x1, _) = max(room.skin, key=lambda ends: dist(*ends))
        count = max(1, min(room.count, int((x1 - x0) / 1.2)))
        yield from ((x0 + (x1 - x0) * (at + 0.5) / count, y) for at in range(count))


def _fittings(deck: Deck, room: Room, rock: list[Point], pixel: float) -> Iterator[str]:
    """Yield what a room has on the outside of the hull."""
    for x0, x1, side in _openings(room):
        hull = _hull_at(deck, x0)
        if room.use == "airlock":
            yield placed(symbols.DOORS["iris valve"], *_facing_out(hull, (x0 + x1) / 2, side), x1 - x0)
        else:
            xs, ys = _side(hull, side)
            along = [x0, *(x for x in xs if x0 < x < x1), x1]
            shutter = [line_data(zip(along, np.interp(along, xs, ys).tolist(), strict=True))]
            yield path(shutter, fill="none", stroke_width=6.5 * pixel, stroke_linecap="round")
            yield path(shutter, fill="none", stroke="#ffffff", stroke_width=4 * pixel)
    for x, side in _guns(room):
        gun = symbols.TURRET if room.use == "turret" else symbols.BAY
        yield placed(gun, *_facing_out(rock or _hull_at(deck, x), x, side))


def _tunnels(deck: Deck, rock: list[Point]) -> Iterator[str]:
    """Yield a way through the rock for each door to space, and a shaft for each weapon."""
    for room in deck.rooms:
        for x0, x1, side in [*_openings(room), *((x - 0.1, x + 0.1, side) for x, side in _guns(room))]:
            mouth = [_facing_out(rock, x, side)[0] for x in (x0, x1)]
            yield path([line_data([(x0, 0), *mouth, (x1, 0)])], fill=FILLS["hangar"], stroke="#777777")


def _outside(plan: Plan, deck: Deck, rock: list[Point]) -> Iterator[str]:
    """Yield what lies behind the hull in the picture: girders, thrusters and the tunnels through rock."""
    if rock:
        yield path([line_data(rock, closed=True)], fill=ROCK)
        yield from _tunnels(deck, rock)
    for neck in deck.necks:
        frames = np.linspace(neck.x0 - 1, neck.x1 + 1, 2 * round(neck.width / 2) + 3).tolist()
        for sign in (-1, 1):
            zigzag = line_data((x, sign * (0.5 if at % 2 else 1.4)) for at, x in enumerate(frames))
            yield path([zigzag, line_data([(frames[0], 1.4 * sign), (frames[-1], 1.4 * sign)])], fill="none")
    stern = max(x for hull in deck.hulls for x, _ in hull)
    for room in deck.rooms:
        if room.use == "drive" and (aft := [box for box in room.rectangles if box.x1 >= stern]) and not rock:
            xs, ys = _side(deck.hulls[-1], 1)
            half = max(ys[-1], max(ys) / 5)
            x = next(x for x, y in zip(xs[::-1], ys[::-1], strict=True) if y >= half)
            low, high = max(-half, min(box.y0 for box in aft)), min(half, max(box.y1 for box in aft))
            yield symbols.nozzles(x, stern, low, high) if high > low else ""
    if deck is plan.decks[len(plan.decks) // 2] and plan.fixed_mounts:
        hull = deck.hulls[0]
        length, breadth = hull[len(hull) // 2][0] - hull[0][0], max(y for _, y in hull)
        for at in range(min(plan.fixed_mounts, 6)):
            x = hull[0][0] + length * (0.3 + 0.12 * (at // 2))
            (x, y), _ = _facing_out(hull, x, 1 if at % 2 else -1)
            yield placed(symbols.FIXED_MOUNT, (x, y * 1.04), scale=min(1.5, breadth / 1.6))


def _floor(room: Room) -> str:
    tip = title(room) + (f": {figure(room.tons, 2)} tons. {'; '.join(room.items)}" if room.tons else "")
    data = "".join(map(box_data, room.rectangles))
    return element("path", element("title", escaped(tip)), d=data, fill=FILLS[room.use])


def draw_deck(plan: Plan, deck: Deck, name: str, labeller: Labeller) -> str:
    """Return a deck in pixels, with the bow end of the keel at the origin. `name` is unique to it on any page."""
    pixel, bounds, rock = 1 / labeller.square_px, extent(plan, deck), rock_outline(plan, deck)
    hull = [*(line_data(outline, closed=True) for outline in deck.hulls), *map(box_data, deck.necks)]
    doors_of = defaultdict(list)
    for door in deck.doors:
        for place in door.rooms:
            doors_of[place].append(((door.start[0] + door.end[0]) / 2, (door.start[1] + door.end[1]) / 2))
    furniture, marks, labels = [], list[str](), []
    for place, room in sorted(enumerate(deck.rooms), key=lambda each: (each[1].clear.y0 > 0, each[1].clear.centre)):
        marks += _fittings(deck, room, rock, pixel)
        if room.use == "lift":
            marks.append(placed(symbols.LIFT, room.clear.centre))
        elif room.use == "airlock" and room.squares < 5:
            turn = 180 if room.clear.centre[1] < 0 else 0
            marks.append(placed(symbols.AIRLOCK, room.clear.centre, turn, min(1, room.clear.width)))
        elif room.use != "corridor":
            pieces, free = symbols.furnish(room, doors_of[place], plan.storeys == 1)
            furniture.append(pieces)
            labels.append(labeller.label(room, free))
    grid = [
        *(f"M{x} {bounds.y0:.1f}V{bounds.y1:.1f}" for x in range(int(bounds.x0), int(bounds.x1) + 1)),
        *(f"M{bounds.x0:.1f} {y + 0.5}H{bounds.x1:.1f}" for y in range(int(bounds.y0) - 1, int(bounds.y1) + 1)),
    ]
    inside = [
        *map(_floor, deck.rooms),
        path(grid, stroke=INK, stroke_opacity=0.23, stroke_width=0.7 * pixel, pointer_events="none"),
        inked("".join(furniture), 0.7 * pixel, "#777777"),
        path(map(line_data, deck.walls), stroke=INK, stroke_width=1.5 * pixel, stroke_linecap="square"),
    ]
    skin = [
        *(line_data(outline, closed=True) for outline in deck.hulls),
        *(line_data([(neck.x0, y), (neck.x1, y)]) for neck in deck.necks for y in (neck.y0, neck.y1)),
    ]
    mouths = [
        symbols.on_wall(symbols.DOORS["iris valve"], (x, neck.y0), (x, neck.y1))
        for neck in deck.necks
        for x in (neck.x0, neck.x1)
    ]
    doors = [symbols.on_wall(symbols.DOORS[door.kind], door.start, door.end, min(1, 36 * pixel)) for door in deck.doors]
    layers = [
        element("clipPath", path(hull), id=name),
        inked("".join(_outside(plan, deck, rock)), 1.2 * pixel),
        element("g", "".join(inside), clip_path=f"url(#{name})"),
        path(skin, fill="none", stroke=INK, stroke_width=3.2 * pixel, stroke_linejoin="round"),
        inked("".join(doors + mouths + marks), pixel),
    ]
    words = element("g", "".join(labels), text_anchor="middle", pointer_events="none")
    return placed("".join(layers), (0, 0), scale=labeller.square_px) + words
