"""The drawbacks of a vehicle or a suit, and the usual ways to improve one."""

from collections.abc import Iterable, Iterator, Sequence

from hgtools.ledger.arrays import Flag, both, total
from hgtools.ledger.kind import Upgrade
from hgtools.ledger.model import as_written
from hgtools.vehicles import lookups
from hgtools.vehicles.model import PLAIN_MOUNT
from hgtools.vehicles.worksheet import Build, VehicleBuild

_MOST_ARMOUR_STEPS = 14
_MOST_STEPS = 20
_SYSTEMS = (
    ("basic sensors", "standard sensors", "advanced sensors"),
    ("basic navigation", "standard navigation", "advanced navigation"),
    ("basic ECM", "standard ECM", "advanced ECM"),
    ("stealth I", "stealth II", "stealth III"),
)
_VEHICLE_SYSTEMS = (("communicator",), ("autopilot",), ("short term life support", "long term life support"))


def steps_down(build: Build) -> Iterator[tuple[str, Flag]]:
    for name, steps in vars(build.spec.modifications).items():
        yield f"less {name}", steps < 0


def drawbacks(vehicle: VehicleBuild) -> Iterator[tuple[str, Flag]]:
    """Yield what is legal but unwelcome, with the candidates that have it."""
    yield from steps_down(vehicle)
    yield "open to the weather", vehicle.has("open body")
    yield "primitive controls", vehicle.controls == vehicle.book.controls["primitive"].code
    yield "unarmed", both(vehicle.spec.crew.style == "military", total(each.count for each in vehicle.armed) == 0)


def levels(title: str, path: str, values: Iterable[int], written: str = "") -> Upgrade:
    return [(f"{title} {value:{written}}", {path: value}) for value in values]


def steps_up(build: Build, names: Iterable[str]) -> Iterator[Upgrade]:
    for name in names:
        now = getattr(build.spec.modifications, name)
        yield levels(f"{name} steps", f"modifications.{name}", range(now + 1, _MOST_STEPS + 1), "+")


def better_systems(build: Build, more: Sequence[Sequence[str]]) -> Iterator[Upgrade]:
    """Yield each family's grades above the one fitted, which they replace."""
    entries = build.spec.systems
    for grades in (*_SYSTEMS, *more):
        fitted = {grades.index(entry.item): entry.written() for entry in entries if entry.item in grades}
        best = max(fitted, default=-1)
        kept = as_written([entry for entry in entries if entry.item not in grades])
        yield [(name, {"systems": [*kept, fitted.get(best, {}) | {"item": name}]}) for name in grades[best + 1 :]]


def upgrades(vehicle: VehicleBuild) -> Iterator[Upgrade]:
    """Yield the usual ways to spend one vehicle's spare Spaces and credits."""
    spec, step = vehicle.spec, int(vehicle.base_armour) or 1
    ratings = range(2 * step, (_MOST_ARMOUR_STEPS + 2) * step, step)
    yield levels("armour", "armour.rating", [rating for rating in ratings if rating > vehicle.armour])
    yield from steps_up(vehicle, ("speed", "agility", "hull", "structure", "fuel", "efficiency"))
    grade = vehicle.book.controls[vehicle.controls].grade
    yield [(f"{row.name} controls", {"controls.type": row.name}) for row in vehicle.book.controls if row.grade > grade]
    yield from better_systems(vehicle, _VEHICLE_SYSTEMS)
    yield [("one more passenger", {"crew.passengers": spec.crew.passengers + 1})]
    mounts = vehicle.book.derived(lookups.items, "mounts")
    for place, entry in enumerate(spec.weapons):
        if "fire_control" in (mounts.find(entry.item) or mounts[PLAIN_MOUNT]).takes:
            dms = [row.starts_at for row in vehicle.book.fire_control if row.starts_at > entry.fire_control]
            yield levels(f"weapons.{place} ({entry.item}): fire control", f"weapons.{place}.fire_control", dms, "+")
