"""Step 6: the computer and its software (pp. 20, 73-75)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row, Table
from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    either,
    negate,
    plus,
    product,
    tabulate,
    total,
    where,
    whole,
)
from hgtools.ledger.model import MAX_RATING
from hgtools.ledger.working import figure
from hgtools.ships.faults import ShipFault
from hgtools.ships.model import Computer
from hgtools.ships.parts import code_of
from hgtools.ships.worksheet import Worksheet, capitalised, increased

_AUTO = Computer()
_NO_PROGRAM = Row(name="", bandwidth=0, mcr=0)
PAGE = 20


@dataclass(slots=True)
class Workload:
    """The Bandwidth that a computer must find."""

    jump_control: Row
    largest: Row
    together: Value
    """For everything but Jump Control, which runs alone."""


def _control_programs(book: Book, package: str) -> Table:
    """The program that controls a drive at each rating. Beyond the table, its last."""
    programs = {int(row.rating): row for row in book.software if row.package == package}
    return Table([_NO_PROGRAM, *(programs.get(rating, programs[max(programs)]) for rating in range(1, MAX_RATING + 1))])


def _unasked(book: Book) -> list[Row]:
    return [row for row in book.software if row.unasked]


def _cheapest_that_serves(book: Book, tl: int, is_capital: int, control: int, largest: int, together: int) -> int:
    """Return the code of the auto computer. `control` is net of any /bis option."""
    allowed = [row for row in book.computers if row.tl <= tl] or [min(book.computers, key=lambda row: row.tl)]
    plain = [row for row in allowed if not row.core]
    if not is_capital and any(row.processing >= max(control, largest) for row in plain):
        allowed = plain
    serving = [row for row in allowed if row.processing >= together and (row.core or row.processing >= control)]
    return int(
        (min(serving, key=lambda row: row.mcr) if serving else max(allowed, key=lambda row: row.processing)).code
    )


def _chooser(book: Book) -> Callable[..., int]:
    return cache(partial(_cheapest_that_serves, book))


def fit_computer(ship: Worksheet) -> None:
    computer = ship.spec.computer or (None if ship.is_module else _AUTO)
    if computer is None:
        return
    programs = ship.programs
    j_drive = ship.spec.j_drive
    package = ship.book.drives[j_drive.type].software if j_drive else "Jump Control"
    jump_control = _NO_PROGRAM
    if package:
        # A listed Jump Control program stands in for the unasked one if it is the higher.
        rating = at_least(ship.jump, max([0, *(int(row.rating) for row in programs if row.package == package)]))
        jump_control = ship.book.derived(_control_programs, package)[whole(rating)]
    programs = [row for row in programs if row.package != package and not row.unasked]
    in_systems = [
        product(each.row.bandwidth, each.count > 0) for each in ship.fitted if vars(each.row).get("bandwidth")
    ]
    ship.bandwidth = total([*(row.bandwidth for row in programs), *in_systems])
    workload = Workload(jump_control, max(programs, key=lambda row: row.bandwidth, default=_NO_PROGRAM), ship.bandwidth)

    ship.computer = _install(ship, computer, workload, is_backup=False)
    model = ship.book.computers[ship.computer]
    ship.processing = model.processing
    _install_software(ship, programs, jump_control, model)
    _check_workload(ship, model, _jump_bonus(ship, computer), workload)
    if computer.backup:
        _install_backup(ship, computer.backup, workload)

    has_virtual_crew = any(row.package == "Virtual Crew" for row in programs)
    if not (ship.is_module or has_virtual_crew):
        ship.ledger.check(
            ShipFault.NO_BRIDGE, negate(ship.has_bridge), 75, "with no bridge, it needs the Virtual Crew software"
        )


def _jump_bonus(ship: Worksheet, computer: Computer) -> int:
    return sum(ship.book.computer_options[name].jump_processing for name in set(computer.options))


def _runs(model: Row, jump_bonus: int, workload: Workload) -> tuple[Flag, Flag, Flag]:
    """Return whether a model runs Jump Control, each other program, and all of those together."""
    control = either(model.core, plus(model.processing, jump_bonus) >= workload.jump_control.bandwidth)
    return control, model.processing >= workload.largest.bandwidth, model.processing >= workload.together


def _install(ship: Worksheet, computer: Computer, workload: Workload, *, is_backup: bool) -> Value:
    models, jump_bonus = ship.book.computers, _jump_bonus(ship, computer)

    def cheapest() -> Value:
        is_capital = ship.tons > ship.figures.capital_ship_over_tons
        control = plus(workload.jump_control.bandwidth, -jump_bonus)
        return tabulate(
            ship.book.derived(_chooser), ship.tl, is_capital, control, workload.largest.bandwidth, workload.together
        )

    if computer.model is None:
        code = cheapest()
    elif is_backup:
        code = code_of(models, computer.model)
    else:
        stated = code_of(models, computer.model)
        serves = _runs(models[stated], jump_bonus, workload)
        code = ship.resizing.while_serving("computer.model", stated, cheapest, ship.tl, *serves, names=models)

    model = models[code]
    options = [ship.book.computer_options[name] for name in dict.fromkeys(computer.options)]
    mcr = product(model.mcr, increased(total([option.price_change for option in options])))

    def words() -> str:
        return capitalised(f"{'backup ' if is_backup else ''}{model.name}{'/'.join(option.name for option in options)}")

    ship.ledger.add("Computer", words, PAGE, mcr=mcr)
    ship.require_tl(ShipFault.COMPUTER_TL, words, model.tl, PAGE)
    ship.ledger.check(
        ShipFault.COMPUTER_OPTION, len(options) < len(computer.options), PAGE, "a computer option is listed twice"
    )
    return code


def _install_backup(ship: Worksheet, backup: Computer, workload: Workload) -> None:
    model = ship.book.computers[_install(ship, backup, workload, is_backup=True)]
    for name in backup.software:
        _install_program(ship, ship.book.software[name], ", on the backup")
    ship.ledger.check(
        ShipFault.BACKUP_COMPUTER,
        model.processing >= ship.processing,
        PAGE,
        lambda: (
            "a backup computer must be weaker than the main one: "
            f"it has Processing {figure(model.processing)} against {figure(ship.processing)}"
        ),
    )


def _install_program(ship: Worksheet, program: Row, where: str = "") -> None:
    ship.ledger.add("Software", program.name + where, program, mcr=program.mcr)
    fault = ShipFault.SOFTWARE_TL_UNCERTAIN if program.tl_uncertain else ShipFault.SOFTWARE_TL
    if program.tl:
        ship.require_tl(fault, program.name, program.tl, program)


def _install_software(ship: Worksheet, programs: list[Row], jump_control: Row, model: Row) -> None:
    for program in ship.book.derived(_unasked):
        _install_program(ship, program)
    if anywhere(jump_control.bandwidth > 0):
        mcr = product(jump_control.mcr, where(model.core, 0, 1))
        ship.ledger.add(
            "Software",
            lambda: jump_control.name + (", included with the core" if model.core else ""),
            jump_control,
            mcr=mcr,
        )
    for program in programs:
        _install_program(ship, program)


def _check_workload(ship: Worksheet, model: Row, jump_bonus: int, workload: Workload) -> None:
    runs_control, runs_each, runs_all = _runs(model, jump_bonus, workload)

    def miss(what: str, bandwidth: Value, bonus: int = 0) -> str:
        has = model.processing + bonus
        return (
            f"{what} takes Bandwidth {figure(bandwidth)} and {model.name} has {figure(has)}: "
            f"needs {figure(bandwidth - has)} more"
        )

    control, largest = workload.jump_control, workload.largest
    ship.ledger.check(
        ShipFault.JUMP_CONTROL, negate(runs_control), PAGE, lambda: miss(control.name, control.bandwidth, jump_bonus)
    )
    ship.ledger.check(ShipFault.PROGRAM, negate(runs_each), 73, lambda: miss(largest.name, largest.bandwidth))
    ship.ledger.check(
        ShipFault.BANDWIDTH, negate(runs_all), 73, lambda: miss("running all the software together", workload.together)
    )
