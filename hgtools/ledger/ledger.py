"""The account that rules write to: lines of resources, and problems."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal

import numpy as np

from hgtools.catalogue.book import cite
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Flag, Value, reduce_by_shape, tidy, total
from hgtools.ledger.working import given, label, quote, steps

type Severity = Literal["error", "warning"]
type Text = str | Callable[[], str]
"""Words, or a function that makes them: only a single design's sheet needs any."""
type Page = int | Row | str
"""A page of the kind's main book; a table's row, which knows its own; or another book's name."""

FIRST_RANK = 127


class Fault(Enum):
    """A way to break the rules. Each kind lists its own, in the order in which they are reported."""

    def __init__(self, summary: str, severity: Severity = "error") -> None:
        self.summary = summary
        self.severity = severity
        # Earlier faults rank higher, so the first of several is their maximum. Zero is none.
        self.rank = FIRST_RANK - len(type(self).__members__)


@dataclass(frozen=True, slots=True)
class Problem:
    """A broken rule."""

    severity: Severity
    summary: str
    """The label that a sweep's `problem` or `warning` column gives it."""
    message: str
    """The cause, the size of the miss and the page."""
    page: str

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True)
class Line:
    """A line of a sheet, or some other figure whose working can be asked for."""

    section: str
    item: str
    page: str
    amounts: Mapping[str, float]
    results: tuple[Any, ...]

    @property
    def working(self) -> tuple[str, ...]:
        return steps(*self.results)


def words_of(text: Text) -> str:
    return text if isinstance(text, str) else text()


def cited(page: Page) -> str:
    return cite(page) if isinstance(page, Row) else page if isinstance(page, str) else f"p. {page}"


class Ledger:
    """Adds up any number of candidates at once, and keeps no words."""

    worded = False

    def __init__(self) -> None:
        self.entries: defaultdict[str, list[Value]] = defaultdict(list)
        self.failures: list[tuple[Fault, Flag]] = []

    def add(self, section: str, item: Text, page: Page, **amounts: Value) -> None:
        """Enter a line with its amount of each resource."""
        entries = self.entries
        for resource, amount in amounts.items():
            entries[resource].append(amount)

    def total(self, resource: str) -> Value:
        """Return the sum of a resource so far."""
        entries = self.entries[resource]
        entries[:] = [total(entries)]
        return entries[0]

    def check(self, fault: Fault, failed: Flag, page: Page, message: Text) -> None:
        """Record a broken rule for the candidates that fail it."""
        if failed is not False and (failed.any() if isinstance(failed, np.ndarray) else failed):
            self.failures.append((fault, failed))

    def show(self, section: str, item: Text, page: Page, *results: Value) -> None:
        """Keep the working of a figure that isn't a line."""

    def given(self, value: Value, shown: str) -> Value:
        """Return a figure from outside the tables and the design, named for the working."""
        return value

    def remark(self, applies: Flag, text: Text) -> None:
        """Note something that is neither an error nor a warning."""

    @property
    def faults(self) -> set[Fault]:
        """The faults that some candidate has."""
        return {fault for fault, _ in self.failures}

    def first_rank(self, severity: Severity) -> Value:
        """Return the rank of each candidate's first fault, or 0."""
        everywhere = 0
        ranks = []
        for fault, failed in self.failures:
            if fault.severity != severity:
                continue
            if isinstance(failed, np.ndarray):
                ranks.append(failed.view(np.int8) * np.int8(fault.rank))
            else:
                everywhere = max(everywhere, fault.rank)
        if not ranks:
            return everywhere
        ranks[0] = np.maximum(ranks[0], np.int8(everywhere)) if everywhere else ranks[0]
        return reduce_by_shape(np.maximum, ranks)


class WordedLedger(Ledger):
    """Adds up one design, and keeps its lines, working, problems and remarks."""

    worded = True

    def __init__(self, shown: Mapping[str, str]) -> None:
        super().__init__()
        self._shown = shown
        self.lines: list[Line] = []
        self.figures: list[Line] = []
        self.remarks: list[str] = []
        self._problems: list[tuple[int, Problem]] = []

    def add(self, section: str, item: Text, page: Page, **amounts: Value) -> None:
        results = {name: label(amount, self._shown.get(name, "{}")) for name, amount in amounts.items()}
        super().add(
            section, item, page, **{name: quote(each, self._shown.get(name, "{}")) for name, each in results.items()}
        )
        plain = {name: float(tidy(float(amount))) for name, amount in amounts.items()}
        used = tuple(result for name, result in results.items() if name in self._shown and result)
        self.lines.append(Line(section, words_of(item), cited(page), plain, used))

    def check(self, fault: Fault, failed: Flag, page: Page, message: Text) -> None:
        super().check(fault, failed, page, message)
        if failed:
            text = f"{words_of(message)} ({cited(page)})"
            problem = Problem(fault.severity, fault.summary, text[0].upper() + text[1:], cited(page))
            self._problems.append((fault.rank, problem))

    def show(self, section: str, item: Text, page: Page, *results: Value) -> None:
        self.figures.append(Line(section, words_of(item), cited(page), {}, results))

    def given(self, value: Value, shown: str) -> Value:
        return given(float(value), shown)

    def remark(self, applies: Flag, text: Text) -> None:
        if applies:
            self.remarks.append(words_of(text))

    @property
    def problems(self) -> list[Problem]:
        """Errors, then warnings, each in the kind's order."""
        ranked = sorted(self._problems, key=lambda pair: (pair[1].severity, -pair[0]))
        return list(dict.fromkeys(problem for _, problem in ranked))
