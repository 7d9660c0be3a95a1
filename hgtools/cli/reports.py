"""The command that writes things up."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from hgtools.catalogue.files import about, read_text
from hgtools.cli.options import RulesOption, ThemeOption
from hgtools.errors import InputError
from hgtools.formats.design_files import MAX_MB, Rules, load, read_rules


def _item(name: str, rules: Rules) -> Any:
    path = Path(name).expanduser()
    if path.suffix.casefold() == ".parquet":
        from hgtools.formats.candidate_tables import read_candidates

        return read_candidates(path)
    if path.suffix.casefold() in (".md", ".txt"):
        with about(path):
            return read_text(path, MAX_MB) + "\n"
    from hgtools.formats.scenarios import file_kind, read_scenario

    match file_kind(path):
        case "scenario":
            from hgtools.contest.battle import battle

            return battle(**read_scenario(path), rules=rules)
        case "fleet":
            from hgtools.contest.fleets import fleet

            return fleet(path, rules=rules)
    return load(name, rules)


def report(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="INPUT...", help="Designs, scenarios, fleets, studies saved as .parquet, and .md text."),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="An .html, .md, .png, .pdf, .bbcode or .xlsx file.")],
    title: Annotated[str | None, typer.Option(help="A heading for the whole.")] = None,
    compare: Annotated[bool, typer.Option("--compare", help="End with the designs side by side.")] = False,
    fragment: Annotated[bool, typer.Option("--fragment", help="Write HTML to paste into a blog.")] = False,
    theme: ThemeOption = "light",
    rules: RulesOption = None,
) -> None:
    """Write up designs, studies and battles as one page."""
    from hgtools.ledger.design import Design
    from hgtools.study.compare import compare as side_by_side
    from hgtools.views import report as write_up

    write_up.check_report_path(out)
    if any(Path(name).expanduser().resolve() == out.resolve() for name in inputs):
        raise InputError(f"{out}: this is one of the inputs; write to another file")
    book = rules and read_rules(rules)
    items = [_item(name, book) for name in inputs]
    if compare:
        items.append(side_by_side([item for item in items if isinstance(item, Design)]))
    write_up.report(items, out, title=title, theme=theme, fragment=fragment)
    print(f"Wrote {out}", file=sys.stderr)
