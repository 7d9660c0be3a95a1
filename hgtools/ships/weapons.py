"""Step 8: weapons and screens (pp. 26-42, 81-83)."""

from collections.abc import Callable
from dataclasses import dataclass

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    at_most,
    both,
    exceeds,
    negate,
    plus,
    product,
    round_down,
    round_up,
    total,
    where,
)
from hgtools.ledger.working import figure, label, quote
from hgtools.ships import parts
from hgtools.ships.faults import ShipFault
from hgtools.ships.model import TurretWeapon, Weapon
from hgtools.ships.mods import Modified, modify
from hgtools.ships.worksheet import TONS, Worksheet, capitalised, counted, increased, times

PAGE = 26


@dataclass(slots=True)
class Mount:
    """One piece of a `weapons` entry."""

    entry: Weapon
    row: Row
    weapon_class: Row
    tons: Value
    """Before mods."""
    points: Value
    """The hardpoints or firmpoints that it uses."""
    allowed: Flag
    """Whether the ship's kind of points can take it."""


def fit_weapons(ship: Worksheet) -> None:
    ship.on_firmpoints = ship.tons < ship.figures.small_craft_under_tons
    if not anywhere(ship.on_firmpoints):
        ship.on_firmpoints = False
    if not ship.spec.weapons:
        return
    mounts = [_measure(ship, entry) for entry in ship.spec.weapons]
    available = weapon_points(ship)
    ship.weapon_counts = _counts(ship, mounts, available)
    for mount, count in zip(mounts, ship.weapon_counts, strict=True):
        if anywhere(count > 0):
            _install(ship, mount, count)
        else:
            ship.ledger.remark(_fills(mount.entry), f"No {mount.row.name} fits the points that are left.")
    ship.hardpoints_used = total(
        [product(mount.points, count) for mount, count in zip(mounts, ship.weapon_counts, strict=True)]
    )
    _check_points(ship, mounts, available)


def weapon_points(ship: Worksheet) -> Value:
    """Return the hull's hardpoints or, below 100 tons, its firmpoints."""
    hardpoints = round_down(ship.tons / ship.figures.tons_per_hardpoint)
    if ship.on_firmpoints is False:
        return hardpoints
    return where(ship.on_firmpoints, ship.book.firmpoints.band(ship.tons).firmpoints, hardpoints)


def _fills(entry: Weapon) -> bool:
    return isinstance(entry.count, str)


def _improvement(ship: Worksheet, entry: Weapon) -> Row:
    return ship.book.spinal_improvements[0 if entry.improvement is None else entry.improvement]


def _measure(ship: Worksheet, entry: Weapon) -> Mount:
    row = ship.book.derived(parts.fittings)[entry.item]
    weapon_class = ship.book.weapon_classes[row.weapon_class]
    tons, points = row.tons, weapon_class.hardpoints
    if row.weapon_class == "spinal mount":
        multiple = 1 if entry.multiple is None else entry.multiple
        tons = label(product(row.tons, multiple, increased(_improvement(ship, entry).tons_change)), TONS)
        points = product(points, round_up(tons / ship.figures.tons_per_hardpoint))
    allowed: Flag = True
    if ship.on_firmpoints is not False and weapon_class.hardpoints:
        if weapon_class.firmpoints:
            points = where(ship.on_firmpoints, weapon_class.firmpoints, points)
        if not weapon_class.firmpoints or (row.weapon_class == "turret" and row.slots > 1):
            allowed = negate(ship.on_firmpoints)
    return Mount(entry, row, weapon_class, tons, points, allowed)


def _counts(ship: Worksheet, mounts: list[Mount], available: Value) -> list[Value]:
    """Return how many of each mount there are, sharing out the spare points among those that fill."""
    counts: list[Value] = [0 if _fills(mount.entry) else mount.entry.count for mount in mounts]
    if not any(_fills(mount.entry) for mount in mounts):
        return counts
    spare = left = at_least(
        available - total([product(mount.points, count) for mount, count in zip(mounts, counts, strict=True)]), 0
    )
    for position, mount in enumerate(mounts):
        if not _fills(mount.entry):
            continue
        share = spare if mount.entry.share is None else spare * mount.entry.share
        count = product(round_down(at_most(share, left) / mount.points), where(mount.allowed, 1, 0))
        if mount.row.weapon_class == "turret" and ship.on_firmpoints is not False:
            room = at_least(ship.figures.firmpoint_turrets - _turrets(mounts, counts), 0)
            count = where(ship.on_firmpoints, at_most(count, room), count)
        counts[position] = label(count, "{} mounts")
        left = left - product(count, mount.points)
    return counts


def _turrets(mounts: list[Mount], counts: list[Value]) -> Value:
    return total([count for mount, count in zip(mounts, counts, strict=True) if mount.row.weapon_class == "turret"])


def _power(ship: Worksheet, weapon: Row, mods: Modified, mount: Mount) -> Value:
    power = product(weapon.power, mods.power_factor)
    if ship.on_firmpoints is False or not mount.weapon_class.firmpoints:
        return power
    return where(ship.on_firmpoints, round_up(power * ship.figures.firmpoint_power_factor), power)


type Piece = tuple[Value, Value, Value, Callable[[], str]]
"""The tons, MCr and Power of one piece, and the words for what it holds."""


def _install(ship: Worksheet, mount: Mount, count: Value) -> None:
    entry, row, fitted = mount.entry, mount.row, count > 0
    holds_weapons = entry.item in ship.book.mounts.by_name
    price = _turret if holds_weapons else _spinal_mount if row.weapon_class == "spinal mount" else _whole_weapon
    tons, mcr, power, details = price(ship, mount, fitted)

    if entry.pop_up:
        ordinary_hull = ship.provided("free pop-up mountings") == 0
        ship.ledger.check(
            ShipFault.MOUNT,
            both(both(fitted, ordinary_hull), not holds_weapons),
            28,
            f"without an adjustable hull, only turrets and fixed mounts can pop up, not a {row.name}",
        )
        paid = where(ordinary_hull, 1, 0)
        tons, mcr = (
            plus(tons, product(ship.figures.pop_up_tons, paid)),
            plus(mcr, product(ship.figures.pop_up_mcr, paid)),
        )
        ship.require_tl(ShipFault.WEAPON_TL, "a pop-up mounting", ship.figures.pop_up_tl, 28, fitted)
    ship.install(
        mount.weapon_class.section,
        lambda: capitalised(f"{'pop-up ' if entry.pop_up else ''}{row.name}{details()}{times(count)}"),
        row,
        product(count, tons),
        product(count, mcr),
        product(count, power),
        entry.armoured,
        entry.hardened,
    )
    armed = total([weapon.count for weapon in entry.weapons]) > 0 if holds_weapons else True
    ship.mounts.append((mount.weapon_class, product(count, where(armed, 1, 0)), mount.tons))
    if mount.allowed is not True:
        ship.ledger.check(
            ShipFault.FIRMPOINT_MOUNT,
            both(fitted, negate(mount.allowed)),
            PAGE,
            f"a {row.name} can't go on a small craft's firmpoints",
        )


def _turret(ship: Worksheet, mount: Mount, fitted: Flag) -> Piece:
    entry, row = mount.entry, mount.row
    prices, powers = [], [row.power]
    tons_factor: Value = 1
    mount_price_factor: Value = 1
    held: list[tuple[TurretWeapon, Modified, Value]] = []
    for weapon in _gathered(entry.weapons):
        gun = ship.book.weapons[weapon.item]
        present = both(fitted, weapon.count > 0)
        mods = modify(ship, "weapons", gun, f"the {gun.name}", entry.mods, weapon.mods, fitted=present)
        mcr_each = product(gun.mcr, mods.price_factor)
        prices.append(product(weapon.count, mcr_each))
        powers.append(product(weapon.count, _power(ship, gun, mods, mount)))
        if mods.grade:
            # A turret weapon has no tons of its own, so a bulky one enlarges its turret.
            tons_factor = where(weapon.count > 0, at_least(tons_factor, mods.tons_factor), tons_factor)
            mount_price_factor = mods.price_factor if not held else at_least(mount_price_factor, mods.price_factor)
        _require_weapon_tl(ship, gun, mods, present)
        held.append((weapon, mods, mcr_each))
    ship.turret_loads.append(held)
    ship.ledger.remark(bool(entry.mods) and not held, "Advantages and disadvantages do nothing on an empty mount.")
    if row.tl:
        ship.require_tl(ShipFault.WEAPON_TL, f"a {row.name}", row.tl, row, fitted)
    _check_slots(ship, row, total([weapon.count for weapon, _, _ in held]), fitted)

    def details() -> str:
        names = [
            f"{'' if weapon.count == 1 else figure(weapon.count) + ' x '}{weapon.item}{mods.words()}"
            for weapon, mods, _ in held
            if weapon.count
        ]
        return f" [{', '.join(names) or 'empty'}]"

    mount_mcr = product(row.mcr, mount_price_factor) if ship.book.settings.surcharge_on_mounts == "yes" else row.mcr
    return product(row.tons, tons_factor), total([mount_mcr, *prices]), total(powers), details


def _gathered(weapons: tuple[TurretWeapon, ...]) -> list[TurretWeapon]:
    """Return a mount's weapons with repeats counted together."""
    gathered: list[TurretWeapon] = []
    for weapon in weapons:
        last = gathered[-1] if gathered else None
        if last and last.item == weapon.item and last.mods == weapon.mods:
            gathered[-1] = last.model_copy(update={"count": quote(last.count + weapon.count, "{}")})
        else:
            gathered.append(weapon)
    return gathered


def _check_slots(ship: Worksheet, mount: Row, filled: Value, fitted: Flag) -> None:
    slots = where(ship.on_firmpoints, 1, mount.slots) if mount.weapon_class == "fixed mount" else mount.slots
    ship.ledger.check(
        ShipFault.MOUNT,
        both(fitted, filled > slots),
        PAGE if ship.on_firmpoints is True else mount,
        lambda: f"a {mount.name} holds {counted(slots, 'weapon')} here: {figure(filled - slots)} too many",
    )
    if ship.ledger.worded:
        ship.ledger.remark(
            filled < slots, lambda: f"A {mount.name} has room for {counted(slots - filled, 'more weapon')}."
        )


def _require_weapon_tl(ship: Worksheet, weapon: Row, mods: Modified, fitted: Flag) -> None:
    ship.require_tl(
        ShipFault.WEAPON_TL, lambda: f"the {weapon.name}{mods.words()}", plus(weapon.tl, mods.tl_change), weapon, fitted
    )


def _whole_weapon(ship: Worksheet, mount: Mount, fitted: Flag) -> Piece:
    row = mount.row
    mods = modify(ship, "weapons", row, f"the {row.name}", mount.entry.mods, fitted=fitted)
    _require_weapon_tl(ship, row, mods, fitted)
    tons = plus(product(row.tons, mods.tons_factor), where(ship.on_firmpoints, row.firmpoint_extra_tons, 0))
    return tons, product(row.mcr, mods.price_factor), _power(ship, row, mods, mount), mods.words


def _spinal_mount(ship: Worksheet, mount: Mount, fitted: Flag) -> Piece:
    entry, row, tons = mount.entry, mount.row, mount.tons
    multiple = 1 if entry.multiple is None else entry.multiple
    improvement = _improvement(ship, entry)
    needed_tl = plus(row.tl, improvement.tl_change)

    def details() -> str:
        return f" (TL{figure(needed_tl)}, {figure(multiple)}x)"

    ship.require_tl(ShipFault.WEAPON_TL, lambda: f"the {row.name}{details()}", needed_tl, row, fitted)
    ship.ledger.check(
        ShipFault.MODS,
        both(fitted, bool(entry.mods)),
        71,
        f"the {row.name} takes an improvement, not advantages or disadvantages",
    )
    half_hull = product(ship.tons, ship.figures.spinal_max_hull_share)
    for limit, what, page in ((row.max_tons, "its largest size", 35), (half_hull, "half the ship", 34)):
        _check_spinal_size(ship, row, tons, limit, what, page, fitted)
    return (
        tons,
        product(row.mcr, multiple, increased(improvement.price_change)),
        product(row.power, multiple),
        details,
    )


def _check_spinal_size(
    ship: Worksheet, row: Row, tons: Value, limit: Value, what: str, page: int, fitted: Flag
) -> None:
    ship.ledger.check(
        ShipFault.SPINAL_SIZE,
        both(fitted, exceeds(tons, limit)),
        page,
        lambda: f"the {row.name} is {counted(tons, 'ton')}, {figure(tons - limit)} more than {what}",
    )


def _check_points(ship: Worksheet, mounts: list[Mount], available: Value) -> None:
    used = ship.hardpoints_used

    def miss(noun: str) -> Callable[[], str]:
        return lambda: (
            f"the weapons use {counted(used, noun)} and the hull has {figure(available)}: "
            f"{figure(used - available)} too many"
        )

    too_many = used > available
    ship.ledger.check(ShipFault.HARDPOINTS, both(too_many, negate(ship.on_firmpoints)), PAGE, miss("hardpoint"))
    if ship.on_firmpoints is False:
        return
    ship.ledger.check(ShipFault.FIRMPOINTS, both(too_many, ship.on_firmpoints), PAGE, miss("firmpoint"))
    turrets, most = _turrets(mounts, ship.weapon_counts), ship.figures.firmpoint_turrets
    ship.ledger.check(
        ShipFault.FIRMPOINT_MOUNT,
        both(ship.on_firmpoints, turrets > most),
        PAGE,
        lambda: f"a small craft takes {counted(most, 'turret')}: {figure(turrets - most)} too many",
    )
