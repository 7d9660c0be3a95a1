"""A warship's result columns."""

from hgtools.ledger.arrays import tidy, tidy_total
from hgtools.ledger.kind import Column
from hgtools.warships import drives, hull, systems
from hgtools.warships.worksheet import MCR, POINTS, POWER, page


def _provided(title: str, what: str) -> Column:
    return Column(title, lambda ship, _: tidy(ship.provided(what)))


def _people(title: str, what: str, *, basic: bool = False) -> Column:
    return Column(title, lambda ship, _: ship.provided(what), "whole", basic=basic)


COLUMNS = {
    "pl": Column("Progress Level", lambda ship, _: ship.pl, "whole", "less", basic=True),
    "hull": Column("Hull", lambda ship, _: ship.hull_code, "name", table="hulls", basic=True),
    "hull_points": Column(
        "Hull points", lambda ship, _: ship.available_points, better="less", basic=True, shown=POINTS, page=page(55)
    ),
    "used_hull_points": Column(
        "Hull points used",
        lambda ship, _: tidy_total(ship.ledger.entries["hull_points"]),
        better="less",
        basic=True,
        shown=POINTS,
        page=page(101),
    ),
    "spare_hull_points": Column(
        "Spare hull points", lambda ship, _: ship.spare_points, basic=True, shown=POINTS, page=page(101)
    ),
    "protection": Column("Mean armour roll", lambda ship, _: tidy(ship.plating.protection), basic=True),
    "acceleration": Column("Acceleration", lambda ship, _: ship.acceleration, basic=True),
    "ftl_rating": Column("FTL rating", lambda ship, _: tidy(ship.ftl_rating), basic=True),
    "power": Column("Power produced", lambda ship, _: ship.power, basic=True, shown=POWER, page=page(60)),
    "power_needed": Column(
        "Power needed",
        lambda ship, _: ship.power_needed,
        better="less",
        basic=True,
        shown="{} Power needed",
        page=page(101),
    ),
    "weapon_points": Column("Hull points of weapons", lambda ship, _: tidy(ship.provided("weapon points")), basic=True),
    "crew": Column("Crew", lambda ship, _: ship.crew, "whole", "less", basic=True),
    "stores_days": Column(
        "Stores (days)", lambda ship, _: systems.stores_days(ship), "whole", basic=True, shown="{} days", page=page(69)
    ),
    "total_mcr": Column(
        "Total cost (millions)",
        lambda ship, _: tidy_total(ship.ledger.entries["mcr"]),
        better="less",
        basic=True,
        shown=MCR,
        page=page(101),
    ),
    "armour": Column("Armour weight", lambda ship, _: ship.armour_weight, "name", table="armour_weights", basic=True),
    "armour_type": Column("Armour type", lambda ship, _: ship.armour_type, "name", table="armour_types", basic=True),
    "power_plant": Column("Power plant", lambda ship, _: ship.power_plant, "name", table="power_plants", basic=True),
    "engine": Column("Engine", lambda ship, _: ship.engine, "name", table="engines", basic=True),
    "ftl_drive": Column("FTL drive", lambda ship, _: ship.ftl_drive, "name", table="ftl_drives", basic=True),
    "best_ftl_rating": Column(
        "FTL rating on full power", lambda ship, _: drives.best_ftl_rating(ship), shown="{} light-years", page=page(66)
    ),
    "plant_points": Column("Hull points of power plant", lambda ship, _: tidy(ship.plant_points), better="less"),
    "engine_points": Column("Hull points of engines", lambda ship, _: tidy(ship.engine_points), better="less"),
    "plant_fuel_days": Column("Power plant fuel (days)", lambda ship, _: ship.fuel_days["plant"]()),
    "engine_fuel_days": Column(
        "Engine fuel (days)", lambda ship, _: ship.fuel_days["engines"]() if ship.spec.engines else 0
    ),
    "guns": _people("Guns", "guns"),
    "berths": _people("Berths", "berths"),
    "sleepers": _people("Places in suspension", "sleepers"),
    "airlocks": _people("Airlocks", "airlocks"),
    "evacuation": _provided("Evacuation (people)", "evacuation"),
    "cargo_m3": _provided("Cargo (cubic metres)", "cargo"),
    "hangar_points": _provided("Hangar (hull points of craft)", "hangar"),
    "shield_points": _provided("Ablative shield points", "shield_points"),
    "manoeuvre": Column("Manoeuvrability class", lambda ship, _: ship.hull.manoeuvre, "whole"),
    "target": Column("Target modifier (steps)", lambda ship, _: ship.hull.target, "whole"),
    "needs_major_shipyard": Column(
        "Needs a major shipyard", lambda ship, _: hull.needs_major_shipyard(ship) * 1, "whole", "less"
    ),
}
