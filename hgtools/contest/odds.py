"""What the results of contests share: shares with intervals, and choices in words."""

import pandas as pd

from hgtools.contest.bouts import Tally
from hgtools.contest.trials import interval
from hgtools.study.choices import describe


def odds_columns(tally: Tally) -> pd.DataFrame:
    """Return each match-up's share of wins with its exact 95% interval, and its share of draws."""
    low, high = interval(tally.wins, tally.trials)
    draws = tally.trials - tally.wins - tally.losses
    return pd.DataFrame(
        {"win_share": tally.wins / tally.trials, "win_low": low, "win_high": high, "draw_share": draws / tally.trials}
    )


def choice_in_words(column: str, value: object) -> str:
    """Return a cell of a study so that it can be read without its column."""
    words = describe(value)
    needs_column = not isinstance(value, str) or (" " not in words and "/" not in words)
    return f"{column.replace('.', ' ').replace('_', ' ')} {words}" if needs_column else words
