"""The result columns that say how well a ship fights."""

from hgtools.ledger.kind import Column

COLUMNS: dict[str, Column] = {}
SHORT_NAMES: dict[str, str] = {}
