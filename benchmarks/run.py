"""Time hgtools against baselines measured in the same run: python benchmarks/run.py [WORD ...]

Words pick the cases whose names contain them. Each time is the median of several runs after a warm-up.
"""

import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, permutations
from pathlib import Path

import numpy as np
import pandas as pd

import hgtools as hg

PICKET_FILE = Path(__file__).with_name("picket.toml")
PICKET = hg.load(PICKET_FILE)
CONFIGURATIONS = ["standard", "streamlined", "sphere", "close structure", "dispersed structure"]
SIX = {
    "tons": range(200, 10_200, 20),
    "tl": range(9, 17),
    "thrust": range(1, 11),
    "jump": range(5),
    "armour": range(10),
    "configuration": CONFIGURATIONS,
}
FOUR = {"tons": range(200, 25_200), "tl": range(9, 17), "thrust": range(1, 11), "jump": range(5)}
THOUSAND = {"tl": range(11, 16), "thrust": range(1, 6), "jump": range(4), "armour": range(10)}

type Result = tuple[float, str, float]
"""Seconds, the baseline's name, and the baseline's seconds."""


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        del result
    return statistics.median(times[1:])


def fill(like: pd.DataFrame, rows: int) -> pd.DataFrame:
    """Allocate and fill a frame of the same types: the least that any sweep must do."""
    columns = {
        name: pd.Categorical.from_codes(np.full(rows, -1, np.int8), dtype=dtype, validate=False)
        if isinstance(dtype, pd.CategoricalDtype)
        else np.full(rows, 1, dtype)
        for name, dtype in like.dtypes.items()
    }
    return pd.DataFrame(columns, copy=False)


def against_fill(work: Callable[[], pd.DataFrame], rows: int | None = None, repeats: int = 5) -> Result:
    frame = work()
    like, name, rows = (frame.iloc[:0].copy(), "fill" if rows is None else f"fill of {rows:,}", rows or len(frame))
    del frame
    return seconds(work, repeats), name, seconds(lambda: fill(like, rows), repeats)


def grid(base: hg.Design, choices: dict, repeats: int = 5) -> Result:
    return against_fill(lambda: hg.sweep(base, choices), repeats=repeats)


def worst_order(choices: dict, orders: int) -> Result:
    every = list(permutations(choices))
    tried = [every[place] for place in np.random.default_rng(1).permutation(len(every))[:orders]]
    slowest = max(
        tried, key=lambda order: seconds(lambda: hg.sweep(PICKET, {name: choices[name] for name in order}), 1)
    )
    return grid(PICKET, {name: choices[name] for name in slowest})


def candidates(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(1)
    table = {name: random.choice(list(values), rows) for name, values in SIX.items()}
    return pd.DataFrame(table).astype({"configuration": "category"})


def table(rows: int) -> Result:
    return against_fill(partial(hg.evaluate, candidates(rows), PICKET), 10_000_000)


def one_design() -> Result:
    def work() -> tuple:
        sheet = PICKET.replace(thrust=5, resize=False).sheet()
        return sheet.total_mcr, sheet.power_needed, sheet.valid

    return seconds(work, 500), "best full-rules peer", 1.77e-3


def one_sheet() -> Result:
    return (
        seconds(lambda: PICKET.replace(thrust=5, resize=False).sheet().to_dict(), 200),
        "best full-rules peer",
        4.55e-3,
    )


def dreadnought() -> Result:
    def sweep(name: str) -> float:
        base = hg.load(name)
        tons = base.sheet().tons * np.linspace(1, 6, 500)
        return seconds(lambda: hg.sweep(base, SIX | {"tons": tons}))

    return sweep("tigress"), "the scout's sweep", sweep("scout courier")


def pareto(choices: dict) -> Result:
    frame = hg.sweep(PICKET, choices)
    work = partial(hg.pareto, frame, minimise="total_mcr", maximise=["thrust", "cargo_tons"])
    return seconds(work), "its sweep", seconds(lambda: hg.sweep(PICKET, choices))


def command(*arguments: str) -> Result:
    run = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
    whole = seconds(partial(run, [sys.executable, "-m", "hgtools", *arguments]))
    return whole, "importing pandas", seconds(partial(run, [sys.executable, "-c", "import pandas"]))


def explorer() -> Result:
    widget = hg.explore(PICKET)
    spans = cycle([(1, 3), (0, 4)])  # The same ranges again wouldn't be swept again.
    taken = seconds(lambda: setattr(widget.sliders["jump"], "value", next(spans)), 20)
    return taken, "its sweep", seconds(lambda: hg.sweep(PICKET, widget.choices), 20)


CASES: dict[str, Callable[[], Result]] = {
    "Grid, 10 million, six choices": lambda: grid(PICKET, SIX),
    "Grid, six choices, slowest of 24 orders": lambda: worst_order(SIX, 24),
    "Grid, 1 million, six choices": lambda: grid(PICKET, SIX | {"tons": range(200, 10_200, 200)}),
    "Grid, 10 million, tons, TL, thrust and jump": lambda: grid(PICKET, FOUR),
    "Grid, those four, slowest order": lambda: worst_order(FOUR, 24),
    "Grid, 10 million, Tigress": dreadnought,
    "Grid, 1,000": lambda: grid(PICKET, THOUSAND, 200),
    "Table, 1 million": lambda: table(1_000_000),
    "Table, 10 million": lambda: table(10_000_000),
    "One design, to totals": one_design,
    "One design, whole sheet with lines": one_sheet,
    "Pareto front of 10 million": lambda: pareto(SIX),
    "Command: evaluate": lambda: command("evaluate", str(PICKET_FILE)),
    "Command: sweep 1,000 to CSV": lambda: command(
        "sweep", str(PICKET_FILE), "tl=11..15", "thrust=1..5", "jump=0..3", "armour=0..9"
    ),
    "Widget: explorer redraw": explorer,
}


def memory_rows() -> Iterator[str]:
    for name, choices in (("six choices", SIX), ("four choices", FOUR)):
        tracemalloc.start()
        frame = hg.sweep(PICKET, choices)
        ratio = tracemalloc.get_traced_memory()[1] / frame.memory_usage().sum()
        tracemalloc.stop()
        del frame
        yield f"| Peak memory, 10 million, {name} | | the frame | | {ratio:.2f} |"


def milliseconds(taken_seconds: float) -> str:
    return f"{taken_seconds * 1e3:,.{0 if taken_seconds > 0.01 else 2}f}"


def main(words: list[str]) -> None:
    def wanted(name: str) -> bool:
        return not words or any(word.casefold() in name.casefold() for word in words)

    print("| Case | ms | Baseline | ms | Ratio |\n|:--|--:|:--|--:|--:|")
    for name, case in CASES.items():
        if wanted(name):
            taken, baseline, baseline_taken = case()
            cells = name, milliseconds(taken), baseline, milliseconds(baseline_taken), f"{taken / baseline_taken:.2f}"
            print(f"| {' | '.join(cells)} |", flush=True)
    if wanted("Peak memory"):
        print(*memory_rows(), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
