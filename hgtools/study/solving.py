"""Choosing between the exact optimiser and the search."""

from dataclasses import dataclass
from numbers import Integral

from hgtools.catalogue.names import unknown
from hgtools.errors import InputError
from hgtools.parallel.running import AnyExecutor, worker_count
from hgtools.study.exhaustive import best_of_all
from hgtools.study.grid import Grid
from hgtools.study.question import Question
from hgtools.study.search import best_found
from hgtools.study.standings import Standings

EXACT_UP_TO_ROWS = 10**10
EXACT_UP_TO_STRUCTURES = 30_000
_METHODS = ("auto", "exact", "search")


@dataclass(frozen=True)
class Solver:
    method: str = "auto"
    seed: int = 0
    workers: int | None = None
    executor: AnyExecutor = None

    def __post_init__(self) -> None:
        worker_count(self.workers)
        if self.method not in _METHODS:
            raise InputError(f"method: {unknown('method', self.method, _METHODS)}")
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise InputError(f"seed: expected a whole number from 0, not {self.seed!r}")

    def is_exact(self, grid: Grid) -> bool:
        if self.method != "auto" and grid.rows > 1:
            return self.method == "exact"
        return grid.rows <= EXACT_UP_TO_ROWS and grid.structures <= EXACT_UP_TO_STRUCTURES

    def solve(self, question: Question, top: int | None, objectives: int) -> Standings:
        """Return the top designs or, if `top` is None, the front."""
        nobody = Standings.empty(top, objectives, len(question.grid.shape))
        if self.is_exact(question.grid):
            return best_of_all(question, nobody, worker_count(self.workers), self.executor)
        return best_found(question, nobody, self.seed)
