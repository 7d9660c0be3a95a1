"""How a warship's components are listed and searched."""

from hgtools.catalogue.table import Row
from hgtools.ledger.kind import Listing
from hgtools.warships.parts import SYSTEM_SECTIONS

_PLACES = {
    "hulls": ("hull.type", ""),
    "facilities": ("facility.type", ""),
    "armour": ("armour.weight and armour.type", ""),
    "power_plants": ("power_plant.type", "hull_points"),
    "engines": ("engines.type", "acceleration"),
    "ftl_drives": ("ftl_drive.type", ""),
    "weapons": ("[[weapons]]", "count"),
    "launchers": ("[[weapons]]", "count"),
    "mounts": ("a weapon's mount", ""),
    "ordnance": ("[[ordnance]]", "count"),
    "warheads": ("a round's warhead", ""),
    "guidance": ("a round's guidance", ""),
    **dict.fromkeys(SYSTEM_SECTIONS, ("[[systems]]", "count")),
}


def _place(table: str, row: Row) -> tuple[str, str]:
    cells, (goes_in, sized_by) = vars(row), _PLACES[table]
    if serves := cells.get("links_to"):
        return "a weapon's fire_control" if serves == "weapon" else "a sensor's control", ""
    if table == "ftl_drives":
        return goes_in, {"size": "hull_percent", "fuel": "fuel_percent"}.get(row.rated_by, "the hull")
    if cells.get("hull_share") or cells.get("grows_every"):
        return goes_in, "the hull"
    return goes_in, "hull_points" if cells.get("extra_capacity") else sized_by


LISTING = Listing(
    tables=tuple(_PLACES),
    place=_place,
    phrases={"pl": "PL{}", "mcr": "MCr{}", "hull_points": "{} hull points", "hull_share": "{} of the hull"},
    not_figures=frozenset({"role", "category", "symbol", "material", "weight", "five_percent", "ten_percent"}),
    sources="Pages are those of Alternity *Warships*.",
)
