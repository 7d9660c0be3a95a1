"""Time vehicles and suits against baselines measured in the same run: python benchmarks/vehicles.py [WORD ...]"""

import sys
from functools import partial

import numpy as np
import pandas as pd
import run

import hgtools as hg

TANK, CAR, SUIT = (hg.load(name) for name in ("grav tank", "ground car", "powered suit"))
SIX = {
    "spaces": range(10, 110),
    "tl": range(8, 18),
    "armour": range(10, 150, 7),
    "speed_steps": range(-4, 21),
    "agility_steps": range(-1, 4),
    "fuel_steps": range(-1, 3),
}
EVERY_CHASSIS = {
    "chassis": "all",
    "spaces": range(2, 202, 2),
    "tl": range(4, 16),
    "armour": range(4, 24, 4),
    "speed_steps": range(-2, 10),
    "agility_steps": range(-1, 4),
}
SUITS = {
    "chassis": "all",
    "tl": range(9, 17),
    "armour": range(39),
    "strength_steps": range(11),
    "speed_steps": range(-2, 22),
    "duration_steps": range(-9, 15),
}
AUTO_SIZED = {name: values for name, values in EVERY_CHASSIS.items() if name != "spaces"} | {"passengers": range(100)}


def one_thread(base: hg.Design, choices: dict) -> run.Result:
    return run.against_fill(lambda: hg.sweep(base, choices, workers=1))


def table(rows: int) -> run.Result:
    random = np.random.default_rng(1)
    candidates = pd.DataFrame({name: random.choice(values, rows) for name, values in SIX.items()})
    return run.against_fill(partial(hg.evaluate, candidates, TANK), 10_000_000)


def against_a_ship(finish) -> run.Result:
    def taken(base: hg.Design) -> float:
        return run.seconds(lambda: finish(base.replace(tl=15, resize=False).sheet()), 200)

    return taken(TANK), "a ship's", taken(run.PICKET)


CASES = {
    "Tank, 10 million, six choices": lambda: run.grid(TANK, SIX),
    "Tank, six choices, reversed": lambda: run.grid(TANK, dict(reversed(SIX.items()))),
    "Tank, six choices, one thread": lambda: one_thread(TANK, SIX),
    "Car, 10 million, six choices with every chassis": lambda: run.grid(CAR, EVERY_CHASSIS),
    "Car, 10 million, Spaces auto": lambda: run.grid(CAR.replace(spaces="auto"), AUTO_SIZED),
    "Suit, 10 million, six choices": lambda: run.grid(SUIT, SUITS),
    "Ship, 10 million, six choices": lambda: run.grid(run.PICKET, run.SIX),
    "Tank, table of 1 million": lambda: table(1_000_000),
    "One tank, to totals": lambda: against_a_ship(lambda sheet: (sheet.total_mcr, sheet.valid)),
    "One tank, whole sheet with lines": lambda: against_a_ship(hg.Sheet.to_dict),
    "Command: evaluate": lambda: run.command("evaluate", "grav tank"),
}

if __name__ == "__main__":
    print("| Case | ms | Baseline | ms | Ratio |\n|:--|--:|:--|--:|--:|")
    for name, case in CASES.items():
        if not sys.argv[1:] or any(word.casefold() in name.casefold() for word in sys.argv[1:]):
            taken, baseline, baseline_taken = case()
            times = run.milliseconds(taken), baseline, run.milliseconds(baseline_taken)
            print(f"| {name} | {' | '.join(times)} | {taken / baseline_taken:.2f} |", flush=True)
