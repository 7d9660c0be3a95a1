"""A spacecraft actor as a design."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from os import PathLike
from typing import Any

from pydantic_core import from_json

from hgtools.catalogue.book import Book
from hgtools.catalogue.files import about
from hgtools.catalogue.names import words
from hgtools.errors import InputError
from hgtools.formats.design_files import FORMAT, Origin, Rules, from_dict, read_rules
from hgtools.foundry import read_structure, vocabulary
from hgtools.foundry.actor_files import MAX_MB, Fields, items_of, plain_text, read_json, spacecraft, user_path
from hgtools.foundry.comparing import SUMMARY, differences, edits
from hgtools.foundry.exporting import as_actor
from hgtools.foundry.items import Json
from hgtools.foundry.read_fuel import read_fuel
from hgtools.foundry.read_systems import read_the_rest
from hgtools.foundry.read_weapons import read_weapons
from hgtools.foundry.reading import Reading, as_part
from hgtools.ledger.design import Design
from hgtools.ledger.working import figure
from hgtools.ships.model import BOOK

_DEFAULT_TL = 12
_ROLES = {"navigator": "astrogator", "sensors": "sensor_operator"}
_MOST_TEXT = MAX_MB * 1_000_000


@dataclass(frozen=True, repr=False)
class Imported:
    """A design read from an actor, with all that didn't come across as it was."""

    design: Design
    custom: list[str]
    """The names of the parts that are kept as custom lines, with the actor's figures."""
    differences: list[str]
    """Figures that the actor states and the rules don't give."""
    left_out: list[str]
    """Things in the actor that a design has no place for."""
    edits: list[str]
    """What has changed in Foundry, for an actor that hgtools exported."""

    def __repr__(self) -> str:
        sheet = self.design.sheet()
        lines = [f"{self.design.name}: {sheet.headline}, MCr{figure(sheet.total_mcr)}"]
        for title, entries in (
            ("Changed since it was exported", self.edits),
            ("Kept as custom lines", self.custom),
            ("Figures that differ", self.differences),
            ("Left out", self.left_out),
            ("Rules that it breaks", [each.message for each in sheet.problems if each.severity == "error"]),
        ):
            lines += [f"{title}:", *(f"  {entry}" for entry in entries)] if entries else []
        return "\n".join(lines)


def _sort_items(reading: Reading, actor: Fields) -> None:
    for item in items_of(actor):
        name, item_type = item.text("name"), item.keyword("type")
        if item_type == "role":
            row = reading.book.crew_roles.find(_ROLES.get(name.casefold(), name))
            if item.switch("system.role.department"):
                reading.left_out.append(f"{name}: a department")
            else:
                reading.roles[row.name if row else name.casefold()] += item.count("system.role.positions", 1)
        elif item_type == "weapon" and item.keyword("system.weapon.scale") in ("spacecraft", ""):
            reading.weapons[item.text("_id") or item.place] = as_part(item)
        elif item_type == "hardware" or (item_type == "software" and _is_ship_software(item)):
            if (part := as_part(item)).count:
                reading.parts.append(part)
            else:
                reading.left_out.append(f"{name}: its quantity is 0")
        else:
            reading.left_out.append(f"{name}: {'goods aboard' if item_type == 'cargo' else 'in the locker'}")


def _is_ship_software(item: Fields) -> bool:
    return item.keyword("system.software.class") in ("spacecraft", "")


def _read(actor: Fields, book: Book) -> Reading:
    """Return what Foundry's own fields say, whatever the flags hold."""
    craft, reading = actor.within("system.spacecraft"), Reading(book)
    kind = words(craft.text("type"))[-1:]
    reading.keys = {
        "name": actor.text("name") or "Unnamed",
        "tl": craft.count("tl", _DEFAULT_TL),
        "kind": kind[0] if kind in (("module",), ("station",)) else "ship",
        "standard_design": craft.switch("isStandardDesign"),
    }
    if notes := plain_text(actor.text("system.description", _MOST_TEXT)):
        reading.keys["notes"] = notes
    _sort_items(reading, actor)
    for title, path in SUMMARY.items():
        reading.stated[title][""] = actor.number(f"system.{path}")
    read_structure.read_hull(reading, craft)
    read_structure.read_armour(reading)
    read_structure.read_drives(reading)
    read_structure.read_plant(reading)
    read_structure.read_bridge_and_electronics(reading)
    read_fuel(reading)
    read_weapons(reading)
    read_the_rest(reading)
    reading.keys["crew"] = {"style": "military" if craft.switch("navy.naval") else "commercial"}
    for role, positions in reading.roles.items():
        reading.stated[f"crew, {role.replace('_', ' ')}"][""] = positions
    return reading


def _with_crew(design: Design, roles: Mapping[str, int]) -> Design:
    """Return a design with these numbers of crew, stating only those that the rules don't give anyway."""
    computed = {row.name for row in design.book.crew_roles if row.computed}
    if extra := {role: positions for role, positions in roles.items() if role not in computed}:
        design = design.with_paths({"crew.extra": extra})
    stated: dict[str, int] = {}
    # Officers and medics follow the size of the crew, so one change can call for another.
    while wrong := {
        role: positions
        for role, positions in roles.items()
        if role in computed - stated.keys() and design.sheet().crew_roles.get(role, 0) != positions
    }:
        stated |= wrong
        design = design.with_paths({"crew.roles": stated})
    return design


class _LibraryOnly(Origin):
    """An actor is someone else's file, so it can't name files on this computer."""

    def carried(self, name: str) -> tuple[str, Design]:
        if name not in self.library_names():
            raise LookupError(name)
        return super().carried(name)


def _original(actor: Fields, book: Book) -> Design | None:
    """Return the design that an actor was exported from, if its flags have it."""
    flags = actor.within(f"flags.{vocabulary.FLAG}")
    if not (text := flags.text("design", _MOST_TEXT)):
        return None
    if (version := flags.count("format")) > FORMAT:
        raise InputError(f"it is in version {version} of the format, and this hgtools reads up to {FORMAT}: upgrade it")
    if (label := flags.text("rules")) and not book.label:
        raise InputError(f'it needs the house rules "{label}": give their folder or workbook as rules= or --rules')
    try:
        written = from_json(text)
    except ValueError as error:
        raise InputError(f"this isn't valid JSON: {error}") from None
    if not isinstance(written, dict):
        raise InputError("this isn't a design")
    return from_dict(written, _LibraryOnly(book))


def _merged(reading: Reading, original: Design, before: Reading) -> Design:
    """Return an edited actor's design, with the original's choices where Foundry holds none."""
    written = original.to_dict()
    keys: Json = {key: written[key] for key in ("trade", "engagement") if key in written} | reading.keys
    keys["crew"] = written.get("crew", {}) | reading.keys["crew"]
    if occupancy := written.get("quarters", {}).get("occupancy"):
        keys["quarters"] = keys["quarters"] | {"occupancy": occupancy}
    if reading.roles == before.roles:
        return reading.design(**keys)
    roles = dict.fromkeys([*before.roles, *original.spec.crew.extra], 0) | dict(reading.roles)
    keys["crew"] |= {"roles": {}, "extra": {}, "skills": {}, "salaries": {}}
    pay = {f"crew.{key}": value for key in ("skills", "salaries") if (value := written.get("crew", {}).get(key))}
    return _with_crew(reading.design(**keys), roles).with_paths(pay)


def _import(actor: Fields, book: Book) -> Imported:
    reading, left_out = _read(actor, book), []
    try:
        original = _original(actor, book)
        exported = as_actor(original) if original else {}
        is_partial = actor.switch(f"flags.{vocabulary.FLAG}.partial")
    except InputError as error:
        original, exported, is_partial = None, {}, False
        left_out.append(f"the design in its flags, so it is read from its items alone ({error})")

    if original is None:
        design, custom = _with_crew(reading.design(), reading.roles), reading.custom
        ours = _read(Fields(as_actor(design)), book)
    else:
        design, custom, ours = original, [], _read(Fields(exported), book)
        if is_partial or (reading.keys, reading.roles) != (ours.keys, ours.roles):
            design, custom = _merged(reading, original, ours), reading.custom
            ours = _read(Fields(as_actor(design)), book)
    if not reading.roles:
        for meaning in [each for each in ours.stated if each.startswith("crew, ")]:
            del ours.stated[meaning]
    if any(actor.within(path).values for path in ("system.crewed.crew", "system.crewed.passengers", "system.docks")):
        left_out.append("the people and craft aboard, who are actors of their own")
    changes = edits(actor, exported) if original and not is_partial else []
    return Imported(design, custom, differences(reading, ours), reading.left_out + left_out, changes)


def from_foundry(actor: str | PathLike[str] | Mapping[str, Any], *, rules: Rules = None) -> Imported:
    """Read a Foundry VTT `mgt2e` spacecraft actor, from a JSON file or a dict. The result's `design` is the ship."""
    book = read_rules(rules)
    if book.name != BOOK:
        raise InputError(f"the house rules \"{book.label}\" are for another book's tables than a ship's")
    path = user_path(actor) if isinstance(actor, str | PathLike) else None
    with about(path) if path else nullcontext():
        return _import(spacecraft(read_json(path) if path else actor), book)
