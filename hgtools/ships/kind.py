"""High Guard's ships, modules and stations, described for studies and views."""

from hgtools.catalogue.names import unknown
from hgtools.catalogue.table import Table
from hgtools.errors import InputError
from hgtools.ledger.kind import Kind, Resource
from hgtools.ledger.model import Source
from hgtools.ships import parts, summary
from hgtools.ships.advice import ADVICE
from hgtools.ships.breakaway import section_performance
from hgtools.ships.columns import COLUMNS
from hgtools.ships.evaluator import evaluate
from hgtools.ships.faults import ShipFault
from hgtools.ships.listing import LISTING
from hgtools.ships.model import BOOK, Ship
from hgtools.ships.stations import facilities
from hgtools.ships.worksheet import MCR, POWER, TONS

SECTIONS = (
    "Hull", "Armour", "M-Drive", "R-Drive", "J-Drive", "Power Plant", "Fuel Tanks", "Bridge", "Computer", "Sensors",
    "Weapons", "Ammunition", "Screens", "Armoured Bulkheads", "Craft", "Systems", "Staterooms", "Software",
    "Common Areas",
)  # fmt: skip


def _list_for(item: str, source: Source) -> tuple[str, str]:
    book = source.book
    lists: list[tuple[str, Table]] = [
        ("systems", book.derived(parts.system_names)),
        ("weapons", book.derived(parts.fittings)),
        ("weapons", book.derived(parts.turret_weapons)),
        ("craft", book.carried_vehicles),
        ("computer.software", book.software),
        ("hull.options", book.hull_options),
        ("bridge.options", book.bridge_options),
        ("computer.options", book.computer_options),
    ]
    for path, table in lists:
        if row := table.find(item):
            return path, row.name
    if book.drives.find(item):
        raise InputError(f'"{item}" is a drive: set its rating, as in replace(thrust=2, turbo=1, jump=1)')
    try:
        return "craft", source.carried(item)[0]
    except LookupError:
        known = [*(name for _, table in lists for name in table.names), *source.library_names()]
        raise InputError(unknown("component", item, known)) from None


SHIPS = Kind(
    names=("ship", "module", "station"),
    book=BOOK,
    home="hgtools.formats.kinds:SHIPS",
    model=Ship,
    evaluate=evaluate,
    faults=ShipFault,
    columns=COLUMNS,
    resources={"tons": Resource("Tons", TONS), "mcr": Resource("MCr", MCR), "power": Resource("Power", POWER)},
    sections=SECTIONS,
    details={
        "crew_roles": summary.crew_roles,
        "departments": summary.departments,
        "power_budget": summary.power_budget,
        "facilities": facilities,
        "sections": section_performance,
    },
    headline=summary.headline,
    closing_rows=summary.closing_rows,
    panels=summary.panels,
    short_names={
        "tl": "tl",
        "tons": "hull.tons",
        "configuration": "hull.configuration",
        "armour": "armour.points",
        "armour_type": "armour.type",
        "thrust": "m_drive.thrust",
        "turbo": "turbo_drive.thrust",
        "jump": "j_drive.jump",
        "power_plant": "power_plant.type",
        "power": "power_plant.power",
        "computer": "computer.model",
        "sensors": "sensors.grade",
        "weeks": "fuel.weeks",
        "parsecs": "fuel.parsecs",
        "staterooms": "quarters.staterooms",
    },
    choice_titles={
        "tl": "Tech Level",
        "armour": "Armour points",
        "weeks": "Weeks of fuel",
        "route": "Route (parsecs)",
        "age_years": "Age (years)",
        "refit_mcr": "Last refit (MCr)",
        "refit_age_years": "Years since the refit",
    },
    shown={
        **dict.fromkeys(
            ["tons", "rated_tons", "modular_tons", "spun_tons", "extra_tons", "common_tons", "capacity"], TONS
        ),
        "tl": "TL{}",
        "points": "{} points",
        "power": POWER,
        "mcr": MCR,
        "refit_mcr": "MCr{} refit",
        "thrust": "{} Thrust",
        "jump": "{} parsecs",
        "parsecs": "{} parsecs",
        "weeks": "{} weeks",
        "hours": "{} hours",
        "share": "{%}",
        "load": "{%} load",
        "high": "{} high",
        "middle": "{} middle",
        "salaries": "Cr{}",
    },
    list_for=_list_for,
    custom_list="systems",
    sliders={"tl": range(7, 19), "thrust": range(12), "jump": range(7), "armour": range(21)},
    tradeoff=("total_mcr", "cargo_tons"),
    explorer_axes=("total_mcr", "thrust", "jump"),
    drivers=("hull.tons", "tl", "j_drive.jump", "m_drive.thrust"),
    advice=ADVICE,
    listing=LISTING,
    zero_means_none=frozenset({"m_drive.thrust", "r_drive.thrust"}),
)
