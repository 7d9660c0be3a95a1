"""Legal warships that nobody tuned, picked at random from a seed."""

import random
from collections.abc import Callable, Sequence

import hgtools as hg

TURRET_WEAPONS = ["pulse laser", "beam laser", "particle beam", "plasma gun", "missile rack", "sandcaster"]
MOUNTS = [
    *({"item": "triple turret", "weapons": [f"3 x {name}"]} for name in TURRET_WEAPONS),
    *({"item": f"{name} barbette"} for name in ["particle", "fusion", "pulse laser", "railgun", "missile", "torpedo"]),
]
BAYS = [
    f"{size} {weapon} bay"
    for size in ("small", "medium", "large")
    for weapon in ("particle beam", "meson gun", "fusion gun", "missile", "torpedo")
]


def _magazines(pick: random.Random, tons: int) -> list[dict]:
    return [{"item": f"{kind} storage", "tons": pick.choice([0, tons / 40])} for kind in ("missile", "torpedo")]


def escort(pick: random.Random, tons: int) -> dict:
    return {
        "tl": pick.randint(12, 15),
        "hull": {"tons": tons},
        "armour": {"points": pick.randint(0, 12)},
        "m_drive": {"thrust": pick.randint(1, 7)},
        "sensors": {"grade": pick.choice(["basic", "military", "improved"])},
        "computer": {"software": pick.sample(["evade/1", "fire control/2"], pick.randint(0, 2))},
        "weapons": [pick.choice(MOUNTS) | {"count": tons // 200} for _ in range(2)],
        "systems": _magazines(pick, tons),
    }


def capital_ship(pick: random.Random, tons: int) -> dict:
    weapons = [{"item": pick.choice(BAYS), "count": "fill", "share": pick.choice([0.05, 0.1, 0.15])} for _ in range(2)]
    if tons >= 20_000 and pick.random() < 0.3:
        weapons[0] = {"item": pick.choice(["meson spinal mount", "particle spinal mount"])}
    guns = f"3 x {pick.choice(['beam laser', 'pulse laser', 'sandcaster', 'particle beam'])}"
    weapons.append({"item": "triple turret", "weapons": [guns], "count": "fill", "share": pick.choice([0.2, 0.5])})
    if pick.random() < 0.3:
        weapons.append({"item": pick.choice(["meson screen", "nuclear damper"]), "count": tons // 5000 + 1})
    return {
        "tl": pick.randint(13, 15),
        "hull": {"tons": tons, "options": pick.choice([[], ["radiation shielding"]])},
        "armour": {"points": pick.randint(0, 13)},
        "m_drive": {"thrust": pick.randint(1, 7)},
        "sensors": {"grade": pick.choice(["military", "improved"])},
        "computer": {"software": pick.sample(["evade/2", "advanced fire control/2"], pick.randint(0, 2))},
        "weapons": weapons,
        "systems": _magazines(pick, tons),
    }


def warships(count: int, seed: int, sizes: Sequence[int], outfit: Callable = escort) -> list[hg.Design]:
    pick, found = random.Random(seed), []
    while len(found) < count:
        keys = outfit(pick, pick.choice(sizes)) | {"name": f"Warship {len(found)}", "crew": {"style": "military"}}
        if (design := hg.load(keys)).sheet().valid:
            found.append(design)
    return found
