"""The result columns that say what a ship earns."""

from hgtools.ledger.kind import Column

COLUMNS: dict[str, Column] = {}
SHORT_NAMES: dict[str, str] = {}
