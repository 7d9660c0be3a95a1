"""The commands that draw a ship's fire and damage diagrams."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hgtools.cli.designs import BREAKS_A_RULE
from hgtools.cli.options import DesignArgument, RulesOption
from hgtools.errors import InputError
from hgtools.views.sheets import printable

if TYPE_CHECKING:
    from hgtools.views.diagrams import Diagram

SvgOption = Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Write the drawing as .svg.")]
AutoOption = Annotated[bool, typer.Option("--auto", help="Place every system afresh, whatever the design says.")]


def _finish(diagram: Diagram, out: Path | None, more: str = "") -> None:
    if out:
        diagram.save(out)
    print(*map(printable, f"{diagram!r}\n{more}".splitlines()), sep="\n")
    raise typer.Exit(BREAKS_A_RULE if diagram.problems else 0)


def fire_diagram(
    design: DesignArgument, out: SvgOption = None, auto: AutoOption = False, rules: RulesOption = None
) -> None:
    """List or draw the arcs that a ship's weapons bear on. The exit status is 1 if its zones break a rule."""
    from hgtools.views import diagrams

    _finish(diagrams.fire_diagram(design, "auto" if auto else None, rules=rules), out)


def damage_diagram(
    design: DesignArgument,
    out: SvgOption = None,
    auto: AutoOption = False,
    hits: Annotated[int | None, typer.Option(help="Show what a run of this many hits knocks out.")] = None,
    aspect: Annotated[
        str | None, typer.Option(help="forward (the default), port, starboard, aft, high or low.")
    ] = None,
    depth: Annotated[int | None, typer.Option(help="Systems that each hit destroys; by default 1.")] = None,
    area: Annotated[bool, typer.Option("--area", help="The weapon has an area effect.")] = False,
    trials: Annotated[int | None, typer.Option(help="By default 10,000.")] = None,
    seed: int | None = None,
    rules: RulesOption = None,
) -> None:
    """List or draw a ship's zones in their order of damage. The exit status is 1 if they break a rule."""
    from hgtools.views import diagrams

    options = {"aspect": aspect, "depth": depth, "area": area or None, "trials": trials, "seed": seed}
    given = {name: value for name, value in options.items() if value is not None}
    if given and hits is None:
        raise InputError(f"--{next(iter(given))} goes with --hits")
    if out:
        diagrams.check_diagram_path(out)
    diagram, losses = diagrams.damage_diagram(design, "auto" if auto else None, rules=rules), ""
    if hits is not None:
        frame = diagram.simulate(hits, **given).query("hit > 0")  # type: ignore[arg-type]
        losses = "\n" + (frame.to_string(float_format="{:.1%}".format) if len(frame) else "Nothing is hit.")
    _finish(diagram, out, losses)
