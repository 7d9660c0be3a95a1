"""Reading the engine's outcomes as a user wants them: by trial, by ship and by weapon.

Workers run this, and start sooner for not importing pandas.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.combat import tables
from hgtools.combat.arena import Arena
from hgtools.combat.engine import A_WINS, B_WINS, BOTH_BEATEN, NOBODY_CAN_WIN, OUT_OF_TIME, Outcomes
from hgtools.combat.state import NOBODY, Fate
from hgtools.contest.trials import Block
from hgtools.ledger.arrays import Array

BY_FATE = {
    Fate.DESTROYED: ("destroyed", "destroyed"),
    Fate.DISABLED: ("disabled", "disabled"),
    Fate.BOARDED: ("captured", "boarded"),
    Fate.SURRENDERED: ("captured", "surrendered"),
    Fate.OUTRAN: ("escaped", "outran"),
    Fate.JUMPED: ("escaped", "jumped"),
}
_BY_VERDICT = {NOBODY_CAN_WIN: ("stalemate", "harmless"), OUT_OF_TIME: ("stalemate", "round limit")}
WAYS = [*BY_FATE.values(), *_BY_VERDICT.values(), ("disabled", "unarmed")]
# A fleet that is beaten with ships still in the fight has no weapon left among them.
_WAY_OF_FATE = np.array([list(BY_FATE).index(fate) if fate in BY_FATE else len(WAYS) - 1 for fate in Fate], np.int8)
_LOST = np.isin(list(Fate), [Fate.DESTROYED, Fate.BOARDED, Fate.SURRENDERED])


@dataclass
class Score:
    """Some lanes' results."""

    columns: dict[str, Array]
    """By lane, with names as codes."""
    fates: Array
    """How often the unit in each place met each fate."""
    hull_left: Array
    tallies: dict[str, Array]
    other_damage: dict[str, Array]


@dataclass
class Places:
    """The ships and squadrons of one match-up. An empty place has no name."""

    is_b: Array
    names: Sequence[str]
    starting_hull: Array


@dataclass
class Sources:
    """What the tallies of one match-up are kept by."""

    arm_names: Sequence[str]
    arm_kinds: Array
    kind_is_b: Array


def verdict_columns(verdict: Array, last_fates: Array, rounds: Array) -> dict[str, Array]:
    """`last_fates` is by side and lane: the fate of the last of its own ships to leave the fight."""
    fate = np.select([verdict == A_WINS, verdict == B_WINS], [last_fates[1], last_fates[0]], last_fates.max(axis=0))
    way = np.where(verdict > BOTH_BEATEN, len(BY_FATE) + verdict - NOBODY_CAN_WIN, _WAY_OF_FATE[fate])
    return {"winner": verdict.clip(max=BOTH_BEATEN), "way": way.astype(np.int8), "rounds": rounds}


def is_lost(fate: Array, won: Array) -> Array:
    """Return whether each ship is wrecked or left to the enemy."""
    return _LOST[fate] | ((fate == Fate.DISABLED) & ~won)


def repairs_cr(book: Book, hull_lost: Array, severity: Array, price_cr: Array) -> Array:
    rules = tables.figures(book)
    parts = hull_lost.clip(0) * rules.repair_cr_per_hull_point + severity.clip(0) * rules.repair_cr_per_severity
    return np.minimum(parts, price_cr)  # type: ignore[no-any-return]


def _score(arena: Arena, matchups: Array, outcomes: Outcomes) -> Score:
    shape, verdict = (2, arena.places, -1), outcomes.verdict
    units = {name: figures.reshape(shape) for name, figures in outcomes.units.items()}
    kind, carriers = (each[:, matchups].reshape(shape) for each in (arena.lineups.kinds, arena.lineups.carriers))
    own = (kind >= 0) & (carriers == NOBODY)
    last = (own * (units["out_round"] * len(Fate) + units["fate"])).max(axis=1) % len(Fate)
    columns = verdict_columns(verdict, last, outcomes.rounds)
    won = (verdict == np.array([[A_WINS], [B_WINS]]))[:, None]
    by_side = {
        "hull": units["hull"] * own,
        "criticals": units["criticals"],
        "ammunition": units["rounds_spent"],
        "lost_cr": _credits_lost(arena, units, kind, carriers, won),
    }
    for name, figures in by_side.items():
        columns[f"a_{name}"], columns[f"b_{name}"] = figures.sum(axis=1)
    fates = np.array([np.bincount(each, minlength=len(Fate)) for each in outcomes.units["fate"]])
    return Score(columns, fates, outcomes.units["hull"].sum(axis=1), outcomes.tallies, outcomes.other_damage)


def _credits_lost(arena: Arena, units: dict[str, Array], kind: Array, carriers: Array, won: Array) -> Array:
    """Return the price of whatever is wrecked or left to the enemy, the spare parts for the rest, and ammunition."""
    ships = arena.roster.ships
    price, craft = ships.price_cr[kind], ships.craft[kind]
    lost = is_lost(units["fate"], won)
    craft_lost = craft - units["craft"]
    hull_lost = ships.starting_hull[kind] - units["hull"] - craft_lost * ships.hull_each[kind]
    severity = units["severity"] - arena.roster.starting_criticals.sum(axis=0)[kind]
    repairs = repairs_cr(arena.roster.book, hull_lost, severity, price)
    credits = np.where(lost, price * craft, price * craft_lost + repairs) + units["spent_cr"]
    if arena.roster.book.settings.craft_in_price == "yes":
        credits *= ~((carriers != NOBODY) & np.take_along_axis(lost, carriers.clip(0), axis=1))
    return np.rint(credits * (kind >= 0)).astype(np.int64)  # type: ignore[no-any-return]


def places_in(arena: Arena, names: Sequence[str]) -> Places:
    return Places(
        np.arange(len(names)) >= arena.places, names, arena.roster.ships.starting_hull[arena.lineups.kinds[:, 0]]
    )


def sources_in(arena: Arena) -> Sources:
    roster = arena.roster
    is_b = np.isin(np.arange(roster.size), arena.lineups.kinds[arena.places :])
    return Sources(roster.arms.name[: roster.arm_count], roster.arms.kind, is_b)


def score_block(arena: Arena, block: Block) -> Score:
    matchups = np.zeros(block.trials, np.intp)
    return _score(arena, matchups, arena.fight(matchups, block.rolls()))
