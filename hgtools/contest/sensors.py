"""`hg.detection` and `hg.hand_offs`: the odds of finding a ship, and who can be told (pp. 26, 76-78)."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from hgtools.campaign.arguments import worksheet_of
from hgtools.combat import operations, sensing
from hgtools.combat.armament import batteries
from hgtools.combat.operations import Software
from hgtools.combat.sensing import Emissions
from hgtools.combat.tables import SHORT, figures
from hgtools.dice.arguments import whole_number
from hgtools.dice.checks import AVERAGE, chance
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.model import MAX_RATING, Named
from hgtools.ships.worksheet import Worksheet


def _running(ship: Worksheet) -> Software:
    return operations.load_software(ship, batteries(ship), ship.processing)


def detection(
    searcher: DesignLike,
    target: DesignLike,
    *,
    skill: int | None = None,
    thrust: int | None = None,
    rules: Rules = None,
) -> pd.DataFrame:
    """Return the chance that one check pinpoints a ship: a row for each thing that it may be doing, a column a range.

    Each row adds to the one above. The last two, for a ship with stealth, are for finding it again once it has
    slipped away. `thrust` is what the target uses, by default all that it has. At Far range nothing can be pinpointed.
    """
    ship, hidden = (worksheet_of(load(each, rules)) for each in (searcher, target))
    skills = {} if skill is None else {"sensor_operator": whole_number("skill", skill, -3, 15)}
    if thrust is None:
        thrust = int(sum(operations.drive_thrusts(hidden, _running(hidden))))
    moving = Emissions(thrust=whole_number("thrust", thrust, 0, 2 * MAX_RATING))
    searching = replace(moving, active_sensors=True, extended_array=_has_extended_array(hidden))
    cases = {
        "powered down": (Emissions(power_plant=False), False),
        "drifting": (Emissions(), False),
        "under thrust": (moving, False),
        "active sensors": (searching, False),
        "transponder": (replace(searching, transponder=True), False),
    }
    signature = sensing.signature(hidden)
    if signature.stealth_dm < 0:
        cases |= {"again, gone dark": (Emissions(), True), "again, fighting": (replace(searching, firing=True), True)}
    own_dm = operations.sensor_dm(ship, _running(ship), skills)
    dms = [int(own_dm + sensing.detection_dm(ship.book, ship.tl, signature, *case)) for case in cases.values()]
    targets = dict.fromkeys(ship.book.range_bands.names, AVERAGE) | {
        "very distant": figures(ship.book).very_distant_target
    }
    chances = {band: [chance(dm, needed) for dm in dms] for band, needed in targets.items()}
    return pd.DataFrame({"dm": dms} | chances | {"far": 0.0}, pd.Index(list(cases), name="target"))


def _has_extended_array(ship: Worksheet) -> bool:
    return bool(operations.has_system(ship, "extended array", "rapid-deployment extended array"))


def hand_offs(
    host: DesignLike, friends: DesignLike | Sequence[DesignLike], range: str = "long", *, rules: Rules = None
) -> pd.DataFrame:
    """Return which of its friends, in the order given, a ship can share a contact with at a range.

    Each ship's spare Bandwidth is what its combat software leaves.
    """
    ship = worksheet_of(load(host, rules))
    book, software = ship.book, _running(ship)
    band = book.range_bands[Named("range", lambda book: book.range_bands).match(str(range), book)].code
    networked = software.runs("Battle Network") and band <= SHORT + software.rating("Battle Network")
    factor = figures(book).core_hand_off_factor if book.computers[ship.computer].core else 1
    limit = sensing.hand_off_limit(software.spare_bandwidth, factor, networked)
    designs = [load(each, rules) for each in (friends if isinstance(friends, list | tuple) else [friends])]  # type: ignore[arg-type]
    spare = pd.Series([int(_running(worksheet_of(each)).spare_bandwidth) for each in designs], dtype=int)
    receives = (spare > 0) & ((spare > 0).cumsum() <= limit)
    return pd.DataFrame({"ship": [each.name for each in designs], "spare_bandwidth": spare, "receives": receives})
