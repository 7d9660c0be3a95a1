"""The smallest or cheapest hull for a payload."""

from collections.abc import Mapping
from math import ceil, inf, log10
from numbers import Real
from typing import Any

import pandas as pd

from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.kind import PRICE
from hgtools.ledger.model import MAX_TONS
from hgtools.study.grid import named_choices
from hgtools.study.measures import Asked, listed_measures
from hgtools.study.optimise import optimise

PLAIN_SHIP = {"name": "Hauler", "tl": 12, "hull": {"tons": 100}, "m_drive": {"thrust": 1}}
_LARGEST_FACTOR = 100
_MOST_SIZES = 1_000_000


def smallest_hull(
    payload_tons: float,
    base: DesignLike | None = None,
    vary: Mapping[str, Any] | None = None,
    *,
    cheapest: bool = False,
    where: Asked = None,
    top: int = 1,
    rules: Rules = None,
    **more: Any,
) -> pd.DataFrame:
    """Return the smallest legal design with this much cargo space: `smallest_hull(50, thrust=2, jump=2, tl=12)`.

    Every whole size is tried, up to a hundred times the payload or the base's hull, unless `tons` gives some. The base
    is a plain TL12 ship by default. `cheapest` goes by price, and tries each power plant. The rest is as `optimise`.
    """
    if not isinstance(payload_tons, Real) or isinstance(payload_tons, bool) or not 0 <= float(payload_tons) < inf:
        raise InputError(f"payload_tons: expected a number from 0, not {payload_tons!r}")
    design = load(PLAIN_SHIP if base is None else base, rules)
    kind, advice = design.system, design.system.advice
    largest = min(_LARGEST_FACTOR * max(payload_tons, getattr(design.sheet(), advice.size)), MAX_TONS)
    step = 10 ** max(ceil(log10(largest / _MOST_SIZES)), 0)
    smallest = min(max(int(payload_tons) // step, 1) * step, MAX_TONS)
    sizes = advice.sized_by or {advice.size: range(smallest, int(largest) + 1, step)}
    space = {**sizes, **(advice.thrift if cheapest else {})}
    given = {name for name, _ in named_choices(vary, more)}
    given = {kind.short_names.get(name, name) for name in given}
    return optimise(
        design,
        {name: values for name, values in space.items() if kind.choice_path(name) not in given} | dict(vary or {}),
        where=[f"{advice.spare} >= {float(payload_tons):.15g}", *listed_measures(where)],
        minimise=PRICE if cheapest else advice.size,
        top=top,
        **more,
    )
