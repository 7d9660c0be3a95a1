"""What a plan must hold: the lines of a sheet, as spaces of so many squares."""

import re
from dataclasses import dataclass, replace
from math import ceil

from hgtools.catalogue.book import Book, printed_book
from hgtools.catalogue.table import Row
from hgtools.ledger.sheet import Sheet
from hgtools.ships.worksheet import capitalised, split_count

TABLES = printed_book("deck_plans")
USES, FIGURES = TABLES.uses, TABLES.figures
ENGINES = ("power plant", "jump drive", "drive")
SEALED = ("fuel", "machinery")
WEAPONS = ("turret", "weapon bay", "spinal mount")
_DETAILS = re.compile(r" \(.*| \[.*|, .*| TL\d+")
_LEAST_PIECE_SQUARES, _LEAST_COARSE_PIECE_SQUARES = 3.5, 12
_BLOCK_SQUARES = 24


@dataclass(frozen=True, eq=False)
class Space:
    """Something to find room for."""

    name: str
    use: Row
    section: str = ""
    tons: float = 0
    squares: float = 0
    count: float = 1
    items: tuple[str, ...] = ()
    """The lines of the sheet that it holds, or holds part of."""
    spare: float = 0
    """The share by which it may be larger: a stateroom can keep the squares that it would give to corridors."""
    weapon: Space | None = None
    """For a magazine, the weapon that is cut out of its outer side."""

    @property
    def gross_squares(self) -> float:
        return self.squares + (self.weapon.squares if self.weapon else 0)

    @property
    def on_skin(self) -> bool:
        return bool(self.use.skin or self.weapon)

    @property
    def is_spinal(self) -> bool:
        return (self.weapon or self).use is USES["spinal mount"]

    def share(self, fraction: float) -> Space:
        count = self.count * fraction if self.count > 1 else 1
        return replace(self, tons=self.tons * fraction, squares=self.squares * fraction, count=count)

    def parts(self, number: int) -> list[Space]:
        """Cut it up, between whole pieces if it has enough of them."""
        if number == 1:
            return [self]
        if self.count < number or self.count % 1:
            return [replace(self.share(1 / number), count=1) for _ in range(number)]
        each, more = divmod(int(self.count), number)
        counts = [each + (place < more) for place in range(number)]
        return [replace(self.share(count / self.count), count=count) for count in counts]

    def holding(self, *others: Space) -> Space:
        every = (self, *others)
        return replace(
            self,
            tons=sum(each.tons for each in every),
            squares=sum(each.squares for each in every),
            items=tuple(dict.fromkeys(item for each in every for item in each.items)),
        )


CORRIDOR, MACHINERY = (Space(capitalised(use), USES[use]) for use in ("corridor", "machinery"))


def total_squares(spaces: list[Space]) -> float:
    return sum(space.gross_squares for space in spaces)


def of_use(spaces: list[Space], *uses: str) -> list[Space]:
    return [space for space in spaces if space.use.name in uses]


def without(spaces: list[Space], taken: list[Space]) -> list[Space]:
    gone = set(taken)
    return [space for space in spaces if space not in gone]


def _use_of(section: str, item: str) -> Row:
    words = item.casefold()
    by_words = (use for use in USES if section in use.within and any(word in words for word in use.words))
    by_section = (use for use in USES if section in use.sections)
    return next(by_words, None) or next(by_section, USES["facility"])


def _name(use: Row, item: str) -> str:
    if item.endswith("(custom)"):
        return capitalised(item.removesuffix("(custom)").strip())
    name = _DETAILS.sub("", item) or item
    if item.startswith("Standard") and use.name == "stateroom":
        return "Stateroom"
    if use.name == "power plant" and ", Power " in item:
        return "Backup power plant" if name.startswith("Backup") else "Power plant"
    return "Common area" if name == "Common areas" else name


def sheet_spaces(sheet: Sheet) -> list[Space]:
    """Return a space for each line that takes up room, not yet sized. The hull and its armour take none."""
    spaces: list[Space] = []
    berth_above = False
    for line in sheet.entries:
        tons, (item, count) = line.amounts.get("tons", 0), split_count(line.item)
        use = _use_of(line.section, item)
        if berth_above and line.section == "Craft" and not tons:
            use = USES["garage" if sheet.design.book.carried_vehicles.find(item.partition(", ")[0]) else "hangar"]
            spaces[-1] = replace(spaces[-1], name=_name(use, item), use=use, items=(*spaces[-1].items, line.item))
        elif tons > 0 and use.name != "structure":
            spaces.append(Space(_name(use, item), use, line.section, tons, 0, count, (line.item,)))
        berth_above = tons > 0 and use.name == "hangar"
    spaces.append(Space("Cargo", USES["cargo"], "Cargo", sheet.cargo_tons, items=("Cargo",)))
    return [space for space in spaces if space.tons > 1e-6]


def _merged(spaces: list[Space], group: list[Space], **changes: str) -> list[Space]:
    """Put a group into its first member."""
    if not group:
        return spaces
    joined = replace(group[0].holding(*group[1:]), **changes)  # type: ignore[arg-type]
    return [joined if space is group[0] else space for space in without(spaces, group[1:])]


def _gathered(spaces: list[Space], least_squares: float) -> list[Space]:
    """Pool the fuel, put cargo gear in the hold, and let what is too small to draw share a room with its like."""
    spaces = _merged(spaces, of_use(spaces, "fuel"), name="Fuel")
    if holds := of_use(spaces, "cargo"):
        spaces = _merged(spaces, [holds[-1], *of_use(spaces, "cargo gear")])
    for use in USES:
        alike = sorted(of_use(spaces, use.name), key=lambda space: -space.squares)
        small = [space for space in alike if space.squares < least_squares]
        if len(small) > 1 and total_squares(small) >= least_squares and use.name not in ("bridge", *WEAPONS):
            name = {"facility": "Facilities", "hull fitting": "Hull fittings"}.get(use.name, capitalised(use.name))
            spaces = _merged([*without(spaces, small[:1]), small[0]], small, name=name)
            spaces[-1] = replace(spaces[-1], count=1)
        elif small:
            spaces = _merged(spaces, (alike[: -len(small)][-1:]) + small)
    for nook in [space for space in of_use(spaces, "cargo") if space.squares < least_squares]:
        spaces = _merged(spaces, [max(without(spaces, [nook]), key=lambda space: space.squares), nook])
    return [replace(space, squares=max(space.squares, least_squares)) for space in spaces]


def _divided(space: Space, most_squares: float, least_piece_squares: float) -> list[Space]:
    """Cut a line into rooms: one for each piece if the pieces are big enough to draw, otherwise blocks of them."""
    use = space.use
    if use.name in ("fuel", "cargo", "module bay", "spinal mount", *ENGINES):
        return [space]
    if space.squares / space.count >= least_piece_squares:
        rooms = space.parts(ceil(space.count))
    elif use.name == "seating":
        rooms = [space]
    else:
        number = ceil(space.squares / max(_BLOCK_SQUARES, most_squares / 4))
        rooms = space.parts(min(ceil(space.count), number + number % 2 if number > 1 else 1))
    if use.name == "common area":
        most_squares /= 2.5
    elif use.name in ("dock", "seating"):
        most_squares *= 2
    elif not use.divisible:
        return rooms
    halves = [ceil(room.squares / most_squares / 2) if room.squares > most_squares else 0 for room in rooms]
    return [part for room, half in zip(rooms, halves, strict=True) for part in room.parts(2 * half or 1)]


def _less_corridors(space: Space, fit: float) -> Space:
    """Give a standard stateroom its six squares: the rest of its tonnage is corridor (p. 100)."""
    if (
        space.name != "Stateroom"
        or space.count > 1
        or space.tons * FIGURES.squares_per_ton <= FIGURES.stateroom_squares
    ):
        return space
    return replace(space, squares=FIGURES.stateroom_squares * max(1, fit), spare=0.36)


def _feeds(book: Book, magazine: Space, weapon: Space) -> bool:
    rounds = book.ammunition.find(split_count(magazine.items[0])[0].partition(", ")[0])
    family = rounds.family if rounds else magazine.name.casefold().removesuffix(" storage").removesuffix(" magazine")
    return any(family in item.casefold() for item in weapon.items)


def _with_magazines(book: Book, spaces: list[Space], least_squares: float) -> list[Space]:
    """Share each magazine among the weapons that it feeds."""
    weapons = of_use(spaces, *WEAPONS)
    stores: dict[tuple[Space, ...], list[Space]] = {}
    for magazine in of_use(spaces, "magazine"):
        stores.setdefault(tuple(weapon for weapon in weapons if _feeds(book, magazine, weapon)), []).append(magazine)
    for fed, magazines in stores.items():
        if not fed:
            continue
        store = replace(magazines[0].holding(*magazines[1:]), name="Magazine", count=1)
        hosts = [space for space in spaces if space in fed or space.weapon in fed]
        hosts.sort(key=lambda host: host.weapon is not None)
        number = max(1, min(len(hosts), int(store.squares / (2 * least_squares))))
        armed = [
            host.holding(part) if host.weapon else replace(part, weapon=host)
            for host, part in zip(hosts, store.parts(number), strict=False)
        ]
        spaces = without(spaces, magazines + hosts[:number]) + armed
    return spaces


def rooms_for(book: Book, lines: list[Space], tons_per_square: float, least_squares: float, fit: float) -> list[Space]:
    """Return the rooms that some lines need at a scale, each made larger or smaller by the factor `fit`."""
    spaces = _gathered([replace(line, squares=fit * line.tons / tons_per_square) for line in lines], least_squares)
    squares, coarse = total_squares(spaces), tons_per_square > 1 / FIGURES.squares_per_ton
    most_squares = max(_BLOCK_SQUARES, 2.5 * squares**0.5)
    least_piece = dict.fromkeys(USES.names, _LEAST_COARSE_PIECE_SQUARES if coarse else _LEAST_PIECE_SQUARES)
    if sum(each.count for each in of_use(spaces, "turret")) <= 2 + squares / 60:
        least_piece["turret"] = least_squares
    rooms = [room for space in spaces for room in _divided(space, most_squares, least_piece[space.use.name])]
    return _with_magazines(book, rooms if coarse else [_less_corridors(room, fit) for room in rooms], least_squares)
