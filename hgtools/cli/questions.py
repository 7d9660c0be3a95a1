"""Commands that ask which design is best, and why."""

import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hgtools.cli.choices import column_names, parse_choices
from hgtools.cli.options import (
    BudgetOption,
    ColumnsOption,
    DesignArgument,
    OutOption,
    ResizeOption,
    RulesOption,
    SchedulerOption,
    WhereOption,
    WorkersOption,
)
from hgtools.errors import AnswerWarning, InputError
from hgtools.formats.design_files import load
from hgtools.views.sheets import printable

if TYPE_CHECKING:
    import pandas as pd

NOTHING_FITS = 1

SaveOption = Annotated[Path | None, typer.Option("--save", metavar="FILE", help="Save the winner as a design file.")]


def _answer(solve: Callable[[], pd.DataFrame], out: Path | None, save: Path | None) -> None:
    from hgtools.catalogue.files import check_destination
    from hgtools.cli.output import deliver
    from hgtools.formats.result_tables import check_table_path
    from hgtools.study.memo import kind_of
    from hgtools.study.pick import pick

    if out:
        check_table_path(out)
    if save:
        check_destination(save)
    with warnings.catch_warnings(record=True, category=AnswerWarning, action="always") as notes:
        best = solve()
    for line in (line for note in notes for line in str(note.message).splitlines()):
        print(printable(line), file=sys.stderr)
    if not len(best):
        raise typer.Exit(NOTHING_FITS)
    known = {*kind_of(best).columns, "warning", "problem", "proven"}
    deliver([best], out, last=[name for name in best.columns[list(best).index("valid") + 1 :] if name not in known])
    if save:
        print(f"Saved the winner to {pick(best, 0).save(save)}", file=sys.stderr)


def optimise(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DESIGN] CHOICE...", help="The base, unless --role gives it; then choices, as for sweep."
        ),
    ] = None,
    minimise: Annotated[
        list[str] | None, typer.Option("--minimise", "--minimize", metavar="EXPR", help="A result or an expression.")
    ] = None,
    maximise: Annotated[
        list[str] | None,
        typer.Option("--maximise", "--maximize", metavar="EXPR", help="Several give the Pareto front."),
    ] = None,
    where: WhereOption = None,
    role: Annotated[
        str | None, typer.Option(help="trader, patrol, fighter, line warship, duellist or explorer.")
    ] = None,
    budget_mcr: BudgetOption = None,
    top: Annotated[int | None, typer.Option(help="How many to give; by default 10, or the whole front.")] = None,
    allow_warnings: Annotated[bool, typer.Option("--allow-warnings", help="Keep designs with new warnings.")] = False,
    method: Annotated[str, typer.Option(help="auto, exact or search.")] = "auto",
    seed: Annotated[int, typer.Option(help="The seed of a search.")] = 0,
    out: OutOption = None,
    save: SaveOption = None,
    columns: ColumnsOption = None,
    resize: ResizeOption = True,
    rules: RulesOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Find the best legal designs. The exit status is 1 if there are none, and the reason is given."""
    from hgtools.formats import roles
    from hgtools.parallel.cluster import connected
    from hgtools.study.optimise import optimise as best_designs

    words = list(words or ())
    design = words.pop(0) if words and "=" not in words[0] else None
    if design is None and role is None:
        raise InputError("give a base design, or a role such as --role trader")
    base = load(roles.role(role).base if design is None and role else design or "", rules)
    if save and design and save.resolve() == Path(design).resolve():
        raise InputError(f"{save}: this is the base design; save the winner to another file")

    def solve() -> pd.DataFrame:
        with connected(scheduler) as executor:
            return best_designs(
                base,
                parse_choices(base, words),
                where=where,
                minimise=minimise,
                maximise=maximise,
                top=top,
                role=role,
                budget_mcr=budget_mcr,
                allow_warnings=allow_warnings,
                columns=column_names(columns),
                resize=resize,
                method=method,
                seed=seed,
                workers=workers,
                executor=executor,
            )

    _answer(solve, out, save)


def hull(
    payload_tons: Annotated[float, typer.Argument(help="The cargo space wanted.")],
    choices: Annotated[list[str] | None, typer.Argument(metavar="CHOICE...", help="thrust=2 jump=2 tl=12")] = None,
    base: Annotated[str | None, typer.Option(metavar="DESIGN", help="By default, a plain TL12 ship.")] = None,
    cheapest: Annotated[bool, typer.Option("--cheapest", help="Go by price, not by size.")] = False,
    where: WhereOption = None,
    out: OutOption = None,
    save: SaveOption = None,
    rules: RulesOption = None,
) -> None:
    """Find the smallest or cheapest hull that carries a payload."""
    from hgtools.study.hulls import PLAIN_SHIP, smallest_hull

    design = load(base or PLAIN_SHIP, rules)
    if save and base and save.resolve() == Path(base).resolve():
        raise InputError(f"{save}: this is the base design; save the winner to another file")
    vary = parse_choices(design, choices or [])
    _answer(lambda: smallest_hull(payload_tons, design, vary, cheapest=cheapest, where=where), out, save)


def sensitivity(
    design: DesignArgument,
    steps: Annotated[list[str] | None, typer.Argument(metavar="[STEP]...", help="tons=100 or thrust=-1")] = None,
    out: OutOption = None,
    columns: ColumnsOption = None,
    rules: RulesOption = None,
) -> None:
    """Show what one more point of TL, thrust, jump or armour does to a design."""
    from hgtools.cli.output import deliver_table
    from hgtools.study import changes

    base = load(design, rules)
    named = parse_choices(base, steps or [])
    for name in (name for name, values in named.items() if len(values) != 1):
        raise InputError(f"{name}: give one step, such as {name}=1")
    table = changes.sensitivity(base, {name: step for name, [step] in named.items()}, columns=column_names(columns))
    deliver_table(table, out)


def upgrades(
    design: DesignArgument,
    budget_mcr: BudgetOption = None,
    maximise: Annotated[
        str | None, typer.Option("--maximise", "--maximize", metavar="COLUMN", help="Order by the gain in this.")
    ] = None,
    keep_tons: Annotated[float, typer.Option(help="Cargo space to leave.")] = 0,
    out: OutOption = None,
    columns: ColumnsOption = None,
    rules: RulesOption = None,
) -> None:
    """List what a design's spare tons and some more credits could buy."""
    from hgtools.cli.output import deliver_table
    from hgtools.study import changes

    table = changes.upgrades(
        design, budget_mcr, maximise=maximise, keep_tons=keep_tons, columns=column_names(columns), rules=rules
    )
    deliver_table(table.drop(columns="changes"), out)


def compare(
    designs: Annotated[list[str], typer.Argument(metavar="DESIGN...", help="Two or more library names or files.")],
    differences_only: Annotated[bool, typer.Option("--differences", help="Leave out the rows that agree.")] = False,
    out: OutOption = None,
    columns: ColumnsOption = None,
    rules: RulesOption = None,
) -> None:
    """Set designs side by side, with their differences from the first."""
    from hgtools.cli.output import deliver_table
    from hgtools.study.compare import compare as side_by_side

    table = side_by_side(*designs, columns=column_names(columns), differences_only=differences_only, rules=rules)
    deliver_table(table.rename_axis("figure"), out)
