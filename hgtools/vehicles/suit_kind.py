"""Battle dress, described for studies and views."""

from collections.abc import Iterator, Mapping
from typing import Any

from hgtools.ledger.kind import Advice, Column, Kind, Panel, Resource, Result, Upgrade
from hgtools.vehicles import advice, suits
from hgtools.vehicles.columns import PRICES, TL
from hgtools.vehicles.entries import named_in
from hgtools.vehicles.faults import VehicleFault
from hgtools.vehicles.kind import SECTIONS
from hgtools.vehicles.listing import list_finder, listing
from hgtools.vehicles.lookups import BOOK
from hgtools.vehicles.panels import Mode, armament, equipment_panels, figures_panel, mode, part_mode, signed, written
from hgtools.vehicles.suit_model import ARMS, Suit, SuitModifications
from hgtools.vehicles.suits import SuitBuild
from hgtools.vehicles.worksheet import CR, KPH, SLOTS, srd

_MODIFIED = srd("Battle Dress: Modifications")
_SYSTEMS = (
    ("basic communicator", "standard communicator", "advanced communicator"),
    ("basic camo", "active camo", "looking glass"),
    ("medikit", "advanced medikit"),
    ("armoured coveralls",),
    ("grav pack",),
)

COLUMNS = {
    "tl": TL,
    "chassis": Column("Chassis", lambda suit, _: suit.code, "name", table="suit_chassis", basic=True),
    "slots": Column("Slots", lambda suit, _: suit.size, "whole", basic=True),
    "spare_slots": Column("Spare Slots", lambda suit, _: suit.spare, basic=True, shown=SLOTS, page=_MODIFIED),
    "armour": Column("Armour", lambda suit, _: suit.armour, "whole", basic=True),
    "protection": Column("Armour with any coveralls", lambda suit, _: suit.protection, "whole", basic=True),
    "strength": Column("Strength modifier", lambda suit, _: suit.strength, "whole", basic=True, page=_MODIFIED),
    "dexterity": Column("Dexterity modifier", lambda suit, _: suit.dexterity, "whole", basic=True, page=_MODIFIED),
    "walk_kph": Column("Walking speed (km/h)", lambda suit, _: suit.walk_kph, basic=True),
    "speed_kph": Column("Running speed (km/h)", lambda suit, _: suit.speed_kph, basic=True, shown=KPH, page=_MODIFIED),
    "duration_hours": Column(
        "Duration (hours)", lambda suit, _: suit.duration_hours, basic=True, shown="{} hours", page=_MODIFIED
    ),
    "crew": Column("Crew", lambda suit, _: suits.wearers(suit), "whole", "less", basic=True),
    "shipping_tons": Column(
        "Shipping Size (tons)",
        lambda suit, _: suit.chassis.shipping_tons,
        better="less",
        basic=True,
        shown="{} t",
        page=srd("the chassis' table"),
    ),
    **PRICES,
    "stealth": Column("Stealth class", lambda suit, _: suit.summed("stealth"), "whole"),
    "safe_depth_m": Column("Safe depth (m)", lambda suit, _: suits.depth_m(suit, suit.figures.suit_safe_depth_m)),
    "crush_depth_m": Column("Crush depth (m)", lambda suit, _: suits.depth_m(suit, suit.figures.suit_crush_depth_m)),
}


def _modes(suit: SuitBuild) -> list[Mode]:
    """Return each way that it moves. Its Range is as far as it gets before its power runs out."""
    hours = suit.duration_hours
    found = [mode(name, kph, kph * hours) for name, kph in (("Walking", suit.walk_kph), ("Running", suit.speed_kph))]
    for part in (part for part in suit.parts if part.row.mode):
        kph = part_mode(part, suit.speed_kph, 0)["speed_kph"]
        found.append(part_mode(part, suit.speed_kph, kph * hours))
    return found


def _closing_rows(result: Result) -> list[tuple[str, Mapping[str, float]]]:
    return [
        ("Spare", {"slots": result("spare_slots")}),
        ("Total", {"slots": result("slots"), "cr": result("price_cr")}),
    ]


def _panels(suit: SuitBuild, result: Result) -> list[Panel]:
    rows: dict[str, Any] = {
        "Armour": suit.protection,
        "STR modifier": signed(suit.strength),
        "DEX modifier": signed(suit.dexterity),
        "Damage": suit.chassis.damage,
        "Duration (hours)": suit.duration_hours,
        "Small arms": suit.chassis.small_arms,
        "Base Cost (Cr)": result("base_cr"),
        "Price (Cr)": result("price_cr"),
        "Shipping Size (tons)": result("shipping_tons"),
        "Seat in a vehicle (Spaces)": suit.chassis.seat and suit.book.systems[suit.chassis.seat].spaces,
    }
    extras = {
        "Stealth DM": result("stealth") and signed(result("stealth")),
        "Safe depth (m)": result("safe_depth_m"),
        "Crush depth (m)": result("crush_depth_m"),
        "STR, DEX and END, unmodified": suit.has("automation") and suit.figures.average_strength,
    }
    moves = [(each["mode"], written(each["speed_kph"]), written(each["range_km"])) for each in _modes(suit)]
    return [
        figures_panel("Suit", rows | {what: amount for what, amount in extras.items() if amount}),
        Panel("Movement", moves, ("", "Speed (km/h)", "Range (km)")),
        *equipment_panels(suit),
    ]


def _upgrades(suit: SuitBuild) -> Iterator[Upgrade]:
    most = suit.performance.most_armour + suit.figures.heavy_armour_points * suit.figures.heavy_armour_steps
    yield advice.levels("armour", "armour.rating", range(int(suit.armour) + 1, int(most) + 1))
    yield from advice.steps_up(suit, ("strength", "dexterity", "speed", "duration"))
    yield from advice.better_systems(suit, _SYSTEMS)


SUITS = Kind(
    names=("battle dress",),
    book=BOOK,
    home="hgtools.vehicles.suit_kind:SUITS",
    model=Suit,
    evaluate=suits.evaluate,
    faults=VehicleFault,
    columns=COLUMNS,
    resources={"slots": Resource("Slots", SLOTS), "cr": Resource("Cr", CR)},
    sections=SECTIONS,
    details={"modes": _modes, "weapons": armament},
    headline=lambda suit: f"TL{suit.tl}, {suit.chassis.name} battle dress",
    closing_rows=_closing_rows,
    panels=_panels,
    short_names={
        "tl": "tl",
        "chassis": "chassis.type",
        "armour": "armour.rating",
        **{f"{name}_steps": f"modifications.{name}" for name in SuitModifications.__pydantic_fields__},
    },
    choice_titles={"tl": "Tech Level"},
    shown={"tl": "TL{}", "rating": "{} points", "cr": CR, "slots": SLOTS},
    list_for=list_finder({"systems": named_in("system", "suit_systems").table, "weapons": ARMS.table}),
    custom_list="systems",
    sliders={"tl": range(9, 17), "armour": range(39), "strength_steps": range(11), "speed_steps": range(-2, 11)},
    tradeoff=("total_mcr", "armour"),
    explorer_axes=("total_mcr", "armour", "tl"),
    drivers=("chassis.type", "tl", "armour.rating"),
    advice=Advice(
        size="slots",
        spare="spare_slots",
        paid="total_mcr",
        effects=("total_mcr", "spare_slots", "protection", "strength", "dexterity", "speed_kph", "duration_hours"),
        drawbacks=advice.steps_down,
        upgrades=_upgrades,
        thrift={},
        sized_by={"chassis": "all"},
    ),
    listing=listing(
        {
            "suit_chassis": "chassis.type",
            "suit_modifications": "modifications",
            "suit_weapons": "[[weapons]]",
            "suit_systems": "[[systems]]",
        }
    ),
    shipping="shipping_tons",
)
