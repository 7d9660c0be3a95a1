"""A fleet's sheet, or a ship's or squadron's fleet sheet, as text or HTML."""

from hgtools.fleets.sheet import Card
from hgtools.views.sheets import aligned, printable, templates


def _lines(card: Card) -> list[str]:
    lines = [printable(card.name), printable(card.subtitle)]
    for panel in card.panels:
        lines += [
            "",
            *([] if panel.header else [printable(panel.title)]),
            *("  " * (not panel.header) + row for row in aligned(panel)),
        ]
    for title, entries in card.lists.items():
        lines += ["", title, *(f"  - {printable(entry)}" for entry in entries)]
    return lines


def as_text(card: Card) -> str:
    return "\n\n\n".join("\n".join(_lines(each)) for each in (card, *card.enclosures))


def as_html(card: Card, *, whole_page: bool = False) -> str:
    template = templates().get_template("fleet_page.html" if whole_page else "fleet_sheets.html")
    return template.render(sheet=card, sheets=[card, *card.enclosures])
