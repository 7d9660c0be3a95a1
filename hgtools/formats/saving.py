"""Saving design files."""

import tomllib
from pathlib import Path
from typing import Any

from hgtools.catalogue.files import replacing
from hgtools.errors import InputError
from hgtools.formats.design_files import FORMAT, Origin, from_dict
from hgtools.formats.toml_layout import edited, laid_out, with_comments
from hgtools.ledger.design import Design
from hgtools.ledger.model import Section


def _carried_files(design: Design) -> set[str]:
    entries = [entry for entry in getattr(design.spec, "craft", ()) if entry.carried.design]
    return {entry.item for entry in entries}.union(
        *(_carried_files(entry.carried.design) for entry in entries if Path(entry.item).is_absolute())
    )


def _relative(item: str, folder: Path) -> str:
    """Return a carried craft's file as the carrier's own file names it."""
    if not Path(item).is_absolute() or Path(item).anchor != folder.anchor:
        return item
    return Path(item).relative_to(folder, walk_up=True).as_posix()


def _keys(spec: Section, folder: Path) -> dict[str, Any]:
    written = dict(spec.written())
    for entry in written.get("craft", ()):
        entry["item"] = _relative(entry["item"], folder)
    return written


def _reads_as(text: str, design: Design, folder: Path) -> bool:
    try:
        return from_dict(tomllib.loads(text), Origin(design.book, folder)) == design
    except ValueError:
        return False


def as_toml(design: Design, folder: Path) -> str:
    """Return the text of a design's file, for saving in a folder. One that came from a file keeps its comments."""
    folder = folder.resolve()
    rules = {"rules": design.book.label} if design.book.changes else {}
    keys = {"format": FORMAT} | rules | _keys(design.spec, folder)
    if not (isinstance(design.source, Origin) and (original := design.source.manuscript)):
        return laid_out(keys)
    before = original.text.replace("\r\n", "\n")
    text = edited(before, _keys(original.spec, original.folder), keys)
    # Some layouts, such as dotted keys among headers, can't take an edit in place.
    text = with_comments(text if text and _reads_as(text, design, folder) else laid_out(keys), before)
    return text if before == original.text else text.replace("\n", "\r\n")


def save(design: Design, path: Path) -> Path:
    path = path.expanduser()
    if path.resolve().as_posix() in _carried_files(design):
        raise InputError(f"{path}: {design.name} carries the craft in this file, so it can't be saved over it")
    text = as_toml(design, path.parent)
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")
    return path
