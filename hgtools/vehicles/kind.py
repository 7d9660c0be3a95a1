"""Vehicles, described for studies and views."""

from hgtools.ledger.kind import Advice, Kind, Resource
from hgtools.vehicles import advice, panels, summary
from hgtools.vehicles.armour import armour_by_face
from hgtools.vehicles.columns import COLUMNS
from hgtools.vehicles.entries import named_in
from hgtools.vehicles.evaluator import evaluate
from hgtools.vehicles.faults import VehicleFault
from hgtools.vehicles.listing import list_finder, listing
from hgtools.vehicles.lookups import BOOK
from hgtools.vehicles.model import Modifications, Vehicle
from hgtools.vehicles.worksheet import CR, KPH, SPACES

SECTIONS = (
    "Chassis", "Armour", "Modifications", "Controls", "Drives and Power", "Mobility", "Weapons", "Defences",
    "Environment", "Electronics", "Automation", "Accommodation", "Equipment",
)  # fmt: skip

VEHICLES = Kind(
    names=("vehicle",),
    book=BOOK,
    home="hgtools.vehicles.kind:VEHICLES",
    model=Vehicle,
    evaluate=evaluate,
    faults=VehicleFault,
    columns=COLUMNS,
    resources={"spaces": Resource("Spaces", SPACES), "cr": Resource("Cr", CR)},
    sections=SECTIONS,
    details={
        "skill": summary.skill,
        "modes": summary.modes,
        "armour_faces": armour_by_face,
        "weapons": panels.armament,
    },
    headline=summary.headline,
    closing_rows=summary.closing_rows,
    panels=summary.panels,
    short_names={
        "tl": "tl",
        "chassis": "chassis.type",
        "spaces": "chassis.spaces",
        "options": "chassis.options",
        "wheels": "chassis.wheels",
        "legs": "chassis.legs",
        "armour": "armour.rating",
        "controls": "controls.type",
        "passengers": "crew.passengers",
        "seating": "crew.seating",
        **{f"{name}_steps": f"modifications.{name}" for name in Modifications.__pydantic_fields__},
    },
    choice_titles={"tl": "Tech Level"},
    shown={
        **dict.fromkeys(["spaces", "engine_spaces"], SPACES),
        **dict.fromkeys(["rating", "retrofit"], "{} points"),
        **dict.fromkeys(["wind_kph", "walk_kph"], KPH),
        **dict.fromkeys(["tl", "retrofit_tl"], "TL{}"),
        "cr": CR,
        "kg": "{} kg",
        "size": "{} world size",
        "passengers": "{} passengers",
        "wheels": "{} wheels",
        "legs": "{} legs",
    },
    list_for=list_finder(
        {
            "systems": named_in("system", "systems").table,
            "weapons": named_in("weapon", "mounts", "weapons").table,
            "chassis.options": named_in("option", "options").table,
        }
    ),
    custom_list="systems",
    sliders={"tl": range(19), "armour": range(181), "speed_steps": range(-5, 21), "agility_steps": range(-2, 4)},
    tradeoff=("total_mcr", "speed_kph"),
    explorer_axes=("total_mcr", "speed_kph", "tl"),
    drivers=("chassis.type", "chassis.spaces", "tl"),
    advice=Advice(
        size="spaces",
        spare="cargo_tonnes",
        paid="total_mcr",
        effects=("total_mcr", "cargo_spaces", "armour", "speed_kph", "range_km", "agility"),
        drawbacks=advice.drawbacks,
        upgrades=advice.upgrades,
        thrift={},
    ),
    listing=listing(
        {
            "chassis": "chassis.type",
            "options": "chassis.options",
            "modifications": "modifications",
            "controls": "controls.type",
            "seating": "crew.seating",
            "animals": "team.animal",
            "mounts": "[[weapons]]",
            "weapons": "a mount's weapons",
            "systems": "[[systems]]",
        }
    ),
    shipping="shipping_tons",
)
