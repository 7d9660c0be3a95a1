"""Plain ships whose fights can be worked out by hand, and dice counted the slow way."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
from scipy.stats import chisquare

import hgtools as hg

STAND = {"flee": "never", "surrender": "never", "board": "never"}


def design(tons=400, thrust=0, armour=0, weapons=(), **more):
    keys = {"name": "Test", "tl": 12, "hull": {"tons": tons}, "weapons": list(weapons), "crew": {"style": "military"}}
    keys |= {"m_drive": {"thrust": thrust}} if thrust else {}
    keys |= {"armour": {"points": armour}} if armour else {}
    return hg.load(keys | more)


def turret(*weapons, count=1, **more):
    return {"item": "triple turret", "weapons": list(weapons), "count": count, **more}


def fight(a, b, rounds=1, range="medium", trials=30_000, **more):
    keys = {"doctrine": STAND, "seed": 1, "allow_invalid": True, "jump_after": None, "workers": 1} | more
    return hg.battle(a, b, trials=trials, range=range, max_rounds=rounds, **keys)


def tally(result, column, source=None, side="a"):
    rows = result.damage[(result.damage.side == side) & ((result.damage.source == source) | (source is None))]
    return rows[column].sum()


def hull_lost(result, side="b"):
    return result.ships.query("side == @side").hull.sum() - result.trials[f"{side}_hull"]


@cache
def rolled(count):
    """The chance of each total of some dice."""
    ways = Counter(map(sum, product(range(1, 7), repeat=count)))
    return {total: each / 6**count for total, each in ways.items()}


def exactly(outcome, *dice):
    """The distribution of a function of several rolls."""
    chances = Counter()
    for falls in product(*(rolled(count).items() for count in dice)):
        chances[outcome(*(total for total, _ in falls))] += np.prod([chance for _, chance in falls])
    return chances


def mean(chances):
    return sum(value * chance for value, chance in chances.items())


def passes(dm, target=8):
    return sum(chance for total, chance in rolled(2).items() if total + dm >= target)


def assert_follows(observed, chances):
    """Fail if some results could not come from a distribution, or are very unlikely to."""
    counts, size = Counter(observed), len(observed)
    assert set(counts) <= set(chances)
    common = [value for value, chance in chances.items() if chance * size >= 10]
    seen, expected = [counts[value] for value in common], [chances[value] * size for value in common]
    if size - sum(expected) > 1e-3:
        seen, expected = [*seen, size - sum(seen)], [*expected, size - sum(expected)]
    assert chisquare(seen, expected).pvalue > 1e-4
