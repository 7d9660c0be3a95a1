"""The kinds of design that a file can hold."""

from dataclasses import replace

from hgtools.campaign import columns as campaign
from hgtools.catalogue.names import name_key, unknown
from hgtools.combat import columns as combat
from hgtools.errors import InputError
from hgtools.ledger.kind import Kind
from hgtools.ships.kind import SHIPS as _DESIGN_RULES

SHIPS = replace(
    _DESIGN_RULES,
    columns={**_DESIGN_RULES.columns, **combat.COLUMNS, **campaign.COLUMNS},
    short_names={**_DESIGN_RULES.short_names, **combat.SHORT_NAMES, **campaign.SHORT_NAMES},
)
"""Ships, with the columns that the later chapters provide."""
KINDS = (SHIPS,)
DEFAULT_KIND = SHIPS


def kind_named(name: object) -> Kind:
    for kind in KINDS:
        if name_key(str(name)) in map(name_key, kind.names):
            return kind
    raise InputError(f"kind: {unknown('kind', name, [each for kind in KINDS for each in kind.names])}")
