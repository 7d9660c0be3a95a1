"""What a station, or a ship with station options, produces; and the starport that it makes (pp. 66-69)."""

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Flag, Value, both, exceeds, negate, plus, tidy, total, where
from hgtools.ledger.kind import ABSENT
from hgtools.ledger.working import figure
from hgtools.ships.sensors import has_sensors
from hgtools.ships.worksheet import Worksheet


def _installed_tons(ship: Worksheet, provides: str) -> Value:
    return total([each.tons for each in ship.fitted if each.row.provides == provides])


def _port_facilities(ship: Worksheet) -> dict[str, tuple[Value, str]]:
    """Return what the station has under each column of the Starports table, and the words for it."""
    refined = plus(ship.provided("tons of fuel refined a day"), ship.provided("tons of fuel processed a day"))
    return {
        "docking_tons": (_installed_tons(ship, "tons of ship docked inside"), "tons of docking space"),
        "fuel_tons_per_day": (refined, "tons of refined fuel a day"),
        "commercial_tons": (_installed_tons(ship, "tons of commercial zones"), "tons of commercial zones"),
        "residential_tons": (_installed_tons(ship, "residents"), "tons of residential zones"),
        "shipyard_tons": (_installed_tons(ship, "tons of ship in the yard"), "tons of shipyard"),
    }


def _has_sensors_for(ship: Worksheet, port: Row) -> Flag:
    return not port.needs_sensors or has_sensors(ship, port.needs_sensors)


def starport(ship: Worksheet) -> Value:
    """Return the code of the best class whose minimums a station meets."""
    if not ship.is_station:
        return ABSENT
    facilities = _port_facilities(ship)
    best: Value = ABSENT
    for port in ship.book.starports:
        meets = _has_sensors_for(ship, port)
        for column, (amount, _) in facilities.items():
            meets = both(meets, negate(exceeds(getattr(port, column), amount)))
        best = where(meets, port.code, best)
    return best


def remark_on_station(ship: Worksheet) -> None:
    ports, code = ship.book.starports, int(starport(ship))
    if code + 1 < len(ports):
        port = ports[code + 1]
        lacks = [
            f"{figure(getattr(port, column) - amount)} more {words}"
            for column, (amount, words) in _port_facilities(ship).items()
            if exceeds(getattr(port, column), amount)
        ]
        lacks += [] if _has_sensors_for(ship, port) else [f"{port.needs_sensors} sensors"]
        ship.ledger.remark(True, f"A class {port.name} starport would need {', '.join(lacks)} (p. 69).")
    listed_tons = total([each.tons for each in ship.fitted if each.row.section == "Common Areas"])
    for_residents = _installed_tons(ship, "residents") * ship.figures.station_common_area_share - listed_tons
    ship.ledger.remark(
        for_residents > 0 and ship.spec.quarters.common_tons is None,
        "Auto common areas cover the staterooms alone. For the residential zones too, "
        f"the book adds {figure(for_residents)} tons (p. 65).",
    )


def _has_globe(ship: Worksheet) -> bool:
    fitted = [entry.item for entry, count in zip(ship.spec.weapons, ship.weapon_counts, strict=True) if count]
    return any(row.name in fitted and row.family.endswith("globe") for row in ship.book.weapons)


def facilities(ship: Worksheet) -> dict[str, float]:
    """Return what one design's systems hold, house or produce."""
    amounts = {what: ship.provided(what) for what in dict.fromkeys(each.row.provides for each in ship.fitted) if what}
    if "Power from solar coating" in amounts:
        amounts["Power from solar coating"] *= ship.configuration.solar_factor
    if mined := amounts.get("tons of minerals a day"):
        amounts |= {f"tons of {mineral.name} a day": mined * mineral.output_share for mineral in ship.book.minerals}
    plants = {goods.plant for goods in ship.book.manufactured_goods}
    for what in dict.fromkeys(each.row.provides for each in ship.fitted if each.row.name in plants):
        amounts[f"{what}, with the trade code"] = amounts[what] * (1 + ship.figures.trade_code_output_bonus)
    if _has_globe(ship):
        capacitor = ship.book.systems["capacitor"]
        in_drive = ship.j_drive.tons * ship.figures.jump_drive_capacitor_share * capacitor.provides_each
        amounts[capacitor.provides] = amounts.get(capacitor.provides, 0) + in_drive
    if ship.is_station:
        amounts["tons of ship docked outside"] = ship.tons * ship.figures.station_external_docking_factor
        amounts["Cr of berthing fees, times 1D"] = ship.book.starports[starport(ship)].berthing_cr_per_die
    return {what: float(tidy(amount)) for what, amount in amounts.items() if amount and what not in _BOOKKEEPING}


_BOOKKEEPING = frozenset({"free pop-up mountings", "sensor arrays", "staterooms"})
