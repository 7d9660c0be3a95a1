"""Writing the figures of slabs into the columns of a whole grid."""

from collections.abc import Mapping, Sequence

import numpy as np

from hgtools.ledger.arrays import Array, Value
from hgtools.parallel.running import run
from hgtools.parallel.slabs import Slab, rows_in
from hgtools.study.results import spread

_SMALL_SHARE = 1 / 16
_COLUMNS_A_THREAD = 10
"""Each thread needs a spare column while it puts rows in order."""


class Filler:
    """A slab has one structure. Where structures' rows alternate, it would be written a few cells at a time.

    So such a column is written a structure after another, and put in order at the end. Small figures wait till then:
    if every structure agrees on them, they are written once and in order.
    """

    def __init__(self, arrays: dict[str, Array], shape: tuple[int, ...], alternating_axes: Sequence[int]) -> None:
        self._arrays, self._shape, self._axes = arrays, shape, alternating_axes
        self._waiting: dict[str, list[tuple[Slab, Value]]] = {name: [] for name in arrays}
        self._started: set[str] = set()
        self._spares: dict[int, list[Array]] = {array.itemsize: [] for array in arrays.values()}

    def _by_structure(self, name: str) -> Array:
        """Return a column in the grid's shape, with each structure's rows together in memory."""
        if not self._axes:
            return self._arrays[name].reshape(self._shape)
        order = [*self._axes, *(axis for axis in range(len(self._shape)) if axis not in self._axes)]
        return self._arrays[name].reshape([self._shape[axis] for axis in order]).transpose(*np.argsort(order))

    def write(self, slab: Slab, figures: Mapping[str, Value]) -> None:
        for name, figure in figures.items():
            if self._axes and np.size(figure) <= _SMALL_SHARE * rows_in(slab):
                self._waiting[name].append((slab, figure))
            else:
                self._started.add(name)
                spread(self._by_structure(name)[*slab, ...], figure)

    def _shared(self, name: str) -> dict[Slab, Value] | None:
        """Return a column's figures by the part of the grid that they are for, unless the structures differ."""
        shared: dict[Slab, Value] = {}
        for slab, figure in self._waiting[name]:
            abreast = tuple(slice(None) if axis in self._axes else part for axis, part in enumerate(slab))
            if np.ndim(figure):
                # A slab's figure lacks the structures' axes, so give it one of length 1 for each.
                kept = [part for part, wide in zip(slab, abreast, strict=True) if isinstance(wide, slice)]
                figure = np.asarray(figure)[*(slice(None) if isinstance(part, slice) else None for part in kept)]
            if not np.array_equal(shared.setdefault(abreast, figure), figure):
                return None
        return shared

    def _take_spare(self, name: str) -> Array:
        """Give a column memory that another has finished with, if any: fresh memory is slow to touch."""
        like = self._arrays[name]
        try:
            self._arrays[name] = self._spares[like.itemsize].pop().view(like.dtype)
        except IndexError:
            self._arrays[name] = np.empty_like(like)
        return self._arrays[name].reshape(self._shape)

    def _put_in_order(self, name: str) -> None:
        if name not in self._started and (shared := self._shared(name)):
            column = self._take_spare(name)
            for slab, figure in shared.items():
                spread(column[*slab, ...], figure)
            return
        written, column = self._arrays[name], self._by_structure(name)
        for slab, figure in self._waiting[name]:
            spread(column[*slab, ...], figure)
        self._take_spare(name)[...] = column
        self._spares[written.itemsize].append(written)

    def finish(self, workers: int) -> None:
        if self._axes:
            names = sorted(self._arrays, key=lambda name: name not in self._started)
            threads = min(workers, max(len(names) // _COLUMNS_A_THREAD, 1))
            list(run(self._put_in_order, names, workers=threads, size=lambda _: 1, total=len(names), unit="columns"))
