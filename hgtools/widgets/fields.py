"""What each key of a design file takes, read from the kind's model."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from math import inf
from types import NoneType
from typing import Annotated, Any, Literal, TypeAliasType, TypeVar, Union, get_args, get_origin

from hgtools.catalogue.book import Book
from hgtools.catalogue.names import name_key
from hgtools.ledger.kind import Kind
from hgtools.ledger.model import Auto, Named, Section, Suggested

type Shape = Literal["number", "switch", "name", "text", "section", "list", "table", "other"]
type Path = tuple[str | int, ...]
type _Bound = Mapping[Any, tuple[Any, _Bound]]
"""What each parameter of a generic alias stands for."""

_AUTO_MARK = get_args(Auto.__value__)[-1]


@dataclass(frozen=True)
class Field:
    shape: Shape
    default: Any = None
    required: bool = False
    optional: bool = False
    """Whether it can be None."""
    auto: bool = False
    whole: bool = False
    least: float = -inf
    most: float = inf
    words: tuple[str, ...] = ()
    """What a number may be instead, such as "fill"."""
    named: Named | None = None
    """The names that it takes or, for text, those to suggest."""
    model: type[Section] = Section
    inner: Field | None = None
    """What a list or a table holds."""
    instead: tuple[str, Field] | None = None
    """The key and the value of a table that may stand for a list, such as `{ best = NAME }`."""

    @property
    def each(self) -> Field:
        assert self.inner
        return self.inner

    def names(self, book: Book) -> tuple[str, ...]:
        return self.named.table(book).names if self.named else ()


def _forms(annotation: Any, bound: _Bound, marks: tuple[Any, ...] = ()) -> Iterator[tuple[Any, _Bound, list[Any]]]:
    """Yield each plain type that an annotation allows, with all the marks on it."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, TypeVar):
        yield from _forms(*bound[annotation], marks)
    elif isinstance(alias := origin or annotation, TypeAliasType):
        given = {name: (each, bound) for name, each in zip(alias.__type_params__, arguments, strict=False)}
        yield from _forms(alias.__value__, given, marks)
    elif origin is Annotated:
        yield from _forms(arguments[0], bound, (*marks, *arguments[1:]))
    elif origin is Union:
        for argument in arguments:
            yield from _forms(argument, bound, marks)
    else:
        yield annotation, bound, [each for mark in marks for each in getattr(mark, "metadata", [mark])]


def _marked(marks: list[Any], attribute: str) -> list[Any]:
    return [getattr(mark, attribute) for mark in marks if hasattr(mark, attribute)]


def _field(annotation: Any, bound: _Bound) -> Field:
    forms = list(_forms(annotation, bound))
    (plain, bound, marks), *others = [form for form in forms if form[0] is not NoneType]
    field = Field("other", optional=len(forms) > len(others) + 1, auto=any(mark is _AUTO_MARK for mark in marks))
    also = [form[0] for each in _marked(marks, "json_schema_input_type") for form in _forms(each, bound)]
    origin, arguments = get_origin(plain), get_args(plain)
    if others:
        return field
    if plain is bool:
        return replace(field, shape="switch")
    if plain in (int, float):
        return replace(
            field,
            shape="number",
            whole=plain is int,
            least=max([-inf, *_marked(marks, "ge"), *(bar + 1 for bar in _marked(marks, "gt"))]),
            most=min([inf, *_marked(marks, "le")]),
            words=tuple(word for each in also if get_origin(each) is Literal for word in get_args(each)),
        )
    if plain is str:
        named = next((mark for mark in marks if isinstance(mark, Named)), None)
        suggested = next((mark.named for mark in marks if isinstance(mark, Suggested)), None)
        return replace(field, shape="name" if named else "text", named=named or suggested)
    if origin is tuple:
        tables = [get_args(each) for each in also if get_origin(each) is dict]
        instead = next(((get_args(key)[0], _field(value, {})) for key, value in tables), None)
        return replace(field, shape="list", inner=_field(arguments[0], bound), instead=instead)
    if origin is dict:
        return replace(field, shape="table", inner=_field(arguments[1], bound))
    is_section = isinstance(plain, type) and issubclass(plain, Section)
    return replace(field, shape="section", model=plain) if is_section else field


@cache
def fields_of(model: type[Section]) -> dict[str, Field]:
    return {
        key: replace(
            _field(Annotated[info.annotation, None, *info.metadata], {}),
            default=None if info.is_required() else info.get_default(call_default_factory=True),
            required=info.is_required(),
        )
        for key, info in model.__pydantic_fields__.items()
    }


def field_at(model: type[Section], path: Path) -> Field:
    field = Field("section", model=model)
    for key in path:
        field = fields_of(field.model)[str(key)] if field.shape == "section" else field.each
    return field


@cache
def title_of(kind: Kind, key: str) -> str:
    """Return the words for a key, as the kind's sheet has them."""
    known = (*kind.sections, *(resource.title for resource in kind.resources.values()))
    on_sheet = next((title for title in known if name_key(title) == name_key(key) and "-" in title), None)
    resource = kind.resources.get(key)
    is_choice = kind.short_names.get(key) == key
    return on_sheet or (
        resource.title if resource else kind.title(key) if is_choice else key.replace("_", " ").capitalize()
    )
