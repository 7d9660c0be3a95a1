"""Who can see whom: first contact, losing a stealthed ship, and hand-offs (pp. 76-78)."""

import numpy as np

from hgtools.combat import sensing
from hgtools.combat.sensing import Emissions, Signature
from hgtools.combat.state import NOBODY, Battles, among
from hgtools.dice.checks import AVERAGE
from hgtools.ledger.arrays import Array


def signatures_of(b: Battles, units: Array) -> Signature:
    known, kind = b.roster.signatures, b.kind[units]
    return Signature(*(np.asarray(each)[kind] for each in (known.tl, known.tons, known.stealth_dm, known.hidden_drive)))


def lose_stealthed(b: Battles, band_change: Array) -> None:
    """A stealthed ship must be found again when the range opens."""
    moved = band_change > 0 if b.switches.reacquire == "range opens" else band_change != 0
    slipped = moved & b.of_enemies((np.asarray(b.roster.signatures.stealth_dm) < 0)[b.kind])
    b.detects &= ~slipped
    b.anyone_hidden |= bool(slipped.any())


def search(b: Battles, regaining: bool) -> None:
    """Each ship tries to detect the enemies that it has lost, or those that nobody has found, and tells its side."""
    sought = b.active & (b.ever_seen == regaining)
    foe, units = (~b.detects & b.active & b.of_enemies(sought) & (b.band <= b.sight)).nonzero()
    target = b.enemy_at(foe, units)
    # A ship that is running goes dark. Any other is searching with its own active sensors.
    fighting = ~b.fleeing[target]
    doing = Emissions(
        thrust=abs(b.move[target]),
        active_sensors=fighting,
        firing=b.rate[target] > 0,
        severity=b.severity[:, target].max(axis=0, initial=0),
    )
    table_dm = sensing.detection_dm(
        b.roster.book, b.ships.tl[b.kind[units]], signatures_of(b, target), doing, regaining
    )
    b.detects[foe, units] = b.rolls.two_d(units.size) + b.sensor_dm[units] + table_dm - b.flicker[target] >= AVERAGE
    before, b.sees = b.sees, b.detects | _handed_off(b) if b.places > 1 else b.detects.copy()
    for place in range(b.places):
        foes = b.enemy_at(place, slice(None))
        changed = among((before[place] != b.sees[place]) & b.active & b.active[foes])
        b.note("contact", changed, target=foes[changed], seen=b.sees[place][changed])
        b.ever_seen[foes[b.sees[place]]] = True
    still_seen = b.sees[b.lock, b.units]
    b.lock[~still_seen] = NOBODY
    b.anyone_hidden = bool((~b.detects & b.running).any())


def _handed_off(b: Battles) -> Array:
    spare = b.roster.spare_bandwidth[b.program]
    networked = b.roster.runs["Battle Network"][b.program]
    limit = sensing.hand_off_limit(spare, b.ships.hand_off_factor[b.kind], networked) * b.active
    given = np.zeros_like(b.detects)
    for place, detects in enumerate(b.detects):
        wanting = ~detects & b.active & (spare > 0)
        queue = wanting.reshape(2, b.places, -1).cumsum(axis=1).ravel()
        given[place] = wanting & (queue <= b.side_total(limit * detects))
    return given


def mark_unaware(b: Battles) -> None:
    """A side does nothing in a first round in which it is surprised, nor until it finds the enemy or is attacked."""
    if b.round == 1 and b.terms.surprised:
        b.unaware = b.side == "ab".index(b.terms.surprised)
        b.note("surprised", among(b.unaware & b.active))
    else:
        b.unaware = np.zeros(b.kind.size, bool)
    if not b.terms.contact:
        found = b.side_total(b.ever_seen, np.logical_or)
        b.unaware |= ~b.opposite(found) & ~b.alerted
        b.note("surprised", among(b.unaware & found & b.active))
        b.alerted = found.copy()
