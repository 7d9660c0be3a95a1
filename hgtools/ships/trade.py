"""The `[trade]` section of a design file: how the ship is worked, for what it earns."""

from operator import attrgetter
from typing import Annotated, ClassVar

from pydantic import Field, StrictStr

from hgtools.ledger.model import Amount, Auto, Count, Named, Section, Switch, one_of, whole_number

type Share = Annotated[float, Field(strict=True, ge=0, le=1)]


class Trade(Section):
    coded: ClassVar = {"starport": "starports"}

    parsecs: Auto[Annotated[int, *whole_number(1000, least=1)]] = None
    """The route's length. By default it is one full jump."""
    load: Share = 0.8
    """The share of the berths and the hold that is sold."""
    jumps_a_month: Annotated[float, Field(strict=True, ge=0, le=4)] = 2
    fuel: Auto[Annotated[StrictStr, one_of("fuel", "refined", "unrefined", "skimmed")]] = None
    """By default, as much unrefined as the ship's processors can refine in port, and the rest refined."""
    starport: Annotated[StrictStr, Named("starport class", attrgetter("starports"))] = "B"
    world_size: Annotated[int, *whole_number(100)] = 8
    mail: Switch = True
    mail_dm: Annotated[int, *whole_number(12, least=-12)] = 0
    mortgage: Switch = True
    price_mcr: Auto[Amount] = None
    """What was paid, if not the purchase price."""
    discount: Share = 0
    ship_shares: Count = 0
