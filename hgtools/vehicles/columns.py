"""A vehicle's result columns, and those that a suit has too."""

from hgtools.ledger.arrays import at_least, product, round_nearest, tidy
from hgtools.ledger.kind import Column
from hgtools.vehicles import chassis, lookups, movement
from hgtools.vehicles.components import total_cr
from hgtools.vehicles.weapons import stealth_class
from hgtools.vehicles.worksheet import CR, KM, KPH, SPACES, srd

KG_A_TONNE = 1_000
CR_AN_MCR = 1_000_000

TL = Column("Tech Level", lambda build, _: build.tl, "whole", "less", basic=True)
PRICES = {
    "total_mcr": Column(
        "Total cost (MCr)",
        lambda _, figure: figure("price_cr") / CR_AN_MCR,
        better="less",
        basic=True,
        shown="MCr{}",
        page=srd("Modifications"),
    ),
    "price_cr": Column(
        "Price (Cr)", lambda build, _: total_cr(build), "whole", "less", shown=CR, page=srd("Modifications")
    ),
    "base_cr": Column(
        "Base Cost (Cr)",
        lambda build, _: round_nearest(build.base_cr),
        "whole",
        "less",
        shown=CR,
        page=srd("Modifications"),
    ),
}
_HULL = srd("Structure and Hull")

COLUMNS = {
    "tl": TL,
    "chassis": Column("Chassis", lambda vehicle, _: vehicle.code, "name", table="chassis", basic=True),
    "spaces": Column("Spaces", lambda vehicle, _: vehicle.size, "whole", "less", basic=True),
    "hull": Column("Hull", lambda vehicle, _: vehicle.hull, "whole", basic=True, page=_HULL),
    "structure": Column("Structure", lambda vehicle, _: vehicle.structure, "whole", basic=True, page=_HULL),
    "armour": Column("Armour", lambda vehicle, _: vehicle.armour, "whole", basic=True),
    "speed_kph": Column(
        "Speed (km/h)", lambda vehicle, _: vehicle.speed_kph, basic=True, shown=KPH, page=srd("Speed and Range")
    ),
    "range_km": Column(
        "Range (km)", lambda vehicle, _: vehicle.range_km, basic=True, shown=KM, page=srd("Speed and Range")
    ),
    "agility": Column(
        "Agility", lambda vehicle, _: vehicle.agility, "whole", basic=True, page=srd("Universal Modifications")
    ),
    "crew": Column("Crew", lambda vehicle, _: vehicle.crew, "whole", "less", basic=True, page=srd("Crew Sizes")),
    "passengers": Column("Passengers", lambda vehicle, _: vehicle.spec.crew.passengers, "whole", basic=True),
    "cargo_spaces": Column(
        "Cargo (Spaces)", lambda vehicle, _: vehicle.spare, basic=True, shown=SPACES, page=srd("Spaces")
    ),
    "cargo_tonnes": Column(
        "Cargo (tonnes)",
        lambda vehicle, _: tidy(product(vehicle.spare, vehicle.figures.cargo_kg_per_space) / KG_A_TONNE),
        basic=True,
        shown="{} tonnes",
        page="hgtools ruling",
    ),
    "shipping_tons": Column(
        "Shipping Size (tons)",
        lambda vehicle, _: tidy(chassis.shipping_tons(vehicle)),
        better="less",
        basic=True,
        shown="{} t",
        page=srd("the chassis' table"),
    ),
    **PRICES,
    "controls": Column("Controls", lambda vehicle, _: vehicle.controls, "name", table="controls"),
    "protection": Column("Armour with any retrofit", lambda vehicle, _: vehicle.protection, "whole"),
    "cruise_kph": Column(
        "Cruising speed (km/h)", lambda vehicle, _: tidy(product(vehicle.speed_kph, vehicle.figures.cruise_speed_share))
    ),
    "off_road_kph": Column("Off-road speed (km/h)", lambda vehicle, _: tidy(movement.off_road_kph(vehicle))),
    "mass_kg": Column(
        "Mass (kg)",
        lambda vehicle, _: tidy(chassis.mass_kg(vehicle)),
        better="less",
        shown="{} kg",
        page=srd("Vehicle Mass"),
    ),
    "size_dm": Column(
        "Size DM", lambda vehicle, _: lookups.band(vehicle.book, "size_dms", vehicle.hull).dm, "whole", "less"
    ),
    "stealth": Column("Stealth class", lambda vehicle, _: stealth_class(vehicle), "whole"),
    "towing_kg": Column(
        "Towing (kg)", lambda vehicle, _: product(vehicle.chassis.towing_kg, movement.towing_factor(vehicle))
    ),
    "slung_kg": Column(
        "Slung load (kg)",
        lambda vehicle, _: tidy(product(at_least(vehicle.spare, 0), vehicle.summed("slung_kg_per_space"))),
    ),
    "takeoff_m": Column("Take-off run (m)", lambda vehicle, _: movement.runway_m(vehicle, "takeoff_m"), better="less"),
    "landing_m": Column("Landing run (m)", lambda vehicle, _: movement.runway_m(vehicle, "landing_m"), better="less"),
    "safe_depth_m": Column("Safe depth (m)", lambda vehicle, _: movement.depth_m(vehicle, "safe_depth_m")),
    "crush_depth_m": Column("Crush depth (m)", lambda vehicle, _: movement.depth_m(vehicle, "crush_depth_m")),
    "envelope_tons": Column("Envelope (tons)", lambda vehicle, _: tidy(vehicle.envelope_tons), better="less"),
    "strength_needed": Column("Strength needed", lambda vehicle, _: vehicle.strength_needed, "whole", "less"),
    "track_cr_per_km": Column(
        "Level track (Cr a km)", lambda vehicle, _: chassis.track_cr_per_km(vehicle), better="less"
    ),
}
