"""Steps 6 and 8 to 12: support, defences, command, sensors, hangars and the rest (pp. 66-69, 86-100)."""

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    at_most,
    both,
    exceeds,
    negate,
    plus,
    product,
    round_down,
    round_up,
    total,
    where,
)
from hgtools.ledger.wording import capitalised, counted, times
from hgtools.ledger.working import figure, label, quote
from hgtools.warships import loads, parts
from hgtools.warships.faults import WarshipFault
from hgtools.warships.hull import facility_of
from hgtools.warships.model import System
from hgtools.warships.weapons import Piece, enlarged, fit_control
from hgtools.warships.worksheet import POINTS, Fitted, Worksheet, page, points_in_words

_SUPPLIES = ("berths", "sleepers", "airlocks", "feeds", "recycles", "store_days", "shield_points")
_UNITS = "{} units"


def _row(book: Book, entry: System) -> Row:
    if entry.custom is None:
        return book.derived(parts.systems)[entry.item]
    return parts.filled(book, [Row(**vars(entry.custom))], name=entry.item, section="Installations", source="custom")[0]


def _unserved(ship: Worksheet, *supplies: str) -> Value:
    return at_least(ship.people - total([quote(ship.provided(what), "{} served") for what in supplies]), 0)


def _enough(ship: Worksheet, row: Row) -> Value:
    """Return how many units serve the whole hull, see all round, or serve everyone not yet provided for."""
    if row.covers_points:
        return round_up(ship.points / row.covers_points)
    if row.arcs:
        return round_up(ship.figures.arcs_all_round / row.arcs)
    if row.role == "cockpit":
        return at_least(at_most(ship.crew, row.most), 1)
    if row.berths:
        wanted = _unserved(ship, "berths") / row.berths
    elif row.feeds or row.recycles:
        wanted = _unserved(ship, "feeds", "recycles") / (row.feeds or row.recycles)
    elif row.role == "evacuation" and not row.extra_capacity:
        wanted = _unserved(ship, "evacuation") / row.capacity
    elif row.role == "clamps":
        wanted = (loads.craft_points(ship, "docking clamps") - ship.provided("clamps")) / row.capacity
    else:
        return 1
    return at_least(round_up(wanted), 1)


def _count(ship: Worksheet, path: str, entry: System, row: Row) -> Value:
    if entry.count is None:
        return label(_enough(ship, row), _UNITS)
    if row.covers_points:
        return ship.resizing.in_proportion(f"{path}.count", entry.count, _enough(ship, row), round_up)
    if row.berths or row.feeds or row.recycles or (row.role == "evacuation" and not row.extra_capacity):
        return ship.resizing.in_proportion(f"{path}.count", entry.count, ship.people, round_up)
    return entry.count


def _auto_points(ship: Worksheet, row: Row, count: Value) -> Value | None:
    """Return the size at which a hangar holds the craft, or an evacuation system everyone aboard."""
    if not row.extra_capacity or row.role not in ("hangar", "evacuation"):
        return None
    load = loads.craft_points(ship, "hangar") if row.role == "hangar" else ship.people
    each = (load - quote(ship.provided(row.role), "{} served")) / at_least(count, 1)
    return plus(row.hull_points, round_up(at_least(each - row.capacity, 0) / row.extra_capacity))


def _piece(ship: Worksheet, entry: System, row: Row, count: Value) -> Piece:
    if row.hull_share:
        points = product(ship.points, row.hull_share)
    elif row.grows_every:
        points = at_most(plus(row.hull_points, round_up(ship.points / row.grows_every)), row.most_points)
    else:
        return enlarged(ship, row, _auto_points(ship, row, count) if entry.hull_points is None else entry.hull_points)
    points = label(points, POINTS)
    return points, product(points, row.power), product(points, row.mcr), row.capacity


def _fit(ship: Worksheet, entry: System, row: Row, count: Value) -> None:
    if not anywhere(count > 0):
        return
    points_each, power_each, mcr_each, capacity = _piece(ship, entry, row, count)
    points, power = product(count, points_each), product(count, power_each)

    def words() -> str:
        holding = f", {figure(count * capacity)} {row.unit}" if row.unit else ""
        return capitalised(f"{row.name}{times(count)}{holding}") + (f": {entry.name}" if entry.name else "")

    ship.install(row.section, words, row, points, power, product(count, mcr_each))
    ship.require(row, count > 0)
    for what in _SUPPLIES:
        if each := getattr(row, what):
            ship.supply(what, count, each)
    if row.role not in _SUPPLIES:
        ship.supply(row.role, count, capacity if row.unit else 1)
    ship.supply(f"units of {row.name}", count, 1)
    if row.needs_core:
        ship.supply("needs core", count, 1)
    if row.role == "life support":
        ship.supply("life support points", count, row.covers_points)
        ship.supply("life support power", power, 1)
    name = entry.name or row.name
    if row.section == "Sensors":
        ship.supply("sensor sets", count, 1)
        ship.sensors.append((name, row, count, entry.control or ""))
    if entry.control:
        fit_control(ship, ship.book.derived(parts.controls, "sensor")[entry.control], name, quote(points, POINTS))
    divisible = bool(row.hull_share or row.extra_capacity or row.grows_every)
    ship.place(Fitted(name, row.category, count, points_each, row, (row.name, *row.aliases), divisible))


def _fit_command(ship: Worksheet) -> None:
    """Every ship has a command deck or, if it is a small craft with few enough crew, a cockpit."""
    rows = ship.book.derived(parts.systems)
    cockpit, deck = rows["cockpit"], rows["command deck"]
    seats, decks = ship.provided("cockpit"), ship.provided("command deck")
    if anywhere(lacking := seats + decks == 0):
        seated = both(ship.hull.cockpit, ship.crew <= cockpit.most)
        for row, wanted in ((cockpit, seated), (deck, negate(seated))):
            count = where(both(lacking, wanted), _enough(ship, row), 0)
            _fit(ship, System.model_construct(None, item=row.name), row, count)
    ship.ledger.check(
        WarshipFault.COMMAND,
        both(both(seats > 0, decks == 0), negate(ship.hull.cockpit)),
        deck,
        lambda: f"a cockpit is enough only for a small craft: a {ship.hull.name} needs a command deck",
    )


def _check_system(ship: Worksheet, row: Row) -> None:
    units, check = ship.provided(f"units of {row.name}"), ship.ledger.check
    check(
        WarshipFault.TOO_MANY,
        units > row.most,
        row,
        lambda: f"{figure(units)} of {row.name} is {figure(units - row.most)} over the limit of {figure(row.most)}",
    )
    if row.section == "Defences" and row.covers_points:
        needed = _enough(ship, row)
        check(
            WarshipFault.COVERAGE,
            both(units > 0, units < needed),
            row,
            lambda: (
                f"it takes {figure(needed)} {row.name} units to cover {points_in_words(ship.points)}: "
                f"needs {figure(needed - units)} more"
            ),
        )
    for other in row.excludes:
        first, second = sorted([row.name, other])
        clash = both(units > 0, ship.provided(f"units of {other}") > 0)
        check(WarshipFault.CLASH, clash, row, f"the {first} and the {second} can't be used at the same time")


def _check_living(ship: Worksheet) -> None:
    # A cockpit's crew live in their seats, and a ground base breathes the local air.
    lived_in: Flag = both(ship.people > 0, exceeds(ship.people, ship.provided("cockpit")))
    sealed = both(lived_in, negate(both(ship.hull.is_station, not facility_of(ship).needs_life_support)))
    covered, least = ship.provided("life support points"), ship.points * ship.figures.least_life_support_share
    ship.ledger.check(
        WarshipFault.LIFE_SUPPORT,
        both(sealed, exceeds(least, covered)),
        page(67),
        lambda: (
            f"life support covers {points_in_words(covered)}, {figure(least - covered)} short of the "
            f"{figure(least)} that the crew's spaces take"
        ),
    )
    ship.ledger.remark(
        both(covered > 0, covered < ship.points),
        lambda: f"Life support covers {figure(covered)} of {points_in_words(ship.points)}: the rest is unpressurised.",
    )
    housed = plus(ship.provided("berths"), ship.provided("sleepers"))
    ship.ledger.check(
        WarshipFault.BERTHS,
        both(lived_in, ship.people > housed),
        page(68),
        lambda: f"there are berths for {figure(housed)} of {figure(ship.people)}: {figure(ship.people - housed)} short",
    )


def fit_systems(ship: Worksheet) -> None:
    rows = [_row(ship.book, entry) for entry in ship.spec.systems]
    # What sizes itself makes up whatever the stated entries leave short.
    for place, entry in sorted(enumerate(ship.spec.systems), key=lambda pair: _sizes_itself(pair[1], rows[pair[0]])):
        _fit(ship, entry, rows[place], _count(ship, f"systems.{place}", entry, rows[place]))
    _fit_command(ship)
    for row in {row.name: row for row in rows}.values():
        _check_system(ship, row)
    ship.ledger.check(
        WarshipFault.CORE,
        both(ship.provided("needs core") > 0, ship.provided("core") == 0),
        page(91),
        lambda: f"{counted(ship.provided('needs core'), 'control computer')} can't run without a computer core",
    )
    _check_living(ship)


def _sizes_itself(entry: System, row: Row) -> bool:
    if row.extra_capacity:
        return entry.hull_points is None
    shares_a_need = row.berths or row.feeds or row.recycles or row.role in ("evacuation", "clamps")
    return entry.count is None and bool(shares_a_need) and not row.covers_points


def stores_days(ship: Worksheet) -> Value:
    """Return how long the stores last. Hydroponics feed people outright, and recyclers cut what the rest use."""
    figures = ship.figures
    awake = ship.people - at_most(quote(ship.provided("sleepers"), "{} sleepers"), _unserved(ship, "berths"))
    unfed = label(at_least(awake - quote(ship.provided("feeds"), "{} fed"), 0), "{} to feed")
    recycled = at_most(quote(ship.provided("recycles"), "{} recycled"), unfed)
    daily = label(unfed - product(recycled, figures.recycled_saving), "{} a day")
    stores, eats = quote(ship.provided("store_days"), "{} days"), exceeds(daily, 0)
    return where(
        eats, at_most(round_down(stores / where(eats, daily, 1)), figures.most_store_days), figures.most_store_days
    )
