"""Charts, write-ups and deck plans."""

from functools import partial

import plotly.express as px
from designs import SHEET, SHIPS, ship, source, whole_sheet
from studies import GRIDS, SIX, space
from timing import Race, Work, case, command_case

import hgtools as hg

SCATTER = "a plotly.express scatter of its first 20,000 rows"
PNG = "rendering its SVG as a PNG"


def _charting(draw: partial, designs: int) -> Race:
    frame = hg.sweep(ship("picket"), space(designs, SIX))
    return partial(draw, frame), partial(px.scatter, frame.head(20_000), x="total_mcr", y="cargo_tons", color="tl")


case("Trade-off chart", GRIDS, SCATTER)(partial(_charting, partial(hg.charts.tradeoff, color="tl")))
case("Heat map", GRIDS, SCATTER)(
    partial(_charting, partial(hg.charts.heatmap, x="thrust", y="jump", value="cargo_tons"))
)
case("Write-up of a study", GRIDS, SCATTER)(partial(_charting, partial(hg.report)))


@case("Write-up of a ship", SHIPS, SHEET)
def write_up(name: str) -> Race:
    design = ship(name)
    return lambda: hg.report(design.replace(tl=15, resize=False), "ship.html"), whole_sheet(design)


@command_case("Write-up of a ship", SHIPS)
def report(name: str) -> tuple[list[object], Work]:
    return ["report", source(name), "--out", "ship.html"], partial(hg.report, source(name), "ship.html")


def _planning(design: hg.Design, square_m: float | None = None) -> Race:
    plan = partial(hg.deckplan, design, square_m=square_m)
    return lambda: plan().svg, partial(plan().save, "plan.png")


@case("Deck plan", (*SHIPS, "highport"), PNG)
def deck_plan(name: str) -> Race:
    return _planning(ship(name))


@case("Deck plan of a liner at 1.5 m, by tons", (200, 1200, 12_000), PNG)
def liner(tons: int) -> Race:
    keys = {"hull": {"tons": tons}, "j_drive": {"jump": 2}, "quarters": {"staterooms": tons // 10}}
    return _planning(hg.load({"name": "Liner", "tl": 13} | keys), 1.5)


@command_case("Deck plan", SHIPS)
def deckplan(name: str) -> tuple[list[object], Work]:
    return ["deckplan", source(name), "--out", "plan.svg"], lambda: hg.deckplan(source(name)).svg
