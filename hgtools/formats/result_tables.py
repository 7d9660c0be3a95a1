"""Writing a study's frame as CSV, xlsx or Parquet."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow
import pyarrow.csv

from hgtools.catalogue.files import check_destination, replacing
from hgtools.catalogue.names import listed
from hgtools.catalogue.spreadsheets import MAX_WORKBOOK_ROWS
from hgtools.errors import InputError

SUFFIXES = (".csv", ".xlsx", ".parquet")
_CSV_BATCH_ROWS = 100_000
_WIDEST_COLUMN = 60
_FORMULA = re.compile(r"(?![-+]?[\d.,]+$)[=+\-@\t\r]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def check_table_path(path: Path) -> None:
    if path.suffix.casefold() not in SUFFIXES:
        raise InputError(f"{path}: results are written as {listed(SUFFIXES)}")
    check_destination(path)


def _inert(text: Any) -> Any:
    """Return text that a spreadsheet won't take for a formula when it opens a CSV file."""
    return f"'{text}" if isinstance(text, str) and _FORMULA.match(text) else text


def _of_one_type(frame: pd.DataFrame) -> pd.DataFrame:
    """Return a frame in which any column of mixed values, as a comparison has, is text."""
    mixed = [name for name, dtype in frame.dtypes.items() if dtype == "object"]
    return frame.astype(dict.fromkeys(mixed, "str")) if mixed else frame


def write_csv(frame: pd.DataFrame, file: IO[bytes], *, header: bool = True) -> None:
    frame = _of_one_type(frame)
    texts = {name: frame[name].map(_inert) for name in frame if not pd.api.types.is_numeric_dtype(frame[name])}
    table = pyarrow.Table.from_pandas(
        pd.DataFrame({_inert(name): texts.get(name, frame[name]) for name in frame}, copy=False), preserve_index=False
    )
    if header:
        file.write(pd.DataFrame(columns=table.column_names).to_csv(index=False, lineterminator="\n").encode())
    for start in range(0, len(table), _CSV_BATCH_ROWS):  # In batches, so that Ctrl-C is heard.
        pyarrow.csv.write_csv(table.slice(start, _CSV_BATCH_ROWS), file, pyarrow.csv.WriteOptions(include_header=False))


def write_workbook(sheets: Mapping[str, pd.DataFrame] | Iterable[tuple[str, pd.DataFrame]], path: Path) -> None:
    import openpyxl  # Only workbooks need it.
    from openpyxl.utils import get_column_letter

    workbook = openpyxl.Workbook(write_only=True)
    for title, frame in sheets.items() if isinstance(sheets, Mapping) else sheets:
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "A2"
        for place, (name, cells) in enumerate(frame.head(100).items(), 1):
            widest = max(len(str(each)) for each in [name, *cells])
            sheet.column_dimensions[get_column_letter(place)].width = min(widest + 2, _WIDEST_COLUMN)

        def cell(value: Any, sheet: Any = sheet) -> Any:
            if not isinstance(value, str):
                return None if pd.isna(value) else value
            text = openpyxl.cell.WriteOnlyCell(sheet, _NOT_IN_XML.sub(" ", value))
            text.data_type = "s"  # Text stays text, even if it starts with "=".
            return text

        sheet.append([cell(str(name)) for name in frame])
        for row in frame.itertuples(index=False):
            sheet.append([cell(value) for value in row])
    workbook.save(path)


def write_csv_parts(parts: Iterable[pd.DataFrame], file: IO[bytes]) -> None:
    for number, part in enumerate(parts):
        write_csv(part, file, header=number == 0)


def _write_parquet(parts: Iterable[pd.DataFrame], path: Path) -> None:
    import pyarrow.parquet  # Only these files need it.

    tables = (pyarrow.Table.from_pandas(_of_one_type(part), preserve_index=True) for part in parts)
    first = next(tables)
    with pyarrow.parquet.ParquetWriter(path, first.schema) as writer:
        for table in chain([first], tables):
            writer.write_table(table)


def _for_a_workbook(parts: Iterable[pd.DataFrame]) -> pd.DataFrame:
    kept, rows = [], 0
    for part in parts:
        kept.append(part)
        if (rows := rows + len(part)) > MAX_WORKBOOK_ROWS:
            raise InputError(f"a workbook holds only {MAX_WORKBOOK_ROWS:,} rows: use .parquet or .csv")
    return pd.concat(kept)


def write_results(parts: Iterable[pd.DataFrame], path: Path) -> None:
    """Write a frame, given in one part or more, in the format that the path's suffix names. Parquet keeps its base."""
    check_table_path(path)
    suffix = path.suffix.casefold()
    with replacing(path) as draft:
        if suffix == ".parquet":
            _write_parquet(parts, draft)
        elif suffix == ".xlsx":
            write_workbook({"designs": _for_a_workbook(parts)}, draft)
        else:
            with draft.open("wb") as file:
                write_csv_parts(parts, file)
