"""What a referee would say of a warship: its drawbacks, and the ways to improve it."""

from collections.abc import Iterator

from hgtools.ledger.arrays import Flag, both, negate
from hgtools.ledger.kind import Advice, Upgrade
from hgtools.ledger.model import as_written
from hgtools.ledger.working import figure
from hgtools.warships import drives, machinery, parts
from hgtools.warships.hull import facility_of
from hgtools.warships.summary import has_gravity
from hgtools.warships.worksheet import Worksheet

_COUNTS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)
_SYSTEMS = ("sick bay", "workshop", "cargo hold", "deep stores")


def drawbacks(ship: Worksheet) -> Iterator[tuple[str, Flag]]:
    """Yield what is legal but unwelcome, with the candidates that have it."""
    in_space = negate(both(ship.hull.is_station, not facility_of(ship).mobile))
    lived_in = ship.people > ship.provided("cockpit")
    yield "unarmed", ship.provided("weapon points") == 0
    yield "unarmoured", ship.plating.protection == 0
    yield "no sensors", ship.provided("sensor sets") == 0
    yield "no artificial gravity", both(both(in_space, lived_in), negate(has_gravity(ship)))
    yield "too few escape pods", both(both(in_space, lived_in), ship.provided("evacuation") < ship.people)


def _faster(ship: Worksheet) -> Upgrade:
    row = ship.book.engines[ship.engine]
    scale = drives.scale_of(ship.book, row)
    ratings = [getattr(row, f"at{percent}") / scale for percent in machinery.PERCENTS]
    return [
        (f"acceleration {figure(each)}", {"engines.acceleration": each}) for each in ratings if each > ship.acceleration
    ]


def upgrades(ship: Worksheet) -> Iterator[Upgrade]:
    """Yield the usual ways to spend one design's spare hull points."""
    spec, book = ship.spec, ship.book
    heavier = book.armour_weights.names[int(ship.armour_weight) + 1 :]
    yield [(f"{weight} armour", {"armour.weight": weight}) for weight in heavier]
    if spec.engines:
        yield _faster(ship)
    weapons, systems = as_written(spec.weapons), as_written(spec.systems)
    for row in parts.allowed(book.weapons, int(ship.pl), ship.tracks):
        if row.pl == min(ship.pl, max(each.pl for each in book.weapons)) and row.firepower and row.role != "special":
            yield [
                (
                    f"{count} x {row.name} turret",
                    {"weapons": [*weapons, {"item": row.name, "mount": "turret", "count": count}]},
                )
                for count in _COUNTS
                if count * row.hull_points <= ship.spare_points
            ]
    fitted = {entry.item for entry in spec.systems}
    defences = [row.name for row in parts.allowed(book.defences, int(ship.pl), ship.tracks) if row.whole_ship]
    for name in (*defences, *_SYSTEMS):
        if name not in fitted:
            yield [(name, {"systems": [*systems, name]})]


ADVICE = Advice(
    size="hull_points",
    spare="spare_hull_points",
    paid="total_mcr",
    effects=("total_mcr", "spare_hull_points", "power_needed", "acceleration", "protection", "weapon_points"),
    drawbacks=drawbacks,
    upgrades=upgrades,
    thrift={"power_plant": "all"},
    sized_by={"hull": "all"},
)
