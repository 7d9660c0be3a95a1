"""Reading and writing users' files, with errors that name them."""

import os
import secrets
import shutil
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hgtools.errors import InputError


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Start the message of any error in this block with what it concerns."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error}") from None
    except OSError as error:
        raise InputError(f"{subject}: {(error.strerror or str(error)).lower()}") from None


def check_size(path: Path, limit_mb: int) -> None:
    if (size_mb := path.stat().st_size / 1e6) > limit_mb:
        raise InputError(f"the file is {size_mb:,.0f} MB, and the limit is {limit_mb:,} MB")


def read_bytes(path: Path, limit_mb: int) -> bytes:
    check_size(path, limit_mb)
    with path.open("rb") as file:
        return file.read(limit_mb * 1_000_000)


def read_text(path: Path, limit_mb: int) -> str:
    try:
        return read_bytes(path, limit_mb).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("this isn't UTF-8 text: save it with the encoding UTF-8") from None


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # Text pasted from a web page brings characters that look right and aren't.
        found = error.doc[error.pos : error.pos + 1]
        name = "" if found.isascii() else unicodedata.name(found, "").lower()
        raise InputError(f"this isn't valid TOML: {error}{name and f': retype the {name} there'}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"this isn't valid TOML: {error}") from None


def check_destination(path: Path) -> None:
    """Refuse a path that can't be written, before any long work is done for it."""
    if path.is_dir():
        raise InputError(f"{path}: this is a folder; give a file's name")
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} doesn't exist")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which replaces `path` only once it is complete."""
    check_destination(path)
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(4)}{target.suffix}")
    try:
        with about(path):
            yield draft
            if target.exists():
                shutil.copymode(target, draft)
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
