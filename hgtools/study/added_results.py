"""Adding to a study's frame the results that a chart or an objective names."""

import pandas as pd

from hgtools.study.memo import recall
from hgtools.study.table import evaluate


def with_results(frame: pd.DataFrame, *names: str | None) -> pd.DataFrame:
    """Return a frame with any of these results, such as firepower, that its study wasn't asked for.

    One that can no longer give its designs is returned as it is.
    """
    if not isinstance(frame, pd.DataFrame) or (memo := recall(frame)) is None or frame.empty:
        return frame
    choices = [each.column for each in memo.varied]
    results = (memo.kind.column_name(str(name)) for name in names if name and name not in frame)
    missing = list(dict.fromkeys(name for name in results if name and name not in frame))
    if not missing or not choices or any(name not in frame for name in choices):
        return frame
    found = evaluate(frame[choices], resize=memo.resize, columns=missing)
    return frame.assign(**{name: found[name].array for name in missing})
