"""Step 7: weapons and launchers (pp. 70-86), with the computers that aim them (p. 91)."""

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import (
    Value,
    anywhere,
    at_least,
    both,
    exceeds,
    plus,
    product,
    round_nearest,
    round_up,
    total,
    where,
    whole,
)
from hgtools.ledger.wording import capitalised, counted, times
from hgtools.ledger.working import figure, label, quote
from hgtools.warships import parts
from hgtools.warships.faults import WarshipFault
from hgtools.warships.model import Weapon
from hgtools.warships.worksheet import POINTS, Fitted, Worksheet, points_in_words, title_of

type Piece = tuple[Value, Value, Value, Value]
"""The hull points, power, price and capacity of one mount or launcher."""


def enlarged(ship: Worksheet, row: Row, points: Value | None) -> Piece:
    """Return the figures of something that can be built larger than its table's row."""
    if points is None:
        return row.hull_points, row.power, plus(row.base_mcr, row.mcr), row.capacity
    ship.ledger.check(
        WarshipFault.TOO_SMALL,
        exceeds(row.hull_points, points),
        row,
        lambda: (
            f"each {row.name} takes at least {points_in_words(row.hull_points)}, "
            f"{figure(row.hull_points - points)} more than the {figure(points)} given"
        ),
    )
    extra = at_least(points - row.hull_points, 0)
    if row.extra_step:
        extra = product(round_up(extra / row.extra_step), row.extra_step)
    extra = label(extra, "{} points added")
    return (
        plus(row.hull_points, extra),
        plus(row.power, product(extra, row.extra_power)),
        plus(row.base_mcr, row.mcr, product(extra, row.extra_mcr)),
        plus(row.capacity, product(extra, row.extra_capacity)),
    )


def _mounted(ship: Worksheet, entry: Weapon, row: Row) -> Piece:
    concealment = ship.figures.concealed_factor if entry.concealed else 1
    if row.role == "launcher":
        points, power, mcr, capacity = enlarged(ship, row, entry.hull_points)
        return product(points, concealment), power, product(mcr, concealment), capacity
    mount, group = ship.book.mounts[entry.mount], ship.book.gun_groups[whole(entry.guns) - 1]
    return (
        product(round_nearest(product(row.hull_points, mount.size_factor, concealment)), group.size_factor),
        product(row.power, entry.guns),
        product(row.mcr, mount.price_factor, concealment, group.price_factor),
        product(row.capacity, entry.guns),
    )


def mounting(ship: Worksheet, entry: Weapon) -> str:
    """Return the words for one mount: "triple matter beam turret"."""
    group = ship.book.gun_groups[int(entry.guns) - 1].name if entry.guns > 1 else ""
    before, after = ("fixed", "") if entry.mount == "fixed" else ("", "" if entry.mount == "standard" else entry.mount)
    return " ".join(filter(None, ["concealed" if entry.concealed else "", before, group, entry.item, after]))


def _check_arcs(ship: Worksheet, entry: Weapon, row: Row, arcs: tuple[str, ...]) -> None:
    mount, fitted = ship.book.mounts[entry.mount], entry.count > 0
    zero = sum(arc.startswith("zero") for arc in arcs)
    most_zero = product(mount.zero_arcs, ship.hull.zero_arcs)
    for what, given, most in (("arc", len(arcs) - zero, mount.arcs), ("zero arc", zero, most_zero)):
        ship.ledger.check(
            WarshipFault.ARCS,
            both(fitted, given > most),
            mount,
            lambda what=what, given=given, most=most: (  # type: ignore[misc]
                f"the {mounting(ship, entry)} is given {counted(given, what)}, "
                f"{figure(given - most)} more than a {mount.name} mount has on this hull"
            ),
        )
    if zero and row.firepower and not (firepower := ship.book.firepowers[row.firepower]).zero_arcs:
        message = f"the {row.name} has {firepower.title} firepower, too heavy to follow a target in a zero arc"
        ship.ledger.check(WarshipFault.ZERO_ARC, fitted, firepower, message)


def _fit_weapon(ship: Worksheet, entry: Weapon) -> Value:
    """Return the hull points that an entry takes."""
    row, count = ship.book.derived(parts.armament)[entry.item], entry.count
    points_each, power, mcr, capacity = _mounted(ship, entry, row)
    points = product(count, points_each)

    def words() -> str:
        holding = f", holding {figure(capacity)}" if row.capacity else ""
        return capitalised(f"{mounting(ship, entry)}{times(count)}{holding}") + (
            f": {entry.name}" if entry.name else ""
        )

    ship.install("Weapons", words, row, points, product(count, power), product(count, mcr))
    ship.require(row, count > 0)
    if row.role != "launcher":
        mount = ship.book.mounts[entry.mount]
        ship.require(Row(**vars(mount), title=f"a {mount.name}") if mount.pl else mount, count > 0)
        _check_arcs(ship, entry, row, entry.arcs or ())
        ship.supply("guns", count, entry.guns)
    ship.supply("weapon points", 1, quote(points, POINTS))
    if row.carries:
        ship.supply(f"holds {';'.join(row.carries)}", count, capacity)
    aliases = (entry.item, f"{entry.item} {entry.mount}")
    ship.place(
        Fitted(entry.name or (lambda: mounting(ship, entry)), "weapons", count, points_each, row, aliases, weapon=entry)
    )
    return quote(points, POINTS)


def fit_control(ship: Worksheet, row: Row, serving: str, linked_points: Value) -> None:
    """Fit the computer that serves a battery or a sensor."""
    count = where(linked_points > 0, 1, 0)
    mcr = product(linked_points if row.priced_by == "linked points" else count, row.mcr)
    points = product(count, row.hull_points)
    ship.install("Command", capitalised(f"{row.title} ({serving})"), row, points, product(count, row.power), mcr)
    ship.require(row, count > 0)
    ship.supply("needs core", count, row.needs_core * 1)
    aliases = (row.title, f"{'fire' if row.links_to == 'weapon' else 'sensor'} control")
    ship.place(Fitted(title_of(row), row.category, count, row.hull_points, aliases=aliases))


def fit_weapons(ship: Worksheet) -> None:
    batteries: dict[tuple[str, str, str], list[Value]] = {}
    for entry in ship.spec.weapons:
        if anywhere(entry.count > 0):
            points = _fit_weapon(ship, entry)
            if entry.fire_control:
                batteries.setdefault((entry.item, entry.mount, entry.fire_control), []).append(points)
    for (item, _, quality), mounts in batteries.items():
        fit_control(ship, ship.book.derived(parts.controls, "weapon")[quality], item, total(mounts))
