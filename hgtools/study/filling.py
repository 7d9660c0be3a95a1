"""Writing the figures of slabs into the columns of a whole grid."""

from collections.abc import Collection, Mapping
from math import ceil, prod

import numpy as np

from hgtools.ledger.arrays import Array, Value
from hgtools.parallel.running import run
from hgtools.parallel.slabs import Slab, Slabs, rows_in
from hgtools.study.results import spread

_SMALL_SHARE = 1 / 16

type _Place = tuple[str, Slab]
"""A column, and a part of the grid with every structure that alternates in it."""


class Filler:
    """Where structures' rows alternate, a slab is many short runs, which are slow to write.

    So a small figure waits for the slabs beside it. If they all agree, it is written once, in long runs.
    """

    def __init__(self, arrays: Mapping[str, Array], slabs: Slabs, alternating_axes: Collection[int]) -> None:
        self._columns = {name: array.reshape(slabs.shape) for name, array in arrays.items()}
        self._axes = alternating_axes
        self._slabs_abreast = prod(ceil(slabs.shape[axis] / slabs.steps[axis]) for axis in alternating_axes)
        self._waiting: dict[_Place, list[tuple[Slab, Array]]] = {}

    def write(self, slab: Slab, figures: Mapping[str, Value]) -> None:
        for name, figure in figures.items():
            if self._slabs_abreast > 1 and np.size(figure) <= _SMALL_SHARE * rows_in(slab):
                self._hold(name, slab, np.asarray(figure))
            else:
                spread(self._columns[name][*slab, ...], figure)

    def _hold(self, name: str, slab: Slab, figure: Array) -> None:
        """Keep a figure, with an axis for each of the grid's."""
        lengths = iter(figure.shape)
        figure = figure.reshape([next(lengths, 1) if isinstance(part, slice) else 1 for part in slab])
        slab = tuple(part if isinstance(part, slice) else slice(part, part + 1) for part in slab)
        abreast = tuple(slice(None) if axis in self._axes else part for axis, part in enumerate(slab))
        self._waiting.setdefault((name, abreast), []).append((slab, figure))

    def _write_held(self, place: _Place) -> None:
        (name, abreast), held = place, self._waiting[place]
        first = held[0][1]
        is_shared = len(held) == self._slabs_abreast and all(first.shape[axis] == 1 for axis in self._axes)
        if is_shared and all(np.array_equal(first, figure) for _, figure in held[1:]):
            held = [(abreast, first)]
        for slab, figure in held:
            spread(self._columns[name][slab], figure)

    def finish(self, workers: int) -> None:
        if places := list(self._waiting):
            list(run(self._write_held, places, workers=workers, size=lambda _: 1, total=len(places), unit="columns"))
