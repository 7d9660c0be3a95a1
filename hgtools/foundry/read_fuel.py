"""Reading fuel. Foundry counts tons, and a design counts parsecs, hours and weeks."""

from collections import defaultdict

from hgtools.catalogue.names import words
from hgtools.foundry.items import number
from hgtools.foundry.reading import Reading

_USES = {"jump": "parsecs", "reaction": "hours", "plant": "weeks", "extra": "extra_tons"}
_MOST = 10_000
"""Parsecs, hours or weeks: any more is extra fuel."""
_USUAL_WEEKS, _MOST_WEEKS_GUESSED = 4, 52


def _amount(tons: float, tons_each: float) -> float:
    """Return the roundest number of parsecs, hours or weeks that these tons could be."""
    exact = min(tons / tons_each, _MOST)
    roundings = (round(exact, places) for places in range(7))
    return number(next((each for each in roundings if abs(each - exact) * tons_each <= 1e-6), exact))


def _share_out(tons: defaultdict[str, float], rates: dict[str, float], jump: int) -> None:
    """Give fuel that doesn't say what it is for to the jump drive, then to the plant and the reaction drive."""
    pool = tons.pop("", 0)
    reserve = 0 if tons["weeks"] else rates["weeks"] * _USUAL_WEEKS
    wanted = {"parsecs": 0.0, "weeks": reserve if rates["hours"] else rates["weeks"] * _MOST_WEEKS_GUESSED}
    if jump and rates["parsecs"]:
        wanted["parsecs"] = max(jump, (pool - reserve) // rates["parsecs"]) * rates["parsecs"]
    for use, most in wanted.items():
        if not tons[use]:
            tons[use] = min(pool, most)
            pool -= tons[use]
    tons["hours" if rates["hours"] else "extra_tons"] += pool


def read_fuel(reading: Reading) -> None:
    tanks = reading.select(
        lambda part: part.system == "fuel" and not (part.mcr or reading.book.systems.find(part.name))
    )
    tons = defaultdict[str, float](float)
    for tank in tanks:
        uses = [use for word, use in _USES.items() if word in words(tank.name)]
        tons[uses[0] if len(uses) == 1 else ""] += tank.tons * tank.count
        reading.claim(tank, "fuel")

    none = {"parsecs": 0, "hours": 0, "weeks": 0}
    rates = {use: float(reading.design(fuel=none | {use: 1}).evaluation.worksheet.fuel_tons) for use in none}
    _share_out(tons, rates, reading.keys.get("j_drive", {}).get("jump", 0))
    fuel = {use: _amount(tons[use], rate) if rate else 0 for use, rate in rates.items()}
    extra_tons = round(sum(tons.values()) - sum(fuel[use] * rate for use, rate in rates.items()), 6)
    fuel = {use: amount for use, amount in fuel.items() if rates[use]}
    reading.keys["fuel"] = fuel | ({"extra_tons": number(extra_tons)} if extra_tons > 2e-6 else {})
    if tanks and all("armoured" in tank.switches for tank in tanks):
        reading.keys["fuel"]["armoured"] = True
