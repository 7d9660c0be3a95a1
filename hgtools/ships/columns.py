"""A ship's result columns."""

from hgtools.ledger.arrays import product, tidy
from hgtools.ledger.kind import Column
from hgtools.ships import crew, drives, fuel, hull, money, quarters, stations, weapons
from hgtools.ships.worksheet import MCR, POWER, TONS

COLUMNS = {
    "tl": Column("Tech Level", lambda ship, _: ship.tl, "whole", "less", basic=True, as_chosen=True),
    "tons": Column("Hull (tons)", lambda ship, _: ship.tons, better="less", basic=True, as_chosen=True),
    "hull_points": Column("Hull points", lambda ship, _: hull.hull_points(ship), "whole", basic=True, page=10),
    "protection": Column("Protection", lambda ship, _: ship.protection, "whole", basic=True, page=12),
    "thrust": Column("Thrust", lambda ship, _: ship.thrust, "whole", basic=True, as_chosen=True),
    "jump": Column("Jump", lambda ship, _: ship.jump, "whole", basic=True, as_chosen=True),
    "effective_thrust": Column(
        "Effective Thrust", lambda ship, _: drives.thrust_with(ship, ship.clamped_tons), "whole", basic=True, page=57
    ),
    "effective_jump": Column(
        "Effective jump", lambda ship, _: drives.jump_with(ship, ship.clamped_tons), "whole", basic=True, page=57
    ),
    "cargo_tons": Column("Cargo (tons)", lambda ship, _: ship.cargo_tons, basic=True, shown=TONS, page=25),
    "fuel_tons": Column("Fuel (tons)", lambda ship, _: fuel.fuel_tons(ship), basic=True, shown=TONS, page=18),
    "parsecs": Column("Jump fuel (parsecs)", lambda ship, _: ship.parsecs, basic=True),
    "power": Column("Power produced", lambda ship, _: ship.power, basic=True, shown=POWER, page=17),
    "power_needed": Column(
        "Power needed", lambda ship, _: ship.power_needed, better="less", basic=True, shown="{} Power needed"
    ),
    "crew": Column("Crew", lambda ship, _: ship.crew, "whole", "less", basic=True, page=23),
    "total_mcr": Column(
        "Total cost (MCr)", lambda ship, _: money.total_mcr(ship), better="less", basic=True, shown=MCR, page=25
    ),
    "purchase_mcr": Column(
        "Purchase price (MCr)",
        lambda ship, figure: money.purchase_mcr(ship, figure("total_mcr")),
        better="less",
        basic=True,
        shown=MCR,
        page=8,
    ),
    "maintenance_cr": Column(
        "Maintenance (Cr a month)",
        lambda ship, figure: money.maintenance_cr(ship, figure("purchase_mcr")),
        "whole",
        "less",
        basic=True,
        shown="Cr{}",
        page=25,
    ),
    "armour_type": Column("Armour type", lambda ship, _: ship.armour_type, "name", table="armour", basic=True),
    "power_plant": Column("Power plant", lambda ship, _: ship.power_plant, "name", table="power_plants", basic=True),
    "computer": Column("Computer", lambda ship, _: ship.computer, "name", table="computers", basic=True),
    "sensors": Column("Sensors", lambda ship, _: ship.sensor_grade, "name", table="sensors", basic=True),
    "hardpoints": Column("Hardpoints or firmpoints", lambda ship, _: weapons.weapon_points(ship), "whole", page=26),
    "hardpoints_used": Column("Hardpoints or firmpoints used", lambda ship, _: ship.hardpoints_used, "whole", page=26),
    "processing": Column("Processing", lambda ship, _: ship.processing, "whole"),
    "bandwidth": Column("Bandwidth used", lambda ship, _: ship.bandwidth, "whole", "less", page=73),
    "staterooms": Column("Standard staterooms", lambda ship, _: ship.staterooms, "whole"),
    "common_tons": Column("Common areas (tons)", lambda ship, _: tidy(ship.common_tons)),
    "free_airlocks": Column("Free airlocks", lambda ship, _: hull.free_airlocks(ship), "whole", page=25),
    "salaries_cr": Column(
        "Salaries (Cr a month)", lambda ship, _: crew.salaries_cr(ship), "whole", "less", shown="Cr{}", page=23
    ),
    "life_support_cr": Column(
        "Life support (Cr a month)",
        lambda ship, _: quarters.life_support_cr(ship),
        "whole",
        "less",
        shown="Cr{}",
        page=25,
    ),
    "construction_days": Column(
        "Construction time (days)",
        lambda ship, figure: money.construction_days(ship, figure("total_mcr")),
        better="less",
        shown="{} days",
        page=8,
    ),
    "craft_mcr": Column("Carried craft (MCr)", lambda ship, _: tidy(ship.craft_mcr), better="less"),
    "stores_tons": Column(
        "Stores for 100 days (tons)",
        lambda ship, _: tidy(
            product(ship.tons / ship.figures.hull_tons_per_daily_supply_ton, ship.figures.supply_days)
        ),
        better="less",
        shown=TONS,
        page=53,
    ),
    "turbo": Column("Turbo Thrust", lambda ship, _: ship.turbo, "whole"),
    "loaded_thrust": Column(
        "Thrust fully loaded", lambda ship, _: drives.thrust_with(ship, drives.full_load_tons(ship)), "whole", page=48
    ),
    "loaded_jump": Column("Jump fully loaded", lambda ship, _: drives.loaded_jump(ship), "whole", page=48),
    "starport": Column("Starport class", lambda ship, _: stations.starport(ship), "name", table="starports"),
}
