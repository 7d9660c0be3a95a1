"""One campaign's house rules for paint, used ships, bounties, towing and docking. Nothing else applies them unasked."""

from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from hgtools.campaign.arguments import (
    Trials,
    as_result,
    flags,
    modifiers,
    numbers,
    numbers_or_result,
    positions_named,
    together,
    worksheet_of,
)
from hgtools.campaign.rolls import effects, seeded
from hgtools.catalogue.book import printed_book
from hgtools.catalogue.names import name_key
from hgtools.dice.checks import chance
from hgtools.errors import InputError
from hgtools.ledger.arrays import Array, exceeds, round_down, round_up, tidy
from hgtools.ledger.design import Design
from hgtools.ships import drives, house_rules
from hgtools.ships.model import BOOK as HIGH_GUARD

if TYPE_CHECKING:
    import pandas as pd

BOOK = house_rules.house_rules()
_UNDER_LOAD = {"jump": drives.jump_with, "thrust": drives.thrust_with}


def _hull_tons(given: ArrayLike | Design) -> Array:
    if ((tons := numbers_or_result("tons", given, "tons")) == 0).any():
        raise InputError("tons: expected more than 0")
    return tons


def paint_cost_cr(
    tons: ArrayLike | Design, colours: ArrayLike = 2, extra_designs: ArrayLike = 0, *, colors: ArrayLike | None = None
) -> Any:
    """Return the least that painting a hull costs. It is charged by the 100 tons or part of them."""
    rules = BOOK.figures
    hull_tons, colour_count, designs = together(
        tons=_hull_tons(tons),
        colours=numbers("colours", colours if colors is None else colors, least=1, whole=True),
        extra_designs=numbers("extra_designs", extra_designs, whole=True),
    )
    cr_per_lot = rules.paint_cr_per_lot + rules.colour_cr_per_lot * np.maximum(
        colour_count - rules.paint_free_colours, 0
    )
    return as_result(round_up(hull_tons / rules.paint_lot_tons) * cr_per_lot + designs * rules.extra_design_cr)


def used_price_mcr(
    new_mcr: ArrayLike | Design,
    age_years: ArrayLike,
    refit_mcr: ArrayLike = 0,
    refit_age_years: ArrayLike | None = None,
) -> Any:
    """Return a used ship's price: a tenth of new from 40 years on, plus what is left of its last refit's cost.

    A design stands for its purchase price. A younger ship gets no discount.
    """
    new, age, refit, refit_age = together(
        new_mcr=numbers_or_result("new_mcr", new_mcr, "purchase_mcr"),
        age_years=numbers("age_years", age_years),
        refit_mcr=numbers("refit_mcr", refit_mcr),
        refit_age_years=numbers("refit_age_years", 0 if refit_age_years is None else refit_age_years),
    )
    if refit_age_years is None and refit.any():
        raise InputError("refit_age_years: say how long ago the refit was, since its worth depends on that")
    if (too_old := refit_age > age).any():
        raise InputError(
            f"refit_age_years: a refit {refit_age[too_old][0]:g} years ago is older than the ship "
            f"({age[too_old][0]:g} years)"
        )
    prices = house_rules.used_price(*np.atleast_1d(new, age, refit, refit_age))
    return as_result(np.reshape(prices, new.shape))


def mortgage_bounty_mcr(
    value_mcr: ArrayLike | Design, command_crew: ArrayLike = False, hostile: ArrayLike = False
) -> Any:
    """Return the reward for a ship that ran from its mortgage, given its current value.

    It doubles if the command crew is brought in too. A hostile government keeps the ship and pays nothing.
    A design is worth its purchase price, or its used price if `[trade]` gives its age.
    """
    if isinstance(value_mcr, Design):
        value_mcr = house_rules.value_mcr(worksheet_of(value_mcr), value_mcr.sheet().purchase_mcr)
    value, with_crew, seized = together(
        value_mcr=numbers("value_mcr", value_mcr),
        command_crew=flags("command_crew", command_crew),
        hostile=flags("hostile", hostile),
    )
    share = np.where(with_crew, BOOK.figures.bounty_share_with_command_crew, BOOK.figures.bounty_share)
    return as_result(tidy(value * share * ~seized))


def towed_rating(tons: ArrayLike | Design, rating: ArrayLike | str, towed_tons: ArrayLike | Design) -> Any:
    """Return the jump number or Thrust of a tug with a load in tow. The drive moves both.

    With a design for `tons`, `rating` may be "jump" or "thrust": then clamped craft and oversized drives count too.
    """
    load = numbers_or_result("towed_tons", towed_tons, "tons")
    if isinstance(rating, str):
        ship = worksheet_of(tons) if isinstance(tons, Design) else None
        if ship is None or name_key(rating) not in _UNDER_LOAD:
            raise InputError(f'rating: expected a number or, after a ship, "jump" or "thrust", not "{rating[:60]}"')
        towing = np.broadcast_to(_UNDER_LOAD[name_key(rating)](ship, load + ship.clamped_tons), load.shape)
        return as_result(towing.astype(np.int64))
    tug, alone, load = together(tons=_hull_tons(tons), rating=numbers("rating", rating, whole=True), towed_tons=load)
    return as_result(np.asarray(round_down(tug * alone / (tug + load)), np.int64))


def jump_grid_holds(working_share: ArrayLike) -> Any:
    """Return whether a ship can jump, or be towed through a jump, with this share of its grid working."""
    return as_result(exceeds(numbers("working_share", working_share, most=1), BOOK.figures.jump_grid_share))


def _check_dms(dm: ArrayLike, *each: ArrayLike) -> dict[str, Array]:
    names = ["dm", *(f"{check}_dm" for check in BOOK.towing_checks.names)]
    return {name: modifiers(name, given) for name, given in zip(names, [dm, *each], strict=True)}


def towing_odds(
    dm: ArrayLike = 0, *, attachments_dm: ArrayLike = 0, grids_dm: ArrayLike = 0, patching_dm: ArrayLike = 0
) -> Any:
    """Return the exact chance that engineers pass all three checks for a tow. `dm` applies to each of them."""
    shared, *own = together(**_check_dms(dm, attachments_dm, grids_dm, patching_dm))
    chances = [chance(shared + extra, check.target) for check, extra in zip(BOOK.towing_checks, own, strict=True)]
    return as_result(prod(chances))


def towing_trials(
    dm: ArrayLike = 0,
    *,
    attachments_dm: ArrayLike = 0,
    grids_dm: ArrayLike = 0,
    patching_dm: ArrayLike = 0,
    trials: int = 10_000,
    seed: int | None = None,
) -> pd.DataFrame:
    """Roll the three checks. Return a row for each trial: which were passed, and whether the tow is `ready`."""
    import pandas as pd  # Prices are worked out where pandas would take too long to import.

    lanes, rng = Trials(trials, _check_dms(dm, attachments_dm, grids_dm, patching_dm)), seeded(seed)
    passed = {
        check.name: effects(rng, lanes["dm"] + lanes[f"{check.name}_dm"], check.target) >= 0
        for check in BOOK.towing_checks
    }
    return pd.DataFrame(lanes.labels() | passed | {"ready": np.all(list(passed.values()), axis=0)}, copy=False)


def docking_seconds(docking: ArrayLike) -> Any:
    """Return how long a type of docking takes to set up."""
    return as_result(house_rules.docking_seconds(BOOK.docking[positions_named(BOOK.docking, "docking type", docking)]))


def docking_crew(docking: ArrayLike) -> Any:
    """Return how many people, on both ships together, set up a type of docking."""
    row = BOOK.docking[positions_named(BOOK.docking, "docking type", docking)]
    return as_result(row.crew * row.ships_crewing)


def docking_types(ship: Design | None = None) -> pd.DataFrame:
    """Return the docking table, with each type's whole crew and its time in seconds; or the rows that a ship has."""
    from hgtools.catalogue.frames import as_frame  # It needs pandas.

    frame = as_frame(BOOK, "docking").drop(columns=["aliases", "section", "source"])
    frame.insert(1, "total_crew", docking_crew(frame["name"]))
    frame.insert(2, "seconds", docking_seconds(frame["name"]))
    fittings = [
        (printed_book(HIGH_GUARD) if ship is None else worksheet_of(ship).book).systems[name] for name in frame["name"]
    ]
    frame.insert(3, "tl", [row.tl for row in fittings])
    frame.insert(4, "tons", [row.tons for row in fittings])
    return frame if ship is None else frame.iloc[[row.code for row in house_rules.docking_fitted(worksheet_of(ship))]]
