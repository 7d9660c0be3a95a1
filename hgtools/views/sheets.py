"""A design's sheet as text, Markdown or HTML."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from hgtools.ledger.kind import Panel
from hgtools.ledger.sheet import Sheet

if TYPE_CHECKING:
    import jinja2

_WIDTH = 100
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|#&~$]")


def printable(text: str) -> str:
    """Return users' text without anything that a terminal would act on."""
    return _CONTROL.sub(" ", text)


def _verdict(sheet: Sheet) -> str:
    errors = sum(problem.severity == "error" for problem in sheet.problems)
    return "valid" if not errors else f"breaks {errors} rule{'s' if errors > 1 else ''}"


def subtitle(sheet: Sheet) -> str:
    book = sheet.design.book
    under = f', under the house rules "{book.label}"' if book.changes else ""
    return f"{sheet.headline}{under}: {_verdict(sheet)}"


def lists(sheet: Sheet) -> dict[str, list[str]]:
    found = {
        "Errors": [problem.message for problem in sheet.problems if problem.severity == "error"],
        "Warnings": [problem.message for problem in sheet.problems if problem.severity == "warning"],
        "Remarks": sheet.remarks,
        "Against the book": sheet.book_notes,
    }
    return {title: entries for title, entries in found.items() if entries}


def aligned(panel: Panel) -> list[str]:
    rows = [[printable(cell) for cell in row] for row in ([panel.header] if panel.header else []) + list(panel.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if position >= panel.figures_from else cell.ljust(width)
            for position, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


def as_text(sheet: Sheet, explanation: str = "") -> str:
    design, *others = sheet.panels
    lines = [
        printable(f"{sheet.name} ({subtitle(sheet)})"),
        *textwrap.wrap(printable(sheet.design.spec.notes), _WIDTH),
        "",
        *aligned(design),
    ]
    for panel in others:
        lines += ["", panel.title, *(f"  {line}" for line in aligned(panel))]
    for title, entries in lists(sheet).items():
        lines += ["", title, *(f"  - {printable(entry)}" for entry in entries)]
    if explanation:
        lines += ["", "Working", *(f"  {printable(line)}" for line in explanation.splitlines())]
    return "\n".join(lines)


def escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def _markdown_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def markdown_table(panel: Panel) -> list[str]:
    header, *rows = (
        [escaped(cell) for cell in row] for row in [panel.header or [""] * len(panel.rows[0]), *panel.rows]
    )
    rule = ["--:" if position >= panel.figures_from else ":--" for position in range(len(header))]
    return [
        "",
        *([f"## {escaped(panel.title)}", ""] if panel.title else []),
        *map(_markdown_row, [header, rule, *rows]),
    ]


def as_markdown(sheet: Sheet, explanation: str = "") -> str:
    lines = [f"# {escaped(sheet.name)}", "", escaped(f"{subtitle(sheet)}. {sheet.design.spec.notes}").strip()]
    for panel in sheet.panels:
        lines += markdown_table(panel)
    for title, entries in lists(sheet).items():
        lines += ["", f"## {title}", "", *(f"- {escaped(entry)}" for entry in entries)]
    if explanation:
        lines += ["", "## Working", "", *(f"    {printable(line)}" for line in explanation.splitlines())]
    return "\n".join(lines)


@cache
def templates() -> jinja2.Environment:
    import jinja2  # A text sheet shouldn't wait for it.

    return jinja2.Environment(
        loader=jinja2.PackageLoader("hgtools.views"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )


def as_html(sheet: Sheet, explanation: str = "", *, whole_page: bool = False) -> str:
    """Return the sheet as HTML. Resting the pointer on a line shows its working."""
    working = ["\n".join([*line.working, line.page]) for line in sheet.entries]
    template = templates().get_template("page.html" if whole_page else "sheet.html")
    return template.render(
        sheet=sheet,
        subtitle=subtitle(sheet),
        panels=sheet.panels,
        working=working,
        lists=lists(sheet),
        explanation=explanation,
    )
