"""How the components of vehicles and suits are listed, searched and added by name."""

from collections.abc import Callable, Mapping

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import unknown
from hgtools.catalogue.table import Row, Table
from hgtools.errors import InputError
from hgtools.ledger.kind import Listing
from hgtools.ledger.model import Source
from hgtools.ledger.wording import counted

_PHRASES: dict[str, str | Callable[[Row], str]] = {
    "chassis": "for {}",
    "not_for": "not for {}",
    "spaces": lambda row: counted(row.spaces, "Space"),
    "slots": lambda row: counted(row.slots, "Slot"),
    "spaces_share": "{} of the Spaces",
    "spaces_per_unit": "{} Spaces a unit",
    "cr": "Cr{}",
    "cr_per_space": "Cr{} a Space",
    "cr_per_vehicle_space": "Cr{} a Space of the vehicle",
    "cr_per_weapon_space": "Cr{} a Space of weapons",
    "cr_per_hull": "Cr{} a point of Hull",
    "cr_per_unit": "Cr{} a unit",
    "base_share": "{} of the Base Cost",
    "speed_factor": "Speed x{}",
    "range_factor": "Range x{}",
    "spaces_per_band": "{} Spaces a band added",
    "slots_per_band": "{} Slots a band added",
    "band_factor": "price x{} a band added",
    "tl_price_share": "price +{} every three TLs",
    "features": "takes {}",
    "band": "{} range",
    "damage": "{}",
    "effect": "{}",
    "lost": "the source has lost its {}: give custom",
}
_NOT_FIGURES = frozenset({"item", "slot", "group", "groups", "provides", "sized_by", "starts_at", "grade", "mode"})


def listing(goes_in: Mapping[str, str]) -> Listing:
    """Return a listing of some tables, given where each one's rows go in a design file."""

    def place(table: str, row: Row) -> tuple[str, str]:
        sized_by = vars(row).get("sized_by")
        if sized_by:
            return goes_in[table], "the Hull" if sized_by == "hull" else f"capacity ({sized_by})"
        return goes_in[table], "count" if goes_in[table][0] == "[" else "spaces" if table == "chassis" else ""

    sources = "The Vehicle SRD has no pages, so its headings are given."
    return Listing(tuple(goes_in), place, _PHRASES, _NOT_FIGURES, sources)


def list_finder(lists: Mapping[str, Callable[[Book], Table]]) -> Callable[[str, Source], tuple[str, str]]:
    """Return a function that gives the list in which a named component goes, and its name there."""

    def list_for(item: str, source: Source) -> tuple[str, str]:
        for path, table in lists.items():
            if row := table(source.book).find(item):
                return path, row.name
        known = [name for table in lists.values() for name in table(source.book).names]
        raise InputError(unknown("component", item, known))

    return list_for
