"""Reading a scenario file: the two sides of a battle and its circumstances."""

import tomllib
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any

from hgtools.catalogue.files import about, read_bytes
from hgtools.catalogue.names import name_key, unknown
from hgtools.combat.orders import Combatant, Terms
from hgtools.errors import InputError
from hgtools.formats.design_files import MAX_MB

_SIDES = ("a", "b")
_KEYS = (*_SIDES, "trials", "precision", "seed", "crew_skill", "doctrine", "allow_invalid", *Terms.model_fields)
_SHIP_KEYS = tuple(field.name for field in fields(Combatant))


def _spelt(written: dict[str, Any], known: tuple[str, ...]) -> dict[str, Any]:
    by_key, spelt = {name_key(key): key for key in known}, {}
    for key, value in written.items():
        if name_key(key) not in by_key:
            raise InputError(unknown("key", key, known))
        if by_key[name_key(key)] in spelt:
            raise InputError(f'"{key}" is given twice')
        spelt[by_key[name_key(key)]] = value
    return spelt


def _combatant(written: Any, folder: Path) -> Combatant:
    if not isinstance(written, dict | str):
        raise InputError(f"expected a design's name or a table of keys, not {written!r}")
    if isinstance(written, dict) and any(name_key(key) in map(name_key, Terms.model_fields) for key in written):
        raise InputError(f"the battle's own keys ({', '.join(Terms.model_fields)}) go above the first [a] or [b]")
    keys = _spelt({"design": written} if isinstance(written, str) else written, _SHIP_KEYS)
    if not isinstance(design := keys.get("design"), str):
        raise InputError('design: give a library name or a file, as in design = "free trader"')
    if design.casefold().endswith(".toml"):
        keys["design"] = folder / Path(design.replace("\\", "/")).expanduser()
    return Combatant(**keys)


def read_scenario(path: str | PathLike[str]) -> dict[str, Any]:
    """Return a scenario file as arguments: `hg.battle(**hg.read_scenario("tonight.toml"))`."""
    path = Path(path).expanduser()
    with about(path):
        try:
            written = tomllib.loads(read_bytes(path, MAX_MB).decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise InputError("this isn't UTF-8 text: save it with the encoding UTF-8") from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"this isn't valid TOML: {error}") from None
        if missing := [side for side in _SIDES if side not in map(name_key, written)]:
            raise InputError(f"a scenario needs both sides, and this has no [{missing[0]}]")
        arguments = _spelt(written, _KEYS)
        for side in _SIDES:
            with about(f"side {side}"):
                ships = arguments[side] if isinstance(arguments[side], list) else [arguments[side]]
                arguments[side] = [_combatant(each, path.parent) for each in ships]
    return arguments
