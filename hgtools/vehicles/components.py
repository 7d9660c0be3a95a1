"""Options, systems and stepped modifications: the rules that vehicles and suits share."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from hgtools.catalogue.names import listed
from hgtools.catalogue.table import Row
from hgtools.ledger.arrays import (
    Flag,
    Value,
    anywhere,
    at_least,
    both,
    either,
    exceeds,
    negate,
    plus,
    product,
    round_down,
    round_nearest,
    round_up,
    tidy,
    total,
    where,
)
from hgtools.ledger.wording import capitalised, counted, times
from hgtools.ledger.working import figure, label
from hgtools.vehicles import lookups
from hgtools.vehicles.entries import SystemEntry
from hgtools.vehicles.faults import VehicleFault
from hgtools.vehicles.worksheet import CR, Build, Part, srd


def choose(build: Build, table: str, name: str, count: Value = 1, tl: Value | None = None) -> Part:
    """Return the version of an item that the chassis takes, at the design's TL unless another is given."""
    versions = build.book.derived(lookups.versions, table, name, build.chassis_table)
    row, fitted = versions.at(build.code, build.tl if tl is None else tl), count > 0

    def those() -> str:
        if barred := versions.first.not_for:
            return f"any but a {' or '.join(barred)} one"
        return f"{', '.join(dict.fromkeys(word for each in versions.table for word in each.chassis))} chassis"

    build.require_chassis(f'"{name}"', fitted, versions.suits(build.code), row, those)
    return Part(name, table, versions.first, row, count, fitted)


def choose_systems(build: Build, entries: Iterable[SystemEntry]) -> None:
    table = build.systems_table
    for entry in entries:
        if not anywhere(entry.count > 0):
            continue
        if entry.item in build.book.derived(lookups.items, table).by_name:
            part = choose(build, table, entry.item, entry.count, entry.tl)
        else:
            row = lookups.blank_row(build.book)
            part = Part(entry.item, table, row, row, entry.count, entry.count > 0)
        build.parts.append(replace(part, entry=entry))


def _supplied(part: Part, key: str, printed: Value) -> Value:
    stated: Value | None = getattr(getattr(part.entry, "custom", None), key, None)
    return printed if stated is None else stated


def _capacity(build: Build, part: Part) -> Value:
    if (stated := getattr(part.entry, "capacity", None)) is not None:
        return stated  # type: ignore[no-any-return]
    if part.about.sized_by == "people aboard":
        return build.ledger.given(at_least(build.people, 1), "{} people")
    return hull_points(build) if part.about.sized_by else 0


def hull_points(build: Build) -> Value:
    """Return the Hull that sizes and prices things, which is at least 1."""
    return build.ledger.given(at_least(build.hull, 1), "{} Hull")


def _times(amount: Value, rate: Value) -> Value:
    return product(amount, rate) if anywhere(rate != 0) else 0


def _tuning(build: Build, part: Part) -> tuple[Value, Value]:
    """Return the room that a sensor's or communicator's extras take, and what they multiply its price by."""
    row, entry = part.row, part.entry
    if not part.about.band_factor:
        return 0, 1
    tl = build.tl if entry.tl is None else entry.tl
    bands = 0 if entry.extra_bands is None else entry.extra_bands
    newer = round_down(at_least(tl - row.tl, 0) / build.figures.sensor_tl_step)
    rooms = [_times(bands, row.spaces_per_band)]
    factors = [plus(1, _times(newer, row.tl_price_share))]
    if anywhere(bands > 0):
        factors.append(build.ledger.given(row.band_factor**bands, "{} for range"))
        last = len(build.book.range_bands) - 1
        beyond = band_reached(build, part) - last
        build.ledger.check(
            VehicleFault.MODIFICATION,
            both(part.fitted, beyond > 0),
            row,
            lambda: f"the {part.name} reaches {counted(beyond, 'band')} past {build.book.range_bands[last].name} range",
        )
    for feature in (build.book.derived(lookups.features, part.table)[name] for name in entry.features):
        rooms.append(feature.spaces)
        factors.append(feature.price_factor)
        _check_feature(build, part, feature)
    return total(rooms), product(*factors)


def _check_feature(build: Build, part: Part, feature: Row) -> None:
    build.require_tl(f"the {feature.name} feature", feature.tl, feature, part.fitted)
    build.ledger.check(
        VehicleFault.NEEDS,
        both(part.fitted, _of_version(build, part, lambda row: feature.name not in row.features) > 0),
        part.row,
        lambda: f'"{part.row.name}" doesn\'t support the {feature.name} feature',
    )


def _of_version(build: Build, part: Part, figure_of: Callable[[Row], int]) -> Value:
    """Return a figure that depends on the words in a part's row, which can't be gathered as numbers are."""
    versions = build.book.derived(lookups.versions, part.table, part.name, build.chassis_table)
    return total([(part.row.code == each.code) * int(figure_of(each)) for each in versions.table])


def band_reached(build: Build, part: Part) -> Value:
    """Return the place in the table of range bands of a part's range."""
    own = _of_version(build, part, lambda row: build.book.range_bands[row.band].code)
    return own if part.entry.extra_bands is None else own + part.entry.extra_bands


def _trained_cr(build: Build, part: Part) -> Value:
    """Return the price of a manipulator arm's added STR and DEX."""
    added = []
    for key, title in (("strength", "STR"), ("dexterity", "DEX")):
        if (wanted := getattr(part.entry, key, None)) is not None:
            least, most = getattr(part.row, key), getattr(part.row, f"most_{key}")
            added.append(at_least(wanted - least, 0))
            check_span(build, VehicleFault.MODIFICATION, f"the {part.name}'s {title}", wanted, least, most, part)
    return _times(total(added), part.row.cr_per_point)


def check_span(
    build: Build, fault: VehicleFault, what: str, amount: Value, least: Value, most: Value, part: Part | str
) -> None:
    """Check that a figure is within its limits. `part` is what it belongs to, or the rule's heading."""
    applies, page = (True, srd(part)) if isinstance(part, str) else (part.fitted, part.row)

    def message() -> str:
        limit, side = (least, "below the least") if amount < least else (most, "above the most")
        return f"{what} of {figure(amount)} is {figure(abs(amount - limit))} {side}, {figure(limit)}"

    build.ledger.check(fault, both(applies, either(amount < least, amount > most)), page, message)


def _words(build: Build, part: Part) -> str:
    entry, notes = part.entry, []
    if entry is not None:
        if part.about.sized_by not in ("", "hull"):
            notes.append(f"{part.about.sized_by}: {figure(_capacity(build, part))}")
        notes += [] if entry.tl is None else [f"TL{figure(entry.tl)}"]
        notes += [f"+{counted(entry.extra_bands, 'range band')}"] if entry.extra_bands else []
        notes += [*entry.features, *(["your figures"] if entry.custom else [])]
    return capitalised(part.name) + (f" ({', '.join(notes)})" if notes else "") + times(part.count)


def install(build: Build, part: Part) -> None:
    """Enter a part's line. Each way of sizing or pricing it is a column, and most are empty."""
    row, capacity = part.row, _capacity(build, part)
    tuning_room, tuning_factor = _tuning(build, part)
    room = plus(
        _supplied(part, build.room, row.spaces),
        round_up(plus(_times(capacity, row.spaces_per_unit), _times(build.size, row.spaces_share))),
        tuning_room,
    )
    if anywhere(row.min_spaces > 0):
        room = at_least(room, row.min_spaces)
    room = label(room, f"{{}} {build.unit}s")
    cr = plus(
        _supplied(part, "cr", row.cr),
        _times(capacity, row.cr_per_unit),
        _times(room, row.cr_per_space),
        _times(build.size, row.cr_per_vehicle_space),
        _times(hull_points(build), row.cr_per_hull) if anywhere(row.cr_per_hull > 0) else 0,
        _times(build.base_cr, row.base_share),
        _trained_cr(build, part),
    )
    build.add(
        "Chassis" if part.entry is None else part.about.section,
        lambda: _words(build, part),
        row,
        product(part.count, room),
        product(part.count, cr, row.price_factor, tuning_factor),
    )
    first_tl, own_tl = _supplied(part, "tl", row.tl), getattr(part.entry, "tl", None)
    if own_tl is None:
        build.require_tl(f'"{part.name}"', first_tl, row, part.fitted)
    else:
        check_span(build, VehicleFault.COMPONENT_TL, f"the {part.name}'s TL", own_tl, first_tl, build.tl, part)
    if lost := part.about.lost:
        build.ledger.remark(True, f'The source has lost figures for "{part.name}": you supplied {", ".join(lost)}.')


def check_combinations(build: Build) -> None:
    groups: dict[str, list[Part]] = {}
    for part in build.parts:
        for group in {*part.about.group, *([part.name] if part.entry is None else [])}:
            groups.setdefault(group, []).append(part)
        for word in part.about.needs:
            _check_company(build, VehicleFault.NEEDS, part, negate(build.has(word)), f"needs {word} too")
        for word in part.about.bars:
            _check_company(build, VehicleFault.COMBINATION, part, build.has(word), f"can't go with {word}")
    for _, parts in sorted(groups.items()):
        _check_only_one(build, parts)


def _check_company(build: Build, fault: VehicleFault, part: Part, failed: Flag, words: str) -> None:
    build.ledger.check(fault, both(part.fitted, failed), part.row, f'"{part.name}" {words}')


def _check_only_one(build: Build, parts: list[Part]) -> None:
    count = total([part.count for part in parts])

    def message() -> str:
        names = dict.fromkeys(part.name for part in parts)
        return f"only one {'of ' * (len(names) > 1)}{listed(names, 'and')} can be fitted: {figure(count - 1)} too many"

    build.ledger.check(VehicleFault.COMBINATION, count > 1, parts[-1].row, message)


def take_steps(build: Build, name: str, steps: Value, most: Value | None = None, what: str = "") -> Value:
    """Enter the steps above zero of a modification, and return what they change."""
    if not anywhere(steps > 0):
        return 0
    row: Row = build.table(build.modifications_table)[name]
    steps = build.ledger.given(at_least(steps, 0), "{} steps")
    limit = row.most if most is None else most
    build.add(
        "Modifications",
        lambda: capitalised(name) + (f" ({what})" if what else "") + times(steps),
        row,
        product(steps, plus(row.spaces, _times(build.size, row.spaces_share))),
        product(steps, plus(row.cr, _times(build.base_cr, row.base_share))),
    )
    build.ledger.check(
        VehicleFault.MODIFICATION,
        exceeds(steps, limit),
        row,
        lambda: (
            f"{name} is taken {counted(steps, 'time')}, {figure(steps - round_down(limit))} more than "
            f"the {figure(round_down(limit))} allowed"
        ),
    )
    return product(steps, row.change)


def adjust(
    build: Build, steps: Value, up: str, down: str, most_up: Value | None = None, most_down: Value | None = None
) -> Value:
    """Enter a modification that can go either way, and return what it changes."""
    return plus(take_steps(build, up, steps, most_up), take_steps(build, down, 0 - steps, most_down))


def close_accounts(build: Build) -> None:
    """Hold the price to its floor, and find the room left."""
    ledger = build.ledger
    if sum(build.savings) > 1 - build.figures.least_price_share:
        least_cr = product(build.base_cr, build.figures.least_price_share)
        short_cr = least_cr - label(ledger.total("cr"), CR)
        if anywhere(short_cr > 0):
            build.add(
                "Modifications", "Savings past the limit", srd("Modifications"), cr=where(short_cr > 0, short_cr, 0)
            )
    build.spare = tidy(build.size - label(ledger.total(build.room), f"{{}} {build.unit}s used"))
    ledger.check(
        VehicleFault.OVERFULL,
        build.spare < 0,
        build.chassis,
        lambda: (
            f"the design takes {build.rooms(build.size - build.spare)} of {figure(build.size)}: "
            f"needs {counted(-build.spare, f'more {build.unit}')}"
        ),
    )


def total_cr(build: Build) -> Value:
    return round_nearest(build.ledger.total("cr"))
