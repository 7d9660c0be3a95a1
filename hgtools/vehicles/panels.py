"""The small tables that a vehicle's sheet and a suit's both have."""

from collections.abc import Mapping
from math import inf
from typing import Any

from hgtools.ledger.arrays import float_of
from hgtools.ledger.kind import Panel
from hgtools.ledger.wording import capitalised, times
from hgtools.ledger.working import figure
from hgtools.vehicles.components import band_reached
from hgtools.vehicles.lookups import features
from hgtools.vehicles.worksheet import Build, Part

type Mode = dict[str, Any]
"""A way of moving: its `mode`, `speed_kph`, `range_km` (None if unlimited) and, for a vehicle, `agility`."""

_ALL_WORDS = 9
"""A `figures_from` for a table with no column of figures."""


def written(amount: Any) -> str:
    if isinstance(amount, str):
        return amount
    return "unlimited" if amount in (inf, None) else figure(amount, 2)


def signed(amount: Any) -> str:
    return f"{amount:+.0f}"


def figures_panel(title: str, amounts: Mapping[str, Any]) -> Panel:
    return Panel(title, [(what, written(amount)) for what, amount in amounts.items()])


def mode(name: str, speed_kph: Any, range_km: Any, **more: Any) -> Mode:
    km = None if range_km == inf else round(float(range_km), 6)
    return {"mode": name, "speed_kph": round(float(speed_kph), 6), "range_km": km, **more}


def part_mode(part: Part, speed_kph: Any, range_km: Any, **more: Any) -> Mode:
    """Return the way of moving that a part gives, from the Speed and Range that it works on."""
    row = part.row
    km = inf if row.mode_unlimited else (row.mode_range_km or range_km) * row.mode_range_factor
    return mode(row.mode, (row.mode_kph or speed_kph) * row.mode_speed_factor, km, **more)


def armament(build: Build) -> list[dict[str, Any]]:
    return [
        {
            "weapon": each.weapon.name,
            "count": int(each.count),
            "mount": each.mount,
            "damage": each.weapon.damage,
            "range": each.weapon.range,
            "auto": int(each.weapon.auto),
            "rounds": int(each.weapon.ammunition * (each.count + each.magazines)),
            "fire_control": int(each.fire_control),
        }
        for each in build.armed
    ]


def _weapon_row(weapon: Mapping[str, Any]) -> tuple[str, str]:
    notes = [
        weapon["damage"],
        weapon["range"] and f"{weapon['range']} range",
        weapon["auto"] and f"Auto {weapon['auto']}",
        weapon["rounds"] and f"{weapon['rounds']:,} rounds",
        weapon["fire_control"] and f"DM+{weapon['fire_control']}",
    ]
    return f"{capitalised(weapon['weapon'])}{times(weapon['count'])} ({weapon['mount']})", ", ".join(
        filter(None, notes)
    )


def _effects(build: Build, part: Part) -> str:
    row, notes = part.row, [part.row.effect]
    if row.band:
        bands = build.book.range_bands
        reached = bands[
            -1 if "uplink" in part.entry.features else min(float_of(band_reached(build, part)), len(bands) - 1)
        ]
        notes.append(f"{capitalised(reached.name)} range" + f", {figure(reached.reach_km)} km" * bool(reached.reach_km))
    notes += [build.book.derived(features, part.table)[name].effect for name in getattr(part.entry, "features", ())]
    if row.cr_per_point:
        stated = [getattr(part.entry, key, None) for key in ("strength", "dexterity")]
        notes.append(f"STR {figure(stated[0] or row.strength)}, DEX {figure(stated[1] or row.dexterity)}")
    for rating in build.book.ratings:
        if (rating.slot, rating.item) == (part.table, part.name):
            amount = rating.plus + rating.per_tl * build.tl + rating.per_hull * build.hull
            notes.append(f"{rating.effect}: {figure(amount)}")
    notes.append(f"Reload Cr{figure(row.reload_cr)}" if row.reload_cr else "")
    return ". ".join(filter(None, notes))


def equipment_panels(build: Build) -> list[Panel]:
    effects = [(capitalised(part.name), words) for part in build.parts if (words := _effects(build, part))]
    tables = {"Weapons": [_weapon_row(each) for each in armament(build)], "Equipment": effects}
    return [Panel(title, rows, figures_from=_ALL_WORDS) for title, rows in tables.items() if rows]
