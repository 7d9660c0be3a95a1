"""Reading choices from the command line."""

import re
from decimal import Decimal
from typing import Any

from hgtools.errors import InputError
from hgtools.ledger.design import Design

_NUMBER = r"(-?\d{1,15}(?:\.\d{1,9})?)"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?:(?:\.\.|:){_NUMBER})?")
_MAX_LISTED = 1_000_000


def _range(name: str, first: str, last: str, step: str | None) -> range | list[float]:
    start, end, stride = Decimal(first), Decimal(last), Decimal(step or 1)
    if stride <= 0 or end < start:
        raise InputError(f"{name}: a range runs upwards, as in 9..15 or 100..1000:100")
    if all(number == int(number) for number in (start, stride)):
        return range(int(start), int(end) + 1, int(stride))
    if (count := int((end - start) / stride) + 1) > _MAX_LISTED:
        raise InputError(f"{name}: {count:,} values is more than the limit of {_MAX_LISTED:,}")
    return [float(start + place * stride) for place in range(count)]


def parse_choices(base: Design, arguments: list[str]) -> dict[str, Any]:
    """Return the choices in arguments such as tl=9..15, tons=100..1000:100 and armour=0,4,8."""
    from hgtools.formats.candidate_tables import typed

    choices: dict[str, Any] = {}
    for argument in arguments:
        written, equals, text = argument.partition("=")
        if not equals or not text.strip():
            raise InputError(f'"{argument}" isn\'t a choice: write tl=9..15, tons=100..1000:100 or armour=0,4,8')
        name = base.system.choice_name(written.strip())
        if name in choices:
            raise InputError(f"{name} is given twice")
        if text.strip() == "all":
            choices[name] = "all"
            continue
        parts = [part.strip() for part in text.split(",") if part.strip()]
        if any(re.fullmatch(r"0\d\d(\.\..*)?", part) for part in parts):
            raise InputError(f'{name}: commas separate values, so write "{text}" without thousands marks')
        spans = [
            _range(name, *match.groups()) if (match := _RANGE.fullmatch(part)) else [typed(part, name)]
            for part in parts
        ]
        if len(spans) > 1 and sum(map(len, spans)) > _MAX_LISTED:
            raise InputError(f"{name}: a list takes up to {_MAX_LISTED:,} values")
        choices[name] = spans[0] if len(spans) == 1 else [value for span in spans for value in span]
    return choices


def column_names(columns: list[str] | None) -> list[str]:
    return [name.strip() for names in columns or () for name in names.split(",")]
