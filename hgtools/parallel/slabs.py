"""Cutting a grid into blocks that are worth a thread's while."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, gcd, prod

type Slab = tuple[int | slice, ...]
"""An index into the grid. An axis with one value left is an int, so that the rules see a plain number."""

LEAST_RUN = 8192
"""Rows that stay together in the result, so that filling it writes long runs of memory."""
_THREADS_FROM_SLAB_ROWS = 20_000


@dataclass(frozen=True)
class Slabs:
    shape: tuple[int, ...]
    steps: tuple[int, ...]

    @cached_property
    def count(self) -> int:
        return prod(ceil(length / step) for length, step in zip(self.shape, self.steps, strict=True))

    def threads_of(self, workers: int) -> int:
        """Return how many threads are worth starting. Small slabs are mostly Python, which takes turns."""
        return workers if self.count > 1 and prod(self.steps) >= _THREADS_FROM_SLAB_ROWS else 1

    def __getitem__(self, number: int) -> Slab:
        parts: list[int | slice] = []
        for length, step in zip(reversed(self.shape), reversed(self.steps), strict=True):
            number, place = divmod(number, ceil(length / step))
            start, stop = place * step, min((place + 1) * step, length)
            parts.append(start if stop - start == 1 else slice(start, stop))
        return tuple(reversed(parts))

    def __iter__(self) -> Iterator[Slab]:
        return map(self.__getitem__, range(self.count))

    def scattered(self) -> Iterator[Slab]:
        """Yield every slab once, in an order that soon visits each region of the grid."""
        stride = self.count * 618 // 1000 + 1
        while gcd(stride, self.count) > 1:
            stride += 1
        return (self[number * stride % self.count] for number in range(self.count))


def rows_in(slab: Slab) -> int:
    return prod(part.stop - part.start for part in slab if isinstance(part, slice))


def cut(
    shape: Sequence[int],
    rows: int,
    *,
    singly: Collection[int] = (),
    first: Sequence[int] = (),
    least_run: int = LEAST_RUN,
) -> Slabs:
    """Return slabs of about so many rows. Axes in `singly` go a value at a time; those in `first` are cut first."""
    steps = [1 if axis in singly else length for axis, length in enumerate(shape)]
    for axis in dict.fromkeys([*first, *range(len(shape))]):
        size = prod(steps)
        if size <= rows * 1.5:
            break
        least = ceil(least_run / prod(shape[axis + 1 :]))
        step = min(steps[axis], max(least, steps[axis] * rows // size, 1))
        steps[axis] = ceil(shape[axis] / ceil(shape[axis] / step))
    return Slabs(tuple(shape), tuple(steps))
