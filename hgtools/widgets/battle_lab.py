"""The battle lab: two sides and the terms of their fight, with its odds, charts and a sample log."""

from collections.abc import Mapping
from contextlib import suppress
from inspect import signature
from typing import Any

import plotly.graph_objects as go

from hgtools.catalogue.names import unknown
from hgtools.combat.orders import DOCTRINES
from hgtools.contest.battle import Side, battle
from hgtools.contest.results import Result
from hgtools.errors import InputError
from hgtools.formats.design_files import Rules, read_rules
from hgtools.views import battle_charts
from hgtools.widgets.bench import Bench
from hgtools.widgets.chart import Chart
from hgtools.widgets.code import Code, call
from hgtools.widgets.designer import Designer
from hgtools.widgets.shelves import UPLOAD_LIMIT_BYTES, shelves, uploaded
from hgtools.widgets.sides import Entrant
from hgtools.widgets.surface import Surface, rendered

SIDES = ("a", "b")
CHARTS = {
    "Outcomes": battle_charts.outcomes,
    "Survival": battle_charts.survival,
    "Rounds": battle_charts.rounds,
    "Damage": battle_charts.damage_sources,
}
_FIRST_TERMS = {"range": "long", "trials": 1_000, "seed": 1}
_OF_EACH_SIDE = ("crew_skill", "doctrine")
_FIGHTING_KINDS = ("ship", "station")


def _number(entered: Any) -> Any:
    """Return text as a whole number, if it is one. The battle refuses whatever else is there."""
    if isinstance(entered, str):
        with suppress(ValueError):
            return int(entered)
    return None if entered == "" else entered


def _check_term(name: str) -> None:
    options = [each for each in signature(battle).parameters if each not in SIDES]
    if name not in options:
        raise InputError(unknown("option", name, options))


class BattleLab(Bench):
    """`result` is the battle last fought, `story` the log of one trial, and `code` the Python that repeats it.

    `sides` and `terms` are what the controls say now.
    """

    def __init__(self, a: Any, b: Any, terms: Mapping[str, Any], rules: Rules) -> None:
        ships = {"add": self.add, "upload": self._upload, "link": self._link, "remove": self.remove}
        settings = {"count": self.set_count, "term": self.set_term, "order": self._order}
        super().__init__(ships | settings | {"fight": self.fight, "chart": self.show_chart, "tell": self.tell})
        self._rules = rules
        listed = [side if isinstance(side, list | tuple) else [side] for side in (a, b)]
        self._sides = {
            label: [Entrant.of(each, rules) for each in side] for label, side in zip(SIDES, listed, strict=True)
        }
        self.terms: dict[str, Any] = _FIRST_TERMS | ({"trials": None} if "precision" in terms else {}) | dict(terms)
        self.result: Result | None = None
        self.code = self.story = self._odds = ""
        self._chart_name, self._trial = next(iter(CHARTS)), 0
        self.chart = Chart("battle")
        self._setup, self._verdict, self._story = Surface(self.act), Surface(self.act), Surface(self.act)
        self.children = [self._setup]
        sources = (each.source for side in self._sides.values() for each in side)
        self._designers = list(dict.fromkeys(each for each in sources if isinstance(each, Designer)))
        for designer in self._designers:
            designer.watch(self.refresh)
        self.act("fight")

    @property
    def figure(self) -> go.Figure:
        """A copy of the chart on show."""
        return self.chart.figure

    @property
    def sides(self) -> tuple[list[Any], ...]:
        """Each side's `Combatant`s."""
        return tuple([each.combatant() for each in side] for side in self._sides.values())

    def _side(self, label: str) -> list[Entrant]:
        if label not in SIDES:
            raise InputError(f'a side is "a" or "b", not {label!r}')
        return self._sides[label]

    def _place(self, at: tuple[str, int]) -> tuple[list[Entrant], int]:
        if at[1] not in range(len(side := self._side(at[0]))):
            raise InputError(f"side {at[0]} has no ship at place {at[1]}. Places count from 0.")
        return side, at[1]

    def add(self, side: str, ship: Any) -> None:
        """Add a ship to side "a" or "b"."""
        self._side(side).append(Entrant.of(ship, self._rules))
        self._changed()

    def _upload(self, side: str, name: str, contents: bytes) -> None:
        self.add(side, uploaded(name, contents, self._rules))

    def _link(self, at: tuple[str, int]) -> None:
        self.add(at[0], self._designers[at[1]])

    def remove(self, at: tuple[str, int]) -> None:
        """Take a ship away, given its side and place, as in `remove(("b", 0))`."""
        side, place = self._place(at)
        del side[place]
        self._changed()

    def set_count(self, at: tuple[str, int], count: Any) -> None:
        side, place = self._place(at)
        side[place] = side[place].counted(1 if count == "" else _number(count))
        self._changed()

    def set_term(self, name: str, value: Any) -> None:
        """Set any of `hg.battle`'s options."""
        _check_term(name)
        self.terms[name] = _number(value)
        self._changed()

    def _pair(self, name: str) -> tuple[Any, ...]:
        given = self.terms.get(name)
        return tuple(given) if isinstance(given, tuple | list) else (given, given)

    def _order(self, at: tuple[str, str], entered: str) -> None:
        label, name = at
        pair = dict(zip(SIDES, self._pair(name), strict=False)) | {label: _number(entered)}
        self.terms[name] = pair["a"] if pair["a"] == pair["b"] else (pair["a"], pair["b"])

    def _stated_terms(self) -> dict[str, Any]:
        """Return the terms without those that the controls have left empty."""
        optional = (*_FIRST_TERMS, *_OF_EACH_SIDE)
        return {name: value for name, value in self.terms.items() if value is not None or name not in optional}

    def _code(self) -> Code:
        sides = [side[0].code if len(side) == 1 else [each.code for each in side] for side in self._sides.values()]
        terms = {name: Code("None") if value is None else value for name, value in self._stated_terms().items()}
        return call("hg.battle", *sides, **terms)

    def fight(self) -> Result:
        """Fight the battle as the controls now have it."""
        for label, side in self._sides.items():
            if not side:
                raise InputError(f"side {label} has no ships: add one")
        a, b = self.sides
        self.refresh(is_fighting=True)
        try:
            self.result = result = battle(a, b, **self._stated_terms())
        except InputError as error:
            raise InputError(str(error).replace("use allow_invalid=True or --allow-invalid", "tick the box")) from None
        finally:
            self._changed()
        self.terms["seed"] = result.seed
        self.code = self._code()
        self._odds = rendered("odds", result=result, rows=result.summary().reset_index().to_dict("records"))
        self.show_chart(self._chart_name)
        self.tell(0)
        return result

    def _fought(self) -> Result:
        if self.result is None:
            raise InputError("no battle has been fought yet")
        return self.result

    def show_chart(self, name: str) -> None:
        """Show one of "Outcomes", "Survival", "Rounds" and "Damage"."""
        if (name := name.capitalize()) not in CHARTS:
            raise InputError(unknown("chart", name, CHARTS))
        chart = CHARTS[name](self._fought())
        self.chart.draw([trace.to_plotly_json() for trace in chart.data], chart.layout.to_plotly_json())
        self._chart_name = name
        self.children = [self._setup, self._verdict, self.chart, self._story]
        self._changed()

    def tell(self, trial: Any) -> None:
        """Show the log of a trial."""
        self.story = self._fought().log(number := _number(trial))
        self._trial = number
        self._changed()

    def refresh(self, *, is_fighting: bool = False) -> None:
        self._setup.html = rendered(
            "battle_setup",
            lab=self,
            sides=self._sides,
            designers=self._designers,
            orders={name: dict(zip(SIDES, self._pair(name), strict=False)) for name in _OF_EACH_SIDE},
            doctrines=DOCTRINES,
            bands=read_rules(None).range_bands.names,
            shelves={kind: shelves()[kind] for kind in _FIGHTING_KINDS},
            limit_bytes=UPLOAD_LIMIT_BYTES,
            is_fighting=is_fighting,
            is_stale=self.result is not None and self._code() != self.code,
        )
        if self.result is not None:
            self._verdict.html = rendered("battle_verdict", odds=self._odds, charts=CHARTS, chosen=self._chart_name)
            self._story.html = rendered("battle_story", lab=self, trial=self._trial, trials=len(self.result.trials))


def battle_lab(
    a: Side | Designer = "patrol corvette", b: Side | Designer = "gazelle", *, rules: Rules = None, **terms: Any
) -> BattleLab:
    """Return controls for a battle between two sides, with its odds, charts and a sample log.

    The sides and `terms` are as for `battle`. A ship may also be a designer, whose design is read at each fight.
    """
    for name in terms:
        _check_term(name)
    return BattleLab(a, b, terms, rules)
