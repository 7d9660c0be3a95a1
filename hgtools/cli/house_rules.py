"""The command that applies the campaign's house rules to a design."""

from typing import Annotated

import typer

from hgtools.cli.destinations import check_destinations, write_chart
from hgtools.cli.options import ChartOption, DesignArgument, RulesOption
from hgtools.errors import InputError
from hgtools.formats.design_files import load
from hgtools.ledger.working import figure
from hgtools.views.sheets import printable


def house_rules(
    design: DesignArgument,
    age: Annotated[float | None, typer.Option(metavar="YEARS", help="The ship's age, if not its file's.")] = None,
    refit_mcr: Annotated[float | None, typer.Option(help="What its last refit cost.")] = None,
    refit_age: Annotated[float | None, typer.Option(metavar="YEARS", help="How long ago that refit was.")] = None,
    colours: Annotated[int, typer.Option("--colours", "--colors", help="Colours in its paintwork.")] = 2,
    extra_designs: Annotated[int, typer.Option(help="Painted designs beyond the first.")] = 0,
    tow: Annotated[float | None, typer.Option(metavar="TONS", help="A load to tow.")] = None,
    engineer: Annotated[int | None, typer.Option(metavar="DM", help="The DM of those who rig the tow.")] = None,
    chart: ChartOption = None,
    rules: RulesOption = None,
) -> None:
    """Price a used ship, its paint and the bounty on it, and rate it as a tug, by the campaign's house rules."""
    from hgtools.campaign import house_rules as house

    if engineer is not None and tow is None:
        raise InputError("--engineer goes with --tow TONS")
    if refit_age is not None and not refit_mcr:
        raise InputError("--refit-age goes with --refit-mcr")
    check_destinations(chart)
    ship = load(design, rules)
    stated = ship.to_dict().get("trade", {})
    age = stated.get("age_years", 0) if age is None else age
    if refit_mcr is None:
        refit_mcr, refit_age = stated.get("refit_mcr", 0), stated.get("refit_age_years")
    price = house.used_price_mcr(ship, age, refit_mcr, refit_age)
    bounty, with_crew = house.mortgage_bounty_mcr(price, [False, True]).tolist()
    lines = [
        printable(ship.name),
        f"Price at age {figure(age)}: MCr{figure(price)} (MCr{figure(ship.sheet().purchase_mcr)} new)",
        f"Bounty: MCr{figure(bounty)}, or MCr{figure(with_crew)} with the command crew",
        f"Paint: Cr{figure(house.paint_cost_cr(ship, colours, extra_designs))}",
    ]
    if tow is not None:
        jump, thrust = (house.towed_rating(ship, rating, tow) for rating in ("jump", "thrust"))
        lines += [
            f"Towing {figure(tow)} tons: jump {jump}, Thrust {thrust}",
            f"Chance of passing the three checks to rig it: {house.towing_odds(engineer or 0):.1%}",
        ]
    print(*lines, sep="\n")
    write_chart(
        chart,
        lambda charts: charts.used_price(
            ship, refit_mcr, age - refit_age if refit_mcr and refit_age is not None else None
        ),
    )
