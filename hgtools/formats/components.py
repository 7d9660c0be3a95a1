"""Every component that a design file can name, with its figures."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeAliasType, get_args, get_origin

import pandas as pd

from hgtools.catalogue.book import Book, cite
from hgtools.catalogue.names import name_key, unknown, words
from hgtools.catalogue.table import Row
from hgtools.errors import InputError
from hgtools.formats.design_files import Rules, kind_and_book
from hgtools.formats.kinds import DEFAULT_KIND
from hgtools.ledger.kind import Kind, Listing
from hgtools.ledger.model import Named, Section, Suggested
from hgtools.ledger.working import figure

_NOT_FIGURES = {"name", "aliases", "page", "source", "section"}
_PURPOSE = ("name", "aliases", "provides", "section", "family", "traits")


def _phrase(book: Book, listing: Listing, row: Row, column: str, text: str) -> str:
    kind, value = book.columns[column], getattr(row, column)
    phrase = listing.phrases.get(column, "TL{}" if column == "tl" else f"{column.replace('_', ' ')} {{}}")
    if not isinstance(phrase, str):
        return phrase(row)
    if kind.type == "flag":
        return column.replace("_", " ") if value else ""
    if "{%}" in kind.shown:
        text = f"{figure(value * 100)}%"
    elif kind.type == "list":
        text = ", ".join(value)
    elif kind.type != "text":
        text = figure(value)
    return phrase.format(text)


def _naming_keys(annotation: Any, keys: tuple[str, ...], within: tuple[Any, ...]) -> Iterator[tuple[str, Named]]:
    """Yield each key under an annotation that names a row, with what it names. An entry's `item` is its list."""
    if isinstance(annotation, Named | Suggested):
        path = f"[[{'.'.join(keys[:-1])}]]" if keys[-1] == "item" else ".".join(keys)
        yield path, annotation.named if isinstance(annotation, Suggested) else annotation
    elif isinstance(annotation, TypeAliasType):
        yield from _naming_keys(annotation.__value__, keys, within)
    elif get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, Section):
        for key, field in () if annotation in within else annotation.__pydantic_fields__.items():
            marked = Annotated[field.annotation, None, *field.metadata]  # type: ignore[name-defined]
            yield from _naming_keys(marked, (*keys, key), (*within, annotation))
    else:
        for argument in get_args(annotation):
            yield from _naming_keys(argument, keys, within)


def _placed(kind: Kind, book: Book) -> Iterator[tuple[str, Row, str, str]]:
    """Yield each component's table and row, where it goes in a design file, and the key that sizes it."""
    place = kind.listing.place
    paths: dict[Row, str] = {}
    for path, named in () if place else _naming_keys(kind.model, (), ()):
        paths = dict.fromkeys(named.table(book), path) | paths
    for table in kind.listing.tables or book.text:
        for row in getattr(book, table):
            if place:
                yield table, row, *place(table, row)
            elif row in paths:
                yield table, row, paths[row], ""


def _records(kind: Kind, book: Book) -> Iterator[dict[str, Any]]:
    hidden = kind.listing.not_figures | _NOT_FIGURES
    for table, row, goes_in, sized_by in _placed(kind, book):
        cells = book.text[table][row.code]
        figures = {column: text for column, text in cells.items() if text and column not in hidden}
        yield {
            "name": cells.get("item") or row.name,  # The versions of one item have a row each.
            "table": table,
            "goes_in": goes_in,
            "sized_by": sized_by,
            "figures": "; ".join(filter(None, (_phrase(book, kind.listing, row, *each) for each in figures.items()))),
            "page": vars(row).get("page", 0),
            "reference": cite(row),
            "about": " ".join([*(cells.get(column, "") for column in _PURPOSE), table]),
        }


def search(text: str = "", rules: Rules = None, *, kind: str | None = None) -> pd.DataFrame:
    """Return the components that have all these words in their name or purpose, those with them in the name first.

    They are a ship's, unless `kind` names another kind of design or `rules` are for one.
    """
    frame = pd.DataFrame(_records(*kind_and_book(kind, rules)))

    def has_all(about: str) -> bool:
        return all(any(word.startswith(wanted) for word in words(about)) for wanted in words(text)) or name_key(
            text
        ) == name_key(about)

    in_name, in_purpose = frame["name"].map(has_all), frame.pop("about").map(has_all)
    if not (in_name | in_purpose).any():
        raise InputError(unknown("component", text, frame["name"]))
    return pd.concat([frame[in_name], frame[in_purpose & ~in_name]], ignore_index=True)


def as_markdown(components: pd.DataFrame, kind: Kind = DEFAULT_KIND) -> str:
    """Return a reference page of components."""
    option, argument = ("", "") if kind is DEFAULT_KIND else (f' --kind "{kind.names[0]}"', f', kind="{kind.names[0]}"')
    lines = [
        "# Components",
        "",
        f"Everything that a design file can name. {kind.listing.sources}".strip(),
        f"`hgtools parts --markdown{option}` generates this page from the tables; "
        f'`hgtools parts fuel{option}` and `hg.search("fuel"{argument})` search it.',
    ]
    for table, rows in components.groupby("table", sort=False):
        lines += [
            "",
            f"## {str(table).replace('_', ' ').capitalize()}",
            "",
            "| Name | Goes in | Sized by | Figures | Page |",
            "|---|---|---|---|---|",
        ]
        for part in rows.itertuples():
            cells = (
                part.name,
                f"`{part.goes_in}`" if " " not in str(part.goes_in) else part.goes_in,
                part.sized_by,
                part.figures,
                part.reference,
            )
            lines.append("| " + " | ".join(str(cell).replace("|", r"\|").replace("<", r"\<") for cell in cells) + " |")
    return "\n".join(lines)
