"""The user's own tables: a folder of CSV files or a workbook, laid over a book."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from hgtools.catalogue.book import Book, TextRow, changed_book, printed_book, row_key
from hgtools.catalogue.files import about
from hgtools.catalogue.names import listed, name_key, unknown
from hgtools.catalogue.spreadsheets import WORKBOOKS, Grid, read_text_table, read_workbook
from hgtools.errors import InputError

MAX_ROWS = 10_000
SOURCE = "House rules"
_TEXT_FILES = (".csv", ".tsv")
_REMARKS = ("note", "remark", "comment", "description")
_NO_NEW_ROWS = ("constants", "switches")


def _spelt(what: str, name: str, known: list[str]) -> str:
    by_key = {name_key(each): each for each in known}
    if name_key(name) not in by_key:
        raise InputError(unknown(what, name, [each for each in known if each]))
    return by_key[name_key(name)]


def _grids(path: Path, books: Sequence[Book]) -> dict[str, Grid]:
    """Return each table under the words that say where it is."""
    keys = {name_key(column) for book in books for column in book.columns}

    def is_header(cell: str) -> bool:
        return name_key(cell) in keys

    if not path.exists():
        raise InputError("there is no such folder or workbook")
    if path.suffix.casefold() in WORKBOOKS:
        return read_workbook(path, is_header)
    grids = {}
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        if file.name.startswith((".", "~$")):
            continue
        if file.suffix.casefold() in _TEXT_FILES:
            with about(file.name):
                grids[file.name] = read_text_table(file, is_header)
        elif file.suffix.casefold() in (*WORKBOOKS, ".xls", ".ods"):
            raise InputError(f"{file.name}: a folder of rules holds CSV files; give an xlsx workbook by its own path")
    return grids


def _table_at(place: str) -> str:
    return Path(place).stem if place.casefold().endswith(_TEXT_FILES) else place


def _likeness(book: Book, grids: Mapping[str, Grid]) -> int:
    """Return how many of a user's table names, and columns' and rows' names, a book has."""
    tables = {name_key(table): rows for table, rows in book.text.items()}
    found = 0
    for place, grid in grids.items():
        if rows := tables.get(name_key(_table_at(place))):
            names = [name for header in grid.cells if name_key(str(header)) == "name" for name in grid.cells[header]]
            found += len(set(map(name_key, rows[0])).intersection(name_key(str(header)) for header in grid.cells))
            found += 1 + len({name_key(cells["name"]) for cells in rows}.intersection(map(name_key, names)))
    return found


def read_house_rules(path: Path, book_names: Sequence[str]) -> Book:
    """Return whichever book a user's tables are for, with their rows added, or in place of those of the same name."""
    books = [printed_book(name) for name in book_names]
    changes: dict[str, list[TextRow]] = {}
    with about(path):
        grids = _grids(path, books)
        if not grids:
            raise InputError("it holds no tables: `hgtools templates` writes some to start from")
        book = max(books, key=lambda book: _likeness(book, grids))
        by_table: dict[str, tuple[str, Grid]] = {}
        for place, grid in grids.items():
            table = _spelt("table", _table_at(place), list(book.text))
            if table in by_table:
                raise InputError(f'{listed([by_table[table][0], place], "and")} are both the table "{table}"')
            by_table[table] = place, grid
        names = {table: [cells["name"] for cells in rows] for table, rows in book.text.items()}
        for table, (_, grid) in by_table.items():
            names[table] += [
                name for header in grid.cells if name_key(str(header)) == "name" for name in grid.cells[header]
            ]
        for table, (place, grid) in by_table.items():
            with about(place if book is books[0] else f"{place}, as a table of the {book.name} rules"):
                if rows := _changed_rows(book, table, grid, names):
                    changes[table] = rows
    return changed_book(book.name, changes, path.resolve().name)


def _changed_rows(book: Book, table: str, grid: Grid, names: Mapping[str, list[str]]) -> list[TextRow]:
    printed = {row_key(cells): cells for cells in book.text[table]}
    blank = dict.fromkeys([*book.text[table][0], "source"], "")
    known = set(map(name_key, blank))
    headers = [each for each in map(str, grid.cells) if name_key(each) in known or name_key(each) not in _REMARKS]
    columns = [_spelt("column", header, list(blank)) for header in headers]
    is_whole = set(book.text[table][0]) <= set(columns)
    for required in ("name", "slot"):
        if required in blank and required not in columns:
            raise InputError(f'it needs a "{required}" column')
    if len(set(columns)) < len(columns):
        raise InputError("a column appears twice")
    if len(grid.cells) > MAX_ROWS:
        raise InputError(f"it has {len(grid.cells):,} rows, and the limit is {MAX_ROWS:,}")

    changed, seen = [], set()
    for number, *texts in grid.cells[headers].itertuples():
        with about(f"row {number}"):
            # In a whole table, as the templates are, an empty cell is none. In an extract, it is as the book has it.
            cells = {
                column: _checked(book, column, text, grid, names)
                for column, text in zip(columns, texts, strict=True)
                if text or is_whole or column == "name"
            }
            if not name_key(cells["name"]):
                raise InputError("it has no name")
            key = row_key(cells)
            if key in seen:
                raise InputError(f'"{cells["name"]}" has a row already')
            seen.add(key)
            if key not in printed and table in _NO_NEW_ROWS:
                raise InputError(unknown("name", cells["name"], [row["name"] for row in printed.values()]))
            before = blank | printed.get(key, {})
            after = before | cells | {"name": before["name"] or cells["name"]}
            if table == "switches":
                after["setting"] = _spelt(
                    "setting",
                    {"true": "yes", "false": "no"}.get(after["setting"].casefold(), after["setting"]),
                    before["options"].split(";"),
                )
            if key not in printed or vars(book.make_row(0, after)) != vars(book.make_row(0, before)):
                is_books = book.columns["source"].parse(after["source"]) == book.columns["source"].parse(
                    before["source"]
                )
                changed.append(after | {"source": SOURCE, "page": ""} if is_books else after)
    return changed


def _checked(book: Book, column: str, text: str, grid: Grid, names: Mapping[str, list[str]]) -> str:
    """Return a cell as the packaged tables would have it."""
    kind = book.columns[column]
    with about(f'column "{column}"'):
        if text in ("-", "\u2013", "\u2014"):
            text = ""
        if kind.type not in ("text", "list", "flag"):
            text = grid.plain_number(text)
        kind.parse(text)
        if text and kind.one_of:
            as_printed = [cells.get(column, "") for rows in book.text.values() for cells in rows]
            text = _spelt(column, text, names.get(kind.one_of, as_printed))
    return text
