"""Exploration and the house rules."""

from functools import partial

import numpy as np
from timing import Race, Sampled, Work, case, command_case, roll_in_a_loop

import hgtools as hg

STEPS = ["records", "prediction", "theory", "distant sensors", "distant sensors", "preliminary system"]
LOOP = "rolling 2D a step in a loop"


@case("Star systems", (1000, 100_000, 1_000_000), "rolling 2D a star, body or moon in a loop")
def star_systems(count: int) -> Race:
    work = partial(hg.campaign.star_systems, count, seed=1)
    return work, roll_in_a_loop(2 * sum(map(len, vars(work()).values())))


@command_case("One star system", (1,))
def system(count: int) -> tuple[list[object], Work]:
    return ["system", "--seed", 1], partial(hg.campaign.star_systems, count, seed=1)


@case("Surveys of six steps", (1000, 100_000, 1_000_000), LOOP)
def surveys(trials: int) -> Race:
    return partial(hg.campaign.survey, STEPS, trials=trials, seed=1), roll_in_a_loop(2 * len(STEPS) * trials)


@case("Crossings of a rift", (1000, 100_000, 1_000_000), LOOP)
def crossings(trials: int) -> Race:
    work = partial(hg.expedition, hg.load("scout courier"), 6, trials=trials, seed=1)
    return work, roll_in_a_loop(2 * int(work().trials[["jumps", "surveys", "sweeps"]].to_numpy().sum()))


@command_case("Crossings of a rift", (1000, 10_000, 100_000))
def expedition(trials: int) -> tuple[list[object], Work]:
    same = partial(hg.expedition, "scout courier", 6, trials=trials, seed=1)
    return ["expedition", "scout courier", "--parsecs", 6, "--trials", trials, "--seed", 1], same


@case("Crossings by a sweep's designs", (24, 240, 2400), "sending them one by one")
def expeditions(designs: int) -> Race:
    explorer = hg.load("donosev").add("enhanced signal processing")
    frame = hg.sweep(explorer, jump=range(1, 5), parsecs=range(1, 7), weeks=range(4, 4 + designs // 24))
    some = frame.index[:: designs // 24]
    one_by_one = Sampled(lambda: [hg.expeditions(hg.pick(frame, label), 8, seed=1) for label in some], designs / 24)
    return partial(hg.expeditions, frame, 8, seed=1), one_by_one


@case("Used prices", (1000, 1_000_000, 10_000_000), "one numpy.where")
def used_prices(count: int) -> Race:
    new, age = np.random.default_rng(1).uniform(0, 100, (2, count))
    return partial(hg.campaign.used_price_mcr, new, age, 5, age / 2), lambda: np.where(age >= 40, new / 10, new)
