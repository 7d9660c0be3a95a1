"""Warships to test with: plain ones to order, and odd ones from a seed."""

import random

import hgtools as hg

TABLES = hg.tables.warships


def warship(hull="heavy cruiser", pl=7, **keys):
    return hg.load({"name": "Test", "kind": "warship", "pl": pl, "hull": hull} | keys)


def line(design, section):
    """Return the hull points, power and price of a section of the sheet."""
    lines = design.sheet().lines.query("section == @section")
    return tuple(round(lines[column].sum(), 6) for column in ("hull_points", "power", "mcr"))


def messages(design, summary):
    return [problem.message for problem in design.sheet().problems if problem.summary == summary]


def odd_warship(seed):
    """Return a design that can be read, but need not be legal."""
    chance = random.Random(seed)

    def one(table):
        return chance.choice(TABLES[table].name.tolist())

    def some(**keys):
        return {key: value for key, value in keys.items() if chance.random() < 0.5}

    controls = TABLES.command.query("links_to != ''").name
    systems = [
        name for table in ("support", "defences", "command", "sensors", "installations") for name in TABLES[table].name
    ]
    systems = [name for name in systems if name not in set(controls)]
    return warship(
        one("hulls"),
        chance.randint(6, 9),
        tech={"without": chance.sample(TABLES.tech_tracks.name.tolist(), chance.randint(0, 2))},
        power_plant=some(
            type=one("power_plants"), hull_points=chance.randint(1, 200) / 2, count=chance.randint(1, 4), fuel_days=90
        ),
        weapons=[
            {"item": one("weapons")}
            | some(
                mount=one("mounts"),
                guns=chance.randint(1, 4),
                count=chance.randint(0, 5),
                concealed=True,
                fire_control="good",
            )
            for _ in range(chance.randint(0, 3))
        ]
        + [{"item": one("launchers")}] * chance.randint(0, 1),
        systems=[
            {"item": name} | some(count=chance.randint(0, 6)) for name in chance.sample(systems, chance.randint(0, 12))
        ],
        **some(
            armour={"weight": one("armour_weights")} | some(type=one("armour_types")),
            engines=some(
                type=one("engines"),
                acceleration=chance.choice([0.2, 1, 3]),
                hull_points=chance.randint(1, 40),
                count=2,
                fuel_days=20,
            ),
            ftl_drive={"type": one("ftl_drives")} | some(hull_percent=20, fuel_percent=15, count=2),
            auxiliaries=[one("power_plants"), {"item": one("engines"), "hull_points": 6}],
            ordnance=[{"item": "medium bomb", "warhead": one("warheads"), "count": 3}],
            craft=["2 x fighter"],
            crew=chance.randint(0, 50),
            passengers=12,
        ),
    )
