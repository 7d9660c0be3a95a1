"""Conditions and objectives: an expression as text or, from Python, a function of the frame."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from hgtools.catalogue.files import about
from hgtools.errors import InputError
from hgtools.ledger.arrays import Flag, Value, negate
from hgtools.study.batch import Batch, batches_at
from hgtools.study.expressions import Expression
from hgtools.study.grid import Grid

type OfFrame = Callable[[pd.DataFrame], Any]
type Asked = str | OfFrame | Iterable[str | OfFrame] | None
"""One condition or objective, several or none."""

MAX_MEASURES = 50


class Written:
    """A measure given as text."""

    def __init__(self, expression: Expression, grid: Grid) -> None:
        self._expression = expression
        self.columns = [grid.column_named(name) for name in expression.names]
        """The choices and results that it reads."""
        self.text = self.columns[0] if expression.is_a_name and self.columns else expression.text

    def value(self, batch: Batch) -> Value:
        value: Value = self._expression.value(batch.lookup)
        return value

    def holds(self, batch: Batch) -> Flag:
        truth = self._expression.holds(batch.lookup)
        return truth if np.ndim(truth) else bool(truth)

    def shortfall(self, batch: Batch) -> Value:
        """Return 0 where the condition holds, and up to 1 the further it is from holding."""
        miss: Value = self._expression.shortfall(batch.lookup)
        return miss


class Computed:
    """A measure given as a function. It sees a part of the frame at a time, so it must work row by row."""

    def __init__(self, function: OfFrame, text: str, names: list[str], trial: Batch) -> None:
        self._function, self.text, self._names = function, text, list(names)
        # Results beyond the basic ones are worked out only if the function asks for them.
        while True:
            try:
                function(trial.frame(self._names))
                break
            except (KeyError, AttributeError, NameError) as error:
                known = trial.grid.base.system.columns
                wanted = [name for name in re.findall(r"\w+", str(error)) if name in known and name not in self._names]
                if not wanted:
                    raise
                self._names += wanted
        self.columns = self._names

    def _result(self, batch: Batch, kinds: str, expected: str) -> Any:
        frame = batch.frame(self._names)
        result = np.asarray(self._function(frame.copy(deep=False)))
        if result.shape != (len(frame),) or result.dtype.kind not in kinds:
            raise InputError(f"the function must return {expected} for each row of the frame")
        return result.reshape(batch.shape) if batch.shape else result.item()

    def value(self, batch: Batch) -> Value:
        value: Value = self._result(batch, "biuf", "a number")
        return value

    def holds(self, batch: Batch) -> Flag:
        truth: Flag = self._result(batch, "b", "True or False")
        return truth

    def shortfall(self, batch: Batch) -> Value:
        return negate(self.holds(batch)) * 1.0


type Measure = Written | Computed


@dataclass(frozen=True)
class Score:
    """An objective that a study sets itself."""

    value: Callable[[Batch], Value]
    text: str = ""
    columns: tuple[str, ...] = ()


def listed_measures(*askings: Asked) -> list[str | OfFrame]:
    found: list[Any] = []
    for asked in askings:
        found += (
            [] if asked is None else asked if isinstance(asked, Iterable) and not isinstance(asked, str) else [asked]
        )
    if len(found) > MAX_MEASURES:
        raise InputError(f"{len(found)} conditions or objectives is more than the limit of {MAX_MEASURES}")
    return found


def _measures(key: str, asked: list[str | OfFrame], grid: Grid, names: list[str], *, truths: bool) -> list[Measure]:
    """Return measures that have been tried on the first candidate, so that a mistake shows before the work starts."""
    measures: list[Measure] = []
    for number, each in enumerate(asked, 1):
        [(_, trial)] = batches_at(grid, np.zeros((2, len(grid.shape)), np.int64))
        with about(key):
            if callable(each):
                name = getattr(each, "__name__", "")
                text = name if name.isidentifier() else key if len(asked) == 1 else f"{key}_{number}"
                found: list[Measure] = [Computed(each, text, names, trial)]
            else:
                found = [Written(part, grid) for part in (Expression(each).parts() if truths else [Expression(each)])]
            for measure in found:
                _ = measure.holds(trial) if truths else measure.value(trial)
        measures += found
    return measures


def conditions_from(asked: Asked, grid: Grid, names: list[str]) -> list[Measure]:
    """Return the conditions, with any joined by `and` taken apart. Functions see the results in `names`."""
    return _measures("where", listed_measures(asked), grid, names, truths=True)


def objectives_from(key: str, asked: Asked, grid: Grid, names: list[str]) -> list[Measure]:
    return _measures(key, listed_measures(asked), grid, names, truths=False)


def results_read(measures: Iterable[Measure | Score], grid: Grid) -> list[str]:
    return [column for measure in measures for column in measure.columns if column not in grid.echoed]
