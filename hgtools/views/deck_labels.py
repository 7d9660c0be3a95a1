"""Labels that fit their rooms. A name that won't fit gives way to a number, which the key explains."""

from functools import lru_cache
from itertools import combinations, pairwise

from hgtools.decks.plan import Rectangle, Room
from hgtools.views.deck_svg import FAINT, placed, text, text_width

_LEAST_PX, _MOST_PX = 7.5, 22
_LEADING = 1.12
_MOST_WORDS = 6


def title(room: Room) -> str:
    if room.use in ("stateroom", "low berths") and room.count > 1:
        return f"{room.name}s \u00d7{room.count:,}"
    return room.name + (f" \u00d7{room.count:,}" if room.count > 1 else "")


@lru_cache(maxsize=4096)
def _fitted(words: str, width: float, height: float, most_px: float) -> tuple[float, tuple[str, ...]]:
    """Return the largest size at which some words fit a box, and their lines."""
    split = words.split(maxsplit=_MOST_WORDS)
    options = []
    for count in range(min(3, len(split))):
        for breaks in combinations(range(1, len(split)), count):
            lines = tuple(" ".join(split[start:end]) for start, end in pairwise((0, *breaks, len(split))))
            size = min(most_px, width / max(map(text_width, lines)), height / (_LEADING * len(lines)))
            options.append((size - 0.4 * count, size, lines))
    return max(options, default=(0, 0, ()))[1:]


class Labeller:
    """Writes the labels of one plan, in pixels, and keeps its key."""

    def __init__(self, square_px: float) -> None:
        self.square_px = square_px
        self.key: dict[str, int] = {}
        self._staterooms = 0

    def _written(self, words: str, box: Rectangle, most_px: float, least_px: float, **style: str) -> str:
        width, height = (box.width - 0.26) * self.square_px - 1, box.height * self.square_px - 4
        (size, lines), turn = _fitted(words, width, height, most_px), 0
        if size < min(9, most_px) and (upright := _fitted(words, height - 2, width + 2, most_px))[0] > 1.25 * size:
            (size, lines), turn = upright, -90
        if size < least_px:
            return ""
        rows = "".join(
            text(line, 0, size * (0.35 + _LEADING * (at - (len(lines) - 1) / 2)), size) for at, line in enumerate(lines)
        )
        return placed(rows, (box.centre[0] * self.square_px, box.centre[1] * self.square_px), turn, 1, **style)

    def label(self, room: Room, box: Rectangle) -> str:
        most_px = min(_MOST_PX, max(11, 8 + 0.75 * room.squares**0.5, self.square_px / 5))
        if room.use in ("fuel", "machinery"):
            return self._written(room.name, box, 0.85 * most_px, _LEAST_PX, fill=FAINT, font_style="italic")
        if room.name == "Stateroom" and room.count == 1:
            self._staterooms += 1
            return self._written(f"S{self._staterooms}", box, 10, 1)
        # The key has room to say what is in a turret.
        name = room.items[0].partition("]")[0].replace(" [", ": ") if room.use == "turret" else room.name
        if (room.use != "turret" or room.squares > 4) and (
            written := self._written(title(room), box, most_px, _LEAST_PX)
        ):
            return written
        number = str(self.key.setdefault(name if ": " in name else room.name, len(self.key) + 1))
        size = max(5, _fitted(number, box.width * self.square_px - 2, box.height * self.square_px, 10)[0])
        x, y = (value * self.square_px for value in box.centre)
        return text(number, x, y + 0.35 * size, size, font_weight="bold")
