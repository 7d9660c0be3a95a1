"""Sweeps, tables and the optimiser."""

from collections.abc import Callable
from functools import partial
from itertools import permutations
from math import prod
from timeit import timeit

import numpy as np
import pandas as pd
from designs import PICKET_FILE, ship
from timing import Race, Sampled, Work, against_fill, case, command_case

import hgtools as hg

GRIDS = (10_000, 1_000_000, 10_000_000)
FILL = "filling its frame"
RATINGS = {"tl": range(9, 17), "thrust": range(1, 11), "jump": range(5)}
CONFIGURATIONS = ["standard", "streamlined", "sphere", "close structure", "dispersed structure"]
SIX = RATINGS | {"armour": range(5), "configuration": CONFIGURATIONS}
GUNS = ["pulse laser", "beam laser", "particle beam", "plasma gun", "missile rack", "sandcaster"]
MOUNTS = [
    *({"item": "triple turret", "weapons": [f"3 x {name}"]} for name in GUNS),
    *({"item": f"{name} barbette"} for name in ["particle", "fusion", "missile", "torpedo"]),
]
ARMAMENTS = [
    [main | {"count": "fill", "share": 0.5}, rest | {"count": "fill"}] for main in MOUNTS for rest in MOUNTS[:5]
]


def space(designs: int, choices: dict, smallest_tons: float = 400) -> dict:
    """Return the choices, with as many hull sizes as make so many designs."""
    return {"tons": smallest_tons + np.arange(max(1, designs // prod(map(len, choices.values()))))} | choices


def grid(base: hg.Design, choices: dict) -> Race:
    return against_fill(lambda: hg.sweep(base, choices))


@case("Sweep, six choices", GRIDS, FILL)
def six(designs: int) -> Race:
    return grid(ship("picket"), space(designs, SIX))


@case("Sweep, six choices, slowest of 12 orders", GRIDS, FILL)
def slowest_order(designs: int) -> Race:
    base, choices = ship("picket"), space(designs, SIX)
    orders = np.random.default_rng(1).permutation(list(permutations(choices)))[:12].tolist()
    tried = [{name: choices[name] for name in order} for order in orders]
    return grid(base, max(tried, key=lambda each: timeit(partial(hg.sweep, base, each), number=2)))


@case("Sweep, tons, TL, thrust and jump", (1000, *GRIDS[1:]), FILL)
def four(designs: int) -> Race:
    return grid(ship("picket"), space(designs, RATINGS | ({"tl": range(9, 13)} if designs == 1000 else {})))


@case("Sweep of 50 armaments", (20_000, *GRIDS[1:]), FILL)
def armaments(designs: int) -> Race:
    return grid(ship("picket"), space(designs, RATINGS | {"weapons": ARMAMENTS}))


@case("Sweep, six choices, the last of them 10 armaments", (20_000, *GRIDS[1:]), FILL)
def six_with_armaments(designs: int) -> Race:
    return grid(ship("picket"), space(designs, RATINGS | {"armour": range(5), "weapons": ARMAMENTS[::5]}))


@case("Sweep, 10 million", ("light fighter", "highport", "fleet carrier", "tigress"), FILL)
def other_ships(name: str) -> Race:
    base = ship(name)
    return grid(base, space(GRIDS[-1], SIX, base.sheet().tons))


def _typed(designs: int) -> tuple[list[str], dict]:
    choices = RATINGS | {"tons": range(400, 400 + designs // 400)}
    return [f"{name}={values[0]}..{values[-1]}" for name, values in choices.items()], choices


@command_case("Sweep to Parquet", GRIDS)
def sweep_to_parquet(designs: int) -> tuple[list[object], Work]:
    typed, choices = _typed(designs)
    same = partial(hg.sweep, PICKET_FILE, choices, out="rows.parquet")
    return ["sweep", PICKET_FILE, *typed, "--out", "rows.parquet"], same


@command_case("Sweep to CSV", (10_000, 100_000, 1_000_000))
def sweep_to_csv(designs: int) -> tuple[list[object], Work]:
    typed, choices = _typed(designs)
    return ["sweep", PICKET_FILE, *typed], partial(hg.sweep, PICKET_FILE, choices, out="rows.csv")


def candidates(rows: int, choices: dict) -> pd.DataFrame:
    chance = np.random.default_rng(1)
    table = pd.DataFrame({name: chance.choice(list(values), rows) for name, values in choices.items()})
    return table.astype(dict.fromkeys(table.select_dtypes("str"), "category"))


def _ships(rows: int) -> pd.DataFrame:
    return candidates(rows, SIX | {"tons": range(200, 10_200, 20)})


@case("Table of candidates", GRIDS, "ten fills of its frame")
def table(rows: int) -> Race:
    return against_fill(partial(hg.evaluate, _ships(rows), ship("picket")), times=10)


@case("Read candidates, CSV", (1000, 100_000, 1_000_000), "pandas.read_csv")
def read_csv(rows: int) -> Race:
    _ships(rows).to_csv("table.csv", index=False)
    return partial(hg.read_candidates, "table.csv"), partial(pd.read_csv, "table.csv")


@case("Read candidates, xlsx", (100, 2000, 20_000), "pandas.read_excel")
def read_workbook(rows: int) -> Race:
    _ships(rows).to_excel("table.xlsx", index=False)
    return partial(hg.read_candidates, "table.xlsx"), partial(pd.read_excel, "table.xlsx")


@command_case("Batch, CSV to CSV", (1000, 100_000, 1_000_000))
def batch(rows: int) -> tuple[list[object], Work]:
    _ships(rows).to_csv("table.csv", index=False)
    return ["batch", "table.csv", "--base", PICKET_FILE], lambda: hg.evaluate(
        hg.read_candidates("table.csv"), PICKET_FILE
    )


@case("Pareto front, three objectives", GRIDS, "its sweep")
def pareto(designs: int) -> Race:
    sweep = partial(hg.sweep, ship("picket"), space(designs, SIX))
    return partial(hg.pareto, sweep(), minimise="total_mcr", maximise=["thrust", "cargo_tons"]), sweep


SPACES = (200_000, 10**8, 10**9)
SWEEPING = "sweeping the space"
WIDE = SIX | {"armour": range(10), "weeks": range(2, 22, 2)}


def _optimising(choices: dict, **question: object) -> Callable[[int], Race]:
    def prepare(designs: int) -> Race:
        base, part = ship("picket"), min(designs, 1_000_000)
        sweep = partial(hg.sweep, base, space(part, choices), columns=question.get("columns", ()))
        return partial(hg.optimise, base, space(designs, choices), **question), Sampled(sweep, designs / part)

    return prepare


for label, choices, question in (
    ("cargo a credit", WIDE, {"maximise": "cargo_tons / total_mcr", "where": "thrust >= 3 and jump >= 2"}),
    ("profit", WIDE, {"maximise": "profit_cr", "budget_mcr": 500, "columns": ["profit_cr"]}),
    ("fighting strength", WIDE, {"maximise": "fighting_strength", "budget_mcr": 900, "columns": ["firepower"]}),
    ("a front of three", WIDE, {"minimise": "total_mcr", "maximise": ["thrust", "protection"]}),
    ("four choices", RATINGS, {"maximise": "cargo_tons / total_mcr", "where": "thrust >= 3 and jump >= 2"}),
):
    case(f"Optimise, {label}", SPACES, SWEEPING)(_optimising(choices, **question))


@case("Optimise a role", ("fighter", "trader", "patrol", "line warship"), "a sweep of a million")
def role(name: str) -> Race:
    budget_mcr = {"fighter": 30, "trader": 90, "patrol": 300, "line warship": 20_000}[name]
    sweep = partial(hg.sweep, ship("picket"), space(1_000_000, SIX))
    return partial(hg.optimise, role=name, budget_mcr=budget_mcr, tl=14), sweep


@command_case("Optimise", (10_000, 10**7, 10**8))
def optimise(designs: int) -> tuple[list[object], Work]:
    typed, choices = _typed(designs)
    same = partial(hg.optimise, PICKET_FILE, choices, maximise="cargo_tons / total_mcr")
    return ["optimise", PICKET_FILE, *typed, "--maximise", "cargo_tons / total_mcr"], same


@case("Smallest hull, by tons of payload", (10, 1000, 10_000), "a sweep of a million")
def smallest_hull(payload_tons: int) -> Race:
    sweep = partial(hg.sweep, ship("picket"), space(1_000_000, SIX))
    return partial(hg.smallest_hull, payload_tons, thrust=2, jump=2), sweep
