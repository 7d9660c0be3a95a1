"""The Fleet Ship Sheet and the Fighter Squadron Sheet (pp. 107-114)."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hgtools.catalogue.book import Book
from hgtools.fleets import ratings
from hgtools.fleets.systems import Manner, WeaponSystem
from hgtools.fleets.tables import figures
from hgtools.ledger.design import Design
from hgtools.ledger.kind import Panel
from hgtools.ledger.wording import capitalised, counted

_FIGURES = (
    "name", "crew_skill", "craft", "thrust", "jump", "auto_repair", "hull", "thresholds", "armour", "offence",
    "missile_offence", "defence", "traits", "point_defence", "laser_defence", "repulsors", "electronic_warfare",
    "salvo_defence", "meson_screens", "nuclear_dampers", "sandcasters", "fighters", "deployment", "not_modelled",
)  # fmt: skip


def by_reason(notes: Iterable[str]) -> tuple[str, ...]:
    """Return notes of the form "item: reason", with the items that share a reason in one."""
    items: dict[str, list[str]] = {}
    for note in notes:
        item, _, reason = note.rpartition(": ")
        items.setdefault(reason, []).append(item)
    return tuple(f"{', '.join(dict.fromkeys(each))}: {reason}" for reason, each in items.items())


class Card(ABC):
    """A sheet for the table, which shows as text or as HTML."""

    name: str

    @property
    @abstractmethod
    def subtitle(self) -> str: ...

    @property
    @abstractmethod
    def panels(self) -> list[Panel]:
        """The main table first."""

    @property
    @abstractmethod
    def lists(self) -> dict[str, tuple[str, ...]]: ...

    @property
    def enclosures(self) -> list[FleetSheet]:
        """The sheets that are printed after it."""
        return []

    def to_html(self) -> str:
        """Return it as a whole page, ready to print."""
        from hgtools.views.fleet_sheets import as_html

        return as_html(self, whole_page=True)

    def __repr__(self) -> str:
        from hgtools.views.fleet_sheets import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from hgtools.views.fleet_sheets import as_html

        return as_html(self)


@dataclass(frozen=True)
class Carried:
    """The armed craft of one class aboard a ship."""

    sheet: FleetSheet
    """For one of them."""
    count: int
    launch_rate: int
    """How many are launched in a round."""


@dataclass(frozen=True, repr=False, eq=False)
class FleetSheet(Card):
    """A ship or a squadron as the fleet rules see it."""

    name: str
    designs: tuple[Design, ...]
    crew_skill: int
    is_squadron: bool
    craft: int
    """The fighters in a squadron; 1 for a ship."""
    tons: float
    """Of each craft."""
    total_mcr: float
    thrust: int
    jump: int
    hull: int
    protection: int
    """Its Armour in space combat."""
    tl_dm: int
    fire_control: int
    launch_solution: int
    evade: int
    jamming: int
    """The rating of its Electronic Warfare software."""
    auto_repair: int
    sensor_operators: int
    traits: tuple[str, ...]
    systems: tuple[WeaponSystem, ...]
    carried: tuple[Carried, ...]
    not_modelled: tuple[str, ...]

    @property
    def book(self) -> Book:
        return self.designs[0].book

    @property
    def armour(self) -> int:
        return int(ratings.armour(figures(self.book), self.protection))

    @property
    def offence(self) -> int:
        return int(ratings.dms(self, self.crew_skill)[0])

    @property
    def missile_offence(self) -> int:
        return int(ratings.dms(self, self.crew_skill)[1])

    @property
    def defence(self) -> int:
        return int(ratings.dms(self, self.crew_skill)[2])

    @property
    def thresholds(self) -> tuple[int, ...]:
        """The Hull lost at which each critical hit comes. A squadron takes none."""
        return () if self.is_squadron else ratings.thresholds(figures(self.book), self.hull)

    @cached_property
    def fittings(self) -> dict[str, float]:
        return {name: sum(each.gives[row] for each in self.systems) for row, name in enumerate(ratings.FITTINGS)}

    @property
    def point_defence(self) -> int:
        return int(self.fittings["point_defence"])

    @property
    def laser_defence(self) -> int:
        return int(
            ratings.laser_defence(self.fittings["laser_turrets"], self.fittings["linked_lasers"], self.crew_skill)
        )

    @property
    def repulsors(self) -> int:
        return int(self.fittings["repulsors"] * figures(self.book).repulsor_effectiveness)

    @property
    def electronic_warfare(self) -> int:
        return int(ratings.electronic_warfare(figures(self.book), self.sensor_operators, self.jamming, self.crew_skill))

    @property
    def salvo_defence(self) -> int:
        return self.point_defence + self.laser_defence + self.repulsors + self.electronic_warfare

    @property
    def meson_screens(self) -> int:
        return int(ratings.screen_points(figures(self.book), self.fittings["meson_screens"], self.crew_skill))

    @property
    def nuclear_dampers(self) -> int:
        return int(ratings.screen_points(figures(self.book), self.fittings["dampers"], self.crew_skill))

    @property
    def sandcasters(self) -> int:
        return int(self.fittings["sandcasters"])

    @property
    def weapons(self) -> list[WeaponSystem]:
        """The turrets, barbettes, bays and spinal mounts, each with its `count`, `damage` and `multiple`."""
        return [each for each in self.systems if Manner.MISSILE < each.manner < Manner.DEFENCE]

    @property
    def missiles(self) -> dict[str, int]:
        """The missiles and torpedoes in one salvo."""
        salvos = [each for each in self.systems if each.manner == Manner.MISSILE]
        return {one.name: sum(each.count for each in salvos if each.name == one.name) for one in salvos}

    @property
    def is_armed(self) -> bool:
        return any(each.manner < Manner.DEFENCE and each.rounds > 0 for each in self.systems)

    @property
    def fighters(self) -> int:
        return sum(each.count for each in self.carried if each.sheet.is_squadron)

    @property
    def deployment(self) -> int:
        """The fighters launched in a round."""
        return max((each.launch_rate for each in self.carried if each.sheet.is_squadron), default=0)

    def to_dict(self) -> dict[str, Any]:
        weapons = [
            {"name": each.name, "count": each.count, "range": self.book.range_bands[each.reach].name}
            | {"damage": each.damage, "multiple": each.multiple}
            for each in self.weapons
        ]
        return {name: getattr(self, name) for name in _FIGURES} | {"weapons": weapons, "missiles": self.missiles}

    @property
    def subtitle(self) -> str:
        classes = " and ".join(design.name for design in self.designs)
        if self.is_squadron:
            return f"Fighter squadron sheet: {self.craft:,} x {classes}"
        return f"Fleet ship sheet: {'' if classes == self.name else f'{classes}, '}{self.tons:,.0f} tons"

    @property
    def lists(self) -> dict[str, tuple[str, ...]]:
        return {"Not modelled": by_reason(self.not_modelled)} if self.not_modelled else {}

    @property
    def panels(self) -> list[Panel]:
        """The sheet in words: the attacks first."""
        offence = f"{self.offence}" if self.is_squadron else f"{self.offence}/{self.missile_offence}"
        ratings = {"Crew Skill": self.crew_skill, "Offensive DM": offence, "Defensive DM": self.defence}
        ratings |= {"Armour": self.armour, "Hull points": f"{self.hull:,}", "Thrust": self.thrust}
        if self.is_squadron:
            ratings["Hull of a fighter"] = f"{self.hull / self.craft:,.4g}"
        else:
            ratings |= {"Jump": self.jump, "Auto-Repair": self.auto_repair}
        ratings["Traits"] = ", ".join(self.traits) or "none"
        salvo = {"Point defence": self.point_defence, "Lasers": self.laser_defence, "Repulsors": self.repulsors}
        salvo |= {"Electronic warfare": self.electronic_warfare, "Total": self.salvo_defence}
        screens = {"Meson screens": self.meson_screens, "Nuclear dampers": self.nuclear_dampers}
        screens["Sandcasters"] = self.sandcasters
        steps = len(self.thresholds) + 1
        panels = [
            Panel("Ratings", [(name, str(figure)) for name, figure in ratings.items()]),
            Panel("Salvo defence", [(name, f"{points:,}") for name, points in salvo.items() if self.salvo_defence]),
            Panel("Screens and sand", [(name, f"{points:,}") for name, points in screens.items() if points]),
            *map(_carried_panel, self.carried),
            Panel(
                "Critical hit thresholds",
                [(f"{step / steps:.0%}", f"{lost:,}") for step, lost in enumerate(self.thresholds, 1)],
            ),
        ]
        attacks = [self._attack_row(each) for each in self.systems if each.manner < Manner.DEFENCE]
        header = ("Weapon", "Range", "Notes", "Number", "Damage/Multiple")
        weapons = Panel("Weapons", attacks or [("None", "", "", "", "")], header, 3)
        return [weapons, *(panel for panel in panels if panel.rows)]

    def _attack_row(self, system: WeaponSystem) -> tuple[str, ...]:
        notes = [capitalised(trait) for trait in system.row.traits if trait in ("radiation", "ion")]
        notes += ["ignores Armour"] * (system.row.family == "meson")
        notes += [f"Damage {system.damage_dm:+}"] * bool(system.damage_dm)
        notes += [f"{system.armoured_target_dm:+} against armour"] * bool(system.armoured_target_dm)
        if system.row.feed:
            notes.append(counted(round(system.rounds / system.count, 1), "salvo"))
        reach = self.book.range_bands[system.reach].name.title()
        return capitalised(system.name), reach, ", ".join(notes), f"{system.count:,}", _damage(system)


def _carried_panel(craft: Carried) -> Panel:
    rows = [("Number", f"{craft.count:,}"), ("Launched in a round", f"{craft.launch_rate:,}")]
    attacks = [each for each in craft.sheet.systems if each.manner < Manner.DEFENCE]
    return Panel(f"Carried: {craft.sheet.name}", rows + [(capitalised(each.name), _damage(each)) for each in attacks])


def _damage(system: WeaponSystem) -> str:
    is_plain = system.manner in (Manner.MISSILE, Manner.ION)
    return f"{system.damage:,}" if is_plain else f"{system.damage}/{system.multiple:,}"
