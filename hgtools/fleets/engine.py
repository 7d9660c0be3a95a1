"""The sequence of a fleet battle, for many lanes at once (p. 115)."""

from dataclasses import dataclass

import numpy as np

from hgtools.combat.engine import A_WINS, B_WINS, BOTH_BEATEN, NOBODY_CAN_WIN, OUT_OF_TIME
from hgtools.combat.state import NOBODY, among
from hgtools.fleets import actions, attacks, criticals, detection, manoeuvre, readiness
from hgtools.fleets.runs import Array, Columns
from hgtools.fleets.state import Battles

_STALEMATE_ROUNDS = manoeuvre.PATIENCE_ROUNDS + 3
"""A battle in which nothing has happened for this long is over."""


@dataclass
class Outcomes:
    """How some lanes ended. A side is `2 * lane` for a, and the next for b."""

    verdict: Array
    rounds: Array
    units: Columns
    """The ships and squadrons of each side in turn."""
    sides: Columns
    """With `hull` left and `starting_hull`, both without carried craft."""
    tallies: dict[str, Array]
    """Summed over the lanes, by arm."""
    other_damage: dict[str, Array]


def fight(b: Battles) -> Outcomes:
    """Fight every lane to its end."""
    lanes = b.force.size // 2
    verdict, rounds = np.zeros(lanes, np.int8), np.zeros(lanes, np.int16)
    _begin(b)
    while _settle(b, verdict, rounds):
        b.round += 1
        b.quiet_rounds += 1
        b.note_sides("round", b.sides[::2])
        if not b.aware.all():
            detection.search(b)
        manoeuvre.break_off(b)
        if b.has.craft:
            manoeuvre.launch_craft(b)
        readiness.refresh_all(b)
        manoeuvre.move(b)
        attacks.attack_step(b)
        actions.actions_step(b)
        b.note_sides("round over", b.sides)
    return _outcomes(b, verdict, rounds)


def _begin(b: Battles) -> None:
    criticals.start_as_stated(b)
    actions.disperse(b)
    readiness.take_census(b)
    readiness.refresh_all(b)
    manoeuvre.roll_initiative(b)


def _settle(b: Battles, verdict: Array, rounds: Array) -> bool:
    """Record the lanes that have just ended, and return whether any goes on."""
    readiness.take_census(b)
    # A ship that has fired its last missiles is in the fight until they land.
    flying = (b.salvos_flying > 0) & (b.side_totals(b.units, b.kinds.fights[b.kind[b.units]]) > 0)
    b.quiet_rounds = (b.quiet_rounds * ~flying).reshape(-1, 2).min(axis=1).repeat(2)
    manoeuvre.weigh_up(b)
    a_beaten, b_beaten = ~(b.is_armed | flying).reshape(-1, 2).T
    stalled = ~(b.can_harm | flying).reshape(-1, 2).any(axis=1) | (b.quiet_rounds[::2] >= _STALEMATE_ROUNDS)
    lanes = among(b.running[::2] & (a_beaten | b_beaten | stalled | (b.round >= b.terms.max_rounds)))
    if lanes.size:
        a_lost, b_lost = a_beaten[lanes], b_beaten[lanes]
        neither_armed = a_lost & b_lost & (b.round == 0)
        verdict[lanes] = np.select(
            [neither_armed, a_lost & b_lost, b_lost, a_lost, stalled[lanes]],
            [NOBODY_CAN_WIN, BOTH_BEATEN, A_WINS, B_WINS, NOBODY_CAN_WIN],
            OUT_OF_TIME,
        )
        rounds[lanes] = b.round
        b.note_sides("verdict", 2 * lanes, verdict=verdict[lanes])
        b.running[2 * lanes] = b.running[2 * lanes + 1] = False
        b.sides = among(b.running)
        b.units = b.units[b.running[b.side[b.units]]]
        b.systems = b.systems[b.running[b.side[b.owner[b.systems]]]]
        b.present &= b.running.repeat(b.roster.groups)
    return bool(b.sides.size)


def _outcomes(b: Battles, verdict: Array, rounds: Array) -> Outcomes:
    kind, own = b.kinds[b.kind], among(b.carrier == NOBODY)
    starting_hull = kind.starting_hull * b.muster.size
    units = Columns(
        side=b.side,
        kind=b.kind,
        carrier=b.carrier,
        fate=b.fate,
        out_round=b.out_round,
        size=b.muster.size,
        craft=b.craft + b.aboard,
        abandoned=b.abandoned,
        starting_hull=starting_hull,
        hull=b.hull + b.aboard * kind.hull_each,
        severity=b.severity.sum(axis=0, dtype=np.int64) - kind.criticals.sum(axis=1),
    )
    sides = Columns(
        hull=b.side_totals(own, b.hull[own]).astype(np.int64),
        starting_hull=b.side_totals(own, starting_hull[own]).astype(np.int64),
        criticals=np.bincount(b.side, b.criticals).astype(np.int64),
        rounds_spent=b.rounds_spent.astype(np.int64),
        spent_cr=b.spent_cr,
    )
    return Outcomes(verdict, rounds, units, sides, b.tallies, b.other_damage)
