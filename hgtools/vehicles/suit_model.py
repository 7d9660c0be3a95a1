"""The design file of a suit of battle dress."""

from operator import attrgetter
from typing import Annotated, ClassVar

from pydantic import StrictStr

from hgtools.ledger.model import (
    Auto,
    Count,
    Entry,
    Named,
    Rating,
    Section,
    Several,
    Source,
    Switch,
    TechLevel,
    Typed,
    Words,
    one_of,
    refusal,
)
from hgtools.vehicles import lookups
from hgtools.vehicles.entries import Custom, Spaces, Steps, SystemEntry, Times, named_in, or_custom
from hgtools.vehicles.model import Rated

ARMS = Named("weapon", lambda book: book.derived(lookups.suit_arms))


class SuitChassis(Typed):
    coded: ClassVar = {"type": "suit_chassis"}

    type: Annotated[StrictStr, Named("battle dress chassis", attrgetter("suit_chassis"))]


class SuitModifications(Section):
    """Steps of each modification: below zero, steps down."""

    strength: Times = 0
    dexterity: Steps = 0
    speed: Steps = 0
    duration: Steps = 0
    depth: Times = 0


class SuitWeapon(Entry):
    item: Annotated[StrictStr, ARMS]
    count: Count = 1
    carried: Switch = False

    def model_post_init(self, context: Source, /) -> None:
        if self.carried and ARMS.table(context.book)[self.item].fitting == "slot":
            raise refusal(self.item, "carried", "it is built into the suit")


class CustomSuitSystem(Custom):
    slots: Spaces | None = None


class SuitSystem(SystemEntry):
    table: ClassVar = "suit_systems"

    custom: CustomSuitSystem | None = None
    item: Annotated[Words, *or_custom(named_in("system", "suit_systems"), ARMS.table)]


class Suit(Section):
    name: Words
    tl: TechLevel
    kind: Annotated[StrictStr, one_of("kind", "battle dress")]
    notes: Words = ""
    wearer_strength: Auto[Rating] = None
    chassis: SuitChassis
    armour: Rated = Rated()
    modifications: SuitModifications = SuitModifications()
    weapons: Several[SuitWeapon] = ()
    systems: Several[SuitSystem] = ()
