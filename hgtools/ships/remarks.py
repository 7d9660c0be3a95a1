"""Things worth knowing about one finished design that break no rule."""

from hgtools.ledger.working import figure
from hgtools.ships import drives, fuel, house_rules, money
from hgtools.ships.model import Fuel
from hgtools.ships.stations import remark_on_station
from hgtools.ships.worksheet import Worksheet, counted


def _remark_on_sources(ship: Worksheet) -> None:
    """Name what comes from outside High Guard and the Core Rulebook, since a referee may not allow it."""
    by_source: dict[str, dict[str, None]] = {}
    for row in [*(each.row for each in ship.fitted), *ship.programs]:
        if not row.source.startswith(("High Guard", "Core Rulebook")):
            by_source.setdefault(row.source, {})[row.name + (f" (p. {row.page})" if row.page else "")] = None
    for source, names in by_source.items():
        ship.ledger.remark(True, f"{source}: {', '.join(names)}.")


def remark_on_design(ship: Worksheet) -> None:
    spec, figures, remark = ship.spec, ship.figures, ship.ledger.remark
    if ship.is_station:
        remark_on_station(ship)
    elif not ship.is_module:
        remark(not (spec.m_drive or spec.r_drive), "It has no manoeuvre or reaction drive.")
        remark(not ship.jump and ship.tons >= figures.min_jump_hull_tons, "It has no jump drive.")
    remark(not spec.r_drive and spec.fuel.hours != Fuel().hours, "With no reaction drive, fuel.hours adds no fuel.")
    remark(
        drives.rating_reached(ship) < ship.jump,
        "Its speed between stars is held to its manoeuvre drive's Thrust, in parsecs an hour (p. 79).",
    )
    remark(
        ship.configuration.streamlining == "yes" and drives.full_load_tons(ship) > 0,
        "With a load outside its hull, it doesn't count as streamlined (pp. 49, 53, 57).",
    )
    remark(
        ship.turbo > 0,
        "Its turbo drive burns more plant fuel, costs more to maintain, and backs up the main drive (House rules).",
    )
    for row in house_rules.docking_fitted(ship):
        remark(
            row.crew > ship.crew,
            f"Its {row.name} takes {row.crew} people to set up, and the crew is {figure(ship.crew)}.",
        )
    _remark_on_sources(ship)
    if (per_day := ship.provided("tons of fuel processed a day")) and (tons := fuel.fuel_tons(ship)):
        remark(True, f"Its fuel processors refine a full load in {counted(round(float(tons / per_day), 1), 'day')}.")
    if ship.tons > figures.modular_construction_over_tons:
        days = money.construction_days(ship, money.total_mcr(ship)) * figures.modular_construction_time_factor
        remark(True, f"If the referee lets it be built in parts, it can take as few as {figure(days, 0)} days (p. 8).")
