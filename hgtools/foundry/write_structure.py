"""Writing the parts that Foundry has formulas for: hull, armour, drives, plant, fuel, bridge, computer, sensors."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hgtools.formats.design_files import load
from hgtools.foundry import vocabulary
from hgtools.foundry.items import Items, Json, Piece, Pieces, number
from hgtools.foundry.vocabulary import camel_case
from hgtools.ledger.working import figure
from hgtools.ships.drives import Drive, ratings
from hgtools.ships.model import Bridge, Computer, JumpDrive, PowerPlant
from hgtools.ships.mods import Modified, modify
from hgtools.ships.worksheet import Worksheet, capitalised


def _with_backup(section: Any) -> Iterator[tuple[Any, str]]:
    """Yield a section of the design and its backup, with the word that starts the line of each."""
    if section:
        yield section, ""
        if section.backup:
            yield section.backup, "backup "


def _advantages(mods: Modified) -> Json:
    grade = mods.grade.name if mods.grade else "standard"
    return {
        "advancement": "highTech" if grade == "high technology" else camel_case(grade),
        "advantages": ", ".join(f"{camel_case(row.name)} {int(count)}" for row, count in mods.taken if count),
    }


def write_hull(ship: Worksheet, pieces: Pieces, items: Items) -> Json:
    """Return the hull's fields, and add items for whatever Foundry wouldn't work out from them."""
    hull = ship.spec.hull
    options = list(dict.fromkeys(hull.options))
    priced = [name for name in options if name in vocabulary.PRICED_HULL_OPTIONS]
    shape = hull.configuration if hull.configuration in vocabulary.CONFIGURATIONS else "standard"
    ours = [piece for start in ("", *priced) if (piece := pieces.take("Hull", start))]

    # Foundry prices every hull as the printed book prices a ship's. A module's, or one under house rules, differs.
    plain = load({"name": "", "tl": ship.tl, "hull": {"tons": hull.tons, "configuration": shape, "options": priced}})
    theirs = [line.amounts.get("mcr", 0) for line in plain.sheet().entries if line.section == "Hull"]
    extra_mcr = sum(piece.mcr for piece in ours) - sum(theirs)
    if abs(extra_mcr) > 1e-6 or shape != hull.configuration:
        items.hardware(Piece(f"{vocabulary.HULL_ADJUSTMENT} ({hull.configuration})", mcr=extra_mcr))
    spun = [name for name in options if name in vocabulary.UNPRICED_HULL_OPTIONS]
    for name in spun:
        if piece := pieces.take("Hull", name):
            items.hardware(piece, rating=number(hull.spun_tons))
    return {
        "dtons": number(hull.tons),
        "configuration": vocabulary.CONFIGURATIONS[shape],
        "hullOptions": " ".join(map(camel_case, priced + spun)),
        "baseCost": number(theirs[0]),
    }


def write_armour_and_sections(ship: Worksheet, pieces: Pieces, items: Items) -> None:
    """Foundry has one hull, so a breakaway section is one item, with its own bridge and armour in it."""
    material = ship.book.armour[ship.armour_type]
    for section in ship.spec.sections:
        terms = [
            f"{figure(section.tons)} tons",
            f"{figure(section.m_drive_tons)} of manoeuvre drive",
            f"{figure(section.j_drive_tons)} of jump drive",
            *([] if section.power is None else [f"Power {figure(section.power)}"]),
            *([] if section.armour is None else [f"armour {section.armour} of {material.name}"]),
            f"bridge {section.bridge}",
        ]
        whole = Piece(f"Section: {section.name} ({'; '.join(terms)})")
        if section.armour and (plating := pieces.take("Armour", material.name)):
            whole = whole.joined(plating)
        while bridge := pieces.take("Bridge", f"{section.name}: "):
            whole = whole.joined(bridge)
        items.hardware(whole)
    if ship.spec.armour and (piece := pieces.take("Armour", material.name)):
        items.hardware(
            replace(piece, name=capitalised(material.name)),
            "armour",
            tl=material.tl,
            rating=ship.spec.armour.points,
            tonnage={"percent": number(material.hull_share * 100), "cost": material.mcr_per_ton},
        )


def _drive_fields(ship: Worksheet, slot: str, name: str, drive: Drive) -> Json:
    rating = drive.jump if isinstance(drive, JumpDrive) else drive.thrust
    row = ship.book.derived(ratings, name, ship.is_station)[rating]
    mods = modify(ship, slot, row, name, drive.mods, fitted=False)
    extra_tons = 0 if drive.rated_tons is None else number(drive.rated_tons - ship.tons)
    extension = {"extendedDrive": bool(extra_tons), "extendedDriveTons": extra_tons}
    return {"tl": row.tl + mods.tl_change, "rating": rating} | extension | _advantages(mods)


def write_drives(ship: Worksheet, pieces: Pieces, items: Items) -> None:
    """Foundry would price an exotic or turbo drive as an ordinary one, so those go as general items."""
    for slot, system in vocabulary.DRIVES.items():
        for drive, prefix in _with_backup(getattr(ship.spec, slot)):
            name = {"m_drive": "manoeuvre", "r_drive": "reaction"}.get(slot) or drive.type
            is_exotic = slot == "j_drive" and name != "jump"
            # Even at rating 0, with no line, an exotic drive's type decides which program a core includes.
            if (piece := pieces.take(system.title(), f"{prefix}{name} drive,")) or is_exotic:
                items.hardware(
                    replace(piece or Piece(""), name=capitalised(f"{prefix}{name} drive")),
                    "general" if is_exotic else system,
                    is_backup=bool(prefix),
                    **_drive_fields(ship, slot, name, drive),
                )
    if ship.spec.turbo_drive and (piece := pieces.take("M-Drive", "turbo manoeuvre drive,")):
        fields = _drive_fields(ship, "m_drive", "manoeuvre", ship.spec.turbo_drive)
        items.hardware(replace(piece, name=vocabulary.TURBO), **fields)


def write_plant_and_fuel(ship: Worksheet, pieces: Pieces, items: Items) -> None:
    for plant, prefix in _with_backup(ship.spec.power_plant or (None if ship.is_module else PowerPlant())):
        for row in ship.book.power_plants:
            if piece := pieces.take("Power Plant", f"{prefix}{row.name}, Power"):
                break
        assert piece is not None
        mods = modify(ship, "power_plant", row, row.name, plant.mods, fitted=False)
        # Foundry's rating is the output before any advantage changes it. An auto plant is whole tons.
        if plant.power is None:
            rating = round(piece.tons / float(mods.tons_factor or 1)) * row.output_per_ton
        else:
            rating = plant.power / mods.output_factor
        items.hardware(
            replace(piece, name=capitalised(f"{prefix}power plant ({row.name})")),
            "power",
            tl=row.tl + mods.tl_change,
            is_backup=bool(prefix),
            rating=number(rating),
            power=number(rating * mods.output_factor),
            powerPerTon=number(row.output_per_ton),
            tonnage={"cost": row.mcr_per_ton},
            **_advantages(mods),
        )
    for start in ("Jump fuel,", "Reaction fuel,", "Power plant fuel,", "Extra fuel"):
        if (tank := pieces.take("Fuel Tanks", start)) and tank.tons:
            items.hardware(tank, "fuel", rating=number(tank.tons))


def write_bridge(ship: Worksheet, pieces: Pieces, items: Items) -> None:
    for bridge, prefix in _with_backup(ship.spec.bridge or (None if ship.is_module else Bridge())):
        if bridge.type == "none" or not bridge.count:
            continue
        piece = pieces.left["Bridge"].pop(0)
        if bridge.type == "command" and not ship.is_station:
            piece = piece.joined(pieces.left["Bridge"].pop(0))
        items.hardware(
            replace(piece, name=piece.name.replace(", holographic controls", "")),
            "bridge",
            is_backup=bool(prefix),
            bridgeType=vocabulary.BRIDGES.get(bridge.type, "standard"),
            holographicControls="holographic controls" in bridge.options,
        )


def write_electronics(ship: Worksheet, pieces: Pieces, items: Items) -> None:
    for computer, prefix in _with_backup(ship.spec.computer or (None if ship.is_module else Computer())):
        longest_first = sorted(ship.book.computers, key=lambda row: -len(row.name))
        for model in longest_first:
            if piece := pieces.take("Computer", prefix + model.name):
                break
        assert piece is not None
        items.hardware(
            piece,
            "computer",
            tl=model.tl,
            is_backup=bool(prefix),
            rating=number(model.processing),
            isComputerCore=bool(model.core),
            isComputerBis="bis" in computer.options,
            isComputerFib="fib" in computer.options,
        )
    for sensors, prefix in _with_backup(ship.spec.sensors):
        if piece := pieces.take("Sensors", f"{prefix}{sensors.grade} sensors"):
            items.hardware(piece, "sensor", tl=ship.book.sensors[sensors.grade].tl, is_backup=bool(prefix))

    spare_bandwidth = ship.processing
    while piece := pieces.take("Software"):
        program = ship.book.software.find(piece.name.partition(",")[0])
        if program is None:
            items.hardware(piece)
            continue
        # Jump Control runs alone, so it waits until the crew starts it.
        waits = program.package in ship.book.drives.column("software") or piece.name != program.name
        runs = not waits and program.bandwidth <= spare_bandwidth
        spare_bandwidth -= program.bandwidth * runs
        items.add(
            piece.name,
            "software",
            tl=int(program.tl),
            cost=round(piece.mcr * vocabulary.CREDITS_PER_MCR),
            status="RUNNING" if runs else None,
            software={"class": "spacecraft", "type": "generic", "interface": "none", "bandwidth": program.bandwidth},
        )
