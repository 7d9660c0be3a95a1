"""Loading design files."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from hgtools.catalogue.book import Book, printed_book
from hgtools.catalogue.files import about, parse_toml, read_text
from hgtools.catalogue.names import name_key, unknown
from hgtools.errors import InputError
from hgtools.formats import library
from hgtools.formats.kinds import DEFAULT_KIND, all_kinds, kind_named
from hgtools.ledger.design import Design
from hgtools.ledger.kind import Kind
from hgtools.ledger.model import Section, validated

FORMAT = 1
MAX_MB = 2
MAX_NESTING = 20

type Rules = str | PathLike[str] | Book | None
"""The user's own tables: a folder or a workbook, or what `read_rules` made of one."""
type DesignLike = Design | str | PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Manuscript:
    """A file as its author wrote it, so that saving can keep its comments and layout."""

    text: str
    folder: Path
    spec: Section


@dataclass(frozen=True)
class Origin:
    """Where a design is being read, for finding the craft that it carries."""

    book: Book
    folder: Path = Path()
    carriers: tuple[Path, ...] = ()
    """The files being read, outermost first."""
    loaded: dict[Path, Design | None] | None = None
    """The files read so far, so that one carried many times is read once. None stands for a faulty one."""
    manuscript: Manuscript | None = None

    def carried(self, name: str) -> tuple[str, Design]:
        path = self.folder / name.replace("\\", "/")
        if not _is_path(name) and (shelved := library.find(name)):
            return shelved.name, self.book.derived(_library_design, shelved.file)
        if not _is_path(name) and not os.path.isfile(path):  # noqa: PTH113 - never raises, whatever the name
            raise LookupError(name)
        return path.resolve().as_posix(), _load_file(path, self)

    def library_names(self) -> list[str]:
        return [each.name for each in library.shelf()]


def _is_path(name: str) -> bool:
    return name.casefold().endswith(".toml")


def read_rules(rules: Rules) -> Book:
    """Return a book's tables with a user's own laid over them. Nothing global changes."""
    if isinstance(rules, Book):
        return rules
    if rules is None:
        return printed_book(DEFAULT_KIND.book)
    from hgtools.catalogue.house_rules import read_house_rules  # It needs pandas, which is slow to import.

    return read_house_rules(Path(rules).expanduser(), list(dict.fromkeys(kind.book for kind in all_kinds())))


def kind_and_book(kind_name: str | None, rules: Rules) -> tuple[Kind, Book]:
    """Return a kind of design and its tables. With no name, it is the kind that the rules are for."""
    book = read_rules(rules)
    if kind_name is None:
        return next(kind for kind in all_kinds() if kind.book == book.name), book
    kind = kind_named(kind_name)
    if book.label and book.name != kind.book:
        raise InputError(f"the house rules \"{book.label}\" are for another book's tables than a {kind.names[0]}'s")
    return kind, book if book.name == kind.book else printed_book(kind.book)


def _top_level(written: dict[str, Any], key: str, *, keep: bool = False) -> Any:
    for spelling in [each for each in written if name_key(str(each)) == name_key(key)]:
        return written[spelling] if keep else written.pop(spelling)
    return None


def take_version(written: dict[str, Any], latest: int) -> None:
    """Remove the `format` from a file's keys, and refuse a later one."""
    version = _top_level(written, "format")
    if version is not None and (type(version) is not int or version < 1):
        raise InputError(f"format: expected a version number such as {latest}, not {version!r}")
    if version and version > latest:
        raise InputError(f"format: this file is version {version}, and this hgtools reads up to {latest}: upgrade it")


def from_dict(written: Mapping[str, Any], origin: Origin) -> Design:
    """Return the design that a file's keys describe."""
    written = dict(written)
    take_version(written, FORMAT)
    rules = _top_level(written, "rules")
    kind = kind_named(_top_level(written, "kind", keep=True) or DEFAULT_KIND.names[0])
    if origin.book.name != kind.book:
        origin = replace(origin, book=printed_book(kind.book))
    if rules is not None and not origin.book.label:
        raise InputError(
            f'rules: this design needs the house rules "{rules}": give their folder or workbook as rules= or --rules'
        )
    return Design(kind, validated(kind.model, written, origin), Origin(origin.book))


def _library_design(book: Book, file: str) -> Design:
    shelved = next(each for each in library.shelf() if each.file == file)
    with about(shelved.name):
        design = from_dict(shelved.written, Origin(book))
    # The book's figures say nothing about a ship under other rules.
    return Design(
        design.system, design.spec, design.source, None if design.book.changes else library.printed_for(shelved)
    )


def _load_file(path: Path, origin: Origin) -> Design:
    loaded = {} if origin.loaded is None else origin.loaded
    with about(path):
        resolved = path.resolve()
        if resolved in origin.carriers:
            raise InputError("this craft carries itself")
        if len(origin.carriers) > MAX_NESTING:
            raise InputError(f"craft are carried within craft more than {MAX_NESTING} deep")
        if resolved not in loaded:
            loaded[resolved] = None
            written = parse_toml(text := read_text(path, MAX_MB))
            design = from_dict(written, Origin(origin.book, path.parent, (*origin.carriers, resolved), loaded))
            source = Origin(design.book, manuscript=Manuscript(text, resolved.parent, design.spec))
            loaded[resolved] = Design(design.system, design.spec, source)
        if (read := loaded[resolved]) is None:
            raise InputError("as above")
    return read


def load(design: DesignLike, rules: Rules = None) -> Design:
    """Return a design, given a library name, a file's path, or a dict with a file's keys.

    `rules` is a folder or workbook of the user's own tables.
    """
    if isinstance(design, Design) and rules is None:
        return design
    book = read_rules(rules)
    loaded = _read(design.to_dict() if isinstance(design, Design) else design, Origin(book))
    kind_and_book(loaded.kind, book)  # Refuses house rules that are for another kind.
    if isinstance(design, Design) and isinstance(design.source, Origin):
        loaded = Design(loaded.system, loaded.spec, replace(design.source, book=loaded.book))
    return loaded


def _read(design: DesignLike, origin: Origin) -> Design:
    if isinstance(design, Mapping):
        return from_dict(design, origin)
    if not isinstance(design, str | PathLike):
        raise InputError(f"expected a design, a library name or a file's path, not {type(design).__name__}")
    path = Path(os.path.expanduser(design))  # noqa: PTH111 - leaves an unknown ~name alone
    if not isinstance(design, str) or _is_path(design) or os.path.isfile(path):  # noqa: PTH113
        return _load_file(path, origin)
    if shelved := library.find(design):
        return origin.book.derived(_library_design, shelved.file)
    raise InputError(f"no file has this name, and it is an {unknown('library design', design, origin.library_names())}")
