"""Alternity Warships' ships, stations and bases, described for studies and views."""

from hgtools.catalogue.names import unknown
from hgtools.errors import InputError
from hgtools.ledger.kind import Kind, Resource
from hgtools.ledger.model import Source
from hgtools.warships import entries, parts, summary
from hgtools.warships.advice import ADVICE
from hgtools.warships.anatomy import anatomy
from hgtools.warships.columns import COLUMNS
from hgtools.warships.evaluator import evaluate
from hgtools.warships.faults import WarshipFault
from hgtools.warships.listing import LISTING
from hgtools.warships.model import BOOK, Warship
from hgtools.warships.worksheet import MCR, POINTS, POWER

SECTIONS = (
    "Hull", "Armour", "Power Plant", "Engines", "FTL Drive", "Fuel Tanks", "Support", "Weapons", "Ordnance",
    "Defences", "Command", "Sensors", "Installations", "Craft",
)  # fmt: skip


def _list_for(item: str, source: Source) -> tuple[str, str]:
    book = source.book
    lists = {"systems": book.derived(parts.systems), **entries.other_lists(book), "craft": book.hulls}
    for path, table in lists.items():
        if row := table.find(item):
            return path, row.name
    try:
        return "craft", source.carried(item)[0]
    except LookupError:
        known = [name for table in lists.values() for name in table.names]
        raise InputError(entries.home_of(item, book) or unknown("component", item, known)) from None


WARSHIPS = Kind(
    names=("warship",),
    book=BOOK,
    home="hgtools.warships.kind:WARSHIPS",
    model=Warship,
    evaluate=evaluate,
    faults=WarshipFault,
    columns=COLUMNS,
    resources={
        "hull_points": Resource("Hull points", POINTS),
        "power": Resource("Power", POWER),
        "mcr": Resource("MCr", MCR),
    },
    sections=SECTIONS,
    details={
        "damage_tracks": summary.damage_tracks,
        "power_budget": summary.power_budget,
        "tracking": summary.tracking,
    },
    headline=summary.headline,
    closing_rows=summary.closing_rows,
    panels=summary.panels,
    short_names={
        "pl": "pl",
        "hull": "hull.type",
        "armour": "armour.weight",
        "armour_type": "armour.type",
        "power_plant": "power_plant.type",
        "plant_points": "power_plant.hull_points",
        "fuel_days": "power_plant.fuel_days",
        "engine": "engines.type",
        "acceleration": "engines.acceleration",
        "engine_percent": "engines.hull_percent",
        "ftl_drive": "ftl_drive.type",
        "ftl_percent": "ftl_drive.hull_percent",
        "crew": "crew",
    },
    choice_titles={
        "pl": "Progress Level",
        "fuel_days": "Days of fuel",
        "engine_percent": "Engines (% of hull)",
        "ftl_percent": "FTL drive (% of hull)",
    },
    shown={
        "pl": "PL{}",
        "hull_points": POINTS,
        "power": POWER,
        "mcr": MCR,
        "fuel_days": "{} days",
        "guns": "{} guns",
        "crew": "{} crew",
    },
    list_for=_list_for,
    custom_list="systems",
    sliders={"pl": range(6, 10), "acceleration": range(13)},
    tradeoff=("total_mcr", "spare_hull_points"),
    explorer_axes=("total_mcr", "acceleration", "pl"),
    drivers=("hull.type", "pl", "engines.acceleration"),
    advice=ADVICE,
    listing=LISTING,
    anatomy=anatomy,
)
