"""Plain ships whose fleet figures can be worked out by hand, and fights with the dice taken out."""

import hgtools as hg

STEADY = {"morale": False, "extra_criticals": False}
NEVER_FIRES = {"item": "single turret", "weapons": ["railgun"]}
"""It keeps a target armed, and so in the fight, but reaches only Short range."""


def ship(*weapons, tons=100_000, armour=0, tl=11, thrust=1, jump=0, software=(), options=(), systems=(), **more):
    """At TL11 and Crew Skill 1, both its DMs are 1."""
    return hg.load(
        {
            "name": more.pop("name", "Ship"),
            "tl": tl,
            "hull": {"tons": tons, "options": list(options)},
            "armour": {"points": armour, "type": "crystaliron"},
            **({"m_drive": {"thrust": thrust}} if thrust else {}),
            **({"j_drive": {"jump": jump}} if jump else {}),
            "computer": {"model": "core/100", "software": list(software)},
            "weapons": list(weapons or [NEVER_FIRES]),
            "systems": list(systems),
            "crew": {"roles": {"sensor_operator": 0}} if tons < 7500 else {},
        }
        | more
    )


def many(item, count=1, **more):
    return {"item": item, "count": count, **more}


def turrets(weapon, count=1, linked=1, **more):
    mount = ("single turret", "double turret", "triple turret")[linked - 1]
    return {"item": mount, "weapons": [weapon] * linked, "count": count, **more}


def fight(a, b, rounds=1, range="medium", trials=1, switches=None, doctrine=None, **more):
    """Both sides keep their range and never run."""
    orders = {"flee": "never"} | ({"range": range} if range else {})
    doctrine = tuple(orders | each for each in doctrine or ({}, {}))
    terms = {"max_rounds": rounds, "range": range, "switches": STEADY | (switches or {}), "doctrine": doctrine}
    return hg.fleet_battle(a, b, trials=trials, seed=1, allow_invalid=True, **terms, **more)


def tally(result, column="damage", side="a"):
    """Return a column summed over one side's weapons, without critical hits."""
    return result.damage.query("side == @side and source != 'critical hits'")[column].sum()


def near(share, chance, trials):
    return abs(share - chance) <= 4 * (chance * (1 - chance) / trials) ** 0.5
