"""Step 10: the crew (pp. 22-23, 65)."""

from collections.abc import Callable

from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    at_most,
    both,
    plus,
    product,
    round_down,
    round_nearest,
    round_up,
    total,
    where,
)
from hgtools.ledger.working import label, quote
from hgtools.ships.worksheet import Worksheet, capitalised

PAGE = 23
_ROUNDING = {"up": round_up, "nearest": round_nearest, "down": round_down}


def determine_crew(ship: Worksheet) -> None:
    crew = ship.spec.crew
    roles, required = (dict[str, Value](crew.roles), total(crew.roles.values())) if ship.is_module else _required(ship)
    for role, extra in crew.extra.items():
        roles[role] = plus(roles.get(role, 0), quote(extra, "{} extra"))
    ship.crew_roles = roles
    ship.crew = plus(required, quote(total(crew.extra.values()), "{} extra crew"))
    if ship.ledger.worded:
        for role, number in roles.items():
            if number:
                ship.ledger.show(
                    "Crew", capitalised(role.replace("_", " ")), 65 if ship.is_station else PAGE, label(number, "{}")
                )


def _required(ship: Worksheet) -> tuple[dict[str, Value], Value]:
    """Return the numbers by the Crew Requirements table, with any that the design replaces, and their sum."""
    crew, figures, table = ship.spec.crew, ship.figures, ship.book.crew_roles
    military = crew.style == "military"
    is_boat = False if ship.is_station else both(ship.tons <= figures.small_craft_under_tons, ship.jump == 0)
    is_boat = is_boat if anywhere(is_boat) else False
    reduction = ship.book.crew_reductions.band(ship.tons).crew_factor
    is_large = anywhere(reduction < 1)
    roles: dict[str, Value] = {}

    def each(role: str) -> Value:
        return table[role].military if military else table[role].commercial  # type: ignore[no-any-return]

    def by_lot(role: str, amount: Value, rounding: Callable[[Value], Value] = round_down) -> Value:
        lot = table[role].military_lot if military else table[role].commercial_lot
        return rounding(amount / lot)

    def reduced(number: Value) -> Value:
        return at_least(round_down(number * reduction), at_most(number, 1)) if is_large else number

    def need(role: str, number: Value, on_a_boat: Value = 0) -> None:
        stated = crew.roles.get(role)
        roles[role] = where(is_boat, on_a_boat, number) if stated is None else stated

    need("captain", each("captain"))
    need("pilot", plus(0 if ship.is_station else each("pilot"), quote(ship.small_craft, "{} small craft")), 1)
    need("astrogator", product(each("astrogator"), where(ship.jump > 0, 1, 0)))
    engine_tons = label(
        plus(*[quote(tons, "{} t") for tons in ship.engines], ship.small_craft_engine_tons), "{} t of drives and plants"
    )
    need(
        "engineer",
        reduced(
            product(each("engineer"), by_lot("engineer", engine_tons, _ROUNDING[ship.book.settings.engineer_rounding]))
        ),
    )
    served_tons = plus(ship.tons, quote(ship.small_craft_tons, "{} t of small craft"))
    need("maintenance", reduced(product(each("maintenance"), by_lot("maintenance", served_tons, round_nearest))))
    need("gunner", reduced(_gunners(ship, military)), _boat_gunners(ship, is_boat))
    for role in ("administrator", "sensor_operator"):
        need(role, reduced(product(each(role), by_lot(role, ship.tons))))
    need("steward", stewards_for(ship, crew.passengers.high, crew.passengers.middle))
    need(
        "general_crew",
        total(
            [
                round_up(each.tons / each.row.tons_per_crew)
                for each in ship.fitted
                if anywhere(each.row.tons_per_crew > 0)
            ]
        ),
    )

    so_far = quote(total(roles.values()), "{} crew")
    patients = plus(
        so_far,
        quote(total(crew.extra.values()), "{} extra crew"),
        0 if military else quote(passengers_aboard(ship, low=True), "{} passengers"),
    )
    medics = by_lot("medic", patients)
    need("medic", at_least(medics, each("medic")) if military else medics)
    led = quote(plus(so_far, roles["medic"]), "{} crew")
    need("officer", product(each("officer"), by_lot("officer", led)))
    return roles, plus(led, quote(roles["officer"], "{} officers"))


def _gunners(ship: Worksheet, military: bool) -> Value:
    numbers = []
    for weapon_class, count, tons in ship.mounts:
        if weapon_class.name == "spinal mount":
            crew_each = product(weapon_class.military, round_up(tons / ship.figures.tons_per_hardpoint))
        elif military and ship.is_station:
            crew_each = weapon_class.commercial * ship.figures.station_gunner_factor
        else:
            crew_each = weapon_class.military if military else weapon_class.commercial
        if ship.ledger.worded:
            count = ship.ledger.given(count, f"{{}} {weapon_class.name}s")
            crew_each = label(crew_each, "{} crew")
        numbers.append(product(count, crew_each))
    return total(numbers)


def _boat_gunners(ship: Worksheet, is_boat: Flag) -> Value:
    if is_boat is False:
        return 0
    return total([product(count, weapon_class.small_craft_gunners) for weapon_class, count, _ in ship.mounts])


def stewards_for(ship: Worksheet, high: Value, middle: Value) -> Value:
    figures = ship.figures
    return round_up(plus(high / figures.high_passengers_per_steward, middle / figures.middle_passengers_per_steward))


def passengers_aboard(ship: Worksheet, *, low: bool = False) -> Value:
    """Return the waking passengers and, if asked, those in low berths too."""
    passengers = ship.spec.crew.passengers
    return plus(passengers.high, passengers.middle, passengers.basic, passengers.low if low else 0)


def salary_cr(ship: Worksheet, role: str) -> Value:
    """Return one person's monthly pay. A role that the book doesn't price is paid as general crew."""
    crew, table = ship.spec.crew, ship.book.crew_roles
    base = crew.salaries.get(role, (table.find(role) or table["general_crew"]).salary_cr)
    levels_above_first = at_least(crew.skills.get(role, crew.skill) - 1, 0)
    return product(base, plus(1, product(levels_above_first, ship.figures.salary_share_per_skill_level)))


def salaries_cr(ship: Worksheet) -> Value:
    return round_up(
        total(
            [
                product(quote(number, "{} " + role.replace("_", " ")), salary_cr(ship, role))
                for role, number in ship.crew_roles.items()
            ]
        )
    )
