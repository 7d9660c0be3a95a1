"""Joining the scores of a battle's blocks into its frames."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from hgtools.combat.state import Fate
from hgtools.contest.results import ENDINGS
from hgtools.contest.scoring import BY_FATE, WAYS, Places, Score, Sources
from hgtools.contest.trials import WINNERS

if TYPE_CHECKING:
    from hgtools.contest.fleet_scoring import FleetScore, Scorer

_FATES = {
    "destroyed": [Fate.DESTROYED],
    "disabled": [Fate.DISABLED],
    "captured": [Fate.SURRENDERED],
    "escaped": [Fate.JUMPED, Fate.OUTRAN],
    "unbeaten": [Fate.FIGHTING, Fate.ABOARD],
}
_TAIL = 0.05


def trials_frame(scores: Sequence[Score]) -> pd.DataFrame:
    joined = {name: np.concatenate([each.columns.pop(name) for each in scores]) for name in list(scores[0].columns)}
    way = joined.pop("way")
    endings = np.array([ENDINGS.index(ending) for ending, _ in WAYS], np.int8)
    names = {
        "winner": pd.Categorical.from_codes(joined.pop("winner"), pd.Index(WINNERS)),
        "ending": pd.Categorical.from_codes(endings[way], pd.Index(ENDINGS)),
        "cause": pd.Categorical.from_codes(way, pd.Index([cause for _, cause in WAYS])),
    }
    joined["rounds"] = joined["rounds"].astype(np.int64)
    return pd.DataFrame(names | joined, copy=False).rename_axis("trial")


def ships_frame(places: Places, scores: Sequence[Score], trials: int) -> pd.DataFrame:
    fates = np.sum([each.fates for each in scores], axis=0) / trials
    columns = {
        "side": np.where(places.is_b, "b", "a"),
        "ship": np.array(places.names),
        "hull": places.starting_hull,
        "hull_left": np.sum([each.hull_left for each in scores], axis=0) / trials,
        "unbeaten": fates[:, Fate.FIGHTING] + fates[:, Fate.ABOARD],
    }
    for ending in ENDINGS[:-1]:
        columns[ending] = fates[:, [fate for fate, (way, _) in BY_FATE.items() if way == ending]].sum(axis=1)
    return pd.DataFrame({name: column[columns["ship"] != ""] for name, column in columns.items()})


def damage_frame(sources: Sources, scores: Sequence[Score], trials: int) -> pd.DataFrame:
    """Sum the tallies by side and weapon. Critical hits and boarding are put down to the side that causes them."""
    is_b, rows = sources.kind_is_b, dict[tuple[str, str], dict[str, float]]()
    tallies = {name: np.sum([each.tallies[name] for each in scores], axis=0) / trials for name in scores[0].tallies}
    for arm, weapon in enumerate(sources.arm_names):
        key = WINNERS[int(is_b[sources.arm_kinds[arm]])], str(weapon)
        before = rows.get(key, {})
        rows[key] = {name: before.get(name, 0) + figures[arm] for name, figures in tallies.items()}
    for source in scores[0].other_damage:
        suffered = np.sum([each.other_damage[source] for each in scores], axis=0) / trials
        for side, by_others in zip(WINNERS, (is_b, ~is_b), strict=False):
            rows[side, source] = dict.fromkeys(tallies, 0.0) | {"damage": suffered[by_others].sum()}
    used = sorted(
        (key for key, row in rows.items() if any(row.values())), key=lambda key: (key[0], -rows[key]["damage"])
    )
    figures = np.array([list(rows[key].values()) for key in used]).reshape(-1, len(tallies))
    labels = {"side": [side for side, _ in used], "source": [source for _, source in used]}
    return pd.DataFrame(labels | dict(zip(tallies, figures.T, strict=True)))


def losses_frame(scorer: Scorer, scores: Sequence[FleetScore], trials: int) -> pd.DataFrame:
    frame = pd.DataFrame(list(scorer.classes), columns=["side", "class", "design", "mcr"])
    frame.insert(3, "count", scorer.counts)
    frame["mcr"] *= scorer.counts
    craft = np.sum([each.craft for each in scores], axis=0) / trials
    fates = {ending: craft[:, codes].sum(axis=1) for ending, codes in _FATES.items()}
    below = [np.sum(counts, axis=0).cumsum() / trials for counts in zip(*(each.losses for each in scores), strict=True)]
    return frame.assign(
        lost=fates["destroyed"] + fates["disabled"] + fates["captured"],
        low=[shares.searchsorted(_TAIL, "right") for shares in below],
        high=[shares.searchsorted(1 - _TAIL) for shares in below],
        **fates,
    )
