"""What the steps of reading an actor hand on to each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import isclose
from typing import Any

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import words
from hgtools.catalogue.table import Row, Table
from hgtools.formats.design_files import Origin, from_dict
from hgtools.foundry import vocabulary
from hgtools.foundry.actor_files import Fields
from hgtools.foundry.items import Json, number
from hgtools.ledger.design import Design
from hgtools.ledger.model import MAX_TL
from hgtools.ships import parts

CUSTOM_LINES = "custom lines"
_BRACKETS = re.compile(r"\(([^()]*)\)")
_TONS = re.compile(r"\((\d[\d,]{0,20}(?:\.\d+)?) ?(?:tons?|t|dtons?)\)", re.IGNORECASE)
_BACKUP = re.compile(r"\bback-?up\b", re.IGNORECASE)
_MOD = re.compile(r"(.*?)(?: x?(\d{1,2}))?", re.DOTALL)


@dataclass(eq=False)
class Part:
    """An item that takes tons or costs money. The figures are for one of it."""

    name: str
    system: str
    count: int
    tons: float
    mcr: float
    power: float
    item: Fields

    @property
    def hardware(self) -> Fields:
        return self.item.within("system.hardware")

    @property
    def rating(self) -> float:
        return self.hardware.number("rating", least=0)

    @property
    def is_backup(self) -> bool:
        return bool(_BACKUP.search(self.name))

    @property
    def plain_name(self) -> str:
        return _BACKUP.sub("", self.name).strip()

    @property
    def named_tons(self) -> float | None:
        """The size in a name such as "Docking space (20 tons)"."""
        return number(float(found[1].replace(",", ""))) if (found := _TONS.search(self.name)) else None

    @property
    def switches(self) -> Json:
        keys = {"armoured": "armouredBulkhead", "hardened": "hardened"}
        return {ours: True for ours, theirs in keys.items() if self.hardware.switch(theirs)}

    @property
    def counted(self) -> Json:
        return {} if self.count == 1 else {"count": self.count}


def as_part(item: Fields) -> Part:
    name, item_type, system = item.text("name") or "Unnamed", item.keyword("type"), item.within("system")
    cost, count = system.number("cost"), system.count("quantity", 1)
    if item_type != "hardware":
        return Part(name, item_type, 1, 0, cost / vocabulary.CREDITS_PER_MCR, system.number("weapon.power"), item)
    hardware = system.within("hardware")
    kind, tons = hardware.keyword("system") or "general", hardware.number("tons")
    if kind in ("fuel", "cargo"):
        tons = hardware.number("rating", tons, least=0)
    elif kind in ("common", "dock") and not tons:
        tons = hardware.number("rating")
    elif not tons:
        tons = hardware.number("tonnage.tons")
    # A plant's `power` is what it makes.
    return Part(name, kind, count, tons, cost, 0 if kind == "power" else hardware.number("power"), item)


def agree(ours: float, theirs: float) -> bool:
    return isclose(ours, theirs, rel_tol=1e-9, abs_tol=1e-5)


def _by_words(_: Book, table: Table) -> dict[frozenset[str], Row]:
    return {frozenset(words(name)): row for row in table for name in (*getattr(row, "aliases", ()), row.name)}


def in_brackets(name: str) -> list[str]:
    return [term.strip() for terms in _BRACKETS.findall(name) for term in terms.split(",")]


@dataclass
class Reading:
    book: Book
    parts: list[Part] = field(default_factory=list)
    """Those that no step has claimed yet."""
    weapons: dict[str, Part] = field(default_factory=dict)
    """Weapon items, by id."""
    keys: Json = field(default_factory=dict)
    """The design file so far."""
    roles: Counter[str] = field(default_factory=Counter)
    stated: defaultdict[str, defaultdict[str, float]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(float))
    )
    """The actor's own figures, by what they were taken to describe."""
    custom: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def design(self, **changes: Any) -> Design:
        return from_dict(self.keys | changes, Origin(self.book))

    def find(self, table: Table, name: str, *implied: str, ignored: Iterable[str] = ()) -> Row | None:
        """Return the row that a name means, with its words in any order and perhaps with a remark after them."""
        index, bare = self.book.derived(_by_words, table), _BRACKETS.sub("", name)
        for text in (name, bare, re.split("[,:;]", bare)[0]):
            given = frozenset(words(text))
            hinted = [given.union(words(each)) for each in implied]
            for wanted in (*hinted, given, given.difference(ignored)):
                if wanted in index:
                    return index[wanted]
            if row := table.find(text):
                return row
        return None

    def select(self, wanted: Callable[[Part], object]) -> list[Part]:
        """Return some unclaimed parts, with backups last."""
        return sorted(filter(wanted, self.parts), key=lambda part: part.is_backup)

    def claim(self, part: Part, meaning: str) -> None:
        self.parts.remove(part)
        self.record(part, meaning)

    def record(self, part: Part, meaning: str) -> None:
        for measure, amount in (("tons", part.tons), ("MCr", part.mcr), ("Power", part.power)):
            self.stated[meaning][measure] += amount * part.count
        if "armoured" in part.switches:
            self.stated[meaning]["tons within bulkheads"] += part.tons * part.count

    def unhardened_mcr(self, part: Part) -> float:
        """Return the price to state for a part, whose own has any hardening in it already."""
        return part.mcr / (float(self.book.figures.hardened_price_factor) if "hardened" in part.switches else 1)

    def keep_as_custom(self, part: Part) -> None:
        name = part.name.removesuffix(vocabulary.CUSTOM)
        figures = {"tons": part.tons, "mcr": self.unhardened_mcr(part), "power": part.power}
        custom = {key: number(amount) for key, amount in figures.items() if amount > 0}
        if (tl := int(part.item.number("system.tl"))) != self.keys["tl"] and 0 < tl <= MAX_TL:
            custom["tl"] = tl
        self.keys.setdefault("systems", []).append({"item": name, "custom": custom} | part.counted | part.switches)
        self.custom.append(name)
        self.record(part, CUSTOM_LINES)

    def mods(self, slot: str, part: Part) -> Json:
        """Return the `mods` key for a part: from its advantages or, for a weapon, from the brackets in its name."""
        table, found = self.book.derived(parts.mods_for, slot), []
        terms = [vocabulary.spaced(term.strip()) for term in part.hardware.text("advantages").split(",")]
        for term in filter(None, in_brackets(part.name) if slot == "weapons" else terms):
            name, times = _MOD.fullmatch(term).groups()  # type: ignore[union-attr]
            if row := table.find(name):
                found += [row.name] * int(times or 1)
            elif slot != "weapons":
                self.left_out.append(f'{part.name}: the unknown advantage "{name}"')
        if "prototype" in (part.hardware.text("advancement"), *in_brackets(part.name.casefold())):
            found.append("prototype")
        return {"mods": found} if found else {}
