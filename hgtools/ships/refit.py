"""Refitting one design into another (p. 72)."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

import pandas as pd

from hgtools.catalogue.book import Book, cite
from hgtools.ledger.arrays import TOLERANCE, tidy
from hgtools.ledger.design import Design
from hgtools.ledger.working import figure
from hgtools.ships.worksheet import capitalised, counted, split_count, times

type Scale = Literal["major", "minor", "purchase", "integral"]

_MAJOR = {
    "M-Drive": "manoeuvre drive",
    "R-Drive": "reaction drive",
    "J-Drive": "jump drive",
    "Power Plant": "power plant",
}
_TURBO = "turbo drive"
# Where any new item takes the place of an old one. Elsewhere, only one of the same name does.
_ONE_SLOT = ("Bridge", "Computer", "Sensors", "Weapons", "Screens")
_TURRET_LOAD = re.compile(r" \[.*\]")


@dataclass(frozen=True)
class Change:
    section: str
    scale: Scale
    removed: str
    installed: str
    tons_change: float
    cost_mcr: float


@dataclass(frozen=True)
class Refit:
    """What a refit involves. `problems` says why the rules forbid it, if they do."""

    title: str
    entries: tuple[Change, ...]
    problems: tuple[str, ...]
    starport: str | None
    """The least class of starport, or None if no yard is needed."""
    cost_mcr: float
    days: float
    yard_tons: float
    yard_tl: int

    @property
    def allowed(self) -> bool:
        return not self.problems

    @property
    def changes(self) -> pd.DataFrame:
        return pd.DataFrame(map(asdict, self.entries), columns=list(Change.__dataclass_fields__))

    def to_dict(self) -> dict[str, Any]:
        cells = asdict(self)
        return {"allowed": self.allowed, "changes": cells.pop("entries")} | cells

    def __repr__(self) -> str:
        if not self.entries and self.allowed:
            return f"{self.title}: nothing changes."
        lines = [f"{self.title}: {'allowed' if self.allowed else 'not allowed'}"]
        for change in self.entries:
            what = (
                f"{change.removed} -> {change.installed}"
                if change.removed and change.installed
                else f"add {change.installed}"
                if change.installed
                else f"remove {change.removed}"
            )
            lines.append(f"  {change.section}: {what} ({change.scale}, MCr{figure(change.cost_mcr)})")
        yard = (
            f"class {self.starport} starport, with a TL{self.yard_tl} yard for {counted(self.yard_tons, 'ton')}"
            if self.starport
            else "no yard needed"
        )
        lines.append(f"MCr{figure(self.cost_mcr)}; {counted(round(self.days, 1), 'day')}; {yard} (p. 72)")
        return "\n".join([*lines, *(f"Not allowed: {problem}" for problem in self.problems)])


@dataclass
class Stock:
    """Identical pieces aboard."""

    count: float = 0
    tons: float = 0
    mcr: float = 0


def _group(section: str, name: str, book: Book) -> tuple[str, Scale, str]:
    """Return a piece's section, the scale of refit that changes it, and what it can be swapped with."""
    bare = name.partition(" (")[0].partition(", ")[0].casefold()
    family = bare.partition("/")[0].partition(" tl")[0]
    if section == "Armoured Bulkheads":
        return section, "minor", family
    if section == "Software" or book.ammunition.find(bare):
        return section, "purchase", family
    if system := book.systems.find(bare):
        return section, "major" if system.rule == "craft handling" else "minor", family
    if section == "Craft":
        return section, "purchase", bare
    if section == "Armour" or (section == "Hull" and bare != "modular hull"):
        option = book.hull_options.find(bare)
        if option is None or option.structural:
            return section, "integral", bare if option else section
        return section, "minor", option.exclusive_group or bare
    if section == "M-Drive" and bare.startswith("turbo"):
        return section, "major", _TURBO
    if section in _MAJOR:
        return section, "major", _MAJOR[section]
    if section == "Weapons" and (weapon := book.weapons.find(bare)):
        if weapon.weapon_class == "spinal mount":
            return section, "major", weapon.weapon_class
        if weapon.weapon_class == "turret":
            return section, "minor", "turret weapons"
    return section, "minor", section if section in _ONE_SLOT else family


def _pieces(design: Design) -> Iterator[tuple[str, str, Stock]]:
    """Yield the section, name and stock of each line, with a mount's weapons apart from it: they change alone."""
    loads = iter(design.evaluation.worksheet.turret_loads)
    for line in design.sheet().entries:
        name, count = split_count(line.item)
        stock = Stock(count, line.amounts.get("tons", 0), line.amounts.get("mcr", 0))
        if line.section == "Common Areas" and stock.tons:
            name, stock.count = "Ton of common area", stock.tons  # It grows without being torn out.
        if line.section == "Weapons" and _TURRET_LOAD.search(name):
            name, hardened = _TURRET_LOAD.sub("", name), ", hardened" * name.endswith(", hardened")
            for weapon, mods, mcr_each in next(loads):
                number = count * weapon.count
                mcr = number * mcr_each * (design.book.figures.hardened_price_factor if hardened else 1)
                stock.mcr -= mcr
                if number:
                    yield line.section, f"{capitalised(weapon.item)}{mods.words()}{hardened}", Stock(number, 0, mcr)
        yield line.section, name, stock


def _inventory(design: Design) -> dict[tuple[str, Scale, str], dict[tuple[str, float, float], Stock]]:
    groups: dict[tuple[str, Scale, str], dict[tuple[str, float, float], Stock]] = defaultdict(
        lambda: defaultdict(Stock)
    )
    for section, name, more in _pieces(design):
        alike = name, round(more.tons / more.count, 5), round(more.mcr / more.count, 5)
        stock = groups[_group(section, name, design.book)][alike]
        stock.count, stock.tons, stock.mcr = stock.count + more.count, stock.tons + more.tons, stock.mcr + more.mcr
    return groups


def _surplus(these: dict[Any, Stock], those: dict[Any, Stock]) -> tuple[str, Stock]:
    """Return the words for, and the sum of, the pieces that one ship has and the other lacks."""
    names, surplus = [], Stock()
    for key, stock in these.items():
        if (extra := stock.count - (those[key].count if key in those else 0)) > TOLERANCE:
            names.append(key[0] + times(extra))
            surplus = Stock(
                surplus.count + extra,
                surplus.tons + stock.tons * extra / stock.count,
                surplus.mcr + stock.mcr * extra / stock.count,
            )
    return "; ".join(names), surplus


def _cost_mcr(book: Book, scale: Scale, out: Stock, into: Stock, *, piece_for_piece: bool) -> float:
    if scale in ("purchase", "integral"):
        return into.mcr if scale == "purchase" else 0
    rates = book.refits[scale]
    # The price of fitting covers taking out what it replaces.
    unreplaced = max(out.count - into.count, 0) / out.count if piece_for_piece and out.count else not into.count
    return float(into.mcr * rates.install_price_factor + out.mcr * unreplaced * rates.removal_price_factor)


def _is_built_in(book: Book, name: str) -> bool:
    return name in book.systems.by_name and book.systems[name].rule == "built in"


def plan_refit(old: Design, new: Design) -> Refit:
    before, after = _inventory(old), _inventory(new)
    changes, problems = [], []
    for group in sorted({*before, *after}, key=lambda group: (new.system.sections.index(group[0]), group)):
        section, scale, what = group
        (removed, out), (installed, into) = (
            _surplus(before[group], after[group]),
            _surplus(after[group], before[group]),
        )
        if not (removed or installed):
            continue
        cost_mcr = _cost_mcr(new.book, scale, out, into, piece_for_piece=section in ("Weapons", "Screens"))
        changes.append(
            Change(section, scale, removed, installed, float(tidy(into.tons - out.tons)), float(tidy(cost_mcr)))
        )
        if scale == "integral":
            problems.append(
                "armour and the hull itself can't be changed: "
                f"{removed or 'nothing'} would become {installed or 'nothing'} (p. 72)"
            )
        if installed and (what == _TURBO or _is_built_in(new.book, what)):
            row = new.book.drives["turbo"] if what == _TURBO else new.book.systems[what]
            problems.append(f"a {what} goes in when the ship is built, never in a refit ({cite(row)})")
        elif scale == "major" and into.tons > out.tons + 1e-6:
            problems.append(
                f"a refit can't enlarge the {what}: it would grow by {counted(changes[-1].tons_change, 'ton')} (p. 72)"
            )
    sheet = new.sheet()
    if old.kind != new.kind:
        problems.append(f"a {old.kind} can't become a {new.kind}")
    problems += [
        f"the refitted ship breaks a rule: {problem.message}"
        for problem in sheet.problems
        if problem.severity == "error"
    ]

    jobs = [new.book.refits[change.scale].time_factor for change in changes if change.scale in ("major", "minor")]
    starport = "A" if any(change.section == "J-Drive" for change in changes) else "B" if jobs else None
    cost_mcr, days = (sum(change.cost_mcr for change in changes), sheet.construction_days * max(jobs, default=0))
    title = f"Refit of {old.name}" + ("" if new.name == old.name else f" as {new.name}")
    return Refit(
        title, tuple(changes), tuple(problems), starport, float(tidy(cost_mcr)), float(tidy(days)), sheet.tons, sheet.tl
    )
