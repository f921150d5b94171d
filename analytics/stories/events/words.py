"""The words of reports, weighted by how well they tell one happening from another."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from scipy import sparse

from analytics.names import fold

# News says who, what and where at its start; further down, a badly cut page runs into other columns.
_OPENING = 700
# Cutting words short joins inflections in any language, and hides OCR errors in their endings.
_STEM = 6
# As if there were this many more reports: among a few, the words of the main event would seem commonplace.
_UNSEEN_REPORTS = 30
# A name is never commonplace, though a collection on one event may have it in every report.
_LEAST_FOR_NAME, _HALF_AT_USES = 2.2, 10
# A word that no other report uses is often a misreading.
_USED_ONCE = 0.8
# Prose has this part of the usual share of plain words: in lower case, and used by others too.
_PROSE = 0.5
_FEWEST_WORDS, _LONGEST_HEADLINE = 3, 30
_WORD = re.compile(r"[^\W_]+")
_HYPHENATION = re.compile(r"[-¬\xad](?:\s*\n\s*(?=[a-zß-ÿ])|(?<=\xad))")


class Words(NamedTuple):
    """`weights` has a row of unit length for each text. `prose` falls from 1 to 0 for mastheads, lists and rubbish."""

    weights: sparse.csr_array
    prose: np.ndarray


def read_words(texts: Sequence[str]) -> Words:
    """TF-IDF, in which names, places and numbers count double. They are known by not occurring in lower case."""
    printed: dict[str, int] = defaultdict(count().__next__)
    openings = [list(map(printed.__getitem__, _opening(text))) for text in texts]
    lengths = np.array([len(opening) for opening in openings])
    words = np.fromiter(chain.from_iterable(openings), dtype=np.int32)
    stems: dict[str, int] = defaultdict(count().__next__)
    columns = np.array([stems[fold(word[:_STEM])] for word in printed], dtype=np.int32)[words]
    rows = np.repeat(np.arange(len(texts), dtype=np.int32), lengths)
    in_lower_case = np.array([word.islower() for word in printed], dtype=bool)[words]

    weights = sparse.csr_array((np.ones(len(words), np.float32), (rows, columns)), shape=(len(texts), len(stems)))
    uses = np.bincount(weights.indices)
    as_name = 1 - np.bincount(columns, in_lower_case) / np.bincount(columns)
    least = _LEAST_FOR_NAME * as_name**2 * uses / (uses + _HALF_AT_USES)
    rarity = np.maximum(np.log((len(texts) + _UNSEEN_REPORTS) / uses), least)
    rarity[uses == 1] *= _USED_ONCE
    weights.data = np.sqrt(weights.data)
    weights.data *= (rarity * (1 + as_name))[weights.indices]

    is_long = np.array([len(word) > 2 for word in printed], dtype=bool)[words]
    plain = np.bincount(rows, in_lower_case & is_long & (uses > 1)[columns], len(texts)) / np.maximum(lengths, 1)
    enough = _PROSE * np.median(plain)
    # A bare headline has no prose, and is news all the same.
    is_headline = (lengths <= _LONGEST_HEADLINE) & [text.count("\n", 0, _OPENING) < 3 for text in texts]
    prose = np.divide(plain, enough, out=np.ones(len(texts)), where=(plain < enough) & ~is_headline)
    return Words(unit_rows(weights), prose * (np.bincount(rows, is_long, len(texts)) >= _FEWEST_WORDS))


def unit_rows(weights: sparse.csr_array) -> sparse.csr_array:
    """Scale each row to length 1, in place."""
    weights.data /= np.repeat(np.sqrt(weights.power(2).sum(axis=1)), np.diff(weights.indptr))
    return weights


def _opening(text: str) -> list[str]:
    return _WORD.findall(_HYPHENATION.sub("", unicodedata.normalize("NFC", text[:_OPENING])))
