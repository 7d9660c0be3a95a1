"""What a benchmark is, and the baselines that several of them share."""

import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

type Work = Callable[[], object]
type Race = tuple[Work, Work]
"""The work, and its baseline's."""

COMMAND = "starting Python with pandas, plus the function"


@dataclass(frozen=True)
class Case:
    name: str
    interface: str
    sizes: Sequence[Any]
    """A small, a usual and a tenfold one: counts, or the names of designs."""
    baseline: str
    prepare: Callable[[Any], Race]


CASES: list[Case] = []


def case(name: str, sizes: Sequence[Any], baseline: str, interface: str = "function") -> Callable:
    def add(prepare: Callable[[Any], Race]) -> Callable[[Any], Race]:
        CASES.append(Case(name, interface, sizes, baseline, prepare))
        return prepare

    return add


# A child's peak memory starts at its parent's, so a small process stands between.
_PEAK_OF = """import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


class Python:
    """A new process, given Python's arguments."""

    def __init__(self, *arguments: object) -> None:
        self.arguments = list(map(str, arguments))

    def __call__(self) -> None:
        subprocess.run([sys.executable, *self.arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)

    def peak_rss(self) -> int:
        ran = subprocess.run([sys.executable, "-c", _PEAK_OF, *self.arguments], capture_output=True, check=True)
        return int(ran.stdout)


def command_case(name: str, sizes: Sequence[Any]) -> Callable:
    """Time a command, from a function that returns its arguments and the same work in Python."""

    def add(describe: Callable[[Any], tuple[list[object], Work]]) -> None:
        @case(name, sizes, COMMAND, "command")
        def prepare(size: Any) -> Race:
            arguments, same_work = describe(size)
            return Python("-m", "hgtools", *arguments), lambda: (Python("-c", "import pandas")(), same_work())

    return add


def fill(like: pd.DataFrame, rows: int) -> pd.DataFrame:
    """Allocate and fill a frame of the same types: the least that any sweep must do."""
    columns = {
        name: pd.Categorical.from_codes(np.full(rows, -1, np.int8), dtype=dtype, validate=False)
        if isinstance(dtype, pd.CategoricalDtype)
        else np.full(rows, 1, dtype)
        for name, dtype in like.dtypes.items()
    }
    return pd.DataFrame(columns, copy=False)


def against_fill(work: Callable[[], pd.DataFrame], times: int = 1) -> Race:
    frame = work()
    return work, Sampled(partial(fill, frame.iloc[:0].copy(), len(frame)), times)


def roll_in_a_loop(dice: int) -> Work:
    """Only roll dice with the standard library: less than any simulator that plays one trial at a time must do."""
    return Sampled(lambda: [random.randint(1, 6) for _ in range(100_000)], dice / 100_000)


@dataclass(frozen=True)
class Sampled:
    """A baseline too slow to run whole: a part of it is timed, and the time multiplied."""

    part: Work
    times: float

    def __call__(self) -> object:
        return self.part()
