"""Designs side by side."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.design import Design
from hgtools.ledger.working import figure
from hgtools.study.choices import made_distinct
from hgtools.study.results import result_columns

MAX_DESIGNS = 200


@dataclass(frozen=True)
class _Section:
    items: str
    amounts: dict[str, float]
    """By the way that each is written."""

    def __str__(self) -> str:
        used = _used(self.amounts)
        return f"{self.items} ({used})" if used else self.items


def _used(amounts: Mapping[str, float], plus_sign: str = "") -> str:
    rounded = {shown: round(amount, 3) for shown, amount in amounts.items()}
    return ", ".join(
        ("-" if amount < 0 else plus_sign) + shown.format(figure(abs(amount)))
        for shown, amount in rounded.items()
        if amount
    )


def _figures(design: Design, names: list[str]) -> dict[str, Any]:
    """Return a design's results, then what each section of its sheet holds and uses."""
    kind, sheet = design.system, design.sheet()
    figures = {name: getattr(sheet, name) for name in names}
    for section in kind.sections:
        lines = [line for line in sheet.entries if line.section == section]
        amounts = {
            each.shown: sum(line.amounts.get(name, 0) for line in lines) for name, each in kind.resources.items()
        }
        figures[section] = _Section("; ".join(line.item for line in lines), amounts)
    return figures


def _difference(value: Any, first: Any) -> Any:
    if all(isinstance(each, int | float) and not isinstance(each, bool) for each in (value, first)):
        return round(value - first, 6)
    if isinstance(value, _Section):
        change = _used({shown: amount - first.amounts[shown] for shown, amount in value.amounts.items()}, "+")
        return change or _difference(value.items, first.items)
    return "" if value == first else "differs"


def compare(
    *designs: DesignLike | Iterable[DesignLike],
    columns: str | Iterable[str] = (),
    differences_only: bool = False,
    rules: Rules = None,
) -> pd.DataFrame:
    """Return a column for each design, then each later one's difference from the first.

    The rows are the results, by column name, and then each section of the sheets: its items, tons, price and Power.
    """
    listed: list[Any] = [each for given in designs for each in (given if isinstance(given, list | tuple) else [given])]
    if not 2 <= len(listed) <= MAX_DESIGNS:
        raise InputError(f"compare takes from 2 to {MAX_DESIGNS} designs, not {len(listed)}")
    first, *others = loaded = [load(each, rules) for each in listed]
    for other in others:
        if other.system is not first.system:
            raise InputError(f"{first.name} is a {first.kind} and {other.name} is a {other.kind}: their results differ")
    kind = first.system
    names = list(dict.fromkeys([*result_columns(kind, columns), *kind.advice.effects]))
    titles = made_distinct([each.name for each in loaded])
    figures = {title: _figures(design, names) for title, design in zip(titles, loaded, strict=True)}
    start = figures[titles[0]]
    differences = {
        "difference" if len(others) == 1 else f"{title}: difference": {
            row: _difference(value, start[row]) for row, value in figures[title].items()
        }
        for title in titles[1:]
    }
    for cells in figures.values():
        cells.update({section: str(cells[section]) for section in kind.sections})
    shown = (differences if differences_only else figures).values()
    rows = [row for row in start if (row in names and not differences_only) or any(each[row] for each in shown)]
    table = pd.DataFrame({title: pd.Series(cells, dtype=object) for title, cells in (figures | differences).items()})
    table.attrs = {"kind": first.kind, "compared": titles}
    return table.loc[rows]
