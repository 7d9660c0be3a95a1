"""Sharing a ship's spaces among its hulls (a dispersed structure has several) and their decks."""

from dataclasses import replace
from math import ceil

from hgtools.decks import shapes
from hgtools.decks.ordering import Brief
from hgtools.decks.shapes import Shape
from hgtools.decks.spaces import ENGINES, FIGURES, USES, Space, of_use, total_squares, without

_LEAST_POD_SQUARES = 110
_MOST_BLISTER_SQUARES = 6.5


def deck_count(squares: float, shape: Shape) -> int:
    return max(1, round((squares / (210 if shape.rounded else 320)) ** 0.5))


def _spread(space: Space, shares: list[float], decks: list[int]) -> dict[int, Space]:
    whole = sum(shares[deck] for deck in decks)
    parts = {deck: replace(space.share(shares[deck] / whole), count=1) for deck in decks}
    if space.weapon:
        return {deck: replace(part, weapon=space.weapon.share(shares[deck] / whole)) for deck, part in parts.items()}
    return parts


def _dealt(spaces: list[Space], room: list[float]) -> list[list[Space]]:
    """Fill some places in turn, in proportion to their room. What is bulky and divisible runs over into the next."""
    places: list[list[Space]] = [[] for _ in room]
    scale, place = total_squares(spaces) / sum(room), 0
    left = room[0] * scale
    for space in spaces:
        while space.gross_squares > left and place < len(room) - 1:
            if space.use.divisible and not space.weapon and min(left, space.squares - left) > 15:
                places[place].append(space.share(left / space.squares))
                space, left = space.share(1 - left / space.squares), 0
            elif left > space.gross_squares / 2 or (not places[place] and left > 0):
                break
            place += 1
            left += room[place] * scale
        places[place].append(space)
        left -= space.gross_squares
    return places


def _decks(spaces: list[Space], count: int, shape: Shape) -> list[list[Space]]:
    """Put command and quarters on top, holds at the bottom, and engines and fuel on the decks between and around."""
    if count == 1:
        return [spaces]
    taper = 0.75 if shape.rounded else 0.45
    weights = [1 - taper * ((deck + 0.5) / count * 2 - 1.1) ** 2 for deck in range(count)]
    sizes = [total_squares(spaces) * weight / sum(weights) for weight in weights]
    largest_first = sorted(range(count), key=lambda deck: -sizes[deck])
    decks: list[list[Space]] = [[] for _ in sizes]
    tall = [each for each in spaces if each.is_spinal or each.use.name in ENGINES]
    for space in tall:
        most_share = 0.2 if space.use.name in ENGINES else 0.24
        for deck, part in _spread(
            space, sizes, largest_first[: ceil(space.gross_squares / most_share / max(sizes))]
        ).items():
            decks[deck].append(part)

    def room() -> list[float]:
        return [max(size - total_squares(deck), 0.01 * size) for size, deck in zip(sizes, decks, strict=True)]

    fuel = of_use(spaces, "fuel")
    # Nothing may outgrow a deck.
    rest = [
        part
        for each in without(spaces, tall + fuel)
        for part in each.parts(1 if each.use.divisible or each.weapon else ceil(each.squares / (0.7 * min(sizes))))
    ]
    # Common areas go among the staterooms, on whichever decks those fill.
    homes = [each for each in rest if each.use.tier == USES["stateroom"].tier]
    places = {
        each: place / len(kin) for use in USES for kin in [of_use(homes, use.name)] for place, each in enumerate(kin)
    }
    rest.sort(key=lambda space: (space.use.tier, places.get(space, 0)))
    for deck, dealt in enumerate(_dealt(rest, room())):
        decks[deck] += dealt
    for tank in fuel:
        spare = room()
        wet = [deck for deck in range(count) if tank.squares * spare[deck] / sum(spare) > 6] or largest_first[:1]
        for deck, part in _spread(tank, spare, wet).items():
            decks[deck].append(part)
    return [deck for deck in decks if deck]


def _pods(spaces: list[Space]) -> list[list[Space]]:
    """Cut a dispersed structure into hulls: the crew's first and the engines' last, with a little fuel in each."""
    squares = total_squares(spaces)
    count = min(3 if squares < 2500 else 4, int(squares / _LEAST_POD_SQUARES))
    tanks, mounts = of_use(spaces, "fuel"), [space for space in spaces if space.is_spinal]
    trim = [tank.share(0.4 / count) for tank in tanks if tank.squares > 20 * count for _ in range(count)]
    loose = without(spaces, tanks + mounts + of_use(spaces, "drive"))
    loose += [tank.share(0.6 if trim else 1) for tank in tanks]
    in_order = sorted(loose, key=lambda space: space.use.station)
    pods = _dealt(in_order, [[1.0], [1, 1.2], [1, 1.5, 0.9], [0.8, 1.5, 1.2, 0.8]][max(count, 1) - 1])
    pods[len(pods) > 2] += mounts
    pods[-1] += of_use(spaces, "drive")
    for pod, part in zip(pods, trim, strict=False):
        own = of_use(pod, "fuel")
        pod[:] = [*without(pod, own), part.holding(*own)]
    return [pod for pod in pods if pod]


def briefs(
    spaces: list[Space], shape: Shape, fine: int, airlocks: int, *, boat: bool, dispersed: bool, station: bool
) -> list[list[Brief]]:
    """Return what each deck of each hull must hold: hulls from the bow, decks from the top."""
    # On a broad deck, a small room that ran from the corridor to the skin would be a mere slot.
    most_squares = _MOST_BLISTER_SQUARES * (1 if total_squares(spaces) < 700 else 1.6)
    small = [each for each in spaces if each.use.skin and each.squares <= most_squares]
    small.sort(key=lambda space: space.use.name != "turret")
    blisters = [] if boat else small[: int(3 + total_squares(spaces) / 50)]
    spaces = without(spaces, blisters)
    pods = _pods(spaces) if dispersed and not boat else [spaces]
    hulls = []
    for place, pod in enumerate(pods):
        if len(pods) > 1:
            shape = shapes.HEAD if place == 0 and not station else shapes.POD if place % 2 else shapes.DRUM
        if len(pods) > 1 and any(space.is_spinal for space in pod):
            shape = shapes.CANISTER
        decks = _decks(pod, 1 if boat else deck_count(total_squares(pod), shape), shape)
        ends = {"open_bow": place > 0, "open_stern": place < len(pods) - 1}
        hulls.append([Brief(shape, fine, deck, [], boat, only_deck=len(decks) == 1, **ends) for deck in decks])
    floors = [brief for hull in hulls for brief in hull]
    free = Space("Airlock", USES["airlock"], squares=FIGURES.free_airlock_squares)
    locks = [replace(free) for _ in range(0 if boat else min(airlocks, 2 * len(floors)))]
    for group in (locks, blisters):
        for start in range(0, len(group), 2):
            roomiest = min(floors, key=lambda brief: (len(brief.blisters) + 1) / total_squares(brief.spaces) ** 0.5)
            roomiest.blisters += group[start : start + 2]
    return hulls
