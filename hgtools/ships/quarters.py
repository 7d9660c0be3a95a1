"""Step 11: staterooms and common areas (pp. 24, 65)."""

from hgtools.ledger.arrays import (
    Value,
    anywhere,
    at_least,
    at_most,
    both,
    plus,
    product,
    round_down,
    round_up,
    tidy,
    total,
    where,
)
from hgtools.ledger.working import figure, label, quote
from hgtools.ships.crew import passengers_aboard
from hgtools.ships.faults import ShipFault
from hgtools.ships.worksheet import Worksheet, counted, times

PAGE = 24


def fit_quarters(ship: Worksheet) -> None:
    quarters, figures, room = ship.spec.quarters, ship.figures, ship.book.systems["stateroom"]
    marines = ship.spec.crew.extra.get("marine", 0)
    in_barracks = quote(at_most(marines, round_down(ship.provided("barracks places"))), "{} in barracks")
    better_rooms = quote(ship.provided("staterooms"), "{} other staterooms")
    crew_in_rooms = plus(quote(ship.crew, "{} crew"), product(-1, in_barracks))

    needed = _staterooms_needed(ship, crew_in_rooms, better_rooms)
    stated = quarters.staterooms
    rooms = needed if stated is None else ship.resizing.in_proportion("quarters.staterooms", stated, needed, round_up)
    ship.staterooms = rooms = label(rooms, "{} staterooms")
    room_tons = product(rooms, room.tons)
    if anywhere(rooms > 0):
        ship.install(
            "Staterooms",
            lambda: f"Standard{times(rooms)}",
            PAGE,
            room_tons,
            product(rooms, room.mcr),
            0,
            quarters.armoured,
        )

    all_room_tons = plus(room_tons, *[each.tons for each in ship.fitted if each.row.provides == "staterooms"])
    share = figures.station_common_area_share if ship.is_station else figures.common_area_share
    common_tons = product(quote(all_room_tons, "{} t of staterooms"), share)
    if quarters.common_tons is not None:
        common_tons = ship.resizing.in_proportion("quarters.common_tons", quarters.common_tons, common_tons, tidy)
    ship.common_tons = common_tons = label(common_tons, "{} t")
    if anywhere(common_tons > 0):
        mcr = product(common_tons, ship.book.systems["common area"].mcr_per_ton)
        ship.install("Common Areas", "Common areas", PAGE, common_tons, mcr, 0, quarters.armoured)
    _check_beds(ship, plus(crew_in_rooms, passengers_aboard(ship)), plus(rooms, better_rooms))


def _staterooms_needed(ship: Worksheet, crew_in_rooms: Value, better_rooms: Value) -> Value:
    if ship.is_module:
        return 0
    occupancy = ship.spec.quarters.occupancy
    if occupancy is None:
        occupancy = ship.figures.beds_per_stateroom if ship.spec.crew.style == "military" else 1
    for_crew = round_up(crew_in_rooms / occupancy) if anywhere(occupancy > 1) else crew_in_rooms
    needed = plus(for_crew, quote(passengers_aboard(ship), "{} passengers"))
    if anywhere(better_rooms > 0):
        needed = at_least(needed - better_rooms, 0)
    return where(ship.on_firmpoints, 0, needed)


def _check_beds(ship: Worksheet, people: Value, rooms: Value) -> None:
    beds = plus(product(rooms, ship.figures.beds_per_stateroom), round_down(ship.provided("residents")))
    ship.ledger.check(
        ShipFault.BEDS,
        both(ship.tons >= ship.figures.small_craft_under_tons, people > beds),
        PAGE,
        lambda: (
            f"{counted(people, 'person needs', 'people need')} a bed and the staterooms sleep {figure(beds)}: "
            f"{figure(people - beds)} short"
        ),
    )
    sleepers, berths = (
        plus(ship.spec.crew.passengers.low, ship.spec.crew.frozen_watch),
        round_down(ship.provided("low berths")),
    )
    ship.ledger.check(
        ShipFault.LOW_BERTHS,
        sleepers > berths,
        PAGE,
        lambda: (
            f"low passengers and the frozen watch need {counted(sleepers, 'low berth')}: "
            f"{figure(sleepers - berths)} short"
        ),
    )


def life_support_cr(ship: Worksheet) -> Value:
    """Return the monthly cost with the stated crew and passengers aboard."""
    figures, crew = ship.figures, ship.spec.crew
    people = plus(quote(ship.crew, "{} crew"), quote(passengers_aboard(ship), "{} passengers"))
    fed = quote(ship.provided("people fed"), "{} fed by biospheres")
    return round_up(
        total(
            [
                product(quote(ship.staterooms, "{} staterooms"), ship.book.systems["stateroom"].life_support_cr),
                *(product(each.units, each.row.life_support_cr) for each in ship.fitted),
                product(at_least(people - fed, 0), figures.life_support_cr_per_person),
                product(
                    quote(plus(crew.passengers.low, crew.frozen_watch), "{} in low berths"),
                    figures.life_support_cr_per_sleeper,
                ),
            ]
        )
    )
