"""The sequence of a battle, for many lanes at once."""

from dataclasses import dataclass, field

import numpy as np

from hgtools.combat import (
    actions,
    boarding,
    criticals,
    defences,
    detection,
    dogfights,
    endings,
    gunfire,
    manoeuvre,
    missiles,
    point_defence,
    systems,
    tactics,
)
from hgtools.combat.state import Battles, Salvos, among
from hgtools.combat.tables import CLOSE, DISTANT
from hgtools.ledger.arrays import Array

A_WINS, B_WINS, BOTH_BEATEN, NOBODY_CAN_WIN, OUT_OF_TIME = range(5)
_KEPT_BY_UNIT = ("fate", "out_round", "hull", "craft", "criticals")
_SHARE_WORTH_DROPPING = 0.3


@dataclass
class Outcomes:
    """How some lanes ended."""

    verdict: Array
    rounds: Array
    units: dict[str, Array]
    """Each by side and place, then by lane."""
    tallies: dict[str, Array] = field(default_factory=dict)
    """Summed over the lanes, by arm."""
    other_damage: dict[str, Array] = field(default_factory=dict)


def fight(b: Battles) -> Outcomes:
    """Fight every lane to its end."""
    shape = (2 * b.places, b.lanes)
    by_unit = {name: np.zeros(shape, np.int64) for name in (*_KEPT_BY_UNIT, "severity", "rounds_spent", "spent_cr")}
    outcomes = Outcomes(np.zeros(b.lanes, np.int8), np.zeros(b.lanes, np.int16), by_unit, b.tallies, b.other_damage)
    _begin(b)
    while _settle(b, outcomes):
        b.round += 1
        b.note("round", b.units[: b.lanes])
        _manoeuvre_step(b)
        _attack_step(b)
        actions.take_actions(b)
        _end_round(b)
    return outcomes


def _begin(b: Battles) -> None:
    criticals.start_as_stated(b)
    systems.refresh(b)
    if "buffer" in b.pools:
        b.shield = b.pools["buffer"].copy()
    b.anyone_hidden = not b.terms.contact
    manoeuvre.roll_initiative(b)
    tactics.weigh_up(b)


def _manoeuvre_step(b: Battles) -> None:
    systems.refresh(b)
    if b.anyone_hidden and not b.terms.contact:
        detection.search(b, regaining=False)
    detection.mark_unaware(b)
    if b.has_craft:
        manoeuvre.launch_craft(b)
    if b.places > 1:
        tactics.weigh_up(b)
    tactics.decide(b)
    if "globe" in b.pools:
        defences.set_globes(b)
    systems.refresh(b)
    band_change = manoeuvre.move(b)
    if b.has.stealth:
        detection.lose_stealthed(b, band_change)
    if b.anyone_hidden:
        detection.search(b, regaining=True)
    if b.has.boarders:
        boarding.make_contact(b)
    systems.refresh(b)
    tactics.clear_to_fire(b)


def _attack_step(b: Battles) -> None:
    defences.make_ready(b)
    dogfights.begin(b)
    if b.dogfighting:
        dogfights.contest(b, b.in_dogfight)
    arriving, launching = missiles.advance(b), np.zeros(b.kind.size, bool)
    if b.roster.feeds:
        launching = missiles.would_launch(b)
        launching &= ~point_defence.stand_to(b, arriving, launching)
    _exchange_fire(b, b.running, arriving, launching, DISTANT)
    if b.dogfighting and b.switches.dogfights == "full":
        b.launching[:], b.guarding[:], launching[:] = False, 0, False
        for _ in range(b.rules.dogfight_rounds - 1):
            if not (fighting := dogfights.still_fighting(b)).any():
                break
            defences.make_ready(b, among(fighting))
            dogfights.contest(b, fighting)
            _exchange_fire(b, fighting, Salvos(), launching, CLOSE)


def _exchange_fire(b: Battles, taking_part: Array, arriving: Salvos, launching: Array, farthest: int) -> None:
    """In the order of initiative, each ship's salvos arrive and its guns fire."""
    immediate = b.switches.damage_timing == "immediate"
    standing = b.active if immediate else b.active.copy()
    has_turn = taking_part & standing
    has_turn[arriving.launcher] = True
    turns = b.turns_among(has_turn)
    salvo_turns = turns[arriving.launcher]
    b.has_acted[:] = False
    for turn in range(turns.max() + 1):
        salvos, units = arriving.where(salvo_turns == turn), among(turns == turn)
        units = units[among(standing[units])]
        if not units.size and not len(salvos):
            continue
        b.has_acted[units] = True
        missiles.land(b, salvos + missiles.launch(b, units[among(launching[units])]))
        gunfire.fire_guns(b, units, farthest)
        if immediate:
            criticals.resolve(b)
            systems.refresh(b)
    if not immediate:
        criticals.resolve(b)
        systems.refresh(b)


def _end_round(b: Battles) -> None:
    if b.anyone_grappled:
        boarding.fight_aboard(b)
        criticals.resolve(b)
    systems.pass_time(b)
    systems.refresh(b)
    if b.has.leaders:
        manoeuvre.improve_initiative(b)
    tactics.review_round(b)
    endings.leave(b)
    b.note("round over", b.units[: b.lanes])


def _settle(b: Battles, outcomes: Outcomes) -> bool:
    """Record the lanes that have just ended, and return whether any goes on."""
    running, (a_beaten, b_beaten) = b.running[: b.lanes], endings.beaten(b)
    stalled = endings.stalled(b)
    lanes = among(running & (a_beaten | b_beaten | stalled | (b.round >= b.terms.max_rounds)))
    if lanes.size:
        a_lost, b_lost = a_beaten[lanes], b_beaten[lanes]
        verdict = np.select(
            [a_lost & b_lost, b_lost, a_lost, stalled[lanes]],
            [BOTH_BEATEN, A_WINS, B_WINS, NOBODY_CAN_WIN],
            OUT_OF_TIME,
        )
        _record(b, outcomes, lanes, verdict)
    left = np.count_nonzero(running)
    if 0 < left <= (1 - _SHARE_WORTH_DROPPING) * b.lanes:
        b.drop_finished()
    return bool(left)


def _record(b: Battles, outcomes: Outcomes, lanes: Array, verdict: Array) -> None:
    trials, units = b.trial[lanes], lanes + np.arange(2 * b.places)[:, None] * b.lanes
    outcomes.verdict[trials], outcomes.rounds[trials] = verdict, b.round
    kind: Array = b.kind[units]
    spent: Array = b.roster.stocks.take(kind, axis=1)
    spent -= b.stock.take(units, axis=1)
    spent_cr: Array = spent * b.roster.stock_cr.take(kind, axis=1)
    figures: dict[str, Array] = {name: getattr(b, name)[units] for name in _KEPT_BY_UNIT}
    figures["severity"] = b.severity.take(units, axis=1).sum(axis=0)
    figures["rounds_spent"] = spent.sum(axis=0)
    figures["spent_cr"] = spent_cr.sum(axis=0).round()
    places = trials + np.arange(2 * b.places)[:, None] * outcomes.verdict.size
    for name, figure in figures.items():
        outcomes.units[name].ravel()[places] = figure
    b.note("verdict", lanes, verdict=verdict)
    b.running[units] = b.active[units] = False
