"""Charts of the campaign's house rules."""

import numpy as np
import plotly.graph_objects as go

from hgtools.campaign.arguments import numbers, worksheet_of
from hgtools.campaign.house_rules import BOOK, towed_rating, used_price_mcr
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, load
from hgtools.ledger.design import Design
from hgtools.views.style import TEMPLATE, as_text

_LAST_YEAR = 2 * BOOK.figures.old_ship_years
_LOAD_POINTS = 600
_MONTHS = 12


def used_price(new_mcr: float | Design, refit_mcr: float = 0, refitted_at_years: float | None = None) -> go.Figure:
    """Plot a ship's price against its age, with and without a refit made when it was so many years old."""
    if any(np.ndim(each) for each in (new_mcr, refit_mcr, refitted_at_years)):  # type: ignore[arg-type]
        raise InputError("this chart is of one ship: give single numbers")
    if (refitted_at_years is None) != (not refit_mcr):
        raise InputError("give both refit_mcr and refitted_at_years, or neither")
    refitted_at = float(numbers("refitted_at_years", refitted_at_years or 0, most=1000))
    age = np.arange(max(_LAST_YEAR, refitted_at + _LAST_YEAR / 2) * _MONTHS) / _MONTHS
    prices = {"never refitted": used_price_mcr(new_mcr, age)}
    if refit_mcr:
        name = f"MCr{numbers('refit_mcr', refit_mcr):g} refit at {refitted_at:g} years"
        prices[name] = used_price_mcr(new_mcr, age, refit_mcr * (age >= refitted_at), np.maximum(age - refitted_at, 0))
    traces = [go.Scatter(x=age, y=price, name=name, mode="lines", line_shape="hv") for name, price in prices.items()]
    layout = {
        "template": TEMPLATE,
        "title": f"Used price{f' of the {as_text(new_mcr.name)}' if isinstance(new_mcr, Design) else ''}",
        "xaxis": {"title": "Age (years)"},
        "yaxis": {"title": "Price (MCr)", "rangemode": "tozero"},
    }
    return go.Figure(traces, layout)


def towing(design: DesignLike) -> go.Figure:
    """Plot a tug's jump number and Thrust against the tons in tow."""
    tug = load(design)
    ship = worksheet_of(tug)
    load_tons = np.linspace(0, ship.tons * max(ship.jump, ship.thrust, 1), _LOAD_POINTS + 1)
    traces = [
        go.Scatter(x=load_tons, y=towed_rating(tug, rating, load_tons), name=rating, line={"shape": "vh", "dash": dash})
        for rating, dash in (("Jump", "solid"), ("Thrust", "dash"))
    ]
    layout = {
        "template": TEMPLATE,
        "title": f"The {as_text(tug.name)} as a tug",
        "xaxis": {"title": "In tow (tons)"},
        "yaxis": {"title": "Rating", "dtick": 1, "rangemode": "tozero"},
    }
    return go.Figure(traces, layout)
