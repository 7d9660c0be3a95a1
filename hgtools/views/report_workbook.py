"""A write-up as the sheets of a workbook, with its figures as numbers."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from hgtools.ledger.sheet import Sheet
from hgtools.views import sheets
from hgtools.views.write_up import Heading, Listing, Part, Prose, Table

_NOT_IN_A_TITLE = re.compile(r"[\x00-\x1f\[\]:*?/\\']")
_LONGEST_TITLE = 26


def _design(sheet: Sheet) -> Iterator[tuple[str, pd.DataFrame]]:
    kind = sheet.design.system
    closing = [{"section": title, **amounts} for title, amounts in kind.closing_rows(lambda name: getattr(sheet, name))]
    lines = pd.concat([sheet.lines, pd.DataFrame(closing)], ignore_index=True)
    yield (
        sheet.name,
        lines.rename(columns=lambda name: kind.resources[name].title if name in kind.resources else name.title()),
    )
    rows = [("Name", sheet.name), ("Notes", sheet.design.spec.notes)]
    rows += [(kind.title(name), value) for name, value in sheet.results.items()]
    rows += [(title, entry) for title, entries in sheets.lists(sheet).items() for entry in entries]
    yield f"{sheet.name[: _LONGEST_TITLE - 8]} results", pd.DataFrame(rows, columns=["Result", "Value"], dtype=object)


def workbook_sheets(parts: Sequence[Part], title: str | None) -> list[tuple[str, pd.DataFrame]]:
    found: list[tuple[str, pd.DataFrame]] = []
    notes = [title] if title else []
    for part in parts:
        match part:
            case Sheet():
                found += _design(part)
            case Table(name, frame):
                found.append((name or "Table", frame))
            case Heading(text) | Prose(text) | Listing(text):
                notes += text.splitlines()
    found += [("Notes", pd.DataFrame({"Notes": notes}))] * bool(notes)
    # openpyxl numbers any titles that are then the same.
    return [(_NOT_IN_A_TITLE.sub(" ", name)[:_LONGEST_TITLE].strip() or "Design", frame) for name, frame in found]
