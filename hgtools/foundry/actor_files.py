"""An actor's file and fields, as Foundry writes them: numbers may be text, and anything may be missing."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from hgtools.catalogue.files import read_bytes
from hgtools.catalogue.names import british
from hgtools.errors import InputError
from hgtools.foundry.vocabulary import MAX_ITEMS

MAX_MB = 20
MAX_NUMBER = 1e18
MAX_NAME = 1_000


def _shown(value: Any) -> str:
    if isinstance(value, Mapping | list):
        return "a list" if isinstance(value, list) else "an object"
    return f'"{value[:60]}"' if isinstance(value, str) else str(value)[:60].lower()


@dataclass(frozen=True)
class Fields:
    """A JSON object whose values are checked as they are asked for, by dotted path."""

    values: Mapping[str, Any]
    place: str = ""

    def refuse(self, path: str, expected: str, value: Any) -> InputError:
        return InputError(f"{self.place}{path}: expected {expected}, not {_shown(value)}")

    def get(self, path: str) -> Any:
        outer, _, key = path.rpartition(".")
        return (self.within(outer) if outer else self).values.get(key)

    def within(self, path: str) -> Fields:
        value = self.get(path)
        if value is not None and not isinstance(value, Mapping):
            raise self.refuse(path, "an object", value)
        return Fields(value or {}, f"{self.place}{path}.")

    def number(self, path: str, default: float = 0, *, least: float = -MAX_NUMBER) -> float:
        value = self.get(path)
        if value is None or (isinstance(value, str) and not value.strip()):
            return default
        try:
            amount = float(value)
        except TypeError, ValueError, OverflowError:
            raise self.refuse(path, "a number such as 1250.5", value) from None
        if isinstance(value, bool) or not abs(amount) <= MAX_NUMBER:
            raise self.refuse(path, "a number of at most 18 digits", value)
        if amount < least:
            raise self.refuse(path, f"at least {least}", value)
        return int(amount) if amount.is_integer() else amount

    def count(self, path: str, default: int = 0) -> int:
        amount = self.number(path, default, least=0)
        if amount % 1:
            raise self.refuse(path, "a whole number", amount)
        return int(amount)

    def text(self, path: str, most: int = MAX_NAME) -> str:
        value = self.get(path)
        if value is not None and not isinstance(value, str):
            raise self.refuse(path, "text", value)
        if value and len(value) > most:
            raise InputError(f"{self.place}{path}: this is {len(value):,} characters, and the limit is {most:,}")
        return (value or "").strip()

    def keyword(self, path: str) -> str:
        """Return one of Foundry's lower-case words, however it was typed."""
        return british(self.text(path)).rstrip(".")

    def switch(self, path: str) -> bool:
        value = self.get(path)
        if value not in (None, True, False, "", "true", "false"):
            raise self.refuse(path, "true or false", value)
        return value in (True, "true")


def user_path(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - leaves an unknown ~name alone


def refuse_same_file(read: Path, written: Path) -> None:
    if read.exists() and written.exists() and read.samefile(written):
        raise InputError(f"{written}: this is the file being read: give another name")


def read_json(path: Path) -> Any:
    try:
        return from_json(read_bytes(path, MAX_MB).decode("utf-8-sig"))
    except InputError:
        raise
    except UnicodeDecodeError:
        raise InputError("this isn't UTF-8 text: use the file that Foundry's Export Data writes") from None
    except ValueError as error:
        raise InputError(f"this isn't valid JSON: {error}") from None


def spacecraft(written: Any) -> Fields:
    """Return an actor's fields, if it is a spacecraft."""
    if not isinstance(written, Mapping) or "type" not in written:
        raise InputError("this isn't a Foundry actor: expected one object with a name, a type, a system and items")
    if written["type"] != "spacecraft":
        raise InputError(f'the type is {_shown(written["type"])}, and only a "spacecraft" actor can be imported')
    actor = Fields(written)
    if actor.get("system.spacecraft.dtons") is None:
        raise InputError("system.spacecraft.dtons is missing: is this an actor of the mgt2e system?")
    return actor


def items_of(actor: Fields) -> Iterator[Fields]:
    if (items := actor.get("items")) is None:
        return
    if not isinstance(items, list):
        raise actor.refuse("items", "a list", items)
    if len(items) > MAX_ITEMS:
        raise InputError(f"items: there are {len(items):,}, and the limit is {MAX_ITEMS:,}")
    for position, item in enumerate(items):
        if not isinstance(item, Mapping):
            raise actor.refuse(f"items.{position}", "an object", item)
        name = Fields(item, f"items.{position}.").text("name")
        yield Fields(item, f'item {position + 1}, "{name[:60]}": ')


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.runs: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._hidden = tag in ("script", "style")
        self.runs.append("\n" if tag == "br" else "")

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        endings = dict.fromkeys(("p", "div", "h1", "h2", "h3", "h4"), "\n\n") | {"li": "\n", "tr": "\n", "td": " "}
        self.runs.append(endings.get(tag, ""))

    def handle_data(self, data: str) -> None:
        self.runs.append("" if self._hidden else data)


def plain_text(markup: str) -> str:
    """Return the words of a description, which Foundry keeps as HTML."""
    parser = _Text()
    parser.feed(markup)
    parser.close()
    return "".join(parser.runs).strip()
