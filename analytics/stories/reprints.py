"""Find the dispatches of some days that repeat the wording of others, from those days or the days before."""

from collections import deque

import numpy as np
import pandas as pd

from analytics.stories.fingerprints import Fingerprints, fingerprints
from analytics.stories.heads import body_start
from analytics.stories.matching import shared_wording

# Long enough for a weekly that went to press just before the news came.
WINDOW_DAYS = 10
# A run of letters that stands this much oftener in a day than there are newspapers is a stock phrase.
_SPARE_USES = 20


def find_repetitions(dispatches: pd.DataFrame) -> pd.DataFrame:
    """The pairs, by `id` and `other_id`, whose later dispatch has a `stamp`. Both may be of one newspaper.

    The dispatches are in order of `day`, with `newspaper`, `head` and `text`. A pair has the `body` of each: where
    its text begins.
    """
    window: deque[tuple[int, Fingerprints]] = deque()
    # Without any day there are still the columns.
    found = [shared_wording((), fingerprints([], 0, 0))]
    for day, rows in dispatches.reset_index(drop=True).groupby("day"):
        while window and window[0][0] < day - WINDOW_DAYS:
            window.popleft()
        today = fingerprints(rows["text"].tolist(), rows.index[0], rows["newspaper"].nunique() + _SPARE_USES)
        if rows["stamp"].iat[0]:
            found.append(shared_wording((before for _, before in window), today))
        window.append((day, today))
    pairs = pd.concat(found, ignore_index=True)
    ids, one, other = dispatches["id"].to_numpy(), pairs.pop("text"), pairs.pop("other")
    body = np.array(list(map(body_start, dispatches["text"], dispatches["head"])), np.int32)
    stamps = dispatches["stamp"].to_numpy()
    return pairs.assign(body=body[one], other_body=body[other], id=ids[one], other_id=ids[other], stamp=stamps[other])
