"""Reading a scenario file, which has the two sides of a battle and its circumstances, and a fleet file."""

import os
import re
from collections.abc import Iterable
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from hgtools.catalogue.files import about, parse_toml, read_text
from hgtools.catalogue.names import name_key, unknown
from hgtools.combat.orders import Combatant, Terms
from hgtools.errors import InputError
from hgtools.fleets.orders import Command
from hgtools.formats.design_files import MAX_MB, take_version

FORMAT = 1
_SEVERAL = re.compile(r"\s*(\d{1,9})\s*[xX\u00d7]\s+(.+)")
_SIDES = ("a", "b")
_KEYS = (*_SIDES, "trials", "precision", "seed", "crew_skill", "doctrine", "allow_invalid", *Terms.model_fields)
_SHIP_KEYS = tuple(field.name for field in fields(Combatant))
_FLEET_KEYS = ("format", "kind", "ships", *Command.model_fields)


def counted_ship(text: str) -> Combatant:
    """Return the ships that "corsair" or "2 x light fighter" names."""
    found = _SEVERAL.fullmatch(text)
    return Combatant(found[2], count=int(found[1])) if found else Combatant(text)


def _spelt(written: dict[str, Any], known: tuple[str, ...]) -> dict[str, Any]:
    by_key, spelt = {name_key(key): key for key in known}, {}
    for key, value in written.items():
        if name_key(key) not in by_key:
            raise InputError(unknown("key", key, known))
        if by_key[name_key(key)] in spelt:
            raise InputError(f'"{key}" is given twice')
        spelt[by_key[name_key(key)]] = value
    return spelt


def _combatant(written: Any, folder: Path, outer_keys: Iterable[str], misplaced: str) -> Combatant:
    """`outer_keys` belong to the whole file, but TOML gives them to a ship if they are written below its heading."""
    if not isinstance(written, dict | str):
        raise InputError(f"expected a design's name or a table of keys, not {written!r}")
    if isinstance(written, str):
        ships = counted_ship(written)
        written = {"design": ships.design, "count": ships.count}
    outer_keys = [key for key in outer_keys if key not in _SHIP_KEYS]
    if any(name_key(key) in map(name_key, outer_keys) for key in written):
        raise InputError(misplaced.format(", ".join(outer_keys)))
    keys = _spelt(written, _SHIP_KEYS)
    if not isinstance(design := keys.get("design"), str):
        raise InputError('design: give a library name or a file, as in design = "free trader"')
    if design.casefold().endswith(".toml"):
        keys["design"] = folder / Path(design.replace("\\", "/")).expanduser()
    return Combatant(**keys)


def _read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path, MAX_MB))


def read_scenario(path: str | PathLike[str]) -> dict[str, Any]:
    """Return a scenario file as arguments: `hg.battle(**hg.read_scenario("tonight.toml"))`."""
    path = Path(path).expanduser()
    with about(path):
        written = _read_toml(path)
        take_version(written, FORMAT)
        if missing := [side for side in _SIDES if side not in map(name_key, written)]:
            raise InputError(f"a scenario needs both sides, and this has no [{missing[0]}]")
        arguments = _spelt(written, _KEYS)
        misplaced = "the battle's own keys ({}) go above the first [a] or [b]"
        for side in _SIDES:
            with about(f"side {side}"):
                ships = arguments[side] if isinstance(arguments[side], list) else [arguments[side]]
                arguments[side] = [_combatant(each, path.parent, Terms.model_fields, misplaced) for each in ships]
    return arguments


def file_kind(named: object) -> Literal["fleet", "scenario"] | None:
    """Return what a name or path holds, unless it is a design or no file at all."""
    if not isinstance(named, str | PathLike):
        return None
    path = Path(os.path.expanduser(named))  # noqa: PTH111 - leaves an unknown ~name alone
    if not os.path.isfile(path):  # noqa: PTH113 - never raises, whatever the name
        return None
    with about(path):
        keys = {name_key(key): value for key, value in _read_toml(path).items()}
    if name_key("ships") in keys or name_key(str(keys.get("kind"))) == "fleet":
        return "fleet"
    return "scenario" if keys.keys() & _SIDES else None


def read_fleet(path: str | PathLike[str]) -> dict[str, Any]:
    """Return a fleet file's `ships`, and whatever it says of the whole fleet."""
    path = Path(path).expanduser()
    with about(path):
        written = _read_toml(path)
        take_version(written, FORMAT)
        keys = _spelt(written, _FLEET_KEYS)
        if name_key(str(kind := keys.pop("kind", "fleet"))) != "fleet":
            raise InputError(f'kind: a file with ships is a "fleet", not {kind!r}')
        if not (ships := keys.get("ships")):
            raise InputError('a fleet needs ships, as in ships = ["4 x gazelle"]')
        keys["ships"] = []
        misplaced = "the fleet's own keys ({}) go above the first [[ships]]"
        for number, each in enumerate(ships if isinstance(ships, list) else [ships], 1):
            with about(f"ships, entry {number}"):
                keys["ships"].append(_combatant(each, path.parent, _FLEET_KEYS, misplaced))
    return keys
