"""The `hgtools` command. Commands import what they need when they run, so that start-up stays quick."""

import sys

import typer

from hgtools.cli import (
    battles,
    contests,
    deck_plans,
    designs,
    diagrams,
    exploration,
    house_rules,
    lab,
    questions,
    reference,
    reports,
    studies,
    tabletop,
)
from hgtools.errors import InputError, NoAnswerError
from hgtools.views.sheets import printable

BAD_INPUT = 2

app = typer.Typer(
    help="Design, sweep and chart starships for Traveller's High Guard. An unofficial fan work.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    lab.lab,
    designs.evaluate,
    designs.refit,
    deck_plans.deckplan,
    diagrams.fire_diagram,
    diagrams.damage_diagram,
    studies.sweep,
    studies.batch,
    questions.optimise,
    questions.hull,
    questions.sensitivity,
    questions.upgrades,
    questions.compare,
    reports.report,
    reference.role,
    exploration.system,
    exploration.survey,
    exploration.expedition,
    house_rules.house_rules,
    battles.battle,
    battles.fleet,
    contests.tournament,
    contests.win_rates,
    contests.counter,
    contests.navy,
    tabletop.export,
    reference.library,
    reference.parts,
    reference.templates,
    reference.schema,
):
    app.command(context_settings={"allow_extra_args": command is lab.lab})(command)
app.command("import")(tabletop.import_actor)
app.command("optimize", hidden=True)(questions.optimise)


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app(prog_name="hgtools")
    except InputError as error:
        lines = str(error).splitlines() if isinstance(error, NoAnswerError) else [str(error)]
        print("hgtools:", "\n".join(map(printable, lines)), file=sys.stderr)
        sys.exit(BAD_INPUT)
