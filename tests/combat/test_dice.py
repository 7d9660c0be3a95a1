import pickle
from collections import Counter
from itertools import product

import numpy as np
import pytest

from hgtools.dice import checks
from hgtools.dice.distribution import Distribution, dice
from hgtools.dice.rolls import Bank, Rolls

TWO_D = [a + b for a, b in product(range(1, 7), repeat=2)]


@pytest.mark.parametrize(("count", "lowest", "factor"), [(0, 1, 1), (1, 1, 1), (3, 1, 10), (4, 2, 1), (5, 3, 1)])
def test_dice_match_every_way_that_they_can_fall(count, lowest, factor):
    falls = Counter(sum(max(face, lowest) for face in fall) * factor for fall in product(range(1, 7), repeat=count))
    expected = {value: ways / 6**count for value, ways in falls.items()}
    assert dict(dice(count, lowest, factor).outcomes()) == pytest.approx(expected)


def test_many_dice_have_the_textbook_mean_and_variance():
    assert dice(60).mean == pytest.approx(210)
    assert dice(60).variance == pytest.approx(60 * 35 / 12)


def test_mixtures_maps_and_sums_with_gaps():
    coin = Distribution.mixture([(0.5, Distribution.certain(0)), (0.5, Distribution.certain(10))])
    assert dict((coin + coin).outcomes()) == {0: 0.25, 10: 0.5, 20: 0.25}
    assert dict(dice(1).map(lambda face: (face + 1) // 2).outcomes()) == pytest.approx(dict.fromkeys([1, 2, 3], 1 / 3))


@pytest.mark.parametrize("target", [6, 8, 10])
def test_checks_match_the_36_rolls(target):
    dms = np.arange(-15, 16)
    effects = np.array(TWO_D)[:, None] + dms - target
    assert checks.chance(dms, target) == pytest.approx((effects >= 0).mean(axis=0))
    assert checks.mean_effect(dms, target) == pytest.approx(effects.clip(0).mean(axis=0))
    assert checks.mean_shortfall(dms, target) == pytest.approx((-effects).clip(0).mean(axis=0))
    assert [checks.chance(int(dm), target) for dm in dms] == pytest.approx(checks.chance(dms, target))


def test_rolls_follow_their_seed_and_their_distribution():
    rolled = Rolls(1).two_d(360_000)
    assert (rolled == Rolls(1).two_d(360_000)).all()
    assert (rolled != Rolls(1, stream=1).two_d(360_000)).any()
    assert np.bincount(rolled) / rolled.size == pytest.approx(np.bincount(TWO_D) / 36, abs=0.002)


def test_each_trial_rolls_its_own_entry_of_a_bank():
    bank = pickle.loads(pickle.dumps(Bank([dice(1), dice(3, 1, 10), dice(1)])))
    which = np.arange(90_000) % 3
    rolled = Rolls(2).of(bank, which)
    assert [rolled[which == each].mean() for each in range(3)] == pytest.approx([3.5, 105, 3.5], rel=0.01)


@pytest.mark.parametrize("count", [0, 5, 24, 400])
def test_any_number_of_dice_has_the_right_mean_and_spread(count):
    rolled = Rolls(3).many_d(np.full(100_000, count))
    assert rolled.mean() == pytest.approx(3.5 * count, rel=0.005)
    assert rolled.var() == pytest.approx(count * 35 / 12, rel=0.03)
