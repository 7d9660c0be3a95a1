"""The kinds of design that a file can hold."""

from dataclasses import replace
from pkgutil import resolve_name

from hgtools.campaign import columns as campaign
from hgtools.catalogue.names import name_key, unknown
from hgtools.combat import columns as combat
from hgtools.errors import InputError
from hgtools.ledger.kind import Kind
from hgtools.ships.anatomy import anatomy
from hgtools.ships.kind import SHIPS as _DESIGN_RULES

SHIPS = replace(
    _DESIGN_RULES,
    columns={**_DESIGN_RULES.columns, **combat.COLUMNS, **campaign.COLUMNS},
    short_names={**_DESIGN_RULES.short_names, **combat.SHORT_NAMES, **campaign.SHORT_NAMES},
    anatomy=anatomy,
)
"""Ships, with the columns that the later chapters provide."""
DEFAULT_KIND = SHIPS
# Each loads when a file first names it, so that a ship's sheet doesn't wait for the other systems.
_HOMES = {
    SHIPS.home: SHIPS.names,
    "hgtools.vehicles.kind:VEHICLES": ("vehicle",),
    "hgtools.vehicles.suit_kind:SUITS": ("battle dress",),
    "hgtools.warships.kind:WARSHIPS": ("warship",),
}


def all_kinds() -> list[Kind]:
    return [resolve_name(home) for home in _HOMES]


def kind_named(name: object) -> Kind:
    for home, names in _HOMES.items():
        if name_key(str(name)) in map(name_key, names):
            kind: Kind = resolve_name(home)
            return kind
    raise InputError(f"kind: {unknown('kind', name, [each for names in _HOMES.values() for each in names])}")
