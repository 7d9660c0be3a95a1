"""Checks, on reading, that each key of a list entry means something for its item."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import listed, unknown
from hgtools.catalogue.table import Table
from hgtools.errors import InputError
from hgtools.ledger.design import Design
from hgtools.ledger.model import Source, refusal
from hgtools.warships import parts

if TYPE_CHECKING:
    from hgtools.warships.model import Ordnance, System, Weapon


def other_lists(book: Book) -> dict[str, Table]:
    """Return what each list but `systems` and `craft` can name."""
    return {
        "weapons": book.derived(parts.armament),
        "auxiliaries": book.derived(parts.auxiliaries),
        "ordnance": book.derived(parts.rounds),
    }


def home_of(name: str, book: Book) -> str:
    """Return where something that isn't a system should have been written, if that is known."""
    if book.derived(parts.systems).find(name):
        return ""
    if (row := book.command.find(name)) is not None:
        key = "fire_control" if row.links_to == "weapon" else "control"
        return f'"{name}" goes on the {row.links_to} that it serves: {key} = "{row.quality or row.name}"'
    return next(
        (f'"{name}" belongs under [[{path}]]' for path, rows in other_lists(book).items() if rows.find(name)), ""
    )


def check_weapon(entry: Weapon, book: Book) -> None:
    row = book.derived(parts.armament)[entry.item]
    if row.role == "launcher":
        for key, usual in (("mount", "standard"), ("guns", 1)):
            if getattr(entry, key) != usual:
                raise refusal(entry.item, key, "a launcher has no mount or guns; give a count")
    if entry.hull_points is not None and not row.extra_capacity:
        raise refusal(entry.item, "hull_points", "it can't be enlarged; give a count")
    if entry.arcs is not None and (not entry.arcs or len(set(entry.arcs)) < len(entry.arcs)):
        raise InputError("arcs: name at least one arc, and each only once")


def check_ordnance(entry: Ordnance, book: Book) -> None:
    role = book.derived(parts.rounds)[entry.item].role
    if role == "warhead" and entry.warhead:
        raise refusal(entry.item, "warhead", "it is one")
    if role != "warhead" and not entry.warhead:
        raise InputError(f'"{entry.item}" needs a warhead: {listed(book.warheads.names)}')
    fitting = [row.name for row in book.guidance if role in row.carries]
    if entry.guidance and not fitting:
        raise refusal(entry.item, "guidance", f"a {role} is unguided")
    if fitting and entry.guidance not in fitting:
        raise InputError(f'"{entry.item}" needs guidance that suits a {role}: {listed(fitting)}')


def check_system(entry: System, book: Book) -> None:
    row = None if entry.custom else book.derived(parts.systems)[entry.item]
    if entry.control and not (row and row.section == "Sensors"):
        raise refusal(entry.item, "control", "that is for sensors")
    if entry.hull_points is not None and not (row and row.extra_capacity):
        sized_by_hull = row and (row.hull_share or row.grows_every)
        raise refusal(entry.item, "hull_points", "the hull sets its size" if sized_by_hull else "size it with count")


@dataclass(frozen=True)
class Carried:
    """What a carrier's rules need to know about one of its craft."""

    name: str
    hull_points: float
    mcr: float = 0
    problem: str = ""
    design: Design | None = None


def carried_by(item: str, source: Source) -> tuple[str, Carried]:
    """Return the name to store for a craft, and its figures. A hull's name is a craft yet to be designed."""
    if hull := source.book.hulls.find(item):
        return hull.name, Carried(hull.name, hull.hull_points)
    try:
        name, design = source.carried(item)
    except LookupError:
        raise InputError(unknown("hull or design", item, source.book.hulls.names)) from None
    if design.kind != "warship":
        raise InputError(f'"{item}" is a {design.kind}: a warship carries only designs of its own kind')
    sheet = design.sheet()
    problem = "" if sheet.valid else sheet.problems[0].message
    return name, Carried(design.name, design.evaluation.worksheet.points, sheet.total_mcr, problem, design)
