"""Commands that take ships to and from a virtual tabletop."""

import json
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from hgtools.cli.options import DesignArgument, RulesOption
from hgtools.errors import InputError
from hgtools.views.sheets import printable


class Tabletop(StrEnum):
    FOUNDRY = auto()


def export(
    design: DesignArgument,
    to: Annotated[Tabletop, typer.Option("--to", case_sensitive=False, help="The program.")] = Tabletop.FOUNDRY,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="The .json file to write; by default, it is printed.")
    ] = None,
    rules: RulesOption = None,
) -> None:
    """Write a ship, module or station as a spacecraft actor for Foundry VTT's mgt2e system."""
    from hgtools.foundry.exporting import to_foundry

    actor = to_foundry(design, out, rules=rules)
    if out is None:
        print(json.dumps(actor, indent=2))
    else:
        print(printable(f"Wrote {out}. In {to.title()}, right-click a spacecraft actor and choose Import Data."))


def import_actor(
    actor: Annotated[Path, typer.Argument(metavar="FILE", help="An actor's .json file, from Foundry's Export Data.")],
    out: Annotated[
        Path | None, typer.Option("--out", metavar="DESIGN.toml", help="The design file to write; by default, none.")
    ] = None,
    rules: RulesOption = None,
) -> None:
    """Read a Foundry VTT spacecraft actor as a design, and list all that didn't come across as it was."""
    from hgtools.foundry.actor_files import refuse_same_file, user_path
    from hgtools.foundry.importing import from_foundry

    if out is not None:
        refuse_same_file(user_path(actor), user_path(out))
        if out.suffix.casefold() != ".toml":
            raise InputError(f"{out}: a design is a .toml file: end the name with .toml")
    imported = from_foundry(actor, rules=rules)
    outcome = f"Wrote {imported.design.save(out)}." if out else "Nothing was written: give --out to save the design."
    print(*map(printable, [*repr(imported).splitlines(), outcome]), sep="\n")
