"""What each battery expects to do to each enemy division while both are fresh, and where the fleets start.

A `pairing` is one side of one match-up: `2 * matchup + side`.
"""

import numpy as np

from hgtools.catalogue.table import Row
from hgtools.combat.tables import BAND_COUNT, LONG, VERY_LONG
from hgtools.dice.checks import chance
from hgtools.errors import InputError
from hgtools.fleets import ratings
from hgtools.fleets.chart import range_between
from hgtools.fleets.damage import Gunnery
from hgtools.fleets.orders import Terms
from hgtools.fleets.roster import Roster
from hgtools.fleets.runs import Array
from hgtools.fleets.systems import Manner

LONG_SHOT = 1e-6
"""The rating of a gun that would do harm only to a damaged or shaken ship: it fires if there is nothing better."""
_LONG_SHOT_DM = 1
_OVERKILL = 1.25
"""A shot counts for at most this many kills, so that one likely hit is thought enough and one unlikely hit isn't."""


class Appraisal:
    def __init__(self, roster: Roster, forces: Array, terms: Terms) -> None:
        """`forces` gives the force of each pairing."""
        self._roster, self._forces, self._foes = roster, forces, forces[np.arange(forces.size) ^ 1]
        self._gunnery = Gunnery(roster.book, Row(**terms.switches))
        self.bands = self._starting_bands(terms)
        """By pairing, own detachment and enemy detachment."""
        self._arms = roster.battery_arms[forces][:, :, None, None]
        self._targets = roster.division_kinds[self._foes][:, None, None, :]
        arm, target = roster.arms[self._arms], roster.kinds[self._targets]
        rate, long_shot = self._forecast(0), self._forecast(_LONG_SHOT_DM) * (arm.manner == Manner.GUN)
        soak, stopped = self._defences()
        sizes = np.ones(len(roster.kinds))
        np.maximum.at(sizes, roster.units.kind, roster.units.size)
        hull = target.starting_hull * sizes[self._targets]
        rate = np.where(arm.manner == Manner.ION, rate, np.minimum(rate, _OVERKILL * (hull + soak)))
        self.rates: Array = np.maximum(rate, LONG_SHOT * (long_shot > 0)).astype(np.float32)
        """The damage of one weapon: by pairing, battery, range and enemy division."""
        farthest = ((self.rates > 0) * np.arange(1, BAND_COUNT + 1)[:, None]).max(axis=2)[..., None]
        in_group = target.group[:, :, 0, :, None] == np.arange(roster.groups)
        self.reach: Array = ((farthest * in_group).max(axis=2) - 1).astype(np.int8)
        """The farthest band at which it can do any, or -1: by pairing, battery and enemy detachment."""
        weapons = roster.battery_weapons[forces][:, :, None, None]
        is_salvo = arm.manner == Manner.MISSILE
        weapons = np.maximum(np.where(is_salvo, (weapons * is_salvo).sum(axis=1, keepdims=True), weapons), 1)
        net = np.minimum(rate * (weapons - stopped) - soak, hull * weapons) / weapons
        self.prospects: Array = (net.clip(0) * (arm.manner < Manner.ION) * target.fights).astype(np.float32)
        """The same, less each weapon's share of what one target's defences stop, and only against those that fight."""

    def _starting_bands(self, terms: Terms) -> Array:
        roster, groups = self._roster, np.arange(self._roster.groups)
        ours = roster.detachments[(self._forces[:, None] * roster.groups + groups)[:, :, None]]
        theirs = roster.detachments[(self._foes[:, None] * roster.groups + groups)[:, None, :]]
        shape = self._forces.size, roster.groups, roster.groups
        if not ours.is_placed.any():
            bands = np.full(shape, roster.book.range_bands[terms.range].code if terms.range else LONG)
        elif not ours.is_placed.all():
            raise InputError("doctrine.position: on the manoeuvre chart, both fleets and all their ships need one")
        elif terms.range:
            raise InputError("range: the fleets' positions on the manoeuvre chart give it, so leave out one or other")
        else:
            bands = range_between(roster.book, ours.km, theirs.km, np.minimum(ours.ring, theirs.ring))
        return np.where(ours.starts_behind | theirs.starts_behind, np.maximum(bands, VERY_LONG), bands)

    def _forecast(self, advantage: int) -> Array:
        roster, gunnery, rules = self._roster, self._gunnery, self._roster.rules
        arm, target, band = roster.arms[self._arms], roster.kinds[self._targets], np.arange(BAND_COUNT)[:, None]
        ship = roster.kinds[arm.kind]
        ours = roster.detachments[self._forces[:, None, None, None] * roster.groups + ship.group]
        theirs = roster.detachments[self._foes[:, None, None, None] * roster.groups + target.group]
        offence, missile_offence, _ = ratings.dms(ship, ship.crew_skill)
        defence = ratings.dms(target, target.crew_skill)[2] + rules.close_formation_dm * theirs.is_close
        superiority = (theirs.thrust - ours.thrust).clip(0) * theirs.has_terrain
        is_salvo, is_spinal = arm.manner == Manner.MISSILE, arm.manner == Manner.SPINAL
        defence = defence + np.zeros_like(superiority)
        margin = np.where(is_salvo, missile_offence, offence) - ship.flicker + advantage
        margin = margin - gunnery.defence(arm, target, defence, band, superiority)
        armour = gunnery.armour(arm, target, ratings.armour(rules, target.protection))

        def by_band(column: Array) -> Array:
            return column[:, :, 0, 0, :, None]

        hit_dm = ship.crew_skill + ship.fire_control - ship.flicker + by_band(arm.hit_dms) + target.spinal_dm
        hits = chance(hit_dm - target.evade) * target.spinal_can_hit
        gun_dm, gun_multiplier = gunnery.gun(arm, target, margin, armour, band)
        salvo_dm, salvo_multiplier = gunnery.missile(margin)
        dm = np.select([is_salvo, is_spinal], [salvo_dm, 0], gun_dm)
        multiplier = np.select(
            [is_salvo, is_spinal], [salvo_multiplier / 2.0 ** by_band(arm.halvings), hits], gun_multiplier
        )
        rate = (
            gunnery.through(arm, dm, armour)[1] * arm.multiple * multiplier * (1 - rules.globe_share * target.flicker)
        )
        return np.where(arm.manner == Manner.ION, arm.damage * ~target.hardened, rate) * (band <= arm.reach)

    def _defences(self) -> tuple[Array, Array]:
        """Return the damage that a target's screens and sand take from a battery, and the missiles that it stops."""
        roster, rules = self._roster, self._roster.rules
        kinds, arm = roster.kinds, roster.arms[self._arms]
        batteries, turrets, linked, repulsors, meson_screens, dampers, sand = kinds.fittings.T
        skill = kinds.crew_skill
        salvo = batteries + repulsors + ratings.laser_defence(turrets, linked, skill)
        salvo += ratings.electronic_warfare(rules, kinds.sensor_operators, kinds.jamming, skill)
        soaks = soak_table(
            ratings.screen_points(rules, meson_screens, skill), ratings.screen_points(rules, dampers, skill), sand
        )
        stopped = salvo[self._targets] / arm.salvo_points * (arm.manner == Manner.MISSILE)
        return soaks[arm.soak, self._targets], stopped


def soak_table(meson_screens: Array, dampers: Array, sandcasters: Array) -> Array:
    """Return the damage expected to be taken, by an arm's `soak`. Sand is reckoned at its middling multiplier."""
    sand = 0.75 * sandcasters
    return np.array([0 * sand, sand, meson_screens, dampers, dampers + sand])
