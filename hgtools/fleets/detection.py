"""First contact between fleets, when the `detection` switch has them roll for it (pp. 76-77)."""

import numpy as np

from hgtools.combat import sensing
from hgtools.combat.sensing import Emissions, Signature
from hgtools.combat.state import Fate, among
from hgtools.dice.checks import AVERAGE
from hgtools.fleets.state import Battles

_NOTHING_TO_FIND = -100


def search(b: Battles) -> None:
    """Each ship looks for the enemy that is easiest to see. A fleet that was found last round needs no roll."""
    b.aware |= b.aware[np.arange(b.aware.size) ^ 1]
    flying = b.units[b.fate[b.units] == Fate.FIGHTING]
    units = flying[~b.aware[b.side[flying]]]
    if not units.size:
        return
    roster, foes = b.roster, b.side[units] ^ 1
    ship, target = b.kinds[b.kind[units]], b.kinds[roster.division_kinds[b.force[foes]]]
    signature = Signature(target.tl, target.tons, target.stealth_dm, target.hidden_drive)
    dms = sensing.detection_dm(b.book, ship.tl[:, None], signature, Emissions(active_sensors=True), False)
    in_space = np.bincount(b.division[flying], minlength=b.force.size * roster.divisions).reshape(b.force.size, -1)
    best = np.where(in_space[foes] > 0, dms - target.flicker, _NOTHING_TO_FIND).max(axis=1)
    sees = b.rolls.two_d(units.size) + b.skill[units] + ship.sensor_dm - ship.flicker + best >= AVERAGE
    searching = among(b.sides_with(units))
    b.aware[b.side[units[sees]]] = True
    b.quiet_rounds[searching] = 0
    b.note_sides("searched", searching, found=b.aware[searching])
