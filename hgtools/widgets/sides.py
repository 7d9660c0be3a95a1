"""The ships on one side of the battle lab."""

from dataclasses import dataclass, fields, replace
from typing import Any

from hgtools.combat.orders import Combatant
from hgtools.formats.design_files import Rules
from hgtools.ledger.design import Design, plain
from hgtools.widgets.code import Code, Start, call
from hgtools.widgets.designer import Designer


@dataclass(frozen=True)
class Entrant:
    source: Start | Designer
    stated: dict[str, Any]
    """What a `Combatant` says of it, such as its count."""

    @classmethod
    def of(cls, given: Any, rules: Rules) -> Entrant:
        stated = {}
        if isinstance(given, Combatant):
            keys = {each.name: getattr(given, each.name) for each in fields(given)[1:]}
            stated = {
                each.name: plain(keys[each.name]) for each in fields(given)[1:] if keys[each.name] != each.default
            }
            given = given.design
        return cls(given if isinstance(given, Designer) else Start.of(given, rules), stated)

    @property
    def is_linked(self) -> bool:
        return isinstance(self.source, Designer)

    @property
    def design(self) -> Design:
        return self.source.design

    @property
    def count(self) -> Any:
        return self.stated.get("count", 1)

    def counted(self, count: Any) -> Entrant:
        others = {key: value for key, value in self.stated.items() if key != "count"}
        return replace(self, stated=others | ({} if count == 1 else {"count": count}))

    def combatant(self) -> Combatant:
        start = self.source.start_under() if isinstance(self.source, Designer) else self.source
        return Combatant(start.design, **self.stated)

    @property
    def code(self) -> Code:
        design = self.source.code if isinstance(self.source, Designer) else self.source.code_for(self.design)
        return call("hg.Combatant", design, **self.stated) if self.stated else design
