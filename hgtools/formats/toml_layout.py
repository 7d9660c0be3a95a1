"""Laying out a design's keys as a person would write them, or editing them into what a person wrote."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from hgtools.catalogue.names import name_key

_TEXT_OR_COMMENT = re.compile(r'''"""(?:\\.|.)*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\r\n]*)''', re.DOTALL)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(_inline(each) for each in value)
        return array
    return value


def _section(keys: Mapping[str, Any]) -> Any:
    table = tomlkit.table(is_super_table=False)
    table.update({key: _inline(value) for key, value in keys.items()})
    return table


def _top_level(value: Any) -> Any:
    if isinstance(value, list) and value:
        return AoT([_section(entry) for entry in value])
    return _section(value) if isinstance(value, dict) else value


def laid_out(written: Mapping[str, Any]) -> str:
    """Return TOML with a header for each section and list entry, and anything deeper inline."""
    document = tomlkit.document()
    for key, value in sorted(written.items(), key=lambda pair: isinstance(pair[1], dict | list) and pair[1] != []):
        document[key] = _top_level(value)
    return tomlkit.dumps(document)


def _edit_list(entries: Any, old: list[Any], new: list[Any]) -> None:
    fresh = _section if isinstance(entries, AoT) else _inline
    changes = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False).get_opcodes()
    for change, old_start, old_end, start, end in reversed(changes):
        if change == "equal":
            continue
        paired = min(old_end - old_start, end - start)
        for place in reversed(range(old_start + paired, old_end)):
            del entries[place]
        for place, entry in enumerate(new[start:end], old_start):
            if place >= old_start + paired:
                entries.insert(place, fresh(entry))
            elif not _edit(entries[place], old[place], entry):
                entries[place] = fresh(entry)


def _edit(item: Any, old: Any, new: Any, *, top: bool = False) -> bool:
    """Change only what differs within a table or a list. Return False if it must be replaced whole instead."""
    if all(isinstance(each, list) for each in (item, old, new)) and new:
        _edit_list(item, old, new)
        return True
    if not all(isinstance(each, dict) for each in (item, old, new)):
        return False
    spelt = {name_key(key): key for key in item}
    for key in (key for key in old if key not in new):
        del item[spelt.get(name_key(key), key)]
    for key, value in new.items():
        own = spelt.get(name_key(key), key)
        if value != old.get(key) and not _edit(item.get(own), old.get(key), value):
            item[own] = _top_level(value) if top else _inline(value)
    return True


def edited(text: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> str | None:
    """Return TOML that stood for the `old` keys, changed to stand for the `new`; or None if tomlkit can't."""
    try:
        document = tomlkit.parse(text)
        _edit(document, old, new, top=True)
        return tomlkit.dumps(document)
    except TOMLKitError, LookupError, ValueError:
        return None


def with_comments(text: str, original: str) -> str:
    """Return TOML with any comment of the original's that it lacks added at the end."""
    kept = set(_TEXT_OR_COMMENT.findall(text))
    lost = [comment for comment in _TEXT_OR_COMMENT.findall(original) if comment and comment not in kept]
    return "\n".join([text, *lost, ""]) if lost else text
