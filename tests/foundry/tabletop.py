"""Foundry's arithmetic (mgt2e 0.22), restated without hgtools' tables, and an actor as a player would build one."""

import json
import sys
from pathlib import Path

import hgtools as hg

sys.path.append(str(Path(__file__).parents[1] / "rules"))
from odd_designs import odd_design as odd_design

SHAPES = {  # price, armour
    "standard": (1, 1), "streamlined": (1.2, 1.2), "sphere": (1.1, 0.9), "close": (0.8, 1.5), "dispersed": (0.5, 2),
    "planetoid": (0.08, 1), "buffered": (0.08, 1),
}  # fmt: skip
OF_HULL_PRICE = {"reinforced": 0.5, "light": -0.25, "military": 0.25, "nonGravity": -0.5}
PER_HULL_TON = {
    "basicStealth": 0.04, "improvedStealth": 0.1, "enhancedStealth": 0.5, "advancedStealth": 1,
    "heatShielding": 100_000, "radiationShielding": 0.025, "reflec": 0.1,
}  # fmt: skip
GRADES = {"earlyPrototype": 11, "prototype": 6, "budget": 0.75, "advanced": 1.1, "veryAdvanced": 1.25, "highTech": 1.5}
SIZE_CHANGES = {"sizeReduction": -0.1, "increasedSize": 0.25}


def exported(design, *, flags=True):
    actor = json.loads(json.dumps(hg.to_foundry(design), allow_nan=False))
    return actor if flags else actor | {"flags": {}}


def hardware_of(actor, system):
    return [item for item in actor["items"] if item["system"].get("hardware", {}).get("system") == system]


def named(actor, name):
    return next(item for item in actor["items"] if item["name"] == name)


def totals(actor):
    """Return the tons and MCr that Foundry's summary adds up to."""
    craft, by_id = actor["system"]["spacecraft"], {item["_id"]: item["system"] for item in actor["items"]}
    options = craft["hullOptions"].split()
    base = craft["dtons"] * 0.05 * SHAPES[craft["configuration"]][0]
    mcr = base + sum(base * OF_HULL_PRICE.get(each, 0) + craft["dtons"] * PER_HULL_TON.get(each, 0) for each in options)
    tons = craft["dtons"] * 0.02 * ("basicStealth" in options)
    for item in by_id.values():
        if "software" in item:
            mcr += item["cost"] / 1e6
        if part := item.get("hardware"):
            size = item["quantity"] * part["rating" if part["system"] in ("fuel", "cargo") else "tons"]
            guns = sum(by_id[key]["cost"] / 1e6 * link["quantity"] for key, link in part["weapons"].items())
            tons += size * (1.1 if part["armouredBulkhead"] else 1)
            mcr += item["quantity"] * (item["cost"] + guns) + size * 0.02 * part["armouredBulkhead"]
    return tons, mcr


def recalculated(actor, item):
    """Return the tons and MCr that Foundry gives armour, a drive or a plant from its inputs."""
    craft, part = actor["system"]["spacecraft"], item["system"]["hardware"]
    hull, rating = craft["dtons"] + part.get("extendedDriveTons", 0), part["rating"]
    if part["system"] == "armour":
        size = 4 if hull < 16 else 3 if hull < 26 else 2 if hull < 100 else 1
        tons = hull * rating * part["tonnage"]["percent"] / 100 * size * SHAPES[craft["configuration"]][1]
        return tons, tons * part["tonnage"]["cost"]
    tons, mcr_per_ton = {
        "m-drive": (hull * (rating or 0.5) / 100, 2),
        "r-drive": (hull * (rating or 0.5) / 50, 0.2),
        "j-drive": (max(hull * rating / 40 + 5, 10), 1.5),
        "power": (rating / (part["powerPerTon"] or 1), part["tonnage"]["cost"]),
    }[part["system"]]
    taken = [each.split() for each in part["advantages"].split(",") if each]
    size = 1 + sum(SIZE_CHANGES.get(name, 0) * int(times) for name, times in taken)
    return tons * size, tons * mcr_per_ton * GRADES.get(part["advancement"], 1)


def hardware(name, system, tons=0, cost=0, quantity=1, **fields):
    part = {"system": system, "tons": tons, **fields}
    return {"name": name, "type": "hardware", "system": {"cost": cost, "quantity": quantity, "hardware": part}}


def weapon(key, name, cost, power=0):
    system = {"cost": cost, "weapon": {"scale": "spacecraft", "power": power}}
    return {"_id": key, "name": name, "type": "weapon", "system": system}


def software(name, cost):
    return {"name": name, "type": "software", "system": {"cost": cost, "software": {"class": "spacecraft"}}}


def hand_made(*more):
    """A 200-ton trader of MCr66.16, with 61 tons left for cargo. Numbers are text where a form has saved them."""
    links = {"laser": {"active": True, "quantity": "2"}}
    items = [
        hardware("Crystaliron Armor", "armour", "6", "1.2", rating="2", tonnage={"percent": "1.25", "cost": "0.2"}),
        hardware("Maneuver Drive", "m-drive", 2, 4, rating="1", power=20, advantages=""),
        hardware("J-Drive", "j-drive", 15, 22.5, rating="2", power=40),
        hardware("Fusion Plant", "power", 6, 6, rating="90", powerPerTon="15"),
        hardware("Fuel Tanks", "fuel", rating="41"),
        hardware("Bridge", "bridge", 10, 1, bridgeType="standard", holographicControls=False),
        hardware("Ship's Computer", "computer", 0, 0.16, rating=10),
        hardware("Civilian Grade Sensors", "sensor", 1, 3, power=1),
        hardware("Dorsal gun", "weapon", 1, 0.5, power=1, mount="turret2", weapons=links),
        weapon("laser", "Pulse Lasers", "1000000", "4"),
        hardware("Standard", "stateroom", "4", "0.5", "8"),
        hardware("Stateroom (High)", "stateroom", 6, 0.8),
        hardware("Low Berths", "stateroom", 0.5, 0.05, 6),
        hardware("Common Area", "common", 9, 0.9, rating=9),
        hardware("Fuel Processor (40 tons/day)", "general", 2, 0.1),
        hardware("Docking Space", "dock", 5, 1.25, rating=4),
        hardware("Air/Raft", "general", 0, 0.25),
        software("Maneuver/0", 0),
        software("Jump Control/2", "200000"),
        software("Evade 1", 1_000_000),
        hardware("Cargo Hold", "cargo", rating="61"),
    ]
    craft = {"dtons": "200", "tl": "12", "configuration": "streamlined", "hullOptions": " radiationShielding"}
    return {"name": "Marigold", "type": "spacecraft", "system": {"spacecraft": craft}, "items": [*items, *more]}
