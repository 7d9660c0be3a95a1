"""A vehicle's armour: as built, retrofitted, and allocated to its faces."""

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Value, anywhere, at_least, exceeds, negate, plus, product, round_up, total, where
from hgtools.ledger.wording import capitalised, counted
from hgtools.ledger.working import figure, label
from hgtools.vehicles import lookups
from hgtools.vehicles.chassis import is_open_frame
from hgtools.vehicles.faults import VehicleFault
from hgtools.vehicles.model import Allocation
from hgtools.vehicles.worksheet import VehicleBuild, srd

_ALLOCATION = srd("Armour Allocation")
_RETROFIT = srd("Retro-fitting Armour")


def _material(vehicle: VehicleBuild, tl: Value) -> Row:
    return vehicle.book.derived(lookups.by_tl, "armour").at(0, tl)


def fit_armour(vehicle: VehicleBuild) -> None:
    figures, wanted, bare = vehicle.figures, vehicle.spec.armour.rating, is_open_frame(vehicle)
    material = _material(vehicle, vehicle.tl)
    step = label(product(material.base_armour, vehicle.factor("armour_factor")), "{} base Armour")
    base = vehicle.base_armour = where(bare, 0, step)
    rating = vehicle.armour = base if wanted is None else at_least(wanted, base)
    steps = vehicle.armour_steps = label(where(bare, 0, round_up((rating - base) / step)), "{} increases")
    vehicle.add(
        "Armour",
        lambda: f"{'Open frame' if bare else capitalised(material.name)}, Armour {figure(rating)}",
        srd("Adding Armour to Vehicles"),
        cr=product(vehicle.base_cr, steps, figures.armour_step_share),
    )
    most = where(
        bare, figures.open_frame_armour, product(step, vehicle.overridden("armour_multiple", figures.armour_multiple))
    )
    vehicle.ledger.check(
        VehicleFault.ARMOUR_LIMIT,
        rating > most,
        srd("Adding Armour to Vehicles"),
        lambda: (
            f"Armour {figure(rating)} is {figure(rating - most)} above the most "
            f"{'on an open frame' if bare else f'for this vehicle at TL{figure(vehicle.tl)}'}, {figure(most)}"
        ),
    )
    vehicle.ledger.remark(
        wanted is not None and wanted < base, lambda: f"It has Armour {figure(base)} as standard, more than you asked."
    )
    _retrofit(vehicle)
    if allocation := vehicle.spec.armour.allocation:
        _check_allocation(vehicle, allocation)


def _retrofit(vehicle: VehicleBuild) -> None:
    armour, figures = vehicle.spec.armour, vehicle.figures
    vehicle.protection = plus(vehicle.armour, armour.retrofit)
    if not anywhere(armour.retrofit > 0):
        return
    material = _material(vehicle, vehicle.tl if armour.retrofit_tl is None else armour.retrofit_tl)
    steps = vehicle.retrofit_steps = label(round_up(armour.retrofit / material.base_armour), "{} retrofits")
    vehicle.add(
        "Armour",
        lambda: f"Retrofitted {material.name}, {counted(armour.retrofit, 'point')}",
        _RETROFIT,
        cr=product(vehicle.base_cr, steps, figures.retrofit_step_share),
    )
    most = where(is_open_frame(vehicle), 0, product(material.base_armour, figures.retrofit_multiple))
    vehicle.ledger.check(
        VehicleFault.ARMOUR_LIMIT,
        armour.retrofit > most,
        _RETROFIT,
        lambda: (
            f"a retrofit of {counted(armour.retrofit, 'point')} is {figure(armour.retrofit - most)} "
            f"above the most, {figure(most)}"
        ),
    )


def _check_allocation(vehicle: VehicleBuild, allocation: Allocation) -> None:
    vehicle.ledger.check(
        VehicleFault.ALLOCATION, negate(vehicle.has("AFV")), _ALLOCATION, "only an AFV can allocate its armour"
    )
    for face, shift in vars(allocation).items():
        _check_shift(vehicle, face, abs(shift))
    added = total([*vars(allocation).values(), allocation.sides])
    vehicle.ledger.check(
        VehicleFault.ALLOCATION,
        added > 0,
        _ALLOCATION,
        lambda: f"the faces gain {counted(added, 'more point')} than they give up, with both sides counted",
    )
    vehicle.ledger.remark(added < 0, lambda: f"The faces give up {counted(-added, 'more point')} than they gain.")


def _check_shift(vehicle: VehicleBuild, face: str, points: Value) -> None:
    most = product(vehicle.armour, vehicle.figures.allocation_share)
    vehicle.ledger.check(
        VehicleFault.ALLOCATION,
        exceeds(points, most),
        _ALLOCATION,
        lambda: (
            f"the armour of the {face} changes by {counted(points, 'point')}, {figure(points - most)} more than "
            f"the {figure(most)} that Armour {figure(vehicle.armour)} allows"
        ),
    )


def face_armour(vehicle: VehicleBuild, face: str) -> Value:
    allocation = vehicle.spec.armour.allocation
    return plus(vehicle.protection, getattr(allocation, face) if allocation else 0)


def armour_by_face(vehicle: VehicleBuild) -> dict[str, int]:
    faces = {face: face_armour(vehicle, face) for face in Allocation.__pydantic_fields__}
    if any(row.hit_faces and entry.count for row, entry in vehicle.mounts):
        thin = vehicle.spec.armour.thin_turrets
        faces["turret front"] = vehicle.base_armour if thin else faces["front"]
        faces["turret sides and rear"] = vehicle.base_armour if thin else faces["sides"]
    return {face: int(armour) for face, armour in faces.items()}
