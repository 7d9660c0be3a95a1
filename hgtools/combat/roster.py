"""The profiles in a set of battles, stacked into tables that the engine reads by a profile's number, its `kind`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.combat import tables
from hgtools.combat.armament import Battery
from hgtools.combat.mounts import Group
from hgtools.combat.odds import Target, armour_bias, damage_multiple, link_bonus
from hgtools.combat.operations import COMBAT_SOFTWARE
from hgtools.combat.orders import LOCATIONS
from hgtools.combat.profile import Profile
from hgtools.combat.sensing import Signature
from hgtools.combat.tables import BAND_COUNT, GONE, figures
from hgtools.dice.distribution import Distribution, dice
from hgtools.dice.rolls import Bank
from hgtools.ledger.arrays import Array

SCREENS = ("meson screen", "nuclear damper", "deflector")
EMPTY = 0
"""The row of every ship's stocks that never holds anything."""
_KEPT_ROUNDS = (
    "sand canister",
    "chaff canister",
    "gauss battery canister",
    "fragmentation missile",
    "anti-torpedo missile",
)


def stacked(records: Sequence[Mapping[str, Any]]) -> Row:
    """Return records as one, with an array in place of each number."""
    return Row(**{key: np.array([record[key] for record in records]) for key in records[0]})


def _defences(group: Group) -> dict[str, float]:
    """Return what one working mount adds to each of a ship's pools."""
    amounts: dict[str, Any] = {}
    for battery in group.batteries:
        row = battery.row
        match battery.use:
            case "gun":
                amounts["guns"] = battery.dice * battery.weapon_class.damage_multiple
            case "launcher":
                amounts["salvo"] = battery.linked * row.salvo
            case "sand" | "globe":
                amounts[battery.use] = 1
            case "screen":
                amounts[row.family] = 1
            case "point defence":
                amounts[row.family] = row.dice
            case "repulsor":
                amounts |= {"repulsor": 1, "repulsor strength": row.dice_factor}
            case "shield":
                amounts |= {"buffer": row.buffer, "regeneration": row.regenerates}
    return amounts


def _group_figures(group: Group | None, feeds: list[str]) -> dict[str, Any]:
    held = group.batteries if group else []
    launchers = [each for each in held if each.use == "launcher"]
    lasers = [each for each in held if each.is_turret_laser]
    salvo = sum(int(each.linked) * each.row.salvo for each in launchers)
    return {
        "mounts": group.mounts if group else 0,
        "skill": group.skill if group else 0,
        "power": float(sum(each.power for each in held)),
        "hardened": bool(group and group.hardened),
        "armoured": bool(group and group.armoured),
        "severity_change": int(min((int(each.severity_change) for each in held), default=0)),
        "fixed": any(each.weapon_class.name in ("fixed mount", "spinal mount") for each in held),
        "lasers": sum(int(each.linked) for each in lasers),
        "salvo": salvo,
        "feed": feeds.index(launchers[0].row.feed) if launchers else -1,
        "salvos_held": max(launchers[0].row.rounds // salvo, 1) if salvo else 0,
    }


def _arm_figures(kind: int, row: Row, gun: Battery | None, stock: int) -> dict[str, Any]:
    """Return the figures of a gun or, with none, of a warhead."""
    screen = next((position for position, name in enumerate(SCREENS) if name in row.stopped_by), -1)
    return {
        "kind": kind,
        "name": row.name,
        "stock": stock,
        "link": int(link_bonus(gun)) if gun else 0,
        "multiple": damage_multiple(gun) if gun else 1,
        "shots": max(row.auto, 1) if gun else 1,
        "loss_per_armour": row.loss_per_armour if gun else 0.0,
        "criticals_max_tons": gun.weapon_class.criticals_max_tons if gun else np.inf,
        "sanded": "sand" in row.stopped_by,
        "screen": screen,
        "destructive": row.dice_factor > 1,
        "ion": "ion" in row.traits,
        "radiation": "radiation" in row.traits,
        "meson": row.family == "meson",
        "torpedo": row.family == "torpedo",
        **{name: 0 if gun else getattr(row, name) for name in ("thrust", "interception_dm", "warheads")},
        "endures": not gun and row.endures,
        **{name: not gun and row.special == name for name in ("antiradiation", "jumpbreaker", "shockwave")},
        "fragments": not gun and row.special == "fragmentation",
    }


@lru_cache(maxsize=64)
def _locations(rolls: tuple[tuple[int, int], ...]) -> Distribution:
    """Return the chance of each location, given its roll, when those that a ship lacks are rolled again."""
    chances = np.array([dict(dice(2).outcomes())[roll] for _, roll in rolls])
    return Distribution.of(np.array([location for location, _ in rolls]), chances / chances.sum())


class Roster:
    """Tables by kind. Those by slot, a group of mounts, have the slot as their first axis."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        self.book: Book = profiles[0].design.book
        self.rules = figures(self.book)
        self.size = len(profiles)
        self.ships = stacked([profile.figures for profile in profiles])
        self.targets = Target(**{key: each[:, None] for key, each in self._of(profiles, "target").items()})
        self.signatures = Signature(**self._of(profiles, "signature"))
        self._stack_software(profiles)
        self._stack_stocks(profiles)
        self._stack_slots(profiles)
        self._stack_arms(profiles)
        rolls = {row.location: row.roll for row in self.book.critical_hits}
        self.locations = Bank(
            [_locations(tuple((LOCATIONS.index(name), rolls[name]) for name in each.bulkheads)) for each in profiles]
        )
        self.bulkheads = np.array([[each.bulkheads.get(name, False) for each in profiles] for name in LOCATIONS])
        self.starting_criticals = np.array(
            [[each.condition.criticals.get(name, 0) for each in profiles] for name in LOCATIONS]
        )
        self.has = self._features()

    @staticmethod
    def _of(profiles: Sequence[Profile], part: str) -> dict[str, Array]:
        return vars(stacked([asdict(getattr(profile, part)) for profile in profiles]))

    def _stack_software(self, profiles: Sequence[Profile]) -> None:
        """A ship's `program` is its level of software times the number of kinds, plus its kind."""
        loads = [profile.software[level] for level in range(len(profiles[0].software)) for profile in profiles]
        self.runs = {name: np.array([load.runs(name) for load in loads]) for name in COMBAT_SOFTWARE}
        self.ratings = {name: np.array([int(load.rating(name)) for load in loads]) for name in COMBAT_SOFTWARE}
        self.spare_bandwidth = np.array([int(load.spare_bandwidth) for load in loads])

    def _stack_stocks(self, profiles: Sequence[Profile]) -> None:
        self.stock_names = [["", *profile.stocks] for profile in profiles]
        rows = range(max(map(len, self.stock_names)))
        table = self.book.ammunition

        def by_row(figure: Callable[[Profile, str], float]) -> Array:
            pairs = list(zip(profiles, self.stock_names, strict=True))
            return np.array(
                [[figure(each, names[row]) if 0 < row < len(names) else 0 for each, names in pairs] for row in rows]
            )

        self.stocks = by_row(lambda profile, name: profile.stocks[name])
        self.stock_cr = by_row(
            lambda _, name: table[name].mcr * 1e6 / table[name].rounds_priced / table[name].attacks_each
        )
        self.stock_row = {
            name: np.array([names.index(name) if name in names else EMPTY for names in self.stock_names])
            for name in _KEPT_ROUNDS
        }

    def _stack_slots(self, profiles: Sequence[Profile]) -> None:
        self.feeds = sorted(
            {each.row.feed for profile in profiles for group in profile.groups for each in group.used_for("launcher")}
        )
        slots = range(max(1, *(len(profile.groups) for profile in profiles)))
        groups = [[each.groups[slot] if slot < len(each.groups) else None for each in profiles] for slot in slots]
        self.slots = stacked([vars(stacked([_group_figures(group, self.feeds) for group in row])) for row in groups])
        self.slot_names = [[group.name for group in profile.groups] for profile in profiles]
        self.first_alike = np.array(
            [[slot and _first_alike(each.groups, slot) for each in profiles] for slot in slots], dtype=np.intp
        )
        amounts = [[_defences(group) if group else {} for group in row] for row in groups]
        self.pools = {
            name: np.array([[int(each.get(name, 0)) for each in row] for row in amounts])
            for name in sorted({"guns", *(name for row in amounts for each in row for name in each)})
        }
        self.full_pools = {name: (amount * self.slots.mounts).sum(axis=0) for name, amount in self.pools.items()}
        self.pool_slots = {name: _slots_with(amount) for name, amount in self.pools.items()}
        self.gun_slots = self.pool_slots["guns"]
        self.launcher_slots = _slots_with(self.slots.salvo)
        self.laser_slots = _slots_with(self.slots.lasers)
        self.sand_bonus = self._most(profiles, lambda each: each.linked - 1 if each.use == "sand" else 0)
        self.weapon_repair_dm = self._most(profiles, lambda each: each.repair_dm)
        self.weapon_power = (self.slots.power * self.slots.mounts).sum(axis=0)

    @staticmethod
    def _most(profiles: Sequence[Profile], figure: Callable[[Battery], Any]) -> Array:
        return np.array(
            [
                max((int(figure(one)) for group in each.groups for one in group.batteries), default=0)
                for each in profiles
            ]
        )

    def _stack_arms(self, profiles: Sequence[Profile]) -> None:
        """Number every gun and warhead. A kind's `guns` and `warheads` give those numbers."""
        found: list[tuple[int, Row, Battery | None]] = []
        self.guns: list[dict[int, int]] = [{} for _ in profiles]
        self.warheads: list[dict[str, int]] = [{} for _ in profiles]
        for kind, profile in enumerate(profiles):
            for gun in (gun for group in profile.groups for gun in group.used_for("gun")):
                if self.guns[kind].setdefault(id(gun), len(found)) == len(found):
                    found.append((kind, gun.row, gun))
            for row in (self.book.ammunition[name] for name in profile.stocks):
                if row.feed in self.feeds:
                    self.warheads[kind][row.name] = len(found)
                    found.append((kind, row, None))
        self.arm_count = len(found)
        # A spare entry gives the tables their columns when nobody is armed, and is where "no weapon", -1, points.
        found.append((0, self.book.ammunition["standard missile"], None))
        self.arms = stacked(
            [
                _arm_figures(kind, row, gun, self._row_of(kind, row.feed if gun else row.name))
                for kind, row, gun in found
            ]
        )
        self.damage_dice = Bank(
            [
                dice(int(gun.dice), int(gun.lowest_face), int(row.dice_factor))
                if gun
                else dice(row.dice, 1, int(row.dice_factor))
                for _, row, gun in found
            ]
        )
        biases = [armour_bias(self.book, row, gun.ap if gun else row.ap, self.targets) for _, row, gun in found]
        self.armour_bias = np.array(
            [np.broadcast_to(each, (self.size, 1)).ravel() for each in biases], np.int64
        ).ravel()
        """By arm, then by the target's kind."""
        self.flight_rounds = np.zeros((len(found), BAND_COUNT), np.int64)
        self.flight_rounds[:, :GONE] = [self.book.derived(tables.flight_rounds, each) for each in self.arms.thrust]
        self.slot_stock = np.zeros_like(self.slots.mounts)
        for kind, profile in enumerate(profiles):
            for slot, group in enumerate(profile.groups):
                if len(group.batteries) == 1 and group.batteries[0].use in ("gun", "point defence"):
                    self.slot_stock[slot, kind] = self._row_of(kind, group.batteries[0].row.feed)

    def _row_of(self, kind: int, ammunition: str) -> int:
        names = self.stock_names[kind]
        return names.index(ammunition) if ammunition in names else EMPTY

    def _features(self) -> Row:
        """Note what any ship has, so that a battle can pass over the rules that nobody in it uses."""
        ships, arms = self.ships, self.arms
        features: dict[str, Any] = {
            "squadrons": ships.craft > 1,
            "volleys": (self.slots.mounts[self.gun_slots] > 1).any() or (ships.craft > 1).any(),
            "stealth": self.signatures.stealth_dm != 0,
            "reaction_drives": ships.reaction_thrust,
            "batteries": ships.battery_power,
            "emergency_power": ships.emergency_rounds,
            "backups": ships.backup_thrust + ships.backup_power + ships.backup_sensors + ships.backup_bridge,
            "drones": ships.is_drone,
            "leaders": ships.leadership > 1,
            "boarders": ships.always_boards | (ships.boards_the_weak & ships.civilian.any()),
            "gun_ammunition": arms.stock[arms.warheads == 0].any() or self.slot_stock.any(),
            "armoured_weapons": self.slots.armoured | (self.slots.severity_change != 0),
            "counter_missiles": self.stock_row["fragmentation missile"] + self.stock_row["anti-torpedo missile"],
            "chaff": self.stock_row["chaff canister"] * ("sand" in self.pools),
            "fire_control": ships.fire_control_points,
            "special_warheads": arms.antiradiation | arms.jumpbreaker | arms.shockwave | arms.fragments,
            **{name: getattr(arms, name) for name in ("ion", "radiation", "loss_per_armour")},
        }
        return Row(**{name: bool(np.any(each)) for name, each in features.items()})


def _first_alike(groups: list[Group], slot: int) -> int:
    """Return the first slot of the same weapon system."""
    alike = (place for place, each in enumerate(groups) if slot < len(groups) and each.name == groups[slot].name)
    return next(alike, slot)


def _slots_with(amounts: Iterable[Array]) -> list[int]:
    return [slot for slot, by_kind in enumerate(amounts) if by_kind.any()]
