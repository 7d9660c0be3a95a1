"""The order in which a deck's rooms are packed."""

from dataclasses import dataclass, field
from itertools import groupby
from random import Random

from hgtools.decks.shapes import Shape
from hgtools.decks.spaces import ENGINES, USES, Space, of_use, total_squares, without


@dataclass
class Brief:
    """What one deck of one hull must hold."""

    shape: Shape
    fine: int
    spaces: list[Space]
    blisters: list[Space] = field(default_factory=list)
    """Turrets and airlocks, to be cut out of the skin afterwards."""
    boat: bool = False
    """Whether it is too small for a corridor, so that one room leads to the next."""
    open_bow: bool = False
    open_stern: bool = False
    only_deck: bool = False
    """Whether no lift will need the corridor, so that a hold can take the whole breadth."""


@dataclass
class Order:
    """The spaces of a deck, in the order of packing. Those at the bow and stern lie across the keel."""

    bow: list[Space]
    stern: list[Space]
    fore: tuple[list[Space], list[Space]]
    aft: tuple[list[Space], list[Space]]
    middle: Space | None
    fuel: Space
    spinal: Space | None


def _two_sides(spaces: list[Space], lead: float = 0) -> tuple[list[Space], list[Space]]:
    """Deal rooms to the two sides: like rooms in pairs, then the rest, largest first, to the emptier side."""
    side_of, single = {}, dict[tuple[str, float], Space]()
    for space in spaces:
        if twin := single.pop(likeness := (space.name, round(space.gross_squares)), None):
            side_of[twin], side_of[space] = 0, 1
        else:
            single[likeness] = space
    for space in sorted(single.values(), key=lambda space: -space.gross_squares):
        side_of[space] = int(lead > 0)
        lead += -space.gross_squares if lead > 0 else space.gross_squares
    return [each for each in spaces if not side_of[each]], [each for each in spaces if side_of[each]]


def _shuffled(spaces: list[Space], dice: Random, looseness: float) -> list[Space]:
    """Order rooms from bow to stern, more or less, keeping like rooms together."""
    spaces = sorted(spaces, key=lambda space: (space.use.station, space.name, space.items, -space.gross_squares))
    groups = [list(group) for _, group in groupby(spaces, key=lambda space: (space.name, space.items))]
    runs = []
    for group in groups:
        # Rooms on the skin go in pairs, so that others can come between and lie inboard of them.
        step = 2 if group[0].on_skin and group[0].gross_squares < 16 else len(group)
        runs += [group[start : start + step] for start in range(0, len(group), step)]
    runs.sort(key=lambda run: run[0].use.station + dice.gauss(0, looseness * (2 if run[0].on_skin else 1)))
    return [space for run in runs for space in run]


def _middle(brief: Brief, spaces: list[Space], fuel: Space) -> Space | None:
    """Choose the room that takes up, with the fuel, whatever is left between the two ends."""
    squares, spaces = total_squares(brief.spaces), [each for each in spaces if not each.weapon]
    if brief.boat:
        roomy = [each for each in spaces if each.use.name != "stateroom" and each.squares > fuel.squares / 4]
        choices = [each for each in roomy if not each.on_skin or each.squares > 0.3 * squares]
    else:
        wet = fuel.squares > 0.2 * squares
        large = [each for each in spaces if each.use.divisible and each.squares > max(squares**0.5, wet * squares / 7)]
        lopsided = [each for each in spaces if each.squares > 0.3 * squares and each.count == 1]
        choices = lopsided or of_use(large, "cargo", "module bay") or ([] if wet else large)
    return max(choices, key=lambda space: space.squares, default=None)


def ordered(brief: Brief, dice: Random, looseness: float) -> Order:
    spaces, squares = brief.spaces, total_squares(brief.spaces)
    [fuel, *_] = *of_use(spaces, "fuel"), Space("Fuel", USES["fuel"])
    mounts = [each for each in spaces if each.is_spinal]
    spinal = next((each for each in mounts if each.gross_squares < 0.7 * squares and not brief.boat), None)
    bow = [] if brief.open_bow else of_use(spaces, "bridge")[:1]
    if bow and brief.shape.pointed and not brief.boat:
        bow = [each for each in of_use(spaces, "sensors") if each.squares < 0.7 * bow[0].squares][:1] + bow
    stern = sorted(of_use(spaces, *ENGINES), key=lambda space: -space.use.station)
    rest = without(spaces, [fuel, *bow, *stern, *([spinal] if spinal else [])])
    middle = _middle(brief, rest + (stern[-1:] or bow[-1:] if brief.boat else []), fuel)
    bow, stern, rest = (without(each, [middle] if middle else []) for each in (bow, stern, rest))
    rest = _shuffled(rest, dice, looseness)
    # What is packed from the stern leaves the fuel or the hold amidships.
    first_astern = min((middle or fuel).use.station + 1, dice.choice([12, 14]) if squares > 400 else 14)
    astern = [each for each in rest if each.use.station >= (12 if brief.boat else first_astern)][::-1]
    rest = without(rest, astern)
    if brief.boat:
        cabins = [each for each in rest if each.use.name == "stateroom" or each.weapon]
        return Order(bow + without(rest, cabins), stern + astern, _two_sides(cabins), ([], []), middle, fuel, None)
    fore = _two_sides(rest)
    return Order(
        bow, stern, fore, _two_sides(astern, total_squares(fore[0]) - total_squares(fore[1])), middle, fuel, spinal
    )
