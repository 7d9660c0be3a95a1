"""The `[engagement]` section of a design file: what its firepower and toughness are measured against."""

from hgtools.ledger.model import Section


class Engagement(Section):
    pass
