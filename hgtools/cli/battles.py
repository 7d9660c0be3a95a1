"""The command that fights a battle."""

import json
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from hgtools.cli.options import OutOption, RulesOption, SchedulerOption, WorkersOption
from hgtools.errors import InputError
from hgtools.views.sheets import printable

if TYPE_CHECKING:
    from hgtools.combat.orders import Combatant
    from hgtools.contest.results import Result

_SEVERAL = re.compile(r"(\d{1,9})\s*[xX\u00d7]\s+(.+)")
_SIDE_HELP = 'A library name or a design file, or several: "corsair + 2 x light fighter".'


def _side(text: str) -> list[Combatant]:
    from hgtools.combat.orders import Combatant

    parts = [text] if Path(text[:1000]).is_file() else [part.strip() for part in text.split(" + ")]
    found = [_SEVERAL.fullmatch(part) for part in parts]
    return [
        Combatant(each[2], count=int(each[1])) if each else Combatant(part)
        for part, each in zip(parts, found, strict=True)
    ]


def _typed(text: str) -> int | str:
    return int(text) if re.fullmatch(r"-?\d{1,9}", text := text.strip()) else text


def _one_or_pair(text: str | None) -> Any:
    values = [] if text is None else [_typed(part) for part in text.split(",")]
    return values[0] if len(values) == 1 else values or None


def _switches(written: list[str]) -> dict[str, str]:
    if malformed := [each for each in written if "=" not in each]:
        raise InputError(f'--switch: write NAME=SETTING, as in dogfights=off, not "{malformed[0]}"')
    return {name: setting for name, _, setting in (each.partition("=") for each in written)}


def _as_json(result: Result, log: int | None) -> str:
    tables = {"summary": result.summary().reset_index(), "endings": result.endings().reset_index()}
    tables |= {"ships": result.ships, "damage": result.damage}
    whole = {"sides": result.sides, "trials": len(result.trials), "seed": result.seed}
    whole |= {name: table.to_dict("records") for name, table in tables.items()} | {"not_modelled": result.not_modelled}
    return json.dumps(whole | ({} if log is None else {"log": result.log(log)}), indent=2)


def battle(
    a: Annotated[str, typer.Argument(metavar="A", help=f"{_SIDE_HELP} Alone, a scenario file.")],
    b: Annotated[str | None, typer.Argument(metavar="[B]", help="The other side.")] = None,
    trials: Annotated[int | None, typer.Option(help="How many times to fight it.  [default: 10,000]")] = None,
    precision: Annotated[float | None, typer.Option(help="Run until each 95% interval is this narrow.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same trials.")] = None,
    band: Annotated[str | None, typer.Option("--range", metavar="BAND", help="At the start.  [default: long]")] = None,
    skill: Annotated[str | None, typer.Option(metavar="N[,N]", help="Crew skill, for both sides or for each.")] = None,
    doctrine: Annotated[str | None, typer.Option(metavar="D[,D]", help="auto, fight, flee or board.")] = None,
    max_rounds: Annotated[int | None, typer.Option(help="Then it is a stalemate.  [default: 100]")] = None,
    jump_after: Annotated[
        str | None, typer.Option(metavar="N", help='Rounds of running before a jump, or "never".  [default: 10]')
    ] = None,
    switch: Annotated[list[str] | None, typer.Option(metavar="NAME=SETTING", help="Change a ruling.")] = None,
    allow_invalid: Annotated[bool, typer.Option("--allow-invalid", help="Fight designs that break a rule.")] = False,
    # Not --log: plotly's image export reads the command line too, and would take that for one of its own options.
    log: Annotated[int | None, typer.Option("--tell", metavar="TRIAL", help="Tell this trial round by round.")] = None,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    out: OutOption = None,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write charts as .html, .png, .svg or .pdf.")
    ] = None,
    rules: RulesOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Fight two sides many times, and give the odds. Options override what a scenario file says."""
    from hgtools.contest.battle import battle as fight
    from hgtools.formats.result_tables import check_table_path, write_results
    from hgtools.formats.scenarios import read_scenario
    from hgtools.parallel.cluster import connected

    if b is None and not a.casefold().endswith(".toml"):
        raise InputError(f'give a second side to fight "{a}", or a scenario file ending in .toml')
    if out:
        check_table_path(out)
    if chart:
        from hgtools.views import charts

        charts.check_chart_path(chart)
    arguments: dict[str, Any] = read_scenario(a) if b is None else {"a": _side(a), "b": _side(b)}
    options = {"trials": trials, "precision": precision, "seed": seed, "range": band, "max_rounds": max_rounds}
    options |= {"crew_skill": _one_or_pair(skill), "doctrine": _one_or_pair(doctrine)}
    arguments |= {key: value for key, value in options.items() if value is not None}
    if jump_after is not None:
        arguments["jump_after"] = _typed(jump_after)
    if switch:
        in_file = arguments.get("switches")
        arguments["switches"] = (in_file if isinstance(in_file, dict) else {}) | _switches(switch)
    if allow_invalid:
        arguments["allow_invalid"] = True
    with connected(scheduler) as executor:
        result = fight(**arguments, rules=rules, workers=workers, executor=executor)
    if output_format == "json":
        print(_as_json(result, log))
    else:
        told = [] if log is None else ["", *result.log(log).split("\n")]
        print(*map(printable, [*result.lines(), *told]), sep="\n")
    if out:
        write_results([result.trials.reset_index()], out)
        print(f"Wrote {len(result.trials):,} trials to {out}", file=sys.stderr)
    if chart:
        print(f"Wrote the charts to {charts.save(charts.battle(result), chart)}", file=sys.stderr)
