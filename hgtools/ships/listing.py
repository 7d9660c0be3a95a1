"""How a ship's components are listed and searched."""

from hgtools.catalogue.table import Row
from hgtools.ledger.kind import Listing
from hgtools.ledger.working import figure
from hgtools.ships.entries import size_keys

# Each table of components, with the key of a design file that names its rows.
_GOES_IN = {
    "configurations": "hull.configuration",
    "hull_options": "hull.options",
    "armour": "armour.type",
    "drives": "",
    "power_plants": "power_plant.type",
    "bridge_types": "bridge.type",
    "bridge_options": "bridge.options",
    "computers": "computer.model",
    "computer_options": "computer.options",
    "software": "computer.software",
    "sensors": "sensors.grade",
    "mounts": "[[weapons]]",
    "weapons": "[[weapons]]",
    "mods": "",
    "ammunition": "[[systems]]",
    "systems": "[[systems]]",
    "carried_vehicles": "[[craft]]",
}
_NOT_FIGURES = {
    "sized_by",
    "slot",
    "rule",
    "package",
    "rating",
    "once",
    "provides_each",
    "tons_per_provided",
    "family",
    "weapon_class",
}
_PHRASES = {
    "tl": "TL{}",
    "tons": "{} t",
    "mcr": "MCr{}",
    "power": "Power {}",
    "dice": "{}D",
    "dm": "DM {}",
    "ap": "AP {}",
    "traits": "{}",
    "hull_share": "{} of the hull",
    "price_share": "{} of the base hull's price",
    "mcr_per_ton": "MCr{} a ton",
    "power_per_ton": "Power {} a ton",
    "tons_per_capacity": "{} t a ton of capacity",
    "mcr_per_capacity": "MCr{} a ton of capacity",
    "mcr_per_hull_ton": "MCr{} a ton of hull",
    "follows_tons": "{} x the tons of what it serves",
    "follows_mcr": "{} x its price",
    "follows_power": "{} x its Power",
    "power_lot_tons": "for each {} t or part",
    "life_support_cr": "life support Cr{}",
    "barred": "not for {}",
    "only": "only for {}",
}
_UNITS = {"count": "each", "tons": "a ton", "capacity": "a ton of capacity", "hull": "a ton", "ship": "each"}
_UNITS_BY_RULE = {"collector": "each", "tow cable": "a ton of capacity"}


def _provision(row: Row) -> str:
    unit = _UNITS_BY_RULE.get(row.rule, _UNITS[row.sized_by])
    return f"{row.provides}: {figure(row.provides_each / row.tons_per_provided, 3)} {unit}"


def _place(table: str, row: Row) -> tuple[str, str]:
    """Return where a component goes in a design file, and the key that sizes it."""
    match table:
        case "drives":
            return {"j_drive": ("j_drive.type", "jump"), "station": ("a station's [m_drive]", "thrust")}.get(
                row.slot, (f"[{row.slot}]", "thrust")
            )
        case "mods":
            return f"{row.slot}.mods", ""
        case "weapons" if row.weapon_class == "turret":
            return "a mount's weapons", ""
        case "weapons" if row.weapon_class == "spinal mount":
            return "[[weapons]]", "multiple"
        case "systems" if row.sized_by in ("hull", "ship"):
            return "[[systems]]", "the hull" if row.sized_by == "hull" else "what it serves"
        case "systems":
            return "[[systems]]", "count" if row.sized_by == "count" else size_keys(row)[0]
        case "hull_options":
            return _GOES_IN[table], "spun_tons" if row.spun_price_share else ""
    return _GOES_IN[table], {"armour": "points", "power_plants": "power"}.get(
        table, "count" if _GOES_IN[table][0] == "[" else ""
    )


LISTING = Listing(
    tables=tuple(_GOES_IN),
    place=_place,
    phrases=_PHRASES | {"provides": _provision},
    not_figures=frozenset(_NOT_FIGURES),
    sources="Pages are *High Guard* (2022) unless another source is given.",
)
