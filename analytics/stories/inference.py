"""Pass agencies on from credited dispatches to the uncredited ones that share their wording."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from analytics.stories.likeness import both_ways

MOST_STEPS = 6
# Two dispatches are the same text if the shared wording begins within so many characters of both heads, or is most of
# both. Otherwise one may only quote what the other quotes.
_LEAD, _MOST = 30, 0.55
# Every day’s army bulletin opens with the same words.
_LONGER_THAN_A_FORMULA = 200
_SAME_TEXT_WEIGHT, _WEIGHT_OF_A_STEP = 4, 0.5
_LEAST_AGREEMENT = 0.7
# A title is an agency's client if that supplied this part of its surely known copy, and so many dispatches.
_CLIENT, _FEWEST_OF_A_CLIENT = 0.7, 2


def links_of(reprints: pd.DataFrame) -> pd.DataFrame:
    """Reprints as evidence for a `dispatch` from an `other`."""
    links = both_ways(reprints)
    lead = np.maximum(links["first"] - links["body"], links["other_first"] - links["other_body"])
    same_text = (lead <= _LEAD) & (links["covered"] >= _LONGER_THAN_A_FORMULA) | (links["part"] >= _MOST)
    weight = links["identical"] * np.where(same_text, _SAME_TEXT_WEIGHT, 1.0)
    return links[["dispatch", "other"]].assign(same_text=same_text, weight=weight)


def infer(links: pd.DataFrame, credits: pd.DataFrame, titles: np.ndarray, closed: np.ndarray) -> pd.DataFrame:
    """A row for each inferred `dispatch` and `agency`, with its `steps` from a credit and the links' `agreement`.

    It is `sure` if every step is between two printings of the same text. All but the first such step count only in a
    title that is that agency's client. `titles` and `closed`, which marks those that get no agency, are by number.
    """
    size, (codes, agencies) = len(titles), pd.factorize(credits["agency"], sort=True)
    ends = links["dispatch"].to_numpy(), links["other"].to_numpy()
    weights, same_text = (
        csr_array((links[name].to_numpy(float), ends), (size, size)) for name in ("weight", "same_text")
    )
    by_title = csr_array((np.ones(size), (titles, np.arange(size))))

    def marks(rows: np.ndarray, columns: np.ndarray) -> csr_array:
        return csr_array((np.ones(len(rows)), (rows, columns)), (size, len(agencies)))

    known = certain = marks(credits["dispatch"].to_numpy(), codes)
    found = []
    for step in range(1, MOST_STEPS + 1):
        voice = _largest(known)
        votes = (weights @ known).tocoo()
        agreed = (votes.data >= _LEAST_AGREEMENT * (weights @ voice)[votes.row]) & ~(closed | (voice > 0))[votes.row]
        rows, columns = votes.row[agreed], votes.col[agreed]
        sure = _at(same_text @ certain, rows, columns) > 0
        widened = certain + marks(rows[sure], columns[sure])
        supplied = _at(by_title @ widened, titles[rows], columns)
        part = supplied / np.maximum(by_title @ _largest(widened), 1)[titles[rows]]
        taken = sure & (step == 1) | (part >= _CLIENT) & (sure | (supplied >= _FEWEST_OF_A_CLIENT))
        rows, columns, sure = rows[taken], columns[taken], sure[taken]
        certain = certain + marks(rows[sure], columns[sure])
        known = known + marks(rows, columns) * _WEIGHT_OF_A_STEP**step
        found.append(pd.DataFrame({"dispatch": rows, "agency": columns, "steps": step, "sure": sure}))
    inferred = pd.concat(found, ignore_index=True)
    # Later steps may show that another agency carried the text too.
    rows, columns = inferred["dispatch"].to_numpy(), inferred["agency"].to_numpy()
    agreement = _at(weights @ known.sign(), rows, columns) / (weights @ (_largest(known) > 0))[rows]
    inferred = inferred.assign(agency=agencies.take(columns), agreement=agreement)
    return inferred[agreement >= _LEAST_AGREEMENT].sort_values(["dispatch", "agency"], ignore_index=True)


def rooted(inferred: pd.DataFrame, links: pd.DataFrame, credits: pd.DataFrame) -> pd.DataFrame:
    """The inferences that still lead back to a credit, now that others have been dropped."""
    key = ["dispatch", "agency"]
    reached = credits[key]
    for _, rows in inferred.groupby("steps"):
        held = rows.merge(links[["dispatch", "other"]]).merge(reached.rename(columns={"dispatch": "other"}))
        reached = pd.concat([reached, held[key].drop_duplicates()])
    return inferred.merge(reached)


def _largest(matrix: csr_array) -> np.ndarray:
    """In each row."""
    entries, largest = matrix.tocoo(), np.zeros(matrix.shape[0])
    np.maximum.at(largest, entries.row, entries.data)
    return largest


def _at(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return np.asarray(matrix[rows, columns]) if len(rows) else np.zeros(0)
