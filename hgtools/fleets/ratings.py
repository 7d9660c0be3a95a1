"""The sums of Fleet Evaluation (pp. 110-114). A sheet does them once, and a battle as ships and crews are hurt."""

from typing import Any

import numpy as np

from hgtools.catalogue.table import Row
from hgtools.fleets.runs import Array
from hgtools.ledger.arrays import TOLERANCE

FITTINGS = ("point_defence", "laser_turrets", "linked_lasers", "repulsors", "meson_screens", "dampers", "sandcasters")
"""What defences are worked out from."""

type Whole = int | Array


def rounded_up(amount: Any) -> Array:
    return np.ceil(amount - TOLERANCE).astype(np.int64)


def tl_dm(rules: Row, tl: int) -> int:
    return int(tl >= rules.advanced_tl) + int(tl >= rules.highest_tl)


def _crew_dm(skill: Whole, is_squadron: Any) -> Array:
    return np.where(is_squadron, skill, (skill + 1) >> 1)


def dms(ship: Any, skill: Whole, software_runs: Any = True) -> tuple[Array, Array, Array]:
    """Return the standard and missile Offensive DMs and the Defensive DM. A squadron has one Offensive DM."""
    base = _crew_dm(skill, ship.is_squadron) + ship.tl_dm
    offence = base + software_runs * np.maximum(ship.fire_control, np.where(ship.is_squadron, 0, ship.launch_solution))
    missile_offence = np.where(ship.is_squadron, offence, ship.tl_dm + software_runs * ship.launch_solution)
    return offence, missile_offence, base + software_runs * ship.evade


def armour(rules: Row, protection: Whole) -> Array:
    return rounded_up(protection / rules.armour_divisor)


def laser_defence(turrets: Any, linked: Any, skill: Whole) -> Array:
    """`linked` counts the lasers beyond the first in each turret."""
    return np.maximum(turrets * skill + linked, 0)


def electronic_warfare(rules: Row, operators: Any, software: Whole, skill: Whole) -> Array:
    return rounded_up(operators / rules.operators_per_point) * np.maximum(skill + software, 0)


def screen_points(rules: Row, screens: Any, skill: Whole) -> Array:
    return np.maximum(skill + rules.screen_base, 0) * rules.screen_factor * screens


def thresholds(rules: Row, hull: int) -> tuple[int, ...]:
    """Return the Hull lost at which each critical hit comes."""
    steps = int(rules.critical_steps)
    return tuple(-(-hull * step // steps) for step in range(1, steps))
