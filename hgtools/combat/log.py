"""One lane of a battle, told round by round."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hgtools.catalogue.table import Row
from hgtools.combat.critical_table import critical_table
from hgtools.combat.engine import A_WINS, B_WINS, BOTH_BEATEN, NOBODY_CAN_WIN
from hgtools.combat.orders import LOCATIONS
from hgtools.combat.state import WEAPON, Battles, among
from hgtools.combat.tables import GONE
from hgtools.dice.checks import AVERAGE
from hgtools.ledger.arrays import Array
from hgtools.ships.worksheet import counted

_PLAIN = {
    "destroyed": "{ship} is destroyed.",
    "disabled": "{ship} can neither fight nor move.",
    "surrendered": "{ship} surrenders.",
    "boarded": "{ship} is taken by boarders.",
    "outran": "{ship} gets clear.",
    "jumped": "{ship} jumps away.",
    "jump failed": "{ship} tries to jump, and can't.",
    "launched": "{ship} is launched.",
    "surprised": "{ship} is taken by surprise.",
    "hunt": "{ship} means to board.",
    "thinned": "{ship} is down to {craft}.",
    "fighter hit": "A critical hit costs {ship} a fighter.",
    "burst": "The capacitors of {ship} overload.",
    "reloads": "{ship} reloads its launchers.",
    "locked": "{ship} locks on to {target}.",
    "unlocked": "{ship} breaks the sensor lock of {target}.",
    "revived": "{ship} revives its frozen watch.",
    "repaired": "{ship} patches up its {location}.",
    "lapsed": "The repair to the {location} of {ship} gives out.",
    "blackout": "The crew of {ship} blacks out.",
    "tumble": "{ship} is tumbling (DM-{severity}).",
    "counter-boarding": "The marines of {ship} board {target} in turn.",
}
_PLACES = {"power_plant": "power plant", "m_drive": "manoeuvre drive", "j_drive": "jump drive", "weapon": "weapons"}
_INDENT = "  "


def location_in_words(location: str) -> str:
    return _PLACES.get(location, location)


def verdict_in_words(verdict: int, sides: tuple[str, str], rounds: int) -> str:
    words = {
        A_WINS: f"{sides[0]} wins",
        B_WINS: f"{sides[1]} wins",
        BOTH_BEATEN: "Both sides are beaten",
        NOBODY_CAN_WIN: "Neither side can hurt the other: a stalemate",
    }
    return f"{words.get(verdict, 'Time runs out: a stalemate')} after {counted(rounds, 'round')}."


class Log:
    """Keeps the lines for one lane. Each event has a plain line, or a method of the same name."""

    def __init__(self, lane: int, names: Sequence[str], sides: tuple[str, str]) -> None:
        self.lines: list[str] = []
        self._lane, self._names, self._sides = lane, names, sides
        self._scale, self._after_the_shot = 1, ""
        self._dogfights: dict[int, tuple[int, int]] = {}
        """How each place last stood in this round's dogfight, as only changes are told."""

    def note(self, battle: Battles, event: str, units: Array, details: dict[str, Any]) -> None:
        self._b = battle
        for position in among((battle.trial[units] == self._lane) & battle.running[units]):
            unit = int(units[position])
            own = {
                key: each[position].item() if isinstance(each, np.ndarray) else each for key, each in details.items()
            }
            if event in _PLAIN:
                words = {"ship": self._name(unit), "location": self._place(own.get("location", 0))}
                self._say(_PLAIN[event].format(**own | words | {"target": self._name(own.get("target", unit))}))
            else:
                getattr(self, f"_{event.replace(' ', '_')}")(unit, Row(**own))

    def _name(self, unit: int) -> str:
        return self._names[unit // self._b.lanes]

    @staticmethod
    def _place(location: int) -> str:
        return location_in_words(LOCATIONS[location])

    def _range(self, unit: int) -> str:
        band = int(self._b.band[self._b.foe[unit], unit])
        return "beyond Distant" if band == GONE else str(self._b.roster.book.range_bands[band].name.title())

    def _say(self, line: str) -> None:
        self.lines.append(_INDENT + line)

    def _add(self, words: str) -> None:
        self.lines[-1] += words

    def _rounds(self, arm: int, count: int) -> str:
        name = str(self._b.roster.arms.name[arm])
        return counted(count, name, name + "es" if name.endswith("o") else "")

    def _initiative(self, unit: int, event: Row) -> None:
        self._say(f"{self._name(unit)}: Hull {self._b.hull[unit]:,}, initiative {event.score}.")

    def _round(self, unit: int, event: Row) -> None:
        self.lines += ["", f"Round {self._b.round}"]
        self._dogfights.clear()

    def _round_over(self, unit: int, event: Row) -> None:
        b = self._b
        standing = [each for each in range(unit, b.kind.size, b.lanes) if b.active[each]]
        if standing:
            self._say("Hull: " + ", ".join(f"{self._name(each)} {b.hull[each]:,}" for each in standing) + ".")

    def _verdict(self, unit: int, event: Row) -> None:
        self.lines += ["", verdict_in_words(event.verdict, self._sides, self._b.round)]

    def _flight(self, unit: int, event: Row) -> None:
        self._say(f"{self._name(unit)} {'runs' if event.fleeing else 'turns to fight'}.")

    def _flicker(self, unit: int, event: Row) -> None:
        self._say(
            f"{self._name(unit)} " + (f"flickers its globe at rate {event.rate}." if event.rate else "drops its globe.")
        )

    def _moved(self, unit: int, event: Row) -> None:
        b, move = self._b, int(self._b.move[unit])
        if not b.active[unit]:
            return
        doing = f"{'opens the range' if move > 0 else 'closes'} at Thrust {abs(move)}" if move else "holds its course"
        if b.places > 1:
            self._say(f"{self._name(unit)} {doing}; {self._name(b.quarry[unit])} is at {self._range(unit)} range.")
        elif b.side[unit] == 0:
            self._say(f"{self._name(unit)} {doing}")
        else:
            self._add(f"; {self._name(unit)} {doing}. Range: {self._range(unit)}.")

    def _strained(self, unit: int, event: Row) -> None:
        if event.dm:
            self._say(f"The crew of {self._name(unit)} is under {event.g} g: DM{event.dm}.")

    def _contact(self, unit: int, event: Row) -> None:
        self._say(f"{self._name(unit)} {'detects' if event.seen else 'loses'} {self._name(event.target)}.")

    def _dogfight(self, unit: int, event: Row) -> None:
        standing = int(np.sign(event.margin)), event.target
        if self._dogfights.get(unit // self._b.lanes) == standing:
            return
        self._dogfights[unit // self._b.lanes] = standing
        if event.margin > 0:
            self._say(f"Dogfight: {self._name(unit)} outflies {self._name(event.target)}.")
        elif event.margin == 0 and not self._b.side[unit]:
            self._say(f"Dogfight: {self._name(unit)} and {self._name(event.target)} are evenly matched.")

    def _shot(self, unit: int, event: Row) -> None:
        b, total = self._b, event.roll + event.dm
        guns = str(b.roster.arms.name[event.arm]) + (f" x{event.mounts}" if event.mounts > 1 else "")
        outcome = f"Effect {total - AVERAGE}" if total >= AVERAGE else "a miss."
        self._say(
            f"{self._name(unit)} fires its {guns} at {self._name(event.target)}: {event.roll}{event.dm:+}, {outcome}"
        )

    def _rolled(self, unit: int, event: Row) -> None:
        self._add(f"; {event.points} damage")
        self._scale = event.scale

    def _stopped(self, unit: int, event: Row) -> None:
        if event.points:
            self._add(f" - {event.points} {event.by}")

    def _drained(self, unit: int, event: Row) -> None:
        self._add(f", draining {event.power:,} Power")
        self._scale = 0

    def _dealt(self, unit: int, event: Row) -> None:
        multiplied = f", x{self._scale:,}" if self._scale > 1 and event.lost else ""
        self._add(f"{multiplied}: {event.lost:,} Hull." if self._scale else ".")
        if self._after_the_shot:
            self._say(self._after_the_shot)
            self._after_the_shot = ""

    def _irradiated(self, unit: int, event: Row) -> None:
        self._after_the_shot = f"Radiation sickens the crew of {self._name(unit)}: DM-{int(event.steps)} to all checks."

    def _launch(self, unit: int, event: Row) -> None:
        due = "" if event.due == self._b.round else f", due in round {event.due}"
        self._say(
            f"{self._name(unit)} launches {self._rounds(event.arm, event.count)} at {self._name(event.target)}{due}."
        )

    def _arrival(self, unit: int, event: Row) -> None:
        self._say(f"A salvo of {self._rounds(event.arm, event.count)} reaches {self._name(event.target)}")

    def _intercepted(self, unit: int, event: Row) -> None:
        if event.count:
            self._add(f"; {event.by} stop {event.count:,}")

    def _none_left(self, unit: int, event: Row) -> None:
        self._add(".")

    def _salvo(self, unit: int, event: Row) -> None:
        hits = f"{event.striking:,} hit" if event.striking > 0 else "all miss."
        self._add(f": {event.roll}{event.dm:+}, {hits}")

    def _jammed(self, unit: int, event: Row) -> None:
        if event.count:
            self._say(f"{self._name(unit)} jams {self._rounds(event.arm, event.count)}; {event.left:,} left.")

    def _critical(self, unit: int, event: Row) -> None:
        b = self._b
        row = critical_table(b.roster.book).rows[event.entry]
        effect, place = row.meaning.format(event.quantity), self._place(event.location)
        if row.location != LOCATIONS[event.location]:
            return self._say(f"Critical hit on {self._name(unit)}, {place}, which can get no worse: {effect}.")
        names = b.roster.slot_names[b.kind[unit]]
        if event.location == WEAPON and event.slot < len(names):
            others = f", with {event.quantity - 1} more" if event.quantity > 1 and not row.over_tons else ""
            effect = f"{names[event.slot]} {effect}{others}"
        return self._say(f"Critical hit on {self._name(unit)}, {place}, Severity {row.severity}: {effect}.")

    def _overload(self, unit: int, event: Row) -> None:
        if event.effect >= 0:
            self._say(f"{self._name(unit)} overloads its {self._place(event.location)}.")
        elif event.mishap:
            self._say(f"{self._name(unit)} botches an overload of its {self._place(event.location)}.")

    def _docking(self, unit: int, event: Row) -> None:
        doing = "gets its boarders across to" if event.made else "fails to get alongside"
        self._say(f"{self._name(unit)} {doing} {self._name(event.target)}.")

    def _boarding(self, unit: int, event: Row) -> None:
        cost = f", at a cost of {event.lost} Hull" if event.lost else ""
        self._say(f"Aboard {self._name(event.target)} ({event.margin:+}): {event.meaning}{cost}.")
