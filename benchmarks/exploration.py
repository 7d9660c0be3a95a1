"""Time exploration and the house rules against baselines from the same run: python benchmarks/exploration.py"""

import random
from collections.abc import Callable

import numpy as np
from run import seconds

import hgtools as hg
from hgtools.contest.expeditions import Expedition

SCOUT = hg.load("scout/courier")
EXPLORER = hg.load("donosev").add("enhanced signal processing")
STEPS = ["records", "prediction", "theory", "distant sensors", "distant sensors", "preliminary system"]

type Work = Callable[[], object]


def python_rolls(count: int) -> tuple[str, Work]:
    """One 2D roll for each row of the result, in a loop: less than any script that rolls dice one by one must do."""
    return f"{count:,} 2D rolls in Python", lambda: [random.randint(1, 6) + random.randint(1, 6) for _ in range(count)]


def star_systems(count: int, workers: int) -> tuple[Work, str, Work]:
    made = hg.campaign.star_systems(count, seed=1)
    frames = list(vars(made).values())
    return (
        lambda: hg.campaign.star_systems(count, seed=1, workers=workers),
        "copying the result",
        lambda: [frame.copy() for frame in frames],
    )


def expedition(trials: int) -> tuple[Work, str, Work]:
    def work() -> Expedition:
        return hg.expedition(SCOUT, 6, trials=trials, seed=1, workers=1)

    return work, *python_rolls(int(work().trials[["jumps", "surveys", "sweeps"]].to_numpy().sum()))


def expeditions() -> tuple[Work, str, Work]:
    frame = hg.sweep(EXPLORER, tl=range(13, 16), jump=range(1, 5), parsecs=range(1, 7), weeks=range(4, 108, 8))

    def one_by_one() -> object:
        return [hg.expeditions(hg.pick(frame, label), 8, seed=1, workers=1) for label in frame.index]

    return lambda: hg.expeditions(frame, 8, seed=1, workers=1), f"its {len(frame):,} designs one by one", one_by_one


def used_prices(count: int) -> tuple[Work, str, Work]:
    new, age = np.random.default_rng(1).uniform(0, 100, (2, count))
    return (
        lambda: hg.campaign.used_price_mcr(new, age, 5, age / 2),
        "one np.where",
        lambda: np.where(age >= 40, new / 10, new),
    )


CASES: dict[str, Callable[[], tuple[Work, str, Work]]] = {
    "1 system": lambda: star_systems(1, 1),
    "10,000 systems": lambda: star_systems(10_000, 1),
    "100,000 systems": lambda: star_systems(100_000, 1),
    "100,000 systems, 2 workers": lambda: star_systems(100_000, 2),
    "100,000 six-step surveys": lambda: (lambda: hg.campaign.survey(STEPS, trials=100_000), *python_rolls(600_000)),
    "10,000 crossings": lambda: expedition(10_000),
    "100,000 crossings": lambda: expedition(100_000),
    "a sweep's crossings": expeditions,
    "1,000,000 used prices": lambda: used_prices(1_000_000),
}

if __name__ == "__main__":
    for name, case in CASES.items():
        work, baseline_name, baseline = case()
        taken = seconds(work, repeats=3)
        print(f"{name:28}{taken:8.3f} s{taken / seconds(baseline, repeats=1):8.2f} x {baseline_name}", flush=True)
