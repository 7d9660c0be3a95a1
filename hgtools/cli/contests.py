"""Commands that fight many designs: tournaments, win rates, counter-designs and navies."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from hgtools.cli.battles import InvalidOption, SwitchOption, one_or_pair, side_named, switches_named
from hgtools.cli.choices import parse_choices
from hgtools.cli.destinations import check_destinations, write_chart, write_rows
from hgtools.cli.options import (
    BudgetOption,
    ChartOption,
    DesignArgument,
    OutOption,
    RulesOption,
    SchedulerOption,
    WhereOption,
    WorkersOption,
)
from hgtools.errors import InputError
from hgtools.formats.design_files import load
from hgtools.views.sheets import printable

if TYPE_CHECKING:
    import pandas as pd

    from hgtools.contest.telling import Told
    from hgtools.ledger.design import Design

_SIDE_HELP = 'a library name, a design file, or several: "corsair + 2 x light fighter"'

Choices = Annotated[list[str] | None, typer.Argument(metavar="[CHOICE]...", help="As for sweep: tl=12 armour=0..12.")]
Base = Annotated[str | None, typer.Option(metavar="DESIGN", help="Vary this design, not the duellist role's.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same answer.")]
MaxCount = Annotated[int | None, typer.Option(metavar="N", help="The most hulls to buy, with any carrier.")]
MinJump = Annotated[int | None, typer.Option(metavar="N", help="A design with less jump pays for a carrier.")]
Shortlist = Annotated[int | None, typer.Option(metavar="N", help="How many candidates start a race.")]
FreshTrials = Annotated[int | None, typer.Option(help="Fresh trials for the odds.  [default: up to 2,000]")]
AllowWarnings = Annotated[bool, typer.Option("--allow-warnings", help="Let the answer have warnings.")]
Combat = Annotated[str, typer.Option(help="The rules: space, fleet, or auto to go by the number of ships.")]
Band = Annotated[str | None, typer.Option("--range", metavar="BAND", help="At the start.")]
Skill = Annotated[str | None, typer.Option(metavar="N", help="Crew skill; against one opponent, N,N for each side.")]
Doctrine = Annotated[str | None, typer.Option(metavar="D", help="As for battle.")]
MaxRounds = Annotated[int | None, typer.Option(help="Then it is a draw.")]
Format = Annotated[Literal["text", "json"], typer.Option("--format")]


def _given(skill: str | None, doctrine: str | None, switch: list[str] | None, **options: Any) -> dict[str, Any]:
    options |= {"crew_skill": one_or_pair(skill), "doctrine": one_or_pair(doctrine)}
    options |= {"switches": switches_named(switch)} if switch else {}
    return {key: value for key, value in options.items() if value is not None}


def _records(frame: pd.DataFrame) -> Any:
    return json.loads(frame.to_json(orient="records"))


def _tell(result: Told, output_format: str, as_json: dict[str, Any], table: pd.DataFrame, out: Path | None) -> None:
    if output_format == "json":
        print(json.dumps(as_json, indent=2))
    else:
        print(*map(printable, result.lines()), sep="\n")
    write_rows(table, out)


def _choices(base: str | None, words: list[str] | None, rules: Path | None) -> dict[str, Any]:
    from hgtools.contest.hunting import ROLE
    from hgtools.formats.roles import role

    return parse_choices(load(role(ROLE).base if base is None else base, rules), words or [])


def _check_new(*paths: Path) -> None:
    from hgtools.catalogue.files import check_destination

    for path in paths:
        check_destination(path)
        if path.exists():
            raise InputError(f"{path}: it is there already, and a design is never saved over another")


def _save(design: Design | None, path: Path) -> None:
    if design:
        print(f"Saved {printable(design.name)} to {design.save(path)}", file=sys.stderr)


def tournament(
    designs: Annotated[list[str], typer.Argument(metavar="ENTRANT...", help=f"Each is {_SIDE_HELP}.")],
    trials: Annotated[int, typer.Option(help="For each pair.")] = 1000,
    budget_mcr: BudgetOption = None,
    max_count: MaxCount = None,
    min_jump: MinJump = None,
    seed: Seed = None,
    combat: Combat = "auto",
    band: Band = None,
    skill: Skill = None,
    doctrine: Doctrine = None,
    max_rounds: MaxRounds = None,
    switch: SwitchOption = None,
    allow_invalid: InvalidOption = False,
    output_format: Format = "text",
    out: OutOption = None,
    chart: ChartOption = None,
    rules: RulesOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Fight every pair, ship against ship or budget against budget. --out has a row for each pair."""
    from hgtools.contest.tournaments import tournament as hold
    from hgtools.parallel.cluster import connected

    check_destinations(chart, out)
    options = _given(skill, doctrine, switch, range=band, max_rounds=max_rounds, min_jump=min_jump, combat=combat)
    options |= {"budget_mcr": budget_mcr, "max_count": max_count, "allow_invalid": allow_invalid, "rules": rules}
    with connected(scheduler) as executor:
        result = hold(map(side_named, designs), trials=trials, seed=seed, workers=workers, executor=executor, **options)
    pairs = result.pairs().reset_index()
    whole: dict[str, Any] = {"trials": result.trials, "seed": result.seed, "combat": result.combat}
    _tell(
        result,
        output_format,
        whole | {"ratings": _records(result.ratings.reset_index()), "pairs": _records(pairs)},
        pairs,
        out,
    )
    write_chart(chart, lambda charts: charts.win_matrix(result))


def win_rates(
    design: DesignArgument,
    against: Annotated[str, typer.Option(metavar="SIDE", help=f"The opponent: {_SIDE_HELP}.")],
    choices: Choices = None,
    where: WhereOption = None,
    trials: Annotated[int, typer.Option(help="For each design.")] = 1000,
    budget_mcr: BudgetOption = None,
    max_count: MaxCount = None,
    min_jump: MinJump = None,
    seed: Seed = None,
    combat: Combat = "auto",
    band: Band = None,
    skill: Skill = None,
    doctrine: Doctrine = None,
    max_rounds: MaxRounds = None,
    switch: SwitchOption = None,
    allow_invalid: InvalidOption = False,
    out: OutOption = None,
    chart: ChartOption = None,
    rules: RulesOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Sweep a design, and add each row's share of wins against an opponent."""
    from hgtools.cli.output import deliver
    from hgtools.contest.win_rates import win_rates as rate
    from hgtools.parallel.cluster import connected
    from hgtools.study.sweep import sweep

    check_destinations(chart, out)
    base = load(design, rules)
    options = _given(skill, doctrine, switch, range=band, max_rounds=max_rounds, min_jump=min_jump, combat=combat)
    options |= {"budget_mcr": budget_mcr, "max_count": max_count, "allow_invalid": allow_invalid}
    frame = sweep(base, parse_choices(base, choices or []), where=where, workers=workers)
    with connected(scheduler) as executor:
        frame = rate(
            frame, side_named(against), trials=trials, seed=seed, workers=workers, executor=executor, **options
        )
    deliver([frame], out, last=["count"] * (budget_mcr is not None) + ["win_share", "win_low", "win_high", "problem"])
    print(
        "{trials:,} trials each by the {combat} rules, seed {seed}".format_map(frame.attrs["win_rates"]),
        file=sys.stderr,
    )
    write_chart(chart, lambda charts: charts.tradeoff(frame, x="purchase_mcr", y="win_share"))


def counter(
    opponent: Annotated[str, typer.Argument(metavar="OPPONENT", help=f"It is {_SIDE_HELP}.")],
    choices: Choices = None,
    base: Base = None,
    budget_mcr: BudgetOption = None,
    where: WhereOption = None,
    max_count: MaxCount = None,
    min_jump: MinJump = None,
    top: Annotated[int, typer.Option(help="How many answers --out, --chart and JSON have.")] = 5,
    shortlist: Shortlist = None,
    trials: FreshTrials = None,
    allow_warnings: AllowWarnings = False,
    seed: Seed = None,
    combat: Combat = "auto",
    band: Band = None,
    skill: Skill = None,
    doctrine: Doctrine = None,
    max_rounds: MaxRounds = None,
    switch: SwitchOption = None,
    allow_invalid: InvalidOption = False,
    output_format: Format = "text",
    out: OutOption = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the winner as a new design file, with any carrier beside it."),
    ] = None,
    chart: ChartOption = None,
    rules: RulesOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Find the design, and how many to buy, that best beats an opponent: by default at its price, TL and jump."""
    from hgtools.contest.counters import counter as find
    from hgtools.parallel.cluster import connected

    check_destinations(chart, out)
    files = [save, save.with_name(f"{save.stem}-carrier{save.suffix}")] if save else []
    _check_new(*files)
    options = _given(skill, doctrine, switch, range=band, max_rounds=max_rounds, shortlist=shortlist, combat=combat)
    options |= {"budget_mcr": budget_mcr, "where": where, "max_count": max_count, "min_jump": min_jump, "top": top}
    options |= {"allow_warnings": allow_warnings, "allow_invalid": allow_invalid, "trials": trials, "rules": rules}
    options |= _choices(base, choices, rules)
    with connected(scheduler) as executor:
        found = find(side_named(opponent), base, seed=seed, workers=workers, executor=executor, **options)
    whole = {name: getattr(found, name) for name in ("count", "cost_mcr", "win_share", "trials", "seed", "combat")}
    whole |= {"design": found.design.to_dict(), "carrier": found.carrier and found.carrier.to_dict()}
    _tell(found, output_format, whole | {"top": _records(found.top)}, found.top, out)
    for design, path in zip((found.design, found.carrier), files, strict=False):
        _save(design, path)
    write_chart(chart, lambda charts: charts.counters(found))


def navy(
    budget_mcr: Annotated[float, typer.Argument(metavar="MCR", help="The budget: a trillion credits is 1000000.")],
    choices: Choices = None,
    base: Base = None,
    where: WhereOption = None,
    max_count: MaxCount = None,
    min_jump: MinJump = None,
    responses: Annotated[int | None, typer.Option(help="The most counters to seek.  [default: 5]")] = None,
    shortlist: Shortlist = None,
    trials: FreshTrials = None,
    allow_warnings: AllowWarnings = False,
    seed: Seed = None,
    combat: Combat = "auto",
    band: Band = None,
    skill: Skill = None,
    doctrine: Doctrine = None,
    max_rounds: MaxRounds = None,
    switch: SwitchOption = None,
    output_format: Format = "text",
    out: OutOption = None,
    save: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save its designs in this new folder.")] = None,
    chart: ChartOption = None,
    rules: RulesOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Find a fleet for a budget that is hard to counter, by repeated best responses."""
    from hgtools.catalogue.files import about
    from hgtools.contest.navies import navy as find
    from hgtools.parallel.cluster import connected

    check_destinations(chart, out)
    _check_new(*[save] if save else [])
    options = _given(
        skill, doctrine, switch, range=band, max_rounds=max_rounds, shortlist=shortlist, responses=responses
    )
    options |= {"where": where, "max_count": max_count, "min_jump": min_jump, "allow_warnings": allow_warnings}
    options |= {"combat": combat, "trials": trials, "rules": rules} | _choices(base, choices, rules)
    with connected(scheduler) as executor:
        found = find(budget_mcr, base, seed=seed, workers=workers, executor=executor, **options)
    whole = {name: getattr(found, name) for name in ("cost_mcr", "seed", "combat")}
    whole |= {"ships": _records(found.ships), "designs": [design.to_dict() for design in found.designs]}
    whole |= {"best_counter": _records(found.best_counter.top)[0], "history": _records(found.history)}
    _tell(found, output_format, whole, found.ships, out)
    if save:
        with about(save):
            save.mkdir()
        for design in found.designs:
            _save(design, save / f"{'-'.join(design.name.partition(' (')[0].lower().split())}.toml")
    write_chart(chart, lambda charts: charts.win_matrix(found))
