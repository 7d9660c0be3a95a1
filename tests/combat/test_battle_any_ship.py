"""Ships put together at random from everything in the book fight to an end, and the books balance."""

import random

import pytest

import hgtools as hg

WEAPONS, ROUNDS = hg.tables.weapons, hg.tables.ammunition.name.tolist()
IN_TURRETS = WEAPONS.name[WEAPONS.weapon_class == "turret"].tolist()
WHOLE_WEAPONS = WEAPONS.name[WEAPONS.weapon_class != "turret"].tolist()
SYSTEMS = [
    "emergency power system", "high-efficiency batteries", "repair drones", "countermeasures suite", "armoury",
    "improved signal processing", "breaching tube", "advanced forced linkage apparatus", "capacitor", "sensor station",
    "gravity well generator", "concealed manoeuvre drive", "missile storage", "railgun storage", "loading belt",
]  # fmt: skip
SOFTWARE = hg.tables.software.query("tl > 0").name.tolist()
MODS = [[], [], ["resilient"], ["very high yield"], ["long range"], ["easy to repair"], {"best": "accurate"}]


def any_ship(pick):
    def mount():
        turret = {"item": pick.choice(["triple turret", "fixed mount"]), "weapons": pick.choices(IN_TURRETS, k=3)}
        kept = {"count": pick.choice([1, 2, 30]), "armoured": pick.random() < 0.2, "hardened": pick.random() < 0.2}
        return pick.choice([turret, {"item": pick.choice(WHOLE_WEAPONS)}]) | kept | {"mods": pick.choice(MODS)}

    optional = {
        "m_drive": {"thrust": pick.randint(0, 7), "backup": {"thrust": 1}},
        "r_drive": {"thrust": pick.randint(1, 9)},
        "j_drive": {"jump": 1},
        "armour": {"points": pick.randint(1, 15)},
        "power_plant": {"power": pick.choice([30, 400, 5000]), "backup": {"power": 20}},
        "computer": {"software": pick.sample(SOFTWARE, 5), "backup": {"model": "computer/5"}},
        "sensors": {"grade": "advanced", "backup": {"grade": "basic"}},
        "craft": [{"item": pick.choice(["light fighter", "heavy fighter", "corsair"]), "count": 2}],
        "crew": {"extra": {"marine": pick.choice([2, 40])}, "frozen_watch": 2, "roles": {"gunner": pick.randint(0, 9)}},
    }
    keys = {
        "name": "Oddity",
        "tl": pick.randint(9, 20),
        "hull": {
            "tons": pick.choice([10, 90, 400, 400, 3000, 60_000]),
            "options": pick.sample(["reflec", "enhanced stealth"], 1),
        },
        "weapons": [mount() for _ in range(pick.randint(0, 4))],
        "systems": [*pick.sample(SYSTEMS, 4), *({"item": name, "count": 24} for name in pick.sample(ROUNDS, 8))],
    } | dict(pick.sample(sorted(optional.items()), 6))
    doctrine = pick.choice(["auto", "auto", "fight", "flee", {"targets": "weakest", "max_g": 7, "surrender": 0.3}])
    is_crowded = "crew" in keys and pick.random() < 0.5
    return hg.Combatant(keys, doctrine="board" if is_crowded else doctrine, count=pick.choice([1, 1, 1, 2]))


@pytest.mark.parametrize("seed", range(16))
def test_any_ships_fight_to_an_end(seed):
    pick = random.Random(seed)
    switches = {row.name: pick.choice(row.choices.split(";")) for row in hg.tables.battle_switches.itertuples()}
    terms = {"range": pick.choice(hg.tables.range_bands.name), "contact": pick.random() < 0.8, "jump_after": 3}
    sides = ([any_ship(pick) for _ in range(pick.choice([1, 1, 2]))] for _ in "ab")
    result = hg.battle(*sides, trials=30, seed=seed, max_rounds=12, switches=switches, allow_invalid=True, **terms)
    assert (result.trials.select_dtypes("number") >= 0).all(axis=None)
    assert (result.damage.select_dtypes("number") >= 0).all(axis=None)
    for side, other in ("ab", "ba"):
        ships = result.ships[result.ships.side == other]
        dealt = result.damage.damage[result.damage.side == side].sum()
        assert dealt == pytest.approx((ships.hull - ships.hull_left).sum(), abs=1e-6)
    assert f"after {result.trials.rounds[7]} round" in result.log(7).splitlines()[-1]
