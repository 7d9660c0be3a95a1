"""Vehicles, battle dress and Warships."""

from functools import partial

import numpy as np
from designs import ship, whole_sheet
from studies import FILL, candidates, grid
from timing import Race, Work, against_fill, case, command_case, roll_in_a_loop

import hgtools as hg

GRIDS = (100_000, 1_000_000, 10_000_000)
TANK = {
    "tl": range(8, 18),
    "armour": range(10, 150, 7),
    "speed_steps": range(-4, 21),
    "agility_steps": range(-1, 4),
    "fuel_steps": range(-1, 3),
}
EVERY_CHASSIS = {
    "chassis": "all",
    "tl": range(4, 16),
    "armour": range(4, 24, 4),
    "speed_steps": range(-2, 10),
    "agility_steps": range(-1, 4),
}
WARSHIP = {"hull": "all", "pl": range(6, 10), "armour": "all", "power_plant": "all", "ftl_drive": "all"}


def steps(designs: int) -> np.ndarray:
    """Each space above has about 100,000 designs."""
    return np.arange(designs // GRIDS[0])


@case("Sweep of a grav tank", GRIDS, FILL)
def tank(designs: int) -> Race:
    return grid(ship("grav tank"), {"spaces": 10 + steps(designs)} | TANK)


@case("Sweep of every chassis, Spaces auto", GRIDS, FILL)
def every_chassis(designs: int) -> Race:
    return grid(ship("ground car").replace(spaces="auto"), EVERY_CHASSIS | {"passengers": steps(designs)})


@case("Sweep of battle dress", GRIDS, FILL)
def suit(designs: int) -> Race:
    choices = {"tl": range(9, 19), "strength_steps": range(10), "speed_steps": range(25), "duration_steps": range(20)}
    return grid(
        ship("powered suit"),
        {"chassis": ["light battle dress", "heavy battle dress"]} | choices | {"armour": steps(designs)},
    )


@case("Sweep of the Endurance", GRIDS, FILL)
def endurance(designs: int) -> Race:
    return grid(ship("endurance"), WARSHIP | {"acceleration": steps(designs) / 8})


@case("Table of tanks", GRIDS, "ten fills of its frame")
def tanks(rows: int) -> Race:
    table = candidates(rows, TANK | {"spaces": range(10, 110)})
    return against_fill(partial(hg.evaluate, table, ship("grav tank")), times=10)


def warship(hull: str) -> hg.Design:
    return ship("endurance").replace({"weapons.0.count": 20} if hull == "dreadnought" else {}, hull=hull)


@case("Damage diagram, placed automatically", ("heavy cruiser", "battleship", "dreadnought"), "a ship's sheet")
def damage_diagram(hull: str) -> Race:
    design = warship(hull)
    return lambda: hg.damage_diagram(design, "auto").svg, whole_sheet(ship("picket"))


@case("Runs of 20 hits", (1000, 100_000, 1_000_000), "rolling their dice in a loop")
def hits(trials: int) -> Race:
    return partial(hg.damage_diagram(ship("endurance")).simulate, 20, trials=trials), roll_in_a_loop(20 * trials)


@command_case("Fire diagram", ("patrol corvette", "endurance", "tigress"))
def fire_diagram(name: str) -> tuple[list[object], Work]:
    return ["fire-diagram", name, "--out", "fire.svg"], lambda: hg.fire_diagram(name).svg
