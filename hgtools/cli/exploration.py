"""Commands for star systems, surveys and expeditions."""

import secrets
import sys
from typing import Annotated, Any

import typer

from hgtools.cli.destinations import check_destinations, write_chart, write_rows
from hgtools.cli.options import ChartOption, OutOption, RulesOption
from hgtools.formats.design_files import load
from hgtools.views.sheets import printable

SeedOption = Annotated[int | None, typer.Option(help="The same seed gives the same rolls.")]
TrialsOption = Annotated[int, typer.Option(help="How many times to try.")]
_SEEDS = 1_000_000


def system(
    seed: SeedOption = None,
    survey_index: Annotated[int, typer.Option(help="Tell only what this Survey Index reveals.")] = 12,
    mainworld: Annotated[
        str, typer.Option(help='The mainworld\'s designation, such as "uninhabited" or "colony".')
    ] = "standard",
    others: Annotated[str, typer.Option(help="The designation of the other planets and belts.")] = "uninhabited",
    chart: ChartOption = None,
) -> None:
    """Create a star system, and tell what is known of it."""
    from hgtools.campaign import star_systems, tell

    check_destinations(chart)
    chosen = secrets.randbelow(_SEEDS) if seed is None else seed
    systems = star_systems(1, chosen, mainworld=mainworld, others=others)
    print(tell(systems, 0, survey_index))
    if seed is None:
        print(f"For this system again, add --seed {chosen}", file=sys.stderr)
    write_chart(chart, lambda charts: charts.star_system(systems, 0, survey_index))


def survey(
    steps: Annotated[list[str], typer.Argument(metavar="STEP...", help='In order: records theory "distant sensors"')],
    ship: Annotated[str | None, typer.Option(metavar="DESIGN", help="The ship whose sensors are used.")] = None,
    skill: Annotated[int, typer.Option(help="The surveyors' DM on every check.")] = 0,
    start: Annotated[int, typer.Option(help="The Survey Index so far.")] = 0,
    trials: TrialsOption = 10_000,
    seed: SeedOption = None,
    out: OutOption = None,
    chart: ChartOption = None,
) -> None:
    """Find how far some surveys raise the Survey Index, and how long they take."""
    from hgtools.campaign import survey as run_survey

    check_destinations(chart, out)
    dms: dict[str, Any] = dict.fromkeys(["sensors_dm", "science_dm", "investigate_dm", "carouse_dm"], skill)
    frame = run_survey(steps, load(ship) if ship else None, start=start, trials=trials, seed=seed, **dms)
    summary = frame.groupby("step").agg(
        method=("method", "first"),
        mean_days=("days", "mean"),
        mean_index=("survey_index", "mean"),
        lowest=("survey_index", "min"),
        highest=("survey_index", "max"),
    )
    print(summary.round(1).to_string(index=False))
    write_rows(frame, out)
    write_chart(chart, lambda charts: charts.survey(frame))


def expedition(
    designs: Annotated[list[str], typer.Argument(metavar="DESIGN...", help="Library names or design files.")],
    parsecs: Annotated[list[int], typer.Option(help="The rift's width. Give it again for several.")],
    skill: Annotated[int, typer.Option(help="The crew's DM on every check.")] = 1,
    reserve_weeks: Annotated[float, typer.Option(help="Weeks of plant fuel to keep for each search.")] = 26,
    max_surveys: Annotated[int, typer.Option(help="The most distant surveys of each stop.")] = 12,
    survey_index: Annotated[int, typer.Option(help="What is already known of each stop.")] = 0,
    trials: TrialsOption = 10_000,
    seed: SeedOption = None,
    out: OutOption = None,
    chart: ChartOption = None,
    rules: RulesOption = None,
) -> None:
    """Find how long ships take to cross a rift, and how often they are stranded."""
    import pandas as pd

    from hgtools.contest.expeditions import expedition as send

    check_destinations(chart, out)
    plan: dict[str, Any] = {"reserve_weeks": reserve_weeks, "max_surveys": max_surveys, "survey_index": survey_index}
    ships = [load(design, rules) for design in designs]
    results = [send(ship, parsecs, skill=skill, trials=trials, seed=seed, **plan) for ship in ships]
    for sheet in (ship.sheet() for ship in ships):
        if not sheet.valid:
            print(printable(f"{sheet.name} is sent although it breaks a rule: {sheet.problems[0]}"), file=sys.stderr)
    frame = pd.concat([each.summary() for each in results], keys=[each.name for each in results], names=["name"])
    frame = frame.reset_index("name").reset_index(drop=True)
    shown = frame[["name", "parsecs"]].assign(
        **{
            str(name).removesuffix("_share"): frame[name].map("{:.1%}".format)
            for name in frame
            if "_share" in str(name)
        },
        **{name: frame[name].round(0).astype("Int64").astype(str).fillna("-") for name in ("median_days", "p90_days")},
    )
    print(*map(printable, shown.to_string(index=False).splitlines()), sep="\n")
    write_rows(frame, out)
    write_chart(chart, lambda charts: charts.expedition(results))
