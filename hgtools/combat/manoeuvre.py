"""Initiative and the manoeuvre step (Core Rulebook; pp. 46-47, 62)."""

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.combat import tables
from hgtools.combat.roster import stacked
from hgtools.combat.state import Battles, Fate, among
from hgtools.combat.tables import BAND_COUNT, GONE, MOST_THRUST, THRUST_SPAN
from hgtools.dice.checks import AVERAGE
from hgtools.ledger.arrays import Array

_WORTH_A_CHECK = 2
"""The DM from which a check that can backfire, Tactics or Leadership, helps on average."""


def roll_initiative(b: Battles) -> None:
    ships, kind, size = b.ships, b.kind, b.kind.size
    score = b.rolls.two_d(size) + (ships.pilot + ships.initiative_dm)[kind] + b.thrust
    if (ships.tactics_dm >= _WORTH_A_CHECK).any():
        score += (b.rolls.two_d(size) + ships.tactics_dm[kind] - AVERAGE) * (ships.tactics_dm >= _WORTH_A_CHECK)[kind]
    b.note("initiative", among(b.active), score=score[b.active])
    b.initiative = score + (b.thrust + b.rolls.share(size)) / 1000  # Ties go to the higher Thrust, then by lot.
    _rank(b, b.initiative)


def improve_initiative(b: Battles) -> None:
    """A leader's Effect changes the order for the next round."""
    leadership = b.ships.leadership[b.kind] + b.dm
    _rank(b, b.initiative + (b.rolls.two_d(b.kind.size) + leadership - AVERAGE) * (leadership >= _WORTH_A_CHECK))


def _rank(b: Battles, scores: Array) -> None:
    by_place = scores.reshape(2 * b.places, -1)
    rank = np.zeros(by_place.shape, np.int8)
    for place, score in enumerate(by_place):
        rank[:place] += score > by_place[:place]
        rank[place + 1 :] += score >= by_place[place + 1 :]
    b.rank = rank.ravel()


def _carriers(b: Battles, units: Array) -> Array:
    return units + (b.carrier[units] - b.place[units]) * b.lanes  # type: ignore[no-any-return]


def launch_craft(b: Battles) -> None:
    """Launch the squadrons that are ready. Those still aboard a ship that is out of the fight share its fate."""
    aboard = among((b.fate == Fate.ABOARD) & b.running)
    carriers = _carriers(b, aboard)
    gone = b.fate[carriers] != Fate.FIGHTING
    b.fate[aboard[gone]] = b.fate[carriers[gone]]
    b.launch_round[aboard] += b.unaware[carriers]
    ready = aboard[~gone & (b.launch_round[aboard] <= b.round)]
    b.fate[ready], b.active[ready] = Fate.FIGHTING, True
    b.note("launched", ready)


def _choose_moves(b: Battles) -> Array:
    """Return the Thrust that each unit spends on the range: above zero to open it.

    Each aims for its wanted band, and allows for its foe pulling the other way. Two that want the same share the work.
    """
    band, thrust = b.towards_foe(b.band), b.thrust * (b.active & ~b.unaware)
    journey = b.roster.book.derived(tables.journeys)[band * BAND_COUNT + b.wanted_band]
    wish = (journey - b.towards_foe(b.progress)) * (journey != 0)
    wish[b.wanted_band == GONE] = 2 * MOST_THRUST
    their_wish, their_thrust = wish[b.quarry], thrust[b.quarry]
    move = wish - np.sign(their_wish - wish) * their_thrust
    agreed = among((wish == their_wish) & (wish != 0))
    share = abs(wish[agreed]) * thrust[agreed] / (thrust[agreed] + their_thrust[agreed]).clip(1)
    move[agreed] = np.ceil(share) * np.sign(wish[agreed])
    return np.maximum(np.minimum(move, thrust), -thrust)  # type: ignore[no-any-return]


def move(b: Battles) -> Array:
    """Change the ranges, and spend what Thrust is left. Return the change in each band."""
    b.move = _choose_moves(b)
    if b.has.reaction_drives:
        _burn(b)
    b.spare_thrust = (b.thrust - abs(b.move)) * (b.active & ~b.unaware)
    if b.has_craft:
        aboard = among(b.fate == Fate.ABOARD)
        b.move[aboard] = b.move[_carriers(b, aboard)]
    bands, left = b.roster.book.derived(tables.moves)
    move = b.move.astype(np.int16)
    position: Array = b.band * np.int16(THRUST_SPAN)
    for part in (b.progress, b.of_enemies(move), move + MOST_THRUST):
        position += part
    band, b.progress = bands.take(position), left.take(position)
    change: Array = band - b.band
    b.band = band
    if b.switches.surplus_thrust == "lost":
        b.progress *= change == 0
    b.note("moved", b.units)
    _aid_gunners(b)
    return change


def _aid_gunners(b: Battles) -> None:
    """A pilot whose check helps on average gives a point of spare Thrust to the gunners, unless the ship is running."""
    units = among((b.spare_thrust > 0) & (b.pilot_dm > 0) & (b.gun_share > 0) & ~b.fleeing)
    units = units[(b.spare_thrust[units] > 1) | (b.rate[b.quarry[units]] == 0)]
    effect = b.rolls.two_d(units.size) + b.pilot_dm[units] - AVERAGE
    b.aid_dm[:] = 0
    b.aid_dm[units] = tables.task_chain_dm(b.roster.book, effect)
    b.spare_thrust[units] -= 1


def _g_table(book: Book) -> Row:
    columns = ("from_g", "check_target", "checks_a_round", "pilots_pass", "pilot_adds", "dm", "failure_dm")
    return stacked([{name: getattr(row, name) for name in (*columns, "blackout_effect")} for row in book.g_loc])


def _burn(b: Battles) -> None:
    """Use reaction fuel for Thrust beyond the manoeuvre drive's, and check how the crew bears it (p. 47)."""
    table, g = b.roster.book.derived(_g_table), (abs(b.move) - b.compensated_thrust).clip(0)
    b.reaction_fuel -= g
    b.stale |= (g > 0) | (b.strain_dm != b.lasting_strain_dm)
    b.strain_dm = b.lasting_strain_dm.copy()
    units = among((g >= table.from_g[0]) & ~b.ships.is_drone[b.kind])
    row, kind = np.searchsorted(table.from_g, g[units], side="right") - 1, b.kind[units]
    dm = b.rules.seated_g_dm + table.pilot_adds[row] * b.ships.pilot[kind].clip(0) - table.check_target[row]
    worst = np.full(units.size, 12)
    for check in range(table.checks_a_round[row].max(initial=0)):
        worst = np.where(check < table.checks_a_round[row], np.minimum(worst, b.rolls.two_d(units.size)), worst)
    effect = np.where(table.pilots_pass[row] & b.ships.all_pilots[kind], 0, worst + dm)
    b.lasting_strain_dm[units] = lasting = np.minimum(b.lasting_strain_dm[units], table.failure_dm[row] * (effect < 0))
    b.strain_dm[units] = np.minimum(lasting, table.dm[row])
    out = units[effect <= table.blackout_effect[row]]
    b.conscious_from[out] = b.round + b.rolls.d3(out.size)
    b.note("strained", units, g=g[units], dm=b.strain_dm[units])
    b.note("blackout", out)
