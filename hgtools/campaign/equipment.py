"""What a ship brings to a survey. Its worksheet may hold one design or many."""

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Value, at_least, plus, where
from hgtools.ships.worksheet import Worksheet

_SIGNAL_PROCESSING = ("improved signal processing", "enhanced signal processing")


def equipment_dm(ship: Worksheet, method: Row) -> Value:
    """Return the DM that a ship's equipment gives to a row of the `surveys` table.

    Surveys and expeditions learn of equipment only from here, so this is where to add more.
    """
    if method.skill != "sensors":
        return 0
    processing: Value = 0
    for fitted in ship.fitted:
        if fitted.row.name in _SIGNAL_PROCESSING:
            processing = at_least(processing, where(fitted.count > 0, fitted.row.dm, 0))
    return plus(ship.sensors.dm, processing)
