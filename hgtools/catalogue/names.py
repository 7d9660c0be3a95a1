"""Matching names without regard to case, punctuation, plurals or British and American spelling."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_BRITISH = {
    "armor": "armour",
    "caliber": "calibre",
    "cannister": "canister",
    "center": "centre",
    "color": "colour",
    "defense": "defence",
    "fiber": "fibre",
    "maneuver": "manoeuvre",
    "manoeuver": "manoeuvre",
    "œ": "oe",
    "theater": "theatre",
    "ize": "ise",
    "ization": "isation",
}
_AMERICAN = re.compile("|".join(_BRITISH))
_WORD = re.compile(r"[^\W\d_]+|\d+")
_PLURAL = re.compile(r"(?<=..[^isu])s$")
_TYPE_NUMERALS = {"1": "i", "2": "ii", "3": "iii", "4": "iv", "5": "v"}
_MOST_LISTED = 14


def british(text: str) -> str:
    """Return lower-case text in British spelling. For comparison only: "size" becomes "sise"."""
    return _AMERICAN.sub(lambda match: _BRITISH[match[0]], unicodedata.normalize("NFKC", text).casefold())


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("oes", "sses")) else _PLURAL.sub("", word)


@lru_cache(maxsize=8192)
def words(name: str) -> tuple[str, ...]:
    """Return a name's words in the form that is compared."""
    found = [_singular(word) for word in _WORD.findall(re.sub("['\u2019]", "", british(name)))]
    return tuple(
        _TYPE_NUMERALS.get(word, word) if before == "type" else word
        for before, word in zip(["", *found], found, strict=False)
    )


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Return a key that is equal for every spelling of a name."""
    return "".join(words(name))


def nearest(name: str, known: Iterable[str], *, cutoff: float = 0.6) -> list[str]:
    """Return the known names most like this one, best first."""
    by_key = {name_key(each): each for each in known}
    wanted = set(words(name))
    containing = [each for each in by_key.values() if wanted and wanted <= set(words(each))]
    alike = [by_key[key] for key in difflib.get_close_matches(name_key(name), by_key, n=3, cutoff=cutoff)]
    return list(dict.fromkeys(containing[:6] + alike))


def listed(names: Iterable[object], last: str = "or") -> str:
    """Return quoted names as running text."""
    *rest, final = (f'"{name}"' for name in names)
    return f"{', '.join(rest)} {last} {final}" if rest else final


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Return the message for a name that isn't known, with the nearest that are."""
    known = list(dict.fromkeys(known))
    text = str(name)[:80]
    if close := nearest(text, known):
        return f'unknown {what} "{text}". Did you mean {listed(close)}?'
    if not known:
        return f'unknown {what} "{text}". There are none to choose from.'
    if len(known) <= _MOST_LISTED:
        return f'unknown {what} "{text}". Choose from {listed(known)}.'
    return f'unknown {what} "{text}". The nearest are {listed(nearest(text, known, cutoff=0), "and")}.'
