"""Which agency was taken for which?"""

from collections import Counter
from collections.abc import Iterable, Sequence

import pandas as pd

from analytics.names import study_tag

NO_CREDIT = "no credit"
_Spans = Sequence[tuple[int, int, str]]


def confusion(documents: Iterable[tuple[_Spans, _Spans]]) -> pd.DataFrame:
    """From each document's labelled and predicted spans: a row for each label and a column for each prediction.

    Spans that overlap are paired, those of one agency first. Where the labels name no agencies, none is told apart.
    """
    documents = list(documents)
    named = any(agency for labelled, _ in documents for _, _, agency in labelled)
    pairs: Counter[tuple[str, str]] = Counter()
    for spans in documents:
        labelled, claimed = ([(s, e, study_tag(name) if named else "any") for s, e, name in side] for side in spans)
        for alike in (True, False):
            for claim in list(claimed):
                beneath = (one for one in labelled if one[0] < claim[1] and claim[0] < one[1])
                if label := next((one for one in beneath if one[2] == claim[2] or not alike), None):
                    pairs[label[2], claim[2]] += 1
                    labelled.remove(label)
                    claimed.remove(claim)
        pairs.update([*((one[2], NO_CREDIT) for one in labelled), *((NO_CREDIT, one[2]) for one in claimed)])
    tags = [*sorted({tag for pair in pairs for tag in pair} - {NO_CREDIT}, key=str.casefold), NO_CREDIT]
    return pd.DataFrame([{"labelled": label, **{tag: pairs[label, tag] for tag in tags}} for label in tags])
