"""The few figures of a design that decide how it crosses a rift."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from hgtools.campaign.arguments import worksheet_of
from hgtools.campaign.equipment import check_dm, equipment_dm, has_system, observatory_multiplier
from hgtools.campaign.rolls import DEEP_SPACE
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array, Flag, Value, at_least, at_most, either, plus, total, where
from hgtools.ledger.design import Design
from hgtools.ledger.kind import Column
from hgtools.ships import drives, fuel
from hgtools.ships.worksheet import Worksheet
from hgtools.study.memo import recall
from hgtools.study.table import evaluate

type Figures = dict[str, Array]

DAYS_PER_WEEK = 7


def _jump(ship: Worksheet) -> Value:
    """Return the jump number, or 0 for an exotic drive, to which a jump's times and risks don't apply."""
    drive = ship.spec.j_drive
    return drives.jump_with(ship, ship.clamped_tons) if drive and drive.type == "jump" else 0


def _has_collector(ship: Worksheet) -> Flag:
    return ship.provided("jump charges") > 0


def _tank_tons(ship: Worksheet) -> Value:
    """An explorer sets out with its containers full of fuel, and its collapsible tanks as full as the hold allows."""
    in_hold = at_most(ship.provided("tons of fuel in cargo space"), at_least(ship.cargo_tons, 0))
    return plus(fuel.fuel_tons(ship), ship.provided("tons of fuel or cargo in containers"), in_hold)


def _burnt_tons_a_day(ship: Worksheet) -> Value:
    return ship.plant_fuel_tons / float(ship.figures.plant_fuel_weeks * DAYS_PER_WEEK)


def _scooped_tons_a_day(ship: Worksheet) -> Value:
    """Ramscoops work only while the ship manoeuvres. The handbook's gathers what the plant burns, and no more."""
    for_plant = where(has_system(ship, "deep-space ramscoop"), _burnt_tons_a_day(ship), 0)
    return where(ship.thrust > 0, plus(ship.provided("tons of fuel collected a week") / DAYS_PER_WEEK, for_plant), 0)


def _can_skim(ship: Worksheet) -> Value:
    scoops = total([each.count for each in ship.fitted if each.row.rule == "fuel scoops"])
    return either(ship.configuration.streamlining == "yes", scoops > 0)


_READERS: dict[str, Callable[[Worksheet], Value]] = {
    "jump_parsecs": _jump,
    "tank_tons": _tank_tons,
    "tons_per_parsec": lambda ship: where(_has_collector(ship), 0, ship.drive_fuel_tons.get("j_drive", 0)),
    "charging_days": lambda ship: _has_collector(ship) * DEEP_SPACE.figures.collector_charging_days,
    "burnt_tons_a_day": _burnt_tons_a_day,
    "scooped_tons_a_day": _scooped_tons_a_day,
    "refined_tons_a_day": lambda ship: ship.provided("tons of fuel processed a day"),
    "can_skim": _can_skim,
    "survey_dm": lambda ship: equipment_dm(ship, DEEP_SPACE.surveys["distant sensors"]),
    "effect_multiplier": observatory_multiplier,
    "astrogation_dm": lambda ship: check_dm(ship, "astrogation"),
    "has_gravitic_suite": lambda ship: has_system(ship, "gravitational analysis suite"),
}


def _as_column(name: str) -> Column:
    return Column(name, lambda ship, _: _READERS[name](ship))


def figures_of(designs: Sequence[Design]) -> Figures:
    ships = [worksheet_of(design) for design in designs]
    return {name: np.array([read(ship) for ship in ships], np.float64) for name, read in _READERS.items()}


def figures_in(frame: pd.DataFrame, base: Design | None) -> Figures:
    """Evaluate a study's rows again, all at once, with the figures as further result columns."""
    memo = recall(frame)
    if (design := base or (memo.base if memo else None)) is None:
        raise InputError(
            "this frame doesn't remember its base design (a merge or a CSV file drops it): give base=, "
            "or give a list of designs or names"
        )
    own = figures_of([design])
    if memo and not memo.varied:
        return {name: np.repeat(value, len(frame)) for name, value in own.items()}
    kind = replace(design.system, columns={**design.system.columns, **{name: _as_column(name) for name in _READERS}})
    if memo:
        if lost := [each.column for each in memo.varied if each.column not in frame]:
            raise InputError(f'this frame has lost the column "{lost[0]}", which the study varied')
        choices = frame[[each.column for each in memo.varied]]
    else:
        choices = frame.iloc[:, : list(frame).index("valid")] if "valid" in frame.columns[1:] else frame
    explorer = Design(kind, design.spec, design.source)
    results = evaluate(choices, explorer, columns=_READERS, resize=memo.resize if memo else True)
    return {name: results[name].to_numpy(np.float64) for name in _READERS}
