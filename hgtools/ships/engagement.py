"""The `[engagement]` section of a design file: what its firepower and toughness are measured against."""

from operator import attrgetter
from typing import Annotated, ClassVar

from pydantic import StrictStr

from hgtools.ledger.model import Auto, Named, Rating, Section, Size, TechLevel, whole_number


class Engagement(Section):
    """A row of the `targets` table, with any of its figures replaced, and the fight against it."""

    coded: ClassVar = {"range": "range_bands"}

    target: Annotated[StrictStr, Named("target", attrgetter("targets"))] = "escort"
    target_tons: Auto[Size] = None
    target_armour: Auto[Annotated[int, *whole_number(1000)]] = None
    target_tl: Auto[TechLevel] = None
    target_thrust: Auto[Rating] = None
    range: Auto[Annotated[StrictStr, Named("range", attrgetter("range_bands"))]] = None
    """Left to itself, the fight starts at Long range and Thrust decides how much of it is spent nearer."""
    rounds: Annotated[int, *whole_number(1000, least=1)] = 8
    """How long it lasts, and so the ammunition must."""
