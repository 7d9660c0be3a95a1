"""A sheet's lines as Foundry's items."""

from collections import defaultdict
from dataclasses import dataclass, replace
from math import isclose
from typing import Any

from hgtools.ledger.arrays import tidy
from hgtools.ledger.ledger import Line
from hgtools.ledger.sheet import Sheet
from hgtools.ships.worksheet import split_count

type Json = dict[str, Any]

_HARDENED = ", hardened"


@dataclass(frozen=True)
class Piece:
    """A line of a sheet, with its bulkheads as a switch. The figures are for all `count` of it."""

    name: str
    tons: float = 0
    mcr: float = 0
    power: float = 0
    count: int = 1
    armoured: bool = False
    hardened: bool = False

    def joined(self, other: Piece) -> Piece:
        return replace(self, tons=self.tons + other.tons, mcr=self.mcr + other.mcr, power=self.power + other.power)


class Pieces:
    """The lines of a sheet that have yet to become items, by section."""

    def __init__(self, sheet: Sheet) -> None:
        self._share = sheet.design.book.figures.bulkhead_share
        self._bulkheads: defaultdict[str, list[Line]] = defaultdict(list)
        self.left: defaultdict[str, list[Piece]] = defaultdict(list)
        for line in sheet.entries:
            if line.section == "Armoured Bulkheads":
                self._bulkheads[line.item].append(line)
        for line in sheet.entries:
            if line.section != "Armoured Bulkheads":
                self.left[line.section].append(self._piece(line))
        spare, self._bulkheads = self._bulkheads, defaultdict(list)
        self.left["Armoured Bulkheads"] = [self._piece(line) for lines in spare.values() for line in lines]

    def _piece(self, line: Line) -> Piece:
        words = line.item.removesuffix(_HARDENED)
        tons, mcr, power = (line.amounts.get(name, 0) for name in ("tons", "mcr", "power"))
        around = self._bulkheads[words]
        fitting = [each for each in around if isclose(each.amounts["tons"], tons * self._share, abs_tol=1e-5)]
        if fitting:
            around.remove(fitting[0])
        name, count = split_count(words)
        return Piece(name, tons, mcr, power, int(count) if count % 1 == 0 else 1, bool(fitting), words != line.item)

    def take(self, section: str, start: str = "") -> Piece | None:
        """Remove and return a section's first line that starts with some words."""
        lines = self.left[section]
        for position, piece in enumerate(lines):
            if piece.name.casefold().startswith(start.casefold()):
                return lines.pop(position)
        return None


def number(amount: Any) -> float:
    """Return an amount without floating point's noise, and as a whole number if it is one."""
    rounded = float(f"{amount:.14g}")
    return int(rounded) if rounded.is_integer() else rounded


class Items(list[Json]):
    """An actor's items. Their ids follow from their order, so that a design always gives the same file."""

    def __init__(self, tl: int) -> None:
        super().__init__()
        self._tl = tl

    def add(self, name: str, item_type: str, **system: Any) -> str:
        """Add an item, and return its id."""
        identity = f"hgtools{len(self):09}"
        defaults = {"description": "", "tl": self._tl, "weight": 0, "cost": 0, "notes": "", "quantity": 1}
        self.append({"_id": identity, "name": name, "type": item_type, "sort": len(self), "system": defaults | system})
        return identity

    def hardware(
        self, piece: Piece, system: str = "general", *, tl: int = 0, is_backup: bool = False, **fields: Any
    ) -> str:
        """Add a line as hardware. Where Foundry has no formula of its own, the figures are pinned."""
        tons, mcr, power = (number(tidy(amount) / piece.count) for amount in (piece.tons, piece.mcr, piece.power))
        tonnage: Json = {"tons": 0, "percent": 0, "cost": 0, "minimum": 0}
        pinned = system in ("general", "dock", "weapon")
        if pinned:
            tonnage |= {"tons": tons, "cost": mcr}
            tonnage |= {"tonCalc": "fixedTons", "costCalc": "fixedCost", "powerCalc": "fixedPower"}
        hardware = {
            "system": system,
            "tons": tons,
            "power": power,
            "rating": 0,
            "variables": {"max": 0, "tl": "", "cost": 0},
            "powerPerTon": power if pinned else 0,
            "advantages": "",
            "armouredBulkhead": piece.armoured,
            "hardened": piece.hardened,
            "weapons": {},
            **fields,
            "tonnage": tonnage | fields.get("tonnage", {}),
        }
        status = "INACTIVE" if is_backup else "ACTIVE"
        return self.add(
            piece.name,
            "hardware",
            tl=int(tl) or self._tl,
            cost=mcr,
            quantity=piece.count,
            status=status,
            hardware=hardware,
        )
