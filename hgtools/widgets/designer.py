"""The designer: a form for every part of a design, beside its sheet."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from hgtools.catalogue.files import about
from hgtools.errors import InputError
from hgtools.formats.design_files import DesignLike, Rules
from hgtools.formats.kinds import DEFAULT_KIND, all_kinds
from hgtools.formats.saving import as_toml
from hgtools.ledger.design import Design, plain
from hgtools.ledger.paths import spelt_path
from hgtools.ledger.sheet import Sheet
from hgtools.views.sheets import as_html
from hgtools.widgets import gauges
from hgtools.widgets.bench import Bench
from hgtools.widgets.code import Code, Start
from hgtools.widgets.draft import Draft, blank
from hgtools.widgets.fields import Path as KeyPath
from hgtools.widgets.fields import field_at
from hgtools.widgets.form import GENERAL, PARTS, Form
from hgtools.widgets.shelves import UPLOAD_LIMIT_BYTES, shelves, uploaded
from hgtools.widgets.surface import Surface, rendered

MAX_UNDOS = 500
_MAX_FILE_NAME = 60

type Where = str | list[str | int]
"""A dotted path, or its keys."""


class Designer(Bench):
    """`design` is the design on show, and `code` the Python that gives it.

    While an entry can't be read, `fault` says why, and `design` is the last one that could be.
    """

    def __init__(self, start: Start, rules: Rules = None) -> None:
        editing = {"set": self.set, "add": self.add, "remove": self.remove, "undo": self.undo, "redo": self.redo}
        opening = {"open": self.load, "new": self.new, "upload": self._upload, "toggle": self._toggle}
        saving = {"name": self._name_file, "save": self.save, "replace": self._replace, "download": self._download}
        super().__init__(editing | opening | saving | {"cancel": lambda: None})
        self._rules = start.design.book if rules is None and start.design.book.changes else rules
        self._draft = Draft.of(start)
        self._past: deque[Draft] = deque(maxlen=MAX_UNDOS)
        self._undone: list[Draft] = []
        self._opened: str | None = GENERAL
        self._own_files: dict[Path, bytes] = {}
        """What the file of the design on show held when it was last read or written here."""
        self._in_the_way: Path | None = None
        self._shown: tuple[Sheet, dict[str, str]] | None = None
        self._adopt(start)
        self._surface = Surface(self.act)
        self.children = [self._surface]
        self.refresh()

    @property
    def design(self) -> Design:
        return self._draft.design

    @property
    def fault(self) -> str:
        return self._draft.fault

    @property
    def code(self) -> Code:
        return self._draft.start.code_for(self.design)

    def start_under(self, rules: Rules = None) -> Start:
        """Return the design for another widget to start from."""
        if rules is not None:
            return Start.of(self._readable(), rules)
        start = self._draft.start
        return start if self._readable() is start.design else replace(start, design=self.design, name=None)

    def _readable(self) -> Design:
        if self.fault:
            raise InputError(f"an entry in the designer can't be read, so correct it or undo it first: {self.fault}")
        return self.design

    def act(self, action: str, *arguments: Any) -> None:
        if action != "replace":
            self._in_the_way = None
        super().act(action, *arguments)

    def _become(self, draft: Draft) -> None:
        if draft.keys != self._draft.keys or draft.start is not self._draft.start:
            self._past.append(self._draft)
            self._undone.clear()
            self._draft = draft
        self._changed()

    def _path(self, where: Where) -> KeyPath:
        if not isinstance(where, str):
            return tuple(where)
        return tuple(
            int(key) if key.isdecimal() else key for key in spelt_path(self.design.system.model, where).split(".")
        )

    def set(self, where: Where, value: Any) -> None:
        """Change one key, given by its short name or dotted path. None leaves it to its default."""
        kind = self.design.system
        path = self._path(kind.choice_path(where, value) if isinstance(where, str) else where)
        draft = self._draft.set(path, plain(value))
        if draft.fault and field_at(kind.model, path).shape in PARTS:
            raise InputError(draft.fault)  # The form couldn't show it.
        self._become(draft)

    def add(self, where: Where, name: str = "") -> None:
        """Add a section, as in `add("j_drive")`, or an entry, as in `add("systems", "workshop")`."""
        self._become(self._draft.add(self._path(where), name))

    def remove(self, where: Where) -> None:
        """Take away a section or an entry, as in `remove("weapons.0")`."""
        self._become(self._draft.remove(self._path(where)))

    def undo(self) -> None:
        if self._past:
            self._undone.append(self._draft)
            self._travel(self._past.pop())

    def redo(self) -> None:
        if self._undone:
            self._past.append(self._draft)
            self._travel(self._undone.pop())

    def _travel(self, draft: Draft) -> None:
        if draft.start is not self._draft.start:
            self._file_name, self._own_files = "", {}
        self._draft = draft
        self._changed()

    def _toggle(self, part: str) -> None:
        self._opened = None if part == self._opened else part

    def _adopt(self, start: Start) -> None:
        """Make the file that a design came from, if any, the one that it is saved to."""
        self._file_name, self._own_files = "", {}
        if start.name and (path := Path(start.name).expanduser()).is_file():
            self._file_name, self._own_files = start.name, {path.resolve(): path.read_bytes()}

    def load(self, design: DesignLike) -> None:
        """Start from another design. It can be undone."""
        self._start_from(Start.of(design, self._rules))

    def new(self, kind: str = DEFAULT_KIND.names[0]) -> None:
        """Start from nothing. It can be undone."""
        self._start_from(blank(kind, self._rules))

    def _upload(self, name: str, contents: bytes) -> None:
        self.load(uploaded(name, contents, self._rules))

    def _start_from(self, start: Start) -> None:
        self._adopt(start)
        if start.design.system is not self.design.system:
            self._opened = GENERAL
        self._become(Draft.of(start))

    @property
    def file_name(self) -> str:
        """Where Save puts it."""
        words = re.findall(r"\w+", self.design.name.casefold())
        return self._file_name or f"{'-'.join(words)[:_MAX_FILE_NAME] or 'design'}.toml"

    def _name_file(self, name: str) -> None:
        name = name.strip()
        self._file_name = name if not name or name.casefold().endswith(".toml") else f"{name}.toml"

    def save(self, path: str | PathLike[str] | None = None, *, overwrite: bool = False) -> Path:
        """Write the design's file. Any file but its own, as it was last read or saved here, needs `overwrite`."""
        design, name = self._readable(), self.file_name if path is None else fspath(path)
        target = Path(name).expanduser()
        with about(name):
            is_another = target.is_file() and self._own_files.get(target.resolve()) != target.read_bytes()
        if is_another and not overwrite:
            self._in_the_way = target
            hint = "" if self.is_acting else " Use overwrite=True to replace it."
            raise InputError(f'"{name}" already exists, and holds something else than was opened or saved here.{hint}')
        design.save(target)
        saved = replace(self._draft.start, design=design, name=name)
        self._adopt(saved)
        # Earlier drafts can no longer be told as changes to what this file held.
        old, unfiled = self._draft.start, replace(self._draft.start, name=None)
        is_overwritten = old.name and Path(old.name).expanduser().resolve() == target.resolve()
        for drafts in (self._past, self._undone):
            for place, draft in enumerate(list(drafts)):
                if draft.start is old:
                    drafts[place] = replace(draft, start=saved)
                elif is_overwritten and draft.start.name == old.name:
                    drafts[place] = replace(draft, start=replace(unfiled, design=draft.start.design))
        self._draft = replace(self._draft, start=saved)
        self.notice = f"Saved as {target.resolve()}"
        self._changed()
        return target

    def _replace(self) -> None:
        path, self._in_the_way = self._in_the_way, None
        if path:
            self.save(path, overwrite=True)

    def _download(self, what: str) -> None:
        design, name = self._readable(), Path(self.file_name)
        if what == "sheet":
            self._surface.download(f"{name.stem}.html", as_html(design.sheet(), whole_page=True))
        else:
            self._surface.download(name.name, as_toml(design, name.expanduser().parent))

    def _results(self) -> tuple[Sheet, dict[str, str]]:
        if self._shown is None or self._shown[0].design is not self.design:
            sheet = self.design.sheet()
            bars = rendered("gauges", gauges=gauges.gauges(sheet), colours=gauges.section_colours(sheet))
            problems = {problem: gauges.working(sheet, problem) for problem in sheet.problems}
            results = rendered("results", problems=problems, sheet=as_html(sheet))
            self._shown = sheet, {"bars": bars, "results": results}
        return self._shown

    def watch(self, changed: Callable[[], None]) -> None:
        """Call a function whenever what the designer shows changes."""
        self._surface.observe(lambda _: changed(), "html")

    def refresh(self) -> None:
        sheet, results = self._results()
        self._surface.html = rendered(
            "designer",
            designer=self,
            parts=Form(self._draft, sheet).parts(self._opened),
            kinds=[name for kind in all_kinds() for name in kind.names],
            shelves=shelves(),
            can_undo=bool(self._past),
            can_redo=bool(self._undone),
            is_asking=self._in_the_way is not None,
            limit_bytes=UPLOAD_LIMIT_BYTES,
            uid=self._surface.model_id,
            **results,
        )


def designer(design: DesignLike | None = None, *, kind: str | None = None, rules: Rules = None) -> Designer:
    """Return a form for editing a design, beside its live sheet. It starts from a library name, a file or nothing.

    With no design, `kind` says what to start: a ship, unless it names another kind.
    """
    if design is not None and kind is not None:
        raise InputError("give a design or a kind, not both: a design has its own kind")
    return Designer(blank(kind or DEFAULT_KIND.names[0], rules) if design is None else Start.of(design, rules), rules)
