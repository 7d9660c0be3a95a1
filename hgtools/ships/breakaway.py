"""Breakaway hulls: how each section performs alone (p. 12)."""

from dataclasses import dataclass

from hgtools.ledger.arrays import Value, exceeds, product, round_down, tidy, total
from hgtools.ledger.working import figure
from hgtools.ships.bridge import install_bridge
from hgtools.ships.drives import ratings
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
    need = product(ship.basic_power, share.tons / ship.tons, ship.figures.emergency_basic_power_share)
    ship.ledger.check(
        ShipFault.SECTIONS,
        exceeds(need, share.power),
        PAGE,
        lambda: (
            f"{share.name} takes {figure(need)} Power for basic systems at half power: "
            f"needs {figure(need - share.power)} more"
        ),
    )


def _rating_alone(
    ship: Worksheet, name: str, drive_tons: float, size_factor: float, hull_tons: float, tl: float
) -> int:
    """Return the highest rating that so many tons of drive give a hull."""
    fitting = [
        rating
        for rating, row in enumerate(ship.book.derived(ratings, name, False))
        if row.fitted
        and rating <= row.top
        and row.tl <= tl
        and not exceeds(max(hull_tons * row.hull_share + row.extra_tons, row.min_tons) * size_factor, drive_tons)
    ]
    return max(fitting, default=0)


def section_performance(ship: Worksheet) -> list[dict[str, str | float]]:
    """Return the figures of each section of one design, flying alone."""
    if not ship.spec.sections:
        return []
    j_drive = ship.spec.j_drive
    performance: list[dict[str, str | float]] = []
    for share in shares(ship):
        tons = float(share.tons)

        def rating(slot: str, name: str, drive_tons: Value, tons: float = tons) -> int:
            mods = ship.drive_mods.get(slot)
            return (
                _rating_alone(
                    ship, name, float(drive_tons), float(mods.tons_factor), tons, float(ship.tl - mods.tl_change)
                )
                if mods
                else 0
            )

        can_jump = j_drive is not None and tons >= ship.figures.min_jump_hull_tons
        performance.append(
            {
                "name": share.name,
                "tons": tons,
                "hull_points": int(round_down(hull_points(ship) * tons / ship.tons)),
                "protection": int(share.protection),
                "thrust": rating("m_drive", "manoeuvre", share.m_drive_tons),
                "jump": min(rating("j_drive", j_drive.type, share.j_drive_tons), j_drive.jump)
                if j_drive and can_jump
                else 0,
                "power": float(tidy(share.power)),
            }
        )
    return performance
