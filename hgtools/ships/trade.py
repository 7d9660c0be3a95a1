"""The `[trade]` section of a design file: how the ship is worked, for what it earns."""

from hgtools.ledger.model import Section


class Trade(Section):
    pass
