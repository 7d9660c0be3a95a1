"""From a design to its plan."""

from dataclasses import replace
from math import ceil, copysign, isfinite
from numbers import Integral, Real
from random import Random

from hgtools.decks.floors import lay_floor
from hgtools.decks.grid import Grid, assemble
from hgtools.decks.plan import Deck, Plan, Room
from hgtools.decks.shapes import hull_shape
from hgtools.decks.spaces import FIGURES, Space, of_use, rooms_for, sheet_spaces, total_squares
from hgtools.decks.stacking import briefs
from hgtools.decks.survey import Survey
from hgtools.errors import InputError
from hgtools.ledger.design import Design
from hgtools.ledger.sheet import Sheet
from hgtools.ledger.working import figure
from hgtools.ships.model import Ship
from hgtools.ships.worksheet import counted, split_count

LEAST_TONS = 2
MOST_SQUARES = 50_000
_LEAST_COARSE_SQUARES = 300
_USUAL_SQUARES, _USUAL_COARSE_SQUARES = 10_000, 6_000
_BOAT_SQUARES = 100
_MOST_FITTINGS = 6


def _tons_per_square(storeys: int) -> float:
    """A coarser square is as much higher as it is longer and broader."""
    return float(storeys**3 / FIGURES.squares_per_ton)


def _storeys(tons: float, square_m: float | None) -> int:
    """Return how many times coarser than the book's the scale is."""
    if square_m is None:
        if tons / _tons_per_square(1) <= _USUAL_SQUARES:
            return 1
        needed = ceil((tons / _tons_per_square(1) / _USUAL_COARSE_SQUARES) ** (1 / 3))
        step = 1 if needed <= 6 else 2 * 10 ** max(0, len(str(needed // 4)) - 1)
        return int(ceil(needed / step) * step)
    times = square_m / FIGURES.square_m if isinstance(square_m, Real) and isfinite(square_m) else 0
    if not 1 <= times <= 1e6 or times % 1:
        raise InputError(f"square_m: expected a multiple of {FIGURES.square_m} metres, not {square_m!r}")
    squares = tons / _tons_per_square(int(times))
    if squares > MOST_SQUARES:
        raise InputError(
            f"square_m: that makes {squares:,.0f} squares, and the limit is {MOST_SQUARES:,}: use larger ones"
        )
    if times > 1 and squares < _LEAST_COARSE_SQUARES:
        raise InputError(f"square_m: that makes {squares:,.0f} squares, too few for its rooms: use smaller ones")
    return int(times)


def _grids(design: Design, lines: list[Space], storeys: int, fit: float, dice: Random) -> list[Grid]:
    figures, hull, station = design.book.figures, design.spec.hull, design.kind == "station"
    tons = sum(line.tons for line in lines)
    squares = tons / _tons_per_square(storeys)
    boat = squares < _BOAT_SQUARES or max(tons, hull.tons) < figures.small_craft_under_tons
    fine = 16 if squares < 30 else 8 if boat else 4 if squares < 2000 else 2
    spaces = rooms_for(design.book, lines, _tons_per_square(storeys), min(1, squares / 60) if boat else 1.5, fit)
    configuration = design.book.configurations[hull.configuration]
    hold_share = total_squares(of_use(spaces, "cargo", "module bay", "seating")) / squares
    shape = hull_shape(configuration, design.kind, hull.tons, hold_share, dice)
    airlocks = int(hull.tons // (figures.station_tons_per_free_airlock if station else figures.tons_per_free_airlock))
    dispersed = configuration.name == "dispersed structure"
    hulls = briefs(spaces, shape, fine, airlocks, boat=boat, dispersed=dispersed, station=station)
    return assemble([[lay_floor(brief, dice) for brief in decks] for decks in hulls])


def _fuel_levelled(decks: list[Deck]) -> tuple[Deck, ...]:
    """Share the fuel among all the tanks by their size."""
    tanks = [room for deck in decks for room in deck.rooms if room.use == "fuel"]
    depth = sum(tank.tons for tank in tanks) / sum(tank.squares for tank in tanks) if tanks else 0

    def filled(room: Room) -> Room:
        return replace(room, tons=room.squares * depth) if room.use == "fuel" else room

    return tuple(replace(deck, rooms=tuple(map(filled, deck.rooms))) for deck in decks)


def _notes(sheet: Sheet, drawn_tons: float, rock_tons: float, excess: float) -> tuple[str, ...]:
    notes = [f"The area is out by {excess:+.0%}: try another seed."] if abs(excess) > FIGURES.tolerance else []
    if (hidden_tons := sheet.tons - min(sheet.cargo_tons, 0) - drawn_tons - rock_tons) > 1e-3:
        notes.append(f"Not drawn: {counted(round(hidden_tons, 2), 'ton')} of armour and structure.")
    if sheet.cargo_tons < 0:
        notes.append(f"Overfull by {counted(-sheet.cargo_tons, 'ton')}: the plan is larger than the hull.")
    elif not sheet.valid:
        notes.append(f"This design breaks a rule: {sheet.problem}.")
    return tuple(notes)


def lay_out(design: Design, seed: int, square_m: float | None) -> Plan:
    spec = design.spec
    if not isinstance(spec, Ship):
        raise InputError(f"deck plans are for High Guard ships, modules and stations, and this is a {design.kind}")
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= seed < 2**64:
        raise InputError(f"seed: expected a whole number from 0 to 2^64 - 1, not {seed!r}")
    sheet = design.sheet()
    lines = sheet_spaces(sheet)
    if (tons := sum(line.tons for line in lines)) < LEAST_TONS:
        raise InputError(
            f"there is too little inside the hull to draw: {counted(tons, 'ton')}, and a plan needs {LEAST_TONS}"
        )
    storeys = _storeys(tons, square_m)
    squares = tons / _tons_per_square(storeys)
    fit = 1.0
    for _ in range(_MOST_FITTINGS):
        grids = _grids(design, lines, storeys, fit, Random(int(seed)))
        excess = sum(grid.squares for grid in grids) / squares - 1
        if abs(excess) < 0.98 * FIGURES.tolerance:
            break
        # Corridors take no tonnage of their own, so where there are many the rooms must give way.
        fit *= (1 + copysign(0.75 * FIGURES.tolerance, excess)) / (1 + excess)
    configuration = design.book.configurations[spec.hull.configuration]
    rock_tons = sheet.tons * configuration.unusable_share
    weightless = [line for line in sheet.entries if line.section == "Weapons" and not line.amounts.get("tons")]
    return Plan(
        design.name,
        f"TL{sheet.tl} {figure(sheet.tons)}-ton {design.kind}, {configuration.name}",
        int(seed),
        storeys * FIGURES.square_m,
        _tons_per_square(storeys),
        storeys,
        tons,
        rock_tons,
        int(sum(split_count(line.item)[1] for line in weightless)),
        _notes(sheet, tons, rock_tons, excess),
        _fuel_levelled([Survey(grid).deck() for grid in grids]),
    )
