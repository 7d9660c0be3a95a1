"""What each kind of ship can expect to do to each other kind at each range: the tables behind DMs and tactics.

A `pair` is the attacker's kind times the number of kinds, plus the target's. A `cell` is a pair times the number of
bands, plus the band.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hgtools.catalogue.table import Row
from hgtools.combat import odds
from hgtools.combat.armament import Battery
from hgtools.combat.profile import NEVER, Profile
from hgtools.combat.roster import Roster
from hgtools.combat.tables import BAND_COUNT, DISTANT, GONE, SHORT
from hgtools.dice.checks import mean_effect
from hgtools.dice.distribution import dice
from hgtools.ledger.arrays import Array

_BANDS = np.arange(BAND_COUNT)[None, :]
_ION_WORTH = 0.02
"""Draining all of a ship's Power for a round is taken to be worth this share of its Hull."""
_TOKEN_WORTH = 1e-3
"""What a warhead that does no damage is worth, so that it is fired when there is nothing better."""
_WORTH_A_ROUND_LATER = 0.97


class Appraisal:
    def __init__(self, roster: Roster, profiles: Sequence[Profile]) -> None:
        self._roster = roster
        by_cell = (roster.size, roster.size, BAND_COUNT)
        by_slot, by_stock = (len(roster.slots.mounts), *by_cell), (len(roster.stocks), *by_cell)
        self._evade = roster.ratings["Evade"][: roster.size, None]
        self.gun = np.full(by_slot, -1)
        """The arm that a slot fires, if it has one that can do any good."""
        self.gun_dm, self.gun_worth = np.zeros(by_slot, np.int64), np.zeros(by_slot, np.float32)
        self.salvo_dm, self.salvo_worth = np.zeros(by_stock, np.int64), np.zeros(by_stock, np.float32)
        self.warhead = np.full((len(roster.stocks), roster.size), -1)
        self.feed = np.full_like(self.warhead, -1)
        self.bite = np.zeros((roster.arm_count + 1, roster.size), np.float32)
        """The mean damage of one warhead, by the target's kind."""
        guns, missiles = np.zeros(by_cell), np.zeros(by_cell)
        for kind, profile in enumerate(profiles):
            guns[kind], missiles[kind] = self._rate_guns(kind, profile), self._rate_missiles(kind, profile)
        self._choose_ranges(guns, missiles)
        for name in ("gun", "gun_dm", "gun_worth", "salvo_dm", "salvo_worth"):
            setattr(self, name, getattr(self, name).reshape(-1, guns.size))
        del self._roster

    def _in_hull_points(self, power_drained: Any) -> Any:
        ships = self._roster.ships
        return np.minimum(power_drained / np.maximum(ships.power[:, None], 1), 1) * ships.hull[:, None] * _ION_WORTH

    def _gun_worth(self, profile: Profile, gun: Battery, skill: int) -> tuple[Any, Any]:
        """Return a gun's DM and one mount's mean damage, with the sensor lock that it can hope for."""
        roster, book = self._roster, self._roster.book
        shot = odds.Shot.at(book, gun, roster.targets)
        own_dm = odds.range_dm(book, gun, _BANDS, profile.figures["tons"]) + skill
        aids = profile.software[0].rating("Advanced Fire Control") + profile.figures["fire_control_points"] // 2
        likely_dm = own_dm + aids + roster.rules.lock_dm - self._evade
        if profile.craft == 1:
            worth = shot.mean_damage(likely_dm)
        else:
            roll = dice(int(gun.dice), int(gun.lowest_face), int(gun.row.dice_factor))
            hits = odds.mean_warhead_hits(profile.craft, shot.dm + likely_dm)
            worth = hits * roll.mean_excess(np.asarray(shot.soak)) * shot.factor
        worth = self._in_hull_points(worth) if "ion" in gun.row.traits else worth
        return shot.dm + own_dm, worth * odds.can_fire(gun, _BANDS, roster.targets)

    def _rate_guns(self, kind: int, profile: Profile) -> Any:
        known: dict[tuple[int, int], tuple[Any, Any]] = {}
        for slot, group in enumerate(profile.groups):
            for gun in group.used_for("gun"):
                if (id(gun), group.skill) not in known:
                    known[id(gun), group.skill] = self._gun_worth(profile, gun, group.skill)
                dm, worth = known[id(gun), group.skill]
                better = worth > self.gun_worth[slot, kind]
                arm = self._roster.guns[kind][id(gun)]
                for table, figure in ((self.gun, arm), (self.gun_dm, dm), (self.gun_worth, worth)):
                    np.copyto(table[slot, kind], figure, casting="unsafe", where=better)
        return np.tensordot(self._roster.slots.mounts[:, kind], self.gun_worth[:, kind], 1)

    def _mean_interceptions(self, flight_rounds: Array) -> Any:
        """Return the missiles that each kind is likely to stop, with half its lasers."""
        roster, slots, pools = self._roster, self._roster.slots, self._roster.full_pools
        by_lasers = (slots.mounts * (slots.lasers > 0) * mean_effect(slots.skill + slots.lasers - 1)).sum(axis=0) / 2
        by_dice = sum(pools.get(name, 0) for name in ("laser battery", "gauss battery", "repulsor strength"))
        jamming_dm = roster.ships.sensor_dm + roster.ships.countermeasures_dm
        jammed = np.asarray(mean_effect(jamming_dm, roster.rules.missile_jamming_target))
        return ((by_lasers + by_dice * dice(1).mean) * roster.ships.craft)[:, None] + jammed[:, None] * flight_rounds

    def _salvo_worth(self, profile: Profile, row: Row, arm: int, salvo: int, dm: Any) -> Any:
        roster = self._roster
        flight = roster.flight_rounds[arm][None, :]
        size = salvo / 2.0 ** (flight // roster.rules.salvo_halving_rounds * (not row.endures))
        stopped = self._mean_interceptions(flight) / (2 if row.family == "torpedo" else 1)
        dm = dm + profile.software[0].rating("Launch Solution") - self._evade
        hits = odds.mean_warhead_hits(salvo * row.warheads, dm) * size / salvo * np.exp(-stopped / size)
        bite: Any = odds.mean_warhead_damage(roster.book, row, roster.targets)
        self.bite[arm, :, None] = bite
        if "ion" in row.traits:
            worth = self._in_hull_points(hits * dice(row.dice).mean * row.dice_factor)
        else:
            worth = hits * bite if row.dice else _TOKEN_WORTH
        return worth * _WORTH_A_ROUND_LATER**flight

    def _rate_missiles(self, kind: int, profile: Profile) -> Any:
        roster = self._roster
        best = np.zeros((len(roster.feeds) + 1, roster.size, BAND_COUNT))
        for name, arm in roster.warheads[kind].items():
            row, stock = roster.book.ammunition[name], roster.arms.stock[arm]
            feed = roster.feeds.index(row.feed)
            salvo = int((roster.slots.mounts * roster.slots.salvo * (roster.slots.feed == feed))[:, kind].sum())
            if not salvo:
                continue
            launchers = [each for group in profile.groups for each in group.batteries if each.row.feed == row.feed]
            dm = odds.salvo_dm(roster.book, row, profile.figures["tl"], _BANDS, roster.targets)
            worth = self._salvo_worth(profile, row, arm, salvo * profile.craft, dm)
            self.warhead[stock, kind], self.feed[stock, kind], self.salvo_dm[stock, kind] = arm, feed, dm
            self.salvo_worth[stock, kind] = worth * (max(int(each.reach) for each in launchers) >= _BANDS)
            if row.dice and profile.stocks[name] and row.special != "antiradiation":
                best[feed] = np.maximum(best[feed], self.salvo_worth[stock, kind])
        return best.sum(axis=0)

    def _choose_ranges(self, guns: Array, missiles: Array) -> None:
        """Find the band where each ship wins fastest for how fast it loses, with and without each one's missiles."""
        roster = self._roster
        rates = np.stack([guns, guns + missiles]) / roster.ships.hull[:, None]
        mine, theirs = rates[:, None], rates.swapaxes(1, 2)[None, :]
        best, best_afar = mine.max(axis=-1, keepdims=True), mine[..., SHORT:].max(axis=-1, keepdims=True)
        share = roster.rules.worthwhile_damage_share
        stays_out = best_afar >= share * best  # Nobody starts a dogfight who can fight well enough without one.
        best = np.where(stays_out, best_afar, best)
        worthwhile = (mine > 0) & (mine >= share * best) & ~(stays_out & (_BANDS < SHORT))
        merit = mine / np.maximum(mine + theirs, 1e-30) + 0.1 * mine / np.maximum(best, 1e-30) + 1e-6 * _BANDS
        chosen = np.where(worthwhile.any(axis=-1), np.where(worthwhile, merit, -1).argmax(axis=-1), DISTANT)
        stated = roster.ships.wanted_band[:, None]
        self.preferred_band = np.where(stated == NEVER, chosen, stated).ravel()
        """By whether the attacker has missiles left, then whether the target has, then the pair."""
        self.reach = np.where(rates > 0, _BANDS, -1)[..., :GONE].max(axis=-1).ravel()
        """The farthest band at which it can do harm: by whether it has missiles left, then the pair."""
        self.gun_rate = guns.max(axis=-1).astype(np.float32).ravel()
        self.missile_rate = missiles.max(axis=-1).astype(np.float32).ravel()
