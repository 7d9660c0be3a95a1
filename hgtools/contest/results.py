"""What comes of a simulated fight, under any rules."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hgtools.contest.telling import Told, odds_in_words
from hgtools.contest.trials import CONFIDENCE, WINNERS, interval
from hgtools.dice.arguments import whole_number
from hgtools.errors import InputError
from hgtools.fleets.sheet import by_reason

ENDINGS = ("destroyed", "disabled", "captured", "escaped", "stalemate")


class Story(str):
    """Text that a notebook shows as it is written."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def _with_shares(counts: pd.Series[int], trials: int, confidence: float) -> pd.DataFrame:
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise InputError(f"confidence: expected a share between 0 and 1, such as 0.95, not {confidence!r}")
    low, high = interval(counts.to_numpy(), trials, confidence)
    return pd.DataFrame({"trials": counts, "share": counts / trials, "low": low, "high": high})


@dataclass(frozen=True, repr=False, eq=False)
class Result(Told):
    """The trials of a fight between side a and side b."""

    trials: pd.DataFrame
    """A row for each trial. `ending` and `cause` say what became of the loser."""
    sides: tuple[str, str]
    seed: int
    """Give it again for the same trials."""
    ships: pd.DataFrame
    """A row for each ship or squadron: the share of trials in which it met each fate, and its mean Hull left."""
    damage: pd.DataFrame
    """A row for each side's weapons: in a mean trial, their attacks, the damage done, and what stopped the rest."""
    not_modelled: tuple[str, ...]
    """What the ships have that bears on combat and played no part."""
    tell: Callable[[int], list[str]]

    def summary(self, confidence: float = CONFIDENCE) -> pd.DataFrame:
        """Return each side's share of the wins, and the draws, with confidence intervals."""
        counts = self.trials["winner"].value_counts(sort=False).rename(index=str)
        frame = _with_shares(counts.set_axis(pd.Index(WINNERS, name="winner")), len(self.trials), confidence)
        frame.insert(0, "name", [*self.sides, "draw"])
        return frame

    def endings(self, confidence: float = CONFIDENCE) -> pd.DataFrame:
        """Return the share of each way that the fight ended."""
        grouped = self.trials.groupby(["winner", "ending", "cause"], observed=True)["rounds"]
        return _with_shares(grouped.size(), len(self.trials), confidence).assign(mean_rounds=grouped.mean())

    def survival(self) -> pd.DataFrame:
        """Return the share of trials in which each side is still unbeaten at the end of each round."""
        trials = self.trials
        rounds, undecided = trials["rounds"].to_numpy(), trials["ending"] == "stalemate"
        shares = {}
        for side in WINNERS[:2]:
            beaten = ((trials["winner"] != side) & ~undecided).to_numpy()
            shares[side] = 1 - np.bincount(rounds[beaten], minlength=rounds.max() + 1).cumsum() / len(trials)
        return pd.DataFrame(shares).rename_axis("round")

    def log(self, trial: int = 0) -> Story:
        """Return one of the trials, by its label in `trials`, told round by round."""
        trial = whole_number("trial", trial, 0, len(self.trials) - 1)
        return Story("\n".join([f"{self.headline}: trial {trial:,} of seed {self.seed}", *self.tell(trial)]))

    @property
    def headline(self) -> str:
        return " against ".join(self.sides)

    def lines(self) -> list[str]:
        """Return the result in words."""
        lines = [f"{self.headline}: {len(self.trials):,} trials, seed {self.seed}"]
        endings = self.endings().reset_index()
        for winner, row in self.summary().iterrows():
            if winner == "draw" and not row["trials"]:
                continue
            who = "Draws" if winner == "draw" else f"{row['name']} wins"
            lines.append(f"{who} {odds_in_words(row['share'], row['low'], row['high'])}")
            for _, way in endings[endings["winner"] == winner].sort_values("share", ascending=False).iterrows():
                how = way["ending"] if way["ending"] == way["cause"] else f"{way['ending']} ({way['cause']})"
                share = "<0.1%" if way["share"] < 0.0005 else f"{way['share']:.1%}"
                lines.append(f"  {share:>6}  {how}, in {way['mean_rounds']:.1f} rounds")
        return lines + self._losses_in_words() + self.omissions()

    def _losses_in_words(self) -> list[str]:
        return []

    def _notes(self) -> tuple[str, ...]:
        return self.not_modelled

    def omissions(self) -> list[str]:
        """Return what isn't modelled, in words."""
        return ["Not modelled:", *(f"  {note}" for note in self._notes())] if self.not_modelled else []

    def tables(self) -> dict[str, pd.DataFrame]:
        """Return every table but the trials."""
        shares = {"summary": self.summary().reset_index(), "endings": self.endings().reset_index()}
        return shares | {"ships": self.ships, "damage": self.damage}


@dataclass(frozen=True, repr=False, eq=False)
class FleetResult(Result):
    """The trials of a fleet battle."""

    fleets: pd.DataFrame
    """A row for each side: its ships and carried craft, and their tons and price."""
    losses: pd.DataFrame
    """A row for each side's classes: how many are lost in a mean trial, and in all but one in twenty at each end."""

    def tables(self) -> dict[str, pd.DataFrame]:
        return super().tables() | {"fleets": self.fleets.reset_index(), "losses": self.losses}

    def _losses_in_words(self) -> list[str]:
        lines = []
        for side, fleet in self.fleets.iterrows():
            lines.append(f"{fleet['name']} ({fleet['tons']:,.0f} tons, MCr{fleet['mcr']:,.1f}) loses, on average")
            for row in self.losses[self.losses["side"] == side].to_dict("records"):
                spread = f" (mostly {row['low']:,} to {row['high']:,})" if row["low"] < row["high"] else ""
                lines.append(f"  {row['lost']:6,.1f}  of {row['count']:,} x {row['class']}{spread}")
        return lines

    def _notes(self) -> tuple[str, ...]:
        # Most notes are true of several classes, so they are given without the class.
        names = sorted(set(self.losses["design"]), key=len, reverse=True)
        return by_reason(
            next(note.removeprefix(f"{name}, ") for name in names if note.startswith(f"{name}, "))
            for note in self.not_modelled
        )
