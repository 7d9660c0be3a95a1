"""A vehicle's weapons and their mounts."""

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import (
    Value,
    anywhere,
    at_least,
    both,
    exceeds,
    plus,
    product,
    round_down,
    round_up,
    total,
    where,
)
from hgtools.ledger.wording import capitalised, counted, times
from hgtools.ledger.working import figure, label
from hgtools.vehicles import lookups
from hgtools.vehicles.components import check_span, choose
from hgtools.vehicles.faults import VehicleFault
from hgtools.vehicles.model import PLAIN_MOUNT, Mount, Mounted
from hgtools.vehicles.worksheet import CR, SPACES, Armed, Part, VehicleBuild, srd

_PINTLES = srd("Pintle Mount and Ring Mount")


def fit_weapons(vehicle: VehicleBuild) -> None:
    outside = [_fit_mount(vehicle, entry) for entry in vehicle.spec.weapons if anywhere(entry.count > 0)]
    if not outside:
        return
    carried, most_carried = total(outside), product(vehicle.size, vehicle.figures.hardpoint_share)
    vehicle.ledger.check(
        VehicleFault.MOUNTS,
        exceeds(carried, most_carried),
        srd("Hard Points"),
        lambda: (
            f"the hardpoints hold {vehicle.rooms(carried)}, {figure(carried - most_carried)} more than "
            f"the {figure(most_carried)} allowed"
        ),
    )
    pintles = total([where(row.limited, entry.count, 0) for row, entry in vehicle.mounts])
    most = at_least(round_down(vehicle.hull / vehicle.figures.hull_per_pintle), 1)
    hull_short = where(pintles > most, product(pintles, vehicle.figures.hull_per_pintle) - vehicle.hull, 0)
    spaces_a_point = vehicle.chassis.hull_spaces / vehicle.chassis.points_each
    # The Hull is rounded down, so the first point that it lacks may be only one Space away.
    for_pintles = where(hull_short > 0, plus(round_down(product(hull_short - 1, spaces_a_point)), 1), 0)
    vehicle.spaces_short_for_mounts = at_least(carried / vehicle.figures.hardpoint_share - vehicle.size, for_pintles)
    vehicle.ledger.check(
        VehicleFault.MOUNTS,
        pintles > most,
        _PINTLES,
        lambda: (
            f"Hull {figure(vehicle.hull)} allows {counted(most, 'ring or pintle mount')}: "
            f"{figure(pintles)} is {figure(pintles - most)} too many"
        ),
    )


def _weapon(vehicle: VehicleBuild, mounted: Mounted) -> Row:
    if (own := mounted.custom) is None:
        return vehicle.table("weapons")[mounted.item]
    spaces = label(round_up(own.kg / vehicle.figures.weapon_kg_per_space), SPACES)
    return lookups.blank_row(vehicle.book, name=mounted.item, spaces=spaces, cr=own.cr, tl=own.tl, damage=own.damage)


def _fit_mount(vehicle: VehicleBuild, entry: Mount) -> Value:
    """Enter a mount and its weapons, and return the Spaces that it holds outside the vehicle."""
    if entry.item in vehicle.book.derived(lookups.items, "mounts").by_name:
        mount = choose(vehicle, "mounts", entry.item, entry.count)
        loads = [(_weapon(vehicle, each), each.count, each.magazines) for each in entry.weapons]
    else:
        mount = choose(vehicle, "mounts", PLAIN_MOUNT, entry.count)
        loads = [(vehicle.table("weapons")[entry.item], 1, 0)]
    row = mount.row
    held = label(total([product(number, weapon.spaces) for weapon, number, _ in loads]), "{} Spaces of weapons")
    capacity = held if entry.capacity is None else entry.capacity
    most = row.holds_spaces if entry.capacity is None else capacity
    vehicle.ledger.check(
        VehicleFault.MOUNT,
        both(mount.fitted, exceeds(held, most)),
        row,
        lambda: f"the {mount.name} holds {vehicle.rooms(most)}, and its weapons take {figure(held - most)} more",
    )
    vehicle.require_tl(f"a {mount.name}", row.tl, row, mount.fitted)
    vehicle.mounts.append((row, entry))
    vehicle.main_weapons = plus(vehicle.main_weapons, where(both(row.main, held > 0), entry.count, 0))
    _enter_mount(vehicle, entry, mount, capacity, held)
    for weapon, number, magazines in loads:
        armed = Armed(weapon, product(entry.count, number), mount.name, product(entry.count, magazines))
        armed.fire_control = entry.fire_control
        _enter_weapon(vehicle, armed, row)
    _fire_control(vehicle, entry)
    return where(row.external, product(entry.count, capacity), 0)


def _enter_mount(vehicle: VehicleBuild, entry: Mount, mount: Part, capacity: Value, held: Value) -> None:
    figures, row, count = vehicle.figures, mount.row, entry.count
    crew: Value = 0
    if mount.about.most_crew:
        crew = 1 if entry.crew is None else entry.crew
        check_span(vehicle, VehicleFault.MOUNT, f"the {mount.name}'s crew", crew, 1, row.most_crew, mount)
        vehicle.turret_crew = plus(vehicle.turret_crew, product(count, crew))
    own = plus(row.spaces, product(crew, row.spaces_per_crew))
    empty = 0 if entry.capacity is None else where(row.external, 0, at_least(capacity - held, 0))
    vehicle.add(
        "Weapons",
        lambda: capitalised(mount.name) + (f" ({figure(crew)} crew)" if crew else "") + times(count),
        row,
        product(count, plus(own, empty)),
        product(count, plus(row.cr, product(capacity, row.cr_per_weapon_space), product(crew, row.cr_per_crew))),
    )
    if entry.pop_up:
        spaces = label(product(count, plus(own, held)), SPACES)
        cr = product(spaces, figures.pop_up_cr_per_space)
        vehicle.add("Weapons", lambda: f"Pop-up housing{times(count)}", srd("Pop-up Turrets"), spaces, cr)
    if entry.gun_shield:
        armour = label(product(vehicle.tl, figures.gun_shield_armour_per_tl), "{} points")
        cr = label(product(count, armour, figures.gun_shield_cr_per_point), CR)
        vehicle.add("Weapons", lambda: f"Gun shield, Armour {figure(armour)}{times(count)}", _PINTLES, cr=cr)


def _enter_weapon(vehicle: VehicleBuild, armed: Armed, mount: Row) -> None:
    weapon, count = armed.weapon, armed.count
    if not anywhere(count > 0):
        return
    vehicle.armed.append(armed)
    spaces = where(mount.external, 0, product(count, weapon.spaces))
    vehicle.add("Weapons", lambda: capitalised(weapon.name) + times(count), weapon, spaces, product(count, weapon.cr))
    vehicle.require_tl(f"the {weapon.name}", weapon.tl, weapon, count > 0)
    if anywhere(armed.magazines > 0):
        vehicle.add(
            "Weapons",
            lambda: f"Extra magazine{times(armed.magazines)}",
            srd("Increased Ammunition"),
            where(count > 0, product(armed.magazines, vehicle.figures.spaces_per_magazine), 0),
        )
        vehicle.ledger.remark(True, "The source gives no price for extra ammunition: add it as a custom system.")


def _fire_control(vehicle: VehicleBuild, entry: Mount) -> None:
    dm = entry.fire_control
    if not anywhere(dm > 0):
        return
    row, best = lookups.band(vehicle.book, "fire_control", dm), max(row.starts_at for row in vehicle.book.fire_control)
    vehicle.add(
        "Weapons", lambda: f"Fire control, {row.name}{times(entry.count)}", row, cr=product(entry.count, row.cr)
    )
    vehicle.require_tl(lambda: f"fire control of {row.name}", row.tl, row, entry.count > 0)
    wanted = where(entry.count > 0, dm, 0)
    check_span(vehicle, VehicleFault.MOUNT, "a fire control DM", wanted, 0, best, "Improved Fire Control")


def stealth_class(vehicle: VehicleBuild) -> Value:
    """Return the class of stealth, less one if weapons hang outside."""
    outside = total([where(row.external, entry.count * bool(entry.weapons), 0) for row, entry in vehicle.mounts])
    return at_least(vehicle.summed("stealth") - (outside > 0), 0)


def turret_hit_faces(vehicle: VehicleBuild) -> int:
    """Return on how many faces of a die a hit on one vehicle strikes a turret or a gun shield."""
    shield = vehicle.figures.gun_shield_hit_faces
    faces = [shield if entry.gun_shield else row.hit_faces for row, entry in vehicle.mounts if entry.count]
    return int(max(faces, default=0))
