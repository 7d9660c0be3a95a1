"""Advantages and disadvantages (pp. 70-72)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row, Table
from hgtools.ledger.arrays import Flag, Value, at_least, at_most, both, plus, product, total, whole
from hgtools.ledger.working import figure
from hgtools.ships import parts
from hgtools.ships.faults import ShipFault
from hgtools.ships.worksheet import Worksheet, counted, increased, times

type Mods = Sequence[str] | Mapping[str, str]
"""A list of names, or `{"best": name}`."""

PAGE = 70


@dataclass(slots=True)
class Modified:
    """The combined effect of a component's mods."""

    tl_change: Value = 0
    price_factor: Value = 1
    tons_factor: Value = 1
    power_factor: Value = 1
    fuel_factor: Value = 1
    output_factor: Value = 1
    taken: list[tuple[Row, Value]] = field(default_factory=list)
    """Each mod, with the number of times that it is taken."""
    grade: Row | None = None

    def words(self) -> str:
        names = [f"{row.name}{times(count)}" for row, count in self.taken if count]
        if self.grade and self.grade.steps < 0:
            names.insert(0, self.grade.name)
        return f" ({', '.join(names)})" if names else ""


UNMODIFIED = Modified()


def _grades_by_advantages(book: Book) -> Table:
    return Table(sorted((row for row in book.grades if row.steps >= 0), key=lambda row: row.steps))


def _grade_for_disadvantages(book: Book, count: int, prototype: bool) -> Row:
    grades = [row for row in book.grades if row.steps < 0 and (row.name == "prototype") == (prototype and count <= 1)]
    return min(grades, key=lambda row: abs(row.steps + count))


def listed_tl_change(book: Book, slot: str, mods: Mods) -> int:
    """Return the change in TL that a list of mods will make, for choosing the component that takes them."""
    if not mods or isinstance(mods, Mapping):
        return 0
    steps = [book.derived(parts.mods_for, slot)[name].steps for name in mods if name != "prototype"]
    disadvantages = -sum(step for step in steps if step < 0)
    if disadvantages or "prototype" in mods:
        return int(_grade_for_disadvantages(book, disadvantages, "prototype" in mods).tl_change)
    grades = book.derived(_grades_by_advantages)
    return int(grades[min(sum(steps), len(grades) - 1)].tl_change)


def modify(ship: Worksheet, slot: str, base: Row, what: str, *mod_lists: Mods, fitted: Flag = True) -> Modified:
    """Return the effect of the mods on a component whose table row is `base`, and check that they are allowed."""
    if not any(mod_lists):
        return UNMODIFIED
    table = ship.book.derived(parts.mods_for, slot)
    names = [name for mods in mod_lists if not isinstance(mods, Mapping) for name in mods]
    taken: list[tuple[Row, Value]] = [
        (table[name], count) for name, count in Counter(names).items() if name != "prototype"
    ]
    advantages = total([row.steps * count for row, count in taken if row.steps > 0])
    disadvantages = sum(-table[name].steps for name in names if name != "prototype" and table[name].steps < 0)
    grades = ship.book.derived(_grades_by_advantages)
    most = len(grades) - 1
    for mods in mod_lists:
        if isinstance(mods, Mapping):
            row = table[mods["best"]]
            spare_steps = at_least(at_most(ship.tl - base.tl, most) - advantages, 0)
            count = whole(at_most(whole(spare_steps) // row.steps, row.max_times))
            taken.append((row, count))
            advantages = plus(advantages, count * row.steps)

    prototype = "prototype" in names
    if disadvantages or prototype:
        grade = _grade_for_disadvantages(ship.book, disadvantages, prototype)
        ship.ledger.check(
            ShipFault.MODS, both(fitted, advantages > 0), PAGE, f"{what} can have advantages or disadvantages, not both"
        )
        ship.ledger.check(
            ShipFault.MODS,
            both(fitted, grade.steps != -disadvantages),
            PAGE,
            f"{what} has {counted(disadvantages, 'disadvantage')}, but the nearest grade, {grade.name}, "
            f"takes {-grade.steps}",
        )
    else:
        grade = grades[whole(at_most(advantages, most))]
        ship.ledger.check(
            ShipFault.MODS,
            both(fitted, advantages > most),
            PAGE,
            lambda: (
                f"{what} has {figure(advantages)} advantages, {figure(advantages - most)} more than any grade allows"
            ),
        )
    for row, count in taken:
        _check_suits(ship, row, count, base, what, fitted)

    def factor(column: str, of_grade: Value = 0) -> Value:
        change = total([of_grade, *(product(count, getattr(row, column)) for row, count in taken)])
        return at_least(increased(change), 0)

    return Modified(
        tl_change=grade.tl_change,
        price_factor=increased(grade.price_change),
        tons_factor=factor("tons_change", grade.tons_change),
        power_factor=factor("power_change"),
        fuel_factor=factor("fuel_change"),
        output_factor=at_least(factor("output_change"), 0.01),  # An illegal pile of mods still gets a sheet.
        taken=taken,
        grade=grade,
    )


def _check_suits(ship: Worksheet, mod: Row, count: Value, base: Row, what: str, fitted: Flag) -> None:
    if mod.slot != "weapons":
        return
    if base.family in mod.barred or base.weapon_class in mod.barred or (mod.only and base.family not in mod.only):
        suits = f"only {' and '.join(mod.only)}" if mod.only else f"no {' or '.join(mod.barred)}"
        ship.ledger.check(
            ShipFault.MODS, both(fitted, count > 0), mod, f"{what} can't take {mod.name}: {suits} weapons can"
        )
    ship.ledger.check(
        ShipFault.MODS,
        both(fitted, count > mod.max_times),
        mod,
        lambda: f"{what} takes {mod.name} {figure(count)} times, and may take it {counted(mod.max_times, 'time')}",
    )
