"""Doors, turrets and furniture. Each symbol is drawn about the origin, in squares."""

from math import atan2, ceil, degrees, dist

from hgtools.decks.plan import Point, Rectangle, Room
from hgtools.views.deck_svg import INK, circle, element, line_data, path, placed, rect

DOORS = {
    "door": rect(-0.33, -0.09, 0.66, 0.18),
    "iris valve": rect(-0.36, -0.12, 0.72, 0.24) + path(["M-.36 -.12L.36 .12V-.12L-.36 .12Z"], fill=INK),
    "hatch": circle((0, 0), 0.13),
}
LIFT = rect(-0.36, -0.36, 0.72, 0.72) + path(["M0 -.27L.18 -.05H-.18ZM0 .27L.18 .05H-.18Z"], fill=INK, stroke="none")
_DOME = circle((0, -0.14), 0.38) + circle((0, -0.14), 0.14, fill=INK)
TURRET = path(["M-.12 0V-.85M.12 0V-.85"], stroke_width=0.09) + _DOME
BAY = path(["M-.34 0V-.22H-.07V-.6H.07V-.22H.34V0Z"], fill="#bbbbbb")
FIXED_MOUNT = path(["M.5 -.12H-.3V-.04H-1V.04H-.3V.12H.5Z"], fill=INK, stroke="none")
AIRLOCK = path(["M-.26 -.24L0 -.02L.26 -.24M-.26 .02L0 .24L.26 .02"], fill="none", stroke_width=0.08)
_SEAT = rect(-0.22, -0.22, 0.44, 0.44, rx=0.12) + path(["M.12 -.2V.2"])
_TABLE = "".join(circle(seat, 0.13) for seat in ((-0.52, 0), (0.52, 0), (0, -0.52), (0, 0.52))) + circle((0, 0), 0.33)
_BERTH = rect(-0.36, -0.3, 0.72, 0.6, rx=0.22) + circle((-0.14, 0), 0.1)
_BED = rect(-0.65, -0.3, 1.3, 0.6, rx=0.06) + rect(-0.58, -0.21, 0.26, 0.42, rx=0.06)
_CONSOLE = path(["M-.3 -.4Q-.62 0 -.3 .4L-.2 .3Q-.4 0 -.2 -.3Z"]) + placed(_SEAT, (0.12, 0))
_ROUNDS = path(["M-.35 -.26H.2L.36 -.17L.2 -.08H-.35ZM-.35 .08H.2L.36 .17L.2 .26H-.35Z"])
_CRAFT = ((-1, 0), (-0.7, 0.3), (0.1, 0.45), (0.7, 1), (0.92, 1), (0.85, 0.4), (1, 0.3))
_IN_ROWS = {
    "low berths": (_BERTH, 1),
    "seating": (_SEAT, 1),
    "common area": (_TABLE, 2),
    "quarters": (_BED, 1.5),
    "magazine": (_ROUNDS, 1),
}
_MOST_IN_A_ROW = 8


def on_wall(symbol: str, start: Point, end: Point, most_scale: float = 1) -> str:
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return placed(
        symbol, middle, degrees(atan2(end[1] - start[1], end[0] - start[0])), min(most_scale, dist(start, end))
    )


def _inset(box: Rectangle, by: float) -> Rectangle:
    return Rectangle(box.x0 + by, box.y0 + by, box.x1 - by, box.y1 - by)


def _block(box: Rectangle, **attributes: float | str) -> str:
    return rect(box.x0, box.y0, box.width, box.height, **attributes)


def _split(box: Rectangle, depth: float) -> tuple[Rectangle, Rectangle]:
    """Return a strip along the side further from the keel, and the rest."""
    if box.centre[1] > 0:
        return box._replace(y0=box.y1 - depth), box._replace(y1=box.y1 - depth)
    return box._replace(y1=box.y0 + depth), box._replace(y0=box.y0 + depth)


def _row(symbol: str, strip: Rectangle, pitch: float, most: int = _MOST_IN_A_ROW) -> str:
    count = min(most, int(strip.width / pitch))
    return "".join(
        placed(symbol, (strip.x0 + (at + 0.5) * strip.width / count, strip.centre[1])) for at in range(count)
    )


def _stateroom(box: Rectangle, doors: list[Point]) -> tuple[str, Rectangle]:
    """A bed and a fresher along the wall furthest from the door."""
    (x, y), (door_x, door_y) = box.centre, doors[0] if doors else (0, 0)
    dx, dy = (door_x - x) / box.width, (door_y - y) / box.height
    if abs(dx) > abs(dy):
        turn, across, deep = -90 if dx > 0 else 90, box.height, box.width
        rest = box._replace(x0=box.x0 + 0.8) if dx > 0 else box._replace(x1=box.x1 - 0.8)
    else:
        turn, across, deep = 0 if dy > 0 else 180, box.width, box.height
        rest = box._replace(y0=box.y0 + 0.8) if dy > 0 else box._replace(y1=box.y1 - 0.8)
    if across < 1.5 or deep < 1.4:
        return "", box
    furniture = placed(_BED, (0.7 - across / 2, 0.42 - deep / 2), scale=0.9)
    if across >= 1.95:
        furniture += rect(across / 2 - 0.62, 0.08 - deep / 2, 0.54, 0.64) + circle(
            (across / 2 - 0.35, 0.4 - deep / 2), 0.14
        )
    return placed(furniture, (x, y), turn), rest


def _engine(room: Room, box: Rectangle) -> tuple[str, Rectangle]:
    """Machines at each end of the room, with the middle left for walking."""
    lengthwise = box.width >= box.height
    long, short = (box.width, box.height) if lengthwise else (box.height, box.width)
    size = min(short - 0.5, (long - (3.2 if lengthwise else 1.9)) / 2, long / 4)
    if size < 0.5 or (short < 2 and not lengthwise):
        return "", box
    if room.use == "power plant":
        machine = circle((0, 0), size / 2) + circle((0, 0), size / 3) + circle((0, 0), size / 8)
    else:
        breadth, ribs = min(short - 0.5, 3 * size), 2 + ceil(size)
        machine = rect(-size / 2, -breadth / 2, size, breadth, rx=size / (2.5 if room.use == "jump drive" else 9))
        spots = [breadth * (0.6 * at / (ribs - 1) - 0.3) for at in range(ribs)]
        machine += path(line_data([(-size / 2.6, y), (size / 2.6, y)]) for y in spots)
    ends = "".join(placed(machine, (sign * (long / 2 - 0.25 - size / 2), 0)) for sign in (-1, 1))
    dx, dy = (size + 0.25, 0) if lengthwise else (0, size + 0.25)
    return placed(ends, box.centre, 0 if lengthwise else 90), Rectangle(
        box.x0 + dx, box.y0 + dy, box.x1 - dx, box.y1 - dy
    )


def _craft(box: Rectangle) -> str:
    long, short = max(box.width, box.height) / 2 - 0.25, min(box.width, box.height) / 2 - 0.25
    side = [(x * long, y * min(short, long / 2)) for x, y in _CRAFT]
    outline = path([line_data([*side, *((x, -y) for x, y in reversed(side))], closed=True)])
    return placed(outline, box.centre, 0 if box.width >= box.height else -90 if box.centre[1] > 0 else 90)


def _barrel(box: Rectangle) -> str:
    """A tube with coils along it, and a gap amidships for its name."""
    (x, y), half = box.centre, box.height / 2
    pitch = max(1.5, box.width / 16)
    spots = [x + sign * at * pitch for at in range(3, int(box.width / 2 / pitch)) for sign in (-1, 1)]
    coils = "".join(rect(spot - pitch / 5, y - 0.75 * half, pitch / 2.5, 1.5 * half, rx=pitch / 8) for spot in spots)
    return rect(box.x0, y - 0.45 * half, box.width - 0.3, 0.9 * half) + coils


def furnish(room: Room, doors: list[Point], to_scale: bool) -> tuple[str, Rectangle]:
    """Return a room's furniture, and the part of it that is left for a label."""
    box, use = room.clear, room.use
    least_side = min(box.width, box.height)
    if use in ("drive", "jump drive", "power plant"):
        return _engine(room, box)
    if use == "hangar" and least_side >= 1.5 and len(room.items) > 1:
        return _craft(box), box
    if use == "garage" and least_side >= 1.5:
        return _block(_inset(box, 0.3), rx=least_side / 4), _inset(box, 0.25)
    if use in ("cargo", "module bay", "dock", "hangar", "launch tube") and least_side >= 1.5:
        return _block(_inset(box, 0.3), fill="none", stroke_dasharray=".3 .2"), _inset(box, 0.3)
    if use == "spinal mount" and box.width > box.height:
        return _barrel(box), box
    if use == "weapon bay" and least_side >= 1:
        return _block(_inset(box, least_side / 6), rx=least_side / 3, fill_opacity=0.45), box
    if not to_scale:
        return "", box
    if use == "stateroom" and room.count == 1:
        return _stateroom(box, doors)
    if use == "bridge" and room.squares < 6:
        return placed(_CONSOLE, (box.x1 - 0.6, box.centre[1]), scale=0.7), box._replace(x1=box.x1 - 0.95)
    if use == "bridge" and box.width >= 2 and least_side >= 0.9:
        seats = max(1, min(5, int(box.height)))
        places = [(box.x0 + 0.65, box.centre[1] + at - (seats - 1) / 2) for at in range(seats)]
        return "".join(placed(_CONSOLE, place) for place in places), box._replace(x0=box.x0 + 1.05, x1=box.x1 - 0.1)
    if use in _IN_ROWS:
        symbol, pitch = _IN_ROWS[use]
        depth = 1.6 if use == "common area" else 0.9
        if box.height >= depth + 0.9:
            most = room.count if use == "low berths" else _MOST_IN_A_ROW
            strip, rest = _split(box, depth)
            furniture = _row(symbol, strip, pitch, most)
            while rest.height >= depth + 1.9 and use != "magazine" and (most := most - int(box.width / pitch)) > 0:
                strip, rest = _split(rest, depth)
                furniture += _row(symbol, strip, pitch, most)
            return furniture, rest if furniture else box
    return "", box


def nozzles(x: float, stern: float, y0: float, y1: float) -> str:
    """Return thrusters astern of a drive room."""
    count = max(1, min(4, round((y1 - y0) / 2)))
    pitch = (y1 - y0) / count
    length = stern - x + min(1.6, 0.45 * pitch)
    bell = path(
        [line_data([(0, -0.26 * pitch), (length, -0.4 * pitch), (length, 0.4 * pitch), (0, 0.26 * pitch)], True)]
    )
    return element("g", "".join(placed(bell, (x, y0 + (at + 0.5) * pitch)) for at in range(count)), fill="#bbbbbb")
