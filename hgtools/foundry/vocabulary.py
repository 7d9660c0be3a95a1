"""Foundry's words for the book's things, and the few names that carry what it has no field for."""

import re

MAX_ITEMS = 5_000
CREDITS_PER_MCR = 1e6
FLAG = "hgtools"

CONFIGURATIONS = {
    "standard": "standard",
    "streamlined": "streamlined",
    "sphere": "sphere",
    "close structure": "close",
    "dispersed structure": "dispersed",
    "planetoid": "planetoid",
    "buffered planetoid": "buffered",
}
# Heat shielding is missing on purpose: Foundry charges a million times its price, so it goes as an item.
PRICED_HULL_OPTIONS = (
    "reinforced", "light", "military", "non-gravity", "radiation shielding", "reflec",
    "basic stealth", "improved stealth", "enhanced stealth", "advanced stealth",
)  # fmt: skip
UNPRICED_HULL_OPTIONS = ("double hull", "hamster cage")
DRIVES = {"m_drive": "m-drive", "r_drive": "r-drive", "j_drive": "j-drive"}
BRIDGES = {"smaller": "small", "command": "command", "cockpit": "cockpit", "dual cockpit": "dualCockpit"}
MOUNTS = {
    "fixed mount": "fixed",
    "turret": "turret",
    "barbette": "barbette",
    "small bay": "bay.small",
    "medium bay": "bay.medium",
    "large bay": "bay.large",
    "spinal mount": "spinal",
}
DEFENCES = {
    "meson screen": "meson",
    "nuclear damper": "nuclear",
    "black globe": "blackGlobe",
    "laser battery": "laserPD",
    "gauss battery": "gaussPD",
}

CUSTOM = " (custom)"
HULL_ADJUSTMENT = "Hull price adjustment"
TURBO = "Turbo drive"
NO_FEE = "Architect's fee waived"


def camel_case(name: str) -> str:
    """Return "nonGravity" for "non-gravity"."""
    return re.sub(r"[ -](.)", lambda found: found[1].upper(), name)


def spaced(key: str) -> str:
    """Return "non Gravity" for "nonGravity"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key)
