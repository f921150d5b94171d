"""Find the dispatches of some days that repeat the wording of others, from those days or the days before."""

from collections import deque
from datetime import date

import numpy as np
import pandas as pd

from analytics.errors import CorpusError
from analytics.stories.fingerprints import Fingerprints, fingerprints, opens
from analytics.stories.heads import body_start
from analytics.stories.matching import shared_wording

# Long enough for a weekly that went to press just before the news came.
WINDOW_DAYS = 10
# A run of letters is a stock phrase if a day has it oftener than every newspaper's editions could, and so much more.
_EDITIONS, _SPARE_USES = 2, 20
# Characters in shared runs. OCR leaves short dispatches fewer, which do if their passages are most of both.
_LEAST_SHARED, _LEAST_IF_SHORT, _MOST_OF_BOTH = 100, 60, 0.6
# The pairs grow with the square of a text's printings. A few phrases may be commoner.
MOST_PRINTINGS_A_DAY, _SPARE_MATCHES = 500, 30_000_000


def find_repetitions(dispatches: pd.DataFrame) -> pd.DataFrame:
    """The pairs, by `id` and `other_id`, whose later dispatch has a `stamp`. Both may be of one newspaper.

    The dispatches are in order of `day`, with `newspaper`, `head` and `text`. A pair has the `body` of each: where
    its text begins; and the `part` that the shared passages are of either text, at least.
    """
    window: deque[tuple[int, Fingerprints]] = deque()
    # Without any day there are still the columns.
    found = [shared_wording((), fingerprints([], 0, 0))]
    for day, rows in dispatches.reset_index(drop=True).groupby("day"):
        while window and window[0][0] < day - WINDOW_DAYS:
            window.popleft()
        most = rows["newspaper"].nunique() * _EDITIONS + _SPARE_USES
        today = fingerprints(rows["text"].tolist(), rows.index[0], most)
        _refuse_too_many_printings(today, day)
        if rows["stamp"].iat[0]:
            found.append(shared_wording((before for _, before in window), today))
        window.append((day, today))
    pairs = pd.concat(found, ignore_index=True)
    ids, one, other = dispatches["id"].to_numpy(), pairs.pop("text"), pairs.pop("other")
    body = np.array(list(map(body_start, dispatches["text"], dispatches["head"])), np.int32)
    stamps = dispatches["stamp"].to_numpy()
    lengths = (dispatches["text"].str.len().to_numpy(int) - body).clip(1)
    pairs = pairs.assign(body=body[one], other_body=body[other], id=ids[one], other_id=ids[other], stamp=stamps[other])
    pairs["part"] = np.minimum(pairs["covered"] / lengths[one], pairs["other_covered"] / lengths[other]).astype(
        np.float32
    )
    least = np.where(pairs["part"] >= _MOST_OF_BOTH, _LEAST_IF_SHORT, _LEAST_SHARED)
    return pairs[pairs["identical"] >= least].reset_index(drop=True)


def _refuse_too_many_printings(today: Fingerprints, day: int) -> None:
    uses = np.diff(np.flatnonzero(opens(today.run)), append=len(today.run))
    if (uses[uses > MOST_PRINTINGS_A_DAY] ** 2).sum() > _SPARE_MATCHES:
        raise CorpusError(
            f"Stories cannot be traced: the same text stands {uses.max():,} times on {date.fromordinal(day)}, and the "
            f"limit is {MOST_PRINTINGS_A_DAY}. Check that the column of newspapers names titles, or use fewer of them."
        )
