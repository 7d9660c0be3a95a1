"""Checks, on reading, that each key of a list entry means something for its item."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import listed, unknown
from hgtools.catalogue.table import Row
from hgtools.errors import InputError
from hgtools.ledger.design import Design
from hgtools.ledger.model import Source
from hgtools.ships import parts

if TYPE_CHECKING:
    from hgtools.ships.model import Craft, System, Weapon

# These work out their own capacity when they are given none.
_CAPACITY_OPTIONAL = ("cargo crane", "metal hydride")


def _refuse(item: str, key: str, reason: str) -> InputError:
    return InputError(f'"{item}" takes no {key}: {reason}')


def check_weapon(entry: Weapon, book: Book) -> None:
    row = book.derived(parts.fittings)[entry.item]
    if entry.weapons and entry.item not in book.mounts.by_name:
        raise _refuse(entry.item, "weapons", "only turrets and fixed mounts hold them")
    if row.weapon_class != "spinal mount":
        for key in ("multiple", "improvement"):
            if getattr(entry, key) is not None:
                raise _refuse(entry.item, key, "that is for spinal mounts")
    fills = entry.count == "fill"  # type: ignore[comparison-overlap]
    if entry.share is not None and not fills:
        raise _refuse(entry.item, "share", 'that goes with count = "fill"')
    if fills and not book.weapon_classes[row.weapon_class].hardpoints:
        raise _refuse(entry.item, 'count = "fill"', "it uses no hardpoints")


def size_keys(row: Row) -> tuple[str, ...]:
    """Return the keys other than `count` that can size a system, the usual one first."""
    if row.rule == "tow cable":
        return ("capacity", "tons")
    if row.sized_by == "capacity":
        return ("capacity", "tons") if row.tons_per_capacity or row.tons else ("capacity",)
    has_tons = row.sized_by == "tons" or row.tons or row.hull_share
    return ("tons",) if has_tons else ()


def check_system(entry: System, book: Book) -> None:
    given = [key for key in ("tons", "capacity") if getattr(entry, key) is not None]
    if entry.custom is not None:
        if entry.mcr is not None:
            raise _refuse(entry.item, "mcr", "give its figures in custom")
        if "capacity" in given or (given and not entry.custom.tons):
            raise _refuse(entry.item, given[-1], "give its figures in custom")
        return
    row = book.derived(parts.system_names)[entry.item]
    is_ammunition = entry.item in book.ammunition.by_name
    if entry.mcr is not None and (is_ammunition or row.rule != "priceless"):
        raise _refuse(entry.item, "mcr", "the book prices it. For figures of your own, use custom")
    keys = ("tons",) if is_ammunition else size_keys(row)
    for key in given:
        if key not in keys:
            raise _refuse(entry.item, key, f"size it with {listed([*keys, 'count'])}")
    if is_ammunition or row.sized_by != "capacity":
        return
    if len(given) > 1:
        raise InputError(f'"{entry.item}" takes capacity or tons, not both')
    if not given and row.rule not in _CAPACITY_OPTIONAL:
        raise InputError(f'"{entry.item}" needs a capacity: the tons that it holds or serves')


@dataclass(frozen=True)
class Carried:
    """What a carrier's rules need to know about one of its craft."""

    name: str
    tons: float
    mcr: float
    engine_tons: float = 0
    is_small_craft: bool = False
    problem: str = ""
    design: Design | None = None


def _shipped(entry: Craft, design: Design) -> Carried:
    """Return the figures of a design of another kind, such as a vehicle."""
    if not design.system.shipping:
        raise InputError(f'"{entry.item}" is a {design.kind}, which has no size in tons, so a ship can\'t carry it')
    if entry.systems:
        raise _refuse(entry.item, "systems", "only a carried ship or module does")
    sheet = design.sheet()
    problem = "" if sheet.valid else sheet.problems[0].message
    return Carried(design.name, getattr(sheet, design.system.shipping), sheet.total_mcr, problem=problem, design=design)


def carried_by(entry: Craft, source: Source) -> tuple[str, Carried]:
    """Return the name to store for a carried craft, and its figures."""
    if entry.in_hull and entry.berth != "docking clamp":
        raise _refuse(entry.item, "in_hull", 'that goes with berth = "docking clamp"')
    if entry.armoured and entry.berth == "none":
        raise _refuse(entry.item, "armoured", "it has no berth for the bulkheads to cover")
    vehicles = source.book.carried_vehicles
    if vehicle := vehicles.find(entry.item):
        if entry.systems:
            raise _refuse(entry.item, "systems", "only a carried ship or module does")
        return vehicle.name, Carried(vehicle.name, vehicle.tons, vehicle.mcr)
    try:
        name, design = source.carried(entry.item)
    except LookupError:
        raise InputError(unknown("craft", entry.item, [*source.library_names(), *vehicles.names])) from None
    if design.system.book != source.book.name:
        return name, _shipped(entry, design)
    if entry.systems:
        design = design.with_paths({"systems": [*design.spec.systems, *entry.systems]})
    sheet, worksheet = design.sheet(), design.evaluation.worksheet
    is_small = design.kind == "ship" and sheet.tons < source.book.figures.small_craft_under_tons
    problem = "" if sheet.valid else sheet.problems[0].message
    return name, Carried(design.name, sheet.tons, sheet.total_mcr, worksheet.engine_tons, is_small, problem, design)
