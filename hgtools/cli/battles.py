"""The commands that fight a battle, by the space combat rules and by the fleet rules."""

import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from hgtools.cli.destinations import check_destinations
from hgtools.cli.options import OutOption, RulesOption, SchedulerOption, WorkersOption
from hgtools.errors import InputError
from hgtools.views.sheets import printable

if TYPE_CHECKING:
    from hgtools.combat.orders import Combatant
    from hgtools.contest.results import Result

_SIDE_HELP = 'A library name or a design file, or several: "corsair + 2 x light fighter".'
_FLEET_HELP = 'A fleet file, a design, or several: "2 x tigress + 12 x gazelle". Alone, it prints their sheets.'

PrecisionOption = Annotated[float | None, typer.Option(help="Run until each 95% interval is this narrow.")]
SeedOption = Annotated[int | None, typer.Option(help="The same seed gives the same trials.")]
RangeOption = Annotated[str | None, typer.Option("--range", metavar="BAND", help="At the start.  [default: long]")]
SkillOption = Annotated[
    str | None, typer.Option("--skill", "--crew-skill", metavar="N[,N]", help="Crew skill, for both sides or for each.")
]
RoundsOption = Annotated[int | None, typer.Option(help="Then it is a stalemate.  [default: 100]")]
JumpOption = Annotated[
    str | None, typer.Option(metavar="N", help='Rounds of running before a jump, or "never".  [default: 10]')
]
SwitchOption = Annotated[list[str] | None, typer.Option(metavar="NAME=SETTING", help="Change a ruling.")]
InvalidOption = Annotated[bool, typer.Option("--allow-invalid", help="Fight designs that break a rule.")]
# Not --log: plotly's image export reads the command line too, and would take that for one of its own options.
TellOption = Annotated[int | None, typer.Option("--tell", metavar="TRIAL", help="Tell this trial round by round.")]
ChartOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write charts as .html, .png, .svg or .pdf.")]


def side_named(text: str) -> list[Combatant]:
    from hgtools.combat.orders import Combatant
    from hgtools.formats.scenarios import counted_ship

    if Path(text[:1000]).is_file():
        return [Combatant(text)]
    return [counted_ship(part.strip()) for part in text.split(" + ")]


def _typed(text: str) -> int | str:
    return int(text) if re.fullmatch(r"-?\d{1,9}", text := text.strip()) else text


def one_or_pair(text: str | None) -> Any:
    values = [] if text is None else [_typed(part) for part in text.split(",")]
    return values[0] if len(values) == 1 else values or None


def switches_named(written: list[str]) -> dict[str, str]:
    if malformed := [each for each in written if "=" not in each]:
        raise InputError(f'--switch: write NAME=SETTING, as in morale=no or dogfights=off, not "{malformed[0]}"')
    return {name: setting for name, _, setting in (each.partition("=") for each in written)}


def _as_json(result: Result, log: int | None) -> str:
    whole = {"sides": result.sides, "trials": len(result.trials), "seed": result.seed}
    whole |= {name: table.to_dict("records") for name, table in result.tables().items()}
    whole |= {"not_modelled": result.not_modelled}
    return json.dumps(whole | ({} if log is None else {"log": result.log(log)}), indent=2)


def battle(
    context: typer.Context,
    a: Annotated[str, typer.Argument(metavar="A", help=f"{_SIDE_HELP} Alone, a scenario file.")],
    b: Annotated[str | None, typer.Argument(metavar="[B]", help="The other side.")] = None,
    trials: Annotated[int | None, typer.Option(help="How many times to fight it.  [default: 10,000]")] = None,
    precision: PrecisionOption = None,
    seed: SeedOption = None,
    band: RangeOption = None,
    skill: SkillOption = None,
    doctrine: Annotated[str | None, typer.Option(metavar="D[,D]", help="auto, fight, flee or board.")] = None,
    max_rounds: RoundsOption = None,
    jump_after: JumpOption = None,
    switch: SwitchOption = None,
    allow_invalid: InvalidOption = False,
    log: TellOption = None,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    out: OutOption = None,
    chart: ChartOption = None,
    rules: RulesOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Fight two sides many times, and give the odds. Options override what a scenario file says."""
    from hgtools.contest.battle import battle as fight
    from hgtools.formats.scenarios import read_scenario

    if b is None and not a.casefold().endswith(".toml"):
        raise InputError(f'give a second side to fight "{a}", or a scenario file ending in .toml')
    _run(
        fight,
        read_scenario(a) if b is None else {"a": side_named(a), "b": side_named(b)},
        SimpleNamespace(**context.params),
    )


def fleet(
    context: typer.Context,
    a: Annotated[str, typer.Argument(metavar="A", help=_FLEET_HELP)],
    b: Annotated[str | None, typer.Argument(metavar="[B]", help="The other fleet.")] = None,
    trials: Annotated[int | None, typer.Option(help="How many times to fight it.  [default: 1,000]")] = None,
    precision: PrecisionOption = None,
    seed: SeedOption = None,
    band: RangeOption = None,
    skill: SkillOption = None,
    doctrine: Annotated[str | None, typer.Option(metavar="D[,D]", help="auto, fight or flee.")] = None,
    max_rounds: RoundsOption = None,
    jump_after: JumpOption = None,
    switch: SwitchOption = None,
    allow_invalid: InvalidOption = False,
    log: TellOption = None,
    output_format: Annotated[
        Literal["text", "json", "html"], typer.Option("--format", help="html is for sheets.")
    ] = "text",
    out: OutOption = None,
    chart: ChartOption = None,
    rules: RulesOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Fight two fleets by the Fleet Battles rules, or print one's sheets. Options override what a file says."""
    from hgtools.contest.fleet_battle import fleet_battle
    from hgtools.formats.scenarios import file_kind, read_scenario

    given = SimpleNamespace(**context.params)
    if b is None and file_kind(a) != "scenario":
        return _print_sheets(given)
    if output_format == "html":
        raise InputError("--format html is for sheets: for a battle's charts, use --chart odds.html")
    arguments = read_scenario(a) if b is None else {"a": side_named(a), "b": side_named(b)}
    if not arguments.pop("contact", True):
        raise InputError(f"{a}: contact: fleets always start in contact")
    return _run(fleet_battle, arguments, given)


def _print_sheets(given: SimpleNamespace) -> None:
    from hgtools.contest.fleets import fleet, fleet_sheet
    from hgtools.formats.scenarios import file_kind

    for_sheets = ("a", "skill", "allow_invalid", "output_format", "rules")
    if any(value not in (None, (), []) for name, value in vars(given).items() if name not in for_sheets):
        raise InputError(
            f'give a second fleet to fight "{given.a}": its sheets take only --skill, --format and --rules'
        )
    ships, skill = side_named(given.a), one_or_pair(given.skill)
    sheet: Any = fleet(ships, crew_skill=skill, allow_invalid=True, rules=given.rules)
    if len(ships) == 1 and not file_kind(given.a) and (ships[0].count == 1 or sheet.sheets[0].is_squadron):
        sheet = fleet_sheet(ships, skill, rules=given.rules)
    print({"text": repr, "html": type(sheet).to_html, "json": _sheet_json}[given.output_format](sheet))


def _sheet_json(sheet: Any) -> str:
    return json.dumps(sheet.to_dict(), indent=2)


def _run(fight: Callable[..., Result], arguments: dict[str, Any], given: SimpleNamespace) -> None:
    """Fight a battle with a command's options laid over its arguments, and give the result."""
    from hgtools.formats.result_tables import write_results
    from hgtools.parallel.cluster import connected

    out, chart = (path and Path(path) for path in (given.out, given.chart))
    check_destinations(chart, out)
    options = {name: getattr(given, name) for name in ("trials", "precision", "seed", "max_rounds")}
    options |= {"range": given.band, "crew_skill": one_or_pair(given.skill), "doctrine": one_or_pair(given.doctrine)}
    arguments |= {key: value for key, value in options.items() if value is not None}
    if given.jump_after is not None:
        arguments["jump_after"] = _typed(given.jump_after)
    if given.switch:
        in_file = arguments.get("switches")
        arguments["switches"] = (in_file if isinstance(in_file, dict) else {}) | switches_named(given.switch)
    if given.allow_invalid:
        arguments["allow_invalid"] = True
    with connected(given.scheduler) as executor:
        result = fight(**arguments, rules=given.rules, workers=given.workers, executor=executor)
    if given.output_format == "json":
        print(_as_json(result, given.log))
    else:
        told = [] if given.log is None else ["", *result.log(given.log).split("\n")]
        print(*map(printable, [*result.lines(), *told]), sep="\n")
    if out:
        write_results([result.trials.reset_index()], out)
        print(f"Wrote {len(result.trials):,} trials to {out}", file=sys.stderr)
    if chart:
        from hgtools.views import charts

        print(f"Wrote the charts to {charts.save(charts.battle(result), chart)}", file=sys.stderr)
