"""What a book prints for one of its own designs."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Misprint:
    """A figure on a printed sheet that the rules don't give."""

    line: str
    printed: str
    by_rules: str
    why: str


@dataclass(frozen=True)
class Printed:
    source: str
    page: int
    figures: Mapping[str, float]
    """By result column."""
    reason: str
    """Why they differ from ours, if they do."""
    misprints: tuple[Misprint, ...]
