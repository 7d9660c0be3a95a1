"""Cutting a grid into blocks that are worth a thread's while."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil, prod

type Slab = tuple[int | slice, ...]
"""An index into the grid. An axis with one value left is an int, so that the rules see a plain number."""

_LEAST_RUN = 8192
"""Rows that stay together in the result, so that filling it writes long runs of memory."""


@dataclass(frozen=True)
class Slabs:
    shape: tuple[int, ...]
    steps: tuple[int, ...]

    def __len__(self) -> int:
        return prod(ceil(length / step) for length, step in zip(self.shape, self.steps, strict=True))

    def __iter__(self) -> Iterator[Slab]:
        axes = [
            [
                start if min(step, length - start) == 1 else slice(start, min(start + step, length))
                for start in range(0, length, step)
            ]
            for length, step in zip(self.shape, self.steps, strict=True)
        ]
        return product(*axes)


def rows_in(slab: Slab) -> int:
    return prod(part.stop - part.start for part in slab if isinstance(part, slice))


def cut(shape: Sequence[int], rows: int, *, singly: Collection[int] = (), first: Sequence[int] = ()) -> Slabs:
    """Return slabs of about so many rows. Axes in `singly` go a value at a time; those in `first` are cut first."""
    steps = [1 if axis in singly else length for axis, length in enumerate(shape)]
    for axis in dict.fromkeys([*first, *range(len(shape))]):
        size = prod(steps)
        if size <= rows * 1.5:
            break
        least = ceil(_LEAST_RUN / prod(shape[axis + 1 :]))
        step = min(steps[axis], max(least, steps[axis] * rows // size, 1))
        steps[axis] = ceil(shape[axis] / ceil(shape[axis] / step))
    return Slabs(tuple(shape), tuple(steps))
