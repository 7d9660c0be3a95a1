"""Charts of a tournament, and of the answers to an opponent."""

from textwrap import shorten, wrap
from typing import Any

import numpy as np
import plotly.graph_objects as go

from hgtools.contest.counters import Counter
from hgtools.contest.navies import Navy
from hgtools.contest.odds import choice_in_words
from hgtools.contest.tournaments import Tournament
from hgtools.errors import InputError
from hgtools.study.choices import made_distinct
from hgtools.views.style import CATEGORY_COLOURS, INK, as_text, page

_BLUE, _ORANGE, _RED, _GREY = (CATEGORY_COLOURS[place] for place in (0, 1, 5, 6))
_LOSS_TO_WIN = [[0, _RED], [0.5, "#f7f7f7"], [1, _BLUE]]
_LABELLED_UP_TO, _NAMED_UP_TO, _INTERVALS_UP_TO = 16, 50, 150
_NAME_LENGTH, _SMALL_PRINT_LENGTH = 46, 56
_LEGEND_BELOW = {"orientation": "h", "xref": "container", "x": 0.5, "xanchor": "center", "yref": "container", "y": 0}
"""Long names leave no room for one at the side."""


def _tournament(result: Tournament | Navy) -> Tournament:
    if not isinstance(result, Tournament | Navy):
        raise InputError(f"expected the result of a tournament or of hg.navy, not {type(result).__name__}")
    return result.tournament if isinstance(result, Navy) else result


def _labels(names: Any) -> list[str]:
    short = [name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…" for name in map(str, names)]
    return [as_text(name) for name in made_distinct(short)]


def win_matrix(result: Tournament | Navy) -> go.Figure:
    """Colour each pair by the row's wins less its losses, best entrant first. A cell gives the row's share of wins."""
    tournament = _tournament(result)
    order = tournament.ratings.index
    wins, draws, low, high = (
        each.loc[order, order].to_numpy()
        for each in (tournament.win_share, tournament.draw_share, tournament.low, tournament.high)
    )
    size, names = len(order), _labels(order)
    trace = go.Heatmap(
        x=names,
        y=names,
        z=(wins - wins.T).astype(np.float32),
        zmin=-1,
        zmax=1,
        colorscale=_LOSS_TO_WIN,
        colorbar={"title": {"text": "The row's wins less its losses", "side": "right"}, "tickformat": "+.0%"},
        hoverongaps=False,
        hovertemplate="%{y}<br>against %{x}<br>wins less losses %{z:+.1%}<extra></extra>",
    )
    if size <= _INTERVALS_UP_TO:
        trace.update(
            customdata=np.stack([wins, low, high, draws], axis=-1).astype(np.float32),
            hovertemplate="%{y}<br>against %{x}<br>wins %{customdata[0]:.1%} (%{customdata[1]:.1%} to "
            "%{customdata[2]:.1%})<br>draws %{customdata[3]:.1%}<extra></extra>",
        )
    if size <= _LABELLED_UP_TO:
        labels = [["" if np.isnan(share) else f"{share:.0%}" for share in row] for row in wins]
        trace.update(text=labels, texttemplate="%{text}", xgap=1, ygap=1)
    axis: dict[str, Any] = {"type": "category", "showgrid": False}
    axis |= {"dtick": 1, "tickfont": {"size": 13 if size <= 25 else 10}}
    if size > _NAMED_UP_TO:
        axis |= {"showticklabels": False, "ticks": ""}
    title = "Who beats whom" + ": the row's share of wins against the column" * (size <= _LABELLED_UP_TO)
    layout = page(title, tournament.headline, height=min(420 + 24 * size, 950))
    x, y = {"title": "Against", "tickangle": -35}, {"title": "Entrant, best first", "autorange": "reversed"}
    return go.Figure(trace, layout | {"xaxis": axis | x, "yaxis": axis | y})


def ratings(result: Tournament | Navy) -> go.Figure:
    """Plot the ratings of the best entrants with their 95% intervals, and mark those in the equilibrium mix."""
    tournament = _tournament(result)
    table = tournament.ratings
    table = table[(np.arange(len(table)) < _NAMED_UP_TO) | (table["equilibrium"] > 0)]
    table = table.assign(label=_labels(table.index), reach=1.96 * table["rating_error"])
    traces = [
        go.Scatter(
            x=rows["rating"],
            y=rows["label"],
            error_x={"array": rows["reach"], "thickness": 1.5, "width": 0},
            mode="markers",
            name=name,
            marker={"color": colour, "size": 10},
            customdata=rows["win_share"],
            hovertemplate="%{y}<br>rating %{x:.0f}<br>wins %{customdata:.1%}<extra></extra>",
        )
        for name, colour, rows in (
            ("In the equilibrium mix", _BLUE, table[table["equilibrium"] > 0]),
            ("Not in it", _GREY, table[table["equilibrium"] == 0]),
        )
        if len(rows)
    ]
    mixed = table[table["equilibrium"] > 0]
    shares = {"text": [f"  {share:.0%} of the mix" for share in mixed["equilibrium"]], "textposition": "middle right"}
    quiet = {"mode": "text", "showlegend": False, "hoverinfo": "skip", "cliponaxis": False}
    traces.append(go.Scatter(x=mixed["rating"] + mixed["reach"], y=mixed["label"], **shares, **quiet))
    low, high = (table["rating"] - table["reach"]).min(), (table["rating"] + table["reach"]).max()
    x = {"title": "Rating, with 95% interval", "range": [low - (high - low) / 20, high + (high - low) / 2.5]}
    y = {"type": "category", "categoryarray": table["label"][::-1], "dtick": 1}
    title = "Ratings" if len(table) == len(tournament.forces) else f"Ratings of the best {_NAMED_UP_TO}"
    layout = page(title, tournament.headline, height=250 + 24 * len(table), xaxis=x, yaxis=y, legend=_LEGEND_BELOW)
    return go.Figure(traces, layout | {"margin": {"b": 100}})


def _small_print(words: str) -> str:
    lines = wrap(words, _SMALL_PRINT_LENGTH, max_lines=3, placeholder="…")
    return "".join(f'<br><span style="font-size:10px">{as_text(line)}</span>' for line in lines)


def counters(result: Counter) -> go.Figure:
    """Plot the odds of the winner and the runners-up, in fresh trials."""
    if not isinstance(result, Counter):
        raise InputError(f"expected the result of hg.counter, not {type(result).__name__}")
    top = result.top
    choices = list(top.columns[: list(top).index("valid")])
    differing = [name for name in choices if top[name].nunique() > 1 and name not in ("tons", "jump")]
    labels = [
        f"No. {place}: {row['count']:,} x {row['tons']:,.0f} tons, MCr{row['cost_mcr']:,.1f}"
        + _small_print("; ".join(choice_in_words(name, row[name]) for name in differing))
        for place, row in enumerate(top.to_dict("records"), 1)
    ]
    share, bars = top["win_share"], {"y": labels, "orientation": "h", "hovertemplate": "%{x:.1%}"}
    errors = {"array": top["win_high"] - share, "arrayminus": share - top["win_low"], "color": INK, "thickness": 1.5}
    traces = [go.Bar(x=share, name="As it fights", marker_color=_BLUE, error_x=errors, **bars)]
    if "stand_off_share" in top:
        traces.append(go.Bar(x=top["stand_off_share"], name="Keeping its distance", marker_color=_ORANGE, **bars))
    x = {"title": "Share of wins, with 95% interval", "tickformat": ".0%", "range": [0, 1.02]}
    subtitle = f"{result.trials:,} fresh trials each by {result.rulebook.title}, seed {result.seed}"
    layout = page(f"Answers to {shorten(result.against.name, 80)}", subtitle, height=230 + 76 * len(top), xaxis=x)
    legend = _LEGEND_BELOW | {"title": {"text": "The opponent:"}}
    y = {"autorange": "reversed", "type": "category", "dtick": 1}
    return go.Figure(traces, layout | {"yaxis": y, "legend": legend, "margin": {"b": 100}})
