"""Reading a table of candidates from a CSV, xlsx or Parquet file."""

import re
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from hgtools.catalogue.files import about, check_size
from hgtools.catalogue.names import listed
from hgtools.catalogue.spreadsheets import MAX_MB, WORKBOOKS, Grid, read_text_table, read_workbook
from hgtools.errors import InputError
from hgtools.formats.kinds import all_kinds
from hgtools.ledger.design import UNVARIED

_WITH_UNIT = re.compile(
    r"(?:(tl|j|jump|m|thrust)[ -]?)?(.*?)(?: ?(g|t|tons?|dt|dtons?|weeks?|parsecs?|pc))?", re.IGNORECASE
)
_UNITS = {
    "tl": {"tl"},
    "jump": {"j", "jump"},
    "thrust": {"m", "thrust", "g"},
    "tons": {"t", "ton", "tons", "dt", "dton", "dtons"},
    "weeks": {"week", "weeks"},
    "parsecs": {"parsec", "parsecs", "pc"},
}
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|[-+]?(nan|inf)")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def typed(text: str, choice: str) -> Any:
    """Return what a user means by some text for a choice: a number (perhaps as "TL12" or "J-2"), a switch or a name."""
    parts = _WITH_UNIT.fullmatch(text)
    units = {unit.casefold() for unit in (parts[1], parts[3]) if unit} if parts else set()
    bare = parts[2] if parts and units <= _UNITS.get(choice.rpartition(".")[2], set()) else text
    if _NUMBER.fullmatch(bare):
        number = float(bare)
        return int(number) if number.is_integer() else number
    return _TRUTHS.get(text.casefold(), text)


def _cell(grid: Grid, text: str, choice: str) -> Any:
    if not text:
        return UNVARIED
    if ";" in text:
        return [part.strip() for part in text.split(";") if part.strip()]
    number, space, unit = (
        text.rpartition(" ") if text[-1].isalpha() and text[0].isdigit() and " " in text else (text, "", "")
    )
    return typed(grid.plain_number(number) + space + unit, choice)


def _column(grid: Grid, header: str, choice: str) -> pd.Series[Any]:
    cells = grid.cells[header].cat.remove_unused_categories()
    values = np.empty(len(cells.cat.categories), dtype=object)
    for code, text in enumerate(cells.cat.categories):
        try:
            values[code] = _cell(grid, text, choice)
        except InputError as error:
            raise InputError(f'row {(cells == text).idxmax()}, column "{header}": {error}') from None
    typed_values = pd.Series(values).infer_objects()
    return typed_values.take(cells.cat.codes.to_numpy()).set_axis(cells.index)


def _candidates(grid: Grid) -> pd.DataFrame:
    kind = max(all_kinds(), key=lambda kind: sum(bool(kind.choice_if_any(str(header))) for header in grid.cells))
    columns = {}
    for header in map(str, grid.cells):
        choice = kind.choice_if_any(header)
        choice = None if choice == "notes" else choice  # A note keeps the header that its author gave it.
        if (choice or header) in columns:
            raise InputError(f'two columns are both "{choice}"')
        is_text = choice in (None, "name")
        columns[choice or header] = grid.cells[header].astype(str) if is_text else _column(grid, header, choice or "")
    return pd.DataFrame(columns)


def _read_parquet(path: Path) -> pd.DataFrame:
    import pyarrow  # Only these files need it.

    check_size(path, MAX_MB)
    try:
        frame = pd.read_parquet(path)
        # Its text would otherwise be decoded only when it is used.
        pyarrow.Table.from_pandas(frame.select_dtypes("str")).validate(full=True)
    except ValueError, KeyError, pyarrow.ArrowException:
        raise InputError("this isn't a Parquet file, or it is damaged") from None
    return frame


def read_candidates(path: str | PathLike[str]) -> pd.DataFrame:
    """Return a table for `evaluate`, indexed by the row numbers that a spreadsheet shows.

    An empty cell leaves that choice as the base has it. Columns that aren't choices come as text.
    """
    path = Path(path).expanduser()

    def is_header(cell: str) -> bool:
        return any(kind.choice_if_any(cell) for kind in all_kinds())

    with about(path):
        if path.suffix.casefold() == ".parquet":
            return _read_parquet(path)
        if path.suffix.casefold() in (".xls", ".ods", ".numbers"):
            raise InputError("save this as xlsx or CSV")
        if path.suffix.casefold() in WORKBOOKS:
            sheets = {
                name: grid
                for name, grid in read_workbook(path, is_header).items()
                if any(map(is_header, map(str, grid.cells)))
            }
            if len(sheets) != 1:
                raise InputError(
                    f"the sheets {listed(sheets, 'and')} all hold candidates: keep one"
                    if sheets
                    else "no sheet has a column that is a choice"
                )
            [grid] = sheets.values()
        else:
            grid = read_text_table(path, is_header)
        if grid.cells.empty:
            raise InputError("it has a header but no rows")
        return _candidates(grid)
