"""Carried craft and their berths (pp. 57, 61)."""

from hgtools.ledger.arrays import Value, anywhere, plus, product, round_up
from hgtools.ledger.working import label, quote
from hgtools.ships.faults import ShipFault
from hgtools.ships.model import Craft
from hgtools.ships.worksheet import MCR, TONS, Worksheet, capitalised, counted, times


def fit_craft(ship: Worksheet) -> None:
    for entry in ship.spec.craft:
        if anywhere(entry.count > 0):
            _berth(ship, entry)
            _carry(ship, entry)


def _berth(ship: Worksheet, entry: Craft) -> None:
    craft, count = entry.carried, entry.count
    if entry.berth == "none":
        return
    tons: Value
    if entry.berth == "docking clamp":
        row = ship.book.systems[ship.book.docking_clamps.band(craft.tons).name]
        tons, mcr = product(count, row.tons), product(count, row.mcr)
    else:
        row = ship.book.systems[entry.berth]
        tons = label(product(count, round_up(ship.ledger.given(craft.tons, TONS) * row.tons_per_capacity)), TONS)
        mcr = product(tons, row.mcr_per_ton)
    ship.install(
        "Craft",
        lambda: f"{capitalised(row.name)} ({counted(craft.tons, 'ton')}){times(count)}",
        row,
        tons,
        mcr,
        0,
        entry.armoured,
    )


def _carry(ship: Worksheet, entry: Craft) -> None:
    craft, count = entry.carried, entry.count
    tons = product(count, ship.ledger.given(craft.tons, TONS))
    mcr = product(count, ship.ledger.given(craft.mcr, MCR))
    priced = ship.book.settings.craft_in_price == "yes"
    ship.ledger.add(
        "Craft",
        lambda: capitalised(craft.name) + times(count) + ("" if priced else ", priced separately"),
        57 if entry.berth == "docking clamp" else 61,
        tons=tons if entry.in_hull else 0,
        mcr=mcr if priced else 0,
    )
    ship.craft_mcr = plus(ship.craft_mcr, mcr)
    if entry.berth == "docking clamp" and not entry.in_hull:
        ship.clamped_tons = plus(ship.clamped_tons, quote(tons, "{} t clamped"))
    if craft.is_small_craft:
        ship.small_craft = plus(ship.small_craft, count)
        ship.small_craft_tons = plus(ship.small_craft_tons, tons)
        ship.small_craft_engine_tons = plus(
            ship.small_craft_engine_tons, product(count, ship.ledger.given(craft.engine_tons, "{} t in small craft"))
        )
    if craft.problem:
        ship.ledger.check(
            ShipFault.CRAFT_INVALID, count > 0, 61, f"the {craft.name} that it carries is invalid [{craft.problem}]"
        )
