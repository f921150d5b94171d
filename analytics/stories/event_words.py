"""The words of reports, weighted by how well they tell one happening from another."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from analytics.names import fold

# News says who, what and where at its start; further down, a badly cut page runs into other columns.
_OPENING = 700
# Cutting words short joins inflections in any language, and hides OCR errors in their endings.
_STEM = 6
_NAME_WEIGHT = 1.0
_WORD = re.compile(r"[^\W_]{2,}")


def weighted_words(texts: Sequence[str]) -> sparse.csr_array:
    """A row of unit length for each text, and a column for each stem."""
    printed: dict[str, int] = {}
    openings = [[printed.setdefault(word, len(printed)) for word in _WORD.findall(text[:_OPENING])] for text in texts]
    words = np.array([word for opening in openings for word in opening], dtype=int)
    rows = np.repeat(np.arange(len(texts)), [len(opening) for opening in openings])
    stems, stem_of = np.unique([fold(word)[:_STEM] for word in printed], return_inverse=True)
    columns = stem_of[words]
    counts = sparse.csr_array((np.ones(len(words)), (rows, columns)), shape=(len(texts), len(stems)))
    in_lower_case = np.array([word.islower() for word in printed], dtype=bool)[words]
    capitalised = 1 - np.bincount(columns, in_lower_case) / np.bincount(columns)
    weights = np.log((len(texts) + 1) / np.bincount(counts.indices)) * (1 + _NAME_WEIGHT * capitalised)
    counts.data = (1 + np.log(counts.data)) * weights[counts.indices]
    counts.data /= np.repeat(np.sqrt(counts.power(2).sum(axis=1)), np.diff(counts.indptr))
    return counts
