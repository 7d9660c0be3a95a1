"""A grid of candidates: every combination of some choices, each on an axis of its own."""

from collections.abc import Mapping
from itertools import product
from math import prod
from typing import Any

from hgtools.catalogue.names import name_key, unknown
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array, Value
from hgtools.ledger.design import Design
from hgtools.ledger.evaluation import Evaluation
from hgtools.ledger.kind import VERDICTS
from hgtools.ledger.ledger import Ledger
from hgtools.parallel.slabs import LEAST_RUN, Slab, Slabs, cut
from hgtools.study.candidates import Candidates
from hgtools.study.choices import MAX_STRUCTURES, grid_choice

MAX_CHOICES = 30
SLAB_ROWS = 250_000
_LONG_RUN = 64


def named_choices(by_path: Mapping[str, Any] | None, by_name: Mapping[str, Any]) -> list[tuple[str, Any]]:
    if by_path is not None and not isinstance(by_path, Mapping):
        raise InputError(f"expected a dict of choices, such as {{'tl': range(9, 16)}}, not {type(by_path).__name__}")
    return [(str(name), values) for name, values in [*(by_path or {}).items(), *by_name.items()]]


class Grid:
    def __init__(self, base: Design, named: list[tuple[str, Any]], *, resize: bool) -> None:
        if len(named) > MAX_CHOICES:
            raise InputError(f"{len(named)} choices is more than the limit of {MAX_CHOICES}")
        self.base, self.resize = base, resize
        self.choices = [grid_choice(base, name, values) for name, values in named]
        self.shape = tuple(len(choice.values) for choice in self.choices)
        self.rows = prod(self.shape)
        self.echoed = {choice.column: choice for choice in self.choices if choice.column not in base.system.columns}
        """The choices that aren't results too."""
        self.given = {
            choice.column
            for choice in self.choices
            if choice.column in self.echoed
            or (choice.form == "number" and base.system.columns[choice.column].as_chosen)
        }
        """The columns that are known before the rules run."""
        self.structural_axes = [axis for axis, choice in enumerate(self.choices) if choice.form == "structure"]
        self.structures = prod(self.shape[axis] for axis in self.structural_axes)
        paths = [choice.path for choice in self.choices]
        self.driving_axes = [paths.index(path) for path in base.system.drivers if path in paths]
        self._candidates = Candidates(base, self.choices, resize=resize)

    def check(self) -> None:
        """Refuse any value that a design can't take, before the work starts."""
        if self.structures > MAX_STRUCTURES:
            raise InputError(
                f"the lists and switches make {self.structures:,} combinations, and the limit is {MAX_STRUCTURES:,}"
            )
        for structure in product(*(self.choices[axis].values.tolist() for axis in self.structural_axes)):
            self._candidates.prepare(structure)

    def check_each(self) -> None:
        """As `check`, but try each alternative once, not in every combination."""
        options = [self.choices[axis].values.tolist() for axis in self.structural_axes]
        for place in range(max(map(len, options), default=1)):
            self._candidates.prepare(tuple(each[place % len(each)] for each in options))

    def column_named(self, name: str) -> str:
        """Return the choice or result that a user means, however it is spelt."""
        kind = self.base.system
        if name in self.echoed:
            return name
        if column := kind.column_name(name):
            return column
        for choice in self.choices:
            if name_key(name) in (name_key(choice.column), name_key(choice.path)):
                return choice.column
        if name_key(name) in map(name_key, kind.short_names):
            raise InputError(f'"{name}" is a choice that this study doesn\'t vary, so it has no column')
        raise InputError(unknown("column", name, [*self.echoed, *VERDICTS, *kind.columns]))

    @property
    def multiplied_by(self) -> int:
        """The rows for each combination of the driving axes. Most of the rules' arrays are that much smaller."""
        return self.rows // prod(self.shape[axis] for axis in {*self.driving_axes, *self.structural_axes})

    @property
    def alternating_axes(self) -> list[int]:
        """The axes whose structures take turns every few rows, in a frame too large for the processor's cache."""
        axes = self.structural_axes if self.rows > SLAB_ROWS else ()
        return [axis for axis in axes if self.shape[axis] > 1 and prod(self.shape[axis + 1 :]) < _LONG_RUN]

    def slabs(self, workers: int) -> Slabs:
        """Return slabs to fill a frame with."""
        rows = min(SLAB_ROWS * min(self.multiplied_by, 3), max(self.rows // workers, SLAB_ROWS // 2))
        least_run = LEAST_RUN * prod(self.shape[axis] for axis in self.alternating_axes)
        return cut(self.shape, rows, singly=self.structural_axes, first=self.driving_axes, least_run=least_run)

    def values(self, slab: Slab) -> dict[str, Value]:
        """Return each choice's values in a slab, shaped to broadcast against the others'."""
        axes_left = sum(isinstance(part, slice) for part in slab)
        shape = [1] * axes_left
        values: dict[str, Value] = {}
        axis = 0
        for choice, part in zip(self.choices, slab, strict=True):
            if isinstance(part, slice):
                values[choice.column] = choice.values[part].reshape([*shape[:axis], -1, *shape[axis + 1 :]])
                axis += 1
            else:
                values[choice.column] = choice.values.item(part)
        return values

    def design_at(self, place: Array) -> Design:
        """Return the whole design at a place along each axis."""
        by_path = {choice.path: choice.given(int(at)) for choice, at in zip(self.choices, place, strict=True)}
        return self.base.replace_paths(by_path, resize=self.resize)

    def evaluate(self, values: Mapping[str, Any], ledger: Ledger | None = None) -> Evaluation:
        candidates = self._candidates
        return candidates.evaluate(
            tuple(values[choice.column] for choice in candidates.structural),
            [values[choice.column] for choice in candidates.arrays],
            ledger=ledger,
        )
