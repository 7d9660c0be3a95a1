"""Turning designs, studies, battles, charts and text into a write-up."""

from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import quote

from hgtools.catalogue.files import about, check_destination, replacing
from hgtools.catalogue.names import listed
from hgtools.errors import InputError
from hgtools.formats.design_files import Rules
from hgtools.formats.result_tables import write_workbook
from hgtools.views import charts, report_text
from hgtools.views.report_workbook import workbook_sheets
from hgtools.views.themes import check_theme
from hgtools.views.write_up import Chart, Drawing, Part, parts_of, title_of

_FORMS = {
    ".html": "html",
    ".md": "markdown",
    ".png": "png",
    ".pdf": "pdf",
    ".xlsx": "workbook",
    ".bbcode": "bbcode",
    ".txt": "bbcode",
}


def check_report_path(path: Path) -> None:
    if path.suffix.casefold() not in _FORMS:
        raise InputError(f"{path}: a write-up is written as {listed(_FORMS)}")
    check_destination(path)


def _markdown(parts: list[Part], title: str | None, path: Path, theme: str) -> str:
    """Write the pictures to a folder beside the page, and return its text."""
    folder = path.with_name(f"{path.stem}-images")
    drawn: dict[Path, Chart | Drawing] = {}

    def link_to(part: Chart | Drawing) -> str:
        # A picture is named for its content, so it never replaces a different one.
        content, suffix = (part.svg, "svg") if isinstance(part, Drawing) else (part.figure.to_json() + theme, "png")
        drawn[file := folder / f"{sha256(content.encode()).hexdigest()[:12]}.{suffix}"] = part
        return quote(f"{folder.name}/{file.name}")

    text = report_text.as_markdown(parts, title, link_to)
    if drawn:
        with about(folder):
            folder.mkdir(exist_ok=True)
    figures = {file: part.figure for file, part in drawn.items() if isinstance(part, Chart)}
    charts.save(list(figures.values()), list(figures), theme=theme)
    for file, part in drawn.items():
        if isinstance(part, Drawing):
            with replacing(file) as draft:
                draft.write_text(part.svg, encoding="utf-8")
    return text


def report(
    items: Any,
    path: str | PathLike[str] | None = None,
    *,
    title: str | None = None,
    theme: str = "light",
    fragment: bool = False,
    rules: Rules = None,
) -> str | Path:
    """Write up a design, a comparison, a study or a battle; or a list of those, charts, drawings and Markdown text.

    The path's suffix gives the form: one self-contained `.html` page, `.md` with a folder of images, `.png`, `.pdf`,
    `.bbcode` or `.xlsx`. Without a path, the HTML is returned. A `fragment` of HTML is for pasting into a blog.
    """
    check_theme(theme)
    file = None if path is None else Path(path).expanduser()
    if file:
        check_report_path(file)
    form = _FORMS[file.suffix.casefold()] if file else "html"
    if fragment and form != "html":
        raise InputError("a fragment is HTML: give a path that ends in .html")
    parts = parts_of(items, rules)
    if form in ("bbcode", "workbook") and any(
        isinstance(part, Drawing) or getattr(part, "asked_for", False) for part in parts
    ):
        raise InputError(f"{file}: this form can't hold a chart or a drawing: save them as pictures of their own")

    def html() -> str:
        return report_text.as_html(
            parts, title or title_of(parts, file), headed=bool(title), theme=theme, fragment=fragment
        )

    if file is None:
        return html()
    if form in ("png", "pdf"):
        from hgtools.views.browser import page_picture  # Only pictures need a browser.

        content = page_picture(html(), form)
    elif form != "workbook":
        text = (
            html()
            if form == "html"
            else report_text.as_bbcode(parts, title)
            if form == "bbcode"
            else _markdown(parts, title, file, theme)
        )
        content = text.encode()
    with replacing(file) as draft:
        if form == "workbook":
            write_workbook(workbook_sheets(parts, title), draft)
        else:
            draft.write_bytes(content)
    return file
