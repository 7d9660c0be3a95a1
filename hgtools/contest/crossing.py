"""Crossing a rift, for many trials at once. docs/exploration.md tells the plan that every crew follows."""

from enum import IntEnum

import numpy as np

from hgtools.campaign.rogues import search_once, sweep_once
from hgtools.campaign.rolls import DEEP_SPACE as BOOK
from hgtools.campaign.rolls import HOURS_PER_DAY, amount, cells, cells_at, effects, roll_on
from hgtools.campaign.surveys import attempt, points_from
from hgtools.catalogue.book import printed_book
from hgtools.catalogue.table import Row
from hgtools.contest.explorers import DAYS_PER_WEEK, Figures
from hgtools.dice.distribution import dice
from hgtools.dice.rolls import Rolls
from hgtools.ledger.arrays import Array, round_down
from hgtools.ships.model import BOOK as HIGH_GUARD

MAX_DAYS = 3650
_CORE = printed_book(HIGH_GUARD).figures
_JUMP = Row(dice=int(_CORE.jump_hours_dice), plus=int(_CORE.jump_base_hours))
_LONGEST_JUMP_DAYS = (dice(_JUMP.dice).values[-1] + _JUMP.plus) / HOURS_PER_DAY
_DISTANT = BOOK.surveys["distant sensors"]
_COMET_INDEX = BOOK.remote_detection["comet"].survey_index
_DEEP_SPACE, _KNOWN_OBJECT = (BOOK.sweep_locations[name].code for name in ("deep space", "known object"))
_PLANET = BOOK.gravitic_ranges["planet"].code
_UNDER_WAY = -1


class Ending(IntEnum):
    CROSSED = 0
    STRANDED = 1
    MISJUMPED = 2
    OVERDUE = 3
    CANNOT_JUMP = 4


def reach_parsecs(ship: Figures, reserve_tons: Array | float = 0) -> Array:
    """Return how far full tanks go, with something left over, if every jump takes as long as a jump can."""
    jump, per_parsec = ship["jump_parsecs"], ship["tons_per_parsec"]
    spare = np.maximum(ship["tank_tons"] - reserve_tons, 0)
    for_plant = ship["burnt_tons_a_day"] * (_LONGEST_JUMP_DAYS + ship["charging_days"])
    for_jump = jump * per_parsec + for_plant
    jumps = round_down(np.divide(spare, for_jump, out=np.full(len(jump), float(MAX_DAYS)), where=for_jump > 0))
    left = np.maximum(spare - jumps * for_jump - for_plant, 0)
    last = round_down(np.divide(left, per_parsec, out=np.zeros(len(jump)), where=per_parsec > 0))
    return np.asarray((jumps * jump + last) * (jump > 0), np.int64)


class Crossing:
    """Each trial is a lane of every array. The steps take the lanes that they concern."""

    def __init__(self, rng: Rolls, plan: Figures) -> None:
        """`plan` has the ship's figures and the study's arguments for each trial."""
        self.rng, self.plan = rng, plan
        size = len(plan["parsecs"])
        self.dash = reach_parsecs(plan)
        drain = np.maximum(plan["burnt_tons_a_day"] - plan["scooped_tons_a_day"], 0)
        reserve_tons = plan["reserve_weeks"] * DAYS_PER_WEEK * drain
        self.needs_source = plan["scooped_tons_a_day"] <= plan["burnt_tons_a_day"]
        self.stride = np.maximum(reach_parsecs(plan, reserve_tons), 1)
        self.ending = np.where(self.dash > 0, _UNDER_WAY, Ending.CANNOT_JUMP).astype(np.int8)
        self.days = np.zeros(size)
        self.fuel_tons = plan["tank_tons"].copy()
        self.unrefined = np.zeros(size, bool)
        self.position, self.jumps, self.surveys, self.sweeps, self.refuellings = np.zeros((5, size), np.int64)

    def run(self) -> Figures:
        lanes = self._under_way(np.arange(len(self.days)))
        while len(lanes):
            remaining = self.plan["parsecs"][lanes] - self.position[lanes]
            must_stop = remaining > self.dash[lanes]
            located, by_planet = np.zeros((2, len(lanes)), bool)
            located[must_stop] = self._survey_ahead(lanes[must_stop])
            searching = must_stop & ~located & self.needs_source[lanes] & (self.plan["has_gravitic_suite"][lanes] > 0)
            by_planet[searching] = self._search_ahead(lanes[searching])
            self._travel(lanes, np.where(must_stop, self.stride[lanes], remaining))
            self._end(lanes[~must_stop], Ending.CROSSED)
            stopped = self.ending[lanes] == _UNDER_WAY
            self._find_fuel(lanes[stopped], located[stopped], by_planet[stopped])
            lanes = self._under_way(lanes)
        return {
            "ending": self.ending,
            "days": self.days,
            "parsecs_covered": self.position,
            "jumps": self.jumps,
            "surveys": self.surveys,
            "sweeps": self.sweeps,
            "refuellings": self.refuellings,
        }

    def _end(self, lanes: Array, ending: Ending) -> None:
        self.ending[lanes[self.ending[lanes] == _UNDER_WAY]] = ending

    def _under_way(self, lanes: Array) -> Array:
        self._end(lanes[self.days[lanes] > MAX_DAYS], Ending.OVERDUE)
        return np.asarray(lanes[self.ending[lanes] == _UNDER_WAY])

    def _survey_ahead(self, lanes: Array) -> Array:
        """Return whether an object is located at the next stop. The ship fills up last, so waiting costs no fuel."""
        plan = self.plan
        start, dms = plan["survey_index"][lanes], plan["survey_dm"][lanes].astype(np.int64) + plan["skill"][lanes]
        located = start >= _COMET_INDEX
        at_best = start + points_from(_DISTANT, dice(2).values[-1] + dms - _DISTANT.target)
        tries_left = plan["max_surveys"][lanes] * (self.needs_source[lanes] & ~located & (at_best >= _COMET_INDEX))
        looking = np.flatnonzero(tries_left)
        while len(looking):
            effect, days = attempt(self.rng, _DISTANT, dms[looking], plan["effect_multiplier"][lanes[looking]])
            self.days[lanes[looking]] += days
            self.surveys[lanes[looking]] += 1
            located[looking] = start[looking] + points_from(_DISTANT, effect) >= _COMET_INDEX
            tries_left[looking] -= 1
            looking = looking[~located[looking] & (tries_left[looking] > 0)]
        return np.asarray(located)

    def _search_ahead(self, lanes: Array) -> Array:
        """Return whether a gravitational analysis suite finds a rogue planet at the next stop, to sweep beside."""
        dms = self.plan["survey_dm"][lanes].astype(np.int64) + self.plan["skill"][lanes]
        hours, found = search_once(self.rng, np.full(len(lanes), _PLANET), self.stride[lanes], dms)
        self.days[lanes] += hours / HOURS_PER_DAY
        return found

    def _travel(self, lanes: Array, parsecs: Array) -> None:
        rules, plan = BOOK.figures, self.plan
        while len(lanes):
            leap, skill = np.minimum(parsecs, plan["jump_parsecs"][lanes]).astype(np.int64), plan["skill"][lanes]
            astrogation = skill + plan["astrogation_dm"][lanes].astype(np.int64)
            plotted = effects(self.rng, astrogation + leap * rules.astrogation_dm_per_parsec, rules.jump_target)
            dms = skill + cells_at(BOOK.task_chain, "dm", plotted) + self.unrefined[lanes] * rules.unrefined_fuel_dm
            effect = effects(self.rng, dms, rules.jump_target)
            days = amount(self.rng, _JUMP, len(lanes)) / HOURS_PER_DAY + plan["charging_days"][lanes]
            days += amount(self.rng, BOOK.rolls["late jump days"], len(lanes)) * (effect == rules.late_jump_effect)
            on_course = effect > rules.misjump_effect
            self.days[lanes] += days
            self.jumps[lanes] += 1
            self.position[lanes] += leap * on_course
            self.fuel_tons[lanes] -= leap * plan["tons_per_parsec"][lanes] + days * plan["burnt_tons_a_day"][lanes]
            self._end(lanes[~on_course], Ending.MISJUMPED)
            going_on = on_course & (parsecs > leap)
            lanes, parsecs = lanes[going_on], (parsecs - leap)[going_on]

    def _find_fuel(self, lanes: Array, located: Array, by_planet: Array) -> None:
        """Visit what was located, then sweep until something yields fuel, ramscoops fill the tanks, or they run dry."""
        self.fuel_tons[lanes] = np.maximum(self.fuel_tons[lanes], 0)
        nature = roll_on(self.rng, BOOK.detected_objects, len(lanes))
        at_fuel = located & self._yields_fuel(lanes, nature)
        self._refuel(lanes[at_fuel])
        is_real = by_planet | (located & (nature != BOOK.detected_objects["sensor glitch"].code))
        lanes, places = lanes[~at_fuel], np.where(is_real, _KNOWN_OBJECT, _DEEP_SPACE)[~at_fuel]
        while len(lanes):
            to_system = np.minimum(self.position[lanes], self.plan["parsecs"][lanes] - self.position[lanes])
            days, found_by, natures = sweep_once(self.rng, places, to_system)
            self.sweeps[lanes] += 1
            finished = self._wait(lanes, days)
            found = np.zeros(len(lanes), bool)
            found[found_by[self._yields_fuel(lanes[found_by], natures)]] = True
            self._refuel(lanes[found & finished])
            searching = finished & ~found & (self.days[lanes] <= MAX_DAYS)
            lanes, places = lanes[searching], places[searching]

    def _wait(self, lanes: Array, days: Array) -> Array:
        """Let some days pass, unless the tanks fill or run dry first. Return where all of them passed."""
        plan, fuel_tons = self.plan, self.fuel_tons[lanes]
        gain = plan["scooped_tons_a_day"][lanes] - plan["burnt_tons_a_day"][lanes]
        change_to_limit = (gain > 0) * plan["tank_tons"][lanes] - fuel_tons
        days_to_limit = np.divide(change_to_limit, gain, out=np.full(len(lanes), np.inf), where=gain != 0)
        finished, passed = days <= days_to_limit, np.minimum(days, days_to_limit)
        self.days[lanes] += passed
        self.fuel_tons[lanes] = fuel_tons + gain * passed
        self._end(lanes[~finished & (gain < 0)], Ending.STRANDED)
        filled = lanes[~finished & (gain > 0)]
        self.unrefined[filled] = False
        self.refuellings[filled] += 1
        return np.asarray(finished)

    def _yields_fuel(self, lanes: Array, natures: Array) -> Array:
        source = cells(BOOK.detected_objects, "fuel")
        skimmed = (source == "skimming")[natures] & (self.plan["can_skim"][lanes] > 0)
        return np.asarray((source == "ice")[natures] | skimmed)

    def _refuel(self, lanes: Array) -> None:
        tank_tons, rate = self.plan["tank_tons"][lanes], self.plan["refined_tons_a_day"][lanes]
        refining_days = np.divide(tank_tons - self.fuel_tons[lanes], rate, out=np.zeros(len(lanes)), where=rate > 0)
        self.days[lanes] += BOOK.figures.gathering_days + refining_days
        self.fuel_tons[lanes] = tank_tons
        self.unrefined[lanes] = rate == 0
        self.refuellings[lanes] += 1
