"""What the optimiser is asked: a space, what rules a design out, and what makes one better than another."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from numbers import Real
from typing import Any

import numpy as np

from hgtools.errors import InputError
from hgtools.formats import roles
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.formats.roles import RoleLike
from hgtools.ledger.arrays import Flag, Value, anywhere, at_least, both, either, negate, reduce_by_shape, total
from hgtools.ledger.design import Design
from hgtools.ledger.ledger import Fault
from hgtools.study.batch import Batch
from hgtools.study.grid import Grid, named_choices
from hgtools.study.measures import (
    Asked,
    Computed,
    Measure,
    Score,
    Written,
    conditions_from,
    listed_measures,
    objectives_from,
)
from hgtools.study.results import result_columns


@dataclass(frozen=True)
class Question:
    grid: Grid
    names: list[str]
    """The results to give."""
    barred: frozenset[Fault]
    conditions: Sequence[Measure]
    minimised: Sequence[Measure | Score] = ()
    maximised: Sequence[Measure] = ()

    @property
    def objectives(self) -> list[Measure | Score]:
        return [*self.minimised, *self.maximised]

    @property
    def needs_frames(self) -> bool:
        return any(isinstance(measure, Computed) for measure in (*self.conditions, *self.objectives))

    def seeking(self, least: Callable[[Batch], Value]) -> Question:
        """Return this question with another objective."""
        return replace(self, minimised=[Score(least)], maximised=())

    def broken(self, batch: Batch) -> list[tuple[Fault, Flag]]:
        return [(fault, failed) for fault, failed in batch.evaluation.ledger.failures if fault in self.barred]

    def is_unwanted(self, batch: Batch) -> bool:
        """Return whether the choices alone fail a condition in every candidate, so that the rules needn't run."""
        return any(
            isinstance(condition, Written)
            and self.grid.given.issuperset(condition.columns)
            and not anywhere(condition.holds(batch))
            for condition in self.conditions
        )

    def allowed(self, batch: Batch) -> Flag:
        """Return which candidates keep the rules and meet the conditions."""
        failures = [failed for _, failed in self.broken(batch)]
        arrays = [failed for failed in failures if isinstance(failed, np.ndarray)]
        allowed = negate(
            either(len(arrays) < len(failures), reduce_by_shape(np.logical_or, arrays) if arrays else False)
        )
        for condition in self.conditions:
            if not anywhere(allowed):
                break
            allowed = both(allowed, condition.holds(batch))
        return allowed

    def costs(self, batch: Batch) -> list[Value]:
        """Return each objective, turned so that less is better."""
        return [measure.value(batch) for measure in self.minimised] + [
            -1.0 * measure.value(batch) for measure in self.maximised
        ]

    def shortfall(self, batch: Batch) -> Value:
        """Return how far each candidate is from being allowed. A broken rule outweighs every condition."""
        kind, weight = self.grid.base.system, len(self.conditions) + 1.0
        overflow = at_least(-1.0 * batch.figure(kind.advice.spare), 0) / batch.figure(kind.advice.size)
        return total(
            [
                overflow * weight,
                *(failed * weight for _, failed in self.broken(batch)),
                *(condition.shortfall(batch) for condition in self.conditions),
            ]
        )


def checked_budget(budget_mcr: float | None) -> float:
    if budget_mcr is None:
        return inf
    if not isinstance(budget_mcr, Real) or isinstance(budget_mcr, bool) or not 0 <= float(budget_mcr) < inf:
        raise InputError(f"budget_mcr: expected a number from 0, not {budget_mcr!r}")
    return float(budget_mcr)


def barred_faults(base: Design, *, allow_warnings: bool) -> frozenset[Fault]:
    """Return every error, and each warning that the base lacks."""
    if not isinstance(allow_warnings, bool):
        raise InputError(f"allow_warnings: expected True or False, not {allow_warnings!r}")
    had = base.evaluation.ledger.faults
    return frozenset(
        fault for fault in base.system.faults if fault.severity == "error" or not (allow_warnings or fault in had)
    )


def ask(
    base: DesignLike | None = None,
    vary: Mapping[str, Any] | None = None,
    *,
    where: Asked = None,
    minimise: Asked = None,
    maximise: Asked = None,
    minimize: Asked = None,
    maximize: Asked = None,
    role: RoleLike | None = None,
    budget_mcr: float | None = None,
    allow_warnings: bool = False,
    columns: str | Iterable[str] = (),
    resize: bool = True,
    rules: Rules = None,
    **choices: Any,
) -> Question:
    """Return the question that `optimise`'s arguments put. They are laid over the role's, if there is one."""
    if base is None and role is None:
        raise InputError('give a base design, or a role such as role="trader"')
    less, more = listed_measures(minimise, minimize), listed_measures(maximise, maximize)
    named, conditions = named_choices(vary, choices), listed_measures(where)
    if role is None:
        design = load(base, rules)  # type: ignore[arg-type]
    else:
        role = roles.role(role)
        design = load(role.base if base is None else base, rules)
        named, conditions = role.choices_under(named, design), [*role.where, *conditions]
        if not less and not more:
            less, more = list(role.minimise), list(role.maximise)
        columns = [*role.columns, *([columns] if isinstance(columns, str) else columns)]
    names = result_columns(design.system, columns)
    grid = Grid(design, named, resize=resize)
    grid.check_each()
    if budget_mcr is not None:
        conditions.insert(0, f"{design.system.advice.paid} <= {checked_budget(budget_mcr):.15g}")
    question = Question(
        grid,
        names,
        barred_faults(design, allow_warnings=allow_warnings),
        conditions_from(conditions, grid, names),
        objectives_from("minimise", less, grid, names),
        objectives_from("maximise", more, grid, names),
    )
    texts = [measure.text for measure in question.objectives]
    for text in texts:
        if texts.count(text) > 1:
            raise InputError(f'"{text}" is an objective twice')
    return question
