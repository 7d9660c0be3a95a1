"""`hg.tournament`: every pair of some designs, ship against ship or budget against budget."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from hgtools.catalogue.names import name_key, unknown
from hgtools.combat.orders import Combatant
from hgtools.contest import rankings
from hgtools.contest.battle import Orders
from hgtools.contest.bouts import Ring
from hgtools.contest.entries import Force, purse_if_any
from hgtools.contest.fleets import FleetLike
from hgtools.contest.odds import choice_in_words
from hgtools.contest.rulebooks import Rulebook
from hgtools.contest.telling import Told, odds_in_words
from hgtools.contest.trials import MAX_TRIALS, interval
from hgtools.dice.arguments import whole_number
from hgtools.errors import InputError
from hgtools.formats.design_files import Rules, read_rules
from hgtools.ledger.arrays import Array
from hgtools.ledger.design import Design
from hgtools.ledger.working import figure
from hgtools.parallel.running import AnyExecutor
from hgtools.study.choices import made_distinct
from hgtools.study.memo import recall
from hgtools.study.pick import pick

MAX_ENTRANTS = 1000
_MOST_SHOWN = 20


@dataclass(frozen=True, repr=False, eq=False)
class Tournament(Told):
    """The result of every pair's fights. In each matrix, a cell is the row's share against the column."""

    forces: Mapping[str, Force]
    wins: Array
    trials: int
    """For each pair."""
    seed: int
    rulebook: Rulebook
    budget_mcr: float | None = None

    @property
    def combat(self) -> str:
        """The rules that were used: "space" or "fleet"."""
        return self.rulebook.name

    def _matrix(self, shares: Array) -> pd.DataFrame:
        names = pd.Index(self.forces)
        shares = np.where(np.eye(len(names)), np.nan, shares)
        return pd.DataFrame(shares, names.rename("entrant"), names.rename("against"))

    @property
    def win_share(self) -> pd.DataFrame:
        return self._matrix(self.wins / self.trials)

    @property
    def draw_share(self) -> pd.DataFrame:
        return self._matrix((self.trials - self.wins - self.wins.T) / self.trials)

    @cached_property
    def _interval(self) -> tuple[Array, Array]:
        counts, places = np.unique(self.wins, return_inverse=True)
        low, high = interval(counts, self.trials)
        return low[places], high[places]

    @property
    def low(self) -> pd.DataFrame:
        """The lower end of each win share's exact 95% interval."""
        return self._matrix(self._interval[0])

    @property
    def high(self) -> pd.DataFrame:
        return self._matrix(self._interval[1])

    @cached_property
    def _lead(self) -> Array:
        return (self.wins - self.wins.T) / self.trials  # type: ignore[no-any-return]

    @cached_property
    def _mix(self) -> Array:
        return rankings.equilibrium(self._lead)

    @property
    def equilibrium(self) -> pd.Series[float]:
        """How often to field each design so that no entrant wins more often than it loses. The rest are left out."""
        shares = pd.Series(self._mix, pd.Index(self.forces, name="entrant"), name="share")
        return shares[shares > 0].sort_values(ascending=False, kind="stable")

    @cached_property
    def ratings(self) -> pd.DataFrame:
        """A row for each entrant, best first."""
        names, forces = np.array(list(self.forces), object), self.forces.values()
        rating, error = rankings.ratings((self.trials + self.wins - self.wins.T) / 2 * (1 - np.eye(len(names))))
        worst = np.where(np.eye(len(names)), np.inf, self._lead).argmin(axis=1)
        beaten = self._lead[np.arange(len(names)), worst] < 0
        columns = {
            "count": [force.count for force in forces],
            "cost_mcr": [force.cost_mcr for force in forces],
            "rating": rating,
            "rating_error": error,
            "win_share": self.win_share.mean(axis=1).to_numpy(),
            "draw_share": self.draw_share.mean(axis=1).to_numpy(),
            "equilibrium": self._mix,
            "lead_over_mix": (self._lead @ self._mix).round(9) + 0.0,
            "best_counter": pd.array(np.where(beaten, names[worst], None), dtype="str"),  # type: ignore[call-overload]
            "counter_share": np.where(beaten, self.wins[worst, np.arange(len(names))] / self.trials, np.nan),
        }
        frame = pd.DataFrame(columns, pd.Index(self.forces, name="entrant"))
        return frame.sort_values("rating", ascending=False, kind="stable")

    def _named(self, entrant: object) -> str:
        name = entrant.name if isinstance(entrant, Design) else str(entrant)
        alike = [each for each in self.forces if name_key(each) == name_key(name)]
        if name not in self.forces and len(alike) != 1:
            raise InputError(unknown("entrant", name, self.forces))
        return name if name in self.forces else alike[0]

    def side(self, entrant: object) -> list[Combatant]:
        """Return an entrant's ships, to fight again with `hg.battle` or `hg.fleet_battle`."""
        return self.forces[self._named(entrant)].combatants()

    def pairs(self) -> pd.DataFrame:
        """Return a row for each entrant against each other."""
        shares = {"win_share": self.win_share, "win_low": self.low, "win_high": self.high}
        stacked = {name: each.stack() for name, each in (shares | {"draw_share": self.draw_share}).items()}
        return pd.DataFrame(stacked).dropna()

    def counters(self, entrant: object) -> pd.DataFrame:
        """Return the entrants that beat this one more often than it beats them, best first.

        `clear` says that the lead is more than luck, at 95% confidence.
        """
        name = self._named(entrant)
        place = list(self.forces).index(name)
        wins, losses = (pd.Series(each, list(self.forces)) for each in (self.wins[:, place], self.wins[place]))
        wins, losses = wins[wins > losses], losses[wins > losses]
        frame = self.pairs().loc[[(each, name) for each in wins.index]].droplevel("against")
        frame["clear"] = interval(wins.to_numpy(), (wins + losses).to_numpy())[0] > 0.5
        return frame.sort_values("win_share", ascending=False, kind="stable")

    @property
    def headline(self) -> str:
        budget = "" if self.budget_mcr is None else f" at MCr{figure(self.budget_mcr)} a side"
        trials = f"{self.trials:,} trials a pair by {self.rulebook.title}"
        return f"{len(self.forces):,} entrants{budget}: {trials}, seed {self.seed}"

    def lines(self) -> list[str]:
        """Return the result in words."""
        table, low, high = self.ratings, self.low, self.high
        lines = [self.headline, "Rating    Wins  Entrant"]
        for name, row in table.head(_MOST_SHOWN).iterrows():
            copies = (
                f"{row['count']:,} x " if self.budget_mcr is not None and len(self.forces[str(name)].ships) == 1 else ""
            )
            lines.append(f"{row['rating']:6.0f}  {row['win_share']:6.1%}  {copies}{name}")
            if isinstance(counter := row["best_counter"], str):
                ends: list[Any] = [each.loc[counter, str(name)] for each in (low, high)]
                lines[-1] += f": {counter} beats it in {odds_in_words(row['counter_share'], *ends)}"
        if len(table) > _MOST_SHOWN:
            lines.append(f"and {len(table) - _MOST_SHOWN:,} more, in .ratings")
        mix = [f"{share:6.0%}  {name}" for name, share in self.equilibrium.items()]
        return [*lines, "The mix that none of them beats:", *mix]


def tournament(
    designs: Iterable[FleetLike] | Mapping[Any, FleetLike] | pd.DataFrame,
    *,
    trials: int = 1000,
    seed: int | None = None,
    budget_mcr: float | None = None,
    max_count: int | None = None,
    min_jump: int = 0,
    combat: str = "auto",
    crew_skill: int | None = None,
    doctrine: Orders = None,
    allow_invalid: bool = False,
    rules: Rules = None,
    workers: int | None = None,
    executor: AnyExecutor = None,
    **terms: Any,
) -> Tournament:
    """Fight every pair `trials` times. Give a list of designs or fleets, a dict that names them, or a study's frame.

    With `budget_mcr`, each side is as many of its design as that buys, up to `max_count`; one with less than `min_jump`
    pays for a carrier too. `combat` is "space" or "fleet"; left as "auto", it is space combat unless a side is too many
    ships for that. Other keywords, such as `range` and `max_rounds`, are those of `battle` or `fleet_battle`.
    """
    trials, ring = whole_number("trials", trials, 1, MAX_TRIALS), Ring.opened(seed, workers, executor, combat, terms)
    if terms.get("surprised") is not None:
        raise InputError("surprised: a tournament has no side a or b; use contact=False for an ambush by either")
    book, orders = None if rules is None else read_rules(rules), {"crew_skill": crew_skill, "doctrine": doctrine}
    labels, sides = _labelled(designs)
    forces = [Force.entered(side, orders, book, allow_invalid) for side in sides]
    names = [force.name if label is None else str(label) for label, force in zip(labels, forces, strict=True)]
    if buyer_for := purse_if_any(budget_mcr, max_count, min_jump):
        forces = [force.for_budget(buyer_for(force.tl, force.first.book)) for force in forces]
    by_name = dict(zip(made_distinct(names), forces, strict=True))
    if len(by_name) < len(forces):
        raise InputError("some entrants' names can't be told apart: name them with a dict")
    rulebook, (first, second) = ring.rulebook(forces), np.triu_indices(len(forces), 1)
    tally = ring.fight(rulebook, forces, np.column_stack([first, second]), trials)
    wins = np.zeros((len(forces), len(forces)), np.int64)
    wins[first, second], wins[second, first] = tally.wins, tally.losses
    return Tournament(by_name, wins, trials, ring.seed, rulebook, budget_mcr)


def _labelled(designs: Any) -> tuple[list[Hashable], list[FleetLike]]:
    """Return the entrants, with the names that they are given, if any."""
    if isinstance(designs, pd.DataFrame):
        return _rows(designs)
    if isinstance(designs, str | PathLike) or not isinstance(designs, Iterable):
        raise InputError(f"expected a list of designs, a dict of them or a study's frame, not {type(designs).__name__}")
    sides = list(islice(designs.values() if isinstance(designs, Mapping) else designs, MAX_ENTRANTS + 1))
    _check_entrants(len(sides))
    return list(designs) if isinstance(designs, Mapping) else [None] * len(sides), sides


def _check_entrants(number: int) -> None:
    if not 2 <= number <= MAX_ENTRANTS:
        found = "more" if number > MAX_ENTRANTS else number
        raise InputError(f"a tournament takes from 2 to {MAX_ENTRANTS:,} legal designs, and this has {found}")


def _rows(frame: pd.DataFrame) -> tuple[list[Hashable], list[FleetLike]]:
    """Return a study's legal designs, each named by the choices that set it apart."""
    if (memo := recall(frame)) is None:
        raise InputError(
            "this frame doesn't remember its base design: give a list of designs, "
            'such as [hg.pick(frame, label, base=...) for label in frame.index] or hg.library()["name"]'
        )
    frame = frame[frame["valid"]].reset_index(drop=True) if "valid" in frame else frame.reset_index(drop=True)
    _check_entrants(len(frame))
    designs = [pick(frame, label) for label in frame.index]
    if len({design.name for design in designs}) == len(designs):
        return [None] * len(designs), [*designs]
    varied = [each.column for each in memo.varied if frame[each.column].nunique(dropna=False) > 1]
    labels = [
        ", ".join(choice_in_words(str(name), each) for name, each in row.items())
        for row in frame[varied].to_dict("records")
    ]
    return [*labels] if varied else [None] * len(designs), [*designs]
