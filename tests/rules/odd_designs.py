"""Seeded designs that nobody would draw: anything in the tables, on any hull, legal or not."""

import random

from drawing_board import design, entry

import hgtools as hg

BOOK = hg.read_rules(None)
HULLS = [5, 15, 16, 34, 50, 70, 99, 100, 150, 425, 2000, 5000, 5001, 7501, 25_000, 100_001, 1_000_000]
TURRET_WEAPONS = [row.name for row in BOOK.weapons if row.weapon_class == "turret"]
WHOLE_WEAPONS = [row for row in BOOK.weapons if row.weapon_class != "turret"]


def _some(dice, choices, most):
    return dice.sample(list(choices), dice.randint(0, most))


def _mods(dice, slot):
    rows = [row for row in BOOK.mods if row.slot == slot]
    if dice.random() < 0.25:
        return {"best": dice.choice([row.name for row in rows if row.steps > 0])}
    return dice.choices([*(row.name for row in rows), "prototype"], k=dice.choice([0, 0, 1, 1, 2, 3]))


def _flags(dice):
    return {flag: dice.random() < 0.15 for flag in ("armoured", "hardened")}


def _drive(dice, slot, **rating):
    drive = rating | {"mods": _mods(dice, slot)} | _flags(dice)
    drive |= {"rated_tons": dice.choice(HULLS)} if dice.random() < 0.2 else {}
    return drive | ({"backup": rating} if dice.random() < 0.15 else {})


def _weapon(dice):
    keys = {"mods": _mods(dice, "weapons"), "count": dice.randint(0, 3)} | _flags(dice)
    if dice.random() < 0.6:
        row = dice.choice(BOOK.mounts.rows)
        keys |= {"weapons": dice.choices(TURRET_WEAPONS, k=dice.randint(0, row.slots)), "pop_up": dice.random() < 0.2}
    else:
        row = dice.choice(WHOLE_WEAPONS)
    if row.weapon_class == "spinal mount":
        keys |= {"multiple": dice.randint(1, 4), "improvement": dice.randint(0, 3)}
    if BOOK.weapon_classes[row.weapon_class].hardpoints and dice.random() < 0.3:
        keys |= {"count": "fill", "share": dice.choice([0.25, 0.5, 1])}
    return entry(row.name, **keys)


def _system(dice):
    with_rules = [row for row in BOOK.systems if row.rule]
    row = dice.choice(dice.choice([with_rules, BOOK.systems.rows, BOOK.systems.rows]))
    keys = _flags(dice) | ({"count": dice.randint(0, 3)} if dice.random() < 0.5 else {})
    if row.sized_by == "capacity" or row.rule == "tow cable":
        keys["capacity"] = dice.choice([4, 30, 155, 2000])
    elif row.tons and dice.random() < 0.4:
        keys["tons"] = dice.choice([0.5, 3, 10, 250])
    return entry(row.name.partition(" TL")[0], **keys)


def _craft(dice):
    berth = dice.choice(["docking space", "full hangar", "docking clamp", "none"])
    item = dice.choice(["launch", "light fighter", "ATV", "scout courier", "gunship module"])
    return entry(item, berth=berth, count=dice.randint(0, 3), in_hull=berth == "docking clamp" and dice.random() < 0.5)


def odd_design(seed):
    dice = random.Random(seed)
    tons = dice.choice(HULLS)
    drive_types = ["jump"] * 6 + [row.name for row in BOOK.drives if row.slot == "j_drive"]
    always = {
        "kind": dice.choice(["ship", "ship", "ship", "station", "module"]),
        "standard_design": dice.random() < 0.5,
        "m_drive": _drive(dice, "m_drive", thrust=dice.randint(0, 12)),
        "j_drive": _drive(dice, "j_drive", jump=dice.randint(0, 6), type=dice.choice(drive_types)),
        "weapons": [_weapon(dice) for _ in range(dice.randint(0, 4))],
        "systems": [_system(dice) for _ in range(dice.randint(0, 8))]
        + [entry(name, count=dice.randint(1, 30)) for name in _some(dice, BOOK.ammunition.names, 1)],
        "craft": [_craft(dice) for _ in range(dice.randint(0, 2))],
    }
    sometimes = {
        "armour": {"points": dice.randint(0, 16), "type": dice.choice([None, *BOOK.armour.names])},
        "r_drive": _drive(dice, "r_drive", thrust=dice.randint(0, 17)),
        "power_plant": {
            "type": dice.choice([None, *BOOK.power_plants.names]),
            "power": dice.choice([None, tons / 2]),
            "mods": _mods(dice, "power_plant"),
            "backup": dice.choice([None, {"power": 20}]),
        },
        "fuel": {"parsecs": dice.choice([None, 1, 4]), "weeks": dice.choice([1, 4, 10]), "extra_tons": 3},
        "bridge": {
            "type": dice.choice(BOOK.bridge_types.names),
            "options": _some(dice, BOOK.bridge_options.names, 2),
            "count": dice.randint(0, 2),
        },
        "computer": {
            "model": dice.choice([None, *BOOK.computers.names]),
            "options": _some(dice, BOOK.computer_options.names, 2),
            "software": _some(dice, BOOK.software.names, 3),
        },
        "sensors": {"grade": dice.choice(BOOK.sensors.names), "count": dice.randint(0, 2)},
        "sections": [{"name": "Pod", "tons": tons / 4, "m_drive_tons": tons / 100, "armour": dice.choice([None, 3])}],
        "quarters": {"staterooms": dice.choice([None, 6]), "common_tons": dice.choice([None, 5])},
        "crew": {
            "style": dice.choice(["commercial", "military"]),
            "extra": {"marine": dice.randint(0, 40)},
            "passengers": {"high": dice.randint(0, 25), "low": dice.randint(0, 9)},
            "skill": dice.randint(0, 3),
        },
        "turbo_drive": {"thrust": dice.randint(0, 7), "mods": _mods(dice, "m_drive")} | _flags(dice),
        "trade": {"age_years": dice.choice([5, 40, 90]), "refit_mcr": 3, "refit_age_years": dice.choice([0, 5, 21])},
    }
    hull = {
        "configuration": dice.choice(BOOK.configurations.names),
        "options": _some(dice, BOOK.hull_options.names, 3),
        "modular_tons": dice.choice([0, 0, tons / 2]),
        "spun_tons": dice.choice([0, 0, 0, tons / 3]),
    }
    chosen = {key: section for key, section in sometimes.items() if dice.random() < 0.5}
    return design(tons, dice.randint(6, 22), hull=hull, **always, **chosen)
