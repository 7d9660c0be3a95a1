"""What each column of a book's tables holds, and turning its text into values."""

import math
from dataclasses import dataclass

from hgtools.errors import InputError

type Cell = str | float | bool | tuple[str, ...]

MAX_FIGURE = 1e15
_FLAGS = {
    "yes": True,
    "true": True,
    "y": True,
    "1": True,
    "no": False,
    "false": False,
    "n": False,
    "0": False,
    "": False,
}


@dataclass(frozen=True, slots=True)
class ColumnType:
    """A row of one of a book's `_columns*.csv` files."""

    column: str
    type: str
    """text, list, flag, number, whole, signed (may be negative) or divisor (above zero)."""
    blank: str
    """What an empty cell means."""
    shown: str
    """How a line's working writes the figure."""
    one_of: str
    """The table whose names it must hold, or "as printed" for one of the values that the book uses."""
    meaning: str

    def parse(self, text: str) -> Cell:
        """Return the value of a cell."""
        text = text.strip() or self.blank
        match self.type:
            case "text":
                return text
            case "list":
                return tuple(part.strip() for part in text.split(";") if part.strip())
            case "flag":
                if text.casefold() not in _FLAGS:
                    raise InputError(f'expected "yes" or "no", not "{text}"')
                return _FLAGS[text.casefold()]
        return self._number(text)

    def _number(self, text: str) -> float:
        try:
            number = float(text[:-1]) / 100 if text.endswith("%") else float(text)
        except ValueError:
            raise InputError(f'expected a number, not "{text}"') from None
        may_be_infinite = self.blank == "inf" or self.column == "ap"
        if math.isnan(number) or (math.isinf(number) and not may_be_infinite):
            raise InputError(f'expected a finite number, not "{text}"')
        if math.isfinite(number) and number and not 1 / MAX_FIGURE <= abs(number) <= MAX_FIGURE:
            raise InputError(f"{text} is out of range: a figure is 0, or from {1 / MAX_FIGURE:g} to {MAX_FIGURE:g}")
        if number < 0 and self.type != "signed":
            raise InputError(f"{text} can't be negative")
        if number == 0 and self.type == "divisor":
            raise InputError("must be more than 0")
        if self.type == "whole" and not number.is_integer():
            raise InputError(f"expected a whole number, not {text}")
        counts = self.type == "whole" or (self.type == "signed" and number.is_integer())
        return int(number) if counts else number
