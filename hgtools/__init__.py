"""Design, sweep and chart starships for Traveller's High Guard. An unofficial fan work."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hgtools.errors import AnswerWarning, InputError

if TYPE_CHECKING:
    from hgtools import campaign as campaign
    from hgtools.combat.orders import Combatant as Combatant
    from hgtools.contest.battle import battle as battle
    from hgtools.contest.damage import damage as damage
    from hgtools.contest.expeditions import expedition as expedition
    from hgtools.contest.expeditions import expeditions as expeditions
    from hgtools.contest.sensors import detection as detection
    from hgtools.contest.sensors import hand_offs as hand_offs
    from hgtools.formats.candidate_tables import read_candidates as read_candidates
    from hgtools.formats.components import search as search
    from hgtools.formats.design_files import load as load
    from hgtools.formats.design_files import read_rules as read_rules
    from hgtools.formats.reference import tables as tables
    from hgtools.formats.reference import tables_under as tables_under
    from hgtools.formats.reference import write_templates as write_templates
    from hgtools.formats.roles import role as role
    from hgtools.formats.scenarios import read_scenario as read_scenario
    from hgtools.formats.yard import fit_module as fit_module
    from hgtools.formats.yard import refit as refit
    from hgtools.foundry.exporting import to_foundry as to_foundry
    from hgtools.foundry.importing import from_foundry as from_foundry
    from hgtools.ledger.design import Design as Design
    from hgtools.ledger.sheet import Sheet as Sheet
    from hgtools.study.changes import sensitivity as sensitivity
    from hgtools.study.changes import upgrades as upgrades
    from hgtools.study.compare import compare as compare
    from hgtools.study.hulls import smallest_hull as smallest_hull
    from hgtools.study.library import library as library
    from hgtools.study.obstacles import why_not as why_not
    from hgtools.study.optimise import optimise as optimise
    from hgtools.study.optimise import optimize as optimize
    from hgtools.study.pareto import pareto as pareto
    from hgtools.study.pick import pick as pick
    from hgtools.study.sweep import sweep as sweep
    from hgtools.study.table import evaluate as evaluate
    from hgtools.views import charts as charts
    from hgtools.views.deck_plans import deckplan as deckplan
    from hgtools.views.explorer import explore as explore
    from hgtools.views.report import report as report
    from hgtools.widgets.battle_lab import battle_lab as battle_lab
    from hgtools.widgets.designer import designer as designer
    from hgtools.widgets.explorer import explore as explore

# Each name loads on first use, so that the command line doesn't wait for pandas, nor a script for plotly.
_HOMES = {
    "Combatant": "combat.orders",
    "Design": "ledger.design",
    "Sheet": "ledger.sheet",
    "battle": "contest.battle",
    "battle_lab": "widgets.battle_lab",
    "campaign": "campaign",
    "compare": "study.compare",
    "battle": "contest.battle",
    "charts": "views.charts",
    "damage": "contest.damage",
    "designer": "widgets.designer",
    "detection": "contest.sensors",
    "deckplan": "views.deck_plans",
    "evaluate": "study.table",
    "expedition": "contest.expeditions",
    "expeditions": "contest.expeditions",
    "explore": "widgets.explorer",
    "fit_module": "formats.yard",
    "hand_offs": "contest.sensors",
    "from_foundry": "foundry.importing",
    "library": "study.library",
    "load": "formats.design_files",
    "optimise": "study.optimise",
    "optimize": "study.optimise",
    "pareto": "study.pareto",
    "pick": "study.pick",
    "read_candidates": "formats.candidate_tables",
    "read_rules": "formats.design_files",
    "read_scenario": "formats.scenarios",
    "refit": "formats.yard",
    "report": "views.report",
    "role": "formats.roles",
    "search": "formats.components",
    "sensitivity": "study.changes",
    "smallest_hull": "study.hulls",
    "sweep": "study.sweep",
    "tables": "formats.reference",
    "tables_under": "formats.reference",
    "to_foundry": "foundry.exporting",
    "upgrades": "study.changes",
    "why_not": "study.obstacles",
    "write_templates": "formats.reference",
}
__all__ = ["AnswerWarning", "InputError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hgtools' has no attribute {name!r}")
    home = import_module(f"hgtools.{_HOMES[name]}")
    globals()[name] = home if name in ("campaign", "charts") else getattr(home, name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
