"""`hg.damage`: what one attack can do, exactly."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import pandas as pd

from hgtools.campaign.arguments import worksheet_of
from hgtools.catalogue.book import Book
from hgtools.catalogue.names import unknown
from hgtools.combat import operations
from hgtools.combat.armament import batteries
from hgtools.combat.odds import Target, as_target
from hgtools.combat.single_attack import gun_attack, salvo_attack
from hgtools.dice.arguments import whole_number
from hgtools.dice.distribution import Distribution
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules, load, read_rules
from hgtools.ledger.model import MAX_TL, MAX_TONS, Named

type WeaponLike = str | Mapping[str, Any]

_MOST_IN_A_SALVO = 100_000
_SEVERAL = re.compile(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(.+)")


@dataclass(frozen=True, repr=False)
class Damage:
    """The damage of one attack, misses included."""

    title: str
    unit: str
    """Hull or, for an ion weapon, Power."""
    exact: Distribution
    hit_chance: float
    critical_chance: float
    """Of a critical hit by Effect, as opposed to by sustained damage."""

    @property
    def mean(self) -> float:
        return self.exact.mean

    @property
    def distribution(self) -> pd.Series[float]:
        """The chance of each amount of damage."""
        return pd.Series(self.exact.chances, pd.Index(self.exact.values, name="damage"), name="chance")

    def chance_of_at_least(self, points: float) -> float:
        return self.exact.chance_of_at_least(points)

    def __repr__(self) -> str:
        return (
            f"{self.title}: hits {self.hit_chance:.1%}, does damage {self.chance_of_at_least(1):.1%}, critical "
            f"{self.critical_chance:.1%}; mean {self.mean:,.2f} {self.unit}, at most {self.exact.values[-1]:,}"
        )


def _entry(weapon: WeaponLike, book: Book) -> tuple[Mapping[str, Any], str, int]:
    """Return a design file's entry for a weapon, with the warhead and the size of salvo if they are named."""
    if isinstance(weapon, Mapping):
        return weapon, "", 0
    if not isinstance(weapon, str):
        raise InputError(f"weapon: expected a name or a design file's entry, not {type(weapon).__name__}")
    count, name = (int(several[1]), several[2]) if (several := _SEVERAL.fullmatch(weapon)) else (1, weapon)
    launchers = {row.feed: row for row in book.weapons if row.salvo and row.weapon_class != "turret"}
    if (warhead := book.ammunition.find(name)) and warhead.feed in launchers:
        return {"item": launchers[warhead.feed].name}, warhead.name, whole_number("salvo", count, 1, _MOST_IN_A_SALVO)
    if (row := book.weapons.find(name)) is None:
        warheads = [each.name for each in book.ammunition if each.feed in launchers]
        raise InputError(unknown("weapon", name, [*book.weapons.names, *warheads]))
    if row.weapon_class == "turret":
        linked = whole_number("weapons in one turret", count, 1, max(each.slots for each in book.mounts))
        return {"item": "quad turret", "weapons": [{"item": row.name, "count": linked}]}, "", 0
    if count != 1:
        raise InputError(f"each {row.name} makes an attack of its own: only turret weapons and missiles add together")
    return {"item": row.name}, "", 0


def _target(target: DesignLike | int, tons: float | None, tl: int, rules: Rules) -> tuple[Target, int, str]:
    """Return a target, the DM of its Evade software, and its name."""
    if isinstance(target, Real):
        protection = whole_number("target", target, 0, 1000)
        size = 400 if tons is None else whole_number("target_tons", tons, 1, MAX_TONS)
        return Target(size, protection, tl), 0, f"armour {protection}"
    if tons is not None:
        raise InputError("target_tons goes with a target given as points of armour: a design has its own size")
    design = load(target, rules)  # type: ignore[arg-type]
    ship = worksheet_of(design)
    software = operations.load_software(ship, batteries(ship), ship.processing)
    manoeuvres = sum(operations.drive_thrusts(ship, software)) > 0
    return as_target(ship, manoeuvres), -int(software.rating("Evade")), design.name


def damage(
    weapon: WeaponLike,
    target: DesignLike | int = 0,
    range: str = "medium",
    *,
    skill: int = 1,
    dm: int = 0,
    tl: int = 12,
    tons: int = 400,
    target_tons: int | None = None,
    rules: Rules = None,
) -> Damage:
    """Return the exact distribution of one attack's damage, before any reaction by the target.

    `weapon` is a name such as "particle barbette", "3 x pulse laser" (one turret) or "12 x nuclear missile" (one
    salvo), or a design file's entry. `target` is a design, or points of armour on a ship of `target_tons` (400).
    `skill` is the gunner's, `dm` is any other, and `tl` and `tons` are the attacker's.
    """
    book = read_rules(rules)
    entry, warhead, count = _entry(weapon, book)
    band = book.range_bands[Named("range", lambda book: book.range_bands).match(str(range), book)]
    tl, tons = whole_number("tl", tl, 0, MAX_TL), whole_number("tons", tons, 1, MAX_TONS)
    attacker = load({"name": "Attacker", "tl": tl, "hull": {"tons": tons}, "weapons": [entry]}, book)
    fitted = [each for each in batteries(attacker.evaluation.worksheet) if each.use in ("gun", "launcher")]
    if len(fitted) != 1 or fitted[0].mounts != 1:
        raise InputError("weapon: expected one mount, with one type of weapon that attacks")
    battery, (aimed_at, evade_dm, name) = fitted[0], _target(target, target_tons, tl, None if rules is None else book)
    dm = whole_number("dm", dm, -100, 100) + evade_dm
    if battery.use == "gun":
        row = battery.row
        attack = gun_attack(book, battery, band.code, tons, dm + whole_number("skill", skill, -3, 15), aimed_at)
    else:
        row, count = book.ammunition[warhead or battery.row.feed], count or int(battery.salvo)
        attack = salvo_attack(book, row, count * (band.code <= battery.reach), tl, band.code, dm, aimed_at)
    number = count or int(battery.linked)
    title = f"{'' if number == 1 else f'{number} x '}{row.name} against {name} at {band.name.title()} range"
    return Damage(title, "Power" if "ion" in row.traits else "Hull", *attack)
