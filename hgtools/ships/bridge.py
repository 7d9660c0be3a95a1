"""Step 5: the bridge, or a station's control centre (pp. 19, 51, 64-65)."""

from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    both,
    either,
    plus,
    product,
    round_up,
    total,
    where,
    whole,
)
from hgtools.ledger.working import label, quote
from hgtools.ships.faults import ShipFault
from hgtools.ships.limits import check_hull_size
from hgtools.ships.model import Bridge
from hgtools.ships.worksheet import TONS, Worksheet, capitalised, increased, times

_STANDARD = Bridge()


def fit_bridge(ship: Worksheet) -> None:
    bridge = ship.spec.bridge or (None if ship.is_module else _STANDARD)
    if bridge is None:
        return
    install_bridge(ship, bridge, ship.tons, "")
    ship.has_bridge = both(bridge.type != "none", bridge.count > 0)
    if backup := bridge.backup:
        install_bridge(ship, backup, ship.tons, "backup ")
        ship.has_bridge = either(ship.has_bridge, both(backup.type != "none", backup.count > 0))


def _table_tons(ship: Worksheet, hull_tons: Value, rows_down: int, fitted: Flag) -> Value:
    """Return the size of a bridge by the table, which for ships goes on in steps past its last row."""
    figures = ship.figures
    table = ship.book.control_centres if ship.is_station else ship.book.bridges
    position: Value = table.band_position(hull_tons)
    steps: Value = 0
    if not ship.is_station and anywhere(hull_tons > figures.bridge_step_hull_tons):
        steps = round_up(hull_tons / figures.bridge_step_hull_tons) - 1
    if rows_down:
        no_smaller = both(fitted, both(position == 0, steps == 0))
        ship.ledger.check(
            ShipFault.BRIDGE, no_smaller, 19, "this hull's bridge is already the smallest: none is smaller"
        )
        position = whole(where(steps > 0, position, at_least(position - rows_down, 0)))
        steps = at_least(steps - rows_down, 0)
    row = table[position]
    tons = quote(row.tons, f"{{}} t for {row.name}") if ship.ledger.worded else row.tons
    return plus(tons, product(steps, figures.bridge_step_tons))


def install_bridge(ship: Worksheet, bridge: Bridge, hull_tons: Value, prefix: str) -> None:
    """Enter a bridge sized for so many tons of hull."""
    figures, row = ship.figures, ship.book.bridge_types[bridge.type]
    fitted = bridge.count > 0
    if bridge.type == "none":
        ship.ledger.check(ShipFault.BRIDGE, bool(bridge.options), 51, "bridge options need a bridge")
        return
    if not anywhere(fitted):
        return
    noun = "control centre" if ship.is_station else "bridge"
    if row.tons:
        tons, mcr, name = row.tons, row.mcr, row.name
    else:
        tons = _table_tons(ship, hull_tons, row.rows_down, fitted)
        rate = figures.control_centre_mcr_per_lot if ship.is_station else figures.bridge_mcr_per_lot
        mcr = product(round_up(hull_tons / figures.bridge_lot_tons), rate, row.price_factor)
        name = f"{row.name} {noun}" if row.rows_down else noun
    check_hull_size(ship, ShipFault.BRIDGE, f"a {name}", row, fitted, tons=hull_tons)
    if bridge.type == "command" and ship.is_station:
        mcr, name = product(mcr, figures.command_centre_price_factor), "command and control centre"

    options = [ship.book.bridge_options[option] for option in dict.fromkeys(bridge.options)]
    if options:
        repeated = both(fitted, len(options) < len(bridge.options))
        ship.ledger.check(ShipFault.BRIDGE, repeated, 51, "a bridge option is listed twice")
        mcr = product(mcr, increased(total([option.price_change for option in options])))
        tons = product(tons, increased(total([option.tons_change for option in options])))
        if "detachable" in bridge.options:
            tons = at_least(tons, ship.book.detachable_bridges.band(hull_tons).min_tons)
        for option in options:
            ship.require_tl(ShipFault.BRIDGE, f'the bridge option "{option.name}"', option.tl, option, fitted)

    ship.built_in.append(label(product(tons, bridge.count), TONS))
    ship.install(
        "Bridge",
        lambda: ", ".join([capitalised(prefix + name) + times(bridge.count), *(option.name for option in options)]),
        64 if ship.is_station else 19,
        ship.built_in[-1],
        product(mcr, bridge.count),
        0,
        bridge.armoured,
        bridge.hardened,
    )
    if bridge.type == "command" and not ship.is_station:
        command = ship.book.systems["command bridge"]
        check_hull_size(ship, ShipFault.BRIDGE, "a command bridge", command, fitted, tons=hull_tons)
        tons, mcr = product(command.tons, bridge.count), product(command.mcr, bridge.count)
        ship.built_in.append(tons)
        ship.install(
            "Bridge",
            lambda: capitalised(prefix + command.name) + times(bridge.count),
            command,
            tons,
            mcr,
            0,
            bridge.armoured,
            bridge.hardened,
        )
