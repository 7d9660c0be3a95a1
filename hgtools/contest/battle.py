"""`hg.battle`: many trials of one fight, by the space combat rules."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from numbers import Number
from typing import Any

import numpy as np

from hgtools.catalogue.files import about
from hgtools.combat.arena import Arena
from hgtools.combat.forces import MAX_PLACES, Unit, muster, not_modelled
from hgtools.combat.log import Log
from hgtools.combat.orders import Combatant, Condition, Terms
from hgtools.contest.results import Result
from hgtools.contest.score_frames import damage_frame, ships_frame, trials_frame
from hgtools.contest.scoring import places_in, score_block, sources_in
from hgtools.contest.trials import Plan, plan, run_blocks
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules, load, read_rules
from hgtools.formats.scenarios import counted_ship
from hgtools.ledger.design import Design, plain
from hgtools.ledger.model import validated
from hgtools.parallel.running import AnyExecutor

type Ships = DesignLike | Combatant | tuple[DesignLike | Combatant, int]
type Side = Ships | Sequence[Ships]
type Orders = str | Mapping[str, Any] | None

_MOST_NAMED = 2


def battle(
    a: Side,
    b: Side,
    *,
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    range: str = "long",
    crew_skill: int | tuple[int | None, int | None] | None = None,
    doctrine: Orders | tuple[Orders, Orders] = None,
    max_rounds: int = 100,
    contact: bool = True,
    surprised: str | None = None,
    jump_after: int | None = 10,
    switches: Mapping[str, str | bool] | None = None,
    allow_invalid: bool = False,
    rules: Rules = None,
    workers: int | None = None,
    executor: AnyExecutor = None,
) -> Result:
    """Fight two sides many times over. Each is a design, a library name, a file, a `Combatant`, or a list of them.

    It runs 10,000 trials, or `trials`; with `precision`, it stops once every share's 95% interval is that narrow.
    `crew_skill` and `doctrine` are for both sides or, as a pair, for each; a `Combatant`'s own come first. With
    `contact=False` the sides must first detect each other, and `surprised` names a side that loses the first round.
    A ship that has run for `jump_after` rounds can jump; None means never. `switches` changes the uncertain rulings
    in `hg.tables.battle_switches`.
    """
    book = None if rules is None else read_rules(rules)
    defaults = zip(for_each_side("crew_skill", crew_skill), for_each_side("doctrine", doctrine), strict=True)
    entered = [
        entrants(label, side, {"crew_skill": skill, "doctrine": orders}, book, allow_invalid)
        for label, side, (skill, orders) in zip("ab", (a, b), defaults, strict=True)
    ]
    first = under_one_book([design for side in entered for design, _ in side])
    stated = {"range": range, "max_rounds": max_rounds, "contact": contact, "surprised": surprised}
    stated |= {"jump_after": jump_after, "switches": {} if switches is None else switches}
    terms = validated(Terms, plain(stated), first.source)
    sides = muster(entered[0]), muster(entered[1])
    arena = Arena([sides], terms)
    planned = plan(trials, precision, seed, arena.block_lanes, is_duel=arena.places == 1)
    scores = run_blocks(partial(score_block, arena), lambda each: each.columns["winner"], planned, workers, executor)
    frame = trials_frame(scores)
    titles = told_apart(*map(title_of, entered))
    names = _names(sides, arena.places)
    profiles = {id(unit.profile): unit.profile for side in sides for unit in side}.values()
    notes = [f"{profile.name}, {note}" for profile in profiles for note in not_modelled(profile)]
    return Result(
        frame,
        titles,
        planned.seed,
        ships_frame(places_in(arena, names), scores, len(frame)),
        damage_frame(sources_in(arena), scores, len(frame)),
        tuple(dict.fromkeys(notes)),
        partial(_tell, arena, planned, names, titles),
    )


def for_each_side(what: str, given: Any) -> Sequence[Any]:
    if not isinstance(given, tuple | list):
        return given, given
    if len(given) != 2:
        raise InputError(f"{what}: expected one for both sides or a pair, not {given!r}")
    return given


def _is_pair(given: Any) -> bool:
    return isinstance(given, tuple | list) and len(given) == 2 and sum(isinstance(each, Number) for each in given) == 1


def _counted(pair: Sequence[Any]) -> Combatant:
    count, ship = pair if isinstance(pair[0], Number) else pair[::-1]
    return replace(ship, count=count) if isinstance(ship, Combatant) else Combatant(ship, count=count)


def ships_in(side: Any) -> list[Any]:
    """Return a side as a list. A ship given with a number, in a pair or a dict, becomes a `Combatant`."""
    if isinstance(side, Mapping) and side and all(isinstance(count, Number) for count in side.values()):
        side = list(side.items())
    listed = side if isinstance(side, list | tuple) and not _is_pair(side) else [side]
    return [_counted(each) if _is_pair(each) else each for each in listed]


def entrants(
    label: str, side: Side, defaults: Mapping[str, Any], rules: Rules, allow_invalid: bool
) -> list[tuple[Design, Condition]]:
    """Return a side's designs, each with its checked condition."""
    listed = [counted_ship(each) if isinstance(each, str) else each for each in ships_in(side)]
    with about(f"side {label}"):
        if not 0 < len(listed) <= MAX_PLACES:
            raise InputError(f"expected from 1 to {MAX_PLACES} ships, not {len(listed):,}")
        return [entrant(each, Condition, defaults, rules, allow_invalid) for each in listed]


def entrant[Checked: Condition](
    ship: DesignLike | Combatant, model: type[Checked], defaults: Mapping[str, Any], rules: Rules, allow_invalid: bool
) -> tuple[Design, Checked]:
    combatant = ship if isinstance(ship, Combatant) else Combatant(ship)
    design = load(combatant.design, rules)
    stated = {field.name: getattr(combatant, field.name) for field in fields(combatant)[1:]}
    keys = {key: value for given in (defaults, stated) for key, value in given.items() if value is not None}
    if not isinstance(allow_invalid, bool):
        raise InputError(f"allow_invalid: expected true or false, not {allow_invalid!r}")
    with about(design.name):
        _check_fit_to_fight(design, allow_invalid)
        return design, validated(model, plain(keys), design.source)


def under_one_book(designs: Sequence[Design]) -> Design:
    """Return the first of some designs, which must all be under the same house rules."""
    first = designs[0]
    for design in designs:
        if design.book.changes != first.book.changes:
            raise InputError(f"{design.name} and {first.name} are under different house rules: pass one set as rules=")
    return first


def check_kind_fights(design: Design) -> None:
    if design.kind == "module":
        raise InputError("a module can't fight by itself: give the ship that carries it")
    if design.kind not in ("ship", "station"):
        raise InputError(f'battles are for High Guard ships and stations, and this design is of kind "{design.kind}"')


def _check_fit_to_fight(design: Design, allow_invalid: bool) -> None:
    check_kind_fights(design)
    # The few library ships that break a rule do so as the book prints them.
    if not allow_invalid and design.printed is None and not design.evaluation.figure("valid"):
        errors = [problem.message for problem in design.sheet().problems if problem.severity == "error"]
        raise InputError(
            f"it breaks a rule: {errors[0]}. To fight it anyway, use allow_invalid=True or --allow-invalid"
        )


def title_of(side: Sequence[tuple[Design, Condition]]) -> str:
    counts: dict[str, int] = {}
    for design, condition in side:
        name = condition.name or design.name
        counts[name] = counts.get(name, 0) + condition.count
    parts = [name if count == 1 else f"{count:,} x {name}" for name, count in counts.items()]
    others = sum(list(counts.values())[1:])
    return " and ".join(parts) if len(parts) <= _MOST_NAMED else f"{parts[0]} and {others:,} others"


def told_apart(a: str, b: str) -> tuple[str, str]:
    return (f"{a} (a)", f"{b} (b)") if a == b else (a, b)


def marked(a: Sequence[str], b: Sequence[str]) -> list[list[str]]:
    """Return each side's names, marked with the side where both have one of that name."""
    shared = set(a) & set(b)
    return [[f"{name} ({label})" if name in shared else name for name in side] for label, side in (("a", a), ("b", b))]


def _names(sides: tuple[list[Unit], list[Unit]], places: int) -> list[str]:
    """Return the name of the unit in each place."""
    a, b = ([unit.name for unit in side] for side in sides)
    return [name for side in marked(a, b) for name in [*side, *[""] * (places - len(side))]]


def _tell(arena: Arena, planned: Plan, names: list[str], titles: tuple[str, str], trial: int) -> list[str]:
    """Fight a trial's block again, with the same dice, and record that lane."""
    block, lane = planned.block_of(trial)
    log = Log(lane, names, titles)
    arena.fight(np.zeros(block.trials, np.intp), block.rolls(), log)
    return log.lines
