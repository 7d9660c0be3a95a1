"""Roles: a base, a space, conditions and an objective that make a whole question for the optimiser."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pprint import pformat
from typing import Any

from hgtools.catalogue.book import data_folder
from hgtools.catalogue.names import name_key, unknown
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike
from hgtools.ledger.design import Design


@dataclass(frozen=True)
class Role:
    """A starting point for `optimise`. Any part can be changed with `replace`."""

    name: str
    about: str
    base: DesignLike
    vary: Mapping[str, Any]
    where: tuple[Any, ...] = ()
    minimise: tuple[Any, ...] = ()
    maximise: tuple[Any, ...] = ()
    columns: tuple[str, ...] = ()

    def replace(self, **parts: Any) -> Role:
        """Return this role with another `base`, `vary`, `where`, `minimise`, `maximise` or `columns`."""
        known = [each.name for each in fields(self)]
        by_key = {name_key(name): name for name in known}
        changes: dict[str, Any] = {}
        for key, value in parts.items():
            if (name := by_key.get(name_key(key))) is None:
                raise InputError(unknown("part of a role", key, known))
            is_one = isinstance(value, str) or callable(value)
            changes[name] = ((value,) if is_one else tuple(value or ())) if name in _LISTS else value
        return replace(self, **changes)

    def choices_under(self, named: list[tuple[str, Any]], base: Design) -> list[tuple[str, Any]]:
        """Return the role's choices with the user's in place of them. A whole section replaces its parts too."""
        path_of = base.system.choice_path
        given = [f"{path_of(name)}." for name, _ in named]
        own = [(name, values) for name, values in self.vary.items() if not f"{path_of(name)}.".startswith(tuple(given))]
        return [*own, *named]

    def __repr__(self) -> str:
        lines = [f"Role {self.name!r}: {self.about}"]
        for name in ("base", "vary", *_LISTS):
            if part := getattr(self, name):
                text = pformat(part, width=110, compact=True, sort_dicts=False)
                lines.append(f"{name}:\n  " + text.replace("\n", "\n  "))
        return "\n".join(lines)


type RoleLike = Role | str

_LISTS = ("where", "minimise", "maximise", "columns")


def _values(written: Any) -> Any:
    """Return a choice's values. In a role's file, `{ from, to, step }` is a range."""
    if isinstance(written, dict) and "from" in written:
        return range(written["from"], written["to"] + 1, written.get("step", 1))
    return written


def role_names() -> list[str]:
    return sorted(file.name.removesuffix(".toml").replace("-", " ") for file in data_folder("roles").iterdir())


def role(wanted: RoleLike, /) -> Role:
    """Return a role, to read or to change: "trader", "patrol", "fighter", "line warship", "duellist" or "explorer"."""
    if isinstance(wanted, Role):
        return wanted
    name = next((name for name in role_names() if name_key(name) == name_key(str(wanted))), None)
    if name is None:
        raise InputError(f"role: {unknown('role', wanted, role_names())}")
    written = tomllib.loads((data_folder("roles") / f"{name.replace(' ', '-')}.toml").read_text(encoding="utf-8"))
    vary = {choice: _values(values) for choice, values in written.pop("vary").items()}
    return Role(name, written.pop("about"), written.pop("base"), vary).replace(**written)
