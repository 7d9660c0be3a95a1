"""Commands for looking things up."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from hgtools.cli.options import RulesOption
from hgtools.formats.design_files import kind_and_book
from hgtools.views.sheets import printable

KindOption = Annotated[
    str | None, typer.Option("--kind", metavar="KIND", help="A design file's kind, if it isn't a ship.")
]


def library(rules: RulesOption = None) -> None:
    """List the designs that come with hgtools."""
    from hgtools.formats.result_tables import write_csv
    from hgtools.study.library import library as frame_of_library

    frame = frame_of_library(rules)
    if sys.stdout.isatty():
        print(frame[["name", "kind", "tl", "tons", "total_mcr", "valid"]].to_string(index=False, na_rep=""))
    else:
        write_csv(frame, sys.stdout.buffer)


def role(
    name: Annotated[str, typer.Argument(help="trader, patrol, fighter, line warship, duellist or explorer.")],
) -> None:
    """Show the base, choices, conditions and objective that optimise --role starts from."""
    from hgtools.formats import roles

    print(roles.role(name))


def parts(
    words: Annotated[list[str] | None, typer.Argument(help="Words to look for; by default, list everything.")] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print a reference page.")] = False,
    kind: KindOption = None,
    rules: RulesOption = None,
) -> None:
    """Find components, with their figures, page, and the key that sizes them."""
    from hgtools.formats.components import as_markdown, search

    system, book = kind_and_book(kind, rules)
    found = search(" ".join(words or ()), book, kind=kind)
    if markdown:
        print(as_markdown(found, system))
        return
    for part in found.to_dict("records"):
        sized = f", sized by {part['sized_by']}" if part["sized_by"] else ""
        print(printable(f"{part['name']} ({part['reference']}): in {part['goes_in']}{sized}"))
        print(printable(f"    {part['figures']}"))


def templates(
    path: Annotated[Path, typer.Argument(help="A new folder for CSV files, or a new .xlsx workbook.")],
    kind: KindOption = None,
) -> None:
    """Write the book's tables, to edit and pass as --rules."""
    from hgtools.formats.reference import write_templates

    print(f"Wrote the tables to {write_templates(path, kind=kind)}. Edit them, then pass --rules {path}")


def schema(kind: KindOption = None, rules: RulesOption = None) -> None:
    """Print the JSON Schema of design files, which gives editors completion."""
    from hgtools.formats.schema import json_schema

    system, book = kind_and_book(kind, rules)
    print(json.dumps(json_schema(book, system), indent=2))
