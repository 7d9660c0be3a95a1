"""A design as a spacecraft actor."""

import html
import json
from dataclasses import replace
from os import PathLike
from pathlib import Path

from hgtools.catalogue.files import replacing
from hgtools.errors import InputError
from hgtools.formats.design_files import FORMAT, DesignLike, Rules, load
from hgtools.foundry import vocabulary, write_structure
from hgtools.foundry.actor_files import refuse_same_file, user_path
from hgtools.foundry.items import Items, Json, Piece, Pieces, number
from hgtools.foundry.write_weapons import write_weapons
from hgtools.ledger.design import Design
from hgtools.ledger.sheet import Sheet
from hgtools.ships.model import Ship
from hgtools.ships.worksheet import Worksheet, capitalised

_SYSTEMS = {"Staterooms": "stateroom", "Sensors": "sensor", "Craft": "dock"}
_CHECKS = {
    "astrogator": ("astrogation", "EDU"),
    "engineer": ("engineer.jDrive", "EDU"),
    "maintenance": ("mechanic", "INT"),
    "medic": ("medic", "EDU"),
    "sensor_operator": ("electronics.sensors", "INT"),
    "steward": ("steward", "INT"),
}
_SPECIAL_ACTIONS = {
    "captain": {"tacticsInit": "Tactics", "improveInit": "Improve initiative"},
    "pilot": {"pilot": "Take the helm", "evade": "Evade"},
    "engineer": {"repair": "Repair"},
}


def _pilot_skill(ship: Worksheet) -> str:
    if ship.tons < ship.figures.small_craft_under_tons:
        return "pilot.smallCraft"
    return "pilot.capitalShips" if ship.tons > ship.figures.capital_ship_over_tons else "pilot.spacecraft"


def _write_crew(ship: Worksheet, roles: dict[str, int], mounts: dict[str, str], items: Items) -> None:
    checks = _CHECKS | {"pilot": (_pilot_skill(ship), "DEX")}
    for role, positions in roles.items():
        title = capitalised(role.replace("_", " "))
        actions: list[Json] = [
            {"title": words, "action": "special", "special": key}
            for key, words in _SPECIAL_ACTIONS.get(role, {}).items()
        ]
        if role in checks:
            skill, characteristic = checks[role]
            actions += [
                {"title": title, "action": "skill", "cha": characteristic, "skill": skill, "target": 8, "dm": 0}
            ]
        if role == ("gunner" if roles.get("gunner") else "pilot"):
            actions += [{"title": name, "action": "weapon", "weapon": key, "dm": 0} for key, name in mounts.items()]
        by_id = {f"action{place}": action for place, action in enumerate(actions)}
        items.add(title, "role", role={"actions": by_id, "department": False, "positions": positions, "show": True})


def _write_the_rest(ship: Worksheet, sheet: Sheet, pieces: Pieces, items: Items) -> None:
    if rooms := pieces.take("Staterooms", "Standard") if ship.staterooms else None:
        items.hardware(replace(rooms, name="Stateroom"), "stateroom")
    if common := pieces.take("Common Areas", "Common areas"):
        items.hardware(common, "common", rating=number(common.tons), autoCost=True)
    custom_tls = {entry.item + vocabulary.CUSTOM: entry.custom.tl for entry in ship.spec.systems if entry.custom}
    for section, left in pieces.left.items():
        for piece in left:
            row = ship.book.systems.find(piece.name.partition(" (")[0])
            tl = custom_tls.get(piece.name, row.tl if row else 0)
            is_craft = section == "Craft" and row is None
            items.hardware(piece, "general" if is_craft else _SYSTEMS.get(section, "general"), tl=tl)
    if not (ship.spec.architect_fee or ship.spec.standard_design):
        items.hardware(Piece(vocabulary.NO_FEE))
    if sheet.cargo_tons > 0:
        items.hardware(Piece("Cargo hold", sheet.cargo_tons), "cargo", rating=number(sheet.cargo_tons))


def _as_html(text: str) -> str:
    paragraphs = html.escape(text).split("\n\n") if text else []
    return "".join(f"<p>{paragraph.replace('\n', '<br>')}</p>" for paragraph in paragraphs)


def _kept(design: Design) -> Json:
    """Return the design for the actor's flags, without the paths of this computer's files."""
    written = design.to_dict()
    files = [entry for entry in written.get("craft", ()) if Path(entry["item"]).is_absolute()]
    if files:
        written["craft"] = [entry for entry in written["craft"] if entry not in files]
    return {
        "format": FORMAT,
        "rules": design.book.label if design.book.changes else "",
        "design": json.dumps(written),  # As text, since Foundry takes a dot in a key for a path.
        "partial": bool(files),
    }


def as_actor(design: Design) -> Json:
    if not isinstance(design.spec, Ship):
        raise InputError(f"{design.name} is a {design.kind}: a Foundry spacecraft is a ship, a module or a station")
    spec, sheet, ship = design.spec, design.sheet(), design.evaluation.worksheet
    pieces, items = Pieces(sheet), Items(spec.tl)
    hull = write_structure.write_hull(ship, pieces, items)
    write_structure.write_bridge(ship, pieces, items)
    write_structure.write_armour_and_sections(ship, pieces, items)
    write_structure.write_drives(ship, pieces, items)
    write_structure.write_plant_and_fuel(ship, pieces, items)
    write_structure.write_electronics(ship, pieces, items)
    mounts = write_weapons(ship, pieces, items)
    _write_the_rest(ship, sheet, pieces, items)
    vacant = {role: 0 for role in spec.crew.roles if role not in sheet.crew_roles}
    _write_crew(ship, sheet.crew_roles | vacant, mounts, items)
    if len(items) > vocabulary.MAX_ITEMS:
        raise InputError(f"{design.name} makes {len(items):,} items, and the limit is {vocabulary.MAX_ITEMS:,}")

    options = spec.computer.options if spec.computer else ()
    fuel_tons = number(ship.fuel_tons)
    spacecraft = hull | {
        "type": capitalised(spec.kind),
        "tl": spec.tl,
        "isStandardDesign": spec.standard_design,
        "skill": _pilot_skill(ship),
        "cost": number(sheet.total_mcr),
        "armour": sheet.protection,
        "mdrive": spec.m_drive.thrust if spec.m_drive else 0,
        "rdrive": spec.r_drive.thrust if spec.r_drive else 0,
        "jdrive": spec.j_drive.jump if spec.j_drive and spec.j_drive.type == "jump" else 0,
        "cargo": number(max(sheet.cargo_tons, 0)),
        "fuel": {"value": fuel_tons, "max": fuel_tons},
        "power": {"value": 0, "max": number(sheet.power), "used": number(sheet.power_needed)},
        "computer": {"processing": number(ship.processing), "bis": "bis" in options, "fib": "fib" in options},
        "navy": {"naval": spec.crew.style == "military"},
    }
    system = {
        "description": _as_html(spec.notes),
        "hits": {"value": sheet.hull_points, "max": sheet.hull_points, "damage": 0},
        "settings": {"autoHits": not (ship.is_module or design.book.changes), "enforceLimits": True},
        "crewed": {"crew": {}, "passengers": {}, "roles": {}},
        "spacecraft": spacecraft,
    }
    return {
        "name": spec.name.strip() or "Unnamed",
        "type": "spacecraft",
        "system": system,
        "items": list(items),
        "flags": {vocabulary.FLAG: _kept(design)},
    }


def to_foundry(design: DesignLike, path: str | PathLike[str] | None = None, *, rules: Rules = None) -> Json:
    """Return a ship, module or station as a Foundry VTT `mgt2e` actor, and write it as JSON if a path is given."""
    actor = as_actor(load(design, rules))
    if path is not None:
        path = user_path(path)
        if path.suffix.casefold() != ".json":
            raise InputError(f"{path}: Foundry reads actors from .json files: end the name with .json")
        if isinstance(design, str | PathLike):
            refuse_same_file(user_path(design), path)
        with replacing(path) as draft:
            draft.write_text(json.dumps(actor, indent=2) + "\n", encoding="utf-8")
    return actor
