"""Step 3: the power plant (pp. 17-18)."""

from hgtools.catalogue.book import Book
from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    both,
    either,
    exceeds,
    negate,
    plus,
    product,
    round_down,
    round_up,
    tidy,
    where,
)
from hgtools.ledger.working import figure, label, quote
from hgtools.ships.faults import ShipFault
from hgtools.ships.model import PowerPlant
from hgtools.ships.mods import listed_tl_change, modify
from hgtools.ships.parts import BestByTL, code_of
from hgtools.ships.worksheet import TONS, Worksheet, capitalised

_AUTO = PowerPlant()
PAGE = 17


def _most_powerful(book: Book, for_jump: bool) -> BestByTL:
    plants = book.power_plants
    return BestByTL(plants, lambda row: row.output_per_ton, [row for row in plants if row.powers_jump or not for_jump])


def fit_power_plant(ship: Worksheet) -> None:
    """Fit the plant. It comes after everything that draws Power."""
    draws = ship.ledger.total("power")
    jump_power, basic_power = quote(ship.j_drive.power, "{} jump"), quote(ship.basic_power, "{} basic")
    ship.running_power = label(draws - jump_power if anywhere(jump_power > 0) else draws, "{} for all but jump")
    to_jump = label(plus(basic_power, jump_power), "{} to jump")
    ship.power_needed = label(tidy(at_least(ship.running_power, to_jump)), "{} Power needed")
    ship.ledger.show("Power", "Needed: the greater of", PAGE, ship.running_power, to_jump)

    plant = ship.spec.power_plant or (None if ship.is_module else _AUTO)
    if plant is None:
        return
    _fit(ship, plant, is_backup=False)
    if plant.backup:
        _fit(ship, plant.backup, is_backup=True)
    _check_output(ship)


def _choose_type(ship: Worksheet, plant: PowerPlant, needs_fusion: Flag, is_backup: bool) -> Value:
    plants = ship.book.power_plants

    def best() -> Value:
        change = listed_tl_change(ship.book, "power_plant", plant.mods)
        tl = ship.tl - change if change else ship.tl
        return where(
            needs_fusion, ship.book.derived(_most_powerful, True)(tl), ship.book.derived(_most_powerful, False)(tl)
        )

    if plant.type is None:
        return best()
    stated = code_of(plants, plant.type)
    if is_backup:
        return stated
    serves = either(plants[stated].powers_jump, negate(needs_fusion))
    return ship.resizing.while_serving("power_plant.type", stated, best, ship.tl, serves, names=plants)


def _least_output(need: Value, output_per_ton: Value, rounds_up: Flag) -> tuple[Value, Value]:
    """Return the fewest whole tons that cover a need, and their output."""
    tons = round_up(need / output_per_ton)
    if anywhere(rounds_up):
        # Increased Power rounds the output up, so a plant need only pass the whole number below the need.
        tons = where(rounds_up, round_down((round_up(need) - 1) / output_per_ton) + 1, tons)
    tons = label(at_least(tons, 1), TONS)
    output = tons * output_per_ton
    return tons, where(rounds_up, round_up(output), tidy(output)) if anywhere(rounds_up) else tidy(output)


def _fit(ship: Worksheet, plant: PowerPlant, *, is_backup: bool) -> None:
    j_drive = ship.spec.j_drive
    needs_fusion = both(j_drive is not None and ship.book.drives[j_drive.type].needs_fusion, ship.jump > 0)
    code = _choose_type(ship, plant, needs_fusion, is_backup)
    row = ship.book.power_plants[code]
    title = "backup power plant" if is_backup else "power plant"
    mods = modify(ship, "power_plant", row, f"the {title}", plant.mods)

    output_per_ton = product(row.output_per_ton, mods.output_factor)
    if plant.power is None:
        plain_tons, output = _least_output(
            quote(ship.power_needed, "{} Power needed"), output_per_ton, mods.output_factor > 1
        )
    else:
        output = (
            plant.power
            if is_backup
            else ship.resizing.in_proportion("power_plant.power", plant.power, ship.power_needed)
        )
        plain_tons = label(output / output_per_ton, TONS)
    tons = label(product(plain_tons, mods.tons_factor), TONS)
    mcr = product(plain_tons, row.mcr_per_ton, mods.price_factor)
    ship.engines.append(tons)
    ship.install(
        "Power Plant",
        lambda: f"{capitalised(('backup ' if is_backup else '') + row.name)}, Power {figure(output, 2)}{mods.words()}",
        PAGE,
        tons,
        mcr,
        0,
        plant.armoured,
        plant.hardened,
    )
    ship.require_tl(
        ShipFault.PLANT_TL, lambda: f"the {row.name} {title}{mods.words()}", plus(row.tl, mods.tl_change), PAGE
    )
    if is_backup:
        return
    ship.ledger.check(
        ShipFault.PLANT_FOR_JUMP,
        both(needs_fusion, negate(row.powers_jump)),
        PAGE,
        lambda: f"a {row.name} plant can't power a jump: that takes fusion or antimatter",
    )
    ship.power_plant, ship.power = code, output
    ship.plant.tons, ship.plant.mcr = quote(tons, "{} t of plant"), quote(mcr, "MCr{} of plant")
    fuel_tons = product(ship.plant.tons, row.fuel_share)
    ship.plant_fuel_tons = ship.with_turbo(
        where(row.round_fuel_up, round_up(fuel_tons), fuel_tons), ship.figures.turbo_fuel_factor
    )


def _check_output(ship: Worksheet) -> None:
    half_basic = product(ship.basic_power, ship.figures.emergency_basic_power_share)

    def check(fault: ShipFault, what: str, need: Value, supply: Value, applies: Flag = True) -> None:
        ship.ledger.check(
            fault,
            both(applies, exceeds(need, supply + 1e-6)),  # The output is tidied to a millionth.
            PAGE,
            lambda: (
                f"{what} takes {figure(need)} Power and the ship has {figure(supply)}: "
                f"needs {figure(need - supply)} more"
            ),
        )

    if not ship.is_module:
        check(
            ShipFault.POWER_TO_MANOEUVRE,
            "running basic systems at half power with the manoeuvre drive",
            plus(half_basic, ship.m_drive.power),
            ship.power,
        )
        stored = plus(ship.power, ship.provided("Power in batteries"))
        check(
            ShipFault.POWER_TO_JUMP,
            "jumping with basic systems at half power",
            plus(half_basic, ship.j_drive.power),
            stored,
            ship.jump > 0,
        )
    check(ShipFault.POWER_FOR_ALL, "running everything but the jump drive", ship.running_power, ship.power)
