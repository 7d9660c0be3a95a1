"""Explanations: each sum must come out at the figure that it claims, and end at the line's."""

import math
import re

import pytest
from drawing_board import entry, sheet
from odd_designs import odd_design

import hgtools as hg

FUNCTIONS = {
    "round up": lambda number: math.ceil(number - 1e-6),
    "round down": lambda number: math.floor(number + 1e-6),
    "nearest to": lambda number: math.floor(number + 0.500001),
    "greater of": max,
    "lesser of": min,
}
OPERATORS = {" x ": "*", " / ": "/", " + ": "+", " - ": "-", "; ": ",", "(": "(", ")": ")"}
OPERATORS |= {f"{name} (": f"functions[{name!r}](" for name in FUNCTIONS}
SPLITTER = re.compile(f"({'|'.join(map(re.escape, OPERATORS))})")


def number_in(words):
    found = re.match(r"(?:MCr|Cr|TL)?(-?[\d,]+(?:\.\d+)?)(%?)", words)
    assert found, words
    digits, percent = found.groups()
    return float(digits.replace(",", "")) / (100 if percent else 1)


def calculated(words):
    """Do a sum as a reader with a calculator would, ignoring the units and names."""
    tokens = [OPERATORS.get(token) or repr(number_in(token)) for token in SPLITTER.split(words) if token]
    return eval(" ".join(tokens), {"functions": FUNCTIONS})


def as_printed(number):
    # Each figure in a sum is printed to six places.
    return pytest.approx(number, rel=2e-5, abs=2e-5)


def assert_working_is_right(ship):
    sums = [step.strip().split(" = ") for step in ship.explain().splitlines() if " = " in step]
    assert sums
    for working, result in sums:
        assert calculated(working) == as_printed(number_in(result)), f"{working} = {result}"
    for line in ship.entries:
        results = [number_in(step.rpartition(" = ")[2]) for step in line.working]
        for amount in filter(None, line.amounts.values()):
            assert as_printed(amount) in results, line
    for name, column in ship.design.system.columns.items():
        if column.page:
            *_, last = ship.explain(column.title).splitlines()
            assert number_in(last.strip().rpartition(" = ")[2]) == as_printed(getattr(ship, name)), name


@pytest.mark.parametrize("name", hg.library().name)
def test_a_library_ships_working_multiplies_out(name):
    assert_working_is_right(hg.load(name).sheet())


@pytest.mark.parametrize("seed", range(60))
def test_an_odd_designs_working_multiplies_out(seed):
    assert_working_is_right(odd_design(seed).sheet())


def test_the_scouts_armour_shows_its_streamlining_factor():
    assert hg.load("scout courier").sheet().explain("armour").splitlines() == [
        "Armour: Crystaliron, 4 points (p. 13)",
        "  100 t x 1.25% x 4 points x 1.2 streamlined = 6 t",
        "  6 t x MCr0.2 a ton = MCr1.2",
    ]


def test_a_turrets_like_weapons_are_counted_together():
    ship = sheet(weapons=[entry("triple turret", weapons=["pulse laser"] * 3, count=2)])
    assert "2 x (MCr1 + 3 x MCr1) = MCr8" in ship.explain("triple turret")


def test_gunners_working_names_what_they_man():
    ship = sheet(1000, weapons=[entry("particle barbette", count=3), "small missile bay"], crew={"style": "military"})
    assert "3 barbettes x 2 crew + 1 crew = 7" in ship.explain("gunner")


def test_asking_for_a_line_that_is_not_there_names_the_nearest():
    with pytest.raises(hg.InputError, match='"Armour"'):
        hg.load("scout courier").sheet().explain("armuor")
