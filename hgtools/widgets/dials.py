"""The explorer's controls: one for each choice that it varies."""

from collections.abc import Callable, Iterator, Mapping
from math import floor, log10
from typing import Any

import ipywidgets as widgets
import traitlets

from hgtools.ledger.design import Design
from hgtools.ledger.model import Section
from hgtools.ledger.paths import value_at
from hgtools.ledger.working import figure
from hgtools.study.choices import grid_choice
from hgtools.widgets.fields import Field, field_at, fields_of
from hgtools.widgets.surface import Surface, rendered

_STEPS_EITHER_SIDE = 2
_SMALL_NUMBER = 20
_LOOK = {"continuous_update": False, "style": {"description_width": "9em"}}


class Span(widgets.IntRangeSlider):  # type: ignore[misc]
    """A range of whole numbers."""

    def __init__(self, title: str, span: range, limits: range) -> None:
        below = max(span.start - limits.start, 0) // span.step
        above = max(limits[-1] - span[-1], 0) // span.step
        ends = {"min": span.start - below * span.step, "max": span[-1] + above * span.step}
        super().__init__(value=(span.start, span[-1]), step=span.step, description=title, **ends, **_LOOK)

    @property
    def chosen(self) -> range:
        return range(self.value[0], self.value[1] + 1, self.step)


class Ladder(widgets.SelectionRangeSlider):  # type: ignore[misc]
    """A run of any numbers."""

    def __init__(self, title: str, numbers: list[float]) -> None:
        self._numbers = sorted(set(numbers))
        options = [(figure(number), number) for number in self._numbers]
        super().__init__(options=options, index=(0, len(options) - 1), description=title, **_LOOK)

    @property
    def chosen(self) -> list[float]:
        return self._numbers[self.index[0] : self.index[1] + 1]


class Ticks(Surface):
    """Some of a set of names or alternatives. `value` holds the labels of those that are ticked."""

    value = traitlets.Tuple()

    def __init__(self, title: str, options: Mapping[Any, Any], *, labelled: bool = False) -> None:
        super().__init__(self._ticked)
        self.description, self._options, self._labelled = title, options, labelled
        self.observe(self._show, "value")
        self.value = tuple(options)

    def _ticked(self, _action: str, place: int, is_ticked: bool) -> None:
        self.value = tuple(
            label for at, label in enumerate(self._options) if (is_ticked if at == place else label in self.value)
        )

    def _show(self, _change: object) -> None:
        self.html = rendered("ticks", title=self.description, labels=self._options, ticked=self.value)

    @property
    def chosen(self) -> Any:
        chosen = {label: self._options[label] for label in self.value}
        return chosen if self._labelled else list(chosen.values())


type Dial = Span | Ladder | Ticks


def _field_for(base: Design, name: str) -> Field:
    return field_at(base.system.model, tuple(base.system.choice_path(name).split(".")))


def _now(base: Design, name: str) -> Any:
    """Return the base's value for a choice: as stated or, if that is auto, as worked out."""
    stated = value_at(base.spec, base.system.choice_path(name))
    return getattr(base.sheet(), name) if stated is None and name in base.system.columns else stated


def _limits(base: Design, name: str, field: Field, now: int) -> range:
    if name in base.system.sliders:
        return base.system.sliders[name]
    if now <= _SMALL_NUMBER:
        return range(int(max(field.least, -_SMALL_NUMBER)), int(min(field.most, 3 * _SMALL_NUMBER)) + 1)
    step = 10 ** floor(log10(now / 2))
    return range(step, int(min(field.most, 5 * now)) + 1, step)


def dial_for(base: Design, name: str, values: Any = None) -> Dial:
    """Return the control for a choice, set to some values or else to those around the base's."""
    title, field, now = base.system.title(name), _field_for(base, name), _now(base, name)
    now = round(max(now if isinstance(now, int | float) else 0, field.least))
    if values is None:
        if field.shape != "number":
            values = field.names(base.book) or [False, True]
        elif field.most <= 1:
            values = [tenths / 10 for tenths in range(11)]
        else:
            limits = _limits(base, name, field, now)
            below = min(_STEPS_EITHER_SIDE, max(now - limits.start, 0) // limits.step)
            above = min(_STEPS_EITHER_SIDE, max(limits[-1] - now, 0) // limits.step)
            values = range(now - below * limits.step, now + above * limits.step + 1, limits.step)
    values = range(values, values + 1) if type(values) is int else values
    choice = grid_choice(base, name, values)
    if choice.form != "number":
        options = {choice.label(at): choice.given(at) for at in range(len(choice.values))}
        return Ticks(title, options, labelled=isinstance(values, Mapping))
    if isinstance(values, range) and values.step > 0:
        return Span(title, values, _limits(base, name, field, now))
    return Ladder(title, choice.values.tolist())


def removable(dial: Dial, remove: Callable[[], None]) -> Any:
    button = widgets.Button(description="\u00d7", tooltip=f"Stop varying {dial.description}")
    button.on_click(lambda _: remove())
    return widgets.HBox([dial, button]).add_class("hg-dial").add_class(f"hg-{type(dial).__name__.lower()}")


def _paths(section: Section, path: str, words: str) -> Iterator[tuple[str, str]]:
    for key, field in fields_of(type(section)).items():
        value, label = getattr(section, key), key.replace("_", " ")
        if field.shape in ("number", "name", "switch") and key not in ("item", "kind"):
            yield f"{path}{key}", f"{words}{label}"
        elif field.shape == "section" and value is not None:
            yield from _paths(value, f"{path}{key}.", f"{words}{label}: ")
        elif field.shape == "list" and field.each.shape == "section":
            for place, entry in enumerate(value or ()):
                for each in ("count", *(key for key in entry.stated() if type(getattr(entry, key)) is float)):
                    if hasattr(entry, "item") and hasattr(entry, each):
                        yield f"{path}{key}.{place}.{each}", f"{words}{label} {place}, {entry.item}: {each}"


def other_choices(base: Design) -> dict[str, str]:
    """Return the words for each choice that a dial can be added for, the usual ones first."""
    kind = base.system
    usual = {
        name: kind.title(name)
        for name in kind.short_names
        if _field_for(base, name).shape in ("number", "name", "switch")
    }
    taken = set(kind.short_names.values())
    return usual | {path: words.capitalize() for path, words in _paths(base.spec, "", "") if path not in taken}
