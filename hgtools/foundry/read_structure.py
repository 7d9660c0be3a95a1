"""Reading the parts that have a section of the design file. They are known by Foundry's fields, then by name."""

import re
from collections.abc import Iterator

from hgtools.catalogue.names import name_key, unknown, words
from hgtools.catalogue.table import Row
from hgtools.errors import InputError
from hgtools.foundry import vocabulary
from hgtools.foundry.actor_files import Fields
from hgtools.foundry.items import Json, number
from hgtools.foundry.reading import Part, Reading, agree, in_brackets
from hgtools.ships import parts

_NUMBER = r"(\d[\d,]{0,20}(?:\.\d+)?)"
_SECTION = re.compile(
    rf"Section: (.*) \({_NUMBER} tons; {_NUMBER} of manoeuvre drive; {_NUMBER} of jump drive"
    rf"(?:; Power {_NUMBER})?(?:; armour {_NUMBER} of ([^;]*))?; bridge ([^;]*)\)",
    re.DOTALL,
)
_LEAST_TONS = 0.001


def read_hull(reading: Reading, craft: Fields) -> None:
    book, keys = reading.book, reading.keys
    shape = craft.text("configuration") or "standard"
    row = book.configurations.find({ours: name for name, ours in vocabulary.CONFIGURATIONS.items()}.get(shape, shape))
    if row is None:
        known = vocabulary.CONFIGURATIONS.values()
        raise InputError(f"{craft.place}configuration: {unknown('configuration', shape, known)}")
    hull = keys["hull"] = {"tons": craft.number("dtons", least=_LEAST_TONS), "configuration": row.name}
    options = []
    for key in craft.text("hullOptions").replace(",", " ").split():
        if option := book.hull_options.find(vocabulary.spaced(key)):
            options.append(option.name)
        else:
            reading.left_out.append(f'the hull option "{key}", which has no figures')

    for part in reading.select(lambda part: part.system == "general" and not part.name.endswith(vocabulary.CUSTOM)):
        if option := book.hull_options.find(part.name):
            options.append(option.name)
            if option.spun_price_share:
                machinery_share = book.figures.spin_machinery_share
                is_rated = agree(part.rating * machinery_share, part.tons)
                hull["spun_tons"] = part.rating if is_rated else number(part.tons / machinery_share)
            reading.claim(part, option.name)
        elif words(part.name)[:2] == ("modular", "hull"):
            hull["modular_tons"] = part.named_tons or part.tons
            reading.claim(part, "modular hull")
        elif part.name.startswith(vocabulary.HULL_ADJUSTMENT):
            for own in filter(None, map(book.configurations.find, in_brackets(part.name))):
                hull["configuration"] = hull["configuration"] if own.name in vocabulary.CONFIGURATIONS else own.name
            reading.claim(part, vocabulary.HULL_ADJUSTMENT)
        elif name_key(part.name) == "unusablerock" and row.unusable_share:
            reading.claim(part, "unusable rock")
        elif part.name == vocabulary.NO_FEE:
            keys["architect_fee"] = False
            reading.claim(part, vocabulary.NO_FEE)
        elif found := _SECTION.fullmatch(part.name):
            _read_section(reading, found)
            reading.claim(part, f"section {found[1]}")
    if options:
        hull["options"] = list(dict.fromkeys(options))


def _read_section(reading: Reading, found: re.Match[str]) -> None:
    name, *sizes, material, bridge = found.groups()
    keys = ("tons", "m_drive_tons", "j_drive_tons", "power", "armour")
    section = {key: number(float(size.replace(",", ""))) for key, size in zip(keys, sizes, strict=True) if size}
    reading.keys.setdefault("sections", []).append({"name": name, **section, "bridge": bridge})
    if material:
        reading.keys["armour"] = {"points": 0, "type": material}


def read_armour(reading: Reading) -> None:
    for part in reading.select(lambda part: part.system == "armour"):
        percent = part.hardware.number("tonnage.percent")
        by_share = (row for row in reading.book.armour if agree(row.hull_share * 100, percent))
        row = next(by_share, None) or reading.find(reading.book.armour, part.name, ignored=("armour", "hull"))
        armour = reading.keys.get("armour", {"points": 0})
        material = {"type": row.name} if row else {}
        if (percent and not row) or (armour["points"] and armour.get("type") != material.get("type")):
            continue
        reading.keys["armour"] = {"points": armour["points"] + part.hardware.count("rating") * part.count} | material
        reading.claim(part, "armour")


def _install(reading: Reading, key: str, found: list[tuple[Part, Json]], absent: Json | None = None) -> None:
    """Make the first of some parts a section, and the second its backup. `absent` is a section with nothing in it."""
    if found and absent and found[0][0].is_backup:
        reading.keys[key] = dict(absent)
    for part, section in found:
        title = {"m_drive": "manoeuvre drive", "r_drive": "reaction drive", "j_drive": "jump drive"}.get(key, key)
        if key not in reading.keys:
            reading.keys[key] = section
            reading.claim(part, title.replace("_", " "))
        elif "backup" not in reading.keys[key]:
            reading.keys[key]["backup"] = section
            reading.claim(part, f"backup {title.replace('_', ' ')}")


def _drive(reading: Reading, slot: str, part: Part) -> Json:
    drive: Json = {"jump" if slot == "j_drive" else "thrust": part.hardware.count("rating")}
    if part.hardware.switch("extendedDrive"):
        drive["rated_tons"] = number(reading.keys["hull"]["tons"] + part.hardware.number("extendedDriveTons"))
    return drive | reading.mods(slot, part) | part.switches


def _drives(reading: Reading, slot: str) -> Iterator[tuple[Part, Json]]:
    def by_name(part: Part) -> Row | None:
        could_be = part.system == "j-drive" or (part.system == "general" and (part.rating or not part.tons))
        table = reading.book.derived(parts.interstellar_drives)
        return table.find(part.plain_name) if slot == "j_drive" and could_be else None

    for part in reading.select(lambda part: part.system == vocabulary.DRIVES[slot] or by_name(part)):
        row = by_name(part)
        if slot == "m_drive" and part.hardware.switch("concealedDrive"):
            reading.keys.setdefault("systems", []).append({"item": "concealed manoeuvre drive"})
        yield part, _drive(reading, slot, part) | ({"type": row.name} if row and row.name != "jump" else {})


def read_drives(reading: Reading) -> None:
    for part in reading.select(lambda part: name_key(part.name) == name_key(vocabulary.TURBO) and part.rating)[:1]:
        reading.keys["turbo_drive"] = _drive(reading, "m_drive", part)
        reading.claim(part, "turbo drive")
    for slot in vocabulary.DRIVES:
        _install(reading, slot, list(_drives(reading, slot)), {"jump": 0} if slot == "j_drive" else None)


def _plants(reading: Reading) -> Iterator[tuple[Part, Json]]:
    plants = reading.book.power_plants
    for part in reading.select(lambda part: part.system == "power" and not part.hardware.switch("battery")):
        per_ton = part.hardware.number("powerPerTon")
        named = reading.find(plants, part.plain_name, ignored=("power", "plant", "reactor"))
        row = next((row for row in plants if row.output_per_ton == per_ton), named)
        if row is None and per_ton:
            continue
        mods = reading.mods("power_plant", part)
        table = reading.book.derived(parts.mods_for, "power_plant")
        factor = 1 + sum(table[name].output_change for name in mods.get("mods", ()) if name != "prototype")
        output = (part.rating or per_ton * part.tons) * part.count * max(factor, 0.01)
        yield part, ({"type": row.name} if row else {}) | {"power": number(output)} | mods | part.switches


def read_plant(reading: Reading) -> None:
    _install(reading, "power_plant", list(_plants(reading)))
    if "power_plant" not in reading.keys and reading.select(lambda part: part.system == "power"):
        # Its own plant is unknown and stays as a custom line: an auto one would be paid for twice.
        reading.keys["power_plant"] = {"power": 0}


def _bridges(reading: Reading) -> Iterator[tuple[Part, Json]]:
    book = reading.book
    for part in reading.select(lambda part: part.system == "bridge"):
        stated = vocabulary.spaced(part.hardware.text("bridgeType"))
        row = reading.find(book.bridge_types, stated or part.plain_name) or book.bridge_types["standard"]
        options = [option.name for option in book.bridge_options if set(words(option.name)) <= set(words(part.name))]
        if part.hardware.switch("holographicControls") and "holographic controls" not in options:
            options.append("holographic controls")
        yield part, {"type": row.name} | ({"options": options} if options else {}) | part.counted | part.switches


def _computers(reading: Reading) -> Iterator[tuple[Part, Json]]:
    for part in reading.select(lambda part: part.system == "computer"):
        named = words(part.name)
        is_core = part.hardware.switch("isComputerCore") or "core" in named
        rating = str(part.rating) if part.rating else next(filter(str.isdigit, named), "")
        if row := reading.book.computers.find(f"{'core' if is_core else 'computer'}/{rating}"):
            options = [name for name in ("bis", "fib") if _has_option(part, name)]
            yield part, {"model": row.name} | ({"options": options} if options else {})


def _has_option(computer: Part, option: str) -> bool:
    key = f"isComputer{option.title()}"
    return option in words(computer.name) if computer.hardware.get(key) is None else computer.hardware.switch(key)


def _sensors(reading: Reading) -> Iterator[tuple[Part, Json]]:
    for part in reading.select(lambda part: part.system == "sensor"):
        if row := reading.find(reading.book.sensors, part.plain_name, ignored=("sensor", "grade", "suite")):
            yield part, {"grade": row.name} | part.counted | part.switches


def read_bridge_and_electronics(reading: Reading) -> None:
    _install(reading, "bridge", list(_bridges(reading)), {"type": "none"})
    if "bridge" not in reading.keys and reading.keys["kind"] != "module":
        reading.keys["bridge"] = {"type": "none"}
    _install(reading, "computer", list(_computers(reading)))
    _install(reading, "sensors", list(_sensors(reading)), {"count": 0})

    drive = reading.keys.get("j_drive", {})
    control = reading.book.drives[drive.get("type", "jump")].software
    for part in reading.select(lambda part: part.system == "software"):
        row = reading.find(reading.book.software, part.name, ignored=("software", "program", "0"))
        if row is None:
            continue
        computer = reading.keys.setdefault("computer", {})
        if part.is_backup and "backup" in computer:
            computer["backup"].setdefault("software", []).append(row.name)
        elif not (row.unasked or (row.package == control and row.rating <= drive.get("jump", 0))):
            computer.setdefault("software", []).append(row.name)
        reading.claim(part, row.package)
