"""Every component that a design file can name, with its figures."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from hgtools.catalogue.book import Book, TextRow, cite
from hgtools.catalogue.names import name_key, unknown, words
from hgtools.catalogue.table import Row
from hgtools.errors import InputError
from hgtools.formats.design_files import Rules, read_rules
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
    "name",
    "aliases",
    "page",
    "source",
    "section",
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


def _phrase(book: Book, row: Row, column: str, text: str) -> str:
    kind, value = book.columns[column], getattr(row, column)
    if column == "provides":
        unit = _UNITS_BY_RULE.get(row.rule, _UNITS[row.sized_by])
        return f"{value}: {figure(row.provides_each / row.tons_per_provided, 3)} {unit}"
    if kind.type == "flag":
        return column.replace("_", " ") if value else ""
    if "{%}" in kind.shown:
        text = f"{figure(value * 100)}%"
    elif kind.type == "list":
        text = ", ".join(value)
    elif kind.type != "text":
        text = figure(value)
    return _PHRASES.get(column, f"{column.replace('_', ' ')} {{}}").format(text)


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


def _records(book: Book) -> Iterator[dict[str, Any]]:
    for table in _GOES_IN:
        cells: TextRow
        for row, cells in zip(getattr(book, table), book.text[table], strict=True):
            goes_in, sized_by = _place(table, row)
            phrases = [
                _phrase(book, row, column, text)
                for column, text in cells.items()
                if text and column not in _NOT_FIGURES
            ]
            yield {
                "name": row.name,
                "table": table,
                "goes_in": goes_in,
                "sized_by": sized_by,
                "figures": "; ".join(filter(None, phrases)),
                "page": row.page,
                "reference": cite(row),
                "about": " ".join(
                    cells.get(column, "") for column in ("name", "aliases", "provides", "section", "family", "traits")
                )
                + f" {table}",
            }


def search(text: str = "", rules: Rules = None) -> pd.DataFrame:
    """Return the components that have all these words in their name or purpose, those with them in the name first."""
    frame = pd.DataFrame(_records(read_rules(rules)))

    def has_all(about: str) -> bool:
        return all(any(word.startswith(wanted) for word in words(about)) for wanted in words(text)) or name_key(
            text
        ) == name_key(about)

    in_name, in_purpose = frame["name"].map(has_all), frame.pop("about").map(has_all)
    if not (in_name | in_purpose).any():
        raise InputError(unknown("component", text, frame["name"]))
    return pd.concat([frame[in_name], frame[in_purpose & ~in_name]], ignore_index=True)


def as_markdown(components: pd.DataFrame) -> str:
    """Return a reference page of components."""
    lines = [
        "# Components",
        "",
        "Everything that a design file can name. Pages are *High Guard* (2022) unless another source is given.",
        "`hgtools parts --markdown` generates this page from the tables; "
        '`hgtools parts fuel` and `hg.search("fuel")` search it.',
    ]
    for table, rows in components.groupby("table", sort=False):
        lines += [
            "",
            f"## {str(table).replace('_', ' ').capitalize()}",
            "",
            "| Name | Goes in | Sized by | Figures | Page |",
            "|---|---|---|---|---|",
        ]
        for part in rows.itertuples():
            cells = (
                part.name,
                f"`{part.goes_in}`" if " " not in str(part.goes_in) else part.goes_in,
                part.sized_by,
                part.figures,
                part.reference,
            )
            lines.append("| " + " | ".join(str(cell).replace("|", r"\|").replace("<", r"\<") for cell in cells) + " |")
    return "\n".join(lines)
