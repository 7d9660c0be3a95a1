"""How long ships take to cross a rift, and how often they never arrive."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hgtools.campaign.arguments import Trials, numbers, one_whole
from hgtools.campaign.rolls import in_batches, joined
from hgtools.campaign.surveys import MAX_INDEX, MAX_STEPS
from hgtools.contest.crossing import Crossing, Ending, reach_parsecs
from hgtools.contest.explorers import Figures, figures_in, figures_of
from hgtools.dice.rolls import Rolls
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.arrays import Array
from hgtools.ledger.design import Design

MAX_PARSECS = 1000
MAX_TRIALS = 1_000_000
MAX_CROSSINGS = 1_000_000_000
SKILL, RESERVE_WEEKS, MAX_SURVEYS = 1, 26, 12
"""The defaults."""
_BATCH_TRIALS = 32_768
_Z_95 = 1.959964
_ENDINGS = pd.Index([ending.name.lower().replace("_", " ") for ending in Ending])


@dataclass(frozen=True, repr=False, eq=False)
class Expedition:
    """Many attempts by one design to cross a rift."""

    name: str
    trials: pd.DataFrame
    """A row a trial: its `ending`, the `days` until then, `parsecs_covered`, and counts of what the crew did."""
    cases: pd.DataFrame
    """`parsecs` and any other argument that was an array, for each run of trials."""

    def summary(self) -> pd.DataFrame:
        """Return the share of each ending, and the days that those who crossed took, with a row for each case."""
        ending, days = self.trials["ending"].cat.codes.to_numpy(), self.trials["days"].to_numpy()
        return self.cases.assign(**_summarised(ending, days, len(self.cases)))

    def __repr__(self) -> str:
        return f"Expedition of the {self.name}, {len(self.trials):,} trials\n{self.summary().round(3).to_string()}"


def _summarised(endings: Array, days: Array, cases: int) -> Figures:
    endings, days = endings.reshape(cases, -1), days.reshape(cases, -1)
    trials, crossed = endings.shape[1], endings == Ending.CROSSED
    arrivals = crossed.sum(axis=1)
    # A ship that can't leave is never stranded, but mustn't look like the safest.
    set_out = np.where(endings[:, 0] == Ending.CANNOT_JUMP, np.nan, 1)
    shares = {
        f"{ending.name.lower()}_share": (endings == ending).mean(axis=1) * set_out
        for ending in (Ending.STRANDED, Ending.MISJUMPED, Ending.OVERDUE)
    }
    ordered = np.sort(np.where(crossed, days, np.nan), axis=1)

    def days_for(share: float) -> Array:
        return np.asarray(ordered[np.arange(cases), np.maximum(np.ceil(arrivals * share).astype(int) - 1, 0)])

    stranded, weight = shares["stranded_share"], _Z_95**2 / trials
    margin = np.sqrt(weight * stranded * (1 - stranded) + weight**2 / 4)  # Wilson's interval.
    return {
        "crossed_share": arrivals / trials,
        **shares,
        "stranded_low": np.maximum((stranded + weight / 2 - margin) / (1 + weight), 0),
        "stranded_high": np.minimum((stranded + weight / 2 + margin) / (1 + weight), 1),
        "mean_days": np.nansum(ordered, axis=1) / np.where(arrivals, arrivals, np.nan),
        "median_days": days_for(0.5),
        "p90_days": days_for(0.9),
    }


def _arguments(
    parsecs: ArrayLike, skill: ArrayLike, reserve_weeks: ArrayLike, max_surveys: ArrayLike, survey_index: ArrayLike
) -> Figures:
    return {
        "parsecs": numbers("parsecs", parsecs, least=1, most=MAX_PARSECS, whole=True),
        "skill": numbers("skill", skill, least=-6, most=20, whole=True),
        "reserve_weeks": numbers("reserve_weeks", reserve_weeks),
        "max_surveys": numbers("max_surveys", max_surveys, most=MAX_STEPS, whole=True),
        "survey_index": numbers("survey_index", survey_index, most=MAX_INDEX, whole=True),
    }


def expedition(
    design: DesignLike,
    parsecs: ArrayLike,
    *,
    skill: ArrayLike = SKILL,
    reserve_weeks: ArrayLike = RESERVE_WEEKS,
    max_surveys: ArrayLike = MAX_SURVEYS,
    survey_index: ArrayLike = 0,
    trials: int = 10_000,
    seed: int | None = None,
    rules: Rules = None,
    workers: int | None = None,
) -> Expedition:
    """Send a design across a rift of so many parsecs, many times, refuelling from whatever its crew can find.

    `skill` is the crew's DM on every check. Before each stop they make up to `max_surveys` distant surveys of it,
    starting from `survey_index`, and they try to arrive with `reserve_weeks` of fuel for the plant.
    Any of these may be an array.
    """
    explorer = load(design, rules)
    ship = figures_of([explorer])
    if not ship["jump_parsecs"]:
        raise InputError(f"{explorer.name}: an expedition needs an ordinary jump drive that can move the ship")
    if not reach_parsecs(ship):
        raise InputError(f"{explorer.name}: its {ship['tank_tons'][0]:g} tons of fuel aren't enough for one parsec")
    arguments = _arguments(parsecs, skill, reserve_weeks, max_surveys, survey_index)
    each = one_whole("trials", trials, least=1, most=MAX_TRIALS)
    lanes = Trials(each, arguments | {"parsecs": np.atleast_1d(arguments["parsecs"])})

    def cross(rng: Rolls, batch: range) -> Figures:
        plan = {name: np.repeat(value, len(batch)) for name, value in ship.items()}
        plan |= {name: lanes[name][batch.start : batch.stop] for name in arguments}
        return Crossing(rng, plan).run()

    results = joined(in_batches(cross, lanes.size, _BATCH_TRIALS, seed=seed, workers=workers, unit="trials"))
    frame = pd.DataFrame(lanes.labels() | results, copy=False)
    frame["ending"] = pd.Categorical.from_codes(results["ending"], _ENDINGS)
    cases = pd.DataFrame({name: values[::each] for name, values in lanes.labels().items() if name != "trial"})
    return Expedition(explorer.name, frame, cases)


def _candidates(designs: Any, base: DesignLike | None, rules: Rules) -> tuple[pd.DataFrame, Figures]:
    if isinstance(designs, str | PathLike | dict) or not isinstance(designs, Iterable):
        designs = [designs]
    if not len(designs := designs if isinstance(designs, pd.DataFrame) else list(designs)):
        raise InputError("there are no designs to send")
    if isinstance(designs, pd.DataFrame):
        if base is None and rules is not None:
            raise InputError(
                "a study's frame keeps the rules that it was made with: give rules= to the study, or base= too"
            )
        return designs, figures_in(designs, None if base is None else load(base, rules))
    if base is not None:
        raise InputError("base= goes with a frame of candidates, not with a list of designs")
    loaded: list[Design] = [load(design, rules) for design in designs]
    figures = figures_of(loaded)
    columns = ("name", "valid", "tons", "jump", "fuel_tons", "total_mcr")
    return pd.DataFrame([{name: getattr(each.sheet(), name) for name in columns} for each in loaded]), figures


def expeditions(
    designs: pd.DataFrame | Iterable[DesignLike],
    parsecs: int,
    *,
    base: DesignLike | None = None,
    skill: int = SKILL,
    reserve_weeks: float = RESERVE_WEEKS,
    max_surveys: int = MAX_SURVEYS,
    survey_index: int = 0,
    trials: int = 1000,
    seed: int | None = None,
    rules: Rules = None,
    workers: int | None = None,
) -> pd.DataFrame:
    """Send each of some designs, or each row of a study, on an `expedition`, and return a row of results for each.

    A study's frame comes back with more columns, so `pareto`, `pick` and the charts work on it. Designs that differ
    only in ways that don't matter to the crossing share their trials.
    """
    arguments = _arguments(parsecs, skill, reserve_weeks, max_surveys, survey_index)
    if several := [name for name, value in arguments.items() if value.ndim]:
        raise InputError(f"{several[0]}: expected one number when designs are compared")
    each = one_whole("trials", trials, least=1, most=MAX_TRIALS)
    frame, figures = _candidates(designs, base, rules)
    groups = pd.DataFrame(figures).groupby(list(figures))
    group_of, distinct = groups.ngroup().to_numpy(), groups.size().index.to_frame()
    ships = {name: distinct[name].to_numpy() for name in figures}
    if (total := len(distinct) * each) > MAX_CROSSINGS:
        raise InputError(f"that makes {total:,} crossings, and the limit is {MAX_CROSSINGS:,}: filter the designs")

    def cross(rng: Rolls, batch: range) -> Figures:
        plan = {name: np.repeat(values[batch.start : batch.stop], each) for name, values in ships.items()}
        plan |= {name: np.repeat(value, len(batch) * each) for name, value in arguments.items()}
        results = Crossing(rng, plan).run()
        return _summarised(results["ending"], results["days"], len(batch))

    step = max(_BATCH_TRIALS // each, 1)
    summary = joined(in_batches(cross, len(distinct), step, seed=seed, workers=workers, unit="designs"))
    return frame.assign(**{name: values[group_of] for name, values in summary.items()})
