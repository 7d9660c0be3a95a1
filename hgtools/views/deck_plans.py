"""Deck plans to look at, check and save."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from hgtools.catalogue.files import about, check_destination, replacing
from hgtools.catalogue.names import listed
from hgtools.decks.layout import lay_out
from hgtools.decks.plan import Plan, Point
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules, load
from hgtools.views.deck_page import draw_plan, scale_words
from hgtools.views.sheets import templates

if TYPE_CHECKING:
    import pandas as pd

SUFFIXES = (".svg", ".png", ".html")
_PNG_ZOOM, _MOST_PNG_PIXELS = 2, 16_000_000


def check_plan_path(path: Path) -> None:
    if path.suffix.casefold() not in SUFFIXES:
        raise InputError(f"{path}: deck plans are written as {listed(SUFFIXES)}")
    check_destination(path)


class DeckPlan:
    """A ship's decks. Lengths are in squares: x runs aft from the bow, and the keel is at y = 0."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.name = plan.name
        self.decks = len(plan.decks)
        self.square_m = plan.square_m
        self.tons_per_square = plan.tons_per_square
        self.tons = plan.tons
        """The tons that are drawn: all but the hull itself and its armour."""
        self.squares = sum(room.squares for deck in plan.decks for room in deck.rooms)
        self.notes = plan.notes

    @cached_property
    def _drawing(self) -> tuple[str, int, int]:
        return draw_plan(self._plan)

    @property
    def svg(self) -> str:
        return self._drawing[0]

    @property
    def rooms(self) -> pd.DataFrame:
        """A row for each room, corridor and lift. Each is the part of its `rectangles` inside the deck's `outlines`."""
        import pandas as pd  # A picture shouldn't wait for it.

        return pd.DataFrame(
            {"deck": number, "name": room.name, "section": room.section, "use": room.use, "count": room.count}
            | {"tons": room.tons, "squares": room.squares, "x": room.clear.centre[0], "y": room.clear.centre[1]}
            | {"lines": room.items, "rectangles": tuple(map(tuple, room.rectangles))}
            for number, deck in enumerate(self._plan.decks, 1)
            for room in deck.rooms
        )

    @property
    def doors(self) -> pd.DataFrame:
        """A row for each door between two rooms, with its ends."""
        import pandas as pd

        return pd.DataFrame(
            [
                (number, door.kind, *door.start, *door.end)
                for number, deck in enumerate(self._plan.decks, 1)
                for door in deck.doors
            ],
            columns=["deck", "kind", "x0", "y0", "x1", "y1"],
        )

    @property
    def outlines(self) -> dict[int, list[tuple[Point, ...]]]:
        """The corners of each hull, and of each tube between hulls, by deck."""
        return {
            number: [*deck.hulls, *(((x0, y0), (x1, y0), (x1, y1), (x0, y1)) for x0, y0, x1, y1 in deck.necks)]
            for number, deck in enumerate(self._plan.decks, 1)
        }

    def _png(self) -> bytes:
        import resvg_py

        svg, width, height = self._drawing
        return resvg_py.svg_to_bytes(svg, zoom=min(_PNG_ZOOM, (_MOST_PNG_PIXELS / (width * height)) ** 0.5))

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the plan as SVG, PNG or a page of HTML, by the file's suffix."""
        path = Path(path).expanduser()
        check_plan_path(path)
        match path.suffix.casefold():
            case ".png":
                content = self._png()
            case ".html":
                content = templates().get_template("deck_plan.html").render(plan=self).encode(errors="replace")
            case _:
                content = self.svg.encode()
        with replacing(path) as draft:
            draft.write_bytes(content)
        return path

    def __repr__(self) -> str:
        decks = f"{self.decks} {'deck' if self._plan.storeys == 1 else 'level'}{'s' * (self.decks > 1)}"
        return f"<DeckPlan {self.name!r}: {decks}, {self.squares:,.0f} squares. {scale_words(self._plan)}>"

    def _repr_svg_(self) -> str:
        return self.svg


def deckplan(design: DesignLike, seed: int = 0, *, square_m: float | None = None, rules: Rules = None) -> DeckPlan:
    """Draw a ship, module or station. Another seed gives another arrangement.

    Squares are 1.5 m up to 5,000 tons and larger beyond; `square_m` chooses any multiple of 1.5.
    """
    loaded = load(design, rules)
    with about(loaded.name):
        return DeckPlan(lay_out(loaded, seed, square_m))
