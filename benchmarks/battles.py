"""Time battles, and test the firepower columns against them: python benchmarks/battles.py [WORD ...]

Words pick the cases whose names contain them. The baseline, measured in the same run, is a Python loop that only rolls
a duel's attack and damage dice with the standard library: less than any simulator that fights one trial at a time does.
"""

import random
import resource
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

import hgtools as hg
from hgtools.combat.arena import Arena
from hgtools.combat.engine import A_WINS, B_WINS
from hgtools.combat.forces import muster
from hgtools.combat.orders import Terms
from hgtools.contest.battle import entrants
from hgtools.contest.trials import Block, plan, run_blocks
from hgtools.ledger.model import validated

DICE_IN_A_DUEL = 2 * 6 * 4 * (2 + 3)
"""Two ships, six rounds, four mounts, and two dice to hit and three for damage."""
TURRET_WEAPONS = ["pulse laser", "beam laser", "particle beam", "plasma gun", "missile rack", "sandcaster"]
MOUNTS = [
    *({"item": "triple turret", "weapons": [f"3 x {name}"]} for name in TURRET_WEAPONS),
    *({"item": f"{name} barbette"} for name in ["particle", "fusion", "pulse laser", "railgun", "missile", "torpedo"]),
]
COLUMNS = ["firepower", "toughness", "fighting_strength", "total_mcr"]


def seconds(work: Callable[[], object], repeats: int = 3) -> tuple[float, float]:
    """Return the median time by the clock, and by the processor."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
    return statistics.median(wall for wall, _ in times), statistics.median(cpu for _, cpu in times)


def dice_in_a_loop(duels: int) -> None:
    for _ in range(duels * DICE_IN_A_DUEL):
        random.randint(1, 6)


def timed(work: Callable[[], object], duels: int, repeats: int = 3) -> str:
    wall, cpu = seconds(work, repeats)
    baseline = seconds(partial(dice_in_a_loop, 1000))[1] / 1000 * duels
    return (
        f"{wall:7.3f} s, {duels / wall:8,.0f} a second ({duels / cpu:7,.0f} a core), {baseline / wall:5.1f} x the loop"
    )


def duels(a: object, b: object, trials: int, workers: int | None = None, repeats: int = 3) -> str:
    return timed(lambda: hg.battle(a, b, trials=trials, seed=1, workers=workers), trials, repeats)


def a_million() -> str:
    speed = duels("patrol corvette", "patrol corvette", 1_000_000, repeats=1)
    return f"{speed}, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:,.0f} MB at most"


def warships(count: int, seed: int, sizes: list[int]) -> list[hg.Design]:
    """Return legal warships, each with two kinds of mount and everything else picked at random."""
    pick, found = random.Random(seed), []
    while len(found) < count:
        tons = pick.choice(sizes)
        keys = {
            "name": f"Warship {len(found)}",
            "tl": pick.randint(12, 15),
            "hull": {"tons": tons},
            "armour": {"points": pick.randint(0, 12)},
            "m_drive": {"thrust": pick.randint(1, 7)},
            "sensors": {"grade": pick.choice(["basic", "military", "improved"])},
            "computer": {"software": pick.sample(["evade/1", "fire control/2"], pick.randint(0, 2))},
            "weapons": [pick.choice(MOUNTS) | {"count": tons // 200} for _ in range(2)],
            "systems": [
                {"item": f"{kind} storage", "tons": pick.choice([0, tons / 40])} for kind in ("missile", "torpedo")
            ],
            "crew": {"style": "military"},
        }
        if (design := hg.load(keys)).sheet().valid:
            found.append(design)
    return found


def win_shares(designs: list[hg.Design], trials_each: int) -> np.ndarray:
    """Fight every pair in the same arrays, and return each design's share of wins, with a draw as half."""
    sides = [muster(entrants("a", design, {}, None, False)) for design in designs]
    pairs = np.array(list(combinations(range(len(designs)), 2)))
    arena = Arena([(sides[a], sides[b]) for a, b in pairs], validated(Terms, {}, designs[0].source))

    def fight(block: Block) -> np.ndarray:
        first = block.number * arena.block_lanes
        return arena.fight(np.arange(first, first + block.trials) // trials_each, block.rolls()).verdict

    planned = plan(len(pairs) * trials_each, None, 1, arena.block_lanes)
    verdicts = np.concatenate(run_blocks(fight, lambda each: each, planned, None, None)).reshape(len(pairs), -1)
    a_share = (1 + (verdicts == A_WINS).mean(axis=1) - (verdicts == B_WINS).mean(axis=1)) / 2
    return np.bincount(pairs.ravel(), np.column_stack([a_share, 1 - a_share]).ravel()) / (len(designs) - 1)


def every_pair() -> str:
    return timed(partial(win_shares, warships(100, 1, [400]), 100), 4950 * 100, repeats=1)


def ranking(sizes: list[int], seed: int) -> str:
    designs = warships(100, seed, sizes)
    frame = pd.DataFrame([{column: getattr(design.sheet(), column) for column in COLUMNS} for design in designs])
    shares = win_shares(designs, 10)
    return "Spearman with win share: " + ", ".join(
        f"{each} {spearmanr(frame[each], shares)[0]:.2f}" for each in COLUMNS
    )


CASES: dict[str, Callable[[], str]] = {
    "corvettes, 1,000 trials": partial(duels, "patrol corvette", "patrol corvette", 1000),
    "corvettes, 100,000, one thread": partial(duels, "patrol corvette", "patrol corvette", 100_000, 1),
    "corvettes, 100,000": partial(duels, "patrol corvette", "patrol corvette", 100_000),
    "corvette and corsair, 100,000": partial(duels, "patrol corvette", "corsair", 100_000),
    "corvette, Gazelle and gig, 1,000": partial(duels, "patrol corvette", "gazelle", 1000),
    "corvette, Gazelle and gig, 100,000": partial(duels, "patrol corvette", "gazelle", 100_000),
    "cruisers, 50,000": partial(duels, "atlantic", "valiant", 50_000),
    "ten a side, 1,000": partial(duels, ["patrol corvette"] * 10, ["patrol corvette"] * 10, 1000),
    "corvettes, a million": a_million,
    "every pair of 100, 100 trials each": every_pair,
    "ranking 400-ton warships": partial(ranking, [400], 2),
    "ranking 200- to 1,000-ton warships": partial(ranking, [200, 400, 600, 800, 1000], 3),
}

if __name__ == "__main__":
    hg.battle("patrol corvette", "corsair", trials=10).summary()
    for name, case in CASES.items():
        if all(word in name for word in sys.argv[1:]):
            print(f"{name:36} {case()}", flush=True)
