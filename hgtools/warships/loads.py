"""What a warship carries: ordnance (pp. 77-83) and small craft (p. 97)."""

from itertools import combinations

from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import Value, anywhere, both, exceeds, product, total
from hgtools.ledger.wording import capitalised, counted, times
from hgtools.ledger.working import figure
from hgtools.warships import parts
from hgtools.warships.faults import WarshipFault
from hgtools.warships.model import Craft, Ordnance
from hgtools.warships.worksheet import Worksheet, page, points_in_words

BERTHS = {"hangar": "hangar", "docking clamps": "clamps"}
"""The role of the systems that give each sort of berth."""


def components(ship: Worksheet, entry: Ordnance) -> tuple[Row, Row, list[Row]]:
    """Return a round's body and warhead, which may be one, and all of its parts."""
    book = ship.book
    body = book.derived(parts.rounds)[entry.item]
    warhead = book.warheads[entry.warhead] if entry.warhead else body
    guidance = [book.guidance[entry.guidance]] if entry.guidance else []
    return body, warhead, [body, *([warhead] if entry.warhead else []), *guidance]


def _load(ship: Worksheet, entry: Ordnance) -> None:
    body, warhead, pieces = components(ship, entry)
    carried = entry.count > 0
    ship.ledger.add(
        "Ordnance",
        lambda: capitalised(f"{', '.join(each.name for each in pieces)}{times(entry.count)}"),
        body,
        mcr=product(entry.count, total([each.mcr for each in pieces])),
    )
    for each in pieces:
        ship.require(each, carried)
    holder, largest = body.name, body.largest_warhead
    if body.role == "warhead":
        guns = [each.row for each in ship.fitted if each.weapon and "warhead" in each.row.carries]
        holder, largest = max(
            ((gun.name, gun.largest_warhead) for gun in guns), key=lambda gun: gun[1], default=("", body.size)
        )
    ship.ledger.check(
        WarshipFault.WARHEAD,
        both(carried, warhead.size > largest),
        body,
        lambda: (
            f"the {warhead.name} warhead is size {figure(warhead.size)}, {figure(warhead.size - largest)} more than "
            f"the {holder} takes"
        ),
    )


def _check_room(ship: Worksheet, roles: tuple[str, ...], size: Value) -> None:
    holds = [what for what in ship.supplies if what.startswith("holds ")]
    suited = [what for what in holds if set(what.removeprefix("holds ").split(";")) & set(roles)]
    room = total([ship.provided(what) for what in (*suited, "magazine")])
    ship.ledger.check(
        WarshipFault.ORDNANCE_SPACE,
        exceeds(size, room),
        page(78),
        lambda: (
            f"the {' and '.join(role + 's' for role in roles)} come to {counted(size, 'size point')}, "
            f"{figure(size - room)} more than their launchers and the magazines hold"
        ),
    )
    if len(roles) == 1 and not suited:
        ship.ledger.remark(True, f"Nothing aboard launches the {roles[0]}s.")


def load_ordnance(ship: Worksheet) -> None:
    sizes: dict[str, list[Value]] = {}
    for entry in ship.spec.ordnance:
        if anywhere(entry.count > 0):
            _load(ship, entry)
            body = ship.book.derived(parts.rounds)[entry.item]
            sizes.setdefault(body.role, []).append(product(entry.count, body.size))
    # Launchers overlap in what they take, so it all fits only if every mixture of sorts does.
    for number in range(1, len(sizes) + 1):
        for roles in combinations(sizes, number):
            _check_room(ship, roles, total([size for role in roles for size in sizes[role]]))


def craft_points(ship: Worksheet, berth: str) -> Value:
    return total([product(each.count, each.carried.hull_points) for each in ship.spec.craft if each.berth == berth])


def _embark(ship: Worksheet, entry: Craft) -> None:
    craft = entry.carried
    ship.ledger.add(
        "Craft",
        lambda: f"{capitalised(craft.name)}{times(entry.count)}{'' if craft.design else ', not designed or priced'}",
        page(97),
        mcr=product(entry.count, ship.ledger.given(craft.mcr, "MCr{}")),
    )
    failed = both(entry.count > 0, bool(craft.problem))
    ship.ledger.check(WarshipFault.CRAFT, failed, page(97), f"{craft.name} breaks a rule. {craft.problem}")


def _check_berths(ship: Worksheet, berth: str) -> None:
    needed, room = craft_points(ship, berth), ship.provided(BERTHS[berth])
    ship.ledger.check(
        WarshipFault.CRAFT_SPACE,
        exceeds(needed, room),
        page(97),
        lambda: (
            f"the craft in the {berth} come to {points_in_words(needed)}, {figure(needed - room)} more than there is "
            "room for"
        ),
    )


def embark_craft(ship: Worksheet) -> None:
    for entry in ship.spec.craft:
        if anywhere(entry.count > 0):
            _embark(ship, entry)
    for berth in dict.fromkeys(entry.berth for entry in ship.spec.craft):
        _check_berths(ship, berth)
