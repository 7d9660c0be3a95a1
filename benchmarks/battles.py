"""Space combat."""

from collections.abc import Callable
from functools import partial

from timing import Race, Work, case, command_case, roll_in_a_loop

import hgtools as hg

TRIALS = (1000, 100_000, 1_000_000)
LOOP = "rolling a duel's dice in a loop"
DICE_IN_A_DUEL = 2 * 6 * 4 * (2 + 3)
"""Two ships, six rounds, four mounts, and two dice to hit and three for damage."""
MISSILE_BOAT = {
    "name": "Missile boat",
    "tl": 13,
    "hull": {"tons": 400},
    "armour": {"points": 6},
    "m_drive": {"thrust": 5},
    "weapons": [
        {"item": "triple turret", "weapons": ["3 x missile rack"], "count": 3},
        {"item": "triple turret", "weapons": ["3 x beam laser"]},
    ],
    "systems": [{"item": "missile storage", "tons": 10}],
}


def fighting(a: object, b: object) -> Callable[[int], Race]:
    return lambda trials: (partial(hg.battle, a, b, trials=trials, seed=1), roll_in_a_loop(trials * DICE_IN_A_DUEL))


case("Duel of corvettes", TRIALS, LOOP)(fighting("patrol corvette", "patrol corvette"))
case("Duel with missiles", TRIALS, LOOP)(fighting(MISSILE_BOAT, MISSILE_BOAT))
case("Duel of cruisers", (1000, 10_000, 100_000), LOOP)(fighting("atlantic", "atlantic"))
case("Duel of fighters", (1000, 10_000, 100_000), LOOP)(fighting("light fighter", "heavy fighter"))
case("Battle of a carrier and a station", (100, 1000, 10_000), LOOP)(fighting("skimkish", "highport"))


@case("10,000 battles, by ships a side", (1, 2, 20), "rolling a duel's dice in a loop, for each pair")
def ships_a_side(count: int) -> Race:
    side = ["patrol corvette"] * count
    return partial(hg.battle, side, side, seed=1), roll_in_a_loop(10_000 * count * DICE_IN_A_DUEL)


@command_case("Battle", (1000, 10_000, 100_000))
def battle(trials: int) -> tuple[list[object], Work]:
    same = partial(hg.battle, "patrol corvette", "corsair", trials=trials, seed=1)
    return ["battle", "patrol corvette", "corsair", "--trials", trials, "--seed", 1], same
