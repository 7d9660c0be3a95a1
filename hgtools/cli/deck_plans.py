"""The command that draws deck plans."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hgtools.cli.options import DesignArgument, RulesOption
from hgtools.views.sheets import printable


def deckplan(
    design: DesignArgument,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="Write the plan as .svg, .png or .html.")],
    seed: Annotated[int, typer.Option("--seed", help="Another seed gives another arrangement.")] = 0,
    square_m: Annotated[
        float | None,
        typer.Option(
            "--square-m", metavar="METRES", help="The side of a square, a multiple of 1.5; by default, to suit."
        ),
    ] = None,
    rules: RulesOption = None,
) -> None:
    """Draw the deck plans of a ship, module or station."""
    from hgtools.views import deck_plans

    deck_plans.check_plan_path(out.expanduser())
    plan = deck_plans.deckplan(design, seed, square_m=square_m, rules=rules)
    plan.save(out)
    print(printable(" ".join([f"Wrote {plan.name} to {out}.", *plan.notes])), file=sys.stderr)
