"""Days of datelines that the OCR has probably damaged."""

import pandas as pd

# A title is quick in a year if it prints this share of its dated dispatches within a day.
_QUICK, _FEWEST = 0.75, 10
_SHORTEST_DOUBTED = 8


def without_misread_days(rows: pd.DataFrame) -> pd.Series:
    """The `days` to print, missing where one lost or wrong digit would explain a long delay in a quick title.

    On 28 June, “June 2” and “June 18” are far more often a damaged “June 28” than old news. Left in, they make the
    agency of the worst-scanned title look the slowest. A slow title keeps all its delays, since there they are usual.
    """
    days = rows["days"]
    dated = rows[days >= 0]
    years = (dated["days"] <= 1).groupby([dated["newspaper"], dated["date"] // 10000])
    late = dated[(years.transform("mean") >= _QUICK) & (years.transform("size") >= _FEWEST)]
    late = late[late["days"] >= _SHORTEST_DOUBTED]
    printed = late["date"] % 100
    written, misread = printed - late["days"], pd.Series(False, late.index)
    for meant in printed, printed - 1:
        misread |= (written > 0) & ((written == meant // 10) | (written % 10 == meant % 10))
    return days.mask(days.index.isin(late.index[misread]))
