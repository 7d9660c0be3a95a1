"""One star system, as far as a Survey Index reveals it (Deep Space Exploration Handbook, p. 5)."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import wrap
from typing import Any

import pandas as pd

from hgtools.campaign.arguments import one_whole
from hgtools.campaign.rolls import DEEP_SPACE as BOOK
from hgtools.campaign.system_creation import StarSystems
from hgtools.errors import InputError
from hgtools.ledger.sheet import Explanation

_NEEDS = {row.name: row.survey_index for row in BOOK.survey_index}
EVERYTHING: int = max(_NEEDS.values())
_PHYSICAL = {
    "size": len(BOOK.world_sizes) - 1,
    "atmosphere": len(BOOK.atmospheres) - 1,
    "hydrographics": BOOK.hydrographics[-1].to_roll,
}
_LINE_LETTERS = 100
_ZONES = {"": "", "hot": "hot zone", "warm": "warm zone", "cold": "cold zone", "outsystem": "outsystem"}
_ROLES = {"primary": "Primary", "close": "Close companion", "distant": "Distant companion"}


@dataclass(frozen=True)
class KnownBody:
    """What surveyors know of a planet or belt. Whatever they don't know is empty."""

    name: str
    group: str
    facts: tuple[str, ...]
    zone: str = ""
    uwp: str = ""
    mainworld: bool = False
    moons: tuple[str, ...] = ()


@dataclass(frozen=True)
class KnownStar:
    role: str
    name: str
    spectral_class: str
    facts: tuple[str, ...]
    bodies: tuple[KnownBody, ...]
    moons: tuple[str, ...]


def _estimate(title: str, value: int, most: int | None = None) -> str:
    """Return the band that holds a digit, which gives away less than a range centred on it."""
    width = BOOK.figures.estimate_band_digits
    low = value // width * width
    if most is not None and low == most:
        low -= 1
    return f"{title} {low}-{low + width - 1 if most is None else min(low + width - 1, most)}"


def _world_facts(world: Any, index: int) -> Iterator[str]:
    if index >= _NEEDS["profiles"]:
        yield world.uwp
        yield from filter(None, [world.trade_codes, world.temperature])
        if world.gravity_g > 0:
            yield f"{world.gravity_g:g} G"
        if world.bases:
            yield f"bases: {world.bases}"
    elif index >= _NEEDS["physical digits"]:
        yield from (f"{digit.title()} {getattr(world, digit)}" for digit in _PHYSICAL)
        yield from (_estimate("Population", world.population), _estimate("TL", world.tl))
    elif index >= _NEEDS["physical estimates"]:
        yield from (_estimate(digit.title(), getattr(world, digit), most) for digit, most in _PHYSICAL.items())
    elif index >= _NEEDS["conditions"]:
        yield "has an atmosphere" if world.atmosphere else "airless"
        yield "surface liquid or ice" if world.hydrographics else "dry"
        yield world.temperature


def _index_needed(body: Any) -> int:
    """A body on a wild orbit is a rogue, unless it is the mainworld."""
    kind = BOOK.body_kinds[body.kind]
    is_rogue = pd.notna(body.anomaly) and BOOK.anomalous_bodies[body.anomaly].is_rogue and not body.mainworld
    return int((BOOK.remote_detection[kind.rogue] if is_rogue else kind).survey_index)


def _moons(moons: pd.DataFrame, index: int) -> tuple[str, ...]:
    if index < _NEEDS["profiles"]:
        return ()
    return tuple(f"{moon.uwp!s}{' (mainworld)' if moon.mainworld else ''}" for moon in moons.itertuples())


def _known_body(body: Any, moons: pd.DataFrame, index: int) -> KnownBody:
    group = BOOK.body_kinds[body.kind].group
    facts = () if group == "gas giant" else tuple(_world_facts(body, index))
    zone = body.zone if index >= _NEEDS["conditions"] else ""
    if index < _NEEDS["profiles"]:
        return KnownBody(group, group, facts, zone)
    if pd.notna(body.anomaly):
        facts += (body.anomaly,)
    uwp = "" if group == "gas giant" else body.uwp
    return KnownBody(body.kind, group, facts, zone, uwp, body.mainworld, _moons(moons, index))


def _known_star(star: Any, bodies: pd.DataFrame, moons: pd.DataFrame, index: int) -> KnownStar:
    name = star.kind if BOOK.star_kinds[star.kind].obvious or index >= _NEEDS["star kinds"] else "star"
    is_typed = index >= _NEEDS["spectral classes"]
    spectral_class = star.spectral_class if is_typed and pd.notna(star.spectral_class) else ""
    facts = [BOOK.spectral_classes[spectral_class].colour] if spectral_class else []
    if is_typed and star.jump_shadow_au:
        facts.append(f"jump shadow {star.jump_shadow_au:g} AU")
    known = tuple(
        _known_body(body, moons[moons["body"].isin([body.Index])], index)
        for body in bodies.itertuples()
        if index >= _index_needed(body)
    )
    own_moons = _moons(moons[moons["body"].isna()], index)
    return KnownStar(
        _ROLES[star.role], f"{spectral_class} {name}".strip(), spectral_class, tuple(facts), known, own_moons
    )


def known_stars(systems: StarSystems, system: int, survey_index: int) -> list[KnownStar]:
    """Return the stars of one system that a Survey Index reveals, each with its known bodies."""
    if not isinstance(systems, StarSystems):
        raise InputError(f"expected the result of star_systems(), not {type(systems).__name__}")
    number = one_whole("system", system, most=len(systems.systems) - 1)
    index = one_whole("survey_index", survey_index)
    stars, bodies, moons = (each[each["system"] == number] for each in (systems.stars, systems.bodies, systems.moons))
    return [
        _known_star(star, bodies[bodies["star"] == star.star], moons[moons["star"] == star.star], index)
        for star in stars.itertuples()
        if index >= BOOK.star_kinds[str(star.kind)].survey_index
    ]


def described(known: KnownStar | KnownBody) -> str:
    """Return a star or a body in a line of words."""
    asides = [_ZONES[known.zone], "mainworld" * known.mainworld] if isinstance(known, KnownBody) else []
    notes = ", ".join(filter(None, asides))
    return f"{known.name}{f' ({notes})' if notes else ''}{': ' if known.facts else ''}{', '.join(known.facts)}"


def _moon_lines(moons: tuple[str, ...], indent: str) -> list[str]:
    text = f"moons: {', '.join(moons)}" if moons else ""
    return wrap(text, _LINE_LETTERS, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def tell(systems: StarSystems, system: int = 0, survey_index: int = EVERYTHING) -> str:
    """Return what surveyors know of one system at a Survey Index, in words that can be handed to the players."""
    stars = known_stars(systems, system, survey_index)
    lines = [f"System {system}, at Survey Index {survey_index}"]
    if not stars:
        lines.append("No stars detected." if survey_index else "Nothing is known.")
    for star in stars:
        lines += [f"{star.role}, {described(star)}", *_moon_lines(star.moons, " " * 6)]
        for place, body in enumerate(star.bodies, 1):
            lines += [f"{place:4}. {described(body)}", *_moon_lines(body.moons, " " * 8)]
    return Explanation("\n".join(lines))
