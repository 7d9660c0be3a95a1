"""The fire diagram and the damage diagram of a design."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import TypeAdapter, ValidationError

from hgtools.catalogue.files import check_destination, replacing
from hgtools.diagrams import firing
from hgtools.diagrams.anatomy import ARCS, Placements
from hgtools.diagrams.placing import Layout, by_hand
from hgtools.diagrams.zones import ASPECTS
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.ledger.working import figure
from hgtools.views.damage_drawing import damage_svg
from hgtools.views.fire_drawing import fire_svg

if TYPE_CHECKING:
    import pandas as pd

type Zones = Mapping[str, Sequence[str]] | Literal["auto"] | None


def check_diagram_path(path: Path) -> None:
    if path.suffix.casefold() != ".svg":
        raise InputError(f'{path}: diagrams are written as ".svg", which any browser shows and prints')
    check_destination(path)


class Diagram:
    """A drawing that shows in a notebook."""

    svg: str

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.problems = layout.problems()
        """The rules of placement that it breaks."""

    def _repr_svg_(self) -> str:
        return self.svg

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the drawing as an SVG file, and return its path."""
        path = Path(path).expanduser()
        check_diagram_path(path)
        with replacing(path) as draft:
            draft.write_text(self.svg, encoding="utf-8")
        return path

    def _told(self, title: str, lines: list[str]) -> str:
        anatomy = self._layout.anatomy
        return "\n".join(
            [f"{anatomy.name}: {title}{' (house rule)' * bool(anatomy.house_rule)}", *lines, *self.problems]
        )


class FireDiagram(Diagram):
    @cached_property
    def svg(self) -> str:  # type: ignore[override]
        return fire_svg(self._layout, self.problems)

    @cached_property
    def _tallies(self) -> dict[str, firing.Tally]:
        return firing.tallies(firing.mounts_of(self._layout))

    @property
    def table(self) -> pd.DataFrame:
        """A row for each weapon, with the barrels that bear on each arc."""
        import pandas as pd

        rows = [[code, each.battery.weapon, each.mounts, *each.by_arc()] for code, each in self._tallies.items()]
        columns = ["code", "weapon", "mounts", *(arc.replace("-", "_") for arc in ARCS)]
        return pd.DataFrame(rows, columns=columns).set_index("code")

    def __repr__(self) -> str:
        lines = [
            f"{code:4} {each.battery.weapon}: "
            + ", ".join(f"{each.barrels[arc]:,} {arc}" for arc in ARCS if each.barrels[arc])
            for code, each in self._tallies.items()
        ]
        return self._told("fire diagram", lines or ["No weapons."])


class DamageDiagram(Diagram):
    @cached_property
    def svg(self) -> str:  # type: ignore[override]
        return damage_svg(self._layout, self.problems)

    @property
    def zones(self) -> dict[str, list[str]]:
        """What is in each zone, in the order of damage, as a design file's `[zones]` has it."""
        return self._layout.written()

    @property
    def loads(self) -> dict[str, float]:
        """The hull points, or tons, in each zone."""
        return dict(zip(self._layout.plan.names, self._layout.loads.tolist(), strict=True))

    @property
    def table(self) -> pd.DataFrame:
        """A row for each system in each zone, in the order of damage. Each of its `targets` takes one hit."""
        import pandas as pd

        rows = [
            (zone, item.part.name, item.part.category, item.targets, item.size)
            for zone, items in zip(self._layout.plan.names, self._layout.order, strict=True)
            for item in items
        ]
        return pd.DataFrame(rows, columns=["zone", "system", "category", "targets", "size"])

    @property
    def hit_locations(self) -> pd.DataFrame:
        """The die, and the rolls on it that hit each zone from each aspect."""
        import pandas as pd

        zones = self._layout.plan.zones
        rolls = {column: [getattr(zone, column) for zone in zones] for column in ("die", *ASPECTS)}
        return pd.DataFrame(rolls, index=pd.Index(self._layout.plan.names, name="zone"))

    def simulate(
        self,
        hits: int,
        aspect: str = "forward",
        *,
        depth: int = 1,
        area: bool = False,
        trials: int = 10_000,
        seed: int | None = None,
        workers: int | None = None,
    ) -> pd.DataFrame:
        """Return what a run of hits does to each system: the chance that it is `hit` and that it is `knocked_out`.

        Each hit destroys the next `depth` targets of the zone rolled. `area` weapons bleed through even a ground base.
        """
        from hgtools.diagrams.hits import knocked_out

        return knocked_out(
            self._layout, hits, aspect, depth=depth, area=area, trials=trials, seed=seed, workers=workers
        )

    def __repr__(self) -> str:
        lines = [
            f"{zone:4}{figure(load, 1):>8}  "
            + ", ".join(f"{item.targets:,} x " * (item.targets > 1) + item.part.name for item in items)
            for (zone, load), items in zip(self.loads.items(), self._layout.order, strict=True)
        ]
        return self._told("damage diagram", lines)


def _laid_out(design: DesignLike, zones: Zones, rules: Rules) -> Layout:
    loaded = load(design, rules)
    if loaded.system.anatomy is None:
        raise InputError(f"{loaded.name} is a {loaded.kind}: only ships and warships have fire and damage diagrams")
    anatomy = loaded.system.anatomy(loaded)
    if zones is not None:
        try:
            anatomy = replace(
                anatomy, placements={} if zones == "auto" else TypeAdapter(Placements).validate_python(zones)
            )
        except ValidationError:
            raise InputError('zones: expected "auto", or lists of names by zone: {"F": ["2 x cargo hold"]}') from None
    layout = by_hand(anatomy)
    if not layout.unplaced.any():
        return layout
    from hgtools.diagrams.assigning import assigned  # SciPy takes longer to import than all the rest.

    return assigned(layout)


def fire_diagram(design: DesignLike, zones: Zones = None, *, rules: Rules = None) -> FireDiagram:
    """Return a drawing of where each weapon is and which arcs it bears on. `zones` is as for `damage_diagram`."""
    return FireDiagram(_laid_out(design, zones, rules))


def damage_diagram(design: DesignLike, zones: Zones = None, *, rules: Rules = None) -> DamageDiagram:
    """Return a design's zones, with their systems in the order of damage and the rolls that hit them.

    Whatever the design doesn't place is placed for it. `zones` replaces its own placements; "auto" drops them.
    """
    return DamageDiagram(_laid_out(design, zones, rules))
