"""Step 1: the hull and its options (pp. 10-14, 44)."""

from collections import Counter

from hgtools.catalogue.names import listed
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Value, anywhere, at_least, both, exceeds, product, round_down, total, where
from hgtools.ledger.working import figure, label, quote
from hgtools.ships.faults import ShipFault
from hgtools.ships.limits import check_hull_size
from hgtools.ships.worksheet import MCR, POWER, TONS, Worksheet, capitalised, counted


def fit_hull(ship: Worksheet) -> None:
    hull, figures = ship.spec.hull, ship.figures
    shape = ship.configuration = ship.book.configurations[hull.configuration]
    options = ship.hull_options = [ship.book.hull_options[name] for name in dict.fromkeys(hull.options)]

    built_mcr_per_ton = figures.module_mcr_per_ton if ship.is_module else figures.hull_mcr_per_ton
    mcr_per_ton = where(shape.mcr_per_ton > 0, shape.mcr_per_ton, built_mcr_per_ton)
    base_mcr = product(ship.tons, mcr_per_ton, shape.price_factor)
    ship.base_hull_mcr = quote(base_mcr, "MCr{} base hull")
    if not ship.is_module:
        basic_power = product(ship.tons, figures.basic_power_share, *[row.basic_power_factor for row in options])
        ship.basic_power = label(basic_power, POWER)
    ship.ledger.add(
        "Hull", lambda: f"{counted(ship.tons, 'ton')}, {shape.name}", 10, mcr=base_mcr, power=ship.basic_power
    )
    if anywhere(shape.unusable_share > 0):
        ship.built_in.append(product(ship.tons, shape.unusable_share))
        ship.ledger.add("Hull", "Unusable rock", 10, tons=ship.built_in[-1])
    ship.ledger.check(
        ShipFault.HULL_SIZE,
        ship.tons < figures.min_hull_tons,
        10,
        lambda: (
            f"a hull is at least {counted(figures.min_hull_tons, 'ton')}: "
            f"needs {counted(figures.min_hull_tons - ship.tons, 'more ton')}"
        ),
    )
    if ship.is_station:
        ship.ledger.check(ShipFault.HULL_OPTION, shape.streamlining == "yes", 64, "a station can't be streamlined")

    for option in options:
        _fit_option(ship, option)
    _check_combination(ship)
    _set_aside_modular_space(ship)


def _fit_option(ship: Worksheet, option: Row) -> None:
    spun_tons = ship.spec.hull.spun_tons
    tons = label(product(ship.tons, option.hull_share), TONS)
    price_share = option.price_share
    if option.spun_price_share:
        tons = product(spun_tons, ship.figures.spin_machinery_share)
        price_share = product(
            label(round_down(spun_tons / ship.tons * 100), "{} percent spun"), option.spun_price_share
        )
        _check_spun(ship, option)
    mcr = total(
        [
            product(ship.base_hull_mcr, price_share),
            product(ship.tons, option.mcr_per_hull_ton),
            product(tons, option.mcr_per_ton),
        ]
    )
    name = capitalised(option.name)
    ship.ledger.add("Hull", name, option, tons=tons, mcr=mcr)
    ship.built_in.append(tons)

    ship.require_tl(ShipFault.HULL_OPTION_TL, name, option.tl, option)
    if option.structural:
        is_planetoid = ship.configuration.unusable_share > 0
        ship.ledger.check(
            ShipFault.HULL_OPTION, is_planetoid, 10, f'a planetoid can\'t take the hull type "{option.name}"'
        )
    check_hull_size(ship, ShipFault.HULL_OPTION, f'the hull option "{option.name}"', option, unlimited=ship.is_station)


def _check_spun(ship: Worksheet, option: Row) -> None:
    spun_tons = ship.spec.hull.spun_tons
    ship.ledger.check(ShipFault.HULL_OPTION, spun_tons == 0, option, f"a {option.name} needs hull.spun_tons")
    ship.ledger.check(
        ShipFault.HULL_OPTION,
        both(spun_tons > 0, spun_tons < option.min_spun_tons),
        option,
        lambda: (
            f"a {option.name} spins at least {counted(option.min_spun_tons, 'ton')}: "
            f"needs {figure(option.min_spun_tons - spun_tons)} more"
        ),
    )
    ship.ledger.check(
        ShipFault.HULL_OPTION,
        spun_tons > ship.tons,
        option,
        lambda: f"the spun part is {counted(spun_tons - ship.tons, 'ton')} more than the whole hull",
    )


def _check_combination(ship: Worksheet) -> None:
    hull = ship.spec.hull
    groups: dict[str, list[str]] = {}
    for option in ship.hull_options:
        groups.setdefault(option.exclusive_group or option.name, []).append(option.name)
    for names in groups.values():
        if len(names) > 1:
            ship.ledger.check(
                ShipFault.HULL_OPTION,
                True,
                ship.book.hull_options[names[-1]],
                f"the hull options {listed(names, 'and')} can't be combined",
            )
    if len(hull.options) > len(ship.hull_options):
        for name, count in Counter(hull.options).items():
            ship.ledger.check(
                ShipFault.HULL_OPTION,
                count > 1,
                13,
                f'the hull option "{name}" is listed {count} times, and may be added once',
            )
    if "spin" not in groups:
        ship.ledger.check(
            ShipFault.HULL_OPTION, hull.spun_tons > 0, 12, "a hull with spun_tons needs a double hull or a hamster cage"
        )


def _set_aside_modular_space(ship: Worksheet) -> None:
    modular_tons = ship.spec.hull.modular_tons
    in_modules = total(
        [
            product(1 if entry.count is None else entry.count, 1 if entry.tons is None else entry.tons)
            for entry in ship.spec.systems
            if entry.item == "module" and entry.custom is None
        ]
    )
    ship.ledger.check(
        ShipFault.MODULES,
        exceeds(in_modules, modular_tons),
        44,
        lambda: (
            f"modules take {counted(in_modules, 'ton')}: "
            f"hull.modular_tons needs {figure(in_modules - modular_tons)} more"
        ),
    )
    if not anywhere(modular_tons > 0):
        return
    mcr = label(ship.base_hull_mcr * modular_tons / ship.tons, MCR)
    ship.ledger.add(
        "Hull",
        lambda: f"Modular hull ({counted(modular_tons, 'ton')})",
        44,
        tons=at_least(modular_tons - in_modules, 0),
        mcr=mcr,
    )
    most = product(ship.tons, ship.figures.max_modular_share)
    ship.ledger.check(
        ShipFault.MODULES,
        exceeds(modular_tons, most),
        44,
        lambda: f"at most {counted(most, 'ton')} of this hull can be modular: {figure(modular_tons - most)} too many",
    )


def check_fixed_space(ship: Worksheet) -> None:
    """A module's contents are listed as the ship's own, so check that what can't be modular fits outside it."""
    modular_tons = ship.spec.hull.modular_tons
    if not anywhere(modular_tons > 0):
        return
    in_modules = total([each.tons for each in ship.fitted if each.row.rule == "module"])
    if not anywhere(in_modules > 0):
        return
    structure = [each.tons for each in ship.fitted if each.row.section == "Hull" and each.row.rule != "module"]
    fixed, room = total([*ship.engines, *ship.built_in, *structure]), ship.tons - modular_tons
    ship.ledger.check(
        ShipFault.MODULES,
        both(in_modules > 0, exceeds(fixed, room)),
        44,
        lambda: (
            f"the bridge, plant, drives, structure and armour can't be modular, and take {counted(fixed, 'ton')} "
            f"of the {figure(room)} that aren't: {figure(fixed - room)} too many"
        ),
    )


def hull_points(ship: Worksheet) -> Value:
    if ship.is_module:
        return 0
    factors = [ship.configuration.hull_point_factor, *(row.hull_point_factor for row in ship.hull_options)]
    return round_down(product(ship.tons / ship.book.hull_sizes.band(ship.tons).tons_per_hull_point, *factors))


def free_airlocks(ship: Worksheet) -> Value:
    figures = ship.figures
    return round_down(
        ship.tons / (figures.station_tons_per_free_airlock if ship.is_station else figures.tons_per_free_airlock)
    )
