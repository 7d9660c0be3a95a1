"""Seeded designs to draw: any size and shape, with anything in the tables, legal or not."""

import random

import hgtools as hg

BOOK = hg.read_rules(None)
_SYSTEMS = [row for row in BOOK.systems if row.sized_by in ("count", "tons") and row.tons]
_HEAVY_WEAPONS = [row for row in BOOK.weapons if row.weapon_class != "turret" and row.tons]


def random_design(seed):
    dice = random.Random(seed)
    tons = round(10 ** dice.choice([dice.uniform(1, 3.5), dice.uniform(2, 3.3), dice.uniform(3, 6.5)]))
    lots = max(1, tons // 400)
    weapons = [{"item": "single turret", "weapons": [dice.choice(["missile rack", "sandcaster", "beam laser"])]}]
    weapons[0]["count"] = dice.randint(0, 1 + tons // 120)
    heavy = [row for row in _HEAVY_WEAPONS if row.tons < tons / 4]
    for row in dice.sample(heavy, min(len(heavy), dice.randint(0, 3))):
        several = row.weapon_class != "spinal mount"
        weapons.append({"item": row.name, "count": dice.randint(1, max(1, int(several * tons / row.tons / 30)))})
    small = [row for row in _SYSTEMS if row.tons < tons / 8]
    systems = [{"item": row.name, "count": dice.randint(1, lots)} for row in dice.sample(small, dice.randint(0, 8))]
    if dice.random() < 0.6:
        systems.append({"item": dice.choice(["missile storage", "torpedo storage"]), "tons": tons * dice.random() / 20})
    craft = dice.choice(["air/raft", "launch", "light fighter", "pinnace"])
    return hg.load(
        {
            "name": f"Random {seed}",
            "kind": dice.choice(["ship"] * 6 + ["station", "module"]),
            "tl": dice.randint(11, 15),
            "hull": {"tons": tons, "configuration": dice.choice(["streamlined", *BOOK.configurations.names])},
            "armour": {"points": dice.choice([0, 0, 4, 10])},
            "m_drive": {"thrust": dice.randint(1, 7)},
            "j_drive": {"jump": dice.randint(0, 4) * (tons >= 100)},
            "weapons": weapons,
            "systems": systems,
            "craft": [{"item": craft, "count": dice.randint(0, lots) * (tons > 200)}],
            "crew": {"passengers": {"middle": dice.choice([0, 0, tons // 40, tons // 10])}},
        }
    )
