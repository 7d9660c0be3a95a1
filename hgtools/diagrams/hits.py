"""What a run of hits knocks out (Warships pp. 25-27, 102, 110)."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from hgtools.diagrams.placing import Layout
from hgtools.diagrams.zones import aspect_named
from hgtools.dice.arguments import seed_from, whole_number
from hgtools.dice.distribution import Distribution
from hgtools.dice.rolls import Bank, Rolls
from hgtools.ledger.arrays import Array
from hgtools.parallel.running import run, worker_count

MAX_HITS = 10_000
MAX_DEPTH = 100
MAX_TRIALS = 100_000_000
_BLOCK_TRIALS = 25_000


@dataclass(frozen=True)
class _Attack:
    die: Bank
    onward: Array
    """For each zone, the zones that a hit on it tries, in order."""
    targets: Array
    """The number in each zone."""
    hits: int
    depth: int
    seed: int
    systems: list[list[tuple[int, Array]]]
    """For each system, its zones, with the share of it that is lost after each number of hits there."""


def _destroyed(attack: _Attack, stream: int, trials: int) -> Array:
    """Return the number of targets destroyed in each zone of each trial, zone by zone."""
    rolls, lanes, only = Rolls(attack.seed, stream), np.arange(trials), np.zeros(trials, np.intp)
    left = np.repeat(attack.targets, trials)
    for _ in range(attack.hits):
        struck = rolls.of(attack.die, only).astype(np.intp)
        zones, lane, force = struck, lanes, np.full(trials, attack.depth)
        for onward in attack.onward.T:
            cells = onward.take(zones) * trials + lane
            standing = left.take(cells)
            left[cells] = np.maximum(standing - force, 0)
            through = np.flatnonzero(force > standing)
            if not through.size:
                break
            zones, lane, force = zones.take(through), lane.take(through), (force - standing).take(through)
        if through.size == trials and not left.any():
            break
    destroyed: Array = attack.targets[:, None] - left.reshape(-1, trials)
    return destroyed


def _tally(attack: _Attack, block: tuple[int, int]) -> Array:
    """Return, for each system, the trials in which it is hit and in which all of it is, and its summed losses."""
    destroyed = _destroyed(attack, *block)
    sums = []
    for places in attack.systems:
        lost = sum(
            (shares.take(destroyed[zone]) for zone, shares in places[1:]), places[0][1].take(destroyed[places[0][0]])
        )
        sums.append((np.count_nonzero(lost), np.count_nonzero(lost > 1 - 1e-9), lost.sum()))
    return np.array(sums)


def knocked_out(
    layout: Layout,
    hits: int,
    aspect: str,
    *,
    depth: int,
    area: bool,
    trials: int,
    seed: int | None,
    workers: int | None,
) -> pd.DataFrame:
    aspect, plan = aspect_named(aspect), layout.plan
    trials = whole_number("trials", trials, 1, MAX_TRIALS)
    targets = np.array([sum(item.targets for item in items) for items in layout.order])
    shares: dict[tuple[str, str], dict[int, Array]] = {}
    whole_ship, zones = {}, range(len(plan.zones))
    for zone, items in enumerate(layout.order):
        before = 0
        for item in items:
            key = item.part.name, item.part.category
            gone = np.clip(np.arange(targets[zone] + 1) - before, 0, item.targets) / item.targets
            shares.setdefault(key, {})[zone] = shares.get(key, {}).get(zone, 0) + gone * (item.size or item.pieces)
            whole_ship[key], before = item.part.whole_ship, before + item.targets
    sizes = {key: sum(each[-1] for each in places.values()) for key, places in shares.items()}
    reach = len(zones) if layout.anatomy.bleeds_through or area else 1
    attack = _Attack(
        Bank([Distribution.of(plan.struck(aspect), np.full(plan.die, 1 / plan.die))]),
        np.array([plan.onward(aspect, zone)[:reach] for zone in zones]),
        targets,
        whole_number("hits", hits, 0, MAX_HITS),
        whole_number("depth", depth, 1, MAX_DEPTH),
        seed_from(seed),
        [[(zone, each / sizes[key]) for zone, each in places.items()] for key, places in shares.items()],
    )
    blocks = ((at, min(_BLOCK_TRIALS, trials - start)) for at, start in enumerate(range(0, trials, _BLOCK_TRIALS)))
    tallies = run(
        partial(_tally, attack),
        blocks,
        workers=worker_count(workers),
        size=lambda each: each[1],
        total=trials,
        unit="trials",
    )
    hit, destroyed, lost = (sum(tallies, np.zeros((len(shares), 3))) / trials).T
    frame = pd.DataFrame(
        {
            "category": [category for _, category in shares],
            "zones": [" ".join(plan.names[zone] for zone in places) for places in shares.values()],
            "hit": hit,
            "knocked_out": np.where([whole_ship[key] for key in shares], hit, destroyed),
            "share_lost": lost,
        },
        index=pd.Index([name for name, _ in shares], name="system"),
    )
    return frame.sort_values(["hit", "share_lost"], ascending=False, kind="stable")
