"""The library as a DataFrame."""

from typing import Any

import pandas as pd

from hgtools.formats import library as shelves
from hgtools.formats.design_files import Rules, load, read_rules


def _high_guard_first(column: pd.Series[Any]) -> pd.Series[Any]:
    return column.replace("High Guard 2022", "") if column.name == "source" else column


def library(rules: Rules = None) -> pd.DataFrame:
    """Return the designs that ship with hgtools, with their results and, where it has them, the book's figures."""
    book = read_rules(rules)
    rows = []
    for shelved in shelves.shelf():
        design = load(shelved.name)
        design, printed = (
            load(shelved.name, book) if design.book.name == book.name else design,
            shelves.printed_for(shelved),
        )
        sheet = design.sheet()
        row = {"name": design.name, "kind": design.kind} | {
            name: getattr(sheet, name) for name in design.system.basic_columns
        }
        row["source"] = printed.source if printed else "hgtools example"
        if printed:
            row |= (
                {"page": printed.page}
                | {f"printed_{name}": value for name, value in printed.figures.items()}
                | {"differs": printed.reason}
            )
        rows.append(row)
    frame = pd.DataFrame(rows).astype({"page": "Int64"})
    return frame.sort_values(["source", "page", "name"], key=_high_guard_first, ignore_index=True)
