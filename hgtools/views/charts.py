"""Charts. Each returns a plotly Figure without showing it."""

import pandas as pd
import plotly.graph_objects as go

from hgtools.study.added_results import with_results
from hgtools.study.frames import Names, names_in
from hgtools.views import tradeoff as _tradeoff
from hgtools.views.battle_charts import battle as battle
from hgtools.views.battle_charts import damage_sources as damage_sources
from hgtools.views.battle_charts import losses as losses
from hgtools.views.battle_charts import outcomes as outcomes
from hgtools.views.battle_charts import rounds as rounds
from hgtools.views.battle_charts import survival as survival
from hgtools.views.chart_files import check_chart_path as check_chart_path
from hgtools.views.chart_files import save as save
from hgtools.views.contest_charts import counters as counters
from hgtools.views.contest_charts import ratings as ratings
from hgtools.views.contest_charts import win_matrix as win_matrix
from hgtools.views.design_charts import breakdown as breakdown
from hgtools.views.design_charts import comparison as comparison
from hgtools.views.design_charts import sensitivity as sensitivity
from hgtools.views.house_rule_charts import towing as towing
from hgtools.views.house_rule_charts import used_price as used_price
from hgtools.views.space_charts import expedition as expedition
from hgtools.views.space_charts import star_system as star_system
from hgtools.views.space_charts import survey as survey
from hgtools.views.study_charts import curves as curves
from hgtools.views.study_charts import heatmap as heatmap
from hgtools.views.study_charts import parallel as parallel
from hgtools.views.themes import themed as themed
from hgtools.views.weapon_charts import damage as damage
from hgtools.views.weapon_charts import weapons_against_armour as weapons_against_armour


def tradeoff(
    frame: pd.DataFrame,
    x: str | None = None,
    y: str | None = None,
    color: str | None = None,
    facet: str | None = None,
    *,
    colour: str | None = None,
    minimise: Names = None,
    maximise: Names = None,
    minimize: Names = None,
    maximize: Names = None,
    title: str | None = None,
) -> go.Figure:
    """Plot the valid designs by two columns, with the Pareto front of each panel.

    Less is taken to be better for prices, tons of hull, TL, crew and Power needed, and more for the rest;
    `minimise` and `maximise` say otherwise. Past 20,000 designs it draws a sample, and the front of them all.
    """
    frame = with_results(frame, x, y, color, colour, facet)
    chart = _tradeoff.prepare(
        frame, x, y, color or colour, facet, names_in(minimise, minimize), names_in(maximise, maximize), title
    )
    return go.Figure([trace for trace, _ in _tradeoff.traces(chart)], _tradeoff.layout(chart))
