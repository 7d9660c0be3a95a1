"""Charts of what single attacks do."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import Any

import plotly.graph_objects as go

from hgtools.contest import damage as attacks
from hgtools.contest.damage import Damage, WeaponLike
from hgtools.errors import InputError
from hgtools.views.style import CATEGORY_COLOURS, TEMPLATE, as_text

_USUAL_WEAPONS = (
    "3 x beam laser", "3 x pulse laser", "3 x particle beam", "3 x missile rack",
    "pulse laser barbette", "particle barbette", "fusion barbette", "railgun barbette",
)  # fmt: skip
_MOST_POINTS = 1001
_DASHES = ("solid", "dash", "dot")


def damage(attack: Damage) -> go.Figure:
    """Plot the chance of each amount of damage from one attack. The chance of none is given in words."""
    if not isinstance(attack, Damage):
        raise InputError(f"expected the result of hg.damage, not {type(attack).__name__}")
    chances = attack.distribution.drop(0, errors="ignore")
    subtitle = f"Mean {attack.mean:,.1f}; no damage {1 - attack.chance_of_at_least(1):.1%} of the time"
    layout = {
        "template": TEMPLATE,
        "title": {"text": as_text(attack.title), "subtitle": {"text": subtitle}},
        "xaxis": {"title": f"{attack.unit} lost", "rangemode": "tozero"},
        "yaxis": {"title": "Chance", "tickformat": ".1%"},
        "height": 420,
    }
    return go.Figure(go.Bar(x=chances.index, y=chances, hovertemplate="%{x}: %{y:.2%}<extra></extra>"), layout)


def weapons_against_armour(
    weapons: WeaponLike | Sequence[WeaponLike] = _USUAL_WEAPONS,
    armour: Iterable[int] = range(21),
    range: str = "medium",
    **circumstances: Any,
) -> go.Figure:
    """Plot each weapon's exact mean damage against armour. It takes the keywords of `hg.damage`, such as `skill`."""
    points = list(islice(armour, _MOST_POINTS + 1)) if isinstance(armour, Iterable) else []
    listed: Any = weapons if isinstance(weapons, list | tuple) else [weapons]
    if not 0 < len(points) <= _MOST_POINTS or not listed:
        raise InputError(f"expected at least one weapon, and from 1 to {_MOST_POINTS:,} values of armour, as range(21)")
    traces = []
    for place, (weapon, colour) in enumerate(zip(listed, cycle(CATEGORY_COLOURS))):
        results = [attacks.damage(weapon, each, range, **circumstances) for each in points]
        name = results[0].title.partition(" against ")[0] + (" (Power)" if results[0].unit == "Power" else "")
        line = {"color": colour, "width": 2.5, "dash": _DASHES[place // len(CATEGORY_COLOURS) % len(_DASHES)]}
        means = [each.mean for each in results]
        traces.append(
            go.Scatter(x=points, y=means, name=as_text(name), mode="lines", line=line, hovertemplate="%{y:,.2f}")
        )
    subtitle = f"One attack at {as_text(range).title()} range, misses included, before any reaction"
    layout = {
        "template": TEMPLATE,
        "title": {"text": "Weapons against armour", "subtitle": {"text": subtitle}},
        "xaxis": {"title": "Protection"},
        "yaxis": {"title": "Mean damage", "rangemode": "tozero"},
        "hovermode": "x unified",
        "showlegend": True,
        "height": 520,
    }
    return go.Figure(traces, layout)
