"""Did agencies specialise?"""

from functools import lru_cache

import numpy as np
import pandas as pd
from scipy import sparse

from analytics.cautions.column import cautioned
from analytics.content.dispatches import FEW_DISPATCHES, by_agency, by_period, on_pages, plain_columns, require_table
from analytics.content.shares import daily_share
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.database import literal
from analytics.uncertainty import share

# A lift says nothing if neither the agency nor the rest would give this many dispatches on the topic.
_FEWEST_ON_TOPIC = 5
# Probabilities with a row for each dispatch's number, and the label of each column.
_Labels = tuple[sparse.csr_array, pd.Index]


@lru_cache(maxsize=4)
def _probabilities(corpus: Corpus, kind: str) -> _Labels:
    chosen = f"labels WHERE kind = {literal(kind)}"
    labels = corpus.sql(f"SELECT DISTINCT label FROM {chosen} ORDER BY 1")
    rows = corpus.query(
        f"""SELECT dispatch, code, probability
            FROM (FROM {chosen}) JOIN codes USING (label) JOIN selected_dispatches USING (article_key, "start")""",
        also="selected_dispatches",
        given={"codes": labels.assign(code=range(len(labels)))},
    )
    shape = int(rows["dispatch"].to_numpy().max(initial=0)) + 1, len(labels)
    matrix = sparse.csr_array((rows["probability"].astype(float), (rows["dispatch"], rows["code"])), shape)
    return matrix, pd.Index(labels["label"], name=kind)


def labelled(corpus: Corpus, selection: Selection, kind: str) -> pd.DataFrame:
    """The dispatches of the selected pages that have a topic, or a genre."""
    require_table(corpus, "labels")
    rows, matrix = on_pages(corpus, selection), _probabilities(corpus.original, kind)[0]
    return rows[rows.index.isin(np.flatnonzero(np.diff(matrix.indptr)))]


def _sums(labels: _Labels, rows: pd.DataFrame, keys: list[str]) -> tuple[pd.DataFrame, pd.Series]:
    """For each group, every label's sum of probabilities, and the number of dispatches."""
    (matrix, names), groups = labels, rows.groupby(keys)
    sizes = groups.size()
    members = sparse.csr_array((np.ones(len(rows)), (groups.ngroup(), rows.index)), (len(sizes), matrix.shape[0]))
    return pd.DataFrame((members @ matrix).toarray(), sizes.index, names), sizes


def _rest(labels: _Labels, every: pd.DataFrame, credited: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Each label's share among the other dispatches of the same newspaper and year, or period, as the agency's."""
    strata = ["newspaper", "period" if "period" in keys else "year"]
    sums, sizes = _sums(labels, every.assign(year=every["date"] // 10000), strata)
    own, own_sizes = _sums(labels, credited.assign(year=credited["date"] // 10000), [keys[-1], *strata])
    places = sizes.index.get_indexer(own.index.droplevel(keys[-1]))
    others = sizes.to_numpy()[places] - own_sizes
    weights = own_sizes.where(others > 0, 0)
    weighted = (sums.to_numpy()[places] - own).clip(lower=0).mul(weights / others.clip(lower=1), axis=0)
    total = weights.groupby(keys).sum().replace(0, np.nan)
    # A title that is nearly all one agency's has little to compare it with, which widens the interval.
    effective = total**2 / (weights**2 / others.clip(lower=1)).groupby(keys).sum()
    rest = weighted.groupby(keys).sum().div(total, axis=0).stack().clip(0, 1)
    whole = pd.Series(effective.to_numpy().repeat(own.shape[1]), rest.index)
    return pd.DataFrame(share("rest_share", rest * whole, whole), rest.index)


def topics(
    corpus: Corpus,
    selection: Selection = EVERYTHING,
    *,
    by: str | None = None,
    split: str = "agency",
    kind: str = "topic",
    only: str | None = None,
) -> pd.DataFrame:
    """Each topic's `share` of each agency's dispatches, and its `lift`: how many times the share in the rest that is.

    The rest is the other dispatches of the same newspapers and years, weighted as the agency's own are spread over
    them. Sums use the probabilities. A lift is `clear` if the two intervals lie apart and rest on enough dispatches.
    """
    every = by_period(corpus, selection, labelled(corpus, selection, kind), by)
    matrix, names = labels = _probabilities(corpus.original, kind)
    if only:
        labels = matrix[:, np.flatnonzero(names == only)], names[names == only]
    credited, keys = by_agency(corpus, selection, every, split), [*["period"] * bool(by), split]
    sums, sizes = _sums(labels, credited, [*keys, "date"])
    table = daily_share("share", sums, sizes).join(_rest(labels, every, credited, keys))
    dispatches = sizes.groupby(keys).sum().to_numpy().repeat(sums.shape[1])
    table.insert(0, "dispatches", dispatches)
    table.insert(1, "labelled", table["share"] * dispatches)
    for end, other in ("", ""), ("_low", "_high"), ("_high", "_low"):
        table[f"lift{end}"] = table[f"share{end}"] / table[f"rest_share{other}"].where(table["rest_share"] > 1e-9)
    on_topic = table[["share", "rest_share"]].max(axis=1) * dispatches
    table["enough"] = (on_topic >= _FEWEST_ON_TOPIC) & table["lift"].notna()
    apart = (table["lift_low"] > 1) | (table["lift_high"] < 1)
    table["clear"] = table["enough"] & (dispatches >= FEW_DISPATCHES) & apart
    return cautioned(corpus, selection, plain_columns(table), by)
