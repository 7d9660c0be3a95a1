"""Charts of single designs: where their tons, credits and Power go, and how they differ."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from hgtools.catalogue.names import name_key, unknown
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, load
from hgtools.formats.kinds import kind_named
from hgtools.ledger.design import Design
from hgtools.study import changes
from hgtools.study.compare import compare
from hgtools.study.frames import names_in
from hgtools.views.style import CATEGORY_COLOURS, as_text, page, words_for

_PANELS_ACROSS = 3
_RESOURCE_WORDS = {"tonnage": "tons", "cost": "mcr", "price": "mcr"}
_BLUE, _ORANGE, *_ = CATEGORY_COLOURS

type _Bars = Mapping[str, float]


def _panels(panels: Mapping[str, _Bars], colours: Any, layout: dict[str, Any], sign: str = "") -> go.Figure:
    """Draw a small bar chart for each title. They share their rows, so one set of labels serves a line of them."""
    across = min(len(panels), _PANELS_ACROSS)
    down, labels = ceil(len(panels) / across), list(dict.fromkeys(label for bars in panels.values() for label in bars))
    panel_pixels = 26 * len(labels) + 75
    figure = make_subplots(
        down,
        across,
        shared_yaxes=True,
        subplot_titles=[as_text(title) for title in panels],
        horizontal_spacing=0.03,
        vertical_spacing=60 / (panel_pixels * down),
    )
    for place, (title, bars) in enumerate(panels.items()):
        amounts = [bars.get(label, 0) for label in labels]
        texts = [
            f"{sign * (amount > 0)}{words_for(amount, digits=4)}" if label in bars else ""
            for label, amount in zip(labels, amounts, strict=True)
        ]
        bar = go.Bar(
            x=amounts,
            y=[as_text(label) for label in labels],
            orientation="h",
            marker_color=colours(amounts, title),
            text=texts,
            textposition="outside",
            cliponaxis=False,
            hovertemplate=f"%{{y}}<br>{as_text(title)}: %{{x:,.6~f}}<extra></extra>",
        )
        row, column = divmod(place, across)
        figure.add_trace(bar, row + 1, column + 1)
        known = [amount for amount in amounts if amount == amount]
        low, high = min([0, *known]), max([0, *known])
        room = (high - low or 1) * 0.45
        figure.update_xaxes(
            range=[low - room * (low < 0), high + room * (high > 0 or low == 0)], row=row + 1, col=column + 1
        )
    figure.update_xaxes(visible=False).update_yaxes(
        autorange="reversed", type="category", ticks="", ticklabelstandoff=10, showgrid=False
    )
    figure.update_annotations(font_size=13)
    return figure.update_layout(layout, height=110 + panel_pixels * down, showlegend=False, margin={"t": 120, "b": 20})


def _resources(design: Design, wanted: str | None) -> list[str]:
    resources = design.system.resources
    if wanted is None:
        return list(resources)
    by_key = {name_key(word): name for name, each in resources.items() for word in (name, each.title)}
    by_key |= {
        name_key(word): by_key[key] for word, name in _RESOURCE_WORDS.items() if (key := name_key(name)) in by_key
    }
    if (name := by_key.get(name_key(wanted))) is None:
        raise InputError(unknown("resource", wanted, resources))
    return [name]


def breakdown(design: DesignLike, resource: str | None = None, *, title: str | None = None) -> go.Figure:
    """Plot where a design's tons, price and Power go, by section; or just its "tons", "cost" or "power"."""
    design = load(design)
    kind, sheet = design.system, design.sheet()
    lines = [(line.section, line.amounts) for line in sheet.entries]
    lines += kind.closing_rows(lambda name: getattr(sheet, name))[:-1]
    names = _resources(design, resource)
    used = pd.DataFrame([amounts for _, amounts in lines], [section for section, _ in lines], names, dtype=float)
    used = used.groupby(level=0, sort=False).sum().sort_values(names, ascending=False)
    panels = {
        f"{kind.resources[name].title}: {words_for(used[name].sum(), digits=6)}": {
            str(section): amount for section, amount in used[name].items() if amount
        }
        for name in names
    }
    colours = dict(zip(panels, CATEGORY_COLOURS, strict=False))
    subtitle = sheet.headline
    if "power" in names and {"power", "power_needed"} <= kind.columns.keys():
        # The bars add up to more than is needed where two drives never run together.
        subtitle += f". It needs {words_for(sheet.power_needed)} Power at once, and makes {words_for(sheet.power)}."
    return _panels(
        panels, lambda _, panel: colours[panel], page(title or f"{design.name}: where it all goes", subtitle)
    )


def comparison(
    *designs: DesignLike | Iterable[DesignLike] | pd.DataFrame,
    columns: Iterable[str] | None = None,
    title: str | None = None,
) -> go.Figure:
    """Plot some results of two or more designs side by side. It also takes the table that `hg.compare` gives."""
    table: Any = designs[0] if len(designs) == 1 else None
    if not (isinstance(table, pd.DataFrame) and "compared" in table.attrs):
        table = compare(*designs, columns=names_in(columns))  # type: ignore[arg-type]
    kind, names = kind_named(table.attrs["kind"]), table.attrs["compared"]
    usual = [kind.advice.size, *kind.sliders, *kind.advice.effects]
    rows = [kind.column_name(name) or name for name in names_in(columns)] or [
        name for name in dict.fromkeys(usual) if name in table.index and name in kind.columns
    ]
    for name in rows:
        if name not in table.index or name not in kind.columns or kind.columns[name].type == "name":
            raise InputError(f'columns: "{name}" isn\'t a number in this comparison')
    panels = {kind.title(name): table.loc[name, names].to_dict() for name in rows}
    if not panels:
        raise InputError("these designs don't differ in any of the usual results: name some with columns=")
    colours = [CATEGORY_COLOURS[place % len(CATEGORY_COLOURS)] for place in range(len(names))]
    heading = " against ".join(names) if len(names) == 2 else f"{len(names)} designs compared"
    return _panels(panels, lambda *_: colours, page(title or heading))


def sensitivity(design: DesignLike | pd.DataFrame, *, title: str | None = None) -> go.Figure:
    """Plot what one more point of each main choice does to a design. It also takes `hg.sensitivity`'s table."""
    table = design if isinstance(design, pd.DataFrame) else changes.sensitivity(design)
    if "sensitivity_of" not in table.attrs:
        raise InputError("expected a design, or the table that hg.sensitivity gives")
    kind = kind_named(table.attrs["kind"])
    labels = [
        f"{kind.title(str(choice))} {words_for(row['from'])} to {words_for(row['to'])}"
        + " (illegal)" * (not row["valid"])
        for choice, row in table.iterrows()
    ]
    results = [name for name in table if name in kind.columns]
    panels = {kind.title(str(name)): dict(zip(labels, table[name], strict=True)) for name in results}
    wants_more = {kind.title(str(name)): kind.columns[str(name)].better == "more" for name in results}

    def colours(amounts: list[float], panel: str) -> list[str]:
        return [_BLUE if (amount > 0) == wants_more[panel] else _ORANGE for amount in amounts]

    heading = title or f"{table.attrs['sensitivity_of']}: what each step changes"
    return _panels(panels, colours, page(heading, "Blue is a gain, and orange a loss."), sign="+")
