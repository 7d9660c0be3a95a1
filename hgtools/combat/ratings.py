"""Firepower and toughness: a design's exact mean damage dealt and taken in the fight that its `[engagement]` states."""

import math
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from hgtools.catalogue.book import Book
from hgtools.catalogue.table import Row
from hgtools.combat import operations
from hgtools.combat.armament import Battery, Use, batteries, plain_battery, stocks
from hgtools.combat.odds import (
    Shot,
    Target,
    as_target,
    can_fire,
    mean_warhead_damage,
    mean_warhead_hits,
    range_dm,
    salvo_dm,
)
from hgtools.combat.tables import ADJACENT, CLOSE, LONG, MEDIUM, SHORT, figures
from hgtools.dice.checks import chance, look_up, mean_effect
from hgtools.dice.distribution import dice
from hgtools.ledger.arrays import Value, anywhere, at_least, at_most, plus, product, round_nearest, total, where
from hgtools.ships.hull import hull_points
from hgtools.ships.parts import code_of
from hgtools.ships.worksheet import Worksheet

LEAST_DAMAGE_TAKEN = 0.1
"""A round's damage is taken to be at least this, so that toughness stays finite."""
TARGET_GUNNER_SKILL = TARGET_PILOT_SKILL = 1
_ONE_D = dice(1).mean
_MOST_LEAD = 11
_WINS_BY_LEAD = np.array([dice(4).chance_of_at_least(15 - lead) for lead in range(-_MOST_LEAD, _MOST_LEAD + 1)])
"""The chance of beating another's 2D: 2D less 2D is 4D less 14."""


def _share(part: Value, whole: Value) -> Value:
    """Return how much of a need is met, from 0 to 1."""
    if not anywhere(part < whole):
        return 1
    return where(whole > 0, at_most(at_least(part, 0) / at_least(whole, 1e-9), 1), 1)


def _blend(share: Value, with_it: Value, without: Value) -> Value:
    return plus(without, product(share, with_it - without))


def _target_weapons(book: Book, target: str) -> list[Battery]:
    rows = [row for row in book.target_weapons if row.target == target]
    return [plain_battery(book, book.weapons[row.weapon], row.mounts_fitted, row.linked) for row in rows]


@dataclass(frozen=True)
class Opponent:
    """What a ship is rated against."""

    target: Target
    thrust: Value
    evasion_dm: int
    missiles_stopped: int
    weapons: list[Battery]
    usual_band: int = MEDIUM
    """Where it fires from, unless the range is stated."""


def _stated_opponent(ship: Worksheet) -> Opponent:
    stated = ship.spec.engagement
    row = ship.book.targets[stated.target]

    def figure(given: Value | None, column: str) -> Value:
        return getattr(row, column) if given is None else given

    thrust, tons = figure(stated.target_thrust, "thrust"), figure(stated.target_tons, "tons")
    target = Target(tons, figure(stated.target_armour, "protection"), figure(stated.target_tl, "tl"), thrust > 0)
    weapons = ship.book.derived(_target_weapons, stated.target)
    return Opponent(target, thrust, row.evasion_dm, row.missiles_stopped, weapons)


def as_opponent(ship: Worksheet) -> Opponent:
    """Return one real design as something to rate others against."""
    own = Defence(ship)
    weapons = [each for each in own.batteries if each.use in ("gun", "launcher") and "ion" not in each.row.traits]
    band = min(MEDIUM, max((int(each.reach) for each in weapons), default=MEDIUM))
    evasion_dm, stopped = -int(own.software.rating("Evade")), round(float(own.missile_defence))
    return Opponent(as_target(ship, own.thrust > 0), own.thrust, evasion_dm, stopped, weapons, band)


class Rating:
    """What both ratings need to know of the ship and its opponent, each worked out when first asked for."""

    def __init__(self, ship: Worksheet, opponent: Opponent | None = None) -> None:
        self.ship, self.book, self.stated = ship, ship.book, ship.spec.engagement
        self.rules = figures(ship.book)
        self.opponent = opponent or _stated_opponent(ship)
        self.target = self.opponent.target
        self.batteries = batteries(ship)
        self.stocks = stocks(ship, self.batteries)
        self.software = operations.load_software(ship, self.batteries, ship.processing)
        self.gunnery = operations.gunnery(ship, self.batteries, self.software, {})
        self.sensor_dm = operations.sensor_dm(ship, self.software, {})
        manoeuvre, reaction = operations.drive_thrusts(ship, self.software)
        self.thrust = plus(manoeuvre, at_most(reaction, self.rules.safe_g))

    def used_for(self, use: Use) -> list[Battery]:
        return [battery for battery in self.batteries if battery.use == use]

    def band_or(self, usual: int) -> Value:
        return usual if self.stated.range is None else code_of(self.book.range_bands, self.stated.range)

    @cached_property
    def powered_share(self) -> Value:
        """The share of the weapons and screens that get Power after basic systems, sensors and the drive."""
        ship = self.ship
        needed = total([power for section, power in ship.draws if section in ("Weapons", "Screens")])
        stored = ship.provided("Power in batteries") / self.stated.rounds
        return _share(total([ship.power, stored, -operations.essential_power(ship), -ship.m_drive.power]), needed)

    def supplied_share(self, feed: str, name: str = "") -> Value:
        """Return the share of the fight for which a round lasts the weapons that fire it."""
        fed = [battery for battery in self.batteries if battery.row.feed == feed]
        a_round = total([each.salvo if each.use == "launcher" else each.mounts for each in fed])
        return _share(self.stocks.get(name or feed, 0), product(a_round, self.stated.rounds))

    def ready(self, battery: Battery) -> Value:
        """Return a battery's mounts, less the share of the fight that they spend without ammunition."""
        return product(battery.mounts, self.supplied_share(battery.row.feed) if battery.row.feed else 1)


def rounds_of_fire(ship: Worksheet, rounds_lasted: Value) -> Value:
    """Return how often a ship fires before it dies: once more with the initiative than without.

    That decides a fight between capital ships, which seldom last a round.
    """
    own = Rating(ship)
    faster = own.thrust - own.opponent.thrust
    lead = plus(faster, operations.pilot_skill(ship, own.software, {}), _MOST_LEAD - TARGET_PILOT_SKILL)
    wins_ties = where(faster > 0, 1, where(faster < 0, 0, 0.5))
    goes_first = _blend(wins_ties, look_up(_WINS_BY_LEAD, lead + 1), look_up(_WINS_BY_LEAD, lead))
    return plus(goes_first, at_least(rounds_lasted - 0.5, 0))


class Attack(Rating):
    """The damage that the ship deals."""

    @cached_property
    def salvo_size(self) -> Value:
        return total([battery.salvo for battery in self.used_for("launcher")])

    @cached_property
    def _loads(self) -> list[tuple[Row, Value, Value]]:
        """Each warhead, heaviest first, with its salvo and the share of the fight for which it is fired."""
        loads = []
        for feed in dict.fromkeys(battery.row.feed for battery in self.used_for("launcher")):
            salvo = total([battery.salvo for battery in self.batteries if battery.row.feed == feed])
            rows = [self.book.ammunition[name] for name in self.stocks]
            rows = [row for row in rows if row.feed == feed and "ion" not in row.traits]
            left: Value = 1
            for row in sorted(rows, key=lambda row: ("smart" not in row.traits, -row.dice * row.dice_factor)):
                if row.special != "antiradiation":
                    share = at_most(self.supplied_share(feed, row.name), left)
                    loads.append((row, salvo, share))
                    left = left - share
        return loads

    def _missile_damage(self, band: Value) -> Value:
        dm = plus(self.software.rating("Launch Solution"), self.opponent.evasion_dm)
        damages = []
        for warhead, salvo, share in self._loads:
            stopped = self.opponent.missiles_stopped // (2 if warhead.family == "torpedo" else 1)
            arriving = product(at_least(salvo - stopped, 0), warhead.warheads)
            hits = mean_warhead_hits(arriving, plus(dm, salvo_dm(self.book, warhead, self.ship.tl, band, self.target)))
            reach = max(each.reach for each in self.batteries if each.row.feed == warhead.feed)
            in_reach = where(band <= reach, 1, 0)
            damages.append(product(hits, mean_warhead_damage(self.book, warhead, self.target), share, in_reach))
        return product(total(damages), self.gunnery.worked_share)

    @cached_property
    def _shots(self) -> list[tuple[Shot, Value]]:
        """Each gun's attack, and its mounts. One that shares a mount with a launcher waits until that is empty."""
        shots = []
        for gun in self.used_for("gun"):
            if "ion" not in gun.row.traits:
                sharing = [each.row.feed for each in self.used_for("launcher") if each.entry == gun.entry]
                launching = total([share for row, _, share in self._loads if row.feed in sharing])
                mounts = product(self.ready(gun), at_least(1 - launching, 0))
                shots.append((Shot.at(self.book, gun, self.target), mounts))
        return shots

    @cached_property
    def _locked_share(self) -> Value:
        """The share of rounds with a sensor lock, tried for at the end of each until it is gained."""
        gained, rounds = at_least(chance(self.sensor_dm), 1e-9), self.stated.rounds
        return 1 - (1 - (1 - gained) ** rounds) / (gained * rounds)

    def _gun_damage_with(self, band: Value, lock_dm: int) -> Value:
        crew, points = self.gunnery, self.gunnery.fire_control_points
        ship_dm = plus(self.software.rating("Advanced Fire Control"), self.opponent.evasion_dm, lock_dm)
        by_entry: dict[int, Value] = {}
        best_gain: Value = 0
        for shot, mounts in self._shots:
            firing = product(mounts, where(can_fire(shot.gun, band, self.target), 1, 0))
            if not anywhere(firing > 0):
                continue
            dm = plus(ship_dm, range_dm(self.book, shot.gun, band, self.ship.tons))
            each = shot.mean_damage(dm + crew.skill)
            if anywhere(points > 0):
                gain = (shot.mean_damage(dm + crew.skill + points) - each) / max(shot.gun.row.auto, 1)
                best_gain = at_least(best_gain, product(gain, at_most(product(firing, crew.worked_share), 1)))
            if anywhere(crew.crewed_share < 1):
                each = each * crew.crewed_share + shot.mean_damage(dm + crew.stand_in_skill) * crew.stand_in_share
            # A mount fires one type of weapon in a round.
            damage, entry = product(each, firing), shot.gun.entry
            by_entry[entry] = at_least(by_entry[entry], damage) if entry in by_entry else damage
        return total([*by_entry.values(), best_gain])

    def _gun_damage(self, band: Value) -> Value:
        locked = self._gun_damage_with(band, self.rules.lock_dm)
        return _blend(self._locked_share, locked, self._gun_damage_with(band, 0))

    def _nearer_share(self) -> Value:
        """Return the share of the fight left once it has closed from Long range on a target that backs away.

        Fights are not all chases, so a ship that can move gets up to a round more, by its Thrust against the target's.
        """
        gaining, rounds = at_least(self.thrust - self.opponent.thrust, 1e-9), self.stated.rounds
        after_chase = at_least(rounds - self.book.range_bands[LONG].thrust / gaining, 0)
        return at_most(plus(after_chase, at_most(self.thrust / at_least(self.opponent.thrust, 1), 1)) / rounds, 1)

    def _nearer_damage(self) -> Value:
        """Return the guns' damage at the band that suits them best."""
        dogfights = anywhere(self.ship.on_firmpoints)
        bands = (MEDIUM, SHORT, CLOSE, ADJACENT) if dogfights else (MEDIUM, SHORT)
        return reduce(at_least, map(self._gun_damage, bands))

    @cached_property
    def gun_damage(self) -> Value:
        damage = self._gun_damage(self.band_or(LONG))
        if self.stated.range is None and self._shots:
            damage = _blend(self._nearer_share(), self._nearer_damage(), damage)
        return product(damage, self.powered_share)

    @cached_property
    def missile_damage(self) -> Value:
        return product(self._missile_damage(self.band_or(LONG)), self.powered_share) if self._loads else 0

    @property
    def damage(self) -> Value:
        return plus(self.gun_damage, self.missile_damage)


class Defence(Rating):
    """The damage that the ship takes from its opponent's weapons."""

    @cached_property
    def _working_share(self) -> Value:
        return product(self.powered_share, self.gunnery.worked_share)

    @cached_property
    def missile_defence(self) -> Value:
        """The mean number of missiles that it can stop from one salvo."""
        skill = self.gunnery.skill
        lasers = [each for each in self.batteries if each.is_turret_laser]
        crewed = [product(each.mounts, mean_effect(skill + each.linked - 1)) for each in lasers]
        crewed += [
            product(each.mounts, _ONE_D * each.row.dice_factor, mean_effect(skill))
            for each in self.used_for("repulsor")
        ]
        automatic = [product(self.ready(each), each.dice, _ONE_D) for each in self.used_for("point defence")]
        jamming_dm = plus(
            self.sensor_dm, operations.countermeasures_dm(self.ship), self.software.rating("Electronic Warfare")
        )
        # A salvo can be jammed only if it takes a round to arrive, as it does from Long range.
        jammed = product(
            mean_effect(jamming_dm, self.rules.missile_jamming_target), where(self.band_or(LONG) >= LONG, 1, 0)
        )
        stopped = plus(product(total(crewed), self.gunnery.worked_share), total(automatic))
        return plus(product(stopped, self.powered_share), jammed)

    @cached_property
    def _self(self) -> Target:
        return as_target(self.ship, self.thrust > 0)

    def _covers(self, gun: Battery) -> list[tuple[Value, Value]]:
        """Return, for sand and for each screen, the share of a gun's hits that it meets and the mean points stopped."""
        skill, covers = self.gunnery.skill, []
        succeeds = chance(skill)
        margin = mean_effect(skill) / at_least(succeeds, 1e-9)
        for cover in (*self.used_for("sand"), *self.used_for("screen")):
            name = "sand" if cover.use == "sand" else cover.row.family
            met = [
                each
                for each in self.opponent.weapons
                if each.use == "gun" and name in (*each.row.stopped_by, "deflector")
            ]
            if not any(each is gun for each in met):
                continue
            each_attack = product(self.ready(cover), self._working_share) / total([each.mounts for each in met])
            if cover.use == "sand":
                points = plus(_ONE_D, margin, cover.linked - 1)
            else:
                points = product(_ONE_D * cover.row.dice_factor, cover.dice, margin, at_least(each_attack, 1))
            covers.append((product(at_most(each_attack, 1), succeeds), round_nearest(points)))
        return covers

    def _gun_damage_taken(self, gun: Battery, band: Value, dms: list[Value]) -> list[Value]:
        shot, covers = Shot.at(self.book, gun, self._self), self._covers(gun)
        own_dm = plus(range_dm(self.book, gun, band, self.target.tons), TARGET_GUNNER_SKILL, self.rules.lock_dm)
        firing = product(gun.mounts, where(can_fire(gun, band, self._self), 1, 0))
        damages = []
        for dm in dms:
            damage = shot.mean_damage(own_dm + dm)
            for share, points in covers:
                damage = _blend(share, at_most(shot.mean_damage(own_dm + dm, points), damage), damage)
            damages.append(product(damage, firing))
        return damages

    def _salvo_damage_taken(self, launcher: Battery, band: Value, dms: list[Value]) -> list[Value]:
        warhead = self.book.ammunition[launcher.row.feed]
        # Defences roll unevenly, so that some of a salvo gets through even when their mean would stop it all.
        salvo = at_least(launcher.salvo, 1e-9)
        arriving = salvo * math.e ** (-self.missile_defence / salvo)
        own_dm = salvo_dm(self.book, warhead, self.target.tl, band, self._self)
        each = mean_warhead_damage(self.book, warhead, self._self)
        return [product(mean_warhead_hits(salvo, own_dm + dm) / salvo, arriving, each) for dm in dms]

    @cached_property
    def damage_taken(self) -> Value:
        band, evade = self.band_or(self.opponent.usual_band), -self.software.rating("Evade")
        dms = [evade, evade - operations.pilot_skill(self.ship, self.software, {})]
        damages = [
            (self._gun_damage_taken if each.use == "gun" else self._salvo_damage_taken)(each, band, dms)
            for each in self.opponent.weapons
        ]
        attacks = total([each.mounts if each.use == "gun" else 1 for each in self.opponent.weapons])
        plain, dodged = (total([each[which] for each in damages]) for which in (0, 1))
        damage = _blend(_share(self.thrust, attacks), dodged, plain)
        regained = total([product(each.mounts, each.row.regenerates) for each in self.used_for("shield")])
        return at_least(damage - product(regained, self.powered_share), LEAST_DAMAGE_TAKEN)

    @cached_property
    def rounds_lasted(self) -> Value:
        buffer = total([product(each.mounts, each.row.buffer) for each in self.used_for("shield")])
        return plus(hull_points(self.ship), product(buffer, self.powered_share)) / self.damage_taken
