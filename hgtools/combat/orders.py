"""What a user says about a battle: each ship's condition and doctrine, and the terms of the fight."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from os import PathLike
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, StrictStr, ValidationInfo

from hgtools.catalogue.names import listed, name_key, unknown
from hgtools.catalogue.table import Row, Table
from hgtools.errors import InputError
from hgtools.ledger.design import Design
from hgtools.ledger.model import Auto, Count, Named, Section, Source, Switch, Words, one_of, whole_number

MAX_ROUNDS = 1000
MAX_COPIES = 1000
ROLES = ("pilot", "gunner", "sensor_operator", "engineer", "astrogator", "captain", "marine")
_ROLE_ALIASES = {"sensor_operator": ("sensors", "sensop"), "captain": ("tactics", "leadership")}
LOCATIONS = (
    "sensors",
    "power_plant",
    "fuel",
    "weapon",
    "armour",
    "hull",
    "m_drive",
    "cargo",
    "j_drive",
    "crew",
    "bridge",
)
_LOCATION_ALIASES = {"m_drive": ("manoeuvre drive",), "j_drive": ("jump drive",), "power_plant": ("power",)}
DOCTRINES: dict[str, dict[str, Any]] = {
    "auto": {},
    "fight": {"flee": "never", "surrender": "never", "board": "never"},
    "flee": {"flee": "always", "board": "never"},
    "board": {"board": "always", "flee": "never"},
}

type Band = Annotated[StrictStr, Named("range", attrgetter("range_bands"))]
type Skill = Annotated[int, *whole_number(15, least=-3)]


def _named(what: str, names: tuple[str, ...], aliases: Mapping[str, tuple[str, ...]]) -> Named:
    table = Table([Row(name=name, aliases=aliases.get(name, ())) for name in names])
    return Named(what, lambda _: table)


def _keyed_by(named: Named) -> AfterValidator:
    def respell(numbers: dict[str, int], info: ValidationInfo[Source]) -> dict[str, int]:
        spelt = {named.match(name, info.context.book): number for name, number in numbers.items()}
        if len(spelt) < len(numbers):
            raise InputError(f"a {named.what} is given twice")
        return spelt

    return AfterValidator(respell)


def word_or_share(*words: str) -> PlainValidator:
    named = one_of("setting", *words)

    def validate(written: Any, info: ValidationInfo[Source]) -> Any:
        if isinstance(written := _as_word(written), str):
            return named.match(written, info.context.book)
        if not isinstance(written, int | float) or not 0 <= written <= 1:
            raise InputError(f"expected {listed(words)}, or a share of the Hull from 0 to 1, not {written!r}")
        return float(written)

    return PlainValidator(validate)


def _as_word(written: Any) -> Any:
    return ("always" if written else "never") if isinstance(written, bool) else written


def doctrine_named(written: Any, doctrines: Mapping[str, Mapping[str, Any]]) -> Any:
    """Return the keys that a doctrine's name stands for. Anything but a name is left as it is."""
    if not isinstance(written, str):
        return written
    for name, keys in doctrines.items():
        if name_key(name) == name_key(written):
            return dict(keys)
    raise InputError(unknown("doctrine", written, doctrines))


class Doctrine(Section):
    """How a ship is fought. Whatever is left as auto is what a competent player would do with it."""

    range: Auto[Band] = None
    targets: Annotated[StrictStr, one_of("choice of targets", "auto", "weakest", "largest", "nearest")] = "auto"
    lasers: Annotated[StrictStr, one_of("use for lasers", "auto", "attack", "defence")] = "auto"
    flee: Annotated[str | float, word_or_share("auto", "never", "always")] = "auto"
    """Or the share of its Hull left at which it runs."""
    surrender: Annotated[str | float, word_or_share("auto", "never")] = "auto"
    """Or the share of its Hull left at which it gives up."""
    board: Annotated[StrictStr, one_of("setting", "auto", "never", "always"), BeforeValidator(_as_word)] = "auto"
    flicker: Auto[Annotated[int, *whole_number(5)]] = None
    max_g: Auto[Annotated[int, *whole_number(15)]] = None

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        return doctrine_named(written, DOCTRINES)


class Condition(Section):
    """A `Combatant`, checked."""

    name: Words | None = None
    count: Annotated[int, *whole_number(MAX_COPIES, least=1)] = 1
    crew_skill: Skill | None = None
    skills: Annotated[dict[Words, Skill], _keyed_by(_named("role", ROLES, _ROLE_ALIASES))] = Field(default_factory=dict)
    hull: Annotated[int, *whole_number(10**10, least=1)] | None = None
    armour: Annotated[int, *whole_number(1000)] | None = None
    criticals: Annotated[
        dict[Words, Annotated[int, *whole_number(6)]], _keyed_by(_named("location", LOCATIONS, _LOCATION_ALIASES))
    ] = Field(default_factory=dict)
    ammunition: Annotated[dict[Words, Count], _keyed_by(Named("ammunition", attrgetter("ammunition")))] = Field(
        default_factory=dict
    )
    doctrine: Doctrine = Doctrine()
    launch_craft: Switch = True


@dataclass(frozen=True)
class Combatant:
    """A ship as it stands tonight. Whatever isn't given is as the design has it, undamaged and fully loaded.

    `skills` are by role, and include any characteristic DM. `hull` and `armour` are the points left. `criticals` gives
    a Severity by location, and `ammunition` the rounds left by name. `doctrine` is "auto", "fight", "flee", "board" or
    a dict of orders. A `count` of small craft flies as a squadron.
    """

    design: Design | str | PathLike[str] | Mapping[str, Any]
    skills: Mapping[str, int] | None = field(default=None, kw_only=True)
    crew_skill: int | None = field(default=None, kw_only=True)
    hull: int | None = field(default=None, kw_only=True)
    armour: int | None = field(default=None, kw_only=True)
    criticals: Mapping[str, int] | None = field(default=None, kw_only=True)
    ammunition: Mapping[str, int] | None = field(default=None, kw_only=True)
    doctrine: str | Mapping[str, Any] | None = field(default=None, kw_only=True)
    name: str | None = field(default=None, kw_only=True)
    count: int = field(default=1, kw_only=True)
    launch_craft: bool = field(default=True, kw_only=True)


def or_never(written: Any) -> Any:
    return None if isinstance(written, str) and written.casefold() == "never" else written


def settings_of(table: str) -> AfterValidator:
    """Check the switches that a user sets, and give every other in a table its default."""

    def settings(given: dict[str, Any], info: ValidationInfo[Source]) -> dict[str, str]:
        book = info.context.book
        stated = {Named("switch", attrgetter(table)).match(name, book): each for name, each in given.items()}
        found = {}
        for row in getattr(book, table):
            setting = stated.get(row.name, row.setting)
            word = ("yes" if setting else "no") if isinstance(setting, bool) else str(setting)
            found[row.name] = one_of(f"setting of {row.name}", *row.choices).match(word, book)
        return found

    return AfterValidator(settings)


class Terms(Section):
    """The circumstances of a battle."""

    range: Band = "long"
    max_rounds: Annotated[int, *whole_number(MAX_ROUNDS, least=1)] = 100
    contact: Switch = True
    """Whether the sides have detected each other."""
    surprised: Annotated[StrictStr, one_of("side", "a", "b")] | None = None
    jump_after: Annotated[Annotated[int, *whole_number(MAX_ROUNDS)] | None, BeforeValidator(or_never)] = 10
    """The rounds for which a ship must run before it is clear to jump."""
    switches: Annotated[dict[Words, Any], settings_of("battle_switches")] = Field(
        default_factory=dict, validate_default=True
    )
