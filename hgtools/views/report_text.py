"""A write-up as HTML, Markdown or BBCode."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from hgtools.ledger.kind import Panel
from hgtools.ledger.sheet import Sheet
from hgtools.views import sheets
from hgtools.views.style import WIDTH_PIXELS
from hgtools.views.themes import themed
from hgtools.views.write_up import Chart, Drawing, Heading, Listing, Part, Prose, Table

NOTICE = "Made with hgtools, an unofficial fan work. Traveller and High Guard belong to Mongoose Publishing."
# Users' HTML stays text, and a picture from elsewhere would leave the page incomplete offline.
_MARKDOWN = MarkdownIt("js-default").disable("image")


def _for_html(part: Part, theme: str) -> tuple[str, Any]:
    match part:
        case Sheet():
            return "markup", Markup(sheets.as_html(part))
        case Listing(_, markup) if markup:
            return "markup", Markup(markup)
        case Prose(markdown):
            return "markup", Markup(_MARKDOWN.render(markdown))
        case Chart(figure):
            options = {"include_plotlyjs": False, "include_mathjax": False, "config": {"displayModeBar": False}}
            return "chart", Markup(
                themed(figure, theme).update_layout(width=WIDTH_PIXELS).to_html(full_html=False, **options)
            )
        case Drawing(svg):
            return "drawing", b64encode(svg.encode()).decode()
        case Table():
            return "table", part.panel
    return type(part).__name__.lower(), part.text


def as_html(parts: Sequence[Part], title: str, *, headed: bool, theme: str, fragment: bool) -> str:
    """Return one page that needs nothing else; or, as a fragment, what goes inside one."""
    has_charts = any(isinstance(part, Chart) for part in parts)
    return (
        sheets.templates()
        .get_template("report.html")
        .render(
            parts=[_for_html(part, theme) for part in parts],
            title=title,
            headed=headed,
            dark=theme == "dark",
            fragment=fragment,
            plotly=Markup(get_plotlyjs()) if has_charts else "",
            notice=NOTICE,
        )
    )


def as_markdown(parts: Sequence[Part], title: str | None, link_to: Callable[[Chart | Drawing], str]) -> str:
    blocks = [f"# {sheets.escaped(title)}"] if title else []
    for part in parts:
        match part:
            case Sheet():
                blocks.append(sheets.as_markdown(part))
            case Heading(text):
                blocks.append(f"# {sheets.escaped(text)}")
            case Prose(markdown):
                blocks.append(markdown.replace("<", "&lt;"))
            case Listing(text):
                blocks.append("\n".join(f"    {sheets.printable(line)}" for line in text.splitlines()))
            case Table():
                blocks.append("\n".join(sheets.markdown_table(part.panel)).strip())
            case Chart() | Drawing():
                blocks.append(f"![{type(part).__name__}]({link_to(part)})")
    return "\n\n".join([*blocks, f"*{NOTICE}*\n"])


def _plain(text: str) -> str:
    """Return text that a forum won't take for tags. BBCode has no way to escape a bracket."""
    return "\n".join(map(sheets.printable, text.splitlines())).replace("[", "(").replace("]", ")")


def _forum_table(panel: Panel) -> str:
    rows = [("th", panel.header)] * bool(panel.header) + [("td", row) for row in panel.rows]
    lines = ["[tr]" + "".join(f"[{tag}]{_plain(cell)}[/{tag}]" for cell in row) + "[/tr]" for tag, row in rows]
    return "\n".join([*([f"[b]{_plain(panel.title)}[/b]"] if panel.title else []), "[table]", *lines, "[/table]"])


def _forum_sheet(sheet: Sheet) -> list[str]:
    heading = f"[b]{_plain(sheet.name)}[/b]\n{_plain(f'{sheets.subtitle(sheet)}. {sheet.design.spec.notes}')}"
    lists = [
        "\n".join([f"[b]{title}[/b]", "[list]", *(f"[*]{_plain(entry)}" for entry in entries), "[/list]"])
        for title, entries in sheets.lists(sheet).items()
    ]
    return [heading.strip(), *map(_forum_table, sheet.panels), *lists]


def as_bbcode(parts: Sequence[Part], title: str | None) -> str:
    blocks = [f"[b]{_plain(title)}[/b]"] if title else []
    for part in parts:
        match part:
            case Sheet():
                blocks += _forum_sheet(part)
            case Heading(text):
                blocks.append(f"[b]{_plain(text)}[/b]")
            case Prose(text):
                blocks.append(_plain(text))
            case Listing(text):
                blocks.append(f"[code]\n{_plain(text)}\n[/code]")
            case Table():
                blocks.append(_forum_table(part.panel))
    return "\n\n".join([*blocks, f"[i]{NOTICE}[/i]\n"])
