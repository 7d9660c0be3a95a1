"""A design's weapons and ammunition as combat sees them. As in the evaluator, any `Value` may be an array."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.combat.tables import ADJACENT, CLOSE, DISTANT, MEDIUM, VERY_LONG, figures
from hgtools.ledger.arrays import Value, anywhere, at_least, at_most, plus, product, round_down, round_up, total, where
from hgtools.ships import parts
from hgtools.ships.model import Weapon
from hgtools.ships.mods import Mods, modify
from hgtools.ships.worksheet import Worksheet

type Use = Literal["gun", "launcher", "sand", "repulsor", "point defence", "screen", "shield", "globe"]

_USE_BY_FAMILY: dict[str, Use] = {
    "missile": "launcher",
    "torpedo": "launcher",
    "sandcaster": "sand",
    "repulsor": "repulsor",
    "black globe": "globe",
    "white globe": "globe",
}
_USE_BY_CLASS: dict[str, Use] = {"point defence": "point defence", "screen": "screen", "shield": "shield"}
MOST_DICE = 2000
"""Far beyond any spinal mount that a hull can hold: it keeps an illegal design's tables small."""


@dataclass(slots=True)
class Battery:
    """The weapons of one type in one `weapons` entry. Each mount makes its own attack."""

    row: Row
    weapon_class: Row
    mounts: Value
    linked: Value
    """Weapons of this type in each mount."""
    dice: Value
    dm: Value
    ap: Value
    reach: Value
    """The farthest range band."""
    lowest_face: Value = 1
    power: Value = 0
    """For each mount."""
    severity_change: Value = 0
    repair_dm: Value = 0
    entry: int = 0
    """Batteries from the same entry share their mounts."""

    @property
    def use(self) -> Use:
        return _USE_BY_FAMILY.get(self.row.family) or _USE_BY_CLASS.get(self.row.weapon_class, "gun")

    @property
    def salvo(self) -> Value:
        return product(self.mounts, self.linked, self.row.salvo)

    @property
    def is_turret_laser(self) -> bool:
        """Whether it can be used for point defence."""
        return bool(self.row.family == "laser" and self.weapon_class.name == "turret" and self.row.range != "adjacent")


def plain_battery(book: Book, row: Row, mounts: Value = 1, linked: Value = 1) -> Battery:
    """Return a weapon just as its table has it."""
    band = book.range_bands.by_name.get(row.range)
    weapon_class = book.weapon_classes[row.weapon_class]
    return Battery(row, weapon_class, mounts, linked, row.dice, row.dm, row.ap, band.code if band else DISTANT)


def batteries(ship: Worksheet) -> list[Battery]:
    """Return every weapon and screen aboard."""
    found = []
    for position, (entry, count) in enumerate(zip(ship.spec.weapons, ship.weapon_counts, strict=True)):
        mount = ship.book.derived(parts.fittings)[entry.item]
        for row, linked, mods in _held(ship.book, entry, mount):
            mounts = product(count, where(linked > 0, 1, 0))
            if anywhere(mounts > 0):
                battery = plain_battery(ship.book, row, mounts, linked)
                battery.entry, battery.weapon_class = position, ship.book.weapon_classes[mount.weapon_class]
                _fit(ship, battery, entry, mount, mods)
                found.append(battery)
    return found


def _held(book: Book, entry: Weapon, mount: Row) -> Iterator[tuple[Row, Value, Mods]]:
    """Yield each type of weapon in a mount, with its number and its own mods."""
    if entry.item not in book.mounts.by_name:
        yield mount, 1, ()
    alike: dict[str, list[int]] = {}
    for position, weapon in enumerate(entry.weapons):
        alike.setdefault(f"{weapon.item} {weapon.mods}", []).append(position)
    for positions in alike.values():
        first = entry.weapons[positions[0]]
        yield book.weapons[first.item], total([entry.weapons[each].count for each in positions]), first.mods


def _fit(ship: Worksheet, battery: Battery, entry: Weapon, mount: Row, own_mods: Mods) -> None:
    """Apply a battery's advantages, its size and its mounting (pp. 26, 35, 71-72)."""
    row = battery.row
    # The evaluator has checked the mods already: `fitted=False` keeps their faults from being entered twice.
    mods = modify(ship, "weapons", row, row.name, entry.mods, own_mods, fitted=False)
    for mod, times in mods.taken:
        battery.dm = plus(battery.dm, product(times, mod.dm))
        battery.ap = plus(battery.ap, product(times, mod.ap))
        battery.severity_change = plus(battery.severity_change, product(times, mod.severity_change))
        battery.repair_dm = plus(battery.repair_dm, product(times, mod.repair_dm))
        if mod.lowest_die:
            battery.lowest_face = at_least(battery.lowest_face, where(times > 0, mod.lowest_die, 1))
        if mod.range_change:
            farther = at_most(plus(battery.reach, product(times, mod.range_change)), VERY_LONG)
            battery.reach = at_least(battery.reach, farther)
    multiple = 1 if entry.multiple is None else entry.multiple
    battery.dice = at_most(product(row.dice, multiple), MOST_DICE)
    power = product(row.power, mods.power_factor, multiple)
    if ship.on_firmpoints is not False and battery.weapon_class.firmpoints:
        power = where(ship.on_firmpoints, round_up(power * ship.figures.firmpoint_power_factor), power)
        if battery.use == "gun":
            battery.reach = where(ship.on_firmpoints, where(battery.reach > MEDIUM, CLOSE, ADJACENT), battery.reach)
    battery.power = plus(product(battery.linked, power), 0 if mount is row else mount.power)


def stocks(ship: Worksheet, fitted: list[Battery]) -> dict[str, Value]:
    """Return the attacks' worth of each round that some weapon aboard can fire.

    Weapons come loaded with their standard round, and a magazine is full of the round of its first weapon.
    """
    book, rounds = ship.book, dict[str, Value]()
    filled = set()
    for battery in fitted:
        row = battery.row
        if not row.feed:
            continue
        held: Value = row.rounds
        if row.weapon_class == "turret" and battery.use != "gun":
            held = where(ship.on_firmpoints, figures(book).firmpoint_rounds, held)
        # A turret's racks share one load (p. 28), and each sandcaster has its own (p. 29).
        held = product(held, battery.mounts, battery.linked if battery.use == "sand" else 1)
        if row.family not in filled:
            filled.add(row.family)
            held = plus(held, _stowed(book.ammunition[row.feed], ship.provided(f"tons of {row.family} magazine")))
        rounds[row.feed] = plus(rounds.get(row.feed, 0), held)
    feeds = set(rounds)
    for entry in ship.spec.systems:
        loaded = None if entry.custom else book.ammunition.by_name.get(entry.item)
        if loaded and loaded.feed in feeds:
            count = 1 if entry.count is None else entry.count
            each = loaded.attacks_each if entry.tons is None else _stowed(loaded, entry.tons)
            rounds[loaded.name] = plus(rounds.get(loaded.name, 0), product(count, each))
    return rounds


def _stowed(ammunition: Row, tons: Value) -> Value:
    return product(round_down(tons / ammunition.tons * ammunition.rounds_stowed), ammunition.attacks_each)
