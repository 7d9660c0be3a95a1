"""Reading and changing a value in a design by its dotted path."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, TypeAliasType, get_args, get_origin

from hgtools.catalogue.names import unknown
from hgtools.errors import InputError
from hgtools.ledger.model import Section
from hgtools.ledger.working import given


@cache
def _section_within(model: type[Section], key: str) -> type[Section] | None:
    """Return the model that a key holds, alone or in a list."""
    pending: list[Any] = [model.__pydantic_fields__[key].annotation]
    while pending:
        annotation = pending.pop()
        if isinstance(annotation, type) and issubclass(annotation, Section):
            return annotation
        if isinstance(annotation, TypeAliasType):
            pending.append(annotation.__value__)
        arguments = get_args(annotation)
        pending += arguments[:1] if get_origin(annotation) is Annotated else arguments
    return None


def spelt_path(model: type[Section], path: str) -> str:
    """Return a dotted path as the model spells it."""
    keys: list[str] = []
    section: type[Section] | None = model
    above = model
    for key in path.split("."):
        key = key.strip()
        if section is None:
            key = above.entry_named(key)
        elif not (keys and key.isdecimal()):
            try:
                key = section.field_named(key)
            except InputError as error:
                raise InputError(f"{'.'.join(keys)}: {error}".removeprefix(": ")) from None
            above, section = section, _section_within(section, key)
        keys.append(key)
    return ".".join(keys)


def owner(model: type[Section], path: str) -> tuple[type[Section] | None, bool]:
    """Return the model that has a path's last key, and whether the path may hold arrays."""
    *leading, _ = path.split(".")
    section: type[Section] | None = model
    for key in leading:
        if section is not None and not key.isdecimal():
            if key in section.read_on_loading:
                return None, False
            section = _section_within(section, key)
    return section, True


def value_at(node: Any, path: str) -> Any:
    """Return the value at a path, or None if the design has no such part."""
    for key in path.split("."):
        if isinstance(node, Section):
            node = getattr(node, key, None)
        elif isinstance(node, dict):
            node = node.get(key)
        elif isinstance(node, tuple) and key.isdecimal() and int(key) < len(node):
            node = node[int(key)]
        else:
            return None
    return node


def _rewritten(node: Any, keys: Sequence[str], depth: int, value: Any) -> Any:
    if depth == len(keys):
        return value
    key, above = keys[depth], ".".join(keys[:depth])
    if isinstance(node, tuple | list):
        if not key.isdecimal() or int(key) >= len(node):
            raise InputError(f"{above}: {unknown('entry', key, map(str, range(len(node))))} Entries count from 0.")
        entries = list(node)
        entries[int(key)] = _rewritten(entries[int(key)], keys, depth + 1, value)
        return entries
    if key.isdecimal():
        raise InputError(f"{above}: this design has no entry {key} there")
    if isinstance(node, Section):
        return node.stated() | {key: _rewritten(getattr(node, key), keys, depth + 1, value)}
    if node is None or isinstance(node, dict):
        return (node or {}) | {key: _rewritten((node or {}).get(key), keys, depth + 1, value)}
    raise InputError(f'{above} is a single value: it has no "{key}"')


def rewritten(spec: Section, changes: Mapping[str, Any]) -> Any:
    """Return a design's keys with some paths changed, ready to be validated. Untouched sections are shared."""
    written: Any = spec
    for path in sorted(changes, key=len):
        written = _rewritten(written, path.split("."), 0, changes[path])
    return written


def _copy_with[Model: Section](section: Model, changes: Mapping[str, Any]) -> Model:
    copy = section.__copy__()
    copy.__dict__.update(changes)
    return copy


def grafted(node: Any, path: str, values: Any) -> Any:
    """Return a design with an array, which has been checked already, in place of the value at a path."""
    key, _, rest = path.partition(".")
    if isinstance(node, tuple):
        at = int(key)
        return (*node[:at], grafted(node[at], rest, values) if rest else values, *node[at + 1 :])
    if isinstance(node, dict):
        return node | {key: values}
    return _copy_with(node, {key: grafted(getattr(node, key), rest, values) if rest else values})


def with_worked_numbers(node: Any, shown: Mapping[str, str], key: str = "") -> Any:
    """Return a design whose numbers record their working, each written as `shown` has it for its key."""
    if isinstance(node, Section):
        return _copy_with(node, {key: with_worked_numbers(value, shown, key) for key, value in vars(node).items()})
    if isinstance(node, tuple):
        return tuple(with_worked_numbers(each, shown, key) for each in node)
    if isinstance(node, dict):
        return {name: with_worked_numbers(value, shown, key) for name, value in node.items()}
    return given(node, shown.get(key, "{}")) if type(node) in (int, float) else node
