"""The results of one design."""

from functools import cached_property
from math import isfinite
from typing import TYPE_CHECKING, Any

from hgtools.catalogue.names import name_key, unknown, words
from hgtools.errors import InputError
from hgtools.ledger.evaluation import Evaluation
from hgtools.ledger.kind import ABSENT, VERDICTS, Panel
from hgtools.ledger.ledger import Line, Problem, WordedLedger, cited
from hgtools.ledger.paths import with_worked_numbers
from hgtools.ledger.resizing import Resizing
from hgtools.ledger.working import figure, worked_book

if TYPE_CHECKING:
    import pandas as pd

    from hgtools.ledger.design import Design


class Explanation(str):
    """Text that a notebook shows as it reads."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def _finite(value: Any) -> Any:
    """Return None for NaN and for infinity, which JSON lacks."""
    return None if isinstance(value, float) and not isfinite(value) else value


class Sheet:
    """A design's results. Every result column is an attribute, and so are details such as `crew_roles`."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self._kind = design.system
        self._evaluation = design.evaluation

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in self._kind.details:
            return self._kind.details[name](self._evaluation.worksheet)
        if (column := self._kind.column_name(name)) is None:
            raise AttributeError(unknown("result", name, [each for each in dir(self) if each[0] != "_"]))
        return self._result(column)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *VERDICTS, *self._kind.columns, *self._kind.details]

    def _result(self, name: str) -> Any:
        value: Any = self._evaluation.figure(name)
        if name == "valid":
            return value
        if name in VERDICTS:
            return next((fault.summary for fault in self._kind.faults if fault.rank == value), None)
        column = self._kind.columns[name]
        if column.type == "name":
            return None if value == ABSENT else getattr(self.design.book, column.table).names[value]
        return int(value) if column.type == "whole" else float(value)

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def results(self) -> dict[str, Any]:
        """Every result column."""
        return {name: self._result(name) for name in (*VERDICTS, *self._kind.columns)}

    @cached_property
    def _ledger(self) -> WordedLedger:
        return WordedLedger({name: resource.shown for name, resource in self._kind.resources.items()})

    @cached_property
    def _worded(self) -> Evaluation:
        spec = with_worked_numbers(self.design.spec, self._kind.shown)
        return Evaluation(self._kind, spec, self.design.book.derived(worked_book), Resizing(), self._ledger)

    @property
    def _words(self) -> WordedLedger:
        _ = self._worded
        return self._ledger

    @cached_property
    def entries(self) -> list[Line]:
        """The sheet's lines, in the book's order, each with its working."""
        return sorted(self._words.lines, key=lambda line: self._kind.sections.index(line.section))

    def _line_records(self) -> list[dict[str, Any]]:
        return [
            {"section": line.section, "item": line.item}
            | {name: line.amounts.get(name, 0.0) for name in self._kind.resources}
            | {"page": line.page}
            for line in self.entries
        ]

    @property
    def lines(self) -> pd.DataFrame:
        """The sheet's lines, with what each one uses."""
        import pandas as pd

        return pd.DataFrame(self._line_records())

    @property
    def problems(self) -> list[Problem]:
        """Every rule that the design breaks: errors, then warnings."""
        return self._words.problems if self._evaluation.ledger.failures else []

    @property
    def remarks(self) -> list[str]:
        """Things worth knowing that break no rule."""
        return list(dict.fromkeys(self._words.remarks))

    @property
    def headline(self) -> str:
        return self._kind.headline(self._evaluation.worksheet)

    @property
    def panels(self) -> list[Panel]:
        """The sheet's tables in words: its lines, then the kind's summaries."""
        resources = self._kind.resources
        rows, above = [], None
        closing = [Line(title, "", "", amounts, ()) for title, amounts in self._kind.closing_rows(self._result)]
        for line in self.entries + closing:
            used = [line.amounts.get(name) for name in resources]
            cells = [figure(amount) if amount or (amount == 0 and not line.item) else "" for amount in used]
            rows.append(["" if line.section == above else line.section, line.item, *cells])
            above = line.section
        header = ["Section", "Item", *(resource.title for resource in resources.values())]
        return [
            Panel("Design", rows, header, figures_from=2),
            *self._kind.panels(self._evaluation.worksheet, self._result),
        ]

    @property
    def book_notes(self) -> list[str]:
        """Where the book's printed sheet for this design differs, and why."""
        printed = self.design.printed
        if printed is None:
            return []
        differences = [
            f"{self._kind.title(name)}: the book prints {figure(book)}; the rules give {figure(self._result(name))}."
            for name, book in printed.figures.items()
            if abs(book - self._result(name)) > 1e-3
        ]
        if not differences:
            return [f"The totals agree with the book's sheet, p. {printed.page} of {printed.source}."]
        return [
            f"The book's sheet, p. {printed.page} of {printed.source}, differs: {printed.reason}.",
            *differences,
            *(
                f"{each.line}: printed {each.printed}, should be {each.by_rules} ({each.why})."
                for each in printed.misprints
            ),
        ]

    def _explainable(self) -> list[Line]:
        results = [
            Line(name, column.title, cited(column.page), {}, (self._worded.figure(name),))
            for name, column in self._kind.columns.items()
            if column.page
        ]
        return self.entries + self._words.figures + results

    def explain(self, topic: str | None = None) -> Explanation:
        """Return the working and the page of a section, an item or a result; or, by default, of them all."""
        lines = self._explainable()
        if topic is not None:
            exact = [line for line in lines if name_key(topic) in (name_key(line.section), name_key(line.item))]
            wanted = set(words(topic))
            found = exact or [line for line in lines if wanted and wanted <= {*words(line.section), *words(line.item)}]
            if not found:
                known = [each for line in lines for each in (line.section, line.item)]
                raise InputError(f"{self.name}: {unknown('line', topic, known)}")
            lines = found
        return Explanation("\n".join(self._explained(line) for line in lines))

    def _explained(self, line: Line) -> str:
        heading = line.item if line.section in self._kind.columns else f"{line.section}: {line.item}"
        return "\n  ".join([f"{heading} ({line.page})", *line.working])

    def to_dict(self) -> dict[str, Any]:
        """Return everything on the sheet as plain values, ready for JSON."""
        printed = self.design.printed
        return {
            "name": self.name,
            "kind": self.design.kind,
            **{name: _finite(value) for name, value in self.results.items()},
            **{name: getattr(self, name) for name in self._kind.details},
            "problems": [
                {"severity": each.severity, "message": each.message, "summary": each.summary, "page": each.page}
                for each in self.problems
            ],
            "remarks": self.remarks,
            "lines": self._line_records(),
            "printed": printed
            and {
                "source": printed.source,
                "page": printed.page,
                **printed.figures,
                "reason": printed.reason,
                "notes": self.book_notes,
            },
        }

    def __repr__(self) -> str:
        from hgtools.views.sheets import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from hgtools.views.sheets import as_html

        return as_html(self)
