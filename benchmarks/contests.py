"""Fleet battles, tournaments and designing to win."""

from functools import partial

from random_ships import warships
from studies import ARMAMENTS
from timing import Race, Sampled, Work, case, command_case

import hgtools as hg

LINE = {"kokirrak": 1, "atlantic": 2, "midu agashaam": 2}
RAIDERS = {"fleet carrier": 1, "arakoine": 2, "chrysanthemum": 2}
DUELS = "as many duels of corvettes as it has pairs of ships"


def duels(count: int) -> Work:
    return Sampled(partial(hg.battle, "patrol corvette", "patrol corvette", trials=20_000, seed=1), count / 20_000)


def fleet(classes: dict[str, int], ships: int) -> list[tuple[str, int]]:
    return [(name, count * ships // sum(classes.values())) for name, count in classes.items()]


@case("1,000 fleet battles, by ships a side", (5, 50, 500), DUELS)
def fleet_battle(ships: int) -> Race:
    return partial(hg.fleet_battle, fleet(LINE, ships), fleet(RAIDERS, ships), seed=1), duels(1000 * ships)


@case("1,000 fleet battles, 50 alike a side", ("gazelle", "midu agashaam", "leviathan"), DUELS)
def mirror(name: str) -> Race:
    return partial(hg.fleet_battle, [(name, 50)], [(name, 50)], seed=1, allow_invalid=True), duels(50_000)


case("1,000 fleet battles, 50 carriers and 150 squadrons a side", ("tigress", "skimkish", "fleet carrier"), DUELS)(
    mirror
)


@command_case("Fleet battle", (1, 5, 50))
def fleet_command(ships: int) -> tuple[list[object], Work]:
    same = partial(hg.fleet_battle, [("atlantic", ships)], [("arakoine", ships)], seed=1)
    return ["fleet", f"{ships} x atlantic", f"{ships} x arakoine", "--seed", 1], same


@case("Tournament, 100 trials a pair", (10, 32, 100), "as many duels of corvettes")
def tournament(count: int) -> Race:
    designs = warships(count, 2, [200, 400, 600, 800, 1000])
    return partial(hg.tournament, designs, trials=100, seed=1), duels(100 * count * (count - 1) // 2)


@case("Win rates, 100 trials a row", (10, 100, 1000), "as many duels of corvettes")
def win_rates(rows: int) -> Race:
    frame = hg.sweep("patrol corvette", tons=range(600, 600 + rows // 10), armour=range(10))
    return partial(hg.win_rates, frame, against="corsair", trials=100, seed=1), duels(100 * rows)


@case("Counter, by candidates", (1000, 100_000, 1_000_000), "2,000 duels of corvettes for each of 300 designs")
def counter(candidates: int) -> Race:
    sizes = [300 + 200 * step / (candidates // 1000) for step in range(candidates // 1000)]
    vary = {"tons": sizes, "armour": range(0, 10, 2), "thrust": range(2, 6), "weapons": ARMAMENTS}
    work = partial(hg.counter, "corsair", vary=vary, budget_mcr=250, max_count=1, seed=1)
    return work, duels(2000 * 300)


@command_case("Counter", ("patrol corvette",))
def counter_command(name: str) -> tuple[list[object], Work]:
    return ["counter", name, "--max-count", 1, "--seed", 1], partial(hg.counter, name, max_count=1, seed=1)


@case("Navy, by budget in MCr", (200, 2000, 1_000_000), "2,000 duels of corvettes for each of 300 designs, twice")
def navy(budget_mcr: int) -> Race:
    return partial(hg.navy, budget_mcr, responses=2, seed=1), duels(2 * 2000 * 300)
