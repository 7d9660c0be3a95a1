"""The list entries that vehicles and suits share, and the checks that each key means something for its item."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field, StrictStr, ValidationInfo

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import listed
from hgtools.catalogue.table import Row, Table
from hgtools.errors import InputError
from hgtools.ledger.model import (
    Amount,
    Count,
    Entry,
    Named,
    Rating,
    Section,
    Several,
    Source,
    Suggested,
    TechLevel,
    Words,
    refusal,
    whole_number,
)
from hgtools.vehicles import lookups

MAX_SPACES = 1_000_000
MAX_STEPS = 100
AUTO_SIZED = ("hull", "people aboard", "Hull served")
"""What a system can be sized by without being told its capacity."""
_LOST = {"cr": "price", "spaces": "Spaces", "slots": "Slots"}

type Steps = Annotated[int, *whole_number(MAX_STEPS, least=-MAX_STEPS)]
type Times = Annotated[int, *whole_number(MAX_STEPS)]
type Points = Annotated[int, *whole_number(10_000)]
type Spaces = Annotated[float, Field(strict=True, ge=0, le=MAX_SPACES)]


def named_in(what: str, *tables: str) -> Named:
    return Named(what, lambda book: book.derived(lookups.items, *tables))


def or_custom(named: Named, elsewhere: Callable[[Book], Table] | None = None) -> tuple[Any, ...]:
    """Let an entry with `custom` figures have any name. `elsewhere` gives what belongs under [[weapons]]."""

    def validate(name: str, info: ValidationInfo[Source]) -> str:
        book = info.context.book
        # `custom` is missing from the keys read so far only if it failed its own checks.
        if not named.table(book).find(name):
            if (info.data or {}).get("custom", "bad") is not None:
                return name
            if elsewhere and elsewhere(book).find(name):
                raise InputError(f'"{name}" belongs under [[weapons]]')
        return named.match(name, book)

    return AfterValidator(validate), Suggested(named)


class Custom(Section):
    """The figures of one piece: all of them for a part of the user's own, or those that the source has lost."""

    cr: Amount | None = None
    tl: TechLevel | None = None


class SystemEntry(Entry):
    table: ClassVar[str]

    custom: Custom | None = None
    item: Words
    count: Count = 1
    tl: TechLevel | None = None
    extra_bands: Annotated[int, *whole_number(10)] | None = None
    features: Several[StrictStr] = ()

    def written(self) -> Any:
        return {"item": self.item} | super().written()

    def model_post_init(self, context: Source, /) -> None:
        book = context.book
        row = book.derived(lookups.items, self.table).find(self.item)
        supplied = self.custom.written() if self.custom else {}
        if missing := [key for key in (row.lost if row else ()) if key not in supplied]:
            raise InputError(
                f'the source has lost the {" and ".join(_LOST[key] for key in missing)} of "{self.item}", '
                f"so supply your own: custom = {{ {', '.join(f'{key} = ...' for key in missing)} }}"
            )
        self.check_keys(row or lookups.blank_row(book))
        known = Named("feature", lambda book: book.derived(lookups.features, self.table))
        vars(self)["features"] = tuple(known.match(name, book) for name in self.features)
        if len(set(self.features)) < len(self.features):
            raise InputError(f"features: one of {listed(self.features, 'and')} is given twice")

    def check_keys(self, row: Row) -> None:
        if self.extra_bands is not None and not row.band_factor:
            raise refusal(self.item, "extra_bands", "that is for sensors and communicators")
        if self.features and "communicator" not in row.provides:
            raise refusal(self.item, "features", "they are for communicators")


class CustomSystem(Custom):
    spaces: Spaces | None = None


_SYSTEM = or_custom(named_in("system", "systems"), lambda book: book.derived(lookups.items, "mounts", "weapons"))


class System(SystemEntry):
    table: ClassVar = "systems"

    custom: CustomSystem | None = None
    item: Annotated[Words, *_SYSTEM]
    capacity: Spaces | None = None
    strength: Rating | None = None
    dexterity: Rating | None = None
    speed_steps: Times | None = None
    agility_steps: Times | None = None

    def check_keys(self, row: Row) -> None:
        super().check_keys(row)
        if self.capacity is not None and row.sized_by in ("", "hull"):
            raise refusal(self.item, "capacity", "the vehicle's Hull sizes it" if row.sized_by else "give a count")
        if self.capacity is None and row.sized_by not in ("", *AUTO_SIZED):
            raise InputError(f'"{self.item}" needs a capacity, in {row.sized_by}')
        for key, allowed, what in (
            ("strength", row.cr_per_point, "manipulator arms"),
            ("dexterity", row.cr_per_point, "manipulator arms"),
            ("speed_steps", row.moves_as, "secondary drives"),
            ("agility_steps", row.moves_as, "secondary drives"),
        ):
            if getattr(self, key) is not None and not allowed:
                raise refusal(self.item, key, f"that is for {what}")
