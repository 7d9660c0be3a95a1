"""One run of a kind's rules, over one design or many."""

import weakref
from collections.abc import Callable
from typing import Any

from hgtools.catalogue.book import Book
from hgtools.ledger.arrays import Value
from hgtools.ledger.kind import Figure, Kind
from hgtools.ledger.ledger import Ledger
from hgtools.ledger.model import Section
from hgtools.ledger.resizing import Resizing
from hgtools.ledger.working import label


class Evaluation:
    """Runs the rules, then works out each result column when it is first asked for."""

    def __init__(self, kind: Kind, spec: Section, book: Book, resizing: Resizing, ledger: Ledger | None = None) -> None:
        self.kind = kind
        self.resizing = resizing
        self.ledger = ledger or Ledger()
        self.worksheet: Any = kind.evaluate(spec, book, self.ledger, resizing)
        self._figures: dict[str, Value] = {}
        self._shared: dict[object, Any] = {}

    def figure(self, name: str) -> Value:
        """Return a result column. Names come as codes, and `problem` and `warning` as faults' ranks."""
        if name not in self._figures:
            self._figures[name] = self._compute(name)
        return self._figures[name]

    __call__ = figure

    def shared[Work](self, build: Callable[[Any, Figure], Work]) -> Work:
        if build not in self._shared:
            # A proxy makes no cycle, so a slab's arrays are freed as soon as it is done.
            self._shared[build] = build(self.worksheet, weakref.proxy(self))
        work: Work = self._shared[build]
        return work

    def _compute(self, name: str) -> Value:
        match name:
            case "valid":
                return self.figure("problem") == 0
            case "problem":
                return self.ledger.first_rank("error")
            case "warning":
                return self.ledger.first_rank("warning")
        column = self.kind.columns[name]
        return label(column.compute(self.worksheet, self), column.shown)
