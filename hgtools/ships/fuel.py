"""Step 4: fuel tanks (p. 18)."""

from hgtools.ledger.arrays import Value, anywhere, at_least, both, product, tidy, total, where
from hgtools.ledger.working import figure, label, quote
from hgtools.ships.faults import ShipFault
from hgtools.ships.worksheet import TONS, Worksheet, counted

PAGE = 18


def fit_fuel_tanks(ship: Worksheet) -> None:
    fuel = ship.spec.fuel
    per_parsec = ship.drive_fuel_tons.get("j_drive", 0)
    needs_fuel = both(per_parsec > 0, ship.provided("jump charges") == 0)

    def full_jump() -> Value:
        return where(needs_fuel, ship.jump, 0) if "j_drive" in ship.drive_fuel_tons else 0

    if fuel.parsecs is None:
        ship.parsecs = full_jump()
    else:
        ship.parsecs = ship.resizing.while_serving("fuel.parsecs", fuel.parsecs, full_jump, ship.jump)
        ship.ledger.check(
            ShipFault.JUMP_FUEL,
            both(needs_fuel, ship.parsecs < ship.jump),
            PAGE,
            lambda: (
                f"the tanks hold fuel for {counted(ship.parsecs, 'parsec')}: a full jump needs "
                f"{counted((ship.jump - ship.parsecs) * per_parsec, 'more ton')}"
            ),
        )
        if anywhere(ship.jump == 0):
            # A ship with no drive, such as a tanker, carries parsecs of fuel at the ordinary rate.
            per_parsec = where(ship.jump == 0, product(ship.tons, ship.book.drives["jump"].fuel_share), per_parsec)

    tanks: list[Value] = []

    def tank(words: str, amount: Value, tons: Value) -> None:
        if anywhere(amount > 0):
            tanks.append(label(tons, TONS))
            ship.install(
                "Fuel Tanks",
                lambda: words.format(figure(amount), s="" if amount == 1 else "s"),
                PAGE,
                tanks[-1],
                0,
                0,
                fuel.armoured,
            )

    tank("Jump fuel, {} parsec{s}", ship.parsecs, product(per_parsec, ship.parsecs))
    if ship.spec.r_drive:
        thrust = quote(at_least(ship.spec.r_drive.thrust, 0), "{} Thrust")
        tank(
            "Reaction fuel, {} hour{s}", fuel.hours, product(ship.drive_fuel_tons.get("r_drive", 0), thrust, fuel.hours)
        )
    if ship.spec.power_plant or not ship.is_module:
        tank(
            "Power plant fuel, {} week{s}",
            fuel.weeks,
            product(ship.plant_fuel_tons, fuel.weeks / ship.figures.plant_fuel_weeks),
        )
    tank("Extra fuel", fuel.extra_tons, fuel.extra_tons)
    ship.fuel_tons = total(tanks)


def fuel_tons(ship: Worksheet) -> Value:
    """Return the fuel that the drives can draw on: the tanks, less any compartments in them, and extra tanks."""
    hidden = total([each.units for each in ship.fitted if each.row.rule == "fuel tank compartment"])
    return tidy(total([ship.fuel_tons, ship.provided("tons of fuel in extra tanks"), product(-1, hidden)]))
