"""Step 2: manoeuvre, reaction, jump and exotic drives (pp. 15-17, 79-81), and the house rules' turbo drive."""

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row, Table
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
    total,
    where,
)
from hgtools.ledger.kind import ABSENT
from hgtools.ledger.model import MAX_RATING
from hgtools.ledger.working import figure, label
from hgtools.ships.faults import ShipFault
from hgtools.ships.model import JumpDrive, ManoeuvreDrive, ReactionDrive, TurboDrive
from hgtools.ships.mods import modify
from hgtools.ships.worksheet import POWER, TONS, Installed, Worksheet, capitalised, counted

type Drive = ManoeuvreDrive | TurboDrive | ReactionDrive | JumpDrive

_SECTIONS = {"m_drive": "M-Drive", "r_drive": "R-Drive", "j_drive": "J-Drive"}
_SIZED_BY = ("hull_share", "extra_tons", "min_tons", "power_rating", "tl")


def ratings(book: Book, name: str, on_station: bool) -> Table:
    """A drive's figures at each rating, and for none at `ABSENT`.

    The table is carried on in a straight line, so that a rating beyond it still gets a sheet.
    """
    drive = book.drives[name]
    printed = {int(row.rating): row for row in book.drive_ratings if row.drive == name}
    top = max(printed)
    step = float(printed[top].hull_share) - float(printed[max(top - 1, min(printed))].hull_share)
    none = Row(**vars(drive) | dict.fromkeys(_SIZED_BY, 0) | {"fitted": False, "top": top})
    rows = []
    for rating in range(MAX_RATING + 1):
        cells = vars(drive) | {
            "top": top,
            "fitted": True,
            "power_rating": rating or book.figures.thrust_zero_power_factor,
        }
        if rating > top:
            cells |= {"tl": 0, "hull_share": float(printed[top].hull_share) + step * (rating - top)}
        elif rating in printed:
            cells |= {
                "tl": printed[rating].tl,
                "hull_share": printed[rating].hull_share,
                "reach": printed[rating].reach,
            }
        rows.append(Row(**cells) if "tl" in cells else none)
    if on_station and name == "manoeuvre":
        keeping = vars(book.drives["station-keeping"]) | vars(book.drive_ratings["station-keeping 0"])
        rows[0] = Row(**vars(rows[0]) | keeping | {"name": name, "power_rating": 1})
    return Table([*rows, none])


def fit_drives(ship: Worksheet) -> None:
    spec = ship.spec
    if spec.m_drive:
        ship.thrust = at_least(spec.m_drive.thrust, 0)
        ship.m_drive = _fit(ship, "m_drive", spec.m_drive)
    if spec.turbo_drive:
        _fit_turbo(ship, spec.turbo_drive)
    if spec.r_drive:
        _fit(ship, "r_drive", spec.r_drive)
    if spec.j_drive:
        ship.jump = spec.j_drive.jump
        ship.j_drive = _fit(ship, "j_drive", spec.j_drive)
    if ship.is_station:
        mobile = plus(ship.thrust, ship.jump, at_least(spec.r_drive.thrust, 0) if spec.r_drive else 0) > 0
        ship.ledger.check(
            ShipFault.MOBILE_STATION,
            mobile,
            64,
            "the station rules give a Thrust 0 drive alone; these are priced as a ship's",
        )


def _fit_turbo(ship: Worksheet, drive: TurboDrive) -> None:
    figures, page = ship.figures, ship.book.drives["turbo"]
    turbo = ship.turbo = drive.thrust
    price_factor = where(ship.tl <= figures.turbo_dearer_to_tl, figures.turbo_price_factor, 1)
    ship.m_drive.power = plus(ship.m_drive.power, _fit(ship, "m_drive", drive, price_factor=price_factor).power)
    ship.require_tl(ShipFault.TURBO_TL, "a turbo drive", figures.turbo_tl, page, turbo > 0)
    most = figures.turbo_max_thrust
    ship.ledger.check(
        ShipFault.RATING,
        turbo > most,
        page,
        lambda: f"a turbo drive goes up to Thrust {figure(most)}: this one is {figure(turbo - most)} too high",
    )
    ship.ledger.check(
        ShipFault.TURBO,
        turbo > ship.thrust,
        page,
        lambda: (
            f"a turbo drive can't exceed the manoeuvre drive's Thrust {figure(ship.thrust)}: "
            f"this one is {figure(turbo - ship.thrust)} too high"
        ),
    )


def _name_and_rating(drive: Drive) -> tuple[str, Value]:
    if isinstance(drive, JumpDrive):
        return drive.type, drive.jump
    if isinstance(drive, TurboDrive):
        return "manoeuvre", where(drive.thrust > 0, drive.thrust, ABSENT)
    return ("manoeuvre" if isinstance(drive, ManoeuvreDrive) else "reaction"), drive.thrust


def _fit(ship: Worksheet, slot: str, drive: Drive, *, is_backup: bool = False, price_factor: Value = 1) -> Installed:
    name, rating = _name_and_rating(drive)
    is_turbo = isinstance(drive, TurboDrive)
    row = ship.book.derived(ratings, name, ship.is_station)[rating]
    fitted: Flag = row.fitted
    installed = Installed()
    if anywhere(fitted):
        title = f"{'backup ' if is_backup else 'turbo ' if is_turbo else ''}{name} drive"
        rated_tons = ship.tons if drive.rated_tons is None else drive.rated_tons
        mods = modify(ship, slot, row, f"the {title}", drive.mods, fitted=fitted)
        plain_tons = plus(product(rated_tons, row.hull_share), row.extra_tons)
        plain_tons = label(at_least(plain_tons, row.min_tons) if slot == "j_drive" else plain_tons, TONS)
        installed.tons = label(product(plain_tons, mods.tons_factor), TONS)
        installed.mcr = product(plain_tons, row.mcr_per_ton, mods.price_factor, price_factor)
        if not is_backup:
            power = plus(
                product(rated_tons, row.power_share, row.power_rating), product(installed.tons, row.power_per_ton)
            )
            installed.power = label(product(power, mods.power_factor), POWER)
        if not (is_backup or is_turbo):
            ship.drive_mods[slot] = mods
            ship.drive_fuel_tons[slot] = product(rated_tons, row.fuel_share, mods.fuel_factor)
        ship.engines.append(installed.tons)

        def rated() -> str:
            return f"{name}-{figure(rating)}" if slot == "j_drive" else f"Thrust {figure(rating)}"

        page = ship.book.drives[name]
        ship.install(
            _SECTIONS[slot],
            lambda: f"{capitalised(title)}, {rated()}{mods.words()}",
            ship.book.drives["turbo"] if is_turbo else row,
            installed.tons,
            installed.mcr,
            installed.power,
            drive.armoured,
            drive.hardened,
        )
        fault = ShipFault.JUMP_TL if slot == "j_drive" else ShipFault.THRUST_TL
        ship.require_tl(
            fault, lambda: f"the {title} at {rated()}{mods.words()}", plus(row.tl, mods.tl_change), page, fitted
        )
        ship.ledger.check(
            ShipFault.RATING,
            not is_turbo and rating > row.top,
            page,
            lambda: f"the {title}'s table ends at {row.top}: {rated()} is {figure(rating - row.top)} too high",
        )
        if slot == "j_drive" and page.software:
            _check_jump_hull(ship, fitted)
    if not isinstance(drive, TurboDrive) and drive.backup:
        _fit(ship, slot, drive.backup, is_backup=True)
    return installed


def _check_jump_hull(ship: Worksheet, fitted: Flag) -> None:
    least = ship.figures.min_jump_hull_tons
    ship.ledger.check(
        ShipFault.JUMP_HULL,
        both(fitted, ship.tons < least),
        10,
        lambda: (
            f"a ship that jumps is at least {counted(least, 'ton')}: needs {counted(least - ship.tons, 'more ton')}"
        ),
    )


def _under_load(ship: Worksheet, drive: Drive | None, load_tons: Value) -> Value:
    if drive is None:
        return 0
    rating = at_least(_name_and_rating(drive)[1], 0)
    if drive.rated_tons is None and not anywhere(load_tons > 0):
        return rating
    rated_tons = ship.tons if drive.rated_tons is None else drive.rated_tons
    return at_most(round_down(rating * rated_tons / plus(ship.tons, load_tons)), rating)


def thrust_with(ship: Worksheet, load_tons: Value) -> Value:
    """Return the Thrust of the manoeuvre, turbo and reaction drives together, with tons carried outside the hull."""
    manoeuvre = after_concealment(ship, _under_load(ship, ship.spec.m_drive, load_tons))
    return plus(manoeuvre, turbo_thrust_with(ship, load_tons), _under_load(ship, ship.spec.r_drive, load_tons))


def turbo_thrust_with(ship: Worksheet, load_tons: Value) -> Value:
    """Return the turbo drive's part of that Thrust, which remains if the main drive is lost."""
    return _under_load(ship, ship.spec.turbo_drive, load_tons)


def after_concealment(ship: Worksheet, thrust: Value) -> Value:
    concealed = total([each.count for each in ship.fitted if each.row.rule == "concealed drive"]) > 0
    if not anywhere(concealed):
        return thrust
    return where(concealed, round_down(thrust * ship.figures.concealed_drive_thrust_factor), thrust)


def rating_reached(ship: Worksheet) -> Value:
    """Return the rating that the interstellar drive can use: a hyperdrive only magnifies the ship's Thrust."""
    j_drive = ship.spec.j_drive
    if j_drive and ship.book.drives[j_drive.type].limited_by_thrust:
        return at_most(ship.jump, after_concealment(ship, ship.thrust))
    return ship.jump


def jump_with(ship: Worksheet, load_tons: Value) -> Value:
    return _under_load(ship, ship.spec.j_drive, load_tons)


def full_load_tons(ship: Worksheet) -> Value:
    """Return the tons outside the hull with its clamped craft, and every drop tank mount, rack, net and tow full."""
    drop_tanks = at_least(ship.provided("tons of drop tanks"), ship.provided("tons of drop tank mounts"))
    cargo = plus(ship.provided("tons of external cargo"), ship.provided("tons of load that cannot jump"))
    return plus(ship.clamped_tons, drop_tanks, cargo)


def loaded_jump(ship: Worksheet) -> Value:
    return where(ship.provided("tons of load that cannot jump") > 0, 0, jump_with(ship, full_load_tons(ship)))
