"""Arithmetic that takes plain numbers or broadcasting arrays alike.

NumPy's functions cost about a microsecond on a plain number, twenty times what Python's do, so the
rules call these instead. They also keep a number's working, and round with a tolerance.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product as combinations
from typing import Any

import numpy as np
from numpy import ndarray
from numpy.typing import NDArray

from hgtools.ledger.working import Worked, worked

type Array = NDArray[Any]
type Value = float | Array
"""A number, or an array of them with one for each candidate."""
type Flag = bool | Array

TOLERANCE = 1e-7
"""Differences below this are floating-point noise: 0.1 x 30 is 3."""


def where(condition: Flag, if_true: Value, if_false: Value) -> Value:
    if type(condition) is not ndarray:
        return if_true if condition else if_false
    if condition.all():
        return if_true
    return np.where(condition, if_true, if_false) if condition.any() else if_false


def negate(flag: Flag) -> Flag:
    return ~flag if type(flag) is ndarray else not flag


def both(first: Flag, second: Flag) -> Flag:
    """Return `first and second`, with no array work where either is the same for every candidate."""
    if type(first) is not ndarray:
        return second if first else False
    if type(second) is not ndarray:
        return first if second else False
    return first & second


def either(first: Flag, second: Flag) -> Flag:
    if type(first) is not ndarray:
        return True if first else second
    if type(second) is not ndarray:
        return True if second else first
    return first | second


def anywhere(flag: Flag) -> bool:
    return bool(flag.any()) if type(flag) is ndarray else bool(flag)


def exceeds(amount: Value, limit: Value) -> Flag:
    """Return whether an amount is over its limit by more than noise."""
    if type(amount) is not ndarray:
        return amount - TOLERANCE > limit
    return amount > limit + TOLERANCE


def at_least(value: Value, least: Value) -> Value:
    if type(value) is ndarray or type(least) is ndarray:
        return np.maximum(value, least)
    if value >= least:
        return value
    if type(value) is Worked or type(least) is Worked:
        return worked(float(least), "function", "greater of ({}; {})", float_of(value), float_of(least))
    return least


def at_most(value: Value, most: Value) -> Value:
    if type(value) is ndarray or type(most) is ndarray:
        return np.minimum(value, most)
    if value <= most:
        return value
    if type(value) is Worked or type(most) is Worked:
        return worked(float(most), "function", "lesser of ({}; {})", float_of(value), float_of(most))
    return most


def float_of(value: Value) -> float:
    """Return a value that is known to be a single number, as it is when one design is worded."""
    assert not isinstance(value, ndarray)
    return value


def _restated(number: Worked, value: float) -> Worked:
    """Return a number without its floating-point noise, and with the same working."""
    return worked(value, number.operation, number.text, *number.parts)


def _rounded(value: Value, whole: int, how: str) -> Value:
    if type(value) is not Worked:
        return whole
    return _restated(value, whole) if abs(whole - float(value)) < TOLERANCE else worked(whole, "function", how, value)


def round_up(value: Value) -> Value:
    if isinstance(value, ndarray):
        nudged = value - TOLERANCE
        return np.ceil(nudged, out=nudged)
    return _rounded(value, math.ceil(float(value) - TOLERANCE), "round up ({})")


def round_down(value: Value) -> Value:
    if isinstance(value, ndarray):
        nudged = value + TOLERANCE
        return np.floor(nudged, out=nudged)
    return _rounded(value, math.floor(float(value) + TOLERANCE), "round down ({})")


def round_nearest(value: Value) -> Value:
    """Round to the nearest whole number, halves up."""
    if isinstance(value, ndarray):
        nudged = value + (0.5 + TOLERANCE)
        return np.floor(nudged, out=nudged)
    return _rounded(value, math.floor(float(value) + (0.5 + TOLERANCE)), "nearest to ({})")


def tidy(value: Value) -> Value:
    """Round to millionths: MCr to the credit, and tons and Power to the figure a user would type.

    Sums then agree whatever order they were added in. Halves go up, with a margin for that noise.
    """
    if isinstance(value, ndarray):
        millionths = _millionths(value)
        millionths /= 1e6
        return millionths
    tidied = math.floor(float(value) * 1e6 + 0.501) / 1e6
    return _restated(value, tidied) if type(value) is Worked else tidied


def product(*factors: Value) -> Value:
    """Multiply, with the least array work: numbers first, then arrays from the smallest."""
    number: Any = 1
    arrays = []
    for factor in factors:
        if type(factor) is ndarray:
            arrays.append(factor)
        else:
            number = number * factor
    if not arrays or number == 0:
        return number  # type: ignore[no-any-return]
    arrays.sort(key=_size)
    result = arrays[0] if number == 1 else arrays[0] * number
    for array in arrays[1:]:
        result = result * array
    return result


def total(terms: Iterable[Value]) -> Value:
    """Add, with the least array work."""
    number: Any = 0
    arrays = []
    for term in terms:
        if type(term) is ndarray:
            arrays.append(term)
        else:
            number = number + term
    if not arrays:
        return number  # type: ignore[no-any-return]
    if number:
        arrays.sort(key=_size)
        arrays[0] = arrays[0] + number
    return reduce_by_shape(np.add, arrays)


def _millionths(value: Value) -> Value:
    if isinstance(value, ndarray):
        scaled = value * 1e6
        scaled += 0.501
        return np.floor(scaled, out=scaled)
    return float(math.floor(float(value) * 1e6 + 0.501))


def tidy_total(terms: Sequence[Value], out_of: Value | None = None) -> Value:
    """Return the sum of some terms, or what they leave `out_of` an amount, with each rounded as by `tidy`.

    Rounding the terms, which are small arrays, spares three passes over the sum, which is a large one.
    """
    millionths = [_millionths(term) for term in terms]
    summed = total(millionths if out_of is None else [_millionths(out_of), *(-each for each in millionths)])
    if isinstance(summed, ndarray):
        summed /= 1e6
        return summed
    working = total(terms) if out_of is None else out_of - total(terms)
    return _restated(working, summed / 1e6) if type(working) is Worked else summed / 1e6


def plus(*terms: Value) -> Value:
    return total(terms)


def _size(array: Array) -> int:
    return array.size


def reduce_by_shape(combine: np.ufunc, arrays: list[Array]) -> Array:
    """Combine arrays from the smallest, folding each into one that already spans its axes if there is one.

    On a grid, most lines depend on a few axes; this way only the last step or two runs at full size.
    """
    arrays.sort(key=_size)
    while len(arrays) > 1:
        smallest = arrays.pop(0)
        position = 0
        if smallest.shape != arrays[0].shape and len(arrays) > 1:
            sizes = [math.prod(map(max, smallest.shape, other.shape, strict=True)) for other in arrays]
            position = sizes.index(min(sizes))
        spanned = arrays[position].size
        arrays[position] = combine(smallest, arrays[position])
        if arrays[position].size != spanned:
            arrays.sort(key=_size)
    return arrays[0]


def whole(value: Value) -> Value:
    """Return a whole number in the type that indexes a table."""
    return value.astype(np.intp, copy=False) if isinstance(value, ndarray) else int(value)


def tabulate(function: Callable[..., int], *arguments: Value) -> Value:
    """Apply a function of a few small whole numbers to every candidate, by way of a table of its results."""
    if ndarray not in map(type, arguments):
        return function(*map(int, arguments))
    spans: list[range] = []
    position: Value = 0
    for argument in arguments:
        if isinstance(argument, ndarray):
            spans.append(range(int(argument.min()), int(argument.max()) + 1))
            position = position * len(spans[-1]) + (whole(argument) - spans[-1].start)
        else:
            spans.append(range(int(argument), int(argument) + 1))
    results: Array = np.array([function(*each) for each in combinations(*spans)]).take(np.asarray(position))
    return results
