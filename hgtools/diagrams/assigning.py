"""Placing systems automatically, as an integer programme.

The zone limits, the weapons' arcs and a system in every zone are the rules. Within them it does as the book's example
does: vital systems go where fire seldom reaches, like units are scattered, and a shield is kept in one piece.
"""

from dataclasses import dataclass
from math import ceil, floor

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from hgtools.diagrams.anatomy import Part
from hgtools.diagrams.placing import Layout
from hgtools.diagrams.zones import Plan, barred_by
from hgtools.errors import InputError
from hgtools.ledger.arrays import TOLERANCE, Array

_CROWDING = 1.5
"""The cost of a piece beyond a zone's fair share of its system, against 1 for an unsuitable zone."""
_UNEVEN = 0.4
"""The cost of filling a zone past the average."""
_POOR_FIELD_OF_FIRE = 0.6
_BROKEN_RULE = 1000.0
_GOOD_ENOUGH = 0.03
_MOST_NODES = 300
_MOST_SECONDS = 60


@dataclass(frozen=True)
class _Lot:
    """Pieces of a part that are placed together, and how many such lots there are."""

    part: int
    pieces: int
    count: int


def _unsuitability(part: Part, placing: str, plan: Plan) -> Array:
    """Return, from 0 to 1, how ill each zone suits a part."""
    across = np.array([(zone.left + zone.right) / 2 for zone in plan.zones])
    along = np.array([(zone.front + zone.back) / 2 for zone in plan.zones])
    outboard = np.abs(across - across.mean()) / max(np.ptp(across) / 2, 1)
    astern = (along - along.min()) / np.ptp(along)
    if battery := part.battery:
        ahead = battery.bears("forward") - battery.bears("aft")
        beam = battery.bears("starboard") - battery.bears("port")
        if beam:
            return np.asarray((np.sign(across - across.mean()) != beam) * 0.7 + 0.3 * np.abs(astern - 0.5 + ahead / 4))
        station = 0.5 - ahead * (0.5 if len(battery.arcs) == 1 else 0.3)
        return np.asarray(0.4 * outboard + 0.6 * np.abs(astern - station))
    exposed = np.maximum(outboard, np.abs(2 * astern - 1) ** 2)
    return np.asarray({"sheltered": exposed, "aft": 1 - astern}.get(placing, 0 * astern))


def _lots(layout: Layout, *, keep_whole: bool) -> list[_Lot]:
    anatomy, lots = layout.anatomy, []
    for at, (part, left) in enumerate(zip(anatomy.parts, layout.unplaced.tolist(), strict=True)):
        is_one = part.joined and (part.category not in ("support systems", "fuel tanks", "hangars or cargo"))
        is_one = is_one or (part.joined and part.count * part.size <= anatomy.zone_limit / 5)
        if left and keep_whole and is_one and part.size:
            pieces = ceil(left / ceil(left / max(floor(anatomy.zone_limit / part.size + TOLERANCE), 1)))
            lots += [_Lot(at, pieces, left // pieces), *([_Lot(at, left % pieces, 1)] if left % pieces else [])]
        elif left:
            lots.append(_Lot(at, 1, left))
    return lots


def _solved(layout: Layout, lots: list[_Lot]) -> Layout:
    """The unknowns are each lot's fair and further numbers in each zone, then each zone's three excesses."""
    anatomy, plan, zones = layout.anatomy, layout.plan, layout.anatomy.zones
    parts = [anatomy.parts[lot.part] for lot in lots]
    counts = np.array([lot.count for lot in lots])
    # In zone limits, so that a fighter and a fortress are the same problem to the solver.
    sizes = np.array([lot.pieces * part.size for lot, part in zip(lots, parts, strict=True)]) / anatomy.zone_limit
    open_to = np.array([[not barred_by(part.battery, zone) for zone in plan.zones] for part in parts])
    unsuitable = np.array(
        [_unsuitability(part, anatomy.book.damage_order[part.category].placing, plan) for part in parts]
    )
    armed = np.array([[part.battery is not None] for part in parts])
    sharing = open_to & ~(armed & (unsuitable > _POOR_FIELD_OF_FIRE))
    fair = np.ceil(counts / np.maximum(sharing.sum(axis=1), 1))[:, None] * open_to
    # A small system matters more than its size suggests.
    weights = np.maximum(sizes, 0.1 / counts)[:, None]
    costs = [weights * (unsuitable + 0.1), weights * (unsuitable + 0.1 + _CROWDING)]

    each_zone, loads = sparse.eye_array(zones), layout.loads / anatomy.zone_limit
    placed = sparse.kron(sparse.eye_array(len(lots)), np.ones((1, zones)))
    load, number = sparse.kron(sizes[None], each_zone), sparse.kron(np.ones((1, len(lots))), each_zone)
    rows = sparse.block_array(
        [
            [placed, placed, None, None, None],
            [load, load, -each_zone, None, None],
            [load, load, None, -each_zone, None],
            [number, number, None, None, each_zone],
        ]
    )
    average, free = (loads.sum() + sizes @ counts) / zones, np.full(zones, np.inf)
    result = milp(
        np.concatenate(
            [*(each.ravel() for each in costs), np.repeat([_UNEVEN, 10 * _BROKEN_RULE, _BROKEN_RULE], zones)]
        ),
        integrality=np.repeat([1, 0], [2 * fair.size, 3 * zones]),
        bounds=Bounds(0, np.concatenate([fair.ravel(), (counts[:, None] * open_to).ravel(), free, free, free])),
        constraints=LinearConstraint(
            rows.tocsr(),
            np.concatenate([counts, -free, -free, 1 - layout.counts.sum(axis=0)]),
            np.concatenate([counts, average - loads, 1 - loads, free]),
        ),
        options={"mip_rel_gap": _GOOD_ENOUGH, "node_limit": _MOST_NODES, "time_limit": _MOST_SECONDS},
    )
    if result.x is None:
        raise InputError(f"{anatomy.name}: no placement was found in time; put some of its systems in zones by hand")
    chosen = np.rint(result.x[: 2 * fair.size]).astype(int).reshape(2, len(lots), zones).sum(axis=0)
    whole = layout.counts.copy()
    np.add.at(whole, [lot.part for lot in lots], chosen * np.array([[lot.pieces] for lot in lots]))
    return Layout(anatomy, whole, layout.complaints)


def assigned(layout: Layout) -> Layout:
    """Return a layout with everything placed. If the rules can't be kept, it breaks them by as little as it can."""
    whole = _solved(layout, _lots(layout, keep_whole=True))
    if len(whole.problems()) == len(layout.problems()):
        return whole
    return _solved(layout, _lots(layout, keep_whole=False))
