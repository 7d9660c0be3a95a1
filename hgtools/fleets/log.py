"""One lane of a fleet battle, told round by round."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hgtools.catalogue.table import Row
from hgtools.combat.log import location_in_words, verdict_in_words
from hgtools.combat.state import NOBODY, Fate, among
from hgtools.combat.tables import GONE
from hgtools.fleets.runs import Array
from hgtools.fleets.state import Battles
from hgtools.fleets.systems import Manner
from hgtools.fleets.tables import critical_table
from hgtools.ledger.wording import capitalised, counted

_PLAIN = {
    "destroyed": "{ship} is destroyed.",
    "disabled": "{ship} is disabled.",
    "surrendered": "{ship} is left behind.",
    "burst": "The capacitors of {ship} overload.",
    "irradiated": "The crew of {ship} is irradiated: exposure {exposures}.",
    "drained": "Ion fire costs {ship} {effect} Thrust or weapon systems next round.",
    "covered": "{helper} lends {ship} {points:,.0f} Salvo Defence.",
    "recovered": "{count:,} of {ship} are recovered, and {left:,} left behind.",
}
_TOGETHER = {"outran": "Out of reach", "jumped": "Jumped away"}
_MOST_NAMED = 3


class Log:
    """Keeps the lines for one lane. Each event has a plain line, or a method that takes all that happen together."""

    def __init__(self, lane: int, names: Sequence[str], sides: tuple[str, str]) -> None:
        self.lines: list[str] = []
        self._lane, self._names, self._sides = lane, names, sides
        self._rolls: dict[tuple[int, int], str] = {}

    def note(self, battle: Battles, event: str, sides: Array, details: dict[str, Any]) -> None:
        self._b = battle
        events = [
            Row(**{key: each[place].item() if isinstance(each, np.ndarray) else each for key, each in details.items()})
            for place in among(sides >> 1 == self._lane)
        ]
        if not events:
            return
        if event in _TOGETHER:
            self._say(f"{_TOGETHER[event]}: {self._several(events)}.")
        elif event in _PLAIN:
            for each in events:
                names = {"ship": self._name(each.unit), "helper": self._name(vars(each).get("helper", each.unit))}
                self._say(_PLAIN[event].format(**vars(each) | names))
        else:
            getattr(self, f"_{event.replace(' ', '_')}")(events)

    def _say(self, line: str) -> None:
        self.lines.append(f"  {line}")

    def _name(self, unit: int) -> str:
        return self._names[unit - int(self._b.first_units[2 * self._lane])]

    def _fleet(self, side: int) -> str:
        return f"Fleet {'ab'[side & 1]}"

    def _group(self, group: int) -> str:
        side, place = divmod(group, self._b.roster.groups)
        detachments = self._b.roster.forces[self._b.force[side]].detachments
        return f"fleet {'ab'[side & 1]}" + f"'s {detachments[place].name}" * (len(detachments) > 1)

    def _several(self, events: Sequence[Row]) -> str:
        names = list(dict.fromkeys(self._name(each.unit) for each in events))
        return ", ".join(names) if len(names) <= _MOST_NAMED else f"{names[0]} and {len(names) - 1:,} others"

    def _weapons(self, events: Sequence[Row], count: int | None = None) -> str:
        name = self._b.roster.arm_systems[events[0].arm].name
        count = sum(each.count for each in events) if count is None else count
        return counted(count, name, name + "es" if name.endswith("o") else "")

    @staticmethod
    def _grouped(events: Sequence[Row], key: Callable[[Row], Any]) -> list[list[Row]]:
        alike: dict[Any, list[Row]] = {}
        for each in events:
            alike.setdefault(key(each), []).append(each)
        return list(alike.values())

    def _tactics(self, events: Sequence[Row]) -> None:
        for each in events:
            self._say(f"{self._fleet(each.side)} is {self._sides[each.side & 1]}: Tactics Effect {each.effect:+}.")

    def _initiative(self, events: Sequence[Row]) -> None:
        for alike in self._grouped(events, lambda each: self._b.kind[each.unit]):
            scores = sorted(each.score for each in alike)
            span = f"{scores[0]}" + f" to {scores[-1]}" * (scores[-1] > scores[0])
            self._say(f"{self._several(alike)}: initiative {span}.")

    def _round(self, events: Sequence[Row]) -> None:
        self.lines += ["", f"Round {self._b.round}"]

    def _round_over(self, events: Sequence[Row]) -> None:
        b, parts = self._b, []
        for each in events:
            units = among((b.side == each.side) & (b.fate == Fate.FIGHTING))
            is_squadron = b.kinds.is_squadron[b.kind[units]]
            ships, fighters = units[~is_squadron], int(b.craft[units[is_squadron]].sum())
            left = [f"{counted(ships.size, 'ship')} with {b.hull[ships].sum():,} Hull"] * bool(ships.size)
            left += [counted(fighters, "fighter")] * bool(fighters)
            parts.append(f"{self._fleet(each.side)} has {' and '.join(left) or 'nothing'}.")
        self._say(" ".join(parts))

    def _verdict(self, events: Sequence[Row]) -> None:
        b = self._b
        self.lines.append("")
        for side in (2 * self._lane, 2 * self._lane + 1):
            if not b.is_armed[side] and ((b.side == side) & (b.fate == Fate.FIGHTING) & (b.carrier == NOBODY)).any():
                self.lines.append(f"{self._fleet(side)} has nothing left to fight with.")
        self.lines.append(verdict_in_words(events[0].verdict, self._sides, b.round))

    def _searched(self, events: Sequence[Row]) -> None:
        for each in events:
            self._say(f"{self._fleet(each.side)} {'detects' if each.found else 'fails to detect'} the enemy.")

    def _flight(self, events: Sequence[Row]) -> None:
        for each in events:
            self._say(f"{capitalised(self._group(each.group))} {'breaks off' if each.fleeing else 'turns to fight'}.")

    def _launched(self, events: Sequence[Row]) -> None:
        for alike in self._grouped(events, lambda each: self._b.kind[each.unit]):
            count = sum(each.count for each in alike)
            self._say(f"{counted(count, 'craft', 'craft')} launched: {self._several(alike)}.")

    def _moved(self, events: Sequence[Row]) -> None:
        b = self._b
        for each in events:
            doing = "opens the range" if each.thrust > 0 else "closes"
            doing = f"{doing} at Thrust {abs(each.thrust)}" if each.thrust else "holds its course"
            band, quarry = (
                int(b.band[each.group, b.quarry[each.group]]),
                (each.side ^ 1) * b.roster.groups + b.quarry[each.group],
            )
            where = "beyond Distant" if band == GONE else f"at {b.book.range_bands[band].name.title()}"
            self._say(f"{capitalised(self._group(each.group))} {doing}; {self._group(quarry)} is {where} range.")

    def _aimed(self, events: Sequence[Row]) -> None:
        self._rolls = {(each.system, each.target): f"{each.roll}{each.dm:+}" for each in events}

    def _launch(self, events: Sequence[Row]) -> None:
        flying = [each for each in events if each.flight]
        for alike in self._grouped(flying, lambda each: (each.arm, each.target, each.flight)):
            target, due = self._name(alike[0].target), self._b.round + alike[0].flight
            self._say(f"{self._several(alike)}: {self._weapons(alike)} launched at {target}, due in round {due}.")

    def _shot(self, events: Sequence[Row]) -> None:
        def sameness(shot: Row) -> tuple[Any, ...]:
            is_spinal = self._b.arms.manner[shot.arm] == Manner.SPINAL
            return shot.arm, shot.target, shot.dm, shot.multiplier, shot.unit * is_spinal

        for alike in self._grouped(events, sameness):
            self._say(f"{self._several(alike)}: {self._attack(alike)}.")

    def _attack(self, alike: Sequence[Row]) -> str:
        def total(name: str) -> float:
            return sum(vars(each).get(name, 0) for each in alike)

        shot, count, stopped = alike[0], int(total("count")), int(total("stopped"))
        system = self._b.roster.arm_systems[shot.arm]
        words = f"{self._weapons(alike, count + stopped)} at {self._name(shot.target)}"
        if stopped:
            words += f", {stopped:,} stopped" if count else ", all stopped"
        if system.manner == Manner.SPINAL:
            words += f", rolling {self._rolls[shot.system, shot.target]}" + ", a miss" * (not shot.multiplier)
        if not count or (system.manner == Manner.SPINAL and not shot.multiplier):
            return words
        adjusted = f"{system.damage}" + f"{shot.dm:+}" * bool(shot.dm) + f"-{shot.armour} armour" * bool(shot.armour)
        if not shot.each:
            return f"{words}; Damage {adjusted}, no harm"
        factors = "".join(f" x {each:,g}" for each in (system.multiple, count, shot.multiplier) if each != 1)
        taken = "".join(f" - {total(by):,g} {by}" for by in ("screens", "sand", "globe") if total(by))
        return f"{words}; ({adjusted}){factors}{taken} = {total('dealt'):,}"

    def _ion_fire(self, events: Sequence[Row]) -> None:
        for alike in self._grouped(events, lambda each: (each.arm, each.target)):
            target, points = self._name(alike[0].target), sum(each.points for each in alike)
            self._say(f"{self._several(alike)}: {self._weapons(alike)} at {target}; {points:,} ion effect.")

    def _thinned(self, events: Sequence[Row]) -> None:
        for each in events:
            if each.lost and (each.left or self._b.aboard[each.unit]):
                self._say(f"{self._name(each.unit)} loses {each.lost:,}, and has {each.left:,} flying.")

    def _place(self, entry: int) -> tuple[Row, str]:
        row = critical_table(self._b.book).rows[entry]
        return row, f"{location_in_words(row.location)} {row.severity}"

    def _critical(self, events: Sequence[Row]) -> None:
        for alike in self._grouped(events, lambda each: each.unit):
            effects = []
            for each in alike:
                row, place = self._place(each.entry)
                effects.append(place if row.location == "weapon" else f"{place} ({row.meaning.format(each.quantity)})")
            self._say(f"Critical hit{'s' * (len(alike) > 1)} on {self._name(alike[0].unit)}: {', '.join(effects)}.")

    def _system_hit(self, events: Sequence[Row]) -> None:
        for each in events:
            system, effect = self._b.roster.arm_systems[each.arm], self._place(each.entry)[0].meaning
            name = f"{system.name} launcher" if system.manner == Manner.MISSILE else system.name
            self._say(f"The {name} system of {self._name(each.unit)} is {effect}.")

    def _repaired(self, events: Sequence[Row]) -> None:
        self._say(f"Repaired, {self._place(events[0].entry)[1]}: {self._several(events)}.")

    def _dispersal(self, events: Sequence[Row]) -> None:
        for each in events:
            doing = "it will take" if each.works else "a failure, which costs"
            penalty = f" at DM{each.dm}" * bool(each.dm)
            rounds = counted(each.rounds, "round")
            self._say(f"{self._fleet(each.side)} tries to disperse, Effect {each.effect:+}: {doing} {rounds}{penalty}.")

    def _dispersed(self, events: Sequence[Row]) -> None:
        for each in events:
            self._say(f"{self._fleet(each.side)} has dispersed.")

    def _morale(self, events: Sequence[Row]) -> None:
        for each in events:
            if each.change:
                effect = f"Crew Skill {each.change:+} next round"
                self._say(f"{self._fleet(each.side)}'s morale is {each.roll}{each.dm:+}: {effect}.")
