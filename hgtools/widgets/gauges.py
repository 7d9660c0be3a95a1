"""The designer's bars, and its problems with their working."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from hgtools.ledger.kind import PRICE
from hgtools.ledger.ledger import Problem, cited
from hgtools.ledger.sheet import Sheet
from hgtools.views.style import CATEGORY_COLOURS

_LEAST_EXCESS = 1e-6
_NUMBER = r"\d+(?:[,.]\d+)*"
_ANSWER = re.compile(rf"= \D*?({_NUMBER})")


@dataclass(frozen=True)
class Gauge:
    title: str
    parts: Mapping[str, float]
    """What uses it."""
    limit: float | None = None

    @property
    def used(self) -> float:
        return sum(self.parts.values())

    @property
    def is_over(self) -> bool:
        return self.limit is not None and self.used > self.limit + _LEAST_EXCESS

    def percent(self, amount: float) -> float:
        """Return an amount's width on the bar."""
        return round(100 * max(amount, 0) / (max(self.used, self.limit or 0) or 1), 2)


def _by_section(sheet: Sheet, resource: str, scale: float = 1) -> dict[str, float]:
    amounts: defaultdict[str, float] = defaultdict(float)
    for line in sheet.entries:
        if amount := line.amounts.get(resource):
            amounts[line.section] += amount * scale
    return amounts


def gauges(sheet: Sheet) -> Iterator[Gauge]:
    """Yield the space, the Power and whatever else the kind counts the use of, then the price."""
    kind = sheet.design.system
    space = next(iter(kind.resources))
    yield Gauge(kind.resources[space].title, _by_section(sheet, space), getattr(sheet, kind.advice.size))
    for name in kind.columns:
        for suffix in ("_needed", "_used"):
            if name.endswith(suffix) and (limit := name.removesuffix(suffix)) in kind.columns:
                title = kind.resources[limit].title if limit in kind.resources else kind.title(limit)
                yield Gauge(title, {kind.title(name): getattr(sheet, name)}, getattr(sheet, limit))
    parts = _by_section(sheet, "mcr") or _by_section(sheet, "cr", 1e-6)
    yield Gauge(kind.title(PRICE), parts)


def section_colours(sheet: Sheet) -> dict[str, str]:
    """Return a colour for each section, the same on every bar."""
    sections = sheet.design.system.sections
    return {section: CATEGORY_COLOURS[place % len(CATEGORY_COLOURS)] for place, section in enumerate(sections)}


def working(sheet: Sheet, problem: Problem) -> str:
    """Return the working, from a problem's page, of each figure that its message quotes."""
    columns = sheet.design.system.columns
    results = [sheet.explain(name) for name, each in columns.items() if each.page and cited(each.page) == problem.page]
    lines = [
        "\n  ".join([f"{line.section}: {line.item} ({line.page})", *line.working])
        for line in sheet.entries
        if line.page == problem.page
    ]
    quoted = set(re.findall(_NUMBER, problem.message.removesuffix(f"({problem.page})")))
    return "\n".join(each for each in dict.fromkeys([*results, *lines]) if quoted.intersection(_ANSWER.findall(each)))
