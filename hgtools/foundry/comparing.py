"""How an actor differs from the one that a design makes."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from hgtools.foundry.actor_files import Fields, items_of
from hgtools.foundry.items import Json
from hgtools.foundry.reading import Reading, agree
from hgtools.ledger.working import figure
from hgtools.ships.worksheet import capitalised

SUMMARY = {
    "Hull price in MCr": "spacecraft.baseCost",
    "Hull points": "hits.max",
    "Protection": "spacecraft.armour",
    "Manoeuvre Thrust": "spacecraft.mdrive",
    "Reaction Thrust": "spacecraft.rdrive",
    "Jump": "spacecraft.jdrive",
}
"""The figures that Foundry works out and stores."""
_SHOWN = {"MCr": "MCr{}", "Power": "Power {}", "": "{}"}
_REWRITTEN_ON_OPENING = ("spacecraft.cost", "spacecraft.power.used")


def differences(theirs: Reading, ours: Reading) -> list[str]:
    """Return each figure that an actor states and the rules don't give."""
    found = []
    for meaning in theirs.stated | ours.stated:
        stated, ruled = theirs.stated[meaning], ours.stated[meaning]
        # A hand-made actor often leaves these at 0.
        given = [each for each in stated | ruled if stated[each] or not (each == "Power" or meaning in SUMMARY)]
        if measures := [each for each in given if not agree(ruled[each], stated[each])]:
            actor, design = (
                ", ".join(_SHOWN.get(each, "{} " + each).format(figure(amounts[each])) for each in measures)
                for amounts in (stated, ruled)
            )
            found.append(f"{capitalised(meaning)}: the actor has {actor}; the design has {design}")
    return found


def _changed(now: Any, exported: Any, path: str = "") -> Iterator[str]:
    if isinstance(exported, Mapping) and isinstance(now, Mapping):
        for key, value in exported.items():
            yield from _changed(now.get(key), value, f"{path}.{key}" if path not in ("", "system") else key)
    elif now != exported and (now or exported) and path not in _REWRITTEN_ON_OPENING:
        with suppress(TypeError, ValueError, OverflowError):
            if agree(float(now), float(exported)):
                return
        yield path


def edits(actor: Fields, exported: Json) -> list[str]:
    """Return what has changed in an actor since it was exported."""
    before = {item["_id"]: item for item in exported["items"]}
    pairs = [("the ship", actor.values, {key: exported[key] for key in ("name", "system")})]
    added = []
    for item in items_of(actor):
        if original := before.pop(item.text("_id"), None):
            pairs.append((original["name"], item.values, {key: original[key] for key in ("name", "system")}))
        else:
            added.append(f"{item.text('name')}: added")
    changed = [(name, ", ".join(_changed(now, original))) for name, now, original in pairs]
    removed = [f"{item['name']}: removed" for item in before.values()]
    return [*(f"{capitalised(name)}: {keys}" for name, keys in changed if keys), *added, *removed]
