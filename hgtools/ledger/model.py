"""Building blocks for the model of a design file."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Protocol

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictStr,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import name_key, unknown
from hgtools.catalogue.table import Row, Table
from hgtools.errors import InputError

if TYPE_CHECKING:
    from hgtools.ledger.design import Design

MAX_TL = 40
MAX_RATING = 50
MAX_TONS = 10_000_000_000
MAX_COUNT = 100_000_000
MAX_ENTRIES = 2_000
MAX_TEXT = 100_000


class Source(Protocol):
    """What a design is read against: its tables, and the other designs that it may name."""

    @property
    def book(self) -> Book: ...

    def carried(self, name: str) -> tuple[str, Design]:
        """Return a library design or a file, with the name that finds it from any folder."""

    def library_names(self) -> list[str]: ...


class Section(BaseModel):
    """A table of a design file. In a study, any number in it, and any `coded` name, may be an array."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    coded: ClassVar[Mapping[str, str]] = {}
    """Keys that name a row of a table, with that table. A study passes these as arrays of codes."""
    read_on_loading: ClassVar[frozenset[str]] = frozenset()
    """Keys that take effect when the design is read, so that their numbers can't be arrays."""

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, written: Any) -> Any:
        written = cls.from_shorthand(written)
        if not isinstance(written, dict) or written.keys() <= cls.__pydantic_fields__.keys():
            return written
        matched = {}
        for key, value in written.items():
            field = cls.field_named(key)
            if field in matched:
                raise InputError(f'"{field}" is given twice')
            matched[field] = value
        return matched

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        """Expand a short way of writing this section."""
        return written

    @classmethod
    def field_named(cls, key: str) -> str:
        """Return the key that a user means, however it is spelt."""
        fields = cls.__pydantic_fields__
        if key in fields:
            return key
        for field in fields:
            if name_key(field) == name_key(str(key)):
                return field
        raise InputError(unknown("key", key, fields))

    @classmethod
    def entry_named(cls, key: str) -> str:
        """Return the spelling stored for a key of one of this section's free tables."""
        return key

    def stated(self) -> dict[str, Any]:
        """Return the keys that were given, with their values."""
        given = self.__pydantic_fields_set__
        return {key: value for key, value in self.__dict__.items() if key in given}

    def written(self) -> Any:
        """Return this section as a file has it."""
        fields = self.__pydantic_fields__
        # An emptied list is left out: after `craft = []`, TOML would refuse a [[craft]] added by hand.
        return {
            key: as_written(value)
            for key, value in self.stated().items()
            if value is not None and not (type(value) is tuple and value == () == fields[key].default)
        }


class Typed(Section):
    """A section whose type alone will do."""

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        return {"type": written} if isinstance(written, str) else written


def refusal(item: str, key: str, reason: str) -> InputError:
    """Return the error for a key that means nothing for an entry's item."""
    return InputError(f'"{item}" takes no {key}: {reason}')


class Entry(Section):
    """An entry of a list. Its name alone will do."""

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        return {"item": written} if isinstance(written, str) else written


class CountedEntry(Entry):
    """An entry with a `count`, which can be written as "3 x beam laser"."""

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        if isinstance(written, str) and (several := re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(.+)", written)):
            return {"item": several[2], "count": int(several[1])}
        return super().from_shorthand(written)

    def written(self) -> Any:
        keys = super().written()
        if any(value for key, value in keys.items() if key not in ("item", "count")):
            return keys
        return keys["item"] if keys.get("count", 1) == 1 else f"{keys['count']} x {keys['item']}"


def as_written(value: Any) -> Any:
    if isinstance(value, Section):
        return value.written()
    if isinstance(value, tuple | list):
        return [as_written(each) for each in value]
    if isinstance(value, dict):
        return {key: as_written(each) for key, each in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _auto(value: Any) -> Any:
    return None if isinstance(value, str) and value.casefold() == "auto" else value


class _OrAuto:
    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return {"anyOf": [handler(schema), {"const": "auto"}]}


def _one_or_more(value: Any) -> Any:
    return (value,) if isinstance(value, str | dict | Section) else value


def whole_number(most: int, least: int = 0) -> tuple[Any, ...]:
    return Field(strict=True, ge=least, le=most), BeforeValidator(_whole)


type TechLevel = Annotated[int, *whole_number(MAX_TL)]
type Rating = Annotated[int, *whole_number(MAX_RATING)]
type Count = Annotated[int, *whole_number(MAX_COUNT)]
type Amount = Annotated[float, Field(strict=True, ge=0, le=MAX_TONS)]
type Size = Annotated[float, Field(strict=True, gt=0, le=MAX_TONS)]
type Switch = StrictBool
type Words = Annotated[StrictStr, Field(max_length=MAX_TEXT)]
type Auto[Stated] = Annotated[Stated | None, BeforeValidator(_auto), _OrAuto()]
type Several[Each] = Annotated[tuple[Each, ...], Field(max_length=MAX_ENTRIES), BeforeValidator(_one_or_more)]


@dataclass(frozen=True)
class Named:
    """Marks text as the name of a row, and stores it as the table spells it."""

    what: str
    table: Callable[[Book], Table]

    def match(self, name: str, book: Book) -> str:
        table = self.table(book)
        if (row := table.find(name)) is None:
            raise InputError(unknown(self.what, name, table.names))
        return str(row.name)

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        def validate(name: str, info: ValidationInfo[Source]) -> str:
            return self.match(name, info.context.book)

        return AfterValidator(validate).__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return Suggested(self).__get_pydantic_json_schema__(schema, handler)


def one_of(what: str, *names: str) -> Named:
    table = Table([Row(name=name) for name in names])
    return Named(what, lambda _: table)


@dataclass(frozen=True)
class Suggested:
    """Marks text for which an editor should offer a table's names."""

    named: Named

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        # Any spelling is accepted, so the names are offered, not enforced.
        names = self.named.table(handler.generate_json_schema.book).names
        return {"anyOf": [{"enum": list(names)}, {"type": "string"}]}


_EXPECTED = {
    "bool_type": "true or false",
    "dict_type": "a table of keys",
    "finite_number": "a finite number",
    "float_type": "a number",
    "int_type": "a whole number",
    "model_type": "a table of keys",
    "string_type": "text in quotes",
    "tuple_type": "a list",
}
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most"}


def _complaint(error: Mapping[str, Any]) -> str:
    context, given = error.get("ctx", {}), error["input"]
    shown = f'"{given[:60]}"' if isinstance(given, str) else str(given)[:60]
    shown = shown.lower() if isinstance(given, bool) else shown
    if error["type"] == "value_error":
        return str(context["error"])
    if error["type"] == "missing":
        return "this key is required"
    if error["type"] == "too_long":
        return f"it has {context['actual_length']:,} entries, and the limit is {context['max_length']:,}"
    if error["type"] in _EXPECTED:
        return f"expected {_EXPECTED[error['type']]}, not {shown}"
    for bound, words in _BOUNDS.items():
        if bound in context:
            return f"must be {words} {context[bound]:,.0f}, not {shown}"
    return str(error["msg"])


def validated[Model: Section](model: type[Model], written: Any, source: Source) -> Model:
    """Return a checked model, or raise an error that names each key at fault."""
    try:
        return model.__pydantic_validator__.validate_python(written, context=source)  # type: ignore[no-any-return]
    except ValidationError as failure:
        errors = failure.errors()
    complaints = [f"{'.'.join(map(str, error['loc']))}: {_complaint(error)}".removeprefix(": ") for error in errors[:5]]
    raise InputError("; ".join(complaints))
