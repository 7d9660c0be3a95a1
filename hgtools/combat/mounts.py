"""A ship's mounts, in the groups that roll together."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from hgtools.combat.armament import Battery, Use
from hgtools.combat.operations import Gunnery
from hgtools.ships.worksheet import Worksheet

MOST_GUN_GROUPS = 16
"""Up to this many guns each roll for themselves. More are shared among about as many groups, each rolling once."""
LEAST_GROUPS_A_BATTERY = 3


@dataclass(slots=True)
class Group:
    """Identical mounts that act together."""

    batteries: list[Battery]
    """Each type of weapon in the mount."""
    mounts: int
    skill: int
    hardened: bool
    armoured: bool

    def used_for(self, use: Use) -> list[Battery]:
        return [battery for battery in self.batteries if battery.use == use]

    @property
    def name(self) -> str:
        first, kind = self.batteries[0].row, self.batteries[0].weapon_class.name
        return f"{first.name} {kind}" if first.weapon_class == "turret" else str(first.name)


def _heaviness(batteries: list[Battery]) -> float:
    """Order mounts so that the heaviest guns fire first, and get the first call on gunners and Power."""
    guns: list[Any] = [each for each in batteries if each.use == "gun"]
    if not guns:
        return 0.5 if any(each.use == "launcher" for each in batteries) else 0
    return float(max((gun.dice + gun.linked - 1) * gun.weapon_class.damage_multiple for gun in guns))


def shared_out(mounts: int, groups: int) -> list[int]:
    return [mounts // groups + (position < mounts % groups) for position in range(groups)]


def mount_groups(ship: Worksheet, fitted: list[Battery], gunnery: Gunnery) -> list[Group]:
    """Return the mounts that someone is there to work, heaviest first."""
    entries = sorted((list(alike) for _, alike in groupby(fitted, lambda each: each.entry)), key=_heaviness)[::-1]
    is_boat = ship.tons <= ship.figures.small_craft_under_tons and not ship.jump

    def needs_gunner(batteries: list[Battery]) -> bool:
        kind = batteries[0].weapon_class
        return kind.name != "screen" and bool(kind.small_craft_gunners if is_boat else kind.commercial)

    to_work = sum(int(each[0].mounts) for each in entries if needs_gunner(each))
    crewed = round(to_work * float(gunnery.crewed_share))
    stand_ins = round(to_work * float(gunnery.worked_share)) - crewed
    worked: list[Group] = []
    for batteries in entries:
        by_crew = mounts = int(batteries[0].mounts)
        by_stand_ins = 0
        if needs_gunner(batteries):
            by_crew = min(mounts, crewed)
            by_stand_ins = min(mounts - by_crew, stand_ins)
            crewed, stand_ins = crewed - by_crew, stand_ins - by_stand_ins
        entry = ship.spec.weapons[batteries[0].entry]
        for number, skill in ((by_crew, gunnery.skill), (by_stand_ins, gunnery.stand_in_skill)):
            if number:
                worked.append(Group(batteries, number, int(skill), entry.hardened, entry.armoured))
    return _split(worked)


def _split(worked: list[Group]) -> list[Group]:
    guns = [group for group in worked if group.used_for("gun")]
    all_alone = sum(group.mounts for group in guns) <= MOST_GUN_GROUPS
    most = MOST_GUN_GROUPS if all_alone else max(MOST_GUN_GROUPS // len(guns), LEAST_GROUPS_A_BATTERY)
    return [
        Group(group.batteries, mounts, group.skill, group.hardened, group.armoured)
        for group in worked
        for mounts in shared_out(group.mounts, min(group.mounts, most) if group.used_for("gun") else 1)
    ]
