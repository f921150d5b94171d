"""Reprints as stories. Two groups join only if most of their members share wording, so nothing chains."""

from collections import Counter, defaultdict

import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

_LEAST_LINKED = 0.7
# News may be printed again the next day, and bulletins open alike, so standing matter needs more of both.
_STANDING_DAYS, _STANDING_PART = 3, 0.8


def group_stories(pairs: pd.DataFrame) -> pd.Series:
    """For each dispatch in a story, the story's first. The pairs that share most are joined first.

    A newspaper that repeats itself (`same_title`) starts no story, though its two printings may both join one.
    """
    pairs = pairs.sort_values(["identical", "dispatch", "other"], ascending=[False, True, True])
    ends = list(zip(pairs["dispatch"].tolist(), pairs["other"].tolist(), strict=True))
    links: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for one, other in ends:
        links[one][other] = links[other][one] = 1
    group = {dispatch: dispatch for dispatch in links}
    members = {dispatch: [dispatch] for dispatch in links}
    for (one, other), same_title in zip(ends, pairs["same_title"].tolist(), strict=True):
        kept, gone = group[one], group[other]
        if same_title or kept == gone or links[kept][gone] < _LEAST_LINKED * len(members[kept]) * len(members[gone]):
            continue
        if len(members[kept]) < len(members[gone]):
            kept, gone = gone, kept
        for neighbour, count in links.pop(gone).items():
            del links[neighbour][gone]
            if neighbour != kept:
                links[kept][neighbour] = links[neighbour][kept] = links[kept][neighbour] + count
        group.update(dict.fromkeys(members[gone], kept))
        members[kept] += members.pop(gone)
    groups = pd.Series(group, dtype="int32").sort_index()
    groups = groups[groups.duplicated(keep=False)]
    return groups.index.to_series().groupby(groups).transform("min")


def standing_matter(pairs: pd.DataFrame, days: pd.Series) -> pd.DataFrame:
    """Each `dispatch` that its newspaper prints issue after issue, as it does a masthead. `days` is by dispatch."""
    own = pairs[pairs["same_title"] & (pairs["part"] >= _STANDING_PART)]
    ends = [days.index.get_indexer(own[end]) for end in ("dispatch", "other")]
    _, text = connected_components(coo_array((own["part"], ends), (len(days),) * 2), directed=False)
    return days.index[days.groupby(text).transform("nunique") >= _STANDING_DAYS].to_frame(index=False)
