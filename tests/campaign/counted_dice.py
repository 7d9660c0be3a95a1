"""Exact odds by counting faces, with no help from the code or the tables under test."""

from collections import Counter
from math import sqrt

import pandas as pd


def mixed(odds, then):
    """Return the odds of a second roll that depends on a first."""
    result = Counter()
    for first, chance in odds.items():
        for second, further in then(first).items():
            result[second] += chance * further
    return result


def mapped(odds, function):
    return mixed(odds, lambda value: {function(value): 1})


def dice(count, plus=0, sides=6):
    odds = {plus: 1}
    for _ in range(count):
        odds = mixed(odds, lambda total: {total + face: 1 / sides for face in range(1, sides + 1)})
    return odds


def table(highest_rolls, dm=0):
    """Return the odds of a 2D table, given as each result's highest roll."""
    return mapped(dice(2, dm), lambda roll: next(name for name, top in highest_rolls.items() if roll <= top))


def at_least(odds, least):
    return sum(chance for value, chance in odds.items() if value >= least)


def assert_share(flags, chance):
    assert len(flags) > 100
    assert abs(flags.mean() - chance) <= 4.5 * sqrt(max(chance * (1 - chance), 0) / len(flags)) + 2 / len(flags)


def assert_follows(sample, odds):
    """Check that nothing impossible came up, and that every frequency is within 4.5 standard errors."""
    sample = pd.Series(sample)
    assert abs(sum(odds.values()) - 1) < 1e-9
    assert set(sample.unique()) <= set(odds)
    for value, chance in odds.items():
        assert_share(sample == value, chance)
