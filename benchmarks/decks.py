"""Time deck plans against a baseline from the same run: python benchmarks/decks.py

The baseline is rendering the finished SVG as a PNG, in compiled code: the least that any picture of the plan costs.
"""

import tempfile
from pathlib import Path

from run import seconds

import hgtools as hg


def liner(tons: int) -> hg.Design:
    """A ship that is nearly half staterooms, so that its rooms grow with its size."""
    return hg.load(
        {
            "name": "Liner",
            "tl": 13,
            "hull": {"tons": tons},
            "j_drive": {"jump": 2},
            "quarters": {"staterooms": tons // 10},
        }
    )


NAMES = ["light fighter", "scout/courier", "patrol corvette", "midu agashaam", "fleet carrier", "tigress"]
CASES = {
    **{name: (hg.load(name), None) for name in NAMES},
    "billion-ton station": (hg.load({"name": "Moon", "kind": "station", "tl": 15, "hull": {"tons": 1e9}}), None),
    **{f"{tons:,}-ton liner at 1.5 m": (liner(tons), 1.5) for tons in (750, 3000, 12_000)},
}


def measure(name: str, design: hg.Design, square_m: float | None, picture: Path) -> None:
    plan = hg.deckplan(design, square_m=square_m)
    rooms = len(plan.rooms)
    taken = seconds(lambda: hg.deckplan(design, square_m=square_m).svg, repeats=1)
    baseline = seconds(lambda: plan.save(picture), repeats=1)
    print(
        f"{name:28}{plan.squares:8,.0f} squares{rooms:6,} rooms{taken:7.2f} s{1000 * taken / rooms:6.1f} ms a room"
        f"{taken / baseline:6.2f} x its PNG",
        flush=True,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, (design, square_m) in CASES.items():
            measure(name, design, square_m, Path(folder) / "plan.png")
