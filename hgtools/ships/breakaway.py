"""Breakaway hulls: how each section performs alone (p. 12)."""

from dataclasses import dataclass

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Value, exceeds, plus, product, round_down, tidy, total
from hgtools.ledger.working import figure
from hgtools.ships.bridge import install_bridge
from hgtools.ships.drives import after_concealment, ratings
from hgtools.ships.faults import ShipFault
from hgtools.ships.hull import hull_points
from hgtools.ships.model import Bridge
from hgtools.ships.worksheet import Worksheet, counted

PAGE = 12


@dataclass(slots=True)
class Share:
    """A section's part of the joined ship."""

    name: str
    tons: Value
    m_drive_tons: Value
    j_drive_tons: Value
    power: Value
    protection: Value


def fit_section_bridges(ship: Worksheet) -> None:
    for section in ship.spec.sections:
        install_bridge(ship, Bridge.model_construct(type=section.bridge), section.tons, f"{section.name}: ")
        ship.ledger.check(
            ShipFault.SECTIONS, section.bridge == "none", PAGE, f"the section {section.name} needs a bridge"
        )


def shares(ship: Worksheet) -> list[Share]:
    """Return the main section, which keeps whatever the others don't take, and then the others."""
    points = ship.spec.armour.points if ship.spec.armour else 0
    others = [
        Share(
            section.name,
            section.tons,
            section.m_drive_tons,
            section.j_drive_tons,
            ship.power * section.tons / ship.tons if section.power is None else section.power,
            ship.protection if section.armour is None else ship.protection - points + section.armour,
        )
        for section in ship.spec.sections
    ]

    def left(whole: Value, part: str) -> Value:
        return tidy(whole - total([getattr(share, part) for share in others]))

    drives = left(ship.m_drive.tons, "m_drive_tons"), left(ship.j_drive.tons, "j_drive_tons")
    return [
        Share("main section", left(ship.tons, "tons"), *drives, left(ship.power, "power"), ship.protection),
        *others,
    ]


def check_sections(ship: Worksheet) -> None:
    if not ship.spec.sections:
        ship.ledger.remark(
            "breakaway" in ship.spec.hull.options,
            "List [[sections]] to see how each part of the breakaway hull performs.",
        )
        return
    ship.ledger.check(
        ShipFault.SECTIONS, "breakaway" not in ship.spec.hull.options, PAGE, 'sections need the hull option "breakaway"'
    )
    main, *_ = all_shares = shares(ship)
    for amount, what in ((main.m_drive_tons, "manoeuvre drive"), (main.j_drive_tons, "jump drive")):
        _check_drive_left(ship, amount, what)
    for share in all_shares:
        _check_share(ship, share)


def _check_drive_left(ship: Worksheet, tons_left: Value, what: str) -> None:
    ship.ledger.check(
        ShipFault.SECTIONS,
        tons_left < 0,
        PAGE,
        lambda: f"the sections take {counted(-tons_left, 'ton')} more {what} than the ship has",
    )


def _check_share(ship: Worksheet, share: Share) -> None:
    least = ship.figures.min_hull_tons
    ship.ledger.check(
        ShipFault.SECTIONS,
        share.tons < least,
        PAGE,
        lambda: (
            f"{share.name} is a hull of its own, at least {counted(least, 'ton')}: "
            f"needs {figure(least - share.tons)} more"
        ),
    )
    need = _half_basic_power(ship, share)
    ship.ledger.check(
        ShipFault.SECTIONS,
        exceeds(need, share.power),
        PAGE,
        lambda: (
            f"{share.name} takes {figure(need)} Power for basic systems at half power: "
            f"needs {figure(need - share.power)} more"
        ),
    )


def _half_basic_power(ship: Worksheet, share: Share) -> Value:
    return product(ship.basic_power, share.tons / ship.tons, ship.figures.emergency_basic_power_share)


def _rating_alone(ship: Worksheet, share: Share, slot: str, name: str, drive_tons: Value, stored: Value = 0) -> int:
    """Return the highest rating that a section's tons of drive, and its Power and any `stored`, give it."""
    if (mods := ship.drive_mods.get(slot)) is None:
        return 0
    spare_power = plus(share.power, stored) - _half_basic_power(ship, share)

    def serves(row: Row) -> bool:
        tons = max(share.tons * row.hull_share + row.extra_tons, row.min_tons) * mods.tons_factor
        power = (share.tons * row.power_share * row.power_rating + tons * row.power_per_ton) * mods.power_factor
        return not (row.tl + mods.tl_change > ship.tl or exceeds(tons, drive_tons) or exceeds(power, spare_power))

    table = ship.book.derived(ratings, name, False)
    return max(
        (rating for rating, row in enumerate(table) if row.fitted and rating <= row.top and serves(row)), default=0
    )


def _jump_alone(ship: Worksheet, share: Share) -> int:
    j_drive = ship.spec.j_drive
    if j_drive is None or (ship.book.drives[j_drive.type].software and share.tons < ship.figures.min_jump_hull_tons):
        return 0
    stored = ship.provided("Power in batteries")
    # The ship's Jump Control goes no higher than the joined rating.
    return min(_rating_alone(ship, share, "j_drive", j_drive.type, share.j_drive_tons, stored), j_drive.jump)


def section_performance(ship: Worksheet) -> list[dict[str, str | float]]:
    """Return the figures of each section of one design, flying alone."""
    return [
        {
            "name": share.name,
            "tons": float(share.tons),
            "hull_points": int(round_down(hull_points(ship) * share.tons / ship.tons)),
            "protection": int(share.protection),
            "thrust": int(
                after_concealment(ship, _rating_alone(ship, share, "m_drive", "manoeuvre", share.m_drive_tons))
            ),
            "jump": _jump_alone(ship, share),
            "power": float(tidy(share.power)),
        }
        for share in (shares(ship) if ship.spec.sections else ())
    ]
