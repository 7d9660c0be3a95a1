"""What one change would do to a design: its sensitivity, and the upgrades that it has room for."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from hgtools.catalogue.names import unknown
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.arrays import tidy
from hgtools.ledger.design import Design
from hgtools.ledger.paths import value_at
from hgtools.study.question import barred_faults, checked_budget
from hgtools.study.results import result_columns


def _effects(design: Design, columns: str | Iterable[str]) -> list[str]:
    kind = design.system
    asked = result_columns(kind, columns, basic=False)
    for name in asked if columns != "all" else ():
        if name not in kind.columns or kind.columns[name].type == "name":
            raise InputError(f'columns: "{name}" isn\'t a number, so a change in it has no size')
    names = dict.fromkeys([*kind.advice.effects, *asked])
    return [name for name in names if name in kind.columns and kind.columns[name].type != "name"]


def _differences(before: Design, after: Design, names: list[str]) -> dict[str, Any]:
    was, now = before.sheet(), after.sheet()
    return {name: round(getattr(now, name) - getattr(was, name), 6) for name in names}


def sensitivity(
    design: DesignLike,
    steps: Mapping[str, float] | None = None,
    *,
    columns: str | Iterable[str] = (),
    resize: bool = True,
    rules: Rules = None,
    **named_steps: float,
) -> pd.DataFrame:
    """Return what one more point of TL, thrust, jump or armour does: a row for each, with the change in each result.

    Name other choices, or other steps, to have those instead: `sensitivity(ship, tons=100, thrust=-1)`.
    """
    base = load(design, rules)
    kind, names = base.system, _effects(base, columns)
    rows = {}
    for name, step in ({**(steps or {}), **named_steps} or dict.fromkeys(kind.sliders, 1)).items():
        name, path = kind.choice_name(name), kind.choice_path(name)
        now = getattr(base.sheet(), name) if name in kind.columns else value_at(base.spec, path) or 0
        if not all(isinstance(each, int | float) and not isinstance(each, bool) for each in (now, step)):
            raise InputError(f"{name}: sensitivity takes a choice that is a number, and a step such as 1")
        changed = base.replace_paths({path: tidy(now + step)}, resize=resize)
        sheet = changed.sheet()
        rows[name] = {"from": now, "to": now + step, **_differences(base, changed, names), "valid": sheet.valid}
        rows[name] |= {"problem": "; ".join(each.message for each in sheet.problems if each.severity == "error")}
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("choice")
    table.attrs = {"kind": base.kind, "sensitivity_of": base.name}
    return table


def upgrades(
    design: DesignLike,
    budget_mcr: float | None = None,
    *,
    maximise: str | None = None,
    maximize: str | None = None,
    keep_tons: float = 0,
    columns: str | Iterable[str] = (),
    rules: Rules = None,
) -> pd.DataFrame:
    """Return what a design's spare tons, and `budget_mcr` more credits, could buy: each row is one alternative.

    A row has the most of one thing that fits, the change in each result, and the `changes` to give `replace`.
    They come cheapest first. With `maximise`, each has the amount that does most for that result, and they come best
    first. `keep_tons` of cargo space are left.
    """
    base = load(design, rules)
    kind, advice, goal = base.system, base.system.advice, maximise or maximize
    if goal is not None and (goal := kind.column_name(goal) or "") not in kind.columns:
        raise InputError(f"maximise: {unknown('result', maximise or maximize, kind.columns)}")
    names = list(dict.fromkeys([advice.paid, *_effects(base, columns), *_effects(base, goal or ())]))
    most_mcr = getattr(base.sheet(), advice.paid) + checked_budget(budget_mcr)
    barred = barred_faults(base, allow_warnings=False)
    if not isinstance(keep_tons, int | float) or not keep_tons >= 0:
        raise InputError(f"keep_tons: expected a number from 0, not {keep_tons!r}")
    if not (sheet := base.sheet()).valid:
        raise InputError(f"{base.name} breaks a rule already, so nothing would be legal: {sheet.problems[0]}")

    def fits(changed: Design) -> bool:
        sheet = changed.sheet()
        return (
            not changed.evaluation.ledger.faults & barred
            and getattr(sheet, advice.spare) >= keep_tons
            and getattr(sheet, advice.paid) <= tidy(min(most_mcr, 1e15))
        )

    rows = {}
    for upgrade in advice.upgrades(base.evaluation.worksheet):
        levels = [(words, changes, base.replace_paths(changes, resize=True)) for words, changes in upgrade]
        if fitting := [level for level in levels if fits(level[2])]:
            best = max(fitting, key=lambda level: getattr(level[2].sheet(), goal)) if goal else fitting[-1]
            rows[best[0]] = _differences(base, best[2], names) | {"changes": best[1]}
    frame = pd.DataFrame.from_dict(rows, orient="index", columns=[*names, "changes"]).rename_axis("upgrade")
    frame = frame.sort_values(advice.paid, kind="stable")
    return frame.sort_values(goal, ascending=False, kind="stable") if goal else frame
