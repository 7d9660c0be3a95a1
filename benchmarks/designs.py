"""Work on one design at a time."""

import json
import tomllib
from pathlib import Path

import pandas as pd
from timing import Race, Work, case, command_case

import hgtools as hg

PICKET_FILE = Path(__file__).with_name("picket.toml")
"""An armed 400-ton ship."""
SHIPS = ("light fighter", "picket", "fleet carrier")
ONE_ROW = "making a one-row DataFrame of its results"
SHEET = "its sheet"


def source(name: str) -> str:
    return str(PICKET_FILE) if name == "picket" else name


def ship(name: str) -> hg.Design:
    return hg.load(source(name))


def one_row(design: hg.Design) -> Work:
    results = dict(design.sheet().results)
    return lambda: pd.DataFrame([results])


def whole_sheet(design: hg.Design) -> Work:
    # A design keeps its sheet, so each run needs a new design.
    return lambda: design.replace(tl=15, resize=False).sheet().to_dict()


@case("Change a design, to totals", (*SHIPS, "highport", "grav tank"), ONE_ROW)
def totals(name: str) -> Race:
    design = ship(name)

    def work() -> tuple:
        sheet = design.replace(tl=15, resize=False).sheet()
        return sheet.total_mcr, sheet.valid

    return work, one_row(design)


@case("Whole sheet", (*SHIPS, "highport", "grav tank"), ONE_ROW)
def sheet(name: str) -> Race:
    return whole_sheet(ship(name)), one_row(ship(name))


@command_case("Sheet", SHIPS)
def evaluate(name: str) -> tuple[list[object], Work]:
    return ["evaluate", source(name)], whole_sheet(ship(name))


@case("Save and load", SHIPS, "parsing the file")
def save_and_load(name: str) -> Race:
    design, file = ship(name).replace(tl=15), Path("saved.toml")
    design.save(file)
    return lambda: (design.save(file), hg.load(file)), lambda: tomllib.loads(file.read_text())


@case("Refit", SHIPS, SHEET)
def refit(name: str) -> Race:
    old = ship(name)
    return lambda: hg.refit(old, old.replace(thrust=2)), whole_sheet(old)


@case("Sensitivity", SHIPS, SHEET)
def sensitivity(name: str) -> Race:
    design = ship(name)
    return lambda: hg.sensitivity(design), whole_sheet(design)


@case("Upgrades", SHIPS, SHEET)
def upgrades(name: str) -> Race:
    design = ship(name)
    return lambda: hg.upgrades(design, maximise="firepower"), whole_sheet(design)


@case("Compare designs", (2, 20, 200), "their sheets")
def compare(count: int) -> Race:
    def designs() -> list[hg.Design]:
        return [picket.replace(tons=400 + number) for number in range(count)]

    picket = ship("picket")
    return lambda: hg.compare(designs()), lambda: [each.sheet().to_dict() for each in designs()]


@case("Foundry, there and back", SHIPS, SHEET)
def foundry(name: str) -> Race:
    design = ship(name)
    return lambda: hg.from_foundry(json.loads(json.dumps(hg.to_foundry(design)))), whole_sheet(design)


@command_case("Foundry export", SHIPS)
def export(name: str) -> tuple[list[object], Work]:
    return ["export", source(name)], lambda: hg.to_foundry(source(name))
