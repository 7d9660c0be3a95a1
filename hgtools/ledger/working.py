"""Numbers that remember how they were worked out.

A sheet's explanations come from running the ordinary rules on these numbers, so they can't drift
from the calculation, and sweeps pay nothing for them.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import Any, cast

from hgtools.catalogue.book import Book, TextRow
from hgtools.catalogue.table import Row

_UNITS = ("} t", "Cr{", "Power", "point", "parsec", "hour", "week", "crew", "Space", "Slot", "{%} share")
_PLURAL_UNIT = re.compile(r"^(\{\} [A-Z][a-z]+)s\b")
_BINDING = {"+": 1, "-": 1, "x": 2, "/": 2}


def figure(number: Any, places: int = 6) -> str:
    """Write a number as the book does: 1,250 or 0.045."""
    text = f"{number:,.{places}f}"
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return "0" if text == "-0" else text


class Worked(float):
    """A number with its derivation: an operation on `parts`, or a figure written as `text`.

    A labelled result has one part, its derivation; a function such as rounding has `text` as a template.
    """

    __slots__ = ("operation", "parts", "text")
    operation: str
    parts: tuple[float, ...]
    text: str

    def __add__(self, other: float) -> float:
        return _combine(float(self) + float(other), "+", self, other)

    def __radd__(self, other: float) -> float:
        return _combine(float(other) + float(self), "+", other, self)

    def __sub__(self, other: float) -> float:
        return _combine(float(self) - float(other), "-", self, other)

    def __rsub__(self, other: float) -> float:
        return _combine(float(other) - float(self), "-", other, self)

    def __mul__(self, other: float) -> float:
        return _combine(float(self) * float(other), "x", self, other)

    def __rmul__(self, other: float) -> float:
        return _combine(float(other) * float(self), "x", other, self)

    def __truediv__(self, other: float) -> float:
        return _combine(float(self) / float(other), "/", self, other)

    def __rtruediv__(self, other: float) -> float:
        return _combine(float(other) / float(self), "/", other, self)


def worked(value: float, operation: str, text: str, *parts: float) -> Worked:
    number = Worked(value)
    number.operation, number.text, number.parts = operation, text, parts
    return number


def given(value: float, shown: str) -> Worked:
    """Return a figure from a table or a design file. In `shown`, {} is the number and {%} its percentage."""
    return worked(value, "figure", shown)


def _says_nothing(number: float, neutral: float) -> bool:
    # A bare count or multiplier of 1 is noise, but "1 t" and "MCr1 a ton" are part of the working.
    if number != neutral:
        return False
    if neutral == 0 or type(number) is not Worked:
        return True
    return not number.parts and not any(unit in number.text for unit in _UNITS)


def _combine(value: float, operation: str, left: float, right: float) -> float:
    neutral = 0 if operation in "+-" else 1
    if _says_nothing(right, neutral):
        return left
    if operation in "+x" and _says_nothing(left, neutral):
        return right
    return worked(value, operation, "", left, right)


def _labelled(number: Worked) -> str:
    text = _PLURAL_UNIT.sub(r"\1", number.text) if float(number) == 1 else number.text
    return text.replace("{%}", f"{figure(float(number) * 100)}%").replace("{}", figure(number))


def _formula(number: float, binding: int = 0) -> str:
    if type(number) is not Worked:
        return "unlimited" if number == inf else figure(number)
    if number.operation == "figure":
        return _labelled(number)
    if number.operation == "function":
        text = number.text.format(*(_formula(part) for part in number.parts))
        return f"({text})" if binding and not text.endswith(")") else text
    own = _BINDING[number.operation]
    left, right = number.parts
    operation, right_text = number.operation, _formula(right, own + (number.operation in "-/"))
    if operation == "+" and right_text.startswith("-"):
        operation, right_text = "-", right_text[1:]
    text = f"{_formula(left, own)} {operation} {right_text}"
    return f"({text})" if own < binding else text


def _steps(number: float) -> Iterator[str]:
    if type(number) is not Worked:
        return
    for part in number.parts:
        yield from _steps(part)
    if number.operation == "figure" and number.parts:
        derivation = number.parts[0]
        if type(derivation) is Worked and derivation.operation != "figure":
            yield f"{_formula(derivation)} = {_labelled(number)}"


def steps(*numbers: Any) -> tuple[str, ...]:
    """Return the sums behind some labelled results, in order, each once. A plain figure stands alone."""
    return tuple(dict.fromkeys(step for number in numbers for step in [*_steps(number)] or [_formula(number)]))


def label[Number](number: Number, shown: str) -> Number:
    """Name a result, so that the working gives it a step of its own and uses it by that name."""
    if type(number) is Worked:
        return cast(Number, worked(cast(float, number), "figure", shown, cast(float, number)))
    return number


def quote[Number](number: Number, shown: str) -> Number:
    """Name a result whose working belongs to another line."""
    if type(number) is Worked:
        return cast(Number, given(cast(float, number), shown))
    return number


class WorkedBook(Book):
    """A book whose figures are `Worked` numbers."""

    def make_row(self, code: int, cells: TextRow) -> Row:
        row = super().make_row(code, cells)
        for column in cells:
            if shown := self.columns[column].shown:
                vars(row)[column] = given(vars(row)[column], shown.replace("{name}", row.name))
        return row

    @cached_property
    def figures(self) -> Row:
        return Row(**{row.name: given(row.value, row.shown) for row in self.constants})


def worked_book(book: Book) -> Book:
    return WorkedBook(book.name, book.text, book.columns, book.changes, book.label)
