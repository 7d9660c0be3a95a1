"""What goes into a write-up: each thing that a user gives, as the parts that a page is made of."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from hgtools.contest.counters import Counter
from hgtools.contest.results import FleetResult, Result
from hgtools.contest.tournaments import Tournament
from hgtools.contest.trials import WINNERS
from hgtools.errors import InputError
from hgtools.fleets.sheet import Card
from hgtools.formats import library
from hgtools.formats.design_files import Rules, load
from hgtools.formats.kinds import kind_named
from hgtools.ledger.design import Design
from hgtools.ledger.kind import Kind, Panel
from hgtools.ledger.sheet import Sheet
from hgtools.study.memo import kind_of, recall
from hgtools.study.pareto import pareto
from hgtools.study.pick import pick
from hgtools.views import charts
from hgtools.views.style import words_for

if TYPE_CHECKING:
    import plotly.graph_objects as go

MAX_ITEMS = 500
MAX_TABLE_ROWS = 2_000
_STUDY_ROWS = 25
_BEST_SHOWN = 5


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Prose:
    markdown: str


@dataclass(frozen=True)
class Listing:
    """Lines of plain text."""

    text: str
    markup: str = ""
    """The same as HTML, if it has a layout of its own."""


@dataclass(frozen=True)
class Table:
    title: str
    frame: pd.DataFrame
    """With its columns' titles as its header."""

    @property
    def panel(self) -> Panel:
        rows = [
            ["" if pd.isna(cell) else words_for(cell, digits=6) for cell in row] for row in self.frame.itertuples(False)
        ]
        header = list(map(str, self.frame))
        is_words = [any(isinstance(cell, str) and len(cell) > 24 for cell in cells) for _, cells in self.frame.items()]
        return Panel(self.title, rows, header, len(header) if any(is_words[1:]) else 1)


@dataclass(frozen=True)
class Chart:
    figure: go.Figure
    asked_for: bool = False
    """One that only illustrates a table can be left out of a format without pictures."""


@dataclass(frozen=True)
class Drawing:
    svg: str


type Part = Heading | Prose | Listing | Table | Sheet | Chart | Drawing


def _titled(frame: pd.DataFrame, kind: Kind) -> pd.DataFrame:
    """Return a frame with words for its columns' names, and its index as a column unless it only counts the rows."""
    if frame.index.names != [None] or not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(names=[name or " " for name in frame.index.names], allow_duplicates=True)
    return frame.rename(columns=lambda name: kind.title(name) if isinstance(name, str) and name.islower() else name)


def _study(frame: pd.DataFrame, name: str) -> Iterator[Part]:
    kind, columns = kind_of(frame), list(frame.columns)
    beyond = [each for each in columns[columns.index("valid") :] if each not in (*kind.basic_columns, "proven")]
    shown = list(dict.fromkeys([*columns[: columns.index("valid")], *kind.tradeoff, *beyond]))
    shown = [each for each in shown if each in frame]
    if "proven" in frame:
        yield Heading(f"{name}: the best designs")
        if not frame["proven"].all():
            yield Prose("These come from a search, and are not proven to be the best.")
        best = _titled(frame[shown].head(_BEST_SHOWN), kind).astype(object)
        ranked = best.set_axis(range(1, len(best) + 1)).T.reset_index(names=" ")
        yield Table(f"The first {len(best)} of {len(frame):,}", ranked)
        yield from [pick(frame, frame.index[0]).sheet()] if len(frame) else []
        return
    yield Heading(f"{name}: {len(frame):,} variants")
    yield Chart(charts.tradeoff(frame, color=shown[0] if frame[shown[0]].nunique() <= 12 else None))
    title, rows = "Every variant", frame[[*shown, "problem"]]
    if len(frame) > _STUDY_ROWS:
        less = [each for each in kind.tradeoff if kind.columns[each].better == "less"]
        front = pareto(frame, less, [each for each in kind.tradeoff if each not in less])
        rows = front[shown].iloc[:: len(front) // _STUDY_ROWS + 1]
        title = "The Pareto front" + (f": {len(rows)} of its {len(front):,} designs" if len(rows) < len(front) else "")
    yield Table(title, _titled(rows, kind))


def _frame(frame: pd.DataFrame) -> Iterator[Part]:
    if "valid" in frame and (memo := recall(frame)):
        yield from _study(frame, memo.base.name)
        return
    if len(frame) > MAX_TABLE_ROWS:
        raise InputError(f"a table in a write-up takes up to {MAX_TABLE_ROWS:,} rows, not {len(frame):,}")
    kind = kind_named(frame.attrs["kind"]) if "kind" in frame.attrs else kind_of(frame)
    if "compared" in frame.attrs:
        yield Heading(", ".join(frame.attrs["compared"]))
        yield Chart(charts.comparison(frame))
        filled = frame[frame.map(lambda cell: not pd.isna(cell) and cell != "").any(axis="columns")]
        named = filled.rename(
            index=lambda row: kind.title(row) if row.islower() else row, columns={"difference": "Difference"}
        )
        yield Table("Side by side", named.reset_index(names=" "))
    elif "sensitivity_of" in frame.attrs:
        yield Chart(charts.sensitivity(frame))
        yield Table("The change in each result", _titled(frame.rename(index=kind.title), kind))
    else:
        yield Table("", _titled(frame, kind))


def _battle(result: Result) -> Iterator[Part]:
    yield Heading(result.headline)
    endings = result.endings().reset_index().sort_values(["winner", "share"], ascending=[True, False])
    names = dict(zip(WINNERS, [*result.sides, "Draw"], strict=True))

    def shares(frame: pd.DataFrame) -> dict[str, pd.Series[Any]]:
        return {
            title: (100 * frame[name]).round(1)
            for name, title in {"share": "Share (%)", "low": "95% from", "high": "95% to"}.items()
        }

    summary = result.summary()
    odds = pd.DataFrame({"Winner": summary.index.map(names), **shares(summary)})
    yield Table(f"The odds, from {len(result.trials):,} trials of seed {result.seed}", odds)
    yield Chart(charts.battle(result))
    how = endings["ending"].astype(str)
    how = how.where(how == endings["cause"].astype(str), how + " (" + endings["cause"].astype(str) + ")")
    ways = {"Winner": endings["winner"].astype(str).map(names), "The loser": how, **shares(endings)}
    yield Table("How it ends", pd.DataFrame(ways | {"Mean rounds": endings["mean_rounds"].round(1)}))
    if isinstance(result, FleetResult):
        losses = result.losses.drop(columns=["design", "mcr"]).round(1)
        yield Table("Losses in a mean trial", losses.rename(columns=str.capitalize))
    if result.not_modelled:
        yield Listing("\n".join(result.omissions()))


def _names_a_design(text: str) -> bool:
    if text.casefold().endswith(".toml") and "\n" not in text:
        return True
    try:
        return not text.startswith("#") and text[-1:].isalnum() and library.find(text) is not None
    except InputError:
        return False


def _parts(item: Any, rules: Rules) -> Iterator[Part]:
    import plotly.graph_objects as go

    match item:
        case Sheet():
            yield item
        case Design() | Mapping() | PathLike():
            yield load(item, rules).sheet()
        case str() if type(item) is not str:
            yield Listing(item)  # A battle's log, or a sheet's working.
        case str():
            yield load(item, rules).sheet() if _names_a_design(item) else Prose(item)
        case Tournament():
            yield from (Listing(repr(item)), Chart(charts.win_matrix(item)))
        case Counter():
            yield from (Listing(repr(item)), Chart(charts.counters(item)), item.design.sheet())
        case Card():
            yield Listing(repr(item), item._repr_html_())
        case Result():
            yield from _battle(item)
        case pd.DataFrame():
            yield from _frame(item)
        case pd.Series():
            yield from _frame(item.to_frame())
        case go.Figure() | go.FigureWidget():
            yield Chart(item, asked_for=True)
        case _ if isinstance(getattr(item, "svg", None), str):
            yield Drawing(item.svg)
        case _ if is_dataclass(item) and type(item).__module__.startswith("hgtools."):
            yield Listing(repr(item))  # A refit, say, as a notebook shows it.
        case _:
            raise InputError(
                f"a write-up takes designs, tables, battles, charts, drawings and text, not {type(item).__name__}"
            )


def parts_of(items: Any, rules: Rules) -> list[Part]:
    """Return the parts of one thing, or of a list of them. Text alone is taken for a design's name."""
    if not isinstance(items, list | tuple):
        items = [load(items, rules) if type(items) is str else items]
    if not 1 <= len(items) <= MAX_ITEMS:
        raise InputError(f"a write-up takes from 1 to {MAX_ITEMS} things, not {len(items):,}")
    return [part for item in items for part in _parts(item, rules)]


def title_of(parts: Sequence[Part], path: Path | None) -> str:
    names = [part.name if isinstance(part, Sheet) else part.text for part in parts if isinstance(part, Sheet | Heading)]
    return names[0] if names else path.stem if path else "Write-up"
