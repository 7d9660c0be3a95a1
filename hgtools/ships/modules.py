"""Putting a module into a modular hull (p. 44)."""

from typing import Any

from hgtools.errors import InputError
from hgtools.ledger.design import Design
from hgtools.ships.worksheet import counted


def _fixtures(module: Design) -> list[dict[str, Any]]:
    """Return, as systems, what a module has that its carrier has just one section for: a plant, sensors, rooms."""
    sheet = module.sheet()
    pinned = {"power_plant.power": sheet.power} if module.spec.power_plant else {}
    shell = module.with_paths(
        {"systems": [], "weapons": [], "craft": [], "fuel.extra_tons": 0, "quarters": {"staterooms": 0}} | pinned
    )
    _, *lines = shell.sheet().entries
    for line in lines:
        if line.amounts.get("mcr", 0) < 0:
            raise InputError(f'{module.name}: a fitted module is priced as a plain module hull: remove "{line.item}"')
    customs = [
        {"item": f"{module.name}: {line.item}", "custom": dict(line.amounts)}
        for line in lines
        if any(line.amounts.values())
    ]
    rooms = [{"item": "stateroom", "count": sheet.staterooms}] if sheet.staterooms else []
    commons = [{"item": "common area", "tons": sheet.common_tons}] if sheet.common_tons else []
    return [*customs, *rooms, *commons]


def with_module(ship: Design, module: Design) -> Design:
    if module.kind != "module":
        raise InputError(f'{module.name} is a {module.kind}, not a design of kind "module"')
    if not ship.spec.hull.modular_tons:
        raise InputError(f"{ship.name} has no modular space: set hull.modular_tons")
    if (over_tons := -module.sheet().cargo_tons) > 0:
        raise InputError(
            f"{module.name} is overfull: it needs {counted(over_tons, 'more ton')} before it can be fitted"
        )
    own, added = ship.spec, module.spec
    crew = {role: own.crew.extra.get(role, 0) + number for role, number in module.sheet().crew_roles.items()}
    changes = {
        "name": f"{ship.name} with {module.name}",
        "systems": [*own.systems, {"item": "module", "tons": added.hull.tons}, *added.systems, *_fixtures(module)],
        "weapons": [*own.weapons, *added.weapons],
        "craft": [*own.craft, *added.craft],
        "fuel.extra_tons": own.fuel.extra_tons + added.fuel.extra_tons,
        "crew.extra": own.crew.extra | crew,
        **{
            f"crew.passengers.{what}": number + getattr(own.crew.passengers, what)
            for what, number in vars(added.crew.passengers).items()
        },
    }
    changes = {path: value for path, value in changes.items() if value}
    if any(line.section == "Staterooms" for line in module.sheet().entries):
        # The module brings its own rooms and common areas: the carrier's stay as they were built.
        changes |= {"quarters.staterooms": ship.sheet().staterooms, "quarters.common_tons": ship.sheet().common_tons}
    return ship.with_paths(changes)
