"""What one weapon does to one target (pp. 118-119). Battles use these sums, and so do the forecasts that aim them."""

from typing import Any

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.combat import tables
from hgtools.combat.tables import CLOSE
from hgtools.fleets import ratings
from hgtools.fleets.runs import Array
from hgtools.fleets.tables import by_score, figures


class Gunnery:
    """`arm` and `target` are rows picked from the roster's arms and kinds. `margin` is Offensive less Defensive DM."""

    def __init__(self, book: Book, switches: Row) -> None:
        self._book, self._rules, self._switches = book, figures(book), switches

    def defence(self, arm: Any, target: Any, defence: Array, band: Array, superiority: Array | int) -> Array:
        """Return the Defensive DM against one attack. `superiority` is the lead in Thrust of a ship behind terrain."""
        rules = self._rules
        defence = defence + rules.squadron_close_dm * (target.is_squadron & (band <= CLOSE))
        defence += rules.terrain_dm * superiority
        if arm.antiradiation.any():
            return np.where(arm.antiradiation, np.minimum(defence // rules.antiradiation_divisor, defence), defence)
        return defence

    def armour(self, arm: Any, target: Any, armour: Array) -> Array:
        """Return the Armour that counts against a weapon."""
        if target.reflec.any():
            polished = ratings.rounded_up(armour * self._rules.reflec_factor)
            armour = np.where(arm.is_turret & target.reflec, polished, armour)
        return armour * ~arm.is_meson

    def through(self, arm: Any, dm: Array | int, armour: Array) -> tuple[Array, Array]:
        """Return a weapon's adjusted Damage, before armour and after it."""
        before = np.maximum(arm.damage + dm, 0)
        after = np.maximum(before - armour, 0)
        return before, after * (2 * arm.damage > armour) if self._switches.armour_cutoff == "yes" else after

    def gun(self, arm: Any, target: Any, margin: Array, armour: Array, band: Array) -> tuple[Array, Array]:
        """Return a turret's, barbette's or bay's DM to Damage, and its Attack Effectiveness."""
        dm = arm.damage_dm + arm.armoured_target_dm * (armour > 0)
        factor = margin + self.range_dm(band) + self._rules.small_target_dm * (arm.is_bay & target.is_small)
        return dm + margin * (self._switches.dm_difference == "twice"), self._effectiveness(factor)

    def missile(self, margin: Array) -> tuple[Array, Array]:
        """Return the same for a missile or torpedo."""
        setting = self._switches.missile_dm
        multiplier = self._effectiveness(margin) if setting in ("multiplier", "both") else np.ones(margin.shape)
        return margin * (setting in ("added", "both")), multiplier

    def range_dm(self, band: Array) -> Array:
        return self._book.derived(tables.range_dms).take(band, mode="clip")

    def _effectiveness(self, factor: Array) -> Array:
        return by_score(self._book, "attack_effectiveness", "multiplier", factor)

    def sand_multiplier(self, skill: Array, margin: Array) -> Array:
        return by_score(self._book, "sandcaster_effectiveness", "multiplier", skill - margin)

    def repulsor_effectiveness(self, margin: Array) -> Array:
        if self._switches.repulsors == "fixed":
            return np.full(margin.shape, self._rules.repulsor_effectiveness)
        return np.maximum(margin if self._switches.repulsors == "literal" else -margin, 0)
