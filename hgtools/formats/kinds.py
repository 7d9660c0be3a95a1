"""The kinds of design that a file can hold."""

from hgtools.catalogue.names import name_key, unknown
from hgtools.errors import InputError
from hgtools.ledger.kind import Kind
from hgtools.ships.kind import SHIPS

KINDS = (SHIPS,)
DEFAULT_KIND = SHIPS


def kind_named(name: object) -> Kind:
    for kind in KINDS:
        if name_key(str(name)) in map(name_key, kind.names):
            return kind
    raise InputError(f"kind: {unknown('kind', name, [each for kind in KINDS for each in kind.names])}")
