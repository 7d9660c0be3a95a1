"""The words and small tables on one ship's sheet."""

from collections.abc import Mapping
from typing import Any

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import tidy
from hgtools.ledger.kind import Panel, Result
from hgtools.ledger.working import figure
from hgtools.ships import crew, drives, house_rules
from hgtools.ships.breakaway import section_performance
from hgtools.ships.stations import facilities
from hgtools.ships.worksheet import Worksheet, capitalised

_DRAWS = {"M-Drive": "manoeuvre", "J-Drive": "jump", "Sensors": "sensors", "Weapons": "weapons", "Screens": "screens"}


def headline(ship: Worksheet) -> str:
    return f"TL{ship.tl}, {figure(ship.tons)}-ton {ship.spec.kind}"


def crew_roles(ship: Worksheet) -> dict[str, int]:
    order = {name: place for place, name in enumerate(ship.book.crew_roles.names)}
    roles = sorted(ship.crew_roles, key=lambda role: order.get(role, len(order)))
    return {role: int(ship.crew_roles[role]) for role in roles if ship.crew_roles[role]}


def departments(ship: Worksheet) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for role, number in crew_roles(ship).items():
        row = ship.book.crew_roles.find(role)
        department = row.department if row else "other"
        numbers[department] = numbers.get(department, 0) + number
    return numbers


def power_budget(ship: Worksheet) -> dict[str, float]:
    """Return what draws Power. The jump drive's draw is only at the moment of jumping."""
    draws = {"basic": ship.basic_power}
    for section, power in ship.draws:
        what = _DRAWS.get(section, "systems")
        draws[what] = draws.get(what, 0) + power
    return {what: float(tidy(power)) for what, power in draws.items() if power}


def closing_rows(result: Result) -> list[tuple[str, Mapping[str, float]]]:
    return [("Cargo", {"tons": result("cargo_tons")}), ("Total", {"tons": result("tons"), "mcr": result("total_mcr")})]


def _rows(amounts: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(what, amount if isinstance(amount, str) else figure(amount)) for what, amount in amounts.items()]


def _performance(ship: Worksheet, result: Result) -> Panel:
    rows: dict[str, Any] = {"Hull points": result("hull_points"), "Protection": result("protection")}
    j_drive = ship.spec.j_drive
    for name, title in (("thrust", "Thrust"), ("jump", capitalised(j_drive.type) if j_drive else "Jump")):
        fitted, effective, loaded = (result(prefix + name) for prefix in ("", "effective_", "loaded_"))
        rows[title] = fitted
        rows |= {"Thrust of the turbo": ship.turbo} if name == "thrust" and ship.turbo else {}
        rows |= {f"{title}, effective": effective} if effective != fitted else {}
        rows |= {f"{title}, fully loaded": loaded} if drives.full_load_tons(ship) != ship.clamped_tons else {}
    if j_drive and j_drive.type != "jump" and j_drive.jump:
        reached = ship.book.derived(drives.ratings, j_drive.type, False)[drives.rating_reached(ship)]
        rows["Reach"] = getattr(reached, "reach", "beyond the table" if reached.fitted else "none")
    rows["Firmpoints" if ship.on_firmpoints else "Hardpoints"] = (
        f"{figure(result('hardpoints_used'))} of {figure(result('hardpoints'))}"
    )
    rows["Bandwidth"] = f"{figure(result('bandwidth'))} of {figure(result('processing'))}"
    rows["Free airlocks"] = result("free_airlocks")
    if ship.spec.crew.style == "military" and ship.tons > ship.figures.capital_ship_over_tons:
        rows["Stores for 100 days (tons)"] = result("stores_tons")
    if ship.is_station:
        rows["Starport class"] = result("starport")
    return Panel("Performance", _rows(rows))


def _crew(ship: Worksheet) -> Panel:
    rows = [
        (capitalised(role.replace("_", " ")), figure(number), figure(number * crew.salary_cr(ship, role), 0))
        for role, number in crew_roles(ship).items()
    ]
    rows.append(("All", figure(ship.crew), figure(crew.salaries_cr(ship))))
    passengers = {f"{capitalised(what)} passengers": number for what, number in vars(ship.spec.crew.passengers).items()}
    others = passengers | {"Frozen watch": ship.spec.crew.frozen_watch}
    rows += [(what, figure(number), "") for what, number in others.items() if number]
    return Panel("Crew", rows, ("Role", "Number", "Cr a month"))


def _docking(fitted: list[Row]) -> Panel:
    rows = [
        (
            capitalised(row.name),
            figure(row.crew) + " on each ship" * (row.ships_crewing > 1),
            figure(house_rules.docking_seconds(row)),
        )
        for row in fitted
    ]
    return Panel("Docking", rows, ("Type", "Crew", "Seconds"))


def panels(ship: Worksheet, result: Result) -> list[Panel]:
    costs = {"Purchase price (MCr)": result("purchase_mcr")}
    if (age := ship.spec.trade.age_years) is not None:
        costs[f"Price at age {figure(age)} (MCr)"] = house_rules.value_mcr(ship, result("purchase_mcr"))
    costs |= {
        "Maintenance (Cr a month)": result("maintenance_cr"),
        "Salaries (Cr a month)": result("salaries_cr"),
        "Life support (Cr a month)": result("life_support_cr"),
        "Construction time (days)": figure(result("construction_days"), 1),
    }
    power = {capitalised(what): draw for what, draw in power_budget(ship).items()}
    power |= {"Needed at once": result("power_needed"), "Produced": result("power")}
    found = [Panel("Costs", _rows(costs)), _performance(ship, result), Panel("Power", _rows(power)), _crew(ship)]
    if provided := facilities(ship):
        found.append(Panel("Facilities", _rows({capitalised(what): amount for what, amount in provided.items()})))
    if docking := house_rules.docking_fitted(ship):
        found.append(_docking(docking))
    if sections := section_performance(ship):
        rows = [[each if isinstance(each, str) else figure(each) for each in section.values()] for section in sections]
        found.append(
            Panel("Sections, apart", rows, ("Section", "Tons", "Hull points", "Protection", "Thrust", "Jump", "Power"))
        )
    return found
