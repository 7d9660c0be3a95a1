"""Reading systems, quarters and craft. Foundry keeps only a name and figures, so each is sized by trial."""

from collections.abc import Iterator
from contextlib import suppress

from hgtools.catalogue.table import Row
from hgtools.errors import InputError
from hgtools.formats import library
from hgtools.foundry import vocabulary
from hgtools.foundry.items import Json, number
from hgtools.foundry.reading import Part, Reading, agree
from hgtools.ledger.design import Design
from hgtools.ships import parts
from hgtools.ships.entries import size_keys

_IMPLIED = {"stateroom": ("stateroom",), "common": ("common area",), "dock": ("docking space",)}


class _Slipway:
    """The ship with nothing left to size itself, so that an entry's figures are just what it adds."""

    def __init__(self, reading: Reading) -> None:
        keys, book = reading.keys, reading.book
        self._bare = reading.design(
            hull=keys["hull"] | {"modular_tons": 0},
            power_plant=keys.get("power_plant", {"power": 0}),
            computer={"model": book.computers[0].name},
            weapons=[],
            systems=[],
        )
        self._tons, self._mcr = self._totals(self._bare)

    @staticmethod
    def _totals(design: Design) -> tuple[float, float]:
        ledger = design.evaluation.ledger
        return float(ledger.total("tons")), float(ledger.total("mcr"))

    def fit(self, key: str, entry: Json) -> tuple[Design, float, float]:
        """Return the ship with one entry in a list, and the tons and MCr that it adds."""
        design = self._bare.with_paths({key: [entry]})
        tons, mcr = self._totals(design)
        return design, tons - self._tons, mcr - self._mcr


def _sizes(reading: Reading, part: Part, row: Row) -> Iterator[Json]:
    """Yield the ways in which a part might have been sized, likeliest first."""
    keys = ("tons",) if row.name in reading.book.ammunition.by_name else size_keys(row)
    if part.named_tons is not None:
        yield from ({key: part.named_tons} for key in keys)
    if getattr(row, "rule", "") != "barracks" or not part.tons:  # Unsized, they would follow the marines.
        yield {}
    if "capacity" in keys and part.rating:
        yield {"capacity": part.rating}
    if "tons" in keys and part.tons > 0:
        yield {"tons": part.tons}


def _system(reading: Reading, slipway: _Slipway, part: Part) -> Json | None:
    """Return the entry that has a part's tons and price or, failing that, its tons."""
    table = reading.book.derived(parts.system_names)
    row = reading.find(table, part.name, *_IMPLIED.get(part.system, ()))
    if row is None:
        return None
    fallback = None
    for size in _sizes(reading, part, row):
        entry = {"item": row.name} | part.counted | size | part.switches
        if getattr(row, "rule", "") == "priceless" and part.mcr > 0:
            entry["mcr"] = number(reading.unhardened_mcr(part))
        with suppress(InputError):
            _, tons, mcr = slipway.fit("systems", entry | {"armoured": False})
            if agree(tons, part.tons * part.count) and agree(mcr, part.mcr * part.count):
                return entry
            if agree(tons, part.tons * part.count) or not part.tons:
                fallback = fallback or entry
    return fallback


def _berth(reading: Reading, part: Part, craft_tons: float) -> Json | None:
    """Return the `systems` entry that is a craft's berth."""
    clamp = reading.book.docking_clamps.band(craft_tons).name
    for entry in reading.keys["systems"]:
        holds = entry["item"] in ("docking space", "full hangar") and entry.get("capacity") == craft_tons
        clamps = entry["item"] == clamp and "tons" not in entry
        is_plain = not entry.keys() & {"custom", "hardened"} and entry.get("count", 1) == part.count
        if is_plain and (clamps or (holds and not part.tons)):
            return dict(entry)
    return None


def _craft(reading: Reading, slipway: _Slipway, part: Part) -> Json | None:
    """Return the entry for a library craft or a vehicle. At another price, it is some other craft."""
    name = part.name.removesuffix(", priced separately")
    known = reading.book.carried_vehicles.find(name) or library.find(name)
    if known is None or part.switches:
        return None
    entry = {"item": known.name} | part.counted | {"berth": "none"}
    try:
        design, _, mcr = slipway.fit("craft", entry)
    except InputError:
        return None
    craft_tons = design.spec.craft[0].carried.tons
    berth = _berth(reading, part, craft_tons)
    if (part.mcr and not agree(mcr, part.mcr * part.count)) or (part.tons and not (berth and part.tons == craft_tons)):
        return None
    if berth:
        reading.keys["systems"].remove(berth)
        entry["berth"] = berth["item"].partition(" type")[0]
        entry |= {key: True for key, is_so in (("armoured", "armoured" in berth), ("in_hull", part.tons)) if is_so}
    return entry


def _move_to_quarters(reading: Reading) -> None:
    """Ordinary staterooms and common areas have their own section, where they follow the crew in a sweep."""
    quarters, systems = reading.keys["quarters"], reading.keys["systems"]
    armoured = None
    for entry in [each for each in systems if not each.keys() & {"custom", "hardened"}]:
        is_room = entry["item"] == "stateroom" and "tons" not in entry
        if (is_room or entry["item"] == "common area") and armoured in (None, "armoured" in entry):
            armoured = "armoured" in entry
            key = "staterooms" if is_room else "common_tons"
            quarters[key] = number(quarters[key] + entry.get("count", 1) * entry.get("tons", 1))
            systems.remove(entry)
    if armoured:
        quarters["armoured"] = True


def read_the_rest(reading: Reading) -> None:
    reading.keys["quarters"] = {"staterooms": 0, "common_tons": 0}
    systems = reading.keys.setdefault("systems", [])
    slipway, others = _Slipway(reading), []
    for part in reading.parts:
        can_be_known = part.system != "software" and not part.name.endswith(vocabulary.CUSTOM)
        if can_be_known and (entry := _system(reading, slipway, part)):
            systems.append(entry)
            reading.record(part, entry["item"].partition(" TL")[0])
        elif part.system == "cargo" and not (part.mcr or part.power or part.switches):
            reading.stated["cargo"]["tons"] += part.tons * part.count
        else:
            others.append((part, can_be_known))
    for part, can_be_known in others:
        if can_be_known and (entry := _craft(reading, slipway, part)):
            reading.keys.setdefault("craft", []).append(entry)
            reading.record(part, entry["item"])
        else:
            reading.keep_as_custom(part)
    _move_to_quarters(reading)
    if not systems:
        del reading.keys["systems"]
