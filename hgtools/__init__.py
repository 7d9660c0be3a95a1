"""Design, sweep and chart starships for Traveller's High Guard. An unofficial fan work."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hgtools.errors import AnswerWarning, InputError

if TYPE_CHECKING:
    from hgtools import campaign as campaign
    from hgtools.contest.expeditions import expedition as expedition
    from hgtools.contest.expeditions import expeditions as expeditions
    from hgtools.formats.candidate_tables import read_candidates as read_candidates
    from hgtools.formats.components import search as search
    from hgtools.formats.design_files import load as load
    from hgtools.formats.design_files import read_rules as read_rules
    from hgtools.formats.reference import tables as tables
    from hgtools.formats.reference import tables_under as tables_under
    from hgtools.formats.reference import write_templates as write_templates
    from hgtools.formats.roles import role as role
    from hgtools.formats.yard import fit_module as fit_module
    from hgtools.formats.yard import refit as refit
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
    from hgtools.views.diagrams import damage_diagram as damage_diagram
    from hgtools.views.diagrams import fire_diagram as fire_diagram
    from hgtools.views.explorer import explore as explore
    from hgtools.views.report import report as report

# Each name loads on first use, so that the command line doesn't wait for pandas, nor a script for plotly.
_HOMES = {
    "Design": "ledger.design",
    "Sheet": "ledger.sheet",
    "campaign": "campaign",
    "charts": "views.charts",
    "compare": "study.compare",
    "damage_diagram": "views.diagrams",
    "evaluate": "study.table",
    "expedition": "contest.expeditions",
    "expeditions": "contest.expeditions",
    "explore": "views.explorer",
    "fire_diagram": "views.diagrams",
    "fit_module": "formats.yard",
    "library": "study.library",
    "load": "formats.design_files",
    "optimise": "study.optimise",
    "optimize": "study.optimise",
    "pareto": "study.pareto",
    "pick": "study.pick",
    "read_candidates": "formats.candidate_tables",
    "read_rules": "formats.design_files",
    "refit": "formats.yard",
    "report": "views.report",
    "role": "formats.roles",
    "search": "formats.components",
    "sensitivity": "study.changes",
    "smallest_hull": "study.hulls",
    "sweep": "study.sweep",
    "tables": "formats.reference",
    "tables_under": "formats.reference",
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
