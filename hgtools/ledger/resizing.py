"""How the values that a base design states follow its candidates.

A faster scout needs a bigger plant. Wherever a rule meets a stated value that could have been auto,
it asks a `Resizing` what to use. Evaluating the base records what each value had to serve; a candidate's
are then set against that record, so the base's own row comes out exactly as its sheet.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from hgtools.catalogue.table import Table
from hgtools.ledger.arrays import Flag, Value, anywhere, at_least, both, negate, tidy, where


class Resizing:
    """Keeps every value as stated, and records its circumstances in `basis`."""

    def __init__(self) -> None:
        self.basis: dict[str, Any] = {}
        self.settled: dict[str, Value | str] = {}
        """The value that each path was given in place of the stated one."""

    def in_proportion(self, path: str, stated: float, need: Value, rounding: Callable[[Value], Value] = tidy) -> Value:
        """Return a quantity that keeps the base's proportion to the need for it."""
        self.basis[path] = need
        return rounding(stated)

    def while_serving(
        self,
        path: str,
        stated: Value,
        auto: Callable[[], Value],
        same: Value,
        *serves: Flag,
        names: Table | None = None,
    ) -> Value:
        """Return a choice that stands while `same` is as in the base and it passes each test that the base does.

        With `names`, the choice is a code in that table.
        """
        self.basis[path] = (same, serves)
        return stated

    def unless_barred(
        self, path: str, stated: Value, best: Callable[[], Value], tl: Value, allowed: Flag, names: Table
    ) -> Value:
        """Return a choice that stands at the base's TL, and at any other that allows it."""
        self.basis[path] = tl
        return stated

    def unless_restated(self, section: str, **sizes: Value | None) -> Mapping[str, Value]:
        """Return those stated of a section's ways to give its size. The base's give way to one that it doesn't use."""
        stated = {key: size for key, size in sizes.items() if size is not None}
        self.basis[f"{section}.size"] = set(stated)
        return stated


class Following(Resizing):
    """Resizes stated values against a base's record, apart from those that are varied themselves."""

    def __init__(self, base: Mapping[str, Any], varied: Collection[str]) -> None:
        super().__init__()
        self._varied = varied
        self._base = {
            path: record for path, record in base.items() if path not in varied and path.partition(".")[0] not in varied
        }

    def in_proportion(self, path: str, stated: float, need: Value, rounding: Callable[[Value], Value] = tidy) -> Value:
        if path not in self._base:
            return rounding(stated)
        base_need = self._base[path]
        # With no need in the base there is no proportion to keep.
        resized = rounding(need / base_need * stated if base_need else at_least(need, stated))
        self.settled[path] = resized
        return resized

    def while_serving(
        self,
        path: str,
        stated: Value,
        auto: Callable[[], Value],
        same: Value,
        *serves: Flag,
        names: Table | None = None,
    ) -> Value:
        if path not in self._base:
            return stated
        base_same, base_serves = self._base[path]
        stands: Flag = same == base_same
        for passes, base_passes in zip(serves, base_serves, strict=True):
            if base_passes:
                stands = both(stands, passes)
        return self._settle(path, stands, stated, auto, names)

    def unless_barred(
        self, path: str, stated: Value, best: Callable[[], Value], tl: Value, allowed: Flag, names: Table
    ) -> Value:
        if path not in self._base:
            return stated
        barred = both(negate(allowed), tl != self._base[path])
        return self._settle(path, negate(barred), stated, best, names)

    def unless_restated(self, section: str, **sizes: Value | None) -> Mapping[str, Value]:
        stated = super().unless_restated(section, **sizes)
        if stated.keys() <= self._base.get(f"{section}.size", stated.keys()):
            return stated
        self.settled |= {f"{section}.{key}": "auto" for key in stated if f"{section}.{key}" not in self._varied}
        return {key: size for key, size in stated.items() if f"{section}.{key}" in self._varied}

    def _settle(self, path: str, stands: Flag, stated: Value, auto: Callable[[], Value], names: Table | None) -> Value:
        if not anywhere(negate(stands)):
            return stated
        chosen = where(stands, stated, auto())
        self.settled[path] = names.names[chosen] if names and isinstance(chosen, int) else chosen
        return chosen
