"""Do the newspapers' communities follow their language or country more than chance would?"""

import numpy as np
import pandas as pd

from analytics.corpus.schema import UNKNOWN
from analytics.network.communities import NONE, SEED
from analytics.network.graph import NEWSPAPER

_RESAMPLES = 9_999


def alignment(members: pd.DataFrame) -> pd.DataFrame:
    """For a table from `communities`: Cramér's V and a Monte Carlo chi-squared test, for each trait that varies.

    Where the verdict is none there is nothing to test, and the table is empty.
    """
    # It takes most of a second to load, which the Network page should not wait for.
    from scipy import stats

    papers = members[(members["kind"] == NEWSPAPER) & (members["verdict"] != NONE)]
    rows = []
    for trait in ("language", "country"):
        known = papers[papers[trait] != UNKNOWN]
        counts = stats.contingency.crosstab(known["louvain_group"].to_numpy(), known[trait].to_numpy(str)).count
        if min(counts.shape) > 1:
            # A few dozen titles are too few for the chi-squared distribution.
            method = stats.MonteCarloMethod(n_resamples=_RESAMPLES, rng=np.random.default_rng(SEED))
            test = stats.chi2_contingency(counts, correction=False, method=method)
            rows.append((trait, len(known), stats.contingency.association(counts), test.pvalue))
    return pd.DataFrame(rows, columns=["trait", "newspapers", "cramers_v", "p_value"]).round(4)
