"""How many of a ship a budget buys, with a tender to carry those that can't jump far enough themselves (p. 57)."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.formats.design_files import Origin, from_dict
from hgtools.ledger.arrays import TOLERANCE, Array
from hgtools.ledger.design import Design
from hgtools.study.table import evaluate

_LONGEST_NAME = 80
_HULLS = np.unique([float(f"{tons:.2g}") for tons in np.geomspace(100, 10**7, 300)])
_LOADS = np.geomspace(0.02, 12, 100)
"""Tons carried for each ton of the tender."""


@dataclass(frozen=True)
class Purchase:
    """What a budget buys of each of some designs."""

    count: Array
    tender: Array
    """A row of the buyer's tenders, or -1."""


@dataclass(frozen=True)
class Buyer:
    budget_mcr: float
    most_hulls: int
    """A tender is one of them."""
    jump: int
    """What every ship must make, by itself or carried."""
    tl: int
    """Of a tender."""
    book: Book
    _ladders: dict[tuple[float, float], tuple[Array, Array, float]] = field(default_factory=dict, init=False)

    @cached_property
    def _plain_tender(self) -> Design:
        keys = {
            "name": "Carrier",
            "tl": self.tl,
            "hull": {"tons": 1000, "configuration": "dispersed structure"},
            "m_drive": {"thrust": 1},
            "j_drive": {"jump": self.jump},
            "crew": {"style": "military"},
        }
        return from_dict(keys, Origin(self.book))

    @cached_property
    def _tenders(self) -> dict[str, Array]:
        """Every legal tender, cheapest first, before its berths go in."""
        tons, load = (each.ravel() for each in np.meshgrid(_HULLS, _LOADS))
        rated = np.round(tons * (1 + load))
        table = {"tons": tons, "m_drive.rated_tons": rated, "j_drive.rated_tons": rated}
        frame = evaluate(table, self._plain_tender, workers=1)
        frame = frame[frame["valid"] & frame["warning"].isna() & (frame["purchase_mcr"] < self.budget_mcr)]
        frame = frame.rename(columns={"j_drive.rated_tons": "rated_tons"}).sort_values("purchase_mcr", kind="stable")
        return {name: frame[name].to_numpy() for name in ("tons", "rated_tons", "cargo_tons", "purchase_mcr")}

    def _fitted(self, tender: Design, tons: float, count: int) -> Design:
        """Return a tender with a clamp for each ship that it carries, and a stateroom for each small craft's crew."""
        sheet = tender.evaluation.worksheet
        clamps = [{"item": self.book.docking_clamps.band(tons).name, "count": count}]
        rooms = int(sheet.staterooms) + count * bool(tons < sheet.figures.small_craft_under_tons)
        return tender.with_paths({"systems": clamps, "quarters.staterooms": rooms})

    def _worth_buying(self, tons: float, most_ships: float) -> tuple[Array, Array, float]:
        """Return the tenders that hold more of a ship than every cheaper one, how many, and the price of a berth."""
        if (tons, most_ships) not in self._ladders:
            tenders, bare = self._tenders, self._plain_tender.evaluation
            fitted = self._fitted(self._plain_tender, tons, 1).evaluation
            cargo, berth_mcr = (
                float(fitted.figure(name) - bare.figure(name)) for name in ("cargo_tons", "purchase_mcr")
            )
            holds = np.minimum((tenders["rated_tons"] - tenders["tons"]) // tons, tenders["cargo_tons"] // -cargo)
            holds = np.minimum(holds, min(self.most_hulls - 1, most_ships))
            rows = np.flatnonzero(np.diff(np.maximum.accumulate(holds), prepend=0) > 0)
            self._ladders[tons, most_ships] = rows, holds[rows], berth_mcr
        return self._ladders[tons, most_ships]

    def _carried(self, tons: float, prices_mcr: Array, most_ships: float) -> Purchase:
        rows, holds, berth_mcr = self._worth_buying(float(tons), most_ships)
        if not rows.size:
            return Purchase(np.zeros(prices_mcr.size), np.full(prices_mcr.size, -1))
        bare_mcr, each_mcr = self._tenders["purchase_mcr"][rows], prices_mcr + berth_mcr
        # The most ships come with the largest tender that the budget can fill, or with the next one part full.
        last_filled = np.searchsorted(-(self.budget_mcr - bare_mcr) / holds, -each_mcr, side="right") - 1
        larger = np.minimum(last_filled + 1, rows.size - 1)
        in_filled: Array = np.where(last_filled >= 0, holds[last_filled], 0)
        affordable: Array = (self.budget_mcr - bare_mcr[larger]) // each_mcr
        in_larger: Array = np.minimum(affordable, holds[larger])
        count = np.maximum(in_filled, in_larger)
        return Purchase(count, rows[np.searchsorted(holds, count)])

    def buy(self, prices_mcr: Array, tons: Array, jumps: Array, most_ships: float = np.inf) -> Purchase:
        """Return the most that can be had of each design, which may be none."""
        affordable = np.floor((self.budget_mcr + TOLERANCE) / np.maximum(prices_mcr, TOLERANCE))
        count = np.minimum(affordable, min(self.most_hulls, most_ships)).astype(np.int64)
        bought = Purchase(count, np.full(count.size, -1))
        riders = np.flatnonzero((jumps < self.jump) & (count > 0))
        for size in np.unique(tons[riders]):
            those = riders[tons[riders] == size]
            carried = self._carried(size, prices_mcr[those], most_ships)
            bought.count[those], bought.tender[those] = carried.count, carried.tender
        return bought

    def share(self, share: float) -> Buyer:
        return replace(self, budget_mcr=self.budget_mcr * share, most_hulls=int(self.most_hulls * share))

    def order(self, design: Design, most_ships: float = np.inf) -> tuple[int, Design | None]:
        """Return how many of one design can be had, and the tender that they need."""
        price, tons, jump = (design.evaluation.figure(name) for name in ("purchase_mcr", "tons", "effective_jump"))
        bought = self.buy(np.array([price]), np.array([tons]), np.array([jump]), most_ships)
        count, row = int(bought.count[0]), int(bought.tender[0])
        if row < 0 or not count:
            return count, None
        hull, rated = (float(self._tenders[name][row]) for name in ("tons", "rated_tons"))
        changes: dict[str, Any] = {"hull.tons": hull, "m_drive.rated_tons": rated, "j_drive.rated_tons": rated}
        changes["name"] = f"Carrier for {design.name}"[:_LONGEST_NAME]
        return count, self._fitted(self._plain_tender.with_paths(changes), float(tons), count)
