"""Running a ship: what it costs and earns, where it can go, and what it finds there."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hgtools.campaign.hazards import black_hole_damage as black_hole_damage
    from hgtools.campaign.hazards import cloud_jump_dm as cloud_jump_dm
    from hgtools.campaign.hazards import cloud_sensors_dm as cloud_sensors_dm
    from hgtools.campaign.hazards import jump_limit_au as jump_limit_au
    from hgtools.campaign.hazards import jump_shadow_au as jump_shadow_au
    from hgtools.campaign.hazards import perceived_gravity_g as perceived_gravity_g
    from hgtools.campaign.hazards import protostar_rads as protostar_rads
    from hgtools.campaign.hazards import supernova_front_years as supernova_front_years
    from hgtools.campaign.house_rules import docking_crew as docking_crew
    from hgtools.campaign.house_rules import docking_seconds as docking_seconds
    from hgtools.campaign.house_rules import docking_types as docking_types
    from hgtools.campaign.house_rules import jump_grid_holds as jump_grid_holds
    from hgtools.campaign.house_rules import mortgage_bounty_mcr as mortgage_bounty_mcr
    from hgtools.campaign.house_rules import paint_cost_cr as paint_cost_cr
    from hgtools.campaign.house_rules import towed_rating as towed_rating
    from hgtools.campaign.house_rules import towing_odds as towing_odds
    from hgtools.campaign.house_rules import towing_trials as towing_trials
    from hgtools.campaign.house_rules import used_price_mcr as used_price_mcr
    from hgtools.campaign.rogues import detection_index as detection_index
    from hgtools.campaign.rogues import gravitic_dm as gravitic_dm
    from hgtools.campaign.rogues import gravitic_odds as gravitic_odds
    from hgtools.campaign.rogues import gravitic_search as gravitic_search
    from hgtools.campaign.rogues import rogue_sweeps as rogue_sweeps
    from hgtools.campaign.rogues import sweeps_to_cross as sweeps_to_cross
    from hgtools.campaign.surveys import revealed as revealed
    from hgtools.campaign.surveys import survey as survey
    from hgtools.campaign.system_creation import StarSystems as StarSystems
    from hgtools.campaign.system_creation import occupied_hexes as occupied_hexes
    from hgtools.campaign.system_creation import roll_worlds as roll_worlds
    from hgtools.campaign.system_creation import star_systems as star_systems
    from hgtools.campaign.system_creation import system_chance as system_chance
    from hgtools.campaign.telling import tell as tell
    from hgtools.campaign.travel import travel_hours as travel_hours

# Each name loads on first use: every command imports this package, and most don't need pandas.
_NAMES_BY_MODULE = {
    "hazards": [
        "black_hole_damage",
        "cloud_jump_dm",
        "cloud_sensors_dm",
        "jump_limit_au",
        "jump_shadow_au",
        "perceived_gravity_g",
        "protostar_rads",
        "supernova_front_years",
    ],
    "house_rules": [
        "docking_crew",
        "docking_seconds",
        "docking_types",
        "jump_grid_holds",
        "mortgage_bounty_mcr",
        "paint_cost_cr",
        "towed_rating",
        "towing_odds",
        "towing_trials",
        "used_price_mcr",
    ],
    "rogues": ["detection_index", "gravitic_dm", "gravitic_odds", "gravitic_search", "rogue_sweeps", "sweeps_to_cross"],
    "surveys": ["revealed", "survey"],
    "system_creation": ["StarSystems", "occupied_hexes", "roll_worlds", "star_systems", "system_chance"],
    "telling": ["tell"],
    "travel": ["travel_hours"],
}
_HOMES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hgtools.campaign' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
