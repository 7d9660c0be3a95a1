"""The `[trade]` section of a design file: how the ship is worked, for what it earns."""

from operator import attrgetter
from typing import Annotated, Any, ClassVar

from pydantic import Field, StrictStr

from hgtools.errors import InputError
from hgtools.ledger.model import Amount, Auto, Count, Named, Section, Switch, one_of, whole_number

type Share = Annotated[float, Field(strict=True, ge=0, le=1)]
type Years = Annotated[float, Field(strict=True, ge=0, le=1_000_000)]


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
    age_years: Years | None = None
    """With an age, the ship is bought used, at the price that the campaign's house rules give."""
    refit_mcr: Amount | None = None
    """What its last refit cost."""
    refit_age_years: Years | None = None

    def model_post_init(self, context: Any, /) -> None:
        if (self.refit_mcr is None) != (self.refit_age_years is None):
            raise InputError("give both refit_mcr and refit_age_years: a refit's worth depends on its cost and its age")
        if self.refit_mcr is not None and self.age_years is None:
            raise InputError("a refit adds to a used ship's price: give its age_years too")
        if self.age_years is not None and self.price_mcr is not None:
            raise InputError("price_mcr and age_years each set the price paid: give one of them")
