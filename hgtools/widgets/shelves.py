"""Where the widgets find designs: the library, and files that are uploaded."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from hgtools.errors import InputError
from hgtools.formats import library
from hgtools.formats.design_files import MAX_MB, Rules, load
from hgtools.formats.kinds import DEFAULT_KIND
from hgtools.ledger.design import Design

UPLOAD_LIMIT_BYTES = MAX_MB * 1_000_000


@cache
def shelves() -> dict[str, list[str]]:
    """Return the names of the library's designs, by kind."""
    names: dict[str, list[str]] = {kind: [] for kind in DEFAULT_KIND.names}
    for each in sorted(library.shelf(), key=lambda each: each.name):
        names.setdefault(each.written.get("kind", DEFAULT_KIND.names[0]), []).append(each.name)
    return names


def uploaded(name: str, contents: bytes, rules: Rules) -> Design:
    if len(contents) > UPLOAD_LIMIT_BYTES:
        raise InputError(f"{name}: the file is over the limit of {MAX_MB} MB")
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload.toml")
        path.write_bytes(contents)
        try:
            return load(path, rules)
        except InputError as error:
            hint = ". To find the craft that it carries, open it by its path" * (str(error).count(folder) > 1)
            message = str(error).replace(str(path), name).replace(str(path).removesuffix(path.name), "")
            raise InputError(message + hint) from None
