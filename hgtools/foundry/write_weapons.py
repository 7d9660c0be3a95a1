"""Writing mounts, the weapons linked to them, and screens."""

from collections import defaultdict
from dataclasses import replace

from hgtools.combat.armament import Battery, batteries
from hgtools.foundry import vocabulary
from hgtools.foundry.items import Items, Json, Piece, Pieces, number
from hgtools.ships import parts
from hgtools.ships.worksheet import Worksheet, capitalised

_MOST_AP = 999
"""Foundry's largest, which stands for a meson gun's ignoring armour."""
_SKILLS = {"turret": "gunner.turret", "fixed mount": "gunner.turret", "barbette": "gunner.turret"}


def _traits(battery: Battery) -> str:
    row = battery.row
    rated = {"ap": min(battery.ap, _MOST_AP), "auto": row.auto, "missile": row.salvo}
    traits = [f"{trait} {int(rating)}" for trait, rating in rated.items() if rating]
    return ", ".join([*traits, *map(vocabulary.camel_case, row.traits)])


def _damage(battery: Battery) -> str:
    if not battery.dice:
        return "0"
    factor = battery.row.dice_factor
    return f"{int(battery.dice)}D6" + (f"*{number(factor)}" if factor > 1 else "")


class _Armoury:
    """The weapon items. Mounts that hold the same weapon link to one item."""

    def __init__(self, ship: Worksheet, items: Items) -> None:
        self._ship, self._items = ship, items
        self._ids: dict[str, str] = {}

    def link(self, name: str, battery: Battery, mcr: float, power: float) -> Json:
        weapon_class = battery.weapon_class.name
        weapon = {
            "scale": "spacecraft",
            "mount": vocabulary.MOUNTS[battery.row.weapon_class],
            "damage": _damage(battery),
            "spaceRange": self._ship.book.range_bands[int(battery.reach)].name.replace(" ", ""),
            "power": number(power),
            "attackBonus": int(battery.dm),
            "traits": _traits(battery),
            "skill": _SKILLS.get(weapon_class, "gunner.capital"),
            "characteristic": "DEX",
            "damageType": battery.row.family if battery.row.family in ("laser", "plasma", "meson") else "standard",
        }
        credits = round(mcr * vocabulary.CREDITS_PER_MCR)
        if (key := f"{name} {credits} {weapon}") not in self._ids:
            self._ids[key] = self._items.add(
                capitalised(name), "weapon", tl=int(battery.row.tl), cost=credits, weapon=weapon
            )
        return {self._ids[key]: {"active": True, "quantity": int(battery.linked)}}


def write_weapons(ship: Worksheet, pieces: Pieces, items: Items) -> dict[str, str]:
    """Add every `weapons` entry, and return the names of the armed mounts by id."""
    fittings, armoury, loads = ship.book.derived(parts.fittings), _Armoury(ship, items), iter(ship.turret_loads)
    by_entry = defaultdict[int, list[Battery]](list)
    for battery in batteries(ship):
        by_entry[battery.entry].append(battery)
    fitted = [(position, fittings[entry.item]) for position, entry in enumerate(ship.spec.weapons)]
    fitted = [(position, row) for position, row in fitted if ship.weapon_counts[position] > 0]
    # Weapons come last in their sections, after any systems there.
    lines = [pieces.left[ship.book.weapon_classes[row.weapon_class].section].pop() for _, row in reversed(fitted)]

    armed = {}
    for (position, row), piece in zip(fitted, reversed(lines), strict=True):
        if row.weapon_class not in vocabulary.MOUNTS:
            defence = vocabulary.DEFENCES.get(row.family)
            fields: Json = {"defenceType": defence} if defence else {}
            items.hardware(piece, "defence" if defence else "general", tl=row.tl, **fields)
            continue
        mount, links = vocabulary.MOUNTS[row.weapon_class], dict[str, Json]()
        if row.name in ship.book.mounts.by_name:
            mount += str(int(row.slots)) if mount == "turret" else ""
            held = {
                f"{weapon.item} {weapon.mods}": (weapon.item + mods.words(), float(mcr))
                for weapon, mods, mcr in next(loads)
                if weapon.count
            }
            piece = replace(piece, name=piece.name.partition(" [")[0])
            for (name, mcr), battery in zip(held.values(), by_entry[position], strict=True):
                power = float((battery.power - row.power) / battery.linked)
                weapons = piece.count * int(battery.linked)
                piece = piece.joined(Piece(name, mcr=-mcr * weapons, power=-power * weapons))
                for identity, link in armoury.link(name, battery, mcr, power).items():
                    links.setdefault(identity, link | {"quantity": 0})["quantity"] += link["quantity"]
        else:
            (battery,) = by_entry[position]
            links = armoury.link(piece.name, battery, piece.mcr / piece.count, piece.power / piece.count)
            piece = replace(piece, mcr=0, power=0)
        identity = items.hardware(piece, "weapon", tl=row.tl, mount=mount, weapons=links)
        if links:
            armed[identity] = piece.name
    return armed
