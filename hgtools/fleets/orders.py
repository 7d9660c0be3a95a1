"""What a user says about a fleet battle: the ships, their doctrine, and the terms of the fight."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StrictStr, ValidationInfo

from hgtools.combat import orders
from hgtools.combat.orders import MAX_ROUNDS, Band, Skill, doctrine_named, or_never, settings_of, word_or_share
from hgtools.errors import InputError
from hgtools.fleets.chart import read_position
from hgtools.ledger.model import Auto, Section, Source, Switch, Words, one_of, whole_number

MAX_COPIES = 100_000
DOCTRINES: Mapping[str, Mapping[str, Any]] = {
    "auto": {},
    "fight": {"flee": "never"},
    "flee": {"flee": "always"},
    "reserve": {"reserve": True},
}
TARGETS = ("auto", "weakest", "largest", "random", "spread")
LASERS = ("auto", "attack", "defence", "as needed")
SMALL_TERRAIN = ("planetoid", "station")


def _position(written: str, info: ValidationInfo[Source]) -> str:
    return read_position(info.context.book, written).name


class Doctrine(Section):
    """How a fleet, or some of its ships, is placed and fought."""

    range: Auto[Band] = None
    flee: Annotated[str | float, word_or_share("auto", "never", "always")] = "auto"
    """Or the share of the fleet's Hull left at which it breaks off."""
    formation: Annotated[StrictStr, one_of("formation", "short", "close")] = "short"
    reserve: Auto[Switch] = None
    position: Annotated[Words, AfterValidator(_position)] | None = None
    terrain: Annotated[StrictStr, one_of("terrain", "gas giant", "planet", *SMALL_TERRAIN)] | None = None
    targets: Annotated[StrictStr, one_of("choice of targets", *TARGETS)] = "auto"
    lasers: Annotated[StrictStr, one_of("use for lasers", *LASERS)] = "auto"
    flicker: Annotated[int, *whole_number(4)] = 0

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        return doctrine_named(written, DOCTRINES)

    def over(self, other: Doctrine) -> Doctrine:
        """Return another doctrine with whatever this one states in its place."""
        return Doctrine.model_construct(**other.stated() | self.stated())

    @property
    def course(self) -> tuple[Any, ...]:
        """Ships that agree in these move together."""
        return self.range, self.flee, self.formation, self.reserve, self.position, self.terrain


def _refuse_skills(_: Any) -> None:
    raise InputError("the fleet rules have one skill for a whole crew: give crew_skill")


class Condition(orders.Condition):
    """A `Combatant` in a fleet, checked."""

    count: Annotated[int, *whole_number(MAX_COPIES, least=1)] = 1
    skills: Annotated[dict[str, int], BeforeValidator(_refuse_skills)] = Field(default_factory=dict)
    doctrine: Doctrine = Doctrine()  # type: ignore[assignment]


class Command(Section):
    """What is said of a whole fleet."""

    name: Words | None = None
    crew_skill: Skill | None = None
    doctrine: Doctrine = Doctrine()
    flagship: Words | None = None
    """The name or class of a ship with a command bridge."""
    tactics: Skill | None = None
    leadership: Skill | None = None
    dispersing: Switch = False


class Terms(Section):
    """The circumstances of a fleet battle."""

    range: Band | None = None
    """Long, unless the fleets have positions."""
    max_rounds: Annotated[int, *whole_number(MAX_ROUNDS, least=1)] = 100
    surprised: Annotated[StrictStr, one_of("side", "a", "b")] | None = None
    jump_after: Annotated[Annotated[int, *whole_number(MAX_ROUNDS)] | None, BeforeValidator(or_never)] = 10
    switches: Annotated[dict[Words, Any], settings_of("fleet_switches")] = Field(
        default_factory=dict, validate_default=True
    )
