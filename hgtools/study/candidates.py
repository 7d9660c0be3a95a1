"""Turning a base and its choices into designs whose values are arrays."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from hgtools.errors import InputError
from hgtools.ledger.arrays import Value, where
from hgtools.ledger.design import UNVARIED, Design
from hgtools.ledger.evaluation import Evaluation
from hgtools.ledger.kind import ABSENT
from hgtools.ledger.ledger import Ledger
from hgtools.ledger.paths import grafted, value_at
from hgtools.ledger.resizing import Resizing
from hgtools.study.choices import BadValue, Choice

type Structure = tuple[int, ...]
"""The option that each structural choice takes, in the choices' order."""


class Candidates:
    """A base design with its choices, checked."""

    def __init__(self, base: Design, choices: Sequence[Choice], *, resize: bool) -> None:
        if not isinstance(resize, bool):
            raise InputError(f"resize: expected True or False, not {resize!r}")
        self.base, self.choices, self.resize = base, choices, resize
        self.structural = [choice for choice in choices if choice.form == "structure"]
        self.arrays = [choice for choice in choices if choice.form != "structure"]
        by_path: dict[str, str] = {}
        for choice in choices:
            if choice.path in by_path:
                raise InputError(f"{by_path[choice.path]} and {choice.column} are the same choice")
            by_path[choice.path] = choice.column
        self._templates: dict[tuple[Structure, frozenset[str]], tuple[Any, frozenset[str]]] = {}
        self._samples = self._sample_values()

    def __getstate__(self) -> dict[str, Any]:
        # Another process needs only the structures that it is given, so it prepares its own.
        return vars(self) | {"_templates": {}}

    def _sample_values(self) -> list[dict[str, Any]]:
        """Return the few values that stand for all the rest when a design is validated: limits are intervals."""
        lowest, highest, fractional = {}, {}, {}
        for choice in self.arrays:
            values = choice.values
            if choice.form == "name":
                lowest[choice.path] = highest[choice.path] = choice.given(0)
                continue
            lowest[choice.path], highest[choice.path] = values.min().item(), values.max().item()
            if values.dtype.kind == "f" and (uneven := values != np.floor(values)).any():
                fractional[choice.path] = values.item(uneven.argmax())
        return [highest, *([lowest] if lowest != highest else []), *([highest | fractional] if fractional else [])]

    def _validated(self, values: Mapping[str, Any]) -> Any:
        try:
            return self.base.with_paths(values).spec
        except InputError as error:
            raise self._blamed(error, values) from None

    def _blamed(self, error: InputError, values: Mapping[str, Any]) -> InputError:
        at_fault = str(error).partition(":")[0]
        for choice in sorted(self.choices, key=lambda choice: choice.path != at_fault):
            if choice.path not in values or not (
                f"{at_fault}.".startswith(f"{choice.path}.") or choice.path.startswith(f"{at_fault}.")
            ):
                continue
            value = values[choice.path]
            if choice.form == "structure":
                places = choice.values == next(place for place, option in enumerate(choice.options) if option is value)
            else:
                places = choice.values != choice.values if value != value else choice.values == value
            return BadValue(
                str(error)
                if choice.column in at_fault.split(".") or choice.column == choice.path
                else f"{choice.column}: {error}",
                places,
            )
        return error

    def prepare(self, structure: Structure, unvaried: frozenset[str] = frozenset()) -> None:
        """Check the designs of one structure, and keep one of them for the arrays to be put into."""
        if (structure, unvaried) in self._templates:
            return
        options = {
            choice.path: choice.options[option] for choice, option in zip(self.structural, structure, strict=True)
        }
        specs = [
            self._validated(
                {
                    path: value
                    for path, value in (options | sample).items()
                    if path not in unvaried and value is not UNVARIED
                }
            )
            for sample in self._samples
        ]
        varied = (
            frozenset(choice.path for choice in self.choices if options.get(choice.path) is not UNVARIED) - unvaried
        )
        self._templates[structure, unvaried] = specs[0], varied
        for choice in self.arrays:
            if choice.form == "number" and choice.path not in unvaried:
                # Inputs are widened on entry: an int8 column would overflow in the rules.
                is_whole = type(value_at(specs[0], choice.path)) is int
                choice.values = choice.values.astype(np.int64 if is_whole else np.float64, copy=False)

    def evaluate(
        self,
        structure: Structure,
        values: Iterable[Value],
        unvaried: frozenset[str] = frozenset(),
        ledger: Ledger | None = None,
    ) -> Evaluation:
        """Run the rules on a structure, with a number or an array for each of the other choices."""
        base = self.base
        self.prepare(structure, unvaried)
        spec, varied = self._templates[structure, unvaried]
        for choice, value in zip(self.arrays, values, strict=True):
            if choice.path in unvaried:
                continue
            if choice.path in base.system.zero_means_none and value_at(base.spec, choice.path) is None:
                value = where(value == 0, ABSENT, value)
            spec = grafted(spec, choice.path, value)
        resizing = base.following(varied) if self.resize else Resizing()
        return Evaluation(base.system, spec, base.book, resizing, ledger)
