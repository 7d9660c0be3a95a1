"""A Traveller ship as the fire and damage diagrams of Alternity Warships would see it: a house rule."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from hgtools.catalogue.book import Book, printed_book
from hgtools.catalogue.table import Row
from hgtools.diagrams.anatomy import FOUR_ARCS, Anatomy, Battery, Part, spread_round
from hgtools.ledger.design import Design
from hgtools.ledger.working import figure
from hgtools.ships import parts
from hgtools.ships.worksheet import split_count

HOUSE_RULE = "High Guard has no arcs or zones: these are borrowed from Alternity Warships, and sized by tonnage."
_CATEGORIES = {
    "M-Drive": "engines",
    "R-Drive": "engines",
    "J-Drive": "FTL drive",
    "Power Plant": "power plant",
    "Fuel Tanks": "fuel tanks",
    "Bridge": "command and computers",
    "Computer": "command and computers",
    "Sensors": "sensors",
    "Weapons": "weapons",
    "Ammunition": "hangars or cargo",
    "Screens": "defences",
    "Craft": "hangars or cargo",
    "Systems": "miscellaneous",
    "Staterooms": "accommodations",
    "Common Areas": "accommodations",
}
_SECTION_NAMES = {
    "M-Drive": "manoeuvre drive",
    "R-Drive": "reaction drive",
    "Power Plant": "power plant",
    "Fuel Tanks": "fuel",
}
_ALL_OR_NOTHING = ("FTL drive", "command and computers", "weapons")
_PIECES_A_ZONE = 8
_BROADSIDES = (("port",), ("starboard",))
_CODES = {"missile": "ASM", "torpedo": "TT", "sandcaster": "PD"}
_DETAILS = re.compile(r"\s*[\[(].*|, .*")


def _mount_and_guns(book: Book, item: str) -> tuple[Row | None, list[tuple[Row, int]]]:
    """Return what a line of the sheet's weapons names, and the weapons in one of them."""
    words = item.casefold().removeprefix("pop-up ")
    named = [row for row in book.derived(parts.fittings) if words.startswith(row.name.casefold())]
    mount = max(named, key=lambda row: len(row.name), default=None)
    if mount is None or mount.name not in book.mounts.by_name:
        return mount, [(mount, 1)] if mount else []
    found = (
        (gun, re.findall(rf"(?:\[|, )(?:(\d+) x )?{re.escape(gun.name.casefold())}(?=[\],]| \()", words))
        for gun in book.derived(parts.turret_weapons)
    )
    return mount, [(gun, sum(int(number or 1) for number in numbers)) for gun, numbers in found if numbers]


def _battery(book: Book, mount: Row, guns: list[tuple[Row, int]]) -> Battery:
    gun, sort = max(guns, key=lambda each: each[0].dice)[0], mount.weapon_class
    multiple = book.weapon_classes[sort].damage_multiple
    barrels = sum(number for _, number in guns)
    launches = gun.family in ("missile", "torpedo")
    effect = f"{figure(gun.dice)}D{f' x{figure(multiple)}' * (multiple > 1)}" if gun.dice else ""
    return Battery(
        "PD" if sort == "point defence" else _CODES.get(gun.family, ""),
        ", ".join(each.name for each, _ in guns),
        "square" if launches else "circle" if sort in ("turret", "barbette", "point defence") else "triangle",
        barrels,
        FOUR_ARCS,
        sort in ("fixed mount", "spinal mount") and not launches,
        (multiple, gun.dice),
        gun.range,
        f"salvo of {figure(gun.salvo * barrels)}" if launches else effect,
    )


def _armed(book: Book, part: Part, item: str, dealt: Counter[str]) -> Iterator[Part]:
    mount, guns = _mount_and_guns(book, item)
    if mount is None or not guns:
        yield part
        return
    battery = _battery(book, mount, guns)
    name = f"{mount.name} ({battery.weapon})" if mount is not guns[0][0] else mount.name
    part = replace(part, name=name, battery=battery, aliases=(mount.name,))
    if battery.symbol == "square":
        yield part
    else:
        patterns = _BROADSIDES if mount.weapon_class.endswith("bay") else ()
        yield from spread_round(part, 3, dealt[name], patterns)
        dealt[name] += part.count


def _name(section: str, item: str) -> str:
    name = _DETAILS.sub("", item) or item
    name = name if name[1:2].isupper() else name[:1].lower() + name[1:]
    return _SECTION_NAMES.get(section) or (
        f"{name} stateroom" if section == "Staterooms" and name == "standard" else name
    )


def _divided(part: Part, zone_limit: float) -> Part:
    """Return a part in pieces that can be shared among zones, if it is large and isn't a number of like things."""
    step = zone_limit / _PIECES_A_ZONE
    if part.size <= (zone_limit / 2 if part.count > 1 or part.battery else step):
        return part
    pieces = ceil(part.size / step)
    whole_ship = part.count == 1 and part.category in _ALL_OR_NOTHING
    return replace(part, count=part.count * pieces, size=part.size / pieces, joined=True, whole_ship=whole_ship)


def anatomy(design: Design) -> Anatomy:
    sheet, tables = design.sheet(), printed_book("warships")
    band = tables.traveller_hulls.band(sheet.tons)
    zone_limit = band.zone_share * sheet.tons
    found: list[Part] = []
    dealt = Counter[str]()
    for line in sheet.entries:
        (item, count), tons = split_count(line.item), line.amounts.get("tons", 0)
        if line.section in _CATEGORIES and (tons > 0 or line.section in ("Weapons", "Computer", "Sensors")):
            count = int(count) if float(count).is_integer() else 1
            part = Part(
                _name(line.section, item),
                _CATEGORIES[line.section],
                count,
                tons / count,
                joined=line.section == "Fuel Tanks",
            )
            found += _armed(design.book, part, item, dealt) if line.section == "Weapons" else [part]
    if sheet.cargo_tons > 0:
        found.append(Part("cargo", "hangars or cargo", 1, sheet.cargo_tons))
    return Anatomy(
        name=design.name,
        subtitle=sheet.headline,
        book=tables,
        zones=band.zones,
        zone_limit=zone_limit,
        unit="tons",
        parts=tuple(_divided(part, zone_limit) for part in found),
        is_ship=design.kind == "ship",
        tracks={"Hull": sheet.hull_points},
        defence=f"Protection {sheet.protection}",
        house_rule=HOUSE_RULE,
    )
