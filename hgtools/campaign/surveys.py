"""The Survey Index and the ways to raise it (Deep Space Exploration Handbook, pp. 3-5 and 24)."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hgtools.campaign.arguments import Trials, modifiers, numbers, one_whole, row_named, worksheet_of
from hgtools.campaign.equipment import equipment_dm, observatory_multiplier, time_factor
from hgtools.campaign.rolls import DEEP_SPACE as BOOK
from hgtools.campaign.rolls import HOURS_PER_DAY, amount, effects, seeded
from hgtools.catalogue.table import Row
from hgtools.dice.rolls import Rolls
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array, Value
from hgtools.ledger.design import Design

MAX_STEPS = 1000
MAX_INDEX = 100


def revealed(survey_index: int) -> list[str]:
    """Return everything that is known at a Survey Index (p. 5)."""
    index = one_whole("survey_index", survey_index)
    return [row.reveals for row in BOOK.survey_index if 0 < row.survey_index <= index]


def attempt(rng: Rolls, method: Row, dms: Array, effect_multiplier: Value = 0) -> tuple[Array, Array]:
    """Return the Effect and the days taken for one try at a survey with each DM."""
    effect = effects(rng, dms, method.target) if method.target else np.zeros_like(dms)
    days = amount(rng, method, len(dms)) * (method.unit_hours / HOURS_PER_DAY)
    if method.observatory:
        saved_share = np.maximum(effect, 0) * effect_multiplier / 100
        days *= np.maximum(1 - saved_share, BOOK.figures.observatory_least_time_share)
    return effect, days


def points_from(method: Row, effect: Array) -> Array:
    """Return what a survey adds to the Survey Index. A failure takes nothing away."""
    return np.asarray(np.maximum(effect, 0) * method.effect_factor + method.adds)


class _Knowledge:
    """What has been learnt so far in each trial."""

    def __init__(self, index: Array) -> None:
        self.index = index
        self._best: dict[str, Array] = {}
        self._leads: dict[str, Array] = defaultdict(lambda: np.zeros_like(index))

    def dm_for(self, method: Row) -> Value:
        return sum(self._leads.values()) if method.uses_leads else 0

    def record(self, method: Row, effect: Array) -> None:
        points = gain = points_from(method, effect)
        if (best := self._best.get(method.name)) is not None:
            gain = points // 2 if method.repeats == "half" else np.maximum(points - best, 0)
            points = np.maximum(points, best)
        self._best[method.name] = points
        if method.theory_dm:
            self._leads[method.name] = np.maximum(self._leads[method.name], (effect >= 0) * method.theory_dm)
        raised = np.maximum(np.minimum(self.index + gain, method.most_index), (effect >= 0) * method.raises_to)
        self.index = np.maximum(self.index, raised.astype(np.int64))


def survey(
    steps: str | Iterable[str],
    ship: Design | None = None,
    *,
    start: ArrayLike = 0,
    sensors_dm: ArrayLike = 0,
    science_dm: ArrayLike = 0,
    investigate_dm: ArrayLike = 0,
    carouse_dm: ArrayLike = 0,
    effect_multiplier: ArrayLike | None = None,
    trials: int = 10_000,
    seed: int | None = None,
) -> pd.DataFrame:
    """Survey one target in some steps, named as in `hg.tables.deep_space.surveys`, from the index `start`.

    The DMs are the surveyors'. A ship adds those of its sensors, systems and software, and its observatory and Mentor
    save time. `effect_multiplier` stands for another observatory's.
    Return a row for each trial and step, with its `effect`, and the `days` and `survey_index` reached by its end.
    """
    named = steps if isinstance(steps, Iterable) and not isinstance(steps, str) else [steps]
    methods = [row_named(BOOK.surveys, "survey", name) for name in named]
    if not 1 <= len(methods) <= MAX_STEPS:
        raise InputError(f"steps: expected from 1 to {MAX_STEPS:,} surveys, not {len(methods):,}")
    worksheet = None if ship is None else worksheet_of(ship)
    if effect_multiplier is None:
        effect_multiplier = observatory_multiplier(worksheet) if worksheet else 0
    dms = {
        "sensors_dm": sensors_dm,
        "science_dm": science_dm,
        "investigate_dm": investigate_dm,
        "carouse_dm": carouse_dm,
    }
    arguments = {name: modifiers(name, given) for name, given in dms.items()} | {
        "start": numbers("start", start, most=MAX_INDEX, whole=True),
        "effect_multiplier": numbers("effect_multiplier", effect_multiplier),
    }
    lanes, rng = Trials(trials, arguments, len(methods)), seeded(seed)
    known = _Knowledge(lanes["start"])
    effect, index = np.empty((2, lanes.size, len(methods)), np.int64)
    days = np.empty(effect.shape)
    for step, method in enumerate(methods):
        dm = lanes[f"{method.skill}_dm"] if method.skill else np.zeros(lanes.size, np.int64)
        dm = dm + known.dm_for(method) + (equipment_dm(worksheet, method) if worksheet else 0)
        effect[:, step], days[:, step] = attempt(rng, method, dm, lanes["effect_multiplier"])
        days[:, step] *= time_factor(worksheet, method) if worksheet else 1
        known.record(method, effect[:, step])
        index[:, step] = known.index
    codes = np.tile([method.code for method in methods], lanes.size)
    columns = {name: np.repeat(values, len(methods)) for name, values in lanes.labels().items()} | {
        "step": np.tile(np.arange(1, len(methods) + 1), lanes.size),
        "method": pd.Categorical.from_codes(codes, pd.Index(BOOK.surveys.names)).remove_unused_categories(),
        "effect": effect.ravel(),
        "days": days.cumsum(axis=1).ravel(),
        "survey_index": index.ravel(),
    }
    return pd.DataFrame(columns, copy=False)
