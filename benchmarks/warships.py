"""Time Warships studies and diagrams against baselines from the same run: python benchmarks/warships.py [WORD ...]"""

import random
import sys
from collections.abc import Callable

import numpy as np
import pandas as pd
from run import Result, against_fill, grid, seconds

import hgtools as hg

ENDURANCE = hg.load("Endurance")
HULLS = hg.tables.warships.hulls.name.tolist()
SIX = {
    "hull": "all",
    "pl": range(6, 10),
    "acceleration": np.arange(96) / 8,
    "armour": "all",
    "power_plant": "all",
    "ftl_drive": "all",
}
SIX_OTHERS = {
    "hull": "all",
    "engine": "all",
    "engine_percent": range(5, 51),
    "armour": "all",
    "armour_type": "all",
    "weapons.3.count": range(14),
}
DREADNOUGHT = ENDURANCE.replace({"weapons.0.count": 20, "weapons.3.count": 100}, hull="dreadnought")


def table(rows: int) -> Result:
    chance = np.random.default_rng(1)
    candidates = pd.DataFrame(
        {
            "hull": pd.Categorical(chance.choice(HULLS, rows)),
            "pl": chance.integers(6, 10, rows),
            "acceleration": chance.integers(0, 9, rows),
        }
    )
    return against_fill(lambda: hg.evaluate(candidates, ENDURANCE), 10_000_000, repeats=3)


def against_a_ships_sheet(work: Callable[[], object], repeats: int) -> Result:
    ship = hg.load("destroyer escort")
    return seconds(work, repeats), "a ship's full sheet", seconds(lambda: ship.replace(thrust=5).sheet().to_dict(), 50)


def hits(trials: int) -> Result:
    diagram = hg.damage_diagram(ENDURANCE)
    taken = seconds(lambda: diagram.simulate(20, trials=trials, workers=1), 3)
    rolling = seconds(lambda: [random.randint(1, 12) for _ in range(100_000)], 1) * trials * 20 / 100_000
    return taken, "its d12 rolls alone in Python", rolling


CASES: dict[str, Callable[[], Result]] = {
    "10,000,000 designs, six choices": lambda: grid(ENDURANCE, SIX),
    "the same in reverse order": lambda: grid(ENDURANCE, dict(reversed(SIX.items()))),
    "10,000,000 designs, six others": lambda: grid(ENDURANCE, SIX_OTHERS),
    "a table of 1,000,000": lambda: table(1_000_000),
    "one full sheet": lambda: against_a_ships_sheet(lambda: ENDURANCE.replace(acceleration=2).sheet().to_dict(), 50),
    "damage diagram, by hand": lambda: against_a_ships_sheet(lambda: hg.damage_diagram(ENDURANCE).svg, 20),
    "damage diagram, 8 zones, auto": lambda: against_a_ships_sheet(lambda: hg.damage_diagram(ENDURANCE, "auto").svg, 5),
    "damage diagram, 20 zones, auto": lambda: against_a_ships_sheet(lambda: hg.damage_diagram(DREADNOUGHT).svg, 3),
    "20 hits, 10,000 trials": lambda: hits(10_000),
    "20 hits, 1,000,000 trials": lambda: hits(1_000_000),
}

if __name__ == "__main__":
    for name, case in CASES.items():
        if all(word in name for word in sys.argv[1:]):
            taken, baseline_name, baseline = case()
            print(f"{name:34}{taken:8.3f} s{taken / baseline:8.2f} x {baseline_name}", flush=True)
