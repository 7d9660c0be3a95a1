"""Short ways to write a vehicle or a suit in a test."""

import hgtools as hg


def vehicle(chassis="light ground", spaces=10, tl=9, options=(), *, wheels=None, legs=None, rules=None, **keys):
    body = {"type": chassis, "spaces": spaces, "options": list(options), "wheels": wheels, "legs": legs}
    return hg.load({"name": "Test", "kind": "vehicle", "tl": tl, "chassis": body, **keys}, rules)


def built(*arguments, **keys):
    return vehicle(*arguments, **keys).sheet()


def suit(chassis="medium", tl=13, armour=0, **keys):
    return hg.load({"name": "Test", "kind": "battle dress", "tl": tl, "chassis": chassis, "armour": armour, **keys})


def worn(*arguments, **keys):
    return suit(*arguments, **keys).sheet()


def part(item, **keys):
    return {"item": item, **keys}


def line(sheet, start):
    """Return the room and the credits of the one line that starts so."""
    [found] = [each for each in sheet.entries if each.item.casefold().startswith(start.casefold())]
    return tuple(found.amounts.values())


def mode(sheet, name):
    [found] = [each for each in sheet.modes if each["mode"] == name]
    return tuple(found.values())[1:]


def panel(sheet, title):
    [found] = [each for each in sheet.panels if each.title == title]
    return {row[0]: row[1] if len(row) == 2 else row[1:] for row in found.rows}
