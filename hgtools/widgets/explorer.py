"""The explorer: sliders that sweep a design and redraw its trade-off chart."""

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

import ipywidgets as widgets
import pandas as pd
import plotly.graph_objects as go

from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules
from hgtools.ledger.design import Design
from hgtools.ledger.working import figure
from hgtools.study.choices import describe
from hgtools.study.compare import compare
from hgtools.study.grid import named_choices
from hgtools.study.pick import pick
from hgtools.widgets.bench import Bench
from hgtools.widgets.chart import Chart
from hgtools.widgets.code import Code, Start, call
from hgtools.widgets.designer import Designer
from hgtools.widgets.dials import Dial, Ticks, dial_for, other_choices, removable
from hgtools.widgets.surface import Surface, rendered
from hgtools.widgets.survey import Survey

MAX_PINNED = 8


class Explorer(Bench):
    """`frame` is the sweep on show, `front` its Pareto front, `choices` what it varies and `code` what repeats it.

    `picked` is the design last clicked, `pinned` those being compared, and `designer` the one that they open in.
    """

    def __init__(self, start: Start, choices: Mapping[str, Any], where: str, designer: Designer | None) -> None:
        actions = {"redraw": self.redraw, "vary": self.vary, "fix": self.fix, "show": self.show, "pin": self.pin}
        picking = {"click": self._show_point, "unpin": self.unpin, "edit": self.edit}
        super().__init__(actions | picking | {"why": self._ask_why, "follow": self._follow})
        self.designer, self._is_linked = designer, designer is not None
        self.picked: Design | None = None
        self.sliders: dict[str, Dial] = {}
        self._rows: dict[str, Any] = {}
        self._pins: dict[Design, str] = {}
        self._picked_words = self._comparison = ""
        self._is_adjusting = True
        self._begin(start)

        self.x, self.y, self.colour = (widgets.Dropdown(description=title) for title in ("Across", "Up", "Colour"))
        self.where = widgets.Text(where, description="Only where", continuous_update=False)
        self.where.placeholder = f"such as {self.base.system.advice.spare} >= 20 and total_mcr < 200"
        self.show_broken = widgets.Checkbox(description="Show those that break a rule", indent=False)
        self.chart = Chart("trade-off", partial(self.act, "click"))
        self._dials = widgets.Box().add_class("hg-dials")
        self._top, self._status, self._detail = Surface(self.act), Surface(self.act), Surface(self.act)
        menus = widgets.Box([self.x, self.y, self.colour, self.where.add_class("hg-where"), self.show_broken])
        menus.add_class("hg-menus")
        self.children = [self._top, self._dials, menus, self.chart, self._status, self._detail]

        for name, values in (dict.fromkeys(self.base.system.sliders) | dict(choices)).items():
            self._add_dial(name, values)
        self._list_axes(*self.base.system.explorer_axes)
        for control in (self.x, self.y, self.colour, self.where, self.show_broken):
            control.observe(self._moved, "value")
        self._survey = Survey(self.base, {}, None, [])
        self.redraw()

    def _begin(self, start: Start) -> None:
        self.base, self._base_code = start.design, start.code_for(start.design)
        self._others = other_choices(self.base)

    @property
    def choices(self) -> dict[str, Any]:
        return {name: dial.chosen for name, dial in self.sliders.items()}

    @property
    def frame(self) -> pd.DataFrame:
        return self._survey.frame

    @property
    def figure(self) -> go.Figure:
        """A copy of the chart on show."""
        return self.chart.figure

    @property
    def front(self) -> pd.DataFrame:
        return self._drawing.front

    @property
    def pinned(self) -> list[Design]:
        return list(self._pins)

    def _add_dial(self, name: str, values: Any) -> None:
        dial = self.sliders[name] = dial_for(self.base, name, values)
        dial.observe(self._moved, "value")
        self._rows[name] = removable(dial, lambda: self.act("fix", name))

    def _list_axes(self, *chosen: str | None) -> None:
        """Lay out the dials, and offer their choices and every result as axes."""
        self._is_adjusting = True
        self._dials.children = list(self._rows.values())
        kind = self.base.system
        numbers = [name for name, dial in self.sliders.items() if not isinstance(dial, Ticks)]
        numbers += [name for name, column in kind.columns.items() if column.type != "name"]
        across = [(kind.title(name), name) for name in dict.fromkeys(numbers)]
        colours = [(kind.title(name), name) for name in dict.fromkeys([*self.sliders, *kind.columns])]
        menus = (self.x, across), (self.y, across), (self.colour, [("None", ""), *colours])
        for (menu, options), name, usual in zip(menus, chosen, (*kind.tradeoff, ""), strict=True):
            menu.options = options
            menu.value = name if name in dict(options).values() else usual
        self._is_adjusting = False

    def _moved(self, _change: object) -> None:
        if not self._is_adjusting:
            self.act("redraw")

    def vary(self, name: str, values: Any = None) -> None:
        """Add a control for a choice, by short name or dotted path."""
        name = self.base.system.choice_name(name)
        self._add_dial(name, values)
        colour = name if isinstance(self.sliders[name], Ticks) else self.colour.value
        self._list_axes(self.x.value, self.y.value, colour)
        self.redraw()

    def fix(self, name: str) -> None:
        """Take a choice's control away, leaving it as the base has it."""
        if (name := self.base.system.choice_name(name)) not in self.sliders:
            raise InputError(f"{name} isn't being varied")
        del self.sliders[name], self._rows[name]
        self._list_axes(self.x.value, self.y.value, self.colour.value)
        self.redraw()

    def _follow(self) -> None:
        assert self.designer
        if self.designer.design.system is not self.base.system:
            raise InputError(f"this explorer is for a {self.base.kind}: run its cell again for another kind of design")
        self._begin(self.designer.start_under())
        for name in self.sliders.keys() - self._others.keys():
            del self.sliders[name], self._rows[name]
        for name in self.sliders:
            self._add_dial(name, None)
        self._list_axes(self.x.value, self.y.value, self.colour.value)
        self.redraw()

    def redraw(self) -> None:
        """Sweep the controls' ranges, unless only the view has changed, and draw the result."""
        kind, axes = self.base.system, (self.x.value, self.y.value, self.colour.value or None)
        columns = [name for name in kind.columns if name in axes and name not in kind.basic_columns]
        survey = Survey(self.base, self.choices, self.where.value.strip() or None, columns)
        survey = self._survey if survey == self._survey else survey
        drawing = survey.drawing(*axes, with_broken=self.show_broken.value)
        self._why = "" if len(survey.valid) else survey.obstacles
        self._survey, self._drawing = survey, drawing
        self.code: Code = call("hg.charts.tradeoff", survey.code(self._base_code), x=axes[0], y=axes[1], color=axes[2])
        self._draw()
        self._changed()

    def _draw(self, *marks: dict[str, Any]) -> None:
        # A zoom lasts for as long as `uirevision` is the same.
        settings = {"height": 460, "uirevision": self.code, "annotations": marks}
        self.chart.draw(self._drawing.traces, self._drawing.layout | settings)

    def _ask_why(self) -> None:
        self._why = self._survey.obstacles

    def _show_point(self, trace: int, point: int) -> None:
        self.show(int(self._drawing.labels[trace][point]))

    def show(self, label: Hashable) -> None:
        """Show the sheet of a row of `frame`, and make its design `picked`."""
        self.picked = pick(self.frame, label)
        row, title = self.frame.loc[[label]].to_dict("records")[0], self.base.system.title
        self._picked_words = ", ".join(f"{title(name)} {describe(row[name])}" for name in self.sliders if name in row)
        self._picked_sheet = self.picked.sheet()._repr_html_()
        self._draw(
            {"x": row[self.x.value], "y": row[self.y.value], "text": "picked", "ax": 24, "ay": -28, "standoff": 4}
        )
        self._changed()

    def _chosen(self) -> Design:
        if self.picked is None:
            raise InputError("click a point first")
        return self.picked

    def pin(self) -> None:
        """Add the picked design to the comparison."""
        if len(self._pins) == MAX_PINNED:
            raise InputError(f"up to {MAX_PINNED} designs can be pinned: unpin one first")
        self._pins[self._chosen()] = self._picked_words
        self._compare()

    def unpin(self, place: int) -> None:
        if place not in range(len(self._pins)):
            raise InputError(f"no design is pinned at place {place}. Places count from 0.")
        del self._pins[self.pinned[place]]
        self._compare()

    def _compare(self) -> None:
        self._comparison = ""
        if self._pins:
            table = compare(self.base, *self._pins).iloc[:, : len(self._pins) + 1]
            title, sections = self.base.system.title, self.base.system.sections
            rows = {
                name if name in sections else title(name): [_cell(each) for each in cells]
                for name, cells in zip(table.index, table.to_numpy(), strict=True)
                if len(set(cells)) > 1
            }
            self._comparison = rendered("comparison", base=self.base.name, pins=self._pins.values(), rows=rows)
        self._changed()

    def edit(self) -> None:
        """Open the picked design in the designer: the one that this explorer was given, or a new one below it."""
        if self.designer is None:
            self.designer = Designer(Start.of(self._chosen()))
            self.children = [*self.children, self.designer]
        else:
            self.designer.load(self._chosen())
        self.notice = f"It is open in the designer{'' if self._is_linked else ', below'}."
        self._changed()

    def refresh(self) -> None:
        others = {name: words for name, words in self._others.items() if name not in self.sliders}
        self._top.html = rendered("explorer_top", explorer=self, others=others, is_linked=self._is_linked)
        self._status.html = rendered("explorer_status", explorer=self, survey=self._survey, why=self._why)
        self._detail.html = rendered(
            "explorer_detail",
            explorer=self,
            words=self._picked_words,
            comparison=self._comparison,
            sheet=self.picked and self._picked_sheet,
        )


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return figure(value, 3) if isinstance(value, int | float) else "" if value is None else str(value)


def explore(
    base: DesignLike | Designer,
    vary: Mapping[str, Any] | None = None,
    /,
    *,
    where: str = "",
    rules: Rules = None,
    **choices: Any,
) -> Explorer:
    """Return sliders for tech level, thrust, jump and armour that redraw a trade-off chart with its Pareto front.

    Give values, as to `sweep`, to set where a control starts or to add one: `explore(scout, tons=[100, 200])`.
    Given a designer, it explores that designer's ship, and opens the variant that you choose there.
    """
    designer = base if isinstance(base, Designer) else None
    start = base.start_under(rules) if isinstance(base, Designer) else Start.of(base, rules)
    kind = start.design.system
    return Explorer(
        start, {kind.choice_name(name): each for name, each in named_choices(vary, choices)}, where, designer
    )
