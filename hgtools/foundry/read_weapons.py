"""Reading mounts, the weapons linked to them, and screens."""

import re
from dataclasses import replace

from hgtools.catalogue.table import Row
from hgtools.foundry import vocabulary
from hgtools.foundry.actor_files import Fields
from hgtools.foundry.items import Json
from hgtools.foundry.reading import Part, Reading
from hgtools.ships import parts

_POP_UP = re.compile(r"\bpop[- ]?up\b", re.IGNORECASE)
_SPINAL = re.compile(r"\(TL(\d{1,2}), (\d[\d,]{0,9})x\)")
_CLASSES = {theirs: ours for ours, theirs in vocabulary.MOUNTS.items()}


def _linked(reading: Reading, mount: Part) -> list[tuple[str, Part]]:
    """Return the id of each weapon in a mount, and the weapon with its number in one mount."""
    links, found = mount.hardware.within("weapons"), []
    for identity, link in links.values.items():
        count = Fields({"link": link}, links.place).count("link.quantity", 1)
        if identity not in reading.weapons:
            reading.left_out.append(f"{mount.name}: a link to a weapon that isn't aboard")
        elif count:
            found.append((identity, replace(reading.weapons[identity], count=count)))
    return found


def _turret(reading: Reading, mount: Part, name: str) -> Row | None:
    mounts, stated = reading.book.mounts, mount.hardware.keyword("mount")
    for row in mounts:
        if stated == ("fixed" if row.weapon_class == "fixed mount" else f"turret{int(row.slots)}"):
            return row
    return reading.find(mounts, name) if stated in ("", "turret") else None


def _holding(mount: Part, weapons: list[Part]) -> Part:
    return replace(
        mount,
        mcr=mount.mcr + sum(weapon.mcr * weapon.count for weapon in weapons),
        power=mount.power + sum(weapon.power * weapon.count for weapon in weapons),
    )


def _load_turret(reading: Reading, mount: Part, row: Row, weapons: list[Part]) -> Json:
    entries, known = [], []
    for weapon in weapons:
        gun = reading.find(reading.book.derived(parts.turret_weapons), weapon.name, ignored=("turret",))
        if gun is None:
            reading.keep_as_custom(replace(weapon, count=weapon.count * mount.count))
        else:
            entries.append({"item": gun.name} | weapon.counted | reading.mods("weapons", weapon))
            known.append(weapon)
    held = ", ".join(sorted({entry["item"] for entry in entries}))
    reading.record(_holding(mount, known), f"{row.name} [{held or 'empty'}]")
    return {"item": row.name} | ({"weapons": entries} if entries else {})


def _whole_weapon(reading: Reading, mount: Part, weapons: list[Part]) -> Json | None:
    """Return the entry for a barbette, bay, spinal mount or screen, named by its weapon or else by its mount."""
    if len(weapons) > 1:
        return None
    fittings, weapon_class = reading.book.derived(parts.fittings), _CLASSES.get(mount.hardware.keyword("mount"), "")
    named = weapons[0] if weapons else mount
    row = reading.find(fittings, _POP_UP.sub("", named.name), weapon_class)
    if row is None or row.name in reading.book.mounts.by_name:
        return None
    entry = {"item": row.name} | reading.mods("weapons", named)
    if row.weapon_class == "spinal mount":
        size = _SPINAL.search(named.name)
        steps = [
            each.code for each in reading.book.spinal_improvements if size and row.tl + each.tl_change == int(size[1])
        ]
        entry["multiple"] = max(int(size[2].replace(",", "")) if size else round(mount.tons / row.tons), 1)
        entry |= {"improvement": steps[0]} if steps and steps[0] else {}
    reading.record(_holding(mount, weapons), row.name)
    return entry


def read_weapons(reading: Reading) -> None:
    mounted: set[str] = set()
    for mount in reading.select(lambda part: part.system in ("weapon", "defence", "general")):
        if mount.name.endswith(vocabulary.CUSTOM):
            continue
        links = _linked(reading, mount) if mount.system == "weapon" else []
        weapons = [weapon for _, weapon in links]
        mounted.update(identity for identity, _ in links)
        turret = _turret(reading, mount, _POP_UP.sub("", mount.name)) if mount.system == "weapon" else None
        entry = _load_turret(reading, mount, turret, weapons) if turret else _whole_weapon(reading, mount, weapons)
        if entry:
            pop_up = {"pop_up": True} if _POP_UP.search(mount.name) else {}
            reading.keys.setdefault("weapons", []).append(entry | mount.counted | pop_up | mount.switches)
        elif weapons:
            name = f"{mount.name} [{', '.join(weapon.name for weapon in weapons)}]"
            reading.keep_as_custom(replace(_holding(mount, weapons), name=name))
        else:
            continue
        reading.parts.remove(mount)
    spare = [weapon.name for identity, weapon in reading.weapons.items() if identity not in mounted]
    reading.left_out += [f"{name}: a weapon in no mount" for name in spare]
