"""Commands about one design."""

import json
from enum import StrEnum, auto
from typing import Annotated

import typer

from hgtools.cli.options import DesignArgument, RulesOption
from hgtools.formats.design_files import load
from hgtools.views import sheets

BREAKS_A_RULE = 1


class Format(StrEnum):
    TEXT = auto()
    JSON = auto()
    MARKDOWN = auto()
    HTML = auto()


def evaluate(
    design: DesignArgument,
    topics: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LINE]...", help="With --explain, the lines or results to explain; by default, all."),
    ] = None,
    sheet_format: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TEXT,
    explain: Annotated[bool, typer.Option("--explain", help="Show each line's factors and page.")] = False,
    rules: RulesOption = None,
) -> None:
    """Print a design's sheet. The exit status is 1 if it breaks a rule."""
    if topics and not explain:
        raise typer.BadParameter(
            f'"{topics[0]}" is one word too many: put a name with spaces in quotes', param_hint="DESIGN"
        )
    sheet = load(design, rules).sheet()
    working = "\n".join(sheet.explain(topic) for topic in topics or [None]) if explain else ""  # type: ignore[list-item]
    match sheet_format:
        case Format.JSON:
            print(json.dumps(sheet.to_dict() | ({"working": working.splitlines()} if explain else {}), indent=2))
        case Format.MARKDOWN:
            print(sheets.as_markdown(sheet, working))
        case Format.HTML:
            print(sheets.as_html(sheet, working, whole_page=True))
        case Format.TEXT:
            print(sheets.as_text(sheet, working))
    raise typer.Exit(0 if sheet.valid else BREAKS_A_RULE)


def refit(
    old: Annotated[str, typer.Argument(help="The ship as it is: a library name or a design file.")],
    new: Annotated[str, typer.Argument(help="The ship as it would be.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    rules: RulesOption = None,
) -> None:
    """List what a refit changes, and its starport, cost and time. The exit status is 1 if the rules forbid it."""
    from hgtools.formats.yard import refit as plan_refit

    plan = plan_refit(old, new, rules=rules)
    text = json.dumps(plan.to_dict(), indent=2) if as_json else repr(plan)
    print(*map(sheets.printable, text.splitlines()), sep="\n")
    raise typer.Exit(0 if plan.allowed else BREAKS_A_RULE)
