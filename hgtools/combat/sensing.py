"""The DMs for detecting a ship (pp. 14, 26, 76-78). Any `Value` may be an array."""

from dataclasses import dataclass

from hgtools.catalogue.book import Book
from hgtools.combat.operations import has_system
from hgtools.combat.tables import figures
from hgtools.ledger.arrays import Flag, Value, at_least, at_most, plus, where
from hgtools.ships.worksheet import Worksheet


@dataclass(slots=True)
class Signature:
    """What a ship shows to sensors, whatever it is doing."""

    tl: Value
    tons: Value
    stealth_dm: Value
    hidden_drive: Flag


@dataclass(slots=True)
class Emissions:
    """What a ship is doing that gives it away."""

    thrust: Value = 0
    active_sensors: Flag = False
    power_plant: Flag = True
    transponder: Flag = False
    extended_array: Flag = False
    firing: Flag = False
    severity: Value = 0


def signature(ship: Worksheet) -> Signature:
    stealth_dm = sum(int(row.sensor_dm) for row in ship.hull_options)
    return Signature(ship.tl, ship.tons, stealth_dm, has_system(ship, "concealed manoeuvre drive"))


def stealth_dm(own_tl: Value, target: Signature) -> Value:
    """Return the DM to detect or lock on to a ship for its coating, and for its lead in TL if it has one."""
    return where(target.stealth_dm < 0, plus(target.stealth_dm, at_most(own_tl - target.tl, 0)), 0)


def detection_dm(book: Book, own_tl: Value, target: Signature, doing: Emissions, regaining: Flag) -> Value:
    """Return the DMs of the Initial Detection table or, for a ship that has slipped away, the Stealthed Ships table."""
    rules = figures(book)
    huge = where(target.tons >= rules.huge_ship_tons, rules.huge_ship_dm, 0)
    at_first = where(doing.power_plant, rules.power_plant_detection_dm, 0)
    afterwards = plus(where(doing.firing, rules.firing_detection_dm, 0), doing.severity)
    return plus(
        at_least(own_tl - target.tl, 0),
        stealth_dm(own_tl, target),
        where(target.tons >= rules.vast_ship_tons, rules.vast_ship_dm, huge),
        where(target.hidden_drive, 0, doing.thrust),
        where(doing.active_sensors, rules.active_sensors_dm, 0),
        where(doing.transponder, rules.transponder_dm, 0),
        where(doing.extended_array, rules.extended_array_dm, 0),
        where(regaining, afterwards, at_first),
    )


def hand_off_limit(spare_bandwidth: Value, factor: Value, networked: Flag) -> Value:
    """Return how many ships one can share a contact with. Each of them needs a point of Bandwidth too."""
    return where(networked, 10**6, at_least(spare_bandwidth, 0) * factor)
