"""The exact distribution of one attack's damage, before any reaction by its target."""

from collections.abc import Callable

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.combat import odds
from hgtools.combat.armament import Battery
from hgtools.combat.odds import Target
from hgtools.combat.tables import figures
from hgtools.dice.checks import effect
from hgtools.dice.distribution import Distribution, dice

_NOTHING = Distribution.certain(0)

type Attack = tuple[Distribution, float, float]
"""The damage, the chance of a hit, and the chance of a critical hit by Effect."""


def _armour(book: Book, weapon: Row, ap: float, target: Target) -> int:
    return 0 if "ion" in weapon.traits else max(int(target.protection + odds.armour_bias(book, weapon, ap, target)), 0)


def _over_effects(dm: int, damage: Callable[[int], Distribution]) -> Distribution:
    return Distribution.mixture((chance, damage(each)) for each, chance in effect(dm).outcomes())


def gun_attack(book: Book, gun: Battery, band: int, own_tons: float, dm: int, target: Target) -> Attack:
    """One mount's fire for a round. An Auto weapon makes several attacks, and the chances are for each."""
    if not odds.can_fire(gun, band, target):
        return _NOTHING, 0, 0
    dm += int(odds.gun_dm(book, gun, target) + odds.range_dm(book, gun, band, own_tons))
    roll = dice(int(gun.dice), int(gun.lowest_face), int(gun.row.dice_factor)) + int(odds.link_bonus(gun))
    armour = _armour(book, gun.row, float(gun.ap), target)

    def past_armour(effect: int) -> Distribution:
        if effect < 0:
            return _NOTHING
        return (roll + effect).map(
            lambda points: (points - odds.stopped_by(armour, gun.row.loss_per_armour, points)).clip(0)
        )

    causes_criticals = target.tons <= gun.weapon_class.criticals_max_tons and "ion" not in gun.row.traits
    critical = sum(
        chance * past_armour(each).chance_of_at_least(1)
        for each, chance in effect(dm).outcomes()
        if each >= figures(book).critical_effect and causes_criticals
    )
    damage = _over_effects(dm, past_armour).repeated(max(gun.row.auto, 1))
    return damage.map(lambda points: points * odds.damage_multiple(gun)), effect(dm).chance_of_at_least(0), critical


def salvo_attack(book: Book, warhead: Row, count: int, own_tl: int, band: int, dm: int, target: Target) -> Attack:
    """A salvo of which `count` arrive."""
    warheads = count * warhead.warheads
    dm += warheads + int(odds.salvo_dm(book, warhead, own_tl, band, target))
    armour = _armour(book, warhead, warhead.ap, target)
    each = dice(warhead.dice, 1, int(warhead.dice_factor)).map(lambda points: np.maximum(points - armour, 0))
    damage = _over_effects(dm, lambda effect: each.map(lambda points: points * min(max(effect, 0), warheads)))
    return damage, effect(dm).chance_of_at_least(1), 0
