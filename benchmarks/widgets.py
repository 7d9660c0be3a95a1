"""Python's share of the widgets' updates."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import Any

from designs import SHIPS, ship
from timing import Race, Work, case

import hgtools as hg

DESIGNS = (625, 100_000, 1_000_000)
CODE = "its line of code"


def in_turn(change: Callable[[object], object], *values: object) -> Work:
    turns = cycle(values)
    return lambda: change(next(turns))


def explorer(designs: int) -> Any:
    return hg.explore("patrol corvette", tons=range(400, 400 + 10 * (designs // DESIGNS[0]), 10))


def its_code(widget: Any) -> Work:
    return partial(eval, widget.code, {"hg": hg})


@case("Explorer: move a slider", DESIGNS, CODE, "widget")
def slider(designs: int) -> Race:
    widget = explorer(designs)
    return in_turn(partial(setattr, widget.sliders["armour"], "value"), (1, 5), (2, 6)), its_code(widget)


@case("Explorer: change an axis", DESIGNS, CODE, "widget")
def axis(designs: int) -> Race:
    widget = explorer(designs)
    return in_turn(partial(setattr, widget.y, "value"), "crew", "thrust"), its_code(widget)


@case("Explorer: click a point", DESIGNS, "picking the row and showing its sheet", "widget")
def click(designs: int) -> Race:
    widget = explorer(designs)
    return in_turn(partial(widget.act, "show"), 7, 8), lambda: hg.pick(widget.frame, 7)._repr_html_()


@case("Designer: edit a weapon", SHIPS, "showing its sheet", "widget")
def edit(name: str) -> Race:
    widget = hg.designer(ship(name))
    widget.act("toggle", "weapons")
    return in_turn(partial(widget.act, "set", ["weapons", 0, "count"]), *range(2, 20)), widget.design._repr_html_


@case("Battle lab", ("set the range", "show a chart"), "drawing its chart", "widget")
def battle_lab(step: str) -> Race:
    lab = hg.battle_lab()
    steps = {
        "set the range": in_turn(partial(lab.act, "term", "range"), "short", "long"),
        "show a chart": in_turn(partial(lab.act, "chart"), "Damage", "Outcomes"),
    }
    return steps[step], partial(hg.charts.outcomes, lab.result)


@case("Battle lab: fight", (1000, 10_000, 100_000), CODE, "widget")
def fight(trials: int) -> Race:
    lab = hg.battle_lab(trials=trials)
    return partial(lab.act, "fight"), its_code(lab)
