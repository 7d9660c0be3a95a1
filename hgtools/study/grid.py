"""A grid of candidates: every combination of some choices, each on an axis of its own."""

from collections.abc import Mapping
from itertools import product
from math import prod
from typing import Any

from hgtools.errors import InputError
from hgtools.ledger.arrays import Value
from hgtools.ledger.design import Design
from hgtools.ledger.evaluation import Evaluation
from hgtools.parallel.slabs import Slab, Slabs, cut
from hgtools.study.candidates import Candidates
from hgtools.study.choices import MAX_STRUCTURES, grid_choice

MAX_CHOICES = 30
SLAB_ROWS = 250_000


def named_choices(by_path: Mapping[str, Any] | None, by_name: Mapping[str, Any]) -> list[tuple[str, Any]]:
    if by_path is not None and not isinstance(by_path, Mapping):
        raise InputError(f"expected a dict of choices, such as {{'tl': range(9, 16)}}, not {type(by_path).__name__}")
    return [(str(name), values) for name, values in [*(by_path or {}).items(), *by_name.items()]]


class Grid:
    def __init__(self, base: Design, named: list[tuple[str, Any]], *, resize: bool) -> None:
        if len(named) > MAX_CHOICES:
            raise InputError(f"{len(named)} choices is more than the limit of {MAX_CHOICES}")
        self.base = base
        self.choices = [grid_choice(base, name, values) for name, values in named]
        self.shape = tuple(len(choice.values) for choice in self.choices)
        self.rows = prod(self.shape)
        self._candidates = Candidates(base, self.choices, resize=resize)
        self._structural_axes = [axis for axis, choice in enumerate(self.choices) if choice.form == "structure"]

    def check(self) -> None:
        """Refuse any value that a design can't take, before the work starts."""
        structures = prod(self.shape[axis] for axis in self._structural_axes)
        if structures > MAX_STRUCTURES:
            raise InputError(
                f"the lists and switches make {structures:,} combinations, and the limit is {MAX_STRUCTURES:,}"
            )
        for structure in product(*(self.choices[axis].values.tolist() for axis in self._structural_axes)):
            self._candidates.prepare(structure)

    def slabs(self, workers: int) -> Slabs:
        paths = [choice.path for choice in self.choices]
        first = [paths.index(path) for path in self.base.system.drivers if path in paths]
        # Where other axes multiply the rows, most of the rules' arrays are smaller than the slab, so it can grow.
        multiplied = self.rows // prod(self.shape[axis] for axis in {*first, *self._structural_axes})
        rows = min(SLAB_ROWS * min(multiplied, 3), max(self.rows // (2 * workers), SLAB_ROWS // 2))
        return cut(self.shape, rows, singly=self._structural_axes, first=first)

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

    def evaluate(self, values: Mapping[str, Any]) -> Evaluation:
        candidates = self._candidates
        return candidates.evaluate(
            tuple(values[choice.column] for choice in candidates.structural),
            [values[choice.column] for choice in candidates.arrays],
        )
