"""Laying out a design's keys as a person would write them, or editing them into what a person wrote."""

import re
from collections.abc import Callable, Mapping
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from hgtools.catalogue.names import name_key

_TEXT = r"""(?s:"{3}(?:\\.|.)*?"{3,5}|'{3}.*?'{3,5})|"(?:\\.|[^"\\])*"|'[^']*'"""
_TEXT_OR_COMMENT = re.compile(rf"{_TEXT}|(#[^\r\n]*)")
_HEADER = r"[ \t]*\[\[?[^][#,\n]+\]\]?(?=[ \t]*(?:#.*)?$)"
# Text and comments are matched too, so that nothing within them is taken for a header.
_HEADED = re.compile(
    rf"^(?P<above>(?:[ \t]*(?:#.*)?\n)*+)(?:(?P<header>{_HEADER})(?P<beside>.*)|(?P<end>\Z))?|{_TEXT}|#.*", re.MULTILINE
)
_FIRST_BLANK_LINE = re.compile(r"^[ \t]*\n", re.MULTILINE)
_STRAYS = "# Comments that lost their place when this design was changed:"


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


def _runs(old: list[Any], new: list[Any], likeness: Callable[[Any], str]) -> list[tuple[str, int, int, int, int]]:
    return list(SequenceMatcher(None, list(map(likeness, old)), list(map(likeness, new)), autojunk=False).get_opcodes())


def _item(entry: Any) -> str:
    return repr(entry.get("item") if isinstance(entry, dict) else entry)


def _edit_list(entries: Any, old: list[Any], new: list[Any]) -> None:
    fresh = _section if isinstance(entries, AoT) else _inline
    # Among entries that differ, those for the same item are one entry, edited.
    changes = [
        (old_from + old_start, old_from + old_end, new_from + start, new_from + end)
        for change, old_from, old_to, new_from, new_to in _runs(old, new, repr)
        if change != "equal"
        for _, old_start, old_end, start, end in _runs(old[old_from:old_to], new[new_from:new_to], _item)
    ]
    for old_start, old_end, start, end in reversed(changes):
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


def _numbered(text: str) -> tuple[str, dict[str, tuple[str, str]]]:
    """Return TOML with a number in place of the comments above and beside each header, and those comments.

    To tomlkit, the lines above a header end the section before: it would add keys below them, and remove them with it.
    """
    lifted: dict[str, tuple[str, str]] = {}

    def lift(match: re.Match[str]) -> str:
        if not match["header"]:
            return match[0]
        blank = _FIRST_BLANK_LINE.search(match["above"])
        own = blank.start() if blank else 0
        lifted[number := f"#{len(lifted)}"] = match["above"][own:], match["beside"]
        return f"{match['above'][:own]}{match['header']} {number}"

    return _HEADED.sub(lift, text), lifted


def _restored(text: str, lifted: Mapping[str, tuple[str, str]]) -> str:
    def restore(match: re.Match[str]) -> str:
        if not match["header"]:
            return match[0]
        above, beside = lifted.get(match["beside"].strip(), ("\n", ""))
        return _FIRST_BLANK_LINE.sub("", match["above"]) + above + match["header"] + beside

    return _HEADED.sub(restore, text)


def edited(text: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> str | None:
    """Return TOML that stood for the `old` keys, changed to stand for the `new`; or None if tomlkit can't."""
    body, lifted = _numbered(text)
    ending = next((match["above"] for match in _HEADED.finditer(body) if match["end"] is not None), "")
    try:
        document = tomlkit.parse(body.removesuffix(ending))
        _edit(document, old, new, top=True)
        return _restored(tomlkit.dumps(document), lifted) + ending
    except TOMLKitError, LookupError, ValueError:
        return None


def with_comments(text: str, original: str) -> str:
    """Return TOML with any comment of the original's that it lacks added at the end."""
    kept = set(_TEXT_OR_COMMENT.findall(text))
    lost = [comment for comment in _TEXT_OR_COMMENT.findall(original) if comment and comment not in kept]
    if not lost:
        return text
    return "\n".join([text.rstrip("\n"), *([] if _STRAYS in kept or _STRAYS in lost else ["", _STRAYS]), *lost, ""])
