"""What the explorer shows of a sweep: the front, a sample of the rest, and why the others are left out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from hgtools.errors import InputError
from hgtools.ledger.arrays import Array
from hgtools.ledger.design import Design
from hgtools.study.obstacles import why_not
from hgtools.study.pareto import front_positions
from hgtools.study.sweep import sweep
from hgtools.views import tradeoff
from hgtools.views.style import as_text
from hgtools.widgets.code import Code, call

MAX_DESIGNS = 20_000_000
MAX_POINTS = 2_000
"""A browser redraws this many at once. The front is drawn as well."""
_MAX_BROKEN_POINTS = 1_000
_MOST_PROBLEMS = 6


@dataclass(frozen=True)
class Drawing:
    traces: list[dict[str, Any]]
    layout: dict[str, Any]
    labels: list[Array]
    """For each trace, its points' labels in the frame."""
    front: pd.DataFrame


def _sample(rows: Array, most: int) -> Array:
    return rows if len(rows) <= most else np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


@dataclass(frozen=True)
class Survey:
    base: Design
    choices: Mapping[str, Any]
    where: str | None
    columns: list[str]

    @property
    def designs(self) -> int:
        return prod(map(len, self.choices.values()))

    @cached_property
    def frame(self) -> pd.DataFrame:
        if self.designs > MAX_DESIGNS:
            raise InputError(
                f"these ranges make {self.designs:,} designs, and the explorer takes up to {MAX_DESIGNS:,}: "
                "narrow one, or use hg.optimise"
            )
        return sweep(self.base, self.choices, where=self.where, columns=self.columns)

    def code(self, base: Code) -> Code:
        options = {"where": self.where, "columns": self.columns or None}
        if self.choices.keys() <= self.base.system.short_names.keys():
            return call("hg.sweep", base, **self.choices, **options)
        return call("hg.sweep", base, self.choices, **options)

    @cached_property
    def valid(self) -> Array:
        return np.flatnonzero(self.frame["valid"].to_numpy())

    @cached_property
    def problems(self) -> dict[str, int]:
        """How many designs each rule is the first to bar, commonest first."""
        found = self.frame["problem"].cat  # With so few categories, this is quicker than value_counts.
        codes = found.codes.to_numpy()
        counts = Counter(
            {str(name): int(np.count_nonzero(codes == code)) for code, name in enumerate(found.categories)}
        )
        return dict((+counts).most_common(_MOST_PROBLEMS))

    @cached_property
    def obstacles(self) -> str:
        return why_not(self.base, self.choices, where=self.where, allow_warnings=True).message

    def drawing(self, x: str, y: str, colour: str | None, *, with_broken: bool) -> Drawing:
        frame, results, axes = self.frame, self.base.system.columns, list(dict.fromkeys([x, y]))
        less = [name for name in axes if name in results and results[name].better == "less"]
        front = front_positions(frame, less, [name for name in axes if name not in less])
        best = frame.iloc[front]
        corners = front[~best.duplicated(axes).to_numpy()]
        sample = _sample(self.valid, MAX_POINTS)
        shown = frame.iloc[np.union1d(sample, corners)]
        chart = tradeoff.prepare(shown, x, y, colour, None, None, None, None)
        drawn = [(trace, shown.index.to_numpy()[rows]) for trace, rows in tradeoff.traces(chart)]
        if with_broken:
            drawn.insert(0, self._broken(x, y))
        layout = tradeoff.layout(chart)
        words = f"{len(self.valid):,} valid of {self.designs:,} designs"
        words += f" with {self.where}" if self.where else ""
        if len(sample) < len(self.valid):
            words += f"; a sample of {len(sample):,} is shown, with the front of them all"
        layout["title"]["subtitle"] = {"text": as_text(words)}
        # So few points need no WebGL, of which a page can have only so much.
        traces = [trace | {"type": "scatter"} for trace, _ in drawn]
        return Drawing(traces, layout, [labels for _, labels in drawn], best)

    def _broken(self, x: str, y: str) -> tuple[dict[str, Any], Array]:
        broken = self.frame.iloc[_sample(np.flatnonzero(~self.frame["valid"].to_numpy()), _MAX_BROKEN_POINTS)]
        is_all = len(broken) == len(self.frame) - len(self.valid)
        trace = {
            "name": "Break a rule" if is_all else f"Break a rule (sample of {len(broken):,})",
            "x": broken[x].to_numpy(dtype=np.float64),
            "y": broken[y].to_numpy(dtype=np.float64),
            "text": [as_text(problem) for problem in broken["problem"]],
            "hovertemplate": "%{text}<extra></extra>",
            "mode": "markers",
            "marker": {"symbol": "x-thin", "size": 6, "line": {"width": 1, "color": "#999999"}},
            "legendrank": 2000,
        }
        return trace, broken.index.to_numpy()
