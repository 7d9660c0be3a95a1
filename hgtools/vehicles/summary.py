"""The words and small tables on one vehicle's sheet."""

from collections.abc import Iterator, Mapping
from math import inf
from typing import Any

from hgtools.ledger.arrays import float_of
from hgtools.ledger.kind import Panel, Result
from hgtools.ledger.wording import capitalised
from hgtools.ledger.working import figure
from hgtools.vehicles import lookups, movement
from hgtools.vehicles.armour import armour_by_face
from hgtools.vehicles.chassis import track_cr_per_km
from hgtools.vehicles.panels import Mode, equipment_panels, figures_panel, mode, part_mode, signed, written
from hgtools.vehicles.weapons import turret_hit_faces
from hgtools.vehicles.worksheet import Part, VehicleBuild


def headline(vehicle: VehicleBuild) -> str:
    return f"TL{vehicle.tl}, {figure(vehicle.size)}-Space vehicle, {vehicle.chassis.name} chassis"


def closing_rows(result: Result) -> list[tuple[str, Mapping[str, float]]]:
    total = {"spaces": result("spaces"), "cr": result("price_cr")}
    return [("Cargo", {"spaces": result("cargo_spaces")}), ("Total", total)]


def skill(vehicle: VehicleBuild) -> str:
    """Return the skill that operates it. An option that builds on another, as a mole on tracks, has the last word."""
    changing = sorted((part for part in vehicle.parts if part.row.skill), key=lambda part: len(part.about.needs))
    return str(changing[-1].row.skill if changing else vehicle.chassis.skill)


def _drive_mode(vehicle: VehicleBuild, part: Part) -> Mode:
    if not part.row.moves_as:
        return part_mode(
            part, vehicle.speed_kph, vehicle.range_km, agility=int(vehicle.agility + part.row.mode_agility)
        )
    sizes = [vehicle.table("chassis")[name] for name in part.row.moves_as]
    like = next((row for row in sizes if vehicle.size <= row.max_spaces), sizes[-1])
    performance = vehicle.book.derived(lookups.by_tl, "performance").at(like.code, vehicle.tl)
    steps = vehicle.table("modifications")
    faster = (part.entry.speed_steps or 0) * steps["faster secondary drive"].change
    nimbler = (part.entry.agility_steps or 0) * steps["nimbler secondary drive"].change
    agility = int(like.agility + part.row.mode_agility + nimbler)
    return part_mode(part, performance.speed_kph * (1 + faster), performance.range_km, agility=agility)


def _cross_country(vehicle: VehicleBuild) -> Iterator[Mode]:
    figures, kph = vehicle.figures, movement.off_road_kph(vehicle)
    if not kph or not vehicle.is_a("land") or vehicle.is_a("hover"):
        return
    eased = max(float_of(vehicle.wheels - max(vehicle.least_wheels, figures.standard_wheels)) // 2, 0)
    agility = vehicle.agility + min(figures.off_road_agility + eased, 0)
    agility = figures.monowheel_off_road_agility if vehicle.has("monowheel") else agility
    name = "Rough terrain" if vehicle.has("off-road") else "Off-road"
    yield mode(name, kph, vehicle.range_km, agility=int(agility + vehicle.leg_pairs))


def modes(vehicle: VehicleBuild) -> list[Mode]:
    """Return each way that it moves."""
    figures, agility = vehicle.figures, int(vehicle.agility)
    if vehicle.is_a("drawn"):
        found = [
            mode(capitalised(row.name), *movement.gait(vehicle, row), agility=agility) for row in vehicle.book.gaits
        ]
    else:
        found = [mode("Full speed", vehicle.speed_kph, vehicle.range_km, agility=agility)]
    if vehicle.is_a("powered"):
        cruise = vehicle.speed_kph * figures.cruise_speed_share, vehicle.range_km * figures.cruise_range_factor
        found.append(mode("Cruising", *cruise, agility=agility))
    found += _cross_country(vehicle)
    if vehicle.has("sails"):
        found.append(mode("Under sail", max(float_of(movement.sailing_kph(vehicle)), 0), inf, agility=agility))
    return found + [_drive_mode(vehicle, part) for part in vehicle.parts if part.row.mode]


def _overview(vehicle: VehicleBuild, result: Result) -> Panel:
    rows = {
        "Skill": skill(vehicle),
        "Spaces": vehicle.size,
        "Hull": vehicle.hull,
        "Structure": vehicle.structure,
        "Armour": vehicle.protection,
        "Crew": vehicle.crew,
        "Passengers": result("passengers"),
        "Cargo (kg)": result("cargo_tonnes") * 1000,
        "Base Cost (Cr)": result("base_cr"),
        "Price (Cr)": result("price_cr"),
        "Shipping Size (tons)": result("shipping_tons"),
        "Mass (kg)": result("mass_kg"),
        "Size DM": signed(result("size_dm")),
    }
    dms = {
        "Stealth DM": -result("stealth"),
        "Initiative DM": vehicle.table("controls")[vehicle.controls].initiative,
        "DM to hit, for its legs": vehicle.leg_pairs > 0,
    }
    return figures_panel("Vehicle", rows | {what: signed(dm) for what, dm in dms.items() if dm})


def _span(centre: int, reach: int, least: int) -> str:
    return f"{max(centre - reach, least)}-{centre + reach}"


def _aloft(vehicle: VehicleBuild, result: Result) -> dict[str, Any]:
    figures, world = vehicle.figures, vehicle.spec.world
    radius = vehicle.overridden("takeoff_radius_m", vehicle.performance.takeoff_radius_m)
    for like in (vehicle.book.chassis[part.row.radius_as] for part in vehicle.parts if part.row.radius_as):
        radius = vehicle.book.derived(lookups.by_tl, "performance").at(like.code, vehicle.tl).takeoff_radius_m
    reach = figures.extended_environment_codes if vehicle.has("extended environment") else figures.environment_codes
    return {
        "Take-off (m)": result("takeoff_m"),
        "Landing (m)": result("landing_m"),
        "Vertical take-off radius (m)": radius,
        "World sizes": _span(world.size, reach, 0),
        "Atmospheres": _span(world.atmosphere, reach, figures.least_atmosphere),
        "Envelope (tons)": vehicle.envelope_tons,
        "Envelope Structure": vehicle.size * vehicle.is_a("envelope"),
        "Hours aloft": movement.hours_aloft(vehicle) * vehicle.has("hot air"),
        "Slung load (kg)": result("slung_kg"),
    }


def _particulars(vehicle: VehicleBuild, result: Result) -> dict[str, Any]:
    figures = vehicle.figures
    rows = {
        "Wheels": vehicle.wheels,
        "Towing (kg)": result("towing_kg"),
        "Trailer (Spaces)": vehicle.chassis.towing_spaces * movement.towing_factor(vehicle),
        "Level track (Cr a km)": track_cr_per_km(vehicle),
        "Mountain track (Cr a km)": vehicle.is_a("train") and track_cr_per_km(vehicle, figures.mountain_track_factor),
        "STR to row" if vehicle.is_a("sea") else "STR needed": vehicle.strength_needed,
        "Wind (km/h)": (vehicle.is_a("wind") or vehicle.has("sails")) and movement.wind_kph(vehicle),
    }
    if vehicle.is_a("muscle"):
        team = f"Team ({movement.animal(vehicle).name})" if vehicle.is_a("drawn") else "Riders pedalling"
        rows[team] = vehicle.team_count
    if vehicle.is_a("walker"):
        height = vehicle.hull * figures.walker_m_per_hull - vehicle.leg_pairs * figures.walker_m_per_leg_pair
        rows |= {"Legs": figures.standard_legs + 2 * vehicle.leg_pairs, "Height (m)": max(height, vehicle.hull)}
    if vehicle.is_a("submersible"):
        rows |= {"Safe depth (m)": result("safe_depth_m"), "Crush depth (m)": result("crush_depth_m")}
        rows["Life support (days)"] = vehicle.performance.life_support_days
    rows |= _aloft(vehicle, result) if vehicle.is_a("aircraft") else {}
    return {what: amount for what, amount in rows.items() if amount}


def _weathervaning(vehicle: VehicleBuild) -> Panel:
    figures, eased = vehicle.figures, vehicle.summed("weathervaning_dm")
    bonus = max(vehicle.tl - figures.weathervaning_from_tl, 0) // figures.weathervaning_tl_step + eased
    rows = [
        (
            row.name,
            signed(min(row.agility + eased, 0)),
            *((signed(row.dm + bonus), figure(row.envelope_damage)) if row.envelope_damage else ("", "")),
        )
        for row in vehicle.book.weathervaning
    ]
    return Panel("Weathervaning", rows, ("Wind", "Agility", "Check DM", "Damage"))


def panels(vehicle: VehicleBuild, result: Result) -> list[Panel]:
    moves = [
        (each["mode"], written(each["speed_kph"]), written(each["range_km"]), signed(each["agility"]))
        for each in modes(vehicle)
    ]
    found = [_overview(vehicle, result), Panel("Movement", moves, ("", "Speed (km/h)", "Range (km)", "Agility"))]
    if particulars := _particulars(vehicle, result):
        found.append(figures_panel("Operation", particulars))
    if vehicle.is_a("airship") and not vehicle.has("no weathervaning"):
        found.append(_weathervaning(vehicle))
    if (struck := turret_hit_faces(vehicle)) or vehicle.spec.armour.allocation:
        faces: dict[str, Any] = {capitalised(face): armour for face, armour in armour_by_face(vehicle).items()}
        faces |= {"Turret or shield hit on": f"{7 - struck}+ on 1D"} if struck else {}
        found.append(figures_panel("Armour", faces))
    return found + equipment_panels(vehicle)
