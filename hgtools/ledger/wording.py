"""Small pieces of the words on a sheet."""

from collections import Counter
from collections.abc import Sequence

from hgtools.ledger.arrays import Value
from hgtools.ledger.working import figure


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def times(count: Value) -> str:
    """Return " x3" for three of something, and nothing for one."""
    return "" if count == 1 else f" x{figure(count)}"


def counted(number: Value, singular: str, plural: str = "") -> str:
    """Return "1 ton" or "12.5 tons"."""
    return f"{figure(number)} {singular if number == 1 else plural or singular + 's'}"


def numbered(names: Sequence[str]) -> list[str]:
    """Return names with a number after each that comes more than once."""
    alike, seen, distinct = Counter(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        distinct.append(f"{name} {seen[name]}" if alike[name] > 1 else name)
    return distinct
