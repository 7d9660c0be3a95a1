"""Conditions and objectives written as text, such as `total_mcr <= 150 and protection >= 4`.

The text is parsed, never run: only column names, numbers, quoted names, arithmetic, comparisons, `in`, `and`,
`or`, `not` and brackets are allowed.
"""

import ast
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from hgtools.catalogue.names import name_key, unknown
from hgtools.errors import InputError
from hgtools.ledger.arrays import Value

MAX_LENGTH = 2_000
_MAX_DEPTH = 100
_LEAST_MISS = 1e-9
_ARITHMETIC: dict[type[ast.operator], np.ufunc] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
}
_COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_TRUTHS = {"true": True, "false": False}
_ALLOWED = "use column names, numbers, quoted names, + - * / // % **, comparisons, in, and, or, not and brackets"


@dataclass(frozen=True)
class Coded:
    """A column of names, as codes into `labels`; -1 is none."""

    codes: Value
    labels: Sequence[Any]
    also_known: Sequence[str] = ()
    """Names that the column could hold, though no row does."""

    def equals(self, name: Any) -> Any:
        wanted = name_key(str(name))
        codes = [code for code, label in enumerate(self.labels) if label == name]
        codes = codes or [code for code, label in enumerate(self.labels) if name_key(str(label)) == wanted]
        if not codes and wanted not in map(name_key, [*self.also_known, "none"]):
            raise InputError(unknown("name", name, [*map(str, self.labels), *self.also_known]))
        return self.codes == (codes[0] if codes else -1 if wanted == "none" else -2)


type Lookup = Callable[[str], Value | Coded]


def _dotted(node: ast.expr) -> str | None:
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute) and (above := _dotted(node.value)):
        return f"{above}.{node.attr}"
    return None


class Expression:
    """Checked text. `names` are the columns that it reads; write one that isn't a word in `backticks`."""

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise InputError(f"expected an expression as text, not {type(text).__name__}")
        if len(text) > MAX_LENGTH:
            raise InputError(f"the expression has {len(text):,} characters, and the limit is {MAX_LENGTH:,}")
        self.text = text.strip()
        parts = self.text.split("`")
        self._quoted = {f"_quoted_{place}": name for place, name in enumerate(parts) if place % 2}
        source = "".join(f" _quoted_{place} " if place % 2 else part for place, part in enumerate(parts))
        try:
            self._tree = ast.parse(f"({source}\n)", mode="eval").body
        except SyntaxError, ValueError, RecursionError, MemoryError:
            raise InputError(
                f'"{self.text}" isn\'t an expression: {_ALLOWED}. Test equality with ==, '
                "and put a path with a number in `backticks`"
            ) from None
        self.names: list[str] = []
        self._check(self._tree, 0)

    @property
    def is_a_name(self) -> bool:
        return self._name(self._tree) is not None

    def _words(self, node: ast.expr) -> str:
        return re.sub(r"_quoted_\d+", lambda found: f"`{self._quoted.get(found[0], '')}`", ast.unparse(node))

    def parts(self) -> list[Expression]:
        """Return the conditions that this one joins with `and`."""
        if not (isinstance(self._tree, ast.BoolOp) and isinstance(self._tree.op, ast.And)):
            return [self]
        return [part for node in self._tree.values for part in Expression(self._words(node)).parts()]

    def _name(self, node: ast.expr) -> str | None:
        name = _dotted(node)
        return self._quoted.get(name, name) if name else None

    def _check(self, node: ast.expr, depth: int) -> None:
        if depth > _MAX_DEPTH:
            raise InputError(f"the expression is nested more than {_MAX_DEPTH} deep")
        children: list[ast.expr]
        match node:
            case ast.Name() | ast.Attribute() if name := self._name(node):
                children = []
                if name.casefold() not in _TRUTHS and name not in self.names:
                    self.names.append(name)
            case ast.Constant(value=int() | float() | str()):
                children = []
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                children = [left, right]
            case ast.UnaryOp(ast.USub() | ast.UAdd() | ast.Not(), operand):
                children = [operand]
            case ast.BoolOp(values=values):
                children = values
            case ast.Compare(left, [ast.In() | ast.NotIn()], [ast.List(elts) | ast.Tuple(elts) | ast.Set(elts)]):
                children = [left, *elts]
            case ast.Compare(left, [ast.In() | ast.NotIn()], [ast.Constant() as only]):
                children = [left, only]
            case ast.Compare(left, ops, comparators) if all(type(op) in _COMPARISONS for op in ops):
                children = [left, *comparators]
            case _:
                raise InputError(f'"{self._words(node)[:80]}" isn\'t allowed in an expression: {_ALLOWED}')
        for child in children:
            self._check(child, depth + 1)

    def value(self, lookup: Lookup) -> Any:
        """Return the expression's number for each candidate."""
        with np.errstate(all="ignore"):
            return self._number(self._tree, lookup)

    def holds(self, lookup: Lookup) -> Any:
        """Return whether each candidate meets the condition."""
        with np.errstate(all="ignore"):
            return self._truth(self._tree, lookup)

    def shortfall(self, lookup: Lookup) -> Any:
        """Return 0 for each candidate that meets the condition, and up to 1 the further it is from doing so."""
        with np.errstate(all="ignore"):
            return self._shortfall(self._tree, lookup)

    def _shortfall(self, node: ast.expr, lookup: Lookup) -> Any:
        if isinstance(node, ast.BoolOp):
            misses = [self._shortfall(each, lookup) for each in node.values]
            return reduce(np.maximum if isinstance(node.op, ast.And) else np.minimum, misses)
        fails = ~self._truth(node, lookup)
        if not isinstance(node, ast.Compare) or not all(type(op) in _COMPARISONS for op in node.ops):
            return fails * 1.0
        sides = [self._operand(each, lookup) for each in (node.left, *node.comparators)]
        if any(isinstance(side, Coded | str) for side in sides):
            return fails * 1.0
        gaps = [
            np.where(
                _COMPARISONS[type(op)](left, right), 0, np.abs(left * 1.0 - right) / (np.abs(left) + np.abs(right))
            )
            for left, op, right in zip(sides, node.ops, sides[1:], strict=False)
        ]
        return fails * np.clip(np.nan_to_num(reduce(np.maximum, gaps), nan=1), _LEAST_MISS, 1)

    def _number(self, node: ast.expr, lookup: Lookup) -> Any:
        operand = self._operand(node, lookup)
        if isinstance(operand, Coded | str):
            raise InputError(f"{self._words(node)} is a name, not a number: compare it with ==, != or in")
        return operand

    def _truth(self, node: ast.expr, lookup: Lookup) -> Any:
        truth = np.asarray(self._number(node, lookup))
        if truth.dtype != np.bool_:
            raise InputError(f'"{self._words(node)}" is a number, not a condition: compare it with something')
        return truth

    def _operand(self, node: ast.expr, lookup: Lookup) -> Any:
        match node:
            case ast.Constant(value=str() | bool() as value):
                return value
            case ast.Constant(value=int() | float() as number):
                return float(min(number, 1e308))
            case ast.BinOp(left, op, right):
                return _ARITHMETIC[type(op)](self._number(left, lookup), self._number(right, lookup), dtype=np.float64)
            case ast.UnaryOp(ast.Not(), operand):
                return ~self._truth(operand, lookup)
            case ast.UnaryOp(op, operand):
                return self._number(operand, lookup) * (-1.0 if isinstance(op, ast.USub) else 1.0)
            case ast.BoolOp(op, values):
                truths = sorted((self._truth(each, lookup) for each in values), key=np.size)
                return reduce(np.logical_and if isinstance(op, ast.And) else np.logical_or, truths)
            case ast.Compare(left, [ast.In() | ast.NotIn() as op], [among]):
                members = getattr(among, "elts", [among])
                found = reduce(
                    np.logical_or, (self._compare(left, ast.Eq(), each, lookup) for each in members), np.False_
                )
                return found if isinstance(op, ast.In) else ~found
            case ast.Compare(left, ops, comparators):
                pairs = zip([left, *comparators], ops, comparators, strict=False)
                return reduce(np.logical_and, (self._compare(*pair, lookup) for pair in pairs))
        name = self._name(node) or ""
        return _TRUTHS[name.casefold()] if name.casefold() in _TRUTHS else lookup(name)

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr, lookup: Lookup) -> Any:
        sides = [self._operand(left, lookup), self._operand(right, lookup)]
        if not any(isinstance(side, Coded | str) for side in sides):
            return _COMPARISONS[type(op)](*sides)
        column, name = sorted(sides, key=lambda side: not isinstance(side, Coded))
        if not (isinstance(column, Coded) and isinstance(name, str) and isinstance(op, ast.Eq | ast.NotEq)):
            raise InputError(
                f'"{self._words(ast.Compare(left, [op], [right]))}": '
                "compare a column of names with a quoted name, using ==, != or in"
            )
        return np.equal(column.equals(name), isinstance(op, ast.Eq))


def as_operand(column: pd.Series[Any], also_known: Sequence[str] = ()) -> Value | Coded:
    """Return a frame's column as an expression reads it."""
    if pd.api.types.is_numeric_dtype(column):
        return (
            column.to_numpy()
            if isinstance(column.dtype, np.dtype)
            else column.to_numpy(dtype=np.float64, na_value=np.nan)
        )
    names = column.astype("category").cat
    return Coded(names.codes.to_numpy(), list(names.categories), also_known)
