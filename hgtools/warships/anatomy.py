"""A warship as its fire and damage diagrams see it (pp. 101-102)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from hgtools.catalogue.table import Row
from hgtools.diagrams.anatomy import FOUR_ARCS, Anatomy, Battery, Part, spread_round
from hgtools.diagrams.placing import by_hand
from hgtools.ledger.design import Design
from hgtools.ledger.ledger import words_of
from hgtools.warships import parts, summary
from hgtools.warships.hull import facility_of
from hgtools.warships.worksheet import Fitted, Worksheet

_LAUNCH_CODES = {"missile": "ASM", "bomb": "BB", "mine": "ML"}
_ANTIAIR_WARHEAD = "AA burst"


def _weight(ship: Worksheet, each: Fitted) -> tuple[float, float]:
    """Return what orders weapons from lightest to heaviest. A launcher is as heavy as what it fires."""
    book = ship.book
    firepowers = [each.row.firepower] if each.row.firepower else []
    for entry in ship.spec.ordnance:
        if (book.ordnance[entry.item].role if entry.warhead else "warhead") in each.row.carries:
            firepowers.append(book.warheads[entry.warhead or entry.item].firepower)
    return max((book.firepowers[name].code for name in firepowers if name), default=0), float(each.row.hull_points)


def _code(ship: Worksheet, row: Row) -> str:
    """Return the usual code for anything but a gun."""
    if row.role != "launcher":
        return "TT" if row.role == "torpedo" else ""
    rounds = ship.book.derived(parts.rounds)
    loaded = [entry for entry in ship.spec.ordnance if rounds[entry.item].role in row.carries]
    role = rounds[loaded[0].item].role if loaded else next(iter(row.carries), "")
    antiair = role == "missile" and {entry.warhead for entry in loaded} == {_ANTIAIR_WARHEAD}
    return "SAM" if antiair else _LAUNCH_CODES.get(role, "")


def _parts(ship: Worksheet) -> Iterator[Part]:
    dealt = Counter[str]()
    for each in ship.fitted:
        cells = vars(each.row)
        part = Part(
            words_of(each.name),
            each.category,
            int(each.count),
            float(each.points_each),
            aliases=each.aliases,
            joined=bool(cells.get("whole_ship") or each.category == "sensors"),
            whole_ship=bool(cells.get("whole_ship")),
        )
        if not part.count:
            continue
        if (entry := each.weapon) is None:
            yield from part.in_pieces(1) if each.divisible else [part]
            continue
        row, mount = each.row, ship.book.mounts[entry.mount]
        launches = row.role == "launcher"
        effect = f"{row.rate} a round" if launches else f"{row.damage_type}/{row.firepower} {row.damage}".strip("/ ")
        battery = Battery(
            entry.code or _code(ship, row),
            row.name,
            "square" if launches else mount.symbol,
            int(entry.guns),
            entry.arcs or FOUR_ARCS,
            entry.mount == "fixed",
            _weight(ship, each),
            summary.ranges(row),
            effect,
        )
        if entry.arcs or launches:
            yield replace(part, battery=battery)
        else:
            yield from spread_round(replace(part, battery=battery), int(mount.arcs), dealt[row.name])
            dealt[row.name] += part.count


def _anatomy(ship: Worksheet) -> Anatomy:
    hull = ship.hull
    return Anatomy(
        name=ship.spec.name,
        subtitle=summary.headline(ship),
        book=ship.book,
        zones=int(hull.zones),
        zone_limit=float(hull.zone_limit),
        unit="points",
        parts=tuple(_parts(ship)),
        placements=ship.spec.zones or {},
        bleeds_through=not hull.is_station or facility_of(ship).bleeds_through,
        is_ship=not hull.is_station,
        tracks={track.capitalize(): int(boxes) for track, boxes in summary.damage_tracks(ship).items()},
        defence=f"{hull.toughness.capitalize()} toughness, target {summary.signed_steps(hull.target)}, "
        f"armour {summary.armour_dice(ship)}",
    )


def anatomy(design: Design) -> Anatomy:
    return _anatomy(design.evaluation.worksheet)


def remark_on_zones(ship: Worksheet) -> None:
    """Say what is wrong with the systems placed by hand. They can be moved, so the design is still legal."""
    if ship.spec.zones:
        for problem in by_hand(_anatomy(ship)).problems():
            ship.ledger.remark(True, f"Damage diagram: {problem}")
