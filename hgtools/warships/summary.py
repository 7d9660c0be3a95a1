"""The words and small tables on one warship's sheet."""

from collections.abc import Mapping
from math import isinf
from typing import Any

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import tidy
from hgtools.ledger.kind import Panel, Result
from hgtools.ledger.wording import capitalised
from hgtools.ledger.working import figure
from hgtools.warships import loads, parts
from hgtools.warships.drives import ftl_row
from hgtools.warships.hull import facility_of
from hgtools.warships.worksheet import Worksheet

_TRACKS = ("stun", "wound", "mortal", "critical")


def headline(ship: Worksheet) -> str:
    return f"PL{ship.pl} {ship.hull.name}" + (f", {facility_of(ship).name}" if ship.hull.is_station else "")


def closing_rows(result: Result) -> list[tuple[str, Mapping[str, float]]]:
    totals = {"hull_points": result("hull_points"), "power": result("power_needed"), "mcr": result("total_mcr")}
    return [("Spare", {"hull_points": result("spare_hull_points")}), ("Total", totals)]


def damage_tracks(ship: Worksheet) -> dict[str, int]:
    return {track: getattr(ship.hull, track) for track in _TRACKS}


def power_budget(ship: Worksheet) -> dict[str, float]:
    """Return what draws power. The FTL drive runs instead of the rest, not as well."""
    draws = {"engines": ship.engine_power}
    for section, power in ship.draws:
        draws[section.lower()] = draws.get(section.lower(), 0) + power
    return {what: float(tidy(power)) for what, power in (draws | {"FTL drive": ship.ftl_power}).items() if power}


def has_gravity(ship: Worksheet) -> Any:
    """Return whether life support brings artificial gravity with it, or the ship spins."""
    true_gravity = (ship.pl >= ship.figures.gravity_pl) & ("G" in ship.tracks)
    return (true_gravity & (ship.provided("life support") > 0)) | (ship.provided("gravity") > 0)


def armour_dice(ship: Worksheet) -> str:
    row = ship.plating.printed
    return "/".join(getattr(row, each) for each in parts.DAMAGE_TYPES) if row else "none"


def ranges(row: Row) -> str:
    return "/".join(figure(each) for each in (row.short, row.medium, row.long)) if row.long else ""


def signed_steps(steps: float) -> str:
    return f"{steps:+.0f}" if steps else "0"


def _rows(amounts: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(what, each if isinstance(each, str) else figure(each, 3)) for what, each in amounts.items() if each]


def _performance(ship: Worksheet, result: Result) -> Panel:
    hull, facility = ship.hull, ship.spec.facility
    rows: dict[str, Any] = {
        "Class": hull.size_class,
        "Toughness": hull.toughness,
        "Target modifier": signed_steps(hull.target),
        "Stun, wound, mortal, critical": "/".join(map(figure, damage_tracks(ship).values())),
        "Armour LI/HI/En": armour_dice(ship),
        "Acceleration": figure(result("acceleration")),
        "Manoeuvrability class": figure(hull.manoeuvre),
        capitalised(ftl_row(ship).unit): result("ftl_rating"),
        "On full power": result("best_ftl_rating") * (result("best_ftl_rating") > result("ftl_rating")),
        "Zones": f"{hull.zones}, of {figure(hull.zone_limit)} points",
        "Built at": "a major shipyard" if result("needs_major_shipyard") else "",
    }
    if facility and facility.mission:
        rows["Mission"] = facility.mission
    if facility and facility.defence_type:
        rows[f"Defence {facility.defence_type}"] = ship.book.defence_types[facility.defence_type].title
    return Panel("Performance", _rows(rows))


def _living(ship: Worksheet, result: Result) -> Panel:
    days = result("stores_days")
    rows = {
        "Crew": figure(ship.crew),
        "Passengers": ship.spec.passengers,
        **{title: result(name) for name, title in (("berths", "Berths"), ("sleepers", "In suspension"))},
        "Stores (days)": "no limit" if days >= ship.figures.most_store_days else days,
        "Artificial gravity": "yes" if has_gravity(ship) else "no",
        "Airlocks": result("airlocks"),
        "Evacuation": result("evacuation"),
        "Cargo (cubic metres)": result("cargo_m3"),
    }
    return Panel("Aboard", _rows(rows))


def _attack(name: str, accuracy: float, reach: str, row: Row, modes: str = "") -> list[str]:
    kind = "/".join(filter(None, (row.damage_type, row.firepower)))
    return [capitalised(name), signed_steps(accuracy), reach, kind, row.damage or "by warhead", modes, row.area]


def _weapons(ship: Worksheet) -> Panel:
    rows = []
    for each in ship.fitted:
        if each.weapon and each.row.role != "launcher":
            control = each.weapon.fire_control
            steps = ship.book.derived(parts.controls, "weapon")[control].steps if control else 0
            rows.append(_attack(each.row.name, each.row.accuracy + steps, ranges(each.row), each.row, each.row.modes))
    for entry in ship.spec.ordnance:
        body, warhead, pieces = loads.components(ship, entry)
        reach = f"acceleration {figure(body.acceleration)}, {body.endurance} rounds" if body.endurance else ""
        name = ", ".join(each.name for each in pieces[:2])
        rows.append(_attack(name, sum(each.accuracy for each in pieces), reach, warhead))
    header = ("Weapon", "Accuracy", "Range (Mm)", "Type", "Damage", "Modes", "Area")
    return Panel("Attacks, with fire control", list(dict.fromkeys(map(tuple, rows))), header, len(header))


def _defences(ship: Worksheet) -> Panel:
    rows: dict[str, str] = {}
    for row in (each.row for each in ship.fitted if each.category == "defences"):
        effects = [
            f"{signed_steps(row.steps)} to {' and '.join(row.against)}" if row.steps else "",
            f"armour {row.extra_armour}" if row.extra_armour else "",
        ]
        rows[capitalised(row.name)] = "; ".join(filter(None, effects))
    return Panel("Defences", _rows(rows | {"Shield points": ship.provided("shield_points")}))


def tracking(ship: Worksheet) -> list[dict[str, Any]]:
    """Return each sensor's arcs and the contacts that it can track, which are None if there is no limit."""
    found = []
    for name, row, sets, control in ship.sensors:
        level = max(ship.book.tracking, key=lambda each: (each.pl <= ship.pl, -abs(each.pl - ship.pl)))
        each_set = getattr(level, control or "unaided", level.unaided)
        arcs = min(sets * row.arcs, ship.figures.arcs_all_round)
        contacts = None if isinf(each_set) else int(sets * each_set)
        found.append({"sensor": name, "range": ranges(row), "arcs": int(arcs), "contacts": contacts})
    return found


def panels(ship: Worksheet, result: Result) -> list[Panel]:
    power: dict[str, Any] = {capitalised(what): draw for what, draw in power_budget(ship).items()}
    power |= {"Needed at once": figure(result("power_needed")), "Produced": figure(result("power"))}
    sensors = [
        (capitalised(each["sensor"]), each["range"], str(each["arcs"]), str(each["contacts"] or "no limit"))
        for each in tracking(ship)
    ]
    found = [
        _performance(ship, result),
        Panel("Power", _rows(power)),
        _living(ship, result),
        _weapons(ship),
        _defences(ship),
        Panel("Sensors", sensors, ("Sensor", "Range (Mm)", "Arcs", "Contacts")),
    ]
    return [panel for panel in found if panel.rows]
