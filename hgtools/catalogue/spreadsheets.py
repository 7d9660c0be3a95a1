"""Reading tables as spreadsheets really save them: any separator, a title above the header, empty rows."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import ParseError

import pandas as pd
from bs4.dammit import UnicodeDammit

from hgtools.catalogue.files import check_size, read_bytes
from hgtools.errors import InputError

MAX_MB = 1_000
MAX_WORKBOOK_MB = 100
MAX_WORKBOOK_ROWS = 1_048_575
WORKBOOKS = (".xlsx", ".xlsm")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN_ROWS = 50
_ENCODINGS = ["utf-8", "windows-1252"]
_FOOTER = re.compile(r"```.*|((grand )?totals?|sum):?", re.IGNORECASE)

_GROUPED = re.compile(r"-?[1-9]\d{0,2}([,. '])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_ONE_GROUP = re.compile(r"-?[1-9]\d{0,2}[,.]\d{3}")
_DECIMAL = re.compile(r"-?\d*([,.])\d+%?")

type IsHeader = Callable[[str], bool]


@dataclass(frozen=True)
class Grid:
    """A table as text. `cells` is indexed by the row numbers that a spreadsheet shows."""

    cells: pd.DataFrame
    separator: str = ""

    @cached_property
    def _decimal_mark(self) -> str | None:
        """The file's decimal mark, or None if nothing shows which it is."""
        if self.separator in ("", ","):
            return "."
        texts = (text for column in self.cells for text in self.cells[column].cat.categories)
        marks = {match[1] for text in texts if (match := _DECIMAL.fullmatch(text)) and not _ONE_GROUP.fullmatch(text)}
        if len(marks) == 1:
            return marks.pop()
        return None if self.separator == ";" or marks else "."

    def plain_number(self, text: str) -> str:
        """Return a number as Python writes it: "1,000" as 1000, "12,5" as 12.5. Other text is unchanged."""
        text = unicodedata.normalize("NFKC", text).replace("\u2212", "-")
        if _ONE_GROUP.fullmatch(text):
            if self._decimal_mark is None:
                raise InputError(
                    f'"{text}" could be a thousands or a decimal mark: write it without one, or with fewer decimals'
                )
            return text.replace(",", ".") if self._decimal_mark in text else re.sub("[,.]", "", text)
        if grouped := _GROUPED.fullmatch(text):
            text = text.replace(grouped[1], "")
        return text.replace(",", ".") if _DECIMAL.fullmatch(text) else text


def _header_row(rows: Iterable[Sequence[str]], is_header: IsHeader) -> tuple[tuple[int, int], int]:
    """Return how much the likeliest row looks like a header, and its position."""
    scores = [
        (sum(is_header(cell.strip()) for cell in row if cell.strip()), sum(bool(cell.strip()) for cell in row))
        for row in islice(rows, _HEADER_WITHIN_ROWS)
    ]
    best = max(scores, default=(0, 0))
    return best, scores.index(best) if scores else 0


def _grid(raw: pd.DataFrame, first_row: int, separator: str = "") -> Grid:
    """Return a table whose first row, number `first_row`, is its header, without empty rows or a row of totals."""
    raw.index = pd.RangeIndex(first_row, first_row + len(raw))
    columns: dict[str, pd.Series] = {}
    for position in raw:
        header = str(raw[position].iloc[0]).strip()
        cells = raw[position].iloc[1:].astype("category")
        if any(text != text.strip() for text in cells.cat.categories):
            cells = cells.astype(str).str.strip().astype("category")
        cells = cells.cat.remove_unused_categories()
        filled = cells != ""
        if header in columns:
            raise InputError(f'the column "{header}" appears twice')
        if not header and filled.any():
            raise InputError(f'row {filled.idxmax()}: "{cells[filled].iloc[0]}" is in a column with no header')
        if header:
            columns[header] = cells
    cells_by_row = pd.DataFrame(columns)
    cells_by_row = cells_by_row[(cells_by_row != "").any(axis="columns")]
    has_footer = len(cells_by_row) and _FOOTER.fullmatch(next(filter(None, cells_by_row.iloc[-1])))
    return Grid(cells_by_row.iloc[:-1] if has_footer else cells_by_row, separator)


def read_text_table(path: Path, is_header: IsHeader) -> Grid:
    """Read a CSV file. `is_header` says whether a cell is one of the column names expected."""
    text = UnicodeDammit(read_bytes(path, MAX_MB), user_encodings=_ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise InputError("this isn't a text file: save it as CSV (UTF-8) or xlsx")
    head = text[:100_000].splitlines()
    try:
        found = {separator: _header_row(csv.reader(head, delimiter=separator), is_header) for separator in _SEPARATORS}
        separator = max(found, key=lambda each: found[each][0])
        (_, width), position = found[separator]
        if not width:
            raise InputError("the file is empty")
        width = max(map(len, islice(csv.reader(head, delimiter=separator), position, position + _HEADER_WITHIN_ROWS)))
        raw = pd.read_csv(
            io.StringIO(text, newline=None), sep=separator, header=None, names=range(width), skiprows=position,
            dtype=str, na_filter=False, skip_blank_lines=False, skipinitialspace=True, index_col=False,
        )  # fmt: skip
    except (csv.Error, pd.errors.ParserError) as error:
        raise InputError(f"this can't be read as a table: {str(error).rpartition('error: ')[2].strip()}") from None
    return _grid(raw, position + 1, separator)


def read_workbook(path: Path, is_header: IsHeader) -> dict[str, Grid]:
    """Read the sheets of a workbook that aren't empty."""
    check_size(path, MAX_WORKBOOK_MB)
    try:
        sheets = pd.read_excel(path, sheet_name=None, header=None, dtype=str, na_filter=False, engine="openpyxl")
    except zipfile.BadZipFile, zlib.error, ParseError, EOFError, NotImplementedError, KeyError, ValueError:
        raise InputError("this isn't an xlsx workbook, or it is damaged") from None
    grids = {}
    for name, raw in sheets.items():
        (_, width), position = _header_row(raw.itertuples(index=False), is_header)
        if width:
            grids[str(name)] = _grid(raw.iloc[position:].copy(), position + 1)
    return grids
