"""The design sequence of battle dress."""

from dataclasses import dataclass
from typing import ClassVar

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Value, anywhere, at_least, both, exceeds, negate, plus, product, round_up, tidy, where
from hgtools.ledger.ledger import Ledger
from hgtools.ledger.resizing import Resizing
from hgtools.ledger.wording import capitalised, counted, times
from hgtools.ledger.working import figure, label, quote
from hgtools.vehicles import lookups
from hgtools.vehicles.components import adjust, check_combinations, choose_systems, close_accounts, install, take_steps
from hgtools.vehicles.faults import VehicleFault
from hgtools.vehicles.suit_model import Suit, SuitWeapon
from hgtools.vehicles.worksheet import CR, Armed, Build, srd

_MOUNT_POINTS = srd("Battle Dress: Mount Points")


@dataclass
class SuitBuild(Build):
    room: ClassVar = "slots"
    unit: ClassVar = "Slot"
    chassis_table: ClassVar = "suit_chassis"
    systems_table: ClassVar = "suit_systems"
    modifications_table: ClassVar = "suit_modifications"

    spec: Suit
    heavy_steps: Value = 0
    """The DEX given up for armour above the chassis' maximum."""
    strength: Value = 0
    dexterity: Value = 0
    walk_kph: Value = 0
    duration_hours: Value = 0


def evaluate(spec: Suit, book: Book, ledger: Ledger, resizing: Resizing) -> SuitBuild:
    chassis = book.derived(lookups.padded, "suit_chassis")[spec.chassis.type]
    performance = book.derived(lookups.by_tl, "suit_performance", "suit_chassis").at(chassis.code, spec.tl)
    suit = SuitBuild(spec, book, ledger, spec.tl, chassis.code, chassis, performance, performance.slots)
    choose_systems(suit, spec.systems)
    suit.add("Chassis", lambda: f"{capitalised(chassis.name)}, {suit.rooms(suit.size)}", chassis, cr=performance.cr)
    suit.require_tl("battle dress", chassis.tl, chassis, fault=VehicleFault.CHASSIS_TL)
    _fit_armour(suit)
    _modify(suit)
    for entry in spec.weapons:
        if anywhere(entry.count > 0):
            _fit_weapon(suit, entry)
    for part in suit.parts:
        install(suit, part)
    check_combinations(suit)
    close_accounts(suit)
    return suit


def _fit_armour(suit: SuitBuild) -> None:
    figures, borne, wanted = suit.figures, suit.performance.most_armour, suit.spec.armour.rating
    rating = suit.armour = borne if wanted is None else wanted
    suit.protection = plus(rating, suit.summed("added_armour"))
    steps = suit.heavy_steps = label(round_up(at_least(rating - borne, 0) / figures.heavy_armour_points), "{} DEX")
    cr = product(rating, figures.suit_cr_per_armour)
    if anywhere(rating > 0):
        suit.add(
            "Armour",
            lambda: counted(rating, "point") + (f", heavy: DEX -{figure(steps)}" if steps else ""),
            srd("Battle Dress: Armour"),
            cr=cr,
        )
    suit.base_cr = label(plus(suit.performance.cr, quote(cr, CR)), f"{CR} Base Cost")
    most = plus(borne, product(figures.heavy_armour_points, figures.heavy_armour_steps))
    suit.ledger.check(
        VehicleFault.ARMOUR_LIMIT,
        rating > most,
        srd("Battle Dress: Heavy Armour"),
        lambda: (
            f"Armour {figure(rating)} is {figure(rating - most)} above the most that this chassis bears, "
            f"{figure(most)} with heavy armour"
        ),
    )


def _modify(suit: SuitBuild) -> None:
    steps, performance = suit.spec.modifications, suit.performance
    suit.strength = plus(performance.strength, take_steps(suit, "strength increase", steps.strength))
    penalty = plus(at_least(0 - performance.dexterity, 0), suit.heavy_steps)
    regained = adjust(suit, steps.dexterity, "enhanced manoeuvrability", "lowered manoeuvrability", most_up=penalty)
    suit.dexterity = plus(performance.dexterity - suit.heavy_steps, regained)
    pace = at_least(plus(1, adjust(suit, steps.speed, "increased speed", "decreased speed")), 0)
    suit.speed_kph, suit.walk_kph = (tidy(product(kph, pace)) for kph in (performance.speed_kph, performance.walk_kph))
    longer = at_least(plus(1, adjust(suit, steps.duration, "extended duration", "decreased duration")), 0)
    suit.duration_hours = tidy(product(performance.duration_hours, longer))
    suit.depth_factor = plus(1, take_steps(suit, "increased depth", steps.depth))
    suit.ledger.check(
        VehicleFault.NEEDS,
        both(steps.depth > 0, negate(suit.has("swimmer system"))),
        srd("Battle Dress: Swimmer System"),
        "increased depth needs a swimmer system too",
    )


def _fit_weapon(suit: SuitBuild, entry: SuitWeapon) -> None:
    weapon, count = suit.book.derived(lookups.suit_arms)[entry.item], entry.count
    slots, borne = weapon.slots, "slotted"
    if weapon.fitting == "hand" or entry.carried:
        borne = "carried"
        _check_carried(suit, weapon, count)
    elif weapon.fitting == "mount point":
        slots, borne = product(weapon.spaces, suit.figures.slots_per_weapon_space), _mount_point(suit, weapon, count)
    suit.armed.append(Armed(weapon, count, borne))
    suit.add(
        "Weapons",
        lambda: f"{capitalised(weapon.name)} ({borne}){times(count)}",
        weapon,
        product(count, slots),
        product(count, weapon.cr),
    )
    suit.require_tl(f"the {weapon.name}", weapon.tl, weapon, count > 0)


def _check_bulk(suit: SuitBuild, weapon: Row, count: Value, most: Value, holder: str, page: str) -> None:
    suit.ledger.check(
        VehicleFault.MOUNT,
        both(count > 0, exceeds(weapon.spaces, most)),
        page,
        lambda: (
            f"the {weapon.name} takes {counted(weapon.spaces, 'Space')}, {figure(weapon.spaces - most)} more than "
            f"{holder}"
        ),
    )


def _check_carried(suit: SuitBuild, weapon: Row, count: Value) -> None:
    page = srd("Battle Dress: Carried Weapons")
    _check_bulk(suit, weapon, count, suit.chassis.holds_spaces, "this chassis can carry", page)
    wearer, average = suit.spec.wearer_strength, suit.figures.average_strength
    strength = plus(where(suit.has("automation"), average, average if wearer is None else wearer), suit.strength)
    suit.ledger.check(
        VehicleFault.WEAK_WEARER,
        both(count > 0, strength < weapon.strength),
        weapon,
        lambda: (
            f"the {weapon.name} needs STR {figure(weapon.strength)}, {figure(weapon.strength - strength)} more than "
            f"the wearer's {figure(strength)} in this suit"
        ),
    )


def _mount_point(suit: SuitBuild, weapon: Row, count: Value) -> str:
    points = sorted(suit.book.mount_points, key=lambda row: row.holds_spaces)
    point = next((row for row in points if weapon.spaces <= row.holds_spaces), points[-1])
    _check_bulk(suit, weapon, count, point.holds_spaces, "the largest mount point holds", _MOUNT_POINTS)
    stabilised = suit.figures.stabilised_mount_tl
    suit.ledger.remark(
        suit.tl < stabilised,
        lambda: f"Below TL{figure(stabilised)}, a suit can't both move and fire a mounted weapon in one round.",
    )
    return f"{point.name} mount"


def depth_m(suit: SuitBuild, usual_m: Value) -> Value:
    return where(suit.has("swimmer system"), product(usual_m, suit.depth_factor), 0)


def wearers(suit: SuitBuild) -> Value:
    return where(suit.has("automation"), 0, 1)
