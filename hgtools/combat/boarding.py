"""Boarding: making contact, and the fight for the ship (Core Rulebook; pp. 57, 125-130)."""

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.combat import criticals
from hgtools.combat.roster import stacked
from hgtools.combat.state import NOBODY, Battles, Fate, among
from hgtools.combat.tables import ADJACENT
from hgtools.dice.checks import AVERAGE
from hgtools.ledger.arrays import Array


def _results(book: Book) -> Row:
    columns = ("roll", "special", "dm", "hull_dice", "wait_dice", "meaning")
    return stacked([{name: getattr(row, name) for name in columns} for row in book.boarding_results])


def make_contact(b: Battles) -> None:
    """Boarders at Adjacent range try to dock with or grapple a prize that can't outfly them."""
    alongside = b.hunting & b.active & ~b.grappled & (b.towards_foe(b.band) == ADJACENT) & (b.wanted_band == ADJACENT)
    units = among(alongside)
    for turn in b.in_turns(b.quarry[units]):
        boarder = units[turn]
        prize = b.quarry[boarder]
        free = b.active[prize] & ~b.grappled[prize] & ~b.grappled[boarder] & (b.thrust[boarder] > b.thrust[prize])
        boarder, prize = boarder[free], prize[free]
        made = _try_contact(b, boarder, prize)
        b.note("docking", boarder, target=prize, made=made)
        _go_aboard(b, boarder[made], prize[made], 0)


def _opposed(b: Battles, dm: Array) -> Array:
    """Return the margin by which one roll of 2D, with a DM, beats another."""
    margin: Array = b.rolls.two_d(dm.size) + dm
    margin -= b.rolls.two_d(dm.size)
    return margin


def _try_contact(b: Battles, units: Array, prize: Array) -> Array:
    ships, rules, kind, theirs = b.ships, b.rules, b.kind[units], b.kind[prize]
    two_d, size = b.rolls.two_d, units.size
    links = ships.linkage[kind] & (ships.tons[theirs] <= rules.linkage_most_tons)
    links &= ships.tons[kind] >= rules.linkage_least_share * ships.tons[theirs]
    # A ship under way is docked with by an opposed check, or outflown and then grappled (p. 57).
    opposed = _opposed(b, b.pilot_dm[units] - b.pilot_dm[prize])
    lead: Array = b.spare_thrust[units] - b.spare_thrust[prize]
    lead += opposed
    grapple: Array = (ships.gunner + ships.linkage_dm)[kind] + b.dm[units]
    grapple += two_d(size) + lead
    caught = np.where(links, (lead > 0) & (grapple >= AVERAGE), opposed + rules.resisted_docking_dm > 0)
    # One that can't run may tumble, once, if it has Power; the tumble dies away as the boarder works on it (p. 129).
    adrift = b.thrust[prize] == 0
    effect = two_d(size) + b.pilot_dm[prize] - rules.tumble_target
    can_tumble = adrift & (b.program[prize] < b.roster.size) & ~np.asarray(b.roster.targets.is_station)[theirs, 0]
    begun = np.where(effect >= 0, b.rolls.d3(size) + effect, 1) * can_tumble
    b.tumble[prize] = tumble = np.where(b.tumble[prize] == NOBODY, begun, (b.tumble[prize] - 1).clip(0))
    b.note("tumble", prize[tumble > 0], severity=tumble[tumble > 0])
    docking_dm: Array = rules.linkage_contact_dm * links - tumble
    docking_dm += b.pilot_dm[units]
    docked = two_d(size) + docking_dm >= AVERAGE
    return np.where(adrift, docked, caught)


def _go_aboard(b: Battles, units: Array, prize: Array, dm: int) -> None:
    b.boarding_foe[units], b.boarding_dm[units], b.securing[units] = b.place[prize], dm, False
    b.boarding_due[units], b.foe[units] = b.round + b.rolls.two_d(units.size), b.place[prize]
    b.face_foes()
    for ships in (units, prize):
        b.grappled[ships] = b.stale[ships] = True
    b.anyone_grappled |= bool(units.size)


def _cast_off(b: Battles, units: Array, prize: Array) -> None:
    b.boarding_foe[units] = NOBODY
    for ships in (units, prize):
        b.grappled[ships], b.stale[ships] = False, True


def _advantage(b: Battles, units: Array, prize: Array) -> Array:
    """Return the boarders' DMs less the defenders'.

    Marines of a higher TL have the better armour, an armoury gives the better weapons, and marines outfight any crew.
    """
    ships, rules, kind, theirs = b.ships, b.rules, b.kind[units], b.kind[prize]
    gear = np.sign(ships.troop_tl[kind] - ships.troop_tl[theirs]) + ships.armoury[kind] - ships.armoury[theirs]
    skill = np.sign(ships.troop_skill[kind] - ships.troop_skill[theirs])
    attackers, defenders = b.boarders[units], ships.people[theirs]

    def outnumber(more: Array, fewer: Array) -> Array:
        greater = rules.boarding_numbers_dm * (more >= rules.boarding_numbers_ratio * fewer)
        return np.where(more >= rules.boarding_horde_ratio * fewer, rules.boarding_horde_dm, greater)  # type: ignore[no-any-return]

    ours = rules.boarding_gear_dm * gear + rules.boarding_skill_dm * skill + ships.breaching_dm[kind]
    defence = (
        rules.boarding_no_marines_dm * (ships.marines[theirs] == 0) + rules.booby_trap_dm * ships.booby_traps[theirs]
    )
    return ours + outnumber(attackers, defenders) - outnumber(defenders, attackers) - defence  # type: ignore[no-any-return]


def fight_aboard(b: Battles) -> None:
    """Roll on the Boarding Actions table for each boarding whose time has come."""
    units = among((b.boarding_foe != NOBODY) & b.running)
    prize = b.enemy_at(b.boarding_foe[units], units)
    over = ~(b.active[units] & b.active[prize])
    _cast_off(b, units[over], prize[over])
    due = ~over & (b.boarding_due[units] <= b.round)
    rolling = due & ~b.securing[units]
    _roll(b, units[rolling], prize[rolling])
    won = b.securing[units] & ~over & (b.boarding_due[units] <= b.round) & b.active[prize]
    b.retire(prize[won], Fate.BOARDED)
    _cast_off(b, units[won], prize[won])


def _roll(b: Battles, units: Array, prize: Array) -> None:
    table = b.roster.book.derived(_results)
    margin = _opposed(b, _advantage(b, units, prize) + b.boarding_dm[units])
    row = (table.roll.searchsorted(margin, side="right") - 1).clip(0)
    lost = criticals.lose_hull(b, prize, b.rolls.many_d(table.hull_dice[row]))
    b.other_damage["boarding"] += np.bincount(b.kind[prize], lost, b.roster.size)
    b.note("boarding", units, target=prize, margin=margin, meaning=table.meaning[row], lost=lost)
    criticals.wreck(b, prize)
    kept = b.boarding_dm[units] if b.switches.boarding_bonus == "cumulative" else 0
    b.boarding_dm[units] = kept + table.dm[row]
    b.boarding_due[units] = b.round + b.rolls.many_d(table.wait_dice[row])
    b.securing[units] = table.special[row] == "captured"
    routed = table.special[row] == "routed"
    beaten = routed | (table.special[row] == "repelled")
    b.boarders[units[beaten]] = 0
    _cast_off(b, units[beaten], prize[beaten])
    counter = routed & (b.ships.marines[b.kind[prize]] > 0) & b.active[prize]
    b.note("counter-boarding", prize[counter], target=units[counter])
    _go_aboard(b, prize[counter], units[counter], int(table.dm[0]))
