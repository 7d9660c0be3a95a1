"""The options that have a rule of their own, and when in the design sequence each is fitted."""

from collections.abc import Callable
from typing import Literal

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Flag, Value, both, either, exceeds, negate, plus, product, round_up, total, where
from hgtools.ledger.working import figure, label, quote
from hgtools.ships.faults import ShipFault
from hgtools.ships.hull import free_airlocks
from hgtools.ships.model import System
from hgtools.ships.systems import (
    count_of,
    enter,
    fit_as_listed,
    fit_custom,
    load_ammunition,
    piece_size,
    system_row,
    tons_by_hull,
)
from hgtools.ships.worksheet import Fitted, Installed, Worksheet, counted

type Stage = Literal["before the plant", "after the fuel", "last"]
type Rule = Callable[[Worksheet, System, Row], None]


def fit_systems(ship: Worksheet) -> list[tuple[Stage, Rule, System, Row]]:
    """Fit every system that can be sized before the plant, and return the rest."""
    later: list[tuple[Stage, Rule, System, Row]] = []
    for entry in ship.spec.systems:
        if entry.custom is not None:
            fit_custom(ship, entry)
        elif entry.item in ship.book.ammunition.by_name:
            load_ammunition(ship, entry)
        else:
            row = system_row(ship, entry)
            stage, rule = RULES[row.rule]
            if stage == "before the plant":
                rule(ship, entry, row)
            else:
                later.append((stage, rule, entry, row))
    if ship.fitted:
        _check_together(ship)
    return later


def _following(ship: Worksheet, entry: System, row: Row, served: Installed) -> None:
    """Fit a system whose figures are multiples of another component's."""
    count = count_of(entry)
    tons = product(count, served.tons, row.follows_tons)
    enter(
        ship,
        entry,
        Fitted(row, count, tons, count),
        product(count, served.mcr, row.follows_mcr),
        product(count, served.power, row.follows_power),
    )


def _sensor_array(ship: Worksheet, entry: System, row: Row) -> None:
    _following(ship, entry, row, Installed(ship.sensors.tons, ship.sensors.mcr, ship.sensors.power))


def _emergency_power(ship: Worksheet, entry: System, row: Row) -> None:
    _following(ship, entry, row, ship.plant)
    ship.ledger.check(
        ShipFault.SYSTEM,
        both(count_of(entry) > 0, ship.plant.tons == 0),
        row,
        "an emergency power system needs a power plant",
    )


def _concealed_drive(ship: Worksheet, entry: System, row: Row) -> None:
    drive = ship.m_drive
    _following(ship, entry, row, Installed(quote(drive.tons, "{} t of drive"), quote(drive.mcr, "MCr{} of drive")))
    ship.ledger.check(
        ShipFault.SYSTEM, both(count_of(entry) > 0, drive.tons == 0), row, "there is no manoeuvre drive to conceal"
    )


def _module(ship: Worksheet, entry: System, row: Row) -> None:
    count = count_of(entry)
    tons = product(count, row.tons if entry.tons is None else entry.tons)
    mcr = product(tons, ship.figures.module_mcr_per_ton, ship.configuration.price_factor)
    enter(ship, entry, Fitted(row, count, tons, tons), mcr, line_tons=0)


def _fuel_scoops(ship: Worksheet, entry: System, row: Row) -> None:
    count = count_of(entry)
    enter(
        ship,
        entry,
        Fitted(row, count, 0, count),
        where(ship.configuration.streamlining == "yes", 0, product(count, row.mcr)),
    )


def _barracks(ship: Worksheet, entry: System, row: Row) -> None:
    marines = ship.spec.crew.extra.get("marine", 0)
    if entry.tons is None and entry.count is None:
        tons = product(where(marines > 0, marines, 1), row.tons)
        fit_as_listed(ship, entry, row, (tons, tons))
    else:
        fit_as_listed(ship, entry, row)


def _tow_cable(ship: Worksheet, entry: System, row: Row) -> None:
    tons = tons_by_hull(ship, row) if entry.tons is None else entry.tons
    fit_as_listed(ship, entry, row, (tons, 0 if entry.capacity is None else entry.capacity))


def _collector(ship: Worksheet, entry: System, row: Row) -> None:
    needed = tons_by_hull(ship, row, ship.jump)
    tons = needed if entry.tons is None else entry.tons
    count = count_of(entry)
    enter(ship, entry, Fitted(row, count, product(count, tons), count), product(count, tons, row.mcr_per_ton))
    ship.ledger.check(
        ShipFault.SYSTEM, both(count > 0, ship.jump == 0), row, "a collector needs a jump drive to charge"
    )
    ship.ledger.check(
        ShipFault.SYSTEM_SIZE,
        both(count > 0, exceeds(needed, tons)),
        row,
        lambda: f"a collector for this drive is {counted(needed, 'ton')}: needs {figure(needed - tons)} more",
    )


def _advanced_psionic_shielding(ship: Worksheet, entry: System, row: Row) -> None:
    count, lots = count_of(entry), round_up(ship.tons / ship.figures.advanced_psionic_shielding_lot_tons)
    enter(ship, entry, Fitted(row, count, 0, count), product(count, lots, row.mcr))


def _solar_coating(ship: Worksheet, entry: System, row: Row) -> None:
    fit_as_listed(ship, entry, row)
    for option in ship.hull_options:
        if option.bars_solar_coating:
            ship.ledger.check(
                ShipFault.SYSTEM, count_of(entry) > 0, row, f"a solar coating can't be combined with {option.name}"
            )


def _sensor_station(ship: Worksheet, entry: System, row: Row) -> None:
    fit_as_listed(ship, entry, row)
    most = ship.figures.sensor_station_max_hull_tons
    ship.ledger.check(
        ShipFault.SENSOR_STATIONS,
        both(count_of(entry) > 0, ship.tons > most),
        row,
        lambda: (
            f"sensor stations are for ships of up to {counted(most, 'ton')}: this one, "
            f"{figure(ship.tons - most)} larger, has its own"
        ),
    )


def _priceless(ship: Worksheet, entry: System, row: Row) -> None:
    fit_as_listed(ship, entry, row)
    ship.ledger.check(
        ShipFault.UNPRICED,
        both(count_of(entry) > 0, entry.mcr is None),
        row,
        f'the book sets no price on "{entry.item}", so it counts as free: give its entry one, as mcr',
    )


def _craft_handling(ship: Worksheet, entry: System, row: Row) -> None:
    size = piece_size(ship, entry, row)
    fit_as_listed(ship, entry, row, size)
    capacity = size[1]
    small_craft = [each for each in ship.spec.craft if each.carried.is_small_craft]
    serves_some: Flag = False
    for each in small_craft:
        serves_some = either(serves_some, both(each.count > 0, negate(exceeds(each.carried.tons, capacity))))

    def miss() -> str:
        smallest = min(each.carried.tons for each in small_craft if each.count)
        return (
            f"the {row.name} serves craft of {counted(capacity, 'ton')}, and the smallest carried is "
            f"{figure(smallest)}: its capacity needs {figure(smallest - capacity)} more"
        )

    useless = both(both(count_of(entry) > 0, ship.small_craft > 0), negate(serves_some))
    ship.ledger.check(ShipFault.CRAFT_HANDLING, useless, row, miss)


def _metal_hydride(ship: Worksheet, entry: System, row: Row) -> None:
    """With a size, it is a tank of its own. With none, it replaces the ship's tanks, which are on the sheet already."""
    if entry.capacity is not None or entry.tons is not None:
        fit_as_listed(ship, entry, row)
        return
    count, fuel_tons = count_of(entry), quote(ship.fuel_tons, "{} t of fuel")
    converted = product(fuel_tons, where(count > 0, 1, 0))
    tons = product(converted, row.tons_per_capacity - 1)
    enter(ship, entry, Fitted(row, count, tons, 0), product(converted, row.mcr_per_capacity))


def _fuel_tank_compartment(ship: Worksheet, entry: System, row: Row) -> None:
    count = count_of(entry)
    tons = product(count, row.tons if entry.tons is None else entry.tons)
    enter(ship, entry, Fitted(row, count, tons, tons), product(tons, row.mcr_per_ton), line_tons=0)
    hidden = total([each.units for each in ship.fitted if each.row.rule == row.rule])
    ship.ledger.check(
        ShipFault.SYSTEM_SIZE,
        exceeds(hidden, ship.fuel_tons),
        row,
        lambda: (
            f"the fuel tank compartments are {counted(hidden - ship.fuel_tons, 'ton')} larger than the tanks "
            "that hide them"
        ),
    )


def _cargo_crane(ship: Worksheet, entry: System, row: Row) -> None:
    step_tons, lot_tons = ship.figures.crane_step_tons, ship.figures.crane_lot_tons
    if entry.tons is not None:
        tons: Value = entry.tons
    else:
        # Left to size itself, a crane serves the hold that remains once it is in.
        load = (
            entry.capacity if entry.capacity is not None else label(ship.tons_before_cranes - row.tons, "{} t of hold")
        )
        lots = round_up(load / (lot_tons if entry.capacity is not None else lot_tons + step_tons))
        tons = plus(row.tons, where(exceeds(lot_tons, load), 0, lots * step_tons))
    fit_as_listed(ship, entry, row, (tons, tons))


def _check_together(ship: Worksheet) -> None:
    provides = {each.row.provides for each in ship.fitted}
    for what, available, words, page in (
        ("sensor arrays", lambda: ship.spec.sensors.count, "each array serves one sensor suite", 55),
        (
            "tons of drop tanks",
            lambda: ship.provided("tons of drop tank mounts"),
            "each ton of drop tank needs a ton of mount capacity",
            48,
        ),
        ("booby traps", lambda: _airlocks(ship), "each booby trap needs an airlock", 59),
    ):
        if what in provides:
            _check_supported(ship, ship.provided(what), available(), words, page)


def _airlocks(ship: Worksheet) -> Value:
    return plus(free_airlocks(ship), *[each.count for each in ship.fitted if each.row.rule == "airlock"])


def _check_supported(ship: Worksheet, wanted: Value, available: Value, words: str, page: int) -> None:
    ship.ledger.check(
        ShipFault.SYSTEM,
        exceeds(wanted, available),
        page,
        lambda: (
            f"{words}: the ship has {figure(wanted)} for {figure(available)}, {figure(wanted - available)} too many"
        ),
    )


RULES: dict[str, tuple[Stage, Rule]] = {
    "": ("before the plant", fit_as_listed),
    "advanced psionic shielding": ("before the plant", _advanced_psionic_shielding),
    "airlock": ("before the plant", fit_as_listed),
    "barracks": ("before the plant", _barracks),
    "built in": ("before the plant", fit_as_listed),
    "collector": ("before the plant", _collector),
    "concealed drive": ("before the plant", _concealed_drive),
    "craft handling": ("before the plant", _craft_handling),
    "docking": ("before the plant", fit_as_listed),
    "fuel scoops": ("before the plant", _fuel_scoops),
    "module": ("before the plant", _module),
    "priceless": ("before the plant", _priceless),
    "sensor array": ("before the plant", _sensor_array),
    "sensor station": ("before the plant", _sensor_station),
    "solar coating": ("before the plant", _solar_coating),
    "tow cable": ("before the plant", _tow_cable),
    "emergency power": ("after the fuel", _emergency_power),
    "fuel tank compartment": ("after the fuel", _fuel_tank_compartment),
    "metal hydride": ("after the fuel", _metal_hydride),
    "cargo crane": ("last", _cargo_crane),
}
