"""Laying out a design's keys as a person would write them."""

from collections.abc import Mapping
from typing import Any

import tomlkit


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


def laid_out(written: Mapping[str, Any]) -> str:
    """Return TOML with a header for each section and list entry, and anything deeper inline."""
    document = tomlkit.document()
    for key, value in sorted(written.items(), key=lambda pair: isinstance(pair[1], dict | list)):
        if isinstance(value, dict):
            document[key] = _section(value)
        elif isinstance(value, list):
            if value:
                document[key] = tomlkit.items.AoT([_section(entry) for entry in value])
        else:
            document[key] = value
    return tomlkit.dumps(document)
