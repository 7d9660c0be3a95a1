"""The Actions Step and the end of a round: repair, radiation, ion effects, leaving, dispersal and morale."""

import numpy as np

from hgtools.combat.state import NOBODY, Fate, among
from hgtools.combat.tables import GONE
from hgtools.fleets import criticals, readiness
from hgtools.fleets.runs import served
from hgtools.fleets.state import DESTROYED, Battles
from hgtools.fleets.tables import by_score
from hgtools.ledger.arrays import TOLERANCE


def actions_step(b: Battles) -> None:
    criticals.repair(b)
    _irradiate(b)
    _wear_off(b)
    units = b.units[b.fate[b.units] == Fate.FIGHTING]
    readiness.refresh(b, units[b.stale[units]])
    kind = b.kinds[b.kind[units]]
    b.retire(units[(b.weapons_left[units] == 0) & (kind.attacks > 0) & ~kind.carries], Fate.DISABLED)
    b.retire(criticals.beyond_repair(b, units), Fate.DISABLED)
    if b.fleeing.any():
        _escape(b)
    if b.has.craft:
        _follow_carriers(b)
    if b.dispersing.any():
        disperse(b)
    if b.switches.morale == "yes":
        _check_morale(b)


def _irradiate(b: Battles) -> None:
    units = among(b.irradiated > 0)
    b.exposures[units] += b.irradiated[units] if b.switches.radiation == "per attack" else 1
    b.irradiated[units], b.stale[units] = 0, True
    units = units[b.fate[units] == Fate.FIGHTING]
    exposures = b.exposures[units]
    b.note("irradiated", units, exposures=exposures)
    b.retire(units[exposures >= b.rules.disabling_exposures], Fate.DISABLED)
    systems, which = b.systems_of(units)
    spared = b.arms.spared[b.arm[systems]]
    lost = (spared >= 0) & (spared < by_score(b.book, "fleet_radiation", "systems_lost", exposures)[which])
    readiness.set_condition(b, systems[lost], DESTROYED)


def _wear_off(b: Battles) -> None:
    b.stale |= b.software_back == b.round + 1
    if b.has.globes:
        b.globe_points[:] = 0
    if b.has.ion:
        hull = b.kinds.hull_each[b.kind] * np.maximum(b.craft, 1)
        effect = np.minimum(b.ion[1] // hull, b.rules.most_ion_effect)
        b.stale |= effect != b.ion[0]
        b.ion[0], b.ion[1], b.ion[2] = effect, b.ion[2], 0
        drained = among((effect > 0) & (b.fate == Fate.FIGHTING))
        b.note("drained", drained, effect=effect[drained])


def _escape(b: Battles) -> None:
    """A detachment is away once no enemy can reach it or gain on it, and a ship once it can jump (p. 122)."""
    count = b.roster.groups
    groups = among(b.fleeing & b.present)
    foes, band, danger = b.groups_of(groups // count ^ 1), b.band[groups], b.danger_band[groups]
    thrust = b.group_thrust[groups, None]
    clear = (band == GONE) | ~b.present[foes] | (danger < 0) | ((band > danger) & (b.group_thrust[foes] <= thrust))
    away = np.zeros(b.present.size, bool)
    away[groups] = clear.all(axis=1) & (thrust[:, 0] > 0)
    for salvos in (each for due in b.salvos.values() for each in due):
        away[b.group[salvos.target[b.fate[salvos.target] == Fate.FIGHTING]]] = False
    units = b.units[b.fate[b.units] == Fate.FIGHTING]
    b.retire(units[away[b.group[units]] & (b.aboard[units] == 0)], Fate.OUTRAN)
    if b.terms.jump_after is not None:
        group = b.group[units]
        b.retire(
            units[b.fleeing[group] & (b.rounds_fled[group] >= b.terms.jump_after) & b.can_jump[units]], Fate.JUMPED
        )
        waiting = units[b.fleeing[group] & b.can_jump[units]]
        b.quiet_rounds[b.side[waiting]] = 0


def _follow_carriers(b: Battles) -> None:
    """Craft still aboard share their carrier's fate. One that jumps takes back what it can, and leaves the rest."""
    units = b.units[b.carrier[b.units] != NOBODY]
    units = units[b.fate[units] <= Fate.ABOARD]
    fate = b.fate[b.carrier[units]]
    b.aboard[units[fate >= Fate.DISABLED]] = 0
    leaving = units[fate == Fate.JUMPED]
    leaving = leaving[b.carrier[leaving].argsort(kind="stable")]
    carrier, flying = b.carrier[leaving], b.craft[leaving]
    recovered = served(carrier, flying, b.kinds.decks[b.kind[carrier]] * b.rounds_fled[b.group[carrier]])
    b.abandoned[leaving] = flying - recovered
    b.note("recovered", leaving[flying > 0], count=recovered[flying > 0], left=(flying - recovered)[flying > 0])
    b.aboard[leaving] += recovered
    b.craft[leaving] = b.hull[leaving] = 0
    b.retire(leaving[b.aboard[leaving] == 0], Fate.SURRENDERED)
    b.retire(leaving, Fate.JUMPED)
    b.retire(units[(fate == Fate.OUTRAN) & (b.aboard[units] > 0)], Fate.OUTRAN)
    b.retire(units[b.craft[units] + b.aboard[units] == 0], Fate.DESTROYED)


def disperse(b: Battles) -> None:
    """Finish the dispersals that are due, and try again where one has failed or has yet to start (p. 122)."""
    due = b.dispersing & b.running & (b.dispersal_ends <= b.round)
    b.quiet_rounds[b.dispersing] = 0
    readiness.mark_stale(b, due)
    done, sides = among(due & b.dispersal_works), among(due & ~b.dispersal_works)
    b.dispersing[done], b.disorder_dm[done] = False, 0
    b.note_sides("dispersed", done)
    leading = b.rolls.two_d(sides.size) + b.commands.leadership[sides] - b.rules.dispersal_leadership_target
    effect = b.rolls.two_d(sides.size) + b.commands.tactics_dm[sides] + leading - b.rules.dispersal_tactics_target
    works, rounds, dm = (
        by_score(b.book, "fleet_dispersal", each, effect) for each in ("succeeds", "rounds_taken", "dm")
    )
    b.dispersal_works[sides], b.dispersal_ends[sides], b.disorder_dm[sides] = works, b.round + rounds, dm
    b.note_sides("dispersal", sides, effect=effect, works=works, rounds=rounds, dm=dm)


def _check_morale(b: Battles) -> None:
    rules, sides = b.rules, b.sides
    lost = among((b.fate >= Fate.DISABLED) & (b.carrier == NOBODY))
    share = b.side_totals(lost) / b.commands.ships + TOLERANCE
    leaderless = b.side_totals(lost[b.muster.is_flagship[lost]])
    flagships = (b.commands.has_flagship - 2 * leaderless)[sides] + leaderless[sides ^ 1]
    dm = rules.flagship_morale_dm * flagships - (share[sides] // rules.morale_loss_share).astype(np.int64)
    dm += share[sides ^ 1] >= rules.morale_victory_share
    roll = b.rolls.two_d(sides.size)
    morale = b.morale.copy()
    morale[sides] = (roll + dm >= rules.heartened_total).astype(np.int64) - (roll + dm <= rules.shaken_total)
    readiness.mark_stale(b, morale != b.morale)
    b.morale = morale
    b.note_sides("morale", sides, roll=roll, dm=dm, change=morale[sides])
